//! What one cell of a bottle holds.

use std::fmt;

/// A colour, numbered in the order of [`Color::LETTERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(u8);

impl Color {
    pub const LETTERS: &str = "YRBGPW";
    pub const COUNT: usize = 6;
    /// The colour of stones and walls, which matches nothing.
    pub const NONE: Color = Color(Color::COUNT as u8);

    pub const fn new(number: usize) -> Option<Color> {
        if number < Color::COUNT { Some(Color(number as u8)) } else { None }
    }

    pub fn all() -> impl Iterator<Item = Color> {
        (0..Color::COUNT as u8).map(Color)
    }

    pub fn from_letter(letter: char) -> Option<Color> {
        Color::LETTERS.bytes().position(|known| char::from(known) == letter.to_ascii_uppercase()).and_then(Color::new)
    }

    /// Like `from_letter`, but also reads `#` as [`Color::NONE`].
    pub fn from_letter_or_stone(letter: char) -> Option<Color> {
        if letter == '#' { Some(Color::NONE) } else { Color::from_letter(letter) }
    }

    pub fn number(self) -> usize {
        usize::from(self.0)
    }

    /// The letters of these colours.
    pub fn spell(colors: &[Color]) -> String {
        colors.iter().map(|color| color.letter()).collect()
    }

    pub fn letter(self) -> char {
        Color::LETTERS.as_bytes().get(self.number()).map_or('#', |&letter| letter.into())
    }
}

/// What a cell is: a virus, a wall, a lone half, or one end of a pair. A stone is a lone half of no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    Virus,
    Lone,
    Left,
    Right,
    Top,
    Bottom,
    Wall,
}

impl Shape {
    /// The shapes that can have a colour.
    pub const ALL: [Shape; 6] = [Shape::Virus, Shape::Lone, Shape::Left, Shape::Right, Shape::Top, Shape::Bottom];

    pub fn mark(self) -> char {
        ['*', 'o', '<', '>', '^', 'v', '#'][self as usize]
    }

    pub fn from_mark(mark: char) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.mark() == mark.to_ascii_lowercase())
    }

    /// For the end of a pair: the step to its partner, and the partner's shape.
    pub fn partner(self) -> Option<(i32, i32, Shape)> {
        match self {
            Shape::Virus | Shape::Lone | Shape::Wall => None,
            Shape::Left => Some((1, 0, Shape::Right)),
            Shape::Right => Some((-1, 0, Shape::Left)),
            Shape::Top => Some((0, 1, Shape::Bottom)),
            Shape::Bottom => Some((0, -1, Shape::Top)),
        }
    }

    /// The shape after a clockwise quarter turn.
    pub fn turned(self) -> Shape {
        match self {
            Shape::Left => Shape::Top,
            Shape::Top => Shape::Right,
            Shape::Right => Shape::Bottom,
            Shape::Bottom => Shape::Left,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub color: Color,
    pub shape: Shape,
    /// A mode's own mark, which moves with the cell. 0 is no tag.
    pub tag: u8,
}

impl Cell {
    pub const MAX_TAG: u8 = 15;
    pub const WALL: Cell = Cell { color: Color::NONE, shape: Shape::Wall, tag: 0 };
    pub const STONE: Cell = Cell { color: Color::NONE, shape: Shape::Lone, tag: 0 };

    pub fn new(color: Color, shape: Shape) -> Cell {
        Cell { color, shape, tag: 0 }
    }

    /// The two characters that a picture uses for a cell, or for an empty one.
    pub fn text(cell: Option<Cell>) -> &'static str {
        const ALL: &str = "Y*YoY<Y>Y^YvR*RoR<R>R^RvB*BoB<B>B^BvG*GoG<G>G^GvP*PoP<P>P^PvW*WoW<W>W^Wv";
        match cell {
            None => "..",
            Some(Cell { shape: Shape::Wall, .. }) => "##",
            Some(Cell { color: Color::NONE, .. }) => "#o",
            Some(cell) => &ALL[(cell.color.number() * Shape::ALL.len() + cell.shape as usize) * 2..][..2],
        }
    }

    /// Reads two characters of a picture. `..` is no cell.
    pub fn parse(text: &str) -> Result<Option<Cell>, String> {
        let mut characters = text.chars();
        let (Some(letter), Some(mark), None) = (characters.next(), characters.next(), characters.next()) else {
            return Err(format!("{text:.20?} is not a cell; a cell is two characters, such as \"R*\" or \"..\""));
        };
        match (letter, mark) {
            ('.', '.') => return Ok(None),
            ('#', '#') => return Ok(Some(Cell::WALL)),
            ('#', 'o' | 'O') => return Ok(Some(Cell::STONE)),
            ('#', _) => return Err(format!("{text:?} is not a cell; a wall is \"##\", and a stone is \"#o\"")),
            _ => {}
        }
        let color = Color::from_letter(letter)
            .ok_or_else(|| format!("unknown colour {letter:?} in {text:?}; the colours are Y R B G P W"))?;
        let shape = Shape::from_mark(mark)
            .ok_or_else(|| format!("unknown mark {mark:?} in {text:?}; the marks are * o < > ^ v"))?;
        Ok(Some(Cell::new(color, shape)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Cell::text(Some(*self)))
    }
}

/// A cell, with its column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedCell {
    pub x: i32,
    pub y: i32,
    pub cell: Cell,
}

impl PlacedCell {
    pub fn position(&self) -> (i32, i32) {
        (self.x, self.y)
    }
}
