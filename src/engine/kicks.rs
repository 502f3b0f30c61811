//! Wall kicks: the offsets that a capsule tries when it turns.
//!
//! A mode's kick policy is asked once about every position and turn. The answers are cached in a table, so that play
//! and search never call a script.

use std::cell::OnceCell;

use super::bottle::bits::Wide;
use super::search::Turns;
use super::{Dir, Rules, Spin, unshared};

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

#[derive(Clone, Debug)]
pub struct Kicks {
    width: i32,
    height: i32,
    /// The distinct answers.
    lists: Vec<Vec<Offset>>,
    /// For each question, an index into `lists`. The questions about a pair come first. If pieces were asked about, the
    /// questions for each of the four facings follow.
    answers: Vec<u16>,
    /// The answers for a pair as bit masks, built on first use for each size of storage.
    turns: (OnceCell<Turns<u128>>, OnceCell<Turns<Wide>>),
}

unshared!(struct Kicks { width, height, lists, answers, turns });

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

    /// Asks a policy once about every turn that a pair in the bottle can try, and a piece too if `pieces` is set.
    pub fn ask<E>(
        rules: &Rules,
        pieces: bool,
        mut policy: impl FnMut(KickQuestion) -> Result<Vec<Offset>, E>,
    ) -> Result<Kicks, E> {
        let mut kicks = Kicks {
            width: rules.width,
            height: rules.height,
            lists: Vec::new(),
            answers: Vec::new(),
            turns: (OnceCell::new(), OnceCell::new()),
        };
        let facings: &[Option<u8>] = if pieces { &[None, Some(0), Some(1), Some(2), Some(3)] } else { &[None] };
        for question in facings.iter().flat_map(|&facing| Kicks::questions(rules.width, rules.height, facing)) {
            let through_the_wall =
                question.facing.is_none() && question.to == Dir::Vertical && question.x == rules.width;
            let list = if through_the_wall { Vec::new() } else { policy(question)? };
            let known = kicks.lists.iter().rposition(|known| *known == list);
            kicks.answers.push(known.unwrap_or(kicks.lists.len()) as u16);
            if known.is_none() {
                kicks.lists.push(list);
            }
        }
        Ok(kicks)
    }

    /// The default policy: turn in place, and if a capsule cannot lie flat there, try one cell to the left.
    pub fn standard(rules: &Rules) -> Kicks {
        let policy = |question: KickQuestion| Ok(Kicks::standard_offsets(question.to).to_vec());
        let Ok(kicks) = Kicks::ask::<std::convert::Infallible>(rules, false, policy);
        kicks
    }

    pub fn standard_offsets(to: Dir) -> &'static [Offset] {
        if to == Dir::Horizontal { &[(0, 0), (-1, 0)] } else { &[(0, 0)] }
    }

    /// The width and height of the bottle that the policy was asked about.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// Every question for one facing, in the order of `answers`.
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
        let answers = if first < self.answers.len() { &self.answers[first..] } else { &self.answers[..] };
        answers.get(index).map_or(&[], |&list| &self.lists[usize::from(list)])
    }
}
