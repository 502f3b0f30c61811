//! Turns one frame of buttons into moves of a capsule: shifts, turns, drops and the lock delay.
//!
//! The game and the route search both run this code, so a route behaves in play exactly as it did in the search.

use super::space::Space;
use super::{Buttons, Dir, Kicks, MoveKind, Pose, Rules, Spin, Turn};

/// Everything that decides how a capsule can move.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub space: &'a Space,
    pub rules: &'a Rules,
    pub kicks: &'a Kicks,
}

/// The buttons and timers that carry over from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pilot {
    pub held: Buttons,
    /// Frames since the capsule last went down.
    pub fall: u16,
    /// Frames until a held direction acts again.
    pub repeat: u8,
    /// The newer of the directions held: -1 is left and 1 is right.
    pub heading: i8,
    lock_delay: LockDelay,
}

/// The timer of the lock delay. It starts afresh only on a row lower than any before, so that no capsule can stay in
/// play for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct LockDelay {
    frames: u16,
    resets: u8,
    row: u8,
}

/// What a frame of control did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves {
    pub shifted: bool,
    /// The clockwise turn that was tried, and the counter-clockwise one.
    pub turns: [Option<Turn>; 2],
    pub hard_dropped: Option<i32>,
    /// The capsule went down a row, by gravity or by a soft drop.
    pub fell: Option<MoveKind>,
    /// Gravity found the capsule blocked.
    blocked: bool,
    /// The capsule is to lock.
    pub landed: bool,
}

impl Pilot {
    pub fn new(rules: &Rules) -> Pilot {
        Pilot {
            held: Buttons::NONE,
            fall: 0,
            repeat: rules.repeat_delay as u8,
            heading: 1,
            lock_delay: LockDelay::default(),
        }
    }

    pub fn begin_capsule(&mut self) {
        self.fall = 0;
        self.lock_delay = LockDelay::default();
    }

    /// Runs a frame with no capsule to control. The repeat timer of a held direction keeps counting down.
    #[inline]
    pub fn wait(&mut self, buttons: Buttons, rules: &Rules) {
        if buttons.has(Buttons::SIDEWAYS) && !rules.frozen_repeat {
            let pressed = buttons & !self.held;
            self.update_heading(buttons, pressed);
            self.repeat =
                if pressed.has(Buttons::SIDEWAYS) { rules.repeat_delay as u8 } else { self.repeat.max(2) - 1 };
        }
        self.held = buttons;
    }

