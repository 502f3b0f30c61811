use std::io::{Cursor, Write};

use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{SPELLINGS, assert_refused, contents, text};
use crate::mods::assets::tests::damage::{harm, seeds};
use crate::mods::pack::{MAX_FILES, Pack, SIZE_LIMIT};

/// What opens an entry in the list at a zip's end, and where its fields are from there.
const LISTED: &[u8] = b"PK\x01\x02";
const FLAGS: usize = 8;
const METHOD: usize = 10;
const SIZE: usize = 24;

/// An `init.lua` under an AES password, in WinZip's format.
const AES_ZIP: &[u8] = include_bytes!("aes.zip");

/// Each file holds its own name. `a -> b` is a link.
fn zip_with(options: SimpleFileOptions, names: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        match name.split_once(" -> ") {
            Some((link, target)) => zip.add_symlink(link, target, options).unwrap(),
            None if name.ends_with('/') => zip.add_directory(*name, options).unwrap(),
            None => {
                zip.start_file(*name, options).unwrap();
                zip.write_all(name.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
}

fn zip(names: &[&str]) -> Vec<u8> {
    zip_with(stored(), names)
}

/// Changes a field of every entry.
fn declaring(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    for at in 0..zip.len() {
        if zip[at..].starts_with(LISTED) {
            zip[at + field..][..value.len()].copy_from_slice(value);
        }
    }
    zip
}

fn with_pack<T>(bytes: &[u8], look: impl FnOnce(&Pack) -> T) -> T {
    let mut file = NamedTempFile::with_suffix(".ZIP").unwrap();
    file.write_all(bytes).unwrap();
    look(&Pack::at(file.path()).unwrap())
}

#[track_caller]
fn assert_not_opened(bytes: &[u8], why: &str) {
    assert_refused(with_pack(bytes, Pack::open), why);
}

#[test]
fn a_zip_is_one_pack_however_it_was_made() {
    let ways: [&[&str]; 8] = [
        &["init.lua", "art/a.png"],
        &["./", "./init.lua", "./art/", "./art/a.png"],
        &["gems/", "gems/art/", "gems/art/a.png", "gems/init.lua"],
        &["gems/init.lua", "gems/art/a.png", "gems/.DS_Store", "__MACOSX/gems/._init.lua", "__MACOSX/init.lua"],
        &[r"gems\init.lua", r"gems\art\", r"gems\art\a.png", r"gems\art\Thumbs.db", r"gems\desktop.ini"],
        &["README.txt", "My mods/gems 2/init.lua", "My mods/gems 2/art/a.png"],
        &["gems-main/init.lua", "gems-main/art/a.png", "gems-main/.git/init.lua", "gems-main/.#init.lua -> me"],
        &["Gems/init.lua", "gems/art/a.png"],
    ];
    for options in [stored(), SimpleFileOptions::default(), SimpleFileOptions::default().large_file(true)] {
        for names in ways {
            let files = with_pack(&zip_with(options, names), contents).unwrap();
            assert_eq!(files.iter().map(|(path, _)| path).collect::<Vec<_>>(), ["art/a.png", "init.lua"], "{names:?}");
            assert!(files.iter().all(|(path, text)| text.replace('\\', "/").ends_with(path)), "{files:?}");
        }
    }
}

#[test]
fn a_name_is_found_in_any_spelling_and_the_exact_one_wins() {
    let marked = zip(&[&SPELLINGS.map(|(_, stored)| stored)[..], &["INIT.LUA", "lib/init.lua"]].concat());
    // macOS writes UTF-8, and does not say so.
    for bytes in [declaring(marked.clone(), FLAGS, &[0, 0]), marked] {
        for (asked, stored) in SPELLINGS.into_iter().chain([("init.lua", "INIT.LUA")]) {
            assert_eq!(with_pack(&bytes, |pack| text(pack, asked)), stored);
        }
    }
}

#[test]
fn no_entry_leads_outside() {
    for name in ["../a.lua", "art/../../a.lua", r"..\a.lua", "/a.lua", r"\\host\a.lua", r"C:\a.lua", "../folder/"] {
        assert_not_opened(&zip(&["init.lua", name]), &format!("'{name}' leads outside the pack"));
    }
    assert_not_opened(&zip(&["init.lua", "art -> .."]), "'art' is a link");
}

#[test]
fn what_is_no_pack_says_why() {
    let whole = zip(&["init.lua"]);
    assert_not_opened(&zip(&[]), "it has no init.lua");
    assert_not_opened(&zip(&["gems.lua", "gems.zip"]), "it has no init.lua");
    assert_not_opened(&zip(&["a/init.lua", "b/init.lua"]), "several packs, 'a' and 'b'");
    for bytes in [&b""[..], b"<html>Not found</html>", b"Rar!\x1a\x07\0", &whole[..whole.len() - 9]] {
        assert_not_opened(bytes, "it is no zip, or it is cut short");
    }
    assert_refused(with_pack(&declaring(whole.clone(), METHOD, &[14]), contents), "method is not Deflate");
    let locked = declaring(whole, FLAGS, &[1]);
    assert_refused(with_pack(&locked, contents), "has a password");
    assert_refused(with_pack(AES_ZIP, contents), "has a password");
}

#[test]
fn a_name_in_a_windows_code_page_is_given_as_the_cause() {
    let mut bytes = zip(&["init.lua", "##.png", "caf%.png"]);
    // A letter in Shift JIS, and one in code page 437. Each name is in a header, in its own file and in the list.
    for (marker, name) in [(&b"##.png"[..], &b"\x89\xd4.png"[..]), (b"caf%.png", b"caf\x82.png")] {
        let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(marker)).collect();
        for at in [places[0], places[2]] {
            bytes[at..][..name.len()].copy_from_slice(name);
        }
    }
    let read = |file: &str| with_pack(&bytes, |pack| pack.open().unwrap().read(file, SIZE_LIMIT));
    assert_refused(read("花.png"), "names in a Windows code page");
    assert_eq!(read("gone.png").unwrap_err().kind(), std::io::ErrorKind::NotFound);
    assert_eq!(read("café.png").unwrap(), b"caf%.png");
}

#[test]
fn a_zip_that_is_replaced_while_in_use_is_read_as_it_is_now() {
    with_pack(&zip(&["init.lua", "a.lua"]), |pack| {
        let mut files = pack.open().unwrap();
        std::fs::write(pack.path().unwrap(), zip(&["new/first.lua", "new/a.lua", "new/init.lua"])).unwrap();
        assert_eq!(files.read("a.lua", SIZE_LIMIT).unwrap(), b"new/a.lua");
    });
}

#[test]
fn each_limit_is_named_before_anything_is_unpacked() {
    let halves = |size: u64| declaring(zip(&["init.lua", "a.png"]), SIZE, &(size as u32).to_le_bytes());
    assert!(with_pack(&halves(SIZE_LIMIT / 2), Pack::open).is_ok());
    assert_not_opened(&halves(SIZE_LIMIT / 2 + 1), "over the limit of 64 MiB");

    let names: Vec<_> = (0..MAX_FILES).map(|number| number.to_string()).chain(["init.lua".into()]).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert!(with_pack(&zip(&names[1..]), Pack::open).is_ok());
    assert_not_opened(&zip(&names), "over the limit of 4096 files");
}

#[test]
fn a_file_is_not_unpacked_past_the_size_that_it_declares() {
    let modest = declaring(zip_with(SimpleFileOptions::default(), &["init.lua"]), SIZE, &[2]);
    assert_refused(with_pack(&modest, contents), "the zip is damaged");
}

#[test]
fn a_damaged_zip_gives_true_files_or_a_reason() {
    let names = ["gems/", "gems/init.lua", "gems/art/aaaaaaaaaaaaaaaa.png", "__MACOSX/._gems"];
    let zips = [stored(), SimpleFileOptions::default(), stored().large_file(true)].map(|way| zip_with(way, &names));
    let mut refusals = Vec::new();
    for (seed, mut random) in seeds() {
        // A zip's headers are at its end.
        let mut bytes: Vec<_> = zips[seed as usize % zips.len()].iter().rev().copied().collect();
        harm(&mut bytes, &mut random);
        bytes.reverse();
        let read = with_pack(&bytes, contents);
        match &read {
            Ok(files) => {
                assert!(files.iter().all(|(_, text)| text.is_empty() || names.contains(&&**text)), "seed {seed}")
            }
            Err(error) => assert_eq!(error.kind(), std::io::ErrorKind::Other, "seed {seed}: {error}"),
        }
        refusals.push(read.is_err());
    }
    assert!(refusals.contains(&true) && refusals.contains(&false));
}
