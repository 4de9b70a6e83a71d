//! RenLib's `.lib`: a tree of moves in depth-first order, two bytes a node.

mod layout;
mod read;
mod write;

use super::codec::{Codec, Reader, Writer};
use super::losses::{Capacity, Feature};
use crate::game::Rule;
pub use layout::MAGIC;

pub static CODEC: Codec = Codec {
    is_library: true,
    writer: Some(Writer {
        capacity: Capacity {
            code_page: true,
            rule: Rule::Renju,
            ..Capacity::of(&[
                Feature::Order,
                Feature::Passes,
                Feature::Variations,
                Feature::Comments,
            ])
        },
        write: |games, output| write::write(&games[0], output),
    }),
    ..Codec::new(&["lib", "renlib"], Reader::Binary(read::detect, read::read))
};
