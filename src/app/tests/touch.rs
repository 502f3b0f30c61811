//! Fingers on a phone's screen, driven as the page drives them.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::layouts::{LayoutCheck, SIDEWAYS_PHONE, UPRIGHT_PHONE};
use crate::app::Launch;
use crate::app::input::{Touch, TouchPhase};
use crate::app::navigator::Navigator;
use crate::app::ui::Route;
use crate::engine::{Capsule, Dir, Game};
use crate::mods::Library;
use crate::render::{DisplaySize, Surface};
use crate::script::{OptionSpec, Setup};

/// A place in the display's pixels.
type Place = (f64, f64);

/// Away from every button.
const MIDDLE: Place = (150.0, 200.0);
/// Has no gravity, and says which action, cell or button it was given.
const MODE: &str = r#"return { extends = "default", rules = { gravity = 0, ready_delay = 0 },
  actions = { undo = "U", retry = "R" },
  setup = function(game) game.bottle = ".. .. .. .. .. .. .. Y*" end,
  spawn = function() return "RB" end, on_capsule = function() end,
  on_action = function(game, name) game:message("Did " .. name) end,
  FIELDS }"#;

struct Phone {
    navigator: Navigator,
    display: DisplaySize,
    time: Duration,
    _home: TempDir,
}

impl Phone {
    fn new(display: DisplaySize, settings: &str, launch: impl FnOnce(&TempDir) -> Launch) -> Phone {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let mut navigator = Navigator::new(Library::new(Some(home.path().into())), launch(&home)).unwrap();
        navigator.set_in_browser();
        navigator.set_display(display);
        Phone { navigator, display, time: Duration::ZERO, _home: home }
    }

