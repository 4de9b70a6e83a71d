use std::path::PathBuf;

use super::games::{self, GameFiles};
use super::{load, weights_output};
use crate::args::Force;
use crate::{Error, Result, output};
use nacre::engine::checksum;
use nacre::engine::eval::Model;
use nacre::lab::train::calibration::{self, Band};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nacre train calibrate games/ --weights new.bin --out scaled.bin"
)]
pub struct Args {
    #[command(flatten)]
    games: GameFiles,
    /// The weights that played the games [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Scale the network's values to fit half of the games, test that on the rest, and save it here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(&self) -> Result {
        let ((mut games, files), model) = (self.games.read()?, load(self.weights.as_deref())?);
        let check = |out| weights_output(self.force, out, &files, self.weights.as_deref());
        let out = self.out.as_deref().map(check).transpose()?;
        let player = checksum(&model.to_bytes());
        games.retain(|(header, _)| header.weights == player);
        if games.is_empty() {
            return Err(Error::input("none of the games was played by these weights"));
        }
        // Slips blur the results, and the games that happen to have none are mostly the short ones.
        games.retain(|(header, _)| header.slips == 0);
        if games.is_empty() {
            return Err(Error::input("the games have slips; play some with --slips 0"));
        }
        if out.is_some() && !model.has_network() {
            return Err(Error::input("the weights have no network to scale"));
        }
        let mut rules = model.rules().to_vec();
        for rule in games::rules(&games) {
            let (fitted, tested): (Vec<_>, Vec<_>) = games
                .iter()
                .filter(|(header, _)| header.rule == rule)
                .partition(|(_, game)| self.out.is_some() && game.number % 2 == 1);
            let count = tested.len();
            let [fitted, tested]: [Vec<_>; 2] = [fitted, tested]
                .map(|it| it.into_iter().flat_map(calibration::forecasts).collect());
            let factor = if fitted.is_empty() { 1.0 } else { calibration::best_factor(&fitted) };
            let of_rule = rules.iter_mut().filter(|it| it.tables.rule() == rule);
            of_rule.for_each(|weights| calibration::scale(weights, factor));
            output::print(format_args!("{rule}: {count} games, scores times {factor:.2}\n"))?;
            for Band { positions, forecast, scored } in calibration::bands(&tested, factor) {
                if positions > 0 {
                    output::print(format_args!(
                        "  forecast {forecast:.3}, scored {scored:.3}, in {positions} positions\n"
                    ))?;
                }
            }
        }
        let scaled = Model::new(model.lines().to_vec(), rules);
        Ok(out.map_or(Ok(()), |out| out.write(&scaled.to_bytes()))?)
    }
}
