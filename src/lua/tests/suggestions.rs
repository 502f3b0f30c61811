//! Suggestions for a misspelt name.

use crate::lua::suggest::{nearest, unknown};

#[test]
fn suggests_a_near_name_or_lists_a_few() {
    let hooks = ["on_match", "on_lock"];
    assert_eq!(unknown("hook", "on_mach", hooks), "unknown hook 'on_mach'; did you mean 'on_match'?");
    assert_eq!(unknown("hook", "zap", hooks), "unknown hook 'zap'; expected one of 'on_lock', 'on_match'");
    assert_eq!(unknown("hook", "zap", []), "unknown hook 'zap'");
    assert_eq!(unknown("mode", "wide.lua", ["wide", "flash"]), "unknown mode 'wide.lua'; did you mean 'wide'?");
    assert_eq!(nearest("onMatch", hooks), Some("on_match"));
    assert_eq!(nearest("x", ["y"]), None);
}
