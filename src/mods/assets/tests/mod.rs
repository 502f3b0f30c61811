pub mod damage;
mod images;
mod limits;
mod notes;
mod sounds;

use super::{Asset, Carried, Decoded, Medium};
use crate::mods::Library;

/// Decodes files, each of them an asset of its own name.
fn decode_all(files: &[(&str, &[u8])], frames: u32) -> Decoded {
    let asset = |&(file, _): &(&str, _)| {
        let medium = Medium::of(file).unwrap();
        Asset { name: file.into(), medium, owner: String::new(), pack: None, file: file.into(), frames, delay: 1 }
    };
    let carried = Carried(files.iter().map(|&(file, bytes)| (file.into(), bytes.into())).collect());
    Decoded::of(&files.iter().map(asset).collect::<Vec<_>>(), &carried, &Library::default())
}

fn decode(file: &str, bytes: &[u8]) -> Decoded {
    decode_all(&[(file, bytes)], 1)
}

#[track_caller]
fn assert_refused(decoded: Decoded, file: &str, why: &str) {
    assert!(decoded.images.is_empty() && decoded.sounds.is_empty(), "{file} was taken");
    assert!(matches!(&decoded.errors[..], [only] if only.contains(file) && only.contains(why)), "{:?}", decoded.errors);
}
