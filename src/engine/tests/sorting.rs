use proptest::prelude::*;

use super::seeded;
use crate::engine::sort_by_key;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sort_by_key_agrees_with_the_standard_library(mut items in prop::collection::vec((0..9u8, any::<u8>()), 0..60)) {
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        sort_by_key(&mut items, |item| item.0);
        prop_assert_eq!(items, expected);
    }
}
