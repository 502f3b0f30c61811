use std::rc::Rc;

use proptest::prelude::*;

use super::{any_bottle, any_capsule, any_rules};
use crate::ai::features::contacts;
use crate::ai::look_ahead;
use crate::ai::*;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::with_grid;
use crate::engine::tests::seeded;
use crate::engine::*;

/// A search that tries every plan.
struct FullSearch<'a> {
    game: &'a Game,
    weights: &'a Weights,
    discount: f64,
}

impl FullSearch<'_> {
    /// The gain of a placement over a bottle of value `before`, with the best play of `coming`, where `None` is an
    /// unknown capsule.
    fn gain(
        &self,
        bottle: &Bottle,
        before: f64,
        (at, steering_frames): (Capsule, u32),
        coming: &[Option<Capsule>],
    ) -> f64 {
        let (rules, weights, mut after) = (&self.game.rules, self.weights, bottle.clone());
        let outcome = after.place(&at).unwrap();
        let frames = f64::from(steering_frames + rules.frames_after_lock(at.y, &outcome));
        let spent = weights.frames * frames + weights.combo * f64::from(outcome.runs.saturating_sub(1)) - before
            + weights.attack * f64::from(outcome.runs > 1);
        let worth = with_grid!(&after.0, grid => weights.of_grid(grid, grid.tagged_viruses(), 1.0));
        if bottle.has_viruses() && !after.has_viruses() {
            return spent + weights.won;
        } else if (0..2).any(|half| after.get(rules.spawn_x + half, 1).is_some()) {
            return spent + worth + weights.lost;
        }
        let best = |capsule: Capsule| {
            let steering_frames = |to: &Capsule| {
                let drop = if rules.hard_drop { 0 } else { rules.soft_drop * (to.y + 1) };
                (2 * to.x.abs_diff(capsule.x)).max(drop as u32).max(2)
            };
            let places = after.placements(self.game.kicks(), &capsule).into_iter();
            let is_covered = |cell: PlacedCell| (1..cell.y).any(|y| after.get(cell.x, y).is_some());
            let tuck =
                |to: &Capsule| if to.cells().any(is_covered) { weights.tucked_rows * f64::from(to.y) } else { 0.0 };
            let gain = |to| tuck(&to) + self.gain(&after, worth, (to, steering_frames(&to)), &coming[1..]);
            places.map(gain).fold(f64::MIN, f64::max)
        };
        let colors = rules.colors as usize;
        let pairs =
            (0..colors * colors).map(|pair| self.game.spawned(Capsule::colors_of_number(pair, colors).unwrap()));
        let later = match coming.first() {
            None => 0.0,
            Some(Some(capsule)) => best(*capsule),
            Some(None) => pairs.map(best).sum::<f64>() / (colors * colors) as f64,
        };
        spent + worth + self.discount * later
    }
}

/// A random game, whose queue is longer than its preview.
fn any_game(rules: Rules, random: &mut Random) -> Game {
    let mut game = Game::new(rules.clone(), Rc::new(Kicks::standard(&rules)));
    while let Some(hook) = game.resume() {
        if hook == Hook::Spawn {
            game.supply(Some(any_capsule(&rules, random)));
        }
    }
    *game.bottle_mut() = any_bottle(&rules, random);
    game.set_capsule(Some(any_capsule(&rules, random)));
    game.set_next((0..4).map(|_| any_capsule(&rules, random)).collect());
    game
}

