//! One frame of control over a capsule. Play and the search for placements both run exactly this.

use super::space::Space;
use super::{Buttons, Capsule, Dir, KickQuestion, Kicks, Rules, Spin, Turn};

/// What a capsule moves in.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub space: &'a Space,
    pub rules: &'a Rules,
    pub kicks: &'a Kicks,
}

/// The buttons and timers that outlast a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pilot {
    pub held: Buttons,
    /// Frames since the capsule last went down.
    pub fall: u16,
    /// Frames until a held direction acts again.
    pub repeat: u8,
    /// The newer of the directions held: -1 is left and 1 is right.
    pub heading: i8,
}

/// What a frame of control did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves {
    pub shifted: bool,
    /// The clockwise turn that was tried, and the counter-clockwise one.
    pub turns: [Option<Turn>; 2],
    pub hard_dropped: Option<i32>,
    /// A drop was blocked.
    pub landed: bool,
}

impl Pilot {
    pub fn new(rules: &Rules) -> Pilot {
        Pilot { held: Buttons::NONE, fall: 0, repeat: rules.repeat_delay as u8, heading: 1 }
    }

    /// A frame with no capsule to control. A held direction keeps charging.
    #[inline]
    pub fn wait(&mut self, buttons: Buttons, rules: &Rules) {
        if buttons.has(Buttons::SIDEWAYS) && !rules.frozen_repeat {
            let pressed = buttons & !self.held;
            self.aim(buttons, pressed);
            self.repeat =
                if pressed.has(Buttons::SIDEWAYS) { rules.repeat_delay as u8 } else { self.repeat.max(2) - 1 };
        }
        self.held = buttons;
    }

    /// A frame that moves a cursor: the step that the directions ask for, on the capsule's repeat timer.
    pub fn point(&mut self, buttons: Buttons, rules: &Rules) -> (i32, i32) {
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
    pub fn steer(&mut self, capsule: &mut Capsule, buttons: Buttons, frame: u32, course: Course) -> Moves {
        let pressed = buttons & !self.held;
        self.held = buttons;
        let mut moves = Moves::default();
        if course.rules.fall_first {
            self.descend(capsule, pressed, frame, course, &mut moves);
        }
        if buttons.has(Buttons::SIDEWAYS) {
            self.slide(capsule, pressed, course, &mut moves);
        }
        if pressed.has(Buttons::CW | Buttons::CCW) && !moves.landed {
            self.spin(capsule, pressed, course, &mut moves);
        }
        if !course.rules.fall_first {
            self.descend(capsule, pressed, frame, course, &mut moves);
        }
        moves
    }

    #[inline]
    fn descend(&mut self, capsule: &mut Capsule, pressed: Buttons, frame: u32, course: Course, moves: &mut Moves) {
        let rules = course.rules;
        if rules.hard_drop && pressed.has(Buttons::HARD_DROP) {
            let landing = course.space.landing(*capsule);
            moves.hard_dropped = Some(landing.y - capsule.y);
            moves.landed = true;
            (*capsule, self.fall) = (landing, 0);
            return;
        }
        self.fall = self.fall.saturating_add(1);
        let waited = i32::from(self.fall);
        let pushed = if rules.odd_frame_drop {
            frame % 2 == 1 && self.held & Buttons::DIRECTIONS == Buttons::DOWN
        } else {
            pressed.has(Buttons::DOWN) || (self.held.has(Buttons::DOWN) && waited >= rules.soft_drop)
        };
        if pushed || (rules.gravity > 0 && waited >= rules.gravity) {
            self.fall = 0;
            if course.space.can_drop(capsule) {
                capsule.y += 1;
            } else {
                moves.landed = true;
            }
        }
    }

    #[inline]
    fn aim(&mut self, held: Buttons, pressed: Buttons) {
        let deciding = if pressed.has(Buttons::SIDEWAYS) { pressed } else { held } & Buttons::SIDEWAYS;
        if deciding != Buttons::SIDEWAYS {
            self.heading = if deciding == Buttons::LEFT { -1 } else { 1 };
        }
    }

    /// Runs the repeat timer for a frame on which a direction is held, and says whether it acts.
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

    #[inline]
    fn slide(&mut self, capsule: &mut Capsule, pressed: Buttons, course: Course, moves: &mut Moves) {
        self.aim(self.held, pressed);
        if !self.repeats(pressed.has(Buttons::SIDEWAYS), course.rules) {
            return;
        }
        if course.rules.both_directions && self.held & Buttons::SIDEWAYS == Buttons::SIDEWAYS {
            self.shift(capsule, 1, course, moves);
            self.shift(capsule, -1, course, moves);
        } else {
            self.shift(capsule, self.heading.into(), course, moves);
        }
    }

    #[inline]
    fn shift(&mut self, capsule: &mut Capsule, dx: i32, course: Course, moves: &mut Moves) {
        let shifted = capsule.moved(dx, 0);
        // A capsule that has just landed no longer moves, and a flat one is in its own way.
        let blocked = !course.space.fits(&shifted) || (moves.landed && capsule.dir == Dir::Horizontal);
        if !blocked && !moves.landed {
            *capsule = shifted;
            moves.shifted = true;
        } else if blocked && course.rules.recharge && course.space.within_walls(&shifted) {
            self.repeat = 1;
        }
    }

    #[inline]
    fn spin(&self, capsule: &mut Capsule, pressed: Buttons, course: Course, moves: &mut Moves) {
        let before = *capsule;
        if pressed.has(Buttons::CW) {
            moves.turns[0] = Some(self.turn(capsule, Spin::Clockwise, course));
        }
        if pressed.has(Buttons::CCW) {
            let turn = self.turn(capsule, Spin::CounterClockwise, course);
            moves.turns[1] = Some(turn);
            // Pressed together, the two turns stand or fall as one.
            if let (None, Some(first)) = (turn.offset, &mut moves.turns[0]) {
                (*capsule, first.offset) = (before, None);
            }
        }
    }

    #[inline]
    fn turn(&self, capsule: &mut Capsule, spin: Spin, course: Course) -> Turn {
        let turned = capsule.turned(spin);
        let question = KickQuestion { to: turned.dir, spin, x: capsule.x, y: capsule.y };
        let fits = |&(dx, dy): &(i32, i32)| course.space.fits(&turned.moved(dx, dy));
        let mut offset = course.kicks.offsets(question).iter().copied().find(fits);
        let doubles = course.rules.double_left && turned.dir == Dir::Horizontal && self.held.has(Buttons::LEFT);
        if doubles && offset == Some((0, 0)) && fits(&(-1, 0)) {
            offset = Some((-1, 0));
        }
        if let Some((dx, dy)) = offset {
            *capsule = turned.moved(dx, dy);
        }
        Turn { question, offset }
    }
}
