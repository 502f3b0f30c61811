use std::collections::{HashMap, VecDeque};

use crate::engine::tiles::Tiles;
use crate::engine::{Digest, Random};
use crate::script::solve_tiles;

fn sizes() -> impl Iterator<Item = (i64, i64)> {
    Tiles::SIDES.flat_map(|width| Tiles::SIDES.map(move |height| (width, height)))
}

fn blocks(tiles: &Tiles) -> Vec<(i32, i32)> {
    (1..tiles.height()).flat_map(|y| (1..tiles.width()).map(move |x| (x, y))).collect()
}

fn shuffled(width: i64, height: i64, seed: u32) -> Tiles {
    let (mut tiles, mut random) = (Tiles::new(width, height, None).unwrap(), Random::new(seed, 0));
    for last in 1..tiles.list.len() {
        tiles.list.swap(last, random.below(last as u64 + 1) as usize);
    }
    tiles
}

#[test]
fn four_twists_restore_any_block_and_so_does_the_opposite_twist() {
    for (width, height) in sizes() {
        let start = shuffled(width, height, 1);
        for (x, y) in blocks(&start) {
            let mut tiles = start.clone();
            for count in 1..=4 {
                assert!(tiles.twist(x, y, false));
                assert_eq!(tiles == start, count == 4);
            }
            assert!(tiles.twist(x, y, false) && tiles.twist(x, y, true) && tiles == start);
        }
    }
}

#[test]
fn shuffles_of_eight_or_more_tiles_are_solved_and_solving_midway_gives_the_same_twists() {
    for (width, height) in sizes().filter(|(width, height)| width * height >= 8) {
        for seed in 0..20 {
            let mut tiles = shuffled(width, height, seed);
            let twists = solve_tiles(&tiles).unwrap();
            for (done, &(x, y)) in twists.iter().enumerate() {
                if seed == 0 {
                    assert_eq!(solve_tiles(&tiles).unwrap(), twists[done..]);
                }
                assert!(tiles.twist(x, y, false));
            }
            assert!(tiles.solved(), "{width} by {height}, seed {seed}");
            assert_eq!(solve_tiles(&tiles), Ok(Vec::new()));
        }
    }
}

#[test]
fn small_grids_take_as_few_twists_as_a_plain_search_finds() {
    for (width, height, solvable, most) in
        [(2, 2, 4, 3), (3, 2, 120, 9), (2, 3, 120, 9), (4, 2, 40_320, 17), (2, 4, 40_320, 17), (3, 3, 362_880, 15)]
    {
        let goal = Tiles::new(width, height, None).unwrap();
        let (all_blocks, mut fewest) = (blocks(&goal), HashMap::from([(goal.clone(), 0)]));
        let mut queue = VecDeque::from([(goal, 0)]);
        while let Some((tiles, distance)) = queue.pop_front() {
            for &(x, y) in &all_blocks {
                let mut earlier = tiles.clone();
                earlier.twist(x, y, true);
                fewest.entry(earlier.clone()).or_insert_with(|| {
                    queue.push_back((earlier, distance + 1));
                    distance + 1
                });
            }
        }
        assert_eq!((fewest.len(), fewest.values().max()), (solvable, Some(&most)));
        for tiles in (0..3000).map(|seed| shuffled(width, height, seed)) {
            match solve_tiles(&tiles) {
                Ok(twists) => assert_eq!(Some(&twists.len()), fewest.get(&tiles)),
                Err(reason) => assert!(reason.contains("cannot be solved") && !fewest.contains_key(&tiles)),
            }
        }
    }
}

#[test]
fn four_by_four_takes_at_most_28_twists_on_average() {
    let total: usize = (0..1000).map(|seed| solve_tiles(&shuffled(4, 4, seed)).unwrap().len()).sum();
    assert!(total <= 28_000, "{total}");
}

/// Replays depend on these answers, so they never change.
#[test]
fn the_answers_are_frozen() {
    let reversed = Tiles::new(3, 3, Some(&[9, 8, 7, 6, 5, 4, 3, 2, 1])).unwrap();
    let mut digest = Digest::default();
    for (width, height) in sizes() {
        for (x, y) in (0..5).flat_map(|seed| solve_tiles(&shuffled(width, height, seed)).unwrap_or_default()) {
            digest.number(x * 8 + y);
        }
    }
    let twists = [(1, 1), (1, 1), (2, 1), (1, 2), (1, 1), (2, 2), (2, 2), (2, 1), (2, 2), (1, 1), (1, 2), (1, 1)];
    assert_eq!(solve_tiles(&reversed).unwrap(), twists);
    assert_eq!(digest.value(), 3_684_530_975_575_846_855);
}

#[test]
fn twisting_a_block_of_any_size_rotates_its_tiles_and_their_facings() {
    for ((width, height), size) in sizes().flat_map(|grid| Tiles::BLOCKS.map(move |size| (grid, size))) {
        let mut start = shuffled(width, height, 2);
        start.orient(Some(start.list.iter().map(|tile| tile % 4).collect())).unwrap();
        let cells = || (0..=start.height).flat_map(|y| (0..=start.width).map(move |x| (x, y)));
        for (left, top) in cells() {
            let mut tiles = start.clone();
            let fits = left > 0 && top > 0 && left + size - 1 <= start.width && top + size - 1 <= start.height;
            assert_eq!(tiles.twist_block(left, top, true, size), fits);
            for (x, y) in cells().filter(|&(x, y)| x > 0 && y > 0) {
                let inside = fits && (left..left + size).contains(&x) && (top..top + size).contains(&y);
                let (from_x, from_y) = if inside { (left + y - top, top + size - 1 - (x - left)) } else { (x, y) };
                let tile = start.get(from_x, from_y).unwrap();
                let facing = tiles.facings().unwrap()[tiles.index(x, y).unwrap()];
                assert_eq!((tiles.get(x, y), facing), (Some(tile), (tile + u8::from(inside)) % 4));
            }
            tiles.twist_block(left, top, false, size);
            assert_eq!(tiles, start);
        }
    }
}
