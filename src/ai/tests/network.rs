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
            let shape = if cell.shape == Shape::Virus { Shape::Virus } else { Shape::Lone };
            mirrored.set(9 - x, y, Some(Cell::new(Color::new((cell.color.number() + 1) % 3).unwrap(), shape)));
        }
        assert_eq!(patterns(&bottle), patterns(&mirrored), "{bottle}");
    }
}

#[test]
fn a_network_round_trips_through_text_and_damaged_text_is_an_error() {
    let rules = Rules::default();
    let text = Training::new(&[], &rules, &Kicks::standard(&rules), 1).network.to_text();
    assert_eq!(ValueNetwork::from_text(text.as_bytes()).unwrap().to_text(), text);
    let mut damaged = text.clone().into_bytes();
    damaged[90] = b'?';
    assert_eq!(ValueNetwork::from_text(&damaged).unwrap_err(), "its line 3 is damaged");
    assert!(ValueNetwork::from_text(&text.as_bytes()[..900]).unwrap_err().contains("lines of 64 characters"));
    assert!(
        ValueNetwork::from_text(text.replace("network 1", "network 2").as_bytes()).unwrap_err().contains("must begin")
    );
}
