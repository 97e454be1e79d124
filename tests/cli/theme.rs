use std::fs;

use crate::{Run, flipmine, word};

const HEAD: &str = "version = 1\nname = 'Dusk'\n";

fn check(files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("theme.toml"), HEAD).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    flipmine(&format!("theme check {}", word(&folder)), "")
}

fn check_text(text: &str) -> Run {
    check(&[("theme.toml", text.as_bytes())])
}

#[test]
fn the_starter_is_sound_with_every_line_in_force_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("theme new {}/dusk", word(&folder));
    assert_eq!([flipmine(&command, "").code, flipmine(&command, "").code], [0, 1]);
    let starter = fs::read_to_string(folder.path().join("dusk/theme.toml")).unwrap();
    let in_force = starter
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| rest.contains(" = ")).unwrap_or(line));
    let in_force = in_force.collect::<Vec<_>>().join("\n");
    assert!(in_force.contains("\ncard-back = \"#2f6fe0\"") && in_force.contains("flag.svg"));
    assert_eq!(check_text(&in_force).out, "dusk: no errors, 0 warnings\n");
}

#[test]
fn the_built_in_folders_and_the_fixture_pass() {
    for folder in ["ui/theme/folders/classic", "ui/theme/folders/lily-pond", "tests/fixtures/v1/theme"] {
        assert!(
            flipmine(&format!("theme check {folder}"), "").out.ends_with(": no errors, 0 warnings\n"),
            "{folder}"
        );
    }
}

#[test]
fn weak_contrast_and_unknown_keys_are_warnings_however_the_file_was_typed() {
    let clean = check_text(&format!("{HEAD}on-accent = '#ffffff'\nsparkle = true"));
    assert!(clean.out.contains("line 4: `sparkle` is not a key") && clean.code == 0);
    let weak = "on-accent (#ffffff) on accent (#ffc145) has a contrast of 1.6, and needs 4.5";
    assert!(clean.out.contains(weak), "{}", clean.out);
    for line_end in ["\r\n", "\r"] {
        let typed =
            "\u{feff}VERSION=1\n\n  Name = 'Dusk' \nOn_Accent = ' White '\nBase = 'MIDNIGHT'\nradius = '4px'";
        assert!(check_text(&typed.replace('\n', line_end)).out.contains(weak));
    }
}

#[test]
fn what_could_not_be_read_or_would_not_show_is_a_warning() {
    let text =
        format!("{HEAD}text = 'transparent'\ntable-fade = 'white'\ndigit-size = 0\nfont = 'No Such Font'");
    let run = check(&[
        ("theme.toml", text.as_bytes()),
        ("bombs.svg", b""),
        ("logo.gif", b""),
        ("LICENSE.txt", b""),
    ]);
    for warning in
        ["text (transparent) on table", "on table-fade", "too small", "No Such Font", "bombs.svg", "logo.gif"]
    {
        assert!(run.out.contains(warning), "no {warning} in {}", run.out);
    }
    assert!(!run.out.to_lowercase().contains("license"));
}

#[test]
fn an_error_names_its_file_line_and_cause() {
    for (text, message) in [
        ("name = 'Dusk'".into(), "theme.toml: expected version = 1"),
        ("version = 1".into(), "theme.toml: expected name = "),
        ("version = 2\nname = 1".into(), "line 1: this theme is for a newer Flipmine"),
        (format!("{HEAD}card-back = #7a3fd0"), "theme.toml: line 3: "),
        (format!("{HEAD}\ncard-back = 'purplish'"), "line 4: expected card-back = \"#rrggbb\""),
        (format!("{HEAD}card-gap = 10"), "line 3: expected card-gap = 0 … 1"),
        (format!("{HEAD}flip-time = nan"), "line 3: expected flip-time = 0 … 5000"),
        (format!("{HEAD}digits = ['red']"), "line 3: expected digits = [\"#rrggbb\", …] × 8"),
        (format!("{HEAD}flip = 3"), "line 3: expected flip = \"page\", \"tumble\""),
        (format!("{HEAD}base = 'noon'"), "line 3: expected base = \"midnight\", "),
        (format!("{HEAD}text = 'red'\nTEXT = 'blue'"), "line 4: duplicate key"),
    ] {
        let run: Run = check_text(&text);
        assert!(run.code == 1 && run.err.contains(message), "{text}: {}", run.err);
    }
}

