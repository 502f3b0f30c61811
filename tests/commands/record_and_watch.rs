//! `test --record` and `test --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::TestDir;

/// Records a scenario that plays `body` and then fails. Its replay must be of this kind, and verify.
#[track_caller]
fn record(dir: &TestDir, body: &str, kind: &str) -> String {
    dir.write("t.lua", format!("scenario('it', function() {body} error('it went wrong') end)"));
    let run = dir.run("test t.lua --record kept").gives(1, &[&format!("{kind}: kept/t-it.replay")]);
    run.err + &dir.run("replay kept/t-it.replay --verify").gives(0, &["ok: "]).out
}

#[test]
fn a_game_played_only_by_inputs_is_recorded_as_a_replay() {
    let dir = TestDir::new();
    for (start, play) in [
        ("mode = 'default', seed = 7, with = 'bombs', kick = 'none'", "game:press('down', 'cw') game:drop()"),
        ("mode = 'versus', players = { 'human', 'easy' }", "game:wait(300) game:play('greedy', 200)"),
        ("mode = 'twist', options = { both_ways = true }", "game:click(1, 1, 'cw') game:press('right', 'ccw')"),
        ("mode = 'swirl', stage = 2, saved = { stars = { 1 } }", "game:click(5, 12) game:wait(200)"),
        ("mode = 'default'", ""),
    ] {
        let output =
            record(&dir, &format!("local game = pillbox.start {{ {start} }} {play} print(game:hash())"), "replay");
        assert!(output.contains(&format!("hash {};", output.lines().next().unwrap())), "{output}");
    }
}

#[test]
fn a_replay_ends_in_the_modes_error_and_nothing_is_printed_twice() {
    let dir = TestDir::new();
    dir.write("m.lua", "return { on_lock = function() print('locking') error('ouch') end }");
    dir.write("t.lua", "scenario('it', function() pillbox.start { mode = 'm.lua' }:drop() end)");
    assert_eq!(dir.run("test t.lua --record .").gives(1, &["replay: ./t-it.replay"]).err, "locking\n");
    dir.run("replay t-it.replay --verify").gives(0, &["ended in an error", "ouch"]);
}

#[test]
fn a_film_shows_every_frame_of_a_game_that_the_scenario_edited() {
    let dir = TestDir::new();
    let tagged = "game.bottle:set(1, 9, 'B*', 3)";
    for (start, edit) in [
        ("mode = 'default', bottle = 'B* R* Ro .. .. .. ## #o', capsules = { 'RR' }", ""),
        ("mode = { rules = { width = 16, height = 32, colors = 6, gravity = 1 } }", tagged),
        ("mode = { spawn = function() return { shape = 'Ro Bo', tags = { 2 } } end, rules = { height = 4 } }", ""),
        ("mode = 'versus', with = 'modern', options = { ['2.level'] = 0 }", tagged),
        ("mode = 'twist', options = { upright = true }", "game.tiles:swap(1, 1, 2, 2)"),
    ] {
        // Both scenarios play the same inputs. The second runs `look` on some frames, to compare the film with the
        // game.
        let play = |look: &str| {
            format!(
                "local game = pillbox.start {{ {start} }}
                 for frame = 0, 90 do
                   if game.status ~= 'playing' then break end
                   if frame == 20 then {edit} game:show('Odd \"\\n\\0001', 'é') end
                   if frame % 9 == 2 then {look} end
                   game:hold(frame == 70 and 'cw' or 'down', 1)
                 end"
            )
        };
        record(&dir, &play(""), "film");
        let look = "local film = pillbox.replay('kept/t-it.replay', game.frame)
            local function seen(it) return { it.bottle, it.capsule, it.next, it.tiles, it.cursor, it.score, it.figures } end
            expect(seen(film), seen(game), 'frame ' .. frame)
            expect(film.opponents[1] and seen(film.opponents[1]), game.opponents[1] and seen(game.opponents[1]))";
        let ending = "expect(pillbox.replay('kept/t-it.replay').banner:match('it went wrong'), 'it went wrong')";
        dir.write("same.lua", format!("scenario('same', function() {} {ending} end)", play(look)));
        dir.run("test same.lua").gives(0, &["1 passed"]);
    }
}

