use std::fs;

use tempfile::TempDir;

use super::*;
use crate::app::ui::tests::until;
use crate::round::Round;
use crate::script::Player;

const MODE: &str =
    "return { rules = function(options) return { max_players = options.crowd and 4 or 2 } end, options = {
    crowd = { default = true },
    even = { default = 2, min = 0, max = 9, validate = function(n) if n % 2 == 1 then return 'it is odd' end end },
    lives = { default = 3, min = 1, max = 9, per_player = true },
    word = { default = 'ab', validate = function(word) if #word > 3 then return 'too long' end end },
} }";
const CROWD: Row = Row::Option(0, None);
const EVEN: Row = Row::Option(1, None);
const WORD: Row = Row::Option(3, None);

struct Desk {
    context: Context,
    screen: GameSetup,
}

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("bots")).unwrap();
    fs::write(home.path().join("m.lua"), MODE).unwrap();
    home
}

fn loaded(mode: &str, context: &Context) -> GameSetup {
    let (draft, watch) = first_load(mode, context.choices.of(mode), context)().unwrap();
    GameSetup::new(draft, watch, context)
}

impl Desk {
    fn open(home: &TempDir, mode: &str) -> Desk {
        let context = Context::new(Library::new(Some(home.path().into())));
        Desk { screen: loaded(mode, &context), context }
    }

    /// Words that are no key's name are typed.
    fn on(&mut self, row: Row, words: &str) -> Option<Go> {
        if matches!(row, Row::Kick | Row::Seed | Row::Reset) && !self.screen.more {
            self.on(Row::More, "Enter");
        }
        self.screen.menu.select_where(|&found| found == row);
        assert_eq!(self.screen.menu.selected().unwrap().choice, row);
        let events = words.split(' ').flat_map(|word| {
            Key::named(word).map_or_else(|| word.chars().map(Event::Type).collect(), |key| vec![Event::Press(key)])
        });
        events.fold(None, |_, event| self.screen.handle(event, &mut self.context))
    }

