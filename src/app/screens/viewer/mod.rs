//! The replay viewer. Pausing, changing speed and seeking never change the frames or their order.

mod actions;
mod clip;
mod controls;
mod layout;
mod playback;
mod seek_bar;
mod speed;
#[cfg(test)]
mod tests;

use crate::app::game::coach::Coach;
use crate::app::input::{InputEvent, Intent, Key, KeyButton};
use crate::app::sound::{Cue, Music};
use crate::app::ui::dialog::Dialog;
use crate::app::ui::media::{AssetLoader, AssetSource};
use crate::app::ui::route::ViewerStart;
use crate::app::ui::{Context, Response, Screen, ScreenState, Update};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::{ButtonGroup, PictureFormat, Surface, widgets};
use crate::replay::{Replay, Review};
use crate::round::Recordable;
use actions::ViewerAction;
use clip::Clip;
use playback::{Playback, PlaybackPhase};
use speed::ReplaySpeed;

const JUMP: i32 = 5 * FRAMES_PER_SECOND as i32;
const MENU_WIDTH: i32 = 230;

/// What the player is doing with the replay.
enum ViewerPhase {
    Watching,
    /// The menu of actions is open. The replay is paused, unless it is seeking.
    Choosing(Dialog<ViewerAction>),
    RecordingClip(Box<Clip>),
}

pub struct Viewer {
    replay: Replay,
    /// The seat that is coached, heard, and taken over by "Try it".
    seat: usize,
    /// The error says why the replay cannot start.
    playback: Result<Playback, String>,
    phase: ViewerPhase,
    paused: bool,
    speed: ReplaySpeed,
    assets: AssetLoader,
    coach: Coach,
    format: PictureFormat,
    /// The mouse or a finger went down on the timeline, and is still down.
    is_dragging: bool,
    /// The viewer was opened only to find the frame for "Try it".
    gives_way_to_practice: bool,
}

impl Viewer {
    pub fn new(replay: Replay, start: ViewerStart, review: Option<Review>, context: &Context) -> Viewer {
        let seat = review.as_ref().map_or(replay.own_seat(), |review| review.seat);
        let mut viewer = Viewer {
            playback: Playback::new(&replay, seat, context).map_err(|failure| failure.to_string()),
            replay,
            seat,
            phase: ViewerPhase::Watching,
            paused: false,
            speed: ReplaySpeed::normal(),
            assets: AssetLoader::default(),
            coach: review.map_or(Coach::Unstarted(seat), Coach::Done),
            format: context.format,
            is_dragging: false,
            gives_way_to_practice: matches!(start, ViewerStart::Trying(_)),
        };
        if let ViewerStart::Paused(frame) | ViewerStart::Trying(frame) = start {
            viewer.stop_at(frame);
        }
        viewer.load_assets(context);
        viewer
    }

    fn load_assets(&mut self, context: &Context) {
        if let Ok(playback) = &self.playback {
            let mode = Box::new(playback.playhead.round().mode().presentation.clone());
            self.assets.load_over_skin(AssetSource::Mode(mode, self.replay.assets().clone()), context);
        }
    }

    fn end(&self) -> u32 {
        self.replay.summary.frames
    }

    fn has_other_seats(&self) -> bool {
        self.replay.summary.seats.len() > 1
    }

    fn fits_any_format(&self) -> bool {
        let is_under_menu = matches!(self.phase, ViewerPhase::Choosing(_));
        self.playback.as_ref().ok().is_none_or(|playback| playback.game.fits_any_format(is_under_menu))
    }

    /// Unlike the format's `touch_target`, this also holds in the standard picture.
    fn uses_touch(&self) -> bool {
        self.format.touch_target.is_some() || self.playback.as_ref().is_ok_and(|playback| playback.game.uses_touch())
    }

    fn frame(&self) -> u32 {
        self.playback.as_ref().map_or(0, Playback::frame)
    }

    fn target(&self) -> u32 {
        self.playback.as_ref().map_or(0, Playback::target)
    }

    fn seek(&mut self, frame: u32) {
        if let Ok(playback) = &mut self.playback {
            playback.seek(frame, &self.replay);
        }
    }

    fn seek_by(&mut self, frames: i32) {
        self.seek(self.target().saturating_add_signed(frames));
    }

