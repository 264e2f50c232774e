#!/usr/bin/env bash
# figures.sh ALAMAT [DATA]: prints the accuracy figures of the README and the model cards.
# Without DATA, the folder that docs/data.md describes, it scores only the rows in this folder.
set -euo pipefail
alamat=$1 data=${2:-} own=tests/accuracy

# score PACK FILE [FLAG...]
score() {
    printf '\n%s: %s\n' "$1" "${*:2}"
    "$alamat" eval --pack "models/$1.alamat" "${@:2}"
}

for pack in id id-open; do
    score $pack $own/unseen.jsonl --kind pastes --groups
    score $pack $own/pastes.jsonl --kind pastes
    score $pack $own/orders.jsonl --kind orders
    score $pack $own/same.jsonl --kind same
    [ -n "$data" ] || continue
    score $pack "$data/shopee/dev.csv" --groups
    for file in kitchens hospitals chargers thin; do
        score $pack "$data/institutions/${file}_dev.csv" --kind region
    done
    for file in kitchens hospitals; do
        score $pack "$data/institutions/${file}_dev.csv" --kind intact
    done
    score $pack "$data/institutions/elements_dev.jsonl" --kind elements
    score $pack "$data/institutions/plus_codes_dev.csv" --kind position
    score $pack "$data/chatter/dev.csv" --kind chatter
done

score world $own/world.jsonl --kind world
[ -n "$data" ] || exit 0
score world "$data/world/senzing_dev.jsonl" --kind world --groups
score world "$data/world/senzing_dev.jsonl" --kind world --delexicalize

# usaddress has no label for a floor, which it counts as a unit.
usaddress() {
    { cat models/world/labels.csv && echo floor,unit; } |
        score world "$data/world/usaddress_test.jsonl" --kind world --label-map - "$@"
}
usaddress
usaddress --country us
