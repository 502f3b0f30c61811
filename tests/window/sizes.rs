//! The window's size and place on a screen of 1400 by 800, under X11 and Wayland.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::desktop::{Desktop, Screenshot};
use crate::{MAGENTA, MODE, home_with};

/// Returns the window's left, top, width and height.
fn geometry(desktop: &Desktop) -> [i32; 4] {
    let report = desktop.run("xwininfo -id WINDOW");
    ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"]
        .map(|label| report.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap().trim().parse().unwrap())
}

fn remembered(home: &Path) -> [u64; 2] {
    let json: serde_json::Value = serde_json::from_slice(&fs::read(home.join("window.json")).unwrap()).unwrap();
    ["width", "height"].map(|name| json[name].as_u64().unwrap())
}

/// The marked cell is 16 of the picture's 640 pixels wide, and each of its edges may be blended.
fn drawn_at(width: usize) -> impl Fn(&Screenshot) -> bool {
    move |shot| shot.bounds(MAGENTA).is_some_and(|[_, _, side, _]| (width / 40 - 1..=width / 40).contains(&side))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_opens_centred_on_most_of_the_screen_at_any_scale_factor() {
    for scale in ["1", "1.5", "2"] {
        let home = home_with(MODE);
        let mut desktop = Desktop::empty(home.path());
        desktop.open(desktop.game("softbuffer").env("WINIT_X11_SCALE_FACTOR", scale));
        let found = geometry(&desktop);
        assert!(found.iter().zip([105, 65, 1190, 669]).all(|(found, right)| found.abs_diff(right) <= 1), "{found:?}");
        assert!(desktop.run("xprop -id WINDOW WM_CLASS").contains("\"pillbox\""));
    }
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_size_is_remembered_but_not_that_of_a_maximised_or_fullscreen_window() {
    let home = home_with(MODE);
    let mut desktop = Desktop::empty(home.path());
    desktop.manage(&mut Command::new("openbox"));
    desktop.until("openbox starts", |desktop| desktop.run("wmctrl -m").contains("Openbox").then_some(()));
    let enlargements = [
        "wmctrl -i -r WINDOW -b add,maximized_vert,maximized_horz",
        "wmctrl -i -r WINDOW -b add,fullscreen",
        "xdotool key F11",
    ];
    for enlarge in [None].into_iter().chain(enlargements.map(Some)) {
        desktop.open(desktop.game("softbuffer").args(["play", "marked.lua"]));
        let width = if let Some(enlarge) = enlarge {
            desktop.until_seen("it opens as it was left", drawn_at(900));
            desktop.run(enlarge);
            1380
        } else {
            desktop.xdotool("windowsize WINDOW 900 600");
            900
        };
        desktop.until_seen("the picture fills the window", |shot| drawn_at(width)(shot) || drawn_at(width + 20)(shot));
        desktop.run("wmctrl -i -c WINDOW");
        assert_eq!((desktop.exit_code(), remembered(home.path())), (Some(0), [900, 600]), "{enlarge:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn on_wayland_the_window_takes_most_of_the_screen_at_scales_1_and_2() {
    for (scale, presenter, size) in
        [(1, "softbuffer", [1190, 669]), (2, "softbuffer", [595, 335]), (2, "pixels", [595, 335])]
    {
        let home = home_with(MODE);
        let home = home.path();
        let mut desktop = Desktop::empty(home);
        desktop.start_weston(&mut Command::new("weston"), scale);
        let mut game = desktop.game(presenter);
        desktop.use_wayland(&mut game);
        desktop.launch(game.args(["play", "marked.lua"]));
        let shot = desktop.until_seen("the picture fills the window", drawn_at(1190));

        let [left, top, ..] = shot.bounds(MAGENTA).unwrap();
        // Weston adds up X's movements, at times from a wrong start. The screen's edges bring the two pointers together.
        desktop.xdotool("mousemove 1399 799 sleep 0.1 mousemove 0 0 sleep 0.1");
        desktop.xdotool(&format!("mousemove {} {} sleep 0.3 click 1", left + 75, top + 165));
        desktop.until_said("clicked 3,6");
        desktop.signal("TERM");
        assert_eq!((desktop.exit_code(), remembered(home)), (Some(0), size));
        assert!(!desktop.stderr().contains("GPU"), "{}", desktop.stderr());
    }
}
