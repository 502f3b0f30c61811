use crate::render::icon::{SIDE, rgba};

#[test]
fn the_icon_is_a_red_piece_on_a_clear_square() {
    let bytes = rgba();
    let pixels = bytes.as_chunks().0;
    assert_eq!((pixels.len(), pixels[0]), ((SIDE * SIDE) as usize, [0; 4]));
    assert!(pixels.contains(&[0xf2, 0x47, 0x5b, 0xff]));
}

#[test]
fn the_downloads_have_the_same_icon() {
    let file = std::io::Cursor::new(include_bytes!("../../../assets/release/pillbox.png"));
    let mut pixels = vec![0; rgba().len()];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert!(pixels == rgba());
}
