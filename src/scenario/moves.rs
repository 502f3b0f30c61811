//! What a scenario can ask a round to play, as data, and the Lua calls that mean the same.

use super::literals::table;
use crate::engine::{Buttons, Click, Input, Spin};
use crate::script::{Action, MAX_SEATS, lua_string};

/// Taps and clicks share a line until their list has this many characters.
const LINE_WIDTH: usize = 80;
/// Fewer clicks in a row are easier to read one by one than as a loop.
const CLICKS_IN_A_LOOP: usize = 4;

pub type SeatInputs = [Input; MAX_SEATS];

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Tap {
        seat: usize,
        buttons: Buttons,
    },
    Hold {
        inputs: SeatInputs,
        frames: u32,
    },
    WaitForTurn {
        seat: usize,
    },
    Drop {
        seat: usize,
    },
    /// Fails unless the seat's question has an enabled choice with this index.
    Answer {
        seat: usize,
        choice: usize,
    },
    Play {
        bots: [Option<String>; MAX_SEATS],
        frames: u32,
    },
}

impl Move {
    pub fn hold(seat: usize, input: impl Into<Input>, frames: u32) -> Move {
        let mut inputs = SeatInputs::default();
        inputs[seat] = input.into();
        Move::Hold { inputs, frames }
    }

    pub fn wait(frames: u32) -> Move {
        Move::Hold { inputs: SeatInputs::default(), frames }
    }

    /// The same bot plays each of these seats.
    pub fn play(seats: &[usize], bot: &str, frames: u32) -> Move {
        Move::Play { bots: std::array::from_fn(|seat| seats.contains(&seat).then(|| bot.into())), frames }
    }

    /// Returns one `Hold` for each run of frames that have the same inputs.
    pub fn holds(each_frame: impl IntoIterator<Item = SeatInputs>) -> Vec<Move> {
        let mut moves = Vec::new();
        for inputs in each_frame {
            match moves.last_mut() {
                Some(Move::Hold { inputs: held, frames }) if *held == inputs => *frames += 1,
                _ => moves.push(Move::Hold { inputs, frames: 1 }),
            }
        }
        moves
    }

    /// Returns `None` for a move whose length the game decides.
    pub fn frames(&self) -> Option<u32> {
        match self {
            Move::Hold { frames, .. } | Move::Play { frames, .. } => Some(*frames),
            Move::Tap { .. } | Move::WaitForTurn { .. } | Move::Drop { .. } | Move::Answer { .. } => None,
        }
    }

    /// Changes the length of a move that has one.
    pub fn lasting(mut self, length: u32) -> Move {
        if let Move::Hold { frames, .. } | Move::Play { frames, .. } = &mut self {
            *frames = length;
        }
        self
    }

    /// Returns the seat and the cell, if the move is one click and nothing else.
    fn as_click(&self) -> Option<(usize, Click)> {
        let Move::Hold { inputs, frames: 1 } = self else { return None };
        let (seat, click) = inputs.iter().enumerate().find_map(|(seat, input)| Some((seat, input.click?)))?;
        (*self == Move::hold(seat, click, 1) && click.choice().is_none()).then_some((seat, click))
    }
}

pub struct MoveWriter<'a> {
    /// The variable that holds seat 1's game.
    pub game: &'a str,
    pub actions: &'a [Action],
}

