//! What passes between seats: garbage and endings.

use std::rc::Rc;

use crate::engine::{Attack, Phase, Status, Teams};
use crate::script::Seat;

fn teams(seats: &[Rc<Seat>]) -> Teams {
    Teams::of(seats.iter().map(|seat| seat.game.borrow()))
}

#[inline]
pub fn deliver_garbage(seats: &[Rc<Seat>]) {
    for (sender, seat) in seats.iter().enumerate() {
        if seat.game.borrow().garbage.outgoing.is_empty() {
            continue;
        }
        let outgoing = std::mem::take(&mut seat.game.borrow_mut().garbage.outgoing);
        let in_play = |&seat: &usize| !matches!(seats[seat].game.borrow().phase(), Phase::Over | Phase::Halted);
        let (teams, onwards) = (teams(seats), (1..seats.len()).map(|step| (sender + step) % seats.len()));
        let next = onwards.filter(|&seat| !teams.together(sender, seat)).find(in_play);
        for (target, colors) in outgoing {
            if let Some(target) = target.or(next) {
                seats[target].game.borrow_mut().garbage.receive(&colors);
                let mut game = seat.game.borrow_mut();
                game.tallies.add_garbage(colors.len() as u32);
                game.garbage.last_sent = Some(Attack { frame: game.frame(), target, colors });
            }
        }
    }
}

/// A win is the team's and defeats the others, the last team left wins, and teams that end alike on one frame draw.
#[inline]
pub fn apply_endings(seats: &[Rc<Seat>], ended: &mut [bool]) {
    let status = |seat: usize| seats[seat].game.borrow().status();
    // A change of team may leave one team in play, so this goes on even when no seat has just ended.
    if (0..seats.len()).all(|seat| status(seat) == Status::Playing) {
        return;
    }
    let (teams, everyone) = (teams(seats), Vec::from_iter(0..seats.len()));
    let with = |wanted| (0..seats.len()).filter(|&seat| !ended[seat] && status(seat) == wanted).collect::<Vec<_>>();
    let (won, lost, drew, playing) = (with(Status::Won), with(Status::Lost), with(Status::Draw), with(Status::Playing));
    let one_team = |chosen: &[usize]| chosen.iter().all(|&seat| teams.together(seat, chosen[0]));
    let overrule = |seat: usize, ending| {
        if status(seat) != ending {
            seats[seat].game.borrow_mut().overrule(ending);
        }
    };
    // For the whole teams of these seats, members who are already out included.
    let declare = |chosen: &[usize], ending| {
        chosen.iter().flat_map(|&seat| teams.members(seat)).for_each(|seat| overrule(seat, ending));
    };
    if !won.is_empty() {
        declare(&won, if one_team(&won) { Status::Won } else { Status::Draw });
        with(Status::Playing).into_iter().for_each(|seat| overrule(seat, Status::Lost));
    } else if playing.is_empty() {
        declare(if drew.is_empty() && !one_team(&lost) { &lost } else { &drew }, Status::Draw);
    } else if one_team(&playing) && !one_team(&everyone) {
        match drew.iter().all(|&seat| teams.together(seat, playing[0])) {
            true => declare(&playing, Status::Won),
            false => declare(&[playing, drew].concat(), Status::Draw),
        }
    }
    (0..seats.len()).for_each(|seat| ended[seat] = status(seat) != Status::Playing);
}
