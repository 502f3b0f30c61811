//! The `canvas` of the `draw` hook: it fills a game's list of drawing commands.

use std::rc::Rc;

use mlua::{Lua, Value, Variadic};

use super::class::{Class, Members, expose};
use super::game_display::shown_text;
use super::records::AREA;
use super::{args, buttons};
use crate::engine::standard_picture::{BoardPlace, BoardSize};
use crate::engine::wrapping::{LINE_HEIGHT, count_lines};
use crate::engine::{Align, Cell, Command, Display, Rgba, SpriteRef};
use crate::lua::{Sandbox, fail, suggest};
use crate::mods::assets::Medium;
use crate::script::Seat;

pub struct Canvas {
    pub seat: Rc<Seat>,
    /// The list that the canvas fills: the mode's, or the bot's.
    pub list: fn(&mut Display) -> &mut Vec<Command>,
}

expose!(Canvas);

/// Each colour's name, its other name if it has one, and its value.
pub(super) const PAINTS: &[(&str, &str, u32)] = &[
    ("yellow", "Y", 0xffd23f),
    ("red", "R", 0xf2475b),
    ("blue", "B", 0x3fa9f5),
    ("green", "G", 0x58cf5a),
    ("purple", "P", 0x9a55e8),
    ("white", "W", 0xffffff),
    ("orange", "", 0xe8901e),
    ("grey", "gray", 0x737a9f),
    ("black", "", 0x000000),
];

/// Returns a colour's name, or `#rrggbb` if it has none.
pub fn paint_name([red, green, blue]: [u8; 3]) -> String {
    let value = u32::from_be_bytes([0, red, green, blue]);
    PAINTS.iter().find(|paint| paint.2 == value).map_or_else(|| format!("#{value:06x}"), |paint| paint.0.into())
}

fn alpha(value: &Value) -> mlua::Result<u8> {
    let opacity = args::optional(value, |value| args::number(value, "alpha"))?.unwrap_or(1.0);
    Ok((opacity.clamp(0.0, 1.0) * 255.0).round() as u8)
}

fn paint(color: &Value, opacity: &Value) -> mlua::Result<Rgba> {
    let name = args::optional(color, |color| args::short_text(color, "the colour"))?.unwrap_or_else(|| "white".into());
    let rgba = match name.strip_prefix('#') {
        Some(digits) => {
            let valid = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let parsed = if valid { u32::from_str_radix(&format!("{digits:f<8}"), 16).ok() } else { None };
            parsed.ok_or_else(|| args::wrong("the colour", "a name, \"#rrggbb\" or \"#rrggbbaa\"", color))?
        }
        None => {
            let known = PAINTS.iter().find(|(word, short, _)| !name.is_empty() && (*word == name || *short == name));
            let unknown = || fail(suggest::unknown("colour", &name, PAINTS.iter().map(|paint| paint.0)));
            known.ok_or_else(unknown)?.2 << 8 | 0xff
        }
    };
    let [red, green, blue, own] = rgba.to_be_bytes();
    Ok([red, green, blue, (u16::from(own) * u16::from(alpha(opacity)?) / 255) as u8])
}

fn length(value: &Value, what: &str) -> mlua::Result<f32> {
    Ok(args::number(value, what)?.clamp(-1000.0, 1000.0) as f32)
}

impl Canvas {
    pub const STYLE_FIELDS: &[&str] = &["color", "alpha", "align", "size", "width"];
    pub const SPRITE_FIELDS: &[&str] = &["alpha", "frame", "scale", "width", "height"];

    /// `style` is an opacity, or a table.
    fn sprite(&self, lua: &Lua, [name, x, y, style]: [Value; 4]) -> mlua::Result<Command> {
        let sprite = match Cell::parse(&args::short_text(&name, "the sprite")?) {
            Ok(Some(cell)) => SpriteRef::Cell(cell),
            _ => SpriteRef::Named(self.seat.mode.presentation.name(Medium::Sprite, &name)?),
        };
        let x = length(&x, "x")?;
        let y = length(&y, "y")?;
        let Value::Table(style) = style else {
            return Ok(Command::Sprite { sprite, x, y, alpha: alpha(&style)?, width: 1.0, height: None, frame: None });
        };
        Sandbox::charge(lua, 120)?;
        args::only_fields(&style, "sprite field", Canvas::SPRITE_FIELDS)?;
        let size = |field: &str| args::optional(&style.raw_get(field)?, |size| length(size, &format!("'{field}'")));
        let frame = args::optional(&style.raw_get("frame")?, |frame| args::whole(frame, "'frame'", 1..=i32::MAX))?;
        let scale = size("scale")?.unwrap_or(1.0);
        Ok(Command::Sprite {
            alpha: alpha(&style.raw_get("alpha")?)?,
            width: size("width")?.unwrap_or(1.0) * scale,
            height: size("height")?.map(|height| height * scale),
            frame: frame.map(|frame| frame as u32 - 1),
            sprite,
            x,
            y,
        })
    }

