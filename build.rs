fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    {
        println!("cargo::rerun-if-changed=ui/lang");
        // With no context, renaming a component does not orphan its translations.
        let config = slint_build::CompilerConfiguration::new()
            .with_bundled_translations("ui/lang")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None);
        slint_build::compile_with_config("ui/backend/exports.slint", config)?;
    }
    Ok(())
}
