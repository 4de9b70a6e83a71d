//! Runs `web/tests`, which drive the page in Chromium against both engines.

use std::env;
use std::io::Write;
use std::process::Command;

#[test]
fn the_page_works_in_a_browser() {
    if env::var_os("NACRE_SITE").is_none() {
        let missing =
            "NACRE_SITE names no site for the board's browser tests (see CONTRIBUTING.md)";
        assert!(env::var_os("NACRE_REQUIRE_BROWSER").is_none(), "{missing}");
        // The harness hides what `eprintln!` prints in a test that passes.
        return writeln!(std::io::stderr(), "skipped: {missing}").expect("standard error is open");
    }
    let status = Command::new("node")
        .args(["--test-reporter=spec", "web/tests/board.test.js"])
        .env("NACRE_PROGRAM", env!("CARGO_BIN_EXE_nacre"))
        .status();
    assert!(status.expect("node is installed").success());
}
