use super::any_bottle;
use crate::ai::features::grid_features;
use crate::ai::input::NetworkInput;
use crate::ai::*;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::with_grid;
use crate::engine::*;

fn patterns(bottle: &Bottle) -> Vec<u16> {
    let mut patterns =
        with_grid!(&bottle.0, grid => NetworkInput::of(grid, &grid_features(grid, Bits::NONE))).patterns().to_vec();
    patterns.sort();
    patterns
}

#[test]
fn patterns_are_the_same_after_mirroring_and_exchanging_colours() {
    let rules = Rules::default();
    for seed in 0..200 {
        let (bottle, mut mirrored) = (any_bottle(&rules, &mut Random::new(seed, 0)), Bottle::new(&rules));
        for PlacedCell { x, y, cell } in bottle.cells() {
            let shape = match cell.shape {
                Shape::Left => Shape::Right,
                Shape::Right => Shape::Left,
                other => other,
            };
            mirrored.set(9 - x, y, Some(Cell::new(Color::new((cell.color.number() + 1) % 3).unwrap(), shape)));
        }
        assert_eq!(patterns(&bottle), patterns(&mirrored), "{bottle}");
    }
}

#[test]
fn a_network_round_trips_through_text_and_damaged_text_is_an_error() {
    let game = TrainingGame { rules: Rules::default(), bottles: Vec::new(), opponents: Vec::new(), attack: 0.0 };
    let text = Training::new(&game, None, 1).network.to_text();
    assert_eq!(ValueNetwork::from_text(&text).unwrap().to_text(), text);
    let error = |text: &str| ValueNetwork::from_text(text).unwrap_err();
    assert_eq!(error(&text.replacen("\n\n", "\n1 2\n", 1)), "its line 3 is damaged");
    assert!(error(&text[..900]).contains("it must have"));
    assert!(error(&text.replace("network 2", "network 3")).contains("must begin"));
}
