import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { debugIn, MODE } from "./client.mjs";

const SIM = ["sim", "mine.lua", "--player", "random", "--seeds", "1..2", "--max-frames", "600", "--json"];
const COUNT = "mine.lua: locks = locks + 1";
const CALL = "mine.lua: local points = bonus(locks)";
const LOG = "mine.lua: game.state.log = { points = points, luck = math.random(100) }";
const options = { timeout: 120_000 };

const jsonLines = (text) => text.split("\n").filter((line) => line.startsWith("{"));

test("it steps in, over, out and back, and shows the stack and the variables", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  assert(debug.capabilities.supportsStepBack);
  const [moved, beyond] = await debug.breakAt("mine.lua", { at: "A comment" }, { at: "", line: 99 });
  assert.deepEqual([moved.verified, moved.line, beyond.verified], [true, 12, false]);
  assert.equal(await debug.launch(SIM), COUNT);
  assert.equal(await debug.go("next"), CALL);
  assert.equal(await debug.go("stepIn"), "mine.lua: local points = count * 10");
  assert.deepEqual(
    debug.frames.map(({ name, line }) => `${name} ${line}`),
    ["bonus 4", "on_lock 13"],
  );
  assert.deepEqual(await debug.variables("Locals"), { count: "1" });
  assert.equal(await debug.evaluate("locks + game.seat", 1), "2");
  assert.equal(await debug.go("stepOut"), LOG);
  assert.equal(await debug.go("stepBack"), CALL);
  assert.equal(await debug.go("stepBack"), COUNT);
  assert.equal((await debug.variables("Upvalues")).locks, "0");
  assert.equal(await debug.go("continue"), COUNT);
  assert.equal((await debug.variables("Locals", "game", "state", "log")).points, "10");
  assert.match((await debug.variables("Locals", "game", "bottle"))["row 16"], /^(\S\S ){7}\S\S$/);
  assert.equal(await debug.go("stepBack"), "mine.lua: end,");
  assert.equal(await debug.evaluate("locks"), "1");
});

test("it continues in reverse, across games and to the start", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  await debug.breakAt("mine.lua", { at: "bonus(locks)", condition: "locks == 2" });
  await debug.launch(SIM);
  const first = await debug.evaluate("game.bottle");
  assert.equal(await debug.go("continue"), CALL);
  assert.notEqual(await debug.evaluate("game.bottle"), first);
  assert.equal(await debug.go("reverseContinue"), CALL);
  assert.equal(await debug.evaluate("game.bottle"), first);
  assert.equal(await debug.go("reverseContinue"), "mine.lua: local locks = 0");
  assert.equal(debug.stopped.reason, "entry");
  assert.equal(await debug.go("stepBack"), "mine.lua: local locks = 0");
  assert.equal(await debug.go("continue"), CALL);
});

test("nothing that is evaluated changes the game, and each line is printed once", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  const plain = debug.run(SIM);
  await debug.breakAt(
    "mine.lua",
    { at: "bonus(locks)", condition: "locks == math.random(2, 2)" },
    { at: "game.score =", logMessage: "{locks} gave {game.state.log.points} {nope}" },
  );
  await debug.launch(SIM);
  await debug.evaluate("locks = 50; game.score = 7");
  assert.equal(await debug.evaluate("locks, game.score"), "50, 7");
  await assert.rejects(debug.evaluate("while true do end"), /limit of 10 million instructions/);
  await assert.rejects(debug.evaluate("io.open('x')"), /scripts do not have 'io'/);
  assert.equal(await debug.go("next"), LOG);
  assert.equal(await debug.evaluate("locks"), "2");
  await debug.go("continue");
  assert.equal(await debug.go("continue"), "exit 0");
  assert.deepEqual(jsonLines(debug.output), jsonLines(plain.stdout));
  assert.equal(jsonLines(debug.output).length, 2);
  assert.equal(debug.output.match(/^lock\t/gm).length, plain.stderr.match(/^lock\t/gm).length);
  assert.match(debug.output, /^3 gave 30 <there is no variable 'nope'/m);
});

