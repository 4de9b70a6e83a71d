//! What the board's page asks, and the answers. `nacre board` and the WebAssembly build both give
//! each message to a [`Session`]. `web/page/engine/messages.d.ts` has the JSON of each.
//!
//! A message holds all that its answer needs, so a session that fails loses nothing of the user's.

#[cfg(feature = "archive")]
mod archive;
#[cfg(feature = "book")]
mod book;
mod context;
mod files;
mod game;
mod hello;
mod line;
mod play;
mod puzzles;
mod search;
mod solve;
mod view;

use serde::Deserialize;

use crate::engine::solve::Proof;
use crate::engine::{Control, Engine};
pub use context::Options;
use context::{Answer, Context};
use line::Line;

/// The longest message, in bytes.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Hello {},
    Start {},
    View(Line),
    Read(files::Read),
    Write(files::Write),
    Analyse(search::Analyse),
    Review(search::Review),
    Judge(search::Judge),
    Bench(search::Bench),
    Solve(solve::Solve),
    Defences(solve::Solve),
    Follow(solve::Follow),
    Proof {},
    Puzzles(puzzles::Find),
    Attempt(puzzles::Attempt),
    Begin(play::Begin),
    Play(play::Play),
    #[cfg(feature = "book")]
    Book(book::Consult),
    #[cfg(feature = "archive")]
    Explore(archive::Explore),
    #[cfg(feature = "archive")]
    Archived(crate::store::archive::GameId),
}

/// Answers one message at a time, and keeps only the engine's tables and the last proof.
pub struct Session {
    options: Options,
    engine: Engine,
    proof: Option<Proof>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self { engine: options.engine(), options, proof: None }
    }

    /// Sends any number of `{"news": …}`, and then one `{"result": …}` or `{"error": …}`.
    pub fn answer(&mut self, message: &str, control: &Control, send: &(dyn Fn(String) + Sync)) {
        send(match self.obey(message, control, send) {
            Ok(result) => format!(r#"{{"result":{result}}}"#),
            Err(cause) => serde_json::json!({ "error": cause.to_string() }).to_string(),
        });
    }

    fn obey(&mut self, message: &str, control: &Control, send: &(dyn Fn(String) + Sync)) -> Answer {
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(format!("the message is over {} MB", MAX_MESSAGE_BYTES >> 20).into());
        }
        let Self { options, engine, proof } = self;
        let context = &Context { options, control, send };
        match serde_json::from_str(message)? {
            Message::Hello {} => hello::hello(options),
            Message::Start {} => hello::start(options),
            Message::View(line) => view::view(&line.position()?),
            Message::Read(read) => read.answer(options),
            Message::Write(write) => write.answer(),
            Message::Analyse(analyse) => analyse.answer(engine, context),
            Message::Review(review) => review.answer(context),
            Message::Judge(judge) => judge.answer(context),
            Message::Bench(bench) => bench.answer(),
            Message::Solve(solve) => solve.prove(proof, context),
            Message::Defences(solve) => solve.defences(context),
            Message::Follow(follow) => follow.answer(proof.as_ref()),
            Message::Proof {} => solve::proof_file(proof.as_ref()),
            Message::Puzzles(find) => find.answer(context),
            Message::Attempt(attempt) => attempt.answer(context),
            Message::Begin(begin) => begin.answer(),
            Message::Play(play) => play.answer(context),
            #[cfg(feature = "book")]
            Message::Book(consult) => consult.answer(engine, context),
            #[cfg(feature = "archive")]
            Message::Explore(explore) => explore.answer(options),
            #[cfg(feature = "archive")]
            Message::Archived(id) => archive::game(id, options),
        }
    }
}
