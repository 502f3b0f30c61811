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
    pub mode_after_tutorial: String,
    pub practice_mode: String,
    pub puzzle_mode: String,
    pub training_mode: String,
    pub training_pool: Vec<String>,
    pub first_bots: Vec<String>,
    pub ladder: Ladder,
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
pub struct Ladder {
    /// Each is `KEY=VALUE`.
    pub options: Vec<String>,
    pub portrait_option: String,
    /// From the weakest. There is at least one.
    pub rungs: Vec<RatedBot>,
    pub others: Vec<RatedBot>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct RatedBot {
    pub bot: String,
    pub name: String,
    pub rating: u16,
    pub portrait: Option<String>,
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
        let ladder = section("ladder")?;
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
            mode_after_tutorial: text(modes, "after_tutorial")?,
            practice_mode: text(modes, "practice")?,
            puzzle_mode: text(modes, "puzzle")?,
            training_mode: text(modes, "training")?,
            first_bots: text_list(bots, "first")?,
            ladder: Ladder {
                options: text_list(ladder, "options")?,
                portrait_option: text(ladder, "portrait_option")?,
                rungs: rated_bots(ladder, "rungs")?,
                others: rated_bots(ladder, "others")?,
            },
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

fn rated_bots(ladder: &Table, key: &str) -> Result<Vec<RatedBot>, String> {
    let wrong = || format!("'{key}' must list at least one bot, each with its name and rating");
    let read = |entry: &toml_edit::Value| {
        let entry = entry.as_inline_table()?;
        let text = |key| Some(entry.get(key)?.as_str()?.to_owned());
        let rating = entry.get("rating")?.as_integer()?.try_into().ok()?;
        Some(RatedBot { bot: text("bot")?, name: text("name")?, rating, portrait: text("portrait") })
    };
    let list = ladder.get(key).and_then(Item::as_array).filter(|list| !list.is_empty());
    list.and_then(|list| list.iter().map(read).collect()).ok_or_else(wrong)
}

fn text(table: &Table, key: &str) -> Result<String, String> {
    table.get(key).and_then(Item::as_str).map(String::from).ok_or(format!("'{key}' must be given as text"))
}

fn text_list(table: &Table, key: &str) -> Result<Vec<String>, String> {
    let wrong = || format!("'{key}' must be given as a list of texts");
    let list = table.get(key).and_then(Item::as_array).ok_or_else(wrong)?;
    list.iter().map(|item| item.as_str().map(String::from).ok_or_else(wrong)).collect()
}
