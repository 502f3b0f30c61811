// Locks between tabs.
//
// A lock here is a name that one tab holds and the others can see. It blocks nobody: it only announces that a tab is
// open, or that it is playing some game. With the Web Locks API, the browser releases a tab's locks when the tab closes
// or crashes. Without that API, each tab writes a lease to localStorage: its names and an expiry time, which it renews.
import { keysWith } from "./journal";

export interface Locks {
  /** Holds these names and no others. */
  hold(names: string[]): Promise<void>;
  heldElsewhere(): Promise<string[]>;
}

class WebLocks implements Locks {
  /** For each name, a function that releases the lock. Its promise resolves once the browser has done so. */
  private held = new Map<string, () => Promise<unknown>>();

  constructor(private prefix: string) {}

  async hold(names: string[]): Promise<void> {
    const unwanted = [...this.held].filter(([name]) => !names.includes(name));
    await Promise.all(unwanted.map(([name, release]) => release().then(() => this.held.delete(name))));
    await Promise.all(names.filter((name) => !this.held.has(name)).map((name) => this.take(name)));
  }

  /** The lock is shared, so that no tab ever waits for another. */
  private take(name: string): Promise<void> {
    return new Promise((granted, refused) => {
      // The browser holds the lock until the promise that this callback returns is resolved.
      const holdUntilReleased = () =>
        new Promise<void>((release) => {
          this.held.set(name, () => {
            release();
            return released;
          });
          granted();
        });
      const released: Promise<unknown> = navigator.locks
        .request(this.prefix + name, { mode: "shared" }, holdUntilReleased)
        .catch(refused);
    });
  }

  async heldElsewhere(): Promise<string[]> {
    const { held = [] } = await navigator.locks.query();
    const names = held.flatMap(({ name }) => (name?.startsWith(this.prefix) ? [name.slice(this.prefix.length)] : []));
    return names.filter((name) => !this.held.has(name));
  }
}

/** In milliseconds. A browser may run a hidden tab's timers only once a minute. */
const LEASE_TIME = 90_000;
const RENEWAL_INTERVAL = 10_000;

interface Lease {
  names: string[];
  until: number;
}

/** The names of a tab that crashes stay held until its lease runs out. */
class Leases implements Locks {
  private key: string;
  private lease: Lease = { names: [], until: 0 };

  constructor(
    private prefix: string,
    tab: string,
  ) {
    this.key = prefix + tab;
  }

  async hold(names: string[]): Promise<void> {
    const until = Date.now() + LEASE_TIME;
    if (String(names) === String(this.lease.names) && Math.abs(until - this.lease.until) < RENEWAL_INTERVAL) return;
    this.lease = { names, until };
    try {
      if (names.length > 0) localStorage.setItem(this.key, JSON.stringify(this.lease));
      else localStorage.removeItem(this.key);
    } catch {
      // Without a lease, other tabs may offer to continue this tab's game. That is better than saving nothing.
    }
  }

  async heldElsewhere(): Promise<string[]> {
    const held: string[] = [];
    for (const key of keysWith(this.prefix)) {
      if (key === this.key) continue;
      const names = namesInLease(localStorage.getItem(key));
      if (names.length === 0) localStorage.removeItem(key);
      held.push(...names);
    }
    return held;
  }
}

/** Returns no names if the lease is damaged, has expired, or was made before the clock was set back. */
function namesInLease(text: string | null): string[] {
  try {
    const { names, until }: Lease = JSON.parse(text ?? "");
    const left = until - Date.now();
    return left > 0 && left < 2 * LEASE_TIME ? names.map(String) : [];
  } catch {
    return [];
  }
}

/** Browsers offer Web Locks only to pages that are served securely. */
export function locksFor(database: string, tab: string): Locks {
  return navigator.locks ? new WebLocks(`${database}/`) : new Leases(`${database}/lease/`, tab);
}
