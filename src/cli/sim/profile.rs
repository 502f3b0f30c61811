//! The tables of `sim --profile`.

use std::cmp::Reverse;
use std::fmt::Write;

use crate::engine::sort_by_key;
use crate::lua::Profile;

const LINES_SHOWN: usize = 15;

pub fn tables(profile: &Profile) -> String {
    let all = profile.runs.values().map(|runs| runs.instructions).sum::<u64>().max(1);
    let share = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
    let mut text = format!("{:>7} {:>9} {:>10} {:>10} {:>10}  Call\n", "Share", "Calls", "Mean", "Most", "Of budget");
    let mut runs = Vec::from_iter(profile.runs.iter().filter(|(_, runs)| runs.instructions > 0));
    sort_by_key(&mut runs, |(_, runs)| Reverse(runs.instructions));
    for ((script, during), runs) in runs {
        let part = share(runs.instructions, all);
        let worst = share(runs.most, runs.budget);
        let count = runs.count;
        let mean = runs.instructions / runs.count;
        let most = runs.most;
        let _ = writeln!(text, "{part:>7} {count:>9} {mean:>10} {most:>10} {worst:>10}  {script}: {during}");
    }
    let _ = write!(text, "\n{:>7} {:>14}  Line", "Share", "Instructions");
    let mut lines = Vec::from_iter(&profile.lines);
    sort_by_key(&mut lines, |&(_, instructions)| Reverse(instructions));
    for ((script, line), &instructions) in lines.into_iter().take(LINES_SHOWN) {
        let _ = write!(text, "\n{:>7} {instructions:>14}  {script}:{line}", share(instructions, all));
    }
    text
}
