use super::{one_level, review_of};
use crate::replay::{Comparison, MoveJudge};
use crate::round::Printing;

/// Takes any placement, and prints all that it could have reached.
fn clumsy(reaction: u32, tap: u32) -> String {
    format!(
        "return {{ pace = {{ reaction = {reaction}, tap = {tap} }}, choose = function(game)
           local all, texts = game:placements(), {{}}
           for _, it in ipairs(all) do texts[#texts + 1] = ('<%d %d %s %s>'):format(it.x, it.y, it.dir, it.colors) end
           print(game.capsules .. ':' .. table.concat(texts))
           return all[math.random(#all)]
         end }}"
    )
}

#[test]
fn the_better_move_is_one_that_a_slow_player_could_reach() {
    let mode = one_level(12, "rules = { gravity = 9 }");
    let mut advised = 0;
    for seed in 1..=12 {
        let (_, review, printed) = review_of(&mode, &clumsy(20, 16), seed);
        for verdict in review.moves.iter().filter(|verdict| verdict.better != verdict.played) {
            let in_reach = printed.iter().find(|line| line.starts_with(&format!("{}:", verdict.capsule))).unwrap();
            let better = verdict.better;
            let text = format!("<{} {} {} {}>", better.x, better.y, better.dir().name(), better.letters());
            assert!(in_reach.contains(&text), "seed {seed}: {text} is not in {in_reach}");
            advised += 1;
        }
    }
    assert!(advised > 50, "{advised}");
}

#[test]
fn hesitating_is_told_apart_from_steering() {
    let mode = one_level(
        0,
        "rules = { gravity = 0 }, on_capsule = function(game) if game.capsules > 8 then game:lose() end end",
    );
    let frames = |reaction, tap| {
        let (_, review, _) = review_of(&mode, &clumsy(reaction, tap), 1);
        let lost = review.time_lost();
        [lost.hesitating, lost.steering].map(|seconds| (seconds * 60.0 / review.moves.len() as f64).round() as u32)
    };
    assert_eq!(frames(0, 1), [0, 0]);
    assert_eq!(frames(45, 1), [45, 0]);
    let [hesitating, steering] = frames(0, 12);
    assert!(hesitating == 0 && steering > 12, "{hesitating} {steering}");
}

#[test]
fn a_comparison_ends_as_the_real_game_went_and_begins_with_both_moves() {
    let (replay, review, _) = review_of(&one_level(5, ""), "return require('bots.easy')", 2);
    let judge = MoveJudge::new(&replay.start(Printing::Muted).unwrap(), 0).unwrap();
    let mistakes = Vec::from_iter((0..review.moves.len() - 3).filter(|&index| review.moves[index].is_mistake()));
    assert!(mistakes.len() > 2);
    for index in mistakes {
        let steps = Comparison::of(&review, index, &judge).steps;
        let mistake = &review.moves[index];
        assert_eq!(steps[0].each_ref().map(|still| still.placement), [Some(mistake.played), Some(mistake.better)]);
        assert_eq!(steps[steps.len() - 1][0].bottle, review.moves[index + 3].bottle);
    }
}
