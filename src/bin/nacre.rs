//! Nacre's command line.

fn main() -> std::process::ExitCode {
    nacre::cli::main()
}
