use super::{decompressed_body, recorded, round_trip, sample, verify};
use crate::engine::{Buttons, Handling, Input, Random};
use crate::lua::{OUT_OF_MEMORY, OUT_OF_TIME};
use crate::mods::Library;
use crate::replay::cursor::ReplayCursor;
use crate::replay::{Replay, ReplayError, Summary, format};
use crate::round::tests::mash;
use crate::round::{Printing, Round};
use crate::script::{Player, Setup};

#[test]
fn a_replay_plays_back_with_its_files_gone() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &[u8]| std::fs::write(folder.path().join(name), text).unwrap();
    write("late.lua", b"-- caf\xe9\nreturn 7");
    write("stiff.lua", b"return function() return {} end");
    write(
        "mine.lua",
        b"return { extends = 'default', rules = { max_players = 2 }, options = { share = 0.5 }, actions = { go = 'G' },
          on_action = function(game) game.score = game.score + require('late') end,
          on_click = function(game, x, y) game.score = game.score + math.floor(x * y * game.options.share) end }",
    );
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let mut setup =
        Setup { kick: Some(path("stiff.lua")), players: vec![Player::Human; 2], ..recorded(&path("mine.lua")) };
    setup.settings = ["2.level=9", "share=0.1"].map(|text| text.parse().unwrap()).into();
    setup.handling[1] = Handling { repeat_delay: Some(2), repeat_rate: Some(1), soft_drop: Some(9) };
    let mut round = Round::start(&setup, &Library::default()).unwrap();
    mash(&mut round, 1, 130);
    round.step(&[Input { buttons: Buttons::action(0), click: Some(crate::engine::Click::left(5, 12)) }]).unwrap();
    assert!(round.game(0).score() >= 13);

    let replay = round_trip(&round);
    assert!(!format!("{replay:?}").contains(&path("")), "no path of this machine is stored");
    drop(folder);
    assert_eq!(verify(&replay), Ok(()));
}

#[test]
fn a_failed_game_plays_back_to_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.lua");
    for frame in [119, 120, 121] {
        std::fs::write(&path, format!("return {{ on_frame = function(game) assert(game.frame < {frame}) end }}"))
            .unwrap();
        let mut round = Round::start(&recorded(path.to_str().unwrap()), &Library::default()).unwrap();
        while round.step(&[]).is_ok() {}
        let mut replay = round_trip(&round);
        assert_eq!((verify(&replay), replay.summary.frames), (Ok(()), frame));
        replay.summary.mode_error = None;
        assert!(verify(&replay).unwrap_err().to_string().contains("m.lua:1: in on_frame"));
    }
}

#[test]
fn the_first_range_of_frames_that_differs_is_named() {
    let divergence_after = |change: fn(&mut Replay)| {
        let mut replay = sample(400);
        change(&mut replay);
        verify(&replay).map_err(|divergence| (divergence.first, divergence.last))
    };
    assert_eq!(divergence_after(|replay| replay.summary.seed += 1), Err((0, 120)));
    assert_eq!(divergence_after(|replay| replay.input_log.checkpoints[1] ^= 1), Err((121, 240)));
    assert_eq!(divergence_after(|replay| replay.summary.seats[0].score += 1), Err((361, 400)));
    assert_eq!(divergence_after(|replay| replay.summary.hash.clear()), Err((361, 400)));
}

#[test]
fn ten_minutes_of_frantic_play_are_under_50_kb() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("endless.lua");
    std::fs::write(&path, "return { extends = 'default', on_top_out = function(game) game:restart() end }").unwrap();
    let mut round = Round::start(&recorded(path.to_str().unwrap()), &Library::default()).unwrap();
    mash(&mut round, 1, 36_000);
    let replay = Replay::of(&round).unwrap();
    assert!(replay.summary.frames == 36_000 && replay.input_log.tracks[0].len() > 8000);
    assert!(replay.to_bytes().unwrap().len() < 50_000);
}

#[test]
fn a_file_truncated_at_any_byte_is_reported_as_cut_short() {
    let bytes = sample(300).to_bytes().unwrap();
    for length in 0..bytes.len() {
        assert_eq!(Replay::decode(&bytes[..length]), Err(ReplayError::CutShort), "at {length}");
    }
}

#[test]
fn a_newer_replay_is_not_mistaken_for_a_damaged_one() {
    let newer = Replay::decode(&b"pillbox replay 4\nanything"[..]).unwrap_err();
    assert_eq!((newer.is_damage(), newer), (false, ReplayError::Newer(4)));
    assert!(Replay::decode(&b"pillbox replay 3\nanything but gzip"[..]).unwrap_err().is_damage());
}

