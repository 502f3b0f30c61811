//! Wall kicks: the offsets that a capsule tries when it turns.
//!
//! A mode's kick policy is asked once about every position and turn. The answers are cached in a table, so that play
//! and search never call a script. A policy that reads the shape gets a table for each piece in play.

use std::cell::OnceCell;

use super::bottle::bits::Wide;
use super::search::Turns;
use super::{Body, Capsule, Dir, Piece, Rules, Spin, Turning, unshared};

/// A step to try, as `(dx, dy)`.
pub type Offset = (i32, i32);

/// A turn that a policy is asked about. `x` and `y` are the capsule's position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KickQuestion {
    pub to: Dir,
    pub spin: Spin,
    pub x: i32,
    pub y: i32,
    /// The facing that a piece turns to. `None` for a pair.
    pub facing: Option<u8>,
}

/// A policy's answers, in the order of its questions.
#[derive(Clone, Debug, Default)]
pub struct KickTable {
    /// The distinct answers.
    lists: Vec<Vec<Offset>>,
    /// For each question, an index into `lists`.
    answers: Vec<u16>,
}

/// The answers of a policy that reads the shape.
#[derive(Clone, Debug, Default)]
struct ShapeKicks {
    has_pairs: bool,
    /// Each piece has facing 0 and no tags. The oldest comes first.
    pieces: Vec<(Piece, KickTable)>,
}

#[derive(Clone, Debug)]
pub struct Kicks {
    width: i32,
    height: i32,
    /// The questions about a pair come first. If pieces were asked about, the questions for each of the four facings
    /// follow.
    table: KickTable,
    by_shape: Option<ShapeKicks>,
    /// The answers for a pair as bit masks, built on first use for each size of storage.
    turns: (OnceCell<Turns<u128>>, OnceCell<Turns<Wide>>),
}

unshared!(Copy: Piece);
unshared!(struct KickTable { lists, answers });
unshared!(struct ShapeKicks { has_pairs, pieces });
unshared!(struct Kicks { width, height, table, by_shape, turns });

impl KickTable {
    /// Four facings and two spins.
    const TURNS_OF_PIECE: usize = 8;

    fn push(&mut self, list: Vec<Offset>) {
        let known = self.lists.iter().rposition(|known| *known == list);
        self.answers.push(known.unwrap_or(self.lists.len()) as u16);
        if known.is_none() {
            self.lists.push(list);
        }
    }

    #[inline]
    fn get(&self, index: usize) -> &[Offset] {
        self.answers.get(index).map_or(&[], |&list| &self.lists[usize::from(list)])
    }

    /// Asks about each position, facing turned to and spin. The answers for a size of 1 by 1 hold at every position.
    pub fn of_piece<E>(
        (width, height): (i32, i32),
        mut policy: impl FnMut(i32, i32, u8, Spin) -> Result<Vec<Offset>, E>,
    ) -> Result<KickTable, E> {
        let mut table = KickTable::default();
        for (x, y) in (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y))) {
            for (facing, spin) in (0..4).flat_map(|facing| Spin::BOTH.map(|spin| (facing, spin))) {
                table.push(policy(x, y, facing, spin)?);
            }
        }
        Ok(table)
    }
}

impl Capsule {
    /// Returns a piece that rotates, with facing 0 and no tags. All of its facings share one [`KickTable`].
    pub fn unturned_piece(&self) -> Option<Piece> {
        let Body::Piece(piece @ Piece { turning: Turning::Rotate, .. }) = self.body else { return None };
        std::iter::successors(Some(piece.untagged()), |piece| Some(piece.turned())).find(|piece| piece.facing == 0)
    }
}

impl AsRef<Turns<u128>> for Kicks {
    #[inline]
    fn as_ref(&self) -> &Turns<u128> {
        self.turns.0.get_or_init(|| Turns::of(self))
    }
}

impl AsRef<Turns<Wide>> for Kicks {
    fn as_ref(&self) -> &Turns<Wide> {
        self.turns.1.get_or_init(|| Turns::of(self))
    }
}

impl Kicks {
    pub const MAX_OFFSETS: usize = 16;
    pub const MAX_DISTANCE: i32 = 32;
    /// More than can be in play at once.
    const MAX_PIECES: usize = 16;

