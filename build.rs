use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), list_languages()?)?;
    if cfg!(feature = "desktop") && env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        add_windows_resources()?;
    }
    #[cfg(feature = "gui")]
    markup::build()?;
    Ok(())
}

/// A Rust array with a row for each .po file, made from its header. src/store/language.rs includes it.
fn list_languages() -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed=ui/lang");
    let mut folders: Vec<_> = fs::read_dir("ui/lang")?.flatten().map(|entry| entry.file_name()).collect();
    folders.sort();
    let mut list = String::from("&[SYSTEM, ENGLISH,\n");
    for folder in folders {
        let path = Path::new("ui/lang").join(&folder).join("LC_MESSAGES/flipmine.po");
        let Ok(bytes) = fs::read(&path) else { continue };
        let catalog = String::from_utf8_lossy(&bytes);
        if !catalog.contains('\n') && catalog.contains('\r') {
            // Slint would find no translations in it, and say nothing.
            return Err(format!("{} ends its lines with CR alone: save it with LF", path.display()).into());
        }
        let header = |key: &str| {
            let value = catalog.split_once(&format!("\"{key}:")).and_then(|(_, rest)| rest.split_once("\\n"));
            value
                .map(|(value, _)| value.trim())
                .ok_or(format!("{} has no {key} in its header", path.display()))
        };
        let locales = header("X-Locales")?.to_lowercase().replace('_', "-");
        let locales: Vec<&str> = locales.split_whitespace().collect();
        writeln!(list, "(Language({folder:?}), &{locales:?}, {:?}),", header("X-Name")?)?;
    }
    Ok(list + "]")
}

fn add_windows_resources() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/windows");
    winresource::WindowsResource::new()
        .set("ProductName", "Flipmine")
        .set("FileDescription", "Flipmine")
        .set("LegalCopyright", "The Flipmine authors, under the MIT licence")
        .set_icon("packaging/windows/flipmine.ico")
        .set_manifest_file("packaging/windows/flipmine.manifest")
        .compile()
}

#[cfg(feature = "gui")]
mod markup {
    use std::error::Error;
    use std::fmt::Write;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

    include!("src/system/word_joiner.rs");

    const EDITION: &str = "FLIPMINE_EDITION";
    /// With this set, Slint generates calls to its interpreter in place of the markup's code.
    const LIVE: &str = "SLINT_LIVE_PREVIEW";
    /// The types that theme.toml can spell.
    const KINDS: &str = "color [color] float length duration string [string] bool easing image [image]";

    pub fn build() -> Result<(), Box<dyn Error>> {
        if cfg!(feature = "live") && env::var_os(LIVE).is_none() {
            // A program cannot safely set a variable for itself, so this one runs again with it.
            let status = Command::new(env::current_exe()?).env(LIVE, "1").status()?;
            return status.success().then_some(()).ok_or("the markup did not compile".into());
        }
        let (ui, out) = (markup_folder()?, PathBuf::from(env::var("OUT_DIR")?));
        println!("cargo::rerun-if-changed={0}\ncargo::rustc-env=FLIPMINE_UI={0}", ui.display());
        // With no context, renaming a component does not orphan its translations.
        let config = slint_build::CompilerConfiguration::new()
            .with_bundled_translations(copy_translations(&ui.join("lang"), out.join("lang"))?)
            .with_default_translation_context(slint_build::DefaultTranslationContext::None);
        // Slint's usual call has Cargo watch the copied translations. Each run writes those, so each would cause another.
        let generated = out.join("exports.rs");
        slint_build::compile_with_output_path(ui.join("backend/exports.slint"), &generated, config)?;
        println!("cargo::rustc-env=SLINT_INCLUDE_GENERATED={}", generated.display());

        if cfg!(feature = "live") {
            use_our_reloader(&generated)?;
        }
        Ok(fs::write(
            out.join("look_fields.rs"),
            list_fields(&fs::read_to_string(ui.join("theme/look.slint"))?)?,
        )?)
    }

    /// The markup to compile: an edition's, or else the game's own.
    fn markup_folder() -> Result<PathBuf, Box<dyn Error>> {
        println!("cargo::rerun-if-env-changed={EDITION}");
        let Some(edition) = env::var_os(EDITION) else { return Ok(env::current_dir()?.join("ui")) };
        let markup = Path::new(&edition).join("markup");
        if !markup.is_absolute() || !markup.join("edition.txt").exists() {
            return Err(format!(
                "{EDITION} has to be the whole path of a folder that `flipmine-design --edition` made"
            )
            .into());
        }
        Ok(markup)
    }

    fn copy_translations(from: &Path, copy: PathBuf) -> std::io::Result<PathBuf> {
        const CATALOG: &str = "LC_MESSAGES/flipmine.po";
        _ = fs::remove_dir_all(&copy);
        for language in fs::read_dir(from)?.flatten().filter(|entry| entry.path().join(CATALOG).exists()) {
            let catalog = fs::read_to_string(language.path().join(CATALOG))?;
            fs::create_dir_all(copy.join(language.file_name()).join("LC_MESSAGES"))?;
            fs::write(copy.join(language.file_name()).join(CATALOG), join_korean_words(&catalog))?;
        }
        Ok(copy)
    }

    /// Slint's own reloader reads one fixed path, and panics when a name has gone. It cannot be swapped by any option,
    /// so the generated code is pointed at ours.
    fn use_our_reloader(generated: &Path) -> Result<(), Box<dyn Error>> {
        const THEIRS: &str = "sp :: live_preview";
        let code = fs::read_to_string(generated)?;
        if !code.contains(THEIRS) {
            return Err(
                format!("Slint no longer generates `{THEIRS}`, so its reloader cannot be replaced").into()
            );
        }
        Ok(fs::write(generated, code.replace(THEIRS, "crate::window::live::generated"))?)
    }

    /// The fields of `Look` as a Rust array, each with the comment above it. src/window/themes/fields.rs includes it.
    fn list_fields(markup: &str) -> Result<String, Box<dyn Error>> {
        let (mut list, mut help) = (String::from("&[\n"), Vec::new());
        for line in markup.lines().map(str::trim).skip_while(|line| !line.starts_with("export struct Look")) {
            if let Some(comment) = line.strip_prefix("//") {
                help.push(comment.trim_start_matches(['/', ' ']));
            } else if let Some((name, rest)) = line.split_once(':') {
                let kind = rest.trim().split([' ', ',', '=']).next().unwrap_or_default();
                if !KINDS.split(' ').any(|known| known == kind) {
                    return Err(format!("Look.{name} has to have one of these types: {KINDS}").into());
                }
                let plural = if kind.starts_with('[') { "s" } else { "" };
                let (initial, others) = kind.trim_matches(['[', ']']).split_at(1);
                let (variant, member) = (initial.to_uppercase() + others + plural, name.replace('-', "_"));
                let place = format!("|look| Place::{variant}(&mut look.r#{member})");
                writeln!(list, "Field {{ name: {name:?}, help: &{help:?}, place: {place} }},")?;
                help.clear();
            }
        }
        Ok(list + "]")
    }
}
