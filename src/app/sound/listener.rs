//! Chooses the effects and the tune for a round, from its games' events.

use super::{Cue, Music};
use crate::engine::{Event, FRAMES_PER_SECOND, Game, Status};
use crate::mods::catalogue;
use crate::script::Category;

/// How far each wave of a chain raises the pitch of "clear": a pentatonic scale, which suits every tune.
const CHAIN_SEMITONES: [i32; 11] = [0, 2, 5, 7, 9, 12, 14, 17, 19, 21, 24];
/// The least time between two alarms, for a stack that hovers around the warning height.
const ALARM_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
/// Pairs of effects. When both are due at once, only the first is played.
const OVERRIDES: [(&str, &str); 9] = [
    ("win", "lose"),
    ("win", "level"),
    ("win", "bonus"),
    ("lose", "level"),
    ("lose", "bonus"),
    ("lose", "alarm"),
    ("level", "bonus"),
    ("blast", "clear"),
    ("drop", "move"),
];

#[derive(Default)]
struct SeatSounds {
    /// True if all of the seat's actions are heard. For other seats, only clears and similar events are.
    followed: bool,
    last_observed: Option<(u32, Status)>,
    warned: bool,
    next_alarm: u32,
}

pub struct Listener {
    seats: Vec<SeatSounds>,
    is_calm: bool,
    music: Music,
    /// Each effect at most once, however many seats and frames asked for it.
    cues: Vec<Cue>,
}

impl Listener {
    /// Plays every action of the seats in `followed`, or of the first seat if that is empty.
    pub fn new(category: Category, games: &[Game], followed: &[usize]) -> Listener {
        let followed = |seat| followed.contains(&seat) || (seat == 0 && followed.is_empty());
        let seats =
            (0..games.len()).map(|seat| SeatSounds { followed: followed(seat), ..SeatSounds::default() }).collect();
        let unhurried = |game: &Game| game.tiles.is_some() || game.cursor().is_some() || game.rules.gravity == 0;
        // The games count too, since one stage of a mode may be a puzzle.
        let is_calm = category == Category::Puzzle || games.iter().all(unhurried);
        Listener { seats, is_calm, music: music_for(&games[0], is_calm), cues: Vec::new() }
    }

    pub fn music(&self) -> Music {
        self.music.clone()
    }

    /// Call after each stepped frame.
    pub fn observe(&mut self, games: &[Game]) {
        self.music = music_for(&games[0], self.is_calm);
        for (seat, game) in self.seats.iter_mut().zip(games) {
            // A game that has ended no longer steps, and may keep its last events.
            let now = Some((game.frame(), game.status()));
            if seat.last_observed == now {
                continue;
            }
            seat.last_observed = now;
            let alarm = seat.alarm(game);
            for cue in game.events.iter().filter_map(|event| cue(event, seat.followed)).chain(alarm) {
                match self.cues.iter_mut().find(|earlier| earlier.name == cue.name) {
                    Some(earlier) => earlier.semitones_up = earlier.semitones_up.max(cue.semitones_up),
                    None => self.cues.push(cue),
                }
            }
        }
    }

    /// Call this before observing a frame that does not follow the last one.
    pub fn reset(&mut self) {
        for seat in &mut self.seats {
            *seat = SeatSounds { followed: seat.followed, ..SeatSounds::default() };
        }
    }

    /// Returns the effects since the last call.
    pub fn take(&mut self) -> Vec<Cue> {
        let cues = std::mem::take(&mut self.cues);
        let is_due = |name| cues.iter().any(|cue| cue.name == name);
        let is_overridden = |cue: &Cue| OVERRIDES.iter().any(|&(winner, loser)| loser == cue.name && is_due(winner));
        cues.iter().filter(|cue| !is_overridden(cue)).cloned().collect()
    }
}

fn music_for(game: &Game, is_calm: bool) -> Music {
    match &game.display.music {
        Some(chosen) => Music::Playing(chosen.clone()),
        None if is_calm => Music::Playing(catalogue().calm_tune.clone()),
        None => Music::Rotation(game.display.suggested_music.as_ref().unwrap_or(&catalogue().play_tune).clone()),
    }
}

impl SeatSounds {
    fn alarm(&mut self, game: &Game) -> Option<Cue> {
        let was_warned = std::mem::replace(&mut self.warned, game.near_neck());
        if !self.followed || !self.warned || was_warned || game.frame() < self.next_alarm {
            return None;
        }
        self.next_alarm = game.frame() + ALARM_FRAMES;
        Some(Cue::new("alarm"))
    }
}

pub fn clear(chain: u32) -> Cue {
    let wave = (chain.saturating_sub(1) as usize).min(CHAIN_SEMITONES.len() - 1);
    Cue { name: "clear".into(), semitones_up: CHAIN_SEMITONES[wave] }
}

fn cue(event: &Event, followed: bool) -> Option<Cue> {
    Some(Cue::new(match event {
        Event::Match(wave) => return Some(clear(wave.chain)),
        Event::Sound(name) => name.as_str(),
        Event::TopOut => "topout",
        Event::Attack(1..) => "attack",
        _ if !followed => return None,
        Event::Shift | Event::CursorMove => "move",
        Event::Turn(turn) if turn.offset.is_some() => "turn",
        Event::HardDrop { .. } => "drop",
        Event::Lock(_) => "lock",
        Event::Pop(_) => "pop",
        Event::Garbage(1..) => "garbage",
        Event::Twist { .. } | Event::Swap(..) => "twist",
        Event::Answer(_) => "turn",
        Event::Clear => "level",
        Event::End(Status::Won) => "win",
        Event::End(Status::Lost) => "lose",
        Event::End(Status::Draw) => "draw",
        _ => return None,
    }))
}
