//! Setting a game up: its options, players, mix-ins, kick policy and seed. It follows the scripts while it is open.

mod draft;
mod mixins;
mod roster;
mod rows;
#[cfg(test)]
mod tests;

use crate::app::game::preview;
use crate::app::game::round_view::Look;
use crate::app::input::{Event, Intent, Key};
use crate::app::screens::{Play, scores, stages};
use crate::app::ui::entry::{self, Entry, Outcome};
use crate::app::ui::legend::{BACK, CONFIRM, Legend, SIDEWAYS, UP_DOWN};
use crate::app::ui::media::Media;
use crate::app::ui::menu::{Act, Item, Menu};
use crate::app::ui::{Context, Go, Screen, loading, wording};
use crate::mods::{Failure, Installed, Kind, Library, Task, Watch};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, Style, Surface};
use crate::script::{Setup, random_seed};
use crate::store::Chosen;
use draft::Draft;
use mixins::Mix;
use rows::Row;

const PANEL: Rect = Rect::new(24, 28, 388, 12 * ROW_HEIGHT + 34);
const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 24, PANEL.width - 16, 12 * ROW_HEIGHT);
const NOTE: Rect = Rect::new(PANEL.x, PANEL.y + PANEL.height + 6, PANEL.width, 74);

pub struct GameSetup {
    draft: Draft,
    menu: Menu<Row>,
    /// With the row that it is for.
    entry: Option<(Row, Entry)>,
    watch: Watch,
    installed: Installed,
    revising: Task<Revision>,
    /// The scripts are to be loaded again before the draft is tried out.
    outdated: bool,
    /// The rows under More are shown.
    more: bool,
    /// The game is for the lobby beneath, and is not started here.
    for_lobby: bool,
}

/// A draft that has been tried on its scripts.
struct Revision {
    draft: Draft,
    watch: Watch,
    /// Whether the text that was entered is taken, if any was.
    verdict: Option<Result<(), String>>,
}

fn load(request: &str, chosen: &Chosen, look: Look, media: &Media, library: &Library) -> Result<Draft, Failure> {
    Ok(Draft::new(request, Mix::load(request, &chosen.with, library)?, chosen, look, media, library))
}

/// The job of loading a mode for its setup screen.
fn first_load(
    request: &str,
    chosen: Chosen,
    context: &Context,
) -> impl FnOnce() -> Result<(Draft, Watch), Failure> + Send + use<> {
    let (look, media) = (Look::of(&context.settings), context.media.clone());
    let (request, library, mut watch) = (request.to_owned(), context.library.clone(), Watch::default());
    move || Ok((watch.load(&library, |library| load(&request, &chosen, look, &media, library))?, watch))
}

/// A mode as its setup screen needs it, and a game that shows its error if there is one.
type Loaded = (Result<(Draft, Watch), Failure>, Setup);

enum Opened {
    Stages(Box<stages::Listing>),
    Setup(Box<Loaded>),
}

/// A mode's screen of stages if it has any, and else its setup screen.
pub fn open(request: &str, context: &Context) -> Go {
    let (stages, load) =
        (stages::first_load(request, context), first_load(request, context.choices.of(request), context));
    let plain = Setup::new(request, random_seed());
    loading::then(
        move || match stages() {
            Ok(Some(listing)) => Opened::Stages(listing.into()),
            // A game of the first stage shows the error, and follows the script until it is mended.
            Err(Failure::Script(error)) if error.during == "stages" => {
                Opened::Setup((Err(error.into()), Setup { stage: Some(1), ..plain }).into())
            }
            _ => Opened::Setup((load(), plain).into()),
        },
        |opened, context| match opened {
            Opened::Stages(listing) => Box::new(stages::Stages::new(*listing, context)),
            Opened::Setup(loaded) => screen_for(*loaded, context),
        },
        context,
    )
}

/// A mode's setup screen, or its error, where a save can mend it.
fn screen_for((loaded, plain): Loaded, context: &Context) -> Box<dyn Screen> {
    match loaded {
        Ok((draft, watch)) => Box::new(GameSetup::new(draft, watch, context)),
        Err(_) => Box::new(Play::new(plain, context)),
    }
}

