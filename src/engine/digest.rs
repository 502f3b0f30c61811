//! The hash of a game: 64-bit FNV-1a over the encoding in `docs/formats.md`. Replays store it, so it never changes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Digest {
        Digest(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    pub fn byte(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }

    /// Adds a signed number in as few bytes as it needs: zigzag, then LEB128.
    pub fn number(&mut self, number: impl Into<i64>) {
        let number: i64 = number.into();
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest >= 0x80 {
            self.byte(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.byte(rest as u8);
    }

    pub fn value(self) -> u64 {
        self.0
    }
}
