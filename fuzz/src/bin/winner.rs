#![no_main]

use nacre_fuzz::{Format, read_games};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_games(bytes, Some(Format::Winner)));
