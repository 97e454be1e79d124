//! The binary, as a script or a person in a terminal uses it.

mod analyze;
mod autoplay;
mod daily;
mod faults;
mod files;
mod generate;
mod play;
mod real_files;
#[cfg(feature = "gui")]
mod theme;

use assert_cmd::Command;

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// Keeps a path with spaces in one piece among the arguments of [`flipmine`].
fn word(path: impl AsRef<std::path::Path>) -> String {
    path.as_ref().to_str().unwrap().replace(' ', "\0")
}

fn flipmine(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    flipmine_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

/// Runs with `home` in place of the user's own folders.
fn flipmine_in(home: &std::path::Path, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipmine"));
    command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home)));
    command.args(arguments.split_whitespace().map(|word| word.replace('\0', " "))).write_stdin(input);
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs with `FILE` in the arguments standing for a file that holds `content`.
fn with_file(name: &str, content: impl AsRef<[u8]>, arguments: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    flipmine(&arguments.replace("FILE", &word(path)), input)
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_line_points_to_the_terminal_game() {
    let run = flipmine("", "");
    assert_eq!((run.code, run.err.lines().count()), (1, 1), "{}", run.err);
    assert!(run.err.contains("`flipmine play`"));
}

#[test]
fn impossible_settings_are_bad_usage_and_give_the_range() {
    for (arguments, range) in [
        ("play --rows 0", "rows must be from 1 to 255"),
        ("generate --cols 256", "columns must be from 1 to 255"),
        ("play --rows 5 --cols 5 --bombs 17", "from 0 to 16"),
        ("--rows 5 --cols 5 --bombs -1 --deal classic", "from 0 to 24"),
        ("play --logic hard --deal classic", "--logic is for no-guess boards"),
        ("generate --start 10,0", "rows are 0 to 9"),
    ] {
        let run = flipmine(arguments, "");
        assert!(run.code == 2 && run.err.contains(range), "{arguments}: {}", run.err);
    }
}

#[test]
#[cfg_attr(all(feature = "gui", not(target_os = "linux")), ignore = "it would open a window")]
fn a_name_with_escape_codes_reaches_the_terminal_as_text() {
    for arguments in
        ["NAME", "analyze NAME", "analyze - NAME", "play --board NAME", "convert - NAME", "--theme NAME"]
    {
        let run = flipmine(&arguments.replace("NAME", "a\u{1b}]0;title\u{7}\u{9b}2J.gif"), "*.");
        assert!(
            run.code != 0 && run.err.chars().all(|shown| shown == '\n' || !shown.is_control()),
            "{:?}",
            run.err
        );
        // Only a window knows which themes there are, and a build with none opens no file.
        let is_for_the_window =
            arguments == "--theme NAME" || (arguments == "NAME" && !cfg!(feature = "gui"));
        let needs_a_window = is_for_the_window && run.err.contains("flipmine play");
        assert!(run.err.contains("a\\u{1b}]0;title") || needs_a_window, "{:?}", run.err);
    }
}

#[test]
#[cfg_attr(all(feature = "gui", not(target_os = "linux")), ignore = "it would open a window")]
fn board_flags_are_checked_against_the_saved_deal() {
    let folder = tempfile::tempdir().unwrap();
    for (deal, flag, is_refused) in
        [("classic", "", false), ("opening", "", true), ("classic", " --deal opening", true)]
    {
        std::fs::write(folder.path().join("settings.toml"), format!("deal = '{deal}'")).unwrap();
        let run = flipmine(&format!("--bombs 78 --data-dir {}{flag}", word(&folder)), "");
        assert_eq!(run.err.contains("from 0 to 72"), is_refused, "{deal}{flag}: {}", run.err);
    }
}

#[test]
#[cfg_attr(all(feature = "gui", not(target_os = "linux")), ignore = "it would open a window")]
fn a_kiosk_is_checked_before_any_window_opens() {
    for (file, arguments, said) in [
        ("\u{feff}\r\nGames = ['chess']", "--kiosk-file FILE", "kiosk.toml: line 2 is not understood"),
        ("", "--kiosk-file FILE.absent", "kiosk.toml.absent"),
        ("demo = true", "--kiosk-file FILE", "needs `idle-reset`"),
        ("", "--idle-reset 0", "5..=86400"),
        ("", "play --level fit-screen", "beginner, intermediate, expert]"),
    ] {
        let run = with_file("kiosk.toml", file, arguments, "");
        assert!(run.code == 2 && run.err.contains(said), "{arguments}: {}", run.err);
    }
    let run =
        with_file("kiosk.toml", "demo = true", "--kiosk-file FILE --idle-reset 9 --level Fit-Screen", "");
    assert!(run.err.contains("`flipmine play`"), "{}", run.err);
}
