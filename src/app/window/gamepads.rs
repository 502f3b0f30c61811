//! Real pads, through gilrs. A thread sleeps until one of them reports something.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::app::input::Report;
use crate::app::warn;

/// Passes on each report with its device's number, for as long as `send` says that someone listens.
pub fn listen(send: impl Fn(usize, Report) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let mut gilrs = match Gilrs::new() {
            Ok(gilrs) => gilrs,
            Err(error) => return warn(format_args!("pillbox: playing without pads: {error}")),
        };
        let mut listening = gilrs.gamepads().all(|(id, _)| send(id.into(), Report::Plugged));
        while listening {
            let Some(gilrs::Event { id, event, .. }) = gilrs.next_event_blocking(None) else {
                // A backend that fails returns at once, and must not make this spin.
                std::thread::sleep(std::time::Duration::from_millis(4));
                continue;
            };
            let report = match event {
                EventType::Connected => Some(Report::Plugged),
                EventType::Disconnected => Some(Report::Unplugged),
                EventType::ButtonPressed(button, _) => name(button).map(|name| Report::Button(name, true)),
                EventType::ButtonReleased(button, _) => name(button).map(|name| Report::Button(name, false)),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let pad = gilrs.gamepad(id);
                    Some(Report::Stick(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)))
                }
                _ => None,
            };
            listening = report.is_none_or(|report| send(id.into(), report));
        }
    });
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
