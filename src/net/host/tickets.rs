//! The tickets that have been let in. A seat, and the wins that go with it, belong to a ticket and never to a name.

use crate::net::MemberId;
use crate::net::lobby::HOST;
use crate::net::wire::TicketId;

/// When there are more, the earliest guest who is no longer here is forgotten.
const MOST_TICKETS: usize = 1024;

#[derive(Clone, Copy)]
pub struct Admission {
    ticket: TicketId,
    pub id: MemberId,
    pub is_removed: bool,
}

/// In order of first arrival.
#[derive(Default)]
pub struct GuestList(Vec<Admission>);

impl GuestList {
    pub fn find(&self, ticket: TicketId) -> Option<Admission> {
        self.0.iter().find(|admission| admission.ticket == ticket).copied()
    }

    /// Gives a new ticket its member's id.
    pub fn add(&mut self, ticket: TicketId, is_here: impl Fn(MemberId) -> bool) -> MemberId {
        let id = self.0.last().map_or(HOST, |last| last.id) + 1;
        if self.0.len() >= MOST_TICKETS
            && let Some(place) = self.0.iter().position(|admission| !is_here(admission.id))
        {
            self.0.remove(place);
        }
        self.0.push(Admission { ticket, id, is_removed: false });
        id
    }

    pub fn mark_removed(&mut self, id: MemberId) {
        if let Some(admission) = self.0.iter_mut().find(|admission| admission.id == id) {
            admission.is_removed = true;
        }
    }
}
