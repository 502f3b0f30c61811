//! Numbers every action of a seat, for programs that learn. The order is: placements, clicks, the mode's own actions, and
//! waiting for one frame. While a question is open, an action's number is that of a choice.

use crate::engine::{Body, Capsule, Click, Dir, Game, ModeQuestion, Routes, Spin};
use crate::round::AgentAction;
use crate::script::ModeInfo;

/// The most orientations that a capsule can have at one position. A piece of six cells that cycles its colours has six.
const TURNS: usize = 6;
const SPINS: [Spin; 2] = [Spin::CounterClockwise, Spin::Clockwise];

pub struct Numbering<'a> {
    game: &'a Game,
    mode: &'a ModeInfo,
    width: usize,
    first_click: usize,
    first_action: usize,
    pub wait: usize,
}

impl<'a> Numbering<'a> {
    pub fn of(game: &'a Game, mode: &'a ModeInfo) -> Numbering<'a> {
        let (width, height) = game.field_size();
        let cells = (width * height) as usize;
        let first_click = if game.tiles.is_some() { 0 } else { cells * TURNS };
        let first_action = first_click + if mode.clicks { cells * SPINS.len() } else { 0 };
        let wait = first_action + mode.actions.len();
        Numbering { game, mode, width: width as usize, first_click, first_action, wait }
    }

    pub fn count(&self) -> usize {
        (self.wait + 1).max(ModeQuestion::MAX_CHOICES)
    }

    /// The number of each placement, in their order.
    pub fn of_placements(&self, routes: Option<&Routes>) -> Vec<usize> {
        let mut numbers = Vec::<usize>::new();
        let in_play = self.game.capsule().map(|capsule| capsule.body);
        let placements = routes.into_iter().flat_map(Routes::placements).filter(|_| self.first_click > 0);
        for (Capsule { x, y, body }, _) in placements {
            let first = ((y - 1) as usize * self.width + (x - 1) as usize) * TURNS;
            let turn = match body {
                Body::Piece(piece) => usize::from(piece.facing),
                Body::Pair(pair) => {
                    let is_swapped = !matches!(in_play, Some(Body::Pair(now)) if now.colors == pair.colors);
                    usize::from(pair.dir == Dir::Vertical) + 2 * usize::from(is_swapped)
                }
            };
            let mut free = (0..TURNS).map(|more| first + (turn + more) % TURNS);
            numbers.push(free.find(|number| !numbers.contains(number)).unwrap_or(first));
        }
        numbers
    }

    /// Sets the entry of each legal action to 1. `mask` has [`Numbering::count`] entries.
    pub fn mark_legal(&self, routes: Option<&Routes>, held_action: Option<usize>, mask: &mut [u8]) {
        if let Some(question) = self.game.question() {
            for (entry, choice) in mask.iter_mut().zip(&question.choices) {
                *entry = choice.enabled.into();
            }
            return;
        }
        let placements = self.of_placements(routes);
        mask[self.first_click..self.wait].fill(1);
        mask[self.wait] = u8::from(placements.is_empty() || held_action.is_some());
        if let Some(index) = held_action {
            mask[self.first_action + index] = 0;
        }
        for number in placements {
            mask[number] = 1;
        }
    }

    /// Returns the action, and true. If it is not legal, returns the first that is, and false.
    pub fn action(&self, number: i64, routes: Option<&Routes>, held_action: Option<usize>) -> (AgentAction, bool) {
        let mut mask = vec![0; self.count()];
        self.mark_legal(routes, held_action, &mut mask);
        let legal = usize::try_from(number).ok().filter(|&number| mask.get(number) == Some(&1));
        let number = legal.or_else(|| mask.iter().position(|&entry| entry == 1)).unwrap_or(self.wait);
        let action = if self.game.question().is_some() {
            AgentAction::Answer(number as u32)
        } else if number < self.first_click {
            AgentAction::PlaceNth(self.of_placements(routes).iter().position(|&it| it == number).unwrap_or(0))
        } else if number < self.first_action {
            let cell = (number - self.first_click) / SPINS.len();
            let spin = SPINS[(number - self.first_click) % SPINS.len()];
            AgentAction::Click(Click { x: (cell % self.width + 1) as u8, y: (cell / self.width + 1) as u8, spin })
        } else {
            let pressed = self.mode.actions.get(number - self.first_action);
            AgentAction::Hold { buttons: Vec::from_iter(pressed.map(|action| action.name.clone())), frames: 1 }
        };
        (action, legal.is_some())
    }
}
