use std::path::PathBuf;

use super::games::GameFiles;
use super::{load, weights_output};
use crate::args::Force;
use crate::{Error, Result, output};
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
    /// Test a fit to half of the games on the rest, and save weights fitted to all of them here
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
        let player = model.checksum();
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
            return Err(Error::input("the weights have no network to calibrate"));
        }
        let mut rules = model.rules().to_vec();
        for weights in &mut rules {
            let rule = weights.tables.rule();
            let (fitted, tested): (Vec<_>, Vec<_>) = games
                .iter()
                .filter(|(header, _)| header.rule == rule)
                .partition(|(_, game)| self.out.is_some() && game.number % 2 == 1);
            let count = tested.len();
            let [fitted, tested]: [Vec<_>; 2] = [fitted, tested].map(|games| {
                games.into_iter().flat_map(|game| calibration::forecasts(&model, game)).collect()
            });
            if !fitted.is_empty() {
                weights.calibration = calibration::fit(&fitted);
            }
            if count > 0 {
                output::print(format_args!("{rule}: {count} games\n"))?;
                print_bands(
                    "forecast",
                    "scored",
                    calibration::win_bands(&tested, &weights.calibration),
                )?;
            }
            if model.has_network() {
                print_bands(
                    "draw forecast",
                    "drawn",
                    calibration::draw_bands(&tested, &weights.calibration),
                )?;
            }
            if !fitted.is_empty() {
                // A few long games can sway a half by several points, so all go into what is saved.
                weights.calibration = calibration::fit(&[fitted, tested].concat());
            }
        }
        let scaled = Model::new(model.trunk().cloned(), rules);
        Ok(out.map_or(Ok(()), |out| out.write(&scaled.to_bytes()))?)
    }
}

fn print_bands(said: &str, found: &str, bands: [Band; calibration::BANDS]) -> Result {
    for Band { positions, forecast, result } in bands.into_iter().filter(|it| it.positions > 0) {
        output::print(format_args!(
            "  {said} {forecast:.3}, {found} {result:.3}, in {positions} positions\n"
        ))?;
    }
    Ok(())
}
