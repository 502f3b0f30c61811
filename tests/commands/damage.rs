//! The error messages for a damaged pack. The unit tests of `src/mods` try many more kinds of damage.

use std::fs;

use crate::support::Desk;

/// Makes the example pack, and replaces its mode with one that is quick to check.
fn with_pack() -> Desk {
    let desk = Desk::new();
    desk.run("new pack p").gives(0, &[]);
    fs::remove_file(desk.path("p/pools_test.lua")).unwrap();
    let assets = r"sea = 'art\\SEA.png', pop = 'sound/bubbles.wav', tune = 'sound/tide.notes'";
    desk.write("p/init.lua", format!("return {{ assets = {{ {assets} }} }}"));
    desk
}

#[test]
fn every_broken_asset_is_named_and_stops_the_pack_being_made() {
    let desk = with_pack();
    desk.run("check p").gives(0, &[]);
    let mut sound = fs::read(desk.path("p/sound/bubbles.wav")).unwrap();
    // This number of channels overflows the decoder's arithmetic.
    sound[22..24].fill(0xff);
    desk.write("p/sound/bubbles.wav", sound).write("p/sound/tide.notes", "tempo fast");
    fs::remove_file(desk.path("p/art/sea.png")).unwrap();
    let problems = ["'art/SEA.png': there is no such file", "bubbles.wav': it is damaged", "tide.notes': line 1"];
    desk.run("check p").gives(1, &problems);
    desk.run("pack p").gives(1, &problems);
    assert!(!desk.path("p.zip").exists());
}

#[test]
fn a_damaged_zip_is_named_and_never_installed() {
    let desk = with_pack();
    desk.run("pack p").gives(0, &[]);
    let whole = fs::read(desk.path("p.zip")).unwrap();
    let flipped = |file: &str| {
        let mut zip = whole.clone();
        let name = zip.windows(file.len()).position(|bytes| bytes == file.as_bytes()).unwrap();
        zip[name + file.len() + 40] ^= 0x55;
        zip
    };
    for (zip, why) in [
        (Vec::new(), "it is no zip, or it is cut short"),
        (whole[..whole.len() / 2].to_vec(), "it is no zip, or it is cut short"),
        (flipped("init.lua"), "the zip is damaged"),
        (flipped("sea.png"), "SEA.png': the zip is damaged"),
    ] {
        desk.write("harmed.zip", zip).run("install harmed.zip").gives(1, &["harmed", why]);
        assert!(!desk.path("home/modes/harmed.zip").exists());
    }
}
