//! Finds a *route* to each placement: the buttons to hold on each frame.
//!
//! The search is breadth first. A node is a capsule with its timers, and an edge is a *stroke*: some buttons, pressed
//! for one *beat* of one or more frames (see `strokes.rs`). Strokes are played through the game's own `Pilot`, so every
//! route works in play. A pose is visited again only if the capsule arrives with more time left before gravity acts.
//!
//! At full speed, a cheap search that alternates steering and dropping runs first. The exhaustive search runs only if
//! that found fewer placements than exist with time ignored.

use super::strokes::{Pace, PressStyle, Stroke};
use crate::engine::pilot::{Pilot, Surroundings};
use crate::engine::{Buttons, Capsule, Pose};

/// Enough for every state in a bottle several times over, and a bound on the time that a search can take.
const MAX_STATES_PER_POSE: usize = 15;

/// A capsule under control, between two frames.
#[derive(Clone, Copy, Debug)]
pub struct ControlState {
    pub pose: Pose,
    pub pilot: Pilot,
    /// The number of the next frame.
    pub frame: u32,
}

impl ControlState {
    /// Plays one frame. Returns true if the capsule has landed.
    #[inline(always)]
    fn play(&mut self, buttons: Buttons, surroundings: Surroundings) -> bool {
        self.frame += 1;
        self.pilot.steer(&mut self.pose, buttons, self.frame - 1, surroundings).landed
    }

    /// This must stay a plain loop: an iterator's closure would move the state out of registers, and slow the search.
    #[inline(always)]
    fn play_stroke(&mut self, stroke: Stroke, beat: u8, surroundings: Surroundings) -> bool {
        let mut landed = self.play(stroke.buttons, surroundings);
        let mut frame = 1;
        while !landed && frame < beat {
            landed = self.play(stroke.on(frame), surroundings);
            frame += 1;
        }
        landed
    }

    /// Where these buttons land the capsule, if they do so on their last frame.
    pub fn follow(mut self, buttons: &[Buttons], surroundings: Surroundings) -> Option<Pose> {
        let landed = buttons.iter().position(|&held| self.play(held, surroundings))?;
        (landed + 1 == buttons.len()).then_some(self.pose)
    }
}

#[derive(Clone, Copy)]
struct RouteNode {
    at: ControlState,
    parent: u32,
    stroke: Stroke,
}

#[derive(Clone, Default)]
pub struct Routes {
    nodes: Vec<RouteNode>,
    /// The landings, in the order of their placements.
    ends: Vec<(Capsule, RouteNode)>,
    first_frame: u32,
}

impl Routes {
    /// `placement_count` is the number of placements with time ignored, which no search can exceed.
    pub fn find(
        capsule: &Capsule,
        mut from: ControlState,
        surroundings: Surroundings,
        pace: Pace,
        placement_count: usize,
    ) -> Routes {
        let first_frame = from.frame;
        let landed = (0..pace.reaction).any(|_| from.play(Buttons::NONE, surroundings));
        let root = RouteNode { at: from, parent: u32::MAX, stroke: Stroke { buttons: Buttons::NONE, frames: 0 } };
        if landed {
            let ends = if from.pose.in_neck() { Vec::new() } else { vec![(capsule.posed(from.pose), root)] };
            return Routes { nodes: Vec::new(), ends, first_frame };
        }
        if pace.tap > 1 {
            return Routes { first_frame, ..Routes::search(capsule, root, surroundings, PressStyle::Human(pace.tap)) };
        }
        let quick = Routes::search(capsule, root, surroundings, PressStyle::Alternating);
        if quick.ends.len() < placement_count {
            let thorough = Routes::search(capsule, root, surroundings, PressStyle::Exhaustive);
            if thorough.ends.len() > quick.ends.len() {
                return Routes { first_frame, ..thorough };
            }
        }
        Routes { first_frame, ..quick }
    }

