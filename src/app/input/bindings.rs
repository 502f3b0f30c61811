//! Decides which key or pad button presses which of the game's buttons, for each local player.
//!
//! The players' settings and the mode's actions may ask for the same key. Each request is a [`KeyRequest`]. Requests
//! are granted in order of priority, and a request whose keys were all taken gets a spare key afterwards.

use super::{Key, Keycaps};
use crate::engine::{Buttons, sort_by_key};
use crate::script::{Action, HINT_ACTION, KEY_NAMES};
use crate::store::{Control, KeyLayout, KeyLayouts, PAD_NAMES, Steered};

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct KeyRole {
    button: Buttons,
    /// The key works only while the player steers this. `None` for an action's key, which always works.
    steered: Option<Steered>,
}

/// One player's keys. A button may have several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, KeyRole)>);

impl Keymap {
    /// Returns the keys that work while `steered` is steered, or every key for `None`, each with its button.
    pub(super) fn steering(&self, steered: Option<Steered>) -> impl Iterator<Item = (Key, Buttons)> {
        let applies = move |role: &KeyRole| steered.is_none() || role.steered.is_none() || role.steered == steered;
        self.0.iter().filter(move |(_, role)| applies(role)).map(|&(key, role)| (key, role.button))
    }

    pub fn button(&self, key: Key, steered: Steered) -> Option<Buttons> {
        self.steering(Some(steered)).find(|&(bound, _)| bound == key).map(|(_, button)| button)
    }

    /// Returns a button's keys on the keyboard, or on the player's first pad. Any other pads have the same buttons.
    pub fn keys(&self, button: Buttons, steered: Steered, on_pad: bool) -> impl Iterator<Item = Key> {
        let pad_of = |key: Key| key.pad().map(|(pad, _)| pad);
        let pad = if on_pad { self.all_keys().find_map(pad_of) } else { None };
        let is_wanted = move |&(key, bound): &(Key, Buttons)| bound == button && pad_of(key) == pad;
        self.steering(Some(steered)).filter(is_wanted).map(|(key, _)| key)
    }

    pub fn all_keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|&(key, _)| key)
    }
}

/// A player's request to bind `keys` to a role.
struct KeyRequest {
    person: usize,
    keys: Vec<Key>,
    role: KeyRole,
}

impl KeyRequest {
    /// Returns a request for each control in a layout. `key_named` looks up the key names that the settings hold.
    fn for_controls(
        person: usize,
        layouts: &KeyLayouts,
        layout: KeyLayout,
        key_named: impl Fn(&str) -> Option<Key>,
    ) -> Vec<KeyRequest> {
        let request = |control: Control| KeyRequest {
            person,
            keys: layouts[(layout, control)].iter().filter_map(|name| key_named(name)).collect(),
            role: KeyRole { button: control.button(), steered: control.steers() },
        };
        Control::ALL.into_iter().filter(|control| control.steers().is_some()).map(request).collect()
    }

    fn for_action(person: usize, index: usize, keys: Vec<Key>) -> KeyRequest {
        KeyRequest { person, keys, role: KeyRole { button: Buttons::action(index), steered: None } }
    }
}

/// Returns each player's keys in a mode with these actions. No key does two things.
pub fn keymaps(layouts: &KeyLayouts, people: usize, actions: &[Action], caps: &Keycaps) -> Vec<Keymap> {
    let mut keymaps = vec![Keymap::default(); people];
    grant(&mut keymaps, keyboard_requests(layouts, people, actions), spare_keys(caps));

    // The pads go to the players in turn, so that a single player can pick up any of them.
    for (pad, person) in (0..Key::PADS).zip((0..people).cycle()) {
        let mut requests =
            KeyRequest::for_controls(person, layouts, KeyLayout::Pad { person }, |name| Key::on_pad(pad, name));
        for (index, action) in actions.iter().enumerate() {
            let names = bound_to_action(layouts, KeyLayout::Pad { person }, action);
            let keys = names.iter().filter_map(|name| Key::on_pad(pad, name)).collect();
            requests.push(KeyRequest::for_action(person, index, keys));
        }
        grant(&mut keymaps, requests, spare_buttons(pad));
    }

    for person in 0..people {
        for (key, role) in keymaps[person].0.clone() {
            if role.button.has(Buttons::CW | Buttons::CCW) {
                // With a cursor, the turning keys also choose a cell.
                bind_if_free(&mut keymaps, person, key, KeyRole { steered: Some(Steered::Cursor), ..role });
            } else if key == Key("Enter") {
                bind_if_free(&mut keymaps, person, Key("NumEnter"), role);
            }
        }
    }
    keymaps
}

