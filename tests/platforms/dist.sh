#!/usr/bin/env bash
# dist.sh ARCHIVE: uses the Linux release archive as a newcomer would, in an empty folder.
set -euo pipefail
archive=$(realpath "${1:?usage: dist.sh ARCHIVE}")
checkout=$(realpath "$(dirname "$0")/../..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
tar -xzf "$archive"
top=$(echo "$folder"/alamat-*)
unset ORT_DYLIB_PATH ORT_DISABLE_TELEMETRY
text="Jl. Mawar No. 5, Tebet, Jakarta Selatan"
pack=$top/share/alamat/id.alamat

finds_street() {
    "$@" "$text" | grep 'Jl. Mawar' >/dev/null
}

the_command_runs_on_onnx_runtime() {
    "$top/bin/alamat" info --engine onnxruntime | grep "loaded from $top/lib/libonnxruntime.so" >/dev/null
    for name in id id-open; do
        finds_street "$top/bin/alamat" parse --pack "$top/share/alamat/$name.alamat"
    done
}

a_parse_opens_no_socket_and_creates_no_file() {
    for engine in onnxruntime builtin; do
        finds_street strace --follow-forks --output trace --trace %network,%file "$top/bin/alamat" parse --engine $engine
        grep execve trace >/dev/null
        grep -E '^[0-9]+ +(socket|connect|creat|mkdir|mknod|rename|link|symlink)|O_CREAT|O_TMPFILE|O_WRONLY|O_RDWR' trace && return 1
    done
    return 0
}

only_the_abi_is_exported() {
    readelf --dynamic "$top/lib/libalamat.so" | grep -F 'soname: [libalamat.so.1]' >/dev/null
    nm --dynamic --defined-only --just-symbols "$top/lib/libalamat.so" >symbols
    nm --extern-only --defined-only --just-symbols "$top/lib/libalamat.a" >>symbols
    [[ $(grep -cx alamat_parse symbols) == 2 && $(grep -cvE '^(alamat_|Java_|JNI_)' symbols) == 0 ]]
}

pkg_config_finds_it() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$top/lib/pkgconfig pkg-config --cflags --libs alamat)
    cc "$checkout/examples/c/example.c" -o example "${flags[@]}" -Wl,-rpath,"$top/lib"
    finds_street ./example "$pack"
}

cmake_finds_it() {
    cp -R "$checkout/examples/c" project
    cmake -S project -B build -DCMAKE_PREFIX_PATH="$top" >/dev/null
    cmake --build build >/dev/null
    finds_street build/example "$pack"
    finds_street build/example_static "$pack"
}

the_notices_are_there() {
    cd "$top/share/doc/alamat"
    grep '^rten ' THIRD-PARTY-NOTICES.txt >/dev/null
    ls LICENSE-MIT LICENSE-APACHE NOTICE.md onnxruntime-{LICENSE,ThirdPartyNotices}.txt >/dev/null
}

checks=(
    the_command_runs_on_onnx_runtime a_parse_opens_no_socket_and_creates_no_file only_the_abi_is_exported
    pkg_config_finds_it cmake_finds_it the_notices_are_there
)
for check in "${checks[@]}"; do
    echo "$check"
    "$check"
done
echo "dist: ${#checks[@]} passed, 0 failed"
