use std::slice::from_ref;

use super::*;
use crate::engine::{
    Align, Buttons, Capsule, Command, Dir, Display, Event, Figure, Hint, Hook, Pair, PlacedCell, SpriteRef, Status,
    TimedMessage,
};
use crate::render::{self, sheets};

fn capsule(x: i32, y: i32, dir: Dir) -> Capsule {
    Pair { dir, colors: [color('R'); 2], tags: [0; 2] }.at(x, y)
}

/// Steps a frame in which `edit` happens, and lets the renderer observe it.
fn step(game: &mut Game, renderer: &mut Renderer, edit: impl FnOnce(&mut Game)) {
    game.step(Buttons::NONE.into());
    while let Some(hook) = game.resume() {
        if hook == Hook::Spawn {
            game.supply(None);
        }
    }
    edit(game);
    renderer.observe(from_ref(game));
}

fn grid_pixels(renderer: &Renderer, game: &Game) -> Vec<u32> {
    pixels(&drawn(renderer, &Scene::new(from_ref(game), "")), seat(game).grid)
}

#[test]
fn a_half_above_the_top_row_is_translucent() {
    let mut game = game(Rules::default(), "");
    let empty = still(&game);
    game.set_capsule(Some(capsule(1, 1, Dir::Vertical)));
    let body_pixel = |surface: &Surface, y| pixels(surface, seat(&game).cell_area(1, y).inset(3, 7))[0];
    let (picture, body) = (still(&game), sheets::tones(1).body);
    assert_eq!(render::Argb::rgb(body_pixel(&picture, 1)), body);
    assert_eq!(body_pixel(&picture, 0), body.faded(128).over(body_pixel(&empty, 0)));
}

#[test]
fn the_ghost_lies_where_the_capsule_would_land_unless_player_or_mode_says_no() {
    let mut game = game(Rules::default(), "B* .. .. .. .. .. .. ..");
    game.set_capsule(Some(capsule(1, 2, Dir::Horizontal)));
    let without = drawn(&Renderer::new(), &Scene { ghost: false, ..Scene::new(from_ref(&game), "") });
    assert_eq!(changed(&without, &still(&game)), Some(seat(&game).cell_area(1, 15).column(0, 32)));
    game.rules.ghost = false;
    assert_eq!(changed(&without, &still(&game)), None);
}

#[test]
fn a_badge_shows_on_its_tag_in_the_bottle_in_play_and_in_the_preview() {
    let tagged = Pair { dir: Dir::Horizontal, colors: [color('R'); 2], tags: [3, 0] }.at(2, 5);
    let badge_covers = |tag: usize, put: &dyn Fn(&mut Game)| {
        let mut game = game(Rules { ghost: false, ..Rules::default() }, "");
        put(&mut game);
        let plain = still(&game);
        game.display.badges[tag] = Some("bomb".into());
        changed(&plain, &still(&game))
    };
    let seat = seat(&game(Rules::default(), ""));
    let lock = |game: &mut Game| assert!(game.bottle_mut().lock(&tagged));
    assert!(encloses(seat.cell_area(2, 5), badge_covers(3, &lock).unwrap()));
    assert!(encloses(seat.cell_area(2, 5), badge_covers(3, &|game| game.set_capsule(Some(tagged))).unwrap()));
    let preview = seat.card(layout::Card::Next).unwrap();
    assert!(encloses(preview, badge_covers(3, &|game| game.set_next(vec![tagged])).unwrap()));
    assert_eq!(badge_covers(4, &lock), None);
}

#[test]
fn a_stack_under_the_neck_raises_a_warning() {
    let warns = |x, y| {
        let mut game = game(Rules::default(), "");
        game.set_capsule(Some(capsule(7, 9, Dir::Horizontal)));
        step(&mut game, &mut Renderer::new(), |_| {});
        let calm = pixels(&still(&game), seat(&game).neck());
        game.bottle_mut().set(x, y, crate::engine::Cell::parse("R*").unwrap());
        calm != pixels(&still(&game), seat(&game).neck())
    };
    assert_eq!([warns(4, 3), warns(5, 1), warns(4, 4), warns(1, 1)], [true, true, false, false]);
}

