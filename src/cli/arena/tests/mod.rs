mod rating;
mod results;
mod sprt;

use super::results::{ArenaOutcome, ArenaResults};

impl ArenaResults {
    /// Each seed is a word, with a letter a game: the winner's number, `=` for a draw or `.` for a timeout.
    fn of(bots: usize, seeds: &str, times: usize) -> ArenaResults {
        let mut results = ArenaResults::new(bots);
        for letter in seeds.repeat(times).chars().filter(|&letter| letter != ' ') {
            let undecided = if letter == '=' { ArenaOutcome::Draw } else { ArenaOutcome::Timeout };
            results.add(&letter.to_digit(10).map_or(undecided, |bot| ArenaOutcome::Won(bot as usize)));
        }
        results
    }
}
