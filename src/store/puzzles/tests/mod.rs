mod codes;
mod saving;

use super::Puzzle;
use crate::engine::{Bottle, Capsule, Cell, Random, Shape};

fn puzzle(picture: &str, capsules: &[usize]) -> Puzzle {
    let capsules = capsules.iter().map(|&number| Capsule::colors_of_number(number, 3).unwrap()).collect();
    Puzzle::new(Bottle::from_picture(picture, &Puzzle::rules()).unwrap(), capsules)
}

/// A random puzzle, from an empty bottle to a full one, with every kind of cell.
fn any_puzzle(random: &mut Random) -> Puzzle {
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    let mut puzzle = puzzle("", &Vec::from_iter((0..=below(Puzzle::MAX_CAPSULES)).map(|_| below(9))));
    for _ in 0..[0, 5, 60, 900][below(4)] {
        let colored = Cell::new(Puzzle::COLORS[below(3)], Shape::ALL[below(6)]);
        let cell = [Cell::WALL, Cell::STONE].get(below(8)).copied().unwrap_or(colored);
        puzzle.bottle.set(1 + below(8) as i32, 1 + below(16) as i32, Some(cell));
    }
    puzzle
}
