# shellcheck shell=bash
# What the command tests share. A test is a function named test_*; the file ends with run_tests.
# Each test runs in an empty folder of its own, and stops at the first command that fails.
set -u

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
GRAVSIM=${GRAVSIM:-$ROOT/build/gravsim}
DATA=$(realpath -m "${GRAVSIM_DATA:-$ROOT/../shared}")
SKIPPED=77

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit $SKIPPED
}

# need_data NAME: skips unless $DATA/NAME, a file of the shared test data, is there.
need_data() {
    [ -e "$DATA/$1" ] || skip "$DATA/$1 is not there"
}

# exits STATUS COMMAND...: runs it with its output in the files stdout and stderr.
exits() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ $status = "$expected" ] || fail "exit $status, not $expected, from: $* $(head -c 2000 stderr)"
}

# gravsim STATUS ARGUMENT...
gravsim() {
    exits "$1" "$GRAVSIM" "${@:2}"
}

# has FILE TEXT
has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

# lacks FILE TEXT
lacks() {
    [ -f "$1" ] || fail "$1 is missing"
    if grep -qF -- "$2" "$1"; then fail "$1 has '$2': $(head -c 2000 "$1")"; fi
}

# same ACTUAL EXPECTED
same() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

# near ACTUAL EXPECTED TOLERANCE
near() {
    awk -v a="$1" -v b="$2" -v t="$3" 'BEGIN { exit !(a ~ /^-?[0-9]/ && a - b <= t && b - a <= t) }' ||
        fail "got '$1', not $2 within $3"
}

# cells FILE COLUMN: that column of a CSV file without quoted fields, a row a line.
cells() {
    awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; if (!at) exit 1; next }
        { print $at }' "$1"
}

run_tests() {
    local name folder status failed=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        (
            set -eE -o pipefail
            trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
            cd "$folder"
            "$name"
        )
        status=$?
        rm -rf "$folder"
        case $status in
        0) echo "[       OK ] $name" ;;
        "$SKIPPED") echo "[  SKIPPED ] $name" ;;
        *) echo "[  FAILED  ] $name" && failed=1 ;;
        esac
    done
    return $failed
}
