use crate::app::input::bindings::{Keymap, keymaps};
use crate::app::input::{Key, Keycaps};
use crate::engine::Buttons;
use crate::script::Action;
use crate::store::{Control, KeyLayouts, PAD_NAMES, Steered};

fn actions(keys: &[&str]) -> Vec<Action> {
    keys.iter().map(|&key| Action { name: "act".into(), key: key.into() }).collect()
}

fn default_keymaps(people: usize, keys: &[&str]) -> Vec<Keymap> {
    keymaps(&KeyLayouts::default(), people, &actions(keys), &Keycaps::default())
}

#[test]
fn everyone_has_a_real_key_of_their_own_for_every_button() {
    for (people, steered) in (1..=4).flat_map(|people| [(people, Steered::Capsule), (people, Steered::Cursor)]) {
        let keymaps = default_keymaps(people, &["R", "Z", "Z"]);
        let controls = Control::ALL.into_iter().filter(|control| control.steers() == Some(steered));
        for button in controls.map(Control::button).chain((0..3).map(Buttons::action)) {
            for on_pad in [false, true] {
                assert!(keymaps.iter().all(|keymap| keymap.keys(button, steered, on_pad).count() > 0));
            }
        }
        let bound = keymaps.iter().flat_map(|keymap| keymap.steering(Some(steered)));
        let mut names: Vec<_> = bound.map(|(key, _)| key.0).collect();
        names.sort();
        assert!(!names.contains(&"M") && names.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn pads_go_to_the_people_in_order() {
    let owners = |people| {
        let keymaps = default_keymaps(people, &["R"]);
        let acts = |keymap: &Keymap, key| keymap.button(Key(key), Steered::Capsule) == Some(Buttons::action(0));
        ["1 West", "2 West", "3 West"].map(|key| keymaps.iter().position(|keymap| acts(keymap, key)).unwrap())
    };
    assert_eq!([1, 2, 4].map(owners), [[0, 0, 0], [0, 1, 0], [0, 1, 2]]);
    assert!(PAD_NAMES.iter().all(|name| Key::on_pad(3, name).is_some()));
}

#[test]
fn a_button_is_named_once_for_all_of_a_persons_pads() {
    let named = |keymap: &Keymap| Vec::from_iter(keymap.keys(Buttons::CCW, Steered::Capsule, true));
    assert_eq!(named(&default_keymaps(1, &[])[0]), [Key("1 South")]);
    assert_eq!(named(&default_keymaps(2, &[])[1]), [Key("2 South")]);
}

#[test]
fn an_action_takes_a_steering_key_only_from_a_single_player() {
    let alone = &default_keymaps(1, &["Space", "Enter"])[0];
    assert_eq!(alone.button(Key("Space"), Steered::Capsule), Some(Buttons::action(0)));
    assert_eq!(alone.button(Key("NumEnter"), Steered::Capsule), Some(Buttons::action(1)));
    assert_eq!(alone.keys(Buttons::HARD_DROP, Steered::Capsule, false).next(), Some(Key("1")));
    let first = &default_keymaps(2, &["Space", "P"])[0];
    assert_eq!(first.button(Key("Space"), Steered::Capsule), Some(Buttons::HARD_DROP));
    assert_eq!(first.button(Key("P"), Steered::Capsule), Some(Buttons::action(1)));
}

#[test]
fn up_turns_a_capsule_and_moves_a_cursor() {
    let alone = &default_keymaps(1, &[])[0];
    let pressed = |key| [Steered::Capsule, Steered::Cursor].map(|steered| alone.button(Key(key), steered).unwrap());
    assert_eq!([pressed("Up"), pressed("X")], [[Buttons::CW, Buttons::UP], [Buttons::CW; 2]]);
}

#[test]
fn a_hint_gives_its_key_up_to_another_action() {
    let actions = ["hint", "hold"].map(|name| Action { name: name.into(), key: "H".into() });
    let keymap = &keymaps(&KeyLayouts::default(), 1, &actions, &Keycaps::default())[0];
    let pressed = ["1", "H"].map(|key| keymap.button(Key(key), Steered::Capsule));
    assert_eq!(pressed, [0, 1].map(|index| Some(Buttons::action(index))));
}
