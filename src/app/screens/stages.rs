//! A mode's stages, with their stars and locks. It follows the scripts while it is open.

use std::sync::Arc;

use crate::app::input::{Event, Intent};
use crate::app::ui::legend::{self, BACK, CONFIRM, SIDEWAYS, UP_DOWN};
use crate::app::ui::live::Live;
use crate::app::ui::menu::{Act, Item, Menu};
use crate::app::ui::route::NewGame;
use crate::app::ui::stars::draw_stars;
use crate::app::ui::values::stepped;
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, wording};
use crate::mods::{Failure, Library};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Art, Color, LINE_HEIGHT, Rect, Style, Surface};
use crate::script::{ModeInfo, OptionSpec, OptionValue, Saved, Setting, Setup, Stage, describe_stages, random_seed};
use crate::store::{time_to_midnight, today};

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
}

pub struct Stages {
    listing: Live<Listing>,
    menu: Menu<Row>,
    /// The date and the saved table of the latest listing that was asked for.
    asked_with: (String, Saved),
    time_to_midnight: String,
    polls: u32,
}

/// Returns the job of asking a mode for its stages.
fn load(request: &str, context: &Context) -> impl FnOnce(&Library) -> Result<Listing, Failure> + Send + use<> {
    let request = request.to_owned();
    let saved = context.saves.saved_table(&request, None);
    let chosen = context.choices().of(&request).options;
    let media = context.media().clone();
    let today = today();
    move |library| {
        let (mode, mut stages) = describe_stages(library, &request, &saved, &today, &[])?;
        let setting = |spec: &OptionSpec| {
            let value = spec.accept(&OptionValue::Text(chosen.get(&spec.name)?.clone())).ok()?;
            Some(Setting { seat: None, key: spec.name.clone(), value })
        };
        let settings: Vec<_> = mode.options.iter().filter(|spec| spec.for_stages).filter_map(setting).collect();
        if !settings.is_empty() {
            stages = describe_stages(library, &request, &saved, &today, &settings)?.1;
        }
        let art = if stages.is_empty() { media.art } else { media.art_with(&mode.presentation, library) };
        Ok(Listing { request, mode, stages, settings, today, saved, art })
    }
}

/// The job returns `None` for a mode with no stages, and fails for one whose `stages` does.
pub fn first_load(
    request: &str,
    context: &Context,
) -> impl FnOnce() -> Result<Option<Live<Listing>>, Failure> + Send + use<> {
    let load = load(request, context);
    let library = context.library.clone();
    move || Ok(Some(Live::load_now(&library, load)?).filter(|listing| !listing.value.stages.is_empty()))
}

impl Stages {
    /// On the first stage that is open and has no star.
    pub fn new(listing: Live<Listing>, context: &Context) -> Stages {
        let menu = Menu::new(LIST.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new());
        let mut screen = Stages {
            asked_with: (listing.value.today.clone(), listing.value.saved.clone()),
            listing,
            menu,
            time_to_midnight: wording::hours_and_minutes(time_to_midnight()),
            polls: 0,
        };
        screen.label_rows(context);
        screen.select_next();
        screen
    }

    fn select_next(&mut self) {
        let stages = &self.listing.value.stages;
        let next = stages.iter().position(|stage| !stage.locked && stage.stars.unwrap_or(0) == 0);
        let next = next.or(stages.iter().rposition(|stage| !stage.locked)).unwrap_or(0);
        self.menu.select_where(|&row| row == Row::Stage(next));
    }

    fn value(&self, spec: &OptionSpec, context: &Context) -> OptionValue {
        let chosen = context.choices().of(&self.listing.value.request).options.remove(&spec.name);
        chosen.and_then(|text| spec.accept(&OptionValue::Text(text)).ok()).unwrap_or(spec.default.clone())
    }

    fn label_rows(&mut self, context: &Context) {
        let Listing { mode, stages, .. } = &self.listing.value;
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
        (today(), context.saves.saved_table(&self.listing.value.request, Some(&self.listing.value.mode.id)))
    }

