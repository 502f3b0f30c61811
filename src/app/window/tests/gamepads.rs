use crate::app::input::InputEvent::{Press, Release};
use crate::app::input::{Key, PadReport, Pads};
use crate::app::window::gamepads::{DpadAxis, mapping_of};

#[test]
fn each_half_of_an_axis_is_a_direction_of_the_dpad() {
    for (axis, low, high) in [(DpadAxis::Horizontal, "1 Left", "1 Right"), (DpadAxis::Vertical, "1 Up", "1 Down")] {
        let mut pads = Pads::default();
        let mut push = |value| axis.reports(value, "").map(|report| pads.events(0, report)).concat();
        assert_eq!(push(0.498), []);
        assert_eq!(push(0.0), [Press(Key(low))]);
        assert_eq!(push(1.0), [Release(Key(low)), Press(Key(high))]);
        assert_eq!(push(0.498), [Release(Key(high))]);
    }
}

#[test]
fn the_players_own_mapping_may_reverse_an_axis() {
    let mappings = "0300000000000000000000000000000a,One,dpdown:-a1,dpleft:-a0,dpright:+a0,dpup:+a1,\n\
                    0300000000000000000000000000000b,Two,dpdown:+a1,dpleft:-a0~,dpright:+a0~,dpup:-a1,";
    for (id, low_halves) in [(0xa, ["Left", "Vertical"]), (0xb, ["Right", "Up"]), (0xc, ["Left", "Up"])] {
        let mapping = mapping_of(u128::to_be_bytes((3 << 120) | id), mappings);
        let pushed = [DpadAxis::Horizontal, DpadAxis::Vertical].map(|axis| axis.reports(0.0, mapping)[1]);
        assert_eq!(pushed, low_halves.map(|name| PadReport::Button(name, true)));
    }
}
