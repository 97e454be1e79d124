//! Fits a network by gradient descent. Only the differences among one position's guesses count, so the luck of the
//! layout, which they share, drops out.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, ensure};
use flipmine_mines::Generator;
use flipmine_mines::solver::Odds;
use flipmine_mines::solver::guess::Strategy;
use flipmine_mines::solver::guess::analysis::PositionAnalysis;
use flipmine_mines::solver::guess::candidates::CandidateLimits;
use flipmine_mines::solver::guess::feature::{FEATURES, Feature, FeatureVector};
use flipmine_mines::solver::guess::network::{BIASES, Network, OUTPUT, UNITS};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::collect::Decision;

const PASSES: usize = 6;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.1;
/// Guesses differ by a few percent, so the output is scaled down to let weights near one describe them.
const OUTPUT_SCALE: f32 = 0.05;
/// One position in this many is held out of the fit, for validation.
const HELD_OUT: usize = 10;

/// The guesses tried in one position: each one's features, and the estimated chance to win if it is safe.
type Rivals = Vec<(FeatureVector, f32)>;

/// Writes `first-look.txt` and `second-look.txt` into `folder`, and replaces no file.
pub fn run(files: &[PathBuf], folder: &Path, threads: usize) -> anyhow::Result<()> {
    let mut decisions = Vec::new();
    for file in files {
        decisions.extend(read_decisions(file).with_context(|| file.display().to_string())?);
    }
    // Each thread takes a contiguous chunk, so that the order and the weights do not depend on the thread count.
    let positions: Vec<Rivals> = thread::scope(|scope| {
        let shares = decisions.chunks(decisions.len().div_ceil(threads).max(1));
        let shares = Vec::from_iter(
            shares.map(|share| scope.spawn(|| Vec::from_iter(share.iter().filter_map(rivals_of)))),
        );
        shares.into_iter().flat_map(|share| share.join().expect("a position could not be analysed")).collect()
    });
    ensure!(
        positions.len() >= HELD_OUT,
        "a fit needs {HELD_OUT} positions, and there are {}",
        positions.len()
    );
    fs::create_dir_all(folder)?;
    for (name, feature_count) in
        [("first-look", Feature::ThenGuess as usize), ("second-look", FEATURES.len())]
    {
        let network = fit(
            positions.iter().enumerate().filter(|(at, _)| at % HELD_OUT > 0).map(|(_, rivals)| rivals),
            feature_count,
        );
        let held_out =
            Vec::from_iter(positions.iter().step_by(HELD_OUT).map(|rivals| explained(&network, rivals)));
        println!(
            "{name}: explains {:.6} of variance a position",
            held_out.iter().sum::<f64>() / held_out.len() as f64
        );
        let rows = Network::row_names().zip(network.0).filter(|(_, row)| *row != [0.0; UNITS]);
        let lines = rows
            .map(|(name, row)| format!("{name} {}\n", row.map(|weight| format!("{weight:.6}")).join(" ")));
        let path = folder.join(name).with_extension("txt");
        let mut file = fs::File::create_new(&path).with_context(|| path.display().to_string())?;
        file.write_all(lines.collect::<String>().as_bytes())?;
    }
    Ok(())
}

