use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::app::Launch;
use crate::app::input::Key;
use crate::app::navigator::Navigator;
use crate::app::ui::tests::until;
use crate::mods::Library;
use crate::round::Round;
use crate::script::{Player, Setup};

const MODE: &str =
    "return { rules = function(options) return { max_players = options.crowd and 4 or 2 } end, options = {
    crowd = { default = true },
    even = { default = 2, min = 0, max = 9, validate = function(n) if n % 2 == 1 then return 'it is odd' end end },
    lives = { default = 3, min = 1, max = 9, per_player = true },
    word = { default = 'ab', validate = function(word) if #word > 3 then return 'too long' end end },
} }";
const CROWD: SetupRow = SetupRow::Option(0, None);
const EVEN: SetupRow = SetupRow::Option(1, None);
const WORD: SetupRow = SetupRow::Option(3, None);

struct SetupFixture(Navigator);

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("bots")).unwrap();
    fs::write(home.path().join("m.lua"), MODE).unwrap();
    home
}

impl SetupFixture {
    fn open(home: &TempDir, mode: &str) -> SetupFixture {
        let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap();
        navigator.open(Route::FreePlay(mode.into()));
        SetupFixture(navigator)
    }

    fn screen(&mut self) -> &mut GameSetup {
        self.0.screens_of().next().unwrap()
    }

    fn draft(&mut self) -> &Draft {
        &self.screen().draft.value
    }

    fn prompt(&mut self) -> Option<&mut TextPrompt<Draft>> {
        self.0.screens_of().next()
    }

    /// A word that is not a key's name is typed. Returns true if another screen has opened.
    fn on(&mut self, row: SetupRow, words: &str) -> bool {
        if matches!(row, SetupRow::Kick | SetupRow::Seed | SetupRow::Reset) && !self.screen().more {
            self.on(SetupRow::More, "Enter");
        }
        self.screen().menu.select_where(|&found| found == row);
        assert_eq!(self.screen().menu.selected().unwrap().choice, row);
        let events = words.split(' ').flat_map(|word| match Key::named(word) {
            Some(key) => vec![InputEvent::Press(key), InputEvent::Release(key)],
            None => word.chars().map(InputEvent::Type).collect(),
        });
        for event in events {
            self.0.handle(event);
        }
        !self.0.screen_name().ends_with("GameSetup")
    }

    /// The values of all rows but the mix-ins'.
    fn shown(&mut self) -> String {
        let items = self.draft().items(true).into_iter().filter(|item| !matches!(item.choice, SetupRow::Mixin(_)));
        items.filter_map(|item| item.note).collect::<Vec<_>>().join(", ")
    }

    fn quick_setup(&self, mode: &str) -> Setup {
        let context = self.0.context();
        opening::quick_setup(mode, context.choices().of(mode), &context.library)
    }
}

#[test]
fn a_refused_number_is_explained_stops_the_start_and_can_be_stepped_over() {
    let mut setup = SetupFixture::open(&home(), "default");
    assert_eq!(setup.shown(), "0, Medium, Endless, You, As usual, Random");
    let home = home();
    setup = SetupFixture::open(&home, "m");
    setup.on(EVEN, "Right");
    assert!(!setup.on(SetupRow::Start, "Enter"));
    assert_eq!(setup.screen().menu.selected().unwrap().choice, EVEN);
    assert_eq!(setup.screen().note(), Err("option 'even' cannot be '3': it is odd".into()));
    setup.on(EVEN, "Right");
    assert!(setup.on(SetupRow::Start, "Enter"));
}

#[test]
fn refused_text_is_explained_where_it_is_entered_and_changes_nothing() {
    let home = home();
    let mut setup = SetupFixture::open(&home, "m");
    let before = setup.shown();
    for (row, keys, why) in [
        (WORD, "Enter abcd Enter", "too long"),
        (EVEN, "Enter 12 Enter", "from 0 to 9"),
        (SetupRow::Seed, "Enter 4294967296 Enter", "from 0 to 4294967295"),
    ] {
        setup.on(row, keys);
        assert!(setup.prompt().unwrap().entry.error.as_ref().unwrap().contains(why));
        setup.on(row, "Escape");
        assert_eq!((setup.shown(), setup.prompt().is_none()), (before.clone(), true));
    }
}

#[test]
fn seats_follow_the_options_and_each_keeps_its_own_values() {
    let home = home();
    let mut setup = SetupFixture::open(&home, "m");
    setup.on(SetupRow::Seats, "Left");
    setup.on(SetupRow::Option(2, Some(3)), "Left");
    setup.on(SetupRow::Option(2, Some(0)), "Right");
    setup.on(SetupRow::Player(1), "Left Left");
    assert_eq!(setup.shown(), "On, 2, ab, 4, Person, 4, Person, 3, Normal, 3, Normal, 2, As usual, Random");
    setup.on(CROWD, "Enter");
    let round = Round::start(&setup.draft().setup(), &setup.0.context().library).unwrap();
    let seats = crate::replay::Summary::of(&round).seats;
    assert_eq!(Vec::from_iter(seats.iter().map(|seat| &*seat.options["lives"])), ["4", "3"]);
}

