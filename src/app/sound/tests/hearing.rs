//! Tests the notation, the mix and the choice of effects by measuring the samples.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::app::sound::mixer::Mixer;
use crate::app::sound::{AudioState, Cue, Listener, Music, SoundBank, listener};
use crate::engine::SkinPart;
use crate::mods::Library;
use crate::mods::assets::{Medium, RATE, Recording, Sound, notation};
use crate::render::copy_games;
use crate::round::Round;
use crate::script::{Player, Setup};

const SECOND: usize = RATE as usize;
const TUNES: [&str; 3] = ["title", "play", "calm"];

fn mixer(music: Music, music_volume: u8, effects_volume: u8) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set(AudioState { music, music_volume, effects_volume, ..AudioState::default() });
    mixer
}

fn render(mixer: &mut Mixer, samples: usize) -> Vec<f32> {
    let mut output = vec![0.0; samples];
    for period in output.chunks_mut(480) {
        mixer.render(period);
    }
    output
}

fn render_effect(cue: &Cue, volume: u8, samples: usize) -> Vec<f32> {
    let mut mixer = mixer(Music::Stopped, 10, volume);
    mixer.start(cue);
    render(&mut mixer, samples)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn effects() -> impl Iterator<Item = Cue> {
    Medium::Sound.shipped().filter(|name| !TUNES.contains(name)).map(Cue::new)
}

#[test]
fn notes_have_their_pitch_and_time() {
    let piece = notation::read("; a comment\n= a\ntempo 60\nvoice sine\na4:4 - c#5 bb3:2 x2\n|").unwrap().remove(0);
    let notes: Vec<_> =
        piece.notes.iter().map(|note| (note.start * 4 / RATE, note.length * 4 / RATE, note.pitch)).collect();
    assert_eq!(notes, [(0, 4, 69), (5, 1, 73), (6, 2, 58), (8, 4, 69), (13, 1, 73), (14, 2, 58)]);
    assert_eq!(piece.length(), 4 * RATE);
}

#[test]
fn errors_name_the_line() {
    for (line, error) in [
        ("c4 h4", "`h4` is not a note such as c4, f#5 or bb3"),
        ("c4:0", "`0` is not a number from 1 to 64"),
        ("c4:15 |", "the bar line comes 15 steps into a bar of 16"),
        ("voice saw", "`saw` is not a wave"),
        ("voice sine volume", "`volume` is not a setting and its value"),
        ("voice sine fade NaN", "`NaN` is not a number from 1 to 10000"),
    ] {
        let text = format!("= a\ntempo 60\n\nvoice sine\n{line}");
        assert_eq!(notation::read(&text).unwrap_err(), format!("line 5: {error}"));
    }
    assert_eq!(notation::read("= a\nc4").unwrap_err(), "line 2: notes need a tempo and a voice before them");
}

#[test]
fn every_effect_is_audible_and_begins_and_ends_in_silence() {
    for cue in effects() {
        let samples = render_effect(&cue, 10, 3 * SECOND);
        let last = samples.iter().rposition(|&sample| sample != 0.0).unwrap();
        assert!((0.08..0.75).contains(&peak(&samples)), "{cue:?} peaks at {}", peak(&samples));
        assert!(last < samples.len() - 1 && samples[0] == 0.0 && samples[last].abs() < 0.002, "{cue:?}");
    }
}

#[test]
fn tunes_are_long_and_loop_in_step() {
    for tune in TUNES {
        let sounds = SoundBank::default();
        let Sound::Score(piece) = &**sounds.get(tune).unwrap() else { panic!("{tune} is a recording") };
        assert!(piece.length() >= 30 * RATE, "{tune:?}");
        assert_eq!(piece.parts, [piece.length(); 4], "{tune:?}");
        let length = piece.length() as usize;
        let samples = render(&mut mixer(Music::Playing(tune.into()), 10, 10), length + 2 * SECOND);
        assert!(samples.chunks(SECOND).all(|second| (0.05..0.75).contains(&peak(second))), "{tune:?}");
        assert!(samples[SECOND..2 * SECOND] == samples[length + SECOND..], "{tune:?} repeats exactly");
    }
}

#[test]
fn the_pitch_of_a_clear_rises_with_the_chain() {
    let crossings = |chain| {
        let samples = render_effect(&listener::clear(chain), 10, SECOND / 5);
        samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    };
    let pitches: Vec<_> = (1..=11).map(crossings).collect();
    assert!(pitches.is_sorted_by(|lower, higher| lower < higher), "{pitches:?}");
    assert_eq!(listener::clear(u32::MAX), listener::clear(11));
}

#[test]
fn music_and_effects_have_separate_volumes() {
    let tune = |music, effects| peak(&render(&mut mixer(Music::Playing("play".into()), music, effects), SECOND / 4));
    let music: Vec<_> = (0..=10).map(|volume| tune(volume, 10)).collect();
    let effect: Vec<_> = (0..=10).map(|volume| peak(&render_effect(&Cue::new("turn"), volume, SECOND / 4))).collect();
    for peaks in [&music, &effect] {
        assert!(peaks[0] == 0.0 && peaks.is_sorted_by(|quieter, louder| quieter < louder), "{peaks:?}");
    }
    assert_eq!(tune(10, 0), music[10]);
    assert!(!mixer(Music::Playing("play".into()), 0, 0).busy());
}

#[test]
fn paused_music_fades_out_and_resumes_from_the_same_position() {
    let playing = AudioState {
        music: Music::Playing("calm".into()),
        music_volume: 10,
        effects_volume: 10,
        ..AudioState::default()
    };
    let whole = render(&mut mixer(playing.music.clone(), 10, 10), 2 * SECOND);
    let mut mixer = mixer(playing.music.clone(), 10, 10);
    render(&mut mixer, SECOND);
    mixer.set(AudioState { music: Music::Paused, ..playing.clone() });
    let fading = render(&mut mixer, SECOND);
    let heard = fading.iter().rposition(|&sample| sample != 0.0).unwrap() + 1;
    assert!((400..600).contains(&heard) && (fading[0] - whole[SECOND]).abs() < 0.002 && !mixer.busy());
    mixer.set(playing);
    assert_eq!(render(&mut mixer, 2000)[1000..], whole[SECOND + heard..][1000..2000]);
}

#[test]
fn everything_at_once_from_four_seats_does_not_clip() {
    let mut mixer = mixer(Music::Playing("play".into()), 10, 10);
    for _ in 0..30 {
        for cue in (0..4).flat_map(|_| effects()) {
            mixer.start(&cue);
        }
        assert!(peak(&render(&mut mixer, SECOND / 60)) < 0.96);
    }
}

fn start_round(mode: &str, bots: &[&str]) -> (Round, Listener) {
    let players = bots.iter().map(|&bot| Player::Bot(bot.into())).collect();
    let round = Round::start(&Setup { players, ..Setup::new(mode, 1) }, &Library::default()).unwrap();
    let listener = Listener::new(round.mode().category, &copy_games(&round.games()), &[]);
    (round, listener)
}

/// The effects of a whole game, each of which must exist.
fn heard((mut round, mut listener): (Round, Listener)) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    while !round.over() {
        round.step(&[]).unwrap();
        listener.observe(&copy_games(&round.games()));
        names.extend(listener.take().iter().map(|cue| Medium::Sound.shipped().find(|name| *name == cue.name).unwrap()));
    }
    names
}

