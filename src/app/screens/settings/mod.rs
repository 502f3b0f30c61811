//! The list of settings. The navigator saves whatever is changed here.

mod skins;

use crate::app::input::{InputEvent, Intent};
use crate::app::sound::Music;
use crate::app::ui::legend::{self, BACK, CONFIRM, SIDEWAYS, UP_DOWN};
use crate::app::ui::menu::{Item, Menu, MenuAction, cycle};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update};
use crate::engine::{self, Cell, FRAMES_PER_SECOND, Palette, Rules, Shape};
use crate::mods::{Task, catalogue};
use crate::render::widgets;
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle};
use crate::store::{KeyLayout, SettingId, SettingValue, Settings};

const EARLY_TAPS: &str =
    "Remembers the moves and turns that you make just before a capsule enters the bottle. Classic does not.";
const POINT_TO_PLACE: &str =
    "Choose where the capsule should land with the mouse or a finger, and the game steers it there.";
/// How much one step changes the game's speed, in percent.
const SPEED_STEP: u8 = 5;
const HANDLING_NOTE: &str = "It applies from the next game. Classic keeps its own.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum SettingsRow {
    Value(SettingId),
    Bind(KeyLayout),
    Names,
    #[cfg(not(feature = "web"))]
    Backup,
    Reset,
}

/// Each row's label, what it changes or opens, and its description.
const ROWS: &[(&str, SettingsRow, &str)] = &[
    ("Effects", SettingsRow::Value(SettingId::EffectsVolume), "How loud the game's sounds are."),
    ("Music", SettingsRow::Value(SettingId::MusicVolume), "How loud the music is."),
    ("Mute", SettingsRow::Value(SettingId::Muted), "Silences effects and music."),
    ("Fullscreen", SettingsRow::Value(SettingId::Fullscreen), "Fills the whole screen."),
    ("Large text", SettingsRow::Value(SettingId::LargeText), "Lays every screen out with larger letters."),
    (
        "Sharp pixels",
        SettingsRow::Value(SettingId::WholeMultiples),
        "Makes the picture sharper, but may leave a border around it.",
    ),
    ("Skin", SettingsRow::Value(SettingId::Skin), "The look and sound of every mode."),
    ("Ghost", SettingsRow::Value(SettingId::Ghost), "Shows where the capsule will land, in modes that allow it."),
    ("Reduced motion", SettingsRow::Value(SettingId::ReducedMotion), "Calms the shaking, flashing and dancing."),
    ("Colours", SettingsRow::Value(SettingId::Palette), "Capsules and viruses for each kind of colour blindness."),
    (
        "Game speed",
        SettingsRow::Value(SettingId::GameSpeed),
        "Slows every game that is not online. Your progress counts, and a record shows its speed.",
    ),
    ("Point to place", SettingsRow::Value(SettingId::PointToPlace), POINT_TO_PLACE),
    (
        "Touch buttons",
        SettingsRow::Value(SettingId::TouchButtons),
        "Shows buttons that move, turn and drop the capsule on a touch screen, in place of gestures.",
    ),
    ("Repeat delay", SettingsRow::Value(SettingId::RepeatDelay), "How long you hold left or right before it repeats."),
    (
        "Repeat rate",
        SettingsRow::Value(SettingId::RepeatRate),
        "The time between moves while it repeats. Less is faster.",
    ),
    (
        "Soft drop",
        SettingsRow::Value(SettingId::SoftDrop),
        "The time for each row while you hold down. Less is faster.",
    ),
    ("Early taps", SettingsRow::Value(SettingId::EarlyTaps), EARLY_TAPS),
    (
        "Game music",
        SettingsRow::Value(SettingId::Tune),
        "Which music plays during a game, unless its mode has its own.",
    ),
    ("Names", SettingsRow::Names, "What the players are called in versus, and in the statistics."),
    ("Keys", SettingsRow::Bind(KeyLayout::Keys { person: 0, people: 1 }), "Choose each player's keys."),
    ("Pads", SettingsRow::Bind(KeyLayout::Pad { person: 0 }), "Choose each player's pad buttons."),
    #[cfg(not(feature = "web"))]
    ("Back up your progress", SettingsRow::Backup, "Writes all of your progress to one file."),
    (
        "Reset to defaults",
        SettingsRow::Reset,
        "Puts back everything here, keys and pads included. Your online settings stay.",
    ),
];

