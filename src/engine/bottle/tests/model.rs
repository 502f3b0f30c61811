//! Compares the bit planes with a plain cell-by-cell model.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::engine::bottle::{Bottle, Outcome};
use crate::engine::tests::{any_piece, seeded};
use crate::engine::{Capsule, Cell, Color, Digest, Dir, Matching, Pair, Random, Rules, Shape};

#[derive(Clone, Debug, PartialEq)]
struct BottleModel {
    rules: Rules,
    cells: std::collections::BTreeMap<(i32, i32), Cell>,
}

impl BottleModel {
    fn of(bottle: &Bottle, rules: &Rules) -> BottleModel {
        BottleModel {
            rules: rules.clone(),
            cells: bottle.cells().map(|placed| (placed.position(), placed.cell)).collect(),
        }
    }

    fn free(&self, x: i32, y: i32) -> bool {
        (1..=self.rules.width).contains(&x) && (1..=self.rules.height).contains(&y) && !self.cells.contains_key(&(x, y))
    }

    fn remove(&mut self, x: i32, y: i32) {
        if let Some((dx, dy, _)) = self.cells.remove(&(x, y)).and_then(|cell| cell.shape.partner()) {
            self.cells.get_mut(&(x + dx, y + dy)).unwrap().shape = Shape::Lone;
        }
    }

    /// The cells of a row that are not walls.
    fn row(&self, y: i32) -> Vec<(i32, i32)> {
        let row = (1..=self.rules.width).map(|x| (x, y));
        row.filter(|at| self.cells.get(at).is_some_and(|cell| cell.shape != Shape::Wall)).collect()
    }

    /// Moves what is above an emptied row down by one.
    fn close_row(&mut self, emptied: i32) {
        for (x, y) in (1..emptied).rev().flat_map(|y| (1..=16).map(move |x| (x, y))) {
            let piece = match self.cells.get(&(x, y)).map(|cell| cell.shape) {
                Some(Shape::Lone | Shape::Virus | Shape::Top | Shape::Bottom) => vec![(x, y)],
                Some(Shape::Left) => vec![(x, y), (x + 1, y)],
                _ => continue,
            };
            if piece.iter().all(|&(x, y)| self.free(x, y + 1)) {
                for (x, y) in piece {
                    let cell = self.cells.remove(&(x, y)).unwrap();
                    self.cells.insert((x, y + 1), cell);
                }
            }
        }
    }

    fn runs(&self) -> Vec<Vec<(i32, i32)>> {
        let mut runs = BTreeSet::new();
        for y in (1..=self.rules.height).filter(|_| self.rules.matching == Matching::Rows) {
            if (1..=self.rules.width).all(|x| !self.free(x, y)) && !self.row(y).is_empty() {
                runs.insert(self.row(y));
            }
        }
        for (&(x, y), cell) in self.cells.iter().filter(|(_, cell)| cell.color != Color::NONE) {
            let same = |at: &(i32, i32)| self.cells.get(at).is_some_and(|other| other.color == cell.color);
            let ways: &[&[(i32, i32)]] = match self.rules.matching {
                Matching::Lines => &[&[(1, 0)], &[(0, 1)]],
                Matching::Diagonals => &[&[(1, 0)], &[(0, 1)], &[(1, 1)], &[(1, -1)]],
                Matching::Groups => &[&[(1, 0), (0, 1)]],
                Matching::None | Matching::Rows => &[],
            };
            for steps in ways {
                let (mut run, mut open) = (BTreeSet::new(), vec![(x, y)]);
                while let Some((x, y)) = open.pop() {
                    if same(&(x, y)) && run.insert((y, x)) {
                        open.extend(steps.iter().flat_map(|(dx, dy)| [(x + dx, y + dy), (x - dx, y - dy)]));
                    }
                }
                if run.len() as i32 >= self.rules.run {
                    runs.insert(run.into_iter().map(|(y, x)| (x, y)).collect());
                }
            }
        }
        runs.into_iter().collect()
    }

    fn fall(&mut self) -> bool {
        if !self.rules.cascade {
            return false;
        }
        let mut moved = false;
        for (y, x) in (1..=self.rules.height).rev().flat_map(|y| (1..=16).map(move |x| (y, x))) {
            let piece = match self.cells.get(&(x, y)).map(|cell| cell.shape) {
                Some(Shape::Lone) if self.free(x, y + 1) => vec![(x, y)],
                Some(Shape::Bottom) if self.free(x, y + 1) => vec![(x, y), (x, y - 1)],
                Some(Shape::Left) if self.free(x, y + 1) && self.free(x + 1, y + 1) => vec![(x, y), (x + 1, y)],
                _ => continue,
            };
            for (x, y) in piece {
                let cell = self.cells.remove(&(x, y)).unwrap();
                self.cells.insert((x, y + 1), cell);
            }
            moved = true;
        }
        moved
    }