#[test]
fn game_events_play_their_effects() {
    let lost = heard(start_round("default", &["random"]));
    assert!(lost.is_superset(&["move", "turn", "lock", "alarm", "topout", "lose"].into()), "{lost:?}");
    let won = heard(start_round("versus", &["hard", "random"]));
    assert!(won.is_superset(&["clear", "pop", "win"].into()) && !won.contains("lose"), "{won:?}");
    assert_eq!(heard(start_round("twist", &["solver"])).intersection(&["twist", "win", "lock"].into()).count(), 2);
}

#[test]
fn puzzles_have_the_calm_tune() {
    let tunes = ["default", "classic", "puzzle", "twist", "swirl"].map(|mode| start_round(mode, &[]).1.music());
    assert!(tunes[..2].iter().all(|music| *music == Music::Rotation("play".into())), "{tunes:?}");
    assert!(tunes[2..].iter().all(|music| *music == Music::Playing("calm".into())), "{tunes:?}");
}

#[test]
fn menus_answer_keys_the_demo_is_silent_and_pause_and_mute_stop_the_music() {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    for _ in 0..300 {
        navigator.tick();
    }
    assert_eq!((navigator.cues(), navigator.audio_state(false).music), (vec![], Music::Paused));
    let mut tap = |key| {
        navigator.handle(InputEvent::Press(Key(key)));
        navigator.handle(InputEvent::Release(Key(key)));
        (navigator.cues().first().map(|cue| cue.name.clone()), navigator.audio_state(true))
    };
    for (key, cue, music) in [
        ("Down", Some("menu"), Music::Playing("title".into())),
        ("Up", Some("menu"), Music::Playing("title".into())),
        ("Enter", Some("choose"), Music::Rotation("play".into())),
        ("Down", None, Music::Rotation("play".into())),
        ("Escape", Some("back"), Music::Paused),
    ] {
        let (heard, audio_state) = tap(key);
        assert_eq!((heard.as_deref(), audio_state.music), (cue, music), "{key}");
        assert!(audio_state.music_volume > 0 && audio_state.effects_volume > 0);
    }
    let sounds = tap("Down").1.sounds;
    assert_eq!(tap("M").1, AudioState { music: Music::Paused, music_volume: 0, effects_volume: 0, sounds });
}

