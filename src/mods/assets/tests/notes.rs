use super::{assert_refused, decode};
use crate::mods::assets::{RATE, Sound};

pub const TUNE: &str = "; Ours.\ntempo 60\nvoice sine volume 20 fade 300 slide 2 vibrato 9 echo 2\nc4:4 - f#5:3 bb3:8 |\nvoice drums\nk s:2 h x4\n";

#[test]
fn a_tune_reads_alike_from_any_editor() {
    let windows = TUNE.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [TUNE.into(), format!("\u{feff}{windows}").into_bytes(), TUNE.replace(' ', "\t").into_bytes(), wide] {
        let decoded = decode("a.notes", &bytes);
        assert_eq!(decoded.errors, [""; 0]);
        let Sound::Score(score) = &*decoded.sounds[0].1 else { panic!("it is no score") };
        let melody = score.notes.iter().filter(|note| note.instrument.vibrato > 0.0 && note.instrument.volume > 0.1);
        let melody: Vec<_> = melody.map(|note| (4 * note.start / RATE, note.pitch)).collect();
        assert_eq!((melody, score.length()), (vec![(0, 60), (5, 78), (8, 58)], 4 * RATE));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, why) in [
        ("; Nothing.", "it has no notes"),
        ("c4", "line 1: notes need a tempo and a voice"),
        ("tempo 0", "line 1: `0` is not a number from 20 to 1000"),
        ("tempo 90\nvoice harp", "line 2: `harp` is not a wave"),
        ("tempo 90\nvoice sine volume NaN", "line 2: `NaN` is not a number"),
        ("tempo 90\nvoice sine\nc4 h4", "line 3: `h4` is not a note"),
        ("tempo 90\nvoice sine\nc4:15 |", "line 3: the bar line comes 15 steps"),
        (&format!("tempo 90\nvoice sine\n{}", "c4:64 x64\n".repeat(3)), "line 5: the limit is 8192 steps"),
        (&"voice sine\n".repeat(17), "line 17: the limit is 16 voices"),
    ] {
        assert_refused(decode("a.notes", text.as_bytes()), "a.notes", why);
    }
}
