//! `NACRE_RULE` and `NACRE_SIZE`, which hold where neither a flag nor the file says.

use std::env;
use std::str::FromStr;

use super::{Error, Result};
use nacre::game::{ParseError, Rule, Size};

const RULE: &str = "NACRE_RULE";
const SIZE: &str = "NACRE_SIZE";

/// Refuses a value that cannot be read. The calls below count on this having been done.
pub fn check() -> Result {
    read::<Rule>(RULE).and(read::<Size>(SIZE)).map(drop)
}

pub fn rule() -> Option<Rule> {
    read(RULE).ok()?
}

pub fn size() -> Option<Size> {
    read(SIZE).ok()?
}

/// An empty variable counts as none.
fn read<T: FromStr<Err = ParseError>>(name: &str) -> Result<Option<T>> {
    let text = env::var_os(name).unwrap_or_default();
    let text = text.to_string_lossy();
    let value = (!text.trim().is_empty()).then(|| text.parse()).transpose();
    value.map_err(|cause| Error::Input(format!("{name}: {cause}")))
}
