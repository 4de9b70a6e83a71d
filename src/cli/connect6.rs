//! `nacre connect6`.

use super::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result {
    Err(Error::Failed("`nacre connect6` is not built yet".into()))
}