    fn list_again(&mut self, context: &Context) {
        self.asked_with = self.date_and_table(context);
        self.listing.reload(&context.library, load(&self.listing.value.request, context));
        self.take_listing(context);
    }

    /// Returns true if a new stage list, or a fault, has arrived.
    fn take_listing(&mut self, context: &Context) -> bool {
        let has_arrived = self.listing.poll(context.time_budget());
        if has_arrived {
            self.label_rows(context);
        }
        has_arrived
    }

    /// Returns true if the picture has changed.
    fn poll(&mut self, context: &Context) -> bool {
        self.polls = (self.polls + 1) % POLLS_PER_LOOK;
        let is_outdated =
            self.listing.files_changed() || self.polls == 0 && self.asked_with != self.date_and_table(context);
        if is_outdated {
            self.list_again(context);
        }
        let countdown = wording::hours_and_minutes(time_to_midnight());
        let has_counted = countdown != self.time_to_midnight;
        self.time_to_midnight = countdown;
        self.take_listing(context) || is_outdated || has_counted
    }

    fn act(&mut self, row: Row, act: Act, context: &mut Context) -> Option<Response> {
        let Listing { request, mode, stages, settings, today, art, .. } = &self.listing.value;
        let mut chosen = context.choices().of(request);
        match row {
            Row::Option(option) => {
                let spec = &mode.options[option];
                chosen.options.insert(
                    spec.name.clone(),
                    stepped(&spec.kind, &self.value(spec, context), act.direction()).to_string(),
                );
                context.remember_choices(request, chosen);
                self.label_rows(context);
                self.list_again(context);
                None
            }
            Row::Stage(place) if stages[place].locked || self.listing.is_loading() => None,
            Row::Stage(place) => {
                context.remember_choices(request, chosen);
                let setup =
                    Setup { stage: Some(place + 1), settings: settings.clone(), ..Setup::new(request, random_seed()) };
                Some(Response::Open(Route::Play(Box::new(NewGame { setup, date: today.clone(), keeps_seed: false }))))
            }
            Row::FreePlay => Some(Response::Open(Route::FreePlay(request.clone()))),
            Row::Help => Some(Response::Open(Route::ModeHelp(Box::new(mode.clone()), art.clone()))),
        }
    }

    fn draw_details(&self, surface: &mut Surface, item: &Item<Row>) {
        let Listing { mode, stages, art, .. } = &self.listing.value;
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
        let fault = self.listing.fault().map(Failure::summary);
        let (words, color) = fault.as_ref().map_or((words, Color::CREAM), |fault| (fault, Color::RED));
        surface.paragraph(
            &words.replace(TIME_TO_MIDNIGHT, &self.time_to_midnight),
            inside,
            Style::new(color).centered(),
        );
    }
}

impl Screen for Stages {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let (&row, act) = self.menu.act(event)?;
        self.act(row, act, context)
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        let Listing { mode, stages, art, .. } = &self.listing.value;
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
        if let Some(item) = self.menu.selected() {
            self.draw_details(surface, item);
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll => return Response::redraw_if(self.poll(context)),
            Update::Uncovered => {
                let before = self.listing.value.stages.clone();
                self.list_again(context);
                if before != self.listing.value.stages {
                    self.select_next();
                }
            }
            _ => {}
        }
        None
    }

    fn state(&self) -> ScreenState<'_> {
        let legend = match self.menu.selected().map(|item| item.choice) {
            Some(Row::Option(_)) => vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (BACK, "Back")],
            Some(Row::Stage(_)) => vec![(UP_DOWN, "Select"), (CONFIRM, "Play"), (BACK, "Back")],
            _ => legend::menu(Some("Back")),
        };
        ScreenState { repeats: Repeats::UpAndDown, ..ScreenState::menu(legend) }
    }
}
