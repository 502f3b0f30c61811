use super::*;
use crate::render::layout::{Card, Plan, WALL};

fn every_plan() -> impl Iterator<Item = Plan> {
    let busiest = Plan { figures: 8, next: 6, score: true, best: true, keys: 450, neck: 1, ..Plan::default() };
    let bottles = (4..=16).flat_map(move |columns| (4..=32).map(move |rows| Plan { columns, rows, ..busiest }));
    let grids =
        (2..=8).flat_map(|columns| (2..=8).flat_map(move |rows| [(columns, rows, false), (columns, rows, true)]));
    bottles.chain(grids.map(move |(columns, rows, picture)| Plan {
        columns,
        rows,
        tiles: true,
        picture,
        next: 0,
        ..busiest
    }))
}

#[test]
fn every_size_fits_for_every_number_of_seats_without_overlap() {
    for (plan, count) in every_plan().flat_map(|plan| (1..=4).map(move |count| (plan, count))) {
        let mut parts = Vec::new();
        for seat in (0..count).map(|index| Seat::new(plan, index, count)) {
            parts.extend([seat.board(), seat.caption]);
            parts.extend((!plan.tiles).then(|| seat.neck().moved(0, -WALL)));
            parts.extend(seat.cards.iter().map(|(_, area)| *area));
            assert!(encloses(seat.lane, seat.board()), "{seat:?}");
            assert!(seat.card(Card::Score).or(seat.card(Card::Plate)).is_some(), "{seat:?}");
            assert!(seat.card(Card::Viruses).is_none_or(|card| card.height == 78), "{seat:?}");
        }
        for (index, &part) in parts.iter().enumerate() {
            assert!(encloses(SCREEN, part), "{part:?} of {count} x {plan:?}");
            let overlap = parts[..index].iter().find(|other| !other.intersection(part).is_empty());
            assert_eq!(overlap, None, "{part:?} of {count} x {plan:?}");
        }
    }
}

#[test]
fn cells_are_large_where_they_fit() {
    let cell = |columns, rows, count| Seat::new(Plan { columns, rows, ..Plan::default() }, 0, count).cell;
    assert_eq!([cell(8, 16, 4), cell(16, 16, 2), cell(12, 16, 3)], [16; 3]);
    assert_eq!([cell(16, 32, 1), cell(12, 16, 4)], [8; 2]);
}

#[test]
fn cell_at_inverts_the_layout() {
    let largest = Rules { width: 16, height: 32, ..Rules::default() };
    for game in [game(Rules::default(), ""), game(largest, ""), tile_game(Rules::default(), 7, 3)] {
        for count in 1..=4 {
            let games = vec![&game; count];
            let scene = Scene::new(&games, "");
            let cell_at = |x, y| Stage::new().cell_at(&scene, x, y);
            for (index, seat) in layout::seats(&scene).iter().enumerate() {
                for (x, y) in (1..=seat.plan.columns).flat_map(|x| (1..=seat.plan.rows).map(move |y| (x, y))) {
                    let area = seat.cell_area(x, y);
                    assert_eq!(cell_at(area.x, area.y), Some((index, x, y)));
                    assert_eq!(cell_at(area.right() - 1, area.bottom() - 1), Some((index, x, y)));
                }
                let grid = seat.grid;
                for (x, y) in
                    [(grid.x - 1, grid.y), (grid.right(), grid.y), (grid.x, grid.bottom()), (i32::MIN, i32::MAX)]
                {
                    assert_eq!(cell_at(x, y), None);
                }
            }
        }
    }
}
