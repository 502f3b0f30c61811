//! The limits on a script's instructions, memory and time.

use std::time::Duration;

/// Lua instructions for one call of a hook.
pub const HOOK_BUDGET: u64 = 10_000_000;
/// Lua instructions for one decision of a bot.
pub const DECISION_BUDGET: u64 = 50_000_000;
/// Lua instructions for a scenario's own code.
pub const SCENARIO_BUDGET: u64 = 50_000_000;
/// Bytes in a script file.
pub const SCRIPT_SIZE_LIMIT: usize = 8 << 20;
/// Bytes that the scripts of one state may keep, native objects included.
pub const MEMORY_LIMIT: usize = 256 << 20;
/// CPU time for a script's load, or for all that it runs in one frame.
pub const TIME_LIMIT: Duration = Duration::from_secs(2);

pub const TOO_DEEP: &str = "stack overflow: calls are nested past the limit (endless recursion?)";

/// Where these two limits are reached depends on the machine. Replays recognise them by this text, so it must not
/// change.
pub const OUT_OF_MEMORY: &str = "out of memory: the script went over the limit of 256 MiB";
pub const OUT_OF_TIME: &str = "stopped at the limit of 2 seconds of CPU time for a load or a frame (an endless loop?)";
