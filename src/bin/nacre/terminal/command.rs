//! What people type: the same words on the screen and in line mode.

use std::path::PathBuf;

use nacre::formats::{move_list, text};
use nacre::game::Move;
use nacre::game::procedure;
use nacre::play::{Action, Notation};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Steps of one turn.
    Act(Vec<Action>),
    Undo,
    Hint,
    Draw,
    Accept,
    Decline,
    Resign,
    Save(Option<PathBuf>),
    New,
    /// Has the engine move at once.
    Go,
    Board,
    Help,
    Quit,
}

const OPENING_WORDS: [&str; 6] = ["swap", "stay", "declare", "offer", "keep", "propose"];

/// What `help` says of each word.
pub const HELP: [(&str, &str); 14] = [
    ("undo", "take back your last move"),
    ("hint", "ask what Nacre would do"),
    ("pass", "play no stone; two passes in a row are a draw"),
    ("draw", "offer a draw, to accept or decline"),
    ("resign", "give up the game"),
    ("claim", "claim a foul, under --fouls claim"),
    ("swap, stay", "choose a colour, under an opening rule"),
    ("declare 3", "say how many fifth moves are to be offered"),
    ("save FILE", "save now and after every move"),
    ("new", "play again, with the seats changed"),
    ("go", "have Nacre move at once"),
    ("board", "show the board at the last move"),
    ("help", "show this list"),
    ("quit", "leave"),
];

impl Command {
    pub fn opening(step: procedure::Action) -> Self {
        Self::Act(vec![Action::Opening(step)])
    }

    /// The command on a line; none if it is blank.
    pub fn parse(line: &str, notation: Notation) -> Result<Option<Self>, String> {
        let line = line.trim_matches(|letter| text::to_plain(letter).is_whitespace());
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if first.eq_ignore_ascii_case("save") {
            let name = rest.trim().trim_matches(['"', '\'']);
            return Ok(Some(Self::Save((!name.is_empty()).then(|| in_home(name)))));
        }
        let plain: String = text::without_comment(line).chars().map(text::to_plain).collect();
        Ok(Some(match plain.trim().to_ascii_lowercase().as_str() {
            "" => return Ok(None),
            "undo" | "u" => Self::Undo,
            "hint" | "h" => Self::Hint,
            "draw" => Self::Draw,
            "accept" | "yes" => Self::Accept,
            "decline" | "no" => Self::Decline,
            "resign" => Self::Resign,
            "new" => Self::New,
            "go" => Self::Go,
            "board" => Self::Board,
            "help" | "?" => Self::Help,
            "quit" | "q" | "exit" => Self::Quit,
            words => Self::Act(actions(words, notation)?),
        }))
    }
}

/// No shell stands between the player and `save`, so `~` is ours to read.
fn in_home(name: &str) -> PathBuf {
    let home = name.strip_prefix("~/").zip(std::env::home_dir());
    home.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}

fn actions(words: &str, notation: Notation) -> Result<Vec<Action>, String> {
    let unknown = || {
        let words: String = words.chars().take(40).collect();
        let example = if notation == Notation::Letters { "h8" } else { "-1,2" };
        format!("{words:?} is neither a point (such as {example}) nor a command (try help)")
    };
    let named = [Action::Pass, Action::Claim, Action::Red, Action::NoRed];
    if let Some(action) = named.into_iter().find(|action| action.word(notation) == words) {
        return Ok(vec![action]);
    }
    if let Ok(count) = words.parse() {
        return Ok(vec![Action::Opening(procedure::Action::Declare(count))]);
    }
    if words.split([' ', ',']).any(|word| OPENING_WORDS.contains(&word)) {
        let steps = procedure::Action::read_all(&words.replace(',', " "));
        let steps = steps.map_err(|cause| cause.to_string())?;
        return Ok(steps.into_iter().map(Action::Opening).collect());
    }
    let actions = if let Some((one, other)) = words.split_once('+') {
        let pair = notation.parse(one).ok().zip(notation.parse(other).ok());
        pair.map(|(one, other)| vec![Action::Pair(one, other)])
    } else if notation == Notation::Numbers {
        notation.parse(words).ok().map(|point| vec![Action::Place(point)])
    } else {
        let action = |played: Move| played.point().map_or(Action::Pass, Action::Place);
        move_list::parse(words).ok().map(|moves| moves.into_iter().map(action).collect())
    };
    actions.filter(|actions| !actions.is_empty()).ok_or_else(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;
    use nacre::game::Point;

    fn parse(line: &str) -> Option<Command> {
        Command::parse(line, Notation::Letters).unwrap()
    }

    #[test]
    fn a_move_reads_however_it_is_typed() {
        let centre = Some(Command::Act(vec![Action::Place(Point::new(7, 7))]));
        for line in ["h8", " H8\r", "\u{feff}h8", "1. h8", "Ｈ８", "h8 # the centre"] {
            assert_eq!(parse(line), centre, "{line}");
        }
        let far = Some(Command::Act(vec![Action::Place(Point::new(-40, 2))]));
        assert_eq!(Command::parse("−40, 2", Notation::Numbers), Ok(far));
        assert_eq!(parse("  # nothing"), None);
    }

    #[test]
    fn a_file_keeps_its_name() {
        assert_eq!(
            parse("SAVE \"My Playable #2.sgf\""),
            Some(Command::Save(Some("My Playable #2.sgf".into())))
        );
        assert_eq!(parse("save"), Some(Command::Save(None)));
    }

    #[test]
    fn every_word_in_the_help_is_a_command() {
        assert!(HELP.iter().all(|(word, _)| parse(word).is_some()));
        for line in ["hello", "h8+", "7,7", "1.", "keep", "\u{1b}[2J"] {
            assert!(Command::parse(line, Notation::Letters).is_err(), "{line}");
        }
    }
}