    /// Asks a policy once about every turn that a pair in the bottle can try, and a piece too if `pieces` is set.
    pub fn ask<E>(
        rules: &Rules,
        pieces: bool,
        mut policy: impl FnMut(KickQuestion) -> Result<Vec<Offset>, E>,
    ) -> Result<Kicks, E> {
        let mut kicks = Kicks {
            width: rules.width,
            height: rules.height,
            table: KickTable::default(),
            by_shape: None,
            turns: (OnceCell::new(), OnceCell::new()),
        };
        let facings: &[Option<u8>] = if pieces { &[None, Some(0), Some(1), Some(2), Some(3)] } else { &[None] };
        for question in facings.iter().flat_map(|&facing| Kicks::questions(rules.width, rules.height, facing)) {
            let through_the_wall =
                question.facing.is_none() && question.to == Dir::Vertical && question.x == rules.width;
            kicks.table.push(if through_the_wall { Vec::new() } else { policy(question)? });
        }
        Ok(kicks)
    }

    /// The default policy: turn in place, and if a capsule cannot lie flat there, try one cell to the left.
    pub fn standard(rules: &Rules) -> Kicks {
        let policy = |question: KickQuestion| Ok(Kicks::standard_offsets(question.to).to_vec());
        let Ok(kicks) = Kicks::ask::<std::convert::Infallible>(rules, false, policy);
        kicks
    }

    /// The kicks of a policy that reads the shape, before it has been asked. Until then every turn has the default kicks.
    pub fn by_shape(rules: &Rules) -> Kicks {
        Kicks { by_shape: Some(ShapeKicks::default()), ..Kicks::standard(rules) }
    }

    pub fn is_by_shape(&self) -> bool {
        self.by_shape.is_some()
    }

    /// Returns true if the policy reads the shape, and has not been asked about this capsule's.
    pub fn lacks(&self, capsule: &Capsule) -> bool {
        self.by_shape.as_ref().is_some_and(|known| match capsule.unturned_piece() {
            Some(piece) => known.pieces.iter().all(|(asked, _)| *asked != piece),
            None => !capsule.is_piece() && !known.has_pairs,
        })
    }

    pub fn add_pairs(&mut self, pairs: Kicks) {
        let pieces = self.by_shape.take().unwrap_or_default().pieces;
        *self = Kicks { by_shape: Some(ShapeKicks { has_pairs: true, pieces }), ..pairs };
    }

    /// To make room, this forgets the oldest piece that is not in play.
    pub fn add_piece(&mut self, piece: Piece, table: KickTable, in_play: &[Capsule]) {
        let pieces = &mut self.by_shape.get_or_insert_default().pieces;
        let is_gone = |(known, _): &(Piece, _)| in_play.iter().all(|capsule| capsule.unturned_piece() != Some(*known));
        if pieces.len() >= Kicks::MAX_PIECES
            && let Some(oldest) = pieces.iter().position(is_gone)
        {
            pieces.remove(oldest);
        }
        pieces.push((piece, table));
    }

    pub fn standard_offsets(to: Dir) -> &'static [Offset] {
        if to == Dir::Horizontal { &[(0, 0), (-1, 0)] } else { &[(0, 0)] }
    }

    /// The width and height of the bottle that the policy was asked about.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// Every question for one facing, in the order of `table`.
    fn questions(width: i32, height: i32, facing: Option<u8>) -> impl Iterator<Item = KickQuestion> {
        let positions = (1..=height).flat_map(move |y| (1..=width).map(move |x| (x, y)));
        positions.flat_map(move |(x, y)| {
            Dir::BOTH.into_iter().flat_map(move |to| Spin::BOTH.map(|spin| KickQuestion { to, spin, x, y, facing }))
        })
    }

    /// The offsets to try, in order. There are none in the neck. If the policy was not asked about pieces, a piece gets
    /// the offsets of a pair.
    #[inline]
    pub fn offsets(&self, question: KickQuestion) -> &[Offset] {
        let cell = (question.y - 1) * self.width + question.x - 1;
        let index = (cell * 4 + question.to as i32 * 2 + question.spin as i32) as usize;
        let per_facing = (self.width * self.height * 4) as usize;
        let first = question.facing.map_or(0, |facing| (usize::from(facing) + 1) * per_facing);
        let first = if first < self.table.answers.len() { first } else { 0 };
        self.table.get(first.saturating_add(index))
    }

    /// As [`Kicks::offsets`], for a capsule with this [`Capsule::unturned_piece`].
    #[inline]
    pub fn offsets_of(&self, piece: Option<&Piece>, question: KickQuestion) -> &[Offset] {
        if let (Some(known), Some(piece), Some(facing)) = (&self.by_shape, piece, question.facing)
            && let Some((_, table)) = known.pieces.iter().find(|(asked, _)| asked == piece)
            && question.y > 0
        {
            let is_anywhere = table.answers.len() == KickTable::TURNS_OF_PIECE;
            let cell = if is_anywhere { 0 } else { ((question.y - 1) * self.width + question.x - 1) as usize };
            return table.get(cell * KickTable::TURNS_OF_PIECE + usize::from(facing) * 2 + question.spin as usize);
        }
        self.offsets(question)
    }
}
