//! A replay as bytes. `docs/formats.md` describes them, and every later release must read them.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{RecordedError, Replay, ReplayError, Summary};
use crate::engine::{Buttons, Click, FRAME_LIMIT, Input, Spin};
use crate::lua::SCRIPT_SIZE_LIMIT;
use crate::mods::assets::{CARRIED_LIMIT, Carried};
use crate::mods::{Bundle, MAX_REFUSALS, Refusal, Script, ScriptLink};
use crate::round::{CHECKPOINT_INTERVAL, InputLog};
use crate::script::{MAX_MIXED_IN, MAX_SEATS, OptionSpec, Saved, Setup};

const OPENING: &str = "pillbox replay ";
/// Every replay is written in this version. Each earlier one is a subset of it.
pub(super) const VERSION: u64 = 3;
const SIZE_LIMIT: usize = 64 << 20;
/// The limit for a compressed file. gzip adds far less than 1 MiB to data that it cannot compress.
pub const PACKED_LIMIT: u64 = SIZE_LIMIT as u64 + (1 << 20);
/// Four seats with 64 options of the longest text, every character of it escaped, come to under 7 MiB.
const SUMMARY_LIMIT: usize = 8 << 20;
/// In characters. No name that a script or a file can have is longer.
const MAX_NAME_LENGTH: usize = 1000;
/// In characters. A list of replays shows no more of an option or an error.
const MAX_LISTED_LENGTH: usize = 100;
/// Far more than a mode has, and few enough to search.
const MAX_LINKS: usize = 10_000;
/// A game updates `game.saved` at most every ten seconds, and after a pause. This is over ten times what 24 hours need.
const MAX_SAVED_UPDATES: usize = 100_000;

/// The line of JSON that follows the summary.
#[derive(Serialize, Deserialize)]
struct ContentsLine {
    tracks: Vec<Track>,
    checkpoints: Vec<String>,
    scripts: Vec<ScriptHeader>,
    /// Group, request and script.
    links: Vec<(usize, String, usize)>,
    /// Group, request and message.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    refusals: Vec<(usize, String, String)>,
    #[serde(default, skip_serializing_if = "Saved::is_empty")]
    saved: Saved,
    /// Frame and table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    saved_updates: Vec<(u32, Saved)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    today: Option<String>,
    /// Name and size. Their bytes follow the scripts'.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    assets: Vec<(String, usize)>,
}

/// Runs of equal frames, as parallel lists, which compress better than pairs.
#[derive(Serialize, Deserialize)]
struct Track {
    frames: Vec<u32>,
    buttons: Vec<u32>,
    /// A run's index, and the cell that is clicked on each of its frames.
    clicks: Vec<(usize, u8, u8)>,
    /// The indices of the runs whose click is clockwise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clockwise: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct ScriptHeader {
    name: String,
    group: usize,
    bytes: usize,
}

fn damaged(what: impl std::fmt::Display) -> ReplayError {
    ReplayError::Damaged(what.to_string())
}

fn require(condition: bool, message: &str) -> Result<(), ReplayError> {
    if condition { Ok(()) } else { Err(damaged(message)) }
}

fn too_large() -> ReplayError {
    ReplayError::PastLimit(format!("it is past the limit of {} MiB unpacked", SIZE_LIMIT >> 20))
}

impl Replay {
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let Bundle { scripts, links, refusals, assets } = &self.bundle;
        let header =
            |script: &Script| ScriptHeader { name: script.name.clone(), group: script.group, bytes: script.text.len() };
        let contents = ContentsLine {
            tracks: self.input_log.tracks.iter().map(|runs| Track::of(runs)).collect(),
            checkpoints: self.input_log.checkpoints.iter().map(|hash| format!("{hash:016x}")).collect(),
            scripts: scripts.iter().map(header).collect(),
            links: links.iter().map(|link| (link.group, link.request.clone(), link.script)).collect(),
            refusals: refusals
                .iter()
                .map(|refusal| (refusal.group, refusal.request.clone(), refusal.message.clone()))
                .collect(),
            saved: self.saved.clone(),
            saved_updates: self.input_log.saved_updates.clone(),
            today: if self.today == Setup::NO_DATE { None } else { Some(self.today.clone()) },
            assets: assets.0.iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect(),
        };
        let mut body =
            format!("{}\n{}\n", serde_json::to_string(&self.summary)?, serde_json::to_string(&contents)?).into_bytes();
        for script in scripts {
            body.extend(&script.text);
        }
        for bytes in assets.0.values() {
            body.extend(bytes);
        }
        if body.len() > SIZE_LIMIT {
            return Err(io::Error::other(too_large()));
        }
        pack(VERSION, &body)
    }

    pub fn decode(mut file: impl BufRead) -> Result<Replay, ReplayError> {
        read_opening(&mut file)?;
        let mut body = Vec::new();
        GzDecoder::new(&mut file)
            .take(SIZE_LIMIT as u64 + 1)
            .read_to_end(&mut body)
            .map_err(ReplayError::from_decompressing)?;
        if body.len() > SIZE_LIMIT {
            return Err(too_large());
        }
        require(file.fill_buf().is_ok_and(<[u8]>::is_empty), "there is more after its end")?;
        let mut rest = &body[..];
        let summary = Summary::from_line(&mut rest)?;
        let mut contents: ContentsLine = read_line(&mut rest, SIZE_LIMIT)?;
        let saved = std::mem::take(&mut contents.saved);
        let today = contents.today.take().unwrap_or(Setup::NO_DATE.into());
        require(today.len() == Setup::NO_DATE.len(), "its date cannot be read")?;
        Ok(Replay { input_log: contents.input_log(&summary)?, bundle: contents.bundle(rest)?, summary, saved, today })
    }
}

