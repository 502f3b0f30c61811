//! Lays out a game in a low or a tall picture, or in a part of any picture.
//!
//! The touch buttons take their room first. The rest is the *stage*, and each arrangement below cuts strips off it for
//! the text, and then gives the boards the largest cells that fit in what remains.
//!
//! | Shape | Seats | Arrangement |
//! |---|---|---|
//! | Low | One | A column of cards on each side. The message is below the cards. |
//! | Low | Two | A sidebar for each, between the boards |
//! | Low | More, or wide boards | Equal lanes, each with a plate above the board and a caption below |
//! | Tall | One | A sidebar at the right, or above a wide board. Only a plate, if the bottle needs the room. |
//! | Tall | More | The player's board with a plate, and the rivals' small boards at the right |

use super::format::PictureFormat;
use super::keys::KEY_PITCH;
use super::layout::{
    CARD_PADDING, Card, GameLayout, MIN_PORTRAIT, Needs, PLATE_HEIGHT, SIDE_CARD_WIDTH, SeatLayout, WALL,
};
use super::rect::Rect;
use super::touch_buttons::{ButtonLayout, TouchButton};

const GAP: i32 = 2;
/// The counter's edge and two lines of text.
const CAPTION_HEIGHT: i32 = 27;
/// Three lines in a panel.
const MESSAGE_HEIGHT: i32 = 42;
const TITLE_HEIGHT: i32 = 22;
const DIALOGUE_HEIGHT: i32 = 62;
const TAG_HEIGHT: i32 = 13;
const MIN_PLATE_WIDTH: i32 = 108;
const MIN_CARD_WIDTH: i32 = 128;
const MIN_SIDEBAR_WIDTH: i32 = 60;
const MAX_SIDEBAR_WIDTH: i32 = 120;
/// The height of a sidebar that lies above a board, with its panels in two columns.
const TOP_SIDEBAR_HEIGHT: i32 = 84;
const MAX_RIVAL_CELL: i32 = 8;
/// The least share of a tall picture's height that a single bottle's cells should take.
const MIN_BOTTLE_PERCENT: i32 = 55;
/// A bottle of very few rows gets no larger cells than these.
const MAX_ENLARGED_CELL: i32 = 24;
/// The room below a board for the band with its seat's number.
const BAND_ROOM: i32 = 6;

/// All that the layout needs to know of a scene.
pub struct LayoutRequest<'a> {
    pub format: PictureFormat,
    pub area: Option<Rect>,
    pub seats: &'a [Needs],
    /// The seat whose board is the large one in a tall picture.
    pub main_seat: usize,
    pub buttons: &'a [TouchButton],
    /// The rows that a bar with all of the key help needs, or 0 if no key help is shown.
    pub key_rows: i32,
}

/// Removes a strip from the top of `area`, with a gap below it, and returns the strip.
fn cut_top(area: &mut Rect, height: i32) -> Rect {
    let strip = area.row(0, height);
    *area = area.row(height + GAP, area.height - height - GAP);
    strip
}

