//! Packs: checking, zipping, installing, and their assets in replays.

use std::fs;

use crate::support::TestDir;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

const INIT: &str = r#"return {
  name = "Gems", author = "Pillbox", version = "1.0", extends = "default",
  rules = { max_players = 2 },
  assets = { gem = "art/Gem.png" },
  skin = { ["R*"] = "gem" },
  stages = function(saved)
    return {
      { name = "Shallows", options = { level = require("parts.levels")[1], levels = 1 }, stars = saved[1] },
      { name = "Deeps", players = { "human", "bots/miner.lua" }, locked = not saved[1] },
    }
  end,
}"#;

fn png(side: u32, pixel: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat((side * side) as usize)).unwrap();
    bytes
}

fn gems() -> TestDir {
    let dir = TestDir::new();
    dir.write("gems/init.lua", INIT).write("gems/art/gem.png", png(64, MAGENTA));
    dir.write("gems/parts/levels.lua", "return { 5 }").write("gems/bots/miner.lua", "return require('bots.easy')");
    dir
}

/// Counts the magenta pixels on the last frame of a replay.
fn magenta_pixels(dir: &TestDir, replay: &str) -> usize {
    dir.run(&format!("replay {replay} --verify --png shot.png")).gives(0, &["ok: gems"]);
    let file = std::io::Cursor::new(fs::read(dir.path("shot.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(3).filter(|pixel| *pixel == &MAGENTA[..3]).count()
}

#[test]
fn a_pack_plays_the_same_as_a_folder_as_a_zip_and_installed() {
    let dir = gems();
    dir.run("pack gems").gives(0, &["gems.zip"]);
    let play = |mode: &str| dir.run(&format!("sim {mode} --stage 2 --player hard --seeds 1 --max-frames 900 --json"));
    let in_folder = play("./gems").gives(0, &[r#""bot":"hard""#, r#""bot":"miner""#]).out;
    assert_eq!(play("gems.zip").out, in_folder);
    fs::rename(dir.path("gems.zip"), dir.path("gems (2).zip")).unwrap();
    dir.run_with(&["install", "gems (2).zip"]).gives(0, &["gems.zip"]);
    fs::remove_dir_all(dir.path("gems")).unwrap();
    assert_eq!(play("gems").out, in_folder);
    dir.run("list").gives(0, &["gems         (yours) Gems"]);
    dir.write("child.lua", "return { extends = 'gems' }").run("check --effort 5 child.lua").gives(0, &["ok"]);
}

#[test]
fn replacing_needs_consent_and_keeps_the_old_copy() {
    let dir = gems();
    dir.run("install gems").gives(0, &[]);
    dir.run("install gems").gives(0, &[]);
    dir.write("gems/init.lua", INIT.replace("1.0", "2.0"));
    dir.run("install gems").gives(2, &["you have Gems 1.0 by Pillbox, and this is Gems 2.0", "--replace"]);
    dir.run("install gems --replace").gives(0, &[]);
    dir.run("install home/removed/gems.zip").gives(2, &["you have Gems 2.0 by Pillbox, and this is Gems 1.0"]);
    let left: Vec<_> = fs::read_dir(dir.path("home")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left.len(), 2, "{left:?}");
}

#[test]
fn a_script_is_installed_by_its_kind_if_it_works_alone() {
    let dir = gems();
    dir.run("install gems/bots/miner.lua").gives(0, &[]);
    assert!(dir.path("home/bots/miner.lua").exists());
    dir.write("gems/needy.lua", "require('parts.levels') return {}");
    dir.run("install gems/needy.lua").gives(1, &["module 'parts.levels'"]);
    dir.run("install gems/art/gem.png").gives(1, &["it is not a zip"]);
    dir.run("install nothing.zip").gives(2, &["no such file"]);
}

#[test]
fn two_packs_keep_their_own_modules() {
    let dir = gems();
    dir.write("other/init.lua", "assert(require('parts.levels') == 7) return { extends = 'gems' }");
    dir.write("other/parts/levels.lua", "return 7").run("install gems").gives(0, &[]);
    dir.run("check --effort 5 other").gives(0, &["ok    ./other: a mode"]);
}

#[test]
fn a_broken_asset_stops_check_pack_and_install_but_not_play() {
    let dir = gems();
    dir.write("gems/art/gem.png", &png(64, MAGENTA)[..60]);
    let problem = "asset 'gem', the file 'art/Gem.png': it is not a whole PNG image";
    for command in ["check gems", "pack gems", "install gems"] {
        dir.run(command).gives(1, &[problem]);
    }
    assert!(!dir.path("gems.zip").exists() && !dir.path("home/modes").exists());
    dir.run("sim gems --player easy --seeds 1 --max-frames 60").gives(0, &[problem]);
}

#[test]
fn a_wrong_name_in_a_skin_is_refused_at_its_line() {
    for (right, wrong, problem) in [
        (r#"= "gem" }"#, r#"= "gme" }"#, "init.lua:5: in load: skin 'R*': unknown sprite 'gme'; did you mean 'gem'?"),
        (r#"["R*"]"#, "music", "asset 'gem' is a sprite, and not a sound"),
        (r#"["R*"]"#, "backgrund", "did you mean 'background'?"),
        ("art/Gem.png", "../gem.png", "it must be inside the pack"),
        ("art/Gem.png", "gem.jpg", "must end in .png"),
    ] {
        gems().write("gems/init.lua", INIT.replace(right, wrong)).run("check --effort 5 gems").gives(1, &[problem]);
    }
}

#[test]
fn a_replay_contains_small_assets_and_takes_large_ones_from_the_installed_pack() {
    let dir = gems();
    let record = |folder: &str| {
        dir.run(&format!("sim gems --stage 1 --player easy --seeds 1 --max-frames 9 --record {folder}")).gives(0, &[])
    };
    record("small");
    dir.write("gems/art/gem.png", [png(64, MAGENTA), vec![0; 1 << 20]].concat());
    record("large");
    fs::rename(dir.path("gems"), dir.path("away")).unwrap();
    let skinned = magenta_pixels(&dir, "small/gems-1.replay");
    assert!(skinned > 0 && magenta_pixels(&dir, "large/gems-1.replay") == 0);
    fs::create_dir_all(dir.path("home/modes")).unwrap();
    fs::rename(dir.path("away"), dir.path("home/modes/gems")).unwrap();
    assert_eq!(magenta_pixels(&dir, "large/gems-1.replay"), skinned);
}

#[test]
fn packing_inside_the_pack_gives_the_same_zip_each_time() {
    let dir = gems();
    let packed = || {
        dir.run("pack gems --out gems/gems.zip").gives(0, &[]);
        fs::read(dir.path("gems/gems.zip")).unwrap()
    };
    assert_eq!(packed(), packed());
}

#[test]
fn a_shipped_mode_does_not_hide_the_players_mode_of_the_same_name() {
    let dir = TestDir::new();
    dir.write("daily.lua", "return { name = 'Mine' }").write("home/modes/clusters.lua", "return { name = 'Mine' }");
    let names =
        "for _, name in ipairs { 'daily', 'clusters', 'campaign' } do print(require('modes.' .. name).name) end";
    dir.write("child.lua", format!("{names} return {{ extends = 'daily' }}"));
    dir.run("sim child.lua --player easy --seeds 1 --max-frames 1").gives(0, &["Mine\nMine\nCampaign"]);
    dir.run("sim campaign --stage 5 --player easy --seeds 1 --max-frames 1").gives(0, &[]);
}

#[test]
fn only_scripts_declared_assets_licences_and_a_readme_are_packed_or_installed() {
    let dir = gems();
    dir.write("gems/later.lua", "return { assets = { tune = 'later.notes' } }")
        .write("gems/later.notes", "tempo 120\nvoice sine\nc4");
    let kept = ["LICENSE", "README.md", "art/font-licence.txt"];
    let rest = [
        "art/license_plate.png",
        "art/source.psd",
        "art/unused.png",
        "gems.zip",
        "notes/README.md",
        "notes/private.txt",
        "notice-to-self.txt",
    ];
    for file in kept.iter().chain(&rest) {
        dir.write(&format!("gems/{file}"), "text");
    }
    for (command, zip) in [("pack gems", "gems.zip"), ("install gems", "home/modes/gems.zip")] {
        dir.run(command).gives(0, &["Left out", &rest.join("\n  ")]);
        let zip = zip::ZipArchive::new(fs::File::open(dir.path(zip)).unwrap()).unwrap();
        let names: Vec<_> = zip.file_names().map(|name| name.unwrap().replace("gems/", "")).collect();
        let used = ["art/gem.png", "bots/miner.lua", "init.lua", "later.lua", "later.notes", "parts/levels.lua"];
        assert_eq!(names, [&kept[..], &used].concat());
    }
}
