//! A process that outlives a killed match runner just long enough to end its engines and their
//! descendants. Windows needs none: it ends a job's processes when the job's handle closes.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::Child;

/// Dropping it kills what is left, as the runner's death would.
pub(super) struct Watchdog {
    /// The name of an environment variable that marks this run's processes, and no others.
    tag: String,
    groups: BTreeSet<u32>,
    process: Option<Child>,
}

impl Watchdog {
    pub fn start() -> io::Result<Self> {
        let tag = format!("NACRE_MATCH_{:016X}", RandomState::new().hash_one(std::process::id()));
        #[cfg(unix)]
        let process = Some(spawn(&tag)?);
        #[cfg(not(unix))]
        let process = None;
        Ok(Self { tag, groups: BTreeSet::new(), process })
    }

    pub fn tag(&self) -> String {
        self.tag.clone()
    }

    pub fn watch(&mut self, group: u32) {
        self.groups.insert(group);
        self.send_groups();
    }

    /// The system may give the number of a dead group to another.
    pub fn forget(&mut self, group: u32) {
        self.groups.remove(&group);
        self.send_groups();
    }

    fn send_groups(&mut self) {
        let groups: Vec<_> = self.groups.iter().map(u32::to_string).collect();
        if let Some(input) = self.process.as_mut().and_then(|process| process.stdin.as_mut()) {
            // If someone has killed the watchdog, the runner still ends each engine itself.
            let _ = input.write_all((groups.join(" ") + "\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.process.as_mut().map(Child::wait);
    }
}

#[cfg(unix)]
fn spawn(tag: &str) -> io::Result<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", include_str!("watchdog.sh"), "watchdog", tag]).env_clear();
    // In a group of its own, so that a signal to the runner's group does not reach it.
    shell.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.spawn().map_err(|cause| io::Error::other(format!("its watchdog needs /bin/sh: {cause}")))
}
