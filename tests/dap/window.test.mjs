import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { debugIn, MODE } from "./client.mjs";

const PLAY = ["play", "mine.lua", "--seed", "3", "--player", "random", "--record", "game.replay"];
const LOG = "mine.lua: game.state.log = { points = points, luck = math.random(100) }";
const options = { timeout: 120_000 };

let server, display;

// The X server outlives each test's debugger, which would otherwise die with it.
before(async () => {
  server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  display = `:${String((await once(server.stdout, "data"))[0]).trim()}`;
});
after(() => server.kill());

test("it follows a game in the window, and a save plays the same moment with the new code", options, async (t) => {
  const environment = { DISPLAY: display, WAYLAND_DISPLAY: "", PILLBOX_PRESENTER: "softbuffer" };
  const debug = await debugIn(t, { "mine.lua": MODE }, environment);
  await debug.breakAt("mine.lua", { at: "game.state.log =", condition: "locks == 2" });
  assert.equal(await debug.launch(PLAY), LOG);
  const frame = await debug.evaluate("game.frame");
  assert.equal(debug.stopped.description, `Stopped in frame ${frame}`);
  await debug.breakAt("mine.lua", { at: "game.state.log =" });
  assert.equal(await debug.go("reverseContinue"), LOG);
  assert.equal(await debug.evaluate("points"), "10");
  assert.equal(await debug.go("continue"), LOG);
  assert.equal(await debug.evaluate("game.frame, points"), `${frame}, 20`);
  assert.equal(await debug.until(() => debug.write("mine.lua", MODE.replace("* 10", "* 1000"))), LOG);
  assert.equal(await debug.evaluate("game.frame, points"), `${frame}, 2000`);
});

test("a window that cannot open ends the session with the reason", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE }, { DISPLAY: "", WAYLAND_DISPLAY: "" });
  assert.equal(await debug.launch(PLAY), "exit 1");
  assert.match(debug.output, /^error: .*(display|window)/im);
});