pub fn free_play(request: &str, context: &Context) -> Go {
    let (load, plain) = (first_load(request, context.choices.of(request), context), Setup::new(request, random_seed()));
    loading::then(move || (load(), plain), screen_for, context)
}

/// Leaves what is chosen in [`Context::picked`].
#[cfg(feature = "online")]
pub fn for_lobby(request: &str, chosen: Chosen, context: &Context) -> Go {
    let (load, plain) = (first_load(request, chosen, context), Setup::new(request, random_seed()));
    loading::then(
        move || (load(), plain),
        |loaded, context| match loaded {
            (Ok((draft, watch)), _) => {
                let mut screen = GameSetup { for_lobby: true, ..GameSetup::new(draft, watch, context) };
                screen.refresh(context);
                Box::new(screen)
            }
            failed => screen_for(failed, context),
        },
        context,
    )
}

/// A new game for a person, under the options and kick policy that they last chose.
pub fn play_at_once(request: &str, context: &Context) -> Go {
    let (request, chosen, library) = (request.to_owned(), context.choices.of(request), context.library.clone());
    let setup = move || at_once(&request, chosen, &library);
    loading::then(setup, |setup, context| Box::new(Play::new(setup, context)), context)
}

fn at_once(request: &str, remembered: Chosen, library: &Library) -> Setup {
    let chosen = Chosen { players: Vec::new(), seed: None, ..remembered };
    let draft = (chosen != Chosen::default())
        .then(|| load(request, &chosen, Look::default(), &Media::default(), library).ok())
        .flatten();
    draft
        .filter(|draft| draft.fault.is_none())
        .map_or_else(|| Setup::new(request, random_seed()), |draft| draft.setup())
}

impl GameSetup {
    fn new(draft: Draft, watch: Watch, context: &Context) -> GameSetup {
        let (menu, installed) = (Menu::new(LIST, Vec::new()), Installed::new(&Kind::ALL, &context.library));
        let revising = Task::default();
        let mut screen = GameSetup {
            draft,
            menu,
            entry: None,
            watch,
            installed,
            revising,
            outdated: false,
            more: false,
            for_lobby: false,
        };
        screen.refresh(context);
        screen
    }

    fn refresh(&mut self, context: &Context) {
        let mut items = self.draft.items(self.more);
        self.more = items.iter().all(|item| item.choice != Row::More);
        items[0].note = self.best(context).map(|best| format!("★ Best {best}"));
        if self.for_lobby {
            items[0] = Item::new("Offer this game", Row::Start);
        }
        let selected = self.menu.selected().map(|item| item.choice);
        self.menu.replace(items);
        // A mix-in's options come and go above its row.
        if let Some(mixin @ Row::Mixin(_)) = selected {
            self.menu.select_where(|&row| row == mixin);
        }
    }

    fn best(&self, context: &Context) -> Option<String> {
        let preview = self.draft.preview.as_ref().filter(|_| self.draft.fault.is_none())?;
        scores::best_like(&preview.summary, context).as_ref().map(wording::merit)
    }

    fn reload(&mut self, context: &Context) {
        (self.entry, self.outdated) = (None, true);
        self.revise(None, context);
    }

    /// Shows the draft as it stands, and has it tried out, with any text that was entered for a row.
    fn revise(&mut self, entered: Option<(Row, String)>, context: &Context) {
        let (mut draft, mut watch) = (self.draft.clone(), self.watch.clone());
        let (library, outdated) = (context.library.clone(), self.outdated);
        self.revising.queue(move || {
            // A row means something only to the draft that showed it.
            let verdict = entered.map(|(row, text)| draft.enter(row, &text));
            if outdated {
                match watch
                    .load(&library, |library| load(&draft.request, &draft.chosen, draft.look, &draft.media, library))
                {
                    Ok(loaded) => draft = loaded,
                    Err(failure) => draft.fault = Some(failure),
                }
            } else if verdict != Some(Ok(())) {
                draft.try_out();
            }
            Revision { draft, watch, verdict }
        });
        if !self.take_revision(context) {
            self.refresh(context);
        }
    }

