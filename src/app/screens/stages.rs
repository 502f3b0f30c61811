//! A mode's stages, with their stars and locks. It follows the scripts while it is open.

use std::sync::Arc;

use crate::app::input::{Event, Intent};
use crate::app::screens::help::HelpScreen;
use crate::app::screens::{Play, setup};
use crate::app::ui::legend::{self, BACK, CONFIRM, Legend, SIDEWAYS, UP_DOWN};
use crate::app::ui::menu::{Act, Item, Menu};
use crate::app::ui::values::stepped;
use crate::app::ui::{Context, Go, Screen, wording};
use crate::mods::{Failure, Task, Watch};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Art, Color, LINE_HEIGHT, Rect, Style, Surface};
use crate::script::{ModeInfo, OptionSpec, OptionValue, Saved, Setting, Setup, Stage, describe_stages, random_seed};
use crate::store::{Chosen, time_to_midnight, today};

const ROWS: i32 = 16;
const LIST: Rect = Rect::new(64, 28, 256, ROWS * ROW_HEIGHT + 50);
const DETAILS: Rect = Rect::new(LIST.x + LIST.width + 8, LIST.y, 248, LIST.height);
const PICTURE_HEIGHT: i32 = 144;
/// In a description, this stands for the time until the date changes.
const TIME_TO_MIDNIGHT: &str = "{time_to_midnight}";
/// How often the screen looks whether the date has changed, or another copy of the game has saved progress.
const POLLS_PER_LOOK: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// Its place among the mode's options.
    Option(usize),
    /// Its place among the stages.
    Stage(usize),
    FreePlay,
    Help,
}

/// What the scripts said.
pub struct Listing {
    request: String,
    mode: ModeInfo,
    stages: Vec<Stage>,
    /// The options that are the player's to choose.
    settings: Vec<Setting>,
    /// What the mode was given. The stages may be others once either has changed.
    today: String,
    saved: Saved,
    art: Arc<Art>,
    watch: Watch,
}

pub struct Stages {
    listing: Listing,
    menu: Menu<Row>,
    listing_again: Task<Result<Listing, Failure>>,
    fault: Option<String>,
    /// The date and the saved table of the latest listing that was asked for.
    asked_with: (String, Saved),
    time_to_midnight: String,
    polls: u32,
}

/// The job of asking a mode for its stages.
fn load(
    request: &str,
    mut watch: Watch,
    context: &Context,
) -> impl FnOnce() -> Result<Listing, Failure> + Send + use<> {
    let (saved, chosen) = (context.saves.saved_table(request, None), context.choices.of(request).options);
    let (request, library, media) = (request.to_owned(), context.library.clone(), context.media.clone());
    let today = today();
    move || {
        let list = |library: &_| {
            let (mode, stages) = describe_stages(library, &request, &saved, &today, &[])?;
            let setting = |spec: &OptionSpec| {
                let value = spec.accept(&OptionValue::Text(chosen.get(&spec.name)?.clone())).ok()?;
                Some(Setting { seat: None, key: spec.name.clone(), value })
            };
            let settings: Vec<_> = mode.options.iter().filter(|spec| spec.for_stages).filter_map(setting).collect();
            let stages = if settings.is_empty() {
                stages
            } else {
                describe_stages(library, &request, &saved, &today, &settings)?.1
            };
            let art = if stages.is_empty() { media.art } else { media.art_with(&mode.presentation, library) };
            Ok::<_, Failure>((mode, stages, settings, art))
        };
        let (mode, stages, settings, art) = watch.load(&library, list)?;
        Ok(Listing { request, mode, stages, settings, today, saved, art, watch })
    }
}

/// The job gives nothing for a mode with no stages, and fails for one whose `stages` does.
pub fn first_load(
    request: &str,
    context: &Context,
) -> impl FnOnce() -> Result<Option<Listing>, Failure> + Send + use<> {
    let load = load(request, Watch::default(), context);
    move || Ok(Some(load()?).filter(|listing| !listing.stages.is_empty()))
}

pub fn draw_stars(surface: &mut Surface, area: Rect, stars: u8) {
    let row = area.centered(i32::from(Stage::MOST_STARS) * 11, area.height);
    for star in 0..Stage::MOST_STARS {
        let color = if star < stars { Color::GOLD } else { Color::INK.faded(200) };
        surface.label("★", row.column(i32::from(star) * 11, 11), Style::new(color).centered());
    }
}

