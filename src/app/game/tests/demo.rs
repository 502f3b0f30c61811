use crate::app::game::demo::Demo;

#[test]
fn the_bot_plays() {
    let mut demo = Demo::default();
    for _ in 0..600 {
        demo.tick();
    }
    assert!(demo.game.unwrap().0.game(0).capsules() > 3);
}
