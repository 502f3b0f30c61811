//! All that control and search need to know of a capsule that moves, whatever its body.

use super::Capsule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub x: i32,
    pub y: i32,
    pub facing: u8,
    /// Clockwise turns since the pose was taken, less than the capsule's period.
    pub turns: u8,
}

impl Pose {
    #[inline]
    pub fn moved(self, dx: i32, dy: i32) -> Pose {
        Pose { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn in_neck(self) -> bool {
        self.y == 0
    }
}

impl Capsule {
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { x: self.x, y: self.y, facing: self.facing(), turns: 0 }
    }

    /// Moves and turns as a pose that was taken from it has since.
    #[inline]
    pub fn follow(&mut self, pose: Pose) {
        (self.x, self.y) = (pose.x, pose.y);
        (0..pose.turns).for_each(|_| *self = self.turned());
    }

    pub fn posed(mut self, pose: Pose) -> Capsule {
        self.follow(pose);
        self
    }
}
