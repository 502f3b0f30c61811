//! A kick policy's answers for every position and turn, kept so that play and search never wait for a script.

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
    /// The different answers.
    lists: Vec<Vec<Offset>>,
    /// For each question, its place in `lists`: a pair's, and then those for each facing if pieces were asked about.
    answers: Vec<u16>,
    /// A pair's answers as masks, for each of a bottle's storages.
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
        let (lists, answers, turns) = Default::default();
        let mut kicks = Kicks { width: rules.width, height: rules.height, lists, answers, turns };
        let facings = [None].into_iter().chain((0..4).map(Some).filter(|_| pieces));
        for question in facings.flat_map(|facing| Kicks::questions(rules.width, rules.height, facing)) {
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

    /// The policy of a mode that has none: lie to the right, or else kick left.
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

    /// In the order of `answers`.
    fn questions(width: i32, height: i32, facing: Option<u8>) -> impl Iterator<Item = KickQuestion> {
        let positions = (1..=height).flat_map(move |y| (1..=width).map(move |x| (x, y)));
        positions.flat_map(move |(x, y)| {
            Dir::BOTH.into_iter().flat_map(move |to| Spin::BOTH.map(|spin| KickQuestion { to, spin, x, y, facing }))
        })
    }

    /// The offsets to try, in order. There are none in the neck. Unless pieces were asked about, they get a pair's.
    #[inline]
    pub fn offsets(&self, question: KickQuestion) -> &[Offset] {
        let cell = (question.y - 1) * self.width + question.x - 1;
        let index = (cell * 4 + question.to as i32 * 2 + question.spin as i32) as usize;
        let each = (self.width * self.height * 4) as usize;
        let own = question.facing.and_then(|facing| self.answers.get((usize::from(facing) + 1) * each..));
        let answers = own.filter(|own| !own.is_empty()).unwrap_or(&self.answers);
        answers.get(index).map_or(&[], |&list| &self.lists[usize::from(list)])
    }
}
