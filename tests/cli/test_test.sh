#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# scenario FILE
scenario() {
    mkdir -p -- "$(dirname -- "$1")"
    cat >"$1" <<'END'
duration: 2
attractors: [{name: home, shape: sphere, radius: 10}]
bodies: [{name: ball, position: [0, 12, 0]}]
expect: [{body: ball, resting_on: home}]
END
}

recorded() {
    scenario s/a.yaml
    gravsim 0 test s --update
    cp -r s/a.golden kept
}

goldens_are_untouched() {
    diff -r kept s/a.golden
}

test_only_update_writes_goldens() {
    scenario s/a.yaml
    gravsim 1 test s
    has stdout 's/a.yaml: it has no goldens yet'
    [ ! -e s/a.golden ]
    gravsim 0 test s --update
    gravsim 0 test s
    has stdout 'passed  s/a.yaml'
    [ ! -e out ]
    gravsim 0 run s/a.yaml -o run
    cmp run/bodies.csv s/a.golden/bodies.csv
    rm s/a.golden/events.csv
    gravsim 1 test s
    has stdout 's/a.golden/events.csv: missing golden'
}

test_a_failure_leaves_its_trace_and_a_command_that_works() {
    local file="s/it's \$HOME; a.yaml"
    scenario "$file"
    gravsim 0 test s --update
    echo 'gravity: {g: 9.8}' >>"$file"
    gravsim 1 test s --tables
    has stdout 'first difference at tick 0, body ball, column gy'
    [ -s "out/test/${file%.yaml}/bodies.csv" ]
    if command -v gnuplot >/dev/null; then xmllint --noout "out/test/${file%.yaml}/overlay.svg"; fi
    PATH=$(dirname "$GRAVSIM"):$PATH exits 0 sh -c "$(sed -n 's/^ *to accept: //p' stdout)"
    gravsim 0 test s
}

test_without_gnuplot_the_result_is_the_same() {
    recorded
    exits 1 env PATH=/nowhere "$GRAVSIM" test s --set gravity.g=9
    same "$(grep -c 'no picture' stdout)" 1
    has stdout 'to accept: gravsim test --update --set gravity.g=9 s/a.yaml'
}

test_a_changed_event_is_caught() {
    recorded
    sed -i /land/d s/a.golden/events.csv
    gravsim 1 test s
    has stdout 's/a.yaml: ball now lands on home at 0.5'
}

test_tolerance_in_the_scenario() {
    recorded
    echo 'tolerance: {abs: {default: 0.001, gy: 0.1}}' >>s/a.yaml
    gravsim 0 test s --set gravity.g=9.811 --update
    goldens_are_untouched
    gravsim 1 test s --set gravity.g=9.85
    gravsim 2 test s --set tolerance.abs.gravity_y=1
    has stderr "no trace has a column 'gravity_y'"
}

