//! `nacre match`: games between engines.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::args::{Shard, duration};
use super::entrants::{DEFAULT_MEMORY, EntrantArgs};
use super::{Error, Result, output, signals, sister, standings};
use nacre::formats::{self, openings, text};
use nacre::game::procedure::Procedure;
use nacre::game::sister::{AnyRule, Game, Rules};
use nacre::game::{Position, Rule, Size};
use nacre::lab::arena::{
    Contest, Entrant, Event, Row, Run, Settings, SisterMatch, Sprt, Standings,
};

const DEFAULT_GAMES: u64 = 100;
/// A test nearly always ends long before this.
const DEFAULT_SPRT_GAMES: u64 = 20_000;
const DEFAULT_GRACE: Duration = Duration::from_millis(100);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const RENJU_DRAW: usize = 200;
/// This board never fills.
const UNBOUNDED_DRAW: usize = 400;
/// How often progress is written where no bar can be drawn, as in a log file.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

const EXAMPLES: &str = "Examples:
  nacre match --engine ./new --engine ./old --clock 2+0.02 --sprt 0,10 --out change
  nacre match --engine pbrain-nacre --engine pbrain-nacre --opening-rule soosorv-8 --games 10
  nacre match --rule connect6 --engine self --engine greedy --move-time 0.2";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    entrants: EntrantArgs,
    /// freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code; or for the
    /// engines self and greedy, red-basic, red-advanced, three-player, connect6 or unbounded
    /// [default: renju with a renju opening rule, or $NACRE_RULE, or freestyle]
    #[arg(long)]
    rule: Option<AnyRule>,
    /// The board: N or WxH, each side from 5 to 26 [default: $NACRE_SIZE or 15, or 19 in a sister game]
    #[arg(long)]
    size: Option<Size>,
    /// The red stones in a game of red-advanced: 1, 3 or 5 [default: 5]
    #[arg(long, value_name = "N")]
    reds: Option<usize>,
    /// Games in all, over every pairing and shard [default: 100, or 20000 with --sprt, or 3
    /// rounds of three players]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,
    /// A file of openings, one a line, as move lists or Gomocup offsets [default: 500 level ones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Have the engines open each game under rif, classic, yamaguchi, sakata, tarannikov,
    /// soosorv[-N], taraguchi[-N], swap, swap1, swap2, pro or long-pro
    #[arg(long, value_name = "NAME", conflicts_with = "openings")]
    opening_rule: Option<Procedure>,
    /// Draw a game when N stones stand; 0 for never [default: 200 in renju, 400 unbounded, else 0]
    #[arg(long, value_name = "N")]
    draw_after: Option<usize>,
    /// How far an engine may overstep its move time, and its clock [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    grace: Option<Duration>,
    /// The longest wait for an engine to start, or to move when it has no time limit [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop when the first engine is shown to be ELO0 stronger than the second, or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Save each game in this folder, and resume the match if it is there already
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only the Kth of N parts of the match
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let contest = &*args.contest()?;
    let run = Run {
        contest,
        games: args.games(contest),
        shard: (args.shard.number as u64, args.shard.count as u64),
        concurrency: args.concurrency.into(),
        control: signals::control(),
    };
    let mut progress = Progress::new(run.share(), contest.games_without_repeats());
    let played = run.play(args.out.as_deref(), |event| match event {
        Event::Played(standings, row) => progress.update(standings, row),
        Event::Warning(text) => progress.bar.suspend(|| output::warning(text)),
    });
    progress.bar.finish_and_clear();
    let standings = played.map_err(Error::input)?;
    if standings.games() < run.share() && !run.is_decided(&standings) {
        let hint = if args.out.is_some() { "; the same command resumes it" } else { "" };
        output::warning(format_args!("the match was stopped early{hint}"));
    }
    standings::print(&standings, args.json)
}

impl Args {
    fn contest(&self) -> Result<Box<dyn Contest>> {
        let procedure = self.opening_rule;
        let entrants = self.entrants.entrants()?;
        if procedure.is_none() && entrants.iter().any(|entrant| entrant.opens_at_random) {
            return Err(Error::input("opening=random needs an --opening-rule"));
        }
        if self.sprt.is_some() && entrants.len() != 2 {
            return Err(Error::input("--sprt compares two engines, and no more"));
        }
        Ok(match self.rule {
            Some(AnyRule::Sister(game)) => Box::new(self.sister_match(game, entrants)?),
            _ if self.reds.is_some() => return Err(Error::input("--reds belongs to red-advanced")),
            Some(AnyRule::Main(rule)) => Box::new(self.settings(rule, entrants)?),
            None => Box::new(
                self.settings(
                    procedure
                        .and_then(Procedure::implied_rule)
                        .or_else(crate::defaults::rule)
                        .unwrap_or_default(),
                    entrants,
                )?,
            ),
        })
    }

