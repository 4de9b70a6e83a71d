//! Dependencies point one way, and what runs in a browser asks nothing of the system. These tests
//! read the paths that the source names.

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const FOLDERS: [&str; 10] = [
    "game", "engine", "analysis", "formats", "store", "draw", "play", "messages", "protocol", "lab",
];
/// The same within `engine`, which begins with its clock and its stop signal.
const ENGINE: [&str; 9] =
    ["Instant", "Clock", "Control", "simd", "board", "eval", "solve", "search", "sisters"];
/// All of the crate that the proof checker, and the proof that it reads, may use.
const CHECKER: [&str; 3] =
    ["crate::game", "crate::engine::solve::check", "crate::engine::solve::proof"];
const PORTABLE: [&str; 5] =
    ["crate::game", "crate::engine", "crate::analysis", "crate::play", "crate::messages"];
/// What portable code may not use, each with the one module that may.
const SYSTEM: [(&str, &str); 10] = [
    ("std::fs", ""),
    ("std::net", ""),
    ("std::process", ""),
    ("std::io::stdin", ""),
    ("std::io::stdout", ""),
    ("std::io::stderr", ""),
    ("std::time::Instant", ""),
    ("std::time::SystemTime", ""),
    ("std::env", "crate::engine::simd::level"),
    ("web_time", "crate::engine::clock"),
];

#[test]
fn the_source_keeps_its_layers() {
    let mut modules = Vec::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", &mut modules);
    for expected in CHECKER {
        assert!(modules.iter().any(|(module, _)| module == expected), "{expected} has moved");
    }
    let faults: Vec<_> =
        modules.iter().flat_map(|(module, source)| faults(module, source)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_kind_of_fault_is_found() {
    for (module, source) in [
        ("crate::game::point", "use crate::engine::Score;"),
        ("crate::game::point", "use super::super::{game::Rule, store::{book, save}};"),
        ("crate::analysis", "fn f() { crate::formats::read() }"),
        ("crate::game", "use crate::Engine;"),
        ("crate::unlisted", "use crate::game::Rule;"),
        ("crate::engine::board::cell", "use crate::engine::eval::Model;"),
        ("crate::engine::solve::vcf", "use crate::engine::Score;"),
        ("crate::engine::solve::check", "use super::vcf::Step;"),
        ("crate::engine::solve::check::game", "use crate::engine::board::Board;"),
        ("crate::engine::bench", "use std::{fs::File, io};"),
        ("crate::engine::bench", "use std::time::{\n    Duration,\n    Instant,\n};"),
        ("crate::engine::bench", "fn f() { web_time::Instant::now(); }"),
        ("crate::engine::bench", "fn f() { eprintln!(); }"),
    ] {
        assert!(!faults(module, source).is_empty(), "{module}: {source}");
    }
    let sound = "// crate::lab\nuse super::{Cell, lines::Lines};\nuse crate::{engine::simd, game};";
    assert_eq!(faults("crate::engine::board::state", sound), [""; 0]);
}

/// Every module of the library with its source. Tests and programs may use anything.
fn read_modules(folder: &Path, module: &str, found: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = if name == "mod" { module.to_owned() } else { format!("{module}::{name}") };
        if name == "tests" || ["crate::bin", "crate::lib"].contains(&&inner[..]) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &inner, found);
        } else if path.extension().is_some_and(|it| it == "rs") {
            found.push((inner, fs::read_to_string(&path).unwrap()));
        }
    }
}

fn faults(module: &str, source: &str) -> Vec<String> {
    let lines = source.lines().take_while(|&line| line != "mod tests {");
    let code = lines.filter(|it| !it.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ");
    let is_portable = PORTABLE.iter().any(|it| is_within(module, it));
    let is_checker = CHECKER[1..].iter().any(|it| is_within(module, it));
    let is_forbidden = |path: &String| {
        let is_system = |&(name, user): &(&str, &str)| is_within(path, name) && module != user;
        let rank = |order: &[&str], parent: &str, of: &str| {
            order.iter().position(|name| is_within(of, &format!("{parent}::{name}")))
        };
        let is_above = |order, parent| {
            let ranks = rank(order, parent, path).zip(rank(order, parent, module));
            ranks.is_some_and(|(used, own)| used <= own)
        };
        let is_layered = rank(&ENGINE, "crate::engine", module).is_some();
        (is_portable && SYSTEM.iter().any(is_system))
            || (is_within(path, "crate") && !is_above(&FOLDERS, "crate"))
            || (is_within(path, "crate::engine")
                && is_layered
                && !is_above(&ENGINE, "crate::engine"))
            || (is_within(path, "crate")
                && is_checker
                && !CHECKER.iter().any(|it| is_within(path, it)))
    };
    let prints =
        ["print!(", "println!(", "dbg!("].into_iter().filter(|it| is_portable && code.contains(it));
    let used =
        paths(module, &code).into_iter().filter(is_forbidden).chain(prints.map(String::from));
    used.map(|what| format!("{module} uses {what}")).collect()
}

fn is_within(path: &str, module: &str) -> bool {
    path.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Every path of two names or more, with `use` groups spelled out and `super` resolved.
fn paths(module: &str, code: &str) -> Vec<String> {
    let is_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    // For each open brace, the path before it if it begins a group.
    let (mut groups, mut paths) = (vec![String::new()], Vec::new());
    for piece in code.split_inclusive(|letter| !is_path(letter)) {
        let word = piece.trim_end_matches(|letter| !is_path(letter));
        let path = format!("{}{word}", groups.last().map_or("", String::as_str));
        let is_group = path.ends_with("::") && piece.ends_with('{');
        if !word.is_empty() && !is_group && path.contains("::") {
            let (mut base, mut rest) = (module, &path[..]);
            while let Some(inner) = rest.strip_prefix("super::") {
                (base, rest) = (base.rsplit_once("::").map_or(base, |it| it.0), inner);
            }
            paths.push(if rest == path { path.clone() } else { format!("{base}::{rest}") });
        }
        if piece.ends_with('{') {
            groups.push(if is_group { path } else { String::new() });
        } else if piece.ends_with('}') {
            groups.pop();
        }
    }
    paths
}
