//! The tickets that have been let in. A seat, and the wins that go with it, belong to a ticket and never to a name.

use crate::net::lobby::{HOST, MemberId};
use crate::net::wire::TicketId;

/// When there are more tickets, the earliest guest who is no longer here is forgotten.
const MAX_TICKETS: usize = 1024;

#[derive(Clone, Copy)]
pub struct KnownTicket {
    ticket: TicketId,
    pub id: MemberId,
    pub is_removed: bool,
}

/// In order of first arrival.
#[derive(Default)]
pub struct KnownTickets(Vec<KnownTicket>);

impl KnownTickets {
    pub fn find(&self, ticket: TicketId) -> Option<KnownTicket> {
        self.0.iter().find(|known| known.ticket == ticket).copied()
    }

    /// Returns the id of the new ticket's member.
    pub fn add(&mut self, ticket: TicketId, is_here: impl Fn(MemberId) -> bool) -> MemberId {
        let id = self.0.last().map_or(HOST, |last| last.id) + 1;
        if self.0.len() >= MAX_TICKETS
            && let Some(index) = self.0.iter().position(|known| !is_here(known.id))
        {
            self.0.remove(index);
        }
        self.0.push(KnownTicket { ticket, id, is_removed: false });
        id
    }

    pub fn mark_removed(&mut self, id: MemberId) {
        if let Some(known) = self.0.iter_mut().find(|known| known.id == id) {
            known.is_removed = true;
        }
    }
}
