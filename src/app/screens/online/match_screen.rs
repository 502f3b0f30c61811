//! One online match on the screen. Nothing here stops it: its menu only takes the keys.

use std::time::Duration;

use super::sentence;
use crate::app::game::recorder::Recorder;
use crate::app::game::round_view::{self, Look};
use crate::app::game::saves::Saves;
use crate::app::game::standings;
use crate::app::input::{Controls, Event, Help, Intent, Key};
use crate::app::sound::{Cue, Listener, Music};
use crate::app::ui::Context;
use crate::app::ui::media::{AssetLoader, AssetSource, Media};
use crate::app::ui::menu::Menu;
use crate::engine::{FRAMES_PER_SECOND, Game, Input, Spin};
use crate::net::Match;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, DialogLayout, Rect, Renderer, Scene, Style, Surface};
use crate::script::MAX_SEATS;
use crate::store::Statistics;

/// Frames from the end to the results.
const RESULTS_DELAY: u32 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Rematch,
    Lobby,
    Guests,
    Leave,
}

struct Dialog {
    title: &'static str,
    panel: Rect,
    /// `None` closes it.
    menu: Menu<Option<Wish>>,
}

pub struct MatchScreen {
    /// This machine's seats as predicted, and the others as confirmed.
    shown: Vec<Game>,
    renderer: Renderer,
    listener: Listener,
    controls: Controls,
    help: Help,
    look: Look,
    assets: AssetLoader,
    dialog: Option<Dialog>,
    is_host: bool,
    frames_over: u32,
    standings: Vec<(String, String)>,
    /// `None` once the match has been kept.
    recorder: Option<Recorder>,
    saves: Saves,
}

impl MatchScreen {
    pub fn new(current: &Match, recorder: Recorder, is_host: bool, context: &Context) -> MatchScreen {
        let (round, shown) = (current.round(), current.games().to_vec());
        let mut controls = Controls::for_seats(current.people().to_vec(), round, &context.settings, &context.caps);
        controls.resume(&context.held, round);
        let followed = Vec::from_iter((0..shown.len()).map(|seat| current.people().contains(&seat)));
        let mut assets = AssetLoader::default();
        assets.choose(AssetSource::of(&round.mode().presentation), &context.media, &current.library());
        let mut help = controls.help(round, context.pads_in_hand);
        // Its last line is for the key that would pause.
        help.brief.last_mut().into_iter().for_each(|(_, meaning)| *meaning = "Menu".into());
        MatchScreen {
            listener: Listener::new(&Vec::from_iter(&shown), &followed),
            help,
            look: Look::of(&context.settings),
            renderer: Renderer::new(),
            dialog: None,
            is_host,
            frames_over: 0,
            standings: Vec::new(),
            recorder: Some(recorder),
            saves: context.saves.clone(),
            shown,
            controls,
            assets,
        }
    }

    pub fn inputs(&mut self) -> [Input; MAX_SEATS] {
        self.controls.next_frame(&Vec::from_iter(&self.shown))
    }

    /// After each tick.
    pub fn follow(&mut self, current: &Match, views: Vec<Vec<Game>>, context: &Context) {
        self.assets.fetch(Duration::ZERO, &context.notices);
        if views.is_empty() {
            self.renderer.idle();
        }
        for view in views {
            self.renderer.observe(&Vec::from_iter(&view));
            self.listener.observe(&Vec::from_iter(&view));
        }
        self.shown = current.games().to_vec();
        if current.countdown() != Some(0) {
            self.controls.stand_by(current.round());
        }
        self.frames_over += u32::from(current.ending().is_some());
        if self.frames_over == 1 {
            self.keep(current);
            self.standings = current
                .people()
                .first()
                .map_or(Vec::new(), |&seat| standings::tallies(&current.names(), seat, context));
        }
        if self.frames_over == RESULTS_DELAY {
            let rematch = (!current.people().is_empty()).then_some(("Rematch", Some(Wish::Rematch)));
            let choices = rematch.into_iter().chain([("Lobby", Some(Wish::Lobby)), ("Leave", Some(Wish::Leave))]);
            self.open(if current.is_forfeited() { "Won by forfeit" } else { "Another match?" }, choices.collect());
        }
    }