#[test]
fn a_seat_that_is_out_of_the_round_has_no_warning() {
    let mut game = game(Rules::default(), &".. .. .. R* .. .. .. ..\n".repeat(15));
    game.set_capsule(Some(capsule(7, 9, Dir::Horizontal)));
    step(&mut game, &mut Renderer::new(), |_| {});
    assert!(game.near_neck());
    game.request(crate::engine::ModeRequest::Halt);
    step(&mut game, &mut Renderer::new(), |_| {});
    assert!(!game.near_neck());
}

#[test]
fn commands_are_placed_in_cells_and_blended() {
    let mut game = game(Rules::default(), "");
    let before = still(&game);
    game.display.commands.push(Command::Rect { x: 2.0, y: 3.5, width: 1.5, height: 1.0, color: [255, 0, 0, 64] });
    let (after, area) = (still(&game), seat(&game).cell_area(2, 3).column(0, 24).moved(0, 8));
    assert_eq!(changed(&before, &after), Some(area));
    assert_eq!(pixels(&after, area)[0], render::Argb::rgb(0xff0000).faded(64).over(pixels(&before, area)[0]));
}

#[test]
fn hostile_commands_stay_in_their_own_seat() {
    let (mut hostile, calm) = (game(Rules::default(), ""), game(Rules::default(), ""));
    let picture = |first: &Game| drawn(&Renderer::new(), &Scene::new(&[first.clone(), calm.clone()], ""));
    let (before, lane) = (picture(&hostile), SCREEN.column(0, 320));
    let numbers = [f32::MIN, -1e9, -1.0, 0.5, 1e9, f32::MAX];
    for (x, y) in numbers.into_iter().flat_map(|x| numbers.map(|y| (x, y))) {
        hostile.display.commands.extend([
            Command::Rect { x, y: x, width: y, height: y, color: [255, 255, 255, 9] },
            Command::Sprite {
                width: 1.0,
                height: None,
                frame: None,
                sprite: SpriteRef::Named("bomb".into()),
                x,
                y,
                alpha: 200,
            },
            Command::Sprite {
                width: 1.0,
                height: None,
                frame: None,
                sprite: SpriteRef::Cell(capsule(1, 1, Dir::Vertical).cells().next().unwrap().cell),
                x,
                y,
                alpha: 200,
            },
            Command::Text { text: "W".repeat(200), x, y, color: [255; 4], align: Align::Center, size: 1, width: None },
        ]);
    }
    hostile.display.hint = Some(Hint::Cell(i32::MAX, i32::MIN));
    assert_eq!(changed(&before, &picture(&hostile)), Some(lane));
}

#[test]
fn commands_past_the_pixel_budget_are_left_out() {
    let shows_the_last = |side: f32| {
        let mut game = game(Rules::default(), "");
        let square = |side: f32, color| Command::Rect {
            x: 2.0 - side,
            y: 2.0 - side,
            width: 2.0 * side - 1.0,
            height: 2.0 * side - 1.0,
            color,
        };
        game.display.commands = vec![square(side, [0, 0, 0, 255]); Display::MAX_COMMANDS - 1];
        game.display.commands.push(square(1.0, [255; 4]));
        pixels(&still(&game), seat(&game).cell_area(1, 1))[0] == 0xffffff
    };
    assert_eq!([shows_the_last(1.0), shows_the_last(99.0)], [true, false]);
}

