//! A [`GameView`] with its sound, the controls of the people at this machine, and their key help.

use super::point_to_place::PointToPlace;
use crate::app::input::{Controls, Help, InputEvent, Key, KeyButton, TouchStyle};
use crate::app::sound::{Cue, Listener, Music};
use crate::app::ui::Context;
use crate::engine::{Buttons, Click, Game, Input, Spin, Status};
use crate::render::{ButtonGroup, CutSceneClick, GameView, Look, PictureFormat, Rect, Scene, TouchButton};
use crate::script::{MAX_SEATS, ModeInfo, Player};

/// Frames from a game's end to the menu of its results.
pub const RESULTS_DELAY: u32 = 60;
const ADVISED_CAPSULES: u32 = 3;

/// A key for something that is not one of the game's buttons, such as a hint.
struct ExtraKey {
    letter: &'static str,
    meaning: &'static str,
    /// One key on the keyboard and one button on each pad. None of them controls a seat.
    keys: Vec<Key>,
}

/// This owns no round. A screen asks for the next inputs, steps its own round, and passes the games back.
pub struct GameOnScreen {
    pub view: GameView,
    pub point_to_place: PointToPlace,
    /// The part of the picture that the game is drawn and clicked in, if not all of it.
    pub area: Option<Rect>,
    mode: ModeInfo,
    /// How many of the view's games belong to the round. Any after them are only shown, and are not heard.
    seats: usize,
    people: Vec<usize>,
    format: PictureFormat,
    listener: Listener,
    controls: Controls,
    help: Help,
    /// The mode's descriptions of each seat's buttons when `help` was built.
    meanings: Vec<Vec<(Buttons, String)>>,
    extra_key: Option<ExtraKey>,
    /// What the help calls the key that would pause, on a screen where it does something else.
    pause_meaning: Option<&'static str>,
    active_pads: [bool; Key::PADS],
    uses_touch: bool,
    /// The setting that replaces gestures with buttons.
    steers_with_buttons: bool,
    /// The style for which `help` and `touch_buttons` were built.
    touch_style: TouchStyle,
    touch_buttons: Vec<TouchButton>,
    /// The key that each of `touch_buttons` presses.
    touch_keys: Vec<Key>,
    pointer: Option<(i32, i32)>,
    /// The seat and the card that a finger has tapped once.
    tapped_choice: Option<(usize, usize)>,
    /// Whether a question was open on the touched seat when `help` was built.
    was_asking: bool,
}

/// Returns the seats that people play.
pub fn seats_of_people(players: &[Player]) -> Vec<usize> {
    (0..players.len()).filter(|&seat| players[seat] == Player::Human).collect()
}

impl GameOnScreen {
    /// `people` are the seats that are controlled from this machine. All sound effects of these seats are played.
    pub fn new(mode: &ModeInfo, games: Vec<Game>, people: &[usize], context: &Context) -> GameOnScreen {
        let controls = Controls::new(people, mode, &context.settings, &context.devices.caps);
        let active_pads = context.devices.active_pads;
        let mut game = GameOnScreen {
            area: None,
            mode: mode.clone(),
            seats: games.len(),
            people: people.to_vec(),
            format: PictureFormat::STANDARD,
            listener: Listener::new(mode.category, &games, people),
            help: controls.help(mode, &games, active_pads),
            meanings: games.iter().map(|game| game.display.meanings.clone()).collect(),
            controls,
            extra_key: None,
            pause_meaning: None,
            active_pads,
            uses_touch: context.devices.uses_touch,
            steers_with_buttons: context.settings.touch_buttons,
            touch_style: TouchStyle::Gestures,
            touch_buttons: Vec::new(),
            touch_keys: Vec::new(),
            pointer: None,
            tapped_choice: None,
            was_asking: false,
            point_to_place: PointToPlace::new(mode, &context.settings),
            view: GameView::new(mode.title(), games),
        };
        game.rebuild_help();
        game
    }

    /// Sets the picture that the game is drawn and clicked in. It is the standard one until this is called.
    pub fn set_format(&mut self, format: PictureFormat) {
        self.format = format;
    }

    /// Returns false if the game needs the standard picture. A finger cannot hit a menu's rows in that picture, so on a
    /// touch screen a game under a menu never needs it.
    pub fn fits_any_format(&self, is_under_menu: bool) -> bool {
        self.view.fits_any_format() || ((is_under_menu || self.is_asking()) && self.uses_touch)
    }

