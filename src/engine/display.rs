//! What a mode asks the screen to show. This is plain data, and does not affect the game.

use std::ops::RangeInclusive;

use super::{Buttons, Capsule, Cell, Color, Dialogue, PlacedCell, Portrait, Shape, unshared};

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpriteRef {
    Cell(Cell),
    Named(String),
}

/// The image beside a stage or a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Illustration {
    Sprite(String),
    /// The width and height, and the cells.
    Cells((i32, i32), Vec<PlacedCell>),
}

/// A part of the look or sound that a skin can replace with an asset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SkinPart {
    /// Every half of a colour.
    Halves(Color),
    Cell(Cell),
    /// The cells with a tag. A colour narrows that to its halves, or with a shape to one cell.
    Tagged(u8, Option<Color>, Option<Shape>),
    Background,
    /// The image that tiles are cut from.
    Picture,
    Music,
    Sound(String),
}

/// A standard part of the screen, which a mode may hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Title,
    Score,
    Figures,
    Viruses,
    Next,
    Keys,
    Glass,
}

impl Panel {
    pub const NAMES: &[&str] = &["title", "score", "figures", "viruses", "next", "keys", "glass"];
}

/// The panels that are hidden, in the order of [`Panel::NAMES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Panels(pub [bool; Panel::NAMES.len()]);

impl Panels {
    pub fn shows(self, panel: Panel) -> bool {
        !self.0[panel as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// Drawn over the bottle or tiles, in order, over the ghost and under the falling capsule. Positions and sizes are in
/// cells: `(1, 1)` is the top left corner of the first cell. All numbers are finite.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Rect {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        color: Rgba,
    },
    Sprite {
        sprite: SpriteRef,
        x: f32,
        y: f32,
        alpha: u8,
        width: f32,
        /// `None` keeps the aspect ratio.
        height: Option<f32>,
        /// Which picture of a strip, from 0. `None` plays them in turn.
        frame: Option<u32>,
    },
    /// A box in the style of the standard panels.
    Panel {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        title: Option<String>,
    },
    /// `y` is the top of the text, and `size` a whole-number scale.
    Text {
        text: String,
        x: f32,
        y: f32,
        color: Rgba,
        align: Align,
        size: u8,
        /// The width at which the text wraps.
        width: Option<f32>,
    },
    /// A place where a click or a tap presses a button. It draws nothing.
    Button {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        button: Buttons,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedMessage {
    pub text: String,
    /// The frame on which the message disappears. With `None` it stays until it is replaced.
    pub until: Option<u32>,
}

/// A suggested move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Placement(Capsule),
    /// The cell to click.
    Cell(i32, i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Text(String),
    Capsule(Capsule),
}

/// A set of cells: one number for each row, with one bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden([u32; 32]);

impl Hidden {
    pub fn any(&self) -> bool {
        *self != Hidden::default()
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        (1..=32).contains(&x) && (1..=32).contains(&y) && self.0[y as usize - 1] >> (x - 1) & 1 == 1
    }

    /// The columns and rows must be within 1 to 32.
    pub fn set(&mut self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>, hidden: bool) {
        let bits = columns.fold(0, |bits, x| bits | 1 << (x - 1));
        for y in rows {
            let row = &mut self.0[y as usize - 1];
            *row = if hidden { *row | bits } else { *row & !bits };
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    /// Labels and values, in the order in which they were first shown.
    pub figures: Vec<(String, Figure)>,
    pub message: Option<TimedMessage>,
    pub commands: Vec<Command>,
    /// What the seat's bot has drawn. These are drawn over the mode's commands.
    pub bot_commands: Vec<Command>,
    /// The cells that bots and pipes are not shown.
    pub hidden: Hidden,
    pub hint: Option<Hint>,
    /// For each tag, the sprite that replaces the plain badge on its cells.
    pub badges: [Option<String>; Cell::MAX_TAG as usize + 1],
    pub panels: Panels,
    /// A name for the seat, which replaces its player's name.
    pub name: Option<String>,
    /// The seat's rank, from 1, if the mode ranks the seats itself.
    pub place: Option<u8>,
    /// Labels and values for the card of results.
    pub results: Vec<(String, String)>,
    /// The text that the player can copy from the results.
    pub share: Option<String>,
    /// The background and music that `game:skin` has chosen, which replace the mode's own.
    pub background: Option<String>,
    pub music: Option<String>,
    /// The background and the tune to use if no mode, skin or setting has chosen one.
    pub suggested_background: Option<String>,
    pub suggested_music: Option<String>,
    /// Replacement labels for buttons in the key help. Empty text leaves the button out.
    pub meanings: Vec<(Buttons, String)>,
    pub portrait: Option<Portrait>,
    pub dialogue: Option<Dialogue>,
}

impl Display {
    pub const MAX_FIGURES: usize = 8;
    pub const MAX_RESULTS: usize = 3;
    pub const MAX_COMMANDS: usize = 4096;
    /// In characters, for a label, a value, a message or drawn text.
    pub const MAX_TEXT: usize = 200;

    /// The label of the figure that holds the level.
    pub const LEVEL_FIGURE: &str = "Level";

    pub fn level(&self) -> Option<&str> {
        self.figures.iter().find_map(|figure| match figure {
            (label, Figure::Text(level)) if label == Display::LEVEL_FIGURE => Some(level.as_str()),
            _ => None,
        })
    }

    /// Returns true if one opaque rectangle covers all of a cell. Nothing else on screen may then reveal its content.
    pub fn hides(&self, column: i32, row: i32) -> bool {
        let spans = |start: f32, length: f32, cell: i32| start <= cell as f32 && start + length >= cell as f32 + 1.0;
        self.commands.iter().any(|command| {
            matches!(*command, Command::Rect { x, y, width, height, color: [.., 255] }
                if spans(x, width, column) && spans(y, height, row))
        })
    }

    /// The message to show on this frame.
    pub fn message_at(&self, frame: u32) -> Option<&str> {
        let message = self.message.as_ref()?;
        message.until.is_none_or(|until| frame < until).then_some(message.text.as_str())
    }
}

unshared!(Copy: Align, Buttons, Cell, Hidden, Hint, Panels, Shape);
unshared!(
    enum SpriteRef {
        Cell(cell),
        Named(name),
    }
);
unshared!(
    enum Illustration {
        Sprite(name),
        Cells(size, cells),
    }
);
unshared!(
    enum SkinPart {
        Halves(color),
        Cell(cell),
        Tagged(tag, color, shape),
        Background,
        Picture,
        Music,
        Sound(name),
    }
);
unshared!(
    enum Figure {
        Text(text),
        Capsule(capsule),
    }
);
unshared!(struct TimedMessage { text, until });
unshared!(enum Command {
    Rect { x, y, width, height, color },
    Sprite { sprite, x, y, alpha, width, height, frame },
    Panel { x, y, width, height, title },
    Text { text, x, y, color, align, size, width },
    Button { x, y, width, height, button },
});
unshared!(struct Display {
    figures, message, commands, bot_commands, hidden, hint, badges, panels, name, place, results, share, background, music,
    suggested_background, suggested_music, meanings, portrait, dialogue,
});
