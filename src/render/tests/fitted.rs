//! The layout of a game in the low and tall pictures.

use super::*;
use crate::engine::{Align, Command};
use crate::render::fitted_layout::LayoutRequest;
use crate::render::layout::Needs;
use crate::render::{ButtonGroup, DisplaySize, GameView, PictureFormat, TouchButton};

const UPRIGHT_PHONE: DisplaySize = DisplaySize { width: 390.0, height: 720.0, touch: true };
const SIDEWAYS_PHONE: DisplaySize = DisplaySize { width: 844.0, height: 340.0, touch: true };

pub fn formats() -> [PictureFormat; 6] {
    let window = |width, height| DisplaySize { width, height, touch: false };
    [
        (UPRIGHT_PHONE, false),
        (UPRIGHT_PHONE, true),
        (SIDEWAYS_PHONE, false),
        (DisplaySize { touch: true, ..window(1024.0, 768.0) }, false),
        (window(1280.0, 720.0), true),
        (window(600.0, 1000.0), false),
    ]
    .map(|(display, large_text)| PictureFormat::for_display(display, large_text))
}

/// Pause, four actions, and the steering buttons if they are wanted.
fn buttons(steering: bool) -> Vec<TouchButton> {
    let mut groups = vec![ButtonGroup::Pause];
    groups.extend([ButtonGroup::Action; 4]);
    if steering {
        groups.extend([ButtonGroup::Move; 3]);
        groups.extend([ButtonGroup::Turn; 3]);
    }
    groups.into_iter().map(|group| TouchButton { label: "Undo".into(), group, is_pressed: false }).collect()
}

fn assert_nothing_overlaps(request: &LayoutRequest) {
    let layout = request.lay_out();
    let mut parts = vec![layout.title, layout.dialogue];
    parts.extend(&layout.buttons);
    parts.push(layout.key_bar);
    for seat in &layout.seats {
        parts.extend(seat.parts());
        parts.extend([seat.caption, seat.portrait]);
        parts.extend(seat.cards.iter().map(|(_, area)| *area));
    }
    parts.retain(|part| !part.is_empty());
    for (index, &part) in parts.iter().enumerate() {
        assert!(encloses(request.format.bounds(), part), "{part:?} in {layout:?}");
        let overlap = parts[..index].iter().find(|other| !other.intersection(part).is_empty());
        assert_eq!(overlap, None, "{part:?} in {layout:?}");
    }
    for button in &layout.buttons {
        assert!(Some(button.width.min(button.height)) >= request.format.touch_target, "{layout:?}");
    }
}

#[test]
fn every_size_fits_in_every_format_without_overlap() {
    for format in formats() {
        for (needs, count) in layouts::all_needs().flat_map(|needs| (1..=4).map(move |count| (needs, count))) {
            for (steering, portrait) in [(false, false), (true, true)] {
                assert_nothing_overlaps(&LayoutRequest {
                    format,
                    area: None,
                    seats: &vec![Needs { portrait, ..needs }; count],
                    main_seat: count - 1,
                    buttons: &buttons(steering),
                    key_rows: 2,
                });
            }
        }
    }
}

#[test]
fn dialogue_gets_room_beside_one_or_two_bottles() {
    let needs = Needs { columns: 8, rows: 16, neck: 4, next: 1, score: true, dialogue: true, ..Needs::default() };
    for (format, count) in formats().into_iter().flat_map(|format| [(format, 1), (format, 2)]) {
        let request = LayoutRequest {
            format,
            area: None,
            seats: &vec![needs; count],
            main_seat: 0,
            buttons: &buttons(false),
            key_rows: 2,
        };
        assert_nothing_overlaps(&request);
        let dialogue = request.lay_out().dialogue;
        assert!(dialogue.width * dialogue.height >= 200 * 62, "{dialogue:?} in {format:?}");
    }
}

#[test]
fn the_players_bottle_takes_55_percent_of_a_phones_height() {
    let standard = game(Rules::default(), "");
    for (display, large_text) in [(UPRIGHT_PHONE, false), (UPRIGHT_PHONE, true), (SIDEWAYS_PHONE, false)] {
        let format = PictureFormat::for_display(display, large_text);
        for (count, steering) in (1..=4).flat_map(|count| [(count, false), (count, true)]) {
            let games = vec![standard.clone(); count];
            let own_seats = &[count - 1];
            let scene = Scene { format, own_seats, touch_buttons: &buttons(steering), ..Scene::new(&games, "") };
            let seat = &layout::seats(&scene)[count - 1];
            assert!(seat.grid.height * 100 >= format.height * 55, "{seat:?} in {format:?}");
            let corner = seat.cell_area(8, 16);
            assert_eq!(scene.cell_at(corner.x, corner.y), Some((count - 1, 8, 16)));
        }
    }
}

#[test]
fn a_mode_that_has_drawn_beyond_its_board_keeps_the_standard_picture() {
    let plain = game(Rules::default(), "");
    let drawing = |command| {
        let mut game = plain.clone();
        game.display.commands.push(command);
        vec![game]
    };
    let rect = |x, width| Command::Rect { x, y: 1.0, width, height: 16.0, color: [255; 4] };
    let text = |text: &str| Command::Text {
        text: text.into(),
        x: 7.0,
        y: 2.0,
        color: [255; 4],
        align: Align::Left,
        size: 1,
        width: None,
    };
    for (command, fits) in [
        (rect(1.0, 8.0), true),
        (rect(0.875, 8.25), true),
        (text("Go"), true),
        (rect(-3.0, 2.0), false),
        (rect(1.0, 10.0), false),
        (text("Far beyond the glass"), false),
    ] {
        let mut view = GameView::new(String::new(), vec![plain.clone()]);
        view.observe(drawing(command.clone()));
        view.observe(vec![plain.clone()]);
        assert_eq!(view.fits_any_format(), fits, "{command:?}");
    }
}
