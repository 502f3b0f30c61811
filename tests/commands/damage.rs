//! The error messages for a damaged pack. The unit tests of `src/mods` try many more kinds of damage.

use std::fs;

use crate::support::TestDir;

/// Makes the example pack, and replaces its mode with one that is quick to check.
fn with_pack() -> TestDir {
    let dir = TestDir::new();
    dir.run("new pack p").gives(0, &[]);
    fs::remove_file(dir.path("p/pools_test.lua")).unwrap();
    let assets = r"sea = 'art\\SEA.png', pop = 'sound/bubbles.wav', tune = 'sound/tide.notes'";
    dir.write("p/init.lua", format!("return {{ assets = {{ {assets} }} }}"));
    dir
}

#[test]
fn every_broken_asset_is_named_and_stops_the_pack_being_made() {
    let dir = with_pack();
    dir.run("check --effort 5 p").gives(0, &[]);
    let mut sound = fs::read(dir.path("p/sound/bubbles.wav")).unwrap();
    // This number of channels overflows the decoder's arithmetic.
    sound[22..24].fill(0xff);
    dir.write("p/sound/bubbles.wav", sound).write("p/sound/tide.notes", "tempo fast");
    fs::remove_file(dir.path("p/art/sea.png")).unwrap();
    let problems = ["'art/SEA.png': there is no such file", "bubbles.wav': it is damaged", "tide.notes': line 1"];
    dir.run("check --effort 5 p").gives(1, &problems);
    dir.run("pack p").gives(1, &problems);
    assert!(!dir.path("p.zip").exists());
}

#[test]
fn a_damaged_zip_is_named_and_never_installed() {
    let dir = with_pack();
    dir.run("pack p").gives(0, &[]);
    let whole = fs::read(dir.path("p.zip")).unwrap();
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
        dir.write("harmed.zip", zip).run("install harmed.zip").gives(1, &["harmed", why]);
        assert!(!dir.path("home/modes/harmed.zip").exists());
    }
}
