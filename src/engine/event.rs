//! A game's output: hooks, which pause the game until the mode has answered, and events, which do not.

use std::rc::Rc;

use super::{Capsule, Color, KickQuestion, Offset, Outcome, PlacedCell, Run, Spin, Status};

/// A turn that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub question: KickQuestion,
    /// How far the capsule moved. `None` if the turn was refused.
    pub offset: Option<Offset>,
}

/// How a capsule moved, other than by turning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Shift,
    Fall,
    SoftDrop,
    HardDrop,
}

impl MoveKind {
    pub const NAMES: [&str; 4] = ["shift", "fall", "soft_drop", "hard_drop"];
}

/// One wave of matches, before its removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchWave {
    pub runs: Vec<Run>,
    /// Each matched cell once, in reading order.
    pub cells: Vec<PlacedCell>,
    pub viruses: u32,
    /// The wave's number in its resolution, from 1.
    pub chain: u32,
}

/// A point where the step returns so that the mode can act. `Game::resume` then goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hook {
    Setup,
    /// Answered with `Game::supply`.
    Spawn,
    /// Garbage of these colours is due. Answered with `Game::drop_garbage`.
    Garbage(Vec<Color>),
    /// A capsule has appeared that the kick policy has not been asked about. Answered with `Game::set_kicks`.
    NewShape,
    /// The runs that the engine found, which the mode may change. Answered with `Game::match_runs`.
    FindMatches(Vec<Run>),
    Capsule,
    Turn(Turn),
    /// With the number of cells moved.
    Move(MoveKind, i32),
    Lock(Capsule),
    Match(Rc<MatchWave>),
    Settle(Outcome),
    Clear,
    TopOut,
    /// The action's index.
    Action(usize),
    Click(i32, i32, Spin),
    /// The choice's index.
    Answer(usize),
}

/// Something that happened on this frame. Animation, sound and scenarios read these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The bottle was emptied for `setup`, at the start or on a restart.
    Setup,
    Capsule(Capsule),
    Shift,
    Turn(Turn),
    /// Where the capsule came down, and from how many rows above.
    HardDrop {
        capsule: Capsule,
        rows: i32,
    },
    Lock(Capsule),
    Match(Rc<MatchWave>),
    /// The matched cells were removed.
    Pop(Vec<PlacedCell>),
    /// A fall pass moved something.
    Fall,
    Settle(Outcome),
    /// The last virus was removed.
    Clear,
    TopOut,
    /// This many halves were sent.
    Attack(usize),
    /// This many halves arrived in the top row.
    Garbage(usize),
    /// The score changed by this much.
    Score(i64),
    Action(usize),
    Click(i32, i32),
    CursorMove,
    Ask,
    /// The choice's index.
    Answer(usize),
    /// The 2x2 block with this top left cell was turned, in the tiles if there are any and else in the bottle.
    Twist {
        x: i32,
        y: i32,
        clockwise: bool,
    },
    /// Two tiles changed places.
    Swap((i32, i32), (i32, i32)),
    /// The mode asked for this sound.
    Sound(String),
    End(Status),
}

impl Event {
    pub fn name(&self) -> &'static str {
        match self {
            Event::Setup => "setup",
            Event::Capsule(_) => "capsule",
            Event::Shift => "shift",
            Event::Turn(_) => "turn",
            Event::HardDrop { .. } => "hard_drop",
            Event::Lock(_) => "lock",
            Event::Match(_) => "match",
            Event::Pop(_) => "pop",
            Event::Fall => "fall",
            Event::Settle(_) => "settle",
            Event::Clear => "clear",
            Event::TopOut => "top_out",
            Event::Attack(_) => "attack",
            Event::Garbage(_) => "garbage",
            Event::Score(_) => "score",
            Event::Action(_) => "action",
            Event::Click(..) => "click",
            Event::CursorMove => "cursor",
            Event::Ask => "ask",
            Event::Answer(_) => "answer",
            Event::Twist { .. } => "twist",
            Event::Swap(..) => "swap",
            Event::Sound(_) => "sound",
            Event::End(_) => "end",
        }
    }
}
