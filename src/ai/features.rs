//! The features of a bottle: numbers that say how much work is left in it. `docs/expert.md` defines each, and the words
//! used here. Scripts rely on their meanings, which the plain model in the tests pins.

use super::lines::Lines;
use super::masks::{beside, over, rise, sink, under};
use crate::engine::Bottle;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;

/// More features, for rules other than lines. They are counted only for weights that name them.
pub const CONTACTS: &[&str] = &["side_by_side", "corner_to_corner", "knots", "steps", "stones"];

pub type Counts = [u32; FEATURES.len()];

/// Keeps each feature's name beside the way that it is counted.
macro_rules! features {
    (|$survey:ident| cells { $($name:ident: $cells:expr,)* } numbers { $($other:ident: $number:expr,)* }) => {
        pub const FEATURES: &[&str] = &[$(stringify!($name),)* $(stringify!($other),)*];

        #[inline]
        fn count<B: Bits>($survey: &Survey<B>) -> Counts {
            [$($cells.count(),)* $($number,)*]
        }
    };
}

features! {
    |it|
    cells {
        viruses: it.viruses,
        halves: it.halves,
        flat_pairs: it.left_ends,
        top_row: it.halves & B::top_rows(1),
        high: it.halves & B::top_rows(4),
        wells: it.sky & !beside(it.empty),
        drop: it.empty & under(it.halves),
        touching: it.touching,
        touching_viruses: it.touching & (it.viruses | it.viruses.up()),
        neighbours: it.viruses & beside(it.viruses),
        exposed: it.viruses & beside(it.open),

        virus_stacks: it.stacks.nth[0] & it.stacks.infected,
        virus_stacks_2: it.stacks.nth[1] & it.stacks.infected,
        virus_stacks_3: it.stacks.nth[2] & it.stacks.infected,
        cover_stacks: it.stacks.nth[0] & it.stacks.cover,
        cover_stacks_2: it.stacks.nth[1] & it.stacks.cover,
        cover_stacks_3: it.stacks.nth[2] & it.stacks.cover,
        spare_stacks: it.stacks.nth[0] & it.stacks.spare,
        top_stacks: it.stacks.nth[0] & it.stacks.infected & !it.stacks.buried,
        split_stacks: it.viruses & !it.stacks.nth[0] & it.empty.down(),
        shaded_stacks: it.stacks.nth[0] & it.stacks.buried & it.empty.down(),
        buried: it.viruses & it.stacks.buried,
        buried_deep: it.viruses & it.stacks.buried_deep,
        buried_high: it.viruses & it.stacks.buried & B::top_rows(7),

        one_away: it.viruses & it.prospects.away[0],
        two_away: it.viruses & it.prospects.away[1],
        row_only: it.viruses & it.prospects.row_only,
        stuck: it.stuck,
        stuck_exposed: it.stuck & beside(it.open),
        stuck_at_wall: it.stuck & it.sides,
        stuck_halves: it.halves & it.stacks.infected & !it.prospects.ready,
        stuck_cover: it.stacks.cover & !it.prospects.ready,
        shut_in: it.stuck & !it.prospects.in_row,
        under_stuck: sink(sink(it.stuck, !it.empty), it.empty) & it.empty,
        scaffold: sink(it.prospects.wanted_by_stuck & it.empty, it.empty) & !it.supported,
        homes: it.homes.cells,
    }
    numbers {
        homeless: it.homes.colors_without,
        pair_homes: it.homes.pairs_with,
        tagged: count_rare(it.tagged),
        tagged_cover: count_rare((it.tagged | over(it.tagged)) & it.stacks.nth[0] & it.stacks.buried),
    }
}

/// Counts a set that is nearly always empty.
#[inline]
fn count_rare<B: Bits>(cells: B) -> u32 {
    cells.positions().count() as u32
}

/// The sets of cells that features are made of.
struct Survey<B> {
    viruses: B,
    tagged: B,
    halves: B,
    left_ends: B,
    sides: B,
    empty: B,
    sky: B,
    open: B,
    supported: B,
    /// The cells that lie straight on one of their own colour.
    touching: B,
    stuck: B,
    stacks: Stacks<B>,
    prospects: Prospects<B>,
    homes: Homes<B>,
}

/// A stack is the cells of one colour that follow each other down a column, gaps ignored.
struct Stacks<B> {
    /// The first, second and third cell of each, from its top.
    nth: [B; 3],
    /// The cells of those with a virus, of those over a virus, and of the rest.
    infected: B,
    cover: B,
    spare: B,
    /// What has another stack over it, and what has three.
    buried: B,
    buried_deep: B,
}

/// How near each cell is to being in a run.
struct Prospects<B> {
    /// The cells of ready lines: of all, and of those that lack at most one cell and at most two.
    ready: B,
    away: [B; 2],
    /// The cells of lines across, ready or not.
    in_row: B,
    row_only: B,
    wanted_by_stuck: B,
    /// The ready lines across that have a virus and lack at most two cells.
    promising_rows: B,
}

/// Where a half would be of use at once.
struct Homes<B> {
    cells: B,
    colors_without: u32,
    pairs_with: u32,
}

