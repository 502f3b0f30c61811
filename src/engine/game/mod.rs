//! One seat's game: its state, and the edits that a mode may make to it.

mod control;
mod detaching;
mod encoding;
mod garbage;
mod planning;
mod resolution;
mod step;
mod tally;

use std::collections::VecDeque;
use std::rc::Rc;

use super::pilot::Pilot;
use super::space::Space;
use super::{Bottle, Buttons, Capsule, Color, Display, Event, Hook, Kicks, Outcome, PlacedCell, Rules, Tiles};
pub use garbage::Attack;
pub use garbage::Garbage;
use tally::Tallies;
pub use tally::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost,
    Draw,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["playing", "won", "lost", "draw"][self as usize]
    }
}

/// What a game is doing, as modes and players see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before a capsule comes under control.
    Waiting,
    Control,
    Resolving,
    /// There is no capsule to deal.
    Idle,
    Halted,
    Over,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["waiting", "control", "resolving", "idle", "halted", "over"][self as usize]
    }
}

/// A change of course that a mode asks for. It takes effect when the hook returns; the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModeRequest {
    Resolve,
    Halt,
    Restart,
    Draw,
    Lose,
    Win,
}

/// What happens next, once `wait` has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Activity {
    Setup,
    Stock,
    Deal,
    Enter,
    Control,
    Land,
    Overflow,
    /// The loose parts of a piece fall before the first search.
    Split,
    Fall,
    Search,
    LateSearch,
    Matched,
    Pop,
    Cleared,
    Settle,
    Settled,
    Idle,
    Halted,
}

/// What a game has had in it so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Met {
    pub pieces: bool,
    pub viruses: bool,
    /// `spawn` has said that it has no capsule.
    pub shortage: bool,
    /// The box that holds any of its capsules as it appears.
    pub size: (i32, i32),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Rules,
    pub tiles: Option<Tiles>,
    pub garbage: Garbage,
    pub display: Display,
    pub tallies: Tallies,
    /// What happened on this frame.
    pub events: Vec<Event>,
    /// The player had help, so the game sets no record.
    pub assisted: bool,
    /// The mode has the last word on each search.
    pub asks_for_matches: bool,
    /// `None` is the team of the seat's own number.
    pub team: Option<u8>,

    /// The preview queue. It may be longer than `rules.preview`.
    next: VecDeque<Capsule>,
    met: Met,
    bottle: Bottle,
    capsule: Option<Capsule>,
    kicks: Rc<Kicks>,
    score: i64,
    status: Status,
    frame: u32,
    capsules: u32,
    cursor: (i32, i32),
    spilled: Option<Bottle>,

    activity: Activity,
    wait: u32,
    pilot: Pilot,
    /// This frame's buttons, until the activity has had them.
    unused_buttons: Option<Buttons>,
    hooks: VecDeque<Hook>,
    request: Option<ModeRequest>,
    /// `spawn` has just said that it has no capsule.
    supply_ended: bool,
    /// The capsule has not had its `on_capsule`.
    fresh_capsule: bool,
    matched: Vec<PlacedCell>,
    /// Frames of `pop_delay` that a late search has already used.
    frames_borrowed: i32,
    outcome: Outcome,
    /// There was a virus for this resolution to remove.
    had_viruses: bool,
    /// `None` after the bottle or the capsule was edited.
    space: Option<Space>,
    revision: u32,
}

impl Game {
    /// A game at frame 0. [`Game::resume`] sets it up.
    pub fn new(rules: Rules, kicks: Rc<Kicks>) -> Game {
        Game {
            next: VecDeque::new(),
            tiles: None,
            garbage: Garbage::default(),
            display: Display::default(),
            tallies: Tallies::default(),
            events: Vec::new(),
            assisted: false,
            asks_for_matches: false,
            met: Met::default(),
            team: None,
            bottle: Bottle::new(&rules),
            capsule: None,
            kicks,
            score: 0,
            status: Status::Playing,
            frame: 0,
            capsules: 0,
            cursor: (1, 1),
            spilled: None,
            activity: Activity::Setup,
            wait: 0,
            pilot: Pilot::new(&rules),
            unused_buttons: None,
            hooks: VecDeque::new(),
            request: None,
            supply_ended: false,
            fresh_capsule: false,
            matched: Vec::new(),
            frames_borrowed: 0,
            outcome: Outcome::default(),
            had_viruses: false,
            space: None,
            revision: 0,
            rules,
        }
    }

    pub fn bottle(&self) -> &Bottle {
        &self.bottle
    }

    pub fn bottle_mut(&mut self) -> &mut Bottle {
        self.had_viruses |= self.bottle.has_viruses();
        self.met.viruses |= self.had_viruses;
        self.touch();
        &mut self.bottle
    }

    /// What the bottle held when it overflowed and was emptied.
    pub fn spilled(&self) -> Option<&Bottle> {
        self.spilled.as_ref()
    }

    /// The viruses left, counted before a lost bottle is emptied.
    pub fn viruses_left(&self) -> u32 {
        self.spilled().unwrap_or(&self.bottle).viruses()
    }

    /// The cells that are matched and about to be removed.
    pub fn matched(&self) -> &[PlacedCell] {
        &self.matched
    }

