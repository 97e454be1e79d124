use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use flipmine::controller::Launch;

use crate::runs::{load, plain_run, run};
use crate::{BACK, FACE, Player};

const PURPLE: u32 = 0x7a3fd0;
const HEAD: &str = "version = 1\nname = 'Dusk'\n";

/// Writes a theme into the data folder, and returns the theme's own folder.
fn install(data: &Path, lines: &str) -> PathBuf {
    let folder = data.join("themes/Dusk");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("theme.toml"), format!("{HEAD}{lines}")).unwrap();
    folder
}

fn by_path(folder: &Path) -> impl FnOnce(&mut Launch) + Send {
    |launch| launch.theme = std::path::absolute(&*folder).unwrap().to_str().map(Into::into)
}

fn shows(player: &Player, colour: u32) -> bool {
    let [_, red, green, blue] = colour.to_be_bytes();
    player.display.pixels.iter().filter(|&&pixel| pixel == slint::Rgb8Pixel::new(red, green, blue)).count()
        > 50
}

/// Does what the event loop does when the watcher rings.
fn wait_until(player: &mut Player, what: &str, has_happened: impl Fn(&Player) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !has_happened(player) {
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(20));
        if player.app.controller().workers.wake_channel().try_recv().is_ok() {
            player.app.take_answers();
        }
        player.display.step(0);
    }
}

#[test]
fn a_folder_appears_in_settings_and_takes_the_rest_from_its_base() {
    let data = tempfile::tempdir().unwrap();
    plain_run(data.path(), |player| {
        install(data.path(), "card-back = '#7a3fd0'");
        load(player, "*.*.");
        player.click(0, 1);
        player.choose(&["Menu", "Settings"]);
        assert!(shows(player, PURPLE), "it has no preview");
        player.choose(&["Dusk", "Close"]);
        player.settle();
        assert_eq!([player.colour(0, 0), player.colour(0, 1)], [PURPLE, FACE]);
    });
    plain_run(data.path(), |player| assert!(shows(player, PURPLE), "the choice was not kept"));
}

#[test]
fn a_theme_of_format_1_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    run(data.path(), by_path(Path::new("tests/fixtures/v1/theme")), |player| {
        load(player, "*.*.\n....");
        player.click(0, 1);
        player.right_click(0, 0);
        player.settle();
        player.shot("plum");
        assert!(!player.sees("Dismiss"));
        let (bevel, flag, logo) = (0xa87ae8, 0x00ff88, [0xff0088, 0x00ccff]);
        assert_eq!(player.count(0, 1, 0x1f7a3d), 63 * 32, "the oblong 2.png, in the colour of a 2");
        assert!([PURPLE, bevel, flag].into_iter().chain(logo).all(|colour| shows(player, colour)));
        assert!(player.display.pixel(0.0, 0.0) > player.display.pixel(0.0, 699.0) + 0x10_0000);
        player.key("n");
        assert_eq!(player.table().get_deal_effect(), "centre-to-sides");
    });
}

#[test]
fn a_save_shows_at_once_and_a_broken_one_leaves_the_last_good_look() {
    let data = tempfile::tempdir().unwrap();
    let folder = install(data.path(), "");
    run(data.path(), by_path(&folder), |player| {
        assert!(shows(player, BACK));
        player.choose(&["Dismiss"]);
        install(data.path(), "card-back = '#7a3fd0'");
        wait_until(player, "the new colour", |player| shows(player, PURPLE));
        install(data.path(), "card-back = 'purplish'");
        wait_until(player, "the error", |player| {
            player.sees("Dusk/theme.toml · Line 3: Expected: card-back =")
        });
        assert!(shows(player, PURPLE));
        install(data.path(), "");
        wait_until(player, "the mended theme", |player| shows(player, BACK) && !player.sees("Dismiss"));
        fs::remove_dir_all(&folder).unwrap();
        wait_until(player, "that it has gone", |player| player.sees("Dismiss"));
        install(data.path(), "card-back = '#7a3fd0'");
        wait_until(player, "the new folder", |player| shows(player, PURPLE));
        std::thread::sleep(Duration::from_millis(300));
        player.app.act(|controller| _ = controller.workers.wake_channel().try_recv());
        std::thread::sleep(Duration::from_millis(300));
        assert!(
            player.app.controller().workers.wake_channel().is_empty(),
            "reading the folder counts as a save"
        );
    });
}