impl LayoutRequest<'_> {
    pub fn lay_out(&self) -> GameLayout {
        let mut layout = GameLayout::empty(self.format);
        let room = self.area.unwrap_or(self.format.bounds());
        let ButtonLayout { areas, rest: stage, pause } = ButtonLayout::new(self.buttons, self.format, room);
        layout.buttons = areas;
        if self.format.is_tall() {
            self.tall(&mut layout, stage, pause);
            return layout;
        }
        // The boards stay in the middle of the picture if the buttons leave enough room for that.
        let margin = (stage.x - room.x).max(room.right() - stage.right());
        let middle = if room.width - 2 * margin >= 512 { room.inset(margin, 0) } else { stage };
        let mut middle =
            Rect { height: middle.height.min(layout.counter_y + GAP - middle.y), ..middle }.inset(GAP, GAP);
        match *self.seats {
            [needs] => {
                if !self.keys_fit_on_card(needs, middle) {
                    self.cut_key_bar(&mut layout, &mut middle, 0);
                }
                self.low_single(&mut layout, needs, middle);
            }
            [left, right] if fit_with_sidebars([left, right], middle) => {
                self.cut_key_bar(&mut layout, &mut middle, BAND_ROOM);
                low_pair(&mut layout, [left, right], middle);
            }
            _ => self.lanes(&mut layout, stage),
        }
        layout
    }

    fn has_dialogue(&self) -> bool {
        self.seats.iter().any(|needs| needs.dialogue)
    }

    fn key_bar(&self) -> Rect {
        let height = if self.format.touch_target.is_none() { self.key_rows * KEY_PITCH } else { 0 };
        self.format.bounds().row(self.format.height - height, height)
    }

    /// Takes the key bar, if there is one, and `margin` above it off the bottom of the stage.
    fn cut_key_bar(&self, layout: &mut GameLayout, stage: &mut Rect, margin: i32) {
        layout.key_bar = self.key_bar();
        if !layout.key_bar.is_empty() {
            layout.counter_y = layout.key_bar.y - margin;
            stage.height = layout.counter_y - stage.y;
        }
    }

    /// Ignores dialogue and the level card, so that the bottle keeps its size when they come and go.
    fn keys_fit_on_card(&self, needs: Needs, stage: Rect) -> bool {
        let mut trial = GameLayout::empty(self.format);
        self.low_single(&mut trial, Needs { dialogue: false, level: None, ..needs }, stage);
        let card = trial.seats[0].card(Card::Keys).unwrap_or_default();
        card.width >= SIDE_CARD_WIDTH && card.height >= needs.keys + CARD_PADDING
    }

    /// Takes the key bar and the captions off the bottom of the stage. Returns the captions' strip.
    fn cut_counter(&self, layout: &mut GameLayout, stage: &mut Rect) -> Rect {
        layout.key_bar = self.key_bar();
        let bottom = stage.bottom().min(layout.key_bar.y);
        layout.counter_y = layout.counter_y.min(bottom - CAPTION_HEIGHT);
        stage.height = layout.counter_y - stage.y;
        stage.row(stage.height + 7, bottom - layout.counter_y - 7)
    }

    fn low_single(&self, layout: &mut GameLayout, needs: Needs, stage: Rect) {
        let mut seat = SeatLayout::fitted(needs, stage.inset(MIN_SIDEBAR_WIDTH + 30, 0));
        let between = seat.board().inset(-8, 0);
        let width = (between.x - stage.x).min(SIDE_CARD_WIDTH + 16);
        let mut left = Rect { x: between.x - width, width, ..stage };
        let right = Rect { x: between.right(), width, ..stage };
        seat.lane = Rect { y: stage.y, height: stage.height, ..between };
        layout.title = cut_top(&mut left, TITLE_HEIGHT);
        if self.format.touch_target.is_none() {
            // The mouse has its Pause button in the corner.
            layout.title = layout.title.intersection(self.format.bounds().moved(66, 0));
        }
        let mut rest = Rect { height: right.height - MESSAGE_HEIGHT, ..right };
        if width < MIN_CARD_WIDTH {
            seat.cards.push((Card::Sidebar, left));
            rest = seat.add_right_column(&[Card::Goal], rest, &mut layout.dialogue);
        } else {
            seat.stack(&[Card::Score, Card::Figures, Card::Viruses], left);
            let cards = [Card::Next, Card::Goal, if needs.level.is_some() { Card::Level } else { Card::Keys }];
            rest = seat.add_right_column(&cards, rest, &mut layout.dialogue);
        }
        seat.message_panel = Rect { height: right.bottom() - rest.y, ..rest };
        layout.seats.push(seat);
    }

    fn lanes(&self, layout: &mut GameLayout, mut stage: Rect) {
        let bottom = stage.bottom();
        let captions = self.cut_counter(layout, &mut stage);
        cut_top(&mut stage, 0);
        if self.has_dialogue() {
            layout.dialogue = cut_top(&mut stage, DIALOGUE_HEIGHT).inset(GAP, 0);
        }
        let width = stage.width / self.seats.len() as i32;
        for (index, &needs) in (0..).zip(self.seats) {
            let mut lane = stage.column(index * width, width);
            let plate = cut_top(&mut lane, PLATE_HEIGHT).inset(GAP, 0);
            let mut seat = SeatLayout::fitted(needs, lane.inset(GAP, 0));
            seat.add_plate_in(plate.centered(plate.width.min(200), PLATE_HEIGHT), MIN_PLATE_WIDTH);
            seat.caption = captions.column(index * width, width).inset(GAP, 0);
            seat.extend_caption_to(bottom);
            layout.seats.push(seat);
        }
    }

    fn tall(&self, layout: &mut GameLayout, mut stage: Rect, pause: Rect) {
        let caption = self.cut_counter(layout, &mut stage).inset(4, 0);
        stage = stage.inset(GAP, 0);
        cut_top(&mut stage, 0);
        // A single bottle under dialogue needs every pixel, so there a plate may use the gap below the header.
        let is_crowded = self.seats.len() == 1 && self.has_dialogue();
        let header = cut_top(&mut stage, pause.height.max(PLATE_HEIGHT - if is_crowded { GAP } else { 0 }));
        let header = if pause.is_empty() { header } else { header.column(0, pause.x - GAP - header.x) };
        if self.has_dialogue() {
            layout.dialogue = cut_top(&mut stage, DIALOGUE_HEIGHT);
        }
        if let [needs] = *self.seats {
            layout.title = header;
            tall_single(layout, needs, stage);
            if !needs.tiles {
                let gap = if is_crowded { GAP } else { 0 };
                enlarge_bottle(layout, header, stage.row(-gap, stage.height + gap));
            }
        } else {
            self.tall_with_rivals(layout, header, stage);
        }
        let main = &mut layout.seats[self.main_seat];
        main.caption = caption;
        main.message_panel = header.row(0, stage.bottom() - header.y);
    }

    fn tall_with_rivals(&self, layout: &mut GameLayout, header: Rect, stage: Rect) {
        let (mut main, column) = board_and_column(self.seats[self.main_seat], stage);
        let spare = if self.has_dialogue() { 0 } else { main.outline().y - GAP - stage.y };
        let portrait_room = spare - PLATE_HEIGHT - GAP;
        // The plate stands right above the board, and the portrait above the plate. If there is no room for them there,
        // they take the title's place, side by side.
        let mut plate = header.row(0, PLATE_HEIGHT);
        if spare >= PLATE_HEIGHT && (!main.needs.portrait || portrait_room >= MIN_PORTRAIT) {
            layout.title = header;
            plate = Rect { y: stage.y + spare - PLATE_HEIGHT, height: PLATE_HEIGHT, ..main.lane };
            if main.needs.portrait {
                let side = portrait_room.min(96);
                main.portrait = plate.column(0, side).row(-side - GAP, side);
            }
        } else if main.needs.portrait && header.height + spare >= MIN_PORTRAIT {
            let side = (header.height + spare).min(MIN_PORTRAIT + 12);
            main.portrait = header.column(0, side).row(0, side);
            plate = plate.column(side + GAP, plate.width - side - GAP);
        }
        main.add_plate_or_tag(plate, MIN_PLATE_WIDTH);

        let height = column.height / (self.seats.len() as i32 - 1);
        let mut slot = column.row(column.height % height.max(1), height);
        for (index, &needs) in self.seats.iter().enumerate() {
            if index == self.main_seat {
                layout.seats.push(main.clone());
            } else {
                layout.seats.push(rival(needs, slot));
                slot = slot.moved(0, height);
            }
        }
    }
}

