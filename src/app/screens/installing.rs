//! What becomes of a file that is dropped on the window.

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
    let library = context.library.clone();
    Some(loading::then_in_steps(async move || StagedInstall::in_steps(&path, &library).await, receive, context))
}

fn receive(delivery: Result<StagedInstall, String>, context: &Context) -> Route {
    match delivery {
        Ok(delivery) if let Some(old) = delivery.replaces.clone() => {
            let title = format!("Replace '{}'?", delivery.name);
            let text = format!("You have {old}.\nThis is {}.\n\nYour saved progress is kept.", delivery.label);
            let replace = ReturnTo::any_screen(|(), context| Some(Response::Open(install(delivery, context))));
            Question { title: &title, text: &text, no: "Keep the old one", yes: "Replace" }.on_backdrop(replace)
        }
        Ok(delivery) => install(delivery, context),
        Err(why) => {
            context.notify(why);
            Route::Modes(None)
        }
    }
}

/// Leads to the list of modes, on the new one.
fn install(delivery: StagedInstall, context: &Context) -> Route {
    let done = match delivery.kind {
        Kind::Mode => format!("Installed {}.", delivery.label),
        kind => format!("Installed the {} '{}'. Choose it when you set a game up.", kind.name(), delivery.name),
    };
    if !delivery.left_out.is_empty() {
        let files = delivery.left_out.join(", ");
        context.notify(format_args!("Left out, being no script, declared asset, licence or README: {files:.300}"));
    }
    let installed = delivery.install(&context.library);
    installed.as_ref().map_or_else(|why| context.notify(why), |_| context.notices.flash(&done, ""));
    Route::Modes(installed.ok())
}
