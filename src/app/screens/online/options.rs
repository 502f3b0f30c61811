//! The values that the host has given to the offered mode's options.

use crate::net::Online;
use crate::script::{OptionSpec, OptionValue, PLACE_OPTION};

/// The host's choice for all seats, or else the default.
pub fn hosts_value(spec: &OptionSpec, online: &Online) -> OptionValue {
    let settings = online.mode().map_or(&[][..], |(_, settings)| settings);
    let setting = settings.iter().rfind(|setting| setting.key == spec.name && setting.seat.is_none());
    setting.and_then(|setting| spec.accept(&setting.value).ok()).unwrap_or(spec.default.clone())
}

/// The option that chooses where the match is played, and its value.
pub fn place_option(online: &Online) -> Option<(&OptionSpec, OptionValue)> {
    let (mode, _) = online.mode()?;
    let spec = mode.options.iter().find(|spec| spec.name == PLACE_OPTION && !spec.per_player)?;
    Some((spec, hosts_value(spec, online)))
}
