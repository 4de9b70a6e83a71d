use std::fs;
use std::path::Path;

use super::*;

fn output(path: &Path, replace: Replace) -> Result<Output, Cause> {
    Output::new(path, Kind::UserWork, replace, &[]).map_err(|error| error.cause)
}

#[test]
fn an_output_replaces_what_it_wrote_but_not_what_came_since() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let [first, second] = [(); 2].map(|()| output(&path, Replace::SameKind).unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    first.write(b"h8").unwrap();
    first.write(b"h8 i9").unwrap();
    assert!(matches!(second.write(b"a1").unwrap_err().cause, Cause::Occupied(Kind::UserWork)));
    output(&path, Replace::Forced).unwrap().write(b"b2").unwrap();
    assert!(first.write(b"h8 i9 j8").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"b2");
}

#[test]
fn a_failure_leaves_the_old_file_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, "h8").unwrap();
    let fail = |file: &mut dyn Write| file.write_all(&[0; 1 << 16]).and(Err(io::Error::other("")));
    assert!(output(&path, Replace::Forced).unwrap().write_with(fail).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"h8");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(feature = "formats")]
#[test]
fn no_file_of_a_database_is_replaced_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let database = rusqlite::Connection::open(path("any")).unwrap();
    database.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)").unwrap();
    let is_refused = |name| matches!(output(&path(name), Replace::Forced), Err(Cause::Book));
    for (name, link) in [("any", "a.svg"), ("any-wal", "b.svg"), ("any-shm", "c.svg")] {
        fs::hard_link(path(name), path(link)).unwrap();
        assert!(is_refused(name) && is_refused(link), "{name}");
    }
    drop(database);
    assert!(["any", "any-wal", "any-shm", "any-journal"].into_iter().all(is_refused));
    assert!(!is_refused("other-wal"));
}

#[test]
fn a_log_grows_and_no_other_file_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    for _ in 0..2 {
        writeln!(open_log(&path).unwrap(), "7 0.001 # Nacre 1.0 launched at Unix time 9").unwrap();
    }
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
    for content in ["h8 i9", "SQLite format 3\0"] {
        fs::write(&path, content).unwrap();
        assert!(open_log(&path).is_err(), "{content}");
    }
}
