//! `nacre solve`.

use super::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result {
    Err(Error::Failed("`nacre solve` is not built yet".into()))
}
