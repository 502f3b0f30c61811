//! Makes up a game's moves as it is played.
//!
//! A *tactic* is a few moves with a purpose, such as to push a capsule against a wall. Each game uses only some tactics
//! and some buttons. That reaches more than an even mix does, in which one tactic undoes the work of another.

use std::collections::VecDeque;

use super::dice::Dice;
use crate::engine::{Buttons, Click, Event, Game, Hint, Input, Phase, Spin};
use crate::mods::catalogue;
use crate::round::Round;
use crate::scenario::moves::Move;
use crate::script::{HINT_ACTION, Player};

/// The longest that a bot plays while it waits for a moment.
const LONGEST_WAIT: u32 = 3000;

/// A moment at which a press is likely to matter.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    Event(&'static str),
    SecondWave,
    LastVirus,
    NearNeck,
    Halted,
}

pub const MOMENTS: [Moment; 14] = [
    Moment::Event("capsule"),
    Moment::Event("lock"),
    Moment::Event("match"),
    Moment::Event("pop"),
    Moment::Event("settle"),
    Moment::Event("clear"),
    Moment::Event("setup"),
    Moment::Event("garbage"),
    Moment::Event("attack"),
    Moment::Event("top_out"),
    Moment::SecondWave,
    Moment::LastVirus,
    Moment::NearNeck,
    Moment::Halted,
];

/// When a move stops.
#[derive(Clone, Copy, Debug)]
pub enum Until {
    End,
    /// At the first such moment in any seat, once the move has lasted this many frames, or when a question opens.
    Moment(Moment, u32),
}

