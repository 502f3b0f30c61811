use crate::cli::tune::strategy::EvolutionStrategy;
use crate::engine::Random;

fn after(generations: usize, start: &[f64], fitness: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut strategy = EvolutionStrategy::new(start.to_vec(), 0.3, Random::new(1, 0));
    for _ in 0..generations {
        let fitnesses: Vec<_> = strategy.propose(8).iter().map(|candidate| fitness(candidate)).collect();
        strategy.learn(&fitnesses);
    }
    strategy.mean
}

#[test]
fn the_strategy_finds_a_peak_across_zero_and_at_any_scale() {
    let peak = [-3.0, 0.5, 400.0];
    let found =
        after(300, &[2.0, 0.0, 100.0], |at| -at.iter().zip(peak).map(|(x, top)| (x / top - 1.0).powi(2)).sum::<f64>());
    assert!(found.iter().zip(peak).all(|(x, top)| (x / top - 1.0).abs() < 0.01), "{found:?}");
}

#[test]
fn the_mean_does_not_move_when_all_candidates_are_equal() {
    assert_eq!(after(20, &[2.0, 0.0], |_| 7.0), [2.0, 0.0]);
}
