// Drives `pillbox dap` with Microsoft's test client. PILLBOX names the program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const PILLBOX = process.env.PILLBOX;
const TIMEOUT = 60_000;

/** A folder with these files, and a debugger that has not launched anything. Both end with the test. */
export async function debugIn(test, files, environment = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pillbox-dap-"));
  const env = { ...process.env, PILLBOX_HOME: join(folder, "home"), ...environment };
  const session = new Session(folder, env);
  for (const [name, text] of Object.entries(files)) session.write(name, text);
  test.after(async () => {
    await session.client.stop();
    // A window saves its game as it closes.
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  });
  await session.client.start();
  session.capabilities = (await session.client.initializeRequest()).body;
  return session;
}

class Session {
  output = "";

  constructor(folder, env) {
    Object.assign(this, { folder, env });
    this.client = new DebugClient(PILLBOX, "dap", "pillbox", { env });
    this.client.defaultTimeout = TIMEOUT;
    this.client.on("output", ({ body }) => (this.output += body.output));
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Runs a command with no debugger. */
  run(args, input) {
    return spawnSync(PILLBOX, args, { cwd: this.folder, env: this.env, encoding: "utf8", input });
  }

  /** Each breakpoint has `at`, a piece of its line's text. */
  async breakAt(name, ...wanted) {
    const lines = this.read(name).split("\n");
    const lineOf = (text) => lines.findIndex((line) => line.includes(text)) + 1;
    const breakpoints = wanted.map(({ at, ...rest }) => ({ line: lineOf(at), ...rest }));
    const source = { path: join(this.folder, name) };
    return (await this.client.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  async launch(args, more = {}) {
    await this.client.launchRequest({ args, cwd: this.folder, ...more });
    return this.until(() => this.client.configurationDoneRequest());
  }

  /** Sends `next`, `stepBack` or another such request. */
  go(command) {
    return this.until(() => this.client.send(command, { threadId: 1 }));
  }

  /** Returns "FILE: LINE'S TEXT" for the next stop, or "exit STATUS". */
  async until(action) {
    const next = new Promise((resolve) => {
      const take = (event) => {
        this.client.off("stopped", take).off("exited", take);
        resolve(event);
      };
      this.client.on("stopped", take).on("exited", take);
    });
    await action();
    const { event, body } = await next;
    if (event === "exited") return `exit ${body.exitCode}`;
    this.stopped = body;
    this.frames = (await this.client.stackTraceRequest({ threadId: 1 })).body.stackFrames;
    const { source, line } = this.frames[0];
    const text = source.path
      ? readFileSync(source.path, "utf8")
      : (await this.client.sourceRequest({ sourceReference: source.sourceReference })).body.content;
    return `${basename(source.name)}: ${text.split("\n")[line - 1].trim()}`;
  }

  async evaluate(expression, level = 0) {
    const frameId = this.frames[level].id;
    return (await this.client.evaluateRequest({ expression, frameId, context: "repl" })).body.result;
  }

  /** Returns the variables under a path such as "Locals", "game", "state", by name. */
  async variables(...path) {
    let children = (await this.client.scopesRequest({ frameId: this.frames[0].id })).body.scopes;
    for (const name of path) {
      const child = children.find((child) => child.name === name);
      assert(child, `${name} among ${children.map((child) => child.name)}`);
      children = (await this.client.variablesRequest(child)).body.variables;
    }
    return Object.fromEntries(children.map(({ name, value }) => [name, value]));
  }
}

export const MODE = `local locks = 0

local function bonus(count)
  local points = count * 10
  return points
end

return {
  extends = "default",
  on_lock = function(game)
    -- A comment.
    locks = locks + 1
    local points = bonus(locks)
    game.state.log = { points = points, luck = math.random(100) }
    game.score = game.score + points + game.state.log.luck
    print("lock", locks)
  end,
}
`;
