//! Opens or installs a file that is dropped on the window.

use std::path::PathBuf;

use crate::app::ui::overlays::Question;
use crate::app::ui::{Context, Response, ReturnTo, Route, loading};
use crate::mods::Kind;
use crate::replay::Replay;
use crate::store::{StagedInstall, is_backup};

pub fn dropped(path: PathBuf, context: &Context) -> Option<Route> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Replay::EXTENSION)) {
        return Replay::read_regular(&path).map(Route::watch).map_err(|why| context.notify(why)).ok();
    }
    if is_backup(&path) {
        return Some(Route::RestoreBackup(path));
    }
    if context.library.own_game().is_some() {
        context.notify("Only a replay or a backup can be opened here.");
        return None;
    }
    let library = context.library.clone();
    Some(loading::then_in_steps(
        async move || StagedInstall::in_steps(&path, &library).await,
        confirm_or_install,
        context,
    ))
}

fn confirm_or_install(staged: Result<StagedInstall, String>, context: &Context) -> Route {
    match staged {
        Ok(staged) if let Some(old) = staged.replaces.clone() => {
            let title = format!("Replace '{}'?", staged.name);
            let text = format!("You have {old}.\nThis is {}.\n\nYour saved progress is kept.", staged.label);
            let replace = ReturnTo::any_screen(|(), context| Some(Response::Open(install(staged, context))));
            Question { title: &title, text: &text, no: "Keep the old one", yes: "Replace" }.on_backdrop(replace)
        }
        Ok(staged) => install(staged, context),
        Err(why) => {
            context.notify(why);
            Route::Modes(None)
        }
    }
}

/// Returns the route to the list of modes, with the new mode selected.
fn install(staged: StagedInstall, context: &Context) -> Route {
    let done = match staged.kind {
        Kind::Mode => format!("Installed {}.", staged.label),
        kind => format!("Installed the {} '{}'. Choose it when you set a game up.", kind.name(), staged.name),
    };
    if !staged.left_out.is_empty() {
        let files = staged.left_out.join(", ");
        context.notify(format_args!("These files were left out, because the pack does not use them: {files:.300}"));
    }
    let installed = staged.install(&context.library);
    match &installed {
        Ok(_) => context.notices.flash(&done, ""),
        Err(why) => context.notify(why),
    }
    Route::Modes(installed.ok())
}
