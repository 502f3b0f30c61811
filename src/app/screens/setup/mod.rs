//! Setting a game up: its options, players, kick policy and seed. It follows the scripts while it is open.

mod draft;
mod entry;
mod roster;
mod rows;
#[cfg(test)]
mod tests;
mod values;

use super::legend::{BACK, CONFIRM, Legend, Press, SIDEWAYS, UP_DOWN};
use super::menu::{Act, Menu};
use super::{Context, Go, Play, Screen, preview, scores};
use crate::app::input::{Event, Intent, Key};
use crate::app::round_view::Look;
use crate::app::watch::{Installed, Watch};
use crate::mods::{Failure, Kind, Library};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, Style, Surface};
use crate::round::{Setup, random_seed};
use crate::script::describe_mode;
use crate::store::Chosen;
use draft::Draft;
use entry::{Entry, Outcome};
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
    look: Look,
}

fn load(request: &str, chosen: &Chosen, library: &Library) -> Result<Draft, Failure> {
    Ok(Draft::new(request, describe_mode(library, request)?, chosen, library))
}

/// A mode's setup screen, or its error, where a save can mend it.
pub fn open(request: &str, context: &Context) -> Go {
    match GameSetup::new(request, context) {
        Ok(screen) => Go::to(screen),
        Err(_) => Go::to(Play::new(Setup::new(request, random_seed()), context)),
    }
}

/// A new game for a person, under the options and kick policy that they last chose.
pub fn at_once(request: &str, context: &Context) -> Setup {
    let chosen = Chosen { players: Vec::new(), seed: None, ..context.choices.of(request) };
    let draft = (chosen != Chosen::default()).then(|| load(request, &chosen, &context.library).ok()).flatten();
    draft
        .filter(|draft| draft.fault.is_none())
        .map_or_else(|| Setup::new(request, random_seed()), |draft| draft.setup())
}

impl GameSetup {
    fn new(request: &str, context: &Context) -> Result<GameSetup, Failure> {
        let (mut watch, installed) = (Watch::default(), Installed::new(&[Kind::Bot, Kind::Kick], &context.library));
        let draft = watch.load(&context.library, |library| load(request, &context.choices.of(request), library))?;
        let menu = Menu::new(LIST, Vec::new());
        let mut screen = GameSetup { draft, menu, entry: None, watch, installed, look: Look::of(&context.settings) };
        screen.refresh(context);
        Ok(screen)
    }

    fn refresh(&mut self, context: &Context) {
        let mut items = self.draft.items();
        items[0].note = self.best(context).map(|best| format!("★ Best {best}"));
        self.menu.replace(items);
    }

    fn best(&self, context: &Context) -> Option<String> {
        let preview = self.draft.preview.as_ref().filter(|_| self.draft.fault.is_none())?;
        scores::best(preview.round(), context)
    }

    fn reload(&mut self, chosen: &Chosen, context: &Context) {
        match self.watch.load(&context.library, |library| load(&self.draft.request, chosen, library)) {
            Ok(draft) => self.draft = draft,
            Err(failure) => self.draft.fault = Some(failure),
        }
        self.entry = None;
    }

    fn remember(&self, context: &mut Context) {
        let Context { choices, notices, .. } = context;
        choices.remember(&self.draft.request, self.draft.chosen.clone(), &|text| notices.add(text));
    }

    fn act(&mut self, row: Row, act: Act, context: &mut Context) -> Option<Go> {
        match (row, act) {
            (Row::Start, _) if self.draft.refused() => {
                self.menu.select_where(|&row| self.draft.complaint(row).is_some());
            }
            (Row::Start, _) => {
                self.remember(context);
                let play = Play::new(self.draft.setup(), context);
                return Some(Go::to(if self.draft.chosen.seed.is_some() { play.keeping_seed() } else { play }));
            }
            (Row::Reset, _) => {
                self.reload(&Chosen::default(), context);
                self.menu.select_where(|&row| row == Row::Start);
            }
            (_, Act::Step(by)) => self.draft.step(row, by),
            (_, Act::Choose) => match self.draft.entry(row) {
                Some(entry) => self.entry = Some((row, entry)),
                None => self.draft.step(row, 1),
            },
        }
        self.refresh(context);
        None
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
            entry.complaint = match entry.handle(event)? {
                Outcome::Done(text) => self.draft.enter(*row, &text).err(),
                Outcome::Cancelled => None,
            };
            self.entry.take_if(|(_, entry)| entry.complaint.is_none());
            self.refresh(context);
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
        preview::draw(surface, self.draft.preview.as_mut(), self.look);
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
        let (letters, arrows) = (Press("A–Z 0–9", None), Press("← ↑ ↓ →", Some("← ↑ ↓ →")));
        match self.entry {
            Some(_) => vec![(letters, "Type"), (arrows, "Select"), (CONFIRM, "Press"), (BACK, "Cancel")],
            None => vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (CONFIRM, "Choose"), (BACK, "Back")],
        }
    }

    fn adopt(&mut self, context: &Context) {
        self.look = Look::of(&context.settings);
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
            self.reload(&self.draft.chosen.clone(), context);
            self.refresh(context);
        }
        changed
    }
}
