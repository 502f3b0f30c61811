//! The debugger's end of a [`GameLink`], for the window's tests.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use crate::debug::GameLink;
use crate::debug::link::{LinkStatus, WindowNews};

#[derive(Default)]
pub struct FakeEditor {
    status: Arc<LinkStatus>,
    news: Arc<Mutex<Vec<String>>>,
}

impl FakeEditor {
    pub fn link(&self) -> GameLink {
        let all = self.news.clone();
        GameLink::new(self.status.clone(), move |news| {
            all.lock().unwrap().push(match news {
                WindowNews::Game(_, log) => format!("game {}", log.frames()),
                WindowNews::Inputs(log) => format!("inputs {}", log.frames()),
                WindowNews::Closed(..) => "closed".into(),
            });
        })
    }

    /// Handles what the window has sent, and returns it with the number of frames in each message.
    pub fn catch_up(&self) -> Vec<String> {
        let news = std::mem::take(&mut *self.news.lock().unwrap());
        self.status.handled.fetch_add(news.len() as u64, Ordering::Relaxed);
        news
    }

    pub fn stop_at(&self, frame: Option<u32>) {
        self.status.set_stopped_at(frame);
    }
}