impl Summary {
    /// Reads only the start of a replay.
    pub fn decode(mut file: impl BufRead) -> Result<Summary, ReplayError> {
        read_opening(&mut file)?;
        Summary::from_line(&mut BufReader::new(GzDecoder::new(file)))
    }

    /// Shortens the options and errors, so that a long list of summaries takes little memory.
    pub fn abridged(mut self) -> Summary {
        let cut = |text: &String| text.chars().take(MAX_LISTED_LENGTH).collect();
        for seat in &mut self.seats {
            seat.options = seat.options.iter().map(|(name, value)| (cut(name), cut(value))).collect();
        }
        let mode_error = self.mode_error.as_ref().map(|error| RecordedError { text: cut(&error.text), ..*error });
        Summary { mode_error, bot_error: self.bot_error.as_ref().map(cut), ..self }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let seats = self
            .seats
            .iter()
            .flat_map(|seat| seat.options.keys().chain(&seat.bot).chain(&seat.name).chain([&seat.status]));
        let with = self.with.iter().flat_map(|mixed| [&mixed.mode, &mixed.name]);
        [&self.pillbox, &self.mode, &self.name, &self.hash]
            .into_iter()
            .chain(&self.kick)
            .chain(&self.level)
            .chain(with)
            .chain(seats)
    }

    fn from_line(body: &mut impl BufRead) -> Result<Summary, ReplayError> {
        let summary: Summary = read_line(body, SUMMARY_LIMIT)?;
        if summary.frames > FRAME_LIMIT {
            return Err(ReplayError::PastLimit(format!(
                "its {} frames are past the limit of 24 hours",
                summary.frames
            )));
        }
        require((1..=MAX_SEATS).contains(&summary.seats.len()), "it must have 1 to 4 seats")?;
        require(summary.own_seat < Some(summary.seats.len()), "its own seat is not one of its seats")?;
        require(summary.with.len() <= MAX_MIXED_IN, "it mixes in too many modes")?;
        let is_slowed_or_absent = summary.lowest_speed.is_none_or(|percent| (1..100).contains(&percent));
        require(is_slowed_or_absent, "its lowest speed must be from 1 to 99")?;
        let few_options = summary.seats.iter().all(|seat| seat.options.len() <= OptionSpec::MAX_COUNT);
        require(few_options, "it has too many options")?;
        if summary.names().any(|name| name.chars().count() > MAX_NAME_LENGTH) {
            return Err(ReplayError::PastLimit(format!(
                "it has a name past the limit of {MAX_NAME_LENGTH} characters"
            )));
        }
        Ok(summary)
    }
}

pub(super) fn pack(version: u64, body: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(format!("{OPENING}{version}\n").into_bytes(), Compression::default());
    encoder.write_all(body)?;
    encoder.finish()
}

fn version_in(opening: &str) -> Option<u64> {
    opening.strip_prefix(OPENING)?.strip_suffix('\n')?.parse().ok()
}

