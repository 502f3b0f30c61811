//! Opens the setup screen, or skips it for a quick game.

use super::draft::Draft;
use super::{Destination, GameSetup};
use crate::app::ui::live::Live;
use crate::app::ui::media::Media;
use crate::app::ui::{Context, Route, loading};
use crate::mods::{Failure, Library};
use crate::render::Look;
use crate::script::{Setup, random_seed};
use crate::store::ModeChoices;

pub type LoadedDraft = Result<Live<Draft>, Failure>;

/// Returns the job of loading a mode for its setup screen.
pub fn first_load(mode: &str, chosen: ModeChoices, context: &Context) -> impl FnOnce() -> LoadedDraft + Send + use<> {
    let mode = mode.to_owned();
    let look = context.look();
    let media = context.media().clone();
    let library = context.library.clone();
    move || Live::load_now(&library, |library| Draft::load(&mode, &chosen, look, &media, library))
}

/// Returns the route to the setup screen. If the mode failed to load, the route starts the game `plain`, which shows
/// the error and reloads when the script is saved.
pub fn route_to(draft: LoadedDraft, plain: Setup, destination: Destination, context: &Context) -> Route {
    match draft {
        Ok(draft) => Route::screen(GameSetup::new(draft, destination, context)),
        Err(_) => Route::play(plain),
    }
}

pub fn open(mode: &str, chosen: ModeChoices, destination: Destination, context: &Context) -> Route {
    let plain = Setup::new(mode, random_seed());
    loading::then(
        first_load(mode, chosen, context),
        |draft, context| route_to(draft, plain, destination, context),
        context,
    )
}

/// Returns the route to a new game for one person, with the options and the kick policy that they last chose.
pub fn quick_play(mode: String, context: &Context) -> Route {
    let chosen = context.choices().of(&mode);
    let library = context.library.clone();
    loading::then(move || quick_setup(&mode, chosen, &library), |setup, _| Route::play(setup), context)
}

pub(super) fn quick_setup(mode: &str, remembered: ModeChoices, library: &Library) -> Setup {
    let chosen = ModeChoices { players: Vec::new(), seed: None, ..remembered };
    if chosen != ModeChoices::default()
        && let Ok(draft) = Draft::load(mode, &chosen, Look::default(), &Media::default(), library)
        && draft.error.is_none()
    {
        return draft.setup();
    }
    Setup::new(mode, random_seed())
}
