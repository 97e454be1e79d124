use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use formats::{Format, listed_extensions};
use mines::Level;

use super::board_options::{BoardOptions, level_parser};
use super::{BadUsage, by_name};
use crate::AnimType;
use crate::controller::Launch;
use crate::spelling::plain;
use crate::store::theme_folder::archive::is_zip;
use crate::store::theme_folder::{MANIFEST, folder_of, root_of};
use crate::store::{Folders, GameChoice, KioskRules, Language};
use crate::system::terminal::{complain, printable};

const USUAL_KIOSK_FILE: &str = "/etc/flipmine/kiosk.toml";

#[derive(clap::Args)]
#[command(mut_arg("level", |level| level.value_parser(level_parser(Some(fit_screen())))))]
pub struct Options {
    #[arg(conflicts_with = "BoardOptions", help = format!("A board, a replay or a position to open: {}, or a board code. A theme's zip is installed", listed_extensions(Format::is_read)))]
    file: Option<PathBuf>,
    /// Open this game instead of the one that was showing last
    #[arg(long, ignore_case = true, value_parser = by_name::<GameChoice>(), conflicts_with = "file")]
    game: Option<GameChoice>,
    /// Pin the deal effect
    #[arg(long, value_name = "EFFECT", ignore_case = true, value_parser = by_name::<AnimType>())]
    anim: Option<AnimType>,
    /// A theme from the settings page, such as midnight or classic, or the path of a theme's folder or zip
    #[arg(long, value_name = "NAME|DIR", value_hint = clap::ValueHint::DirPath)]
    pub(super) theme: Option<String>,
    /// The window's language
    #[arg(long, ignore_case = true, value_parser = by_name::<Language>())]
    lang: Option<Language>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Fill the screen, and hide quitting and file access
    #[arg(long)]
    kiosk: bool,
    /// A kiosk's games, levels, locks and waits. --kiosk alone reads /etc/flipmine/kiosk.toml, if there is one
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    kiosk_file: Option<PathBuf>,
    /// After this long untouched, go back to the starting settings and deal afresh
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(KioskRules::WAITS))]
    idle_reset: Option<u64>,
    /// Turn the picture and touch clockwise, on an embedded display
    #[arg(long, value_name = "DEGREES", value_parser = PossibleValuesParser::new(["0", "90", "180", "270"]).try_map(|degrees| degrees.parse::<u16>()))]
    rotate: Option<u16>,
    /// Draw everything this many times as large, from 0.5 to 4
    #[arg(long, value_name = "FACTOR", value_parser = read_scale)]
    scale: Option<f32>,
    /// Keep settings, games and records here instead of in the standard folders
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
}

impl Options {
    fn is_kiosk(&self) -> bool {
        self.kiosk || self.kiosk_file.is_some()
    }
}

fn fit_screen() -> PossibleValue {
    PossibleValue::new("fit-screen").help("As many finger-sized cards as the screen holds")
}

fn kiosk_rules(options: &Options) -> Result<KioskRules, BadUsage> {
    let usual = Some(Path::new(USUAL_KIOSK_FILE)).filter(|file| options.kiosk && file.exists());
    let read = |file: &Path| {
        KioskRules::open(file).map_err(|error| BadUsage(format!("{}: {error}", printable(file))))
    };
    let mut rules = options.kiosk_file.as_deref().or(usual).map(read).transpose()?.unwrap_or_default();
    rules.idle_reset = options.idle_reset.map(Duration::from_secs).or(rules.idle_reset);
    if rules.demo && rules.idle_reset.is_none() {
        return Err(BadUsage(
            "`demo = true` starts after a reset, so it needs `idle-reset` or --idle-reset".into(),
        ));
    }
    Ok(rules)
}

fn read_scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| KioskRules::SCALES.contains(scale)).ok_or("give a number from 0.5 to 4")
}

fn name_or_folder(theme: &str) -> anyhow::Result<String> {
    let path = Path::new(theme);
    if !theme.contains(std::path::is_separator)
        && !root_of(folder_of(path)).join(MANIFEST).exists()
        && !is_zip(path)
    {
        return Ok(plain(theme));
    }
    Ok(std::path::absolute(folder_of(path))?.to_string_lossy().into_owned())
}

/// A build that can do both draws straight to the display only where no desktop is running.
fn on_device() -> bool {
    let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    cfg!(feature = "kms") && !(cfg!(feature = "desktop") && has_desktop)
}

/// `usual` are the folders to save in, unless the options name one.
pub fn run(options: &Options, usual: Option<Folders>) -> anyhow::Result<()> {
    let folders = match &options.data_dir {
        Some(folder) => Folders::all_in(std::path::absolute(folder)?),
        None => usual.context("there is no home folder to save in; pass --data-dir")?,
    };
    let seed = options.board.seed();
    match launch(options, folders.clone()) {
        Ok(launch) => open(seed, launch),
        // Whoever switches a panel on sees no terminal.
        Err(mistake) if options.is_kiosk() && on_device() && !stderr().is_terminal() => {
            let (startup_error, rotation) = (Some(format!("{mistake:#}")), options.rotate);
            complain(format_args!("flipmine: {mistake:#}"));
            open(
                seed,
                Launch {
                    folders,
                    startup_error,
                    rotation,
                    kiosk: true,
                    on_device: true,
                    ..Launch::default()
                },
            )
        }
        Err(mistake) => Err(mistake),
    }
}

fn launch(options: &Options, folders: Folders) -> anyhow::Result<Launch> {
    if options.rotate.is_some_and(|degrees| degrees != 0) && !on_device() {
        Err(BadUsage(
            "--rotate needs the `kms` build; on a desktop, rotate the display in its settings".into(),
        ))?;
    }
    if options.board.fits_screen() && options.board.daily().is_some() {
        Err(BadUsage("--daily has a board only for beginner, intermediate and expert".into()))?;
    }
    let rules = kiosk_rules(options)?;
    let board = options
        .board
        .names_a_shape()
        .then(|| options.board.setup(Level::Beginner.setup(folders.saved_settings().next_deal.deal)));
    Ok(Launch {
        folders,
        game: options.game,
        file: options.file.clone(),
        board: board.transpose()?,
        fits_screen: options.board.fits_screen(),
        deal: options.board.deal()?,
        daily: options.board.daily(),
        seeded: options.board.seed.is_some(),
        anim: options.anim,
        theme: options.theme.as_deref().map(name_or_folder).transpose()?,
        language: options.lang,
        fullscreen: options.fullscreen,
        kiosk: options.is_kiosk(),
        on_device: on_device(),
        rotation: options.rotate.or(rules.rotation).filter(|_| on_device()),
        scale: options.scale.or(rules.scale),
        rules,
        ..Launch::default()
    })
}

#[cfg(all(feature = "gui", not(test)))]
fn open(seed: u64, launch: Launch) -> anyhow::Result<()> {
    crate::window::open(seed, launch).map_err(|error| match error {
        crate::window::LaunchError::Start(crate::controller::StartError::UnknownTheme { .. }) => {
            BadUsage(error.to_string()).into()
        }
        _ => error.into(),
    })
}

#[cfg(any(not(feature = "gui"), test))]
fn open(_: u64, _: Launch) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window; try `flipmine play` for the terminal game")
}