    fn sister_match(&self, game: Game, entrants: Vec<Entrant>) -> Result<SisterMatch> {
        let rules = Rules::new(game, self.size, self.reds).map_err(Error::input)?;
        if self.opening_rule.is_some() {
            return Err(Error::Input(format!("{game} has no opening rules")));
        } else if self.sprt.is_some() && game == Game::ThreePlayer {
            return Err(Error::input("--sprt compares two players, and no more"));
        }
        // These are for engines that are processes of their own.
        for (setting, is_given) in [
            ("--grace", self.grace.is_some()),
            ("--timeout", self.timeout.is_some()),
            ("memory", entrants.iter().any(|entrant| entrant.memory != DEFAULT_MEMORY)),
            ("pause", entrants.iter().any(|entrant| entrant.pause.is_some())),
        ] {
            if is_given {
                output::warning(format_args!("{setting} has no effect in {game}"));
            }
        }
        let read = |path: &PathBuf| {
            let file = text::read_file(path).map_err(|cause| Error::in_file(path, cause))?;
            formats::sister::read_openings(&file, rules)
                .map_err(|cause| Error::in_file(path, cause))
        };
        let draw_after = self.draw_after.or((game == Game::Unbounded).then_some(UNBOUNDED_DRAW));
        Ok(SisterMatch {
            rules,
            entrants: sister::seated(game, entrants)?,
            openings: self.openings.as_ref().map(read).transpose()?.unwrap_or_default(),
            draw_after: draw_after.filter(|&stones| stones > 0),
            sprt: self.sprt,
        })
    }

    fn settings(&self, rule: Rule, entrants: Vec<Entrant>) -> Result<Settings> {
        let procedure = self.opening_rule;
        let is_implied = procedure.and_then(Procedure::implied_rule).is_some();
        let size =
            self.size.or(crate::defaults::size().filter(|_| !is_implied)).unwrap_or_default();
        let draw_after = self.draw_after.or((rule == Rule::Renju).then_some(RENJU_DRAW));
        Ok(Settings {
            rule,
            size,
            entrants,
            openings: self.openings(rule, size)?,
            procedure,
            draw_after: draw_after.filter(|&stones| stones > 0),
            grace: self.grace.unwrap_or(DEFAULT_GRACE),
            timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
            sprt: self.sprt,
        })
    }

    fn openings(&self, rule: Rule, size: Size) -> Result<Vec<Position>> {
        if let Some(procedure) = self.opening_rule {
            procedure.check(size).map_err(Error::input)?;
            return Ok(vec![Position::new(rule, size)]);
        }
        let Some(path) = &self.openings else {
            return openings::level_set(rule, size).ok_or_else(|| {
                Error::Input(format!("there are no default openings for {rule} on {size}: give --openings, from `nacre openings generate`"))
            });
        };
        let file = text::read_file(path).map_err(|cause| Error::in_file(path, cause))?;
        openings::parse(&file, rule, size).map_err(|cause| Error::in_file(path, cause))
    }

    fn games(&self, contest: &dyn Contest) -> u64 {
        let round = contest.games_per_round();
        let default = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let default = if contest.league().has_three_players() { round } else { default };
        let games = self.games.unwrap_or(default.next_multiple_of(round));
        if !games.is_multiple_of(round) {
            let cause = format!("--games {games} is no multiple of {round}");
            output::warning(cause + ", so the last opening is not played every way round");
        }
        games
    }
}

/// A live line on a terminal, and a line now and then elsewhere.
struct Progress {
    bar: ProgressBar,
    games: u64,
    logged: Instant,
    /// The last game with a start of its own, until a later one has been remarked on.
    last_fresh: Option<u64>,
}

impl Progress {
    fn new(games: u64, last_fresh: Option<u64>) -> Self {
        let style = ProgressStyle::with_template("{elapsed_precise} {pos}/{len} {wide_msg}");
        let bar = ProgressBar::new(games).with_style(style.expect("the template is sound"));
        Self { bar, games, logged: Instant::now(), last_fresh }
    }

    fn update(&mut self, standings: &Standings, row: Option<&Row>) {
        if let Some(row) = row {
            self.bar.suspend(|| {
                if row.reason.is_forfeit() {
                    let Row { game, reason, detail, .. } = row;
                    output::warning(format_args!("game {game} is forfeited ({reason}): {detail}"));
                }
                if let Some(last) = self.last_fresh.take_if(|last| row.game.get() > *last) {
                    let cause = format!("the openings repeat after game {last}");
                    output::warning(cause + ", so the margins may be too narrow");
                }
            });
        }
        let summary = standings::summary(standings);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            // A lost log is no reason to stop playing.
            let _ = writeln!(io::stderr(), "{}/{} {summary}", standings.games(), self.games);
        }
        self.bar.set_position(standings.games());
        self.bar.set_message(summary);
    }
}
