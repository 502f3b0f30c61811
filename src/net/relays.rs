//! Naming, comparing and reaching relays.

use iroh::{Endpoint, RelayUrl, Watcher};

use crate::net::wire::plain;

pub fn public() -> Vec<String> {
    iroh::defaults::prod::default_relay_map().urls::<Vec<_>>().iter().map(ToString::to_string).collect()
}

pub(super) fn parse(text: &str) -> Result<RelayUrl, String> {
    let url = text.parse::<RelayUrl>().ok();
    url.filter(|url| ["http", "https"].contains(&url.scheme()) && url.signature_canonical().is_some())
        .ok_or_else(|| format!("the relay '{text}' is not a URL such as https://relay.example.org"))
}

/// The same text for every spelling of one relay. It is for comparing only: it may resolve differently.
pub fn canonical(relay: &str) -> Result<String, String> {
    Ok(parse(relay)?.signature_canonical().unwrap_or_default())
}

pub(super) async fn first_connected(endpoint: &Endpoint) -> RelayUrl {
    loop {
        endpoint.online().await;
        if let Some(status) = endpoint.home_relay_status().get().iter().find(|status| status.is_connected()) {
            return status.url().clone();
        }
    }
}

pub(super) async fn keep_only(endpoint: &Endpoint, relays: &mut Vec<RelayUrl>, kept: &str) {
    let kept = canonical(kept).ok();
    let others: Vec<_> = relays.extract_if(.., |relay| relay.signature_canonical() != kept).collect();
    for relay in others {
        endpoint.remove_relay(&relay).await;
    }
}

/// `relays` is not empty.
pub(super) fn why_unreached(endpoint: &Endpoint, relays: &[RelayUrl]) -> String {
    let statuses = endpoint.home_relay_status().get();
    match statuses.iter().find_map(|status| Some((status.url(), status.last_error()?))) {
        Some((relay, error)) => format!("cannot reach the relay {relay} ({})", plain(&format!("{error:#}"), 200)),
        None => format!("cannot reach the relay {}", relays[0]),
    }
}
