//! `scripts/` is embedded whole, and Cargo would not otherwise notice a file being added to it.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
}
