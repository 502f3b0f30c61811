use crate::app::game::hints::Hints;
use crate::engine::{Buttons, Input};
use crate::mods::Library;
use crate::round::Round;
use crate::script::{Player, Setup};

#[test]
fn a_hint_is_the_experts_move_lasts_one_capsule_and_changes_nothing() {
    let start = |players| Round::start(&Setup { players, ..Setup::new("default", 4) }, &Library::default()).unwrap();
    let mut round = start(vec![Player::Human]);
    let mut experts = start(vec![Player::Bot("expert".into())]);
    let mut hints = Hints::default();
    hints.ask(&round);
    assert!(hints.used() && round.hash() == experts.hash());

    let mut expected = round.game(0).bottle().clone();
    expected.lock(&hints.shown(&round).unwrap());
    while experts.game(0).capsule().is_some() {
        experts.step(&[]).unwrap();
    }
    assert_eq!(*experts.game(0).bottle(), expected);
    for _ in 0..30 {
        round.step(&[Input::from(Buttons::HARD_DROP)]).unwrap();
    }
    assert_eq!((hints.shown(&round), round.game(0).capsules()), (None, 2));
}