impl Stages {
    /// On the first stage that is open and has no star.
    pub fn new(listing: Listing, context: &Context) -> Stages {
        let menu = Menu::new(LIST.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new());
        let mut screen = Stages {
            asked_with: (listing.today.clone(), listing.saved.clone()),
            listing,
            menu,
            listing_again: Task::default(),
            fault: None,
            time_to_midnight: wording::hours_and_minutes(time_to_midnight()),
            polls: 0,
        };
        screen.label_rows(context);
        screen.select_next();
        screen
    }

    fn select_next(&mut self) {
        let stages = &self.listing.stages;
        let next = stages.iter().position(|stage| !stage.locked && stage.stars.unwrap_or(0) == 0);
        let next = next.or(stages.iter().rposition(|stage| !stage.locked)).unwrap_or(0);
        self.menu.select_where(|&row| row == Row::Stage(next));
    }

    fn value(&self, spec: &OptionSpec, context: &Context) -> OptionValue {
        let chosen = context.choices.of(&self.listing.request).options.remove(&spec.name);
        chosen.and_then(|text| spec.accept(&OptionValue::Text(text)).ok()).unwrap_or(spec.default.clone())
    }

    fn label_rows(&mut self, context: &Context) {
        let Listing { mode, stages, .. } = &self.listing;
        let options =
            mode.options_in_order().into_iter().map(|it| (it, &mode.options[it])).filter(|(_, spec)| spec.for_stages);
        let options = options
            .map(|(it, spec)| Item::with_value(&spec.label, spec.shown(&self.value(spec, context)), Row::Option(it)));
        // The note keeps the name clear of the stars.
        let stage = |stage: &Stage| Item {
            note: Some(" ".repeat(9)),
            disabled: stage.locked,
            ..Item::new(format!("{}  {}", stage.number, stage.name), Row::Stage(stage.number - 1))
        };
        let others = mode.free_play.then(|| Item::new("Free play", Row::FreePlay)).into_iter();
        let items = options.chain(stages.iter().map(stage)).chain(others).chain([Item::new("Help", Row::Help)]);
        self.menu.replace(items.collect());
    }

    fn date_and_table(&self, context: &Context) -> (String, Saved) {
        (today(), context.saves.saved_table(&self.listing.request, Some(&self.listing.mode.id)))
    }

    fn list_again(&mut self, context: &Context) {
        self.asked_with = self.date_and_table(context);
        self.listing_again.queue(load(&self.listing.request, self.listing.watch.clone(), context));
        self.take_listing(context);
    }

    /// Says whether there was one.
    fn take_listing(&mut self, context: &Context) -> bool {
        let Some(listed) = self.listing_again.poll(context.time_budget) else { return false };
        self.fault = listed.map(|listing| self.listing = listing).err().map(|failure| failure.summary());
        self.label_rows(context);
        true
    }

    fn remember(&self, chosen: Chosen, Context { choices, notices, .. }: &mut Context) {
        choices.remember(&self.listing.request, chosen, &|text| notices.add(text));
    }

    fn act(&mut self, row: Row, act: Act, context: &mut Context) -> Option<Go> {
        let Listing { request, mode, stages, settings, today, art, .. } = &self.listing;
        let mut chosen = context.choices.of(request);
        match row {
            Row::Option(option) => {
                let (spec, by) = (&mode.options[option], if let Act::Step(by) = act { by } else { 1 });
                chosen
                    .options
                    .insert(spec.name.clone(), stepped(&spec.kind, &self.value(spec, context), by).to_string());
                self.remember(chosen, context);
                self.label_rows(context);
                self.list_again(context);
                None
            }
            Row::Stage(place) if stages[place].locked || self.listing_again.is_pending() => None,
            Row::Stage(place) => {
                self.remember(chosen, context);
                let setup =
                    Setup { stage: Some(place + 1), settings: settings.clone(), ..Setup::new(request, random_seed()) };
                Some(Go::to(Play::on_date(today.clone(), setup, context)))
            }
            Row::FreePlay => Some(setup::free_play(request, context)),
            Row::Help => Some(Go::to(HelpScreen::of(mode, art.clone(), context))),
        }
    }

