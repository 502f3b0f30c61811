use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use crate::store::lock::FileLock;
use crate::store::settings::Settings;
use crate::store::settings::control::Control;
use crate::store::settings::file::{SettingsFile, new_file_text};
use crate::store::settings::layouts::{KeyLayout, KeyLayouts};
use crate::store::settings::{SettingId, SettingValue};

const ALONE: KeyLayout = KeyLayout::Keys { person: 0, people: 1 };
const SAMPLE: &str = "version = 1\n\n# mine\n[display]\nghost = false # hard\n\n[sound]\nmusic_volume = 3\n\n\
                      [keys.alone]\ncw = \"PageUp\"\n";

fn sample() -> Settings {
    let mut settings = Settings { ghost: false, music_volume: 3, ..Settings::default() };
    settings.layouts[(ALONE, Control::TurnRight)] = vec!["PageUp"];
    settings
}

struct Home(TempDir);

impl Home {
    fn with(content: impl AsRef<[u8]>) -> Home {
        let home = Home(TempDir::new().unwrap());
        fs::write(home.0.path().join("settings.toml"), content).unwrap();
        home
    }

    fn open(&self) -> (SettingsFile, Settings) {
        SettingsFile::open(Some(self.0.path()))
    }

    fn read(&self) -> (Settings, Vec<String>) {
        let (mut file, settings) = self.open();
        (settings, file.warnings())
    }

    fn change(&self, change: impl FnOnce(&mut Settings)) -> Vec<String> {
        let (mut file, mut settings) = self.open();
        change(&mut settings);
        file.save(&settings);
        file.warnings()
    }

    fn text(&self, ending: &str) -> String {
        fs::read_to_string(self.0.path().join(format!("settings.toml{ending}"))).unwrap()
    }
}

#[test]
fn a_fresh_or_empty_file_holds_the_defaults() {
    for text in [&*new_file_text(), ""] {
        assert_eq!(Home::with(text).read(), (Settings::default(), vec![]));
    }
}

#[test]
fn a_new_file_lists_the_settings_that_have_a_value() {
    let text = new_file_text();
    assert!(text.contains("own.\n[handling]\nrepeat_delay = \"mode\"\n"), "{text}");
    assert!(text.contains("\n\n# Volumes are from 0 to 10.\n[sound]\neffects_volume = 8\n"), "{text}");
    assert!(!text.contains("skin") && !text.contains("online") && !text.contains("keys"), "{text}");
}

#[test]
fn the_manual_has_every_setting() {
    let manual = include_str!("../../../../docs/settings.md");
    for id in SettingId::all().filter(|id| !matches!(id, SettingId::Name(_) | SettingId::Keys(_))) {
        assert!(manual.contains(&format!("`{}`", id.path())), "docs/settings.md lacks {}", id.path());
    }
}

#[test]
fn a_locked_file_is_not_written_and_the_change_is_saved_with_the_next() {
    let home = Home::with(SAMPLE);
    let (mut file, settings) = home.open();
    let lock = FileLock::acquire(&home.0.path().join(".settings.lock"), Duration::ZERO).unwrap();
    file.save(&Settings { muted: true, ..settings.clone() });
    assert!(file.warnings()[0].contains("another program has locked it"));
    assert_eq!(home.text(""), SAMPLE);
    drop(lock);
    file.save(&Settings { muted: true, music_volume: 9, ..settings });
    assert_eq!(home.read().0, Settings { muted: true, music_volume: 9, ..sample() });
}

