//! A private X server with the game running on it. Tests send real key events and check screenshots.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// In the game's home. Unless a test writes it, there is no sound device.
pub const ALSA_CONFIG: &str = "alsa.conf";

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    game: Option<Process>,
    /// A window manager or a compositor.
    manager: Option<Process>,
    _server: Process,
    display: String,
    home: &'a Path,
    window: String,
    #[allow(dead_code, reason = "for the benchmark")]
    pub launched: Instant,
}

pub fn pillbox(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pillbox"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "PILLBOX_PRESENTER"] {
        command.env_remove(variable);
    }
    // Tests keep off the machine's speakers.
    command.env("ALSA_CONFIG_PATH", home.join(ALSA_CONFIG)).env("PULSE_SERVER", home.join("no-server"));
    command.env("PILLBOX_HOME", home).current_dir(home);
    command
}

impl<'a> Desktop<'a> {
    /// The game's window is twice the picture's size, in the top left corner.
    pub fn start(home: &'a Path, presenter: &str, arguments: &[&str]) -> Desktop<'a> {
        fs::write(home.join("window.json"), r#"{"version":1,"width":1280,"height":720}"#).unwrap();
        let mut desktop = Desktop::empty(home);
        desktop.open(desktop.game(presenter).args(arguments));
        desktop.xdotool("windowmove WINDOW 0 0");
        desktop
    }

    pub fn empty(home: &'a Path) -> Desktop<'a> {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x800x24"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let display = format!(":{number}");
        let launched = Instant::now();
        Desktop { game: None, manager: None, _server: server, display, home, window: String::new(), launched }
    }

    pub fn manage(&mut self, manager: &mut Command) {
        manager.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.home).env("HOME", self.home);
        let manager = manager.env_remove("WAYLAND_DISPLAY").stdout(Stdio::null()).stderr(Stdio::null());
        self.manager = Some(Process(manager.spawn().expect("it is installed")));
    }

    pub fn start_weston(&mut self, weston: &mut Command, scale: usize) {
        let screen =
            [format!("--scale={scale}"), format!("--width={}", 1400 / scale), format!("--height={}", 800 / scale)];
        let options = ["--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=wayland"];
        self.manage(weston.args(options).args(screen));
        // Weston 10 crashes if a window's buffers grow while it repaints without a pause, as when its desktop fades in.
        let mut before = None;
        self.until("weston's desktop is at rest", |desktop| {
            std::thread::sleep(Duration::from_millis(400));
            let shot = desktop.until_seen("weston draws", |shot| shot.count(0) + shot.count(0xffffff) < 100_000);
            (before.replace(shot) == before).then_some(())
        });
    }

    pub fn use_wayland(&self, game: &mut Command) {
        game.env_remove("DISPLAY").env("XDG_RUNTIME_DIR", self.home).env("WAYLAND_DISPLAY", "wayland");
    }

    pub fn game(&self, presenter: &str) -> Command {
        let mut game = pillbox(self.home);
        game.env("DISPLAY", &self.display).env("PILLBOX_PRESENTER", presenter);
        game.stderr(File::create(self.home.join("stderr")).unwrap());
        game
    }

    pub fn launch(&mut self, game: &mut Command) {
        self.launched = Instant::now();
        self.game = Some(Process(game.spawn().unwrap()));
    }

    /// Launches the game, and waits for its window on X11.
    pub fn open(&mut self, game: &mut Command) {
        self.launch(game);
        self.window = self.until("the window opens", |desktop| {
            desktop.run("xdotool search --onlyvisible --name ^Pillbox$").lines().next().map(str::to_owned)
        });
        // With no window manager, nothing else gives it the keys.
        self.xdotool("windowfocus --sync WINDOW");
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(name).args(arguments).env("DISPLAY", &self.display).output();
        output.unwrap_or_else(|error| panic!("cannot run {name}: {error}")).stdout
    }

    /// Returns a tool's output. `WINDOW` is replaced by the game's window.
    pub fn run(&self, command: &str) -> String {
        let command = command.replace("WINDOW", &self.window);
        let words: Vec<_> = command.split(' ').collect();
        String::from_utf8(self.tool(words[0], &words[1..])).unwrap()
    }

    pub fn xdotool(&self, command: &str) {
        self.run(&format!("xdotool {command}"));
    }

    pub fn process(&self) -> u32 {
        self.game.as_ref().unwrap().0.id()
    }

    pub fn signal(&self, name: &str) {
        self.run(&format!("kill -s {name} {}", self.process()));
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.home.join("stderr")).unwrap()
    }

    pub fn until<T>(&mut self, what: &str, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = attempt(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}; stderr:\n{}", self.stderr());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    pub fn until_seen(&mut self, what: &str, shows: impl Fn(&Screenshot) -> bool) -> Screenshot {
        self.until(what, |desktop| Screenshot::parse(&desktop.tool("xwd", &["-root", "-silent"])).filter(&shows))
    }

    pub fn until_said(&mut self, text: &str) {
        self.until(&format!("stderr says {text}"), |desktop| desktop.stderr().contains(text).then_some(()));
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.until("the game exits", |desktop| desktop.game.as_mut().unwrap().0.try_wait().unwrap()).code()
    }
}

#[derive(PartialEq)]
pub struct Screenshot {
    width: usize,
    /// As `0RGB`.
    pixels: Vec<u32>,
}

impl Screenshot {
    /// Reads an X window dump. A pixel has four bytes, or three beside a window with colours of its own, as Wine's is.
    fn parse(dump: &[u8]) -> Option<Screenshot> {
        let field = |index: usize| Some(u32::from_be_bytes(*dump.get(4 * index..)?.first_chunk()?) as usize);
        let header = field(0)?;
        let width = field(4)?;
        let big_endian = field(7)? == 1;
        let bytes_per_pixel = field(11)? / 8;
        let bytes_per_line = field(12)?;
        let colors = field(19)?;
        let decode = |bytes: &[u8]| match *bytes {
            [.., red, green, blue] if big_endian => u32::from_be_bytes([0, red, green, blue]),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]),
        };
        let lines = dump.get(header + 12 * colors..)?.chunks_exact(bytes_per_line);
        let pixels = lines.flat_map(|line| line.chunks(bytes_per_pixel).take(width).map(decode));
        Some(Screenshot { width, pixels: pixels.collect() })
    }

    /// The left, top and side of the one solid square of this colour.
    pub fn square(&self, color: u32) -> Option<(usize, usize, usize)> {
        let first = self.pixels.iter().position(|&pixel| pixel == color)?;
        let side = self.pixels[first..].iter().take_while(|&&pixel| pixel == color).count();
        (self.count(color) == side * side).then_some((first % self.width, first / self.width, side))
    }

    /// The left, top, width and height of the box around all that has this colour.
    pub fn bounds(&self, color: u32) -> Option<[usize; 4]> {
        let found: Vec<_> = (0..self.pixels.len()).filter(|&at| self.pixels[at] == color).collect();
        let columns = || found.iter().map(|at| at % self.width);
        let (left, top) = (columns().min()?, found.first()? / self.width);
        Some([left, top, columns().max()? + 1 - left, found.last()? / self.width + 1 - top])
    }

    pub fn count(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    pub fn count_in(&self, (left, top, side): (usize, usize, usize), color: u32) -> usize {
        let rows = self.pixels.chunks(self.width).skip(top).take(side);
        rows.flat_map(|row| row.iter().skip(left).take(side)).filter(|&&pixel| pixel == color).count()
    }
}
