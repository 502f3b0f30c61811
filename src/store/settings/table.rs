//! Every setting, once. An entry reads `field: Type = default => Id, Kind, "table.key";`.
//!
//! The field goes into [`Settings`] and the id into [`SettingId`]. The kind is a variant of [`SettingValue`], and
//! decides which values the file may have and how the screen changes them. The last part is the place in
//! `settings.toml`.
//! The players' names and keys are lists of settings, so `table_macro.rs` adds those.

super::table_macro::settings! {
    // These are the fields of `Settings::handling`, which the engine defines. Their kind is `Frames`.
    handling {
        repeat_delay => RepeatDelay, "handling.repeat_delay";
        repeat_rate => RepeatRate, "handling.repeat_rate";
        soft_drop => SoftDrop, "handling.soft_drop";
    }

    /// Taps made while the capsule is in the neck are played when it enters the bottle.
    early_taps: bool = true => EarlyTaps, Switch, "handling.early_taps";

    /// The speed of offline games, in percent.
    game_speed: u8 = Settings::FULL_SPEED => GameSpeed, Speed, "handling.game_speed";
    /// The mouse or a finger chooses where the capsule goes, and the game steers it there.
    point_to_place: bool = false => PointToPlace, Switch, "handling.point_to_place";

    /// A touch screen shows buttons that steer the capsule, in place of gestures.
    touch_buttons: bool = false => TouchButtons, Switch, "handling.touch_buttons";

    ghost: bool = true => Ghost, Switch, "display.ghost";
    reduced_motion: bool = false => ReducedMotion, Switch, "display.reduced_motion";
    large_text: bool = false => LargeText, Switch, "display.large_text";
    palette: crate::engine::Palette = crate::engine::Palette::Standard => Palette, Palette, "display.palette";
    fullscreen: bool = false => Fullscreen, Switch, "display.fullscreen";
    /// The picture is scaled by whole numbers only, and so may not fill the window.
    whole_multiples: bool = false => WholeMultiples, Switch, "display.whole_multiples";
    /// The name of the pack whose skin every mode gets. Empty is the standard look.
    skin: String = String::new() => Skin, Text, "display.skin";

    effects_volume: u8 = 8 => EffectsVolume, Volume, "sound.effects_volume";
    music_volume: u8 = 6 => MusicVolume, Volume, "sound.music_volume";
    muted: bool = false => Muted, Switch, "sound.muted";
    /// The shipped tune for every game. Empty is each mode's usual one.
    tune: String = String::new() => Tune, Text, "sound.tune";

    /// The player has been asked for a name before playing online, and is not asked again.
    was_asked_for_name: bool = false => WasAskedForName, Switch, "names.asked";

    // A setting that makes Pillbox contact other machines must also be handled in `networking.rs`.
    /// Addresses with spaces between, or `none`. Empty is the public relays.
    relays: String = String::new() => Relays, Text, "online.relays";
    /// Games are announced and looked for on the local network.
    local_network: bool = true => LocalNetwork, Switch, "online.local_network";
}
