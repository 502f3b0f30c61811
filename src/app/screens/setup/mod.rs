//! The setup screen: a game's options, players, mix-ins, kick policy and seed. It reloads when a script is saved.

mod draft;
mod mixins;
mod opening;
mod roster;
mod rows;
#[cfg(test)]
mod tests;

use crate::app::game::{ladder, preview, standings};
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::legend::{BACK, CONFIRM, SIDEWAYS, UP_DOWN};
use crate::app::ui::live::Live;
use crate::app::ui::menu::{Menu, MenuAction};
use crate::app::ui::overlays::TextPrompt;
use crate::app::ui::route::NewGame;
use crate::app::ui::{Context, Repeats, Response, ReturnTo, Route, Screen, ScreenState, Update, wording};
use crate::engine::Face;
use crate::mods::{Installed, Kind, Task, catalogue};
use crate::render::{Argb, Art, PictureFormat, Rect, Surface, TextStyle, draw_face, widgets};
use crate::store::ModeChoices;
use draft::Draft;
pub use opening::{LoadedDraft, first_load, open, quick_play, route_to};
use rows::SetupRow;

/// Returns the panels of the menu and of the note about the selected row.
fn panels(format: PictureFormat) -> [Rect; 2] {
    if format == PictureFormat::STANDARD {
        return [preview::MENU_ROOM.row(0, 226), preview::MENU_ROOM.row(232, 74)];
    }
    format.main_and_side(340, 240, if format.height < 420 { 90 } else { 114 })
}

/// Draws a portrait at the top right of a panel's inside. Returns the area that is left for text.
fn draw_portrait(surface: &mut Surface, art: &Art, face: &Face, inside: Rect) -> Rect {
    const SIDE: i32 = 48;
    const GAP: i32 = 6;
    let square = inside.column(inside.width - SIDE, SIDE).row(1, SIDE);
    surface.fill_rounded(square.inset(-1, -1), 2, Argb::PANEL_EDGE);
    draw_face(surface, art, face, square, 0);
    inside.column(0, inside.width - SIDE - GAP)
}

/// What happens to the game when the player starts it.
pub enum Destination {
    Play,
    /// The game is returned to the lobby, and the choices are not remembered.
    #[cfg(feature = "online")]
    Lobby(ReturnTo<crate::app::ui::route::ChosenGame>),
}

pub struct GameSetup {
    /// A change is shown at once, and is then validated in the background.
    draft: Live<Draft>,
    /// The scripts must be loaded again before the draft is validated.
    is_outdated: bool,
    installed: Installed,
    finding_mixins: Task<Vec<String>>,
    menu: Menu<SetupRow>,
    /// The rows under More are shown.
    more: bool,
    destination: Destination,
    /// Describes the match at the player's level, if the screen offers one.
    next_match: Option<String>,
}

impl GameSetup {
    fn new(draft: Live<Draft>, destination: Destination, context: &Context) -> GameSetup {
        let mut screen = GameSetup {
            draft,
            is_outdated: false,
            installed: Installed::new(&Kind::ALL, &context.library),
            finding_mixins: Task::default(),
            menu: Menu::new(Rect::default(), Vec::new()),
            more: false,
            destination,
            next_match: None,
        };
        screen.place(context.format);
        screen.rebuild_menu(context);
        screen.find_mixins(context);
        if screen.has_found_new_mixins(context) {
            screen.is_outdated = true;
            screen.validate_draft(context);
        }
        screen
    }

    fn place(&mut self, format: PictureFormat) {
        self.menu.place(widgets::menu_area(panels(format)[0]), format);
    }

    /// The screen does not wait for this search, since it loads every one of the player's modes.
    fn find_mixins(&mut self, context: &Context) {
        let library = context.library.clone();
        self.finding_mixins.queue_in_steps(async move || mixins::find_installed(&library).await);
    }

    /// Returns true if the search has just ended, with a mix-in that the draft does not offer.
    fn has_found_new_mixins(&mut self, context: &Context) -> bool {
        let Some(found) = self.finding_mixins.poll(context.time_budget()) else { return false };
        found.iter().any(|request| self.draft.value.mixins.iter().all(|mixin| mixin.request != *request))
    }