    /// Plays `MODE` with more fields, and waits for the first capsule.
    fn playing(display: DisplaySize, settings: &str, fields: &str) -> Phone {
        let mut phone = Phone::new(display, settings, |home| {
            let path = home.path().join("touched.lua");
            fs::write(&path, MODE.replace("FIELDS", fields)).unwrap();
            Launch::Play(Setup::new(path.to_str().unwrap(), 1), None)
        });
        phone.wait(60);
        phone
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.time += Duration::from_secs(1) / 60;
            if self.navigator.moving() {
                self.navigator.tick();
            }
        }
    }

    fn picture(&self) -> Surface {
        let mut surface = Surface::new();
        self.navigator.draw(&mut surface);
        surface
    }

    /// The display's pixels for each of the picture's.
    fn scale(&self) -> f64 {
        let format = self.navigator.button_margin().map_or(self.navigator.context().format, |margin| margin.format);
        (self.display.width / f64::from(format.width)).min(self.display.height / f64::from(format.height))
    }

    fn finger(&mut self, id: u64, phase: TouchPhase, (x, y): Place) {
        let pixel = ((x / self.scale()) as i32, (y / self.scale()) as i32);
        self.navigator.touch(Touch { id, phase, x, y, pixel, time: self.time });
    }

    fn tap(&mut self, place: Place) {
        self.finger(1, TouchPhase::Down, place);
        self.wait(3);
        self.finger(1, TouchPhase::Up, place);
        self.wait(4);
    }

    /// Moves a finger that is down, a little on each frame. Returns where it ends.
    fn slide(&mut self, from: Place, by: Place, frames: u32) -> Place {
        let mut place = from;
        for frame in 1..=frames {
            let share = f64::from(frame) / f64::from(frames);
            place = (from.0 + by.0 * share, from.1 + by.1 * share);
            self.wait(1);
            self.finger(1, TouchPhase::Move, place);
        }
        place
    }

    fn swipe(&mut self, from: Place, by: Place, frames: u32) {
        self.finger(1, TouchPhase::Down, from);
        let end = self.slide(from, by, frames);
        self.finger(1, TouchPhase::Up, end);
        self.wait(12);
    }

    fn find(&self, label: &str) -> Option<Place> {
        let area = match self.navigator.button_margin() {
            Some(margin) => margin.buttons().find(|(button, _)| button.face.label == label)?.1,
            None => self.picture().texts().find(|&(text, _)| text == label)?.1,
        };
        Some((f64::from(area.center_x()) * self.scale(), f64::from(area.y + area.height / 2) * self.scale()))
    }

    fn tap_on(&mut self, label: &str) {
        self.tap(self.find(label).unwrap_or_else(|| panic!("the screen does not show {label}")));
    }

    fn game(&self) -> &Game {
        self.navigator.steered_game().unwrap().touched_game().unwrap()
    }

    fn capsule(&self) -> Capsule {
        self.game().capsule().unwrap()
    }

    fn message(&self) -> &str {
        &self.game().display.message.as_ref().unwrap().text
    }

    fn text(&self) -> String {
        self.picture().texts().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_drag_moves_cell_by_cell_and_a_tap_turns() {
    let mut phone = Phone::playing(UPRIGHT_PHONE, "", "");
    phone.swipe(MIDDLE, (5.0, 110.0), 40);
    let start = phone.capsule();
    assert!(start.y >= 3 && phone.game().capsules() == 1, "a slow drag down does not drop the capsule");
    phone.swipe(MIDDLE, (-80.0, 8.0), 1);
    assert_eq!((phone.capsule().x, phone.capsule().y), (start.x - 3, start.y));
    phone.swipe(MIDDLE, (55.0, 0.0), 20);
    assert_eq!((phone.capsule().x, phone.capsule().dir()), (start.x - 1, Dir::Horizontal));

    let before = phone.capsule();
    phone.tap(MIDDLE);
    assert_eq!(phone.capsule().dir(), Dir::Vertical);
    phone.finger(2, TouchPhase::Down, (250.0, 200.0));
    phone.finger(1, TouchPhase::Down, MIDDLE);
    phone.finger(2, TouchPhase::Up, (250.0, 200.0));
    phone.finger(1, TouchPhase::Up, MIDDLE);
    phone.wait(6);
    assert_eq!(phone.capsule(), before, "two fingers turn it back");
}

#[test]
fn a_crooked_flick_drops_the_capsule_straight_down() {
    let mut flicked = Phone::playing(UPRIGHT_PHONE, "", "");
    flicked.swipe(MIDDLE, (45.0, 150.0), 5);
    let mut dropped = Phone::playing(UPRIGHT_PHONE, "", "");
    super::tap(&mut dropped.navigator, &["Space"]);
    for phone in [&mut flicked, &mut dropped] {
        phone.wait(90);
        assert_eq!(phone.game().capsules(), 2);
    }
    assert!(flicked.game().bottle() == dropped.game().bottle());
}

#[test]
fn a_drag_does_not_carry_over_into_the_next_capsule() {
    let mut phone = Phone::playing(UPRIGHT_PHONE, "", "");
    let start = phone.capsule();
    phone.finger(1, TouchPhase::Down, (150.0, 50.0));
    // This is far more than it takes to reach the floor, so steps are still waiting when the capsule locks.
    let place = phone.slide((150.0, 50.0), (0.0, 1500.0), 10);
    phone.wait(150);
    let place = phone.slide(place, (100.0, 0.0), 5);
    let place = phone.slide(place, (0.0, 150.0), 3);
    phone.finger(1, TouchPhase::Up, place);
    phone.wait(30);
    assert_eq!((phone.game().capsules(), phone.capsule()), (2, start));
}

#[test]
fn each_action_and_pause_have_a_button_and_a_held_finger_chooses_nothing_in_the_menu() {
    for display in [UPRIGHT_PHONE, SIDEWAYS_PHONE] {
        let mut phone = Phone::playing(display, "", "");
        assert!(phone.find("Drop").is_none() && phone.text().contains("Drag to move"));
        phone.tap_on("Undo");
        assert_eq!(phone.message(), "Did undo");
        phone.finger(2, TouchPhase::Down, MIDDLE);
        phone.tap_on("Pause");
        phone.finger(2, TouchPhase::Up, MIDDLE);
        assert!(!phone.navigator.moving());
        phone.tap_on("Resume");
        assert!(phone.navigator.moving());
    }
}

#[test]
fn with_the_setting_buttons_steer_and_gestures_do_not() {
    let mut phone = Phone::playing(UPRIGHT_PHONE, "[handling]\ntouch_buttons = true", "");
    LayoutCheck::default().check("touch-buttons", &mut phone.navigator);
    phone.navigator.set_display(UPRIGHT_PHONE);
    phone.tap_on("▼");
    let start = phone.capsule();
    phone.swipe(MIDDLE, (80.0, 0.0), 5);
    phone.tap(MIDDLE);
    assert_eq!(phone.capsule(), start);
    phone.tap_on("◀");
    assert_eq!(phone.capsule().x, start.x - 1);
    phone.tap_on("Drop");
    phone.wait(90);
    assert_eq!(phone.game().capsules(), 2);
}

#[test]
fn a_modes_text_names_gestures_and_buttons() {
    let fields = r#"on_frame = function(game) game:message("{cw}, {hard_drop}, {undo}!") end"#;
    let text = Phone::playing(UPRIGHT_PHONE, "", fields).text();
    assert!(text.contains("tap, flick down, Undo!"), "{text}");
    let text = Phone::playing(UPRIGHT_PHONE, "[handling]\ntouch_buttons = true", fields).text();
    assert!(text.contains("Turn right, Drop, Undo!"), "{text}");
}

#[test]
fn a_click_mode_takes_the_cell_where_the_finger_lifts() {
    let fields = r#"spawn = function() return nil end,
      on_click = function(game, x, y, turn) game:message(("%d,%d %s"):format(x, y, turn), 0) end"#;
    let mut phone = Phone::playing(UPRIGHT_PHONE, "", fields);
    let said_at = |phone: &Phone, (x, y): Place, turn: &str| {
        let game = phone.navigator.steered_game().unwrap();
        let (_, x, y) = game.cell_at((x / phone.scale()) as i32, (y / phone.scale()) as i32).unwrap();
        assert_eq!(phone.message(), format!("{x},{y} {turn}"));
    };
    let start = (150.0, 350.0);
    phone.tap(start);
    said_at(&phone, start, "ccw");
    phone.swipe(start, (0.0, 100.0), 40);
    said_at(&phone, (150.0, 450.0), "ccw");
    phone.finger(1, TouchPhase::Down, start);
    phone.wait(30);
    phone.finger(1, TouchPhase::Up, start);
    phone.wait(3);
    said_at(&phone, start, "cw");
}

#[test]
fn a_mod_that_keeps_the_standard_picture_gets_large_buttons_beside_it() {
    let fields = r##"draw = function(_, canvas) canvas:rect(-12, 1, 2, 2, "#ff00ff") end"##;
    for display in [UPRIGHT_PHONE, SIDEWAYS_PHONE] {
        for settings in ["", "[handling]\ntouch_buttons = true"] {
            let mut phone = Phone::playing(display, settings, fields);
            assert!(phone.picture().pixels().contains(&0xff00ff));
            for (button, area) in phone.navigator.button_margin().unwrap().buttons() {
                assert!(f64::from(area.width.min(area.height)) * phone.scale() >= 40.0, "{button:?}");
                assert!(area.x >= 640 || area.y >= 360, "{button:?} covers the picture");
            }
            let start = phone.capsule();
            if settings.is_empty() {
                phone.swipe(MIDDLE, (0.0, 30.0), 20);
                phone.swipe(MIDDLE, (30.0, 0.0), 5);
            } else {
                phone.tap_on("▼");
                phone.tap_on("▶");
            }
            assert_eq!(phone.capsule().x, start.x + 1);
            phone.tap_on("Retry");
            assert_eq!(phone.message(), "Did retry");
            phone.tap_on("Pause");
            assert!(!phone.navigator.moving());
            assert!(phone.navigator.context().format.touch_target.is_some());
            phone.tap_on("Resume");
            assert!(phone.navigator.moving() && phone.picture().pixels().contains(&0xff00ff));
        }
    }
}

#[test]
fn a_finger_controls_the_replay_of_a_mod_that_keeps_the_standard_picture() {
    let fields = r##"draw = function(_, canvas) canvas:rect(-12, 1, 2, 2, "#ff00ff") end,
      on_frame = function(game) if game.frame == 400 then game:win() end end"##;
    for display in [UPRIGHT_PHONE, SIDEWAYS_PHONE] {
        let mut phone = Phone::playing(display, "", fields);
        phone.wait(420);
        phone.tap_on("Watch replay");
        let shows = |phone: &Phone, words: &str| {
            let [picture, _] = phone.navigator.picture_and_margin().unwrap();
            picture.pixels().contains(&0xff00ff) && picture.texts().any(|(text, _)| text.contains(words))
        };
        for (button, result) in [("Faster", "Speed 2×"), ("Pause", "Paused"), ("+5 s", "0:05 /")] {
            phone.tap_on(button);
            assert!(shows(&phone, result), "{button}");
        }
        phone.tap((1.0, 360.0 * phone.scale() - 40.0));
        assert!(shows(&phone, "0:00 /"), "the timeline is 40 pixels high");
        for button in ["More", "◀ Close", "◀ Back"] {
            phone.tap_on(button);
        }
        assert!(phone.find("Watch replay").is_some());
    }
}

#[test]
fn in_a_menu_a_swipe_scrolls_and_only_a_lifted_tap_chooses() {
    let mut phone = Phone::new(SIDEWAYS_PHONE, "", |_| Launch::Title);
    phone.navigator.open(Route::Settings);
    let settings = phone.navigator.settings().clone();
    let row = phone.find("Music").unwrap();
    phone.swipe((row.0, 250.0), (0.0, -200.0), 10);
    assert!(phone.find("Music").is_none());
    phone.swipe((row.0, 50.0), (0.0, 200.0), 10);
    phone.swipe(row, (60.0, 0.0), 10);
    assert!(phone.find("Music") == Some(row) && *phone.navigator.settings() == settings);

    let back = phone.find("◀ Back").unwrap();
    phone.finger(1, TouchPhase::Down, back);
    phone.finger(1, TouchPhase::Cancel, back);
    phone.finger(1, TouchPhase::Down, back);
    assert!(phone.navigator.screen_name().contains("Settings"));
    phone.finger(1, TouchPhase::Up, back);
    assert!(phone.navigator.screen_name().contains("Title"));
}

#[test]
fn the_phones_keyboard_edits_a_field_that_stays_above_it() {
    let mut phone = Phone::new(UPRIGHT_PHONE, "", |_| Launch::Title);
    phone.navigator.open(Route::Names);
    assert!(phone.navigator.text_field().is_none());
    super::tap(&mut phone.navigator, &["Enter"]);
    phone.navigator.edit_text(&"x".repeat(5000));
    assert!(phone.navigator.text_field().unwrap().text.len() <= OptionSpec::MAX_TEXT);
    phone.navigator.edit_text("Zoë");
    assert!(phone.find("Q").is_none() && phone.find("Done").unwrap().1 < UPRIGHT_PHONE.height / 2.0);
    phone.tap_on("Done");
    assert_eq!(phone.navigator.settings().names[0], "Zoë");
}

#[test]
fn with_point_to_place_a_finger_drags_the_outline_and_the_game_steers_there() {
    let mut phone = Phone::playing(UPRIGHT_PHONE, "[handling]\npoint_to_place = true", "");
    let start = phone.capsule();
    let from = (150.0, 330.0);
    phone.swipe(from, (-100.0, 0.0), 10);
    phone.tap_on("Turn right");
    let (_, outline) = phone.navigator.steered_game().unwrap().point_to_place.outline().unwrap();
    assert!(outline.x < start.x && outline.dir() == Dir::Vertical, "{outline:?}");
    assert_eq!(phone.capsule(), start, "the capsule waits until the place is confirmed");
    phone.tap((50.0, from.1));
    phone.wait(90);
    assert!(outline.cells().all(|placed| phone.game().bottle().get(placed.x, placed.y) == Some(placed.cell)));
}

#[test]
fn a_card_is_taken_by_a_second_tap_and_only_pause_keeps_its_button() {
    let ask = r#"on_lock = function(game)
      game:ask({ choices = { "Tonic", "Syrup" } }, function(_, number) game:message("Took " .. number) end) end"#;
    for display in [UPRIGHT_PHONE, SIDEWAYS_PHONE] {
        let mut phone = Phone::playing(display, "", ask);
        phone.swipe(MIDDLE, (0.0, 120.0), 4);
        phone.wait(30);
        assert!(phone.find("Pause").is_some() && phone.find("Undo").is_none(), "{}", phone.text());
        for card in ["Tonic", "Syrup"] {
            phone.tap_on(card);
            assert!(phone.game().question().is_some());
        }
        phone.tap_on("Syrup");
        assert_eq!(phone.message(), "Took 2");
        assert!(phone.find("Undo").is_some());
    }
}
