//! WAV and Ogg Vorbis files.

use std::io::{self, Cursor};
use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::MediaSourceStream;

const RATES: RangeInclusive<u32> = 1000..=384_000;

/// One channel, since that is what the game plays.
#[derive(Debug)]
pub struct Recording {
    /// Samples a second.
    pub rate: u32,
    pub samples: Vec<i16>,
}

fn broken(error: Error) -> String {
    match error {
        Error::IoError(_) => "it is cut short".into(),
        Error::Unsupported(_) => "it is neither a WAV nor an Ogg Vorbis sound that can be read".into(),
        error => format!("it is not a whole sound: {error}"),
    }
}

fn open(bytes: Vec<u8>) -> Result<Box<dyn FormatReader>, String> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    symphonia::default::get_probe()
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(broken)
}

fn track(file: &dyn FormatReader) -> Result<(&Track, &AudioCodecParameters), String> {
    let track = file.default_track(TrackType::Audio);
    track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?))).ok_or("it holds no sound".into())
}

/// The bytes that it will take, from its headers alone.
pub fn size(bytes: &[u8]) -> Result<u64, String> {
    let file = open(bytes.to_vec())?;
    let (track, parameters) = track(&*file)?;
    let channels = parameters.channels.as_ref().map_or(1, |channels| channels.count());
    Ok(track.num_frames.unwrap_or(0).saturating_mul(2 * channels as u64))
}

/// `spend` is told the bytes of each part, and may refuse them.
pub fn decode(bytes: Vec<u8>, mut spend: impl FnMut(usize) -> Result<(), String>) -> Result<Recording, String> {
    let mut file = open(bytes)?;
    let (&Track { id, num_frames, .. }, parameters) = track(&*file)?;
    let rate = parameters.sample_rate.filter(|rate| RATES.contains(rate));
    let rate = rate.ok_or(format!("its rate must be from {} to {} samples a second", RATES.start(), RATES.end()))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(broken)?;
    let (mut samples, mut part) = (Vec::new(), Vec::<i16>::new());
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // A WAV that was written to a pipe does not know its length.
            Err(Error::IoError(end)) if end.kind() == io::ErrorKind::UnexpectedEof && num_frames.is_none() => break,
            Err(error) => return Err(broken(error)),
        };
        let decoded = decoder.decode(&packet).map_err(broken)?;
        spend(2 * decoded.samples_interleaved())?;
        decoded.copy_to_vec_interleaved(&mut part);
        let mean =
            |frame: &[i16]| (frame.iter().map(|&sample| i32::from(sample)).sum::<i32>() / frame.len() as i32) as i16;
        samples.extend(part.chunks_exact(decoded.num_planes().max(1)).map(mean));
    }
    if samples.is_empty() { Err("it holds no sound".into()) } else { Ok(Recording { rate, samples }) }
}
