//! A match on one machine, whether that plays or watches.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::local::Local;
use super::prediction::Prediction;
use super::recipe::Loaded;
use super::rollback::Session;
use super::timeline::{Entry, Inputs, Timeline};
use super::wire::{Leg, Start};
use super::{Ending, Lag, MemberId};
use crate::engine::{Event, FRAME_LIMIT, FRAMES_PER_SECOND, Game, Input, Status};
use crate::mods::Library;
use crate::replay::Replay;
use crate::round::{OutsideBots, Round};
use crate::script::{MAX_SEATS, Setup};

/// How much of a tick may go to frames that are long past.
const CATCH_UP: Duration = Duration::from_millis(8);
/// Confirmed frames come in bursts. They are shown one a tick, or two while more than so many wait.
const PLAYER_SLACK: usize = 3;
const SPECTATOR_SLACK: usize = 12;
/// While more than so many wait, they are neither shown nor heard.
const LONG_PAST: usize = 90;

/// How a match has run on this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub frames: u32,
    /// Ticks on which the others' inputs were too late to go on.
    pub stalls: u32,
    /// Ticks that were let pass so as not to run ahead of the others.
    pub waits: u32,
    /// Bytes of inputs sent.
    pub sent: u64,
}

/// Who plays this machine's seats in a leg: a bot's request, or `None` for a person.
pub(super) struct Hands {
    pub me: MemberId,
    pub seats: Vec<(usize, Option<String>)>,
    pub library: Library,
    pub lag: Option<Lag>,
}

/// What the host has announced for the end of the frames that it has sent.
enum Next {
    Leg(Leg, Hands),
    End(Ending),
}

pub struct Match {
    pub(super) start: Start,
    me: MemberId,
    setup: Setup,
    loaded: Arc<Loaded>,
    pub(super) timeline: Timeline,
    local: Option<Local>,
    /// Confirmed by the session, and not played yet.
    confirmed: VecDeque<Inputs>,
    /// The host's frames that are not held against ours yet, and how many were.
    told: VecDeque<Entry>,
    agreed: usize,
    next: Option<Next>,
    games: Vec<Game>,
    /// The latest frame of the round that has been shown.
    shown: usize,
    people: Vec<usize>,
    ending: Option<Ending>,
    figures: Figures,
}

impl Match {
    pub(super) fn new(start: Start, me: MemberId, loaded: Arc<Loaded>, frame_limit: u32) -> Result<Match, String> {
        let setup = start.recipe.setup(&loaded.files, &start.seats, start.seed)?;
        let timeline = Timeline::new(&setup, &loaded.library(), frame_limit.min(start.frame_limit).min(FRAME_LIMIT))?;
        if timeline.round.players() != setup.players {
            return Err("this stage seats bots of its own: give a player for each of its seats".into());
        }
        let games = timeline.round.games().iter().map(|game| Game::clone(game)).collect();
        Ok(Match {
            start,
            me,
            setup,
            loaded,
            timeline,
            local: None,
            confirmed: VecDeque::new(),
            told: VecDeque::new(),
            agreed: 0,
            next: None,
            games,
            shown: 0,
            people: Vec::new(),
            ending: None,
            figures: Figures::default(),
        })
    }

    /// Each match of a lobby has its own.
    pub fn number(&self) -> u32 {
        self.start.number
    }

    /// Only confirmed frames have been played in it, and it is recorded. People elsewhere are `Human` too.
    pub fn round(&self) -> &Round {
        &self.timeline.round
    }

    /// The match so far, with its players' names and this machine's own seat.
    pub fn replay(&self) -> Option<Replay> {
        let mut replay = Replay::of(self.round())?;
        let seats = &self.start.seats;
        for (recorded, seat) in replay.summary.seats.iter_mut().zip(seats) {
            recorded.name = seat.place.map(|_| seat.person.name.clone());
        }
        // A person comes before a bot that stands in for one, and that before a bot which the host seated as a rival.
        let own = (0..seats.len()).filter(|&index| seats[index].member == self.me);
        replay.summary.own_seat =
            own.min_by_key(|&index| (seats[index].person.bot.is_some(), seats[index].place.is_none()));
        Some(replay)
    }

    /// Whether the match has ended because players left, and those who stayed had no rival any more.
    pub fn is_forfeited(&self) -> bool {
        self.timeline.is_forfeited
    }

    /// The scripts and assets that the match is played with.
    pub fn library(&self) -> Library {
        self.loaded.library()
    }

    /// The latest view: this machine's people as predicted, and all else as confirmed.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The seats of this machine's people, in their order.
    pub fn people(&self) -> &[usize] {
        &self.people
    }

    pub fn names(&self) -> Vec<String> {
        self.start.seats.iter().map(|seat| seat.person.name.clone()).collect()
    }

