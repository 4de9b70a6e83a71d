//! Nacre for Gomocup, Piskvork and Yixin-Board. Arguments are ignored, since boards add their own.

fn main() -> std::process::ExitCode {
    // Memory that the allocator kept would count against a manager's limit.
    nacre::engine::release_freed_memory();
    nacre::protocol::run()
}
