use super::{one_level, review_of};
use crate::replay::ReasonKind;

/// Plays as the expert does, except for one capsule, whose number it prints. The blunder is chosen without the expert's
/// values: it is the placement that puts the most changes of colour over viruses.
const BLUNDERER: &str = r#"
local expert = require("bots.expert")
local function mess(bottle)
  local total = 0
  for x = 1, bottle.width do
    local above, changes = nil, 0
    for y = 1, bottle.height do
      local color, shape = bottle:get(x, y):match("(.)(.)")
      if color ~= "." then
        changes, above = changes + (above and above ~= color and 1 or 0), color
        total = total + (shape == "*" and changes or 0)
      end
    end
  end
  return total
end
local blunder
return { choose = function(game)
  blunder = blunder or math.random(3, 14)
  if game.capsules ~= blunder then return expert.choose(game) end
  print(blunder)
  local worst, most = nil, -1
  for _, placement in ipairs(game:placements()) do
    local total = mess((game.bottle:after(placement)))
    if total > most then worst, most = placement, total end
  end
  return worst
end }"#;

#[test]
fn one_blunder_in_an_experts_game_is_ranked_first() {
    let mode = one_level(5, "on_capsule = function(game) if game.capsules > 24 then game:lose() end end");
    let is_found = |seed: &u32| {
        let (_, review, printed) = review_of(&mode, BLUNDERER, *seed);
        review.worst().first().is_some_and(|worst| printed == [worst.capsule.to_string()])
    };
    let found = (1..=100).filter(is_found).count();
    println!("{found} of 100 blunders are ranked first");
    assert!(found >= 90, "{found}");
}

fn scripted(placements: &str) -> String {
    format!(
        "local moves = {{ {placements} }}
         return {{ choose = function(game)
           local x, dir = table.unpack(moves[math.min(game.capsules, #moves)])
           for _, placement in ipairs(game:placements()) do
             if placement.x == x and placement.dir == dir then return placement end
           end
         end }}"
    )
}

#[test]
fn a_clear_that_stays_missed_is_picked_once() {
    let mode = one_level(
        0,
        "setup = function(game) game.bottle = 'R* R* .. .. .. .. .. ..' end, spawn = function() return 'RR' end,
         on_capsule = function(game) if game.capsules == 4 then game:lose() end end",
    );
    let (_, review, _) = review_of(&mode, &scripted("{ 8, 'v' }"), 1);
    assert_eq!(review.mistakes().count(), 3);
    assert_eq!(Vec::from_iter(review.worst().iter().map(|worst| worst.capsule)), [1]);
}

#[test]
fn the_move_that_began_a_pile_is_picked_and_not_the_overflow() {
    let mode = one_level(
        0,
        "setup = function(game) game.bottle = 'B* .. .. R* .. .. .. Y*' end,
         spawn = function(game) game.score = game.score + 1 return game.score % 2 == 1 and 'BY' or 'RY' end",
    );
    let (_, review, _) = review_of(&mode, &scripted("{ 4, 'v' }"), 1);
    let overflow = review.mistakes().max_by(|a, b| a.seconds_lost.total_cmp(&b.seconds_lost)).unwrap();
    assert_eq!(overflow.reason().unwrap().kind, ReasonKind::BlockedNeck);
    let [pick] = review.picks[..] else { panic!("{:?}", review.picks) };
    assert_eq!(review.moves[pick.index].reason().unwrap().kind, ReasonKind::CoveredVirus);
    assert!(pick.led_to.is_some_and(|capsule| capsule >= 7), "{pick:?}");
}
