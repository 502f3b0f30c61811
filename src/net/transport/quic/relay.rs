//! Choosing among an endpoint's relays.

use iroh::{Endpoint, RelayUrl, Watcher};

use crate::net::relays::canonical;
use crate::net::text::plain;

pub async fn first_connected(endpoint: &Endpoint) -> RelayUrl {
    loop {
        endpoint.online().await;
        if let Some(status) = endpoint.home_relay_status().get().iter().find(|status| status.is_connected()) {
            return status.url().clone();
        }
    }
}

pub async fn keep_only(endpoint: &Endpoint, relays: &mut Vec<RelayUrl>, kept: &str) {
    let kept = canonical(kept).ok();
    let others: Vec<_> = relays.extract_if(.., |relay| relay.signature_canonical() != kept).collect();
    for relay in others {
        endpoint.remove_relay(&relay).await;
    }
}

/// `relays` must not be empty.
pub fn why_unreached(endpoint: &Endpoint, relays: &[RelayUrl]) -> String {
    let statuses = endpoint.home_relay_status().get();
    match statuses.iter().find_map(|status| Some((status.url(), status.last_error()?))) {
        Some((relay, error)) => format!("cannot reach the relay {relay} ({})", plain(&format!("{error:#}"), 200)),
        None => format!("cannot reach the relay {}", relays[0]),
    }
}
