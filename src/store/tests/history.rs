//! The history, the rating, the trends and the drills.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::only_warning;
use crate::engine::Random;
use crate::replay::ReasonKind;
use crate::store::drills::MAX_DRILLS;
use crate::store::{Drill, Drills, GameFigures, History, RatedMatch, Trends};

const DAY: u64 = 24 * 3600;
/// At noon, so that every time zone but the furthest has the same date.
const START: u64 = 20_000 * DAY + DAY / 2;

fn no_warning(text: String) {
    panic!("{text}");
}

fn add_match(history: &mut History, opponent: u16, result: i8) {
    let time = history.matches.len() as u64;
    history.matches.insert(time.to_string(), RatedMatch { time, opponent, result });
}

#[test]
fn a_player_of_any_strength_soon_meets_rivals_at_their_level() {
    let rungs = &crate::mods::catalogue().ladder.rungs;
    let widest_step = rungs[..10].windows(2).map(|pair| f64::from(pair[1].rating - pair[0].rating)).fold(0.0, f64::max);
    for strength in [0, 3, 6, 9].map(|rung| f64::from(rungs[rung].rating)) {
        let mut random = Random::new(1, 0);
        let mut errors = 0.0;
        for _ in 0..40 {
            let mut history = History::default();
            assert_eq!(history.rival().bot, "dozy");
            for _ in 0..20 {
                let opponent = history.rival().rating;
                let chance = 1.0 / (1.0 + 10f64.powf((f64::from(opponent) - strength) / 400.0));
                add_match(
                    &mut history,
                    opponent,
                    if f64::from(random.below(1000) as u32) < chance * 1000.0 { 1 } else { -1 },
                );
            }
            errors += (history.rating().unwrap() - strength).abs();
        }
        println!("rated {strength}: out by {:.0} after 20 matches", errors / 40.0);
        assert!(errors / 40.0 < widest_step, "{strength}: {}", errors / 40.0);
    }
}

fn game(time: u64, viruses: u32, reason: &str) -> GameFigures {
    GameFigures {
        time,
        frames: 3600,
        viruses,
        capsules: 10,
        seconds_lost: 40.0 / viruses as f32,
        reasons: [(reason.into(), 2)].into(),
    }
}

#[test]
fn trends_are_by_game_on_the_first_day_and_then_by_day() {
    let mut history = History::default();
    history.games.insert("b".into(), game(START, 4, "missed_clear"));
    history.games.insert("a".into(), game(START + 1, 8, "covered_virus"));
    let trends = Trends::of(&history);
    assert_eq!((trends.viruses_a_minute.values, trends.viruses_a_minute.since), (vec![4.0, 8.0], None));
    history.games.insert("c".into(), game(START + 6 * DAY, 20, "missed_clear"));
    let trends = Trends::of(&history);
    assert_eq!(trends.viruses_a_minute.values, [6.0, 20.0]);
    assert_eq!(trends.seconds_lost_a_capsule.values, [0.75, 0.2]);
    assert!(trends.viruses_a_minute.since.is_some() && trends.rating.values.is_empty());
    assert_eq!(trends.commonest_reason, Some((ReasonKind::MissedClear, 4, 6)));
}

#[test]
fn a_full_history_keeps_its_latest_entries_and_stays_within_its_size_limit() {
    let home = TempDir::new().unwrap();
    let mut history = History::default();
    for time in START..START + 2100 {
        let reasons = ReasonKind::ALL.map(|kind| (kind.id().to_owned(), u32::MAX)).into();
        history.games.insert(format!("{time}-{:x}", u64::MAX), GameFigures { reasons, ..game(time, u32::MAX, "") });
        history.matches.insert(format!("{time}-{:x}", u64::MAX), RatedMatch { time, opponent: u16::MAX, result: -1 });
    }
    History::add(home.path(), history, Duration::ZERO, &no_warning).unwrap();
    let read = History::read(home.path(), &no_warning);
    assert_eq!((read.games.len(), read.matches.len()), (2000, 2000));
    assert_eq!(read.games.values().map(|game| game.time).min(), Some(START + 100));
    assert!(Trends::of(&read).rating.values.iter().all(|rating| rating.is_finite()));
}

#[test]
fn version_1_is_read_and_a_damaged_or_newer_file_is_not_overwritten() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("drills.json");
    let text = r#"{"version":1,"drills":{"x":{"reason":"missed_chain","bottle":"R*..............","queue":"RR YB","rules":"modern","added":5,"tried":6,"solved":1}}}"#;
    fs::write(&path, text).unwrap();
    let drill = Drills::read(home.path(), &no_warning).drills["x"].clone();
    assert_eq!((drill.kind(), &*drill.queue, drill.due_at()), (ReasonKind::MissedChain, "RR YB", 6 + 20 * 3600));
    fs::write(&path, r#"{"version":2}"#).unwrap();
    assert!(Drills::add(home.path(), vec![drill], Duration::ZERO, &no_warning).unwrap_err().contains("newer"));
    fs::write(&path, "[").unwrap();
    assert!(only_warning(|warn| drop(Drills::read(home.path(), warn))).contains("drills.json is damaged"));
}

#[test]
fn a_solved_drill_waits_longer_each_time_and_a_missed_one_comes_back_soon() {
    let home = TempDir::new().unwrap();
    let drill = Drill { added: START, ..Drill::default() };
    Drills::add(home.path(), vec![drill.clone()], Duration::ZERO, &no_warning).unwrap();
    let hours_until_due = |is_solved, now| {
        Drills::note_try(home.path(), &drill, is_solved, now, &no_warning);
        // The same mistake in another game does not reset the drill.
        Drills::add(home.path(), vec![drill.clone()], Duration::ZERO, &no_warning).unwrap();
        (Drills::read(home.path(), &no_warning).in_order(None)[0].due_at() - now) as f64 / 3600.0
    };
    assert_eq!(hours_until_due(true, START), 20.0);
    assert_eq!(hours_until_due(true, START + 3600), 19.0);
    assert_eq!(hours_until_due(true, START + DAY), 68.0);
    assert_eq!(hours_until_due(false, START + 2 * DAY), 1.0 / 6.0);
}

#[test]
fn the_best_learnt_drills_make_room_for_new_ones() {
    let home = TempDir::new().unwrap();
    let drill = |added: u64| Drill {
        reason: "stranded_virus".into(),
        bottle: format!("{added:>272}"),
        solved: u8::from(added == 100),
        added,
        ..Drill::default()
    };
    Drills::add(home.path(), (0..MAX_DRILLS as u64 + 2).map(drill).collect(), Duration::ZERO, &no_warning).unwrap();
    let kept = Vec::from_iter(Drills::read(home.path(), &no_warning).drills.into_values().map(|drill| drill.added));
    assert!(kept.len() == MAX_DRILLS && !kept.contains(&100) && !kept.contains(&0));
}
