//! Says which keys do what, as they are bound.

use super::Key;
use super::bindings::Keymap;
use crate::engine::{Buttons, Game};
use crate::round::Round;
use crate::script::Action;

/// In the order of `Buttons::NAMES`.
pub const BUTTON_MEANINGS: [&str; 7] = ["Left", "Right", "Down", "Up (cursor)", "Turn right", "Turn left", "Drop"];

/// Keys and their meaning.
type Line = (String, String);

pub struct Help {
    /// Each person's seat and keys.
    pub people: Vec<(usize, Vec<Line>)>,
    /// What there is room for during play.
    pub brief: Vec<Line>,
    /// Everyone holds a pad.
    on_pads: bool,
}

impl Help {
    /// From each person's seat, keys, and whether they hold a pad.
    pub(super) fn new<'a>(round: &Round, keymaps: impl Iterator<Item = (usize, &'a Keymap, bool)> + Clone) -> Help {
        let (games, actions) = (round.games(), &round.mode().actions);
        let on_pads = keymaps.clone().map(|(.., on_pad)| on_pad).min().unwrap_or(false);
        let people: Vec<_> =
            keymaps.map(|(seat, keymap, on_pad)| (seat, lines(keymap, on_pad, &games[seat], actions))).collect();
        let mut brief = match &people[..] {
            [(_, lines)] => lines.clone(),
            _ => people.iter().map(|(seat, lines)| (all_keys(lines), format!("Player {}", seat + 1))).collect(),
        };
        brief.push((
            if on_pads { "Start" } else { "Esc" }.into(),
            if people.len() > 1 { "Keys" } else { "Pause" }.into(),
        ));
        Help { people, brief, on_pads }
    }

    /// Keys that belong to no one seat, of which the one that suits is shown. It goes before Escape.
    pub fn add(&mut self, keys: &[Key], meaning: &str) {
        if let Some(key) = keys.iter().find(|key| key.pad().is_some() == self.on_pads) {
            self.brief.insert(self.brief.len() - 1, (key.label().into(), meaning.into()));
        }
    }
}

fn all_keys(lines: &[Line]) -> String {
    lines.iter().take(5).map(|(keys, _)| keys.as_str()).collect::<Vec<_>>().join(" ")
}

fn lines(keymap: &Keymap, on_pad: bool, game: &Game, actions: &[Action]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut add = |buttons: &[Buttons], meaning: &str| {
        let keys: Vec<_> = buttons.iter().filter_map(|&button| keymap.key(button, on_pad)).map(Key::label).collect();
        if !keys.is_empty() {
            lines.push((keys.join(" "), meaning.to_owned()));
        }
    };
    if game.cursor().is_some() && game.capsule().is_none() {
        add(&[Buttons::LEFT, Buttons::UP, Buttons::DOWN, Buttons::RIGHT], "Move");
        add(&[Buttons::HARD_DROP], "Choose");
    } else {
        add(&[Buttons::LEFT, Buttons::RIGHT], "Move");
        add(&[Buttons::DOWN], "Down");
        add(&[Buttons::CCW], "Turn left");
        add(&[Buttons::CW], "Turn right");
        if game.rules.hard_drop {
            add(&[Buttons::HARD_DROP], "Drop");
        }
    }
    for (index, action) in actions.iter().enumerate() {
        let mut letters = action.name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        add(&[Buttons::action(index)], &capital.chain(letters).collect::<String>());
    }
    lines
}
