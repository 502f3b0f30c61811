mod digest;
mod pieces;
mod random;
mod sorting;
mod standard_picture;

use proptest::test_runner::{Config, RngSeed};

use super::bottle::with_grid;
use super::{Body, Bottle, Capsule, Color, Outcome, Piece, Random, Turning};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

impl Bottle {
    pub(crate) fn run_length(&self) -> i32 {
        with_grid!(&self.0, grid => grid.match_rules.run() as i32)
    }

    pub(crate) fn place(&mut self, capsule: &Capsule) -> Option<Outcome> {
        let (after, outcome) = self.after(capsule)?;
        *self = after;
        Some(outcome)
    }
}

impl Capsule {
    pub fn moved(self, dx: i32, dy: i32) -> Capsule {
        Capsule { x: self.x + dx, y: self.y + dy, ..self }
    }
}

/// A random piece at column 1 of the neck. Its halves, pairs and stones need not touch each other.
pub fn any_piece(random: &mut Random, colors: i32) -> Capsule {
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    let (mut cells, side) = (vec![vec![String::new(); 4]; 4], 1 + below(4));
    for _ in 0..=below(4) {
        let (x, y) = (below(side), below(side));
        let [first, second] = [0; 2].map(|_| Color::new(below(colors as usize)).unwrap().letter());
        let (dx, dy, marks) = [(1, 0, ['<', '>']), (0, 1, ['^', 'v'])][below(2)];
        let free = |x: usize, y: usize| cells.get(y).and_then(|row| row.get(x)).is_some_and(String::is_empty);
        match below(8) {
            _ if !free(x, y) => {}
            0..3 if free(x + dx, y + dy) => {
                cells[y][x] = format!("{first}{}", marks[0]);
                cells[y + dy][x + dx] = format!("{second}{}", marks[1]);
            }
            3 => cells[y][x] = "#o".into(),
            _ => cells[y][x] = format!("{first}o"),
        }
    }
    let row = |row: &Vec<String>| row.iter().map(|cell| format!("{cell:.<2}")).collect::<String>();
    let picture = cells.iter().map(row).collect::<Vec<_>>().join("\n");
    let turning = Turning::ALL[below(5) % 3];
    let facing = below(4) as u8;
    let tags = [u8::from(below(8) == 0)];
    match Piece::from_picture(&picture, turning, facing, &tags) {
        Ok(piece) => Capsule { x: 1, y: 0, body: Body::Piece(piece) },
        Err(_) => any_piece(random, colors),
    }
}