test_obsolete_goldens() {
    recorded
    cp s/a.golden/bodies.csv s/a.golden/camera.csv
    echo note >s/a.golden/README
    cp -r kept s/gone.golden
    gravsim 1 test s
    has stdout 'camera.csv: obsolete golden'
    has stdout 's/gone.golden/bodies.csv: obsolete golden'
    gravsim 0 test --update s/gone.golden
    gravsim 0 test --update s/*
    same "$(find s -type f | sort | xargs)" \
        's/a.golden/README s/a.golden/bodies.csv s/a.golden/events.csv s/a.yaml'
}

test_a_model_of_the_same_name_does_not_own_goldens_but_any_scenario_does() {
    recorded
    mv s/a.yaml s/a.txt
    scenario s/b.yaml
    gravsim 0 test s --update
    goldens_are_untouched
    echo 'bodies: [' >s/a.txt
    gravsim 0 test s s/a.golden --update
    goldens_are_untouched
    rm s/a.txt
    mkdir s/a
    printf 'v 0 0 0\n' >s/a.obj
    printf 'glTF\0' >s/a.glb
    gravsim 1 test s
    has stdout 'its scenario is gone'
}

test_shards_can_share_a_folder() {
    for k in 1 2 3 4; do scenario s/deep/er/$k.yaml; done
    gravsim 0 test s --update
    for _ in $(seq 15); do printf '%s/4\n' 1 2 3 4 | exits 0 xargs -P 4 -n 1 "$GRAVSIM" test s --shard; done
}

test_runs_side_by_side_keep_their_own_traces() {
    recorded
    for g in 8 9; do gravsim 0 run s/a.yaml --set gravity.g=$g -o g$g; done
    for _ in $(seq 15); do
        rm -r s/a.golden
        PATH=/nowhere "$GRAVSIM" test s --set gravity.g=7 >failing 2>&1 &
        for g in 8 9; do "$GRAVSIM" test s --update --set gravity.g=$g >update$g 2>&1 & done
        wait
        has failing '1 failed'
        cat update8 update9 >updates
        same "$(grep -c '1 updated' updates)" 2
        diff -rq -x '*.svg' g8 s/a.golden >/dev/null || diff -rq -x '*.svg' g9 s/a.golden
    done
}

test_a_run_leaves_the_folder_of_another_alone() {
    recorded
    "$GRAVSIM" test s --set duration=1e7 --set trace.every=100000 2>/dev/null &
    local pid=$!
    until compgen -G 'out/test/s/a/*.part' >/dev/null; do kill -0 $pid && sleep 0.01; done
    "$GRAVSIM" test s --set gravity.g=9 >stdout 2>stderr || true
    kill $pid
    wait $pid || true
    has stdout 'new traces: out/test/s/a~2'
    has 'out/test/s/a~2/bodies.csv' ,-9.000000,
}

test_a_golden_from_before_a_column_was_added() {
    recorded
    cut -d, -f1-12,16- kept/bodies.csv >s/a.golden/bodies.csv
    gravsim 0 test s
    has stdout 'passed  s/a.yaml: bodies.csv has more columns than its golden'
    gravsim 1 test s --set gravity.g=9
    gravsim 0 test s --update
    goldens_are_untouched
    cut -d, -f1,3 kept/bodies.csv >s/a.golden/bodies.csv
    gravsim 1 test s
    sed '1s/$/,mood/; 2,$s/$/,1/' kept/bodies.csv >s/a.golden/bodies.csv
    gravsim 1 test s
    has stdout "lacks its golden's column mood"
    gravsim 0 test s --update
    goldens_are_untouched
}

test_update_replaces_a_golden_that_cannot_be_read() {
    recorded
    sed -i '3i <<<<<<< HEAD' s/a.golden/bodies.csv
    gravsim 1 test s
    has stdout 's/a.golden/bodies.csv:3:'
    gravsim 0 test s --update
    goldens_are_untouched
}

test_update_does_not_hide_a_failed_expectation() {
    recorded
    gravsim 1 test s --update --set gravity.g=0.1
    has stdout 's/a.yaml:4:10: failed: ball rests on home at the end'
    goldens_are_untouched
    gravsim 1 test s --set gravity.g=0.1
    lacks stdout --update
    echo 'My notes' >s/a.golden/events.csv
    gravsim 2 test s --update
    gravsim 1 test s
    lacks stdout --update
}

test_a_broken_scenario_keeps_its_goldens() {
    recorded
    scenario s/b.yaml
    for text in 'bodies: [' 'hello: world'; do
        echo "$text" >s/a.yaml
        gravsim 2 test s --update
        has stderr s/a.yaml:
        has stdout s/b.yaml
        goldens_are_untouched
    done
}

test_a_full_disk_keeps_the_goldens() {
    recorded
    (ulimit -f 4 && gravsim 2 test s --update --set gravity.g=9)
    has stderr 'cannot write'
    goldens_are_untouched
}

test_one_golden_that_cannot_be_written_keeps_the_others() {
    recorded
    rm kept/events.csv s/a.golden/events.csv
    mkdir kept/events.csv s/a.golden/events.csv
    gravsim 2 test s --update --set gravity.g=9
    goldens_are_untouched
}

test_an_interrupt_keeps_the_goldens() {
    recorded
    "$GRAVSIM" test s --update --set duration=1e7 --set trace.every=100000 2>stderr &
    local pid=$! status=0
    until compgen -G 'out/test/s/a/*.part' >/dev/null; do kill -0 $pid && sleep 0.01; done
    kill $pid
    wait $pid || status=$?
    same $status 143
    goldens_are_untouched
    [ ! -e out ]
}

test_a_linked_golden_stays_a_link() {
    recorded
    ln -sf "$PWD/kept/bodies.csv" s/a.golden/bodies.csv
    gravsim 0 test s --update --set gravity.g=9
    [ -L s/a.golden/bodies.csv ]
    has kept/bodies.csv ,-9.000000,
}

test_finding_no_scenario_fails() {
    mkdir s
    echo 'stages: [test]' >s/ci.yml
    gravsim 1 test s
    has stderr 'no scenario'
    gravsim 1 test s --update
    gravsim 2 test absent
}

test_other_yaml_files_are_passed_over() {
    scenario s/deep/a.yml
    mkdir s/.github
    echo 'on: [' >s/.github/ci.yml
    echo '{version: 3, services: {}}' >s/compose.yaml
    echo 'bodies: [{name: b}]' | tee s/part.yaml >s/_draft.yaml
    echo '{include: ../part.yaml, duration: 1}' >s/deep/whole.yaml
    ln -s .. s/deep/circle
    gravsim 0 test s ./s/deep/a.yml --update
    has stderr '2 updated, 3 skipped'
    has stdout 'skipped s/part.yaml: another file includes it'
    gravsim 0 test s/part.yaml --update
    gravsim 0 test s
    has stderr '3 passed, 2 skipped'
    scenario s/deep/a.yaml
    gravsim 2 test s
    has stderr 'share its goldens'
}

test_shards_cover_the_suite_once() {
    for name in a b c d e; do scenario "s/$name/level.yaml"; done
    gravsim 0 test s --update --threads 3
    gravsim 0 test s --threads 1
    mv stdout whole
    for k in 1 2 3; do
        gravsim 0 test s --shard $k/3
        cat stdout >>parts
    done
    sort parts | cmp - whole
    same "$(wc -l <stdout)" 1
    gravsim 0 test s --shard 7/7
    for shard in 0/3 4/3 1 a/b 1.5/2; do gravsim 2 test s --shard $shard; done
}

test_the_jobs_in_the_manual_run() {
    scenario levels/a.yaml
    gravsim 0 test levels --update
    mkdir -p tools/gravsim/build
    ln -s "$GRAVSIM" tools/gravsim/build/gravsim
    /usr/bin/python3 - "$ROOT/man/gravsim-test.1.md" >commands <<'END'
import re, sys, yaml
gitlab, github = map(yaml.safe_load, re.findall(r"```text\n(.*?)```", open(sys.argv[1]).read(), re.S)[-2:])
print(gitlab["gravity"]["script"][-1])
print(github["jobs"]["gravity"]["steps"][2]["run"].replace("${{ matrix.shard }}", "1"))
END
    CI_NODE_INDEX=1 CI_NODE_TOTAL=2 exits 0 sh -e commands
    has report.xml levels/a.yaml
    has out/report.xml levels/a.yaml
}

test_junit_and_json_keep_names_as_text() {
    recorded
    local file='s/<b>&"é".yaml'
    printf '%s\n' 'bodies: [{name: "<b>&]]>\x01"}]' 'expect: [{column: y, min: 0}]' >"$file"
    echo 'bodies: [' >s/$'\xff'.yaml
    gravsim 2 test s --junit report/junit.xml --json
    xpath() { xmllint --xpath "$1" report/junit.xml; }
    same "$(xpath 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)')" 311
    same "$(xpath 'string(//testcase[failure]/@name)')" "$file"
    xpath 'string(//failure)' >text
    has text 'for <b>&]]>?'
    same "$(python3 -c 'import json; print(*[t["state"] for t in json.load(open("stdout"))])')" \
        'failed passed error'
}

test_predictions_and_paths_are_judged_and_recorded() {
    cat >a.yaml <<'END'
duration: 6
attractors: [{name: home, shape: sphere, radius: 5}]
bodies:
  - {name: ball, position: [0, 5.5, 0]}
  - {name: guard, position: [5.5, 0, 0], walk: {speed: 4}, seek: {target: [0, -5, 0]}}
shots:
  - {name: up, body: ball, velocity: [0, 5, 0], time: 1}
  - {name: aim, body: ball, velocity: [1, 1, 0], method: line}
expect:
  - {event: shot, with: up, time: 1}
  - {shot: up, event: contact, with: home, from: 1.9, to: 2.1}
  - {shot: up, near: [0, 5.5, 0]}
  - {shot: aim, event: start}
  - {trace: paths, body: guard, column: length, max: 7.9}
  - {trace: paths, body: guard, column: length, min: 7.8, sometime: true}
END
    gravsim 0 test a.yaml --update
    gravsim 0 test a.yaml
    gravsim 1 test a.yaml --set 'shots.up.velocity=[0,6,0]'
    has stdout 'shots.csv differs'
    has stdout "failed: 'contact' of shot up with home happens from 1.9 s up to 2.1 s"
}

test_each_expectation_sees_the_rows_of_its_own_body_or_shot_once() {
    cat >a.yaml <<'END'
duration: 3
obstacles: [{name: floor, shape: plane}]
bodies: [{name: a, position: [0, 1, 0]}, {name: b, position: [3, 9, 0]}]
shots: [{name: a, body: b, velocity: [0, 1, 0]}, {name: b, body: a, velocity: [0, 1, 0]}]
expect:
  - {event: land, count: 2}
  - {event: land, body: a, count: 1, to: 1}
  - {never: land, body: a, from: 1}
  - {event: land, body: b, count: 1, from: 1}
  - {body: a, column: x, equals: 0}
  - {column: x, max: 3}
  - {shot: a, event: start, count: 1}
  - {shot: a, body: b, column: x, equals: 3}
  - {trace: shots, body: a, event: start, count: 1}
  - {trace: shots, event: start, count: 2}
END
    gravsim 0 run a.yaml --no-trace
}

test_the_camera_and_its_measures_are_judged() {
    scenario a.yaml
    local camera=(--no-trace --set 'camera={follow: ball, fov: 50}')
    gravsim 0 run a.yaml "${camera[@]}" --set 'expect=[{trace: camera, column: fov, equals: 50},
        {trace: camera, from: 0, outside: home}, {measure: time_hidden, max: 0}]'
    gravsim 1 run a.yaml "${camera[@]}" --set 'expect=[{measure: time_hidden, min: 1}]'
    has stderr 'time_hidden is at least 1 at the end'
    has stderr 'at 2 s it was 0'
    gravsim 2 check a.yaml "${camera[@]:1}" --set 'expect=[{column: fov, max: 60}]'
    has stderr "did you mean 'trace: camera'"
}

test_run_reports_expectations_and_drops_stale_traces() {
    scenario a.yaml
    gravsim 0 run a.yaml -o run --set "shots=[{body: ball, velocity: [0, 1, 0]}]"
    [ -e run/shots.csv ]
    echo x,y,mine >run/paths.csv
    gravsim 0 run a.yaml -o run
    has stderr 'expectations: 1 of 1 met'
    [ ! -e run/shots.csv ]
    [ -e run/paths.csv ]
    gravsim 1 run a.yaml --no-trace --set duration=0.1
    has stderr 'in the air'
    gravsim 1 run a.yaml --no-trace --set duration=0.1 --json
    same "$(python3 -c 'import json; e = json.load(open("stdout"))["expectations"][0]
print(e["met"], e["line"], e["expected"])')" 'False 4 ball rests on home at the end'
}

run_tests
