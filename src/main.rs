fn main() -> std::process::ExitCode {
    flipmine::internal::main()
}
