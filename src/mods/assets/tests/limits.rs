//! The files here are headers with nothing behind them, so whatever is refused for its size was not decoded.

use super::images::{GREY, file, header, packed};
use super::sounds::{OGGS, Wav};
use super::{assert_refused, damage, decode, decode_all};

fn promise(size: (u32, u32)) -> Vec<u8> {
    file(&[header(size, 1, GREY, false), packed(&[])])
}

#[test]
fn an_image_may_be_4096_pixels_a_side() {
    let widest = file(&[header((4096, 1), 1, GREY, false), packed(&[0; 513])]);
    assert_eq!(decode("a.png", &widest).images[0].pixels.width(), 4096);
    for size in [(4097, 1), (1, 4097), (1 << 30, 1 << 30)] {
        assert_refused(decode("a.png", &promise(size)), "a.png", "over the limit of 4096 a side");
    }
}

#[test]
fn all_the_assets_share_256_mib() {
    let largest = promise((4096, 4096));
    let sound = Wav::PLAIN.file();
    let mut files = ["a.png", "b.png", "c.png", "d.png"].map(|name| (name, &largest[..])).to_vec();
    files.push(("e.wav", &sound));
    assert_refused(decode_all(&files, 1), "e.wav", "over the limit of 256 MiB when decoded");
}

#[test]
fn an_ogg_is_measured_by_its_last_page() {
    let mut ogg = OGGS[2].2.to_vec();
    let last = damage::pages(&ogg).pop().unwrap().start;
    ogg[last + 6..][..8].copy_from_slice(&(1u64 << 28).to_le_bytes());
    damage::mend_pages(&mut ogg);
    assert_refused(decode("a.ogg", &ogg), "a.ogg", "over the limit of 256 MiB when decoded");
}

#[test]
fn a_broken_asset_leaves_the_others_whole() {
    let decoded = decode_all(&[("a.png", b"broken"), ("b.wav", &Wav::PLAIN.file())], 1);
    assert_eq!((decoded.errors.len(), decoded.sounds.len()), (1, 1));
}