    fn place(&mut self, capsule: &Capsule) -> Option<Outcome> {
        let has_room = |x, y| if y < 1 { (1..=self.rules.width).contains(&x) } else { self.free(x, y) };
        if capsule.y < 1 || !capsule.cells().all(|placed| has_room(placed.x, placed.y)) {
            return None;
        }
        self.cells.extend(capsule.cells().map(|placed| (placed.position(), placed.cell)));
        for placed in capsule.cells().filter(|placed| placed.y < 1) {
            self.remove(placed.x, placed.y);
        }
        let mut outcome = Outcome::default();
        while capsule.is_piece() && self.fall() {
            outcome.falls += 1;
        }
        while let runs @ [_, ..] = &self.runs()[..] {
            outcome.chain += 1;
            outcome.runs += runs.len() as u16;
            for &(x, y) in runs.concat().iter() {
                outcome.cells += u16::from(self.cells.contains_key(&(x, y)));
                outcome.viruses += u16::from(self.cells.get(&(x, y)).is_some_and(|cell| cell.shape == Shape::Virus));
                self.remove(x, y);
            }
            if self.rules.matching == Matching::Rows && !self.rules.cascade {
                for y in BTreeSet::from_iter(runs.iter().map(|run| run[0].1)) {
                    self.close_row(y);
                }
            }
            while self.fall() {
                outcome.falls += 1;
            }
        }
        Some(outcome)
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let sizes = prop_oneof![Just((8, 16)), (4..=8, 4..=16), (4..=16, 4..=32), Just((16, 32))];
    let matching = prop_oneof![Just(Matching::Lines), prop::sample::select(&Matching::ALL[..])];
    let parts = (sizes, prop_oneof![Just(3), 1..=6], prop_oneof![Just(4), 2..=8], matching, prop::bool::weighted(0.8));
    parts.prop_map(|((width, height), colors, run, matching, cascade)| Rules {
        width,
        height,
        colors,
        run,
        matching,
        cascade,
        spawn_x: width / 2,
        ..Rules::default()
    })
}

fn any_pair(random: &mut Random, rules: &Rules, tagged: bool) -> Capsule {
    let mut below = |bound: i32| random.below(bound as u64) as i32;
    let pair = Pair {
        dir: Dir::BOTH[below(2) as usize],
        colors: [0; 2].map(|_| Color::new(below(rules.colors) as usize).unwrap()),
        tags: [0; 2].map(|_| if tagged { below(16) as u8 } else { 0 }),
    };
    pair.at(below(rules.width + 2), below(rules.height + 2))
}

/// Viruses and pairs placed anywhere, supported or not, and in some bottles walls and stones.
fn random_bottle(random: &mut Random, rules: &Rules, tagged: bool) -> Bottle {
    let (mut bottle, kinds) = (Bottle::new(rules), 6 + 2 * random.below(2));
    for _ in 0..random.below((rules.width * rules.height) as u64 / 2) {
        let pair = any_pair(random, rules, tagged);
        let virus = pair.cells().next().map(|first| Cell::new(first.cell.color, Shape::Virus));
        match random.below(kinds) {
            0..3 => drop(bottle.lock(&pair)),
            3..6 => bottle.set(pair.x, pair.y, virus),
            6 => bottle.set(pair.x, pair.y, Some(Cell::WALL)),
            _ => bottle.set(pair.x, pair.y, Some(Cell::STONE)),
        }
    }
    bottle
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn placing_agrees_with_the_model(rules in any_rules(), seed: u32, tagged: bool, pieces: bool) {
        let random = &mut Random::new(seed, 0);
        let mut bottle = random_bottle(random, &rules, tagged);
        let mut model = BottleModel::of(&bottle, &rules);
        let mut runs: Vec<_> = bottle.runs().into_iter().map(|run| run.cells).collect();
        runs.sort();
        prop_assert_eq!(runs, model.runs());
        for _ in 0..40 {
            let mut capsule = any_pair(random, &rules, tagged);
            if pieces && random.below(2) == 0 {
                capsule.body = any_piece(random, rules.colors).body;
            }
            prop_assert_eq!(bottle.place(&capsule), model.place(&capsule));
            prop_assert_eq!(&BottleModel::of(&bottle, &rules), &model);
        }
    }

    #[test]
    fn a_picture_reads_back_as_its_bottle(rules in any_rules(), seed: u32) {
        let bottle = random_bottle(&mut Random::new(seed, 0), &rules, false);
        prop_assert_eq!(Bottle::from_picture(&bottle.to_string(), &rules), Ok(bottle));
    }

    #[test]
    fn both_storages_give_the_same_cells_and_hash(rules in any_rules(), seed: u32) {
        let bottle = random_bottle(&mut Random::new(seed, 0), &rules, false);
        let mut widened = bottle.clone();
        widened.widen();
        let hash = |bottle: &Bottle| {
            let mut digest = Digest::default();
            bottle.add_to(&mut digest);
            digest
        };
        prop_assert_eq!(hash(&bottle), hash(&widened));
        prop_assert_eq!(bottle, widened);
    }
}

#[test]
fn reading_a_picture_ignores_spacing_and_case() {
    let read = |picture| Bottle::from_picture(picture, &Rules { width: 4, ..Rules::default() });
    assert_eq!(read("\r\n\t y^ ......\r\n\r\n  YV r<b>\u{a0}bO  \r\n"), read("Y^ .. .. ..\nYv R< B> Bo"));
    assert_eq!(read("Yo .. .. R*").unwrap().get(4, 16).unwrap().to_string(), "R*");
}

#[test]
fn the_error_for_a_bad_picture_names_the_row_and_column() {
    for (picture, expected) in [
        (".. .. .. ..\n.. .. ..", "row 2, column 4: the row ends after 3 cells"),
        (".. .. .. .. ..", "row 1, column 5: the row is too long"),
        (".. Q* .. ..", "row 1, column 2: unknown colour 'Q'"),
        (".. .. Ré ..", "row 1, column 3: unknown mark 'é'"),
        (".. R .. ..", "row 1, column 2: \"R\" is not a cell"),
        (".. .. .. R<", "row 1, column 4: \"R<\" is an unpaired end"),
        ("Rv .. .. ..", "row 1, column 1: \"Rv\" is an unpaired end"),
        (&"........\n".repeat(5), "row 5: the bottle is only 4 rows tall"),
    ] {
        let error = Bottle::from_picture(picture, &Rules { width: 4, height: 4, ..Rules::default() }).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
