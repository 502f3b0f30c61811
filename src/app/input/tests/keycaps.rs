use crate::app::input::Key;
use crate::app::input::keycaps::Keycaps;

#[test]
fn a_key_label_is_a_capital_that_the_font_has_and_digits_keep_their_names() {
    let mut caps = Keycaps::default();
    let written = [("Z", 'y'), ("-", 'ß'), (";", 'ö'), ("X", 'ч'), ("1", '&'), ("C", 'そ'), ("Up", 'x')];
    for (name, character) in written {
        caps.learn(Key(name), character);
    }
    assert_eq!(written.map(|(name, _)| caps.label(Key(name))), ["Y", "ß", "Ö", "Ч", "1", "C", "↑"]);
}
