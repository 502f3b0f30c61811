//! Says in one sentence why a move is worse than another.
//!
//! The expert gives only a number. So this plays both moves, and looks for a plain difference between their results. Each
//! check states only what it has seen in those two bottles, and the first check that finds something gives the sentence.

use crate::ai::{column_heights, stuck_viruses};
use crate::engine::{Bottle, Capsule, Color, Game, Outcome, PlacedCell, Rules, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReasonKind {
    CoveredVirus,
    MissedClear,
    MissedChain,
    BlockedNeck,
    StrandedVirus,
    MixedColours,
    MissedSetUp,
    Slower,
}

impl ReasonKind {
    pub const ALL: [ReasonKind; 8] = [
        ReasonKind::CoveredVirus,
        ReasonKind::MissedClear,
        ReasonKind::MissedChain,
        ReasonKind::BlockedNeck,
        ReasonKind::StrandedVirus,
        ReasonKind::MixedColours,
        ReasonKind::MissedSetUp,
        ReasonKind::Slower,
    ];

    /// The name in JSON and in the player's files, and the one on the screen.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            ReasonKind::CoveredVirus => ("covered_virus", "Covered viruses"),
            ReasonKind::MissedClear => ("missed_clear", "Missed clears"),
            ReasonKind::MissedChain => ("missed_chain", "Missed chains"),
            ReasonKind::BlockedNeck => ("blocked_neck", "Blocked neck"),
            ReasonKind::StrandedVirus => ("stranded_virus", "Stranded viruses"),
            ReasonKind::MixedColours => ("mixed_colours", "Mixed colours"),
            ReasonKind::MissedSetUp => ("missed_set_up", "Missed set-ups"),
            ReasonKind::Slower => ("slower", "Slow moves"),
        }
    }

    pub fn id(self) -> &'static str {
        self.names().0
    }

    pub fn title(self) -> &'static str {
        self.names().1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub kind: ReasonKind,
    pub sentence: String,
    /// The cells that the sentence is about, where they were before the move.
    pub cells: Vec<(i32, i32)>,
}

/// A placement, and what it leaves once everything has fallen.
struct Tried {
    placement: Capsule,
    bottle: Bottle,
    outcome: Outcome,
}

struct TwoMoves<'a> {
    game: &'a Game,
    before: &'a Bottle,
    played: Tried,
    better: Tried,
}

type Check = fn(&TwoMoves) -> Option<Reason>;

/// From the plainest and gravest difference to the slightest.
const CHECKS: [Check; 17] = [
    missed_win,
    |moves| blocked_neck(moves, 1),
    missed_chain,
    covered_virus,
    missed_viruses,
    missed_halves,
    |moves| blocked_neck(moves, 2),
    buried_virus,
    stranded_virus,
    capped_stack,
    missed_set_up,
    roofed_virus,
    |moves| blocked_neck(moves, 4),
    missed_line,
    mixed_colours,
    idle_clear,
    missed_stack,
];

impl Reason {
    pub fn of(game: &Game, played: Capsule, better: Capsule) -> Reason {
        let before = game.bottle();
        let tried = |placement| {
            let (bottle, outcome) = before.after(&placement).unwrap_or_else(|| (before.clone(), Outcome::default()));
            Tried { placement, bottle, outcome }
        };
        let moves = TwoMoves { game, before, played: tried(played), better: tried(better) };
        CHECKS.iter().find_map(|check| check(&moves)).unwrap_or_else(|| Reason {
            kind: ReasonKind::Slower,
            sentence: "The better move clears the bottle sooner, by the expert's estimate.".into(),
            cells: Vec::new(),
        })
    }
}

fn reason(kind: ReasonKind, cells: Vec<(i32, i32)>, sentence: String) -> Option<Reason> {
    Some(Reason { kind, sentence, cells })
}

fn color_name(color: Color) -> &'static str {
    ["yellow", "red", "blue", "green", "purple", "white", "stone"][color.number()]
}

fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        0 => format!("no {one}"),
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

fn viruses_in(bottle: &Bottle) -> impl Iterator<Item = PlacedCell> {
    bottle.cells().filter(|placed| placed.cell.shape == Shape::Virus)
}

fn has(bottle: &Bottle, virus: PlacedCell) -> bool {
    bottle.get(virus.x, virus.y).is_some_and(|cell| cell.shape == Shape::Virus)
}

fn viruses_gone(before: &Bottle, after: &Bottle) -> Vec<(i32, i32)> {
    viruses_in(before).filter(|&virus| !has(after, virus)).map(|virus| virus.position()).collect()
}

