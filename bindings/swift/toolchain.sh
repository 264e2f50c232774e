#!/usr/bin/env bash
# Run, it installs Swift if the machine lacks it: in a Debian trixie root in the cache, which takes
# Debian and root. Sourced, it also defines `with_swift`.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
swift_root=$cache/swift

install_swift() {
    [[ ! -f $swift_root/installed ]] || return 0
    echo "Installing Swift in $swift_root" >&2
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    apt-get install -qq -o DPkg::Lock::Timeout=600 debootstrap debian-archive-keyring
    local mirror
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$swift_root"
    unshare --mount debootstrap --variant=minbase trixie "$swift_root" "$mirror"
    cp /etc/resolv.conf /etc/hosts "$swift_root/etc/"
    # qemu-user is for the tests on aarch64: ONNX Runtime crashes under older releases of it.
    chroot "$swift_root" apt-get install -qq --no-install-recommends -o Dpkg::Use-Pty=0 \
        -o Dpkg::Options::=--force-unsafe-io swiftlang swiftlang-dev git libc6-dev libstdc++-14-dev qemu-user
    chroot "$swift_root" apt-get clean
    touch "$swift_root/installed"
}

command -v swift > /dev/null || exclusively swift install_swift > /dev/null

# with_swift COMMAND...: runs a command where `swift` is on PATH. In the trixie root it sees the
# folders of the paths in `swift_sees`, and of what they link to.
swift_sees=("$root/Cargo.toml" "$root"/models/*.alamat ${ORT_DYLIB_PATH:+"$ORT_DYLIB_PATH"})
with_swift() {
    if command -v swift > /dev/null; then
        "$@"
        return
    fi
    local folders
    folders=$({ realpath -ms "${swift_sees[@]}" && realpath -m "${swift_sees[@]}"; } | xargs -d '\n' dirname | sort -u)
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount bash -ec '
        while read -r folder; do mkdir -p "$1$folder" && mount --rbind "$folder" "$1$folder"; done <<< "$2"
        exec chroot "$1" env --chdir="$PWD" PATH=/usr/bin:/bin TMPDIR=/tmp "${@:3}"
    ' with_swift "$swift_root" $'/proc\n/dev\n/sys\n'"$folders" "$@"
}