impl MoveWriter<'_> {
    /// Returns few lines: taps share a call, and repeats become loops.
    pub fn lines(&self, mut moves: &[Move]) -> Vec<String> {
        let mut lines = Vec::new();
        while !moves.is_empty() {
            let (line, used) = self.first_line(moves);
            lines.push(line);
            moves = &moves[used..];
        }
        let repeated = |same: &[String]| match same {
            [line] => line.clone(),
            _ => format!("for _ = 1, {} do {} end", same.len(), same[0]),
        };
        lines.chunk_by(|first, second| first == second).map(repeated).collect()
    }

    /// Returns a line, and how many moves it plays.
    fn first_line(&self, moves: &[Move]) -> (String, usize) {
        if let Move::Tap { seat, .. } = moves[0] {
            let taps = fitting(moves.iter().map_while(|next| match *next {
                Move::Tap { seat: other, buttons } if other == seat => Some(self.buttons(buttons)),
                _ => None,
            }));
            return (format!("{}:press({})", self.seat(seat), taps.join(", ")), taps.len());
        }
        if let Some((seat, _)) = moves[0].as_click() {
            let own = moves.iter().map_while(|next| next.as_click().filter(|(other, _)| *other == seat));
            let clicks = fitting(own.map(|(_, click)| table([click_arguments(click)])));
            let count = clicks.len();
            if count >= CLICKS_IN_A_LOOP {
                let call = format!("{}:click(table.unpack(at))", self.seat(seat));
                return (format!("for _, at in ipairs {} do {call} end", table(clicks)), count);
            }
        }
        (self.call(&moves[0]), 1)
    }

    pub fn call(&self, played: &Move) -> String {
        let game = self.game;
        if let Some((seat, click)) = played.as_click() {
            return format!("{}:click({})", self.seat(seat), click_arguments(click));
        }
        match played {
            Move::Tap { seat, buttons } => format!("{}:press({})", self.seat(*seat), self.buttons(*buttons)),
            Move::WaitForTurn { seat } => format!("{}:wait()", self.seat(*seat)),
            Move::Drop { seat } => format!("{}:drop()", self.seat(*seat)),
            Move::Answer { seat, choice } => format!("{}:answer({})", self.seat(*seat), choice + 1),
            Move::Hold { inputs, frames } => match without_unused_seats(inputs) {
                [] => format!("{game}:wait({frames})"),
                [Input { buttons, click: None }] => format!("{game}:hold({}, {frames})", self.buttons(*buttons)),
                all => format!("{game}:hold_all({}, {frames})", table(all.iter().map(|&it| self.seat_input(it)))),
            },
            Move::Play { bots, frames } => match without_unused_seats(bots) {
                [others @ .., Some(bot)] if others.iter().all(Option::is_none) => {
                    format!("{}:play({}, {frames})", self.seat(others.len()), lua_string(bot))
                }
                all => {
                    let players = all.iter().map(|bot| lua_string(bot.as_deref().unwrap_or("human")));
                    format!("{game}:play({}, {frames})", table(players))
                }
            },
        }
    }

    fn seat(&self, seat: usize) -> String {
        if seat == 0 { self.game.into() } else { format!("{}.opponents[{seat}]", self.game) }
    }

    fn seat_input(&self, Input { buttons, click }: Input) -> String {
        let buttons = self.buttons(buttons);
        match click {
            Some(click) if let Some(choice) = click.choice() => {
                format!("{{ buttons = {buttons}, answer = {} }}", choice + 1)
            }
            Some(click) => format!("{{ buttons = {buttons}, click = {{ {} }} }}", click_arguments(click)),
            None => buttons,
        }
    }

    fn buttons(&self, buttons: Buttons) -> String {
        let names = Buttons::NAMES.into_iter().chain(self.actions.iter().map(|action| action.name.as_str()));
        let held = names.enumerate().filter(|(index, _)| buttons.has(Buttons(1 << index)));
        let mut held = Vec::from_iter(held.map(|(_, name)| lua_string(name)));
        if held.len() == 1 { held.remove(0) } else { table(held) }
    }
}

fn without_unused_seats<T: Default + PartialEq>(seats: &[T]) -> &[T] {
    &seats[..seats.iter().rposition(|seat| *seat != T::default()).map_or(0, |last| last + 1)]
}

/// Takes the first items, as many as fit on a line.
fn fitting(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut width = 0;
    let fits = |item: &String| {
        let had_room = width < LINE_WIDTH;
        width += item.len() + 2;
        had_room
    };
    items.take_while(fits).collect()
}

fn click_arguments(Click { x, y, spin }: Click) -> String {
    if spin == Spin::Clockwise { format!("{x}, {y}, \"cw\"") } else { format!("{x}, {y}") }
}
