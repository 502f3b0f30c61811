use crate::engine::digest::Digest;

#[test]
fn bytes_give_the_published_fnv_value() {
    let mut digest = Digest::default();
    for &byte in b"foobar" {
        digest.byte(byte);
    }
    assert_eq!(digest.value(), 0x8594_4171_f739_67e8);
}

#[test]
fn numbers_are_zigzag_leb128() {
    for (number, bytes) in [(0, &[0][..]), (-1, &[1]), (1, &[2]), (300, &[0xd8, 0x04])] {
        let (mut whole, mut by_hand) = (Digest::default(), Digest::default());
        whole.number(number);
        for &byte in bytes {
            by_hand.byte(byte);
        }
        assert_eq!(whole, by_hand, "{number}");
    }
}