#[test]
fn a_theme_that_is_broken_at_the_start_says_why_over_the_default_look() {
    let data = tempfile::tempdir().unwrap();
    fs::write(install(data.path(), "").join("flag.svg"), "<svg").unwrap();
    fs::write(data.path().join("settings.toml"), "theme = 'dusk'").unwrap();
    plain_run(data.path(), |player| assert!(player.sees("Dusk/flag.svg") && shows(player, BACK)));
}

#[test]
fn choosing_a_broken_theme_keeps_the_look_and_its_notice_hides_no_result() {
    let data = tempfile::tempdir().unwrap();
    fs::write(install(data.path(), "").join("win.wav"), "").unwrap();
    plain_run(data.path(), |player| {
        load(player, "*.*.");
        player.choose(&["Menu", "Settings", "Card table", "Dusk", "Close"]);
        player.settle();
        assert!(player.sees("Dusk/win.wav") && player.colour(0, 0) == 0x9c1f2b);
        player.click(0, 0);
        player.settle();
        player.choose(&["New game"]);
        assert!(player.sees("Dusk/win.wav"));
    });
}

#[test]
fn the_ends_of_every_range_can_be_played() {
    for share in [0, 1] {
        let data = tempfile::tempdir().unwrap();
        let shares = [
            "motif-size",
            "digit-size",
            "card-gap",
            "card-radius",
            "bevel",
            "radius",
            "flip-time",
            "deal-time",
        ];
        let folder = install(data.path(), &shares.map(|key| format!("{key} = {share}\n")).concat());
        let thread = "<svg xmlns='http://www.w3.org/2000/svg' width='90000' height='1'><rect width='9' height='1'/></svg>";
        for picture in ["table", "logo", "back", "flag"] {
            fs::write(folder.join(format!("{picture}.svg")), thread).unwrap();
        }
        run(data.path(), by_path(&folder), |player| {
            player.click(4, 4);
            player.wait(200);
            player.key("p");
            assert!(player.sees("Paused") && !player.sees("Dismiss"));
        });
    }
}

#[test]
fn another_font_changes_the_words_and_erases_nothing() {
    let data = tempfile::tempdir().unwrap();
    let folder = install(data.path(), "");
    run(data.path(), by_path(&folder), |player| {
        load(player, "*.*.");
        player.right_click(0, 0);
        player.settle();
        let (cards, window) = (player.board_pixels(), player.display.bytes());
        fs::copy("ui/fonts/FlipmineSans-Bold.otf", folder.join("Font.otf")).unwrap();
        wait_until(player, "the font", |player| player.display.bytes() != window);
        assert!(player.board_pixels() == cards && !player.sees("Dismiss"));
        player.prefer("language", "zh_CN");
        player.settle();
        player.display.assert_fresh("in another font");
    });
}

#[test]
fn a_theme_that_would_take_the_machine_is_refused_and_settings_still_opens() {
    let data = tempfile::tempdir().unwrap();
    let folder = install(data.path(), "");
    std::fs::copy("tests/fixtures/faults/slow-theme/back.svg", folder.join("back.svg")).unwrap();
    plain_run(data.path(), |player| {
        player.choose(&["Menu", "Settings"]);
        player.choose(&["Dusk", "Close"]);
        assert!(player.sees("back.svg · ") && player.sees("theme takes too much time or memory"));
    });
}

#[test]
fn a_missing_theme_is_told_of_until_another_is_chosen() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("settings.toml"), "theme = 'plum'\n").unwrap();
    plain_run(data.path(), |player| assert!(player.sees("no theme called plum")));
    plain_run(data.path(), |player| {
        assert!(player.sees("no theme called plum") && shows(player, crate::BACK));
        player.choose(&["Menu", "Settings", "System"]);
    });
    plain_run(data.path(), |player| assert!(!player.sees("no theme called")));
}