    #[inline(always)]
    fn search(capsule: &Capsule, root: RouteNode, surroundings: Surroundings, style: PressStyle) -> Routes {
        let rules = surroundings.rules;
        let start = root.at.pose;
        let slots = surroundings.space.slots();
        let beat = style.beat();
        let kinds = style.kinds();
        // For each pose and kind of state, the lowest fall timer that it has been reached with.
        let mut least_fall = vec![u32::MAX; slots * kinds];
        // For each pose, the index in `ends` of the fastest landing there.
        let mut end_of = vec![u16::MAX; slots];
        let mut nodes = Vec::with_capacity(slots);
        let mut ends = Vec::<RouteNode>::with_capacity(64);
        nodes.push(root);
        // Odd beats drop. Align them with the frames on which a soft drop works, or drop first to leave the neck.
        let first_beat = if rules.odd_frame_drop { root.at.frame % 2 } else { start.in_neck().into() };
        // Holding a direction beats tapping it only when it repeats on every frame.
        let holding_is_faster = style == PressStyle::Exhaustive && rules.repeat_rate == 1;
        let waits_to_lock = !rules.soft_drop_locks && rules.lock_delay > 0 && !rules.hard_drop;

        let mut next = 0;
        while next < nodes.len() && next < slots * MAX_STATES_PER_POSE {
            let from = nodes[next].at;
            let beats = first_beat + (from.frame - root.at.frame);
            // A blocked shift does nothing unless gravity moves the capsule first. Only the exhaustive search tries it.
            let if_blocked = |dx, button| {
                if style == PressStyle::Exhaustive || surroundings.space.fits(from.pose.moved(dx, 0)) {
                    Buttons::NONE
                } else {
                    button
                }
            };
            let blocked = if_blocked(-1, Buttons::LEFT) | if_blocked(1, Buttons::RIGHT);
            style.try_strokes(
                beats,
                rules,
                #[inline(always)]
                |stroke| {
                    if stroke.buttons.has(blocked) {
                        return;
                    }
                    let mut at = from;
                    let landed = at.play_stroke(stroke, beat, surroundings);
                    let node = RouteNode { at, parent: next as u32, stroke };
                    let slot = surroundings.space.slot(at.pose);
                    if !landed {
                        let least = &mut least_fall[slot * kinds + style.kind(beats + 1, &at.pilot, rules)];
                        let charging = holding_is_faster && at.pilot.held.has(Buttons::SIDEWAYS);
                        let fall = u32::from(at.pilot.fall) + if charging { u32::from(at.pilot.repeat) * 2 } else { 0 };
                        if fall < *least {
                            *least = fall;
                            nodes.push(node);
                        }
                    } else if let Some(end) = ends.get_mut(usize::from(end_of[slot])) {
                        if at.frame < end.at.frame {
                            *end = node;
                        }
                    } else if !at.pose.in_neck() {
                        end_of[slot] = ends.len() as u16;
                        ends.push(node);
                    }
                },
            );
            // Under this rule no single stroke locks a capsule, so Down is held until the lock delay has run out.
            if waits_to_lock && !surroundings.space.can_drop(from.pose) && !from.pose.in_neck() {
                let end = &mut end_of[surroundings.space.slot(from.pose)];
                if *end == u16::MAX {
                    let mut at = from;
                    while !at.play(Buttons::DOWN, surroundings) {}
                    *end = ends.len() as u16;
                    let stroke = Stroke { buttons: Buttons::DOWN, frames: u8::MAX };
                    ends.push(RouteNode { at, parent: next as u32, stroke });
                }
            }
            next += 1;
        }
        let mut ends: Vec<_> = ends.into_iter().map(|end| (capsule.posed(end.at.pose), end)).collect();
        ends.sort_unstable_by_key(|end| end.0);
        // A piece that looks the same in two facings is offered once, with the faster route.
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

    pub fn retain(&mut self, is_kept: impl Fn(&Capsule) -> bool) {
        self.ends.retain(|(placement, _)| is_kept(placement));
    }

    /// The placement that matches `wanted`, and its buttons. `wanted` may lack the tags or have another facing, since a
    /// bot can write a placement by hand.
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
            for (frame, held) in buttons[first..end].iter_mut().enumerate() {
                *held = node.stroke.on(frame.min(usize::from(u8::MAX - 1)) as u8);
            }
            node = parent;
        }
        Some(buttons)
    }
}
