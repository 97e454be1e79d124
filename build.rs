fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    slint_build::compile("ui/app.slint")?;
    Ok(())
}
