//! Builds the help that lists which keys do what, from the current bindings.

use super::bindings::Keymap;
use super::person::steered;
use super::{Key, KeyButton, Keycaps, TouchStyle};
use crate::engine::{Buttons, Game};
use crate::script::{Action, ModeInfo, buttons, label_of};
use crate::store::Steered;

/// Some keys and their meaning.
type HelpEntry = (Vec<Key>, String);
/// A `HelpEntry` as it is shown: the keys' labels with spaces between them, and the meaning.
type HelpText = (String, String);

/// The most keys that are shown for one button.
const MAX_KEYS_PER_BUTTON: usize = 2;
/// With several players, each has one line in the brief help, with the keys of this many entries.
const ENTRIES_PER_PLAYER: usize = 5;

/// What the help needs to know of one local player.
pub(super) struct PlayerKeys<'a> {
    pub seat: usize,
    pub keymap: &'a Keymap,
    /// True if the help should show the pad's buttons, and not the keyboard's keys.
    pub on_pad: bool,
}

pub struct Help {
    /// Each player's seat and full help.
    pub people: Vec<(usize, Vec<HelpText>)>,
    /// The short help that is shown during play.
    pub brief: Vec<HelpText>,
    /// The name of each button and action, and the label of the first player's key for it.
    pub buttons: Vec<HelpText>,
    /// The keys on each line of `brief`.
    keys: Vec<Vec<Key>>,
    /// True if every player is using a pad.
    on_pads: bool,
}

fn to_text(entries: &[HelpEntry], caps: &Keycaps) -> Vec<HelpText> {
    let labels = |keys: &[Key]| keys.iter().map(|&key| caps.label(key)).collect::<Vec<_>>().join(" ");
    entries.iter().map(|(keys, meaning)| (labels(keys), meaning.clone())).collect()
}

impl Help {
    /// From each person's seat, keys, and whether they hold a pad.
    pub(super) fn new(mode: &ModeInfo, games: &[Game], players: &[PlayerKeys], caps: &Keycaps) -> Help {
        let on_pads = !players.is_empty() && players.iter().all(|player| player.on_pad);
        let entries_of = |player: &PlayerKeys, max_keys| entries(player, &games[player.seat], &mode.actions, max_keys);

        let mut brief = Vec::new();
        if let [player] = players {
            brief = entries_of(player, MAX_KEYS_PER_BUTTON);
        } else {
            for player in players {
                let keys = entries_of(player, 1).into_iter().take(ENTRIES_PER_PLAYER).flat_map(|(keys, _)| keys);
                brief.push((keys.collect(), format!("Player {}", player.seat + 1)));
            }
        }
        let pause_key = match Key::on_pad(0, "Start") {
            Some(start) if on_pads => start,
            _ => Key::ESCAPE,
        };
        brief.push((vec![pause_key], if players.len() > 1 { "Keys" } else { "Pause" }.into()));

        let full_help = |player: &PlayerKeys| (player.seat, to_text(&entries_of(player, MAX_KEYS_PER_BUTTON), caps));
        Help {
            people: players.iter().map(full_help).collect(),
            brief: to_text(&brief, caps),
            buttons: players
                .first()
                .map_or_else(Vec::new, |first| button_labels(first, &games[first.seat], mode, caps)),
            keys: brief.into_iter().map(|(keys, _)| keys).collect(),
            on_pads,
        }
    }

    /// Adds a line, above the pause key's, for a command that belongs to no seat. Of `keys`, the line shows the one on
    /// the device that the players are using.
    pub fn add(&mut self, keys: &[Key], meaning: &str, caps: &Keycaps) {
        if let Some(&key) = keys.iter().find(|key| key.pad().is_some() == self.on_pads) {
            let index = self.brief.len() - 1;
            self.brief.insert(index, (caps.label(key), meaning.into()));
            self.keys.insert(index, vec![key]);
        }
    }

    /// Replaces the meaning of the key that would pause, which is the last line of `brief`.
    pub fn rename_pause(&mut self, meaning: &str) {
        if let Some((_, old)) = self.brief.last_mut() {
            *old = meaning.into();
        }
    }

