//! Decides what is heard of a round.

use super::{CALM_TUNE, Cue, PLAY_TUNE};
use crate::engine::{Event, FRAMES_PER_SECOND, Game, Status};

/// How far up each wave of a chain plays the clear: a pentatonic scale, which suits every tune.
const CHAIN_SEMITONES: [i32; 11] = [0, 2, 5, 7, 9, 12, 14, 17, 19, 21, 24];
/// A stack that hovers at the warning's edge sounds it no more often than this.
const ALARM_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
/// Pairs of effects of which the first says all that the second would.
const DROWNS: [(&str, &str); 9] = [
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
    /// Whether its own doings are heard. Of the other seats, only clears and the like are.
    followed: bool,
    seen: Option<(u32, Status)>,
    warned: bool,
    next_alarm: u32,
}

pub struct Listener {
    seats: Vec<SeatSounds>,
    usual_tune: &'static str,
    /// What the mode has put in its place.
    chosen_tune: Option<String>,
    /// Each effect at most once, however many seats and frames asked for it.
    cues: Vec<Cue>,
}

impl Listener {
    /// It follows the seats in `followed`, or the first seat if that is empty.
    pub fn new(games: &[Game], followed: &[usize]) -> Listener {
        let followed = |seat| followed.contains(&seat) || (seat == 0 && followed.is_empty());
        let seats =
            (0..games.len()).map(|seat| SeatSounds { followed: followed(seat), ..SeatSounds::default() }).collect();
        let unhurried = |game: &Game| game.tiles.is_some() || game.cursor().is_some() || game.rules.gravity == 0;
        let usual_tune = if games.iter().all(unhurried) { CALM_TUNE } else { PLAY_TUNE };
        Listener { seats, usual_tune, chosen_tune: games[0].display.music.clone(), cues: Vec::new() }
    }

    pub fn tune(&self) -> &str {
        self.chosen_tune.as_deref().unwrap_or(self.usual_tune)
    }

    /// Call after each stepped frame.
    pub fn observe(&mut self, games: &[Game]) {
        self.chosen_tune.clone_from(&games[0].display.music);
        for (seat, game) in self.seats.iter_mut().zip(games) {
            // A game that has ended no longer steps, and may keep its last events.
            let now = Some((game.frame(), game.status()));
            if std::mem::replace(&mut seat.seen, now) == now {
                continue;
            }
            let alarm = seat.alarm(game);
            for cue in game.events.iter().filter_map(|event| cue(event, seat.followed)).chain(alarm) {
                match self.cues.iter_mut().find(|earlier| earlier.name == cue.name) {
                    Some(earlier) => earlier.semitones_up = earlier.semitones_up.max(cue.semitones_up),
                    None => self.cues.push(cue),
                }
            }
        }
    }

    /// For when the frame to be observed next does not follow the last.
    pub fn reset(&mut self) {
        self.seats.iter_mut().for_each(|seat| *seat = SeatSounds { followed: seat.followed, ..SeatSounds::default() });
    }

    /// The effects since the last call.
    pub fn take(&mut self) -> Vec<Cue> {
        let cues = std::mem::take(&mut self.cues);
        let heard = |name| cues.iter().any(|cue| cue.name == name);
        let drowned = |cue: &Cue| DROWNS.iter().any(|&(loud, quiet)| quiet == cue.name && heard(loud));
        cues.iter().filter(|cue| !drowned(cue)).cloned().collect()
    }
}

impl SeatSounds {
    fn alarm(&mut self, game: &Game) -> Option<Cue> {
        let was_warned = std::mem::replace(&mut self.warned, game.near_neck());
        (self.followed && self.warned && !was_warned && game.frame() >= self.next_alarm).then(|| {
            self.next_alarm = game.frame() + ALARM_FRAMES;
            Cue::new("alarm")
        })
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
        Event::Clear => "level",
        Event::End(Status::Won) => "win",
        Event::End(Status::Lost) => "lose",
        Event::End(Status::Draw) => "draw",
        _ => return None,
    }))
}