    fn rebuild_menu(&mut self, context: &Context) {
        let mut items = self.draft.value.items(self.more);
        self.more = items.iter().all(|item| item.choice != SetupRow::More);
        match self.destination {
            Destination::Play => items[0].note = self.best(context).map(|best| format!("★ Best {best}")),
            #[cfg(feature = "online")]
            Destination::Lobby(_) => items[0].label = "Offer this game".into(),
        }
        let has_ladder = self.draft.value.request == catalogue().multiplayer_mode;
        if has_ladder && matches!(self.destination, Destination::Play) {
            self.next_match = Some(ladder::describe_next_match(&ladder::history(context)));
            items.insert(0, self.draft.value.item(SetupRow::AtMyLevel));
        }
        let selected = self.menu.selected().map(|item| item.choice);
        self.menu.replace(items);
        // A mix-in adds or removes option rows above its own row, which must stay selected.
        if let Some(mixin @ SetupRow::Mixin(_)) = selected {
            self.menu.select_where(|&row| row == mixin);
        }
    }

    fn best(&self, context: &Context) -> Option<String> {
        let Draft { preview: Some(preview), error: None, .. } = &self.draft.value else { return None };
        standings::best_like(&preview.summary, context).as_ref().map(wording::ranked_result)
    }

    /// Shows the current draft, and starts to validate it.
    fn validate_draft(&mut self, context: &Context) {
        let mut draft = self.draft.value.clone();
        if self.is_outdated {
            self.draft.reload(&context.library, move |library| {
                Draft::load(&draft.request, &draft.chosen, draft.look, &draft.media, library)
            });
        } else {
            self.draft.recompute(move || {
                draft.validate();
                draft
            });
        }
        if !self.take_validated_draft(context) {
            self.rebuild_menu(context);
        }
    }

    /// Returns true if a validated draft has arrived.
    fn take_validated_draft(&mut self, context: &Context) -> bool {
        if !self.draft.poll(context.time_budget()) {
            return false;
        }
        if let Some(failure) = self.draft.error() {
            self.draft.value.error = Some(failure.clone().into());
        }
        self.is_outdated = false;
        self.rebuild_menu(context);
        true
    }

    fn poll(&mut self, context: &Context) -> Option<Response> {
        let have_scripts_changed = self.draft.files_changed() | self.installed.refresh();
        if have_scripts_changed {
            self.find_mixins(context);
        }
        if self.has_found_new_mixins(context) || have_scripts_changed {
            self.is_outdated = true;
            self.validate_draft(context);
        }
        let was_outdated = self.is_outdated;
        let has_arrived = self.take_validated_draft(context);
        if have_scripts_changed || (was_outdated && has_arrived) {
            // Text that is being typed is for a row of the old draft.
            return Some(Response::CloseOverlay);
        }
        Response::redraw_if(has_arrived)
    }

    fn remember(&self, context: &mut Context) {
        if matches!(self.destination, Destination::Play) {
            context.remember_choices(&self.draft.value.request, self.draft.value.chosen.clone());
        }
    }

    fn start(&mut self, context: &mut Context) -> Option<Response> {
        self.remember(context);
        let setup = self.draft.value.setup();
        let has_own_seed = self.draft.value.chosen.seed.is_some();
        match &mut self.destination {
            Destination::Play => {
                let game = NewGame { keeps_seed: has_own_seed, ..NewGame::today(setup) };
                Some(Response::Open(Route::Play(Box::new(game))))
            }
            #[cfg(feature = "online")]
            Destination::Lobby(lobby) => lobby.send(crate::app::ui::route::ChosenGame { setup, has_own_seed }),
        }
    }

