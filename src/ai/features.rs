//! The features of a bottle: numbers that estimate how much work is left in it. `docs/expert.md` defines each feature,
//! and terms such as *open*, *supported*, *stack* and *ready*. Scripts rely on these meanings, so a test compares them
//! with a plain model.

use super::lines::Lines;
use super::masks::{beside, over, rise, sink, under};
use crate::engine::Bottle;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;

/// Extra features for matching rules other than lines. They are counted only if the weights name one of them.
pub const CONTACTS: &[&str] = &["side_by_side", "corner_to_corner", "knots", "steps", "stones"];

pub type FeatureCounts = [u32; FEATURES.len()];

/// Defines `FEATURES` and `count` from one list, so that names and counts stay in the same order.
macro_rules! features {
    (|$cell_sets:ident| cells { $($name:ident: $cells:expr,)* } numbers { $($other:ident: $number:expr,)* }) => {
        pub const FEATURES: &[&str] = &[$(stringify!($name),)* $(stringify!($other),)*];

        #[inline(always)]
        fn count<B: Bits>($cell_sets: &CellSets<B>) -> FeatureCounts {
            [$($cells.count(),)* $($number,)*]
        }
    };
}

features! {
    |sets|
    cells {
        viruses: sets.viruses,
        halves: sets.halves,
        flat_pairs: sets.left_ends,
        top_row: sets.halves & B::top_rows(1),
        high: sets.halves & B::top_rows(4),
        wells: sets.sky & !beside(sets.empty),
        drop: sets.empty & under(sets.halves),
        touching: sets.touching,
        touching_viruses: sets.touching & (sets.viruses | sets.viruses.up()),
        neighbours: sets.viruses & beside(sets.viruses),
        exposed: sets.viruses & beside(sets.open),

        virus_stacks: sets.stacks.nth[0] & sets.stacks.infected,
        virus_stacks_2: sets.stacks.nth[1] & sets.stacks.infected,
        virus_stacks_3: sets.stacks.nth[2] & sets.stacks.infected,
        cover_stacks: sets.stacks.nth[0] & sets.stacks.cover,
        cover_stacks_2: sets.stacks.nth[1] & sets.stacks.cover,
        cover_stacks_3: sets.stacks.nth[2] & sets.stacks.cover,
        spare_stacks: sets.stacks.nth[0] & sets.stacks.spare,
        top_stacks: sets.stacks.nth[0] & sets.stacks.infected & !sets.stacks.buried,
        split_stacks: sets.viruses & !sets.stacks.nth[0] & sets.empty.down(),
        shaded_stacks: sets.stacks.nth[0] & sets.stacks.buried & sets.empty.down(),
        buried: sets.viruses & sets.stacks.buried,
        buried_deep: sets.viruses & sets.stacks.buried_deep,
        buried_high: sets.viruses & sets.stacks.buried & B::top_rows(7),

        one_away: sets.viruses & sets.prospects.away[0],
        two_away: sets.viruses & sets.prospects.away[1],
        row_only: sets.viruses & sets.prospects.row_only,
        stuck: sets.stuck,
        stuck_exposed: sets.stuck & beside(sets.open),
        stuck_at_wall: sets.stuck & sets.sides,
        stuck_halves: sets.halves & sets.stacks.infected & !sets.prospects.ready,
        stuck_cover: sets.stacks.cover & !sets.prospects.ready,
        shut_in: sets.stuck & !sets.prospects.in_row,
        under_stuck: sink(sink(sets.stuck, !sets.empty), sets.empty) & sets.empty,
        scaffold: sink(sets.prospects.wanted_by_stuck & sets.empty, sets.empty) & !sets.supported,
        homes: sets.homes.cells,
    }
    numbers {
        homeless: sets.homes.colors_without,
        pair_homes: sets.homes.pairs_with,
        tagged: count_rare(sets.tagged),
        tagged_cover: count_rare((sets.tagged | over(sets.tagged)) & sets.stacks.nth[0] & sets.stacks.buried),
    }
}

/// Counts a set that is nearly always empty.
#[inline(always)]
fn count_rare<B: Bits>(cells: B) -> u32 {
    cells.positions().count() as u32
}

/// The sets of cells that features are made of.
struct CellSets<B> {
    viruses: B,
    tagged: B,
    halves: B,
    left_ends: B,
    sides: B,
    empty: B,
    sky: B,
    open: B,
    supported: B,
    /// The cells that lie directly on a cell of their own colour.
    touching: B,
    stuck: B,
    stacks: Stacks<B>,
    prospects: Prospects<B>,
    homes: Homes<B>,
}

/// A stack is the cells of one colour that follow each other down a column, gaps ignored.
struct Stacks<B> {
    /// The first, second and third cell of each stack, from its top.
    nth: [B; 3],
    /// The cells of stacks with a virus. `cover` is the stacks above a virus, and `spare` is the rest.
    infected: B,
    cover: B,
    spare: B,
    /// The cells with another stack above them. `buried_deep` is those with at least three.
    buried: B,
    buried_deep: B,
}

