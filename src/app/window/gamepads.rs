//! Real pads, through gilrs. A thread sleeps until one of them reports something.

use gilrs_pads::ev::Code;
use gilrs_pads::ev::filter::{Jitter, axis_dpad_to_button};
use gilrs_pads::{Axis, Button, EventType, Filter, Gamepad, GilrsBuilder};

use crate::app::input::Report;
use crate::app::warn;

/// Passes on each report with its device's number, for as long as `send` says that someone listens.
pub fn listen(send: impl Fn(usize, Report) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        // The filter for dead zones is left out: it drops the first push of a `CrossAxis`, and `Pads` has its own.
        let mut gilrs = match GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() {
            Ok(gilrs) => gilrs,
            Err(error) => return warn(format_args!("pillbox: playing without pads: {error}")),
        };
        let own_mappings = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        loop {
            let event = gilrs.next_event_blocking(None);
            let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs).filter_ev(&Jitter::new(), &mut gilrs)
            else {
                // A backend that fails returns at once, and must not make this spin.
                std::thread::sleep(std::time::Duration::from_millis(4));
                continue;
            };
            gilrs.update(&event);
            let reports = reports(&gilrs.gamepad(event.id), event.event, &own_mappings);
            if !reports.into_iter().all(|report| send(event.id.into(), report)) {
                return;
            }
        }
    });
}

fn reports(pad: &Gamepad, event: EventType, own_mappings: &str) -> Vec<Report> {
    match event {
        EventType::Disconnected => vec![Report::Unplugged],
        EventType::ButtonChanged(button, value, code) => CrossAxis::behind(pad, button, code)
            .map_or(vec![], |axis| axis.reports(value, mapping_of(pad.uuid(), own_mappings)).into()),
        EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
            let name = name(button).filter(|_| CrossAxis::behind(pad, button, code).is_none());
            name.map(|name| Report::Button(name, matches!(event, EventType::ButtonPressed(..)))).into_iter().collect()
        }
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            vec![Report::Stick(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY))]
        }
        _ => vec![],
    }
}

/// Two arms of a cross that are the halves of one axis, as in `dpleft:-a0,dpright:+a0`. gilrs drops the signs and gives
/// the whole axis to one arm, as a button that is half pressed at rest.
#[derive(Clone, Copy)]
pub(super) enum CrossAxis {
    Across,
    Down,
}

impl CrossAxis {
    fn behind(pad: &Gamepad, button: Button, code: Code) -> Option<CrossAxis> {
        let (axis, opposite) = match button {
            Button::DPadLeft => (CrossAxis::Across, Button::DPadRight),
            Button::DPadRight => (CrossAxis::Across, Button::DPadLeft),
            Button::DPadUp => (CrossAxis::Down, Button::DPadDown),
            Button::DPadDown => (CrossAxis::Down, Button::DPadUp),
            _ => return None,
        };
        // Only an axis has a dead zone.
        let is_axis = pad.button_code(button) == Some(code) && pad.deadzone(code).is_some();
        (is_axis && pad.button_code(opposite).is_none()).then_some(axis)
    }

    /// `value` is from 0 to 1. Left and Up are the low halves in all of gilrs's mappings, but maybe not in the player's.
    pub(super) fn reports(self, value: f32, own_mapping: &str) -> [Report; 2] {
        let (field, low, high) = match self {
            CrossAxis::Across => ("dpleft:", "Left", "Right"),
            CrossAxis::Down => ("dpup:", "Up", "Down"),
        };
        let half = own_mapping.split(',').find_map(|pair| pair.strip_prefix(field));
        let reversed = half.is_some_and(|half| half.starts_with('+') != half.ends_with('~'));
        let (near, far) = if (value < 0.5) != reversed { (low, high) } else { (high, low) };
        [Report::Button(far, false), Report::Button(near, (value - 0.5).abs() > 0.25)]
    }
}

/// The last line for this pad, or nothing.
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
