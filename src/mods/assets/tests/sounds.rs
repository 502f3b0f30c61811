//! Each sound is a tone of 440 Hz, at 0.6 of full scale on the first channel and at 0.2 on any other.

use std::f64::consts::TAU;

use super::{assert_refused, decode};
use crate::mods::assets::Sound;

/// By rate and channels, a tenth of a second each. The stereo ones are from
/// `sox -n -r RATE -b 16 -t wav - synth 0.1 sine 440 remix 1v0.6 1v0.2 | oggenc -q 2 -`, and the others lack `1v0.2`.
pub const OGGS: [(u32, u16, &[u8]); 4] = [
    (8000, 1, include_bytes!("ogg/8000-mono.ogg")),
    (22_050, 2, include_bytes!("ogg/22050-stereo.ogg")),
    (44_100, 1, include_bytes!("ogg/44100-mono.ogg")),
    (48_000, 2, include_bytes!("ogg/48000-stereo.ogg")),
];

#[derive(Clone, Copy, Debug)]
pub struct Wav {
    pub rate: u32,
    pub channels: u16,
    pub bits: u16,
    pub float: bool,
    /// The long form of the header, which most programs write for more than 16 bits.
    pub extensible: bool,
}

fn tone(index: usize, rate: u32) -> f64 {
    (TAU * 440.0 * index as f64 / f64::from(rate)).sin()
}

fn loudness(channel: u16) -> f64 {
    if channel == 0 { 0.6 } else { 0.2 }
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes()[..], data, &[0][..data.len() % 2]].concat()
}

impl Wav {
    pub const PLAIN: Wav = Wav { rate: 8000, channels: 1, bits: 16, float: false, extensible: false };

    pub fn all(rate: u32) -> Vec<Wav> {
        let kinds = [(8, false), (16, false), (24, false), (32, false), (32, true), (64, true)];
        let forms = [(1, false), (2, false), (1, true), (2, true), (6, true)];
        let wav = |(bits, float)| forms.map(|(channels, extensible)| Wav { rate, channels, bits, float, extensible });
        kinds.into_iter().flat_map(wav).collect()
    }

