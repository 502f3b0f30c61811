//! Turns what pads report into presses and releases of keys such as `Key("2 South")`.

use super::{Event, Key};

/// How far a stick leans to press a direction, and how far it comes back to release it.
const PRESS: f32 = 0.55;
const RELEASE: f32 = 0.35;

/// What a pad reports. Buttons have the names of `PAD_NAMES`, or are "Start".
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(all(target_os = "linux", not(feature = "gilrs")), allow(dead_code, reason = "no device makes these"))]
pub enum Report {
    Unplugged,
    Button(&'static str, bool),
    /// The left stick, from -1 to 1: rightwards and upwards.
    Stick(f32, f32),
}

#[derive(Default)]
pub(super) struct Pad {
    device: usize,
    buttons: Vec<&'static str>,
    lean: Option<&'static str>,
}

impl Pad {
    fn down(&self) -> Vec<&'static str> {
        self.buttons.iter().copied().chain(self.lean.filter(|lean| !self.buttons.contains(lean))).collect()
    }

    /// A stick gives one direction at a time, so that a sloppy move does not drop the capsule too.
    fn tilt(&mut self, x: f32, y: f32) {
        let leans = [("Left", -x), ("Right", x), ("Up", y), ("Down", -y)];
        let leans = leans.map(|(name, by)| (name, if self.lean == Some(name) { by + PRESS - RELEASE } else { by }));
        let most = leans.into_iter().filter(|&(_, by)| by >= PRESS).max_by(|a, b| a.1.total_cmp(&b.1));
        self.lean = most.map(|(name, _)| name);
    }
}

/// A device takes the first free place with its first press, since much that is no pad calls itself one. It keeps the
/// place while it is plugged in.
#[derive(Default)]
pub struct Pads(pub(super) [Option<Pad>; Key::PADS]);

impl Pads {
    fn place(&self, device: usize) -> Option<usize> {
        self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.device == device))
    }

    pub fn events(&mut self, device: usize, report: Report) -> Vec<Event> {
        let placed = self.place(device);
        let Some(place) = placed.or_else(|| self.0.iter().position(Option::is_none)) else { return vec![] };
        let pad = self.0[place].get_or_insert_with(|| Pad { device, ..Pad::default() });
        let before = pad.down();
        match report {
            Report::Unplugged => (pad.buttons, pad.lean) = (Vec::new(), None),
            Report::Button(name, pressed) => {
                pad.buttons.retain(|&other| other != name);
                pad.buttons.extend(pressed.then_some(name));
            }
            Report::Stick(x, y) => pad.tilt(x, y),
        }
        let after = pad.down();
        if placed.is_none() && after.is_empty() {
            self.0[place] = None;
            return vec![];
        }
        let only_in = |these: &[&str], those: &[&str]| -> Vec<Key> {
            these.iter().filter(|name| !those.contains(name)).filter_map(|name| Key::on_pad(place, name)).collect()
        };
        let mut events: Vec<_> = only_in(&before, &after).into_iter().map(Event::Release).collect();
        events.extend(only_in(&after, &before).into_iter().map(Event::Press));
        if report == Report::Unplugged {
            self.0[place] = None;
            events.push(Event::Interrupt);
        }
        events
    }
}
