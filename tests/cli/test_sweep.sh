#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# With g = 10 and 100 ticks a second, a throw at v rises v^2/20 - v/200.
throw() {
    cat >throw.yaml <<'END'
duration: 3
rate: 100
gravity: {g: 10}
obstacles: [{name: floor, shape: plane, position: [0, -1, 0]}]
bodies: [{name: ball, velocity: [0, 10, 0]}]
expect: [{name: high, column: y, min: 4, sometime: true}, {event: contact}]
END
}

test_a_grid_has_a_row_for_each_run() {
    throw
    gravsim 0 sweep throw.yaml --vary bodies.ball.velocity.y=5:20:5 --measure max:ball.y \
        --measure count:ball.contact --measure first:ball.speed --measure ball.contact --precision 3
    same "$(head -1 stdout)" \
        'run,bodies.ball.velocity.y,passed,high,expect_2,max:ball.y,count:ball.contact,first:ball.speed,ball.contact,error'
    same "$(cells stdout max:ball.y | xargs)" '1.225 4.950 11.175 19.900'
    same "$(cells stdout first:ball.speed | xargs)" '5.000 10.000 15.000 20.000'
    same "$(cells stdout high | xargs); $(cells stdout passed | xargs)" '0 1 1 1; 0 1 0 0'
    same "$(cells stdout count:ball.contact | xargs)" '1.000 1.000 0.000 0.000'
    near "$(cells stdout ball.contact | sed -n 2p)" 2.039 0.002
    has stderr '4 runs, 1 passed'
}

test_no_two_columns_share_a_name() {
    throw
    gravsim 0 sweep throw.yaml --vary gravity.g=9,10 \
        --set 'expect=[{name: expect_2, event: land}, {event: land}, {name: run, event: land}]'
    same "$(head -1 stdout)" run,gravity.g,passed,expect_2,expect_2_,expect_3,error
    gravsim 2 sweep throw.yaml --vary gravity.g=9,10 --measure ball.y --measure ball.y
}

test_an_earlier_picture_does_not_outlast_its_rows() {
    throw
    gravsim 0 sweep throw.yaml --vary gravity.g=7,8 -o swept
    exits 0 env PATH=/nowhere "$GRAVSIM" sweep throw.yaml --vary gravity.g=9,10 -o swept
    same "$(ls swept)" sweep.csv
}

test_lists_ranges_and_fixed_changes() {
    throw
    gravsim 0 sweep throw.yaml --set duration=1 --vary 'gravity.direction=[0,-1,0], [0,1,0]' \
        --vary gravity.g=0:0.3:0.1 --measure ball.vy --precision 1 --json
    same "$(grep -o '"ball.vy": [0-9.]*' stdout | cut -d' ' -f2 | xargs)" '10.0 9.9 9.8 9.7 10.0 10.1 10.2 10.3'
    has stdout '"gravity.direction": "[0,1,0]"'
    gravsim 0 sweep throw.yaml --vary seed=0:10 --precision 0
    same "$(cells stdout seed | xargs)" "$(seq 0 10 | xargs)"
}

test_a_key_of_whole_numbers_gets_whole_ones() {
    throw
    gravsim 0 sweep throw.yaml --vary seed=1:3
    same "$(cells stdout seed | xargs)" '1 2 3'
    gravsim 0 sweep throw.yaml --vary trace.every=1:25
    same "$(cells stdout trace.every | xargs)" '1 3 6 8 11 13 15 18 20 23 25'
    gravsim 0 sweep throw.yaml --vary bodies.ball.count=1:3 --samples 30
    same "$(cells stdout bodies.ball.count | sort -u | xargs)" '1 2 3'
}

test_small_values_are_not_printed_as_zero() {
    throw
    local key=bodies.ball.damping
    gravsim 0 sweep throw.yaml --vary $key=1e-7,2.5e-7
    same "$(cells stdout $key | xargs)" '0.00000010 0.00000025'
    gravsim 0 sweep throw.yaml --vary $key=0:2e-8:1e-8
    same "$(cells stdout $key | xargs)" '0.00000000 0.00000001 0.00000002'
    gravsim 0 sweep throw.yaml --vary $key=0:1e-7 --samples 5
    same "$(cells stdout $key | sort -u | wc -l)" 5
    gravsim 0 sweep throw.yaml --vary $key=0.123456789
    same "$(cells stdout $key)" 0.123457
}

