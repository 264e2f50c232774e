//! The `alamat` command.

fn main() -> std::process::ExitCode {
    alamat::cli::main()
}
