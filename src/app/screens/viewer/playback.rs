//! Plays and seeks a replay's round, and feeds its picture and sound.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::game::on_screen::{GameOnScreen, seats_of_people};
use crate::app::game::verdicts;
use crate::app::ui::Context;
use crate::mods::Failure;
use crate::render::{Art, Look, Rect, Scene, Surface};
use crate::replay::{Playhead, Replay, ReviewedMove};
use crate::round::Recordable;
use crate::script::Occupant;

/// Frames that the longest animation takes.
pub const ANIMATION_LENGTH: u32 = 180;

#[derive(Debug, PartialEq, Eq)]
pub enum PlaybackPhase {
    /// The replay advances frame by frame, unless the viewer is paused.
    Playing,
    /// The replay runs to this frame as fast as possible, even if the viewer is paused.
    Seeking(u32),
    /// The replay is over, and its last animations run out.
    AtEnd { frames_left: u32 },
    /// The replay cannot advance, for this reason. Seeking back is still possible.
    Failed(String),
}

pub struct Playback {
    pub playhead: Playhead,
    pub game: GameOnScreen,
    pub phase: PlaybackPhase,
    /// The seat that is large in a tall picture.
    main_seat: usize,
    /// The frame that `game` shows. During a seek, the playhead may be elsewhere.
    shown_frame: u32,
}

impl Playback {
    /// `seat` is the one that is heard.
    pub fn new(replay: &Replay, seat: usize, context: &Context) -> Result<Playback, Failure> {
        let playhead = Playhead::new(replay)?;
        let players = replay.players();
        let mut game = GameOnScreen::new(playhead.round().mode(), playhead.round().games(), &[], context);
        game.view.names = Occupant::captions(&replay.summary.occupants());
        if replay.summary.own_seat.is_none() && seat == replay.own_seat() {
            // People who shared a keyboard are all heard, as they were in play.
            game.listen_to(&seats_of_people(&players));
        } else {
            game.listen_to(&[seat]);
        }
        Ok(Playback { playhead, game, phase: PlaybackPhase::Playing, main_seat: seat, shown_frame: 0 })
    }

    /// Makes a seat the one that is heard, and shown large.
    pub fn follow_seat(&mut self, seat: usize) {
        self.main_seat = seat;
        self.game.listen_to(&[seat]);
    }

    pub fn frame(&self) -> u32 {
        self.playhead.frame()
    }

    /// The frame that is being sought, or else the present one.
    pub fn target(&self) -> u32 {
        if let PlaybackPhase::Seeking(frame) = self.phase { frame } else { self.frame() }
    }

    pub fn name_of(&self, seat: usize) -> Option<&str> {
        self.game.view.names.get(seat).map(String::as_str)
    }

    /// Only sets the target. Later frames do the work, so the viewer stays responsive however many keys are pressed.
    pub fn seek(&mut self, frame: u32, replay: &Replay) {
        let can_go_forward = matches!(self.phase, PlaybackPhase::Playing | PlaybackPhase::Seeking(_));
        if can_go_forward || frame < self.frame() {
            self.phase = PlaybackPhase::Seeking(frame.min(replay.summary.frames));
        }
    }

    /// Goes as far towards `target` as there is time for.
    pub fn advance(&mut self, target: u32, replay: &Replay, time_budget: Duration) {
        let played = self.play_to(target, replay, time_budget);
        self.show();
        if let PlaybackPhase::Seeking(sought) = self.phase {
            // What is skipped is not heard.
            self.game.take_cues();
            if sought == self.frame() {
                self.phase = PlaybackPhase::Playing;
            }
        }
        if let Err(why) = played {
            self.phase = PlaybackPhase::Failed(why);
        }
    }

    fn play_to(&mut self, target: u32, replay: &Replay, time_budget: Duration) -> Result<(), String> {
        let began = Instant::now();
        if matches!(self.phase, PlaybackPhase::Seeking(_)) {
            self.playhead.seek_towards(target, ANIMATION_LENGTH, replay).map_err(|failure| failure.to_string())?;
        }
        while self.frame() < target {
            if target - self.frame() <= ANIMATION_LENGTH {
                self.show();
            }
            self.playhead.step(replay).map_err(|error| error.to_string())?;
            if began.elapsed() >= time_budget {
                break;
            }
        }
        Ok(())
    }

    /// Shows the playhead's frame. Animations and sounds are reset unless it follows the frame that was shown.
    fn show(&mut self) {
        let frame = self.frame();
        if frame == self.shown_frame {
            return;
        }
        if frame != self.shown_frame + 1 {
            self.game.cut_to(frame);
        }
        self.shown_frame = frame;
        self.game.observe(self.playhead.round().games());
    }

    /// Lets a frame pass after the replay's last one.
    pub fn idle_at_end(&mut self) {
        let frames_left =
            if let PlaybackPhase::AtEnd { frames_left } = self.phase { frames_left } else { ANIMATION_LENGTH };
        self.phase = PlaybackPhase::AtEnd { frames_left: frames_left.saturating_sub(1) };
        self.game.view.idle();
    }

    /// Covers the surface, with the game in `area`. A `mistake` is marked, and its better placement is outlined.
    pub fn draw(
        &self,
        surface: &mut Surface,
        area: Option<Rect>,
        mistake: Option<(usize, &ReviewedMove)>,
        look: Look,
        art: &Arc<Art>,
    ) {
        let buttons = self.playhead.round().mode().default_keys();
        let mut scene = Scene {
            format: surface.format(),
            area,
            main_seat: Some(self.main_seat),
            buttons: &buttons,
            knows_keys: true,
            ..self.game.view.scene(look)
        };
        let marks;
        if let Some((seat, verdict)) = mistake {
            marks = verdicts::marks(verdict);
            scene.hint = Some((seat, verdict.better));
            scene.marks = Some((seat, &marks));
        }
        self.game.view.draw(&scene, art, surface);
    }
}