#[test]
fn files_past_a_limit_or_that_reach_outside_are_refused() {
    let mut wide = Vec::new();
    png::Encoder::new(&mut wide, 8193, 1).write_header().unwrap().write_image_data(&[0; 8193]).unwrap();
    let linking = b"<svg xmlns='http://www.w3.org/2000/svg'><image href='../other.png'/></svg>";
    for (name, bytes, message) in [
        ("flag.png", &wide[..], "flag.png: a side of it is longer than the limit of 8192 pixels"),
        ("Bomb.SVG", linking, "Bomb.SVG: an SVG may not use <image>"),
        ("logo.svg", &vec![b' '; (1 << 20) + 1], "logo.svg: it is larger than the limit of 1 MB"),
        ("3.png", b"GIF89a and more", "3.png: "),
        ("font.ttf", b"no font", "font.ttf: expected TTF, OTF"),
        ("win.wav", b"no sound", "win.wav: expected WAV"),
    ] {
        let run = check(&[(name, bytes)]);
        assert!(run.code == 1 && run.err.contains(message), "{name}: {}", run.err);
    }
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("theme.toml"), HEAD).unwrap();
    std::os::unix::fs::symlink(fs::canonicalize("ui/art/flag.svg").unwrap(), folder.path().join("flag.svg"))
        .unwrap();
    let run = flipmine(&format!("theme check {}", word(&folder)), "");
    assert!(run.err.contains("flag.svg: it is not a plain file inside the theme's folder"), "{}", run.err);
}

#[test]
fn a_no_break_space_reads_as_a_space() {
    assert!(check_text("version\u{a0}= 1\nname =\u{a0}'Dusk'").out.contains("Dusk: no errors"));
}

#[test]
fn a_file_that_would_take_the_machine_is_refused_by_name() {
    let svg = |inside: String| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{inside}</svg>").into_bytes()
    };
    let nested =
        |open: &str, count| open.repeat(count) + "<path d='M-99 -99H99V99H-99z'/>" + &"</g>".repeat(count);
    let long_path = format!("<path id='p' stroke='red' d='M0 0{}'/>", "l9 1-9-1".repeat(50_000));
    let mut info = png::Info::with_size(1, 1);
    info.icc_profile = Some(vec![0; 200 << 20].into());
    let mut with_profile = Vec::new();
    png::Encoder::with_info(&mut with_profile, info)
        .unwrap()
        .write_header()
        .unwrap()
        .write_image_data(&[0])
        .unwrap();
    for (name, bytes) in [
        ("back.svg", fs::read("tests/fixtures/faults/slow-theme/back.svg").unwrap()),
        ("table.svg", svg(nested("<g opacity='.9'>", 40))),
        ("flag.svg", svg(long_path + &"<use href='#p'/>".repeat(2000))),
        ("bomb.svg", svg(nested("<g>", 100_000))),
    ] {
        let run = check(&[(name, &bytes)]);
        assert!(
            run.code == 1 && run.err.contains(&format!("{name}: the theme takes too much time or memory")),
            "{name}: {}",
            run.err
        );
    }
    assert_eq!(check(&[("1.png", &with_profile)]).code, 0, "a colour profile is not unpacked");
    let tiled = "<pattern id='p' width='.5' height='.5'><path d='M0 0h2v2z'/></pattern><path fill='url(#p)' d='M0 0h9v9z'/>";
    assert_eq!(
        check(&[("back.svg", &svg(tiled.into()))]).code,
        0,
        "no element is refused for what it could cost"
    );
}

#[test]
fn pictures_of_the_largest_sizes_fit_the_budget() {
    let plain = |side: u32| {
        let (mut file, pixels) = (Vec::new(), vec![9; (side * side) as usize]);
        png::Encoder::new(&mut file, side, side).write_header().unwrap().write_image_data(&pixels).unwrap();
        file
    };
    let (table, card) = (plain(2560), plain(1024));
    let run = check(&[("table.png", &table), ("back.png", &card), ("face.png", &card), ("logo.png", &card)]);
    assert_eq!(run.code, 0, "{}", run.err);
}

#[test]
fn a_large_png_and_a_photo_are_accepted() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 4096, 3072);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&vec![200; 4096 * 3072 * 4]).unwrap();
    let mut jpeg = Vec::new();
    let photo = image::RgbImage::from_fn(3000, 2000, |x, y| image::Rgb([x as u8, y as u8, 90]));
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode_image(&photo).unwrap();
    for file in [("back.png", &png[..]), ("Table.JPEG", &jpeg)] {
        let run = check(&[file]);
        assert_eq!(run.out, "Dusk: no errors, 0 warnings\n", "{}", run.err);
    }
}

