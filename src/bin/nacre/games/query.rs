//! What `find`, `explore` and `export` share: an archive, a position and filters.

use std::time::Instant;

use serde::Serialize;

use super::file::ArchiveFile;
use super::filter::FilterArgs;
use crate::position::PositionArgs;
use crate::{Result, output};
use nacre::game::{Position, Rule};
use nacre::store::archive::{Archive, ArchiveError, Filter};

#[derive(Debug, clap::Args)]
pub struct QueryArgs {
    #[command(flatten)]
    pub archive: ArchiveFile,
    #[command(flatten)]
    pub filter: FilterArgs,
    #[command(flatten)]
    pub position: PositionArgs,
}

/// A result with the time that the archive took to give it.
#[derive(Serialize)]
pub struct Timed<T> {
    #[serde(flatten)]
    pub result: T,
    time_ms: f64,
}

impl QueryArgs {
    /// The position, or the empty board. Freestyle is no use as the default rule in an archive that
    /// has none, so there the rule of most games takes its place.
    pub fn position(&self, archive: &Archive) -> Result<Position> {
        let mut options = self.position.options();
        if options.rule.or(options.default_rule).is_none() {
            let held = archive.rules_and_sizes(&Filter::default()).map_err(self.archive.fault())?;
            let has_default = held.iter().any(|&(rule, _)| rule == Rule::default());
            options.default_rule = held.first().filter(|_| !has_default).map(|it| it.0);
        }
        Ok(self.position.game_of(self.position.read_first(&options)?, &options)?.1)
    }

    /// The position if one is given, and the filter. Without one, `--rule` and `--size` are filters.
    pub fn selection(&self, archive: &Archive) -> Result<(Option<Position>, Filter)> {
        let mut filter = self.filter.filter(archive)?;
        if self.position.words.is_empty() && !self.position.is_set_up() {
            let options = self.position.options();
            (filter.rule, filter.size) = (options.rule, options.size);
            return Ok((None, filter));
        }
        Ok((Some(self.position(archive)?), filter))
    }

    pub fn timed<T>(&self, query: impl FnOnce() -> Result<T, ArchiveError>) -> Result<Timed<T>> {
        let started = Instant::now();
        let result = query().map_err(self.archive.fault())?;
        Ok(Timed { result, time_ms: started.elapsed().as_micros() as f64 / 1000.0 })
    }

    /// Explains why nothing was found, if the archive has no game of the position's rule and size,
    /// or none that passes the filter.
    pub fn warn_of_other_rules(
        &self,
        archive: &Archive,
        position: &Position,
        filter: &Filter,
    ) -> Result {
        let scopes =
            [(&Filter::default(), "the archive has only"), (filter, "the filters leave only")];
        for (filter, words) in scopes {
            let held = archive.rules_and_sizes(filter).map_err(self.archive.fault())?;
            if !held.is_empty() && !held.contains(&(position.rule(), position.size())) {
                let names: Vec<_> =
                    held.iter().map(|(rule, size)| format!("{rule} on {size}")).collect();
                let names = names.join(", ");
                output::warning(format_args!("{words} {names} (see --rule and --size)"));
                break;
            }
        }
        Ok(())
    }
}
