//! Names the sets of colours that cells can be drawn in. The settings store one, and the renderer has its colours.

/// Each palette but the standard one is named after the colour blindness that it is made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Standard,
    Deuteranopia,
    Protanopia,
    Tritanopia,
}

impl Palette {
    pub const ALL: [Palette; 4] = [Palette::Standard, Palette::Deuteranopia, Palette::Protanopia, Palette::Tritanopia];

    /// The name in `settings.toml` and in `assets/palette.txt`.
    pub fn name(self) -> &'static str {
        ["standard", "deuteranopia", "protanopia", "tritanopia"][self as usize]
    }
}