fn fit_with_sidebars(seats: [Needs; 2], stage: Rect) -> bool {
    let half = stage.column(0, stage.width / 2);
    let leaves_room = |needs| half.width - SeatLayout::fitted(needs, half).board().width >= MIN_SIDEBAR_WIDTH + 30;
    seats.into_iter().all(|needs| !needs.picture && leaves_room(needs))
}

fn low_pair(layout: &mut GameLayout, seats: [Needs; 2], stage: Rect) {
    let half = stage.column(0, stage.width / 2);
    let widths = seats.map(|needs| SeatLayout::fitted(needs, half).board().width + 8);
    let sidebar = (half.width - widths[0].max(widths[1])).min(MAX_SIDEBAR_WIDTH);
    let mut middle = stage.centered(2 * sidebar, stage.height);
    let lanes = [middle.column(-widths[0], widths[0]), middle.column(middle.width, widths[1])];
    if seats.iter().any(|needs| needs.dialogue) {
        layout.dialogue = cut_top(&mut middle, DIALOGUE_HEIGHT + 30).inset(1, 0);
    } else if seats.iter().all(|needs| !needs.portrait) {
        layout.title = cut_top(&mut middle, TITLE_HEIGHT);
    }
    for (index, (needs, lane)) in (0..).zip(seats.into_iter().zip(lanes)) {
        let mut seat = SeatLayout::fitted(needs, lane);
        let column = middle.column(index * sidebar, sidebar).inset(1, 0);
        seat.add_sidebar(column.row(0, column.height - MESSAGE_HEIGHT));
        seat.message_panel = column.row(column.height - MESSAGE_HEIGHT, MESSAGE_HEIGHT);
        layout.seats.push(seat);
    }
}

