//! Says which keys do what, as they are bound.

use super::Key;
use super::bindings::Keymap;
use crate::engine::{Buttons, Game};
use crate::round::Round;
use crate::script::Action;

/// Keys and their meaning.
type Line = (String, String);

pub struct Help {
    /// Each person's seat and keys.
    pub people: Vec<(usize, Vec<Line>)>,
    /// What there is room for during play.
    pub brief: Vec<Line>,
}

impl Help {
    pub(super) fn new<'a>(round: &Round, keymaps: impl Iterator<Item = (usize, &'a Keymap)>) -> Help {
        let games = round.games();
        let people: Vec<_> =
            keymaps.map(|(seat, keymap)| (seat, lines(keymap, &games[seat], &round.mode().actions))).collect();
        let mut brief = match &people[..] {
            [(_, lines)] => lines.clone(),
            _ => people.iter().map(|(seat, lines)| (all_keys(lines), format!("Player {}", seat + 1))).collect(),
        };
        brief.push((Key("Escape").label().into(), if people.len() > 1 { "Keys" } else { "Pause" }.into()));
        Help { people, brief }
    }

    /// A key that belongs to no one seat. It goes before Escape.
    pub fn add(&mut self, key: Key, meaning: &str) {
        self.brief.insert(self.brief.len() - 1, (key.label().into(), meaning.into()));
    }
}

fn all_keys(lines: &[Line]) -> String {
    lines.iter().take(5).map(|(keys, _)| keys.as_str()).collect::<Vec<_>>().join(" ")
}

fn lines(keymap: &Keymap, game: &Game, actions: &[Action]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut add = |buttons: &[Buttons], meaning: &str| {
        let keys: Vec<_> = buttons.iter().filter_map(|&button| keymap.key(button)).map(Key::label).collect();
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
