//! Writes a backup or restores one, and says what has happened.

use std::path::Path;

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::CONFIRM;
use crate::app::ui::{Context, Response, Route, Screen, ScreenState, loading};
use crate::render::Surface;
use crate::render::widgets::{self, MessageLayout};
use crate::store::{RestoreReport, restore_backup};

struct BackupReport {
    title: &'static str,
    text: String,
    /// A restore may have changed the settings and the choices on the disk.
    has_restored: bool,
}

/// Writes a backup into the player's folder. The page has its own button for this, which downloads the file.
#[cfg(not(feature = "web"))]
pub fn write(context: &Context) -> Route {
    use crate::store::{backup_name, cannot_write, write_backup};

    let home = context.library.home().map(Path::to_owned);
    let write = move || {
        let home = home.ok_or("You have no folder of your own to back up.")?;
        let folder = home.join("backups");
        std::fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))?;
        let file = backup_name(&folder);
        write_backup(&home, &file).map(|()| file)
    };
    let report = |written: Result<std::path::PathBuf, String>, _: &Context| -> Route {
        let advice =
            "Copy it to a safe place. To restore it, drop it on the game: here, on another machine or in a browser.";
        Route::screen(match written {
            Ok(file) => BackupReport {
                title: "Backup written",
                text: format!("{}\n\n{advice}", file.display()),
                has_restored: false,
            },
            Err(why) => BackupReport { title: "No backup was written", text: why, has_restored: false },
        })
    };
    loading::then(write, report, context)
}

pub fn restore(file: &Path, context: &Context) -> Route {
    let file = file.to_owned();
    let library = context.library.clone();
    let claims = context.saves.claims().clone();
    loading::then_in_steps(async move || restore_backup(&file, &library, &claims).await, report_restore, context)
}

fn report_restore(restored: Result<RestoreReport, String>, context: &Context) -> Route {
    context.saves.catch_up();
    Route::screen(match restored {
        Ok(restored) => {
            let text = format!("{}\n\n{}", restored.headline(), restored.notes.join("\n"));
            BackupReport { title: "Backup", text, has_restored: true }
        }
        Err(why) => BackupReport { title: "Nothing was restored", text: why, has_restored: false },
    })
}

impl Screen for BackupReport {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        let closes =
            matches!(event.intent(), Some(Intent::Back | Intent::Confirm)) || matches!(event, InputEvent::Click(..));
        closes.then_some(if self.has_restored { Response::BackToRereadSettings } else { Response::Back })
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let text = context.without_page_paths(&self.text);
        MessageLayout::new(context.format, &text, 420, 0).draw(surface, self.title, &text);
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState::menu(vec![(CONFIRM, "Close")])
    }
}