#[test]
fn random_damage_is_refused_or_harmless() {
    let replay = sample(300);
    let bytes = replay.to_bytes().unwrap();
    let mut random = Random::new(1, 1);
    for _ in 0..3000 {
        let mut damaged = bytes.clone();
        for _ in 0..=random.below(3) {
            damaged[random.below(bytes.len() as u64) as usize] = random.below(256) as u8;
        }
        assert!(Replay::decode(&damaged[..]).ok().is_none_or(|read| read == replay));
    }
}

#[test]
fn changed_numbers_under_a_good_checksum_never_panic() {
    let body = decompressed_body(&sample(130));
    let mut random = Random::new(2, 2);
    let header = body.match_indices('\n').nth(1).unwrap().0;
    let digits: Vec<_> = body[..header].match_indices(char::is_numeric).map(|(at, _)| at).collect();
    let mut divergences = 0;
    for _ in 0..400 {
        let mut changed = body.clone();
        let at = digits[random.below(digits.len() as u64) as usize];
        changed.replace_range(at..=at, ["0", "1", "4", "255", "99999999", "-1"][random.below(6) as usize]);
        let Ok(replay) = Replay::decode(&format::pack(1, changed.as_bytes()).unwrap()[..]) else { continue };
        let Ok(mut round) = replay.start(Printing::On) else { continue };
        divergences += usize::from(ReplayCursor::default().run_to(u32::MAX, &replay, &mut round).is_err());
    }
    assert!(divergences > 20, "{divergences}");
}

#[test]
fn what_is_too_new_or_too_large_is_refused_with_the_reason() {
    let body = decompressed_body(&sample(10));
    let pack = |body: String| format::pack(1, body.as_bytes()).unwrap();
    for (bytes, why) in [
        (b"pillbox replay 4\nanything".to_vec(), "format version 4"),
        (b"return {}".to_vec(), "not a Pillbox replay"),
        ([pack(body.clone()), vec![0]].concat(), "more after its end"),
        (pack(body.replacen("\"frames\":10,", "\"frames\":5184001,", 1)), "limit of 24 hours"),
        (pack(body.replacen("\"bytes\":", "\"bytes\":9999", 1)), "limit of 8 MiB"),
        (pack(body.replacen("\"name\":\"", &format!("\"name\":\"{}", "n".repeat(1001)), 1)), "1000 characters"),
        (pack(format!("{}{body}", " ".repeat(8 << 20))), "line past the limit of 8 MiB"),
        (pack(" ".repeat((64 << 20) + 1)), "limit of 64 MiB"),
    ] {
        let refusal = Replay::decode(&bytes[..]).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn the_largest_summary_that_a_mode_can_make_is_read_in_full_and_shortened_for_lists() {
    let folder = tempfile::tempdir().unwrap();
    let mode = folder.path().join("m.lua");
    let file = folder.path().join("m.replay");
    let source = r"local options = {}
        for i = 10, 73 do options[i .. ('\1'):rep(253)] = ('\1'):rep(4096) end
        return { name = ('é'):rep(1000), rules = { players = 4, max_players = 4 }, options = options }";
    std::fs::write(&mode, source).unwrap();
    let round = Round::start(&recorded(mode.to_str().unwrap()), &Library::default()).unwrap();
    let replay = super::as_stored(&round);
    std::fs::write(&file, replay.to_bytes().unwrap()).unwrap();
    assert!(Replay::read(&file).unwrap() == replay);
    let listed = Summary::read(&file).unwrap();
    assert_eq!((listed.seats.len(), &listed.name), (4, &replay.summary.name));
    assert_eq!(listed.seats[3].options.values().map(String::len).collect::<Vec<_>>(), [100; 64]);
}

#[test]
fn a_game_that_ran_out_of_time_or_memory_verifies_up_to_its_last_frame() {
    for stop in [OUT_OF_TIME, OUT_OF_MEMORY] {
        let mut replay = sample(250);
        replay.summary.hash = "of half a frame".into();
        let text = format!("m.lua:1: in on_frame: {stop}");
        replay.summary.mode_error = Some(text.clone().into());
        assert!(decompressed_body(&replay).contains(&format!("\"mode_error\":\"{text}\"")));
        let read = Summary::decode(&replay.to_bytes().unwrap()[..]).unwrap();
        assert!(read.abridged().machine_dependent_error().is_some());
        let mut cursor = ReplayCursor::default();
        let mut round = replay.start(Printing::On).unwrap();
        assert_eq!(cursor.run_to(u32::MAX, &replay, &mut round), Ok(()));
        assert_eq!((cursor.frame(), round.frame(), round.hash_text()), (250, 249, sample(249).summary.hash));
        assert_eq!(replay.summary.unplayed_error(), Some(&text));
        replay.input_log.checkpoints[1] ^= 1;
        assert_eq!(verify(&replay).map_err(|divergence| divergence.last), Err(240));
    }
}