test("it stops where an error was raised, but not on one that is caught", options, async (t) => {
  const mode = MODE.replace("return points", 'pcall(error, "caught")\n  return points // (3 - count)');
  const debug = await debugIn(t, { "mine.lua": mode });
  const place = "mine.lua: return points // (3 - count)";
  assert.equal(await debug.launch(SIM), place);
  assert.deepEqual([debug.stopped.reason, await debug.evaluate("count")], ["exception", "3"]);
  assert.match(
    (await debug.client.exceptionInfoRequest({ threadId: 1 })).body.description,
    /mine.lua:6: .*divide by zero/,
  );
  await debug.go("stepBack");
  assert.equal(await debug.go("stepBack"), 'mine.lua: pcall(error, "caught")');
  assert.equal(await debug.go("continue"), place);
  await debug.client.setExceptionBreakpointsRequest({ filters: [] });
  assert.equal(await debug.go("continue"), "exit 1");
});

test("an instruction limit trips at the same place, and a long stop costs no time", options, async (t) => {
  const mode = MODE.replace(
    "-- A comment.",
    "local turns = 0\n    while true do turns = turns + 1 game.score = turns end",
  );
  const debug = await debugIn(t, { "mine.lua": mode });
  const args = SIM.with(5, "1");
  const [plain] = jsonLines(debug.run(args).stdout);
  await debug.breakAt("mine.lua", { at: "local turns" });
  await debug.launch(args);
  await sleep(2500);
  await debug.go("continue");
  assert.match(debug.stopped.text, /limit of 10 million instructions/);
  assert.match(plain, new RegExp(`"score":${await debug.evaluate("game.score")}\\b`));
  assert.equal(await debug.go("continue"), "exit 1");
  assert.deepEqual(jsonLines(debug.output), [plain]);
});

test("it debugs a scenario, steps into its hooks and stops at a failed expect", options, async (t) => {
  const scenarios = `scenario("scores", function()
  local game = pillbox.start { mode = "mine.lua" }
  expect_error(function() error("wanted") end, "wanted")
  game:drop()
  local log = game.state.log
  expect(log.points, 11)
end)`;
  const debug = await debugIn(t, { "mine.lua": MODE, "mine_test.lua": scenarios });
  await debug.breakAt("mine_test.lua", { at: "game:drop" });
  assert.equal(await debug.launch(["test", "mine_test.lua"]), "mine_test.lua: game:drop()");
  assert.equal(await debug.go("next"), "mine_test.lua: local log = game.state.log");
  assert.equal(await debug.go("continue"), "mine_test.lua: expect(log.points, 11)");
  await debug.breakAt("mine.lua", { at: "locks + 1" });
  assert.equal(await debug.go("reverseContinue"), COUNT);
  assert.deepEqual(
    debug.frames.map(({ source }) => source.name),
    ["mine.lua", "mine_test.lua"],
  );
  assert.equal(await debug.go("stepOut"), "mine_test.lua: local log = game.state.log");
  await debug.go("continue");
  assert.equal(await debug.go("continue"), "exit 1");
  assert.match(debug.output, /expected 11, got 10/);
});

test("it debugs a bot and its coroutine, and steps into a shipped module", options, async (t) => {
  const bot = `local clock = require("lib.clock")
local count = coroutine.wrap(function()
  for turn = 1, 1000 do
    coroutine.yield(turn)
  end
end)
return { choose = function(game)
  local all = game:placements()
  local index = count()
  return all[index % #all + 1]
end }`;
  const debug = await debugIn(t, { "bot.lua": bot });
  await debug.breakAt("bot.lua", { at: "require" }, { at: "yield", condition: "turn == 3" });
  await debug.launch(["sim", "default", "--player", "bot.lua", "--seeds", "4"]);
  assert.match(await debug.go("stepIn"), /^clock.lua: /);
  assert.equal(await debug.go("continue"), "bot.lua: coroutine.yield(turn)");
  assert.equal(await debug.evaluate("game.capsules, #all > 0", 1), "3, true");
  assert.equal(await debug.go("next"), "bot.lua: return all[index % #all + 1]");
  assert.equal(await debug.evaluate("index"), "3");
});

