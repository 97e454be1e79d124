//! Limits what a theme can cost. The work that an SVG or a PNG needs cannot be told by inspection, so a child process
//! loads and draws each file first, and exits if it goes over a budget of time or memory.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::process::{self, Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use super::picture_files;
use super::theme_tool::NoDisplay;
use crate::platform::{fonts, pictures};
use crate::store::theme_folder::ThemeErrorKind;

/// With this as its first argument, the program runs as the trial's child process.
const ARGUMENT: &str = "--try-theme-files";
const MOST_BYTES: usize = 110 << 20;
const WATCH_INTERVAL: Duration = Duration::from_millis(2);
/// Smaller than the window thread's stack, so that a nested SVG that passes the trial cannot overflow that one.
const STACK_BYTES: usize = 512 << 10;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Kind {
    Svg { side: u32 },
    Raster { longest_side: u32 },
    Font,
    Sound,
}

/// The trial of one theme. Its files share the budget, and its process starts at the first of them.
pub struct Trial<'a> {
    program: Option<&'a Path>,
    cpu_time: Duration,
    process: Option<Child>,
}

impl<'a> Trial<'a> {
    /// `program` is the path of the game's executable. `None` means the running one.
    pub fn new(program: Option<&'a Path>, cpu_time: Duration) -> Self {
        Self { program, cpu_time, process: None }
    }

    /// Tries one file in the child process. `Ok` means only that the file is cheap to load, not that it is valid.
    pub fn admit(&mut self, kind: Kind, bytes: &[u8]) -> Result<(), ThemeErrorKind> {
        let process = match self.process.take() {
            Some(process) => process,
            None => self.start().map_err(ThemeErrorKind::unreadable)?,
        };
        ask(self.process.insert(process), kind, bytes)
            .ok_or_else(|| ThemeErrorKind::TooIntricate(picture_files::costly_effect(bytes)))
    }

    fn start(&self) -> io::Result<Child> {
        // This name still leads to the running program after an upgrade has replaced its file.
        let running =
            || if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() };
        let mut command = Command::new(self.program.map_or_else(running, |program| Ok(program.to_owned()))?);
        command.args([ARGUMENT, &self.cpu_time.as_millis().to_string()]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            _ = process.kill().and_then(|()| process.wait());
        }
    }
}

/// Sends a line with the kind and the length, then the bytes. One byte comes back if the process survives them.
fn ask(process: &mut Child, kind: Kind, bytes: &[u8]) -> Option<()> {
    let header = serde_json::to_string(&(kind, bytes.len())).ok()? + "\n";
    [header.as_bytes(), bytes].iter().try_for_each(|part| process.stdin.as_mut()?.write_all(part).ok())?;
    process.stdout.as_mut()?.read_exact(&mut [0]).ok()
}

/// Never returns if this process was started for a trial.
pub fn serve_if_asked() {
    if env::args_os().nth(1).is_none_or(|argument| argument != ARGUMENT) {
        return;
    }
    let milliseconds = env::args_os().nth(2).and_then(|argument| argument.to_str()?.parse().ok());
    let cpu_time = Duration::from_millis(milliseconds.unwrap_or(0));
    if let Ok(worker) = thread::Builder::new().stack_size(STACK_BYTES).spawn(try_files) {
        while !worker.is_finished() && is_within(cpu_time) {
            thread::sleep(WATCH_INTERVAL);
        }
    }
    process::exit(0);
}

/// It counts CPU time, so that a busy machine refuses no more than an idle one.
fn is_within(cpu_time: Duration) -> bool {
    ProcessTime::try_now().is_ok_and(|spent| spent.as_duration() <= cpu_time)
        && memory_stats::memory_stats().is_none_or(|memory| memory.physical_mem <= MOST_BYTES)
}

/// Loads each file sent on standard input. The results are kept, so that memory use adds up as it would in the game.
fn try_files() -> Option<()> {
    let (mut input, mut kept_pictures, mut kept_files) = (io::stdin().lock(), Vec::new(), Vec::new());
    loop {
        let header = (&mut input).lines().next()?.ok()?;
        let (kind, length): (Kind, u64) = serde_json::from_str(&header).ok()?;
        let mut bytes = Vec::new();
        (&mut input).take(length).read_to_end(&mut bytes).ok()?;
        match kind {
            Kind::Svg { side } => {
                // SVG text needs a Slint platform for its fonts. That is slow to start, so it is set only if needed.
                if formats::read_text(&bytes[..]).is_ok_and(|svg| svg.contains("text")) {
                    _ = slint::platform::set_platform(Box::new(NoDisplay));
                }
                kept_pictures
                    .extend(picture_files::svg(&bytes).inspect(|picture| _ = pictures::drawn(picture, side)));
            }
            Kind::Raster { longest_side } => {
                kept_pictures.extend(picture_files::raster(&bytes, longest_side))
            }
            Kind::Font => kept_files.extend(fonts::is_font(&bytes).then_some(bytes)),
            Kind::Sound => {
                kept_files.extend(crate::platform::speaker::decode(&bytes).is_ok().then_some(bytes))
            }
        }
        io::stdout().write_all(b"\n").ok()?;
    }
}