#[test]
fn long_words_stay_off_the_boards() {
    let long = "Wide ".repeat(40);
    let (names, keys) = (vec![long.clone(); 4], vec![(long.clone(), long.clone()); 30]);
    let plain = game(Rules::default(), "");
    let mut wordy = plain.clone();
    wordy.set_score(i64::MIN);
    wordy.display.figures = vec![(long.clone(), Figure::Text(long.clone())); Display::MAX_FIGURES];
    wordy.display.message = Some(TimedMessage { text: long.clone(), until: None });
    for count in 1..=4 {
        let (plain, wordy) = (vec![plain.clone(); count], vec![wordy.clone(); count]);
        let scene = Scene { names: &names, keys: &keys, best: Some(&long), ..Scene::new(&wordy, &long) };
        let (before, after) = (drawn(&Renderer::new(), &Scene::new(&plain, "")), drawn(&Renderer::new(), &scene));
        for area in layout::seats(&scene).iter().flat_map(|seat| [seat.board(), seat.neck()]) {
            assert!(pixels(&before, area) == pixels(&after, area), "{count} seats");
        }
    }
}

#[test]
fn a_renderer_with_a_cache_draws_a_changed_scene_like_a_new_renderer() {
    let (bottle, tiles) = (game(Rules::default(), ""), tile_game(Rules { picture: true, ..Rules::default() }, 2, 8));
    let (one, other, many) = ([bottle], [tiles.clone()], vec![tiles; 4]);
    let (names, keys) = (["Ada".to_owned()], [("Z".to_owned(), "Turn".to_owned())]);
    let named = Scene { names: &names, ..Scene::new(&one, "B") };
    let renderer = Renderer::new();
    for scene in [
        Scene::new(&one, "A"),
        Scene::new(&one, "B"),
        named,
        Scene { keys: &keys, ..named },
        Scene::new(&other, ""),
        Scene::new(&many, ""),
        Scene::new(&[], ""),
    ] {
        assert_eq!(changed(&drawn(&renderer, &scene), &drawn(&Renderer::new(), &scene)), None);
    }
}

#[test]
fn tiles_slide_and_catch_up_after_any_number_of_fast_twists() {
    let (mut game, mut renderer) = (tile_game(Rules::default(), 3, 3), Renderer::new());
    renderer.observe(from_ref(&game));
    for twist in 0..31 {
        step(&mut game, &mut renderer, |game| assert!(game.tiles.as_mut().unwrap().twist(1 + twist % 2, 1, false)));
    }
    // The cursor is animated, so the renderer to compare with must have run for as many frames.
    let settled = |frames| {
        let mut renderer = Renderer::new();
        for _ in 0..frames {
            renderer.idle();
        }
        grid_pixels(&renderer, &game)
    };
    assert!(grid_pixels(&renderer, &game) != settled(32));
    for _ in 0..8 {
        renderer.idle();
    }
    assert!(grid_pixels(&renderer, &game) == settled(40));
}

/// What the cursor and the mouse add to the picture of a game.
fn framed(game: &Game, hover: Option<(i32, i32)>) -> Option<Rect> {
    let (seat, scene) = (seat(game), Scene::new(&[], ""));
    let mut halted = game.clone();
    halted.end(Status::Draw);
    let picture =
        |game| drawn(&Renderer::new(), &Scene { games: from_ref(game), hover: hover.map(|(x, y)| (0, x, y)), ..scene });
    let [mut plain, mut pointed] = [&halted, game].map(picture);
    for surface in [&mut plain, &mut pointed] {
        surface.fill(seat.verdict(), render::Argb::INK);
    }
    changed(&plain, &pointed)
}