fn read_decisions(file: &Path) -> anyhow::Result<Vec<Decision>> {
    Ok(serde_json::Deserializer::from_str(&fs::read_to_string(file)?)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

/// Computes the features of a decision's guesses. They are not stored, so that changing them needs no new games.
fn rivals_of(decision: &Decision) -> Option<Rivals> {
    let (position, strategy) = (decision.position()?, Strategy::best());
    let deducer = position.deducer().ok()?;
    let odds = Odds::of(&deducer, position.bombs).ok()?;
    let analysis = PositionAnalysis::of(deducer, &odds, position.bombs, CandidateLimits::WIDE.layouts)?;
    let candidates = strategy.candidates(&analysis, CandidateLimits::WIDE);
    let rivals = decision.tried.iter().filter_map(|&(card, value)| {
        let candidate =
            candidates.iter().find(|candidate| candidate.reveal.cell == analysis.cells.of(card))?;
        Some((strategy.look_again(&analysis, candidate), value))
    });
    Some(rivals.collect::<Rivals>()).filter(|rivals| rivals.len() > 1)
}

/// How much lower the network's squared error is than that of predicting the mean value for every guess.
fn explained(network: &Network, rivals: &Rivals) -> f64 {
    let total: f64 = rivals.iter().map(|&(_, value)| f64::from(value)).sum();
    let level =
        total / rivals.iter().map(|(features, _)| network.log_win_chance(features).exp()).sum::<f64>();
    let gain = |(features, value): &(FeatureVector, f32)| {
        let error = |estimate: f64| (f64::from(*value) - estimate).powi(2);
        error(total / rivals.len() as f64) - error(level * network.log_win_chance(features).exp())
    };
    rivals.iter().map(gain).sum()
}

/// Fits a network that uses only the first `feature_count` features.
fn fit<'a>(positions: impl Iterator<Item = &'a Rivals>, feature_count: usize) -> Network {
    let mut positions: Vec<Rivals> = positions.cloned().collect();
    let standards = standardise(&mut positions, feature_count);
    let (mut network, mut generator) = (Network::BLANK, Generator::seed_from_u64(1));
    network.0.as_flattened_mut().fill_with(|| generator.random_range(-0.1..0.1));
    let (mut mean, mut square) = (Network::BLANK, Network::BLANK);
    let (mut step, steps) = (0.0_f32, (PASSES * positions.len().div_ceil(BATCH)) as f32);
    for _ in 0..PASSES {
        positions.shuffle(&mut generator);
        for batch in positions.chunks(BATCH) {
            let mut slope = Network::BLANK;
            batch.iter().for_each(|rivals| add_slope(&network, rivals, &mut slope));
            // The Adam optimiser, with a learning rate that warms up quickly and then falls to zero.
            step += 1.0;
            let rate = LEARNING_RATE * (1.0 - step / steps) * (step / 100.0).min(1.0);
            for (row, unit) in (0..=OUTPUT).flat_map(|row| (0..UNITS).map(move |unit| (row, unit))) {
                let (mean, square, slope) =
                    (&mut mean.0[row][unit], &mut square.0[row][unit], slope.0[row][unit]);
                *mean += 0.1 * (slope - *mean);
                *square += step.recip().max(0.002) * (slope * slope - *square);
                let decay = if row == BIASES { 0.0 } else { WEIGHT_DECAY * network.0[row][unit] };
                network.0[row][unit] -= rate * (*mean / (square.sqrt() + 1e-8) + decay);
            }
        }
    }
    // Folds the standardisation into the weights, so that the network takes raw features.
    for unit in 0..UNITS {
        for (feature, &(mean, scale)) in standards.iter().enumerate() {
            network.0[feature][unit] *= scale;
            network.0[BIASES][unit] -= network.0[feature][unit] * mean;
        }
        network.0[OUTPUT][unit] *= OUTPUT_SCALE;
    }
    network
}

/// Gives each feature a mean of 0 and a variance of 1, and returns what was subtracted and the factor.
fn standardise(positions: &mut [Rivals], feature_count: usize) -> Vec<(f32, f32)> {
    let (mut sums, mut count) = (vec![(0.0, 0.0); FEATURES.len()], 0.0);
    for (features, _) in positions.iter().flatten() {
        count += 1.0;
        for (sums, &feature) in sums.iter_mut().zip(FEATURES) {
            *sums = (sums.0 + features.get(feature), sums.1 + features.get(feature).powi(2));
        }
    }
    let standard = |(feature, (sum, squares)): (usize, (f64, f64))| {
        let deviation = (squares / count - (sum / count).powi(2)).sqrt().max(1e-6);
        ((sum / count) as f32, if feature < feature_count { deviation.recip() as f32 } else { 0.0 })
    };
    let standards: Vec<(f32, f32)> = sums.into_iter().enumerate().map(standard).collect();
    for (features, _) in positions.iter_mut().flatten() {
        features
            .0
            .iter_mut()
            .zip(&standards)
            .for_each(|(value, (mean, scale))| *value = (*value - mean) * scale);
    }
    standards
}

/// Adds one position's gradient to `slope`. The loss is the cross-entropy between the softmax of the guesses' scores
/// and their shares of the total value.
fn add_slope(network: &Network, rivals: &Rivals, slope: &mut Network) {
    let units = Vec::from_iter(rivals.iter().map(|(features, _)| network.units(features)));
    let claims = Vec::from_iter(units.iter().map(|units| (OUTPUT_SCALE * network.output(units)).exp()));
    let level = rivals.iter().map(|&(_, value)| value).sum::<f32>() / claims.iter().sum::<f32>();
    for (((features, value), units), claim) in rivals.iter().zip(&units).zip(claims) {
        let error = claim * level - value;
        let mut blame = [0.0; UNITS];
        for unit in 0..UNITS {
            blame[unit] = if units[unit] > 0.0 { error * network.0[OUTPUT][unit] } else { 0.0 };
            slope.0[OUTPUT][unit] += error * units[unit];
        }
        for (row, input) in slope.0.iter_mut().zip(features.0.iter().chain([&1.0])) {
            row.iter_mut().zip(&blame).for_each(|(slope, blame)| *slope += blame * input);
        }
    }
}
