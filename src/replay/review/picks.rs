//! Chooses the mistakes that teach most.
//!
//! One error often costs time again and again: a clear stays missed for several capsules, or a bad move starts a pile that
//! later reaches the neck. So mistakes are first sorted into *problems*. The costliest problems are shown, each by the
//! move that caused it.

use super::reason::neck_room;
use super::{Pick, ReasonKind, ReviewedMove};
use crate::engine::{Shape, sort_by_key};

const MAX_PICKS: usize = 3;
/// A cause is looked for among this many earlier capsules.
const MEMORY: usize = 60;
/// A move that is made with this few free rows under the neck is forced by the moves before it.
const CRAMPED_ROWS: i32 = 1;

pub fn choose(moves: &[ReviewedMove]) -> Vec<Pick> {
    let mut problems: Vec<Vec<usize>> = Vec::new();
    let mut problem_of = vec![None; moves.len()];
    for index in (0..moves.len()).filter(|&index| moves[index].is_mistake()) {
        let problem = related_mistake(moves, index).and_then(|earlier| problem_of[earlier]).unwrap_or(problems.len());
        if problem == problems.len() {
            problems.push(Vec::new());
        }
        problems[problem].push(index);
        problem_of[index] = Some(problem);
    }
    sort_by_key(&mut problems, |problem| -cost(&moves[costliest(moves, problem.iter().copied()).unwrap_or(0)]));
    let mut picks = Vec::from_iter(problems.iter().take(MAX_PICKS).map(|problem| cause(moves, problem)));
    sort_by_key(&mut picks, |pick| -cost(&moves[pick.index]));
    picks
}

/// In milliseconds, so that it can be a key.
fn cost(reviewed: &ReviewedMove) -> i64 {
    (reviewed.seconds_lost * 1000.0) as i64
}

fn costliest(moves: &[ReviewedMove], indices: impl Iterator<Item = usize>) -> Option<usize> {
    indices.min_by_key(|&index| -cost(&moves[index]))
}

fn is_at_the_neck(mistake: &ReviewedMove) -> bool {
    mistake.fault.as_ref().is_some_and(|fault| {
        fault.reason.kind == ReasonKind::BlockedNeck || neck_room(&mistake.bottle, &fault.game.rules) <= CRAMPED_ROWS
    })
}

/// Returns an earlier mistake that is part of the same problem.
fn related_mistake(moves: &[ReviewedMove], index: usize) -> Option<usize> {
    let mistake = &moves[index];
    let fault = mistake.fault.as_ref()?;
    let mut earlier = (index.saturating_sub(MEMORY)..index)
        .filter(|&earlier| moves[earlier].is_mistake() && moves[earlier].restarts == mistake.restarts);
    if !is_at_the_neck(mistake) {
        // A virus never moves. Another cell is the same one only if it is marked again soon.
        let is_same_cell = |earlier: usize, &(x, y): &(i32, i32)| match mistake.bottle.get(x, y) {
            Some(cell) => {
                moves[earlier].bottle.get(x, y) == Some(cell) && (cell.shape == Shape::Virus || index - earlier <= 8)
            }
            None => false,
        };
        return earlier.rfind(|&earlier| {
            let marked = moves[earlier].reason().map_or(&[][..], |reason| &reason.cells);
            moves[earlier].better == mistake.better
                || fault.reason.cells.iter().any(|cell| marked.contains(cell) && is_same_cell(earlier, cell))
        });
    }
    let neck = fault.game.rules.spawn_x..=fault.game.rules.spawn_x + 1;
    let is_in_the_pile = |earlier: &usize| {
        moves[*earlier].played.cells().any(|placed| {
            let now = mistake.bottle.get(placed.x, placed.y);
            neck.contains(&placed.x) && now.is_some_and(|cell| cell.color == placed.cell.color)
        })
    };
    let (at_the_neck, lower): (Vec<_>, Vec<_>) = earlier
        .filter(|earlier| is_in_the_pile(earlier) || is_at_the_neck(&moves[*earlier]) && index - earlier <= 8)
        .partition(|&earlier| is_at_the_neck(&moves[earlier]));
    at_the_neck.last().copied().or(costliest(moves, lower.into_iter()))
}

/// The cause is the first of a problem's mistakes that costs at least half as much as its costliest. Mistakes at the neck
/// cost far more than any other, so they count only if the problem has no other.
fn cause(moves: &[ReviewedMove], problem: &[usize]) -> Pick {
    let (at_the_neck, lower): (Vec<usize>, Vec<usize>) =
        problem.iter().partition(|&&index| is_at_the_neck(&moves[index]));
    let Some(worst) = costliest(moves, lower.iter().copied()) else { return Pick { index: problem[0], led_to: None } };
    let index = lower.into_iter().find(|&index| 2 * cost(&moves[index]) >= cost(&moves[worst])).unwrap_or(worst);
    let is_in_neck_columns = moves[index].fault.as_ref().is_some_and(|fault| {
        moves[index].played.cells().any(|placed| (0..=1).contains(&(placed.x - fault.game.rules.spawn_x)))
    });
    let led_to = at_the_neck.into_iter().find(|&later| is_in_neck_columns && later > index);
    Pick { index, led_to: led_to.map(|later| moves[later].capsule) }
}