#[test]
fn a_recording_of_any_rate_keeps_its_pitch_and_length_and_can_replace_a_shipped_sound() {
    for rate in [8000, 22_050, 44_100, 96_000] {
        let wave = |index| ((index as f32 * 440.0 / rate as f32 * std::f32::consts::TAU).sin() * 30_000.0) as i16;
        let sound = Arc::new(Sound::Recording(Recording { rate, samples: (0..rate / 2).map(wave).collect() }));
        let skin = [(SkinPart::Sound("clear".into()), "beep".into()), (SkinPart::Music, "beep".into())];
        let sounds = SoundBank::default().with(vec![("beep".into(), sound)], &skin);
        let cycles = |music, cue: Option<Cue>| {
            let mut mixer = Mixer::default();
            mixer.set(AudioState { music, music_volume: 10, effects_volume: 10, sounds: sounds.clone() });
            if let Some(cue) = &cue {
                mixer.start(cue);
            }
            render(&mut mixer, 2 * SECOND).windows(2).filter(|pair| pair[0] <= 0.1 && pair[1] > 0.1).count()
        };
        assert_eq!(cycles(Music::Stopped, Some(listener::clear(1))), 220, "{rate}");
        assert!((878..=880).contains(&cycles(Music::Playing("calm".into()), None)), "{rate}");
    }
}

#[test]
fn a_long_game_moves_on_to_another_tune_unless_one_was_chosen() {
    let recording = |level: i16| Arc::new(Sound::Recording(Recording { rate: RATE, samples: vec![level; SECOND] }));
    let first_and_last_sample = |music: Music, skin: &[(SkinPart, String)]| {
        let own = [("tune_counter", 1000), ("tune_cellar", -1000)].map(|(name, level)| (name.into(), recording(level)));
        let mut mixer = Mixer::default();
        mixer.set(AudioState {
            music,
            music_volume: 10,
            effects_volume: 0,
            sounds: SoundBank::default().with(own.into(), skin),
        });
        let ends = Vec::from_iter((0..103).map(|_| render(&mut mixer, SECOND)[SECOND - 1].signum()));
        [ends[0], ends[102]]
    };
    assert_eq!(first_and_last_sample(Music::Rotation("tune_counter".into()), &[]), [1.0, -1.0]);
    assert_eq!(first_and_last_sample(Music::Playing("tune_counter".into()), &[]), [1.0, 1.0]);
    let chosen = [(SkinPart::Music, "tune_cellar".into())];
    assert_eq!(first_and_last_sample(Music::Rotation("tune_counter".into()), &chosen), [-1.0, -1.0]);
}
