//! A mode's stages, with their stars and locks. The list is reloaded when a script is saved.

use std::sync::Arc;

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{self, BACK, SIDEWAYS, UP_DOWN};
use crate::app::ui::live::Live;
use crate::app::ui::menu::{Item, Menu, MenuAction};
use crate::app::ui::route::NewGame;
use crate::app::ui::stars::draw_stars;
use crate::app::ui::values::stepped;
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, wording};
use crate::mods::{Failure, Library};
use crate::render::{Argb, Art, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, text_width, widgets, wrap};
use crate::script::{ModeInfo, OptionSpec, OptionValue, Saved, Setting, Setup, Stage, describe_stages, random_seed};
use crate::store::{time_to_midnight, today};

const MAX_PICTURE_HEIGHT: i32 = 144;
/// A picture is left out if the text leaves it less height than this.
const MIN_PICTURE_HEIGHT: i32 = 40;
/// The width of a picture that stands beside the text, in the tall shape.
const SIDE_PICTURE_WIDTH: i32 = 72;
/// What a row leaves free after a stage's name.
const STARS_WIDTH: i32 = 42;
const PICTURE_GAP: i32 = 6;
/// What a panel's heading and margins add to the height of its contents.
const PANEL_PADDING: i32 = 30;
/// A placeholder in a description, which is replaced by the time until the date changes.
const TIME_TO_MIDNIGHT: &str = "{time_to_midnight}";
/// How often the screen checks whether the date has changed, or another copy of the game has saved progress.
const POLLS_PER_CHECK: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum StageRow {
    /// An index into the mode's options.
    Option(usize),
    /// An index into the stages.
    Stage(usize),
    FreePlay,
    Help,
}

/// A mode's stages as its scripts listed them.
pub struct StageList {
    request: String,
    mode: ModeInfo,
    stages: Vec<Stage>,
    /// The options that the player may choose for stages.
    settings: Vec<Setting>,
    /// The date and the saved table that the mode was given. The stages may change when either does.
    today: String,
    saved: Saved,
    art: Arc<Art>,
}

pub struct Stages {
    listing: Live<StageList>,
    menu: Menu<StageRow>,
    format: PictureFormat,
    list_panel: Rect,
    details_panel: Rect,
    /// The date and the saved table of the latest listing that was asked for.
    asked_with: (String, Saved),
    time_to_midnight: String,
    polls: u32,
}

/// Returns the job of asking a mode for its stages.
fn load(request: &str, context: &Context) -> impl FnOnce(&Library) -> Result<StageList, Failure> + Send + use<> {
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
        Ok(StageList { request, mode, stages, settings, today, saved, art })
    }
}

/// The job returns `None` for a mode with no stages, and fails if the mode's `stages` function fails.
pub fn first_load(
    request: &str,
    context: &Context,
) -> impl FnOnce() -> Result<Option<Live<StageList>>, Failure> + Send + use<> {
    let load = load(request, context);
    let library = context.library.clone();
    move || Ok(Some(Live::load_now(&library, load)?).filter(|listing| !listing.value.stages.is_empty()))
}

impl Stages {
    /// Selects the first stage that is unlocked and has no star.
    pub fn new(listing: Live<StageList>, context: &Context) -> Stages {
        let mut screen = Stages {
            asked_with: (listing.value.today.clone(), listing.value.saved.clone()),
            listing,
            menu: Menu::new(Rect::default(), Vec::new()).with_descriptions(),
            format: context.format,
            list_panel: Rect::default(),
            details_panel: Rect::default(),
            time_to_midnight: wording::hours_and_minutes(time_to_midnight()),
            polls: 0,
        };
        screen.rebuild_menu(context);
        screen.select_next();
        screen
    }

    fn select_next(&mut self) {
        let stages = &self.listing.value.stages;
        let next = stages.iter().position(|stage| !stage.locked && stage.stars.unwrap_or(0) == 0);
        let next = next.or(stages.iter().rposition(|stage| !stage.locked)).unwrap_or(0);
        self.menu.select_where(|&row| row == StageRow::Stage(next));
    }

    fn value(&self, spec: &OptionSpec, context: &Context) -> OptionValue {
        let chosen = context.choices().of(&self.listing.value.request).options.remove(&spec.name);
        chosen.and_then(|text| spec.accept(&OptionValue::Text(text)).ok()).unwrap_or(spec.default.clone())
    }