#[test]
fn every_error_is_listed_with_the_warnings() {
    let text =
        format!("{HEAD}card-back = #7a3fd0\ncard-gap = 10\nradius = 4px\nflip = 'spin'\nflip-time = 0.4");
    let run = check(&[("theme.toml", text.as_bytes()), ("flag.svg", b"<svg"), ("win.wav", b"")]);
    for error in
        ["line 3: put", "line 4: expected", "line 5: write a number", "flag.svg", "win.wav", "has 5 errors"]
    {
        assert!(run.code == 1 && run.err.contains(error), "no {error} in {}", run.err);
    }
    for warning in ["line 6: there is no flip called `spin`", "line 7: `flip-time` is in milliseconds"] {
        assert!(run.out.contains(warning), "no {warning} in {}", run.out);
    }
}

#[test]
fn what_a_drawing_program_exports_is_named_in_its_words() {
    let svg =
        |inside: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{inside}</svg>");
    let digit = |colour: &str| svg(&format!("<path fill='{colour}' d='M3 1h3v7H3z'/>"));
    let (white, black, text) = (
        digit("white"),
        digit("#101018"),
        svg("<g style=\"font-family:'No Such', serif\"><text>A</text></g>"),
    );
    let run =
        check(&[("1.svg", white.as_bytes()), ("2.svg", black.as_bytes()), ("logo.svg", text.as_bytes())]);
    for warning in [
        "for 1 can hardly be seen on the face",
        "for 2 can hardly be seen after a loss",
        "logo.svg has text in No Such,",
    ] {
        assert!(run.out.contains(warning), "no {warning} in {}{}", run.out, run.err);
    }
    let spread = svg(
        "<filter id='f'><feMorphology radius='4' operator='dilate'/></filter><path filter='url(#f)' d='M0 0h9v9H0z'/>",
    );
    assert!(check(&[("table.svg", spread.as_bytes())]).err.contains("take out the spread of its shadow"));
}

#[test]
fn a_packed_theme_has_what_the_game_reads_and_its_licence_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (theme, zip) = (folder.path().join("dusk"), folder.path().join("dusk.zip"));
    fs::create_dir_all(theme.join("exports")).unwrap();
    fs::write(theme.join("theme.toml"), HEAD).unwrap();
    for name in ["flag.svg", "exports/bomb.svg", "OFL.txt", "draft.fig"] {
        fs::copy("ui/art/flag.svg", theme.join(name)).unwrap();
    }
    let pack = || flipmine(&format!("theme pack {}/dusk", word(&folder)), "");
    assert!(pack().out.contains("the files in exports/ are not used") && pack().code == 0);
    let packed = zip::ZipArchive::new(fs::File::open(&zip).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(packed.file_names().flatten()), ["flag.svg", "theme.toml", "ofl.txt"]);
    assert_eq!(
        flipmine(&format!("theme check {}/dusk.zip", word(&folder)), "").out,
        "Dusk: no errors, 0 warnings\n"
    );
    let mut by_bare_names = assert_cmd::Command::new(env!("CARGO_BIN_EXE_flipmine"));
    by_bare_names.current_dir(&folder).args(["theme", "pack", "dusk", "out.zip"]).assert().success();
    fs::write(theme.join("theme.toml"), HEAD.replace("Dusk", "Dawn")).unwrap();
    assert!(pack().err.contains("is not this theme"));
    fs::write(&zip, "mine").unwrap();
    assert!(pack().code == 1 && fs::read(&zip).unwrap() == b"mine");
}

#[test]
fn a_zip_past_a_limit_is_refused() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.zip");
    let refusal = || flipmine(&format!("theme check {}/big.zip", word(&folder)), "").err;
    for (files, bytes, message) in
        [(501, 0, "limit of 500 files"), (1, 2 << 20, "theme.toml: it is larger than the limit of 1 MB")]
    {
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        for depth in 0..files {
            zip.start_file(format!("{depth}/theme.toml"), zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&vec![b' '; bytes]).unwrap();
        }
        zip.finish().unwrap();
        assert!(refusal().contains(message), "{}", refusal());
    }
    fs::File::create(&path).unwrap().set_len(65 << 20).unwrap();
    assert!(refusal().contains("limit of 64 MB"));
}