    /// Keeps the replay, however the match has ended, and counts it.
    pub fn keep(&mut self, current: &Match) {
        let round = current.round();
        if let Some((recorder, replay)) = self.recorder.take().zip(current.replay()).filter(|_| round.frame() > 0) {
            recorder.write_file(&replay);
            self.saves.keep_ended(replay, Statistics::of_seats(round, current.people(), &current.names()));
        }
    }

    fn open(&mut self, title: &'static str, choices: Vec<(&'static str, Option<Wish>)>) {
        let height = choices.len() as i32 * ROW_HEIGHT;
        let panel = DialogLayout::of(&Vec::from_iter(&self.shown)).results.row(0, height + 26);
        self.dialog = Some(Dialog { title, panel, menu: Menu::of(panel.inset(6, 0).row(20, height), choices) });
    }

    pub fn handle(&mut self, event: Event, current: &Match, context: &Context) -> Option<Wish> {
        let (round, over) = (current.round(), self.frames_over > 0);
        let asks_for_menu = event == Event::Press(Key::ESCAPE) || event.pad_press() == Some("Start");
        match (&mut self.dialog, event) {
            (Some(_), _) if over && event.intent() == Some(Intent::Back) => return Some(Wish::Lobby),
            (Some(dialog), _) => {
                let wish = if event.intent() == Some(Intent::Back) { None } else { *dialog.menu.handle(event)? };
                // This menu stays open beneath the list of guests, and so keeps the keys from the game.
                if wish == Some(Wish::Guests) {
                    return wish;
                }
                self.dialog = None;
                self.controls.resume(&context.held, round);
                return wish;
            }
            (None, _) if over => {}
            (None, _) if asks_for_menu => {
                self.controls.resume(&[], round);
                let mut choices = vec![("Keep playing", None), ("Leave the match", Some(Wish::Leave))];
                if self.is_host {
                    choices.push(("Guests…", Some(Wish::Guests)));
                }
                self.open("The match goes on", choices);
            }
            (None, Event::Interrupt) => self.controls.resume(&[], round),
            (None, Event::Press(key)) => self.controls.press(key, round),
            (None, Event::Release(key)) => self.controls.release(key),
            (None, Event::Click(x, y) | Event::RightClick(x, y)) => {
                let (seat, x, y) = self.renderer.cell_at(&Scene::new(&Vec::from_iter(&self.shown), ""), x, y)?;
                let spin = if matches!(event, Event::Click(..)) { Spin::CounterClockwise } else { Spin::Clockwise };
                self.controls.click(seat, x, y, spin);
            }
            (None, _) => {}
        }
        None
    }

    pub fn has_menu(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn uses(&self, key: Key, current: &Match) -> bool {
        self.dialog.is_none() && self.controls.uses(key, current.round())
    }

    pub fn music(&self) -> Music {
        round_view::music(&self.listener, self.frames_over > 0, false)
    }

    pub fn media(&self) -> &Media {
        &self.assets.media
    }

    pub fn cues(&mut self) -> Vec<Cue> {
        self.listener.take()
    }

    pub fn draw(&mut self, surface: &mut Surface, current: &Match, waiting: Option<String>) {
        let (games, title, names) = (Vec::from_iter(&self.shown), current.round().mode().title(), current.names());
        let (results, fault) = (self.frames_over >= RESULTS_DELAY, current.fault());
        let scene = Scene {
            names: &names,
            keys: &self.help.brief,
            buttons: &self.help.buttons,
            standings: &self.standings,
            ready: current.countdown().map_or(Some(0), |ticks| (ticks > 0).then(|| ticks.div_ceil(FRAMES_PER_SECOND))),
            results: results && fault.is_none(),
            ..self.look.applied_to(Scene::new(&games, &title))
        };
        self.renderer.use_art(&self.assets.media.art);
        self.renderer.draw(&scene, surface);
        if let Some(fault) = fault {
            widgets::dim(surface);
            let inside = widgets::titled_panel(surface, Rect::new(140, 70, 360, 108), "The match has ended");
            surface.paragraph(
                &format!("{} Its replay is kept.", sentence(&fault)),
                inside.inset(2, 4),
                Style::new(Color::CREAM).centered(),
            );
        }
        waiting.iter().for_each(|words| widgets::toast(surface, words));
        if let Some(Dialog { title, panel, menu }) = &self.dialog {
            widgets::titled_panel(surface, *panel, title);
            menu.draw(surface);
        }
    }
}
