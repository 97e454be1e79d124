use std::path::PathBuf;

use crate::AnimType;
use crate::mines::{Deal, Setup};
use crate::store::{Folders, GameChoice, Language};

/// What the command line asks of the window. Whatever it leaves out comes from the saved settings.
#[derive(Clone, Debug)]
pub struct Launch {
    pub folders: Folders,
    pub game: Option<GameChoice>,
    /// A board or a replay to open.
    pub file: Option<PathBuf>,
    /// Only its shape and bombs count.
    pub board: Option<Setup>,
    pub deal: Option<Deal>,
    /// A seed asks for a new game.
    pub seeded: bool,
    pub anim: Option<AnimType>,
    pub theme: Option<String>,
    pub language: Option<Language>,
    pub fullscreen: bool,
    /// The player can neither leave the game nor reach files.
    pub kiosk: bool,
    /// The game draws straight to the display, with no window system.
    pub on_device: bool,
    /// Clockwise, in degrees.
    pub rotation: Option<u16>,
    pub scale: Option<f32>,
}

impl Launch {
    pub fn from_settings_in(folders: Folders) -> Self {
        Self {
            folders,
            game: None,
            file: None,
            board: None,
            deal: None,
            seeded: false,
            anim: None,
            theme: None,
            language: None,
            fullscreen: false,
            kiosk: false,
            on_device: false,
            rotation: None,
            scale: None,
        }
    }
}
