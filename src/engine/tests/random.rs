use crate::engine::random::Random;

#[test]
fn the_streams_never_change() {
    let mut random = Random::new(1, 2);
    assert_eq!((random.next_u64(), random.below(1000), random.unit()), (0x5ceb198e893b21f1, 978, 0.845739755248272));
}
