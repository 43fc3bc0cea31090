#!/usr/bin/env bash
# diff_against_numdiff.sh [BODIES]: times gravsim diff and numdiff on the same two traces, of 1,000
# ticks and BODIES bodies (default 1000, so a million rows). The runs differ a little in gravity, so
# that many numbers must be parsed, and all are within the tolerance, so that both tools read to the
# end. Then it times diff by time against a run at 50 Hz. Fails below 10 times numdiff's speed.
set -euo pipefail
export LC_ALL=C

gravsim=${GRAVSIM:-$(cd "$(dirname "$0")/../.." && pwd)/build/gravsim}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

cat >orbits.yaml <<END
duration: 16.65
attractors: [{name: home, shape: sphere, radius: 1}]
bodies:
  - name: body
    count: ${1:-1000}
    position: {random: [[40, -5, -5], [60, 5, 5]]}
    velocity: {random: [[-2, 15, -8], [2, 25, 8]]}
END
for run in a:9.81 b:9.81001; do
    "$gravsim" run orbits.yaml -o "${run%:*}" --set "gravity.g=${run#*:}" 2>/dev/null
done
"$gravsim" run orbits.yaml -o slow --set rate=50 2>/dev/null

# Prints the command's processor time in seconds.
seconds() {
    local TIMEFORMAT='%U %S'
    { time "$@" >/dev/null; } 2>&1 | awk '{ print $1 + $2 }'
}

ours=$(seconds "$gravsim" diff a/bodies.csv b/bodies.csv --abs 0.01)
by_time=$(seconds "$gravsim" diff a/bodies.csv slow/bodies.csv --by-time --abs 1e3 --ignore attractor)
echo "by time, 60 Hz against 50: $by_time s"
theirs=$(seconds numdiff -s ',\n' -a 0.01 a/bodies.csv b/bodies.csv)
awk -v rows="$(($(wc -l <a/bodies.csv) - 1))" -v ours="$ours" -v theirs="$theirs" 'BEGIN {
    printf "%d rows: gravsim diff %.2f s, numdiff %.2f s, %.1f times faster\n", rows, ours, theirs, theirs / ours
    exit theirs < 10 * ours
}'
