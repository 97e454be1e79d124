//! Boards, replays and positions as files and codes.

mod binary_replays;
mod positions;
mod replays;
mod round_trips;

use formats::{Format, extensions};

#[test]
fn the_desktop_opens_every_extension_that_is_read_but_plain_text() {
    let types = include_str!("../../../packaging/desktop/file-types.xml");
    let patterns = types.split("pattern=\"*.").skip(1).filter_map(|rest| rest.split('"').next());
    let mut claimed: Vec<_> = patterns.chain(["txt"]).collect();
    claimed.sort_unstable();
    assert_eq!(claimed, extensions(Format::is_read));
    let entry = include_str!("../../../packaging/desktop/org.flipmine.Flipmine.desktop");
    for name in types.split("<mime-type type=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(entry.contains(&format!("{name};")), "the desktop entry lacks {name}");
    }
}
