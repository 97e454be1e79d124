#[cfg(feature = "gui")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(all(windows, feature = "desktop"))]
    borrow_console();
    flipmine::cli::main()
}

/// The zip's flipmine.exe has no console of its own, so it prints to the one that it was started from, if any.
#[cfg(all(windows, feature = "desktop"))]
#[allow(unsafe_code)]
fn borrow_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

    // SAFETY: it takes no pointer, and fails harmlessly if there is no such console or the program has one already.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
