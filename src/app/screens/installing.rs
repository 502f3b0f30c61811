//! What becomes of a file that is dropped on the window.

use std::path::Path;

use crate::app::screens::modes::Modes;
use crate::app::screens::{Viewer, backup};
use crate::app::ui::question::Question;
use crate::app::ui::{Context, Go, Screen, loading};
use crate::mods::Kind;
use crate::replay::Replay;
use crate::store::{Delivery, is_backup};

pub fn dropped(path: &Path, context: &Context) -> Option<Go> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Replay::ENDING)) {
        let opened = Replay::read_regular(path).map(|replay| Go::to(Viewer::new(replay, None)));
        return opened.map_err(|why| context.notify(why)).ok();
    }
    if is_backup(path) {
        return Some(backup::restore(path, context));
    }
    let (path, library) = (path.to_owned(), context.library.clone());
    Some(loading::then_in_steps(async move || Delivery::in_steps(&path, &library).await, receive, context))
}

fn receive(delivery: Result<Delivery, String>, context: &Context) -> Box<dyn Screen> {
    match delivery {
        Ok(delivery) if let Some(old) = delivery.replaces.clone() => {
            let title = format!("Replace '{}'?", delivery.name);
            let text = format!("You have {old}.\nThis is {}.\n\nYour saved progress is kept.", delivery.label);
            let replace = move |context: &mut Context| Go::Instead(install(delivery, context), Vec::new());
            Box::new(Question::new(title, text, ["Keep the old one", "Replace"], replace))
        }
        Ok(delivery) => install(delivery, context),
        Err(why) => {
            context.notify(why);
            Box::new(Modes::new(context))
        }
    }
}

/// Gives the list of modes, on the new one.
fn install(delivery: Delivery, context: &Context) -> Box<dyn Screen> {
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
    Box::new(Modes::at(installed.ok().as_deref(), context))
}
