//! Each kind of game, as the table sees it. The referees judge; these only put it into words.

mod opened;
mod ordinary;
mod sister;

pub use opened::Opened;
pub use ordinary::Ordinary;
pub use sister::Sister;
