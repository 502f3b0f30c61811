//! The editor's buttons, and the pages that hold them where not all fit at once.

pub const CURSOR_ADVICE: &str = "Tap a cell or use the arrows, then press Paint";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorPage {
    Main,
    Capsules,
    Commands,
}

impl EditorPage {
    pub const ALL: [EditorPage; 3] = [EditorPage::Main, EditorPage::Capsules, EditorPage::Commands];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Copy,
    Paste,
    Fewer,
    More,
    Show,
    Play,
    Undo,
    Redo,
    Name,
    Hint,
    Earlier,
    Later,
    Clear,
    Delete,
    /// Moves the cursor by these columns and rows. Only a touch screen has this button and `Paint`.
    Move(i32, i32),
    Paint,
    Page(EditorPage),
    Back,
}

impl Button {
    /// Returns the button's label and its description.
    pub fn text(self) -> (&'static str, &'static str) {
        match self {
            Button::Copy => ("Copy code", "Copy this puzzle's code, to send to a friend"),
            Button::Paste => ("Paste code", "Open a copied code as another puzzle"),
            Button::Fewer => ("Fewer", "Take the last capsule away"),
            Button::More => ("More", "Add a capsule, up to eight"),
            Button::Show => ("Show the solution", "Show a shortest solution, one capsule at each press"),
            Button::Play => ("Play", "Play this puzzle now"),
            Button::Undo => ("Undo", "Take the last change back"),
            Button::Redo => ("Redo", "Make that change again"),
            Button::Name => ("Name", "Give the puzzle a name"),
            Button::Hint => ("Advice", "Write a line to show while the puzzle is played"),
            Button::Earlier => ("Earlier", "Move this puzzle up the list of your puzzles"),
            Button::Later => ("Later", "Move this puzzle down the list of your puzzles"),
            Button::Clear => ("Clear", "Empty the bottle"),
            Button::Delete => ("Delete", "Remove this puzzle from your list"),
            Button::Move(-1, _) => ("◀", CURSOR_ADVICE),
            Button::Move(1, _) => ("▶", CURSOR_ADVICE),
            Button::Move(_, -1) => ("▲", CURSOR_ADVICE),
            Button::Move(..) => ("▼", CURSOR_ADVICE),
            Button::Paint => ("Paint", CURSOR_ADVICE),
            Button::Page(EditorPage::Main) => ("◀ Done", "Go back to the first buttons"),
            Button::Page(EditorPage::Capsules) => ("Capsules…", "Choose the capsules that the player gets"),
            Button::Page(EditorPage::Commands) => ("More…", "Share, name, move or delete the puzzle"),
            Button::Back => ("◀ Back", "Leave the editor"),
        }
    }
}