#[test]
fn every_setting_is_saved_and_read_again() {
    let mut changed = Settings::default();
    for field in SettingId::all() {
        match field.value_mut(&mut changed) {
            SettingValue::Frames(frames) => *frames = Some(7),
            SettingValue::Switch(on) => *on ^= true,
            SettingValue::Volume(volume) => *volume = 0,
            SettingValue::Speed(percent) => *percent = 65,
            SettingValue::Palette(palette) => *palette = crate::engine::Palette::Tritanopia,
            SettingValue::Text(name) => *name = "My \"skin\"".into(),
            SettingValue::Keys(..) => {}
        }
    }
    for bindings in KeyLayout::all().map(|layout| Vec::from_iter(layout.bindings())) {
        for &binding in &bindings {
            let mut alike = bindings.iter().cycle().skip_while(|&&other| other != binding).skip(1);
            let next = alike.find(|other| other.1.steers() == binding.1.steers()).unwrap();
            changed.layouts[binding] = KeyLayouts::default()[*next].clone();
        }
    }
    for home in [Home(TempDir::new().unwrap()), Home::with("KEYS = { Alone.up = 'Up' }\nsound.muted = false")] {
        assert_eq!(home.change(|settings| *settings = changed.clone()), [""; 0]);
        assert_eq!(home.read(), (changed.clone(), vec![]));
        assert!(home.text("").contains("version = 1"));
    }
}

