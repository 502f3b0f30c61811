use std::time::Duration;

use super::*;
use crate::app::screens::viewer::playback::ANIMATION_LENGTH;
use crate::app::ui::route::ViewerStart;
use crate::app::ui::tests::tick;
use crate::mods::Library;
use crate::render::Look;
use crate::replay::sample_replay;
use crate::round::{Playable, Round};
use crate::script::{Player, Setup};

struct ViewerFixture {
    viewer: Viewer,
    context: Context,
}

impl ViewerFixture {
    fn new(replay: Replay) -> ViewerFixture {
        let context = Context::new(Library::new(None));
        ViewerFixture { viewer: Viewer::new(replay, ViewerStart::Playing, None, &context), context }
    }

    /// The frame and its hash. A seek takes one tick.
    fn after(&mut self, keys: &[&'static str], ticks: u32) -> (u32, String) {
        for &key in keys {
            self.viewer.handle(InputEvent::Press(Key(key)), &mut self.context);
        }
        for _ in 0..ticks {
            tick(&mut self.viewer, &mut self.context);
        }
        let round = self.viewer.playback.as_ref().unwrap().playhead.round();
        assert_eq!(self.viewer.error(), None);
        (round.frame(), round.hash_text())
    }

    fn picture(&mut self) -> Vec<u32> {
        let mut surface = Surface::new();
        self.viewer.playback.as_mut().unwrap().draw(
            &mut surface,
            None,
            None,
            Look::default(),
            &crate::render::Art::standard(),
        );
        surface.pixels().to_vec()
    }
}

#[test]
fn pausing_stepping_speed_and_seeking_change_no_outcome() {
    let mut watching = ViewerFixture::new(sample_replay(700));
    let at_ten = watching.after(&[], 10);
    assert_eq!(watching.after(&["Space"], 10), at_ten);
    assert_eq!(watching.after(&[".", ".", ","], 10).0, 11);
    assert_eq!(watching.after(&["Right", ","], 1).0, 310);
    assert_eq!(watching.after(&["Left"], 1), at_ten);
    assert_eq!(watching.after(&["Space", "Down", "Down"], 8).0, 12);
    assert_eq!(watching.after(&["Up", "Up", "Up"], 8).0, 28);
    let recorded = sample_replay(700).summary;
    assert_eq!(watching.after(&[], 400), (recorded.frames, recorded.hash.clone()));
    assert_eq!(watching.after(&["Home"], 1).0, 0);
    assert_eq!(watching.after(&["End"], 1), (recorded.frames, recorded.hash));
}

#[test]
fn seeking_and_fast_playback_are_silent() {
    let mut watching = ViewerFixture::new(sample_replay(700));
    let mut heard = |keys: &[&'static str], ticks: u32| {
        watching.after(keys, ticks);
        !watching.viewer.take_cues().is_empty()
    };
    assert!(heard(&[], 300));
    assert!(!heard(&["Right"], 1) && !heard(&["Left"], 1));
    assert!(!heard(&["Home", "Up", "Up"], 75));
    assert!(heard(&["Home", "Down", "Down"], 300));
}

#[test]
fn a_frame_that_is_sought_looks_as_it_did_in_play() {
    let setup = Setup { players: vec![Player::Bot("hard".into())], record: true, ..Setup::new("default", 1) };
    let mut round = Round::start(&setup, &Library::default()).unwrap();
    let popped = |round: &Round| round.game(0).events.iter().any(|event| matches!(event, crate::engine::Event::Pop(_)));
    while round.frame() < 2 * ANIMATION_LENGTH || !popped(&round) {
        round.step(&[]).unwrap();
    }
    let bursting = round.frame() + 5;
    for _ in 0..10 {
        round.step(&[]).unwrap();
    }
    let [mut played, mut sought] = [(); 2].map(|()| ViewerFixture::new(Replay::of(&round).unwrap()));
    played.after(&[], bursting);
    sought.viewer.seek(bursting);
    sought.after(&[], 1);
    assert!(played.picture() == sought.picture());
}

#[test]
fn with_no_time_budget_a_tick_plays_one_frame_and_a_key_plays_none() {
    let mut watching = ViewerFixture::new(sample_replay(700));
    watching.context.set_time_budget(Duration::ZERO);
    assert_eq!(watching.after(&["Up"; 4], 5).0, 5);
    assert_eq!(watching.after(&["Space"], 5).0, 5);
    assert_eq!(watching.after(&["End"; 20], 0).0, 5);
    assert_eq!(watching.after(&[], 3).0, 8);
    assert_eq!(watching.after(&["Home"], 3).0, 0);
}
