//! The types that are copied into or out of an arena, each with the proof that a clone of it shares no memory.
//!
//! A type with private fields has its `unshared!` line in its own file.

use crate::engine::{Handling, Input, Unshared, unshared};
use crate::lua::{During, ScriptError, ScriptErrorKind};
use crate::mods::assets::{Asset, Carried, Medium};
use crate::mods::{Bundle, Failure, Pack, Refusal, Script, ScriptLink};
use crate::round::{ConsoleEdit, ConsoleReply, InputLog, VariableRow};
use crate::script::{
    Action, Category, HelpParagraph, MixedIn, ModeInfo, OptionKind, OptionSpec, OptionValue, Player, Setting, Setup,
};

/// Returns its argument. Each value that `Rewindable` passes into its arena goes through here, so that the compiler
/// checks its type.
pub fn require_unshared<T: Unshared>(value: &T) -> &T {
    value
}

unshared!(Copy: Category, Handling, Input, Medium, ScriptErrorKind);

unshared!(
    enum Failure {
        Usage(message),
        Script(error),
    }
);
unshared!(struct ScriptError { kind, message, script, line, during, traceback, hint });
unshared!(
    enum During {
        Unspecified,
        Load,
        Stages,
        Opening,
        Call(name),
        BotCall(description),
    }
);

unshared!(struct Setup { mode, with, kick, seed, players, settings, handling, record, stage, saved, today, practice, attended });
unshared!(
    enum Player {
        Human,
        Bot(request),
    }
);
unshared!(struct Setting { seat, key, value });
unshared!(
    enum OptionValue {
        Whole(whole),
        Number(number),
        Switch(on),
        Text(text),
    }
);

unshared!(struct ModeInfo {
    id, name, description, author, version, options, actions, rules, clicks, mixin, with, presentation,
    is_skin, free_play, records, stage, category, declares_mixin,
});
unshared!(struct OptionSpec { name, label, description, kind, default, secret, per_player, for_stages, labels, order });
unshared!(enum OptionKind { Whole { min, max }, Number { min, max }, Choice(choices), Switch, Text });
unshared!(struct Action { name, key });
unshared!(struct MixedIn { id, name });
unshared!(struct HelpParagraph { picture, text });
unshared!(struct Asset { name, medium, owner, pack, file, frames, delay });
unshared!(
    enum Pack {
        Shipped(path),
        Folder(path),
        Zip(path),
    }
);

unshared!(struct InputLog { tracks, checkpoints, saved_updates, edits });
unshared!(struct ConsoleEdit { frame, seat, code });
unshared!(struct ConsoleReply { printed, text, failed, changes_game });
unshared!(struct VariableRow { path, depth, name, value, has_children });

unshared!(struct Bundle { scripts, links, refusals, assets });
unshared!(struct Script { name, text, group });
unshared!(struct ScriptLink { group, request, script });
unshared!(struct Refusal { group, request, message });
unshared!(struct Carried(files));
