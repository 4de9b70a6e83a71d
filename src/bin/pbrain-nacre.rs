//! Nacre for Gomocup, Piskvork and Yixin-Board. Arguments are ignored, since boards add their own.

fn main() -> std::process::ExitCode {
    nacre::protocol::run()
}