#[test]
fn choices_are_remembered_and_those_that_no_longer_fit_fall_back_quietly() {
    let home = home();
    let bot = home.path().join("bots/mine.lua");
    fs::write(&bot, "return { choose = function() end }").unwrap();
    let mut setup = SetupFixture::open(&home, "m");
    setup.on(EVEN, "Right Right");
    setup.on(WORD, "Enter xyz Enter");
    setup.on(SetupRow::Option(2, None), "Right");
    setup.on(SetupRow::Player(0), "Left");
    setup.on(SetupRow::Kick, "Left");
    setup.on(SetupRow::Seed, "Enter 42 Enter Escape");
    assert_eq!(SetupFixture::open(&home, "m").shown(), "On, 4, 4, xyz, 1, Mine (yours), None, 42");
    let quick = setup.quick_setup("m");
    assert_eq!((quick.players, quick.settings.len(), quick.kick), (vec![Player::Human], 3, Some("none".into())));

    fs::write(&bot, "return {").unwrap();
    setup = SetupFixture::open(&home, "m");
    setup.on(SetupRow::Player(0), "Tab");
    assert!(setup.shown().contains("Mine (broken)") && setup.screen().note().unwrap_err().contains("mine.lua:1"));

    fs::remove_file(bot).unwrap();
    fs::write(home.path().join("m.lua"), MODE.replace("> 3", "> 2").replace("lives", "hearts")).unwrap();
    setup = SetupFixture::open(&home, "m");
    assert_eq!((&*setup.shown(), setup.0.context().notices.shown()), ("On, 4, 3, ab, 1, You, None, 42", None));
    setup.on(SetupRow::Reset, "Enter");
    assert_eq!(setup.shown(), "On, 2, 3, ab, 1, You, As usual, Random");
}

#[test]
fn every_shipped_mode_can_start_and_is_offered_only_bots_that_play_it() {
    let context = Context::new(Library::new(None));
    for entry in context.library.list(Kind::Mode) {
        let draft = first_load(&entry.name, ModeChoices::default(), &context)().unwrap().value;
        let offered = ["solver", "easy"].map(|bot| draft.bots.find(Some(bot)).is_some());
        let expected = [entry.name == "twist", !["twist", "slide", "swirl"].contains(&&*entry.name)];
        assert_eq!((draft.error, offered), (None, expected), "{}", entry.name);
    }
}

#[test]
fn mixins_that_suit_the_mode_are_offered_and_remembered_in_one_order() {
    let home = home();
    let tips = home.path().join("tips.lua");
    fs::write(&tips, "return { mixin = true, decides = { 'handling' }, options = { tip = 5 } }").unwrap();
    fs::write(home.path().join("child.lua"), "-- Not a mixin itself.\nreturn { extends = 'tips' }").unwrap();
    let offered =
        |mode| Vec::from_iter(SetupFixture::open(&home, mode).draft().mixins.clone().into_iter().map(|it| it.request));
    let row = |name| SetupRow::Mixin(offered("sprint").iter().position(|offered| offered == name).unwrap());
    assert!(offered("twist").is_empty());
    assert_eq!(
        ["bombs", "flash", "wide", "child"].map(|it| offered("bombs").contains(&it.into())),
        [false, false, true, false]
    );

    let mut setup = SetupFixture::open(&home, "sprint");
    setup.on(row("tips"), "Enter");
    setup.on(row("bombs"), "Right");
    assert_eq!(setup.screen().menu.selected().unwrap().choice, row("bombs"));
    setup.on(row("flash"), "Enter");
    assert!(setup.screen().note().unwrap().ends_with("cannot mix: both decide the tags"));
    assert_eq!(setup.draft().setup().with, ["bombs", "tips"]);
    assert_eq!(setup.draft().mode.name, "Sprint + Bombs + tips");
    assert!(setup.draft().items(true).iter().any(|item| item.label == "Tip"));
    setup.on(SetupRow::Start, "Escape");
    assert_eq!(setup.quick_setup("sprint").with, ["bombs", "tips"]);

    let bombs = row("bombs");
    fs::remove_file(tips).unwrap();
    setup = SetupFixture::open(&home, "sprint");
    assert_eq!((setup.draft().setup().with, &setup.draft().error), (vec!["bombs".into()], &None));
    setup.on(bombs, "Left");
    assert_eq!(setup.draft().mode.name, "Sprint");
}

#[test]
fn changes_show_at_once_and_are_validated_later() {
    let home = home();
    let mut setup = SetupFixture::open(&home, "m");
    setup.0.set_time_budget(Duration::ZERO);
    let settle = |setup: &mut SetupFixture| {
        until(|| {
            setup.0.poll();
            (!setup.screen().draft.is_loading() && setup.prompt().is_none()).then_some(())
        });
    };
    setup.on(EVEN, "Right Right Right");
    assert!(setup.shown().starts_with("On, 5, "));
    settle(&mut setup);
    assert_eq!(setup.screen().note(), Err("option 'even' cannot be '5': it is odd".into()));
    setup.on(SetupRow::Reset, "Enter");
    setup.on(CROWD, "Enter");
    settle(&mut setup);
    setup.on(WORD, "Enter xyz Enter");
    settle(&mut setup);
    assert!(setup.shown().starts_with("Off, 2, 3, xyz, ") && setup.prompt().is_none());
}

#[test]
fn a_saved_script_closes_the_prompt_of_its_old_rows() {
    let home = home();
    let mut setup = SetupFixture::open(&home, "m");
    setup.on(WORD, "Enter xyz");
    fs::write(home.path().join("m.lua"), MODE.replace("'ab'", "'c'")).unwrap();
    assert_eq!([setup.0.poll(), setup.0.poll()], [false, true]);
    assert!(setup.prompt().is_none() && setup.shown().starts_with("On, 2, 3, c, "));
}
