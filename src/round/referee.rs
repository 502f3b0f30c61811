//! What passes between seats: garbage and endings.

use std::rc::Rc;

use crate::engine::{Phase, Status};
use crate::script::Seat;

#[inline]
pub fn deliver_garbage(seats: &[Rc<Seat>]) {
    for (sender, seat) in seats.iter().enumerate() {
        if seat.game.borrow().garbage.outgoing.is_empty() {
            continue;
        }
        let outgoing = std::mem::take(&mut seat.game.borrow_mut().garbage.outgoing);
        let in_play = |&seat: &usize| !matches!(seats[seat].game.borrow().phase(), Phase::Over | Phase::Halted);
        let next = (1..seats.len()).map(|step| (sender + step) % seats.len()).find(in_play);
        for (target, colors) in outgoing {
            if let Some(target) = target.or(next) {
                seats[target].game.borrow_mut().garbage.receive(&colors);
            }
        }
    }
}

/// A win defeats the others, the last seat left wins, and seats that end alike on one frame draw.
#[inline]
pub fn apply_endings(seats: &[Rc<Seat>], ended: &mut [bool]) {
    let status = |seat: usize| seats[seat].game.borrow().status();
    if (0..seats.len()).all(|seat| ended[seat] || status(seat) == Status::Playing) {
        return;
    }
    let with = |wanted| (0..seats.len()).filter(|&seat| !ended[seat] && status(seat) == wanted).collect::<Vec<_>>();
    let (won, lost, drew, playing) = (with(Status::Won), with(Status::Lost), with(Status::Draw), with(Status::Playing));
    let declare =
        |chosen: &[usize], status| chosen.iter().for_each(|&seat| seats[seat].game.borrow_mut().overrule(status));
    if !won.is_empty() {
        declare(&playing, Status::Lost);
        if won.len() > 1 {
            declare(&won, Status::Draw);
        }
    } else if playing.len() == 1 {
        declare(&playing, if drew.is_empty() { Status::Won } else { Status::Draw });
    } else if playing.is_empty() && drew.is_empty() && lost.len() > 1 {
        declare(&lost, Status::Draw);
    }
    (0..seats.len()).for_each(|seat| ended[seat] = status(seat) != Status::Playing);
}
