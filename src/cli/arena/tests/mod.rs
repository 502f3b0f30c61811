mod rating;
mod standings;

use super::standings::{Ending, Standings};

impl Standings {
    /// Each seed is a word, with a letter a game: the winner's number, `=` for a draw or `.` for a timeout.
    fn of(bots: usize, seeds: &str, times: usize) -> Standings {
        let mut standings = Standings::new(bots);
        for letter in seeds.repeat(times).chars().filter(|&letter| letter != ' ') {
            let undecided = if letter == '=' { Ending::Draw } else { Ending::Timeout };
            standings.add(&letter.to_digit(10).map_or(undecided, |bot| Ending::Won(bot as usize)));
        }
        standings
    }
}