    /// Runs a frame that moves a cursor, and returns its step. Held directions repeat as they do for a capsule.
    pub fn cursor_step(&mut self, buttons: Buttons, rules: &Rules) -> (i32, i32) {
        let pressed = buttons & !self.held & Buttons::DIRECTIONS;
        self.held = buttons;
        if !buttons.has(Buttons::DIRECTIONS) || !self.repeats(pressed != Buttons::NONE, rules) {
            return (0, 0);
        }
        let acting = if pressed == Buttons::NONE { buttons } else { pressed };
        let axis = |less, more| i32::from(acting.has(more)) - i32::from(acting.has(less));
        (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN))
    }

    #[inline(always)]
    pub fn steer(&mut self, pose: &mut Pose, buttons: Buttons, frame: u32, surroundings: Surroundings) -> Moves {
        let pressed = buttons & !self.held;
        self.held = buttons;
        let mut moves = Moves::default();
        if surroundings.rules.fall_first {
            self.descend(pose, pressed, frame, surroundings, &mut moves);
        }
        if buttons.has(Buttons::SIDEWAYS) {
            self.slide(pose, pressed, surroundings, &mut moves);
        }
        if pressed.has(Buttons::CW | Buttons::CCW) && !moves.landed {
            self.spin(pose, pressed, surroundings, &mut moves);
        }
        if !surroundings.rules.fall_first {
            self.descend(pose, pressed, frame, surroundings, &mut moves);
        }
        if surroundings.rules.lock_delay > 0 && !moves.landed {
            let moved = moves.shifted || moves.turns.iter().flatten().any(|turn| turn.offset.is_some());
            (self.lock_delay, moves.landed) = self.lock_delay.after_frame(*pose, moved, moves.blocked, surroundings);
        }
        moves
    }

    #[inline(always)]
    fn descend(
        &mut self,
        pose: &mut Pose,
        pressed: Buttons,
        frame: u32,
        surroundings: Surroundings,
        moves: &mut Moves,
    ) {
        let rules = surroundings.rules;
        if rules.hard_drop && pressed.has(Buttons::HARD_DROP) {
            let landing = surroundings.space.landing(*pose);
            moves.hard_dropped = Some(landing.y - pose.y);
            moves.landed = true;
            *pose = landing;
            self.fall = 0;
            return;
        }
        self.fall = self.fall.saturating_add(1);
        let waited = i32::from(self.fall);
        let soft_dropped = if rules.odd_frame_drop {
            frame % 2 == 1 && self.held & Buttons::DIRECTIONS == Buttons::DOWN
        } else {
            pressed.has(Buttons::DOWN) || (self.held.has(Buttons::DOWN) && waited >= rules.soft_drop)
        };
        if soft_dropped || (rules.gravity > 0 && waited >= rules.gravity) {
            self.fall = 0;
            if surroundings.space.can_drop(*pose) {
                pose.y += 1;
                moves.fell = Some(if soft_dropped { MoveKind::SoftDrop } else { MoveKind::Fall });
            } else {
                moves.blocked = true;
                moves.landed = (soft_dropped && rules.soft_drop_locks) || rules.lock_delay == 0;
            }
        }
    }

    #[inline]
    fn update_heading(&mut self, held: Buttons, pressed: Buttons) {
        let deciding = if pressed.has(Buttons::SIDEWAYS) { pressed } else { held } & Buttons::SIDEWAYS;
        if deciding != Buttons::SIDEWAYS {
            self.heading = if deciding == Buttons::LEFT { -1 } else { 1 };
        }
    }

    /// Runs the repeat timer for a frame on which a direction is held. Returns true if the direction acts on this
    /// frame.
    #[inline]
    fn repeats(&mut self, newly_pressed: bool, rules: &Rules) -> bool {
        let acts = newly_pressed || self.repeat <= 1;
        self.repeat = match (newly_pressed, acts) {
            (true, _) => rules.repeat_delay as u8,
            (false, true) => rules.repeat_rate as u8,
            (false, false) => self.repeat - 1,
        };
        acts
    }

    #[inline(always)]
    fn slide(&mut self, pose: &mut Pose, pressed: Buttons, surroundings: Surroundings, moves: &mut Moves) {
        self.update_heading(self.held, pressed);
        if !self.repeats(pressed.has(Buttons::SIDEWAYS), surroundings.rules) {
            return;
        }
        if surroundings.rules.both_directions && self.held & Buttons::SIDEWAYS == Buttons::SIDEWAYS {
            self.shift(pose, 1, surroundings, moves);
            self.shift(pose, -1, surroundings, moves);
        } else {
            self.shift(pose, self.heading.into(), surroundings, moves);
        }
    }

    #[inline(always)]
    fn shift(&mut self, pose: &mut Pose, dx: i32, surroundings: Surroundings, moves: &mut Moves) {
        let shifted = pose.moved(dx, 0);
        // A capsule that has just landed cannot move. If it is flat, its own other half counts as blocking it.
        let blocked = !surroundings.space.fits(shifted) || (moves.landed && surroundings.space.width_of(shifted) > 1);
        if !blocked && !moves.landed {
            *pose = shifted;
            moves.shifted = true;
        } else if blocked && surroundings.rules.recharge && surroundings.space.within_sides(shifted) {
            self.repeat = 1;
        }
    }

    #[inline(always)]
    fn spin(&self, pose: &mut Pose, pressed: Buttons, surroundings: Surroundings, moves: &mut Moves) {
        let before = *pose;
        if pressed.has(Buttons::CW) {
            moves.turns[0] = Some(self.turn(pose, Spin::Clockwise, surroundings));
        }
        if pressed.has(Buttons::CCW) {
            let turn = self.turn(pose, Spin::CounterClockwise, surroundings);
            moves.turns[1] = Some(turn);
            // If both turns are pressed and the second is refused, the first is undone.
            if let (None, Some(first)) = (turn.offset, &mut moves.turns[0]) {
                *pose = before;
                first.offset = None;
            }
        }
    }

    #[inline(always)]
    fn turn(&self, pose: &mut Pose, spin: Spin, surroundings: Surroundings) -> Turn {
        let (turned, mut turn) = surroundings.space.turn(*pose, spin, surroundings.kicks);
        let doubles =
            surroundings.rules.double_left && turn.question.to == Dir::Horizontal && self.held.has(Buttons::LEFT);
        if doubles
            && turn.offset == Some((0, 0))
            && surroundings.space.rotates()
            && surroundings.space.fits(turned.moved(-1, 0))
        {
            turn.offset = Some((-1, 0));
        }
        if let Some((dx, dy)) = turn.offset {
            *pose = turned.moved(dx, dy);
        }
        turn
    }
}

impl LockDelay {
    /// Returns the timer after this frame, and true if the capsule must lock.
    #[cold]
    fn after_frame(mut self, pose: Pose, moved: bool, blocked: bool, surroundings: Surroundings) -> (LockDelay, bool) {
        if pose.y > self.row.into() {
            self = LockDelay { row: pose.y as u8, ..LockDelay::default() };
        }
        if moved && self.frames > 0 && i32::from(self.resets) < surroundings.rules.lock_resets {
            return (LockDelay { frames: 1, resets: self.resets + 1, ..self }, false);
        }
        let resting = (blocked || self.frames > 0) && !surroundings.space.can_drop(pose);
        self.frames = self.frames.saturating_add(resting.into());
        (self, resting && i32::from(self.frames) > surroundings.rules.lock_delay)
    }
}
