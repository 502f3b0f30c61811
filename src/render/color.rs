//! Colours with transparency, and the ones that the screens share.

/// A colour as `0xAARRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argb(pub(super) u32);

impl Argb {
    pub const INK: Argb = Argb::rgb(0x1a1230);
    pub const WHITE: Argb = Argb::rgb(0xffffff);
    /// Ordinary text.
    pub const CREAM: Argb = Argb::rgb(0xfff3d6);
    /// Labels and other quiet text.
    pub const MUTED: Argb = Argb::rgb(0xa9a6d4);
    pub const GOLD: Argb = Argb::rgb(0xffd23f);
    pub const RED: Argb = Argb::rgb(0xff6b7a);
    pub const GREEN: Argb = Argb::rgb(0x7be06a);
    pub const SKY: Argb = Argb::rgb(0x85d8ff);
    pub(super) const PANEL: Argb = Argb::rgb(0x241c47);
    pub const PANEL_EDGE: Argb = Argb::rgb(0x5b5299);
    /// A hollow in a panel, and the inside of a bottle.
    pub(super) const WELL: Argb = Argb::rgb(0x130f2b);

    pub const fn rgb(rgb: u32) -> Argb {
        Argb(0xff00_0000 | rgb)
    }

    pub(super) const fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Argb {
        Argb(u32::from_be_bytes([alpha, red, green, blue]))
    }

    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The same colour with its opacity scaled by `alpha / 255`.
    pub const fn faded(self, alpha: u8) -> Argb {
        Argb((self.alpha() as u32 * alpha as u32 / 255) << 24 | self.0 & 0xff_ffff)
    }

    /// Blends this colour over a `0RGB` pixel.
    #[inline]
    pub(super) fn over(self, pixel: u32) -> u32 {
        let alpha = u32::from(self.alpha());
        // The weight is out of 256, so that both ends are exact and the division is a shift.
        let weight = alpha + (alpha >> 7);
        let mix = |mask: u32| ((self.0 & mask) * weight + (pixel & mask) * (256 - weight)) >> 8 & mask;
        mix(0xff_00ff) | mix(0xff00)
    }
}
