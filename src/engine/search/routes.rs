//! The buttons that take a capsule to each resting place. The search plays them through the game's own pilot, frame by
//! frame, so a route that it finds is a route that works.

use super::strokes::{Pace, Stroke, Style};
use crate::engine::pilot::{Course, Pilot};
use crate::engine::{Buttons, Capsule, Pose};

/// Enough for every state in a bottle several times over, and a bound on the time that a search can take.
const STATES_A_POSE: usize = 15;

/// A capsule under control, between two frames.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub pose: Pose,
    pub pilot: Pilot,
    /// The number of the next frame.
    pub frame: u32,
}

impl Departure {
    /// Plays one frame, and says whether the capsule has landed.
    #[inline(always)]
    fn play(&mut self, buttons: Buttons, course: Course) -> bool {
        self.frame += 1;
        self.pilot.steer(&mut self.pose, buttons, self.frame - 1, course).landed
    }

    /// A plain loop: an iterator's closure would take the capsule out of registers, and slow the search.
    #[inline(always)]
    fn play_stroke(&mut self, stroke: Stroke, beat: u8, course: Course) -> bool {
        let (mut landed, mut frame) = (self.play(stroke.buttons, course), 1);
        while !landed && frame < beat {
            landed = self.play(stroke.on(frame), course);
            frame += 1;
        }
        landed
    }

    /// Where these buttons land the capsule, if they do so on their last frame.
    pub fn follow(mut self, buttons: &[Buttons], course: Course) -> Option<Pose> {
        let landed = buttons.iter().position(|&held| self.play(held, course))?;
        (landed + 1 == buttons.len()).then_some(self.pose)
    }
}

#[derive(Clone, Copy)]
struct Node {
    at: Departure,
    parent: u32,
    stroke: Stroke,
}

#[derive(Clone, Default)]
pub struct Routes {
    nodes: Vec<Node>,
    /// The landings, in the order of their placements.
    ends: Vec<(Capsule, Node)>,
    first_frame: u32,
}

impl Routes {
    /// `most` is how many placements there are with time ignored.
    pub fn find(capsule: &Capsule, mut from: Departure, course: Course, pace: Pace, most: usize) -> Routes {
        let first_frame = from.frame;
        let landed = (0..pace.reaction).any(|_| from.play(Buttons::NONE, course));
        let root = Node { at: from, parent: u32::MAX, stroke: Stroke { buttons: Buttons::NONE, frames: 0 } };
        if landed {
            let ends = Some((capsule.posed(from.pose), root)).filter(|_| !from.pose.in_neck()).into_iter().collect();
            return Routes { nodes: Vec::new(), ends, first_frame };
        }
        if pace.tap > 1 {
            return Routes { first_frame, ..Routes::search(capsule, root, course, Style::Human(pace.tap)) };
        }
        let quick = Routes::search(capsule, root, course, Style::Alternating);
        let thorough = (quick.ends.len() < most).then(|| Routes::search(capsule, root, course, Style::Exhaustive));
        Routes { first_frame, ..thorough.filter(|thorough| thorough.ends.len() > quick.ends.len()).unwrap_or(quick) }
    }

