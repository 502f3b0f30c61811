//! Seeded damage. Checksums are mended after it too, or no decoder would see it.

use std::ops::Range;

use super::decode;
use super::images::{Sample, file};
use super::notes::TUNE;
use super::sounds::{OGGS, Wav};
use crate::engine::Random;

/// `PILLBOX_DAMAGE` asks for a longer run.
pub fn seeds() -> impl Iterator<Item = (u32, Random)> {
    let count = std::env::var("PILLBOX_DAMAGE").map_or(300, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Random::new(seed, 0)))
}

/// Changes, cuts or repeats a few places. Half are near the start, where headers are.
pub fn harm(bytes: &mut Vec<u8>, random: &mut Random) {
    let mut below = |limit: usize| random.below(limit as u64) as usize;
    for _ in 0..=below(3) {
        let reach = [bytes.len(), bytes.len().min(80)][below(2)];
        if reach == 0 {
            return;
        }
        let start = below(reach);
        let place = start..bytes.len().min(start + 1 + below(4));
        match below(12) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(place)),
            2 => drop(bytes.splice(start..start, bytes[place].to_vec())),
            3..6 => bytes[place].fill([0, 0x7f, 0xff][below(3)]),
            6..8 => bytes[start] = below(256) as u8,
            _ => bytes[start] ^= 1 << below(8),
        }
    }
}

/// The whole pages at the start of an Ogg file.
pub fn pages(ogg: &[u8]) -> Vec<Range<usize>> {
    let page_at = |start: usize| {
        let sizes = ogg.get(start + 27..)?.get(..usize::from(ogg[start + 26]))?;
        let end = start + 27 + sizes.iter().map(|&size| 1 + usize::from(size)).sum::<usize>();
        (end <= ogg.len()).then_some(start..end)
    };
    std::iter::successors(page_at(0), |page| page_at(page.end)).collect()
}

pub fn mend_pages(ogg: &mut [u8]) {
    let add = |sum: u32, &byte: &u8| {
        (0..8).fold(sum ^ u32::from(byte) << 24, |sum, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7))
    };
    for page in pages(ogg) {
        let page = &mut ogg[page];
        page[22..26].fill(0);
        let sum = page.iter().fold(0, add);
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
}

/// Each damaged file is taken, or refused by its name, and some go each way.
fn assert_survives(name: &str, damaged: impl Fn(usize, &mut Random) -> Vec<u8>) {
    let mut refusals = Vec::new();
    for (seed, mut random) in seeds() {
        let bytes = damaged(seed as usize, &mut random);
        let decoded = std::panic::catch_unwind(|| decode(name, &bytes)).unwrap_or_else(|_| panic!("seed {seed}"));
        assert_eq!(decoded.images.len() + decoded.sounds.len() + decoded.errors.len(), 1, "seed {seed}");
        assert!(decoded.errors.iter().all(|error| error.contains(name) && error.len() < 500), "seed {seed}");
        refusals.push(!decoded.errors.is_empty());
    }
    assert!(refusals.contains(&true) && refusals.contains(&false));
}

fn harmed(bytes: impl Into<Vec<u8>>, random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.into();
    harm(&mut bytes, random);
    bytes
}

#[test]
fn a_damaged_image_is_taken_or_named() {
    let samples: Vec<_> = Sample::all().into_iter().map(Sample::chunks).collect();
    assert_survives("a.png", |seed, random| {
        let mut chunks = samples[seed % samples.len()].clone();
        let place = random.below(chunks.len() as u64 + 1) as usize;
        match chunks.get_mut(place) {
            Some((_, data)) => harm(data, random),
            None => return harmed(file(&chunks), random),
        }
        file(&chunks)
    });
}

#[test]
fn a_damaged_wav_is_taken_or_named() {
    let files: Vec<_> = Wav::all(1000).into_iter().map(Wav::file).collect();
    assert_survives("a.wav", |seed, random| harmed(&files[seed % files.len()][..], random));
}

#[test]
fn a_damaged_ogg_is_taken_or_named() {
    assert_survives("a.ogg", |seed, random| {
        let mut ogg = harmed(OGGS[seed % OGGS.len()].2, random);
        if random.below(8) > 0 {
            mend_pages(&mut ogg);
        }
        ogg
    });
}

#[test]
fn damaged_notes_are_taken_or_named() {
    assert_survives("a.notes", |_, random| harmed(TUNE, random));
}