#[test]
fn only_a_block_that_a_click_would_turn_is_framed() {
    let mut game = tile_game(Rules { cursor: 2, ..Rules::default() }, 3, 3);
    // Where a click on the last tile leaves it.
    game.set_cursor(3, 3);
    let with_brackets = |size| seat(&game).block(2, 2, size).map(|block| block.inset(-2, -2));
    let above_verdict = |area: Option<Rect>| area.map(|area| area.intersection(SCREEN.row(0, seat(&game).verdict().y)));
    assert_eq!(framed(&game, None), above_verdict(with_brackets(2)));
    assert_eq!(framed(&game, Some((2, 2))), above_verdict(with_brackets(2)));
    assert!(encloses(framed(&game, Some((1, 1))).unwrap(), seat(&game).block(1, 1, 2).unwrap()));
    for idle in [(3, 1), (3, 2), (3, 3), (2, 3), (1, 3)] {
        assert_eq!(framed(&game, Some(idle)), with_brackets(1), "{idle:?}");
    }
}

#[test]
fn only_tiles_that_a_click_would_slide_are_framed() {
    let game = tile_game(Rules { blank_tile: true, ..Rules::default() }, 4, 4);
    let hovered = |x, y| drawn(&Renderer::new(), &Scene { hover: Some((0, x, y)), ..Scene::new(from_ref(&game), "") });
    let (seat, lit) = (seat(&game), |x, y| changed(&hovered(3, 3), &hovered(x, y)));
    // The mouse on a tile that cannot slide only hides the cursor.
    assert!(encloses(seat.cell_area(1, 1).inset(-2, -2), changed(&still(&game), &hovered(3, 3)).unwrap()));
    assert_eq!(lit(2, 4), Some(seat.cell_area(2, 4).column(0, 2 * seat.cell)));
    assert_eq!(lit(4, 1), Some(seat.cell_area(4, 1).row(0, 3 * seat.cell)));
    assert_eq!([lit(2, 2), lit(4, 4)], [None, None]);
}

#[test]
fn falling_garbage_raises_a_warning_only_if_it_will_rest_near_the_neck() {
    for (stack, warns) in [(8, false), (13, true)] {
        let rows = [".. .. .. R* .. .. .. ..\n", ".. .. .. B* .. .. .. ..\n"].into_iter().cycle();
        let mut game = game(Rules::default(), &rows.take(stack as usize).collect::<String>());
        game.set_capsule(Some(capsule(7, 9, Dir::Horizontal)));
        step(&mut game, &mut Renderer::new(), |_| {});
        assert!(!game.near_neck());
        game.drop_garbage(&[color('Y')], &[4]);
        game.request(crate::engine::ModeRequest::Resolve);
        for _ in 0..200 {
            step(&mut game, &mut Renderer::new(), |game| assert_eq!(game.near_neck(), warns, "frame {}", game.frame()));
        }
        assert!(game.bottle().get(4, 16 - stack).is_some());
    }
}

#[test]
fn no_effect_reveals_a_stack_that_the_mode_has_painted_over() {
    let picture = |rows: usize, alpha: u8| {
        let (mut game, mut renderer) =
            (game(Rules::default(), &"R* .. .. R* .. .. .. ..\n".repeat(rows)), Renderer::new());
        game.set_capsule(Some(capsule(1, 1, Dir::Vertical)));
        step(&mut game, &mut renderer, |game| {
            game.events.extend([Event::Garbage(1), Event::HardDrop { capsule: game.ghost().unwrap(), rows: 16 }])
        });
        game.display.commands.push(Command::Rect { x: 1.0, y: 1.0, width: 8.0, height: 16.0, color: [0, 0, 0, alpha] });
        let around = seat(&game).board().inset(-2, -24);
        (pixels(&drawn(&renderer, &Scene::new(from_ref(&game), "")), around), game.near_neck())
    };
    assert!([5, 15].iter().all(|&rows| picture(rows, 255) == picture(1, 255)));
    assert!(picture(15, 200).1);
}