    /// The values of all rows but the mix-ins'.
    fn shown(&self) -> String {
        let items = self.screen.draft.items(true).into_iter().filter(|item| !matches!(item.choice, Row::Mixin(_)));
        items.filter_map(|item| item.note).collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn a_refused_number_is_explained_stops_the_start_and_can_be_stepped_over() {
    let mut desk = Desk::open(&home(), "default");
    assert_eq!(desk.shown(), "0, Medium, Endless, You, The mode's own, Random");
    let home = home();
    desk = Desk::open(&home, "m");
    desk.on(EVEN, "Right");
    assert!(desk.on(Row::Start, "Enter").is_none());
    assert_eq!(desk.screen.menu.selected().unwrap().choice, EVEN);
    assert_eq!(desk.screen.note(), Err("option 'even' cannot be '3': it is odd".into()));
    desk.on(EVEN, "Right");
    assert!(desk.on(Row::Start, "Enter").is_some());
}

#[test]
fn refused_text_is_explained_where_it_is_entered_and_changes_nothing() {
    let home = home();
    let mut desk = Desk::open(&home, "m");
    let before = desk.shown();
    for (row, keys, why) in [
        (WORD, "Enter abcd Enter", "too long"),
        (EVEN, "Enter 12 Enter", "from 0 to 9"),
        (Row::Seed, "Enter 4294967296 Enter", "from 0 to 4294967295"),
    ] {
        desk.on(row, keys);
        assert!(desk.screen.entry.as_ref().unwrap().1.complaint.as_ref().unwrap().contains(why));
        desk.on(row, "Escape");
        assert_eq!((desk.shown(), desk.screen.entry.is_none()), (before.clone(), true));
    }
}

#[test]
fn seats_follow_the_options_and_each_keeps_its_own_values() {
    let home = home();
    let mut desk = Desk::open(&home, "m");
    desk.on(Row::Seats, "Left");
    desk.on(Row::Option(2, Some(3)), "Left");
    desk.on(Row::Option(2, Some(0)), "Right");
    desk.on(Row::Player(1), "Left Left");
    assert_eq!(desk.shown(), "On, 2, ab, 4, Person, 4, Person, 3, Normal, 3, Normal, 2, The mode's own, Random");
    desk.on(CROWD, "Enter");
    let round = Round::start(&desk.screen.draft.setup(), &desk.context.library).unwrap();
    let seats = crate::replay::Summary::of(&round).seats;
    assert_eq!(Vec::from_iter(seats.iter().map(|seat| &*seat.options["lives"])), ["4", "3"]);
}

#[test]
fn choices_are_remembered_and_those_that_no_longer_fit_fall_back_quietly() {
    let home = home();
    let bot = home.path().join("bots/mine.lua");
    fs::write(&bot, "return { choose = function() end }").unwrap();
    let mut desk = Desk::open(&home, "m");
    desk.on(EVEN, "Right Right");
    desk.on(WORD, "Enter xyz Enter");
    desk.on(Row::Option(2, None), "Right");
    desk.on(Row::Player(0), "Left");
    desk.on(Row::Kick, "Left");
    desk.on(Row::Seed, "Enter 42 Enter Escape");
    assert_eq!(Desk::open(&home, "m").shown(), "On, 4, 4, xyz, 1, Mine (yours), None, 42");
    let quick = at_once("m", desk.context.choices.of("m"), &desk.context.library);
    assert_eq!((quick.players, quick.settings.len(), quick.kick), (vec![Player::Human], 3, Some("none".into())));

    fs::write(&bot, "return {").unwrap();
    desk = Desk::open(&home, "m");
    desk.on(Row::Player(0), "Tab");
    assert!(desk.shown().contains("Mine (broken)") && desk.screen.note().unwrap_err().contains("mine.lua:1"));

    fs::remove_file(bot).unwrap();
    fs::write(home.path().join("m.lua"), MODE.replace("> 3", "> 2").replace("lives", "hearts")).unwrap();
    desk = Desk::open(&home, "m");
    assert_eq!((&*desk.shown(), desk.context.notices.shown()), ("On, 4, 3, ab, 1, You, None, 42", None));
    desk.on(Row::Reset, "Enter");
    assert_eq!(desk.shown(), "On, 2, 3, ab, 1, You, The mode's own, Random");
}

#[test]
fn every_shipped_mode_can_start_and_is_offered_only_bots_that_play_it() {
    let context = Context::new(Library::new(None));
    for entry in context.library.list(Kind::Mode) {
        let draft = loaded(&entry.name, &context).draft;
        let offered = ["solver", "easy"].map(|bot| draft.bots.find(Some(bot)).is_some());
        let expected = [entry.name == "twist", !["twist", "slide", "swirl"].contains(&&*entry.name)];
        assert_eq!((draft.fault, offered), (None, expected), "{}", entry.name);
    }
}

#[test]
fn mixins_that_suit_the_mode_are_offered_and_remembered_in_one_order() {
    let home = home();
    let tips = home.path().join("tips.lua");
    fs::write(&tips, "return { mixin = true, decides = { 'handling' }, options = { tip = 5 } }").unwrap();
    fs::write(home.path().join("child.lua"), "-- Not a mixin itself.\nreturn { extends = 'tips' }").unwrap();
    let offered = |mode| Vec::from_iter(Desk::open(&home, mode).screen.draft.mixins.into_iter().map(|it| it.request));
    let row = |name| Row::Mixin(offered("sprint").iter().position(|offered| offered == name).unwrap());
    assert!(offered("twist").is_empty());
    assert_eq!(
        ["bombs", "flash", "wide", "child"].map(|it| offered("bombs").contains(&it.into())),
        [false, false, true, false]
    );

    let mut desk = Desk::open(&home, "sprint");
    desk.on(row("tips"), "Enter");
    desk.on(row("bombs"), "Right");
    assert_eq!(desk.screen.menu.selected().unwrap().choice, row("bombs"));
    desk.on(row("flash"), "Enter");
    assert!(desk.screen.note().unwrap().ends_with("cannot mix: both decide the tags"));
    assert_eq!(desk.screen.draft.setup().with, ["bombs", "tips"]);
    assert_eq!(desk.screen.draft.mode.name, "Sprint + Bombs + tips");
    assert!(desk.screen.draft.items(true).iter().any(|item| item.label == "Tip"));
    desk.on(Row::Start, "Escape");
    assert_eq!(at_once("sprint", desk.context.choices.of("sprint"), &desk.context.library).with, ["bombs", "tips"]);

    let bombs = row("bombs");
    fs::remove_file(tips).unwrap();
    desk = Desk::open(&home, "sprint");
    assert_eq!((desk.screen.draft.setup().with, &desk.screen.draft.fault), (vec!["bombs".into()], &None));
    desk.on(bombs, "Left");
    assert_eq!(desk.screen.draft.mode.name, "Sprint");
}

#[test]
fn changes_show_at_once_and_their_trial_follows() {
    let home = home();
    let mut desk = Desk::open(&home, "m");
    desk.context.time_budget = std::time::Duration::ZERO;
    let settle = |Desk { screen, context }: &mut Desk| {
        until(|| {
            screen.poll(context);
            (!screen.revising.is_pending()).then_some(())
        });
    };
    desk.on(EVEN, "Right Right Right");
    assert!(desk.shown().starts_with("On, 5, "));
    settle(&mut desk);
    assert_eq!(desk.screen.note(), Err("option 'even' cannot be '5': it is odd".into()));
    desk.on(Row::Reset, "Enter");
    desk.on(CROWD, "Enter");
    settle(&mut desk);
    desk.on(WORD, "Enter xyz Enter");
    settle(&mut desk);
    assert!(desk.shown().starts_with("Off, 2, 3, xyz, ") && desk.screen.entry.is_none());
}
