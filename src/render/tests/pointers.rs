//! The marks that point at cells.

use super::*;
use crate::engine::Capsule;

#[test]
fn only_a_mode_that_asks_for_arrows_has_them() {
    for ccw_arrows in [false, true] {
        let game = tile_game(Rules { cursor: 2, ccw_arrows, ..Rules::default() }, 3, 3);
        assert_eq!(still(&game).texts().any(|(text, _)| text == "←"), ccw_arrows);
    }
}

#[test]
fn a_hint_and_a_pointed_place_differ_in_shape() {
    let game = game(Rules::default(), "");
    let placement = Some((0, Capsule::horizontal(4, 10, [color('R'); 2])));
    let scene = Scene::new(from_ref(&game), "");
    let marked = |scene: Scene| changed(&still(&game), &drawn(&Renderer::new(), &scene)).unwrap();
    let hint = marked(Scene { hint: placement, ..scene });
    let target = marked(Scene { target: placement, ..scene });
    // The hint's arrow stands above the capsule, and the brackets reach around it.
    assert!(hint.y + 8 < target.y && hint.width < target.width, "{hint:?}, {target:?}");
}