test("it debugs a replay, with breakpoints from a file that has changed since", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  debug.run([...SIM.with(5, "1"), "--record", "sent"]);
  debug.write("mine.lua", `-- Two lines\n-- more.\n${MODE.replace("* 10", "* 20")}`);
  await debug.breakAt("mine.lua", { at: "game.state.log =" });
  assert.equal(await debug.launch(["replay", join("sent", "mine-1.replay")]), LOG);
  assert.deepEqual([debug.frames[0].line, await debug.evaluate("points")], [14, "10"]);
  await debug.breakAt("mine.lua");
  assert.equal(await debug.go("continue"), "exit 0");
  assert.match(debug.output, /^ok: mine, seed 1, \d+ frames/m);
});

test("saving a script does not change the past", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  await debug.breakAt("mine.lua", { at: "game.state.log =" });
  await debug.launch(SIM);
  debug.write("mine.lua", "not Lua");
  assert.equal(await debug.go("stepBack"), CALL);
});

test("it pauses a game that is running", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  await debug.launch(SIM.with(5, "1..1000000"), { stopOnEntry: true });
  const place = await debug.until(async () => {
    await debug.client.continueRequest({ threadId: 1 });
    await debug.client.pauseRequest({ threadId: 1 });
  });
  assert.deepEqual([debug.stopped.reason, place.includes(".lua: ")], ["pause", true]);
});

test("wrong requests get errors", options, async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE, "broken.lua": "\nlocal = 1" });
  for (const [request, error] of [
    [{}, /'args' is a Pillbox command line/],
    [{ args: ["list"] }, /runs play, test, sim and replay, and not list/],
    [{ args: ["sim", "mine.lua"] }, /--player/],
    [{ args: ["replay", "gone.replay"] }, /gone.replay/],
    [{ args: ["test", ".", "--watch"] }, /--watch/],
    [{ args: SIM, cwd: "nowhere" }, /cannot use 'cwd', 'nowhere'/],
  ]) {
    await assert.rejects(debug.client.launchRequest(request), error);
  }
  await assert.rejects(debug.client.nextRequest({ threadId: 1 }), /does not take the request 'next' now/);
  assert.match((await debug.breakAt("broken.lua", { at: "local" }))[0].message, /:2: .*expected/);
  assert.equal(await debug.launch(SIM.with(1, "gone.lua")), "exit 2");
  assert.match(debug.output, /'gone.lua' does not exist/);
  for (const input of ["hello\n", "Content-Length: 99999999999\r\n\r\n", "Content-Length: 2\r\n\r\n[]"]) {
    const { status, stderr } = debug.run(["dap"], input);
    assert.deepEqual([status, stderr.includes("cannot read the editor's message")], [1, true]);
  }
});

test("the extension for VS Code names this program, and replaces no other package", options, async (t) => {
  const debug = await debugIn(t, { "other/package.json": "{}" });
  for (const status of [0, 0]) assert.equal(debug.run(["dap", "--vscode", "extension"]).status, status);
  const [{ program, args }] = JSON.parse(debug.read("extension/package.json")).contributes.debuggers;
  assert.deepEqual([program, args], [process.env.PILLBOX, ["dap"]]);
  assert.equal(debug.run(["dap", "--vscode", "other"]).status, 2);
  assert.equal(debug.read("other/package.json"), "{}");
});

test("in a replay, breakpoints work on an edited line and on a hook's last line", async (t) => {
  const debug = await debugIn(t, { "mine.lua": MODE });
  debug.run(["sim", "mine.lua", "--player", "random", "--seeds", "3", "--record", "."]);
  debug.write("mine.lua", `-- A new line.\n${MODE.replace("locks + 1", "locks + 2")}`);
  await debug.breakAt("mine.lua", { at: "locks + 2" }, { at: "  end,", condition: "game.frame > 0" });
  assert.equal(await debug.launch(["replay", "mine-3.replay"]), "mine.lua: locks = locks + 1");
  assert.equal(await debug.go("continue"), "mine.lua: end,");
  await assert.rejects(debug.evaluate("pionts"), /no variable 'pionts' here; did you mean 'points'/);
  assert.doesNotMatch(debug.output, /condition failed/);
});