/// Places a board at the left of the stage. Returns it, and the column that is left at its right.
fn board_and_column(needs: Needs, stage: Rect) -> (SeatLayout, Rect) {
    let widest = SeatLayout::fitted(needs, stage.column(0, stage.width - MIN_SIDEBAR_WIDTH - GAP));
    let width = (stage.width - widest.board().width - GAP).min(MAX_SIDEBAR_WIDTH);
    let lane_width = widest.board().width.max(MIN_PLATE_WIDTH + 20).min(stage.width - MIN_SIDEBAR_WIDTH - GAP);
    let width = width.min(stage.width - lane_width - GAP);
    let both = stage.centered(lane_width + GAP + width, stage.height);
    (SeatLayout::fitted(needs, both.column(0, lane_width)), both.column(lane_width + GAP, width))
}

fn tall_single(layout: &mut GameLayout, needs: Needs, stage: Rect) {
    let (mut beside, column) = board_and_column(needs, stage);
    let board_below = |strip: Rect| {
        let top = strip.bottom() + GAP;
        SeatLayout::fitted(needs, Rect { y: top, height: stage.bottom() - top, ..stage })
    };
    let mut strip = stage.row(0, TOP_SIDEBAR_HEIGHT);
    // The sidebar takes the title's place if that gives a bottle larger cells.
    let raised = layout.title.row(0, TOP_SIDEBAR_HEIGHT);
    let is_raised = !needs.tiles && layout.dialogue.is_empty() && board_below(raised).cell > board_below(strip).cell;
    if is_raised {
        strip = raised;
    }
    let mut below = board_below(strip);
    if below.cell <= beside.cell && !needs.picture {
        add_sidebar_beside(&mut beside, column);
        layout.seats.push(beside);
        return;
    }
    if is_raised {
        layout.title = Rect::default();
    }
    if needs.picture || needs.portrait {
        strip.width -= strip.height + GAP;
        let square = strip.column(strip.width + GAP, strip.height);
        if needs.picture {
            below.cards.push((Card::Goal, square));
        } else {
            below.portrait = square;
        }
    } else if needs.tiles && !needs.score && !needs.best && needs.figures <= 7 {
        // The figures are the only panel.
        strip = strip.centered(MAX_SIDEBAR_WIDTH, strip.height);
    }
    below.cards.push((Card::Sidebar, strip));
    layout.seats.push(below);
}