/// Returns the index of the row with this label, so that a new row moves no test.
#[cfg(test)]
pub fn settings_row(label: &str) -> usize {
    ROWS.iter().position(|row| row.0 == label).unwrap_or_else(|| panic!("the settings have no row '{label}'"))
}

/// Returns the name and label of each choice of tune.
fn tunes() -> Vec<(&'static str, &'static str)> {
    let mut tunes = vec![("", "Mode's own")];
    tunes.extend(catalogue().tunes.iter().map(|tune| (tune.name.as_str(), tune.label.as_str())));
    tunes
}

impl SettingsRow {
    /// A sentence to add to the description for a player who has a keyboard and a mouse.
    fn desktop_note(self, context: &Context) -> Option<String> {
        match self {
            SettingsRow::Value(SettingId::Muted) => {
                Some(format!("{} does this on any screen.", context.devices.caps.mute_label()))
            }
            SettingsRow::Value(SettingId::Fullscreen) => Some("F11 does this on any screen.".into()),
            SettingsRow::Value(SettingId::Skin) => Some("Drop a skin's pack on this window to add it.".into()),
            #[cfg(not(feature = "web"))]
            SettingsRow::Backup => Some("Drop that file on this window to restore it.".into()),
            _ => None,
        }
    }

    fn is_timed(self) -> bool {
        matches!(self, SettingsRow::Value(setting) if default_frames(setting).is_some())
    }
}

