//! WAV and Ogg Vorbis files.

use std::io::Cursor;
use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::mods::catch_quietly;
use crate::mods::steps::pause;

const RATES: RangeInclusive<u32> = 1000..=384_000;
/// A program that writes a WAV to a pipe cannot go back to say how long it is, and says at least this.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
const CUT_SHORT: &str = "it is cut short";
const UNKNOWN_FORMAT: &str = "it is neither a WAV nor an Ogg Vorbis sound that can be read";

/// A decoded sound. It has one channel, since that is what the game plays.
#[derive(Debug)]
pub struct Recording {
    /// Samples a second.
    pub rate: u32,
    pub samples: Vec<i16>,
}

fn describe_error(error: Error) -> String {
    match error {
        Error::Unsupported(_) => UNKNOWN_FORMAT.into(),
        Error::ResetRequired => "it is several sounds joined end to end".into(),
        error => format!("it is damaged: {error}"),
    }
}

/// The decoders panic on some damage, deep in a file. This turns such a panic into an error, and prints nothing.
fn catch_damage<T>(decode: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_quietly(decode).unwrap_or_else(|_| Err("it is damaged".into()))
}

/// Rebuilds a WAV from only its format and samples, with correct lengths. The decoder would refuse a file with bad tags.
fn bare_wav(mut chunks: &[u8]) -> Option<Vec<u8>> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let mut kept = b"WAVE".to_vec();
    loop {
        let name = chunks.split_off(..4)?;
        let length = chunks.split_off(..4)?.try_into().ok()?;
        let length = u32::from_le_bytes(length) as usize;
        let body = if name == b"data" && length >= UNKNOWN_LENGTH { chunks } else { chunks.split_off(..length)? };
        if name == b"fmt " || name == b"data" {
            kept.extend(chunk(name, body));
        }
        if name == b"data" {
            return Some(chunk(b"RIFF", &kept));
        }
        chunks.split_off(..length % 2)?;
    }
}

/// Whether an Ogg file's pages lead to one that says it is the last. The decoder does not notice a cut file.
fn has_last_page(mut pages: &[u8]) -> bool {
    const LAST: u8 = 4;
    while let Some(header) = pages.split_off(..27).filter(|header| header.starts_with(b"OggS"))
        && let Some(lengths) = pages.split_off(..usize::from(header[26]))
        && pages.split_off(..lengths.iter().map(|&length| usize::from(length)).sum::<usize>()).is_some()
    {
        if header[5] & LAST != 0 {
            return true;
        }
    }
    false
}

fn open(bytes: &[u8]) -> Result<Box<dyn FormatReader>, String> {
    let bytes = match bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => {
            bare_wav(chunks).ok_or(CUT_SHORT)?
        }
        [b'O', b'g', b'g', b'S', ..] => has_last_page(bytes).then(|| bytes.to_vec()).ok_or(CUT_SHORT)?,
        _ => return Err(UNKNOWN_FORMAT.into()),
    };
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    symphonia::default::get_probe()
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(describe_error)
}

fn track(file: &dyn FormatReader) -> Result<(&Track, &AudioCodecParameters), String> {
    let track = file.default_track(TrackType::Audio);
    track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?))).ok_or("it holds no sound".into())
}

/// Returns the decoded size in bytes, from the headers alone.
pub fn size(bytes: &[u8]) -> Result<u64, String> {
    let file = catch_damage(|| open(bytes))?;
    let (track, parameters) = track(&*file)?;
    let channels = parameters.channels.as_ref().map_or(1, |channels| channels.count());
    Ok(track.num_frames.unwrap_or(0).saturating_mul(2 * channels as u64))
}

/// `spend` is called with the size of each decoded packet, and may refuse it.
pub async fn decode(bytes: Vec<u8>, mut spend: impl FnMut(usize) -> Result<(), String>) -> Result<Recording, String> {
    let mut file = catch_damage(|| open(&bytes))?;
    let (&Track { id, .. }, parameters) = track(&*file)?;
    let rate = parameters.sample_rate.filter(|rate| RATES.contains(rate));
    let rate = rate.ok_or(format!("its rate must be from {} to {} samples a second", RATES.start(), RATES.end()))?;
    let codecs = symphonia::default::get_codecs();
    let mut decoder =
        catch_damage(|| codecs.make_audio_decoder(parameters, &Default::default()).map_err(describe_error))?;
    let mut samples = Vec::new();
    let mut part = Vec::<i16>::new();
    // Returns false at the end of the file.
    let mut decode_packet = || {
        let Some(packet) = file.next_packet().map_err(describe_error)? else { return Ok(false) };
        if packet.track_id == id {
            let decoded = decoder.decode(&packet).map_err(describe_error)?;
            spend(2 * decoded.samples_interleaved())?;
            decoded.copy_to_vec_interleaved(&mut part);
            samples.extend(part.chunks_exact(decoded.num_planes().max(1)).map(mean));
        }
        Ok(true)
    };
    while catch_damage(&mut decode_packet)? {
        pause().await;
    }
    if samples.is_empty() { Err("it holds no sound".into()) } else { Ok(Recording { rate, samples }) }
}

fn mean(frame: &[i16]) -> i16 {
    (frame.iter().map(|&sample| i32::from(sample)).sum::<i32>() / frame.len() as i32) as i16
}
