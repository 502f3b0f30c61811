//! Compares the solver with a search that prunes nothing.

use super::searches::any_kicks;
use crate::engine::tests::any_piece;
use crate::engine::*;

fn plain_shortest(bottle: &Bottle, kicks: &Kicks, capsules: &[Capsule]) -> Option<usize> {
    if !bottle.has_viruses() {
        return Some(0);
    }
    let (first, rest) = capsules.split_first()?;
    let after = |placement| plain_shortest(&bottle.after(placement)?.0, kicks, rest);
    Some(bottle.placements(kicks, first).iter().filter_map(after).min()? + 1)
}

/// Few viruses among many halves, floating or not, so that falls and chains often decide it.
fn any_case(random: &mut Random) -> (Rules, Bottle, Vec<Capsule>) {
    let mut below = |bound: i32| random.below(bound as u64) as i32;
    let (width, height) = [(4, 5), (5, 7), (6, 6), (8, 16), (9, 4), (4, 18)][below(6) as usize];
    let matching = if below(8) == 0 { Matching::ALL[below(4) as usize] } else { Matching::Lines };
    let (run, cascade, colors) = ([2, 3, 3, 4, 4, 4, 5][below(7) as usize], below(8) > 0, 1 + below(3));
    let rules = Rules { width, height, run, matching, cascade, ..Rules::default() };
    let mut bottle = Bottle::new(&rules);
    for left in (0..1 + below(3 * width)).rev() {
        let color = Color::new(below(colors) as usize).unwrap();
        let cell = match below(30) {
            _ if left == 0 => Cell::new(color, Shape::Virus),
            0 => Cell::WALL,
            1 => Cell::STONE,
            kind => Cell::new(color, Shape::ALL[if kind < 5 { 0 } else { 1 + kind as usize % 5 }]),
        };
        bottle.set(1 + below(width), height - below((height - 1).min(6)), Some(cell));
    }
    let mut capsules = Vec::from_iter(
        (0..1 + below(3))
            .map(|_| Capsule::horizontal(2, 1, [0; 2].map(|_| Color::new(below(colors) as usize).unwrap()))),
    );
    if below(8) == 0 {
        capsules[0] = any_piece(random, colors);
    }
    (rules, bottle, capsules)
}

#[test]
fn a_solution_is_as_short_as_a_plain_search_finds_and_can_be_played() {
    let mut lengths = [0; 4];
    for seed in 0..800 {
        let random = &mut Random::new(seed, 0);
        let (rules, mut bottle, capsules) = any_case(random);
        let kicks = any_kicks(&rules, random);
        let shortest = plain_shortest(&bottle, &kicks, &capsules);
        lengths[shortest.unwrap_or(0)] += 1;
        let solution = bottle.solve(&kicks, &capsules, &mut { Solution::THOROUGH });
        let Solution::Found(placements) = solution else {
            assert_eq!((solution, shortest), (Solution::Impossible, None), "seed {seed}\n{bottle}");
            continue;
        };
        assert_eq!(Some(placements.len()), shortest, "seed {seed}\n{bottle}");
        for (placement, capsule) in placements.iter().zip(capsules) {
            assert!(bottle.placements(&kicks, &capsule.untagged()).contains(placement), "seed {seed}");
            bottle.place(placement).unwrap();
        }
        assert!(!bottle.has_viruses(), "seed {seed}");
    }
    assert!(lengths.iter().all(|&cases| cases >= 15), "too few of some kind: {lengths:?}");
}

#[test]
fn a_search_that_runs_out_of_work_returns_unknown() {
    let rules = Rules::default();
    let (bottle, kicks) = (Bottle::from_picture("R* .. .. .. .. .. .. B*", &rules).unwrap(), Kicks::standard(&rules));
    let capsules = [Capsule::horizontal(4, 1, Capsule::colors_of_number(5, 3).unwrap()); 4];
    let mut left = Solution::THOROUGH;
    let solution = bottle.solve(&kicks, &capsules, &mut left);
    let needed = Solution::THOROUGH - left;
    assert_ne!(solution, Solution::Unknown);
    assert_eq!(bottle.solve(&kicks, &capsules, &mut { needed }), solution);
    assert_eq!(bottle.solve(&kicks, &capsules, &mut (needed - 1)), Solution::Unknown);
}

#[test]
fn a_paused_search_gives_the_same_solution_for_the_same_work() {
    let rules = Rules::default();
    let bottle = Bottle::from_picture("R* .. .. .. .. .. .. B*", &rules).unwrap();
    let kicks = Kicks::standard(&rules);
    let capsules = [Capsule::horizontal(4, 1, Capsule::colors_of_number(5, 3).unwrap()); 4];
    let mut whole = Solution::THOROUGH;
    let solution = bottle.solve(&kicks, &capsules, &mut whole);

    let mut solving = bottle.begin_solving(&kicks, &capsules);
    let mut sliced = Solution::THOROUGH;
    let mut pauses = 0;
    let sliced_solution = loop {
        match solving.advance(&mut sliced, 1) {
            Some(solution) => break solution,
            None => pauses += 1,
        }
    };
    assert_eq!(sliced_solution, solution);
    assert!(pauses > 3);
    assert_eq!(sliced, whole);
}