/// Returns the names of the keys that the player has chosen for an action.
fn bound_to_action<'a>(layouts: &'a KeyLayouts, layout: KeyLayout, action: &Action) -> &'a [&'static str] {
    Control::for_action(&action.name).map_or(&[], |control| &layouts[(layout, control)])
}

/// Returns true if one of this many people has bound the key to Restart.
pub fn is_restart_key(key: Key, layouts: &KeyLayouts, people: usize) -> bool {
    let is_bound = |layout| layouts[(layout, Control::Restart)].contains(&key.name());
    match key.pad() {
        Some((pad, _)) => is_bound(KeyLayout::Pad { person: pad % people.max(1) }),
        None => (0..people).any(|person| is_bound(KeyLayout::Keys { person, people })),
    }
}

/// Returns everyone's requests for keys on the keyboard, the highest priority first.
fn keyboard_requests(layouts: &KeyLayouts, people: usize, actions: &[Action]) -> Vec<KeyRequest> {
    // A mode's own action on H wins over the hint that the mode inherits.
    let mut actions = Vec::from_iter(actions.iter().enumerate());
    sort_by_key(&mut actions, |(_, action)| action.name == HINT_ACTION);

    let mut requests = Vec::new();
    for person in 0..people {
        requests.extend(KeyRequest::for_controls(person, layouts, KeyLayout::Keys { person, people }, Key::named));
        for &(index, action) in &actions {
            let keys = match bound_to_action(layouts, KeyLayout::Keys { person, people }, action) {
                [] => Vec::from_iter(Key::named(&action.key)),
                names => names.iter().filter_map(|name| Key::named(name)).collect(),
            };
            requests.push(KeyRequest::for_action(person, index, keys));
        }
    }
    // For a single player, actions come first. Players who share a keyboard have few keys each, so steering does.
    sort_by_key(&mut requests, |request| request.role.button.has_actions() == (people > 1));
    requests
}

pub fn spare_keys(caps: &Keycaps) -> impl Iterator<Item = Key> + Clone {
    let names = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"].iter().chain(KEY_NAMES);
    names.map(|name| Key(name)).filter(|key| ![caps.mute(), Some(Key("Enter"))].contains(&Some(*key)))
}

pub fn spare_buttons(pad: usize) -> impl Iterator<Item = Key> + Clone {
    PAD_NAMES.iter().filter_map(move |name| Key::on_pad(pad, name))
}

/// Returns true if the key was free for this role, and so has been bound.
fn bind_if_free(keymaps: &mut [Keymap], person: usize, key: Key, role: KeyRole) -> bool {
    let free = keymaps.iter().all(|keymap| keymap.steering(role.steered).all(|(bound, _)| bound != key));
    if free {
        keymaps[person].0.push((key, role));
    }
    free
}

/// Binds the requested keys in order, and then gives a spare key to each request that got none.
fn grant(keymaps: &mut [Keymap], requests: Vec<KeyRequest>, spares: impl Iterator<Item = Key> + Clone) {
    let mut unmet = Vec::new();
    for request in requests {
        let mut got_a_key = false;
        for &key in &request.keys {
            got_a_key |= bind_if_free(keymaps, request.person, key, request.role);
        }
        if !got_a_key {
            unmet.push(request);
        }
    }
    for request in unmet {
        for key in spares.clone() {
            if bind_if_free(keymaps, request.person, key, request.role) {
                break;
            }
        }
    }
}
