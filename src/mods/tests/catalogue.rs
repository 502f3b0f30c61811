use crate::mods::assets::shipped_sounds;
use crate::mods::catalogue::Catalogue;
use crate::mods::{Kind, catalogue};
use crate::script::{BotRequest, Setting};

#[test]
fn everything_that_the_catalogue_names_is_shipped() {
    let all = catalogue();
    let modes = [
        &all.default_mode,
        &all.multiplayer_mode,
        &all.tutorial_mode,
        &all.mode_after_tutorial,
        &all.practice_mode,
        &all.puzzle_mode,
        &all.training_mode,
        &all.demo_mode,
    ];
    for mode in modes.into_iter().chain(all.title.iter().map(|entry| &entry.mode)) {
        assert!(Kind::Mode.shipped(mode).is_some(), "{mode}");
    }
    let bots = [&all.opponent_bot, &all.hint_bot, &all.demo_bot];
    let bots = bots.into_iter().chain(&all.exploring_capsule_bots).chain(&all.exploring_tile_bots);
    for bot in bots
        .into_iter()
        .chain(&all.first_bots)
        .chain(all.ladder.rungs.iter().chain(&all.ladder.others).map(|rated| &rated.bot))
    {
        assert!(Kind::Bot.shipped(BotRequest::of(bot).file).is_some(), "{bot}");
    }
    let tunes = [&all.menu_tune, &all.play_tune, &all.calm_tune];
    let sounds = shipped_sounds();
    for tune in tunes.into_iter().chain(&all.tune_rotation).chain(all.tunes.iter().map(|tune| &tune.name)) {
        assert!(sounds.iter().any(|(name, _)| name == tune), "{tune}");
    }
    for option in all.demo_options.iter().chain(&all.ladder.options) {
        assert!(option.parse::<Setting>().is_ok(), "{option}");
    }
}

#[test]
fn a_mistake_in_the_catalogue_is_named() {
    let source = include_str!("../../../scripts/catalogue.toml");
    let error = |from, to| Catalogue::parse(&source.replace(from, to)).unwrap_err();
    assert_eq!(error("[demo]", "[demos]"), "[demo] is missing");
    assert_eq!(error("hint =", "hints ="), "'hint' must be given as text");
    assert_eq!(error("\"easy\"", "1"), "'first' must be given as a list of texts");
    assert_eq!(error("rating =", "rated ="), "'rungs' must list at least one bot, each with its name and rating");
}
