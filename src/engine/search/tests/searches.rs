//! Compares the flood fill with a plain search, and the routes with the game itself.

use std::collections::BTreeSet;
use std::rc::Rc;

use proptest::prelude::*;

use crate::engine::tests::{any_piece, seeded};
use crate::engine::*;

/// A bottle of random viruses, with the top row free.
fn any_bottle(rules: &Rules, random: &mut Random) -> Bottle {
    let (mut bottle, crowding) = (Bottle::new(rules), random.below(5));
    for (x, y) in (2..=rules.height).flat_map(|y| (1..=rules.width).map(move |x| (x, y))) {
        let color = Color::new(random.below(3) as usize).unwrap();
        if random.below(10) < crowding {
            bottle.set(x, y, Some(Cell::new(color, Shape::Virus)));
        }
    }
    bottle
}

/// The standard policy, or a random one that may depend on spin and place and may climb.
pub fn any_kicks(rules: &Rules, random: &mut Random) -> Kicks {
    let mut offset = || (random.below(5) as i32 - 2, random.below(3) as i32 - 1);
    let lists: Vec<Vec<_>> = (0..8).map(|index| (0..index % 4).map(|_| offset()).collect()).collect();
    let [spin, place, standard] = [0; 3].map(|_| random.below(2) as usize);
    let policy = |turn: KickQuestion| {
        let index = 1 + turn.to as usize + 2 * spin * turn.spin as usize + place * (turn.x + turn.y) as usize;
        let index = index + usize::from(turn.facing.unwrap_or(0));
        Ok::<_, ()>(if standard == 1 { Kicks::standard_offsets(turn.to).to_vec() } else { lists[index % 8].clone() })
    };
    Kicks::ask(rules, true, policy).unwrap()
}

fn any_capsule(rules: &Rules, random: &mut Random) -> Capsule {
    let y = random.below(2) as i32;
    if random.below(2) == 0 {
        let piece = any_piece(random, 3);
        return Capsule { x: rules.spawn_x.min(rules.width + 1 - piece.size().0), y, ..piece };
    }
    let colors = Capsule::colors_of_number(random.below(9) as usize, 3).unwrap();
    Pair { dir: Dir::Horizontal, colors, tags: [0, u8::from(random.below(8) == 0)] }.at(rules.spawn_x, y)
}

fn any_size(random: &mut Random) -> Rules {
    let (width, height) = if random.below(2) == 0 { (8, 16) } else { (4 + random.below(13), 4 + random.below(29)) };
    Rules::with([("width", RuleValue::Number(width as i64)), ("height", RuleValue::Number(height as i64))]).unwrap()
}

/// The cells that each placement leaves.
fn locked_cells(placements: impl IntoIterator<Item = Capsule>) -> Vec<Vec<(i32, i32, Cell)>> {
    let cells = |capsule: Capsule| capsule.cells().map(|placed| (placed.x, placed.y, placed.cell)).collect();
    let mut locked_cells: Vec<_> = placements.into_iter().map(cells).collect();
    locked_cells.sort();
    locked_cells
}

fn plain_search(bottle: &Bottle, kicks: &Kicks, start: Capsule) -> Vec<Vec<(i32, i32, Cell)>> {
    let free = |x, y: i32| bottle.contains(x, y.max(1)) && bottle.get(x, y).is_none();
    let fits = |at: &Capsule| at.y >= 1 && at.cells().all(|placed| free(placed.x, placed.y));
    let (mut seen, mut open) = (BTreeSet::new(), vec![Capsule { y: start.y.max(1), ..start }]);
    while let Some(at) = open.pop() {
        if fits(&at) && seen.insert(at) {
            open.extend([at.moved(-1, 0), at.moved(1, 0), at.moved(0, 1)]);
            for (spin, turns) in Spin::BOTH.into_iter().zip([1, at.period() - 1]) {
                let turned = (0..turns).fold(at, |at, _| at.turned());
                let facing = at.is_piece().then(|| turned.facing());
                let offsets = match at.body {
                    Body::Piece(piece) if piece.turning != Turning::Rotate => &[(0, 0)],
                    _ => kicks.offsets(KickQuestion { to: turned.dir(), spin, x: at.x, y: at.y, facing }),
                };
                open.extend(offsets.iter().map(|&(dx, dy)| turned.moved(dx, dy)).find(fits));
            }
        }
    }
    let mut rests = locked_cells(seen.into_iter().filter(|at| !fits(&at.moved(0, 1))));
    rests.dedup();
    rests
}

fn game_with_capsule(rules: Rules, kicks: Kicks, bottle: Bottle, capsule: Capsule) -> Game {
    let mut game = Game::new(rules, Rc::new(kicks));
    while let Some(hook) = game.resume() {
        if hook == Hook::Setup {
            *game.bottle_mut() = bottle.clone();
            game.set_capsule(Some(capsule));
        }
    }
    game
}

/// The capsule that these buttons lock, and on which of their frames.
fn lock_after(game: &mut Game, buttons: &[Buttons]) -> Option<(Capsule, u32)> {
    (1..).zip(buttons).find_map(|(frame, &held)| {
        game.step(held.into());
        while let Some(hook) = game.resume() {
            if let Hook::Lock(capsule) = hook {
                return Some((capsule, frame));
            }
        }
        None
    })
}

