//! Asks X11 or Wayland which character each key types. winit reports that only once the key has been pressed.

use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;

/// The character that each key types with no modifier.
pub type SystemLayout = Vec<(PhysicalKey, char)>;

/// Returns the installed layouts, the active one first if that is known. Empty if the system does not report them.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub fn read(event_loop: &ActiveEventLoop) -> Vec<SystemLayout> {
    use winit::platform::x11::ActiveEventLoopExtX11;

    if event_loop.is_x11() { xkb::from_x11() } else { xkb::from_wayland() }.unwrap_or_default()
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub fn read(_: &ActiveEventLoop) -> Vec<SystemLayout> {
    Vec::new()
}

#[cfg(all(unix, not(target_vendor = "apple")))]
pub(super) mod xkb {
    use std::fs::File;
    use std::os::unix::fs::FileExt;

    use kbvm::xkb::Context;
    use kbvm::{Keycode, Keysym};
    use wayland_client::globals::{GlobalListContents, registry_queue_init};
    use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
    use wayland_client::protocol::wl_registry::{self, WlRegistry};
    use wayland_client::protocol::wl_seat::WlSeat;
    use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart};

    use super::SystemLayout;

    /// XKB's limit.
    const MAX_LAYOUTS: usize = 4;
    const FIRST_DEAD_KEY: u32 = 0xfe50;
    /// The labels of the dead keys, whose symbols count up from `FIRST_DEAD_KEY`.
    const DEAD_KEY_LABELS: &str = "`´^~¯˘˙¨";

    /// Builds the layouts from each key's symbol in each of them. A key with fewer symbols than layouts cycles through
    /// its symbols.
    fn layouts(keys: &[(Keycode, Vec<Keysym>)], first: usize) -> Vec<SystemLayout> {
        let character_of = |(code, symbols): &(Keycode, Vec<Keysym>), layout: usize| {
            let symbol = symbols[layout.checked_rem(symbols.len())?];
            let accent = || DEAD_KEY_LABELS.chars().nth(symbol.0.checked_sub(FIRST_DEAD_KEY)? as usize);
            Some((PhysicalKey::from_scancode(code.to_evdev()), symbol.char().or_else(accent)?))
        };
        let layout = |layout| keys.iter().filter_map(|key| character_of(key, layout)).collect();
        [first].into_iter().chain(0..MAX_LAYOUTS).map(layout).collect()
    }

    pub fn from_x11() -> Option<Vec<SystemLayout>> {
        let (server, _) = x11rb::connect(None).ok()?;
        let keyboard = ID::USE_CORE_KBD.into();
        server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
        let active = u8::from(server.xkb_get_state(keyboard).ok()?.reply().ok()?.group);
        let all = MapPart::KEY_SYMS;
        let none = MapPart::default();
        let map = server.xkb_get_map(keyboard, all, none, 0, 0, 0, 0, 0, 0, 0, 0, Default::default(), 0, 0, 0, 0, 0, 0);
        let map = map.ok()?.reply().ok()?;
        let keys = (u32::from(map.first_key_sym)..).zip(map.map.syms_rtrn?).map(|(code, key)| {
            let unshifted = key.syms.into_iter().step_by(key.width.max(1).into());
            (Keycode::from_x11(code), unshifted.map(Keysym).collect())
        });
        Some(layouts(&keys.collect::<Vec<_>>(), active.into()))
    }

    pub fn from_wayland() -> Option<Vec<SystemLayout>> {
        let (globals, mut queue) = registry_queue_init(&Connection::connect_to_env().ok()?).ok()?;
        let seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        seat.get_keyboard(&queue.handle(), ());
        let mut text = KeymapText(Vec::new());
        queue.roundtrip(&mut text).ok()?;
        from_text(text.0.strip_suffix(b"\0")?)
    }

    pub fn from_text(text: &[u8]) -> Option<Vec<SystemLayout>> {
        let keymap = Context::default().keymap_from_bytes(Vec::new(), None, text).ok()?;
        let keys = keymap.keys().map(|key| {
            let unshifted = key.groups().filter_map(|group| group?.levels().next()?.symbols().first().copied());
            (key.keycode(), unshifted.collect())
        });
        Some(layouts(&keys.collect::<Vec<_>>(), 0))
    }

    struct KeymapText(Vec<u8>);

    delegate_noop!(KeymapText: ignore WlSeat);

    impl Dispatch<WlRegistry, GlobalListContents> for KeymapText {
        fn event(
            _: &mut Self,
            _: &WlRegistry,
            _: wl_registry::Event,
            _: &GlobalListContents,
            _: &Connection,
            _: &QueueHandle<Self>,
        ) {
        }
    }

    impl Dispatch<WlKeyboard, ()> for KeymapText {
        fn event(
            text: &mut Self,
            _: &WlKeyboard,
            event: wl_keyboard::Event,
            _: &(),
            _: &Connection,
            _: &QueueHandle<Self>,
        ) {
            if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
                text.0.resize(size.min(1 << 20) as usize, 0);
                File::from(fd).read_exact_at(&mut text.0, 0).unwrap_or_else(|_| text.0.clear());
            }
        }
    }
}