/// The cells that a move's first wave clears, and the viruses that its later waves clear.
fn cleared_by(before: &Bottle, tried: &Tried) -> Vec<(i32, i32)> {
    let mut locked = before.clone();
    locked.lock(&tried.placement);
    let mut cells = Vec::from_iter(locked.cells_of(&locked.runs()).iter().map(PlacedCell::position));
    cells.retain(|&(x, y)| before.get(x, y).is_some_and(|cell| cell.shape != Shape::Virus));
    cells.extend(viruses_gone(before, &tried.bottle));
    cells
}

/// The empty rows under the neck, counted from the row in which a capsule enters.
pub fn neck_room(bottle: &Bottle, rules: &Rules) -> i32 {
    let is_free = |y: &i32| (0..2).all(|half| bottle.get(rules.spawn_x + half, *y).is_none());
    (rules.spawn_y.max(1)..=bottle.height()).take_while(is_free).count() as i32
}

/// Which cells count as being above a virus.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    /// Those that rest on it.
    Resting,
    /// Also those beyond a gap.
    Anywhere,
}

/// The colour of each stack of halves that must be cleared to get down to a virus, from the lowest. Halves above another
/// virus count as that one's.
fn covers(bottle: &Bottle, virus: PlacedCell, above: Above) -> Vec<Color> {
    if !has(bottle, virus) {
        return Vec::new();
    }
    let column = (1..virus.y).rev().map(|y| bottle.get(virus.x, y));
    let cells = column.take_while(|cell| cell.is_some() || above == Above::Anywhere).flatten();
    let mut colors = vec![virus.cell.color];
    colors.extend(cells.take_while(|cell| !matches!(cell.shape, Shape::Virus | Shape::Wall)).map(|cell| cell.color));
    colors.dedup();
    colors.split_off(1)
}

/// The longest unbroken line of a virus's colour that passes through it.
fn line_length(bottle: &Bottle, virus: PlacedCell) -> usize {
    let is_alike = |x, y| bottle.get(x, y).is_some_and(|cell| cell.color == virus.cell.color);
    let reach = |dx: i32, dy: i32| (1..).take_while(|step| is_alike(virus.x + dx * step, virus.y + dy * step)).count();
    1 + (reach(-1, 0) + reach(1, 0)).max(reach(0, -1) + reach(0, 1))
}

fn missed_win(moves: &TwoMoves) -> Option<Reason> {
    if moves.better.bottle.has_viruses() || !moves.played.bottle.has_viruses() {
        return None;
    }
    let last = if moves.before.viruses() == 1 { "virus" } else { "viruses" };
    let sentence = format!("The better move clears the last {last}, and this move does not.");
    reason(ReasonKind::MissedClear, cleared_by(moves.before, &moves.better), sentence)
}

fn blocked_neck(moves: &TwoMoves, most_rows: i32) -> Option<Reason> {
    let [before, played, better] =
        [moves.before, &moves.played.bottle, &moves.better.bottle].map(|bottle| neck_room(bottle, &moves.game.rules));
    if played > most_rows || played >= before || played >= better {
        return None;
    }
    let sentence = match played {
        0 => "This move blocks the neck, and the better move keeps it clear.".into(),
        _ => format!(
            "This move leaves only {} under the neck, and the better move leaves {better}.",
            counted(played, "free row", "free rows")
        ),
    };
    reason(ReasonKind::BlockedNeck, moves.played.placement.cells().map(|placed| placed.position()).collect(), sentence)
}

fn missed_chain(moves: &TwoMoves) -> Option<Reason> {
    let (played, better) = (moves.played.outcome, moves.better.outcome);
    if better.runs < 2 || better.runs <= played.runs || better.viruses < played.viruses {
        return None;
    }
    let how = if better.chain > 1 { "in a chain" } else { "at once" };
    let instead = if played.runs == 0 { "none".into() } else { format!("only {}", played.runs) };
    let sentence = format!("The better move clears {} lines {how}, and this move clears {instead}.", better.runs);
    reason(ReasonKind::MissedChain, cleared_by(moves.before, &moves.better), sentence)
}

/// Returns the viruses that the played move covers more deeply and the better move does not, unless the better move does as
/// much harm to others.
fn newly_covered(moves: &TwoMoves, above: Above) -> Vec<PlacedCell> {
    let [mut played, better] = [&moves.played.bottle, &moves.better.bottle].map(|after| {
        let is_deeper =
            |virus: &PlacedCell| covers(after, *virus, above).len() > covers(moves.before, *virus, above).len();
        Vec::from_iter(viruses_in(moves.before).filter(is_deeper))
    });
    let is_worse = played.len() > better.len();
    played.retain(|virus| is_worse && !better.contains(virus));
    played
}

