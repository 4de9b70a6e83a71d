//! `nacre analyse`: the best moves in a position.

mod batch;

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::value_parser;

use super::book::SavingBookArgs;
use super::search::{self, EngineArgs};
use super::sister::{self, AnyPositionArgs, Loaded};
use super::{Error, Result, args, output, position, show, signals};
use nacre::draw::terminal::{Conclusion, DepthHeading, DepthRows, printable};
use nacre::engine::{AnalysisReport, Event, Request};
use nacre::game::sister::{Game, Position as SisterPosition};
use nacre::game::{MoveError, Point, Position, Size};
use nacre::store::book::{Answer, SharedBook};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const MAX_LINES: usize = (Size::MAX_SIDE * Size::MAX_SIDE) as usize;
const NO_POINT: &str = "--only and --exclude leave no point to play";

const EXAMPLES: &str = "Examples:
  nacre analyse h8 i9 j10 i8 --rule renju --time 2s
  nacre analyse game.psq --move 12 --lines 3
  nacre analyse kagetsu i7 --lines 5 --time 1m --book renju.book --save
  nacre analyse --batch positions.tsv --time 10s
  nacre analyse --rule connect6 j10 i9 k9";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |threads| threads
    .default_value_if("batch", ArgPredicate::IsPresent, search::cores())
    .help("Search threads, up to one for each core; with --batch, positions searched at once, by default one a core")
))]
pub struct Args {
    /// Search for this long: 0.5, 500ms, 10s, 2m [default: 5s, if there is no other limit]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    time: Option<Duration>,
    /// Stop at this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search until Ctrl-C, or until the result is decided
    #[arg(long, conflicts_with_all = ["time", "depth", "nodes"])]
    infinite: bool,
    /// Rank this many best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::from_one_to(MAX_LINES))]
    lines: usize,
    /// Consider only these moves
    #[arg(long, value_name = "POINTS")]
    only: Vec<String>,
    /// Leave out these moves
    #[arg(long, value_name = "POINTS")]
    exclude: Vec<String>,
    /// Analyse every row of a table with the columns id, rule, size, to_move, black and white, or moves
    #[arg(long, value_name = "FILE.tsv", conflicts_with_all = crate::batch::CONFLICTS)]
    #[arg(conflicts_with_all = ["infinite", "only", "exclude", "red", "reds"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    book: SavingBookArgs,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: AnyPositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result {
    if let Some(path) = &args.batch {
        return batch::run(args, path);
    }
    match args.position.load(None)? {
        Loaded::Main(_, position) => analyse(args, &position),
        Loaded::Sister(saved) => analyse_sister(args, &saved.position),
    }
}

fn analyse(args: &Args, position: &Position) -> Result {
    let empty = |point| match position.size().contains(point) {
        true if position.grid().is_empty(point) => Ok(()),
        true => Err(MoveError::Taken(point)),
        false => Err(MoveError::OffBoard(point)),
    };
    let request = args.request(None, empty)?;
    if position.outcome().is_none() && !position.grid().empty_points().any(|at| request.allows(at))
    {
        return Err(Error::input(NO_POINT));
    }
    let mut engine = args.engine.engine(Some(position.rule()))?;
    let book = args.book.open()?;
    let answer = from_book(book.as_ref().filter(|_| !args.infinite), position, &request);
    args.book.check(book.as_ref())?;
    if !args.json {
        show::draw(position)?;
    }
    if let Some(report) = answer {
        return if args.json { Ok(output::json(&report)?) } else { conclude(&request, &report) };
    }
    let mut saved = Ok(());
    let printed = args.report(position.outcome().is_some(), &request, |tell| {
        let analysis = engine.think(position, &request, |event| {
            if let Event::Depth(analysis) = event {
                tell(AnalysisReport::new(position, analysis));
            }
        });
        saved = args.book.save(book.as_ref(), |it| it.save_analysis(position, &request, &analysis));
        AnalysisReport::new(position, &analysis)
    });
    saved.and(printed)?;
    if let Some(path) = args.book.target().filter(|_| !args.json && position.outcome().is_none()) {
        output::print(format_args!("\nSaved in {}\n", printable(&path.display().to_string())))?;
    }
    Ok(())
}

fn from_book(
    book: Option<&SharedBook>,
    position: &Position,
    request: &Request,
) -> Option<AnalysisReport> {
    let Answer { analysis, source, proved, .. } = book?.answer(position, request)?;
    Some(AnalysisReport::new(position, &analysis).credited_to(&source, proved))
}

fn analyse_sister(args: &Args, position: &SisterPosition) -> Result {
    let game = position.game();
    args.book.refuse_for(game.name())?;
    let request = args.request(Some(game), |point| position.check_empty(point))?;
    let mut engine = sister::engine(args.engine.hash_bytes())?;
    let glance = request.clone().with_nodes(0);
    let is_restricted = !request.only.is_empty() || !request.exclude.is_empty();
    if is_restricted
        && position.outcome().is_none()
        && engine.think(position, &glance, |_| {}).lines.is_empty()
    {
        let duty = position.duty().map(|duty| format!(": {duty}"));
        return Err(Error::Input(NO_POINT.to_owned() + &duty.unwrap_or_default()));
    }
    args.engine.check_for(game)?;
    if !args.json {
        sister::draw(position)?;
    }
    let report = |analysis: &_| AnalysisReport::of_sister(position, analysis);
    args.report(position.outcome().is_some(), &request, |tell| {
        report(&engine.think(position, &request, |analysis| tell(report(analysis))))
    })
}

impl Args {
    fn request<E: Display>(
        &self,
        game: Option<Game>,
        check_empty: impl Fn(Point) -> Result<(), E>,
    ) -> Result<Request> {
        let empty_points = |flag, uses| {
            let mut points = position::points(flag, uses, game)?;
            let checked = points.iter().copied().try_for_each(&check_empty);
            points.sort();
            points.dedup();
            checked.map(|()| points).map_err(|cause| Error::Input(format!("{flag} {cause}")))
        };
        let only = empty_points("--only", &self.only)?;
        if only.is_empty() && !self.only.is_empty() {
            return Err(Error::input(NO_POINT));
        }
        let other_limit = self.infinite || self.depth.is_some() || self.nodes.is_some();
        let mut request = Request::default()
            .with_time(self.time.or((!other_limit).then_some(DEFAULT_TIME)))
            .with_depth(self.depth)
            .with_nodes(self.nodes)
            .with_lines(self.lines)
            .with_control(if self.infinite {
                signals::control_of_endless_job()
            } else {
                signals::control()
            });
        request.only = only;
        request.exclude = empty_points("--exclude", &self.exclude)?;
        Ok(request)
    }

    /// Runs a search, which tells of each depth, and prints what it finds.
    fn report(
        &self,
        is_over: bool,
        request: &Request,
        think: impl FnOnce(&mut (dyn FnMut(AnalysisReport) + Send)) -> AnalysisReport,
    ) -> Result {
        if self.json {
            return Ok(output::json(&think(&mut |_| {}))?);
        } else if is_over {
            return Ok(());
        }
        output::print(format_args!("\n{DepthHeading}"))?;
        let mut printed = Ok(());
        let report = &think(&mut |report| {
            if let Err(error) = output::print(DepthRows(&report)) {
                printed = Err(error);
                request.control.stop();
            }
        });
        printed?;
        conclude(request, report)
    }
}

fn conclude(request: &Request, report: &AnalysisReport) -> Result {
    let restricted = !request.only.is_empty() || !request.exclude.is_empty();
    Ok(output::print(format_args!("\n{}", Conclusion { report, restricted }))?)
}
