#!/usr/bin/env bash
# Trains a tiny pack of each architecture from scratch, and parses with it through the C ABI.
# Usage: training/smoke.sh BUILD, the folder with `alamat` and `c/example`. Needs ALAMAT_PYTHON.
set -euo pipefail

build=$(cd "${1:?usage: $0 BUILD}" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"${ALAMAT_PYTHON:?}" "$here/tests/tiny.py" .

order="send the blue sofa to Pasar Baru today"
found=$'parcel: the blue sofa\nplace: Pasar Baru'
passed=0 failed=0

# check NAME WANTED COMMAND...
check() {
  local name=$1 wanted=$2 got
  shift 2
  if got=$("$@" 2> log) && [[ $got == "$wanted" ]]; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    printf '%s\nFAILED: %s\nwanted:\n%s\ngot:\n%s\n' "$(cat log)" "$name" "$wanted" "$got"
  fi
}

# make_and_parse PACK ARGUMENT...
make_and_parse() {
  "$build/alamat" "${@:2}" --out "$1" && "$build/c/example" "$1" "$order"
}

# intent_and_texts PACK ENGINE TEXT
intent_and_texts() {
  "$build/alamat" parse --pack "$1" --engine "$2" --format json "$3" |
    "$ALAMAT_PYTHON" -c 'import json; r = json.loads(input()); print(r.get("intent"), *(e["text"] for e in r["elements"]))'
}

check compact "$found" make_and_parse compact.alamat \
  train orders.csv --epochs 5 --teacher compact --set teachers.0.training.epochs=4
check draft "$found" make_and_parse drafted.alamat \
  train orders.csv --epochs 5 --set draft.network.width=16 --set draft.training.epochs=8
check bilstm-cnn-crf "$found" make_and_parse bilstm.alamat \
  train orders.csv --epochs 6 --architecture bilstm-cnn-crf --set network.width=48
check transformer "$found" make_and_parse transformer.alamat \
  train orders.csv --epochs 20 --encoder encoder --set network.encoder_rate=5e-3 --set training.learning_rate=5e-3
check fine-tuning "$found" make_and_parse tuned.alamat train orders.csv --epochs 1 --base drafted.alamat
check import "place: Pasar Baru" make_and_parse imported.alamat import encoder

for engine in onnxruntime builtin; do
  for pack in compact drafted bilstm transformer; do
    check "$pack on $engine" "fetch a lamp Toko Abadi" \
      intent_and_texts $pack.alamat $engine "collect a lamp from Toko Abadi today"
  done
  # Names fall on every side of the windows' seams.
  check "a long text on $engine" "None$(printf ' Pasar Baru%.0s' {1..40})" \
    intent_and_texts imported.alamat $engine "$(printf 'a lamp for me to Pasar Baru %.0s' {1..40})"
done

echo "training: $passed passed, $failed failed"
((failed == 0))
