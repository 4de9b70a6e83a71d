//! What marks an SQLite file as a book.

use super::row::{COLUMNS, UPGRADE_FROM_1};
use crate::store::sqlite::Schema;
pub use crate::store::sqlite::{SQLITE_MAGIC, head, scratch};

pub static SCHEMA: Schema = Schema {
    name: "book",
    application_id: *b"Nacr",
    tables: || format!("CREATE TABLE entries ({COLUMNS}, PRIMARY KEY (key, source)) WITHOUT ROWID"),
    upgrades: &[UPGRADE_FROM_1],
    check: |_| Ok(()),
};
