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

    /// A signed number in as few bytes as it needs: zigzag, then LEB128.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_give_the_published_fnv_value() {
        let mut digest = Digest::default();
        b"foobar".iter().for_each(|&byte| digest.byte(byte));
        assert_eq!(digest.value(), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn numbers_are_zigzag_leb128() {
        for (number, bytes) in [(0, &[0][..]), (-1, &[1]), (1, &[2]), (300, &[0xd8, 0x04])] {
            let (mut whole, mut by_hand) = (Digest::default(), Digest::default());
            whole.number(number);
            bytes.iter().for_each(|&byte| by_hand.byte(byte));
            assert_eq!(whole, by_hand, "{number}");
        }
    }
}
