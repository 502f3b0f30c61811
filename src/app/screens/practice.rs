//! "Try it yourself": a replay's game, taken over at some frame. Capsules can be taken back, and nothing is kept.

use std::collections::VecDeque;

use crate::app::game::round_view::{Look, RoundView, Trimmings};
use crate::app::input::{Controls, Event, Help, Intent, Key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::legend::Legend;
use crate::app::ui::media::Media;
use crate::app::ui::{Context, Go, Screen};
use crate::engine::{Buttons, Capsule, Hint, Phase, Spin};
use crate::mods::Failure;
use crate::render::{Surface, widgets};
use crate::replay::Replay;
use crate::round::{Playable, Printing, Recordable, Rewindable, Snapshot};
use crate::script::Player;

/// Beyond these, the oldest steps cannot be undone.
const MOST_STEPS: usize = 200;
const MOST_BYTES: usize = 128 << 20;

pub struct Practice {
    round: Rewindable,
    /// Its own round is never stepped, and shows copies of these games.
    view: RoundView,
    seat: usize,
    controls: Controls,
    help: Help,
    undo_keys: Vec<Key>,
    look: Look,
    media: Media,
    /// The round where it was taken over, and then as each capsule came or before each click. With its count of capsules.
    steps: VecDeque<(u32, Snapshot)>,
    /// The expert's placement for the capsule of this number.
    advice: Option<(u32, Capsule)>,
    /// The clock stands until a key is pressed.
    waiting: bool,
    fault: Option<String>,
}

impl Practice {
    /// `round` is the replay's, at any frame. Another seat goes to its bot, or to `normal` if that is not at hand.
    pub fn new(
        mut round: Rewindable,
        replay: &Replay,
        seat: usize,
        advice: Option<(u32, Capsule)>,
        media: Media,
        context: &Context,
    ) -> Result<Practice, Failure> {
        for (other, summary) in replay.summary.seats.iter().enumerate().filter(|&(other, _)| other != seat) {
            let mut seat_bot = |bot: &str| round.seat_bot(other, bot, &context.library);
            if summary.bot.as_deref().is_none_or(|bot| seat_bot(bot).is_err()) {
                seat_bot("normal")?;
            }
        }
        let mut view = RoundView::new(replay.start(Printing::Muted)?);
        // Every seat of the view's round is a person's.
        view.call_people(&Player::names(&replay.players(), &replay.people()));
        let controls = Controls::for_seats(vec![seat], view.round(), &context.settings, &context.caps);
        let (help, steps) =
            (controls.help(view.round(), context.pads_in_hand), [(round.game(seat).capsules(), round.save(None)?)]);
        let (undo_keys, look, fault) = Default::default();
        let mut practice = Practice {
            round,
            view,
            seat,
            controls,
            help,
            undo_keys,
            look,
            media,
            steps: steps.into(),
            advice,
            waiting: true,
            fault,
        };
        practice.show(false);
        Ok(practice)
    }

    fn show(&mut self, follows: bool) {
        let mut games = self.round.games();
        let game = &mut games[self.seat];
        if let Some((_, better)) =
            self.advice.filter(|&(capsule, _)| capsule == game.capsules() && game.phase() == Phase::Control)
        {
            game.display.hint = Some(Hint::Placement(better));
        }
        self.view.show(games, follows);
    }

    fn add_step(&mut self) {
        let Ok(snapshot) = self.round.save(self.steps.back().map(|(_, latest)| latest)) else { return };
        self.steps.push_back((self.view.round().game(self.seat).capsules(), snapshot));
        let bytes = |steps: &VecDeque<(u32, Snapshot)>| steps.iter().map(|(_, step)| step.own_bytes()).sum::<usize>();
        while self.steps.len() > MOST_STEPS || (self.steps.len() > 2 && bytes(&self.steps) > MOST_BYTES) {
            self.steps.pop_front();
        }
    }

    /// To before the last capsule that locked, or the last click.
    fn undo(&mut self) {
        let has_new_capsule = self.view.round().game(self.seat).phase() == Phase::Control && self.fault.is_none();
        let is_click = self.round.mode().clicks;
        if has_new_capsule && !is_click && self.steps.len() > 1 {
            self.steps.pop_back();
        }
        self.round.restore(&self.steps.back().expect("the first stays").1);
        if is_click && self.steps.len() > 1 {
            self.steps.pop_back();
        }
        (self.waiting, self.fault) = (true, None);
        self.show(false);
        self.controls.resume(&[], self.view.round());
    }
}

impl Screen for Practice {
    fn handle(&mut self, event: Event, _: &mut Context) -> Option<Go> {
        match event {
            Event::Press(key) if self.undo_keys.contains(&key) => self.undo(),
            Event::Press(key) if self.claims(key) => {
                self.waiting = false;
                self.controls.press(key, self.view.round());
            }
            _ if event.intent() == Some(Intent::Back) || event.pad_press() == Some("Start") => return Some(Go::Back),
            Event::Release(key) => self.controls.release(key),
            Event::Click(x, y) | Event::RightClick(x, y) => {
                let (seat, x, y) = self.view.cell_at(x, y)?;
                let spin = if matches!(event, Event::Click(..)) { Spin::CounterClockwise } else { Spin::Clockwise };
                self.waiting = false;
                self.controls.click(seat, x, y, spin);
            }
            Event::Interrupt => {
                self.waiting = true;
                self.controls.resume(&[], self.view.round());
            }
            _ => {}
        }
        None
    }

    fn draw(&mut self, surface: &mut Surface) {
        self.view.use_art(&self.media.art);
        let Help { brief: keys, buttons, .. } = &self.help;
        self.view.draw(surface, Trimmings { keys, buttons, look: self.look, ..Trimmings::default() });
        let state = if self.waiting { "The clock waits for your first key" } else { "Practice: nothing is recorded" };
        widgets::key_bar(
            surface,
            &[&self.help.brief[self.help.brief.len() - 2..], &[(String::new(), state.into())]].concat(),
        );
        self.fault.iter().for_each(|fault| widgets::error_panel(surface, "The script failed.", fault));
    }

    fn legend(&self) -> Legend {
        Vec::new()
    }

    fn adopt(&mut self, Context { settings, caps, pads_in_hand, .. }: &Context) {
        self.controls.adopt(self.view.round(), settings, caps);
        (self.look, self.undo_keys) = (Look::of(settings), self.controls.unused(caps.marked("U")));
        self.help = self.controls.help(self.view.round(), *pads_in_hand);
        self.help.add(&self.undo_keys, "Undo", caps);
        // Its last line is for the key that would pause.
        self.help.brief.last_mut().into_iter().for_each(|(_, meaning)| *meaning = "Back".into());
    }

    fn claims(&self, key: Key) -> bool {
        self.controls.uses(key, self.view.round())
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.view.key_at(&self.help.brief, false, x, y).and_then(|(line, place)| self.help.key(line, place))
    }

    fn media(&self) -> Option<&Media> {
        Some(&self.media)
    }

    fn moving(&self) -> bool {
        !self.waiting && self.fault.is_none()
    }

    fn music(&self) -> Music {
        if self.round.over() { Music::Stopped } else { self.view.music(!self.moving()) }
    }

    fn cues(&mut self) -> Vec<Cue> {
        self.view.listener.take()
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn tick(&mut self, _: &mut Context) -> Option<Go> {
        if !self.moving() || self.round.over() {
            self.view.idle();
            return None;
        }
        let inputs = self.controls.next_frame(&self.view.round().games());
        let chooses = inputs[self.seat].click.is_some() || inputs[self.seat].buttons.has(!Buttons::DIRECTIONS);
        if self.round.mode().clicks && chooses && !self.view.round().game(self.seat).held().has(!Buttons::DIRECTIONS) {
            self.add_step();
        }
        self.fault = self.round.step(&inputs).err().map(|error| error.to_string());
        self.show(true);
        let game = self.view.round().game(self.seat);
        let is_new = game.phase() == Phase::Control && self.steps.back().is_some_and(|step| step.0 != game.capsules());
        drop(game);
        if is_new && !self.round.mode().clicks {
            self.add_step();
        }
        None
    }
}
