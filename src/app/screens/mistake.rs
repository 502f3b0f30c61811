//! One mistake: why it was worse, and the better move played out beside it.

use std::rc::Rc;

use crate::app::game::positions::{one_line_picture, queue_of};
use crate::app::game::verdicts;
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::legend::{BACK, CONFIRM, Press, SIDEWAYS};
use crate::app::ui::route::ViewerStart;
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update};
use crate::render::{Argb, Diagram, LINE_HEIGHT, PictureFormat, PictureShape, Rect, Surface, TextStyle, widgets};
use crate::replay::{Comparison, MoveJudge, Replay, Review, ReviewedMove};
use crate::round::Printing;

const BOTTLES_WIDTH: i32 = 300;
const TEXT_WIDTH: i32 = 320;
/// The height of the panel of text in a tall picture.
const TEXT_HEIGHT: i32 = 26 + 8 * LINE_HEIGHT;

pub struct MistakeScreen {
    replay: Replay,
    review: Review,
    judge: MoveJudge,
    /// An index into the review's moves.
    index: usize,
    comparison: Comparison,
    /// The frame of the comparison that is shown.
    frame: u32,
    is_paused: bool,
    /// A game of its own has no practice room to paste into.
    offers_copy: bool,
    format: PictureFormat,
}

impl MistakeScreen {
    pub fn new(replay: Replay, review: Review, index: usize, context: &Context) -> Result<MistakeScreen, String> {
        let judge = replay.start(Printing::Muted).and_then(|round| MoveJudge::new(&round, review.seat));
        let judge = judge.map_err(|failure| failure.summary())?;
        let comparison = Comparison::of(&review, index, &judge);
        let offers_copy = context.library.own_game().is_none();
        let is_paused = context.settings.reduced_motion;
        Ok(MistakeScreen {
            replay,
            review,
            judge,
            index,
            comparison,
            frame: 0,
            is_paused,
            offers_copy,
            format: context.format,
        })
    }

    fn mistake(&self) -> &ReviewedMove {
        &self.review.moves[self.index]
    }

    fn step(&self) -> usize {
        (self.frame / Comparison::STEP_FRAMES) as usize
    }

    /// Goes to the nearest step, forwards or backwards, that shows something else.
    fn skip(&mut self, by: isize) {
        let steps = &self.comparison.steps;
        let shown = &steps[self.step()];
        let mut onward =
            (1..).map(|count| (self.step() as isize + by * count).rem_euclid(steps.len() as isize) as usize);
        let differs = |step: &usize| (0..2).any(|side| !Rc::ptr_eq(&steps[*step][side], &shown[side]));
        self.frame = onward.find(differs).unwrap_or(0) as u32 * Comparison::STEP_FRAMES;
        self.is_paused = true;
    }

    fn rank(&self) -> Option<usize> {
        self.review.picks.iter().position(|pick| pick.index == self.index)
    }

    fn has_another(&self) -> bool {
        self.review.picks.len() > usize::from(self.rank().is_some())
    }

    fn show_next_pick(&mut self) {
        self.index = self.review.picks[self.rank().map_or(0, |rank| (rank + 1) % self.review.picks.len())].index;
        self.comparison = Comparison::of(&self.review, self.index, &self.judge);
        self.frame = 0;
    }

    fn open_replay(&self, start: fn(u32) -> ViewerStart) -> Option<Response> {
        let (replay, review) = (Box::new(self.replay.clone()), Some(self.review.clone()));
        Some(Response::Open(Route::Replay { replay, start: start(self.mistake().frame), review }))
    }

    fn draw_bottles(&self, surface: &mut Surface, panel: Rect, context: &Context) {
        widgets::panel(surface, panel);
        let stills = &self.comparison.steps[self.step()];
        let is_first = Rc::ptr_eq(&stills[0], &self.comparison.steps[0][0]);
        let marked = self.mistake().fault.as_ref().filter(|_| is_first).map_or(&[][..], |fault| &fault.reason.cells);
        let neck = self.mistake().fault.as_ref().map_or(0, |fault| fault.game.rules.spawn_x);
        let sides = [("Played", Argb::RED), ("Better", Argb::GREEN)];
        for ((room, still), (title, color)) in widgets::equal_columns(panel.inset(2, 3), 2).zip(stills).zip(sides) {
            let (width, height) = Diagram::size(&still.bottle, room.row(0, room.height - 2 * LINE_HEIGHT));
            let whole = room.centered(room.width, height + 2 * LINE_HEIGHT);
            let diagram =
                Diagram { bottle: &still.bottle, placement: still.placement, matched: &still.matched, marked, neck };
            diagram.draw(surface, whole.centered(width, height), color, &context.media().art);
            surface.label(title, whole.row(0, LINE_HEIGHT), TextStyle::new(color).centered().shadow());
            let viruses = format!("Viruses: {}", still.bottle.viruses());
            surface.label(
                &viruses,
                whole.row(LINE_HEIGHT + height, LINE_HEIGHT),
                TextStyle::new(Argb::CREAM).centered(),
            );
        }
    }

