//! The `isoterra` program.

fn main() -> std::process::ExitCode {
    isoterra::cli::main()
}
