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
    if plain_release && env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        link_small()?;
    }
    Ok(())
}

/// Takes a tenth off a device's binary, and a fifth off the memory of a desktop's.
fn link_small() -> Result<(), VarError> {
    if cfg!(feature = "desktop") {
        link_with("hot-code.ld")?;
    } else if cfg!(feature = "kms") {
        println!("cargo::rustc-link-arg-bins=-Wl,--no-eh-frame-hdr");
        link_with("no-unwind-tables.ld")?;
    }
    let is_native_glibc =
        env::var("HOST")? == env::var("TARGET")? && env::var("CARGO_CFG_TARGET_ENV")? == "gnu";
    if is_native_glibc && glibc_minor_version() >= Some(36) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    Ok(())
}

fn link_with(script: &str) -> Result<(), VarError> {
    println!("cargo::rerun-if-changed=packaging/{script}");
    println!("cargo::rustc-link-arg-bins=-T{}/packaging/{script}", env::var("CARGO_MANIFEST_DIR")?);
    Ok(())
}

fn glibc_minor_version() -> Option<u32> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    String::from_utf8(answer).ok()?.trim().strip_prefix("glibc 2.")?.parse().ok()
}
