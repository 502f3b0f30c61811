//! A mode's pictures and sounds: reading their files, and decoding them within limits. No script ever sees one.

mod audio;
mod image;
pub mod notation;
mod note;
#[cfg(test)]
pub(super) mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use audio::Recording;
pub use image::decode_png;
use imgref::ImgVec;
pub use notation::Score;
pub use note::{Instrument, Note, RATE, Wave};

use super::disk::describe_read_error;
use super::pack::{PackFiles, SIZE_LIMIT};
use super::steps::{finish, pause};
use super::{Library, Pack};

/// Bytes: four for a pixel, and two for a sample of each channel.
const DECODED_LIMIT: u64 = 256 << 20;
/// A replay carries assets whose files come to less than this.
pub const CARRIED_LIMIT: usize = 1 << 20;

const ICONS: &str = include_str!("../../../assets/sprites/icons.txt");
const SCORES: [&str; 4] = [
    include_str!("../../../assets/sound/effects.txt"),
    include_str!("../../../assets/sound/title.txt"),
    include_str!("../../../assets/sound/play.txt"),
    include_str!("../../../assets/sound/calm.txt"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Sprite,
    Sound,
}

impl Medium {
    pub fn name(self) -> &'static str {
        ["sprite", "sound"][self as usize]
    }

    pub fn of(file: &str) -> Option<Medium> {
        match &*Path::new(file).extension()?.to_str()?.to_ascii_lowercase() {
            "png" => Some(Medium::Sprite),
            "wav" | "ogg" | "notes" => Some(Medium::Sound),
            _ => None,
        }
    }

    /// Returns the names that every mode can use. An asset of the same name replaces one.
    pub fn shipped(self) -> impl Iterator<Item = &'static str> {
        let sheets: &[&str] = if self == Medium::Sprite { &[ICONS] } else { &SCORES };
        let headings = sheets.iter().flat_map(|sheet| sheet.split("\n= ").skip(1));
        headings.flat_map(|block| block.lines().next().unwrap_or_default().split_whitespace())
    }
}

/// An entry of a mode's `assets`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    pub name: String,
    pub medium: Medium,
    /// The mode that declared it.
    pub owner: String,
    /// `None` in a replay, which uses the installed mode of the owner's name.
    pub pack: Option<Pack>,
    pub file: String,
    /// How many pictures lie side by side in it, and for how many frames each is shown.
    pub frames: u32,
    pub delay: u32,
}

#[derive(Debug)]
pub enum Sound {
    Score(Score),
    Recording(Recording),
}

/// The shipped effects and tunes.
pub fn shipped_sounds() -> Vec<(String, Arc<Sound>)> {
    let scores = SCORES.iter().flat_map(|text| notation::read(text).expect("the shipped scores are valid"));
    let mut sounds = Vec::from_iter(scores.map(|score| (score.name.clone(), Arc::new(Sound::Score(score)))));
    for tune in &super::catalogue().tunes {
        // A folder that replaces the shipped scripts may lack the file. A test checks the embedded ones.
        let text = tune.file.as_ref().and_then(|file| super::shipped().get_file(file)?.contents_utf8());
        if let Some(Ok(score)) = text.map(notation::read_one) {
            sounds.push((tune.name.clone(), Arc::new(Sound::Score(score))));
        }
    }
    sounds
}

/// The files of assets, by the assets' names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Carried(pub BTreeMap<String, Vec<u8>>);

impl Carried {
    /// Reads every asset that is readable and not shipped. Returns none if together they are too large.
    pub(super) fn of(assets: &[Asset]) -> Carried {
        let mut reader = AssetReader::within(CARRIED_LIMIT as u64 - 1);
        let mut carried = Carried::default();
        for asset in assets.iter().filter(|asset| !matches!(asset.pack, Some(Pack::Shipped(_)))) {
            carried.0.extend(reader.read(asset, asset.pack.as_ref()).ok().map(|bytes| (asset.name.clone(), bytes)));
            if reader.is_over {
                return Carried::default();
            }
        }
        carried
    }
}

/// Reads files until they come to a limit, and opens each pack once.
struct AssetReader {
    open: Vec<(Pack, Result<PackFiles, String>)>,
    bytes_left: u64,
    is_over: bool,
}

impl AssetReader {
    fn within(bytes_left: u64) -> AssetReader {
        AssetReader { open: Vec::new(), bytes_left, is_over: false }
    }

