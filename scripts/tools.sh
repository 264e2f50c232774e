# shellcheck shell=bash
# Sourced: installs tools on first use, into a cache that every checkout shares.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/alamat
mkdir -p "$cache"

# once NAME COMMAND...: runs COMMAND with an empty $cache/NAME as its last argument, unless that
# has been done. A change of the command does it again, and two callers never do it together.
once() {
    local folder=$cache/$1
    shift
    (
        flock 9
        [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && exit
        echo "Installing $folder" >&2
        rm -rf "$folder"
        "$@" "$folder" >&2 && echo "$*" >"$folder/installed"
    ) 9>"$folder.lock"
}

# conda PACKAGE... FOLDER
conda() {
    micromamba create --quiet --yes --channel conda-forge --prefix "${!#}" "${@:1:$#-1}"
}

# venv PACKAGE... FOLDER
venv() {
    python3 -m venv "${!#}" && pip_into "$@"
}

# pip_into PACKAGE... FOLDER
pip_into() {
    "${!#}/bin/python" -m pip --disable-pip-version-check install --quiet --root-user-action ignore "${@:1:$#-1}"
}

# debian PACKAGE...: needs root, but only when one of them is missing.
debian() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u) == installed ]] && return
    apt-get update -qq >&2 &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "$@" >/dev/null
}

# The oldest Rust that Cargo.toml allows.
oldest_rust() {
    once oldest-rust conda "rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1.0/p' Cargo.toml)"
}

# Rust with the standard libraries of the other platforms.
cross_rust() {
    once cross-rustc conda rust=1.93.1 \
        rust-std-{aarch64-{linux-android,apple-{ios,darwin},unknown-linux-gnu},x86_64-pc-windows-msvc}=1.93.1
}

cross_gcc() {
    debian gcc-aarch64-linux-gnu libc6-dev-arm64-cross libstdc++6-arm64-cross
}

cross_folder=target/cross
cross_cargo=(cargo)
cross_options=(--locked)

# Makes `cross_build` quick, for checks that need no speed. They share the folder.
cross_unoptimised() {
    export CARGO_PROFILE_MOBILE_OPT_LEVEL=0 CARGO_PROFILE_MOBILE_LTO=off CARGO_PROFILE_MOBILE_CODEGEN_UNITS=16
    cross_folder=target/cross-unoptimised
    cross_options+=(--config profile.mobile.package.alamat-parser.opt-level=0)
}

# cross_build TARGET CRATE_TYPE FEATURES [CARGO_OPTION]...: builds in $cross_folder/TARGET/mobile.
cross_build() {
    cross_rust
    RUSTC=$cache/cross-rustc/bin/rustc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        "${cross_cargo[@]}" rustc "${cross_options[@]}" --lib --profile mobile --target-dir "$cross_folder" \
        --target "$1" --crate-type "$2" --no-default-features --features "$3" "${@:4}"
}

# zig links for macOS and Windows, and for an older glibc than this machine's.
zig_tools() {
    once zig venv ziglang==0.17.0 cargo-zigbuild==0.24.0
}

# with_zig COMMAND...: runs a command where `cargo zigbuild` and `python-zig` are found.
with_zig() {
    zig_tools
    PATH=$cache/zig/bin:$PATH "$@"
}

# Apple's own linker, built for Linux.
apple_linker() {
    once ld64 conda ld64_osx-arm64
}

oldest_glibc=2.28

# needs_only_oldest_glibc FILE...
needs_only_oldest_glibc() {
    local newest
    newest=$(readelf --version-info "$@" | sed -n 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' | sort --version-sort | tail -1)
    echo "$* needs glibc $newest"
    printf '%s\n' "$newest" "$oldest_glibc" | sort --version-sort --check=quiet
}
