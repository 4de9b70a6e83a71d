//! The board: its server, its messages, and its page in a browser.

#![cfg(feature = "cli")]

mod browser;
mod messages;
mod server;