    fn draw_details(&self, surface: &mut Surface, item: &Item<Row>) {
        let Listing { mode, stages, art, .. } = &self.listing;
        let stage = if let Row::Stage(place) = item.choice { stages.get(place) } else { None };
        let mut inside = widgets::titled_panel(surface, DETAILS, stage.map_or(&item.label, |it| &it.name)).inset(4, 6);
        if let Some(stage) = stage.filter(|stage| stage.locked || stage.picture.is_some()) {
            let frame = inside.row(0, PICTURE_HEIGHT);
            match stage.picture.as_ref().filter(|_| !stage.locked) {
                Some(picture) => art.draw_illustration(surface, picture, frame.inset(3, 3), 0),
                None => art.draw_sprite(surface, "lock", frame.centered(48, 48), 255),
            }
            inside = inside.row(PICTURE_HEIGHT + 8, inside.height - PICTURE_HEIGHT - 8);
        }
        let words = match (item.choice, stage) {
            (_, Some(stage)) if stage.locked => "This stage is locked.",
            (_, Some(stage)) => &stage.description,
            (Row::Option(option), _) => &mode.options[option].description,
            (Row::FreePlay, _) => "Choose the options yourself.",
            _ => &mode.description,
        };
        let (words, color) = self.fault.as_ref().map_or((words, Color::CREAM), |fault| (fault, Color::RED));
        surface.paragraph(
            &words.replace(TIME_TO_MIDNIGHT, &self.time_to_midnight),
            inside,
            Style::new(color).centered(),
        );
    }
}

impl Screen for Stages {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if event.intent() == Some(Intent::Back) {
            return Some(Go::Back);
        }
        let (&row, act) = self.menu.act(event)?;
        self.act(row, act, context)
    }

    fn draw(&mut self, surface: &mut Surface) {
        let Listing { mode, stages, art, .. } = &self.listing;
        art.draw_background(surface, None);
        widgets::titled_panel(surface, LIST, &mode.name);
        self.menu.draw(surface);
        for (index, area) in self.menu.rows() {
            let Row::Stage(place) = self.menu.choice(index) else { continue };
            let (stage, corner) = (&stages[*place], area.column(area.width - 42, 38));
            match stage.stars {
                _ if stage.locked => art.draw_sprite(surface, "lock", corner, 160),
                Some(stars) => draw_stars(surface, corner, stars),
                None => {}
            }
        }
        let won: usize = stages.iter().filter_map(|stage| stage.stars).map(usize::from).sum();
        let tally = format!("★ {won} of {}", stages.len() * usize::from(Stage::MOST_STARS));
        if stages.iter().any(|stage| stage.stars.is_some()) {
            surface.label(&tally, LIST.row(LIST.height - 18, LINE_HEIGHT), Style::new(Color::GOLD).centered());
        }
        self.menu.selected().into_iter().for_each(|item| self.draw_details(surface, item));
    }

    fn legend(&self) -> Legend {
        match self.menu.selected().map(|item| item.choice) {
            Some(Row::Option(_)) => vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (BACK, "Back")],
            Some(Row::Stage(_)) => vec![(UP_DOWN, "Select"), (CONFIRM, "Play"), (BACK, "Back")],
            _ => legend::menu(Some("Back")),
        }
    }

    fn repeats(&self, press: Event) -> bool {
        matches!(press.intent(), Some(Intent::Up | Intent::Down))
    }

    fn uncovered(&mut self, context: &mut Context) {
        let before = self.listing.stages.clone();
        self.list_again(context);
        if before != self.listing.stages {
            self.select_next();
        }
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        self.polls = (self.polls + 1) % POLLS_PER_LOOK;
        let is_outdated =
            self.listing.watch.saved() || self.polls == 0 && self.asked_with != self.date_and_table(context);
        if is_outdated {
            self.list_again(context);
        }
        let countdown = wording::hours_and_minutes(time_to_midnight());
        let has_counted = std::mem::replace(&mut self.time_to_midnight, countdown) != self.time_to_midnight;
        self.take_listing(context) || is_outdated || has_counted
    }
}