    pub fn format(&self) -> PictureFormat {
        self.format
    }

    pub fn uses_touch(&self) -> bool {
        self.uses_touch
    }

    /// Picks unused keys for an extra action, preferring the key labelled `letter`, and adds them to the help.
    pub fn add_extra_key(&mut self, letter: &'static str, meaning: &'static str) {
        self.extra_key = Some(ExtraKey { letter, meaning, keys: Vec::new() });
        self.rebuild_help();
    }

    pub fn is_extra_key(&self, key: Key) -> bool {
        self.extra_key.as_ref().is_some_and(|extra| extra.keys.contains(&key))
    }

    pub fn rename_pause(&mut self, meaning: &'static str) {
        self.pause_meaning = Some(meaning);
        self.rebuild_help();
    }

    pub fn follow_settings(&mut self, context: &Context) {
        self.controls.follow_settings(&self.mode, &context.settings, &context.devices.caps);
        self.point_to_place.follow_settings(&self.mode, &context.settings);
        self.active_pads = context.devices.active_pads;
        self.uses_touch = context.devices.uses_touch;
        self.steers_with_buttons = context.settings.touch_buttons;
        self.rebuild_help();
    }

    fn rebuild_help(&mut self) {
        let caps = self.controls.caps();
        self.help = self.controls.help(&self.mode, self.games(), self.active_pads);
        self.meanings = self.games().iter().map(|game| game.display.meanings.clone()).collect();
        if let Some(extra) = &mut self.extra_key {
            extra.keys = self.controls.free_keys(caps.key_for_letter(extra.letter));
            self.help.add(&extra.keys, extra.meaning, caps);
        }
        if let Some(meaning) = self.pause_meaning {
            self.help.rename_pause(meaning);
        }
        self.rebuild_touch_buttons();
    }

    fn rebuild_touch_buttons(&mut self) {
        self.touch_style = self.current_style();
        self.was_asking = self.is_asking();
        let mut buttons = Vec::new();
        if self.uses_touch {
            buttons.push(KeyButton::new(Key::ESCAPE, self.pause_meaning.unwrap_or("Pause"), ButtonGroup::Pause));
        }
        if self.uses_touch && !self.was_asking {
            if let Some(game) = self.controls.touched_seat().map(|seat| &self.view.games()[seat]) {
                buttons.extend(self.touch_style.buttons(game, &self.mode.actions));
                if !self.active_pads.contains(&true) {
                    self.help.use_touch(self.touch_style, &buttons, game, &self.mode);
                }
            }
            if let Some(extra) = &self.extra_key
                && let Some(&key) = extra.keys.first()
            {
                buttons.push(KeyButton::new(key, extra.meaning, ButtonGroup::Action));
            }
        }
        self.touch_keys = buttons.iter().map(|button| button.key).collect();
        self.touch_buttons.clear();
        for KeyButton { key, face } in buttons {
            self.touch_buttons.push(TouchButton { is_pressed: self.controls.holds(key), ..face });
        }
    }

    /// A mode that has dealt a capsule keeps its style between capsules, so that its buttons stay where they are.
    fn current_style(&self) -> TouchStyle {
        let has_dealt = self.touched_game().is_some_and(|game| game.capsules() > 0);
        if self.is_played_on_cells() && !has_dealt && !self.is_asking() {
            TouchStyle::Cells
        } else {
            TouchStyle::for_capsule(self.point_to_place.is_on, self.steers_with_buttons)
        }
    }

    /// Gestures cannot be seen, so a line names them during a game's first capsules. Returns the seat and that line.
    fn gesture_advice(&self) -> Option<(usize, &'static str)> {
        let game = self.touched_game()?;
        let is_starting = game.status() == Status::Playing && game.capsules() <= ADVISED_CAPSULES;
        let has_room = self.seats <= 2 && game.display.dialogue.is_none();
        if !(self.uses_touch && self.touch_style == TouchStyle::Gestures && is_starting && has_room) {
            return None;
        }
        let advice =
            if game.rules.hard_drop { "Drag to move, tap to turn, flick to drop" } else { "Drag to move, tap to turn" };
        Some((self.controls.touched_seat()?, advice))
    }

    pub fn touch_style(&self) -> TouchStyle {
        self.touch_style
    }

    pub fn touch_buttons(&self) -> Vec<KeyButton> {
        let buttons = self.touch_keys.iter().zip(&self.touch_buttons);
        buttons.map(|(&key, face)| KeyButton { key, face: face.clone() }).collect()
    }

