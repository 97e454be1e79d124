//! Boards and replays as files and codes.

mod replays;
mod round_trips;

#[test]
fn the_desktop_opens_every_playable_extension_but_plain_text() {
    let types = include_str!("../../../packaging/desktop/file-types.xml");
    let claimed: Vec<_> =
        types.split("pattern=\"*").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(format!(".txt, {}", claimed.join(", ")), super::playable_extensions());
}