fn any_handling(rules: &mut Rules, random: &mut Random) {
    rules.gravity = [0, 1, 2, 3, 7, 30][random.below(6) as usize];
    rules.repeat_delay = 1 + random.below(12) as i32;
    rules.repeat_rate = 1 + random.below(3) as i32;
    rules.lock_delay = [0, 0, 1, 9][random.below(4) as usize];
    rules.lock_resets = random.below(3) as i32;
    for quirk in ["hard_drop", "recharge", "fall_first", "double_left", "odd_frame_drop", "both_directions"] {
        rules.set(quirk, RuleValue::Switch(random.below(2) == 0)).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_flood_finds_what_a_plain_search_finds(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let rules = any_size(random);
        let (bottle, kicks, capsule) = (any_bottle(&rules, random), any_kicks(&rules, random), any_capsule(&rules, random));
        prop_assert_eq!(locked_cells(bottle.placements(&kicks, &capsule)), plain_search(&bottle, &kicks, capsule));
    }

    #[test]
    fn every_route_locks_at_its_placement_on_its_last_frame(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let mut rules = any_size(random);
        any_handling(&mut rules, random);
        let (bottle, kicks, capsule) = (any_bottle(&rules, random), any_kicks(&rules, random), any_capsule(&rules, random));
        let mut game = game_with_capsule(rules, kicks, bottle, capsule);
        let stray_presses: Vec<_> = (0..random.below(4)).map(|_| Buttons(random.below(64) as u32)).collect();
        prop_assume!(lock_after(&mut game, &stray_presses).is_none());
        let paced = Pace { reaction: random.below(9) as u16, tap: 1 + random.below(9) as u8 };
        let routes = game.routes(if random.below(3) == 0 { paced } else { Pace::default() });
        for (placement, frames) in routes.placements() {
            let buttons = routes.buttons(&placement).unwrap();
            prop_assert_eq!(game.destination(&buttons), Some(placement));
            prop_assert_eq!(lock_after(&mut game.clone(), &buttons), Some((placement, frames)));
        }
    }

    #[test]
    fn with_no_gravity_every_place_has_a_route(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let mut rules = any_size(random);
        any_handling(&mut rules, random);
        rules.gravity = 0;
        let (bottle, kicks, capsule) = (any_bottle(&rules, random), any_kicks(&rules, random), any_capsule(&rules, random));
        let all = bottle.placements(&kicks, &capsule);
        let routes = game_with_capsule(rules, kicks, bottle, capsule).routes(Pace::default());
        prop_assert_eq!(locked_cells(routes.placements().map(|(placement, _)| placement)), locked_cells(all));
    }

    #[test]
    fn frames_after_lock_predicts_the_length_of_a_resolution(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let mut rules = Rules { run: 3, matching: Matching::ALL[random.below(4) as usize], ..Rules::default() };
        // These take no part in a resolution, but for `depth_delay`, which is a switch.
        let others = ["repeat_delay", "garbage_delay", "ready_delay", "lock_delay", "depth_delay"];
        for &delay in Rules::NAMES.iter().filter(|name| name.ends_with("_delay") && !others.contains(name)) {
            let least = if delay == "pop_delay" { 2 } else { 0 };
            rules.set(delay, RuleValue::Number(least + random.below(9) as i64)).unwrap();
        }
        [rules.depth_delay, rules.fall_after_lock, rules.late_vertical] = [0; 3].map(|_| random.below(2) == 0);
        let (mut bottle, capsule) = (any_bottle(&rules, random), Capsule { y: 0, ..any_capsule(&rules, random) });
        for (x, y) in bottle.runs().into_iter().flat_map(|run| run.cells) {
            bottle.set(x, y, None);
        }
        let start = game_with_capsule(rules.clone(), Kicks::standard(&rules), bottle.clone(), capsule);
        let routes = start.routes(Pace::default());
        for (placement, _) in routes.placements() {
            let (mut game, mut after) = (start.clone(), bottle.clone());
            let outcome = after.place(&placement).unwrap();
            game.set_next(vec![capsule; 2]);
            lock_after(&mut game, &routes.buttons(&placement).unwrap());
            let locked = game.frame();
            while game.resume().is_some() {}
            while game.capsules() == 1 && game.status() == Status::Playing {
                lock_after(&mut game, &[Buttons::NONE]);
            }
            if game.status() == Status::Playing {
                prop_assert_eq!(game.frame() - locked, rules.frames_after_lock(placement.y, &outcome));
            }
        }
    }
}

#[test]
fn gravity_puts_the_far_columns_out_of_reach() {
    let columns = |gravity, pace| {
        let rules = Rules { gravity, height: 4, width: 16, spawn_x: 8, ..Rules::default() };
        let capsule = Capsule::horizontal(8, 1, [Color::from_letter('R').unwrap(); 2]);
        let game = game_with_capsule(rules.clone(), Kicks::standard(&rules), Bottle::new(&rules), capsule);
        game.routes(pace).placements().map(|(at, _)| at.x).collect::<BTreeSet<_>>()
    };
    assert_eq!(columns(30, Pace::default()), (1..=16).collect());
    assert_eq!(columns(1, Pace::default()), (6..=10).collect());
    assert_eq!(columns(2, Pace { reaction: 8, tap: 9 }), [8].into());
}
