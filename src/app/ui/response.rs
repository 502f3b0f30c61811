//! What a screen asks the navigator to do, and how an overlay returns a value to the screen that opened it.

use std::any::Any;

use super::{Context, Route, Screen};
use crate::app::input::InputEvent;

/// Passes a value to the screen that opened the one that is closing.
type DeliverValue = Box<dyn FnOnce(&mut dyn Screen, &mut Context) -> Option<Response>>;
type Receive<T> = Box<dyn FnOnce(&mut dyn Screen, T, &mut Context) -> Option<Response>>;

pub enum Response {
    /// Opens a screen over this one.
    Open(Route),
    /// Opens a screen in place of this one, and gives it these events.
    Replace(Route, Vec<InputEvent>),
    Back,
    /// Goes back, after reading the settings and the choices from the disk again.
    BackToRereadSettings,
    /// Goes back with a value. [`ReturnTo::send`] makes this.
    Return(DeliverValue),
    Quit,
    /// In a browser, opens the page's own menu, which has the player's files and the playground.
    OpenPageMenu,
    /// Puts text on the clipboard. The player sees `notice` when that has succeeded.
    Copy {
        text: String,
        notice: &'static str,
    },
    /// Reads the clipboard. The text arrives as [`Update::Pasted`](super::Update::Pasted).
    Paste,
    /// In answer to a poll: the picture has changed.
    Redraw,
    /// In answer to a poll: the picture has changed, and any overlay that this screen has open is out of date.
    CloseOverlay,
}

impl Response {
    pub fn redraw_if(changed: bool) -> Option<Response> {
        changed.then_some(Response::Redraw)
    }
}

/// The callback that receives the value of a dialog, a text entry or another screen. It is not called if the player
/// cancels.
pub struct ReturnTo<T>(Option<Receive<T>>);

impl<T: 'static> ReturnTo<T> {
    /// `S` must be the type of the screen that asks for the value.
    pub fn screen<S: Screen>(
        receive: impl FnOnce(&mut S, T, &mut Context) -> Option<Response> + 'static,
    ) -> ReturnTo<T> {
        ReturnTo(Some(Box::new(|screen, value, context| {
            let screen: &mut dyn Any = screen;
            receive(screen.downcast_mut().expect("a value returns to the screen that asked for it"), value, context)
        })))
    }

    /// For a question that may be asked over any screen.
    pub fn any_screen(receive: impl FnOnce(T, &mut Context) -> Option<Response> + 'static) -> ReturnTo<T> {
        ReturnTo(Some(Box::new(|_, value, context| receive(value, context))))
    }

    /// Returns the response that closes the sender and delivers the value.
    pub fn send(&mut self, value: T) -> Option<Response> {
        let receive = self.0.take()?;
        Some(Response::Return(Box::new(|screen, context| receive(screen, value, context))))
    }
}
