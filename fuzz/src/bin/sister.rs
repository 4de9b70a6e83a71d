#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| nacre_fuzz::read_sister(text));
