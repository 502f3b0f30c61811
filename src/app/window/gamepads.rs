//! Real pads, through gilrs. A thread sleeps until one of them reports something.

use gilrs_pads::ev::Code;
use gilrs_pads::ev::filter::{Jitter, axis_dpad_to_button};
use gilrs_pads::{Axis, Button, EventType, Filter, Gamepad, GilrsBuilder};

use crate::app::input::PadReport;
use crate::app::warn;

/// Calls `send` with each report and its device's number, until `send` returns false.
pub fn listen(send: impl Fn(usize, PadReport) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        // The filter for dead zones is left out: it drops the first push of a `DpadAxis`, and `Pads` has its own.
        let mut gilrs = match GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() {
            Ok(gilrs) => gilrs,
            Err(error) => return warn(format_args!("pillbox: playing without pads: {error}")),
        };
        let user_mappings = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        loop {
            let event = gilrs.next_event_blocking(None);
            let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs).filter_ev(&Jitter::new(), &mut gilrs)
            else {
                // A backend that fails returns at once, and must not make this spin.
                std::thread::sleep(std::time::Duration::from_millis(4));
                continue;
            };
            gilrs.update(&event);
            let reports = reports(&gilrs.gamepad(event.id), event.event, &user_mappings);
            if !reports.into_iter().all(|report| send(event.id.into(), report)) {
                return;
            }
        }
    });
}

fn reports(pad: &Gamepad, event: EventType, user_mappings: &str) -> Vec<PadReport> {
    match event {
        EventType::Disconnected => vec![PadReport::Unplugged],
        EventType::ButtonChanged(button, value, code) => DpadAxis::of_button(pad, button, code)
            .map_or(vec![], |axis| axis.reports(value, mapping_of(pad.uuid(), user_mappings)).into()),
        EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
            let pressed = matches!(event, EventType::ButtonPressed(..));
            match name(button) {
                Some(name) if DpadAxis::of_button(pad, button, code).is_none() => {
                    vec![PadReport::Button(name, pressed)]
                }
                _ => vec![],
            }
        }
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            vec![PadReport::Stick(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY))]
        }
        _ => vec![],
    }
}

/// Two opposite directions of a D-pad that are the halves of one axis, as in `dpleft:-a0,dpright:+a0`. gilrs drops the
/// signs and gives the whole axis to one direction, as a button that is half pressed at rest.
#[derive(Clone, Copy)]
pub(super) enum DpadAxis {
    Horizontal,
    Vertical,
}

impl DpadAxis {
    /// Returns the axis that gilrs reports as this button, if there is one.
    fn of_button(pad: &Gamepad, button: Button, code: Code) -> Option<DpadAxis> {
        let (axis, opposite) = match button {
            Button::DPadLeft => (DpadAxis::Horizontal, Button::DPadRight),
            Button::DPadRight => (DpadAxis::Horizontal, Button::DPadLeft),
            Button::DPadUp => (DpadAxis::Vertical, Button::DPadDown),
            Button::DPadDown => (DpadAxis::Vertical, Button::DPadUp),
            _ => return None,
        };
        // Only an axis has a dead zone.
        let is_axis = pad.button_code(button) == Some(code) && pad.deadzone(code).is_some();
        (is_axis && pad.button_code(opposite).is_none()).then_some(axis)
    }

    /// `value` is from 0 to 1. Left and Up are the low halves in all of gilrs's mappings, but the player's own mapping
    /// may reverse them.
    pub(super) fn reports(self, value: f32, user_mapping: &str) -> [PadReport; 2] {
        let (field, low, high) = match self {
            DpadAxis::Horizontal => ("dpleft:", "Left", "Right"),
            DpadAxis::Vertical => ("dpup:", "Up", "Down"),
        };
        let half = user_mapping.split(',').find_map(|pair| pair.strip_prefix(field));
        let reversed = half.is_some_and(|half| half.starts_with('+') != half.ends_with('~'));
        let (near, far) = if (value < 0.5) != reversed { (low, high) } else { (high, low) };
        [PadReport::Button(far, false), PadReport::Button(near, (value - 0.5).abs() > 0.25)]
    }
}

/// Returns the last line of `mappings` that is for this pad, or an empty string.
pub(super) fn mapping_of(uuid: [u8; 16], mappings: &str) -> &str {
    let is_for_pad = |line: &&str| {
        line.split_once(',').is_some_and(|(id, _)| u128::from_str_radix(id, 16) == Ok(u128::from_be_bytes(uuid)))
    };
    mappings.lines().rfind(is_for_pad).unwrap_or_default()
}

fn name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "South",
        Button::East => "East",
        Button::North => "North",
        Button::West => "West",
        Button::LeftTrigger => "L1",
        Button::LeftTrigger2 => "L2",
        Button::LeftThumb => "L3",
        Button::RightTrigger => "R1",
        Button::RightTrigger2 => "R2",
        Button::RightThumb => "R3",
        Button::Select => "Select",
        Button::Start => "Start",
        Button::DPadUp => "Up",
        Button::DPadDown => "Down",
        Button::DPadLeft => "Left",
        Button::DPadRight => "Right",
        _ => return None,
    })
}
