fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    join_console();
    pillbox::run()
}

/// The download is linked as a windowed program, so that a double click opens no console. If it was started from a
/// terminal, this attaches it to that terminal's console.
#[cfg(windows)]
fn join_console() {
    use std::os::windows::io::AsRawHandle;

    // Output that goes to a file or a pipe must stay there.
    if std::io::stdout().as_raw_handle().is_null() {
        let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }
}
