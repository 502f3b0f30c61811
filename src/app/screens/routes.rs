//! Builds the screen for each route. This is the one file that knows every screen.

use std::path::PathBuf;

use crate::app::Launch;
use crate::app::game::ladder;
use crate::app::screens::continuing::Continuing;
use crate::app::screens::drills::DrillsScreen;
use crate::app::screens::help::HelpScreen;
use crate::app::screens::mistake::MistakeScreen;
use crate::app::screens::modes::Modes;
use crate::app::screens::names::NamesScreen;
use crate::app::screens::play::Play;
use crate::app::screens::practice::PracticeScreen;
use crate::app::screens::progress::ProgressScreen;
use crate::app::screens::rebinding::Rebinding;
use crate::app::screens::replays::Replays;
use crate::app::screens::scores::Scores;
use crate::app::screens::settings::SettingsScreen;
use crate::app::screens::setup::{self, Destination};
use crate::app::screens::stages::{self, Stages};
use crate::app::screens::statistics::StatisticsScreen;
use crate::app::screens::title::Title;
use crate::app::screens::viewer::Viewer;
use crate::app::screens::{backup, editor, installing};
use crate::app::ui::live::Live;
use crate::app::ui::route::{NewGame, ViewerStart};
use crate::app::ui::{Context, Route, Screen, loading};
use crate::lua::During;
use crate::mods::{Failure, catalogue};
use crate::script::{Player, Setup, describe_mode, random_seed};

/// Returns `None` if there is nothing to open. The player has then been told why, if that is needed.
pub fn open(route: Route, context: &Context) -> Option<Box<dyn Screen>> {
    let next = match route {
        Route::Screen(screen) => return Some(screen),
        Route::Continue => Route::screen(Continuing::new(context)?),
        Route::QuickPlay(mode) => setup::quick_play(mode, context),
        Route::Mode(mode) => stages_or_setup(&mode, context),
        Route::FreePlay(mode) => setup::open(&mode, context.choices().of(&mode), Destination::Play, context),
        #[cfg(feature = "online")]
        Route::ChooseGame { mode, chosen, return_to } => {
            setup::open(&mode, chosen, Destination::Lobby(return_to), context)
        }
        Route::Play(game) if is_practice(&game.setup) => match PracticeScreen::room(game.setup.clone(), context) {
            Ok(room) => Route::screen(room),
            Err(_) => Route::screen(Play::new(*game, context)),
        },
        Route::AtMyLevel => {
            let setup = ladder::match_against(ladder::history(context).rival());
            Route::Play(Box::new(NewGame { follows_rating: true, ..NewGame::today(setup) }))
        }
        Route::Play(game) => Route::screen(Play::new(*game, context)),
        Route::Race(replay) => Route::screen(Play::racing(*replay, context)),
        Route::Resume(game) => Route::screen(Play::resumed(*game, context)),
        Route::Replay { replay, start, review } => Route::screen(Viewer::new(*replay, start, review, context)),
        Route::Mistake { replay, review, index } => {
            Route::screen(MistakeScreen::new(*replay, review, index, context).map_err(|why| context.notify(why)).ok()?)
        }
        Route::TryIt(game) => Route::screen(
            PracticeScreen::try_it(*game, context).map_err(|failure| context.notify(failure.summary())).ok()?,
        ),
        Route::Progress => Route::screen(ProgressScreen::new(context)),
        Route::Drills => Route::screen(DrillsScreen::new()),
        Route::DrillsOf(kind) => Route::screen(PracticeScreen::drills(kind, context)?),
        Route::Modes(path) => Route::screen(Modes::new(path.as_deref(), context)),
        Route::Scores { table, rank } => Route::screen(Scores::new(table.as_ref(), rank, context)),
        Route::Statistics => Route::screen(StatisticsScreen::new(context)),
        Route::Replays => Route::screen(Replays::new(context)),
        #[cfg(feature = "online")]
        Route::Online => Route::screen(super::online::JoinScreen::new(context)),
        #[cfg(not(feature = "online"))]
        Route::Online => {
            let in_a_browser = "Online play is not in the browser. The Windows and Linux downloads have it.";
            context.notify(if cfg!(feature = "web") { in_a_browser } else { "This build has no online play." });
            return None;
        }
        Route::Editor => editor::open(context)?,
        Route::PuzzleCode(_) if context.library.own_game().is_some() => return None,
        Route::PuzzleCode(text) => editor::open_code(&text, context)?,
        Route::Settings => Route::screen(SettingsScreen::new(context)),
        Route::Names => Route::screen(NamesScreen::new(context)),
        Route::Rebinding(layout) => Route::screen(Rebinding::new(layout, context)),
        Route::Help => Route::screen(HelpScreen::new(context)),
        Route::ModeHelp(mode, art) => Route::screen(HelpScreen::of(&mode, art, context)),
        #[cfg(not(feature = "web"))]
        Route::WriteBackup => backup::write(context),
        Route::RestoreBackup(file) => backup::restore(&file, context),
        Route::File(path) => installing::dropped(path, context)?,
    };
    open(next, context)
}