    /// Names gestures and the buttons on the screen, in place of the first player's keys.
    pub fn use_touch(&mut self, style: TouchStyle, shown: &[KeyButton], game: &Game, mode: &ModeInfo) {
        self.brief = style.help(game.rules.hard_drop, &game.display.meanings);
        self.keys.clear();
        if let Some((_, lines)) = self.people.first_mut() {
            lines.clone_from(&self.brief);
        }
        self.buttons.clear();
        let names = Buttons::NAMES.iter().copied().chain(mode.actions.iter().map(|action| action.name.as_str()));
        for (bit, name) in names.enumerate() {
            let button = Buttons(1 << bit);
            let label = match shown.iter().find(|shown| shown.key.touch_button() == Some(button)) {
                Some(shown) => shown.face.label.clone(),
                None if button.has_actions() => label_of(name),
                None => style.gesture(button).into(),
            };
            self.buttons.push((name.into(), label));
        }
    }

    /// Returns the key at an index in a line of `brief`.
    pub fn key(&self, line: usize, index: usize) -> Option<Key> {
        self.keys.get(line)?.get(index).copied()
    }
}

/// Returns the name of each button and action that has a key, with the label of its first key.
fn button_labels(player: &PlayerKeys, game: &Game, mode: &ModeInfo, caps: &Keycaps) -> Vec<HelpText> {
    let names = Buttons::NAMES.iter().copied().chain(mode.actions.iter().map(|action| action.name.as_str()));
    let first_key = |name| player.keymap.keys(buttons::named(name, mode).ok()?, steered(game), player.on_pad).next();
    names.filter_map(|name| Some((name.to_owned(), caps.label(first_key(name)?)))).collect()
}

/// Returns one player's help. A button with no key or no meaning is left out.
fn entries(player: &PlayerKeys, game: &Game, actions: &[Action], max_keys: usize) -> Vec<HelpEntry> {
    let PlayerKeys { keymap, on_pad, .. } = *player;
    let steered = steered(game);
    let mut lines = Vec::new();
    let meanings = &game.display.meanings;
    let custom_meaning =
        |button: Buttons| meanings.iter().find(|(of, _)| *of == button).map(|(_, meaning)| meaning.as_str());
    let mut add = |buttons: &[Buttons], meaning: &str| {
        let keys_per_button = if buttons.len() == 1 { max_keys } else { 1 };
        let keys = Vec::from_iter(
            buttons.iter().flat_map(|&button| keymap.keys(button, steered, on_pad).take(keys_per_button)),
        );
        if !keys.is_empty() && !meaning.is_empty() {
            lines.push((keys, meaning.to_owned()));
        }
    };
    // A button that the mode describes has a line of its own.
    let mut add_group = |buttons: &[Buttons], default_meaning: &str| {
        add(
            &Vec::from_iter(buttons.iter().copied().filter(|&button| custom_meaning(button).is_none())),
            default_meaning,
        );
        for &button in buttons {
            add(&[button], custom_meaning(button).unwrap_or_default());
        }
    };
    if steered == Steered::Cursor {
        add_group(&[Buttons::LEFT, Buttons::UP, Buttons::DOWN, Buttons::RIGHT], "Move");
        add_group(&[Buttons::CCW, Buttons::CW], "");
        add_group(&[Buttons::HARD_DROP], "Choose");
    } else {
        add_group(&[Buttons::LEFT, Buttons::RIGHT], "Move");
        add_group(&[Buttons::DOWN], "Down");
        add_group(&[Buttons::CCW], "Turn left");
        add_group(&[Buttons::CW], "Turn right");
        add_group(&[Buttons::HARD_DROP], if game.rules.hard_drop { "Drop" } else { "" });
        add_group(&[Buttons::UP], "");
    }
    for (index, action) in actions.iter().enumerate() {
        add_group(&[Buttons::action(index)], &label_of(&action.name));
    }
    lines
}
