//! A game's state as the numbers that its hash covers. `docs/formats.md` describes them, and they never change.

use super::Game;
use crate::engine::{Capsule, Digest};

fn add_capsules<'a>(digest: &mut Digest, capsules: impl ExactSizeIterator<Item = &'a Capsule>) {
    digest.number(capsules.len() as i64);
    for capsule in capsules {
        let [first, second] = capsule.colors.map(|color| color.number() as i32);
        let [first_tag, second_tag] = capsule.tags.map(i32::from);
        for number in [capsule.x, capsule.y, capsule.dir as i32, first, second, first_tag, second_tag] {
            digest.number(number);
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
        self.garbage.pending.iter().for_each(|color| digest.number(color.number() as i64));
        let tiles = self.tiles.as_ref().map_or(&[][..], |tiles| tiles.list());
        digest.number(tiles.len() as i64);
        tiles.iter().for_each(|&tile| digest.number(tile));
    }
}
