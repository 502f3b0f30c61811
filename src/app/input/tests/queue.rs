use crate::app::input::queue::{InputChange, InputQueue};
use crate::engine::Buttons;
use crate::engine::{Click, Spin};

const NONE: Buttons = Buttons::NONE;
const LEFT: Buttons = Buttons::LEFT;
const DROP: Buttons = Buttons::HARD_DROP;

fn after_taps<const FRAMES: usize>(taps: &[Buttons]) -> [Buttons; FRAMES] {
    let mut queue = InputQueue::default();
    queue.waiting.extend(taps.iter().flat_map(|&button| [InputChange::Press(button), InputChange::Release(button)]));
    std::array::from_fn(|_| queue.next_frame(DROP).buttons)
}

#[test]
fn taps_within_a_frame_act_on_the_next() {
    assert_eq!(after_taps(&[LEFT, Buttons::CW, DROP]), [LEFT | Buttons::CW | DROP, NONE]);
}

#[test]
fn taps_that_one_frame_cannot_tell_apart_keep_their_order() {
    assert_eq!(after_taps(&[LEFT, LEFT, DROP]), [LEFT, NONE, LEFT | DROP, NONE]);
    assert_eq!(after_taps(&[LEFT, Buttons::RIGHT]), [LEFT, Buttons::RIGHT, NONE]);
    assert_eq!(after_taps(&[DROP, LEFT]), [DROP, LEFT, NONE]);
}

#[test]
fn a_held_button_stays_down_and_a_quick_second_press_is_seen() {
    let mut queue = InputQueue::default();
    queue.push(InputChange::Press(LEFT));
    assert_eq!([(); 2].map(|()| queue.next_frame(DROP).buttons), [LEFT, LEFT]);
    queue.waiting.extend([InputChange::Release(LEFT), InputChange::Press(LEFT)]);
    assert_eq!([(); 3].map(|()| queue.next_frame(DROP).buttons), [NONE, LEFT, LEFT]);
}

#[test]
fn fast_clicks_get_a_frame_each() {
    let mut queue = InputQueue::default();
    let clicks = [Click::left(1, 2), Click::left(1, 2), Click { x: 3, y: 1, spin: Spin::Clockwise }];
    queue.waiting.extend(clicks.map(InputChange::Click));
    assert_eq!([(); 3].map(|()| queue.next_frame(DROP).click), clicks.map(Some));
    assert_eq!(queue.next_frame(DROP).click, None);
}
