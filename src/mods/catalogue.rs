//! `scripts/catalogue.toml`, which says which shipped mode, bot or tune has which job. That file describes each field.

use include_dir::Dir;
use toml_edit::{DocumentMut, Item, Table};

use super::shipped;
use crate::lua::OutsideArena;

pub(super) const FILE: &str = "catalogue.toml";

#[derive(Debug)]
pub struct Catalogue {
    pub default_mode: String,
    pub multiplayer_mode: String,
    pub tutorial_mode: String,
    pub puzzle_mode: String,
    pub training_mode: String,
    pub training_pool: Vec<String>,
    pub bot_ladder: Vec<String>,
    pub opponent_bot: String,
    pub hint_bot: String,
    pub exploring_capsule_bots: Vec<String>,
    pub exploring_tile_bots: Vec<String>,
    pub demo_mode: String,
    pub demo_bot: String,
    /// Each is `KEY=VALUE`.
    pub demo_options: Vec<String>,
    pub menu_tune: String,
    pub play_tune: String,
    pub calm_tune: String,
    #[cfg_attr(not(any(feature = "desktop", feature = "web")), allow(dead_code, reason = "this build has no sound"))]
    pub tune_rotation: Vec<String>,
    pub tunes: Vec<TuneEntry>,
    pub title: Vec<TitleEntry>,
    pub title_options: Vec<String>,
}

#[derive(Debug)]
pub struct TuneEntry {
    pub name: String,
    pub label: String,
    /// The score's path in `scripts/`, for a tune that is not one of the built-in sounds.
    pub file: Option<String>,
}

#[derive(Debug)]
pub struct TitleEntry {
    pub mode: String,
    pub label: String,
    pub about: String,
    pub badge: Option<String>,
}

pub fn catalogue() -> &'static Catalogue {
    static CATALOGUE: OutsideArena<Catalogue> = OutsideArena::empty();
    CATALOGUE.get_or_init(|| {
        Catalogue::read(shipped()).expect("a test checks the embedded catalogue, and `read_shipped_from` any other")
    })
}

impl Catalogue {
    /// Reads the catalogue in a copy of `scripts/`.
    pub(super) fn read(scripts: &Dir) -> Result<Catalogue, String> {
        let file = scripts.get_file(FILE).ok_or(format!("it has no {FILE}"))?;
        Catalogue::parse(&String::from_utf8_lossy(file.contents())).map_err(|why| format!("{FILE}: {why}"))
    }

    pub(super) fn parse(source: &str) -> Result<Catalogue, String> {
        let document = source.parse::<DocumentMut>().map_err(|error| error.to_string())?;
        let section = |name| document.get(name).and_then(Item::as_table).ok_or(format!("[{name}] is missing"));
        let entries = |name| document.get(name).and_then(Item::as_array_of_tables).into_iter().flatten();
        let modes = section("modes")?;
        let bots = section("bots")?;
        let demo = section("demo")?;
        let music = section("music")?;
        let mut tunes = Vec::new();
        for tune in entries("tunes") {
            let file = if tune.contains_key("file") { Some(text(tune, "file")?) } else { None };
            tunes.push(TuneEntry { name: text(tune, "name")?, label: text(tune, "label")?, file });
        }
        let mut title = Vec::new();
        for entry in entries("title") {
            title.push(TitleEntry {
                mode: text(entry, "mode")?,
                label: text(entry, "label")?,
                about: text(entry, "about")?,
                badge: entry.contains_key("badge").then(|| text(entry, "badge")).transpose()?,
            });
        }
        Ok(Catalogue {
            default_mode: text(modes, "default")?,
            multiplayer_mode: text(modes, "multiplayer")?,
            tutorial_mode: text(modes, "tutorial")?,
            puzzle_mode: text(modes, "puzzle")?,
            training_mode: text(modes, "training")?,
            bot_ladder: text_list(bots, "ladder")?,
            opponent_bot: text(bots, "opponent")?,
            hint_bot: text(bots, "hint")?,
            exploring_capsule_bots: text_list(bots, "explore_capsules")?,
            exploring_tile_bots: text_list(bots, "explore_tiles")?,
            training_pool: text_list(bots, "training_pool")?,
            demo_mode: text(demo, "mode")?,
            demo_bot: text(demo, "bot")?,
            demo_options: text_list(demo, "options")?,
            menu_tune: text(music, "menus")?,
            play_tune: text(music, "play")?,
            calm_tune: text(music, "calm")?,
            tune_rotation: text_list(music, "rotation")?,
            tunes,
            title,
            title_options: text_list(modes, "title_options")?,
        })
    }
}

fn text(table: &Table, key: &str) -> Result<String, String> {
    table.get(key).and_then(Item::as_str).map(String::from).ok_or(format!("'{key}' must be given as text"))
}

fn text_list(table: &Table, key: &str) -> Result<Vec<String>, String> {
    let wrong = || format!("'{key}' must be given as a list of texts");
    let list = table.get(key).and_then(Item::as_array).ok_or_else(wrong)?;
    list.iter().map(|item| item.as_str().map(String::from).ok_or_else(wrong)).collect()
}
