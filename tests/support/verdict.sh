# shellcheck shell=bash
# For the scripts of heavy checks, which go on after a failure.
failures=0

# verdict TITLE COMMAND...
verdict() {
    if "${@:2}"; then
        echo "ok      $1"
    else
        echo "FAILED  $1"
        failures=$((failures + 1))
    fi
}

all_passed() {
    [ $failures = 0 ]
}