#[test]
fn a_covered_game_hides_its_cells_capsules_hints_and_messages() {
    let mut bottles =
        ["R* .. .. .. .. .. .. ..", ".. .. .. .. Bo R* .. .."].map(|picture| game(Rules::default(), picture));
    for (game, (x, letter)) in bottles.iter_mut().zip([(1, 'R'), (4, 'B')]) {
        let capsule = Capsule::horizontal(x, x - 1, [color(letter); 2]);
        game.set_capsule(Some(capsule));
        game.set_next(vec![capsule]);
        game.display.hint = Some(Hint::Placement(capsule));
        game.display.message = Some(TimedMessage { text: letter.into(), until: None });
        game.display.commands.push(Command::Sprite {
            width: 1.0,
            height: None,
            frame: None,
            sprite: SpriteRef::Named("bomb".into()),
            x: x as f32,
            y: 0.0,
            alpha: 255,
        });
    }
    let mut trays = [(); 2].map(|()| tile_game(Rules { cursor: 2, ..Rules::default() }, 3, 3));
    trays[1].tiles.as_mut().unwrap().twist(1, 1, false);
    trays[1].set_cursor(2, 2);
    for (pair, count) in [bottles, trays].iter().flat_map(|pair| (1..=4).map(move |count| (pair, count))) {
        let differ = |covered| {
            let picture =
                |game: &Game| drawn(&Renderer::new(), &Scene { covered, ..Scene::new(&vec![game.clone(); count], "") });
            changed(&picture(&pair[0]), &picture(&pair[1])).is_some()
        };
        assert_eq!([differ(false), differ(true)], [true, false]);
    }
}

#[test]
fn effects_show_and_then_leave_nothing_behind() {
    let cell = capsule(1, 1, Dir::Vertical).cells().next().unwrap().cell;
    let events = [
        vec![Event::Pop(vec![PlacedCell { x: 2, y: 9, cell }])],
        vec![Event::Click(2, 9), Event::Score(100)],
        vec![Event::HardDrop { capsule: capsule(2, 9, Dir::Vertical), rows: 5 }],
        vec![Event::Clear],
    ];
    for events in events {
        let (mut game, mut renderer) = (game(Rules::default(), ""), Renderer::new());
        let empty = grid_pixels(&renderer, &game);
        step(&mut game, &mut renderer, |game| game.events.extend(events.clone()));
        for _ in 0..3 {
            renderer.idle();
        }
        assert!(grid_pixels(&renderer, &game) != empty, "{events:?}");
        // Observing the same frame again, as for a seat that has ended, must not restart the effects.
        for _ in 0..130 {
            renderer.observe(from_ref(&game));
        }
        assert!(grid_pixels(&renderer, &game) == empty, "{events:?}");
    }
}

#[test]
fn an_overflowed_bottle_stays_full() {
    let (mut game, mut renderer) = (game(Rules::default(), &".. .. .. Ro Bo .. .. ..\n".repeat(16)), Renderer::new());
    let floor = seat(&game).cell_area(4, 16);
    let full = pixels(&still(&game), floor);
    game.set_capsule(Some(capsule(4, 0, Dir::Horizontal)));
    while game.status() == Status::Playing {
        step(&mut game, &mut renderer, |game| assert!(game.frame() < 100));
    }
    for _ in 0..15 {
        renderer.idle();
    }
    assert_eq!(pixels(&drawn(&renderer, &Scene::new(from_ref(&game), "")), floor), full);
    for _ in 0..90 {
        renderer.idle();
    }
    assert!(grid_pixels(&renderer, &game) == grid_pixels(&Renderer::new(), &game));
    assert_eq!(pixels(&still(&game), floor), full);
}

#[test]
fn viruses_dance_unless_motion_is_reduced() {
    let game = game(Rules::default(), "Y* R* B* .. .. .. .. ..");
    let mut renderer = Renderer::new();
    for _ in 0..25 {
        renderer.idle();
    }
    let moved = |reduced_motion| {
        changed(&still(&game), &drawn(&renderer, &Scene { reduced_motion, ..Scene::new(from_ref(&game), "") }))
    };
    assert!(moved(false).is_some());
    assert_eq!(moved(true), None);
}

