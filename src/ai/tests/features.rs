use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::{any_bottle, any_rules};
use crate::ai::*;
use crate::ai::{bottle_features, column_heights};
use crate::engine::tests::seeded;
use crate::engine::*;

type At = (i32, i32);

struct FeatureModel<'a>(&'a Bottle);

struct ModelStack {
    cells: Vec<At>,
    /// How many stacks are above this one.
    depth: usize,
    kind: &'static str,
}

struct ModelLine {
    cells: Vec<At>,
    across: bool,
    gaps: Vec<At>,
    ready: bool,
}

impl FeatureModel<'_> {
    fn all(&self) -> impl Iterator<Item = At> {
        (1..=self.0.width()).flat_map(|x| (1..=self.0.height()).map(move |y| (x, y)))
    }

    fn color(&self, (x, y): At) -> Option<Color> {
        self.0.get(x, y).map(|cell| cell.color)
    }

    fn empty(&self, (x, y): At) -> bool {
        self.0.contains(x, y) && self.0.get(x, y).is_none()
    }

    fn virus(&self, (x, y): At) -> bool {
        self.0.get(x, y).is_some_and(|cell| cell.shape == Shape::Virus)
    }

    fn half(&self, at: At) -> bool {
        self.color(at).is_some() && !self.virus(at)
    }

    fn sky(&self, (x, y): At) -> bool {
        (1..=y).all(|y| self.empty((x, y)))
    }

    fn open(&self, (x, y): At) -> bool {
        self.empty((x, y)) && ((x - 1..=x + 1).any(|x| self.sky((x, y))) || self.open((x, y - 1)))
    }

    fn supported(&self, (x, y): At) -> bool {
        self.empty((x, y)) && !self.empty((x, y + 1))
    }

    /// The empty cells from here down, as far as the next filled one.
    fn gap(&self, (x, y): At) -> impl Iterator<Item = At> {
        (y..).map(move |y| (x, y)).take_while(|&at| self.empty(at))
    }

    fn stacks(&self) -> Vec<ModelStack> {
        let mut stacks = Vec::new();
        for x in 1..=self.0.width() {
            let column: Vec<_> = self.all().filter(|&at| at.0 == x && !self.empty(at)).collect();
            for (depth, cells) in column.chunk_by(|&upper, &lower| self.color(upper) == self.color(lower)).enumerate() {
                let covers = column.iter().any(|&at| at.1 > cells[0].1 && self.virus(at));
                let infected = cells.iter().any(|&at| self.virus(at));
                let kind = if infected { "virus" } else { ["spare", "cover"][usize::from(covers)] };
                stacks.push(ModelStack { cells: cells.to_vec(), depth, kind });
            }
        }
        stacks
    }

    fn lines(&self) -> Vec<ModelLine> {
        let line = |((x, y), across): (At, bool)| {
            let cells: Vec<_> =
                (0..self.0.run_length()).map(|by| if across { (x + by, y) } else { (x, y + by) }).collect();
            let color = cells.iter().find_map(|&at| self.color(at));
            let gaps: Vec<_> = cells.iter().copied().filter(|&at| self.empty(at)).collect();
            let ready = gaps.iter().all(|at| self.supported(*at) || (!across && Some(at) != cells.last()));
            let possible = cells.iter().all(|&at| self.open(at) || (color.is_some() && self.color(at) == color));
            possible.then_some(ModelLine { cells, across, gaps, ready })
        };
        self.all().flat_map(|at| [(at, true), (at, false)]).filter_map(line).collect()
    }

    fn features(&self) -> BTreeMap<&'static str, usize> {
        let (stacks, lines) = (self.stacks(), self.lines());
        let cells = |wanted: &dyn Fn(At) -> bool| self.all().filter(|&at| wanted(at)).count();
        let viruses = |wanted: &dyn Fn(At) -> bool| cells(&|at| self.virus(at) && wanted(at));
        let stacks_that = |wanted: &dyn Fn(&ModelStack) -> bool| stacks.iter().filter(|stack| wanted(stack)).count();
        let sized = |kind: &str, least| stacks_that(&|stack| stack.kind == kind && stack.cells.len() >= least);
        let stack_at = |at: At| stacks.iter().find(|stack| stack.cells.contains(&at)).unwrap();
        let in_line = |at: At, wanted: &dyn Fn(&ModelLine) -> bool| {
            lines.iter().any(|line| line.cells.contains(&at) && wanted(line))
        };
        let stuck = |at| !in_line(at, &|line| line.ready);
        let stuck_viruses: Vec<_> = self.all().filter(|&at| self.virus(at) && stuck(at)).collect();
        let sides = |(x, y): At| [(x - 1, y), (x + 1, y)].into_iter();
        let exposed = |at| sides(at).any(|side| self.open(side));
        let touching = |(x, y): At| self.color((x, y)).is_some() && self.color((x, y)) == self.color((x, y + 1));
        let nearly_ready =
            |line: &ModelLine| line.gaps.len() <= 2 && line.gaps.iter().all(|&at| self.gap(at).count() <= 2);
        let first_gap = |&(x, y): &At| self.gap((x, (y..).find(|&y| self.color((x, y)).is_none()).unwrap()));
        let hoped_for =
            lines.iter().filter(|line| line.across && line.cells.iter().any(|at| stuck_viruses.contains(at)));
        let scaffold: BTreeSet<_> = hoped_for.flat_map(|line| &line.gaps).flat_map(|&at| self.gap(at)).collect();
        let tagged = |(x, y): At| self.virus((x, y)) && self.0.get(x, y).unwrap().tag > 0;

        let has_virus = |cells: &[At], color| cells.iter().any(|&at| self.virus(at) && self.color(at) == Some(color));
        let home = |(x, y): At, color| {
            let promising =
                |line: &ModelLine| line.across && line.ready && line.gaps.len() <= 2 && has_virus(&line.cells, color);
            let on_its_own = self.color((x, y + 1)) == Some(color) && stack_at((x, y + 1)).kind != "spare";
            self.open((x, y)) && self.supported((x, y)) && (on_its_own || in_line((x, y), &promising))
        };
        let homes: Vec<Vec<_>> = Color::all().map(|color| self.all().filter(|&at| home(at, color)).collect()).collect();
        let everywhere: Vec<_> = self.all().collect();
        let pairs =
            homes.iter().enumerate().flat_map(|(index, own)| homes[..index].iter().map(move |other| (own, other)));

        BTreeMap::from([
            ("viruses", viruses(&|_| true)),
            ("halves", cells(&|at| self.half(at))),
            ("flat_pairs", self.0.cells().filter(|placed| placed.cell.shape == Shape::Left).count()),
            ("top_row", cells(&|at| self.half(at) && at.1 == 1)),
            ("high", cells(&|at| self.half(at) && at.1 <= 4)),
            ("wells", cells(&|at| self.sky(at) && !sides(at).any(|side| self.empty(side)))),
            ("drop", cells(&|(x, y)| self.empty((x, y)) && (1..y).any(|y| self.half((x, y))))),
            ("touching", cells(&touching)),
            ("touching_viruses", cells(&|(x, y)| touching((x, y)) && (self.virus((x, y)) || self.virus((x, y + 1))))),
            ("neighbours", viruses(&|at| sides(at).any(|side| self.virus(side)))),
            ("exposed", viruses(&exposed)),
            ("tagged", cells(&tagged)),
            (
                "tagged_cover",
                stacks_that(&|stack| {
                    let (x, y) = stack.cells[stack.cells.len() - 1];
                    (y + 1..=32).any(|y| tagged((x, y)))
                }),
            ),
            ("virus_stacks", sized("virus", 1)),
            ("virus_stacks_2", sized("virus", 2)),
            ("virus_stacks_3", sized("virus", 3)),
            ("cover_stacks", sized("cover", 1)),
            ("cover_stacks_2", sized("cover", 2)),
            ("cover_stacks_3", sized("cover", 3)),
            ("spare_stacks", sized("spare", 1)),
            ("top_stacks", stacks_that(&|stack| stack.kind == "virus" && stack.depth == 0)),
            ("split_stacks", viruses(&|(x, y)| self.empty((x, y - 1)) && stack_at((x, y)).cells[0] != (x, y))),
            (
                "shaded_stacks",
                stacks_that(&|stack| stack.depth > 0 && self.empty((stack.cells[0].0, stack.cells[0].1 - 1))),
            ),
            ("buried", viruses(&|at| stack_at(at).depth >= 1)),
            ("buried_deep", viruses(&|at| stack_at(at).depth >= 3)),
            ("buried_high", viruses(&|at| stack_at(at).depth >= 1 && at.1 <= 7)),
            ("one_away", viruses(&|at| in_line(at, &|line| line.ready && line.gaps.len() <= 1))),
            ("two_away", viruses(&|at| in_line(at, &|line| line.ready && line.gaps.len() <= 2))),
            (
                "row_only",
                viruses(&|at| {
                    in_line(at, &|line| line.across && nearly_ready(line))
                        && !in_line(at, &|line| !line.across && line.ready)
                }),
            ),
            ("stuck", stuck_viruses.len()),
            ("stuck_exposed", viruses(&|at| stuck(at) && exposed(at))),
            ("stuck_at_wall", viruses(&|at| stuck(at) && (at.0 == 1 || at.0 == self.0.width()))),
            ("stuck_halves", cells(&|at| self.half(at) && stuck(at) && stack_at(at).kind == "virus")),
            ("stuck_cover", cells(&|at| self.half(at) && stuck(at) && stack_at(at).kind == "cover")),
            ("shut_in", viruses(&|at| stuck(at) && !in_line(at, &|line| line.across))),
            ("under_stuck", stuck_viruses.iter().flat_map(first_gap).collect::<BTreeSet<_>>().len()),
            ("scaffold", scaffold.iter().filter(|&&at| !self.supported(at)).count()),
            ("homes", homes.iter().flatten().collect::<BTreeSet<_>>().len()),
            (
                "homeless",
                Color::all()
                    .zip(&homes)
                    .filter(|(color, own)| own.is_empty() && has_virus(&everywhere, *color))
                    .count(),
            ),
            (
                "pair_homes",
                pairs.filter(|(own, other)| own.iter().flat_map(|&at| sides(at)).any(|at| other.contains(&at))).count(),
            ),
        ])
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn features_and_heights_agree_with_a_plain_model(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let bottle = any_bottle(&any_rules(random), random);
        let counted: BTreeMap<_, _> = FEATURES.iter().copied().zip(bottle_features(&bottle).map(|count| count as usize)).collect();
        prop_assert_eq!(counted, FeatureModel(&bottle).features(), "run {}\n{}", bottle.run_length(), bottle);

        let height = |x| (1..=bottle.height()).filter(|&y| !FeatureModel(&bottle).sky((x, y))).count() as i32;
        prop_assert_eq!(column_heights(&bottle), (1..=bottle.width()).map(height).collect::<Vec<_>>());
    }
}
