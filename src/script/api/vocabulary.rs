//! Every name that scripts can use, under the name of its editor type.

use super::class::names;
use super::{Canvas, GameHandle, LuaBottle, LuaTiles, canvas, game_dialogue, game_question, look_ahead, records};
use crate::ai::{CONTACTS, Weights};
use crate::engine::{Buttons, Color, Dir, Matching, MoveKind, Panel, Phase, Rules, RunDir, Spin, Status, Turning};
use crate::mods::assets::Medium;
use crate::script::bot::{BOT_FIELDS, PACE_FIELDS};
use crate::script::hooks::HookName;
use crate::script::mode::MODE_FIELDS;
use crate::script::presentation::{ASSET_FIELDS, HELP_FIELDS};
use crate::script::{Category, OptionSpec, Stage};

pub fn vocabulary() -> Vec<(&'static str, Vec<&'static str>)> {
    let phases =
        [Phase::Waiting, Phase::Control, Phase::Resolving, Phase::Idle, Phase::Halted, Phase::Over, Phase::Asking];
    vec![
        ("pillbox.Game", names::<GameHandle>()),
        ("pillbox.Bottle", names::<LuaBottle>()),
        ("pillbox.Tiles", names::<LuaTiles>()),
        ("pillbox.Canvas", names::<Canvas>()),
        ("pillbox.Mode", [MODE_FIELDS, HookName::NAMES].concat()),
        ("pillbox.Category", Category::ALL.map(Category::name).into()),
        ("pillbox.Bot", BOT_FIELDS.into()),
        ("pillbox.Pace", PACE_FIELDS.into()),
        ("pillbox.Features", records::FEATURE_COUNTS.fields.into()),
        ("pillbox.Weights", [Weights::EVENTS, CONTACTS].concat()),
        ("pillbox.Search", look_ahead::SEARCH_FIELDS.into()),
        ("pillbox.Option", OptionSpec::FIELDS.into()),
        ("pillbox.Rules", Rules::NAMES.into()),
        ("pillbox.RuleChanges", Rules::NAMES.into()),
        ("pillbox.TextStyle", Canvas::STYLE_FIELDS.into()),
        ("pillbox.Capsule", [records::CAPSULE.fields, records::PIECE.fields].concat()),
        ("pillbox.NewCapsule", [records::CAPSULE.fields, records::PIECE.fields].concat()),
        ("pillbox.Turning", Turning::NAMES.into()),
        ("pillbox.Matching", Matching::ALL.map(Matching::name).into()),
        ("pillbox.RunDir", RunDir::ALL.map(RunDir::name).into()),
        ("pillbox.Position", records::POSITION.fields.into()),
        ("pillbox.Cell", records::CELL.fields.into()),
        ("pillbox.Run", records::RUN.fields.into()),
        ("pillbox.Match", records::MATCH.fields.into()),
        ("pillbox.Outcome", records::OUTCOME.fields.into()),
        ("pillbox.Tally", records::TALLY.fields.into()),
        ("pillbox.Turn", records::TURN.fields.into()),
        ("pillbox.KickTurn", records::KICK.fields.into()),
        ("pillbox.Sprite", Medium::Sprite.shipped().collect()),
        ("pillbox.Sound", Medium::Sound.shipped().collect()),
        ("pillbox.SpriteStyle", Canvas::SPRITE_FIELDS.into()),
        ("pillbox.Dialogue", game_dialogue::DIALOGUE_FIELDS.into()),
        ("pillbox.Scene", game_dialogue::SCENE_FIELDS.into()),
        ("pillbox.Actor", game_dialogue::ACTOR_FIELDS.into()),
        ("pillbox.Star", game_dialogue::STAR_FIELDS.into()),
        ("pillbox.Question", game_question::QUESTION_FIELDS.into()),
        ("pillbox.Card", game_question::CHOICE_FIELDS.into()),
        ("pillbox.Area", records::AREA.fields.into()),
        ("pillbox.MoveKind", MoveKind::NAMES.into()),
        ("pillbox.Asset", ASSET_FIELDS.into()),
        ("pillbox.Lesson", HELP_FIELDS.into()),
        ("pillbox.Stage", Stage::FIELDS.into()),
        ("pillbox.Panels", Panel::NAMES.into()),
        ("pillbox.Paint", canvas::PAINTS.iter().map(|paint| paint.0).collect()),
        ("pillbox.Button", Buttons::NAMES.into()),
        ("pillbox.Color", Color::LETTERS.matches(char::is_alphabetic).collect()),
        ("pillbox.Dir", Dir::BOTH.map(Dir::name).into()),
        ("pillbox.Spin", Spin::BOTH.map(Spin::name).into()),
        ("pillbox.Status", [Status::Playing, Status::Won, Status::Lost, Status::Draw].map(Status::name).into()),
        ("pillbox.Phase", phases.map(Phase::name).into()),
    ]
}
