use super::board_options::BoardOptions;
use crate::mines::{Deal, Level};
use crate::{AnimType, OperateConnector};

#[derive(clap::Args)]
pub struct Options {
    /// Pin the deal effect [default: any of the four at every deal]
    #[arg(long, value_name = "EFFECT", ignore_case = true)]
    anim: Option<AnimType>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut connector = options.board.connector(Level::Beginner.setup(Deal::default()))?;
    if let Some(effect) = options.anim {
        connector.set_anim_type(effect);
    }
    open(connector, options.fullscreen)
}

#[cfg(feature = "gui")]
fn open(connector: OperateConnector, fullscreen: bool) -> anyhow::Result<()> {
    crate::gui::run(connector, fullscreen).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.lines().next().unwrap_or_default();
        anyhow::anyhow!("no display to open a window on; try `flipmine play` for the terminal game ({cause})")
    })
}

#[cfg(not(feature = "gui"))]
fn open(_: OperateConnector, _: bool) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window; try `flipmine play` for the terminal game")
}