/// Finds a virus that gets its first wrong colour. `harm` words that, from the virus's colour and the wrong one.
fn first_cover(moves: &TwoMoves, above: Above, harm: fn(&str, &str) -> String) -> Option<Reason> {
    let stays_free = |virus: &PlacedCell| {
        [moves.before, &moves.better.bottle].iter().all(|bottle| covers(bottle, *virus, Above::Anywhere).is_empty())
    };
    let virus = newly_covered(moves, above).into_iter().find(stays_free)?;
    let harm = harm(color_name(virus.cell.color), color_name(covers(&moves.played.bottle, virus, above)[0]));
    let instead = if has(&moves.better.bottle, virus) { "puts no other colour over it" } else { "clears it" };
    reason(
        ReasonKind::CoveredVirus,
        vec![virus.position()],
        format!("This move {harm}, and the better move {instead}."),
    )
}

fn covered_virus(moves: &TwoMoves) -> Option<Reason> {
    first_cover(moves, Above::Resting, |virus, cover| format!("covers a {virus} virus with {cover}"))
}

fn roofed_virus(moves: &TwoMoves) -> Option<Reason> {
    first_cover(moves, Above::Anywhere, |virus, cover| format!("hangs {cover} above a {virus} virus"))
}

fn buried_virus(moves: &TwoMoves) -> Option<Reason> {
    let virus = *newly_covered(moves, Above::Resting).first()?;
    let color = color_name(virus.cell.color);
    let sentence = format!("This move adds to the colours that lie on a {color} virus, and the better move does not.");
    reason(ReasonKind::CoveredVirus, vec![virus.position()], sentence)
}

fn missed_viruses(moves: &TwoMoves) -> Option<Reason> {
    let (played, better) = (moves.played.outcome.viruses, moves.better.outcome.viruses);
    if better <= played {
        return None;
    }
    let instead = if played == 0 { "none".into() } else { format!("only {played}") };
    let sentence =
        format!("The better move clears {}, and this move clears {instead}.", counted(better, "virus", "viruses"));
    reason(ReasonKind::MissedClear, cleared_by(moves.before, &moves.better), sentence)
}

fn stranded_virus(moves: &TwoMoves) -> Option<Reason> {
    let [before, played, better] = [moves.before, &moves.played.bottle, &moves.better.bottle].map(stuck_viruses);
    if played.len() <= better.len() {
        return None;
    }
    // A virus that is stuck because it is covered is the other check's business.
    let is_stranded = |virus: &PlacedCell| {
        played.contains(&virus.position())
            && !better.contains(&virus.position())
            && covers(&moves.played.bottle, *virus, Above::Anywhere).is_empty()
    };
    let virus = viruses_in(moves.before).find(is_stranded)?;
    let instead = match has(&moves.better.bottle, virus) {
        false => "clears it",
        true if before.contains(&virus.position()) => "opens a line to it",
        true => "keeps a line open",
    };
    let color = color_name(virus.cell.color);
    let sentence = format!("This move leaves a {color} virus with nothing to build on, and the better move {instead}.");
    reason(ReasonKind::StrandedVirus, vec![virus.position()], sentence)
}

fn capped_stack(moves: &TwoMoves) -> Option<Reason> {
    moves.played.placement.cells().find_map(|PlacedCell { x, y, cell }| {
        let color = moves.before.get(x, y + 1)?.color;
        let is_capped = |after: &Bottle| {
            after.get(x, y + 1).is_some_and(|top| top.color == color)
                && after.get(x, y).is_some_and(|cap| cap.color != color)
        };
        let is_in_stack = |y: &i32| moves.before.get(x, *y).is_some_and(|below| below.color == color);
        let stack = Vec::from_iter((y + 1..).take_while(is_in_stack).map(|y| (x, y)));
        let is_spoiled = color != Color::NONE && color != cell.color && stack.len() > 1;
        if !is_spoiled || !is_capped(&moves.played.bottle) || is_capped(&moves.better.bottle) {
            return None;
        }
        let sentence = format!(
            "This move puts {} on a stack of {} {} cells, and the better move leaves no other colour on it.",
            color_name(cell.color),
            stack.len(),
            color_name(color)
        );
        reason(ReasonKind::MixedColours, stack, sentence)
    })
}

