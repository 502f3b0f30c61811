//! Compiles Lua with `src/lua/c/config.h`, and makes Cargo rebuild when a file is added to an embedded folder.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const HEADERS: [&str; 2] = ["src/lua/c/config.h", "src/lua/c/accessors.h"];

fn main() {
    // This script runs itself again with an argument, to compile Lua. The reason is below.
    if env::args().len() > 1 {
        // Unoptimised Lua is 3 to 6 times slower, which tests and `cargo run` would feel.
        let level = if env::var("OPT_LEVEL").is_ok_and(|level| level == "3") { "3" } else { "2" };
        lua_src::Build::new().opt_level(level).build(lua_src::Lua54);
        return;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let flags = format!("{} -Isrc/lua/c -DLUA_USER_H=<config.h>", env::var("CFLAGS").unwrap_or_default());
    let inputs = flags.clone() + &HEADERS.map(|header| fs::read_to_string(header).expect(header)).concat();
    // Compile Lua only if its inputs have changed, and not after every change to a script.
    if fs::read_to_string(out.join("inputs")).ok().as_ref() != Some(&inputs) {
        // lua-src takes flags only from the environment, which is safe to set only for another process.
        let compiled = env::current_exe().and_then(|this| Command::new(this).arg("lua").env("CFLAGS", flags).status());
        assert!(compiled.is_ok_and(|status| status.success()), "Lua did not compile");
        fs::write(out.join("inputs"), inputs).expect("OUT_DIR can be written");
    }
    println!("cargo::rustc-link-search=native={}", out.join("lib").display());
    // Link all of Lua: mlua comes later on the linker's command line, too late to pull in symbols that only it uses.
    println!("cargo::rustc-link-lib=static:+whole-archive=lua5.4");
    for folder in ["src/lua/c", "scripts", "assets/templates/pack"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rerun-if-env-changed=CFLAGS");
}
