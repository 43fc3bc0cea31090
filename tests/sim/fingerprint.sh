#!/usr/bin/env bash
# fingerprint.sh FOLDER THREADS GRAVSIM...: runs everything.yaml, leaves the traces in FOLDER and
# prints their hash. GRAVSIM may be several words, as with an emulator in front; its first is a path.
# After a change that is meant to alter results, `make pin` accepts the new hash.
set -euo pipefail
export LC_ALL=C
folder=$1 threads=$2 gravsim=("${@:3}")
scenario=$(dirname "$0")/everything.yaml

# With no gnuplot on the PATH, a run draws no pictures.
run() {
    PATH=/nonexistent "${gravsim[@]}" run "$scenario" -o "$folder/$1" --threads "$threads" \
        --precision 17 "${@:2}" 2>"$folder/$1.log" || { cat "$folder/$1.log" >&2 && exit 1; }
}

mkdir -p "$folder"
run whole
brief=(--set duration=0.4 --set 'bodies.actor.script=[jump: true]' --set attractors.star.count=100)
run crowd "${brief[@]}"
run cutoff "${brief[@]}" --set gravity.cutoff=3 --set gravity.refresh=0.1 --set gravity.between=nearest
cat "$folder"/{whole,crowd,cutoff}/*.csv | sha256sum | cut -d ' ' -f 1
