//! The system's clipboard, on a thread of its own, since the program that owns it may be slow to answer.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::app::navigator::ClipboardRequest;

pub enum ClipboardReply {
    Copied,
    Pasted(String),
    Failed(String),
}

/// The channels to and from the thread, which starts at the first request.
#[derive(Default)]
pub struct Clipboard(Option<(Sender<ClipboardRequest>, Receiver<ClipboardReply>)>);

impl Clipboard {
    pub fn ask(&mut self, clipping: ClipboardRequest) {
        let (requests, _) = self.0.get_or_insert_with(spawn_thread);
        let _ = requests.send(clipping);
    }

    pub fn answer(&self) -> Option<ClipboardReply> {
        let (_, answers) = self.0.as_ref()?;
        answers.try_recv().ok()
    }
}

fn spawn_thread() -> (Sender<ClipboardRequest>, Receiver<ClipboardReply>) {
    let (request_sender, clippings) = mpsc::channel();
    let (answer_sender, answers) = mpsc::channel();
    std::thread::spawn(move || {
        // On X11, copied text is available only while this value lives.
        let mut system = arboard::Clipboard::new();
        for clipping in clippings {
            let answer = match (&mut system, clipping) {
                (Ok(system), ClipboardRequest::Copy(text)) => {
                    system.set_text(text).map(|()| ClipboardReply::Copied).map_err(|error| error.to_string())
                }
                (Ok(system), ClipboardRequest::Paste) => {
                    Ok(ClipboardReply::Pasted(system.get_text().unwrap_or_default()))
                }
                (Err(error), _) => Err(error.to_string()),
            };
            let _ = answer_sender.send(
                answer.unwrap_or_else(|error| ClipboardReply::Failed(format!("The clipboard cannot be used: {error}"))),
            );
        }
    });
    (request_sender, answers)
}
