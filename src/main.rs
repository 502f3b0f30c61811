fn main() -> std::process::ExitCode {
    pillbox::run()
}
