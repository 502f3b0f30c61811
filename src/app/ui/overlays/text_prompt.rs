//! An overlay that asks for text and parses it.

use crate::app::input::InputEvent;
use crate::app::ui::entry::{EntryOutcome, TextEntry};
use crate::app::ui::legend::{BACK, CONFIRM, PASTE, Press};
use crate::app::ui::{Context, OwnKeys, Repeats, Response, ReturnTo, Route, Screen, ScreenState, Update};
use crate::mods::Task;
use crate::render::{Surface, widgets};

/// The parsed value, or the reason why the text is refused.
type Parsed<T> = Result<T, String>;

enum TextParser<T> {
    Quick(Parse<T>),
    /// The function queues the parsing on the task that it is given.
    Slow(QueueParse<T>),
}

type Parse<T> = Box<dyn Fn(&str) -> Parsed<T>>;
type QueueParse<T> = Box<dyn Fn(String, &mut Task<Parsed<T>>)>;

/// Asks for text until the parser accepts it, and returns the parsed value.
pub struct TextPrompt<T> {
    pub entry: TextEntry,
    parser: TextParser<T>,
    parsing: Task<Parsed<T>>,
    return_to: ReturnTo<T>,
    /// Shows Ctrl+V in the legend. Pasting works either way.
    pub offers_paste: bool,
    /// Pasted text is parsed as it is, at once, and not typed into the field.
    pub submits_paste: bool,
}

impl<T: Send + 'static> TextPrompt<T> {
    pub fn new(entry: TextEntry, parse: impl Fn(&str) -> Parsed<T> + 'static, return_to: ReturnTo<T>) -> TextPrompt<T> {
        TextPrompt::with_parser(entry, TextParser::Quick(Box::new(parse)), return_to)
    }

    /// For text that scripts must validate, which can be slow. `parse` runs in the background, on a copy of `subject`.
    pub fn parsed_in_background<S: Clone + Send + 'static>(
        entry: TextEntry,
        subject: S,
        parse: fn(S, &str) -> Parsed<T>,
        return_to: ReturnTo<T>,
    ) -> TextPrompt<T> {
        let queue = move |text: String, task: &mut Task<Parsed<T>>| {
            let subject = subject.clone();
            task.queue(move || parse(subject, &text));
        };
        TextPrompt::with_parser(entry, TextParser::Slow(Box::new(queue)), return_to)
    }

    fn with_parser(entry: TextEntry, parser: TextParser<T>, return_to: ReturnTo<T>) -> TextPrompt<T> {
        TextPrompt { entry, parser, parsing: Task::default(), return_to, offers_paste: false, submits_paste: false }
    }

    pub fn open(self) -> Response {
        Response::Open(Route::screen(self))
    }

    fn submit(&mut self, text: String, context: &Context) -> Option<Response> {
        let parsed = match &self.parser {
            TextParser::Quick(parse) => parse(&text),
            TextParser::Slow(queue) => {
                queue(text, &mut self.parsing);
                self.parsing.poll(context.time_budget())?
            }
        };
        self.finish(parsed)
    }

    fn finish(&mut self, parsed: Parsed<T>) -> Option<Response> {
        match parsed {
            Ok(value) => self.return_to.send(value),
            Err(error) => {
                self.entry.error = Some(error);
                Some(Response::Redraw)
            }
        }
    }
}

impl<T: Send + 'static> Screen for TextPrompt<T> {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        match self.entry.handle(event)? {
            EntryOutcome::Done(text) => self.submit(text, context),
            EntryOutcome::Cancelled => Some(Response::Back),
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll => {
                let parsed = self.parsing.poll(context.time_budget())?;
                self.finish(parsed)
            }
            Update::Pasted(text) if self.submits_paste => self.submit(text.into(), context),
            Update::Pasted(text) => {
                self.entry.paste(text);
                None
            }
            Update::TextEdited(text) => {
                self.entry.replace_text(text);
                None
            }
            Update::Resized => {
                self.entry.has_phone_keyboard = context.has_phone_keyboard();
                self.entry.place(context.format);
                None
            }
            _ => None,
        }
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        widgets::dim(surface);
        self.entry.draw(surface);
    }

    fn state(&self) -> ScreenState<'_> {
        let letters = Press("A–Z 0–9", None);
        let arrows = Press("← ↑ ↓ →", Some("← ↑ ↓ →"));
        let mut legend = vec![(letters, "Type"), (arrows, "Select"), (CONFIRM, "Press"), (BACK, "Cancel")];
        if self.offers_paste {
            legend.push((PASTE, "Paste"));
        }
        ScreenState {
            is_overlay: true,
            repeats: Repeats::DirectionsAndBackspace,
            own_keys: OwnKeys::All,
            takes_paste: true,
            text_field: Some(self.entry.field()),
            ..ScreenState::menu(legend)
        }
    }
}