fn missed_set_up(moves: &TwoMoves) -> Option<Reason> {
    let next = moves.game.next().front().filter(|_| moves.game.rules.preview > 0)?;
    let most_cleared = |tried: &Tried| {
        let placements = tried.bottle.placements(moves.game.kicks(), next);
        let results = placements.iter().filter_map(|placement| tried.bottle.after(placement));
        results.map(|(after, _)| viruses_gone(&tried.bottle, &after)).max_by_key(Vec::len).unwrap_or_default()
    };
    let (played, better) = (most_cleared(&moves.played).len(), most_cleared(&moves.better));
    if better.len() <= played || moves.better.outcome.viruses < moves.played.outcome.viruses {
        return None;
    }
    let sentence = format!(
        "The better move lets the next capsule clear {}, and this move {}.",
        counted(better.len() as u32, "virus", "viruses"),
        if played == 0 { "does not".into() } else { format!("only {played}") }
    );
    reason(ReasonKind::MissedSetUp, better, sentence)
}

fn missed_halves(moves: &TwoMoves) -> Option<Reason> {
    let cells = moves.better.outcome.cells;
    if cells == 0 || moves.played.outcome.cells > 0 {
        return None;
    }
    let sentence = format!("The better move clears {cells} halves out of the way, and this move clears nothing.");
    reason(ReasonKind::MissedClear, cleared_by(moves.before, &moves.better), sentence)
}

fn missed_line(moves: &TwoMoves) -> Option<Reason> {
    let lengths = |virus| [moves.before, &moves.played.bottle, &moves.better.bottle].map(|it| line_length(it, virus));
    let is_built_on = |virus: &PlacedCell| {
        let [before, played, better] = lengths(*virus);
        has(&moves.played.bottle, *virus) && has(&moves.better.bottle, *virus) && better > before.max(played)
    };
    let virus = viruses_in(moves.before).filter(is_built_on).max_by_key(|&virus| lengths(virus)[2])?;
    let [_, played, better] = lengths(virus);
    let color = color_name(virus.cell.color);
    let sentence =
        format!("The better move builds a {color} virus's line up to {better}, and this move leaves it at {played}.");
    reason(ReasonKind::MissedSetUp, vec![virus.position()], sentence)
}

fn mixed_colours(moves: &TwoMoves) -> Option<Reason> {
    let changes_in = |bottle: &Bottle, x: i32| {
        let colors = Vec::from_iter((1..=bottle.height()).filter_map(|y| bottle.get(x, y)).map(|cell| cell.color));
        colors.windows(2).filter(|pair| pair[0] != pair[1]).count() as i32
    };
    let changes = |bottle: &Bottle| (1..=bottle.width()).map(|x| changes_in(bottle, x)).sum::<i32>();
    let [before, played, better] = [moves.before, &moves.played.bottle, &moves.better.bottle].map(changes);
    if played <= before || played <= better {
        return None;
    }
    let heights = column_heights(moves.before);
    let mixed =
        (1..=moves.before.width()).filter(|&x| changes_in(&moves.played.bottle, x) > changes_in(moves.before, x));
    let tops = mixed.map(|x| (x, moves.before.height() + 1 - heights[x as usize - 1]));
    let sentence = format!(
        "This move stacks unlike colours, and the better move leaves {} to dig through.",
        counted(played - better, "layer fewer", "layers fewer")
    );
    reason(ReasonKind::MixedColours, tops.filter(|&(x, y)| moves.before.contains(x, y)).collect(), sentence)
}

fn idle_clear(moves: &TwoMoves) -> Option<Reason> {
    let played = moves.played.outcome;
    if played.cells == 0 || played.viruses > 0 || moves.better.outcome.cells > 0 {
        return None;
    }
    let sentence = "This move waits for a clear that removes no virus, and the better move goes straight on.".into();
    reason(ReasonKind::Slower, cleared_by(moves.before, &moves.played), sentence)
}

fn missed_stack(moves: &TwoMoves) -> Option<Reason> {
    let own_colour_under = |tried: &Tried| {
        let is_alike =
            |half: &PlacedCell| moves.before.get(half.x, half.y + 1).is_some_and(|it| it.color == half.cell.color);
        Vec::from_iter(tried.placement.cells().filter(is_alike).map(|half| (half.x, half.y + 1)))
    };
    let (played, better) = (own_colour_under(&moves.played).len(), own_colour_under(&moves.better));
    if better.len() <= played {
        return None;
    }
    let sentence = format!(
        "The better move lands on its own colour in {}, and this move in {}.",
        counted(better.len() as u32, "column", "columns"),
        if played == 0 { "none".into() } else { format!("only {played}") }
    );
    reason(ReasonKind::MissedSetUp, better, sentence)
}
