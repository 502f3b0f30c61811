//! The compiler refuses a type that could share memory across the arena's boundary.

use std::marker::PhantomData;
use std::sync::Arc;

use super::*;

/// `Probe::<T>::IS_UNSHARED` is the inherent constant if `T` is `Unshared`, and the trait's constant otherwise.
struct Probe<T>(PhantomData<T>);

impl<T: Unshared> Probe<T> {
    const IS_UNSHARED: bool = true;
}

trait Fallback {
    const IS_UNSHARED: bool = false;
}

impl<T> Fallback for Probe<T> {}

#[test]
fn shared_pointers_and_files_cannot_cross_the_boundary() {
    let allowed = [Probe::<Setup>::IS_UNSHARED, Probe::<ModeInfo>::IS_UNSHARED, Probe::<ScriptError>::IS_UNSHARED];
    assert_eq!(allowed, [true; 3]);
    let refused = [
        Probe::<Rc<String>>::IS_UNSHARED,
        Probe::<Arc<String>>::IS_UNSHARED,
        Probe::<Option<Vec<Arc<String>>>>::IS_UNSHARED,
        Probe::<fs::File>::IS_UNSHARED,
        // A game has `Rc`s in it, so only `Game::detached` can copy it out.
        Probe::<Game>::IS_UNSHARED,
    ];
    assert_eq!(refused, [false; 5]);
}

/// Compiles `code` against the real `unshared!` macro. Returns the compiler's errors if it fails.
fn compile(code: &str) -> Result<(), String> {
    let folder = TempDir::new().unwrap();
    let module = include_str!("../../../engine/unshared.rs");
    let serde_json =
        "mod serde_json { #[derive(Clone)] pub struct Value; #[derive(Clone)] pub struct Map<K, V>(K, V); }";
    let source = format!("mod engine {{\n{module}\n{serde_json} }} use engine::unshared; #[derive(Clone)] {code}");
    fs::write(folder.path().join("lib.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(folder.path());
    let output = rustc.arg(folder.path().join("lib.rs")).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}

#[test]
#[cfg_attr(not(feature = "all-tests"), ignore = "runs rustc")]
fn a_shared_or_unlisted_field_does_not_compile() {
    assert_eq!(compile("struct A { a: String, b: u8 } unshared!(struct A { a, b });"), Ok(()));
    assert_eq!(compile("enum A { B, C(String) } unshared!(enum A { B, C(c) });"), Ok(()));
    for (code, expected) in [
        ("struct A { a: std::sync::Arc<u8> } unshared!(struct A { a });", "may share memory"),
        ("enum A { B(Vec<std::rc::Rc<u8>>) } unshared!(enum A { B(b) });", "may share memory"),
        ("struct A { a: u8, added: std::rc::Rc<u8> } unshared!(struct A { a });", "field"),
        ("enum A { B, Added(std::rc::Rc<u8>) } unshared!(enum A { B });", "not covered"),
        ("struct A(std::rc::Rc<u8>); unshared!(Copy: A);", "Copy"),
    ] {
        let errors = compile(code).expect_err(code);
        assert!(errors.lines().any(|line| line.starts_with("error") && line.contains(expected)), "{code}\n{errors}");
    }
}