    fn draw_text(&self, surface: &mut Surface, panel: Rect) {
        let mistake = self.mistake();
        let title = match self.rank() {
            Some(rank) => {
                format!("Mistake {} of {}, at capsule {}", rank + 1, self.review.picks.len(), mistake.capsule)
            }
            None => format!("Capsule {}", mistake.capsule),
        };
        let mut room = widgets::titled_panel(surface, panel, &title);
        let mut cost = format!("It {}.", verdicts::later_cost(mistake));
        if let Some(later) = self.rank().and_then(|rank| self.review.picks[rank].led_to) {
            cost += &format!(" Its pile reached the neck at capsule {later}.");
        }
        let sentence = mistake.fault.as_ref().map_or("", |fault| &fault.reason.sentence);
        let (scale, gap) = if self.format.is_tall() { (1, 0) } else { (2, LINE_HEIGHT / 2) };
        let whole_game = verdicts::time_lost(&self.review);
        let mut paragraphs = vec![
            (sentence, TextStyle::new(Argb::WHITE).scale(scale)),
            (&cost, TextStyle::new(Argb::GOLD)),
            (&whole_game, TextStyle::new(Argb::MUTED)),
        ];
        if self.format.shape == PictureShape::Wide {
            let legend = "After the better move, the expert places the capsules that came next in the game.";
            paragraphs.push((legend, TextStyle::new(Argb::MUTED)));
        }
        for (text, style) in paragraphs {
            let used = surface.paragraph(text, room, style) + gap;
            room = room.row(used, room.height - used);
        }
    }
}

impl Screen for MistakeScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        match (event, event.intent()) {
            (InputEvent::Press(Key("Space")) | InputEvent::Click(..), _) => self.is_paused = !self.is_paused,
            (InputEvent::Press(Key("T")), _) | (_, Some(Intent::Confirm)) => {
                return self.open_replay(ViewerStart::Trying);
            }
            (InputEvent::Press(key), _) if matches!(key.name(), "R" | "North") => {
                return self.open_replay(ViewerStart::Paused);
            }
            (InputEvent::Press(key), _) if matches!(key.name(), "N" | "West") && self.has_another() => {
                self.show_next_pick()
            }
            (InputEvent::Press(Key("C")), _) if self.offers_copy => {
                let mistake = self.mistake();
                let text = format!("{} + {}", one_line_picture(&mistake.bottle), queue_of(mistake).unwrap_or_default());
                return Some(Response::Copy { text, notice: "Copied the position. Paste it into the practice room." });
            }
            (_, Some(Intent::Left)) => self.skip(-1),
            (_, Some(Intent::Right)) => self.skip(1),
            (_, Some(Intent::Back)) => return Some(Response::Back),
            _ => {}
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame if !self.is_paused => {
                self.frame = (self.frame + 1) % (self.comparison.steps.len() as u32 * Comparison::STEP_FRAMES);
            }
            Update::Resized => self.format = context.format,
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let [bottles, text] = self.format.main_and_side(BOTTLES_WIDTH, TEXT_WIDTH, TEXT_HEIGHT);
        self.draw_bottles(surface, bottles, context);
        self.draw_text(surface, text);
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = vec![(CONFIRM, "Try it")];
        if self.has_another() {
            legend.push((Press("N", Some("West")), "Next"));
        }
        legend.extend([
            (Press("R", Some("North")), "Replay"),
            (Press("C", None), "Copy"),
            (SIDEWAYS, "Step"),
            (BACK, "Back"),
        ]);
        legend.retain(|&(_, meaning)| self.offers_copy || meaning != "Copy");
        ScreenState { moving: !self.is_paused, repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
