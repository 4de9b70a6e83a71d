//! What the test programs share.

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
