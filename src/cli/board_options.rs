use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use chrono::{Datelike, NaiveDate};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use mines::solver::daily_game;
use mines::{Deal, Game, Grid, Level, Logic, Setup, SetupError};

use super::{BadUsage, by_name, possible_values};
use crate::OperateConnector;
use crate::spelling::NamedEnum;
use crate::store::LevelChoice;
use crate::system::calendar::Calendar;

/// The options that choose a board, shared by the subcommands.
#[derive(clap::Args)]
#[command(next_help_heading = "Board", allow_negative_numbers = true)]
pub struct BoardOptions {
    /// A standard board
    #[arg(long, ignore_case = true, value_parser = level_parser(None), conflicts_with_all = ["rows", "cols", "bombs"])]
    level: Option<LevelChoice>,
    /// Rows, from 1 to 255
    #[arg(long)]
    rows: Option<i64>,
    /// Columns, from 1 to 255
    #[arg(long)]
    cols: Option<i64>,
    /// Bombs; if left out, as dense as the default board
    #[arg(long)]
    bombs: Option<i64>,
    /// With the same first card, the same seed gives the same board
    #[arg(long)]
    pub seed: Option<u64>,
    /// What the board promises
    #[arg(long, ignore_case = true, value_parser = deal_parser())]
    deal: Option<Deal>,
    /// How much reasoning a no-guess board asks for
    #[arg(long, ignore_case = true, value_parser = by_name::<Logic>())]
    logic: Option<Logic>,
    /// The board of the day, or of that date: the same for everyone. It is Beginner unless --level says otherwise
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date, conflicts_with_all = ["rows", "cols", "bombs", "seed", "deal", "logic"])]
    daily: Option<Option<NaiveDate>>,
}

fn read_date(text: &str) -> Result<NaiveDate, &'static str> {
    let date = text.trim().parse().ok().filter(|date: &NaiveDate| (1970..=9999).contains(&date.year()));
    date.ok_or("give a date such as 2027-01-31, from 1970 on")
}

impl BoardOptions {
    pub fn daily(&self) -> Option<(NaiveDate, Level)> {
        let level = match self.level {
            Some(LevelChoice::Board(board)) => board.setup().and_then(Setup::level),
            _ => None,
        };
        Some((self.daily?.unwrap_or_else(|| Calendar::default().today()), level.unwrap_or(Level::Beginner)))
    }

    pub fn daily_game(&self) -> Option<Game> {
        self.daily().map(|(date, level)| daily_game(date, level))
    }

    /// What `--deal` and `--logic` ask for together.
    pub fn deal(&self) -> Result<Option<Deal>, BadUsage> {
        match (self.deal, self.logic) {
            (Some(deal), Some(_)) if deal != Deal::NoGuess => Err(BadUsage(format!(
                "--logic is for no-guess boards, so it cannot go with `--deal {}`",
                deal.name()
            ))),
            (deal, logic) => Ok(logic.map(Deal::from).or(deal)),
        }
    }

    /// The chosen settings, with `default` filling in what was left out.
    pub fn setup(&self, default: Setup) -> Result<Setup, BadUsage> {
        let deal = self.deal()?.unwrap_or(default.deal());
        self.checked_setup(default, deal).map_err(|error| match error {
            SetupError::Bombs { .. } if deal != Deal::Classic => BadUsage(format!(
                "{error}, to leave room for a blank first card; `--deal classic` allows more"
            )),
            _ => BadUsage(error.to_string()),
        })
    }

    fn checked_setup(&self, default: Setup, deal: Deal) -> Result<Setup, SetupError> {
        let base = match self.level {
            Some(LevelChoice::Board(board)) => board.setup().unwrap_or(default),
            _ => default,
        };
        let (rows, cols) = (base.grid().rows() as i64, base.grid().cols() as i64);
        let grid = Grid::new(self.rows.unwrap_or(rows), self.cols.unwrap_or(cols))?;
        Setup::new(grid, self.bombs.unwrap_or(base.bombs_as_dense_on(grid, deal) as i64), deal)
    }

    pub fn names_a_shape(&self) -> bool {
        matches!(self.level, Some(LevelChoice::Board(_))) || self.rows.or(self.cols).or(self.bombs).is_some()
    }

    pub fn fits_screen(&self) -> bool {
        self.level == Some(LevelChoice::FitScreen)
    }

    pub fn seed(&self) -> u64 {
        // A hasher's keys come from the system's random source, and do not wait for it to fill just after a boot.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(SystemTime::now()))
    }

    /// A connector with the chosen game dealt.
    pub fn connector(&self, default: Setup) -> anyhow::Result<OperateConnector> {
        let mut connector = OperateConnector::new(self.seed());
        let setup = self.setup(default)?;
        connector.set_shape(setup);
        connector.set_deal(setup.deal());
        connector.reconstruction()?;
        Ok(connector)
    }
}

/// Parses `--deal`. It omits the deals with no help text, which are chosen with `--logic` instead.
fn deal_parser() -> impl TypedValueParser<Value = Deal> {
    PossibleValuesParser::new(possible_values::<Deal>().filter(|deal| deal.get_help().is_some()))
        .map(|word| Deal::named(&word).unwrap_or_default())
}

/// Parses `--level`. Only the window passes `fit_screen`, since the subcommands have no screen to fit.
pub fn level_parser(fit_screen: Option<PossibleValue>) -> impl TypedValueParser<Value = LevelChoice> {
    PossibleValuesParser::new(possible_values::<Level>().chain(fit_screen)).map(|word| {
        Level::named(&word).map_or(LevelChoice::FitScreen, |level| level.setup(Deal::Classic).into())
    })
}

/// What to say when the dealer has given up.
pub fn no_fair_board(deal: Deal) -> &'static str {
    if deal == Deal::NoGuessHard {
        "no board of hard logic was found; try another size or number of bombs, or `--logic normal`"
    } else {
        "no board that needs no guess was found; use fewer bombs, or `--deal opening` for one that may need guesses"
    }
}

/// The board of `play` and `generate` when no option says otherwise.
pub fn terminal_default() -> Result<Setup, SetupError> {
    Setup::new(Grid::new(10, 10)?, 10, Deal::default())
}
