use super::*;
use crate::app::input::Key;
use crate::app::ui::tests::{poll, until};
use crate::mods::Library;

/// How many rows the list shows in the standard format.
const ROWS: usize = 17;

#[test]
fn only_the_modes_in_view_are_loaded() {
    let home = tempfile::tempdir().unwrap();
    let write = |number: u32, name: &str| {
        let source = format!("return {{ name = '{name} {number}' }}");
        std::fs::write(home.path().join(format!("m{number}.lua")), source).unwrap();
    };
    for number in 100..200 {
        write(number, "Mode");
    }
    let mut context = Context::new(Library::new(Some(home.path().into())));
    let mut modes = Modes::new(None, &context);
    let view = |modes: &Modes| (modes.in_view.len(), modes.menu.selected().unwrap().label.clone());
    modes.handle(InputEvent::Press(Key("Up")), &mut context);
    assert_eq!(view(&modes), (ROWS, "Mode 199".into()));

    write(199, "Renamed");
    assert_eq!([poll(&mut modes, &mut context), poll(&mut modes, &mut context)], [false, true]);
    write(0, "First");
    assert!(poll(&mut modes, &mut context));
    assert_eq!(view(&modes), (ROWS, "Renamed 199".into()));
    modes.handle(InputEvent::Scroll(-50), &mut context);
    assert_eq!(view(&modes), (ROWS, "Mode 149".into()));
}

#[test]
fn the_list_stays_responsive_while_its_modes_load_and_then_shows_them() {
    let mut context = Context::new(Library::new(None));
    context.set_time_budget(Duration::ZERO);
    let mut modes = Modes::new(None, &context);
    modes.handle(InputEvent::Press(Key("Down")), &mut context);
    modes.draw(&mut Surface::new(), &context);
    assert_eq!(modes.selected(), 1);
    until(|| {
        poll(&mut modes, &mut context);
        let all_in_view = modes.menu.rows().all(|(row, _)| modes.described(*modes.menu.choice(row)).is_some());
        (all_in_view && modes.preview.is_some()).then_some(())
    });
    assert_eq!(modes.preview.unwrap().summary.mode, modes.installed.entries[1].name);
}