impl<B: Bits> Stacks<B> {
    #[inline]
    fn of(colors: &[B], viruses: B, filled: B, empty: B) -> Stacks<B> {
        // Each gap takes the colour over it. A joined cell then has the colour of the one above.
        let joined = union(colors, |color| sink(color, empty).down() & (color | empty));
        let tops = filled & !joined;
        let next = |cells| sink(cells, empty).down() & filled & joined;
        let infected = sink(rise(viruses, joined.up()), joined) & filled;
        let deeper = |buried: B| under(tops.up() & buried);
        let buried = deeper(filled | under(filled));
        let (loose, over_virus) = (filled & !infected, over(viruses));
        Stacks {
            nth: [tops, next(tops), next(next(tops))],
            infected,
            cover: loose & over_virus,
            spare: loose & !over_virus,
            buried,
            buried_deep: deeper(deeper(buried)),
        }
    }
}

#[inline]
fn union<B: Bits>(colors: &[B], cells: impl Fn(B) -> B) -> B {
    colors.iter().fold(B::NONE, |all, &color| all | cells(color))
}

/// `tagged` holds the cells where a virus has a tag.
#[inline]
pub fn grid_features<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
    tagged: B,
) -> Counts {
    // With the usual run as a constant, every loop over a line unrolls.
    if grid.laws.run() == 4 { count(&survey(grid, 4, tagged)) } else { features_of_any_run(grid, tagged) }
}

/// In the order of [`CONTACTS`].
#[inline(never)]
pub fn contacts<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
) -> [u32; CONTACTS.len()] {
    let like = |step: fn(B) -> B| union(grid.colors(), |color| color & step(color));
    let (left, right, up, down) = (like(B::left), like(B::right), like(B::up), like(B::down));
    let slants = like(|color| color.up().left()).count() + like(|color| color.up().right()).count();
    let knots = left & right | up & down | (left | right) & (up | down);
    let surface = grid.filled() | under(grid.filled());
    let steps = (surface ^ surface.left()) & grid.area() & grid.area().left();
    [left.count(), slants, knots.count(), steps.count(), grid.stones().count()]
}

#[inline(never)]
fn features_of_any_run<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
    tagged: B,
) -> Counts {
    count(&survey(grid, grid.laws.run(), tagged))
}

#[inline]
fn survey<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
    run: u32,
    tagged: B,
) -> Survey<B> {
    let (viruses, filled) = (grid.viruses(), grid.filled());
    // Planes beyond the usual three are mostly empty.
    let all = grid.colors();
    let colors = &all[..(3..all.len()).rfind(|&color| all[color].any()).map_or(3, |last| last + 1)];
    let empty = grid.area() & !filled;
    let sky = empty & !under(filled);
    let open = sink(sky | beside(sky) & empty, empty);
    let supported = empty & (filled.up() | grid.floor());
    let stacks = Stacks::of(colors, viruses, filled, empty);

    let (across, down, firm) = (Lines::across(run), Lines::down::<B>(run), filled | supported);
    let rows = union(colors, |color| across.within(color | open));
    let ready_rows = rows & across.within(firm);
    let ready_columns = union(colors, |color| down.within(color | open)) & down.ending_in(firm);
    let (short_rows, short_columns) = (across.with_few(empty), down.with_few(empty));
    let away =
        |gaps: usize| across.cells(ready_rows & short_rows[gaps]) | down.cells(ready_columns & short_columns[gaps]);
    let in_column = down.cells(ready_columns);
    let ready = across.cells(ready_rows) | in_column;
    let stuck = viruses & !ready;
    let prospects = Prospects {
        ready,
        away: [away(0), away(1)],
        in_row: across.cells(rows),
        row_only: across.cells(rows & short_rows[1] & across.within(firm | supported.up())) & !in_column,
        wanted_by_stuck: across.cells(rows & across.touching(stuck)),
        promising_rows: ready_rows & short_rows[1] & across.touching(viruses),
    };

    let mut homes = Homes { cells: B::NONE, colors_without: 0, pairs_with: 0 };
    let mut earlier = [B::NONE; COLORS];
    for (index, &color) in colors.iter().enumerate() {
        let in_row = across.cells(prospects.promising_rows & across.touching(color));
        let own = open & supported & ((color & !stacks.spare).up() | in_row);
        homes.cells = homes.cells | own;
        homes.colors_without += u32::from((color & viruses).any() && !own.any());
        homes.pairs_with += earlier[..index].iter().map(|&other| u32::from((other & beside(own)).any())).sum::<u32>();
        earlier[index] = own;
    }

    Survey {
        viruses,
        tagged: tagged & viruses,
        halves: filled & !grid.anchors,
        left_ends: grid.left_ends,
        sides: B::columns(1 | 1 << (grid.width - 1)),
        empty,
        sky,
        open,
        supported,
        touching: union(colors, |color| color & color.up()),
        stuck,
        stacks,
        prospects,
        homes,
    }
}

/// In the order of [`FEATURES`].
pub fn bottle_features(bottle: &Bottle) -> Counts {
    with_grid!(&bottle.0, grid => grid_features(grid, grid.tagged_viruses()))
}

/// For each column, the rows from the floor up to its highest filled cell.
pub fn column_heights(bottle: &Bottle) -> Vec<i32> {
    let mut heights = vec![0; bottle.width() as usize];
    with_grid!(&bottle.0, grid => for (x, y) in (grid.filled() & !under(grid.filled())).positions() {
        heights[x as usize - 1] = bottle.height() + 1 - y;
    });
    heights
}
