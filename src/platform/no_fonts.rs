//! Lets the game start on a system that has fontconfig but no font, as a minimal Debian can.
//!
//! There fontique unwraps an empty font list while Slint starts, before the game's own font can be registered. Slint has
//! no option to leave the system's fonts out, and a release build cannot catch a panic, so a panic hook is the only
//! way. `tests/desktop/real_window.py` fails once the hook is no longer needed.

use std::path::{Path, PathBuf};
use std::{env, fs, io, panic, process};

use super::restart;
use crate::system::terminal::{complain, printable};

const FONT: &[u8] = include_bytes!("../../ui/fonts/FlipmineSans-Medium.otf");
const CONFIGURATION: &str =
    r#"<fontconfig><dir prefix="relative">.</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>"#;

/// If `start` panics in that way, the program starts again with a fontconfig that knows one font. Asking fontconfig
/// beforehand would slow every start.
pub fn guard<T>(data_folder: &Path, start: impl FnOnce() -> T) -> T {
    // The runtime folder is in memory, so it spares the flash, and can be written on a read-only system.
    let runtime = env::var_os("XDG_RUNTIME_DIR").map(|folder| Path::new(&folder).join("flipmine-fonts"));
    let (folder, usual) = (data_folder.join("fonts"), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|at| at.file().ends_with("fontconfig.rs")) {
            return usual(panic);
        }
        if let Some((file, folder)) =
            runtime.iter().chain([&folder]).find_map(|folder| Some((install(folder).ok()?, folder)))
        {
            _ = restart::with_variables(&[
                ("FONTCONFIG_FILE", file.into()),
                ("XDG_CACHE_HOME", folder.into()),
            ]);
        }
        complain(format_args!(
            "flipmine: fontconfig knows no font; install any, such as fonts-dejavu-core, or make {} writable",
            printable(&folder)
        ));
        process::exit(1);
    }));
    let started = start();
    drop(panic::take_hook());
    started
}

fn install(folder: &Path) -> io::Result<PathBuf> {
    let configuration = folder.join("fonts.conf");
    fs::create_dir_all(folder)?;
    for (file, bytes) in
        [(&folder.join("FlipmineSans-Medium.otf"), FONT), (&configuration, CONFIGURATION.as_bytes())]
    {
        if fs::read(file).ok().as_deref() != Some(bytes) {
            fs::write(file, bytes)?;
        }
    }
    Ok(configuration)
}
