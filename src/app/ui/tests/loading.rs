use std::sync::mpsc;
use std::time::Duration;

use super::until;
use crate::app::input::{Event, Key};
use crate::app::screens::Title;
use crate::app::ui::{Context, Go, loading};
use crate::mods::Library;

#[test]
fn a_slow_load_can_be_left_and_passes_on_the_keys_pressed_meanwhile() {
    let mut context = Context { time_budget: Duration::ZERO, ..Context::new(Library::new(None)) };
    let (release, released) = mpsc::channel::<()>();
    let go = loading::then(move || released.recv(), |_, context| Box::new(Title::new(context)), &context);
    let Go::To(mut screen) = go else { panic!("no screen") };
    let keys = ["Down", "Escape"].map(|key| Event::Press(Key(key)));
    assert!(screen.handle(keys[0], &mut context).is_none() && screen.tick(&mut context).is_none());
    assert!(matches!(screen.handle(keys[1], &mut context), Some(Go::Back)));
    drop(release);
    assert!(matches!(until(|| screen.tick(&mut context)), Go::Instead(_, typed) if typed == keys));
}
