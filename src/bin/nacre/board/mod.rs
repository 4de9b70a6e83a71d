//! `nacre board`: the board's page and the engine behind it, for a browser on this machine.

mod access;
mod server;
mod socket;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::position::PositionArgs;
use super::{Error, Result, defaults, output, search, signals};
use access::Access;
use nacre::engine::Engine;
use nacre::messages::Options;
use nacre::store::archive::Archive;
use nacre::store::book::Book;

/// A browser keeps its games by address, so the port is the same from one run to the next.
const USUAL_PORT: u16 = 5515;
/// How often the signals are looked at.
const TICK: Duration = Duration::from_millis(50);

const EXAMPLES: &str = "Examples:
  nacre board
  nacre board game.sgf --book renju.book --archive renju.archive
  nacre board h8 i9 j10 --rule renju --no-open";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The book to show and edit; the first edit makes it [default: nacre.book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The archive to explore [default: nacre.archive, if there is one]
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
    /// The port, or 0 for any that is free [default: 5515, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and do not open it in a browser
    #[arg(long)]
    no_open: bool,
    /// Search threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = search::threads())]
    threads: Option<usize>,
    /// The size of each page's transposition table [default: to suit the search]
    #[arg(long, value_name = "MB", value_parser = search::hash_megabytes())]
    hash: Option<usize>,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result {
    let options = args.options()?;
    let listener = args.listen()?;
    let access = Access::new(listener.local_addr()?.port())?;
    let address = access.address() + if options.start.is_some() { "#start" } else { "" };
    let control = signals::control_of_endless_job();
    let server = thread::spawn(move || server::serve(listener, access, options));
    output::print(format_args!("{address}\n"))?;
    if !args.no_open
        && let Err(cause) = open::that_detached(&address)
    {
        output::warning(format_args!("no browser could be started ({cause}): open that address"));
    }
    while !control.is_stopped() && !server.is_finished() {
        thread::sleep(TICK);
    }
    match server.is_finished().then(|| server.join()) {
        None => Ok(()),
        Some(Ok(Err(cause))) => Err(Error::Failed(format!("the server failed: {cause}"))),
        Some(_) => Err(Error::Failed("the server failed".into())),
    }
}

impl Args {
    fn options(&self) -> Result<Options> {
        let book = self.book.clone().unwrap_or_else(|| Book::DEFAULT_NAME.into());
        if book.exists() {
            Book::open(&book).map_err(|cause| Error::in_file(&book, cause))?;
        }
        let usual = Some(PathBuf::from(Archive::DEFAULT_NAME)).filter(|path| path.exists());
        let archive = self.archive.clone().or(usual);
        if let Some(path) = &archive {
            Archive::open(path).map_err(|cause| Error::in_file(path, cause))?;
        }
        let PositionArgs { words, file, black, white, .. } = &self.position;
        let is_given = !(words.is_empty() && black.is_empty() && white.is_empty())
            || file.rule.is_some()
            || file.size.is_some();
        Ok(Options {
            threads: self.threads.unwrap_or(usize::MAX).min(Engine::usable_threads()),
            hash_bytes: self.hash.map(search::bytes),
            start: is_given.then(|| self.position.load_game(None)).transpose()?.map(|it| it.0),
            default_rule: defaults::rule(),
            default_size: defaults::size(),
            book: Some(book),
            archive,
        })
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let port = self.port.unwrap_or(USUAL_PORT);
        let listener = match bind(port) {
            Err(cause) if cause.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                output::warning(format_args!(
                    "port {port} is in use, so this board will not show the games kept there"
                ));
                bind(0)
            }
            listener => listener,
        };
        listener.map_err(|cause| Error::Failed(format!("cannot listen on port {port}: {cause}")))
    }
}
