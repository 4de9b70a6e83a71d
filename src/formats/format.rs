//! The list of formats, and telling a file's format from its content.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::codec::{Codec, Reader};
use super::limits::HEAD_BYTES;
use super::{
    bdt, contest, diagram, link, lists, move_list, packed, pairs, pdb, piskvork, pos, renlib, sav,
    sgf_games, tagged, text, winner, xml,
};
use crate::game::ParseError;

macro_rules! formats {
    ($($name:ident = $codec:path, $about:literal;)*) => {
        /// A kind of game file. It is read from its name or from a file extension.
        ///
        /// ```
        /// use nacre::formats::Format;
        ///
        /// assert_eq!("RenLib".parse(), Ok(Format::Lib));
        /// assert_eq!(Format::detect(b"(;GM[4];B[hh])"), Some(Format::Sgf));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $about] $name,)*
        }

        impl Format {
            /// Every format, in the order in which they are tried on a file.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// A few words on who writes it.
            pub const fn about(self) -> &'static str {
                match self {
                    $(Self::$name => $about,)*
                }
            }

            pub(super) fn codec(self) -> &'static Codec {
                match self {
                    $(Self::$name => &$codec,)*
                }
            }
        }
    };
}

// The first format that recognises a file gets it, so those with the surest signs come first.
formats! {
    Pdb = pdb::CODEC, "GoRenjer's Palm database";
    Pos = pos::CODEC, "A RenLib position";
    Lib = renlib::CODEC, "A RenLib library";
    Psq = piskvork::PSQ, "Piskvork and Gomocup";
    Rif = xml::CODEC, "The XML of RenjuNet and RenjuOffline";
    Sgf = sgf_games::CODEC, "The Smart Game Format, which holds everything";
    Contest = contest::CODEC, "The Chinese computer games contest";
    Bdt = bdt::CODEC, "ShowRenju";
    Tagged = tagged::CODEC, "Tags and moves, from PlayOK, pente.org and others";
    Winner = winner::CODEC, "A renju game a line, with its winner first";
    Diagram = diagram::CODEC, "A board drawn in text";
    Sav = sav::CODEC, "Yixin-Board";
    Rec = piskvork::REC, "Gomotur, on 20x20";
    Offset = pairs::OFFSETS, "Gomocup's openings, as offsets from the centre";
    Pairs = pairs::PAIRS, "Pairs x,y from 0 at the top-left, as in the Gomocup protocol";
    Moves = lists::CODEC, "Move lists";
    Link = link::CODEC, "Links that hold their moves";
}

impl Format {
    /// The format's name, then its aliases.
    pub fn names(self) -> &'static [&'static str] {
        self.codec().names
    }

    /// Whether Nacre writes this format, besides reading it.
    pub fn is_writable(self) -> bool {
        self.codec().writer.is_some()
    }

    /// The format that a file's extension names.
    pub fn of_extension(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// The format that a file's content shows. Its first 64 kB are enough for most files.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        let text = text::head(bytes);
        Self::ALL.iter().copied().find(|format| match format.codec().reader {
            Reader::Binary(detect, _) => detect(bytes),
            Reader::Text(detect, _) if text.contains('\0') => {
                format.codec().is_library && detect(&text)
            }
            Reader::Text(detect, _) => detect(&text),
        })
    }

    /// Whether a file seems to hold a game, sound or damaged, whatever it is named. A `.gz` or
    /// `.zip` file counts as one.
    #[doc(hidden)]
    pub fn is_game_file(path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        Ok(Self::is_game(&head))
    }

    /// Whether a file in a folder or a `.zip` is to be read as games, to go by its name alone.
    pub(crate) fn is_game_name(name: &Path) -> bool {
        // Any text may end in `.txt` or `.xml`.
        Self::of_extension(name).is_some_and(|format| ![Self::Moves, Self::Rif].contains(&format))
    }

    /// As [`Self::is_game_file`], for the start of a file.
    pub(crate) fn is_game(head: &[u8]) -> bool {
        let text = text::head(head).to_lowercase();
        let begins_with_moves = |line: &str| {
            let start: Vec<_> = text::words(line).take(3).collect();
            move_list::parse(&start.join(" ")).is_ok_and(|moves| moves.len() > 1)
        };
        match Self::detect(head) {
            _ if packed::is_packed(head) => true,
            _ if ["<!doctype html", "<html", "<svg"].iter().any(|it| text.starts_with(it)) => false,
            // Many a text has a link in it.
            Some(Self::Link) | None => !text.contains('\0') && text.lines().any(begins_with_moves),
            Some(_) => true,
        }
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let is_named = |it: &Self| it.names().iter().any(|own| own.eq_ignore_ascii_case(name));
        let format = Self::ALL.iter().copied().find(is_named);
        format.ok_or_else(|| ParseError::new(name, "a format (such as sgf, psq, lib or moves)"))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}
