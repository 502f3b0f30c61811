//! Which key or pad button presses which of the game's buttons, for each person.

use super::Key;
use crate::engine::Buttons;
use crate::script::{Action, KEY_NAMES};
use crate::store::{Layout, Layouts, PAD_NAMES};

/// One person's keys. A button may have several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(pub Vec<(Key, Buttons)>);

impl Keymap {
    pub fn button(&self, key: Key) -> Option<Buttons> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|&(_, button)| button)
    }

    pub fn key(&self, button: Buttons, on_pad: bool) -> Option<Key> {
        self.0.iter().find(|&&(key, bound)| bound == button && key.pad().is_some() == on_pad).map(|&(key, _)| key)
    }
}

/// A person, the key that they want if there is one, and its button.
type Claim = (usize, Option<Key>, Buttons);

/// Each person's keys in a mode with these actions. No key does two things: whoever finds one taken gets a spare.
/// Alone, an action has the first claim to its key; in company, where keys lie close, steering has.
/// The pads go round the people in order, so that someone alone may take up any.
pub fn keymaps(layouts: &Layouts, people: usize, actions: &[Action]) -> Vec<Keymap> {
    let steering = |layout| (0..).zip(layouts[layout]).map(|(bit, name)| (name, Buttons(1 << bit)));
    let mut keymaps = vec![Keymap::default(); people];
    let mut claims = Vec::new();
    for person in 0..people {
        claims
            .extend(steering(Layout::Keys { person, people }).map(|(name, button)| (person, Key::named(name), button)));
        let declared = actions.iter().map(|action| Key::named(&action.key));
        claims.extend(declared.enumerate().map(|(index, key)| (person, key, Buttons::action(index))));
    }
    claims.sort_by_key(|(_, _, button)| button.has_actions() == (people > 1));
    grant(&mut keymaps, claims, spare_keys());

    for (pad, person) in (0..Key::PADS).zip((0..people).cycle()) {
        let bound = steering(Layout::Pad { person }).map(|(name, button)| (person, Key::on_pad(pad, name), button));
        let claims = bound.chain((0..actions.len()).map(|index| (person, None, Buttons::action(index))));
        grant(&mut keymaps, claims.collect(), spare_buttons(pad));
    }
    keymaps
}

pub fn spare_keys() -> impl Iterator<Item = Key> + Clone {
    let names = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"].iter().chain(KEY_NAMES);
    names.map(|name| Key(name)).filter(|key| ![Key::MUTE, Key("Enter")].contains(key))
}

pub fn spare_buttons(pad: usize) -> impl Iterator<Item = Key> + Clone {
    PAD_NAMES.iter().filter_map(move |name| Key::on_pad(pad, name))
}

fn grant(keymaps: &mut [Keymap], claims: Vec<Claim>, spares: impl Iterator<Item = Key> + Clone) {
    let is_free = |keymaps: &[Keymap], key| keymaps.iter().all(|keymap| keymap.button(key).is_none());
    let mut displaced = Vec::new();
    for (person, key, button) in claims {
        match key.filter(|&key| is_free(keymaps, key)) {
            Some(key) => keymaps[person].0.push((key, button)),
            None => displaced.push((person, button)),
        }
    }
    for (person, button) in displaced {
        let spare = spares.clone().find(|&key| is_free(keymaps, key));
        keymaps[person].0.extend(spare.map(|key| (key, button)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn actions(keys: &[&str]) -> Vec<Action> {
        keys.iter().map(|&key| Action { name: "act".into(), key: key.into() }).collect()
    }

    #[test]
    fn everyone_has_a_real_key_of_their_own_for_every_button() {
        for people in 1..=4 {
            let keymaps = keymaps(&Layouts::default(), people, &actions(&["R", "Z", "Z"]));
            let mut names: Vec<_> = keymaps.iter().flat_map(|keymap| &keymap.0).map(|(key, _)| key.0).collect();
            assert!(!names.contains(&Key::MUTE.0));
            for on_pad in [false, true] {
                assert!(
                    keymaps.iter().all(|keymap| (0..10).all(|bit| keymap.key(Buttons(1 << bit), on_pad).is_some()))
                );
            }
            names.sort();
            names.dedup();
            assert_eq!(names.len(), (people + Key::PADS) * 10);
        }
    }

    #[test]
    fn pads_go_to_the_people_in_order() {
        let owners = |people| {
            let keymaps = keymaps(&Layouts::default(), people, &actions(&["R"]));
            let acts = |keymap: &Keymap, key| keymap.button(Key(key)) == Some(Buttons::action(0));
            ["1 West", "2 West", "3 West"].map(|key| keymaps.iter().position(|keymap| acts(keymap, key)).unwrap())
        };
        assert_eq!([1, 2, 4].map(owners), [[0, 0, 0], [0, 1, 0], [0, 1, 2]]);
        assert!(PAD_NAMES.iter().all(|name| Key::on_pad(3, name).is_some()));
    }

    #[test]
    fn an_action_takes_its_key_from_one_person_but_not_from_a_party() {
        let alone = &keymaps(&Layouts::default(), 1, &actions(&["Space"]))[0];
        assert_eq!(alone.button(Key("Space")), Some(Buttons::action(0)));
        assert_eq!(alone.key(Buttons::HARD_DROP, false), Some(Key("1")));
        let first = &keymaps(&Layouts::default(), 2, &actions(&["Space", "P"]))[0];
        assert_eq!(first.button(Key("Space")), Some(Buttons::HARD_DROP));
        assert_eq!(first.button(Key("P")), Some(Buttons::action(1)));
    }
}
