use flipmine::store::theme_folder::{MANIFEST, ThemeFiles};

#[test]
fn a_line_that_is_not_toml_is_told_how_to_mend_it() {
    let folder = tempfile::tempdir().unwrap();
    for (typed, said) in [
        ("card-back = #7a3fd0", "line 2: put the value between two straight quotes"),
        ("name = Dusk", "line 2: put the value between two straight quotes"),
        ("name = “Dusk”", "line 2: put the value between two straight quotes"),
        ("name = \"Dusk\nauthor = 'Me'", "line 2: put the value between two straight quotes"),
        (r#"font = "C:\Windows""#, "line 2: put a text that has a backslash in single quotes"),
        ("name: 'Dusk'", "line 2: write the line as key = value"),
        ("card back = 'red'", "line 2: write the line as key = value"),
        ("// mine", "line 2: write the line as key = value"),
        ("card-gap = 0,5", "line 2: write a number as 4 or 0.5"),
        ("radius = 4px", "line 2: write a number as 4 or 0.5"),
        ("bevel = True", "line 2: write true or false in small letters"),
        ("digits = [red, blue]", "line 2: write a list as"),
        ("digits = [\n'red'\n'blue'\n]", "line 4: write a list as"),
        ("name = 'Dusk'\nname = 'Dawn'", "line 3: duplicate key"),
    ] {
        std::fs::write(folder.path().join(MANIFEST), format!("version = 1\n{typed}\n")).unwrap();
        let error = ThemeFiles::open(folder.path()).unwrap().manifest().unwrap().findings()[0][0].to_string();
        assert!(error.contains(said), "{typed}: {error}");
    }
}