/// Gives a single bottle that takes too little of the height larger cells, if they fit. Its sidebar gets narrower, or
/// gives way to a plate.
fn enlarge_bottle(layout: &mut GameLayout, header: Rect, stage: Rect) {
    let SeatLayout { needs, cell: current, .. } = layout.seats[0];
    let least = (layout.format.height * MIN_BOTTLE_PERCENT - 1) / (100 * needs.rows) + 1;
    if current >= least || least > MAX_ENLARGED_CELL {
        return;
    }
    // The sprites are scaled more evenly to an even size.
    let cell_in = |lane| SeatLayout::largest_cell(needs, lane).min(least + least % 2);
    let beside = cell_in(stage.column(0, stage.width - MIN_SIDEBAR_WIDTH - GAP));
    if beside >= least {
        let lane = stage.column(0, needs.columns * beside + 2 * WALL);
        let mut seat = SeatLayout::with_cell(needs, lane, beside);
        add_sidebar_beside(&mut seat, stage.column(lane.width + GAP, stage.width - lane.width - GAP));
        layout.title = header;
        layout.seats[0] = seat;
    } else if cell_in(stage) >= least {
        let mut seat = SeatLayout::with_cell(needs, stage, cell_in(stage));
        let has_room = seat.outline().y - stage.y >= MIN_PORTRAIT + GAP;
        layout.title = header;
        let fills_plate = needs.score || !needs.virus_free || needs.next > 0;
        seat.has_figures_in_caption = true;
        if fills_plate && has_room {
            seat.add_plate_in(stage.row(0, PLATE_HEIGHT), MIN_PLATE_WIDTH);
        } else if fills_plate {
            layout.title = Rect::default();
            seat.add_plate_or_tag(header.row(0, PLATE_HEIGHT), MIN_PLATE_WIDTH);
        }
        layout.seats[0] = seat;
    }
}

/// The sidebar starts level with the board, unless it needs more height.
fn add_sidebar_beside(seat: &mut SeatLayout, column: Rect) {
    let spare = if seat.needs.portrait { 0 } else { (column.height - seat.outline().height.max(260)).max(0) };
    seat.add_sidebar(column.row(spare, column.height - spare - 4));
}

/// Places a board at the bottom of `slot`, with a tag above it.
fn tagged(needs: Needs, slot: Rect, max_cell: i32) -> SeatLayout {
    let mut room = slot;
    cut_top(&mut room, TAG_HEIGHT);
    let mut seat = SeatLayout::with_cell(needs, room, SeatLayout::fitted(needs, room).cell.min(max_cell));
    let tag = slot.centered(slot.width.min(seat.board().width.max(96)), slot.height);
    seat.cards.push((Card::Tag, Rect { y: seat.outline().y - TAG_HEIGHT - 1, height: TAG_HEIGHT, ..tag }));
    seat
}

/// Places a rival's small board, with its portrait above or beside it if there is room.
fn rival(needs: Needs, slot: Rect) -> SeatLayout {
    let max_cell = if needs.tiles { i32::MAX } else { MAX_RIVAL_CELL };
    let mut seat = tagged(needs, slot.row(GAP, slot.height - GAP), max_cell);
    if !needs.portrait {
        return seat;
    }
    let above = seat.outline().y - TAG_HEIGHT - 2 * GAP - slot.y;
    let beside = slot.width - seat.board().width - GAP;
    if above >= MIN_PORTRAIT {
        let height = above.min(slot.width.min(96) + 34);
        seat.portrait = slot.row(above - height, height);
    } else if beside >= MIN_PORTRAIT {
        seat.lane.width = seat.board().width;
        seat.grid.x = seat.lane.x + WALL;
        seat.portrait = Rect::new(slot.right() - beside, seat.board().y, beside, beside.min(seat.board().height));
    }
    seat
}
