//! Where the copy is, and where it is to stop next.

/// How many segments a search looks back through first. That is quick, and usually enough.
const NEAR_SEGMENTS: u64 = 2000;

/// A moment in the copy. The same moment has the same position each time that the copy is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// A game of a batch or a file of scenarios. Each can be played without those before it.
    pub part: u64,
    /// How many times a run has started or ended in this part. Counting these needs no tracing.
    pub segment: u64,
    /// How many lines have begun, and errors been raised, in this segment.
    pub event: u64,
}

impl Position {
    pub fn start_of(part: u64) -> Position {
        Position { part, segment: 0, event: 0 }
    }
}

/// The calls that lead to a line.
#[derive(Clone, Copy, Debug)]
pub struct Nesting {
    /// The start of the outermost run, such as a hook or a scenario.
    pub outermost_run: Position,
    /// The runs in progress, and the calls in progress in the innermost run's sandbox.
    pub depth: (usize, u32),
    pub is_shipped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    In,
    Over,
    Out,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub kind: StepKind,
    pub from: Nesting,
}

impl Step {
    /// Returns true if the step may end on a line, whether it goes forwards or back.
    pub fn may_end_at(&self, line: Nesting) -> bool {
        let is_other_run = line.outermost_run != self.from.outermost_run;
        // An author who steps through their own hooks does not want to land in the shipped ones between them.
        let is_skipped = line.is_shipped && !self.from.is_shipped;
        match self.kind {
            StepKind::In => true,
            StepKind::Over => !is_skipped && (is_other_run || line.depth <= self.from.depth),
            StepKind::Out => !is_skipped && (is_other_run || line.depth < self.from.depth),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StopReason {
    Entry,
    Step,
    Pause,
    Breakpoint(u64),
    Error(String),
}

/// Where going forwards ends, unless a breakpoint, an error or a pause comes first.
#[derive(Clone, Copy, Debug)]
pub enum Forward {
    Continue,
    Step(Step),
}

#[derive(Clone, Debug)]
pub enum Arrival {
    Stop(StopReason),
    /// The copy has only been renewed, to undo what a console did to it.
    GoOn(Forward),
}

/// A look for the last place to stop before some position.
#[derive(Clone, Debug)]
pub struct Search {
    /// `None` looks for a breakpoint.
    pub step: Option<Step>,
    pub first_segment: u64,
    pub before: Position,
    pub found: Option<(Position, StopReason)>,
}

#[derive(Clone, Debug)]
pub enum Goal {
    Forward(Forward),
    Reach(Position, Arrival),
    Search(Search),
}

impl Goal {
    pub const ENTRY: Goal = Goal::Reach(Position { part: 0, segment: 0, event: 0 }, Arrival::Stop(StopReason::Entry));

    pub fn back_from(before: Position, step: Option<Step>) -> Goal {
        Goal::Search(Search { step, first_segment: before.segment.saturating_sub(NEAR_SEGMENTS), before, found: None })
    }

    /// Returns where tracing must begin. Forwards, every line is traced.
    pub fn first_traced(&self) -> Option<Position> {
        match self {
            Goal::Forward(_) => None,
            Goal::Reach(position, _) => Some(Position { event: 0, ..*position }),
            Goal::Search(search) => Some(Position { segment: search.first_segment, event: 0, ..search.before }),
        }
    }
}

impl Search {
    /// Returns the goal that follows once this search has passed all its segments.
    pub fn conclude(self) -> Goal {
        let Position { part, .. } = self.before;
        let before = match self.found {
            Some((position, reason)) => return Goal::Reach(position, Arrival::Stop(reason)),
            None if self.first_segment > 0 => Position { part, segment: self.first_segment, event: 0 },
            None if part > 0 => Position { part: part - 1, segment: u64::MAX, event: 0 },
            None => return Goal::ENTRY,
        };
        Goal::Search(Search { step: self.step, first_segment: 0, before, found: None })
    }
}