test_a_sample_is_seeded_and_its_rows_can_be_run_again() {
    throw
    sample() { gravsim 0 sweep throw.yaml --vary gravity.g=5:15 --vary rate=50,100 --measure max:ball.y "$@"; }
    sample --samples 40 --threads 1
    mv stdout one
    sample --samples 50 --threads 3
    same "$(head -41 stdout)" "$(cat one)"
    same "$(cells one gravity.g | sort -u | awk '$1 >= 5 && $1 <= 15' | wc -l)" 40
    same "$(cells one rate | sort -u | xargs)" '100.000000 50.000000'
    sample --samples 40 --seed 2
    exits 1 cmp stdout one
    gravsim 0 sweep throw.yaml --vary "gravity.g=$(cells one gravity.g | tail -1)" \
        --vary "rate=$(cells one rate | tail -1)" --measure max:ball.y
    same "$(cells stdout max:ball.y)" "$(cells one max:ball.y | tail -1)"
}

test_shards_under_gnu_parallel_equal_the_whole() {
    command -v parallel >/dev/null || skip 'GNU parallel is not installed'
    throw
    local sweep=(sweep throw.yaml --vary gravity.g=5:15 --vary bodies.ball.velocity.y=5:9:2 --measure ball.y)
    gravsim 0 "${sweep[@]}"
    mv stdout whole
    HOME=$PWD exits 0 parallel "$GRAVSIM" "${sweep[@]}" --threads 1 -o parts --shard '{}/4' ::: 1 2 3 4
    same "$(head -1 parts/sweep-1-of-4.csv && tail -qn +2 parts/sweep-*.csv | sort -n)" "$(cat whole)"
    gravsim 0 "${sweep[@]}" --shard 40/40
    same "$(cat stdout)" "$(head -1 whole)"
}

test_pictures() {
    throw
    gravsim 0 sweep throw.yaml --vary gravity.g=5:15 --measure max:ball.y -o out
    same "$(wc -l <out/sweep.csv)" 12
    has out/sweep.svg max:ball.y
    gravsim 0 sweep throw.yaml --vary gravity.g=5:15:5 --vary 'bodies.ball.kind=<b>&,x' --plot grid.svg
    has grid.svg '1 = &lt;b'
    has grid.svg '2 of 6 runs pass'
}

test_a_run_that_cannot_load_is_a_row_and_a_mistake_is_told_at_once() {
    throw
    gravsim 2 sweep throw.yaml --vary bodies.ball.radius=0:0.2:0.1
    same "$(cells stdout passed | paste -sd ' ')" ' 1 1'
    has stderr "run 1: --set bodies.ball.radius=0: 'radius' must be above 0"
    refused() {
        gravsim 2 sweep throw.yaml "${@:2}"
        has stderr "$1"
        same "$(cat stdout)" ''
    }
    refused "did you mean 'radius'?" --vary bodies.ball.raduis=1:2
    refused "did you mean 'ball'?" --vary rate=60 --measure bal.y
    refused 'BODY.y' --vary rate=60 --measure y
    refused 'FROM:TO' --vary rate=1..5
    refused 'FROM at most TO' --vary rate=5:1
    refused 'a value is missing' --vary rate=1,,2
    refused 'varied twice' --vary rate=1 --vary rate=2
    refused 'past the limit' --vary rate=1:9999:1 --vary seed=1:9999:1
    refused 'needs --vary'
}

test_a_counter_is_a_whole_number() {
    cat >coin.yaml <<'END'
zones: [{shape: sphere, radius: 1, position: [0, -5, 0], on_enter: {collect: coins}}]
bodies: [{name: ball}]
END
    gravsim 0 sweep coin.yaml --vary duration=0.1,2 --measure coins
    same "$(cells stdout coins | xargs)" '0 1'
}

# The third run would take minutes.
test_an_interrupt_keeps_the_finished_rows() {
    throw
    gravsim 0 sweep throw.yaml --vary duration=1,2 -o out
    cp out/sweep.csv whole.csv
    exits 124 timeout -s INT 1 "$GRAVSIM" sweep throw.yaml --vary duration=1,2,9000000 -j 1 -o out
    has stderr 'after 2 of 3 runs'
    cmp whole.csv out/sweep.partial.csv
    cmp whole.csv out/sweep.csv
    gravsim 0 sweep throw.yaml --vary duration=1 -o out
    test ! -e out/sweep.partial.csv
}

run_tests
