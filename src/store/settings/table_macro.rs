//! The macro that turns the list in `table.rs` into `Settings`, its defaults, and `SettingId`.

macro_rules! settings {
    (
        handling { $($time:ident => $time_id:ident, $time_path:literal;)* }
        $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr => $id:ident, $kind:ident, $path:literal;)*
    ) => {
        use super::value::{SettingValue, ToToml};
        use super::{Binding, KeyLayout, KeyLayouts};

        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            pub handling: crate::engine::Handling,
            $($(#[$doc])* pub $field: $type,)*
            /// The players' names, in the order of their seats. An empty one is shown as "Player" and the seat's
            /// number.
            pub names: [String; 4],
            pub layouts: KeyLayouts,
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings {
                    handling: Default::default(),
                    $($field: $default,)*
                    names: Default::default(),
                    layouts: KeyLayouts::default(),
                }
            }
        }

        /// Names one value in [`Settings`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum SettingId {
            $($time_id,)*
            $($id,)*
            /// The name of the player with this number, from 0.
            Name(usize),
            Keys(Binding),
        }

        impl SettingId {
            pub(super) fn all() -> impl Iterator<Item = SettingId> {
                let keys = KeyLayout::all().flat_map(KeyLayout::bindings).map(SettingId::Keys);
                [$(SettingId::$time_id,)* $(SettingId::$id,)*].into_iter().chain((0..4).map(SettingId::Name)).chain(keys)
            }

            /// The setting's tables and key in the file, with dots between.
            pub(super) fn path(self) -> String {
                match self {
                    $(SettingId::$time_id => $time_path.into(),)*
                    $(SettingId::$id => $path.into(),)*
                    SettingId::Name(person) => format!("names.{}", person + 1),
                    SettingId::Keys((layout, control)) => format!("{}.{}", layout.path(), control.name()),
                }
            }

            /// Borrows the setting's value, to show it or change it.
            pub fn value_mut(self, settings: &mut Settings) -> SettingValue<'_> {
                match self {
                    $(SettingId::$time_id => SettingValue::Frames(&mut settings.handling.$time),)*
                    $(SettingId::$id => SettingValue::$kind(&mut settings.$field),)*
                    SettingId::Name(person) => SettingValue::Text(&mut settings.names[person]),
                    SettingId::Keys(binding) => SettingValue::Keys(&mut settings.layouts[binding], binding),
                }
            }

            pub(super) fn to_toml(self, settings: &Settings) -> toml_edit::Value {
                match self {
                    $(SettingId::$time_id => settings.handling.$time.to_toml(),)*
                    $(SettingId::$id => settings.$field.to_toml(),)*
                    SettingId::Name(person) => settings.names[person].to_toml(),
                    SettingId::Keys(binding) => settings.layouts[binding].to_toml(),
                }
            }

            pub(super) fn differs(self, first: &Settings, second: &Settings) -> bool {
                match self {
                    $(SettingId::$time_id => first.handling.$time != second.handling.$time,)*
                    $(SettingId::$id => first.$field != second.$field,)*
                    SettingId::Name(person) => first.names[person] != second.names[person],
                    SettingId::Keys(binding) => first.layouts[binding] != second.layouts[binding],
                }
            }

            pub(super) fn copy(self, from: &Settings, to: &mut Settings) {
                match self {
                    $(SettingId::$time_id => to.handling.$time = from.handling.$time,)*
                    $(SettingId::$id => to.$field.clone_from(&from.$field),)*
                    SettingId::Name(person) => to.names[person].clone_from(&from.names[person]),
                    SettingId::Keys(binding) => to.layouts[binding].clone_from(&from.layouts[binding]),
                }
            }
        }
    };
}

pub(super) use settings;
