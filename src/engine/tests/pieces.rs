//! Pieces as pictures, and how they turn.

use proptest::prelude::*;

use super::{any_piece, seeded};
use crate::engine::*;

fn turns(picture: &str, turning: Turning) -> Vec<String> {
    let piece = Piece::from_picture(picture, turning, 0, &[]).unwrap();
    let period = Capsule { x: 1, y: 1, body: Body::Piece(piece) }.period();
    std::iter::successors(Some(piece), |piece| Some(piece.turned()))
        .take(period.into())
        .map(|piece| piece.to_string())
        .collect()
}

#[test]
fn a_piece_rotates_clockwise_with_its_pairs_joined() {
    assert_eq!(
        turns("R^ ..\nRv Bo", Turning::Rotate),
        ["R^ ..\nRv Bo", "R< R>\nBo ..", "Bo R^\n.. Rv", ".. Bo\nR< R>"]
    );
}

#[test]
fn a_piece_cycles_its_colours_and_keeps_its_shapes() {
    assert_eq!(turns("R< Y> Bo", Turning::Cycle), ["R< Y> Bo", "B< R> Yo", "Y< B> Ro"]);
    assert_eq!(turns("Ro Yo Ro Yo", Turning::Cycle).len(), 2);
    assert_eq!(turns(".. .. ..\n.. Ro Yo", Turning::None), ["Ro Yo"]);
}

#[test]
fn the_error_for_a_bad_piece_names_the_row_and_column() {
    for (picture, expected) in [
        ("", "1 to 6 cells, not 0"),
        ("Ro Ro Ro Ro\nRo Ro Ro ..", "1 to 6 cells, not 7"),
        ("Ro .. .. .. Ro", "row 1, column 5: the row is too long; the largest piece is 4 cells wide"),
        ("Ro\n..\n..\n..\nRo", "row 5: the largest piece is only 4 rows tall"),
        ("Ro ..\nRo", "row 2, column 2: the row ends after 1 cells; the first row is 2 wide"),
        ("Ro R<", "row 1, column 2: \"R<\" is an unpaired end"),
        ("Ro ##", "row 1, column 2: \"##\" never moves"),
        ("R*", "row 1, column 1: \"R*\" never moves"),
        ("#< R>", "a wall is \"##\", and a stone is \"#o\""),
        ("R< R> #o", "cannot have both stones and pairs"),
    ] {
        let error = Piece::from_picture(picture, Turning::Cycle, 0, &[]).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_piece_round_trips_through_its_picture_in_every_facing(seed: u32, turns in 0..4) {
        let capsule = (0..turns).fold(any_piece(&mut Random::new(seed, 0), 6), |capsule, _| capsule.turned());
        let Body::Piece(piece) = capsule.body else { panic!("a pair") };
        let tags = capsule.tags().unwrap_or_default();
        prop_assert_eq!(Piece::from_picture(&piece.to_string(), piece.turning, piece.facing, &tags), Ok(piece));
    }
}
