//! Each kind of reason, on a pictured position.

use crate::engine::{Bottle, Capsule, Color, Dir, Pair};
use crate::mods::Library;
use crate::replay::review::{Reason, ReasonKind};
use crate::round::Round;
use crate::script::Setup;

/// Reads a placement such as `4 16 h RB`.
fn placement(text: &str) -> Capsule {
    let [x, y, dir, letters] = Vec::from_iter(text.split(' '))[..] else { panic!("{text}") };
    let colors = [0, 1].map(|half| Color::from_letter(letters.as_bytes()[half].into()).unwrap());
    let dir = if dir == "h" { Dir::Horizontal } else { Dir::Vertical };
    Pair { dir, colors, tags: [0; 2] }.at(x.parse().unwrap(), y.parse().unwrap())
}

fn reason(picture: &str, next: &str, played: &str, better: &str) -> (ReasonKind, String, Vec<(i32, i32)>) {
    let round = Round::start(&Setup::new("default", 1), &Library::default()).unwrap();
    let mut game = round.game(0).clone();
    *game.bottle_mut() = Bottle::from_picture(picture, &game.rules).unwrap();
    game.set_next(vec![placement(&format!("4 0 h {next}"))]);
    let [played, better] = [played, better].map(placement);
    for tried in [played, better] {
        assert!(game.bottle().placements(game.kicks(), &Capsule { x: 4, y: 1, ..tried }).contains(&tried), "{tried:?}");
    }
    let Reason { kind, sentence, cells } = Reason::of(&game, played, better);
    (kind, sentence, cells)
}

#[test]
fn a_virus_is_covered_with_the_wrong_colour() {
    let sentence = "This move covers a red virus with blue, and the better move puts no other colour over it.";
    assert_eq!(
        reason("R* .. .. .. .. .. .. B*", "YY", "1 15 v BB", "8 15 v BB"),
        (ReasonKind::CoveredVirus, sentence.into(), vec![(1, 16)])
    );
}

#[test]
fn a_covered_virus_is_buried_deeper() {
    let picture = "Yo .. .. .. .. .. .. ..\nR* .. .. .. .. .. .. B*";
    let sentence = "This move adds to the colours that lie on a red virus, and the better move does not.";
    assert_eq!(
        reason(picture, "YY", "1 14 v BB", "8 15 v BB"),
        (ReasonKind::CoveredVirus, sentence.into(), vec![(1, 16)])
    );
}

#[test]
fn a_half_beyond_a_gap_hangs_above_a_virus_and_matters_less_than_a_clear() {
    let picture = ".. B* .. .. .. .. .. ..\n.. .. .. .. .. .. .. ..\nR* .. .. .. .. .. .. ..";
    let sentence = "This move hangs blue above a red virus, and the better move puts no other colour over it.";
    assert_eq!(
        reason(picture, "YY", "1 13 h BB", "2 13 v BB"),
        (ReasonKind::CoveredVirus, sentence.into(), vec![(1, 16)])
    );
    let picture = ".. B* .. .. .. .. .. ..\n.. .. .. .. .. .. .. ..\nR* .. .. .. .. .. Bo Bo";
    assert_eq!(reason(picture, "YY", "1 13 h BB", "5 16 h BB").0, ReasonKind::MissedClear);
}

#[test]
fn a_virus_that_both_moves_cover_is_not_the_reason() {
    let (kind, ..) = reason("R* R* .. .. .. .. .. Y*", "BB", "1 15 v BB", "2 15 v BB");
    assert_eq!(kind, ReasonKind::Slower);
}

#[test]
fn a_clear_is_missed() {
    let sentence = "The better move clears 2 viruses, and this move clears none.";
    assert_eq!(
        reason("R* R* .. .. .. .. .. B*", "YY", "6 16 h RR", "3 16 h RR"),
        (ReasonKind::MissedClear, sentence.into(), vec![(1, 16), (2, 16)])
    );
    let sentence = "The better move clears 4 halves out of the way, and this move clears nothing.";
    assert_eq!(
        reason("Ro Ro .. .. .. .. .. B*", "YY", "6 16 h RR", "3 16 h RR"),
        (ReasonKind::MissedClear, sentence.into(), vec![(1, 16), (2, 16)])
    );
}

#[test]
fn a_win_is_missed() {
    let (kind, sentence, _) = reason("R* Ro .. .. .. .. .. ..", "YY", "6 16 h RR", "3 16 h RR");
    assert_eq!(
        (kind, &*sentence),
        (ReasonKind::MissedClear, "The better move clears the last virus, and this move does not.")
    );
}

