//! What a script may use.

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

pub const TOO_DEEP: &str = "stack overflow: calls are nested past the limit (endless recursion?)";

pub fn out_of_memory() -> String {
    format!("out of memory: the script went over the limit of {} MiB", MEMORY_LIMIT >> 20)
}
