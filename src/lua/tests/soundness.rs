//! The safe interface must stay sound however it is used.

use super::*;
use crate::lua::object::{self, Behaviour};

fn object_of<T: 'static>(lua: &Lua, value: T) -> mlua::AnyUserData {
    let (table, nothing) = (|| lua.create_table().unwrap(), || lua.create_function(|_, ()| Ok(())).unwrap());
    let [methods, getters, setters, metamethods] = [(); 4].map(|()| table());
    let (get_other, set_other) = (nothing(), nothing());
    let behaviour = Behaviour { name: "thing", methods, getters, setters, get_other, set_other, metamethods };
    object::define::<T>(lua, behaviour).unwrap();
    make(lua, |slot: Slot| slot.object(value)).unwrap()
}

#[test]
fn a_held_object_outlives_its_sandbox_and_is_dropped_once() {
    let (sandbox, value) = (Sandbox::new().unwrap(), Rc::new(7));
    let held = Held::<Rc<i32>>::of(&object_of(sandbox.lua(), value.clone())).unwrap();
    drop(sandbox);
    assert_eq!((**held, Rc::strong_count(&value)), (7, 2));
    drop(held);
    assert_eq!(Rc::strong_count(&value), 1);
}

#[test]
fn an_object_cannot_be_read_as_another_type() {
    let sandbox = Sandbox::new().unwrap();
    let (wide, narrow) = (object_of(sandbox.lua(), u128::MAX), object_of(sandbox.lua(), 1_u8));
    let foreign = sandbox.lua().create_any_userdata(u128::MAX).unwrap();
    assert_eq!(
        [wide, narrow, foreign].map(|object| Held::<u128>::of(&object).map(|held| *held)),
        [Some(u128::MAX), None, None]
    );
}

#[test]
fn a_panic_in_a_native_ends_the_process_and_does_not_unwind() {
    struct Panics;
    impl FastPath for Panics {
        fn answer(_: &mut Call) -> Option<u64> {
            panic!("in a native")
        }
    }
    if std::env::var_os("PILLBOX_TEST_PANIC").is_some() {
        let sandbox = Sandbox::new().unwrap();
        let function =
            with_fast_path::<Panics>(sandbox.lua(), sandbox.lua().create_function(|_, ()| Ok(())).unwrap()).unwrap();
        return drop(function.call::<()>(()));
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.args(["a_panic_in_a_native", "--nocapture"]).env("PILLBOX_TEST_PANIC", "1").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && stderr.contains("cannot unwind"), "{stderr}");
}
