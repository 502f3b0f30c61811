//! `pillbox solve`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::{CommandError, CommandResult};
use crate::engine::{Bottle, Capsule, Game, Solution};
use crate::lua::printable;
use crate::mods::{Kind, Library, Pack, catalogue, is_script};
use crate::round::Round;
use crate::round::protocol::json::capsule;
use crate::script::{Setup, describe_stages};
use crate::store::puzzles::{Puzzle, code};
use crate::store::{io_reason, read_within};

/// Find a shortest solution of each puzzle in a pack, or of a puzzle's code
#[derive(clap::Args)]
#[command(after_help = "\
A placement is the capsule's colours, the column and row of its left or bottom half, and h or v.

Examples:
  pillbox solve puzzle
  pillbox solve my_puzzles.zip --json
  pillbox solve PB12G241XPYARN0")]
pub struct SolveCommand {
    /// A mode's name, file or pack; a code; or a text file that holds a code
    #[arg(value_name = "FILE_OR_CODE", required = true)]
    words: Vec<String>,

    /// Use this kick policy in place of the mode's own
    #[arg(long, value_name = "KICK")]
    kick: Option<String>,

    /// The most placements to try for one puzzle
    #[arg(long, value_name = "N", default_value_t = Solution::THOROUGH)]
    work: u64,

    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
}

impl SolveCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        // The shell splits a code that has spaces in it.
        let request = self.words.join(" ");
        let library = &library.muted();
        let start =
            |mode: &str, stage| Round::start(&Setup { kick: self.kick.clone(), stage, ..Setup::new(mode, 0) }, library);
        if let Some(puzzle) = puzzle_from_code(&request, library).map_err(CommandError::Usage)? {
            return self.report(
                1,
                None,
                &puzzle.bottle,
                &puzzle.dealt(),
                &start(&catalogue().puzzle_mode, None)?.game(0),
            );
        }
        let (_, stages) = describe_stages(library, &request, &Default::default(), Setup::NO_DATE, &[])?;
        for number in 1..=stages.len().max(1) {
            let stage = stages.get(number - 1);
            let round = start(&request, stage.map(|_| number))?;
            let game = round.game(0);
            let capsules: Vec<_> = game.capsule().into_iter().chain(game.next().iter().copied()).collect();
            if capsules.is_empty() || capsules.len() > Solution::MOST_CAPSULES {
                let dealt = capsules.len();
                let most = Solution::MOST_CAPSULES;
                let why = format!("begins with {dealt} capsules, and the solver takes 1 to {most}");
                return Err(CommandError::Usage(format!("puzzle {number} of '{request}' {why}")));
            }
            self.report(number, stage.map(|stage| &*stage.name), game.bottle(), &capsules, &game)?;
        }
        Ok(())
    }

    /// Solves one puzzle and prints the result. Only the kick policy of `game` is used.
    fn report(
        &self,
        number: usize,
        name: Option<&str>,
        bottle: &Bottle,
        capsules: &[Capsule],
        game: &Game,
    ) -> CommandResult {
        let mut work_left = self.work;
        let solution = bottle.solve(game.kicks(), capsules, &mut work_left);
        let dealt: Vec<_> = capsules.iter().map(Capsule::letters).collect();
        let line = if self.json {
            let (result, placements) = match &solution {
                Solution::Found(placements) => ("solved", Some(Vec::from_iter(placements.iter().map(capsule)))),
                Solution::Impossible => ("impossible", None),
                Solution::Unknown => ("unknown", None),
            };
            json!({ "puzzle": number, "name": name, "capsules": dealt, "result": result, "solution": placements })
                .to_string()
        } else {
            let verdict = match &solution {
                Solution::Found(placements) if placements.is_empty() => "there is no virus to clear".into(),
                Solution::Found(placements) => {
                    let moves: Vec<_> = placements.iter().map(placement_text).collect();
                    format!("solved in {}: {}", moves.len(), moves.join("; "))
                }
                Solution::Impossible => format!("no solution with {}", dealt.join(" ")),
                Solution::Unknown => format!("unknown: stopped at the bound of {} placements (see --work)", self.work),
            };
            let title = name.map(|name| format!("{number}. {}: ", printable(name).replace(['\n', '\t'], " ")));
            title.unwrap_or_default() + &verdict
        };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}

/// Reads the puzzle if the request is a code or a file that holds one. Returns `None` if the request names a mode.
fn puzzle_from_code(request: &str, library: &Library) -> Result<Option<Puzzle>, String> {
    let path = Path::new(request);
    if path.is_file() && !is_script(path) && Pack::at(path).is_none() {
        let bytes = read_within(path, code::TEXT_LIMIT as u64).map_err(|error| io_reason(&error));
        let puzzle = bytes.and_then(|bytes| code::read(&String::from_utf8_lossy(&bytes)));
        return puzzle.map(Some).map_err(|why| format!("cannot read a code in '{request}': {why}"));
    }
    match (library.locate(Kind::Mode, request, Path::new("")), code::read(request)) {
        (Ok(_), _) => Ok(None),
        (_, Ok(puzzle)) => Ok(Some(puzzle)),
        (_, Err(why)) if code::looks_like_code(request) => Err(format!("cannot read the code: {why}")),
        (Err(unknown), _) => Err(unknown),
    }
}

fn placement_text(capsule: &Capsule) -> String {
    let orientation =
        if capsule.is_piece() { format!("facing {}", capsule.facing()) } else { capsule.dir().name().into() };
    format!("{} {},{} {orientation}", capsule.letters(), capsule.x, capsule.y)
}
