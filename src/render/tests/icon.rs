use crate::render::icon::{SIDE, rgba};

#[test]
fn the_icon_is_a_red_piece_on_a_clear_square() {
    let bytes = rgba();
    let pixels = bytes.as_chunks().0;
    assert_eq!((pixels.len(), pixels[0]), ((SIDE * SIDE) as usize, [0; 4]));
    assert!(pixels.contains(&[0xf2, 0x47, 0x5b, 0xff]));
}
