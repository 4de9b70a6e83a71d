//! `nacre review`.

use super::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result {
    Err(Error::Failed("`nacre review` is not built yet".into()))
}
