//! One seat's game: its state, and the edits that a mode may make to it.
//!
//! A game is a state machine. `Activity` is the next thing to do, and `wait` is the number of frames until then.
//! `step.rs` runs the machine, `control.rs` has the states of a falling capsule, and `resolution.rs` has those of
//! matching and falling cells. While a question is open the machine stands still, and `asking.rs` takes the input.

mod asking;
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
use super::{
    Bottle, Buttons, Capsule, Color, Display, Event, Hook, Kicks, ModeQuestion, Outcome, PlacedCell, Rules, Tiles,
};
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
    /// A question is open.
    Asking,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["waiting", "control", "resolving", "idle", "halted", "over", "asking"][self as usize]
    }
}

/// A change that a mode asks for. It takes effect when the hook returns. Of several requests, the one listed last wins.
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
    FillPreview,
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

/// What has occurred in a game so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encountered {
    pub pieces: bool,
    pub viruses: bool,
    /// `spawn` has returned no capsule at least once.
    pub shortage: bool,
    /// The smallest width and height that hold each of the game's capsules as it spawns.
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
    /// The mode decides the result of each search for matches, through [`Hook::FindMatches`].
    pub asks_for_matches: bool,
    /// The mode has `on_move`, so moves give [`Hook::Move`].
    pub watches_moves: bool,
    /// With `None`, the team is the seat's number.
    pub team: Option<u8>,

    /// The preview queue. It may be longer than `rules.preview`.
    next: VecDeque<Capsule>,
    encountered: Encountered,
    bottle: Bottle,
    capsule: Option<Capsule>,
    kicks: Rc<Kicks>,
    score: i64,
    status: Status,
    frame: u32,
    capsules: u32,
    cursor: (i32, i32),
    spilled: Option<Bottle>,
    question: Option<Box<ModeQuestion>>,
    /// The buttons of the latest frame, and those of them that went down on it.
    down: Buttons,
    pressed: Buttons,

    activity: Activity,
    wait: u32,
    pilot: Pilot,
    /// This frame's buttons, until the activity has handled them.
    unused_buttons: Option<Buttons>,
    hooks: VecDeque<Hook>,
    request: Option<ModeRequest>,
    /// The last call of `spawn` returned no capsule.
    supply_ended: bool,
    /// `on_capsule` has not been called for this capsule yet.
    fresh_capsule: bool,
    matched: Vec<PlacedCell>,
    /// Frames of `pop_delay` that a late search has already used.
    late_search_frames: i32,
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
            watches_moves: false,
            encountered: Encountered::default(),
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
            question: None,
            down: Buttons::NONE,
            pressed: Buttons::NONE,
            activity: Activity::Setup,
            wait: 0,
            pilot: Pilot::new(&rules),
            unused_buttons: None,
            hooks: VecDeque::new(),
            request: None,
            supply_ended: false,
            fresh_capsule: false,
            matched: Vec::new(),
            late_search_frames: 0,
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
        self.encountered.viruses |= self.had_viruses;
        self.mark_changed();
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

    /// Returns true if a visible cell rests just under the neck, so that the player is close to topping out.
    pub fn near_neck(&self) -> bool {
        let left = self.rules.spawn_x.clamp(1, self.bottle.width() - 1);
        let rows = (self.bottle.height() / 5).clamp(1, 3);
        let crowded = |bottle: &Bottle| {
            let mut close = (1..=rows).flat_map(|y| [(left, y), (left + 1, y)]);
            close.any(|(x, y)| bottle.get(x, y).is_some() && !bottle.has_wall(x, y) && !self.display.hides(x, y))
        };
        match self.phase() {
            Phase::Halted | Phase::Over | Phase::Asking => false,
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
        if let Some(capsule) = &capsule {
            self.note_body(capsule);
        }
        self.fresh_capsule |= self.capsule.is_none();
        self.capsule = capsule;
        self.mark_changed();
    }

    pub fn next(&self) -> &VecDeque<Capsule> {
        &self.next
    }

    pub fn set_next(&mut self, queue: Vec<Capsule>) {
        for capsule in &queue {
            self.meet(capsule);
        }
        self.next = queue.into();
    }

    /// Records a capsule that is shown beside the bottle, so that the layout makes room for it.
    pub fn meet(&mut self, capsule: &Capsule) {
        let (width, height) = capsule.size();
        self.encountered.size = (self.encountered.size.0.max(width), self.encountered.size.1.max(height));
        self.note_body(capsule);
    }

    fn note_body(&mut self, capsule: &Capsule) {
        let is_first_piece = capsule.is_piece() && !std::mem::replace(&mut self.encountered.pieces, true);
        if (is_first_piece || self.kicks.lacks(capsule)) && !self.hooks.contains(&Hook::NewShape) {
            self.hooks.push_front(Hook::NewShape);
        }
    }

    /// The capsule in play, and those that a player can see coming.
    pub fn capsules_in_play(&self) -> impl Iterator<Item = &Capsule> {
        self.capsule.iter().chain(self.next.iter().take(self.rules.preview as usize + 1))
    }

    pub fn met(&self) -> Encountered {
        Encountered { viruses: self.encountered.viruses || self.bottle.has_viruses(), ..self.encountered }
    }

    /// The buttons of the current frame, or between frames those of the last one.
    pub fn held(&self) -> Buttons {
        self.unused_buttons.unwrap_or(self.pilot.held)
    }

    /// The buttons that went down on the current frame, or between frames on the last one.
    pub fn pressed(&self) -> Buttons {
        self.pressed
    }

    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            self.bottle.follow(&rules);
            self.rules = rules;
            self.mark_changed();
        }
    }

    /// A capsule of these colours at the spawn position.
    pub fn spawned(&self, colors: [Color; 2]) -> Capsule {
        Capsule::horizontal(self.rules.spawn_x, self.rules.spawn_y, colors)
    }

    pub fn set_kicks(&mut self, kicks: Rc<Kicks>) {
        self.kicks = kicks;
        self.mark_changed();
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

    /// Adds an event that a mode caused. The number in a frame is limited, since a script can cause millions.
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

    #[inline]
    pub fn phase(&self) -> Phase {
        if self.question.is_some() { Phase::Asking } else { self.phase_of_activity() }
    }

    /// The phase as it will be once any question has been answered.
    fn phase_of_activity(&self) -> Phase {
        match self.activity {
            _ if self.status != Status::Playing => Phase::Over,
            Activity::Setup | Activity::FillPreview | Activity::Deal | Activity::Enter => Phase::Waiting,
            Activity::Control | Activity::Land | Activity::Overflow => Phase::Control,
            Activity::Idle => Phase::Idle,
            Activity::Halted => Phase::Halted,
            _ => Phase::Resolving,
        }
    }

    /// The size of the area that can be clicked: the tiles if there are any, or else the bottle.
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
        let size = self.cursor_size();
        if size <= 0 {
            return None;
        }
        let (width, height) = self.field_size();
        Some((self.cursor.0.clamp(1, width - size + 1), self.cursor.1.clamp(1, height - size + 1)))
    }

    pub fn set_cursor(&mut self, x: i32, y: i32) {
        self.cursor = (x, y);
    }

    pub fn request(&mut self, request: ModeRequest) {
        self.request = self.request.max(Some(request));
    }

    /// A counter that changes whenever anything but the buttons may have changed where the capsule can go.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Call after any change to the bottle, the capsule, the kicks or the rules.
    fn mark_changed(&mut self) {
        self.space = None;
        self.revision = self.revision.wrapping_add(1);
    }

    /// Ends a game that is still being played.
    pub fn end(&mut self, status: Status) {
        if self.status == Status::Playing {
            self.status = status;
            self.hooks.clear();
            self.question = None;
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