    fn read(&mut self, asset: &Asset, pack: Option<&Pack>) -> Result<Vec<u8>, String> {
        let pack = pack.ok_or("its pack is not installed")?;
        let place = self.open.iter().position(|(known, _)| known == pack).unwrap_or_else(|| {
            self.open.push((pack.clone(), pack.open().map_err(|error| describe_read_error(&error))));
            self.open.len() - 1
        });
        let files = self.open[place].1.as_mut().map_err(|why| why.clone())?;
        let bytes = files.read(&asset.file, self.bytes_left).map_err(|error| describe_read_error(&error))?;
        self.is_over |= bytes.len() as u64 > self.bytes_left;
        self.bytes_left = self.bytes_left.saturating_sub(bytes.len() as u64);
        if self.is_over {
            Err(format!("the assets' files are over the limit of {} MiB", SIZE_LIMIT >> 20))
        } else {
            Ok(bytes)
        }
    }
}

/// A strip of pictures, as `0xAARRGGBB`.
pub struct Image {
    pub name: String,
    pub pixels: ImgVec<u32>,
    pub frames: u32,
    pub delay: u32,
}

/// The assets that could be decoded, and what is wrong with the rest.
#[derive(Default)]
pub struct Decoded {
    pub images: Vec<Image>,
    pub sounds: Vec<(String, Arc<Sound>)>,
    pub errors: Vec<String>,
}

fn is_notes(asset: &Asset) -> bool {
    super::location::has_ending(Path::new(&asset.file), "notes")
}

fn over_limit() -> String {
    format!("the assets are over the limit of {} MiB when decoded", DECODED_LIMIT >> 20)
}

/// The files of assets, read and measured.
pub struct Undecoded {
    files: Vec<(Asset, Vec<u8>)>,
    /// So far this holds only errors.
    decoded: Decoded,
}

impl Undecoded {
    /// A file in `carried` is used in place of the pack's. `library` records the paths, so that they can be watched.
    pub fn read(assets: &[Asset], carried: &Carried, library: &Library) -> Undecoded {
        let mut reader = AssetReader::within(SIZE_LIMIT);
        let mut decoded = Decoded::default();
        let mut total = 0u64;
        let mut measured = Vec::new();
        let mut installed = BTreeMap::new();
        for asset in assets {
            let find = || installed.entry(&asset.owner).or_insert_with(|| library.pack_of(&asset.owner)).clone();
            let pack = asset.pack.clone().or_else(find);
            if let Some(pack) = &pack {
                library.look_in(pack, &asset.file);
            }
            let bytes = carried.0.get(&asset.name).cloned().map_or_else(|| reader.read(asset, pack.as_ref()), Ok);
            let sized = bytes.and_then(|bytes| {
                total = total.saturating_add(match asset.medium {
                    Medium::Sprite => image::size(&bytes, asset.frames)?,
                    Medium::Sound if is_notes(asset) => 0,
                    Medium::Sound => audio::size(&bytes)?,
                });
                if total > DECODED_LIMIT { Err(over_limit()) } else { Ok(bytes) }
            });
            match sized {
                Ok(bytes) => measured.push((asset.clone(), bytes)),
                Err(why) => decoded.add_error(asset, &why),
            }
            if total > DECODED_LIMIT || reader.is_over {
                return Undecoded { files: Vec::new(), decoded };
            }
        }
        Undecoded { files: measured, decoded }
    }

    pub async fn decode(self) -> Decoded {
        let Undecoded { files, mut decoded } = self;
        // The size is counted again, since a sound's header may be wrong.
        let mut bytes_left = DECODED_LIMIT;
        for (asset, bytes) in files {
            pause().await;
            if let Err(why) = decoded.add(&asset, bytes, &mut bytes_left).await {
                decoded.add_error(&asset, &why);
            }
        }
        decoded
    }
}

impl Decoded {
    /// Reads and decodes at once.
    pub fn of(assets: &[Asset], carried: &Carried, library: &Library) -> Decoded {
        finish(Undecoded::read(assets, carried, library).decode())
    }

    async fn add(&mut self, asset: &Asset, bytes: Vec<u8>, bytes_left: &mut u64) -> Result<(), String> {
        let name = asset.name.clone();
        let mut spend = |bytes: usize| -> Result<(), String> {
            *bytes_left = bytes_left.checked_sub(bytes as u64).ok_or_else(over_limit)?;
            Ok(())
        };
        match asset.medium {
            Medium::Sprite => {
                spend(image::size(&bytes, asset.frames)? as usize)?;
                self.images.push(Image {
                    name,
                    pixels: image::decode(&bytes)?,
                    frames: asset.frames,
                    delay: asset.delay,
                });
            }
            Medium::Sound if is_notes(asset) => {
                let score = notation::read_one(&encoding_rs::UTF_8.decode(&bytes).0)?;
                spend(size_of_val(&score.notes[..]))?;
                self.sounds.push((name, Arc::new(Sound::Score(score))));
            }
            Medium::Sound => self.sounds.push((name, Arc::new(Sound::Recording(audio::decode(bytes, spend).await?)))),
        }
        Ok(())
    }

    fn add_error(&mut self, asset: &Asset, why: &str) {
        self.errors.push(format!("asset '{}', the file '{}': {why}", asset.name, asset.file));
    }
}
