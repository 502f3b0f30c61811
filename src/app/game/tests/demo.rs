use crate::app::game::demo::Demo;

#[test]
fn the_bot_plays() {
    let mut demo = Demo::default();
    (0..600).for_each(|_| demo.tick());
    assert!(demo.game.unwrap().0.game(0).capsules() > 3);
}