    fn rebuild_menu(&mut self, context: &Context) {
        self.place(context.format);
        let StageList { mode, stages, .. } = &self.listing.value;
        let mut items = Vec::new();
        for index in mode.options_in_order() {
            let spec = &mode.options[index];
            if spec.for_stages {
                let value = spec.shown(&self.value(spec, context));
                items.push(Item::with_value(&spec.label, value, StageRow::Option(index)).may_shorten());
            }
        }
        let name_width = widgets::menu_area(self.list_panel).width - widgets::ROW_INDENT - STARS_WIDTH;
        for stage in stages {
            let label = shortened(format!("{}  {}", stage.number, stage.name), name_width);
            items.push(Item { disabled: stage.locked, ..Item::new(label, StageRow::Stage(stage.number - 1)) });
        }
        if mode.free_play {
            items.push(Item::new("Free play", StageRow::FreePlay));
        }
        items.push(Item::new("Help", StageRow::Help));
        self.menu.replace(items);
    }

    /// In the tall shape, the details get the height that the longest description needs, up to half of the screen.
    fn place(&mut self, format: PictureFormat) {
        let content = format.content();
        let heights = self.listing.value.stages.iter().map(|stage| {
            let picture = if stage.picture.is_some() { SIDE_PICTURE_WIDTH + PICTURE_GAP } else { 0 };
            text_height(&stage.description, content.width - 16 - picture)
        });
        let wanted = heights.max().unwrap_or(0).max(9 * LINE_HEIGHT) + PANEL_PADDING;
        [self.list_panel, self.details_panel] = format.main_and_side(256, 256, wanted.min(content.height * 55 / 100));
        self.format = format;
        self.menu.place(widgets::menu_area(self.list_panel), format);
    }

    fn date_and_table(&self, context: &Context) -> (String, Saved) {
        (today(), context.saves.saved_table(&self.listing.value.request, Some(&self.listing.value.mode.id)))
    }

    fn reload(&mut self, context: &Context) {
        self.asked_with = self.date_and_table(context);
        self.listing.reload(&context.library, load(&self.listing.value.request, context));
        self.take_listing(context);
    }

    /// Returns true if a new stage list, or an error, has arrived.
    fn take_listing(&mut self, context: &Context) -> bool {
        let has_arrived = self.listing.poll(context.time_budget());
        if has_arrived {
            self.rebuild_menu(context);
        }
        has_arrived
    }

    /// Returns true if the picture has changed.
    fn poll(&mut self, context: &Context) -> bool {
        self.polls = (self.polls + 1) % POLLS_PER_CHECK;
        let is_outdated =
            self.listing.files_changed() || self.polls == 0 && self.asked_with != self.date_and_table(context);
        if is_outdated {
            self.reload(context);
        }
        let countdown = wording::hours_and_minutes(time_to_midnight());
        let has_countdown_changed = countdown != self.time_to_midnight;
        self.time_to_midnight = countdown;
        self.take_listing(context) || is_outdated || has_countdown_changed
    }

    fn act(&mut self, row: StageRow, act: MenuAction, context: &mut Context) -> Option<Response> {
        let StageList { request, mode, stages, settings, today, art, .. } = &self.listing.value;
        let mut chosen = context.choices().of(request);
        match row {
            StageRow::Option(option) => {
                let spec = &mode.options[option];
                chosen.options.insert(
                    spec.name.clone(),
                    stepped(&spec.kind, &self.value(spec, context), act.direction()).to_string(),
                );
                context.remember_choices(request, chosen);
                self.rebuild_menu(context);
                self.reload(context);
                None
            }
            StageRow::Stage(index) if stages[index].locked || self.listing.is_loading() => None,
            StageRow::Stage(index) => {
                context.remember_choices(request, chosen);
                let setup =
                    Setup { stage: Some(index + 1), settings: settings.clone(), ..Setup::new(request, random_seed()) };
                Some(Response::Open(Route::Play(Box::new(NewGame { date: today.clone(), ..NewGame::today(setup) }))))
            }
            StageRow::FreePlay => Some(Response::Open(Route::FreePlay(request.clone()))),
            StageRow::Help => Some(Response::Open(Route::ModeHelp(Box::new(mode.clone()), art.clone()))),
        }
    }

    /// Returns the total of the stars, if the stages have any.
    fn star_total(&self) -> Option<String> {
        let stages = &self.listing.value.stages;
        let won = stages.iter().filter_map(|stage| stage.stars).map(usize::from).reduce(|sum, stars| sum + stars)?;
        Some(format!("★ {won} of {} in all", stages.len() * usize::from(Stage::MOST_STARS)))
    }

