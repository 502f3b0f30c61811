//! A capsule's position and facing without its cells, which is all that control and search need.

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

    /// Applies the moves and turns that `pose` has made since [`Capsule::pose`] returned it.
    #[inline]
    pub fn follow(&mut self, pose: Pose) {
        self.x = pose.x;
        self.y = pose.y;
        for _ in 0..pose.turns {
            *self = self.turned();
        }
    }

    pub fn posed(mut self, pose: Pose) -> Capsule {
        self.follow(pose);
        self
    }
}