    fn format(self) -> Vec<u8> {
        let code = if self.float { 3 } else { 1 };
        let block = self.channels * self.bits / 8;
        let halves = |first: u16, second: u16| u32::from(first) | u32::from(second) << 16;
        let opening = halves(if self.extensible { 0xfffe } else { code }, self.channels);
        let mut words = vec![opening, self.rate, self.rate * u32::from(block), halves(block, self.bits)];
        if self.extensible {
            words.extend([
                halves(22, self.bits),
                (1 << self.channels) - 1,
                code.into(),
                0x10_0000,
                0xaa00_0080,
                0x719b_3800,
            ]);
        }
        chunk(b"fmt ", &words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    fn data(self) -> Vec<u8> {
        let sample = |level: f64| match (self.float, self.bits) {
            (true, 32) => (level as f32).to_le_bytes().to_vec(),
            (true, _) => level.to_le_bytes().to_vec(),
            (false, 8) => vec![(128.0 + 127.0 * level).round() as u8],
            (false, bits) => ((level * f64::from(i32::MAX)) as i32).to_le_bytes()[4 - usize::from(bits / 8)..].to_vec(),
        };
        let frame =
            |index| (0..self.channels).flat_map(move |channel| sample(loudness(channel) * tone(index, self.rate)));
        chunk(b"data", &(0..self.rate as usize / 10).flat_map(frame).collect::<Vec<_>>())
    }

    pub fn file(self) -> Vec<u8> {
        riff(&[self.format(), self.data()])
    }
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// `error` is the most that a sample may be off on average, as a share of full scale.
#[track_caller]
fn assert_tone(file: &str, bytes: &[u8], rate: u32, channels: u16, error: f64) {
    let decoded = decode(file, bytes);
    assert_eq!(decoded.errors, [""; 0]);
    let Sound::Recording(recording) = &*decoded.sounds[0].1 else { panic!("{file} is no recording") };
    assert_eq!((recording.rate, recording.samples.len()), (rate, rate as usize / 10), "{file}");
    let level = (0..channels).map(loudness).sum::<f64>() / f64::from(channels);
    let off = |(index, &sample): (usize, &i16)| (f64::from(sample) / 32_768.0 - level * tone(index, rate)).abs();
    let mean = recording.samples.iter().enumerate().map(off).sum::<f64>() / recording.samples.len() as f64;
    assert!(mean < error, "{file} is off by {mean}");
}

#[test]
fn a_wav_of_any_depth_and_rate_gives_its_tone() {
    let rates = [11_025, 16_000, 22_050, 32_000, 44_100, 48_000, 96_000, 192_000];
    for wav in Wav::all(8000).into_iter().chain(rates.map(|rate| Wav { rate, channels: 2, ..Wav::PLAIN })) {
        assert_tone(
            &format!("{wav:?}.wav"),
            &wav.file(),
            wav.rate,
            wav.channels,
            if wav.bits == 8 { 0.01 } else { 0.0001 },
        );
    }
}

#[test]
fn an_ogg_of_any_rate_gives_its_tone() {
    for (rate, channels, bytes) in OGGS {
        assert_tone(&format!("{rate}.ogg"), bytes, rate, channels, 0.03);
    }
}

#[test]
fn what_editors_add_to_a_wav_is_passed_over() {
    let format = Wav::PLAIN.format();
    let data = Wav::PLAIN.data();
    let title = chunk(b"LIST", &[b"INFO", &chunk(b"INAM", b"caf\xe9\0")[..]].concat());
    for (name, chunks) in [
        ("padded.wav", [chunk(b"JUNK", b"odd"), format.clone(), data.clone()]),
        ("titled.wav", [format.clone(), title, data.clone()]),
        ("tagged.wav", [format, data, chunk(b"id3 ", b"ID3 and so on")]),
    ] {
        assert_tone(name, &riff(&chunks), 8000, 1, 0.0001);
    }
}

#[test]
fn a_wav_from_a_pipe_ends_where_its_file_does() {
    for (program, whole, data) in [("ffmpeg", u32::MAX, u32::MAX), ("sox", 0x7fff_f024, 0x7fff_f000)] {
        let mut bytes = Wav::PLAIN.file();
        bytes[4..8].copy_from_slice(&whole.to_le_bytes());
        bytes[40..44].copy_from_slice(&data.to_le_bytes());
        assert_tone(&format!("{program}.wav"), &bytes, 8000, 1, 0.0001);
    }
}

#[test]
fn the_contents_say_what_a_sound_is_and_not_its_ending() {
    assert_tone("a.ogg", &Wav::PLAIN.file(), 8000, 1, 0.0001);
    assert_tone("a.WAV", OGGS[0].2, 8000, 1, 0.03);
}

#[test]
fn a_file_that_is_no_whole_sound_is_named() {
    let wav = Wav::PLAIN.file();
    let ogg = OGGS[2].2;
    for (bytes, why) in [
        (&b""[..], "neither a WAV nor an Ogg Vorbis"),
        (b"ID3\x03\0\0\0\0\0\0\xff\xfb\x90 an MP3", "neither a WAV nor an Ogg Vorbis"),
        (&wav[..30], "cut short"),
        (&wav[..wav.len() / 2], "cut short"),
        (&ogg[..ogg.len() / 2], "cut short"),
        (&ogg[..ogg.len() - 20], "cut short"),
        (&riff(&[Wav::PLAIN.format(), chunk(b"data", b"")]), "holds no sound"),
        (&Wav { rate: 999, ..Wav::PLAIN }.file(), "from 1000 to 384000 samples a second"),
    ] {
        assert_refused(decode("a.wav", bytes), "a.wav", why);
    }
}
