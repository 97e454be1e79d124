//! Feeds bytes to the parser that `FORMAT` names. What it accepts must also survive being written and read again.
#![no_main]

use std::sync::LazyLock;

use flipmine::internal::{Outcome, mbf, position, rawvf, share_code, text_board};

static FORMAT: LazyLock<String> = LazyLock::new(|| std::env::var("FORMAT").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match FORMAT.as_str() {
        "text" => {
            _ = text_board::read(&text)
                .map(|board| assert_eq!(text_board::read(&text_board::write(&board)), Ok(board)))
        }
        "mbf" => _ = mbf::read(bytes).map(|board| assert_eq!(mbf::read(&mbf::write(&board)), Ok(board))),
        "position" => _ = position::read(&text),
        "code" => {
            if let Ok(board) = share_code::read(&text) {
                assert_eq!(share_code::read(&share_code::write(&board)), Ok(board));
            }
        }
        "rawvf" => {
            if let Ok(replay) = rawvf::read(&text) {
                Outcome::of(&replay).first_card(&replay.layout);
                assert_eq!(rawvf::read(&rawvf::write(&replay)), Ok(replay));
            }
        }
        other => panic!("there is no format called {other:?}"),
    }
});
