use std::env::{self, VarError};
use std::process::Command;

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
    // Whoever sets flags of their own may have chosen a linker that cannot do this.
    let plain_release = env::var("PROFILE")? == "release" && env::var("CARGO_ENCODED_RUSTFLAGS")?.is_empty();
    if plain_release && cfg!(all(feature = "kms", not(feature = "desktop"))) {
        link_small()?;
    }
    Ok(())
}

/// Takes a tenth off a device's binary.
fn link_small() -> Result<(), VarError> {
    println!("cargo::rustc-link-arg-bins=-Wl,--no-eh-frame-hdr");
    println!(
        "cargo::rustc-link-arg-bins=-T{}/packaging/no-unwind-tables.ld",
        env::var("CARGO_MANIFEST_DIR")?
    );
    if env::var("HOST")? == env::var("TARGET")? && glibc_minor_version() >= Some(36) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    Ok(())
}

fn glibc_minor_version() -> Option<u32> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    String::from_utf8(answer).ok()?.trim().strip_prefix("glibc 2.")?.parse().ok()
}
