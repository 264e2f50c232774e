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

# Rust with the standard libraries of the other platforms.
cross_rust() {
    once cross-rust conda rust=1.93.1 rust-std-aarch64-{linux-android,apple-ios,unknown-linux-gnu}=1.93.1
}

cross_gcc() {
    debian gcc-aarch64-linux-gnu libc6-dev-arm64-cross libstdc++6-arm64-cross
}

cross_folder=target/cross

# cross_build TARGET CRATE_TYPE FEATURES [CARGO_OPTION]...: builds in $cross_folder/TARGET/mobile.
cross_build() {
    cross_rust
    RUSTC=$cache/cross-rust/bin/rustc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        cargo rustc --locked --lib --profile mobile --target-dir "$cross_folder" \
        --target "$1" --crate-type "$2" --no-default-features --features "$3" "${@:4}"
}
