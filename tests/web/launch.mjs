// Starts the browser that PILLBOX_BROWSER names, `chromium` or `firefox`, so that it contacts nothing but loopback.
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "../../assets/web/node_modules/playwright-core/index.mjs";

export const BROWSER = process.env.PILLBOX_BROWSER ?? "chromium";

const scratch = mkdtempSync(join(tmpdir(), "pillbox-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
export const DOWNLOADS = join(scratch, "downloads");

function installed(program) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!path) throw new Error(`${program} is not installed`);
  return path;
}

/** Playwright switches off updates, telemetry and most other services. These stop the rest, and all name look-ups. */
const OFFLINE_FIREFOX = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.prefetch-next": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.url": "",
  "security.OCSP.enabled": 0,
  "services.settings.server": "data:,",
  "toolkit.telemetry.server": "",
};

/** Firefox plays no sound without a device. Starts a sound server that discards its input, and returns its address. */
function startSoundServer() {
  const socket = join(scratch, "sound");
  const modules = ["module-null-sink", `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const args = ["-n", "--exit-idle-time=-1", ...modules.map((module) => `--load=${module}`)];
  const server = spawn(installed("pulseaudio"), args, {
    env: { HOME: scratch, XDG_RUNTIME_DIR: scratch },
    stdio: "ignore",
  });
  server.unref();
  process.on("exit", () => server.kill());
  return `unix:${socket}`;
}

export function launch() {
  if (BROWSER === "chromium") {
    // The second loopback address is another site, which has the page in a frame.
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"];
    return chromium.launch({ executablePath: installed("chromium"), args });
  }
  if (BROWSER !== "firefox") throw new Error(`PILLBOX_BROWSER is '${BROWSER}', and must be chromium or firefox`);
  // This channel speaks WebDriver BiDi, and so works with an unpatched Firefox. Playwright 1.65 needs more of that
  // protocol than Firefox 153 has.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: installed("firefox-esr"),
    downloadsPath: DOWNLOADS,
    env: {
      ...process.env,
      PULSE_SERVER: startSoundServer(),
      // Without this, a released Firefox ignores `services.settings.server`.
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
    },
    firefoxUserPrefs: { ...OFFLINE_FIREFOX, "dom.events.testing.asyncClipboard": true },
  });
}
