//! Each kind of game, as the arbiter sees it. The referees judge; these only put it into words.

mod opening_rule;
mod ordinary;
mod sister;

pub use opening_rule::OpeningRuleGame;
pub use ordinary::OrdinaryGame;
pub use sister::SisterGame;