#[test]
fn previews_and_figures_show_a_capsules_orientation_with_any_number_of_seats() {
    let puts: [fn(&mut Game, Capsule); 2] = [
        |game, capsule| game.set_next(vec![capsule]),
        |game, capsule| game.display.figures = vec![("Hold".into(), Figure::Capsule(capsule))],
    ];
    for (put, count) in puts.into_iter().flat_map(|put| (1..=4).map(move |count| (put, count))) {
        let [flat, upright] = Dir::BOTH.map(|dir| {
            let mut game = game(Rules::default(), "");
            for dir in Dir::BOTH {
                game.meet(&capsule(1, 1, dir));
            }
            put(&mut game, capsule(1, 1, dir));
            drawn(&Renderer::new(), &Scene::new(&vec![game.clone(); count], ""))
        });
        assert!(changed(&flat, &upright).is_some(), "{count} seats");
    }
}

#[test]
fn a_turned_tile_ends_its_animation_as_its_upright_picture_rotated() {
    let (mut game, mut renderer) = (tile_game(Rules::default(), 3, 3), Renderer::new());
    game.tiles.as_mut().unwrap().orient(None).unwrap();
    game.tiles.as_mut().unwrap().swap((3, 3), (3, 2));
    let area = |game: &Game, x, y| seat(game).cell_area(x, y).inset(8, 8);
    let (upright, side) = (pixels(&still(&game), area(&game, 3, 3)), area(&game, 3, 3).width as usize);
    renderer.observe(from_ref(&game));
    step(&mut game, &mut renderer, |game| assert!(game.tiles.as_mut().unwrap().twist(2, 2, true)));
    let turned: Vec<_> = (0..side * side).map(|at| upright[(side - 1 - at % side) * side + at / side]).collect();
    let mut arrived = |frames| {
        for _ in 0..frames {
            renderer.idle();
        }
        pixels(&drawn(&renderer, &Scene::new(from_ref(&game), "")), area(&game, 2, 3)) == turned
    };
    assert_eq!([0, 8, 4].map(&mut arrived), [false, false, true]);
}

#[test]
fn each_seat_has_a_colour_which_teammates_share() {
    let bands = |teams: [Option<u8>; 3]| {
        let games = teams.map(|team| {
            let mut game = game(Rules::default(), "");
            game.team = team;
            game
        });
        let scene = Scene::new(&games, "");
        let (surface, seats) = (drawn(&Renderer::new(), &scene), layout::seats(&scene));
        Vec::from_iter(seats.iter().map(|seat| pixels(&surface, seat.grid.row(seat.grid.height + 3, 1).column(20, 1))))
    };
    let (plain, teamed) = (bands([None; 3]), bands([None, None, Some(1)]));
    assert!(teamed[0] == teamed[2] && teamed[0] != teamed[1]);
    assert!(plain[0] != plain[1] && plain[1] != plain[2] && plain[0] != plain[2]);
}

#[test]
fn the_cursor_leaves_its_block_while_the_mouse_points_at_another() {
    let mut game = tile_game(Rules { cursor: 2, ..Rules::default() }, 4, 4);
    game.set_cursor(3, 3);
    assert_eq!(framed(&game, Some((1, 1))), seat(&game).block(1, 1, 2).map(|block| block.inset(-2, -2)));
}

#[test]
fn a_longer_chain_changes_more_of_the_picture() {
    let game = game(Rules::default(), "");
    let changed_pixels = |chain| {
        let mut effects = render::effects::Effects::default();
        effects.start(render::effects::Effect::Chain(chain), 4, 8);
        let mut surface = Surface::new();
        effects.draw_above(&mut surface, &seat(&game), true);
        surface.pixels().iter().filter(|&&pixel| pixel != 0).count()
    };
    assert!((2..6).all(|chain| changed_pixels(chain) < changed_pixels(chain + 1)));
}