    fn is_seeking(&self) -> bool {
        matches!(self.playback, Ok(Playback { phase: PlaybackPhase::Seeking(_), .. }))
    }

    fn stop_at(&mut self, frame: u32) {
        self.paused = true;
        self.seek(frame);
    }

    /// Why the replay cannot go on.
    fn error(&self) -> Option<&str> {
        match &self.playback {
            Err(why) | Ok(Playback { phase: PlaybackPhase::Failed(why), .. }) => Some(why),
            Ok(_) => None,
        }
    }

    /// Returns a title and a message if something went wrong here: now, or when the game was played.
    fn error_to_show(&self) -> Option<(&str, String)> {
        if let Some(error) = self.error() {
            return Some(("The replay cannot go on.", error.into()));
        }
        let error = match self.playback.as_ref().ok()?.playhead.round().mode_error() {
            Some(error) => error.to_string(),
            None if self.frame() == self.end() => self.replay.summary.unplayed_error()?.clone(),
            None => return None,
        };
        Some(("The game ended in this error.", error))
    }

    /// Returns true if the replay or its animations are to move on the next frame.
    fn is_playing(&self) -> bool {
        let Ok(playback) = &self.playback else { return false };
        match playback.phase {
            PlaybackPhase::Seeking(_) => true,
            PlaybackPhase::Failed(_) | PlaybackPhase::AtEnd { frames_left: 0 } => false,
            _ => !self.paused && !matches!(self.phase, ViewerPhase::Choosing(_)),
        }
    }

    fn tick(&mut self, context: &Context) {
        if let Ok(playback) = &mut self.playback
            && let PlaybackPhase::Seeking(frame) = playback.phase
        {
            return playback.advance(frame, &self.replay, context.time_budget());
        }
        self.coach.work(&self.replay, Coach::TIME_PER_FRAME);
        let end = self.end();
        if matches!(self.phase, ViewerPhase::RecordingClip(_)) {
            self.record_clip_frame(context);
        } else if self.is_playing()
            && let Ok(playback) = &mut self.playback
        {
            if playback.frame() == end {
                playback.idle_at_end();
            } else {
                let target = end.min(playback.frame() + self.speed.take_due_frames());
                playback.advance(target, &self.replay, context.time_budget());
            }
        }
    }

    fn control_playback(&mut self, event: InputEvent) {
        let layout = self.layout();
        let bar = self.seek_bar(&layout);
        match (event, event.intent()) {
            (_, Some(Intent::Up)) => self.speed.change(1),
            (_, Some(Intent::Down)) => self.speed.change(-1),
            (InputEvent::Scroll(rows), _) if !self.uses_touch() => self.speed.change(-rows.signum()),
            (InputEvent::Press(Key("Space")), _) | (_, Some(Intent::Confirm)) => self.paused = !self.paused,
            (InputEvent::Press(Key(key @ ("," | "."))), _) => {
                self.paused = true;
                self.seek_by(if key == "," { -1 } else { 1 });
            }
            (_, Some(Intent::Left)) => self.seek_by(-JUMP),
            (_, Some(Intent::Right)) => self.seek_by(JUMP),
            (InputEvent::Press(Key("Home")), _) => self.seek(0),
            (InputEvent::Press(Key("End")), _) => self.seek(self.end()),
            (InputEvent::Click(x, y), _) if layout.bar_target.contains(x, y) => {
                self.is_dragging = true;
                self.seek(bar.frame_at(x, self.coach.review()));
            }
            (InputEvent::Point(Some((x, _))), _) if self.is_dragging => self.seek(bar.frame_at(x, self.coach.review())),
            (InputEvent::Click(..), _) => self.paused = !self.paused,
            _ => {}
        }
    }
}

