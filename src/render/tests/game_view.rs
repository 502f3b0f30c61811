use super::{changed, encloses, game};
use crate::engine::{Command, Event, Rules};
use crate::render::{Art, GameView, Look, Scene, Surface, layout};

fn picture(view: &GameView, scene: &Scene) -> Surface {
    let mut surface = Surface::new();
    view.draw(scene, &Art::standard(), &mut surface);
    surface
}

fn plain_picture(view: &GameView) -> Surface {
    picture(view, &view.scene(Look::default()))
}

#[test]
fn only_an_observed_frame_starts_animations_and_a_cut_ends_them() {
    // A shake moves only the cells, so the bottle needs one.
    let calm = game(Rules::default(), ".. .. Ro .. .. .. .. ..");
    let mut shaken = calm.clone();
    shaken.events.push(Event::TopOut);
    let at_rest = plain_picture(&GameView::new(String::new(), vec![calm]));

    let mut view = GameView::new(String::new(), Vec::new());
    view.replace(vec![shaken.clone()]);
    assert_eq!(changed(&at_rest, &plain_picture(&view)), None);
    view.observe(vec![shaken]);
    assert!(changed(&at_rest, &plain_picture(&view)).is_some());
    view.cut_to(1);
    assert_eq!(changed(&at_rest, &plain_picture(&view)), None);
}

#[test]
fn marks_are_drawn_on_their_own_seat_and_leave_no_trace() {
    let view = GameView::new(String::new(), vec![game(Rules::default(), ""); 2]);
    let scene = view.scene(Look::default());
    let plain = picture(&view, &scene);
    let marks = [Command::Rect { x: 2.0, y: 2.0, width: 1.0, height: 1.0, color: [255; 4] }];
    for seat in 0..2 {
        let marked = picture(&view, &Scene { marks: Some((seat, &marks)), ..scene });
        assert!(encloses(layout::seats(&scene)[seat].grid, changed(&plain, &marked).unwrap()));
    }
    assert_eq!(changed(&plain, &picture(&view, &scene)), None);
}
