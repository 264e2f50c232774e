//! The `alamat` command.

/// A result is many small strings. The library leaves this choice to its host.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    alamat_cli::main()
}