    /// Returns the key of the touch button that is drawn at a pixel.
    pub fn touch_button_at(&self, x: i32, y: i32) -> Option<Key> {
        self.scene(Look::default()).touch_button_at(x, y).map(|index| self.touch_keys[index])
    }

    pub fn help(&self) -> &Help {
        &self.help
    }

    /// The round's games as they were last passed in.
    pub fn games(&self) -> &[Game] {
        &self.view.games()[..self.seats]
    }

    /// Takes the games after one more frame, and starts the animations and sounds of their events.
    pub fn observe(&mut self, games: Vec<Game>) {
        self.listener.observe(&games[..self.seats]);
        self.point_to_place.follow(&games);
        self.view.observe(games);
        self.follow_meanings();
    }

    /// Replaces the games without advancing a frame.
    pub fn replace(&mut self, games: Vec<Game>) {
        self.view.replace(games);
        self.follow_meanings();
    }

    fn follow_meanings(&mut self) {
        self.tapped_choice.take_if(|&mut (seat, _)| self.view.games()[seat].question().is_none());
        if self.games().iter().map(|game| &game.display.meanings).ne(&self.meanings)
            || self.touch_style != self.current_style()
            || self.was_asking != self.is_asking()
        {
            self.rebuild_help();
        }
    }

    /// Call this before observing a frame that does not follow the last one.
    pub fn cut_to(&mut self, frame: u32) {
        self.view.cut_to(frame);
        self.listener.reset();
    }

    /// Passes a key or a click on to the seats.
    pub fn handle(&mut self, event: InputEvent) {
        if self.handle_on_question(event)
            || self.point_to_place.handle(event, self.own_cell_of(event), self.view.games())
        {
            return;
        }
        match event {
            InputEvent::Press(key) => {
                if self.is_played_on_cells() {
                    // The cursor follows the keys until the mouse moves again.
                    self.pointer = None;
                    self.tapped_choice = None;
                }
                self.controls.press(key, self.view.games());
            }
            InputEvent::Release(key) => self.controls.release(key),
            InputEvent::Point(pointer) => self.pointer = pointer,
            InputEvent::Click(x, y) => self.click(x, y, Spin::CounterClockwise),
            InputEvent::RightClick(x, y) => self.click(x, y, Spin::Clockwise),
            InputEvent::Interrupt => self.forget_presses(&[]),
            InputEvent::Type(_) | InputEvent::Shortcut(_) | InputEvent::MouseUp | InputEvent::Scroll(_) => {}
        }
        // The keys may control something else by now. The help is not rebuilt on every frame, because a mode with a
        // cursor has no capsule between two capsules, and the help would flicker.
        if matches!(event, InputEvent::Press(_) | InputEvent::Release(_) | InputEvent::Click(..)) {
            self.rebuild_help();
        }
    }

    /// Answers a question by a click on a card, or by Enter. Returns true if the event must not reach the seats.
    fn handle_on_question(&mut self, event: InputEvent) -> bool {
        let chosen = match event {
            InputEvent::Click(x, y) | InputEvent::RightClick(x, y) => {
                if !self.scene_without_hover(Look::default()).has_question_at(x, y) {
                    return false;
                }
                let chosen = self.own_choice_at(x, y);
                // A finger cannot hover, and its tap may have been meant for a capsule. So the first tap only selects.
                let needs_second_tap = self.uses_touch && chosen != self.tapped_choice;
                self.tapped_choice = chosen.filter(|_| needs_second_tap);
                chosen.filter(|_| !needs_second_tap)
            }
            InputEvent::Press(key @ Key("Enter" | "NumEnter")) if self.is_asking() && !self.uses(key) => {
                self.controls.touched_seat().zip(self.touched_game().and_then(Game::question).map(|it| it.selected))
            }
            _ => return false,
        };
        if let Some((seat, choice)) = chosen
            && self.games()[seat].question().is_some_and(|question| question.takes_buttons())
        {
            self.controls.click(seat, Click::answer(choice));
        }
        true
    }

    fn own_choice_at(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        self.scene_without_hover(Look::default()).choice_at(x, y).filter(|&(seat, _)| self.controls.is_person(seat))
    }

    fn is_asking(&self) -> bool {
        self.touched_game().is_some_and(|game| game.question().is_some())
    }

