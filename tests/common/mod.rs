//! What the test programs share.

#![allow(dead_code, reason = "each test program uses a part")]

use std::path::{Path, PathBuf};

/// The place of a file among the public test data, which lies beside the repository. Without the
/// data a test is skipped and says so, unless `NACRE_REQUIRE_DATA` is set.
pub fn shared_data(name: &str) -> Option<PathBuf> {
    use std::io::Write;

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    if path.exists() {
        return Some(path);
    }
    let missing = format!("../shared/data/{name} is absent");
    assert!(std::env::var_os("NACRE_REQUIRE_DATA").is_none(), "{missing}");
    // The harness hides what `eprintln!` prints in a test that passes.
    writeln!(std::io::stderr(), "skipped: {missing}").expect("standard error is open");
    None
}

/// The items that a test goes through. With none it would pass having checked nothing, so it fails.
#[track_caller]
pub fn some<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let items: Vec<_> = items.into_iter().collect();
    assert!(!items.is_empty(), "the data has no rows for this test");
    items
}

/// The cells of each row of a tab-separated file, below its heading. There is at least one row.
#[track_caller]
pub fn rows(path: &Path) -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(path).expect("the table can be read");
    some(table.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()))
}

/// Tests that run under `nohup` would start programs that ignore HUP. A handler is not inherited.
#[cfg(all(unix, feature = "cli"))]
pub fn let_children_hear_hup() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGHUP, unread).unwrap();
    });
}
