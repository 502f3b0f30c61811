//! Which key presses which button, for each person at the keyboard.

use super::Key;
use crate::engine::Buttons;
use crate::script::{Action, KEY_NAMES};

/// One person's keys. A button may have several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(pub Vec<(Key, Buttons)>);

impl Keymap {
    /// From names in the order of `Buttons::NAMES`.
    fn of(names: [&'static str; 7]) -> Keymap {
        Keymap((0..).zip(names).map(|(bit, name)| (Key(name), Buttons(1 << bit))).collect())
    }

    pub fn button(&self, key: Key) -> Option<Buttons> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|&(_, button)| button)
    }

    pub fn key(&self, button: Buttons) -> Option<Key> {
        self.0.iter().find(|(_, bound)| *bound == button).map(|&(key, _)| key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    /// For one, two, three and four people: each one's keys, from the left of the keyboard to the right.
    pub parties: [Vec<Keymap>; 4],
}

impl Default for Bindings {
    fn default() -> Bindings {
        let alone = ["Left", "Right", "Down", "Up", "X", "Z", "Space"];
        let left_half = ["A", "D", "S", "W", "V", "C", "Space"];
        let wasd = ["A", "D", "S", "W", "E", "Q", "X"];
        let tfgh = ["F", "H", "G", "T", "Y", "R", "B"];
        let ijkl = ["J", "L", "K", "I", "O", "U", "N"];
        let arrows = ["Left", "Right", "Down", "Up", ".", ",", "/"];
        let parties = [vec![alone], vec![left_half, arrows], vec![wasd, ijkl, arrows], vec![wasd, tfgh, ijkl, arrows]];
        Bindings { parties: parties.map(|party| party.into_iter().map(Keymap::of).collect()) }
    }
}

impl Bindings {
    /// Each person's keys in a mode with these actions. No key does two things: whoever finds one taken gets a spare.
    /// Alone, an action has the first claim to its key; in company, where keys lie close, steering has.
    pub fn keymaps(&self, people: usize, actions: &[Action]) -> Vec<Keymap> {
        let party = people.checked_sub(1).and_then(|index| self.parties.get(index)).map_or(&[][..], Vec::as_slice);
        let mut claims = Vec::new();
        for (person, keymap) in party.iter().enumerate() {
            claims.extend(keymap.0.iter().map(|&(key, button)| (person, Some(key), button)));
            let declared = actions.iter().map(|action| Key::named(&action.key));
            claims.extend(declared.enumerate().map(|(index, key)| (person, key, Buttons::action(index))));
        }
        claims.sort_by_key(|(_, _, button)| button.has_actions() == (people > 1));

        let mut keymaps = vec![Keymap::default(); party.len()];
        let is_free = |keymaps: &[Keymap], key| keymaps.iter().all(|keymap| keymap.button(key).is_none());
        let mut displaced = Vec::new();
        for (person, key, button) in claims {
            match key.filter(|&key| is_free(&keymaps, key)) {
                Some(key) => keymaps[person].0.push((key, button)),
                None => displaced.push((person, button)),
            }
        }
        for (person, button) in displaced {
            let digits = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];
            let spare = digits.iter().chain(KEY_NAMES).map(|name| Key(name)).find(|&key| is_free(&keymaps, key));
            keymaps[person].0.extend(spare.map(|key| (key, button)));
        }
        keymaps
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
            let keymaps = Bindings::default().keymaps(people, &actions(&["R", "Z", "Z"]));
            let mut names: Vec<_> = keymaps.iter().flat_map(|keymap| &keymap.0).map(|(key, _)| key.0).collect();
            assert!(names.iter().all(|name| Key::named(name).is_some()));
            assert!(keymaps.iter().all(|keymap| (0..10).all(|bit| keymap.key(Buttons(1 << bit)).is_some())));
            names.sort();
            names.dedup();
            assert_eq!(names.len(), people * 10);
        }
    }

    #[test]
    fn an_action_takes_its_key_from_one_person_but_not_from_a_party() {
        let alone = &Bindings::default().keymaps(1, &actions(&["Space"]))[0];
        assert_eq!(alone.button(Key("Space")), Some(Buttons::action(0)));
        assert_eq!(alone.key(Buttons::HARD_DROP), Some(Key("1")));
        let first = &Bindings::default().keymaps(2, &actions(&["Space", "P"]))[0];
        assert_eq!(first.button(Key("Space")), Some(Buttons::HARD_DROP));
        assert_eq!(first.button(Key("P")), Some(Buttons::action(1)));
    }
}
