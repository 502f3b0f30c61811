use crate::app::input::Key;
use crate::app::screens::help::HelpScreen;
use crate::app::ui::Context;
use crate::mods::Library;
use crate::store::{Control, KeyLayout};

#[test]
fn keys_are_shown_as_they_are_bound() {
    let mut context = Context::new(Library::new(None));
    context.settings.layouts.bind((KeyLayout::Keys { person: 0, people: 1 }, Control::Drop), "M");
    context.settings.layouts.bind((KeyLayout::Pad { person: 0 }, Control::Drop), "R1");
    context.devices.caps.learn(Key("Z"), 'y');
    let table = HelpScreen::new(&context).table;
    assert_eq!(table[3..6], [["Turn right", "X ↑", "East"], ["Turn left", "Y", "South"], ["Drop", "M", "R1"]]);
    assert!(table.iter().all(|row| row[0] != "Mute"));
}
