//! Proofs as SGF. `docs/solving.md` is the specification.

use std::collections::{HashMap, HashSet};

use super::error::FormatError;
use super::sgf::{self, Event, Node, Reader, Writer};
use crate::engine::solve::{NodeId, Proof, Sequel};
use crate::game::{ByColor, Color, Move, Position, Size};

/// On the root: the version of the format.
const VERSION_PROPERTY: &str = "XP";
const VERSION: u32 = 1;
/// Names a node.
const NAME: &str = "XI";
/// Points to the node of that name, where the same position is proved.
const POINTER: &str = "XR";

/// `GM` for gomoku and renju.
const GAME_TYPE: u32 = 4;

/// A proof as SGF, which [`read`] gives back.
pub fn write(proof: &Proof) -> String {
    let (position, mut out) = (proof.position(), Writer::default());
    let (size, winner) = (position.size(), sgf::color_name(position.to_move()));
    out.root(GAME_TYPE).property(VERSION_PROPERTY, VERSION).size(size);
    out.property("RU", position.rule()).property("RE", format_args!("{winner}+"));
    for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
        out.values(name, position.stones(color).map(|stone| sgf::point_name(stone, size)));
    }
    out.property("PL", winner).property("C", format_args!("{} wins.", position.to_move()));
    let named = proof.ids().filter_map(|node| match *proof.sequel(node) {
        Sequel::SameAs(other) => Some(other),
        Sequel::Moves(_) => None,
    });
    write_moves(&mut out, proof, &named.collect(), NodeId::ROOT, position.to_move());
    out.close();
    out.finish()
}

fn write_moves(
    out: &mut Writer,
    proof: &Proof,
    named: &HashSet<NodeId>,
    parent: NodeId,
    mover: Color,
) {
    let children = proof.children(parent);
    for &node in children {
        if children.len() > 1 {
            out.open();
        }
        out.node().play(mover, proof.played(node), proof.position().size());
        out.values(NAME, named.get(&node).map(|node| node.index()));
        if let Sequel::SameAs(other) = proof.sequel(node) {
            // Without a word, a viewer would show a line that merely stops.
            out.property(POINTER, other.index()).property("C", "Proved in another order.");
        }
        write_moves(out, proof, named, node, mover.opponent());
        if children.len() > 1 {
            out.close();
        }
    }
}

/// Reads what a proof claims. Whether that is so is for [`Proof::verify`] to say.
///
/// ```
/// use nacre::formats::proof;
///
/// let claim = "(;GM[4]SZ[15]RU[renju]AB[hh][ih][jh][kh]AW[aa][ac][ae][ag]PL[B];B[lh])";
/// let proof = proof::read(claim)?;
/// proof.verify()?;
/// assert_eq!(proof::read(&proof::write(&proof))?, proof);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(text: &str) -> Result<Proof, FormatError> {
    let mut reader = Reader::new(text);
    let (Some(_), Some(Event::Node(root))) =
        (reader.next().transpose()?, reader.next().transpose()?)
    else {
        return Err(FormatError::new("it is not SGF"));
    };
    let position = read_root(&root).map_err(|cause| root.error(cause))?;
    let mut tree = Tree {
        at: (NodeId::ROOT, position.to_move()),
        proof: Proof::new(position),
        names: HashMap::new(),
        pointers: Vec::new(),
    };
    tree.add(&root).map_err(|cause| root.error(cause))?;
    let mut forks = Vec::new();
    while let Some(event) = reader.next().transpose()? {
        match event {
            Event::Open if reader.depth() == 1 => {
                return Err(reader.error("a second game begins, and a proof is one"));
            }
            Event::Open => forks.push(tree.at),
            Event::Close => tree.at = forks.pop().unwrap_or(tree.at),
            // A viewer would show a position other than the one that was checked.
            Event::Node(node) if ["AB", "AW", "AE"].iter().any(|it| node.get(it).is_some()) => {
                return Err(node.error("stones are set up after the root"));
            }
            Event::Node(node) => tree.add(&node).map_err(|cause| node.error(cause))?,
        }
    }
    Ok(tree.finish())
}

type Cause = Box<dyn std::error::Error>;

fn read_root(root: &Node) -> Result<Position, Cause> {
    let version = only(root, VERSION_PROPERTY)?;
    if let Some(other) = version.filter(|version| version.parse() != Ok(VERSION)) {
        let known = format!("this Nacre reads version {VERSION}");
        return Err(format!("the proof is of version {other:.20}, and {known}").into());
    }
    let required = |name, what| -> Result<String, Cause> {
        Ok(only(root, name)?.ok_or(format!("the root has no {name}, which gives {what}"))?)
    };
    let rule = required("RU", "the rule")?.parse()?;
    let to_move = sgf::parse_color(&required("PL", "the side to move")?)?;
    let size = only(root, "SZ")?.map_or(Ok(Size::default()), |size| sgf::parse_size(&size))?;
    let mut stones = ByColor([Vec::new(), Vec::new()]);
    for (name, value) in root.properties() {
        match name {
            "AB" | "AW" => {
                let stones = &mut stones[sgf::parse_color(&name[1..])?];
                stones.extend(sgf::parse_points(&value, size)?);
                if stones.len() > size.area() {
                    return Err(format!("{name} has more stones than the board has points").into());
                }
            }
            "AE" => return Err("a proof takes no stones away with AE".into()),
            _ => {}
        }
    }
    Ok(Position::set_up(rule, size, &stones[Color::Black], &stones[Color::White], to_move)?)
}

/// The value of a property that may have only one.
fn only(node: &Node, name: &str) -> Result<Option<String>, Cause> {
    if node.values(name).nth(1).is_some() {
        return Err(format!("{name} has more than one value").into());
    }
    Ok(node.get(name).map(|value| value.trim().to_owned()))
}

struct Tree {
    proof: Proof,
    /// The last node read, and who moves after it.
    at: (NodeId, Color),
    names: HashMap<String, NodeId>,
    pointers: Vec<(NodeId, String)>,
}

impl Tree {
    fn add(&mut self, node: &Node) -> Result<(), Cause> {
        match (only(node, "B")?, only(node, "W")?) {
            (Some(_), Some(_)) => return Err("a node holds two moves".into()),
            (Some(value), None) => self.play(Color::Black, &value)?,
            (None, Some(value)) => self.play(Color::White, &value)?,
            (None, None) => {}
        }
        if let Some(name) = only(node, NAME)?
            && self.names.insert(name.clone(), self.at.0).is_some()
        {
            return Err(format!("two nodes are named {name:.20}").into());
        }
        self.pointers.extend(only(node, POINTER)?.map(|name| (self.at.0, name)));
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<(), Cause> {
        if self.proof.moves() == Proof::MAX_MOVES {
            return Err(format!("the proof has more than {} moves", Proof::MAX_MOVES).into());
        }
        let played: Move = sgf::parse_move(value, self.proof.position().size())?;
        let node = self.proof.add(self.at.0, played);
        if color != self.at.1 {
            self.proof.mark_out_of_turn(node);
        }
        self.at = (node, color.opponent());
        Ok(())
    }

    fn finish(mut self) -> Proof {
        for (node, name) in self.pointers {
            if self.proof.children(node).is_empty() {
                // A pointer to nothing proves no more than one to itself.
                let other = self.names.get(&name).copied().unwrap_or(node);
                self.proof.set_sequel(node, Sequel::SameAs(other));
            }
        }
        self.proof
    }
}
