//! The `nqueens` program. Everything it does is in the library.

fn main() -> std::process::ExitCode {
    nqueens::run_command_line()
}