#[test]
fn a_long_film_keeps_its_end() {
    let body = "local game = pillbox.start { mode = { rules = { width = 16, height = 32, preview = 0 }, spawn = function() end } }
        game.bottle = (('##'):rep(16) .. '\\n'):rep(32)
        for score = 1, 1000 do game:wait(1) game.score = score end";
    let output = record(&TestDir::new(), body, "film");
    assert!(output.contains("playing with 1000") && !output.contains("1000 frames"), "{output}");
}

#[test]
fn each_failure_has_a_file_of_its_own_or_says_why_not() {
    let dir = TestDir::new();
    let scenarios = "
        local function start() pillbox.start { mode = 'default' } end
        scenario('passes', start)
        scenario('has no game', function() error('no') end)
        scenario('cannot start', function() start() pillbox.start { mode = 'nowhere' } end)
        for _, name in ipairs { '../up', '../up', '../UP', '', ('𐐀'):rep(200) } do
          scenario(name, function() start() collect() end)
        end";
    let file = format!("all/{}.lua", "𐐀".repeat(50));
    let run = dir.write(&file, scenarios).run("test all --record a/b --format tap").gives(1, &["-___UP-3.replay"]);
    assert_eq!(run.out.matches("# no replay: no game had started").count(), 2);
    let output: Vec<_> = run.out.lines().filter_map(|line| line.strip_prefix("# replay: ")).collect();
    assert!(output.len() == 5 && output.iter().all(|path| dir.path(path).is_file()), "{output:?}");
    assert_eq!(fs::read_dir(dir.path("a/b")).unwrap().count(), 5);
    dir.write("taken", "").run("test all --record taken").gives(2, &["cannot write 'taken'"]);
}

/// A running `test --watch`.
struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(dir: &TestDir, path: &str) -> Watcher {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = dir.command(&["test", path, "--watch"]);
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Watcher { child, lines }
    }

    /// Waits for a run whose output contains `text`.
    #[track_caller]
    fn reports(&self, text: &str) {
        let mut output = String::new();
        while !(output.contains(text) && output.ends_with("Ctrl-C stops.")) {
            output +=
                &self.lines.recv_timeout(Duration::from_secs(30)).unwrap_or_else(|_| panic!("no {text:?} in {output}"));
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "waits in real time")]
fn watch_follows_scenarios_what_they_load_and_new_files() {
    let dir = TestDir::new();
    dir.write("mode/m.lua", "return { rules = { width = require('width') } }").write("mode/width.lua", "return 5");
    dir.write(
        "all/a.lua",
        "scenario('a', function() expect(pillbox.start { mode = '../mode/m.lua' }.bottle.width, 5) end)",
    );
    let watcher = Watcher::start(&dir, "all");
    watcher.reports("1 passed, 0 failed");
    dir.write("mode/width.lua", "return 12");
    watcher.reports("expected 5, got 12");
    dir.write("all/a.lua", "scenario(");
    watcher.reports("FAIL  the file loads");
    dir.write("all/new/b.lua", "scenario('b', function() end)");
    watcher.reports("1 passed, 1 failed");
    fs::rename(dir.path("all"), dir.path("away")).unwrap();
    watcher.reports("cannot read 'all'");
    fs::rename(dir.path("away/new"), dir.path("all")).unwrap();
    watcher.reports("1 passed, 0 failed");
    dir.write("unrelated.lua", "return 1");
    assert!(watcher.lines.recv_timeout(Duration::from_millis(600)).is_err());
}

#[test]
fn watch_needs_something_to_watch() {
    TestDir::new().run("test --watch").gives(2, &["<PATH>"]);
    TestDir::new().run("test missing.lua --watch").gives(2, &["cannot read 'missing.lua'"]);
}
