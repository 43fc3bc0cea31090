#!/usr/bin/env bash
# Exports a minute of 100 bodies among 10,000 attractors on one thread. Fails above 2 s of processor
# time or 20 MB. The pebbles soon come to rest; the spinning balls bounce to the end.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "$0")/../.." && pwd)
gravsim=${GRAVSIM:-$root/build/gravsim}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

measure() {
    local TIMEFORMAT='%U %S' times
    times=$({ time "$gravsim" replay "$root/scenarios/ten_thousand.yaml" -j 1 --set duration=60 \
        --set bodies.pebble.count=100 "${@:2}" -o "$1" 2>/dev/null; } 2>&1)
    awk -v name="$1" -v bytes="$(wc -c <"$1")" '{
        printf "%-14s %.2f s %5.1f MB\n", name, $1 + $2, bytes / 1e6
        exit $1 + $2 > 2 || bytes > 20e6
    }' <<<"$times"
}

status=0
for ending in glb html; do
    measure "pebbles.$ending" || status=1
    measure "balls.$ending" --set bodies.pebble.restitution=1 --set bodies.pebble.inertia=0.4 \
        --set 'bodies.pebble.velocity={random_radius: 4}' || status=1
done
exit $status
