//! Which key or pad button presses which of the game's buttons, for each person.

use super::{Key, Keycaps};
use crate::engine::{Buttons, sort_by_key};
use crate::script::{Action, KEY_NAMES};
use crate::store::{Control, KeyLayout, KeyLayouts, PAD_NAMES, Steered};

/// A button, and what must be steered for a key to press it. An action's key works whatever is.
type Use = (Buttons, Option<Steered>);

/// One person's keys. A button may have several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Use)>);

impl Keymap {
    pub(super) fn steering(&self, steered: Option<Steered>) -> impl Iterator<Item = (Key, Buttons)> {
        let overlaps = move |only: Option<Steered>| only.zip(steered).is_none_or(|(only, steered)| only == steered);
        self.0.iter().filter(move |&&(_, (_, only))| overlaps(only)).map(|&(key, (button, _))| (key, button))
    }

    pub fn button(&self, key: Key, steered: Steered) -> Option<Buttons> {
        self.steering(Some(steered)).find(|&(bound, _)| bound == key).map(|(_, button)| button)
    }

    /// Those on the keyboard, or on the person's first pad: any others have the same buttons.
    pub fn keys(&self, button: Buttons, steered: Steered, on_pad: bool) -> impl Iterator<Item = Key> {
        let pad_of = |key: Key| key.pad().map(|(pad, _)| pad);
        let pad = self.all_keys().find_map(pad_of).filter(|_| on_pad);
        let suits = move |&(key, bound): &(Key, Buttons)| bound == button && pad_of(key) == pad;
        self.steering(Some(steered)).filter(suits).map(|(key, _)| key)
    }

    pub fn all_keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|&(key, _)| key)
    }
}

/// A person, the keys that they want, and what for.
type Claim = (usize, Vec<Key>, Use);

/// Each person's keys in a mode with these actions. No key does two things: whoever is left with none gets a spare.
/// Alone, an action has the first claim to its key; in company, where keys lie close, steering has.
/// The pads go round the people in order, so that someone alone may take up any.
pub fn keymaps(layouts: &KeyLayouts, people: usize, actions: &[Action], caps: &Keycaps) -> Vec<Keymap> {
    let steering = |person, layout, key: &dyn Fn(&str) -> Option<Key>| {
        Control::ALL.map(|control| {
            let keys = layouts[(layout, control)].iter().filter_map(|name| key(name)).collect();
            (person, keys, (control.button(), Some(control.steers())))
        })
    };
    let action = |person, index, key: Option<Key>| (person, Vec::from_iter(key), (Buttons::action(index), None));
    let mut keymaps = vec![Keymap::default(); people];
    // A child's own action on H wins over the hint that it inherits.
    let mut wishes = Vec::from_iter(actions.iter().enumerate());
    sort_by_key(&mut wishes, |(_, wish)| wish.name == "hint");
    let mut claims = Vec::new();
    for person in 0..people {
        claims.extend(steering(person, KeyLayout::Keys { person, people }, &Key::named));
        claims.extend(wishes.iter().map(|&(index, wish)| action(person, index, Key::named(&wish.key))));
    }
    sort_by_key(&mut claims, |(.., (button, _))| button.has_actions() == (people > 1));
    grant(&mut keymaps, claims, spare_keys(caps));

    for (pad, person) in (0..Key::PADS).zip((0..people).cycle()) {
        let bound = steering(person, KeyLayout::Pad { person }, &|name| Key::on_pad(pad, name));
        let claims = bound.into_iter().chain((0..actions.len()).map(|index| action(person, index, None)));
        grant(&mut keymaps, claims.collect(), spare_buttons(pad));
    }
    for person in 0..people {
        for (key, (button, steered)) in keymaps[person].0.clone() {
            if button.has(Buttons::CW | Buttons::CCW) {
                // With a cursor, these choose a cell too.
                offer(&mut keymaps, person, key, (button, Some(Steered::Cursor)));
            } else if key == Key("Enter") {
                offer(&mut keymaps, person, Key("NumEnter"), (button, steered));
            }
        }
    }
    keymaps
}

pub fn spare_keys(caps: &Keycaps) -> impl Iterator<Item = Key> + Clone {
    let names = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"].iter().chain(KEY_NAMES);
    names.map(|name| Key(name)).filter(|key| ![caps.mute(), Some(Key("Enter"))].contains(&Some(*key)))
}

pub fn spare_buttons(pad: usize) -> impl Iterator<Item = Key> + Clone {
    PAD_NAMES.iter().filter_map(move |name| Key::on_pad(pad, name))
}

/// Binds the key if it is free, and says whether it was.
fn offer(keymaps: &mut [Keymap], person: usize, key: Key, purpose: Use) -> bool {
    let free = keymaps.iter().all(|keymap| keymap.steering(purpose.1).all(|(bound, _)| bound != key));
    keymaps[person].0.extend(free.then_some((key, purpose)));
    free
}

fn grant(keymaps: &mut [Keymap], mut claims: Vec<Claim>, spares: impl Iterator<Item = Key> + Clone) {
    claims.retain(|(person, keys, purpose)| {
        keys.iter().filter(|&&key| offer(keymaps, *person, key, *purpose)).count() == 0
    });
    for (person, _, purpose) in claims {
        spares.clone().any(|key| offer(keymaps, person, key, purpose));
    }
}
