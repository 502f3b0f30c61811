//! Turns what pads report into presses and releases of keys such as `Key("2 South")`.

use super::{InputEvent, Key};

/// How far a stick must tilt to press a direction, and how far it must come back to release it.
const PRESS_TILT: f32 = 0.55;
const RELEASE_TILT: f32 = 0.35;

/// What a pad reports. Buttons have the names of `PAD_NAMES`, or are "Start".
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(all(target_os = "linux", not(feature = "gilrs")), allow(dead_code, reason = "no device makes these"))]
pub enum PadReport {
    Unplugged,
    Button(&'static str, bool),
    /// The left stick, from -1 to 1: rightwards and upwards.
    Stick(f32, f32),
}

#[derive(Default)]
pub(super) struct Pad {
    device: usize,
    buttons: Vec<&'static str>,
    stick_direction: Option<&'static str>,
}

impl Pad {
    fn down(&self) -> Vec<&'static str> {
        let mut down = self.buttons.clone();
        if let Some(direction) = self.stick_direction
            && !down.contains(&direction)
        {
            down.push(direction);
        }
        down
    }

    /// A stick gives one direction at a time, so that a sloppy move does not drop the capsule too.
    fn tilt(&mut self, x: f32, y: f32) {
        let tilts = [("Left", -x), ("Right", x), ("Up", y), ("Down", -y)];
        // The current direction gets a bonus, so that the stick does not flutter at the threshold.
        let tilts = tilts.map(|(name, amount)| {
            (name, if self.stick_direction == Some(name) { amount + PRESS_TILT - RELEASE_TILT } else { amount })
        });
        let strongest =
            tilts.into_iter().filter(|&(_, amount)| amount >= PRESS_TILT).max_by(|a, b| a.1.total_cmp(&b.1));
        self.stick_direction = strongest.map(|(name, _)| name);
    }
}

/// The connected pads, by number. A device takes the first free slot at its first press, because many devices that are
/// not pads claim to be. The device keeps its slot while it is plugged in.
#[derive(Default)]
pub struct Pads(pub(super) [Option<Pad>; Key::PADS]);

impl Pads {
    fn slot(&self, device: usize) -> Option<usize> {
        self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.device == device))
    }

    pub fn events(&mut self, device: usize, report: PadReport) -> Vec<InputEvent> {
        let known_slot = self.slot(device);
        let Some(slot) = known_slot.or_else(|| self.0.iter().position(Option::is_none)) else { return vec![] };
        let pad = self.0[slot].get_or_insert_with(|| Pad { device, ..Pad::default() });
        let before = pad.down();
        match report {
            PadReport::Unplugged => {
                pad.buttons.clear();
                pad.stick_direction = None;
            }
            PadReport::Button(name, pressed) => {
                pad.buttons.retain(|&other| other != name);
                if pressed {
                    pad.buttons.push(name);
                }
            }
            PadReport::Stick(x, y) => pad.tilt(x, y),
        }
        let after = pad.down();
        if known_slot.is_none() && after.is_empty() {
            self.0[slot] = None;
            return vec![];
        }
        let only_in = |these: &[&str], those: &[&str]| -> Vec<Key> {
            these.iter().filter(|name| !those.contains(name)).filter_map(|name| Key::on_pad(slot, name)).collect()
        };
        let mut events: Vec<_> = only_in(&before, &after).into_iter().map(InputEvent::Release).collect();
        events.extend(only_in(&after, &before).into_iter().map(InputEvent::Press));
        if report == PadReport::Unplugged {
            self.0[slot] = None;
            events.push(InputEvent::Interrupt);
        }
        events
    }
}
