fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    {
        println!("cargo::rerun-if-changed=ui/lang");
        // With no context, renaming a component does not orphan its translations.
        let config = slint_build::CompilerConfiguration::new()
            .with_bundled_translations("ui/lang")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None);
        slint_build::compile_with_config("ui/backend.slint", config)?;
    }
    if cfg!(all(feature = "kms", not(feature = "desktop"))) && std::env::var("PROFILE")? == "release" {
        leave_out_unwind_tables()?;
    }
    Ok(())
}

/// They are a fourteenth of the binary. Whoever sets their own flags may have chosen a linker that cannot do this.
fn leave_out_unwind_tables() -> Result<(), std::env::VarError> {
    if std::env::var("CARGO_ENCODED_RUSTFLAGS")?.is_empty() {
        println!("cargo::rustc-link-arg-bins=-Wl,--no-eh-frame-hdr");
        println!(
            "cargo::rustc-link-arg-bins=-T{}/packaging/no-unwind-tables.ld",
            std::env::var("CARGO_MANIFEST_DIR")?
        );
    }
    Ok(())
}
