//! `nacre connect6`: an engine for Connect6 boards and managers.

use std::io;
use std::time::Duration;

use clap::value_parser;

use super::search::EngineArgs;
use super::{Result, args, output, sister};
use nacre::engine::{Clock, Request};
use nacre::game::sister::Game;
use nacre::protocol::connect6::Session;

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);

const EXAMPLES: &str = "Examples:
  nacre connect6 --move-time 5s
  printf 'new white\\nmove JJ\\nquit\\n' | nacre connect6";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The most time for one turn [default: 2s, if there is no other limit]
    #[arg(long, visible_alias = "time", value_name = "DURATION", value_parser = args::duration)]
    move_time: Option<Duration>,
    /// The most nodes for one turn
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result {
    args.engine.check_for(Game::Connect6)?;
    let move_limit = args.move_time.or(args.nodes.is_none().then_some(DEFAULT_MOVE_TIME));
    let clock = Clock::new(move_limit, None, Duration::ZERO);
    let request = Request::default().with_clock(clock).with_nodes(args.nodes);
    let mut session = Session::new(sister::engine(args.engine.hash_bytes())?, request);
    Ok(session.serve(io::stdin().lock(), io::stdout(), |cause| output::error(cause))?)
}