impl Screen for Viewer {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if matches!(event, InputEvent::MouseUp | InputEvent::Interrupt | InputEvent::Press(_)) {
            self.is_dragging = false;
        }
        let chosen = match &mut self.phase {
            ViewerPhase::RecordingClip(_) => None,
            ViewerPhase::Choosing(dialog) => dialog.menu.handle(event).copied().or(self.action_for(event)),
            ViewerPhase::Watching => self.action_for(event),
        };
        if let Some(action) = chosen {
            self.phase = ViewerPhase::Watching;
            return self.run_action(action, context);
        }
        if matches!(event, InputEvent::Press(key) if key.name() == "F3") {
            context
                .notices
                .flash("A replay is debugged in an editor or a scenario: see \"Finding a bug\" in the manual.", "");
        }
        let is_menu_key = matches!(event, InputEvent::Press(key) if matches!(key.name(), "Tab" | "North"));
        let is_back = event.intent() == Some(Intent::Back);
        match self.phase {
            ViewerPhase::RecordingClip(_) if is_back => self.phase = ViewerPhase::Watching,
            ViewerPhase::Choosing(_) if is_back || is_menu_key => self.phase = ViewerPhase::Watching,
            ViewerPhase::RecordingClip(_) | ViewerPhase::Choosing(_) => {}
            ViewerPhase::Watching if is_back => return Some(Response::Back),
            ViewerPhase::Watching if is_menu_key => self.phase = ViewerPhase::Choosing(self.action_dialog(context)),
            ViewerPhase::Watching => self.control_playback(event),
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame => {
                self.tick(context);
                if self.gives_way_to_practice && !self.is_seeking() && !self.assets.is_loading() {
                    self.gives_way_to_practice = false;
                    let practice = self.practice(context).map_err(|why| context.notify(why)).ok()?;
                    return Some(Response::Replace(practice, Vec::new()));
                }
            }
            Update::Poll => return Response::redraw_if(self.assets.poll(context)),
            Update::Resized => {
                self.format = context.format;
                if matches!(self.phase, ViewerPhase::Choosing(_)) {
                    self.phase = ViewerPhase::Choosing(self.action_dialog(context));
                }
            }
            Update::SettingsChanged => {
                if let Ok(playback) = &mut self.playback {
                    playback.game.follow_settings(context);
                }
                self.load_assets(context);
            }
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let review = if matches!(self.phase, ViewerPhase::RecordingClip(_)) { None } else { self.coach.review() };
        let layout = self.layout();
        match &self.playback {
            Ok(playback) => {
                let verdict = review.and_then(|review| review.at(self.frame()));
                let mistake = verdict.filter(|verdict| verdict.is_mistake()).map(|verdict| (self.seat, verdict));
                playback.draw(surface, layout.game, mistake, context.look(), &self.assets.media().art);
            }
            Err(_) => widgets::backdrop(surface),
        }
        if let Some((title, message)) = self.error_to_show() {
            widgets::dim(surface);
            let room = layout.game.unwrap_or(self.format.content());
            widgets::error_panel_in(surface, room, title, &context.without_page_paths(&message).replace('\t', "    "));
        }
        self.draw_controls(surface, &layout, review);
        if let ViewerPhase::Choosing(dialog) = &self.phase {
            widgets::dim(surface);
            dialog.draw(surface);
        }
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.layout().buttons.into_iter().find(|(.., area)| area.contains(x, y)).map(|(key, ..)| key)
    }

    fn margin_buttons(&self) -> Option<Vec<KeyButton>> {
        let buttons = match self.phase {
            ViewerPhase::RecordingClip(_) => vec![("Escape", "Stop")],
            _ => layout::margin_buttons(self.contents()).into(),
        };
        Some(buttons.into_iter().map(|(key, label)| KeyButton::new(Key(key), label, ButtonGroup::Action)).collect())
    }

    fn takes_drag(&self, x: i32, y: i32) -> bool {
        matches!(self.phase, ViewerPhase::Watching) && self.layout().bar_target.contains(x, y)
    }

    fn state(&self) -> ScreenState<'_> {
        let music = match &self.playback {
            Ok(playback) if playback.playhead.round().over() => Music::Stopped,
            Ok(playback) if self.is_playing() && !self.paused => playback.game.tune(),
            Ok(_) => Music::Paused,
            Err(_) => Music::Stopped,
        };
        let has_work = matches!(self.phase, ViewerPhase::RecordingClip(_))
            || self.coach.review().is_none()
            || self.gives_way_to_practice;
        ScreenState {
            legend: self.legend(),
            fits_any_format: self.fits_any_format(),
            moving: self.is_playing() || has_work,
            ..ScreenState::game(music, self.assets.media())
        }
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        let cues = self.playback.as_mut().map(|playback| playback.game.take_cues()).unwrap_or_default();
        if self.speed.is_heard() { cues } else { Vec::new() }
    }
}
