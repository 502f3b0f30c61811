//! Turns a position from a game into the text that the practice room sets out.

use crate::engine::{Bottle, Capsule, Pace, Rules};
use crate::mods::Library;
use crate::replay::{MoveJudge, ReviewedMove};
use crate::round::Round;
use crate::store::Drill;

/// Returns a bottle's picture without its empty rows, on one line.
pub fn one_line_picture(bottle: &Bottle) -> String {
    let picture = bottle.to_string().replace(' ', "");
    Vec::from_iter(picture.lines().skip_while(|row| row.chars().all(|mark| mark == '.'))).join(" ")
}

/// Returns the letters of a mistake's capsule and of the next, if both are plain pairs.
pub fn queue_of(mistake: &ReviewedMove) -> Option<String> {
    let capsules = [&mistake.dealt].into_iter().chain(mistake.fault.as_ref()?.game.next().front());
    let letters = |capsule: &Capsule| (!capsule.is_piece() && capsule.tags().is_none()).then(|| capsule.letters());
    Some(capsules.map(letters).collect::<Option<Vec<_>>>()?.join(" "))
}

/// A drill is played in the practice room, which has no opponent and none of the mode's own rules. So it is kept only if
/// the room can set it out, and the move is a mistake there too.
pub fn drill_of(mistake: &ReviewedMove, added: u64, library: &Library) -> Option<Drill> {
    let game = &mistake.fault.as_ref()?.game;
    if game.rules.run != Rules::default().run {
        return None;
    }
    let drill = Drill {
        bottle: one_line_picture(&mistake.bottle),
        queue: queue_of(mistake)?,
        rules: if game.rules.hard_drop { "modern" } else { "console" }.into(),
        added,
        ..Drill::default()
    };
    let mut round = Round::start(&drill.setup(), &library.muted()).ok()?;
    // Under the console's rules, the first capsule comes under control on this frame.
    round.step(&[]).ok()?;
    let game = round.game(0);
    let (verdict, _) =
        MoveJudge::new(&round, 0).ok()?.judge_placement(&game, mistake.played, Pace::default()).ok()??;
    let reason = verdict.reason().filter(|_| *game.bottle() == mistake.bottle)?;
    Some(Drill { reason: reason.kind.id().into(), ..drill })
}
