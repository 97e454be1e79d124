//! Fontconfig and winit read their options only from the environment, which a running program cannot change safely.

use std::ffi::OsString;
use std::process::Command;
use std::{env, io};

/// Starts this program again with `variables` set, and returns only if they are set already or that fails.
pub fn with_variables(variables: &[(&str, OsString)]) -> io::Result<()> {
    if variables.iter().all(|(name, value)| env::var_os(name).as_ref() == Some(value)) {
        return Ok(());
    }
    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).envs(variables.iter().cloned());
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    std::process::exit(command.status()?.code().unwrap_or(1))
}