/// A bot needs no undo, so it plays the practice mode like any other.
fn is_practice(setup: &Setup) -> bool {
    setup.mode == catalogue().practice_mode && matches!(setup.players[..], [] | [Player::Human])
}

/// Returns the screens that the window opens with, from the bottom up. Fails if the command line is wrong.
pub fn at_launch(launch: Launch, context: &mut Context) -> Result<Vec<Box<dyn Screen>>, String> {
    let title = || Box::new(Title::new(context));
    Ok(match launch {
        Launch::Debugged(launch, link) => {
            context.debugger = Some(link);
            at_launch(*launch, context)?
        }
        Launch::Title => vec![title()],
        Launch::Play(setup, file) => vec![title(), requested_game(setup, file, context)?],
        #[cfg(feature = "online")]
        Launch::Online(online, file) => {
            vec![title(), Box::new(super::online::LobbyScreen::new(*online, file, context))]
        }
        Launch::Replay(replay, frame) => {
            let start = frame.map_or(ViewerStart::Playing, ViewerStart::Paused);
            vec![Box::new(Viewer::new(*replay, start, None, context))]
        }
    })
}

/// What `pillbox play` opens on: the game, or the stages of a mode that has no free play.
fn requested_game(setup: Setup, file: Option<PathBuf>, context: &Context) -> Result<Box<dyn Screen>, String> {
    if is_practice(&setup)
        && file.is_none()
        && let Ok(room) = PracticeScreen::room(setup.clone(), context)
    {
        return Ok(Box::new(room));
    }
    let names_only_a_mode = file.is_none() && setup == Setup::new(&setup.mode, setup.seed);
    if names_only_a_mode
        && describe_mode(&context.library, &setup.mode).is_ok_and(|mode| !mode.free_play)
        && let Ok(Some(listing)) = stages::first_load(&setup.mode, context)()
    {
        return Ok(Box::new(Stages::new(listing, context)));
    }
    Ok(Box::new(Play::requested(ladder::with_portraits(setup), file, context)?))
}

/// The screen to open for a mode, which is known once the mode has loaded.
enum FirstScreen {
    Stages(Box<Live<stages::StageList>>),
    BrokenStages,
    Setup(Box<setup::LoadedDraft>),
}

fn stages_or_setup(mode: &str, context: &Context) -> Route {
    let load_stages = stages::first_load(mode, context);
    let load_draft = setup::first_load(mode, context.choices().of(mode), context);
    let load = move || match load_stages() {
        Ok(Some(listing)) => FirstScreen::Stages(Box::new(listing)),
        Err(Failure::Script(error)) if error.during == During::Stages => FirstScreen::BrokenStages,
        _ => FirstScreen::Setup(Box::new(load_draft())),
    };
    let plain = Setup::new(mode, random_seed());
    let open = |first, context: &Context| match first {
        FirstScreen::Stages(listing) => Route::screen(Stages::new(*listing, context)),
        // Starting the first stage shows the error, and reloads the script when it is saved.
        FirstScreen::BrokenStages => Route::play(Setup { stage: Some(1), ..plain }),
        FirstScreen::Setup(draft) => setup::route_to(*draft, plain, Destination::Play, context),
    };
    loading::then(load, open, context)
}
