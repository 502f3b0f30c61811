use crate::app::input::{InputEvent, Key};
use crate::app::ui::menu::{Item, Menu, MenuAction};
use crate::render::widgets::{MenuRow, ROW_HEIGHT};
use crate::render::{PictureFormat, Rect};

#[test]
fn a_long_menu_scrolls_and_is_clicked_where_it_is_shown() {
    let mut menu = Menu::new(Rect::new(0, 0, 100, 3 * ROW_HEIGHT), Item::list((0..10).map(|number| ("item", number))));
    assert_eq!(menu.handle(InputEvent::Press(Key("Up"))), None);
    assert_eq!(menu.handle(InputEvent::Press(Key("Enter"))), Some(&9));
    assert_eq!(menu.handle(InputEvent::Click(5, 5)), Some(&7));
    assert_eq!(menu.handle(InputEvent::Click(5, 3 * ROW_HEIGHT)), None);
    menu.handle(InputEvent::Scroll(-20));
    assert_eq!(menu.handle(InputEvent::Click(5, ROW_HEIGHT)), Some(&1));
    assert_eq!(menu.handle(InputEvent::Click(50, 3 * ROW_HEIGHT + 2)), None);
    assert_eq!(menu.handle(InputEvent::Click(5, 5)), Some(&2));
}

#[test]
fn only_a_value_is_stepped() {
    let area = Rect::new(0, 0, 200, 2 * ROW_HEIGHT);
    let mut menu = Menu::new(area, vec![Item::new("Start", 0), Item::with_value("Level", 5, 1)]);
    let [less, more] =
        MenuRow { label: "Level", value: Some("5"), arrows: true, ..MenuRow::default() }.layout(area, None).arrows;
    assert_eq!(menu.act(InputEvent::Press(Key("Right"))), None);
    assert_eq!(menu.act(InputEvent::Click(more.x, 0)), Some((&0, MenuAction::Choose)));
    assert_eq!(menu.act(InputEvent::Click(less.x, ROW_HEIGHT)), Some((&1, MenuAction::Step(-1))));
    assert_eq!(menu.act(InputEvent::Press(Key("Right"))), Some((&1, MenuAction::Step(1))));
}

#[test]
fn a_finger_reads_a_row_before_it_chooses_it_and_a_swipe_keeps_the_selection_in_view() {
    let mut menu = Menu::new(Rect::default(), Item::list((0..10).map(|number| ("item", number)))).with_descriptions();
    menu.place(Rect::new(0, 0, 100, 75), PictureFormat { touch_target: Some(25), ..PictureFormat::STANDARD });
    assert_eq!(menu.handle(InputEvent::Click(5, 60)), None);
    assert_eq!(menu.handle(InputEvent::Click(5, 60)), Some(&2));
    for (rows, selected) in [(1, 2), (3, 4), (50, 7), (-50, 2)] {
        assert_eq!(menu.handle(InputEvent::Scroll(rows)), None);
        assert_eq!(menu.selected().unwrap().choice, selected);
    }
}
