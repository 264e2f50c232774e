#!/usr/bin/env bash
# jvm.sh ZIP: follows the manual's Maven project in an empty folder, with the release's repository.
set -euo pipefail
source "$(dirname "$0")/../../scripts/tools.sh"
source "$(dirname "$0")/../../bindings/common.sh"
repository=$(realpath "${1:?usage: jvm.sh ZIP}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset ORT_DYLIB_PATH

jar --extract --file "$repository"
mkdir -p src/main/java temporary
block kotlin.md 'xml pom' >pom.xml
block kotlin.md java >src/main/java/Example.java
rm -rf "$cache/maven/id/alamat"
maven compile dependency:copy-dependencies

# Java 25 is the first long-term release that warns of native access.
newest=$(compgen -G '/usr/lib/jvm/*-25-*/bin/java' | head -1) || { once java-25 conda openjdk=25 && newest=$cache/java-25/bin/java; }
for java in java "$newest"; do
    "$java" --enable-native-access=ALL-UNNAMED -Djava.io.tmpdir=temporary -cp 'target/classes:target/dependency/*' Example >output 2>errors
    [[ $(head -1 output) == "Jl. Mawar" && ! -s errors && -z $(ls temporary) ]] || { cat output errors && exit 1; }
done
java "$root/tests/platforms/Redeploy.java" "$root/models/id.alamat" target/dependency/*.jar
echo "jvm: 3 passed, 0 failed"