impl Until {
    pub fn is_met(self, round: &Round, frames_played: u32) -> bool {
        let Until::Moment(moment, earliest) = self else { return false };
        // A bot would always take the first choice.
        if (0..round.seats()).any(|seat| round.game(seat).events.contains(&Event::Ask)) {
            return true;
        }
        let has_come = |game: &Game| match moment {
            Moment::Event(name) => game.events.iter().any(|event| event.name() == name),
            Moment::SecondWave => game.events.iter().any(|event| matches!(event, Event::Match(wave) if wave.chain > 1)),
            Moment::LastVirus => game.viruses_left() == 1 && game.phase() == Phase::Control,
            Moment::NearNeck => game.near_neck(),
            Moment::Halted => game.phase() == Phase::Halted,
        };
        frames_played >= earliest && (0..round.seats()).any(|seat| has_come(&round.game(seat)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tactic {
    /// Bots play for a while.
    Bots,
    /// Bots play up to some moment, and then something is pressed.
    Interrupt,
    /// Steers a capsule somewhere, often to a wall, and drops it.
    Place,
    /// Holds Down, up to some moment.
    Stack,
    Idle,
    Mash,
    /// Two presses, a few frames apart.
    Double,
    Click,
    FollowHint,
}

#[derive(Clone)]
pub struct Improviser {
    dice: Dice,
    /// The bots that may play.
    bots: Vec<String>,
    uses_bots: bool,
    /// How many more tactics to play.
    left: u32,
    queue: VecDeque<(Move, Until)>,
    /// These are chosen when the first tactic is, since they depend on the game. A more likely item is listed more often.
    tactics: Vec<Tactic>,
    buttons: Vec<Buttons>,
    /// Every seat does the same, which leads to draws.
    mirrors: bool,
}

/// Returns the seats that no bot has, and that are still playing.
fn free_seats(round: &Round) -> Vec<usize> {
    let is_free = |&seat: &usize| round.players()[seat] == Player::Human && round.game(seat).phase() != Phase::Over;
    (0..round.seats()).filter(is_free).collect()
}

pub fn suitable_bots(round: &Round) -> &'static [String] {
    if round.game(0).tiles.is_some() { &catalogue().exploring_tile_bots } else { &catalogue().exploring_capsule_bots }
}

impl Improviser {
    pub fn new(mut dice: Dice, tactics: u32, bots: Vec<String>, uses_bots: bool) -> Improviser {
        let mirrors = dice.one_in(3);
        let (queue, buttons) = (VecDeque::new(), Vec::new());
        Improviser { dice, bots, uses_bots, left: tactics, queue, tactics: Vec::new(), buttons, mirrors }
    }

    /// Plays these moves before any of its own.
    pub fn beginning_with(self, moves: impl IntoIterator<Item = (Move, Until)>) -> Improviser {
        Improviser { queue: moves.into_iter().collect(), ..self }
    }

    pub fn next(&mut self, round: &Round) -> Option<(Move, Until)> {
        if let Some(answer) = self.answer(round) {
            return Some((answer, Until::End));
        }
        while self.queue.is_empty() {
            self.left = self.left.checked_sub(1)?;
            self.add_tactic(round);
            // What the last press has started may take a while to show.
            if self.left == 0 {
                let frames = self.dice.spread(30, 400);
                self.add(Move::wait(frames));
            }
        }
        self.queue.pop_front()
    }

    /// Usually answers an open question, with any enabled choice. Otherwise the next move meets the question.
    fn answer(&mut self, round: &Round) -> Option<Move> {
        let seat = free_seats(round).into_iter().find(|&seat| round.game(seat).question().is_some())?;
        let game = round.game(seat);
        let choices = &game.question()?.choices;
        let enabled = Vec::from_iter((0..choices.len()).filter(|&index| choices[index].enabled));
        let may_answer = self.left > 0 && !self.dice.one_in(8);
        may_answer.then(|| Move::Answer { seat, choice: *self.dice.pick(&enabled) })
    }

    fn add(&mut self, next: Move) {
        self.queue.push_back((next, Until::End));
    }

    fn choose_style(&mut self, round: &Round) {
        let mode = round.mode();
        let has_capsules = round.game(0).tiles.is_none();
        let mut candidates = vec![Tactic::Idle, Tactic::Mash, Tactic::Double];
        if has_capsules {
            candidates.extend([Tactic::Place, Tactic::Place, Tactic::Stack]);
        }
        if mode.clicks {
            candidates.extend([Tactic::Click, Tactic::Click, Tactic::FollowHint]);
        }
        self.tactics = self.some_of(&candidates);
        if self.uses_bots {
            let others = self.tactics.len();
            self.tactics.extend([Tactic::Bots, Tactic::Interrupt, Tactic::Interrupt].repeat(others));
        }
        let standard = Vec::from_iter((0..Buttons::NAMES.len()).map(|index| Buttons(1 << index)));
        self.buttons = self.some_of(&standard);
        let actions = Vec::from_iter((0..mode.actions.len()).map(Buttons::action));
        if !actions.is_empty() && !self.dice.one_in(5) {
            let chosen = self.some_of(&actions);
            self.buttons.extend(chosen.repeat(1 + self.buttons.len() / chosen.len()));
        }
    }

    /// Returns about half of the items, and at least one.
    fn some_of<T: Copy>(&mut self, items: &[T]) -> Vec<T> {
        let chosen = Vec::from_iter(items.iter().copied().filter(|_| self.dice.one_in(2)));
        if chosen.is_empty() { vec![*self.dice.pick(items)] } else { chosen }
    }

    fn add_tactic(&mut self, round: &Round) {
        if self.tactics.is_empty() {
            self.choose_style(round);
        }
        let mut seats = free_seats(round);
        if seats.is_empty() {
            let frames = self.dice.spread(100, LONGEST_WAIT);
            return self.add(Move::wait(frames));
        }
        let everyone = seats.clone();
        if !self.mirrors {
            seats = vec![*self.dice.pick(&everyone)];
        }
        match *self.dice.pick(&self.tactics) {
            Tactic::Bots => {
                let frames = self.dice.spread(100, LONGEST_WAIT);
                self.let_bots_play(round, &everyone, frames, Until::End);
            }
            Tactic::Interrupt => {
                let until = Until::Moment(*self.dice.pick(&MOMENTS), self.dice.spread(1, 200));
                let frames = self.dice.spread(500, LONGEST_WAIT);
                self.let_bots_play(round, &everyone, frames, until);
                self.pause();
                self.burst(round, &seats);
            }
            Tactic::Place => self.place(&round.game(seats[0]), &seats),
            Tactic::Stack => {
                let frames = self.dice.spread(20, 1500);
                let until = Until::Moment(*self.dice.pick(&MOMENTS), self.dice.spread(1, frames));
                self.queue.push_back((hold(&seats, Buttons::DOWN, frames), until));
                if self.dice.one_in(2) {
                    self.burst(round, &seats);
                }
            }
            Tactic::Idle => {
                let frames = self.dice.spread(1, 2 * LONGEST_WAIT);
                self.add(Move::wait(frames));
            }
            Tactic::Mash => self.mash(&seats),
            Tactic::Double => self.double(&seats),
            Tactic::Click => self.click(&round.game(seats[0]), &seats),
            Tactic::FollowHint => self.follow_hint(round, &seats),
        }
    }

    fn burst(&mut self, round: &Round, seats: &[usize]) {
        match self.dice.between(1, 4) {
            1 if round.mode().clicks => self.click(&round.game(seats[0]), seats),
            2 => self.mash(seats),
            _ => self.double(seats),
        }
    }

    /// Half of the time, waits for a few frames.
    fn pause(&mut self) {
        if self.dice.one_in(2) {
            let frames = self.dice.spread(1, 30);
            self.add(Move::wait(frames));
        }
    }

    fn let_bots_play(&mut self, round: &Round, seats: &[usize], frames: u32, until: Until) {
        let usable = Vec::from_iter(suitable_bots(round).iter().filter(|bot| self.bots.contains(bot)));
        if usable.is_empty() {
            return if round.mode().clicks { self.follow_hint(round, seats) } else { self.mash(seats) };
        }
        let first = *self.dice.pick(&usable);
        // Sometimes all but one seat stand still.
        let only = (!self.mirrors && self.dice.one_in(4)).then(|| *self.dice.pick(seats));
        let bots = std::array::from_fn(|seat| {
            let bot = if self.mirrors { first } else { *self.dice.pick(&usable) };
            (seats.contains(&seat) && only.is_none_or(|only| only == seat)).then(|| bot.clone())
        });
        self.queue.push_back((Move::Play { bots, frames }, until));
    }

    fn tap(&mut self, seats: &[usize], buttons: Buttons) {
        if let &[seat] = seats {
            return self.add(Move::Tap { seat, buttons });
        }
        self.add(hold(seats, buttons, 1));
        self.add(Move::wait(1));
    }

    fn any_button(&mut self) -> Buttons {
        *self.dice.pick(&self.buttons)
    }

    fn turn(&mut self, seats: &[usize]) {
        let turn = *self.dice.pick(&[Buttons::CW, Buttons::CCW]);
        for _ in 0..*self.dice.pick(&[0, 0, 1, 1, 2]) {
            self.tap(seats, turn);
        }
    }

    fn place(&mut self, game: &Game, seats: &[usize]) {
        let seat = seats[0];
        self.add(Move::WaitForTurn { seat });
        // A capsule cannot move until it has left the neck.
        self.tap(seats, Buttons::DOWN);
        self.turn(seats);
        let side = *self.dice.pick(&[Buttons::LEFT, Buttons::RIGHT]);
        let half = game.field_size().0 as u32 / 2;
        for _ in 0..if self.dice.one_in(2) { half } else { self.dice.between(0, half) } {
            self.tap(seats, side);
        }
        if self.dice.one_in(3) {
            self.turn(seats);
        }
        if self.dice.one_in(4) {
            let button = self.any_button();
            self.tap(seats, button);
        }
        if game.rules.hard_drop && (seats.len() > 1 || self.dice.one_in(2)) {
            self.tap(seats, Buttons::HARD_DROP);
        } else if seats.len() > 1 {
            self.queue.push_back((hold(seats, Buttons::DOWN, 200), Until::Moment(Moment::Event("lock"), 1)));
        } else {
            self.add(Move::Drop { seat });
        }
    }

    fn mash(&mut self, seats: &[usize]) {
        for _ in 0..self.dice.spread(1, 12) {
            let mut buttons = self.any_button();
            if self.dice.one_in(4) {
                buttons |= self.any_button();
            }
            if self.dice.one_in(4) {
                let frames = self.dice.spread(1, 200);
                self.add(hold(seats, buttons, frames));
            } else {
                self.tap(seats, buttons);
            }
        }
    }

    fn double(&mut self, seats: &[usize]) {
        let first = self.any_button();
        let second = if self.dice.one_in(2) { first } else { self.any_button() };
        self.tap(seats, first);
        self.pause();
        for _ in 0..*self.dice.pick(&[1, 1, 1, 2, 5]) {
            self.tap(seats, second);
        }
    }

    fn click(&mut self, game: &Game, seats: &[usize]) {
        let (width, height) = game.field_size();
        for _ in 0..self.dice.spread(1, 16) {
            let [x, y] = [width, height].map(|size| match self.dice.between(1, 6) {
                1 => 1,
                2 => size as u8,
                _ => self.dice.between(1, size as u32) as u8,
            });
            let spin = if self.dice.one_in(4) { Spin::Clockwise } else { Spin::CounterClockwise };
            for _ in 0..*self.dice.pick(&[1, 1, 1, 1, 2, 4]) {
                self.add(hold(seats, Click { x, y, spin }, 1));
            }
            // Some modes take no click until the last one has had its effect.
            if game.tiles.is_none() && !self.dice.one_in(3) {
                self.add(Move::WaitForTurn { seat: seats[0] });
            }
        }
    }

    fn follow_hint(&mut self, round: &Round, seats: &[usize]) {
        let game = round.game(seats[0]);
        let Some(action) = round.mode().actions.iter().position(|action| action.name == HINT_ACTION) else {
            return self.click(&game, seats);
        };
        if let Some(Hint::Cell(x, y)) = game.display.hint {
            self.add(hold(seats, Click::left(x as u8, y as u8), 1));
            self.add(Move::WaitForTurn { seat: seats[0] });
        }
        self.tap(seats, Buttons::action(action));
    }
}

pub fn hold(seats: &[usize], input: impl Into<Input>, frames: u32) -> Move {
    let input = input.into();
    let inputs = std::array::from_fn(|seat| if seats.contains(&seat) { input } else { Input::default() });
    Move::Hold { inputs, frames }
}

/// Returns the moves that are each a whole game by themselves: every bot, holding Down and doing nothing.
pub fn whole_games(round: &Round, frames: u32) -> Vec<Move> {
    let seats = free_seats(round);
    let mut games = Vec::new();
    if !seats.is_empty() {
        let bots = suitable_bots(round);
        games.extend(bots.iter().map(|bot| Move::play(&seats, bot, frames)));
        // The same bot in every seat leads to a draw, so these two games have a winner.
        if let (Some(strongest), [first, _, ..]) = (bots.last(), &seats[..]) {
            games.push(Move::play(&[*first], strongest, frames));
            let bot = |seat: usize| seats.contains(&seat).then(|| bots[seat % bots.len()].clone());
            games.push(Move::Play { bots: std::array::from_fn(bot), frames });
        }
        games.push(hold(&seats, Buttons::DOWN, frames));
    }
    games.push(Move::wait(frames));
    games
}