    /// Ticks until this machine plays: 0 once it does or if it only watches, and `None` while the players connect.
    pub fn countdown(&self) -> Option<u32> {
        match (&self.local, &self.next) {
            (Some(local), _) => local.countdown,
            (None, Some(Next::Leg(..))) => None,
            _ => Some(0),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// What went wrong, if the match has ended and not as a game should.
    pub fn fault(&self) -> Option<String> {
        self.ending?.fault().or_else(|| self.round().error().map(ToString::to_string))
    }

    pub fn figures(&self) -> Figures {
        self.figures
    }

    /// How many of the host's frames wait.
    pub(super) fn backlog(&self) -> usize {
        self.told.len()
    }

    pub(super) fn tell(&mut self, entries: Vec<Entry>) {
        if self.ending.is_none() {
            self.told.extend(entries);
        }
    }

    /// The host has no one's frames to wait for but its own.
    pub(super) fn trust_own_frames(&mut self) {
        self.agreed = self.timeline.entries.len();
    }

    /// Stops playing. With no hands, this machine watches from now on.
    pub(super) fn begin_leg(&mut self, leg: Leg, hands: Hands) {
        self.people = hands.seats.iter().filter(|(_, bot)| bot.is_none()).map(|(seat, _)| *seat).collect();
        self.announce(Next::Leg(leg, hands));
    }

    /// Ends once the host's frames have been played.
    pub(super) fn end_as_told(&mut self, ending: Ending) {
        self.announce(Next::End(ending));
    }

    fn announce(&mut self, next: Next) {
        if self.ending.is_none() {
            (self.local, self.next) = (None, Some(next));
            self.confirmed.clear();
        }
    }

    pub(super) fn is_ending(&self) -> bool {
        matches!(self.next, Some(Next::End(_)))
    }

    /// The first ending stands.
    pub(super) fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.show_only_confirmed();
        (self.local, self.next) = (None, None);
        self.told.clear();
    }

    /// The leg for which this machine has reached all the others.
    pub(super) fn synchronised(&self) -> Option<u16> {
        self.local
            .as_ref()
            .filter(|local| local.session.is_synchronised() && self.lateness() == 0)
            .map(|it| it.session.leg)
    }

    /// Starts the countdown, so many ticks later than the others.
    pub(super) fn go(&mut self, leg: u16, later: u32) {
        let ready = self.games.iter().map(|game| game.rules.ready_delay as u32).max().filter(|_| self.shown == 0);
        if let Some(local) = self.local.as_mut().filter(|local| local.session.leg == leg) {
            let ticks = ready.unwrap_or(0).max(FRAMES_PER_SECOND) + later;
            local.countdown.get_or_insert(if local.is_decided { 0 } else { ticks });
        }
    }

    pub(super) fn receive(&mut self, from: MemberId, datagram: &[u8]) {
        self.local.iter_mut().for_each(|local| local.session.receive(from, datagram));
    }

    pub(super) fn take_datagrams(&mut self) -> Vec<(MemberId, Vec<u8>)> {
        let datagrams = self.local.as_mut().map_or_else(Vec::new, |local| local.session.take_datagrams());
        self.figures.sent += datagrams.iter().map(|(_, datagram)| datagram.len() as u64).sum::<u64>();
        datagrams
    }

    /// How many confirmed frames a new prediction has yet to be given.
    fn lateness(&self) -> usize {
        let waiting = self.local.as_ref().filter(|local| local.countdown.is_none());
        let prediction = waiting.and_then(|local| local.prediction.as_ref());
        prediction.map_or(0, |prediction| self.timeline.entries.len().saturating_sub(prediction.caught_up))
    }

    pub(super) fn tick(
        &mut self,
        ask: impl FnOnce(&Round) -> [Input; MAX_SEATS],
        notices: &mut Vec<String>,
    ) -> Vec<Vec<Game>> {
        if self.ending.is_some() {
            return Vec::new();
        }
        let (deadline, mut views) = (Instant::now() + CATCH_UP, Vec::new());
        let moved = self.play_own_frame(ask, deadline, notices);
        self.play_confirmed(deadline, &mut views);
        self.compare();
        if self.told.is_empty()
            && let Err(why) = self.carry_on()
        {
            notices.push(why);
            self.end(Ending::Left);
        }
        if moved && views.is_empty() {
            views.push(self.games.clone());
        }
        views
    }

    fn play_own_frame(
        &mut self,
        ask: impl FnOnce(&Round) -> [Input; MAX_SEATS],
        deadline: Instant,
        notices: &mut Vec<String>,
    ) -> bool {
        let lateness = self.lateness();
        let Some(local) = &mut self.local else { return false };
        local.session.poll();
        if let Some(prediction) = &mut local.prediction {
            let missed = &self.timeline.entries[self.timeline.entries.len() - lateness..];
            missed.iter().take_while(|_| Instant::now() < deadline).for_each(|entry| prediction.play(entry.inputs));
        }
        let moved = local.advance(&self.timeline, ask, &mut self.figures, notices);
        self.confirmed.extend(std::iter::from_fn(|| local.session.take_confirmed()));
        for &seat in local.people.iter().filter(|_| moved) {
            // An ending is shown only when it is confirmed. Until then the seat stands still.
            let predicted = local.prediction.as_ref().and_then(|prediction| prediction.game(seat));
            let is_new =
                |game: &Game| game.frame() > self.games[seat].frame() && self.games[seat].status() == Status::Playing;
            if let Some(game) = predicted.filter(|game| game.status() == Status::Playing && is_new(game)) {
                self.games[seat] = game;
            }
        }
        moved
    }

    /// From the session while there is one, and otherwise from the host.
    fn play_confirmed(&mut self, deadline: Instant, views: &mut Vec<Vec<Game>>) {
        let slack = match &self.local {
            Some(local) if local.prediction.is_none() => 0,
            Some(_) => PLAYER_SLACK,
            None if self.next.is_some() => 0,
            None => SPECTATOR_SLACK,
        };
        for played in 0.. {
            self.compare();
            let waiting = if self.local.is_some() { self.confirmed.len() } else { self.told.len() };
            let is_past = waiting > LONG_PAST || self.timeline.entries.len() < self.shown;
            let is_due = played == 0 || (is_past && Instant::now() < deadline) || (views.len() == 1 && waiting > slack);
            if !is_due || self.timeline.is_done() {
                break;
            }
            let told = self.told.front().map(|entry| entry.inputs);
            let Some(inputs) = (if self.local.is_some() { self.confirmed.pop_front() } else { told }) else { break };
            self.timeline.play(inputs);
            if !is_past {
                self.show_confirmed();
                views.push(self.games.clone());
            }
        }
        if self.timeline.is_done() {
            self.confirmed.clear();
        }
    }

    fn show_confirmed(&mut self) {
        self.shown = self.timeline.entries.len();
        for (seat, shown) in self.games.iter_mut().enumerate() {
            let game = self.timeline.round.game(seat);
            if game.frame() > shown.frame() {
                shown.clone_from(&game);
            } else if game.status() != shown.status() {
                // The rest of that frame was heard when it was predicted.
                shown.clone_from(&game);
                shown.events.retain(|event| matches!(event, Event::End(_)));
            }
        }
    }

    /// Takes back what was predicted, in silence.
    fn show_only_confirmed(&mut self) {
        self.games = self.timeline.round.games().iter().map(|game| Game::clone(game)).collect();
        self.games.iter_mut().for_each(|game| game.events.clear());
    }

    /// Holds the host's frames against ours. That also shows up a host that tells of inputs which nobody gave.
    fn compare(&mut self) {
        while let Some(told) = self.told.front() {
            match self.timeline.entries.get(self.agreed) {
                Some(own) if own == told => self.agreed += 1,
                None if !self.timeline.is_done() => return,
                // Ours stopped at a limit of its own.
                None if !self.round().over() && self.round().error().is_none() => return self.end(Ending::Played),
                _ => return self.end(Ending::Desync(self.agreed as u32 + 1)),
            }
            self.told.pop_front();
        }
    }

    /// Does what the host announced, at exactly the host's last frame.
    fn carry_on(&mut self) -> Result<(), String> {
        let Some(next) = &self.next else { return Ok(()) };
        // Inputs may have reached this machine that never reached the host. A round cannot go back, so it starts over.
        if self.timeline.entries.len() > self.agreed && !matches!(next, Next::End(Ending::Desync(_))) {
            let again = Timeline::new(&self.setup, &self.library().muted(), self.timeline.limit)?;
            let kept = std::mem::replace(&mut self.timeline, again).entries.into_iter().take(self.agreed);
            (self.told, self.agreed) = (kept.collect(), 0);
            return Ok(());
        }
        match self.next.take() {
            Some(Next::Leg(leg, hands)) if !hands.seats.is_empty() => {
                self.local = Some(self.sit_down(&leg, hands)?);
                self.show_only_confirmed();
            }
            Some(Next::End(ending)) => self.end(ending),
            _ => {}
        }
        Ok(())
    }

    fn sit_down(&self, leg: &Leg, hands: Hands) -> Result<Local, String> {
        let (library, delay) = (self.library(), self.start.delay);
        let is_decided = self.timeline.is_forfeit_due(leg.absent());
        let bots: Vec<_> = hands.seats.iter().filter_map(|(seat, bot)| Some((*seat, bot.clone()?))).collect();
        let bots = (!bots.is_empty()).then(|| OutsideBots::new(&self.timeline.round, &bots, &hands.library));
        Ok(Local {
            session: Session::new(leg, hands.me, delay, hands.lag).map_err(|error| format!("cannot play: {error}"))?,
            prediction: (delay == 0 && !is_decided).then(|| Prediction::new(&self.setup, &library)).transpose()?,
            seats: hands.seats.iter().map(|(seat, _)| *seat).collect(),
            people: self.people.clone(),
            bots: bots.transpose().map_err(|failure| failure.summary())?,
            delayed: vec![Inputs::default(); delay.into()].into(),
            held: None,
            countdown: None,
            is_decided,
            ticks_since_wait: 0,
        })
    }
}
