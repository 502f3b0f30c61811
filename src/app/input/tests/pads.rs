use crate::app::input::InputEvent::{Interrupt, Press, Release};
use crate::app::input::Key;
use crate::app::input::pads::{PadReport, Pads};

#[test]
fn a_stick_has_a_dead_zone_and_does_not_flutter_at_its_edge() {
    let mut pads = Pads::default();
    let mut tilt = |x, y| pads.events(0, PadReport::Stick(x, y));
    assert_eq!(tilt(0.5, -0.3), []);
    assert_eq!(tilt(0.6, -0.3), [Press(Key("1 Right"))]);
    assert_eq!([tilt(0.5, 0.0), tilt(0.68, -0.72)], [[], []]);
    assert_eq!(tilt(0.3, -0.9), [Release(Key("1 Right")), Press(Key("1 Down"))]);
    assert_eq!(tilt(0.0, -0.3), [Release(Key("1 Down"))]);
}

#[test]
fn a_direction_is_held_while_either_the_stick_or_the_dpad_holds_it() {
    let mut pads = Pads::default();
    let reports = [PadReport::Button("Up", true), PadReport::Stick(0.0, 1.0), PadReport::Button("Up", false)];
    assert_eq!(reports.map(|report| pads.events(0, report).len()), [1, 0, 0]);
    assert_eq!(pads.events(0, PadReport::Stick(0.0, 0.0)), [Release(Key("1 Up"))]);
}

#[test]
fn pads_are_numbered_in_the_order_of_their_first_press() {
    let mut pads = Pads::default();
    for idle in [PadReport::Stick(0.1, 0.0), PadReport::Button("South", false), PadReport::Unplugged] {
        assert!((0..5).all(|device| pads.events(device, idle).is_empty()));
        assert!(pads.0.iter().all(Option::is_none));
    }
    assert_eq!(pads.events(4, PadReport::Button("South", true)), [Press(Key("1 South"))]);
    assert_eq!(pads.events(4, PadReport::Button("South", false)), [Release(Key("1 South"))]);
    assert_eq!(pads.events(0, PadReport::Stick(-1.0, 0.0)), [Press(Key("2 Left"))]);
}

#[test]
fn unplugging_frees_a_slot_and_interrupts() {
    let mut pads = Pads::default();
    for device in 10..14 {
        pads.events(device, PadReport::Button("South", true));
    }
    assert_eq!(pads.events(14, PadReport::Button("South", true)), []);
    assert_eq!(pads.events(11, PadReport::Unplugged), [Release(Key("2 South")), Interrupt]);
    assert_eq!(pads.events(14, PadReport::Button("East", true)), [Press(Key("2 East"))]);
}
