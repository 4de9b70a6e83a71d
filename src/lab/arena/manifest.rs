//! `match.json`: the terms that a folder's games were played on.

use serde::Deserialize;
use serde_json::{Value, json};

use super::builds::Checksums;
use super::{Contest, Entrant, League, Row, Sprt};
use crate::game::ParseError;
use crate::game::sister::{AnyRule, Rules};

const MAGIC: &str = "nacre-match";
const VERSION: u64 = 1;

/// Settings are stored under the names of their flags, so that a difference can be named.
pub struct Manifest {
    pub league: League,
    pub names: Vec<String>,
    pub sprt: Option<Sprt>,
    terms: Value,
    checksums: Checksums,
}

impl Manifest {
    pub fn text_for(contest: &dyn Contest, checksums: &Checksums) -> String {
        let mut terms = contest.terms();
        terms["rule"] = json!(contest.league().rule().to_string());
        terms["size"] = json!(contest.league().size().map(|size| size.to_string()));
        terms["engines"] = contest.entrants().iter().map(entrant_terms).collect();
        terms["sprt"] = json!(contest.sprt());
        let header = format!("\"format\": \"{MAGIC}\", \"version\": {VERSION}");
        format!("{{{header}, \"checksums\": {}, \"settings\": {terms:#}}}\n", json!(checksums))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Stored {
            rule: String,
            size: Option<String>,
            reds: Option<usize>,
            engines: Vec<Named>,
            sprt: Option<Sprt>,
        }
        #[derive(Deserialize)]
        struct Named {
            name: String,
        }

        let damaged = |error: serde_json::Error| format!("the file is damaged: {error}");
        let file: Value = serde_json::from_str(text).map_err(damaged)?;
        if file["format"] != MAGIC {
            return Err("the file does not describe a Nacre match".to_owned());
        } else if file["version"] != VERSION {
            let version = &file["version"];
            return Err(format!("the match has version {version}; this Nacre reads {VERSION}"));
        }
        let stored = Stored::deserialize(&file["settings"]).map_err(damaged)?;
        let unknown = |error: ParseError| error.to_string();
        let size = stored.size.map(|size| size.parse()).transpose().map_err(unknown)?;
        let league = match stored.rule.parse().map_err(unknown)? {
            AnyRule::Main(rule) => League::Main(rule, size.ok_or("the match has no size")?),
            AnyRule::Sister(game) => {
                League::Sister(Rules::new(game, size, stored.reds).map_err(|it| it.to_string())?)
            }
        };
        Ok(Self {
            league,
            names: stored.engines.into_iter().map(|engine| engine.name).collect(),
            sprt: stored.sprt,
            terms: file["settings"].clone(),
            checksums: Option::deserialize(&file["checksums"])
                .map_err(damaged)?
                .unwrap_or_default(),
        })
    }

    pub fn has_players_of(&self, row: &Row) -> bool {
        let names: Vec<_> = [&row.black, &row.white].into_iter().chain(&row.red).collect();
        let is_new = |(at, name)| self.names.contains(name) && !names[..at].contains(&name);
        names.iter().copied().enumerate().all(is_new)
    }

    /// Names a file that both have a checksum of, and that differs.
    pub fn other_build(&self, other: &Self) -> Option<String> {
        let differs = |(label, sum): &(&String, &String)| {
            other.checksums.get(*label).is_some_and(|other| other != *sum)
        };
        self.checksums.iter().find(differs).map(|(label, _)| format!("another build of {label}"))
    }

    /// Names the first setting in which `other` departs from this.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (old, new) = (&self.terms, &other.terms);
        if self.names != other.names {
            return Some(format!("the engines {:?}, not {:?}", self.names, other.names));
        }
        let of_engine = |(at, name): (usize, &String)| {
            let difference = difference(&old["engines"][at], &new["engines"][at])?;
            Some(format!("{name}'s {difference}"))
        };
        // A change of league changes the default openings and the draw too, so it is named first.
        let league = |terms: &Value| {
            let [rule, size, procedure] = ["rule", "size", "opening-rule"].map(|key| &terms[key]);
            json!({"rule": rule, "size": size, "opening-rule": procedure})
        };
        difference(&league(old), &league(new))
            .or_else(|| self.names.iter().enumerate().find_map(of_engine))
            .or_else(|| (old["openings"] != new["openings"]).then(|| "other openings".to_owned()))
            .or_else(|| difference(old, new))
    }
}

fn entrant_terms(entrant: &Entrant) -> Value {
    let command = std::iter::once(&entrant.program).chain(&entrant.arguments);
    let clock = entrant.clock.map(|clock| [clock.game, clock.increment]);
    let mut terms = json!({
        "name": entrant.name,
        "command": command.collect::<Vec<_>>(),
        "clock": clock.map(|times| times.map(|time| time.as_secs_f64())),
        "move-time": entrant.move_time.map(|time| time.as_secs_f64()),
        "nodes": entrant.nodes,
        "memory": entrant.memory,
        "opening": entrant.opens_at_random.then_some("random"),
        "pause": entrant.pause.map(|time| time.as_secs_f64()),
    });
    for (key, value) in &entrant.info {
        terms[format!("info.{key}")] = json!(value);
    }
    terms
}

fn difference(old: &Value, new: &Value) -> Option<String> {
    let mut keys = [old, new].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
    let key = keys.find(|&key| old[key] != new[key])?;
    let show = |value: &Value| if value.is_null() { "unset".to_owned() } else { value.to_string() };
    Some(format!("{key} {}, not {}", show(&old[key]), show(&new[key])))
}
