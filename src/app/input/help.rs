//! Says which keys do what, as they are bound.

use super::bindings::Keymap;
use super::person::steered;
use super::{Key, Keycaps};
use crate::engine::{Buttons, Game};
use crate::script::{Action, ModeInfo, buttons, label_of};
use crate::store::Steered;

/// Keys and their meaning.
type Line = (Vec<Key>, String);
/// The keys' labels, with spaces between, and the meaning.
type Written = (String, String);

/// The most keys that are shown for one button.
const SHOWN: usize = 2;

pub struct Help {
    /// Each person's seat and keys.
    pub people: Vec<(usize, Vec<Written>)>,
    /// What there is room for during play.
    pub brief: Vec<Written>,
    /// The first person's key for each button and action, by its name.
    pub buttons: Vec<Written>,
    /// The keys on each line of `brief`.
    keys: Vec<Vec<Key>>,
    /// Everyone holds a pad.
    on_pads: bool,
}

fn written((keys, meaning): &Line, caps: &Keycaps) -> Written {
    (keys.iter().map(|&key| caps.label(key)).collect::<Vec<_>>().join(" "), meaning.clone())
}

impl Help {
    /// From each person's seat, keys, and whether they hold a pad.
    pub(super) fn new<'a>(
        mode: &ModeInfo,
        games: &[Game],
        keymaps: impl Iterator<Item = (usize, &'a Keymap, bool)> + Clone,
        caps: &Keycaps,
    ) -> Help {
        let actions = &mode.actions;
        let on_pads = keymaps.clone().map(|(.., on_pad)| on_pad).min().unwrap_or(false);
        let lines = |shown| {
            keymaps.clone().map(move |(seat, keymap, pad)| (seat, lines(keymap, pad, &games[seat], actions, shown)))
        };
        let in_a_row = |(seat, lines): (usize, Vec<Line>)| {
            (lines.into_iter().take(5).flat_map(|(keys, _)| keys).collect(), format!("Player {}", seat + 1))
        };
        let people: Vec<_> = lines(SHOWN).collect();
        let mut brief = if let [(_, lines)] = &people[..] { lines.clone() } else { lines(1).map(in_a_row).collect() };
        let pause = Key::on_pad(0, "Start").filter(|_| on_pads).unwrap_or(Key::ESCAPE);
        brief.push((vec![pause], if people.len() > 1 { "Keys" } else { "Pause" }.into()));
        let buttons = keymaps.clone().take(1).flat_map(|(seat, keymap, pad)| {
            let names = Buttons::NAMES.iter().copied().chain(actions.iter().map(|action| action.name.as_str()));
            let key = move |name| keymap.keys(buttons::named(name, mode).ok()?, steered(&games[seat]), pad).next();
            names.filter_map(move |name| Some((name.to_owned(), caps.label(key(name)?))))
        });
        let write = |lines: &[Line]| lines.iter().map(|line| written(line, caps)).collect();
        Help {
            people: people.iter().map(|(seat, lines)| (*seat, write(lines))).collect(),
            brief: write(&brief),
            buttons: buttons.collect(),
            keys: brief.into_iter().map(|(keys, _)| keys).collect(),
            on_pads,
        }
    }

    /// Keys that belong to no one seat, of which the one that suits is shown. It goes before Escape.
    pub fn add(&mut self, keys: &[Key], meaning: &str, caps: &Keycaps) {
        if let Some(&key) = keys.iter().find(|key| key.pad().is_some() == self.on_pads) {
            let place = self.brief.len() - 1;
            self.brief.insert(place, (caps.label(key), meaning.into()));
            self.keys.insert(place, vec![key]);
        }
    }

    /// Replaces the meaning of the key that would pause, which is the last line of `brief`.
    pub fn rename_pause(&mut self, meaning: &str) {
        if let Some((_, old)) = self.brief.last_mut() {
            *old = meaning.into();
        }
    }

    /// The key at a place in a line of `brief`.
    pub fn key(&self, line: usize, place: usize) -> Option<Key> {
        self.keys.get(line)?.get(place).copied()
    }
}

fn lines(keymap: &Keymap, on_pad: bool, game: &Game, actions: &[Action], shown: usize) -> Vec<Line> {
    let (mut lines, steered) = (Vec::new(), steered(game));
    let meanings = &game.display.meanings;
    let described =
        |button: Buttons| meanings.iter().find(|(of, _)| *of == button).map(|(_, meaning)| meaning.as_str());
    let mut add = |buttons: &[Buttons], meaning: &str| {
        let each = if buttons.len() == 1 { shown } else { 1 };
        let keys = Vec::from_iter(buttons.iter().flat_map(|&button| keymap.keys(button, steered, on_pad).take(each)));
        if !keys.is_empty() && !meaning.is_empty() {
            lines.push((keys, meaning.to_owned()));
        }
    };
    // A button that the mode describes has a line of its own.
    let mut offer = |buttons: &[Buttons], usual: &str| {
        add(&Vec::from_iter(buttons.iter().copied().filter(|&button| described(button).is_none())), usual);
        buttons.iter().for_each(|&button| add(&[button], described(button).unwrap_or_default()));
    };
    if steered == Steered::Cursor {
        offer(&[Buttons::LEFT, Buttons::UP, Buttons::DOWN, Buttons::RIGHT], "Move");
        offer(&[Buttons::CCW, Buttons::CW], "");
        offer(&[Buttons::HARD_DROP], "Choose");
    } else {
        offer(&[Buttons::LEFT, Buttons::RIGHT], "Move");
        offer(&[Buttons::DOWN], "Down");
        offer(&[Buttons::CCW], "Turn left");
        offer(&[Buttons::CW], "Turn right");
        offer(&[Buttons::HARD_DROP], if game.rules.hard_drop { "Drop" } else { "" });
        offer(&[Buttons::UP], "");
    }
    for (index, action) in actions.iter().enumerate() {
        offer(&[Buttons::action(index)], &label_of(&action.name));
    }
    lines
}