    fn act(&mut self, row: SetupRow, act: MenuAction, context: &mut Context) -> Option<Response> {
        match (row, act) {
            (SetupRow::AtMyLevel, _) => return Some(Response::Open(Route::AtMyLevel)),
            (SetupRow::Start, _) if self.draft.value.is_refused() && !self.draft.is_loading() => {
                self.menu.select_where(|&row| self.draft.value.row_error(row).is_some());
            }
            (SetupRow::Start, _) => return self.start(context),
            (SetupRow::More, _) => {
                self.more = true;
                self.rebuild_menu(context);
                // Selecting the last row first scrolls all the new rows into view.
                self.menu.select_where(|&row| row == SetupRow::Reset);
                self.menu.select_where(|&row| matches!(row, SetupRow::Kick | SetupRow::Seed));
            }
            (SetupRow::Reset, _) => {
                self.draft.value.chosen = ModeChoices::default();
                self.draft.value.seat(0);
                self.is_outdated = true;
                self.validate_draft(context);
                self.menu.select_where(|&row| row == SetupRow::Start);
            }
            (_, MenuAction::Choose) if let Some(entry) = self.draft.value.entry(row) => {
                return Some(self.ask(row, entry));
            }
            _ => {
                #[cfg(feature = "online")]
                let seats_before = self.draft.value.chosen.players.len();
                self.draft.value.step(row, act.direction());
                // A host adds a seat to make room for a friend, so no bot takes it.
                #[cfg(feature = "online")]
                if let Destination::Lobby(_) = self.destination {
                    for player in self.draft.value.chosen.players.iter_mut().skip(seats_before) {
                        *player = None;
                    }
                }
                self.is_outdated |= matches!(row, SetupRow::Mixin(_));
                self.validate_draft(context);
            }
        }
        None
    }

    /// The prompt validates the text on a copy of the draft, and returns that copy.
    fn ask(&self, row: SetupRow, entry: TextEntry) -> Response {
        let enter = |(draft, row): (Draft, SetupRow), text: &str| draft.with_text(row, text);
        let take_draft = ReturnTo::screen(|screen: &mut GameSetup, draft, context| {
            screen.draft.value = draft;
            if screen.draft.is_loading() {
                // The running job has a draft without the new value.
                screen.validate_draft(context);
            } else {
                screen.rebuild_menu(context);
            }
            None
        });
        TextPrompt::parsed_in_background(entry, (self.draft.value.clone(), row), enter, take_draft).open()
    }

    /// Returns the portrait of the seat that the selected row belongs to.
    fn face(&self) -> Option<&Face> {
        let (SetupRow::Player(seat) | SetupRow::Option(_, Some(seat))) = self.menu.selected()?.choice else {
            return None;
        };
        self.draft.value.faces.get(seat)?.as_ref()
    }

    /// Returns the error to show, or else the description of the selected row.
    fn note(&self) -> Result<String, String> {
        let draft = &self.draft.value;
        let row = self.menu.selected().map_or(SetupRow::Start, |item| item.choice);
        match draft.row_error(row).or_else(|| draft.error_summary()) {
            _ if row == SetupRow::AtMyLevel => Ok(self.next_match.clone().unwrap_or_default()),
            Some(error) => Err(error),
            None => Ok(draft.advice(row)),
        }
    }
}

impl Screen for GameSetup {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            self.remember(context);
            return Some(Response::Back);
        }
        let (&row, act) = self.menu.act(event)?;
        self.act(row, act, context)
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll => return self.poll(context),
            Update::Resized => self.place(context.format),
            Update::Uncovered => self.rebuild_menu(context),
            Update::SettingsChanged if self.draft.value.look != context.look() => {
                self.draft.value.look = context.look();
                self.validate_draft(context);
            }
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let [list, note] = panels(surface.format());
        let preview = self.draft.value.preview.as_deref();
        preview::draw_background(surface, preview);
        widgets::named_panel(surface, list, &self.draft.value.mode.name);
        self.menu.draw(surface);
        let inside = widgets::panel(surface, note);
        match self.note() {
            Ok(advice) => {
                let room = match self.face() {
                    Some(face) => draw_portrait(surface, &self.draft.value.art, face, inside),
                    None => preview::draw_thumbnail(surface, preview, inside),
                };
                surface.paragraph(&advice, room, TextStyle::new(Argb::CREAM).may_shorten())
            }
            Err(error) => {
                surface.paragraph(&context.without_page_paths(&error), inside, TextStyle::new(Argb::RED).may_shorten())
            }
        };
    }

    fn state(&self) -> ScreenState<'_> {
        let legend = vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (CONFIRM, "Choose"), (BACK, "Back")];
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
