//! The flags that choose among an archive's games.

use crate::{Error, Result, output};
use nacre::game::procedure::Procedure;
use nacre::game::{Color, ParseError};
use nacre::store::archive::{Archive, ArchiveError, Date, Filter, Winner};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only this player's games; a part of the name is enough if it fits nobody else
    #[arg(long, value_name = "NAME", value_parser = some_text)]
    pub player: Option<String>,
    /// Only games in which that player had this colour: black or white
    #[arg(long = "as", value_name = "COLOUR")]
    color: Option<Color>,
    /// Only games against this player
    #[arg(long, value_name = "NAME", value_parser = some_text)]
    against: Option<String>,
    /// Only events with these words in their names
    #[arg(long, value_name = "TEXT", value_parser = some_text)]
    event: Option<String>,
    /// Only games from this day on: 2024, 2024-05 or 2024-05-19
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Only games up to and with this day, month or year
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// Only games with this result: black, white or draw
    #[arg(long)]
    result: Option<Winner>,
    /// Only games under this opening rule, such as rif, soosorv-8 or swap2
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<Procedure>,
}

impl FilterArgs {
    /// The filter, for any rule and size. It warns of a name that fits nobody.
    pub fn filter(&self, archive: &Archive) -> Result<Filter> {
        if self.color.is_some() && self.player.is_none() && self.against.is_none() {
            return Err(Error::input("--as needs --player or --against"));
        }
        Ok(self.for_named_player(archive))
    }

    /// As [`Self::filter`], for a command that names the player in its own way.
    pub fn for_named_player(&self, archive: &Archive) -> Filter {
        for name in self.player.iter().chain(&self.against) {
            // The query itself reports any other fault.
            if let Err(unknown @ ArchiveError::UnknownPlayer(_)) = archive.player_named(name) {
                output::warning(unknown);
            }
        }
        let mut filter = Filter::default();
        (filter.player, filter.against) = (self.player.clone(), self.against.clone());
        (filter.color, filter.event) = (self.color, self.event.clone());
        (filter.since, filter.until) = (self.since, self.until);
        (filter.result, filter.opening_rule) = (self.result, self.opening_rule);
        filter
    }
}

/// An empty text is most often a script's unset variable.
fn some_text(text: &str) -> Result<String, ParseError> {
    if text.trim().is_empty() { Err(ParseError::new(text, "a name")) } else { Ok(text.to_owned()) }
}
