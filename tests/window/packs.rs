//! A pack, from its zip to its saved progress.

use std::fs;

use tempfile::TempDir;

use crate::desktop::{Desktop, pillbox};
use crate::{CYAN, MAGENTA};

const INIT: &str = r#"return {
  extends = "default", options = { levels = 1 }, rules = { gravity = 0, ready_delay = 0 },
  assets = { one = "one.png", two = "two.png" }, skin = { ["R*"] = "one", ["B*"] = "two" },
  stages = function(saved) return { { name = "Red", stars = saved[1] }, { name = "Blue", locked = not saved[1] } } end,
  setup = function(game) game.bottle = game.stage == 1 and ".. R* R* .. .. .. .. .." or ".. B* B* .. .. .. .. .." end,
  spawn = function(game) return game.stage == 1 and "RR" or "BB" end,
  on_clear = function(game) game.saved[game.stage or 1] = 3 end,
}"#;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_installed_pack_has_its_own_look_and_remembers_its_stages() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("downloads/gems");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("init.lua"), INIT).unwrap();
    for (file, color) in [("one.png", MAGENTA), ("two.png", CYAN)] {
        let mut encoder = png::Encoder::new(fs::File::create(folder.join(file)).unwrap(), 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&color.to_be_bytes()[1..]).unwrap();
    }
    assert!(pillbox(home.path()).arg("install").arg(&folder).output().unwrap().status.success());
    for (color, stage) in [(MAGENTA, "[1]"), (CYAN, "[2]")] {
        let mut desktop = Desktop::start(home.path(), "softbuffer", &[]);
        // The second launch finds the pack selected, and in it the stage that has no stars.
        desktop.xdotool(if color == MAGENTA {
            "key Up Return Return Up Return Return"
        } else {
            "key Up Return Return Return Return"
        });
        desktop.until_seen("the stage's viruses wear the skin", |screen| screen.count(color) > 0);
        desktop.until("the stars are saved", |desktop| {
            desktop.xdotool("key space");
            fs::read_to_string(home.path().join("saved/own-gems.json")).ok().filter(|text| text.contains(stage))
        });
    }
}