pub struct SettingsScreen {
    menu: Menu<(SettingsRow, &'static str)>,
    /// Reset has been chosen once, and waits to be chosen again.
    is_confirming_reset: bool,
    /// Says where the settings file is.
    file_note: String,
    /// Each skin's mode name and its label.
    skins: Vec<(String, String)>,
    finding_skins: Task<Vec<(String, String)>>,
    tune: String,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> SettingsScreen {
        let file_note = context.library.home().map(|home| format!("Saved in settings.toml in {}", home.display()));
        let menu = Menu::new(Rect::default(), Vec::new()).with_descriptions();
        let library = context.library.clone();
        let mut finding_skins = Task::default();
        finding_skins.queue_in_steps(async move || skins::installed(&library).await);
        let mut screen = SettingsScreen {
            menu,
            is_confirming_reset: false,
            file_note: file_note.unwrap_or_default(),
            skins: finding_skins.poll(context.time_budget()).unwrap_or_default(),
            finding_skins,
            tune: String::new(),
        };
        screen.rebuild_menu(context);
        screen
    }

    fn rebuild_menu(&mut self, context: &Context) {
        let [list, _] = panels(context.format);
        self.menu.place(widgets::menu_area(list), context.format);
        self.tune.clone_from(&context.settings.tune);
        // The skin and the tune are shown by their labels.
        let mut labelled = context.settings.clone();
        if let Some((_, label)) = self.skins.iter().find(|(name, _)| *name == labelled.skin) {
            labelled.skin.clone_from(label);
        }
        if let Some(&(_, label)) = tunes().iter().find(|(name, _)| *name == labelled.tune) {
            labelled.tune = label.into();
        }
        let items = ROWS.iter().map(|&(label, row, about)| match row {
            SettingsRow::Value(setting) => {
                let item = Item::with_value(label, shown(setting.value_mut(&mut labelled)), (row, about));
                Item { may_shorten: setting == SettingId::Skin, ..item }
            }
            SettingsRow::Reset if self.is_confirming_reset => {
                Item::new("Choose again to reset everything", (row, about))
            }
            _ => Item::new(label, (row, about)),
        });
        self.menu.replace(items.collect());
    }
}

/// Returns the areas of the list and of the selected row's description.
fn panels(format: PictureFormat) -> [Rect; 2] {
    format.main_and_side(300, 220, 122)
}

fn shown(value: SettingValue) -> String {
    match value {
        SettingValue::Frames(None) => "Mode's own".into(),
        SettingValue::Frames(Some(frames)) => format!("{} ms", (u32::from(*frames) * 1000 + 30) / FRAMES_PER_SECOND),
        SettingValue::Switch(on) => if *on { "On" } else { "Off" }.into(),
        SettingValue::Volume(volume) => volume.to_string(),
        SettingValue::Speed(percent) => format!("{percent}%"),
        SettingValue::Palette(Palette::Standard) => "Standard".into(),
        SettingValue::Palette(Palette::Deuteranopia) => "Green-blind".into(),
        SettingValue::Palette(Palette::Protanopia) => "Red-blind".into(),
        SettingValue::Palette(Palette::Tritanopia) => "Blue-blind".into(),
        SettingValue::Text(name) if name.is_empty() => "Standard".into(),
        SettingValue::Text(name) => name.clone(),
        SettingValue::Keys(names, _) => names.join(" "),
    }
}

/// Returns the default rules' value for a handling setting, which a mode decides unless the player sets it.
fn default_frames(setting: SettingId) -> Option<u8> {
    let rules = Rules::default();
    match setting {
        SettingId::RepeatDelay => Some(rules.repeat_delay as u8),
        SettingId::RepeatRate => Some(rules.repeat_rate as u8),
        SettingId::SoftDrop => Some(rules.soft_drop as u8),
        _ => None,
    }
}

fn change(setting: SettingId, act: MenuAction, settings: &mut Settings) {
    match (setting.value_mut(settings), act) {
        (SettingValue::Switch(on), _) => *on = !*on,
        (SettingValue::Volume(volume), MenuAction::Choose) => *volume = (*volume + 1) % (Settings::LOUDEST + 1),
        (SettingValue::Volume(volume), MenuAction::Step(by)) => {
            *volume = volume.saturating_add_signed(by as i8).min(Settings::LOUDEST)
        }
        (SettingValue::Speed(percent), MenuAction::Choose) => {
            let slower = *percent - SPEED_STEP;
            *percent = if slower < Settings::LOWEST_SPEED { Settings::FULL_SPEED } else { slower };
        }
        (SettingValue::Speed(percent), MenuAction::Step(by)) => {
            let stepped = percent.saturating_add_signed(by as i8 * SPEED_STEP as i8);
            *percent = stepped.clamp(Settings::LOWEST_SPEED, Settings::FULL_SPEED);
        }
        (SettingValue::Palette(palette), _) => *palette = cycle(&Palette::ALL, palette, act.direction()),
        (SettingValue::Frames(frames), MenuAction::Choose) => *frames = frames.xor(default_frames(setting)),
        (SettingValue::Frames(frames), MenuAction::Step(by)) => {
            let from = frames.or(default_frames(setting));
            *frames = from.map(|from| from.saturating_add_signed(by as i8).clamp(1, Settings::SLOWEST));
        }
        (SettingValue::Keys(..) | SettingValue::Text(_), _) => {}
    }
}

impl Screen for SettingsScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let was_confirming_reset = self.is_confirming_reset;
        match self.menu.act(event).map(|(&(row, _), act)| (row, act)) {
            Some((SettingsRow::Value(SettingId::Skin), act)) => {
                let names: Vec<_> =
                    [String::new()].into_iter().chain(self.skins.iter().map(|skin| skin.0.clone())).collect();
                context.settings.skin = cycle(&names, &context.settings.skin, act.direction());
            }
            Some((SettingsRow::Value(SettingId::Tune), act)) => {
                let names: Vec<_> = tunes().into_iter().map(|(name, _)| name.to_owned()).collect();
                context.settings.tune = cycle(&names, &context.settings.tune, act.direction());
            }
            #[cfg(not(feature = "web"))]
            Some((SettingsRow::Backup, _)) => return Some(Response::Open(Route::WriteBackup)),
            Some((SettingsRow::Names, _)) => return Some(Response::Open(Route::Names)),
            Some((SettingsRow::Value(setting), act)) => change(setting, act, &mut context.settings),
            Some((SettingsRow::Bind(layout), _)) => return Some(Response::Open(Route::Rebinding(layout))),
            Some((SettingsRow::Reset, _)) if self.is_confirming_reset => {
                context.settings = context.settings.reset();
                self.is_confirming_reset = false;
            }
            Some((SettingsRow::Reset, _)) => self.is_confirming_reset = true,
            None => {}
        }
        self.is_confirming_reset &= self.menu.selected().is_some_and(|item| item.choice.0 == SettingsRow::Reset);
        if self.is_confirming_reset != was_confirming_reset {
            self.rebuild_menu(context);
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::SettingsChanged | Update::Resized => {}
            Update::Poll => self.skins = self.finding_skins.poll(context.time_budget())?,
            _ => return None,
        }
        self.rebuild_menu(context);
        Some(Response::Redraw)
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let art = &context.media().art;
        art.draw_background(surface, None);
        let [list, details] = panels(context.format);
        widgets::titled_panel(surface, list, "Settings");
        self.menu.draw(surface);
        let Some(Item { label, choice: (row, about), .. }) = self.menu.selected() else { return };
        let about = match row.desktop_note(context) {
            Some(note) if context.format.touch_target.is_none() => format!("{about} {note}"),
            _ if row.is_timed() => format!("{about}\n\n{HANDLING_NOTE}"),
            _ => about.to_string(),
        };
        let inside = widgets::titled_panel(surface, details, label).inset(2, 0);
        let used = surface.paragraph(&about, inside, TextStyle::new(Argb::CREAM));
        if matches!(row, SettingsRow::Value(SettingId::Skin | SettingId::Palette)) {
            let sample = inside.centered(6 * 24, inside.height).row(used + 6, 48);
            for (x, color) in (0..).zip(engine::Color::all()) {
                for (y, shape) in [(0, Shape::Lone), (24, Shape::Virus)] {
                    art.draw_cell(surface, Cell::new(color, shape), sample.column(x * 24 + 4, 16).row(y, 16), 0, 255);
                }
            }
        }
        if !context.format.is_tall() && !context.in_browser {
            let bottom = inside.row(inside.height - 4 * LINE_HEIGHT, 4 * LINE_HEIGHT);
            surface.paragraph(&self.file_note, bottom, TextStyle::new(Argb::MUTED).may_shorten());
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let selected = self.menu.selected().map(|item| item.choice.0);
        let Some(row @ SettingsRow::Value(setting)) = selected else {
            return ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend::menu(Some("Back"))) };
        };
        let mut legend = vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (BACK, "Back")];
        if row.is_timed() {
            legend.insert(2, (CONFIRM, "Mode's own or yours"));
        }
        let repeats = match setting.value_mut(&mut Settings::default()) {
            // Left and Right do not repeat here, because the value would flicker.
            SettingValue::Switch(_) | SettingValue::Palette(_) | SettingValue::Text(_) => Repeats::UpAndDown,
            _ => Repeats::Directions,
        };
        let tune =
            if setting == SettingId::Tune && !self.tune.is_empty() { &self.tune } else { &catalogue().menu_tune };
        ScreenState { repeats, music: Music::Playing(tune.into()), ..ScreenState::menu(legend) }
    }
}