#[test]
fn a_file_is_read_however_it_was_typed_or_saved() {
    let wide = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [SAMPLE.as_bytes(), b"# caf\xe9"].concat();
    let typed = [SAMPLE.to_uppercase(), SAMPLE.to_lowercase(), SAMPLE.replace('"', ""), SAMPLE.replace('\n', "\r")];
    for bytes in typed.map(String::into_bytes).into_iter().chain([wide, latin]) {
        assert_eq!(Home::with(bytes).read(), (sample(), vec![]));
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_the_rest_applies() {
    for (lines, fault) in [
        ("left = 'Spcae'", "12: left: unknown key 'Spcae'; did you mean 'Space'?"),
        ("left = 'esc'", "12: left: 'esc' is kept for the menus"),
        ("left = []", "12: left: expected a key, or a list of 1 to 4, not '[]'"),
        ("left = ['A', 'F99']", "12: left: unknown key 'F99'; did you mean 'F19'?"),
        ("lefft = 'A'", "12: unknown setting 'lefft'; did you mean 'left'?"),
        ("muted = true", "12: muted belongs under [sound]"),
        ("cw = 'A'", "12: this is already set above, and that value is used"),
        ("[handlign]\nsoft_drop = 1", "12: unknown setting 'handlign'; did you mean 'handling'?"),
        ("[Sound]\neffects_volume = 11", "13: effects_volume: expected a whole number from 0 to 10, not '11'"),
        ("[Sound]\nmuted = very much # so", "13: muted: expected true or false, not 'very much'"),
        ("[Sound]\nmuted =", "13: muted: expected true or false, not ''"),
        ("[handling]\nsoft_drop = 0", "13: soft_drop: expected \"mode\" or a whole number from 1 to 60, not '0'"),
    ] {
        let text = format!("{SAMPLE}{lines}\n");
        let home = Home::with(&text);
        assert_eq!(home.read(), (sample(), vec![format!("settings.toml:{fault}")]));
        home.change(|settings| settings.music_volume = 4);
        assert_eq!(home.text(""), text.replace("= 3", "= 4"));
    }
}

#[test]
fn a_control_takes_several_keys_of_any_kind() {
    for list in ["['num4', 'F1', 'Enter']", "[Num4, F1, Enter]"] {
        let (settings, warnings) = Home::with(format!("keys.alone.left = {list}")).read();
        assert_eq!((&settings.layouts[(ALONE, Control::Left)][..], warnings), (&["Num4", "F1", "Enter"][..], vec![]));
    }
}

#[test]
fn the_cursor_gets_the_capsules_keys_if_the_file_names_none_for_it() {
    let keys = |text: &str| {
        let (settings, warnings) = Home::with(format!("[keys.alone]\n{text}")).read();
        assert_eq!(warnings, [""; 0]);
        Control::ALL.map(|control| settings.layouts[(ALONE, control)].join("+")).join(" ").trim_end().to_owned()
    };
    assert_eq!(keys(""), "Left Right Down X+Up Z Space Left Right Down Up Space");
    assert_eq!(keys("left = 'Right'\nright = 'Left'"), "Right Left Down X+Up Z Space Right Left Down Up Space");
    assert_eq!(keys("hard_drop = 'Up'\nup = 'Space'"), "Left Right Down X Z Up Left Right Down Space Up");
    assert_eq!(keys("hard_drop = 'Up'"), "Left Right Down X Z Up Left Right Down Up Space");
    assert_eq!(keys("ccw = 'Up'"), "Left Right Down X Up Space Left Right Down Up Space");
}

#[test]
fn saving_a_capsules_key_leaves_the_cursors_alone() {
    let home = Home::with(SAMPLE);
    let mut expected = sample();
    expected.layouts.bind((ALONE, Control::Left), "A");
    home.change(|settings| *settings = expected.clone());
    assert_eq!(home.read(), (expected, vec![]));
}

#[test]
fn a_conflict_is_named_once() {
    let (_, warnings) = Home::with("[keys.1_of_2]\ncw = 'P'\n[keys.2_of_2]\nleft = 'p'").read();
    assert_eq!(warnings, ["settings.toml:4: 'P' is also keys.1_of_2.cw, so one of them gets a spare key"]);
}

#[test]
fn saving_keeps_comments_case_and_line_ends() {
    let text = format!("\u{feff}{}", SAMPLE.to_uppercase().replace('\n', "\r\n"));
    let home = Home::with(&text);
    home.change(|settings| settings.ghost = true);
    assert_eq!(home.text(""), text.replace("FALSE", "true"));
}

#[test]
fn two_copies_keep_each_others_changes() {
    let home = Home::with(SAMPLE);
    let (mut first, settings) = home.open();
    home.change(|settings| settings.music_volume = 9);
    first.save(&Settings { muted: true, ..settings });
    assert_eq!(home.read().0, Settings { muted: true, music_volume: 9, ..sample() });
}

#[test]
fn damaged_files_are_set_aside_each_under_its_own_name() {
    let home = Home::with("version = 1\n[display\n");
    let (mut file, settings) = home.open();
    assert!(file.warnings()[0].starts_with("settings.toml is damaged (line 2: "));
    file.save(&sample());
    fs::write(home.0.path().join("settings.toml"), "\0\0").unwrap();
    file.save(&Settings { muted: true, ..sample() });
    assert_eq!((settings, file.warnings().len()), (Settings::offline(), 1));
    assert_eq!([home.text(".damaged"), home.text(".damaged-2")], ["version = 1\n[display\n", "\0\0"]);
    assert_eq!(home.read().0, Settings { muted: true, ..sample() });
}

#[test]
fn a_newer_file_is_read_and_not_rewritten() {
    let text = SAMPLE.replace("version = 1", "version = 2\nshine = 4");
    let home = Home::with(&text);
    let warnings = home.change(|settings| settings.muted = true);
    assert!(matches!(&warnings[..], [first, second] if first.contains("newer") && second.contains("networking")));
    let offline = Settings { relays: "none".into(), local_network: false, ..sample() };
    assert_eq!((home.read().0, home.text("")), (offline, text));
}

#[test]
fn a_failing_disk_warns_once_and_catches_up_when_it_works() {
    let folder = TempDir::new().unwrap();
    let home = folder.path().join("home");
    let (mut file, _) = SettingsFile::open(Some(&home));
    fs::write(&home, "in the way").unwrap();
    file.save(&Settings { ghost: false, ..Settings::default() });
    file.save(&sample());
    assert_eq!(file.warnings().len(), 1);
    fs::remove_file(&home).unwrap();
    file.save(&Settings { muted: true, ..sample() });
    assert_eq!(SettingsFile::open(Some(&home)).1, Settings { muted: true, ..sample() });
}

#[test]
fn a_file_cut_anywhere_can_be_saved_again() {
    for end in 0..SAMPLE.len() {
        let home = Home::with(&SAMPLE[..end]);
        home.change(|settings| settings.muted = true);
        assert!(home.read().0.muted, "{}", &SAMPLE[..end]);
    }
}
