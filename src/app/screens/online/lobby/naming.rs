//! Gives this machine's people the names in the settings, and asks once for a name if there is none.

use super::LobbyScreen;
use crate::app::ui::overlays::name_prompt;
use crate::app::ui::{Context, Response};
use crate::store::Settings;

/// The network is first touched once this is `Done`, so that nobody sees a player without their name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    NotStarted,
    /// The prompt is open over the lobby.
    Asking,
    Done,
}

impl LobbyScreen {
    /// Call this on each frame on which the lobby is the top screen. Returns the prompt, if it is to be opened.
    pub(super) fn settle_names(&mut self, context: &mut Context) -> Option<Response> {
        if self.naming == Naming::NotStarted && self.must_ask_for_name(&context.settings) {
            self.naming = Naming::Asking;
            context.settings.was_asked_for_name = true;
            let advice = "Other players see it. You can leave it empty.";
            return Some(name_prompt("What is your name?", advice, 0, &context.settings));
        }
        if self.naming != Naming::Done {
            self.naming = Naming::Done;
            self.apply_names(&context.settings);
        }
        None
    }

    fn must_ask_for_name(&self, settings: &Settings) -> bool {
        let people = self.online.people();
        let lacks_name = match people.iter().find(|person| person.bot.is_none()) {
            Some(person) => person.name.is_empty(),
            None => people.is_empty(),
        };
        lacks_name && settings.names[0].is_empty() && !settings.was_asked_for_name
    }

    /// A name from the command line stays.
    fn apply_names(&mut self, settings: &Settings) {
        let mut people = self.online.people().to_vec();
        for (person, name) in people.iter_mut().filter(|person| person.bot.is_none()).zip(&settings.names) {
            if person.name.is_empty() {
                person.name.clone_from(name);
            }
        }
        self.online.set_spectator_name(people.first().map_or(&settings.names[0], |first| &first.name));
        self.online.set_people(people);
    }
}