    fn board_place(&self) -> BoardPlace {
        BoardSize::of(&self.seat.game.borrow()).place(self.seat.index, self.seat.everyone().count())
    }

    /// Returns the height of the text in cells, if it is wrapped.
    fn text(&self, lua: &Lua, [text, x, y, style]: [Value; 4]) -> mlua::Result<Option<f64>> {
        let style =
            args::optional(&style, |style| args::table(style, "the style"))?.map_or_else(|| lua.create_table(), Ok)?;
        args::only_fields(&style, "style field", Canvas::STYLE_FIELDS)?;
        let align = args::optional(&style.raw_get("align")?, |align| {
            args::name_among(align, "alignment", &["left", "center", "right"])
        })?;
        let text = shown_text(&text, "the text")?;
        let (x, y) = (length(&x, "x")?, length(&y, "y")?);
        let color = paint(&style.raw_get("color")?, &style.raw_get("alpha")?)?;
        let size = args::optional(&style.raw_get("size")?, |size| args::whole(size, "the size", 1..=4))?.unwrap_or(1);
        let width = args::optional(&style.raw_get("width")?, |width| match length(width, "'width'")? {
            cells if cells > 0.0 => Sandbox::charge(lua, 2 * text.len() as u64).map(|()| cells),
            _ => Err(args::wrong("'width'", "more than 0", width)),
        })?;
        let height = width.map(|width| {
            let cell = self.board_place().cell;
            let lines = count_lines(&text, (width * cell as f32).round() as i32 / size);
            f64::from(lines as i32 * LINE_HEIGHT * size) / f64::from(cell)
        });
        let align = match align {
            Some("center") => Align::Center,
            Some("right") => Align::Right,
            _ => Align::Left,
        };
        self.add(Command::Text { text, x, y, color, align, size: size as u8, width })?;
        Ok(height)
    }

    fn add(&self, command: Command) -> mlua::Result<()> {
        if !self.seat.drawing.get() {
            return Err(fail("a canvas can be drawn on only inside the draw hook that it was given to"));
        }
        let mut game = self.seat.game.borrow_mut();
        let commands = (self.list)(&mut game.display);
        if commands.len() == Display::MAX_COMMANDS {
            return Err(fail(format!("too much drawing: the limit is {} commands a frame", Display::MAX_COMMANDS)));
        }
        commands.push(command);
        Ok(())
    }
}

impl Class for Canvas {
    const NAME: &'static str = "canvas";

    fn declare(members: &mut Members<Self>) {
        members.field("width", |_, this| Ok(this.seat.game.borrow().field_size().0));
        members.field("height", |_, this| Ok(this.seat.game.borrow().field_size().1));
        members.field("screen", |lua, this| AREA.make(lua, this.board_place().lane_in_cells().map(Value::Number)));
        members.method("button", 60, |_, this, (name, x, y, width, height): (Value, Value, Value, Value, Value)| {
            this.add(Command::Button {
                button: buttons::named(&args::short_text(&name, "the action")?, &this.seat.mode).map_err(fail)?,
                x: length(&x, "x")?,
                y: length(&y, "y")?,
                width: length(&width, "the width")?,
                height: length(&height, "the height")?,
            })
        });
        members.method(
            "rect",
            30,
            |_, this, (x, y, width, height, color, opacity): (Value, Value, Value, Value, Value, Value)| {
                let width = length(&width, "the width")?;
                let height = length(&height, "the height")?;
                this.add(Command::Rect {
                    x: length(&x, "x")?,
                    y: length(&y, "y")?,
                    width,
                    height,
                    color: paint(&color, &opacity)?,
                })
            },
        );
        members.method("sprite", 30, |lua, this, given: (Value, Value, Value, Value)| {
            this.add(this.sprite(lua, given.into())?)
        });
        members.method("panel", 60, |_, this, (x, y, width, height, title): (Value, Value, Value, Value, Value)| {
            this.add(Command::Panel {
                x: length(&x, "x")?,
                y: length(&y, "y")?,
                width: length(&width, "the width")?,
                height: length(&height, "the height")?,
                title: args::optional(&title, |title| shown_text(title, "the title"))?,
            })
        });
        members.method("text", 150, |lua, this, given: (Value, Value, Value, Value)| {
            this.text(lua, given.into()).map(Variadic::from_iter)
        });
    }
}