fn read_opening(file: &mut impl BufRead) -> Result<(), ReplayError> {
    let mut line = Vec::new();
    file.take(40).read_until(b'\n', &mut line).map_err(|error| ReplayError::Unreadable(error.to_string()))?;
    let line = String::from_utf8_lossy(&line);
    match version_in(&line) {
        Some(1..=VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(ReplayError::Newer(newer)),
        _ if (1..=VERSION).any(|version| format!("{OPENING}{version}").starts_with(&*line)) => {
            Err(ReplayError::CutShort)
        }
        _ if line.starts_with(OPENING) => Err(damaged("its version cannot be read")),
        _ => Err(ReplayError::NotAReplay),
    }
}

fn read_line<T: DeserializeOwned>(body: &mut impl BufRead, limit: usize) -> Result<T, ReplayError> {
    let mut line = Vec::new();
    body.take(limit as u64 + 1).read_until(b'\n', &mut line).map_err(ReplayError::from_decompressing)?;
    if line.len() > limit {
        return Err(ReplayError::PastLimit(format!("it has a line past the limit of {} MiB", limit >> 20)));
    }
    serde_json::from_slice(&line).map_err(|error| damaged(format_args!("{:.200}", error.to_string())))
}

impl Track {
    fn of(runs: &[(Input, u32)]) -> Track {
        let click = |(index, (input, _)): (usize, &(Input, u32))| input.click.map(|at| (index, at.x, at.y));
        let clockwise = |&index: &usize| runs[index].0.click.is_some_and(|click| click.spin == Spin::Clockwise);
        Track {
            frames: runs.iter().map(|&(_, frames)| frames).collect(),
            buttons: runs.iter().map(|(input, _)| input.buttons.0).collect(),
            clicks: runs.iter().enumerate().filter_map(click).collect(),
            clockwise: (0..runs.len()).filter(clockwise).collect(),
        }
    }

    fn runs(&self, frames: u32) -> Result<Vec<(Input, u32)>, ReplayError> {
        let total: u64 = self.frames.iter().map(|&run| u64::from(run)).sum();
        let is_complete =
            total == u64::from(frames) && !self.frames.contains(&0) && self.frames.len() == self.buttons.len();
        require(is_complete, "its buttons do not cover its frames")?;
        let inputs = self.buttons.iter().map(|&buttons| Input::from(Buttons(buttons)));
        let mut runs: Vec<_> = inputs.zip(self.frames.iter().copied()).collect();
        for &(index, x, y) in &self.clicks {
            runs.get_mut(index).ok_or_else(|| damaged("a click is outside the game"))?.0.click =
                Some(Click::left(x, y));
        }
        for &index in &self.clockwise {
            let click = runs.get_mut(index).and_then(|(input, _)| input.click.as_mut());
            click.ok_or_else(|| damaged("a spin has no click"))?.spin = Spin::Clockwise;
        }
        Ok(runs)
    }
}

impl ContentsLine {
    fn input_log(&self, summary: &Summary) -> Result<InputLog, ReplayError> {
        require(self.tracks.len() == summary.seats.len(), "it needs a track for each seat")?;
        // A frame that fails is never hashed.
        let hashed = summary.frames.saturating_sub(summary.mode_error.is_some().into());
        require(
            self.checkpoints.len() == (hashed / CHECKPOINT_INTERVAL) as usize,
            "its hashes do not cover its frames",
        )?;
        let hash = |text: &String| u64::from_str_radix(text, 16).map_err(|_| damaged("a hash cannot be read"));
        let update_frames = self.saved_updates.iter().map(|(frame, _)| *frame).chain([summary.frames]);
        require(update_frames.is_sorted(), "its saved tables are out of order")?;
        require(self.saved_updates.len() <= MAX_SAVED_UPDATES, "it has too many saved tables")?;
        Ok(InputLog {
            saved_updates: self.saved_updates.clone(),
            edits: Vec::new(),
            tracks: self.tracks.iter().map(|track| track.runs(summary.frames)).collect::<Result<_, _>>()?,
            checkpoints: self.checkpoints.iter().map(hash).collect::<Result<_, _>>()?,
        })
    }

    fn bundle(self, mut texts: &[u8]) -> Result<Bundle, ReplayError> {
        require(self.links.len().max(self.scripts.len()) <= MAX_LINKS, "it has too many scripts")?;
        require(self.refusals.len() <= MAX_REFUSALS, "it has too many refusals")?;
        require(self.links.iter().all(|link| link.2 < self.scripts.len()), "a script is missing")?;
        let mut scripts = Vec::new();
        for ScriptHeader { name, group, bytes } in self.scripts {
            if bytes > SCRIPT_SIZE_LIMIT {
                return Err(ReplayError::PastLimit(format!(
                    "its script '{name:.80}' is past the limit of {} MiB",
                    SCRIPT_SIZE_LIMIT >> 20
                )));
            }
            let text = texts.split_off(..bytes).ok_or_else(|| damaged("a script is incomplete"))?.to_vec();
            scripts.push(Script { name, group, text });
        }
        require(texts.len() < CARRIED_LIMIT || self.assets.is_empty(), "its assets are too large")?;
        let mut assets = Carried::default();
        for (name, bytes) in self.assets {
            assets.0.insert(name, texts.split_off(..bytes).ok_or_else(|| damaged("an asset is incomplete"))?.to_vec());
        }
        require(texts.is_empty(), "there is more after its scripts")?;
        let links =
            self.links.into_iter().map(|(group, request, script)| ScriptLink { group, request, script }).collect();
        let refusals = self.refusals.into_iter().map(|(group, request, message)| Refusal { group, request, message });
        Ok(Bundle { scripts, links, refusals: refusals.collect(), assets })
    }
}
