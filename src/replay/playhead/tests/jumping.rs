use std::time::Duration;

use crate::replay::playhead::{Bookmarks, Playhead};
use crate::replay::{ReplayCursor, sample_replay};
use crate::round::{Playable, Printing};

#[test]
fn any_frame_is_reached_with_its_own_hash_whatever_the_memory() {
    let replay = sample_replay(700);
    let mut plain = replay.start(Printing::On).unwrap();
    let mut cursor = ReplayCursor::default();
    let mut hash_at = |frame| cursor.run_to(frame, &replay, &mut plain).map(|()| plain.hash()).unwrap();
    let hashes: Vec<_> = (0..=700).map(&mut hash_at).collect();
    for memory in [0, 1 << 20, 100 << 20] {
        let mut playhead = Playhead::with_budget(memory, &replay).unwrap();
        for frame in [700, 699, 0, 350, 351, 120, 700, 1] {
            playhead.seek_towards(frame, 30, &replay).unwrap();
            while playhead.frame() < frame {
                // This makes the playhead add a bookmark every few frames.
                playhead.play_time += Duration::from_millis(1);
                playhead.step(&replay).unwrap();
            }
            assert_eq!((playhead.frame(), playhead.round().hash()), (frame, hashes[frame as usize]));
        }
    }
}

#[test]
fn bookmarks_are_thinned_evenly_to_their_budget() {
    let replay = sample_replay(700);
    let Playhead { mut round, mut cursor, .. } = Playhead::with_budget(0, &replay).unwrap();
    let budget = 8 * round.size();
    let mut bookmarks = Bookmarks::with_budget(budget);
    for frame in 0..700 {
        bookmarks.add_if_due(&cursor, Duration::from_secs(60) * frame, &round);
        cursor.step(&replay, &mut round).unwrap();
    }
    let mut kept: Vec<_> = (0..700).map(|frame| bookmarks.latest_up_to(frame).unwrap()).collect();
    kept.dedup_by_key(|bookmark| bookmark.cursor.frame());
    let widest = kept.windows(2).map(|pair| pair[1].cursor.frame() - pair[0].cursor.frame()).max().unwrap();
    assert!((10..350).contains(&kept.len()) && widest as usize <= 4 * 700 / kept.len(), "{} {widest}", kept.len());
    assert!(kept.iter().map(|bookmark| bookmark.snapshot.own_bytes()).sum::<usize>() + round.size() <= budget);
    assert_eq!(kept.last().unwrap().cursor.frame(), 699);
}
