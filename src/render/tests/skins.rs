//! A mode's own art and layout.

use std::sync::Arc;

use imgref::ImgVec;

use super::pixels;
use crate::engine::{Cell, Command, Game, SkinPart, SpriteRef};
use crate::mods::Library;
use crate::render::renderer::Renderer;
use crate::render::{Art, SCREEN, Scene, Strip, Surface};
use crate::round::Round;
use crate::script::{Player, Setup};

const MAGENTA: u32 = 0xff00ff;
const CYAN: u32 = 0x00ffff;

/// A strip of a magenta picture and a cyan one, each twice as tall as it is wide.
fn art(skin: &[SkinPart]) -> Arc<Art> {
    let inks = [MAGENTA, CYAN].map(|ink| [0xff00_0000 | ink; 40]).concat().repeat(80);
    let strip = Strip::new(ImgVec::new(inks, 80, 80).as_ref(), 2, 1000);
    Art::standard().with([("own".into(), strip)], &Vec::from_iter(skin.iter().map(|part| (part.clone(), "own".into()))))
}

fn games(mode: &str, seats: usize) -> Vec<Game> {
    let round =
        Round::start(&Setup { players: vec![Player::Human; seats], ..Setup::new(mode, 1) }, &Library::default());
    round.unwrap().games().iter().map(|game| game.detached()).collect()
}

fn drawn(games: &[Game], art: &Arc<Art>) -> Vec<u32> {
    let mut surface = Surface::new();
    Renderer::new().draw(&Scene::new(games, "Title"), art, &mut surface);
    pixels(&surface, SCREEN)
}

fn count(picture: &[u32], color: u32) -> usize {
    picture.iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn a_whole_skin_leaves_no_standard_cell_anywhere() {
    let viruses =
        crate::engine::Color::all().map(|color| SkinPart::Cell(Cell::new(color, crate::engine::Shape::Virus)));
    let parts =
        Vec::from_iter(viruses.chain(crate::engine::Color::all().map(SkinPart::Halves)).chain([SkinPart::Background]));
    // The red and the blue of cells. The yellow is also the colour of words.
    let standard = |picture: &[u32]| count(picture, 0xf2475b) + count(picture, 0x3fa9f5);
    for (mode, seats) in [("default", 1), ("versus", 2), ("versus", 4), ("modern", 1), ("elbows", 1)] {
        let mut games = games(mode, seats);
        games[0].garbage.pending = crate::engine::Color::all().take(3).collect();
        assert!(standard(&drawn(&games, &Art::standard())) > 0);
        assert_eq!(standard(&drawn(&games, &art(&parts))), 0, "{mode} for {seats}");
    }
}

#[test]
fn a_sprite_is_any_frame_of_a_strip_at_any_size() {
    for (width, height, frame, color, cells) in
        [(1.0, None, None, MAGENTA, 2), (3.0, None, Some(1), CYAN, 18), (4.0, Some(1.0), Some(2), MAGENTA, 4)]
    {
        let mut games = games("default", 1);
        let sprite = SpriteRef::Named("own".into());
        games[0].display.commands.push(Command::Sprite { sprite, x: -12.0, y: 2.0, alpha: 255, width, height, frame });
        assert_eq!(count(&drawn(&games, &art(&[])), color), cells * 16 * 16);
    }
}

#[test]
fn with_every_panel_hidden_there_are_only_the_cells() {
    let mut games = games("default", 1);
    let shown = count(&drawn(&games, &art(&[SkinPart::Background])), MAGENTA);
    games[0].display.panels.0.fill(true);
    let hidden = count(&drawn(&games, &art(&[SkinPart::Background])), MAGENTA);
    assert!(hidden > 640 * 360 - 8 * 16 * 16 && shown < hidden - 8 * 16 * 16 * 16, "{shown} and {hidden}");
}

#[test]
fn a_skin_tells_cells_apart_by_tag() {
    use crate::engine::{Color, Shape};

    let [yellow, red] = [0, 1].map(|number| Color::new(number).unwrap());
    let cells = [(red, Shape::Lone, 3), (red, Shape::Virus, 3), (yellow, Shape::Lone, 3), (red, Shape::Lone, 2)];
    let mut games = games("default", 1);
    games[0].bottle_mut().clear();
    for (x, (color, shape, tag)) in (1..).zip(cells) {
        games[0].bottle_mut().set(x, 10, Some(Cell { color, shape, tag }));
    }
    for (color, shape, skinned) in [(None, None, 3), (Some(red), None, 1), (Some(red), Some(Shape::Virus), 1)] {
        let art = art(&[SkinPart::Tagged(3, color, shape)]);
        assert_eq!(count(&drawn(&games, &art), MAGENTA), skinned * 16 * 16, "{color:?} {shape:?}");
    }
}

#[test]
fn a_mode_that_draws_where_only_half_cells_leave_room_keeps_them() {
    let rules = crate::engine::Rules { width: 10, height: 20, ..Default::default() };
    for (x, cell) in [(-12.0, 12), (-30.0, 8), (-500.0, 12)] {
        let mut game = super::game(rules.clone(), "");
        game.display.commands.push(Command::Rect { x, y: 2.0, width: 4.0, height: 4.0, color: [255; 4] });
        let view = crate::render::GameView::new(String::new(), vec![game]);
        assert_eq!(crate::render::layout::seats(&view.scene(Default::default()))[0].cell, cell, "{x}");
    }
}

#[test]
fn the_height_that_a_mode_is_told_is_that_of_the_wrapped_text() {
    use crate::engine::wrapping::{count_lines, letter_width};
    use crate::render::{text_width, wrap};

    for letter in ' '..='~' {
        assert_eq!(letter_width(letter), text_width(&letter.to_string()), "{letter:?}");
    }
    let text = "Wide Ms and thin is, a_very_long_word\nand a second line.";
    for width in 1..200 {
        assert_eq!(count_lines(text, width), wrap(text, width).count(), "{width}");
    }
}