    /// Returns the seat and the cell of a pointer's event, if a person at this machine plays that seat.
    fn own_cell_of(&self, event: InputEvent) -> Option<(usize, i32, i32)> {
        let (InputEvent::Point(Some((x, y))) | InputEvent::Click(x, y)) = event else { return None };
        self.cell_at(x, y).filter(|&(seat, ..)| self.controls.is_person(seat))
    }

    fn click(&mut self, x: i32, y: i32, spin: Spin) {
        if let Some((seat, x, y)) = self.cell_at(x, y) {
            self.controls.click(seat, Click { x: x as u8, y: y as u8, spin });
        }
    }

    /// The game that the touch screen controls.
    pub fn touched_game(&self) -> Option<&Game> {
        self.games().get(self.controls.touched_seat()?)
    }

    /// Returns true if the player chooses cells or cards, and has no capsule to steer.
    pub fn is_played_on_cells(&self) -> bool {
        self.is_asking()
            || self.touched_game().is_some_and(|game| {
                game.capsule().is_none() && (game.cursor().is_some() || (self.mode.clicks && game.capsules() == 0))
            })
    }

    /// Returns true if a tap on a cell is a click even while a capsule is in play. Other taps turn the capsule.
    pub fn takes_taps_as_clicks(&self) -> bool {
        self.mode.clicks || self.point_to_place.is_on
    }

    /// Returns true if the key controls a seat.
    pub fn uses(&self, key: Key) -> bool {
        self.controls.uses(key, self.games())
    }

    pub fn presses(&self, key: Key, button: Buttons) -> bool {
        self.controls.presses(key, button, self.games())
    }

    /// Forgets what has been pressed, except for the directions among the keys that are still `held`.
    pub fn forget_presses(&mut self, held: &[Key]) {
        self.controls.resume(held, self.view.games());
        self.pointer = None;
        self.point_to_place.cancel();
    }

    /// Call this on each frame of the wait before play.
    pub fn stand_by(&mut self) {
        self.controls.stand_by(self.view.games());
    }

    pub fn next_inputs(&mut self) -> [Input; MAX_SEATS] {
        let mut inputs = self.controls.next_frame(self.view.games());
        self.point_to_place.steer(&mut inputs, self.view.games());
        inputs
    }

    /// Returns the seat and the cell at a pixel.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<(usize, i32, i32)> {
        self.scene_without_hover(Look::default()).cell_at(x, y)
    }

    fn scene_without_hover(&self, look: Look) -> Scene<'_> {
        Scene {
            format: self.format,
            area: self.area,
            own_seats: &self.people,
            keys: &self.help.brief,
            buttons: &self.help.buttons,
            touch_buttons: &self.touch_buttons,
            advice: self.gesture_advice(),
            ..self.view.scene(look)
        }
    }

    /// Returns the key of the help that `scene` shows at a pixel, or the key that a click there presses in a cut scene or
    /// on a mode's own button.
    pub fn key_at(&self, scene: &Scene, x: i32, y: i32) -> Option<Key> {
        if scene.shows_cut_scene() {
            return match scene.cut_scene_click(x, y)? {
                CutSceneClick::Press(button) => Some(Key::on_touch_screen(button)),
                CutSceneClick::Pause => Some(Key::ESCAPE),
            };
        }
        if scene.has_question_at(x, y) {
            return None;
        }
        if let Some((seat, button)) = scene.drawn_button_at(x, y) {
            return self.controls.key_for(seat, button, self.view.games());
        }
        let (line, place) = scene.key_at(x, y)?;
        self.help.key(line, place)
    }

    /// The view's scene, with the key help and the cell under the mouse.
    pub fn scene(&self, look: Look) -> Scene<'_> {
        let pointed = match self.pointer {
            Some((x, y)) if self.mode.clicks => self.cell_at(x, y),
            _ => None,
        };
        let hover = pointed.filter(|&(seat, ..)| self.controls.is_person(seat));
        let under_mouse = self.pointer.filter(|_| !self.uses_touch && self.is_asking());
        let pointed_choice = self.tapped_choice.or_else(|| under_mouse.and_then(|(x, y)| self.own_choice_at(x, y)));
        Scene { hover, pointed_choice, target: self.point_to_place.outline(), ..self.scene_without_hover(look) }
    }

    /// Plays all sound effects of these seats, in place of the people's.
    pub fn listen_to(&mut self, seats: &[usize]) {
        self.listener = Listener::new(self.mode.category, self.games(), seats);
    }

    /// The music for a game that is running.
    pub fn tune(&self) -> Music {
        self.listener.music()
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.listener.take()
    }
}
