//! `nacre standings`: the results of saved matches, as `nacre match` prints them too.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Error, Result, output};
use nacre::lab::arena::{self, Estimate, Pairing, Sprt, Standing, Standings, Tally, Verdict};

const EXAMPLES: &str = "Examples:
  nacre standings change
  nacre standings first second --sprt 0,5";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Folders that `nacre match --out` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Test the games against these bounds instead of the match's own
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let mut standings = arena::read_folders(&args.folders).map_err(Error::input)?;
    if args.sprt.is_some() && standings.duel().is_none() {
        return Err(Error::input("--sprt compares two engines, and no more"));
    }
    standings.sprt = args.sprt.or(standings.sprt);
    print(&standings, args.json)
}

pub fn print(standings: &Standings, as_json: bool) -> Result {
    if as_json {
        return Ok(output::json(&to_json(standings))?);
    }
    let leagues = standings.leagues.iter().map(ToString::to_string);
    let games = standings.games();
    let plural = if games == 1 { "" } else { "s" };
    let mut lines = vec![format!("{}: {games} game{plural}\n", joined(leagues, ", "))];
    lines.extend(table(standings));
    for (&(first, second), pairing) in &standings.pairings {
        let [first, second] = [first, second].map(|place| &standings.engines[place].name);
        lines.push(format!("\n{first} against {second}: {}", record(&pairing.all)));
        lines.extend(pairing.all.estimate().map(|all| format!("  {}", strength(all))));
        if let Some(earned) = pairing.earned.estimate().filter(|_| pairing.left_out() > 0) {
            lines.push(format!("  without {second}'s forfeits: {}", record(&pairing.earned)));
            lines.push(format!("  {}", strength(earned)));
        }
    }
    if let Some((Sprt { elo0, elo1 }, llr, verdict)) = standings.test() {
        let verdict = match verdict {
            Verdict::H0 => format!("H0 accepted ({elo0:+} Elo rather than {elo1:+})"),
            Verdict::H1 => format!("H1 accepted ({elo1:+} Elo rather than {elo0:+})"),
            Verdict::Undecided => "undecided".to_owned(),
        };
        lines.push(format!("\nSPRT {elo0},{elo1}: {}, {verdict}", ratio(llr)));
    }
    Ok(output::print(lines.join("\n") + "\n")?)
}

/// The state of a match in one line.
pub fn summary(standings: &Standings) -> String {
    let Some(duel) = standings.duel() else {
        let points = |engine: &Standing| format!("{} {}", engine.name, engine.points);
        return joined(ranked(standings).into_iter().map(points), ", ");
    };
    let mut parts = vec![record(&duel.all)];
    parts.extend(duel.all.estimate().map(|all| format!("{:.1}%", 100.0 * all.score)));
    parts.extend(duel.all.estimate().and_then(elo));
    parts.extend(standings.test().map(|(_, llr, _)| ratio(llr)));
    parts.join(", ")
}

fn table(standings: &Standings) -> Vec<String> {
    let names = standings.engines.iter().map(|engine| engine.name.chars().count());
    let width = names.fold("Engine".len(), usize::max);
    let mut lines = vec![format!("{:width$}   Games   Points  Forfeits", "Engine")];
    for engine in ranked(standings) {
        let Standing { name, games, points, forfeits } = engine;
        let reasons = forfeits.iter().map(|(reason, count)| format!("{count} {reason}"));
        let forfeits = if forfeits.is_empty() { "none".to_owned() } else { joined(reasons, ", ") };
        lines.push(format!("{name:width$} {games:7} {points:8.1}  {forfeits}"));
    }
    lines
}

fn ranked(standings: &Standings) -> Vec<&Standing> {
    let mut engines: Vec<_> = standings.engines.iter().collect();
    engines.sort_by(|one, other| other.points.total_cmp(&one.points));
    engines
}

fn record(tally: &Tally) -> String {
    let [losses, draws, wins] = tally.games;
    format!("+{wins} ={draws} -{losses}")
}

fn strength(estimate: Estimate) -> String {
    let [score, low, high] = [estimate.score, estimate.low, estimate.high].map(|at| 100.0 * at);
    let elo = elo(estimate).map(|elo| format!(", {elo}")).unwrap_or_default();
    format!("score {score:.1}% (95% interval {low:.1}% to {high:.1}%){elo}")
}

fn elo(estimate: Estimate) -> Option<String> {
    estimate.elo().map(|(elo, margin)| format!("Elo {elo:+.1} ± {margin:.1}"))
}

fn ratio(llr: f64) -> String {
    format!("LLR {llr:.2} of ±{:.2}", Sprt::bound())
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn to_json(standings: &Standings) -> Value {
    let engine = |Standing { name, games, points, forfeits }: &Standing| {
        json!({
            "name": name,
            "games": games,
            "points": points,
            "forfeits": forfeits.values().sum::<u64>(),
            "forfeit_reasons": forfeits,
        })
    };
    let pair = |(&(first, second), pairing): (&(usize, usize), &Pairing)| {
        let mut pair = tally_json(&pairing.all);
        pair["first"] = json!(standings.engines[first].name);
        pair["second"] = json!(standings.engines[second].name);
        pair["without_opponent_forfeits"] = tally_json(&pairing.earned);
        pair
    };
    let sprt = standings.test().map(|(Sprt { elo0, elo1 }, llr, verdict)| {
        let verdict = match verdict {
            Verdict::H0 => "H0",
            Verdict::H1 => "H1",
            Verdict::Undecided => "undecided",
        };
        json!({ "elo0": elo0, "elo1": elo1, "llr": llr, "verdict": verdict })
    });
    let (rules, sizes): (Vec<_>, Vec<_>) =
        standings.leagues.iter().map(|it| (it.rule(), it.size())).unzip();
    let (rule, size) = (rules[0], sizes[0]);
    json!({
        "rule": rules.iter().all(|&other| other == rule).then(|| rule.to_string()),
        "size": sizes.iter().all(|&other| other == size).then_some(size),
        "games": standings.games(),
        "engines": standings.engines.iter().map(engine).collect::<Value>(),
        "pairs": standings.pairings.iter().map(pair).collect::<Value>(),
        "sprt": sprt,
    })
}

fn tally_json(tally: &Tally) -> Value {
    let [losses, draws, wins] = tally.games;
    let estimate = tally.estimate();
    let (elo, margin) = estimate.and_then(|estimate| estimate.elo()).unzip();
    json!({
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "pentanomial": tally.pairs,
        "score": estimate.map(|estimate| estimate.score),
        "score_interval": estimate.map(|estimate| [estimate.low, estimate.high]),
        "elo": elo,
        "elo_margin": margin,
    })
}