/// How near each cell is to being in a run.
struct Prospects<B> {
    /// The cells of all ready lines. `away` has those of lines that lack at most one cell, and at most two.
    ready: B,
    away: [B; 2],
    /// The cells of horizontal lines, ready or not.
    in_row: B,
    row_only: B,
    wanted_by_stuck: B,
    /// The ready horizontal lines that have a virus and lack at most two cells.
    promising_rows: B,
}

/// The cells where a half would be useful at once.
struct Homes<B> {
    cells: B,
    colors_without: u32,
    pairs_with: u32,
}

impl<B: Bits> Stacks<B> {
    #[inline(always)]
    fn of(colors: &[B], viruses: B, filled: B, empty: B) -> Stacks<B> {
        // Fill each gap with the colour above it. A cell is *joined* if it then has the colour of the cell above.
        let joined = union(colors, |color| sink(color, empty).down() & (color | empty));
        let tops = filled & !joined;
        let next = |cells| sink(cells, empty).down() & filled & joined;
        let infected = sink(rise(viruses, joined.up()), joined) & filled;
        let deeper = |buried: B| under(tops.up() & buried);
        let buried = deeper(filled | under(filled));
        let loose = filled & !infected;
        let over_virus = over(viruses);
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

#[inline(always)]
fn union<B: Bits>(colors: &[B], cells: impl Fn(B) -> B) -> B {
    colors.iter().fold(B::NONE, |all, &color| all | cells(color))
}

/// `tagged` holds the cells where a virus has a tag.
#[inline(always)]
pub fn grid_features<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
    tagged: B,
) -> FeatureCounts {
    // With the usual run as a constant, every loop over a line unrolls.
    if grid.match_rules.run() == 4 { count(&cell_sets(grid, 4, tagged)) } else { features_of_any_run(grid, tagged) }
}

/// In the order of [`CONTACTS`].
#[inline(never)]
pub fn contacts<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
) -> [u32; CONTACTS.len()] {
    let same_as_next = |step: fn(B) -> B| union(grid.colors(), |color| color & step(color));
    let (left, right, up, down) =
        (same_as_next(B::left), same_as_next(B::right), same_as_next(B::up), same_as_next(B::down));
    let diagonals = same_as_next(|color| color.up().left()).count() + same_as_next(|color| color.up().right()).count();
    let knots = left & right | up & down | (left | right) & (up | down);
    let surface = grid.filled() | under(grid.filled());
    let steps = (surface ^ surface.left()) & grid.area() & grid.area().left();
    [left.count(), diagonals, knots.count(), steps.count(), grid.stones().count()]
}

#[inline(never)]
fn features_of_any_run<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
    tagged: B,
) -> FeatureCounts {
    count(&cell_sets(grid, grid.match_rules.run(), tagged))
}

#[inline(always)]
fn cell_sets<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
    grid: &Grid<B, COLORS, TAG_BITS>,
    run: u32,
    tagged: B,
) -> CellSets<B> {
    let viruses = grid.viruses();
    let filled = grid.filled();
    // Planes beyond the usual three are mostly empty, so skip the empty ones at the end.
    let all = grid.colors();
    let colors = &all[..(3..all.len()).rfind(|&color| all[color].any()).map_or(3, |last| last + 1)];
    let empty = grid.area() & !filled;
    let sky = empty & !under(filled);
    let open = sink(sky | beside(sky) & empty, empty);
    let supported = empty & (filled.up() | grid.floor());
    let stacks = Stacks::of(colors, viruses, filled, empty);

    let across = Lines::across(run);
    let down = Lines::down::<B>(run);
    let firm = filled | supported;
    let rows = union(colors, |color| across.within(color | open));
    let ready_rows = rows & across.within(firm);
    let ready_columns = union(colors, |color| down.within(color | open)) & down.ending_in(firm);
    let short_rows = across.with_few(empty);
    let short_columns = down.with_few(empty);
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

    CellSets {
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
pub fn bottle_features(bottle: &Bottle) -> FeatureCounts {
    with_grid!(&bottle.0, grid => grid_features(grid, grid.tagged_viruses()))
}

/// The viruses that the feature `stuck` counts.
pub fn stuck_viruses(bottle: &Bottle) -> Vec<(i32, i32)> {
    with_grid!(&bottle.0, grid => cell_sets(grid, grid.match_rules.run(), Bits::NONE).stuck.positions().collect())
}

/// For each column, the rows from the floor up to its highest filled cell.
pub fn column_heights(bottle: &Bottle) -> Vec<i32> {
    let mut heights = vec![0; bottle.width() as usize];
    with_grid!(&bottle.0, grid => for (x, y) in (grid.filled() & !under(grid.filled())).positions() {
        heights[x as usize - 1] = bottle.height() + 1 - y;
    });
    heights
}