fn zip_of(path: &Path, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn an_opened_zip_is_installed_and_chosen_and_replaces_only_its_own_older_version() {
    let (data, downloads) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let zip = downloads.path().join("Classic.zip");
    plain_run(data.path(), |player| {
        for (name, colour) in [("Dusk", 0x113355), ("Dawn", 0x553311), ("Dusk", PURPLE), ("Dusk", PURPLE)] {
            let manifest = format!("version = 1\nname = '{name}'\ncard-back = '#{colour:x}'");
            zip_of(&zip, &[("../../escaped.svg", ""), ("dusk/dusk/theme.toml", &manifest)]);
            player.app.act(|controller| controller.sharing.open_file(zip.clone()));
            player.settle();
            assert!(shows(player, colour), "{name}");
        }
        zip_of(&zip, &[("holiday.jpg", "")]);
        player.app.act(|controller| controller.sharing.open_file(zip.clone()));
        player.settle();
        assert!(player.sees("Classic.zip/theme.toml · There is no such file") && shows(player, PURPLE));
    });
    let mut installed = Vec::from_iter(
        fs::read_dir(data.path().join("themes")).unwrap().map(|entry| entry.unwrap().file_name()),
    );
    installed.sort();
    assert_eq!(installed, ["classic-2.zip", "classic-2.zip.old", "classic-3.zip"]);
    let bytes = |name| fs::read(data.path().join("themes").join(name)).unwrap();
    assert!(
        bytes("classic-2.zip") != bytes("classic-2.zip.old"),
        "the same zip again took the backup's place"
    );
    drop(downloads);
    plain_run(data.path(), |player| assert!(shows(player, PURPLE)));
}

#[test]
fn a_zip_or_a_doubled_folder_that_is_left_among_the_themes_can_be_chosen() {
    let data = tempfile::tempdir().unwrap();
    fs::create_dir_all(data.path().join("themes/kaffa/kaffa")).unwrap();
    fs::write(data.path().join("themes/kaffa/kaffa/theme.toml"), format!("{HEAD}card-back = '#7a3fd0'"))
        .unwrap();
    zip_of(
        &data.path().join("themes/Moss.ZIP"),
        &[("Theme.toml", "version = 1\nname = 'Moss'\ncard-back = '#113355'")],
    );
    plain_run(data.path(), |player| {
        for (name, colour) in [("Dusk", PURPLE), ("Moss", 0x113355)] {
            player.choose(&["Menu", "Settings", name, "Close"]);
            player.settle();
            assert_eq!(player.colour(0, 0), colour);
        }
    });
}

#[test]
fn a_theme_has_its_own_icons_and_its_own_picture_and_words_for_a_win() {
    let data = tempfile::tempdir().unwrap();
    let folder = install(data.path(), "win-words = 'Have a {} coffee'");
    for name in ["win", "menu-icon", "hint-icon"] {
        let square = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path fill='#7a3fd0' d='M0 0h9v9H0z'/></svg>";
        fs::write(folder.join(format!("{name}.svg")), square).unwrap();
    }
    run(data.path(), by_path(&folder), |player| {
        load(player, "*.");
        for button in ["Menu", "Hint"] {
            let Some(button) = player.elements().into_iter().find(|element| element.label == button) else {
                panic!()
            };
            assert_eq!(player.display.pixel(button.centre().x + 6.0, button.centre().y + 6.0), 0xeef3fb);
        }
        assert!(!shows(player, PURPLE));
        player.click(0, 1);
        player.settle();
        player.shot("own-win");
        assert!(player.sees("Have a {} coffee") && shows(player, PURPLE));
    });
}

#[test]
fn whoever_names_a_themes_folder_gets_the_gallery_and_no_one_else_does() {
    let data = tempfile::tempdir().unwrap();
    let folder = install(data.path(), "");
    fs::copy("tests/fixtures/v1/theme/logo.svg", folder.join("logo.svg")).unwrap();
    let opens = |player: &mut Player| {
        player.key(slint::platform::Key::F7);
        player.settle();
        player.sees("Gallery")
    };
    run(data.path(), by_path(&folder), |player| {
        assert!(opens(player) && player.sees("Wrong flag"));
        for (width, height) in [(1080, 1500), (480, 272)] {
            player.display.resize(width, height);
            player.settle();
            player.shot("gallery");
        }
        assert!(!opens(player));
    });
    run(data.path(), |launch| launch.theme = Some("dusk".into()), |player| assert!(!opens(player)));
    let in_a_kiosk =
        |launch: &mut Launch| (launch.theme, launch.kiosk) = (folder.to_str().map(Into::into), true);
    run(data.path(), in_a_kiosk, |player| assert!(!opens(player)));
}

#[test]
fn an_editions_theme_is_the_default_and_its_name_is_never_saved() {
    let data = tempfile::tempdir().unwrap();
    fs::rename(
        install(data.path(), "card-back = '#7a3fd0'\ndeal = 'left-to-right'"),
        data.path().join("themes/edition"),
    )
    .unwrap();
    plain_run(data.path(), |player| {
        assert!(player.colour(0, 0) == PURPLE && player.table().get_deal_effect() == "left-to-right");
        player.choose(&["Menu", "Settings", "Card table", "Dusk"]);
    });
    assert!(!fs::read_to_string(data.path().join("settings.toml")).unwrap_or_default().contains("edition"));
    plain_run(data.path(), |player| assert_eq!(player.colour(0, 0), PURPLE));
}
