//! The list of modes, the user's included. It follows the user's folder while it is open.

use std::collections::BTreeMap;

use super::legend::{self, Legend};
use super::menu::{Item, Menu};
use super::{Context, Go, Screen, preview, setup};
use crate::app::input::{Event, Intent};
use crate::app::round_view::{Look, RoundView};
use crate::app::watch::{Installed, Watch};
use crate::mods::{Entry, Failure, Kind};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface, wrap};
use crate::round::{Round, Setup};
use crate::script::{ModeInfo, describe_mode};

const ROWS: i32 = 17;
const LIST: Rect = Rect::new(24, 28, 190, ROWS * ROW_HEIGHT + 34);
const DETAILS: Rect = Rect::new(220, LIST.y, 192, LIST.height);

struct Described {
    mode: Result<ModeInfo, Failure>,
    watch: Watch,
}

pub struct Modes {
    installed: Installed,
    /// Of places among the installed modes.
    menu: Menu<usize>,
    /// Only the modes in view are loaded, so that their number costs next to nothing.
    in_view: BTreeMap<usize, Described>,
    /// Where the user's modes go.
    advice: String,
    /// The place of the mode that is on show, and its first frame.
    shown: Option<(usize, Option<RoundView>)>,
    look: Look,
}

impl Modes {
    pub fn new(context: &Context) -> Modes {
        let folder = context.library.home().map(|home| home.join(Kind::Mode.folder()));
        let mut modes = Modes {
            installed: Installed::new(&[Kind::Mode], &context.library.muted()),
            menu: Menu::new(LIST.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new()),
            in_view: BTreeMap::new(),
            advice: folder.map(|folder| format!("Your own modes go in {}", folder.display())).unwrap_or_default(),
            shown: None,
            look: Look::of(&context.settings),
        };
        modes.start_over(context.choices.last_mode());
        modes
    }

    /// Forgets what was loaded, and selects a mode by its name.
    fn start_over(&mut self, name: &str) {
        (self.in_view, self.shown) = (BTreeMap::new(), None);
        self.label_rows();
        self.menu.select_where(|&place| self.installed.entries[place].name == name);
        self.load_view();
    }

    fn label_rows(&mut self) {
        let entries = self.installed.entries.iter().enumerate();
        let row = |(place, entry)| self.in_view.get(&place).map_or(Item::new("", place), |it| item(place, entry, it));
        self.menu.replace(entries.map(row).collect());
    }

    /// Loads the modes that have come into view, and starts the selected one.
    fn load_view(&mut self) {
        let Installed { entries, library, .. } = &self.installed;
        let describe = |place: usize| {
            let mut watch = Watch::default();
            Described { mode: watch.load(library, |library| describe_mode(library, &entries[place].name)), watch }
        };
        let selected = self.selected();
        if self.shown.as_ref().is_none_or(|&(shown, _)| shown != selected) {
            let round = Round::start(&Setup::new(&entries[selected].name, preview::SEED), library);
            self.shown = Some((selected, round.ok().map(RoundView::new)));
        }
        let places = || self.menu.rows().map(|(place, _)| place);
        if !places().eq(self.in_view.keys().copied()) {
            let mut before = std::mem::take(&mut self.in_view);
            self.in_view =
                places().map(|place| (place, before.remove(&place).unwrap_or_else(|| describe(place)))).collect();
            self.label_rows();
        }
    }

    /// There is always one, since some modes are shipped.
    fn selected(&self) -> usize {
        self.menu.selected().map_or(0, |item| item.choice)
    }