    /// Whether something rests in view close under the neck of a bottle that capsules fall into.
    pub fn near_neck(&self) -> bool {
        let (left, rows) =
            (self.rules.spawn_x.clamp(1, self.bottle.width() - 1), (self.bottle.height() / 5).clamp(1, 3));
        let crowded = |bottle: &Bottle| {
            let mut close = (1..=rows).flat_map(|y| [(left, y), (left + 1, y)]);
            close.any(|(x, y)| bottle.get(x, y).is_some() && !bottle.has_wall(x, y) && !self.display.hides(x, y))
        };
        match self.phase() {
            Phase::Halted | Phase::Over => false,
            _ if self.capsules == 0 || !crowded(&self.bottle) => false,
            Phase::Resolving => {
                let mut fallen = self.bottle.clone();
                while fallen.fall() {}
                crowded(&fallen)
            }
            _ => true,
        }
    }

    pub fn capsule(&self) -> Option<Capsule> {
        self.capsule
    }

    /// Replaces, adds or removes the capsule in play.
    pub fn set_capsule(&mut self, capsule: Option<Capsule>) {
        capsule.inspect(|capsule| self.meet_body(capsule));
        self.fresh_capsule |= self.capsule.is_none();
        self.capsule = capsule;
        self.touch();
    }

    pub fn next(&self) -> &VecDeque<Capsule> {
        &self.next
    }

    pub fn set_next(&mut self, queue: Vec<Capsule>) {
        queue.iter().for_each(|capsule| self.meet(capsule));
        self.next = queue.into();
    }

    /// Notes a capsule that is shown beside the bottle.
    pub fn meet(&mut self, capsule: &Capsule) {
        let (width, height) = capsule.size();
        self.met.size = (self.met.size.0.max(width), self.met.size.1.max(height));
        self.meet_body(capsule);
    }

    fn meet_body(&mut self, capsule: &Capsule) {
        if capsule.is_piece() && !std::mem::replace(&mut self.met.pieces, true) {
            self.hooks.push_front(Hook::FirstPiece);
        }
    }

    pub fn met(&self) -> Met {
        Met { viruses: self.met.viruses || self.bottle.has_viruses(), ..self.met }
    }

    /// The buttons of the frame that is being played, or else of the last.
    pub fn held(&self) -> Buttons {
        self.unused_buttons.unwrap_or(self.pilot.held)
    }

    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            self.bottle.follow(&rules);
            self.rules = rules;
            self.touch();
        }
    }

    /// A capsule of these colours where the rules have it appear.
    pub fn spawned(&self, colors: [Color; 2]) -> Capsule {
        Capsule::horizontal(self.rules.spawn_x, self.rules.spawn_y, colors)
    }

    pub fn set_kicks(&mut self, kicks: Rc<Kicks>) {
        self.kicks = kicks;
        self.touch();
    }

    pub fn score(&self) -> i64 {
        self.score
    }

    pub fn set_score(&mut self, score: i64) {
        let change = score.saturating_sub(std::mem::replace(&mut self.score, score));
        match self.events.last_mut() {
            Some(Event::Score(earlier)) => *earlier = earlier.saturating_add(change),
            _ if change != 0 => self.report(Event::Score(change)),
            _ => {}
        }
    }

    /// Adds an event that a mode caused. A frame keeps only so many, since a script can cause millions.
    pub fn report(&mut self, event: Event) {
        if self.events.len() < 256 {
            self.events.push(event);
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// How many capsules have come under control.
    pub fn capsules(&self) -> u32 {
        self.capsules
    }

    pub fn phase(&self) -> Phase {
        match self.activity {
            _ if self.status != Status::Playing => Phase::Over,
            Activity::Setup | Activity::Stock | Activity::Deal | Activity::Enter => Phase::Waiting,
            Activity::Control | Activity::Land | Activity::Overflow => Phase::Control,
            Activity::Idle => Phase::Idle,
            Activity::Halted => Phase::Halted,
            _ => Phase::Resolving,
        }
    }

    /// The size of what clicks land on: the tiles if there are any, or else the bottle.
    pub fn field_size(&self) -> (i32, i32) {
        self.tiles.as_ref().map_or((self.rules.width, self.rules.height), |tiles| (tiles.width(), tiles.height()))
    }

    /// The side of the block that the cursor covers. 0 if there is no cursor; tiles always have one.
    pub fn cursor_size(&self) -> i32 {
        let (width, height) = self.field_size();
        self.rules.cursor.max(i32::from(self.tiles.is_some())).min(width).min(height)
    }

    /// The top left cell of the cursor's block.
    pub fn cursor(&self) -> Option<(i32, i32)> {
        let ((width, height), size) = (self.field_size(), self.cursor_size());
        (size > 0).then(|| (self.cursor.0.clamp(1, width - size + 1), self.cursor.1.clamp(1, height - size + 1)))
    }

    pub fn set_cursor(&mut self, x: i32, y: i32) {
        self.cursor = (x, y);
    }

    pub fn request(&mut self, request: ModeRequest) {
        self.request = self.request.max(Some(request));
    }

    /// Changes whenever something other than the buttons may have changed where the capsule can go.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Notes a change to the bottle, the capsule, the kicks or the rules.
    fn touch(&mut self) {
        self.space = None;
        self.revision = self.revision.wrapping_add(1);
    }

    /// Ends a game that is still being played.
    pub fn end(&mut self, status: Status) {
        if self.status == Status::Playing {
            self.status = status;
            self.hooks.clear();
            self.events.push(Event::End(status));
        }
    }

    /// Changes an ending, for when several seats end on one frame.
    pub fn overrule(&mut self, status: Status) {
        self.events.retain(|event| !matches!(event, Event::End(_)));
        self.status = Status::Playing;
        self.end(status);
    }
}
