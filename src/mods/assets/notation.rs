//! Reads `.notes` files, and the text in `assets/sound/`. `docs/packs.md` describes the notation.

use std::ops::RangeInclusive;

use super::{Instrument, Note, RATE, Wave};
use crate::engine::sort_by_key;

const STEPS_A_BAR: u32 = 16;
const ECHO_VOLUME: f32 = 0.28;
const MAX_VOICES: usize = 16;
const MAX_STEPS: u32 = 8192;

#[derive(Debug, Default)]
pub struct Score {
    pub name: String,
    /// In order of their starts.
    pub notes: Vec<Note>,
    /// Each part's length in samples.
    pub parts: Vec<u32>,
}

impl Score {
    pub fn length(&self) -> u32 {
        self.parts.iter().copied().max().unwrap_or(0)
    }
}

/// The part that is being read.
struct ScorePart {
    instrument: Instrument,
    drums: bool,
    echo: u32,
    step: u32,
}

#[derive(Default)]
struct ScoreReader {
    scores: Vec<Score>,
    /// True if the text is one score, so that no other may begin.
    is_single: bool,
    tempo: Option<u32>,
    part: Option<ScorePart>,
}

/// A sheet of scores, each under a line `= NAME`.
pub fn read(text: &str) -> Result<Vec<Score>, String> {
    read_into(ScoreReader::default(), text)
}

/// A file that is one score.
pub fn read_one(text: &str) -> Result<Score, String> {
    let reader = ScoreReader { scores: vec![Score::default()], is_single: true, ..ScoreReader::default() };
    read_into(reader, text)?.pop().filter(|score| !score.notes.is_empty()).ok_or("it has no notes".into())
}

fn read_into(mut reader: ScoreReader, text: &str) -> Result<Vec<Score>, String> {
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with(';')) {
        let words: Vec<_> = line.split_whitespace().collect();
        reader.line(&words).map_err(|error| format!("line {number}: {error}"))?;
    }
    for score in &mut reader.scores {
        let end = score.length();
        score.notes.retain(|echo| echo.start < end);
        sort_by_key(&mut score.notes, |note| note.start);
    }
    Ok(reader.scores)
}

impl ScoreReader {
    fn line(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            [] => {}
            ["=", name] if !self.is_single => {
                self.scores.push(Score { name: name.into(), ..Score::default() });
                self.tempo = None;
                self.part = None;
            }
            ["tempo", beats] => {
                self.tempo = Some(number(beats, 20..=1000)?);
                self.part = None;
            }
            ["voice", wave, ref settings @ ..] => {
                let parts = &mut self.scores.last_mut().ok_or("a voice needs a line `= NAME` before it")?.parts;
                if parts.len() == MAX_VOICES {
                    return Err(format!("the limit is {MAX_VOICES} voices"));
                }
                parts.push(0);
                self.part = Some(ScorePart::new(wave, settings)?);
            }
            [ref notes @ .., last] if let Some(times) = last.strip_prefix('x') => {
                for _ in 0..number(times, 1..=64)? {
                    self.words(notes)?;
                }
            }
            _ => self.words(words)?,
        }
        Ok(())
    }

    fn words(&mut self, words: &[&str]) -> Result<(), String> {
        for word in words {
            self.word(word)?;
        }
        Ok(())
    }

    fn word(&mut self, word: &str) -> Result<(), String> {
        let (Some(score), Some(tempo), Some(part)) = (self.scores.last_mut(), self.tempo, &mut self.part) else {
            return Err("notes need a tempo and a voice before them".into());
        };
        if word == "|" {
            return match part.step % STEPS_A_BAR {
                0 => Ok(()),
                steps => Err(format!("the bar line comes {steps} steps into a bar of {STEPS_A_BAR}")),
            };
        }
        let (name, steps) = word.split_once(':').unwrap_or((word, "1"));
        let time = |step: u32| (u64::from(step) * u64::from(RATE) * 15 / u64::from(tempo)) as u32;
        let from = part.step;
        part.step += number(steps, 1..=64)?;
        if part.step > MAX_STEPS {
            return Err(format!("the limit is {MAX_STEPS} steps for a voice"));
        }
        score.parts.pop();
        score.parts.push(time(part.step));
        let start = time(from);
        let length = time(part.step) - start;
        let notes = match name {
            "-" => Vec::new(),
            _ if part.drums => drum(name, start, part.instrument.volume)?,
            _ => {
                let pitch = pitch(name).ok_or_else(|| format!("`{name:.40}` is not a note such as c4, f#5 or bb3"))?;
                vec![Note { start, length, pitch, instrument: part.instrument }]
            }
        };
        for note in notes {
            score.notes.push(note);
            if part.echo > 0 {
                let instrument = Instrument { volume: note.instrument.volume * ECHO_VOLUME, ..note.instrument };
                score.notes.push(Note { start: time(from + part.echo), instrument, ..note });
            }
        }
        Ok(())
    }
}

impl ScorePart {
    fn new(wave: &str, settings: &[&str]) -> Result<ScorePart, String> {
        let instrument = Instrument::new(match wave {
            "square" => Wave::Pulse(0.5),
            "pulse" => Wave::Pulse(0.25),
            "thin" => Wave::Pulse(0.125),
            "triangle" => Wave::Triangle,
            "sine" => Wave::Sine,
            "noise" | "drums" => Wave::Noise,
            _ => return Err(format!("`{wave:.40}` is not a wave")),
        });
        let mut part = ScorePart { instrument, drums: wave == "drums", echo: 0, step: 0 };
        for setting in settings.chunks(2) {
            match *setting {
                ["volume", value] => part.instrument.volume = number(value, 0.0..=100.0)? / 100.0,
                ["fade", value] => part.instrument.fade = number(value, 1.0..=10_000.0)? / 1000.0,
                ["slide", value] => part.instrument.slide = number(value, -1000.0..=1000.0)?,
                ["vibrato", value] => part.instrument.vibrato = number(value, 0.0..=100.0)? / 100.0,
                ["echo", value] => part.echo = number(value, 0..=16)?,
                _ => return Err(format!("`{:.40}` is not a setting and its value", setting.join(" "))),
            }
        }
        Ok(part)
    }
}

fn number<T>(word: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let value = word.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("`{word:.40}` is not a number from {} to {}", range.start(), range.end()))
}

fn pitch(name: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'a')?))?;
    Some(12 * (char::from(octave).to_digit(10)? as i32 + 1) + semitone + accidental)
}

/// A drum has its own length, however many steps it is given.
fn drum(name: &str, start: u32, volume: f32) -> Result<Vec<Note>, String> {
    let layer = |wave, pitch, share: f32, fade: f32, slide| {
        let instrument = Instrument { volume: volume * share, fade, slide, ..Instrument::new(wave) };
        Note { start, length: (4.0 * fade * RATE as f32) as u32, pitch, instrument }
    };
    match name {
        "k" => Ok(vec![layer(Wave::Sine, 52, 1.6, 0.035, -220.0)]),
        "s" => Ok(vec![layer(Wave::Noise, 118, 0.8, 0.03, 0.0), layer(Wave::Triangle, 57, 0.7, 0.02, -120.0)]),
        "h" => Ok(vec![layer(Wave::Noise, 136, 0.35, 0.009, 0.0)]),
        _ => Err(format!("`{name:.40}` is not a drum: k, s or h")),
    }
}
