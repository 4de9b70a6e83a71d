//! The `.db` files of Rapfi and Yixin: a count, then a record for each position, bare or within
//! an LZ4 frame. They may be far larger than memory, so they are read and written a record at a time.

mod item;
mod read;
mod write;

pub use item::{Bound, Item, NO_MARK, Value};
pub use read::Reader;
pub(crate) use read::is_likely;
pub use write::{Writer, can_hold};
