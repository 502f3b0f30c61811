//! A mode's questions and its own buttons, in the window.

use super::debugging::Desk;
use super::layouts::LayoutCheck;
use super::quest::{self, resume};
use super::{click, shows, texts};
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::engine::{ModeQuestion, Phase};
use crate::replay::Replay;

/// Asks after each capsule, and scores the answer's number.
const SHOP: &str = r#"return {
  extends = "default", rules = { ready_delay = 0, max_players = 4 },
  on_settle = function(game)
    game:ask({ title = "The shop", choices = CHOICES }, function(_, number) game.score = 10 * game.score + number end)
  end,
}"#;
const WARES: &str = r#"{ { name = "Tonic", text = "Capsules fall more slowly for the rest of the run.", picture = "R* Yo" },
  { name = "Sold out", enabled = false, text = "Come back later.", picture = "star" }, "Nothing" }"#;

fn asking(choices: &str, players: &[&str]) -> Desk {
    let mut desk = Desk::seating(&SHOP.replace("CHOICES", choices), players);
    drop_capsule(&mut desk);
    desk.wait(ModeQuestion::QUIET_FRAMES + 1);
    desk
}

fn drop_capsule(desk: &mut Desk) {
    for frame in 0.. {
        assert!(frame < 600, "no question has opened");
        if desk.round().game(0).phase() == Phase::Asking {
            return;
        }
        if desk.round().game(0).phase() == Phase::Control {
            desk.tap(&["Space"]);
        }
        desk.wait(2);
    }
}

fn press(desk: &mut Desk, keys: &[&'static str]) {
    quest::press(&mut desk.navigator, keys);
}

#[test]
fn keys_select_and_take_a_card_but_not_a_disabled_one() {
    for (keys, score) in [
        (&["Space"][..], 1),
        (&["Enter"], 1),
        (&["Up", "X"], 3),
        (&["Right", "Down", "Enter"], 3),
        (&["Right", "Space"], 0),
        (&["Right", "Enter"], 0),
    ] {
        let mut desk = asking(WARES, &["human"]);
        assert!(shows(&desk.navigator, "The shop") && shows(&desk.navigator, "Space Take"));
        press(&mut desk, keys);
        let game = desk.round().game(0);
        assert_eq!((game.score(), game.question().is_some()), (score, score == 0), "{keys:?}");
    }
}

#[test]
fn a_press_that_was_meant_for_the_capsule_takes_nothing() {
    let mut desk = Desk::new(&SHOP.replace("CHOICES", WARES));
    drop_capsule(&mut desk);
    press(&mut desk, &["Space", "X", "Enter"]);
    click(&mut desk.navigator, "Nothing");
    desk.wait(2);
    assert_eq!(desk.round().game(0).phase(), Phase::Asking);
}

#[test]
fn a_click_answers_and_the_answers_survive_continue_and_replay() {
    let mut desk = asking(WARES, &["human"]);
    for card in ["Sold out", "Nothing"] {
        click(&mut desk.navigator, card);
        desk.wait(2);
    }
    assert_eq!(desk.round().game(0).score(), 3);
    drop_capsule(&mut desk);
    desk.wait(600);
    press(&mut desk, &["Left"]);
    desk.navigator.close();

    desk.navigator = quest::launch(desk.home.path(), Launch::Title);
    resume(&mut desk.navigator);
    assert!(shows(&desk.navigator, "The shop"));
    press(&mut desk, &["Space"]);
    assert_eq!(desk.round().game(0).score(), 33);
    quest::verify(&Replay::of(desk.round()).unwrap());
}

#[test]
fn the_cards_fit_every_display() {
    let many = |count: usize, words: usize| {
        let text = "Viruses in the top row count double. ".repeat(6);
        let card =
            |number| format!("{{ name = 'Bitter tonic {number}', text = '{}', picture = 'star' }}", &text[..words]);
        format!("{{ {} }}", Vec::from_iter((1..=count).map(card)).join(", "))
    };
    let mut layouts = LayoutCheck::default();
    for (name, choices) in
        [("wares", WARES.into()), ("one", many(1, 200)), ("five", many(5, 70)), ("twelve", many(12, 100))]
    {
        for seats in [1, 2, 4] {
            let mut desk = asking(&choices, &["human", "human", "human", "human"][..seats]);
            layouts.check(&format!("question_{name}_{seats}"), &mut desk.navigator);
        }
    }
}

#[test]
fn a_click_on_a_drawn_button_presses_its_action() {
    let mut desk = Desk::new(
        r#"return { extends = "default", rules = { ready_delay = 0 }, actions = { buy = "B" },
          on_action = function(game) game.score = game.score + 5 end,
          draw = function(_, canvas)
            local screen = canvas.screen
            canvas:text("Buy it", screen.x + 0.25, screen.y + 0.25)
            canvas:button("buy", screen.x, screen.y, 3, 1)
          end }"#,
    );
    desk.wait(70);
    let (_, label) = texts(&desk.navigator).into_iter().find(|(text, _)| text == "Buy it").unwrap();
    assert_eq!((label.x, label.y), (4, 4), "canvas.screen begins at the picture's corner");
    for x in [47, 48] {
        desk.navigator.handle(InputEvent::Click(x, 15));
        desk.wait(3);
    }
    assert_eq!(desk.round().game(0).score(), 5);
}