fn any_weights(random: &mut Random) -> Weights {
    let mut weights = Weights::default();
    for name in Weights::names() {
        *weights.named(name).unwrap() = random.unit() * 20.0 - 10.0;
    }
    weights
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_wide_beam_finds_the_best_value_of_a_full_search(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let rules = Rules { preview: random.below(3) as i32, hard_drop: random.below(2) == 0, ..any_rules(random) };
        let rules = Rules { matching: Matching::ALL[random.below(6) as usize % 4], ..rules };
        let steps = random.below(if rules.width <= 6 && rules.colors <= 3 { 3 } else { 2 }) as usize;
        let (game, weights) = (any_game(rules, random), any_weights(random));
        let (routes, preview) = (game.routes(Pace::default()), game.rules.preview as usize);
        let search = BeamSettings { beam: vec![usize::MAX; steps], ..BeamSettings::default() };
        // Of two plans that leave one bottle only the better is kept, which is exact only without a discount.
        let search = BeamSettings { discount: if steps < 2 { 0.75 } else { 1.0 }, ..search };

        let coming: Vec<_> = game.next().iter().copied().map(Some).take(preview).chain([None]).take(steps).collect();
        let plain = FullSearch { game: &game, weights: &weights, discount: search.discount };
        let value = |first| plain.gain(game.bottle(), 0.0, first, &coming);
        if let Some(best) = look_ahead(&game, game.bottle(), &Vec::from_iter(routes.placements()), &weights, &search).first() {
            let most = routes.placements().map(value).fold(f64::MIN, f64::max);
            prop_assert!((best.value - most).abs() < 1e-6, "{} is not {most}", best.value);
            prop_assert!((value((best.placement, best.frames)) - most).abs() < 1e-6);
        }
    }

    #[test]
    fn the_value_of_a_plan_is_that_of_its_final_bottle(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let (game, mut weights) = (any_game(Rules { preview: 3, ..Rules::default() }, random), any_weights(random));
        for name in Weights::EVENTS {
            *weights.named(name).unwrap() = 0.0;
        }
        let firsts = Vec::from_iter(game.routes(Pace::default()).placements());
        let search = BeamSettings { beam: vec![3, 3, 3], ..BeamSettings::default() };
        let ranked = look_ahead(&game, game.bottle(), &firsts, &weights, &search);
        if let Some(best) = ranked.first().filter(|best| best.plan.len() == 3) {
            let placements = [&best.placement].into_iter().chain(&best.plan);
            let end = placements.fold(game.bottle().clone(), |bottle, at| bottle.after(at).unwrap().0);
            let tagged = Vec::from_iter(game.bottle().tagged_viruses());
            let worth = with_grid!(&end.0, grid => weights.of_grid(grid, Bits::at(tagged), 1.0));
            prop_assert!((worth - best.value).abs() < 1e-6 || !end.has_viruses(), "{worth} is not {}", best.value);
        }
    }

    #[test]
    fn any_beam_lists_every_placement_once_and_best_first(seed: u32) {
        let random = &mut Random::new(seed, 0);
        let (game, weights) = (any_game(any_rules(random), random), any_weights(random));
        let beam = (0..random.below(4)).map(|_| 1 + random.below(4) as usize).collect();
        let (routes, search) = (game.routes(Pace::default()), BeamSettings { beam, margin: random.unit() * 50.0, discount: 0.9, ..BeamSettings::default() });
        let ranked = look_ahead(&game, game.bottle(), &Vec::from_iter(routes.placements()), &weights, &search);
        prop_assert!(ranked.is_sorted_by(|better, worse| better.value >= worse.value));
        let mut listed: Vec<_> = ranked.iter().map(|ranked_placement| (ranked_placement.placement, ranked_placement.frames)).collect();
        listed.sort();
        prop_assert_eq!(listed, routes.placements().collect::<Vec<_>>());
    }
}

#[test]
fn contacts_are_counted_as_the_manual_says() {
    let rules = Rules { width: 4, ..Rules::default() };
    let bottle = Bottle::from_picture("Ro .. .. ..\nRo R* #o ..\nYo Yo R* ..", &rules).unwrap();
    let counts: Vec<_> = CONTACTS.iter().copied().zip(with_grid!(&bottle.0, grid => contacts(grid))).collect();
    assert_eq!(counts, [("side_by_side", 2), ("corner_to_corner", 2), ("knots", 1), ("steps", 3), ("stones", 1)]);
}
