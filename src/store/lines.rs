//! JSON Lines files with a version header. A bad line does not stop the others from being read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use formats::MAX_FILE_BYTES;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{self, Problem};

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
}

pub struct Reading {
    /// The byte offset at which the next line will begin.
    pub end: u64,
    pub first_bad_line: Option<usize>,
}

pub fn write_header(out: &mut dyn Write, version: u64) -> io::Result<()> {
    write_line(out, &Header { version })
}

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Adds whole lines to a file that has its header, and returns the new length.
pub fn append(path: &Path, lines: &[u8]) -> io::Result<u64> {
    if files::is_read_only(path) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = crate::system::atomic::open(path, File::options().read(true).append(true))?;
    let (length, mut last) = (file.seek(SeekFrom::End(-1))? + 1, [0]);
    file.read_exact(&mut last)?;
    let text = if last == *b"\n" { lines.to_vec() } else { [b"\n", lines].concat() };
    // On a full disk, half a line must not stay behind. Windows cannot shorten a file that was opened to append.
    let take_back = || File::options().write(true).open(path)?.set_len(length);
    file.write_all(&text).and_then(|()| file.sync_data()).inspect_err(|_| _ = take_back())?;
    Ok(length + text.len() as u64)
}

/// Passes each line from byte `start` on to `accept`, which returns whether it is valid.
pub fn read<T: DeserializeOwned>(
    path: &Path,
    newest_version: u64,
    start: u64,
    mut accept: impl FnMut(T) -> bool,
) -> Result<Reading, Problem> {
    let unreadable = |_| Problem::Unreadable { file: path.into() };
    let mut reading = Reading { end: 0, first_bad_line: None };
    let Some(file) = files::open(path).map_err(unreadable)? else { return Ok(reading) };
    let (mut file, mut bytes, mut expects_header) = (BufReader::new(file), Vec::new(), true);
    for line in 1.. {
        bytes.clear();
        if (&mut file).take(MAX_FILE_BYTES).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
            break;
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.trim().is_empty() {
            continue;
        }
        let is_first = std::mem::take(&mut expects_header);
        let sound = match is_first.then(|| serde_json::from_str::<Header>(&text)) {
            Some(Ok(header)) if header.version > newest_version => {
                return Err(Problem::Newer { file: path.into() });
            }
            Some(Ok(_)) if start > 0 => file.seek(SeekFrom::Start(start)).is_ok(),
            Some(Ok(_)) => true,
            _ => serde_json::from_str(&text).is_ok_and(&mut accept) && !is_first,
        };
        if !sound {
            reading.first_bad_line.get_or_insert(line);
        }
    }
    reading.end = file.get_ref().metadata().map_err(unreadable)?.len();
    Ok(reading)
}
