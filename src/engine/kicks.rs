//! A kick policy's answers for every position and turn, kept so that play and search never wait for a script.

use std::cell::OnceCell;

use super::bottle::bits::Wide;
use super::search::Turns;
use super::{Dir, Rules, Spin};

/// A step to try, as `(dx, dy)`.
pub type Offset = (i32, i32);

/// A turn that a policy is asked about. `x` and `y` are the capsule's position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KickQuestion {
    pub to: Dir,
    pub spin: Spin,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug)]
pub struct Kicks {
    width: i32,
    height: i32,
    /// The different answers.
    lists: Vec<Vec<Offset>>,
    /// For each question, its place in `lists`.
    answers: Vec<u16>,
    /// The same answers as masks, for each of a bottle's storages.
    turns: (OnceCell<Turns<u128>>, OnceCell<Turns<Wide>>),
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

    /// Asks a policy once about every turn that a capsule in the bottle can try.
    pub fn ask<E>(rules: &Rules, mut policy: impl FnMut(KickQuestion) -> Result<Vec<Offset>, E>) -> Result<Kicks, E> {
        let (lists, answers, turns) = Default::default();
        let mut kicks = Kicks { width: rules.width, height: rules.height, lists, answers, turns };
        for question in Kicks::questions(rules.width, rules.height) {
            let through_the_wall = question.to == Dir::Vertical && question.x == rules.width;
            let list = if through_the_wall { Vec::new() } else { policy(question)? };
            let known = kicks.lists.iter().rposition(|known| *known == list);
            kicks.answers.push(known.unwrap_or(kicks.lists.len()) as u16);
            if known.is_none() {
                kicks.lists.push(list);
            }
        }
        Ok(kicks)
    }

    /// The policy of a mode that has none: lie to the right, or else kick left.
    pub fn standard(rules: &Rules) -> Kicks {
        let policy = |question: KickQuestion| Ok(Kicks::standard_offsets(question.to).to_vec());
        let Ok(kicks) = Kicks::ask::<std::convert::Infallible>(rules, policy);
        kicks
    }

    pub fn standard_offsets(to: Dir) -> &'static [Offset] {
        if to == Dir::Horizontal { &[(0, 0), (-1, 0)] } else { &[(0, 0)] }
    }

    /// The width and height of the bottle that the policy was asked about.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// In the order of `answers`.
    fn questions(width: i32, height: i32) -> impl Iterator<Item = KickQuestion> {
        let positions = (1..=height).flat_map(move |y| (1..=width).map(move |x| (x, y)));
        positions.flat_map(|(x, y)| {
            Dir::BOTH.into_iter().flat_map(move |to| Spin::BOTH.map(|spin| KickQuestion { to, spin, x, y }))
        })
    }

    /// The offsets to try, in order. There are none in the neck.
    #[inline]
    pub fn offsets(&self, question: KickQuestion) -> &[Offset] {
        let cell = (question.y - 1) * self.width + question.x - 1;
        let index = cell * 4 + question.to as i32 * 2 + question.spin as i32;
        self.answers.get(index as usize).map_or(&[], |&list| &self.lists[usize::from(list)])
    }
}
