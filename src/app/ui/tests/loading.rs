use std::sync::mpsc;
use std::time::Duration;

use super::{tick, until};
use crate::app::input::{InputEvent, Key};
use crate::app::ui::{Context, Response, Route, loading};
use crate::mods::Library;

#[test]
fn a_slow_load_can_be_left_and_passes_on_the_keys_pressed_meanwhile() {
    let mut context = Context::new(Library::new(None));
    context.set_time_budget(Duration::ZERO);
    let (release, released) = mpsc::channel::<()>();
    let route = loading::then(move || released.recv(), |_, _| Route::Help, &context);
    let Route::Screen(mut screen) = route else { panic!("no screen") };
    let keys = ["Down", "Escape"].map(|key| InputEvent::Press(Key(key)));
    assert!(screen.handle(keys[0], &mut context).is_none() && tick(&mut *screen, &mut context).is_none());
    assert!(matches!(screen.handle(keys[1], &mut context), Some(Response::Back)));
    drop(release);
    assert!(
        matches!(until(|| tick(&mut *screen, &mut context)), Response::Replace(Route::Help, typed) if typed == keys)
    );
}
