//! Feeds bytes to the reader of the extension that `FORMAT` names. With any other, the format is sniffed.
//! What is accepted must also survive being written and read again, in every format that can hold it.
#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use formats::Document;
use formats::replay::Outcome;
use formats::share_code;

static NAME: LazyLock<PathBuf> =
    LazyLock::new(|| Path::new("input").with_extension(std::env::var("FORMAT").unwrap_or_default()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = formats::read(&NAME, bytes) else { return };
    if let Document::Board(board) = &document {
        assert_eq!(share_code::read(&share_code::write(board)).as_ref(), Ok(board));
    }
    for name in ["a.txt", "a.mbf", "a.mine", "a.rawvf", "a.evf"].map(Path::new) {
        match formats::write(&document, name) {
            Ok(written) => compare(&document, &formats::read(name, &written).unwrap()),
            // A place is given only when reading back has failed.
            Err(error) => assert_eq!(error.to_string(), error.cause.to_string()),
        }
    }
});

fn compare(before: &Document, after: &Document) {
    match (before, after) {
        (Document::Replay(before), Document::Replay(after)) => {
            let (played, again) = (Outcome::of(before), Outcome::of(after));
            assert_eq!(
                (&before.layout, played.status, played.elapsed),
                (&after.layout, again.status, again.elapsed)
            );
            assert!(after.claim.is_met_by(&again));
        }
        (Document::Position(_), _) => assert_eq!(before, after),
        _ => assert_eq!(before.layout(), after.layout()),
    }
}
