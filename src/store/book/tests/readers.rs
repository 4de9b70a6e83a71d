//! Readers that cannot take locks.

use std::fs;

use super::position;
use crate::store::book::Book;

fn comment(book: &Book) -> String {
    book.query(&position("h8")).unwrap().entry.map(|entry| entry.comment).unwrap_or_default()
}

#[test]
fn a_reader_without_locks_sees_each_saved_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.book");
    fs::write(&path, "").unwrap();
    let reader = Book::open(&path).unwrap();
    assert_eq!(comment(&reader), "");
    for text in ["first", "second"] {
        Book::open_to_write(&path).unwrap().set_comment(&position("h8"), text).unwrap();
        assert_eq!(comment(&reader), text);
    }
}

#[test]
fn a_copy_of_the_one_file_has_all_that_an_open_writer_saved() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["a.book", "copy.book"].map(|name| folder.path().join(name));
    let writer = Book::open_to_write(&path).unwrap();
    writer.set_comment(&position("h8"), "saved").unwrap();
    fs::copy(&path, &copy).unwrap();
    assert_eq!(comment(&Book::open(&copy).unwrap()), "saved");
}

#[test]
fn a_log_without_its_index_is_read_whole_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let writer = Book::open_to_write(&file("a.book")).unwrap();
    writer.db().execute_batch("PRAGMA wal_autocheckpoint = 0").unwrap();
    fs::copy(file("a.book"), file("copy.book")).unwrap();
    let mut reader = None;
    for text in ["only in the log", "later"] {
        writer.set_comment(&position("h8"), text).unwrap();
        fs::copy(file("a.book-wal"), file("copy.book-wal")).unwrap();
        // A folder in its place keeps even root from making the index.
        fs::create_dir_all(file("copy.book-shm")).unwrap();
        let reader = reader.get_or_insert_with(|| Book::open(&file("copy.book")).unwrap());
        assert_eq!(comment(reader), text);
    }
    drop(reader);
    assert!(fs::read(file("copy.book-wal")).unwrap() == fs::read(file("a.book-wal")).unwrap());
}
