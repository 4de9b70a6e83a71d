//! Ctrl-C, TERM and HUP. Each asks the job to stop, so that it prints and saves what it has.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use once_cell::sync::{Lazy, OnceCell};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::output;
use nacre::engine::Control;

/// A signal handler may only set a flag, so a thread looks at the flag this often.
const POLL: Duration = Duration::from_millis(10);

/// The number of the signal that came, or zero.
static CAUGHT: Lazy<Arc<AtomicUsize>> = Lazy::new(Arc::default);
static IS_ENDLESS: AtomicBool = AtomicBool::new(false);

/// A control that a signal stops. The program then exits with 128 plus the signal's number.
pub fn control() -> Control {
    static CONTROL: OnceCell<Control> = OnceCell::new();
    CONTROL.get_or_init(catch).clone()
}

/// As [`control`], for a job without a limit. A signal is its normal end, so the status is 0.
pub fn control_of_endless_job() -> Control {
    IS_ENDLESS.store(true, SeqCst);
    control()
}

/// The exit status, if a signal cut the job short.
pub fn exit_status() -> Option<ExitCode> {
    let signal = CAUGHT.load(SeqCst) as u8;
    (signal != 0 && !IS_ENDLESS.load(SeqCst)).then(|| ExitCode::from(128 + signal))
}

/// Has QUIT stop the job too, for a program that must first give the terminal back.
pub fn catch_quit() {
    #[cfg(unix)]
    register(signal_hook::consts::SIGQUIT);
}

fn register(signal: i32) {
    let caught = Arc::clone(&CAUGHT);
    if let Err(cause) = signal_hook::flag::register_usize(signal, caught, signal as usize) {
        output::warning(format_args!("signal {signal} will end the job unsaved: {cause}"));
    }
}

fn catch() -> Control {
    let signals = [SIGINT, SIGTERM].into_iter();
    #[cfg(unix)]
    let signals = signals.chain((!is_under_nohup()).then_some(signal_hook::consts::SIGHUP));
    signals.for_each(register);
    let control = Control::new();
    let stopper = control.clone();
    thread::spawn(move || {
        while CAUGHT.load(SeqCst) == 0 {
            thread::sleep(POLL);
        }
        stopper.stop();
    });
    control
}

/// `nohup` means the job to go on, and so starts it with HUP ignored.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{self, IsTerminal};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (signal_hook::consts::SIGHUP - 1)) != 0,
        // Without `/proc`, go by the other thing that `nohup` does: it takes the terminal away.
        None => !io::stderr().is_terminal(),
    }
}
