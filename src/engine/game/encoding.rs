//! A game's state as the numbers that its hash covers. `docs/formats.md` describes them, and they never change.

use super::Game;
use crate::engine::{Body, Capsule, Digest, PlacedCell};

fn add_capsules<'a>(digest: &mut Digest, capsules: impl ExactSizeIterator<Item = &'a Capsule>) {
    digest.number(capsules.len() as i64);
    for capsule in capsules {
        let mut add = |numbers: &[i32]| {
            for &number in numbers {
                digest.number(number);
            }
        };
        add(&[capsule.x, capsule.y]);
        match capsule.body {
            Body::Pair(pair) => {
                add(&[pair.dir as i32]);
                add(&pair.colors.map(|color| color.number() as i32));
                add(&pair.tags.map(i32::from));
            }
            Body::Piece(piece) => {
                add(&[2 + piece.turning as i32, piece.facing.into(), piece.count() as i32]);
                for PlacedCell { x, y, cell } in capsule.cells() {
                    add(&[x, y, cell.color.number() as i32, cell.shape as i32, cell.tag.into()]);
                }
            }
        }
    }
}

impl Game {
    pub fn add_to(&self, digest: &mut Digest) {
        digest.number(self.frame);
        digest.number(self.status as u8);
        digest.number(self.score);
        digest.number(self.capsules);
        digest.number(self.phase() as u8);
        self.bottle.add_to(digest);
        add_capsules(digest, self.capsule.iter());
        add_capsules(digest, self.next.iter());
        digest.number(self.garbage.pending.len() as i64);
        for color in &self.garbage.pending {
            digest.number(color.number() as i64);
        }
        match &self.tiles {
            Some(tiles) => tiles.add_to(digest),
            None => digest.number(0),
        }
        if let Some(team) = self.team {
            digest.number(-1);
            digest.number(team);
        }
        if let Some(question) = &self.question {
            digest.number(-2);
            digest.number(question.choices.len() as i64);
            digest.number(question.selected as i64);
        }
    }
}
