//! The system's clipboard, on a thread of its own, since the program that owns it may be slow to answer.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::app::navigator::Clipping;

pub enum Answer {
    Copied,
    Pasted(String),
    Failed(String),
}

#[derive(Default)]
pub struct Clipboard(Option<(Sender<Clipping>, Receiver<Answer>)>);

impl Clipboard {
    pub fn ask(&mut self, clipping: Clipping) {
        let _ = self.0.get_or_insert_with(serve).0.send(clipping);
    }

    pub fn answer(&self) -> Option<Answer> {
        self.0.as_ref()?.1.try_recv().ok()
    }
}

fn serve() -> (Sender<Clipping>, Receiver<Answer>) {
    let ((asker, clippings), (answerer, answers)) = (mpsc::channel(), mpsc::channel());
    std::thread::spawn(move || {
        // On X11, what was copied lasts only as long as this does.
        let mut system = arboard::Clipboard::new();
        for clipping in clippings {
            let answer = match (&mut system, clipping) {
                (Ok(system), Clipping::Copy(text)) => {
                    system.set_text(text).map(|()| Answer::Copied).map_err(|why| why.to_string())
                }
                (Ok(system), Clipping::Paste) => Ok(Answer::Pasted(system.get_text().unwrap_or_default())),
                (Err(why), _) => Err(why.to_string()),
            };
            let _ = answerer
                .send(answer.unwrap_or_else(|why| Answer::Failed(format!("The clipboard cannot be used: {why}"))));
        }
    });
    (asker, answers)
}
