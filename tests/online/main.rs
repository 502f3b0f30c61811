//! Real processes that play each other. They are bound to loopback, or live in network namespaces of their own.

#[cfg(all(target_os = "linux", feature = "desktop"))]
#[path = "../window/desktop.rs"]
#[allow(dead_code, reason = "the window's tests use the rest")]
mod desktop;
mod failures;
mod machine;
mod matches;
#[cfg(target_os = "linux")]
mod namespaces;
mod relay;
#[path = "../commands/support.rs"]
#[allow(dead_code, reason = "the commands' tests use the rest")]
mod support;
#[cfg(all(target_os = "linux", feature = "desktop"))]
mod windows;
