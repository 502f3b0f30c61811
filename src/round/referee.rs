//! The rules between seats: who receives garbage, and how one seat's ending decides the others'.

use std::rc::Rc;

use crate::engine::{Attack, Phase, Status, Teams};
use crate::script::Seat;

fn teams(seats: &[Rc<Seat>]) -> Teams {
    Teams::of(seats.iter().map(|seat| seat.game.borrow()))
}

/// Returns the first seat after `sender` that is on another team and still in play.
fn next_opponent(seats: &[Rc<Seat>], sender: usize) -> Option<usize> {
    let teams = teams(seats);
    let is_in_play = |seat: usize| !matches!(seats[seat].game.borrow().phase(), Phase::Over | Phase::Halted);
    let mut others = (1..seats.len()).map(|step| (sender + step) % seats.len());
    others.find(|&seat| !teams.together(sender, seat) && is_in_play(seat))
}

/// Garbage that names no target goes to the sender's next opponent.
#[inline]
pub fn deliver_garbage(seats: &[Rc<Seat>]) {
    for (sender, seat) in seats.iter().enumerate() {
        if seat.game.borrow().garbage.outgoing.is_empty() {
            continue;
        }
        let outgoing = std::mem::take(&mut seat.game.borrow_mut().garbage.outgoing);
        let default_target = next_opponent(seats, sender);
        for (target, colors) in outgoing {
            if let Some(target) = target.or(default_target) {
                seats[target].game.borrow_mut().garbage.receive(&colors);
                let mut game = seat.game.borrow_mut();
                game.tallies.add_garbage(colors.len() as u32);
                game.garbage.last_sent = Some(Attack { frame: game.frame(), target, colors });
            }
        }
    }
}

/// Applies three rules, and updates `ended`:
/// - When a seat wins, its whole team wins, and the other seats lose.
/// - The last team in play wins.
/// - Teams that win on the same frame draw. So do the last teams if they lose on the same frame.
#[inline]
pub fn apply_endings(seats: &[Rc<Seat>], ended: &mut [bool]) {
    let status = |seat: usize| seats[seat].game.borrow().status();
    // A change of team may leave only one team in play, so the rules apply even if no seat has just ended.
    if (0..seats.len()).all(|seat| status(seat) == Status::Playing) {
        return;
    }
    let teams = teams(seats);
    let everyone = Vec::from_iter(0..seats.len());
    // These lists leave out the seats that ended on an earlier frame.
    let seats_with = |wanted| Vec::from_iter((0..seats.len()).filter(|&seat| !ended[seat] && status(seat) == wanted));
    let won = seats_with(Status::Won);
    let lost = seats_with(Status::Lost);
    let drew = seats_with(Status::Draw);
    let playing = seats_with(Status::Playing);

    let are_one_team = |chosen: &[usize]| chosen.iter().all(|&seat| teams.together(seat, chosen[0]));
    let end_seat = |seat: usize, ending| {
        if status(seat) != ending {
            seats[seat].game.borrow_mut().overrule(ending);
        }
    };
    // This includes the members who are already out.
    let end_teams_of = |chosen: &[usize], ending| {
        for member in chosen.iter().flat_map(|&seat| teams.members(seat)) {
            end_seat(member, ending);
        }
    };
    if !won.is_empty() {
        end_teams_of(&won, if are_one_team(&won) { Status::Won } else { Status::Draw });
        for seat in seats_with(Status::Playing) {
            end_seat(seat, Status::Lost);
        }
    } else if playing.is_empty() {
        end_teams_of(if drew.is_empty() && !are_one_team(&lost) { &lost } else { &drew }, Status::Draw);
    } else if are_one_team(&playing) && !are_one_team(&everyone) {
        if drew.iter().all(|&seat| teams.together(seat, playing[0])) {
            end_teams_of(&playing, Status::Won);
        } else {
            end_teams_of(&[playing, drew].concat(), Status::Draw);
        }
    }
    for seat in everyone {
        ended[seat] = status(seat) != Status::Playing;
    }
}
