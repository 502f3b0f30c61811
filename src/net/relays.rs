//! The URLs of relays.

use iroh::RelayUrl;

/// The relays that iroh's makers run.
pub fn public() -> Vec<String> {
    iroh::defaults::prod::default_relay_map().urls::<Vec<_>>().iter().map(ToString::to_string).collect()
}

pub fn parse(text: &str) -> Result<RelayUrl, String> {
    let url = text.parse::<RelayUrl>().ok();
    url.filter(|url| ["http", "https"].contains(&url.scheme()) && url.signature_canonical().is_some())
        .ok_or_else(|| format!("the relay '{text}' is not a URL such as https://relay.example.org"))
}

/// Returns the same text for every spelling of one relay. The text is only for comparing, since DNS may resolve it
/// differently.
pub fn canonical(relay: &str) -> Result<String, String> {
    Ok(parse(relay)?.signature_canonical().unwrap_or_default())
}
