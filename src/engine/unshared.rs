//! Lets the compiler prove that a clone of a value shares no memory with the original.
//!
//! Whatever is copied into or out of a rewindable round needs that proof: see `round/rewind`.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;

/// A type that has no `Rc` or `Arc` anywhere inside it. Implement it with [`unshared!`], which checks every field.
#[diagnostic::on_unimplemented(
    message = "a clone of `{Self}` may share memory with the original, so it cannot enter or leave a rewindable round",
    note = "own the value in place of an `Rc` or `Arc`, and declare a new type with `engine::unshared!`"
)]
pub trait Unshared: Clone + 'static {
    /// The same as `clone`, but it compiles only for these types.
    #[inline]
    fn deep_clone(&self) -> Self {
        self.clone()
    }
}

/// Implements [`Unshared`] for a struct, an enum or a list of `Copy` types.
///
/// The macro matches on every variant and field, so it stops compiling when the type gains one that is not listed here,
/// or one that is not `Unshared` itself.
macro_rules! unshared {
    (Copy: $($type:ty),+ $(,)?) => {
        $(impl $crate::engine::Unshared for $type where $type: Copy {})+
    };
    (struct $type:ident $(<$argument:ty>)? { $($field:ident),+ $(,)? }) => {
        impl $crate::engine::Unshared for $type $(<$argument>)? {}
        const _: fn(&$type $(<$argument>)?) = |$type { $($field),+ }| {
            $($crate::engine::Unshared::deep_clone($field);)+
        };
    };
    (struct $type:ident($field:ident)) => {
        impl $crate::engine::Unshared for $type {}
        const _: fn(&$type) = |$type($field)| {
            $crate::engine::Unshared::deep_clone($field);
        };
    };
    (enum $type:ident { $($variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?),+ $(,)? }) => {
        impl $crate::engine::Unshared for $type {}
        const _: fn(&$type) = |value| match value {
            $($type::$variant $(($($item),+))? $({ $($field),+ })? => {
                $($($crate::engine::Unshared::deep_clone($item);)+)?
                $($($crate::engine::Unshared::deep_clone($field);)+)?
            })+
        };
    };
}
pub(crate) use unshared;

unshared!(Copy: bool, u8, u16, u32, u64, u128, usize, i32, i64, f32, f64, &'static str);

impl Unshared for String {}
impl Unshared for Box<str> {}
impl Unshared for PathBuf {}
impl Unshared for serde_json::Value {}
impl Unshared for serde_json::Map<String, serde_json::Value> {}
impl<T: Unshared> Unshared for Box<T> {}
impl<T: Unshared> Unshared for Option<T> {}
impl<T: Unshared> Unshared for OnceCell<T> {}
impl<T: Unshared> Unshared for Vec<T> {}
impl<T: Unshared> Unshared for VecDeque<T> {}
impl<T: Unshared> Unshared for BTreeSet<T> {}
impl<K: Unshared, V: Unshared> Unshared for BTreeMap<K, V> {}
impl<T: Unshared, const N: usize> Unshared for [T; N] {}
impl<A: Unshared, B: Unshared> Unshared for (A, B) {}
