//! How a mode looks, sounds and explains itself: `assets`, `skin`, `panels` and `help`.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use mlua::{Table, Value};

use super::Program;
use super::api::args;
use super::lineage::Layer;
use super::mode::MAX_TEXT;
use crate::engine::picture::Frame;
use crate::engine::{Cell, Color, Illustration, Panel, Panels, SkinPart, unshared};
use crate::lua::{fail, suggest};
use crate::mods::assets::{Asset, Medium};
use crate::mods::{Pack, inner_path};

pub const ASSET_FIELDS: &[&str] = &["file", "frames", "delay"];
pub const HELP_FIELDS: &[&str] = &["picture", "text"];
const MAX_HELP_PARAGRAPHS: usize = 12;

/// A paragraph of a mode's help.
#[derive(Clone, Debug, PartialEq)]
pub struct HelpParagraph {
    pub picture: Option<Illustration>,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    pub assets: Vec<Asset>,
    /// Each part that is replaced, with the name of the asset that replaces it. A later entry wins.
    pub skin: Vec<(SkinPart, String)>,
    pub panels: Panels,
    pub help: Vec<HelpParagraph>,
    /// For each medium, its assets' names and the shipped ones.
    names: [BTreeSet<String>; 2],
}

unshared!(struct Presentation { assets, skin, panels, help, names });

/// What one mode's own table says, without its parents'.
pub struct DeclaredPresentation {
    pub assets: Vec<Asset>,
    skin: Vec<(String, Value)>,
    panels: Vec<(String, Value)>,
    help: Value,
}

impl DeclaredPresentation {
    pub fn read(program: &Program, script: usize, owner: &str, own: &Table) -> mlua::Result<DeclaredPresentation> {
        let entries = |field| args::entries(&own.raw_get(field)?, field);
        let asset = |(name, declared): (String, Value)| read_asset(program, script, owner, name, &declared);
        Ok(DeclaredPresentation {
            assets: entries("assets")?.into_iter().map(asset).collect::<mlua::Result<_>>()?,
            skin: entries("skin")?,
            panels: entries("panels")?,
            help: own.raw_get("help")?,
        })
    }

    pub fn has_skin(&self) -> bool {
        !self.skin.is_empty()
    }
}

fn read_asset(program: &Program, script: usize, owner: &str, name: String, declared: &Value) -> mlua::Result<Asset> {
    let mut file = declared.clone();
    let mut frames = None;
    let mut delay = None;
    if let Value::Table(fields) = declared {
        args::only_fields(fields, &format!("field of asset '{name}':"), ASSET_FIELDS)?;
        let count = |field: &str, most| {
            args::optional(&fields.raw_get(field)?, |it| {
                args::whole(it, &format!("{field} of asset '{name}'"), 1..=most)
            })
        };
        file = fields.raw_get("file")?;
        frames = count("frames", 256)?;
        delay = count("delay", 3600)?;
    }
    let written = args::text(&file, &format!("the file of asset '{name}'"), MAX_TEXT)?;
    let refuse = |why: &str| fail(format!("asset '{name}', the file '{written:.200}': {why}"));
    let (pack, path) = match written.split_once(':').and_then(|(name, path)| Some((Pack::shipped(name)?, path))) {
        Some((shipped, path)) => (Some(shipped), path),
        None => (program.loader.borrow().pack_of(script), written.as_str()),
    };
    let file = inner_path(path).ok_or_else(|| refuse("it must be inside the pack, and not hidden"))?;
    let medium = Medium::of(&file).ok_or_else(|| refuse("its name must end in .png, .wav, .ogg or .notes"))?;
    if medium == Medium::Sound && frames.or(delay).is_some() {
        return Err(refuse("only an image has frames"));
    }
    if medium == Medium::Sprite && matches!(Cell::parse(&name), Ok(Some(_))) {
        return Err(refuse("a cell is no name for an asset; use it as a key of skin"));
    }
    let owner = owner.to_owned();
    Ok(Asset { name, medium, owner, pack, file, frames: frames.unwrap_or(1) as u32, delay: delay.unwrap_or(10) as u32 })
}

fn read_tagged(cells: &str, tag: u8) -> Option<SkinPart> {
    let (color, shape) = match cells.parse().ok().and_then(Color::from_letter) {
        None if !cells.is_empty() => Cell::parse(cells).ok()?.map(|cell| (Some(cell.color), Some(cell.shape)))?,
        color => (color, None),
    };
    (1..=Cell::MAX_TAG).contains(&tag).then_some(SkinPart::Tagged(tag, color, shape))
}

