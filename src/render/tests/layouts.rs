use super::*;
use crate::render::layout::{Card, Needs, WALL};
use crate::render::slots::Slots;
use crate::render::{Page, PageExtra, PageKind, PageLayout};

pub fn all_needs() -> impl Iterator<Item = Needs> {
    let busiest = Needs { figures: 8, next: 6, score: true, best: true, keys: 450, neck: 1, ..Needs::default() };
    let bottles = (4..=16).flat_map(move |columns| (4..=32).map(move |rows| Needs { columns, rows, ..busiest }));
    let grids =
        (2..=8).flat_map(|columns| (2..=8).flat_map(move |rows| [(columns, rows, false), (columns, rows, true)]));
    bottles.chain(grids.map(move |(columns, rows, picture)| Needs {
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
    for (needs, count) in all_needs().flat_map(|needs| (1..=4).map(move |count| (needs, count))) {
        let mut parts = Vec::new();
        for seat in (0..count).map(|index| SeatLayout::new(needs, index, count)) {
            parts.extend([seat.board(), seat.caption]);
            parts.extend((!needs.tiles).then(|| seat.neck().moved(0, -WALL)));
            parts.extend(seat.cards.iter().map(|(_, area)| *area));
            assert!(encloses(seat.lane, seat.board()), "{seat:?}");
            assert!(seat.card(Card::Score).or(seat.card(Card::Plate)).is_some(), "{seat:?}");
            assert!(seat.card(Card::Viruses).is_none_or(|card| card.height == 78), "{seat:?}");
        }
        for (index, &part) in parts.iter().enumerate() {
            assert!(encloses(SCREEN, part), "{part:?} of {count} x {needs:?}");
            let overlap = parts[..index].iter().find(|other| !other.intersection(part).is_empty());
            assert_eq!(overlap, None, "{part:?} of {count} x {needs:?}");
        }
    }
}

#[test]
fn a_verdict_overlaps_no_card() {
    for (needs, count) in all_needs().flat_map(|needs| (1..=4).map(move |count| (needs, count))) {
        let mut parts = vec![crate::render::PictureFormat::STANDARD.legend_bar()];
        for seat in (0..count).map(|index| SeatLayout::new(needs, index, count)) {
            parts.extend(seat.cards.iter().map(|(_, area)| *area).chain([seat.caption, seat.verdict()]));
            assert!(seat.card(Card::Figures).or(seat.card(Card::Plate)).is_some(), "{seat:?}");
        }
        assert_apart(SCREEN, &parts, &format!("{count} x {needs:?}"));
    }
}

fn assert_apart(bounds: Rect, parts: &[Rect], case: &str) {
    for (index, &part) in parts.iter().enumerate() {
        assert!(encloses(bounds, part), "{part:?} of {case}");
        let overlap = parts[..index].iter().find(|other| !other.intersection(part).is_empty());
        assert_eq!(overlap, None, "{part:?} of {case}");
    }
}

#[test]
fn the_parts_of_a_page_overlap_nothing() {
    let bottles = [(4, 4), (8, 16), (16, 16), (4, 32), (16, 32)];
    let bottles = bottles.map(|(width, height)| game(Rules { width, height, ..Rules::default() }, ""));
    let trays = [(2, 2), (8, 2), (2, 8), (8, 8)].map(|(width, height)| tile_game(Rules::default(), width, height));
    for (game, count) in bottles.iter().chain(&trays).flat_map(|game| (1..=4).map(move |count| (game, count))) {
        let games = vec![game.clone(); count];
        for format in super::fitted::formats() {
            for extra in [PageExtra::None, PageExtra::CostliestMoves, PageExtra::Keys] {
                let page = PageLayout::new(&games, format, 26 + 6 * format.row_height(), extra);
                let scene = Scene { format, page: Some(Page::new(PageKind::Results, page)), ..Scene::new(&games, "") };
                let boards = layout::seats(&scene);
                let mut parts = vec![page.sheet, page.menu, page.extra, format.legend_bar()];
                parts.extend(boards.iter().map(SeatLayout::outline));
                parts.retain(|part| !part.is_empty());
                let case = format!("{count} x {:?} in {format:?} with {extra:?}", game.field_size());
                assert_apart(format.bounds(), &parts, &case);
                let must_show = count == 1 && (!format.is_tall() || game.field_size() == (8, 16));
                assert!(!must_show || boards.len() == 1, "{case}");
            }
        }
    }
}

#[test]
fn a_bar_that_is_too_small_keeps_its_last_key() {
    let games = vec![game(Rules::default(), ""); 2];
    let mut keys = vec![("A".to_owned(), "Something long".to_owned()); 20];
    keys.push(("Esc".into(), "Pause".into()));
    let scene = Scene { keys: &keys, ..Scene::new(&games, "") };
    let picture = drawn(&Renderer::new(), &scene);
    let (_, cap) = picture.texts().find(|(text, _)| *text == "Esc").unwrap();
    assert_eq!(scene.key_at(cap.x, cap.y), Some((20, 0)));
}

#[test]
fn the_graph_gives_its_highest_count_and_its_time() {
    let mut game = game(Rules::default(), "R* Y* .. .. .. .. .. ..");
    for _ in 0..125 {
        game.step(Default::default());
        while let Some(hook) = game.resume() {
            if hook == crate::engine::Hook::Spawn {
                game.supply(None);
            }
        }
    }
    game.tallies.curve = vec![(0, 37), (60, 2)];
    let mut surface = Surface::new();
    crate::render::results::ResultSheet::of_game(&game).draw(&mut surface, Rect::new(0, 0, 136, 90));
    let texts = Vec::from_iter(surface.texts().map(|(text, _)| text));
    assert!(texts.ends_with(&["37", "0:02"]), "{texts:?}");
}

#[test]
fn every_key_is_clicked_where_its_cap_is_drawn() {
    let game = game(Rules::default(), "");
    let lines = [("← →", "Move"), ("Keypad4 Keypad8 PageDown Keypad6", "Move"), ("Esc", "Pause")];
    let keys = lines.map(|(keys, meaning)| (keys.to_owned(), meaning.to_owned()));
    // One seat has them on a card, and two in the bar.
    for games in [vec![game.clone()], vec![game.clone(); 2]] {
        let scene = Scene { keys: &keys, ..Scene::new(&games, "") };
        let picture = drawn(&Renderer::new(), &scene);
        let mut hit = Vec::new();
        for (x, y) in (0..SCREEN.height).step_by(5).flat_map(|y| (0..SCREEN.width).step_by(5).map(move |x| (x, y))) {
            let key = scene.key_at(x, y);
            let on_cap = pixels(&picture, Rect::new(x, y, 1, 1)) == [0xdcdcf0];
            assert!(key.is_some() || !on_cap, "{x}, {y}");
            hit.extend(key.map(|key| (key, on_cap)));
        }
        let mut on_caps: Vec<_> = hit.iter().filter(|(_, on_cap)| *on_cap).map(|(key, _)| *key).collect();
        on_caps.sort();
        on_caps.dedup();
        assert_eq!(on_caps, [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 0)]);
    }
}

#[test]
fn a_click_on_a_meaning_counts_only_if_its_line_has_one_key() {
    let along = |keys| {
        (0..SCREEN.width).filter_map(move |x| {
            crate::render::widgets::key_bar_at(&[(keys, "Meaning")], crate::render::PictureFormat::STANDARD, x, 350)
        })
    };
    assert_eq!(along("A").count() as i32, 11 + crate::render::text_width("Meaning"));
    assert_eq!(along("A B").collect::<Vec<_>>(), [[(0, 0); 11], [(0, 1); 11]].concat());
}

#[test]
fn cells_are_large_where_they_fit() {
    let cell = |columns, rows, count| SeatLayout::new(Needs { columns, rows, ..Needs::default() }, 0, count).cell;
    assert_eq!([cell(8, 16, 4), cell(16, 16, 2), cell(12, 16, 3)], [16; 3]);
    assert_eq!([cell(16, 32, 1), cell(12, 16, 4), cell(10, 20, 1)], [8, 10, 12]);
}

#[test]
fn cell_at_inverts_the_layout() {
    let largest = Rules { width: 16, height: 32, ..Rules::default() };
    for game in [game(Rules::default(), ""), game(largest, ""), tile_game(Rules::default(), 7, 3)] {
        for count in 1..=4 {
            let games = vec![game.clone(); count];
            let scene = Scene::new(&games, "");
            let cell_at = |x, y| scene.cell_at(x, y);
            for (index, seat) in layout::seats(&scene).iter().enumerate() {
                for (x, y) in (1..=seat.needs.columns).flat_map(|x| (1..=seat.needs.rows).map(move |y| (x, y))) {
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

#[test]
fn capsule_slots_stay_inside_their_area_and_do_not_overlap() {
    let sizes = (1..=4).flat_map(|columns| (1..=4).map(move |rows| (columns, rows)));
    for (size, count) in sizes.flat_map(|size| (1..=6).map(move |count| (size, count))) {
        let (slots, plate) = (Slots::holding(size), Rect::new(5, 5, 34, 18));
        let card = Rect::new(5, 5, 96, slots.queue_height(count, 96));
        let (queue, strip): (Vec<_>, Vec<_>) =
            (slots.queue(count, card).collect(), slots.strip(count, plate).collect());
        assert!(queue.len() == count && !strip.is_empty(), "{size:?} x {count}");
        for (area, all) in [(card, queue), (plate, strip)] {
            for (index, &(slot, side)) in all.iter().enumerate() {
                assert!(
                    encloses(area, slot) && slot.width >= size.0 * side && slot.height >= size.1 * side,
                    "{size:?}"
                );
                assert!(all[..index].iter().all(|(other, _)| other.intersection(slot).is_empty()), "{size:?}");
            }
        }
    }
}