    fn draw_details(&self, surface: &mut Surface) {
        let Some(Item { label, choice, .. }) = self.menu.selected() else { return };
        let (entry, described) = (&self.installed.entries[*choice], &self.in_view[choice]);
        let inside = widgets::titled_panel(surface, DETAILS, label).inset(2, 4);
        let split = inside.height - 5 * LINE_HEIGHT;
        let parts = match &described.mode {
            Ok(mode) => vec![(mode.description.clone(), Color::CREAM), (facts(mode), Color::SKY)],
            Err(failure) => vec![(failure.summary(), Color::RED)],
        };
        parts.iter().filter(|(text, _)| !text.is_empty()).fold(0, |top, (text, color)| {
            top + surface.paragraph(text, inside.row(top, split - top), Style::new(*color)) + LINE_HEIGHT
        });
        let origin = entry.path.as_ref().map_or(self.advice.clone(), |path| path.display().to_string());
        let height = wrap(&origin, inside.width).take(5).count() as i32 * LINE_HEIGHT;
        surface.paragraph(&origin, inside.row(inside.height - height, height), Style::new(Color::MUTED));
    }
}

fn facts(mode: &ModeInfo) -> String {
    let ranking = if mode.rules.rank_by_time { "\nRanked by time" } else { "\nRanked by score" };
    format!("{}{}", mode.rules.players_text(), if mode.rules.players == 1 { ranking } else { "" })
}

fn item(place: usize, entry: &Entry, described: &Described) -> Item<usize> {
    let (label, note) = match &described.mode {
        Ok(mode) => (mode.name.clone(), entry.path.as_ref().map(|_| "yours")),
        Err(_) => {
            let file = entry.path.as_ref().and_then(|path| path.file_name());
            (file.map_or(entry.name.clone(), |name| name.to_string_lossy().into_owned()), Some("broken"))
        }
    };
    Item { note: note.map(String::from), ..Item::new(label, place) }
}

impl Screen for Modes {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if event.intent() == Some(Intent::Back) {
            return Some(Go::Back);
        }
        let go = self.menu.handle(event).map(|&place| setup::open(&self.installed.entries[place].name, context));
        self.load_view();
        go
    }

    fn draw(&mut self, surface: &mut Surface) {
        preview::draw(surface, self.shown.as_mut().and_then(|(_, view)| view.as_mut()), self.look);
        widgets::titled_panel(surface, LIST, "Modes");
        self.menu.draw(surface);
        self.draw_details(surface);
    }

    fn legend(&self) -> Legend {
        legend::menu(Some("Back"))
    }

    fn adopt(&mut self, context: &Context) {
        self.look = Look::of(&context.settings);
    }

    fn repeats(&self, _press: Event) -> bool {
        true
    }

    fn poll(&mut self, _: &mut Context) -> bool {
        let selected = self.installed.entries[self.selected()].name.clone();
        let saved = self.in_view.values_mut().fold(false, |saved, described| described.watch.saved() | saved);
        let changed = saved | self.installed.refresh();
        if changed {
            self.start_over(&selected);
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::Key;
    use crate::mods::Library;

    #[test]
    fn only_the_modes_in_view_are_loaded() {
        let home = tempfile::tempdir().unwrap();
        let write = |number: u32, name: &str| {
            let source = format!("return {{ name = '{name} {number}' }}");
            std::fs::write(home.path().join(format!("m{number}.lua")), source).unwrap();
        };
        (100..200).for_each(|number| write(number, "Mode"));
        let mut context = Context::new(Library::new(Some(home.path().into())));
        let mut modes = Modes::new(&context);
        let view = |modes: &Modes| (modes.in_view.len(), modes.menu.selected().unwrap().label.clone());
        modes.handle(Event::Press(Key("Up")), &mut context);
        assert_eq!(view(&modes), (ROWS as usize, "Mode 199".into()));

        write(199, "Renamed");
        assert_eq!([modes.poll(&mut context), modes.poll(&mut context)], [false, true]);
        write(0, "First");
        assert!(modes.poll(&mut context));
        assert_eq!(view(&modes), (ROWS as usize, "Renamed 199".into()));
        modes.handle(Event::Scroll(-50), &mut context);
        assert_eq!(view(&modes), (ROWS as usize, "Mode 149".into()));
    }
}
