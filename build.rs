fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    markup::build()?;
    Ok(())
}

#[cfg(feature = "gui")]
mod markup {
    use std::error::Error;
    use std::fmt::Write;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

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
        println!("cargo::rerun-if-changed=ui");
        // With no context, renaming a component does not orphan its translations.
        let config = slint_build::CompilerConfiguration::new()
            .with_bundled_translations("ui/lang")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None);
        slint_build::compile_with_config("ui/backend/exports.slint", config)?;

        let out = PathBuf::from(env::var("OUT_DIR")?);
        if cfg!(feature = "live") {
            use_our_reloader(&out.join("exports.rs"))?;
        }
        Ok(fs::write(out.join("look_fields.rs"), list_fields(&fs::read_to_string("ui/theme/look.slint")?)?)?)
    }

    /// Slint's own reloader reads one fixed path, and panics when a name has gone.
    fn use_our_reloader(generated: &Path) -> std::io::Result<()> {
        let code = fs::read_to_string(generated)?;
        fs::write(generated, code.replace("sp :: live_preview", "crate::gui::live::generated"))
    }

    /// The fields of `Look` as a Rust array, each with the comment above it. src/gui/themes/fields.rs includes it.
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
