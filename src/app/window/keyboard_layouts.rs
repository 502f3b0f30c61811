//! Asks X11 or Wayland what each key writes. winit tells that only once the key has been pressed.

use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;

/// What each key writes with no modifier.
pub type Layout = Vec<(PhysicalKey, char)>;

/// The installed layouts, the one in use first where that is known. Empty if the system does not say.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub fn read(event_loop: &ActiveEventLoop) -> Vec<Layout> {
    use winit::platform::x11::ActiveEventLoopExtX11;

    if event_loop.is_x11() { xkb::from_x11() } else { xkb::from_wayland() }.unwrap_or_default()
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub fn read(_: &ActiveEventLoop) -> Vec<Layout> {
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

    use super::Layout;

    /// XKB's limit.
    const MOST_LAYOUTS: usize = 4;
    /// The symbol of the first dead key, and what is printed on it and those after it.
    const DEAD_KEYS: (u32, &str) = (0xfe50, "`´^~¯˘˙¨");

    /// From each key's symbol in each layout. A key with fewer symbols goes round them.
    fn layouts(keys: &[(Keycode, Vec<Keysym>)], first: usize) -> Vec<Layout> {
        let written = |(code, symbols): &(Keycode, Vec<Keysym>), layout: usize| {
            let symbol = symbols[layout.checked_rem(symbols.len())?];
            let accent = || DEAD_KEYS.1.chars().nth(symbol.0.checked_sub(DEAD_KEYS.0)? as usize);
            Some((PhysicalKey::from_scancode(code.to_evdev()), symbol.char().or_else(accent)?))
        };
        let layout = |layout| keys.iter().filter_map(|key| written(key, layout)).collect();
        [first].into_iter().chain(0..MOST_LAYOUTS).map(layout).collect()
    }

    pub fn from_x11() -> Option<Vec<Layout>> {
        let ((server, _), keyboard) = (x11rb::connect(None).ok()?, ID::USE_CORE_KBD.into());
        server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
        let active = u8::from(server.xkb_get_state(keyboard).ok()?.reply().ok()?.group);
        let (all, none) = (MapPart::KEY_SYMS, MapPart::default());
        let map = server.xkb_get_map(keyboard, all, none, 0, 0, 0, 0, 0, 0, 0, 0, Default::default(), 0, 0, 0, 0, 0, 0);
        let map = map.ok()?.reply().ok()?;
        let keys = (u32::from(map.first_key_sym)..).zip(map.map.syms_rtrn?).map(|(code, key)| {
            let plain = key.syms.into_iter().step_by(key.width.max(1).into());
            (Keycode::from_x11(code), plain.map(Keysym).collect())
        });
        Some(layouts(&keys.collect::<Vec<_>>(), active.into()))
    }

    pub fn from_wayland() -> Option<Vec<Layout>> {
        let (globals, mut queue) = registry_queue_init(&Connection::connect_to_env().ok()?).ok()?;
        let seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        seat.get_keyboard(&queue.handle(), ());
        let mut text = KeymapText(Vec::new());
        queue.roundtrip(&mut text).ok()?;
        from_text(text.0.strip_suffix(b"\0")?)
    }

    pub fn from_text(text: &[u8]) -> Option<Vec<Layout>> {
        let keymap = Context::default().keymap_from_bytes(Vec::new(), None, text).ok()?;
        let keys = keymap.keys().map(|key| {
            let plain = key.groups().filter_map(|group| group?.levels().next()?.symbols().first().copied());
            (key.keycode(), plain.collect())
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