    /// Says whether there was one.
    fn take_revision(&mut self, context: &Context) -> bool {
        let Some(Revision { draft, watch, verdict }) = self.revising.poll(context.time_budget) else { return false };
        self.draft = draft;
        if std::mem::take(&mut self.outdated) {
            (self.watch, self.entry) = (watch, None);
        }
        match (verdict, &mut self.entry) {
            (Some(Err(complaint)), Some((_, entry))) => entry.complaint = Some(complaint),
            (Some(Ok(())), entry) => *entry = None,
            _ => {}
        }
        self.refresh(context);
        true
    }

    fn remember(&self, context: &mut Context) {
        let Context { choices, notices, .. } = context;
        if !self.for_lobby {
            choices.remember(&self.draft.request, self.draft.chosen.clone(), &|text| notices.add(text));
        }
    }

    fn act(&mut self, row: Row, act: Act, context: &mut Context) -> Option<Go> {
        match (row, act) {
            (Row::Start, _) if self.draft.refused() && !self.revising.is_pending() => {
                self.menu.select_where(|&row| self.draft.complaint(row).is_some());
            }
            (Row::Start, _) if self.for_lobby => {
                context.picked = Some((self.draft.chosen.clone(), self.draft.setup()));
                return Some(Go::Back);
            }
            (Row::Start, _) => {
                self.remember(context);
                let play = Play::new(self.draft.setup(), context);
                return Some(Go::to(if self.draft.chosen.seed.is_some() { play.keeping_seed() } else { play }));
            }
            (Row::More, _) => {
                self.more = true;
                self.refresh(context);
            }
            (Row::Reset, _) => {
                self.draft.chosen = Chosen::default();
                self.draft.seat(0);
                self.reload(context);
                self.menu.select_where(|&row| row == Row::Start);
            }
            (_, Act::Step(by)) => self.step(row, by, context),
            (_, Act::Choose) => match self.draft.entry(row) {
                Some(entry) => self.entry = Some((row, entry)),
                None => self.step(row, 1, context),
            },
        }
        None
    }

    fn step(&mut self, row: Row, by: i32, context: &Context) {
        self.draft.step(row, by);
        self.outdated |= matches!(row, Row::Mixin(_));
        self.revise(None, context);
    }

    /// What is wrong, or else what the selected row is for.
    fn note(&self) -> Result<String, String> {
        let row = self.menu.selected().map_or(Row::Start, |item| item.choice);
        let fault = self.draft.complaint(row).or_else(|| self.draft.fault.as_ref().map(Failure::summary));
        fault.map_or_else(|| Ok(self.draft.advice(row)), Err)
    }
}

impl Screen for GameSetup {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if let Some((row, entry)) = &mut self.entry {
            let entered = match entry.handle(event)? {
                Outcome::Done(text) => Some((*row, text)),
                Outcome::Cancelled => None,
            };
            self.entry.take_if(|_| entered.is_none());
            self.revise(entered, context);
            return None;
        }
        if event.intent() == Some(Intent::Back) {
            self.remember(context);
            return Some(Go::Back);
        }
        let (&row, act) = self.menu.act(event)?;
        self.act(row, act, context)
    }

    fn draw(&mut self, surface: &mut Surface) {
        preview::draw(surface, self.draft.preview.as_deref());
        widgets::titled_panel(surface, PANEL, &self.draft.mode.name);
        self.menu.draw(surface);
        let inside = widgets::panel(surface, NOTE).inset(2, 1);
        match self.note() {
            Ok(advice) => surface.paragraph(&advice, inside, Style::new(Color::CREAM)),
            Err(fault) => surface.paragraph(&fault, inside, Style::new(Color::RED)),
        };
        if let Some((_, entry)) = &self.entry {
            entry.draw(surface);
        }
    }

    fn legend(&self) -> Legend {
        match self.entry {
            Some(_) => entry::legend(),
            None => vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (CONFIRM, "Choose"), (BACK, "Back")],
        }
    }

    fn adopt(&mut self, context: &Context) {
        if std::mem::replace(&mut self.draft.look, Look::of(&context.settings)) != self.draft.look {
            self.revise(None, context);
        }
    }

    fn repeats(&self, _press: Event) -> bool {
        true
    }

    fn claims(&self, _: Key) -> bool {
        self.entry.is_some()
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.refresh(context);
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let changed = self.watch.saved() | self.installed.refresh();
        if changed {
            self.reload(context);
        }
        self.take_revision(context) || changed
    }
}
