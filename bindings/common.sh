# shellcheck shell=bash
# shellcheck disable=SC2034 # the scripts that source it use the variables
# Sourced by the scripts of each language.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/alamat
work=$root/target/bindings
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$root/Cargo.toml")
mkdir -p "$cache" "$work"

# exclusively NAME COMMAND...: waits for any other script that is installing the same tool.
exclusively() {
    {
        flock 9
        "${@:2}" 9>&-
    } 9> "$cache/$1.lock"
}

# is_fresh OUTPUT INPUT...: whether the output is newer than all that is in the inputs.
is_fresh() {
    [[ -e $1 && -z $(find "${@:2}" -newer "$1" -print -quit) ]]
}

# stage BUILD PREFIX: lays out Cargo's output folder as the release archive is, with links.
stage() {
    local build
    build=$(cd "$1" && pwd)
    mkdir -p "$2/lib" "$2/include" "$2/share/alamat"
    ln -sf "$build"/libalamat.{so,a} "$2/lib/"
    ln -sf libalamat.so "$2/lib/libalamat.so.1"
    ln -sf "$root"/models/*.alamat "$2/share/alamat/"
    cp -p "$root"/include/*.h "$2/include/"
    "$root/bindings/cpp/install.sh" "$2"
    # The library looks for ONNX Runtime beside itself.
    find "$build" -maxdepth 1 -name 'libonnxruntime*' -exec ln -sf {} "$2/lib/" \;
}

# maven ARGUMENT...: Maven, with a repository of its own, so that no build of ours gets into the user's.
maven() {
    MAVEN_OPTS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' mvn --batch-mode --quiet -Dmaven.repo.local="$cache/maven" "$@" >&2
}

# add_notices FOLDER [CARGO_OPTION]...: copies in the licences that must travel with the library and the pack.
add_notices() {
    local options=("${@:2}")
    ((${#options[@]})) || options=(--features jni)
    cp "$root"/{LICENSE-*,NOTICE.md} "$1/"
    (cd "$root" && "${PYTHON:-python3}" scripts/notices.py "${options[@]}") > "$1/THIRD-PARTY-NOTICES.txt"
}

# example PAGE FENCE: prints the page's code blocks with this fence as one program. Imports go to
# the top, and the later blocks continue the first one's last function.
example() {
    awk -v fence="\`\`\`$2" '
        $0 == fence { inside = 1; blocks++; next }
        !inside { next }
        $0 == "```" { inside = 0; if (blocks == 1 && body[count] == "}") closer = body[count--]; next }
        /^(import|#include) / { print; next }
        { body[++count] = $0 }
        END { for (line = 1; line <= count; line++) print body[line]; print closer; exit !blocks }
    ' "$root/docs/$1"
}

# block PAGE FENCE: prints the page's first code block with this fence, as it is.
block() {
    awk -v fence="\`\`\`$2" '$0 == fence { inside = 1; next } inside && $0 == "```" { exit } inside; END { exit !inside }' "$root/docs/$1"
}

# run_example FOLDER COMMAND...: runs a page's example beside the packs, and checks its first line.
run_example() {
    local output
    output=$(cd "$1/share/alamat" && "${@:2}")
    [[ $output == "Jl. Mawar"* ]] || { echo "the example printed: $output" >&2; return 1; }
}

# conform BUILD COMMAND...: compares what a driver prints for the conformance cases with Rust's results.
conform() {
    (cd "$root" && "${@:2}" tests/conformance/cases.txt) | "$root/tests/conformance/check.py" "$1"
}