    /// Breadth first, a beat at a time. A state is tried again only when it has more time left before gravity acts.
    #[inline(always)]
    fn search(capsule: &Capsule, root: Node, course: Course, style: Style) -> Routes {
        let (rules, start, slots) = (course.rules, root.at.pose, course.space.slots());
        let (beat, kinds) = (style.beat(), style.kinds());
        let mut least_fall = vec![u32::MAX; slots * kinds];
        let mut end_of = vec![u16::MAX; slots];
        let (mut nodes, mut ends) = (Vec::with_capacity(slots), Vec::<Node>::with_capacity(64));
        nodes.push(root);
        // Odd beats are for dropping, so they are the frames on which a drop works, or the first if it must leave the neck.
        let first_beat = if rules.odd_frame_drop { root.at.frame % 2 } else { start.in_neck().into() };
        // Holding a direction beats tapping it only when it repeats on every frame.
        let holding_pays = style == Style::Exhaustive && rules.repeat_rate == 1;

        let mut next = 0;
        while let Some(&Node { at: from, .. }) = nodes.get(next).filter(|_| next < slots * STATES_A_POSE) {
            let beats = first_beat + (from.frame - root.at.frame);
            // Pushing against something does nothing, unless gravity moves the capsule first. That is for the exhaustive search.
            let walled = |dx, button| {
                if style == Style::Exhaustive || course.space.fits(from.pose.moved(dx, 0)) {
                    Buttons::NONE
                } else {
                    button
                }
            };
            let futile = walled(-1, Buttons::LEFT) | walled(1, Buttons::RIGHT);
            style.try_strokes(
                beats,
                rules,
                #[inline(always)]
                |stroke| {
                    if stroke.buttons.has(futile) {
                        return;
                    }
                    let mut at = from;
                    let landed = at.play_stroke(stroke, beat, course);
                    let (node, slot) = (Node { at, parent: next as u32, stroke }, course.space.slot(at.pose));
                    if !landed {
                        let least = &mut least_fall[slot * kinds + style.kind(beats + 1, &at.pilot, rules)];
                        let charging = holding_pays && at.pilot.held.has(Buttons::SIDEWAYS);
                        let fall = u32::from(at.pilot.fall) + if charging { u32::from(at.pilot.repeat) * 2 } else { 0 };
                        if fall < *least {
                            *least = fall;
                            nodes.push(node);
                        }
                    } else if let Some(end) = ends.get_mut(usize::from(end_of[slot])) {
                        *end = if at.frame < end.at.frame { node } else { *end };
                    } else if !at.pose.in_neck() {
                        end_of[slot] = ends.len() as u16;
                        ends.push(node);
                    }
                },
            );
            next += 1;
        }
        let mut ends: Vec<_> = ends.into_iter().map(|end| (capsule.posed(end.at.pose), end)).collect();
        ends.sort_unstable_by_key(|end| end.0);
        // A piece that looks the same from two sides is offered once, by the quicker way.
        ends.dedup_by(|later, kept| {
            let alike = later.0.looks_like(&kept.0);
            if alike && later.1.at.frame < kept.1.at.frame {
                *kept = *later;
            }
            alike
        });
        Routes { nodes, ends, first_frame: 0 }
    }

    /// Each placement in order, with the frames from now until it locks.
    pub fn placements(&self) -> impl ExactSizeIterator<Item = (Capsule, u32)> {
        self.ends.iter().map(|(placement, end)| (*placement, end.at.frame - self.first_frame))
    }

    /// The placement that is meant, and its buttons. One that a bot wrote out itself need not repeat the tags or the facing.
    pub fn way_to(&self, wanted: Capsule) -> Option<(Capsule, Vec<Buttons>)> {
        let offered = || self.placements().map(|(placement, _)| placement);
        let untagged = || offered().find(|placement| placement.untagged().looks_like(&wanted));
        let placement = offered().find(|placement| placement.looks_like(&wanted)).or_else(untagged)?;
        Some((placement, self.buttons(&placement)?))
    }

    /// The buttons to hold on each frame, up to the one on which the capsule locks.
    pub fn buttons(&self, placement: &Capsule) -> Option<Vec<Buttons>> {
        let mut node = &self.ends[self.ends.binary_search_by_key(placement, |end| end.0).ok()?].1;
        let mut buttons = vec![Buttons::NONE; (node.at.frame - self.first_frame) as usize];
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            let [first, end] = [parent, node].map(|node| (node.at.frame - self.first_frame) as usize);
            (0..).zip(&mut buttons[first..end]).for_each(|(frame, held)| *held = node.stroke.on(frame));
            node = parent;
        }
        Some(buttons)
    }
}