    fn draw_details(&self, surface: &mut Surface, item: &Item<StageRow>, context: &Context) {
        let StageList { mode, stages, art, .. } = &self.listing.value;
        let stage = if let StageRow::Stage(index) = item.choice { stages.get(index) } else { None };
        let title = stage.map_or(&item.label, |stage| &stage.name);
        let mut room = widgets::named_panel(surface, self.details_panel, title).inset(0, 2);
        if let Some(error) = self.listing.error() {
            surface.paragraph(
                &context.without_page_paths(&error.summary()),
                room,
                TextStyle::new(Argb::RED).centered().may_shorten(),
            );
            return;
        }
        let text = match (item.choice, stage) {
            (_, Some(stage)) if stage.locked => "This stage is locked.",
            (_, Some(stage)) => &stage.description,
            (StageRow::Option(option), _) => &mode.options[option].description,
            (StageRow::FreePlay, _) => "Choose the options yourself.",
            _ => &mode.description,
        };
        let text = text.replace(TIME_TO_MIDNIGHT, &self.time_to_midnight);
        if let Some(stage) = stage
            && (stage.locked || stage.picture.is_some())
            && let Some([frame, rest]) = divide_for_picture(room, &text, self.format)
        {
            match &stage.picture {
                Some(picture) if !stage.locked => art.draw_illustration(surface, picture, frame.inset(3, 3), 0),
                _ => art.draw_sprite(surface, "lock", frame.centered(32, 32), 255),
            }
            room = rest;
        }
        let style = TextStyle::new(Argb::CREAM).centered();
        let used = surface.paragraph(&text, room, style.may_shorten());
        // A selected stage has its own stars in its row, and a second count would confuse.
        if stage.is_none()
            && let Some(total) = self.star_total()
        {
            let line = room.row((used + LINE_HEIGHT).min(room.height - LINE_HEIGHT), LINE_HEIGHT);
            surface.label(&total, line, TextStyle::new(Argb::GOLD).centered());
        }
    }
}

fn shortened(text: String, width: i32) -> String {
    if text_width(&text) <= width {
        return text;
    }
    let prefixes = text.char_indices().map(|(end, _)| format!("{}…", &text[..end]));
    prefixes.take_while(|prefix| text_width(prefix) <= width).last().unwrap_or_default()
}

fn text_height(text: &str, width: i32) -> i32 {
    const MAX_LINES: usize = 64;
    wrap(text, width).take(MAX_LINES).count() as i32 * LINE_HEIGHT
}

/// Divides `room` between a picture and `text`. Returns `None` if the text needs all of it.
fn divide_for_picture(room: Rect, text: &str, format: PictureFormat) -> Option<[Rect; 2]> {
    let beside = room.column(SIDE_PICTURE_WIDTH + PICTURE_GAP, room.width - SIDE_PICTURE_WIDTH - PICTURE_GAP);
    let spare = room.height - text_height(text, beside.width);
    if format.is_tall() && spare >= 0 {
        return Some([room.column(0, SIDE_PICTURE_WIDTH), beside.inset(0, spare / 2)]);
    }
    let height = (room.height - text_height(text, room.width) - PICTURE_GAP).min(MAX_PICTURE_HEIGHT);
    let below = room.row(height + PICTURE_GAP, room.height - height - PICTURE_GAP);
    (height >= MIN_PICTURE_HEIGHT).then_some([room.row(0, height), below])
}

impl Screen for Stages {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let (&row, act) = self.menu.act(event)?;
        self.act(row, act, context)
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let StageList { mode, stages, art, .. } = &self.listing.value;
        art.draw_background(surface, None);
        widgets::named_panel(surface, self.list_panel, &mode.name);
        self.menu.draw(surface);
        for (index, area) in self.menu.rows() {
            let StageRow::Stage(index) = self.menu.choice(index) else { continue };
            let stage = &stages[*index];
            let corner = area.column(area.width - STARS_WIDTH, STARS_WIDTH - 4);
            match stage.stars {
                _ if stage.locked => art.draw_sprite(surface, "lock", corner, 160),
                Some(stars) => draw_stars(surface, corner, stars),
                None => {}
            }
        }
        if let Some(item) = self.menu.selected() {
            self.draw_details(surface, item, context);
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll => return Response::redraw_if(self.poll(context)),
            Update::Resized => self.rebuild_menu(context),
            Update::Uncovered => {
                let before = self.listing.value.stages.clone();
                self.reload(context);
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
            Some(StageRow::Option(_)) => vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (BACK, "Back")],
            Some(StageRow::Stage(_)) => legend::described_menu("Play", self.format),
            _ => legend::described_menu("Choose", self.format),
        };
        ScreenState { repeats: Repeats::UpAndDown, ..ScreenState::menu(legend) }
    }
}
