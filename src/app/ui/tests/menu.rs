use crate::app::input::{InputEvent, Key};
use crate::app::ui::menu::{Item, Menu, MenuAction};
use crate::render::Rect;
use crate::render::widgets::{self, ROW_HEIGHT};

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
    let [less, more] = widgets::menu_arrows(area);
    assert_eq!(menu.act(InputEvent::Press(Key("Right"))), None);
    assert_eq!(menu.act(InputEvent::Click(more.x, 0)), Some((&0, MenuAction::Choose)));
    assert_eq!(menu.act(InputEvent::Click(less.x, ROW_HEIGHT)), Some((&1, MenuAction::Step(-1))));
    assert_eq!(menu.act(InputEvent::Press(Key("Right"))), Some((&1, MenuAction::Step(1))));
}
