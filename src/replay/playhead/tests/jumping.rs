use std::time::Duration;

use crate::replay::playhead::{Bookmarks, Playhead};
use crate::replay::{Feed, sample_replay};
use crate::round::{Playable, Printing};

#[test]
fn any_frame_is_reached_with_its_own_hash_whatever_the_memory() {
    let replay = sample_replay(700);
    let (mut straight, mut feed) = (replay.start(Printing::On).unwrap(), Feed::default());
    let mut hash_at = |frame| feed.run_to(frame, &replay, &mut straight).map(|()| straight.hash()).unwrap();
    let hashes: Vec<_> = (0..=700).map(&mut hash_at).collect();
    for memory in [0, 1 << 20, 100 << 20] {
        let mut playhead = Playhead::within(memory, &replay).unwrap();
        for frame in [700, 699, 0, 350, 351, 120, 700, 1] {
            playhead.approach(frame, 30, &replay).unwrap();
            while playhead.frame() < frame {
                // Far enough for a bookmark every few frames.
                playhead.effort += Duration::from_millis(1);
                playhead.step(&replay).unwrap();
            }
            assert_eq!((playhead.frame(), playhead.round().hash()), (frame, hashes[frame as usize]));
        }
    }
}

#[test]
fn bookmarks_are_thinned_evenly_to_their_budget() {
    let replay = sample_replay(700);
    let Playhead { mut round, mut feed, .. } = Playhead::within(0, &replay).unwrap();
    let budget = 8 * round.size();
    let mut bookmarks = Bookmarks::within(budget);
    for frame in 0..700 {
        bookmarks.offer(&feed, Duration::from_secs(60) * frame, &round);
        feed.step(&replay, &mut round).unwrap();
    }
    let mut kept: Vec<_> = (0..700).map(|frame| bookmarks.up_to(frame).unwrap()).collect();
    kept.dedup_by_key(|bookmark| bookmark.feed.frame());
    let widest = kept.windows(2).map(|pair| pair[1].feed.frame() - pair[0].feed.frame()).max().unwrap();
    assert!((10..350).contains(&kept.len()) && widest as usize <= 4 * 700 / kept.len(), "{} {widest}", kept.len());
    assert!(kept.iter().map(|bookmark| bookmark.snapshot.own_bytes()).sum::<usize>() + round.size() <= budget);
    assert_eq!(kept.last().unwrap().feed.frame(), 699);
}