fn read_part(key: &str) -> mlua::Result<(SkinPart, Medium)> {
    let (cells, last_word) = key.rsplit_once(' ').unwrap_or(("", key));
    if let Ok(tag) = last_word.parse::<u8>() {
        return read_tagged(cells, tag).map(|part| (part, Medium::Sprite)).ok_or_else(|| {
            let forms = format!("a tag from 1 to {}, alone or after a colour or a cell", Cell::MAX_TAG);
            fail(format!("skin '{key}' must be {forms}, as in \"3\", \"R 3\" or \"R* 3\""))
        });
    }
    let color = key.parse().ok().and_then(Color::from_letter);
    Ok(match key {
        "background" => (SkinPart::Background, Medium::Sprite),
        "picture" => (SkinPart::Picture, Medium::Sprite),
        "music" => (SkinPart::Music, Medium::Sound),
        _ if let Some(color) = color => (SkinPart::Halves(color), Medium::Sprite),
        _ if let Ok(Some(cell)) = Cell::parse(key) => (SkinPart::Cell(cell), Medium::Sprite),
        _ if Medium::Sound.shipped().any(|sound| sound == key) => (SkinPart::Sound(key.into()), Medium::Sound),
        _ => {
            let known = ["background", "picture", "music", "R", "R*"].into_iter().chain(Medium::Sound.shipped());
            return Err(fail(suggest::unknown("part of a skin", key, known)));
        }
    })
}

impl Presentation {
    pub(super) fn of(lineage: &[Rc<Layer>]) -> mlua::Result<Presentation> {
        let declared = || lineage.iter().map(|layer| &layer.presentation);
        let assets: BTreeMap<_, _> = declared().flat_map(|it| &it.assets).map(|asset| (&asset.name, asset)).collect();
        let mut merged = Presentation { assets: assets.into_values().cloned().collect(), ..Presentation::default() };
        merged.names = [Medium::Sprite, Medium::Sound].map(|medium| {
            let own = merged.assets.iter().filter(|asset| asset.medium == medium).map(|asset| asset.name.clone());
            own.chain(medium.shipped().map(String::from)).collect()
        });
        // In the order of their names, a colour's letter comes before its cells, which therefore win.
        for (key, name) in declared().flat_map(|it| &it.skin) {
            let (part, medium) = read_part(key)?;
            merged.skin.retain(|(known, _)| *known != part);
            if *name != Value::Boolean(false) {
                let name =
                    merged.name(medium, name).map_err(|error| args::explained(&format!("skin '{key}'"), error))?;
                merged.skin.push((part, name));
            }
        }
        for (name, shown) in declared().flat_map(|it| &it.panels) {
            let unknown = || fail(suggest::unknown("panel", name, Panel::NAMES.iter().copied()));
            let place = Panel::NAMES.iter().position(|known| known == name).ok_or_else(unknown)?;
            merged.panels.0[place] = !args::boolean(shown, &format!("panel '{name}'"))?;
        }
        // A mix-in adds to its game's help, and any other mode replaces it.
        for layer in lineage.iter().rev().filter(|layer| !layer.presentation.help.is_nil()) {
            let paragraphs = merged.read_help(&layer.presentation.help)?;
            merged.help.extend(paragraphs);
            if !layer.is_mixin() {
                break;
            }
        }
        Ok(merged)
    }

    /// Reads the name of an asset, or of a shipped sprite or sound.
    pub(super) fn name(&self, medium: Medium, name: &Value) -> mlua::Result<String> {
        let what = if medium == Medium::Sprite { "the sprite" } else { "the sound" };
        let name = args::short_text(name, what)?;
        let known = &self.names[medium as usize];
        if known.contains(&name) {
            return Ok(name);
        }
        Err(fail(match self.assets.iter().find(|asset| asset.name == name) {
            Some(asset) => format!("asset '{name}' is a {}, and not a {}", asset.medium.name(), medium.name()),
            None => suggest::unknown(medium.name(), &name, known.iter().map(String::as_str)),
        }))
    }

    /// Reads a sprite's name, or a picture of cells.
    pub(super) fn illustration(&self, picture: &Value) -> mlua::Result<Illustration> {
        let text = args::text(picture, "'picture'", 4096)?;
        let is_cells = text.trim().contains('\n') || text.split_whitespace().all(|word| Cell::parse(word).is_ok());
        if !is_cells || self.names[Medium::Sprite as usize].contains(&text) {
            return self.name(Medium::Sprite, picture).map(Illustration::Sprite);
        }
        let frame = Frame { name: "the picture", width: 16, height: 32, exact: false };
        let (rows, cells) = frame.read(&text).map_err(fail)?;
        let letters = text.chars().filter(|letter| !letter.is_whitespace()).count() as i32;
        Ok(Illustration::Cells((letters / 2 / rows.max(1), rows), cells))
    }

    fn read_help(&self, help: &Value) -> mlua::Result<Vec<HelpParagraph>> {
        let paragraph = |paragraph: &Value| {
            let Value::Table(fields) = paragraph else {
                return Ok(HelpParagraph { picture: None, text: args::text(paragraph, "'help'", MAX_TEXT)? });
            };
            args::only_fields(fields, "field in 'help':", HELP_FIELDS)?;
            let picture = args::optional(&fields.raw_get("picture")?, |picture| self.illustration(picture))?;
            Ok(HelpParagraph { picture, text: args::text(&fields.raw_get("text")?, "the text in 'help'", MAX_TEXT)? })
        };
        if help.is_table() {
            args::list(help, "'help'", MAX_HELP_PARAGRAPHS, paragraph)
        } else {
            Ok(vec![paragraph(help)?])
        }
    }
}