#[test]
fn a_chain_is_missed() {
    let picture = ".. .. .. R* .. .. .. ..\n.. .. .. R* .. .. .. ..\n.. .. .. R* .. .. .. ..\nB* .. .. Bo .. Y* Y* Y*";
    let sentence = "The better move clears 2 lines in a chain, and this move clears only 1.";
    let viruses = vec![(4, 13), (4, 14), (4, 15), (6, 16), (7, 16), (8, 16)];
    assert_eq!(reason(picture, "BB", "3 12 h YR", "4 12 h RY"), (ReasonKind::MissedChain, sentence.into(), viruses));
}

#[test]
fn the_neck_is_blocked() {
    let tower = |rows: usize| {
        ".. .. .. Ro .. .. .. ..\n.. .. .. Bo .. .. .. ..\n".repeat(rows / 2 - 1)
            + ".. .. .. Ro .. .. .. ..\nB* .. .. Bo .. .. .. .."
    };
    let sentence = "This move blocks the neck, and the better move keeps it clear.";
    assert_eq!(
        reason(&tower(14), "BB", "4 2 v YY", "7 16 h YY"),
        (ReasonKind::BlockedNeck, sentence.into(), vec![(4, 2), (4, 1)])
    );
    let (_, sentence, _) = reason(&tower(14), "BB", "4 2 h YY", "7 16 h YY");
    assert_eq!(sentence, "This move leaves only 1 free row under the neck, and the better move leaves 2.");
}

#[test]
fn a_pile_that_nears_the_neck_matters_more_than_a_short_line() {
    let picture = ".. .. .. Ro .. .. .. ..\n.. .. .. Bo .. .. .. ..\n".repeat(5) + "R* .. .. Yo .. .. .. ..";
    let (kind, sentence, _) = reason(&picture, "YY", "4 5 v RR", "1 15 v RR");
    assert_eq!(kind, ReasonKind::BlockedNeck);
    assert_eq!(sentence, "This move leaves only 3 free rows under the neck, and the better move leaves 5.");
}

#[test]
fn a_virus_is_left_with_nothing_to_build_on() {
    // The red virus lies under another virus, so only its row can clear it.
    let picture = "B* .. .. .. .. .. .. ..\nR* .. .. .. .. .. .. ..";
    let sentence = "This move leaves a red virus with nothing to build on, and the better move keeps a line open.";
    assert_eq!(
        reason(picture, "YY", "3 16 h YY", "7 16 h YY"),
        (ReasonKind::StrandedVirus, sentence.into(), vec![(1, 16)])
    );
}

#[test]
fn a_stack_is_capped_with_another_colour() {
    let picture = "Ro .. .. .. .. .. .. ..\nRo .. .. .. .. .. .. B*";
    let sentence = "This move puts yellow on a stack of 2 red cells, and the better move leaves no other colour on it.";
    assert_eq!(
        reason(picture, "YY", "1 14 v YY", "3 16 v YY"),
        (ReasonKind::MixedColours, sentence.into(), vec![(1, 15), (1, 16)])
    );
    let (kind, sentence, cells) = reason("Ro .. .. .. .. .. .. B*", "YY", "1 15 v YY", "3 16 v YY");
    assert_eq!((kind, cells), (ReasonKind::MixedColours, vec![(1, 16)]));
    assert_eq!(sentence, "This move stacks unlike colours, and the better move leaves 1 layer fewer to dig through.");
}

#[test]
fn a_set_up_is_missed() {
    let picture = "R* .. .. .. .. .. .. B*";
    let sentence = "The better move lets the next capsule clear 1 virus, and this move does not.";
    assert_eq!(
        reason(picture, "RY", "5 16 v RR", "1 15 v RR"),
        (ReasonKind::MissedSetUp, sentence.into(), vec![(1, 16)])
    );
    let sentence = "The better move builds a red virus's line up to 3, and this move leaves it at 1.";
    assert_eq!(
        reason(picture, "YY", "5 16 v RR", "1 15 v RR"),
        (ReasonKind::MissedSetUp, sentence.into(), vec![(1, 16)])
    );
}

#[test]
fn a_stack_is_not_built_on() {
    let sentence = "The better move lands on its own colour in 1 column, and this move in none.";
    assert_eq!(
        reason("Ro .. .. .. .. .. .. B*", "YY", "3 16 v RR", "1 15 v RR"),
        (ReasonKind::MissedSetUp, sentence.into(), vec![(1, 16)])
    );
}

#[test]
fn a_clear_that_removes_no_virus_is_named() {
    let (kind, sentence, _) = reason("Ro Ro .. .. .. .. .. B*", "YY", "3 16 h RR", "5 16 v RR");
    assert_eq!(kind, ReasonKind::Slower);
    assert_eq!(sentence, "This move waits for a clear that removes no virus, and the better move goes straight on.");
}
