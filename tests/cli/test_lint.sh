#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# block LANGUAGE N: the Nth such block of the manual page.
block() {
    awk -v start='```'"$1" -v wanted="$2" '/^```/ { inside = $0 == start && ++seen == wanted; next } inside' \
        "$ROOT/man/gravsim-lint.1.md"
}

# fields KEY...: those of each finding in stdout, as Python prints them.
fields() {
    python3 -c 'import json, sys; print([[each[key] for key in sys.argv[1:]] for each in json.load(open("stdout"))])' "$@"
}

test_the_finding_in_the_manual() {
    block yaml 1 >floors.yaml
    gravsim 1 lint floors.yaml
    same "$(cat stdout)" "$(block text 2)"
    same "$(cat stderr)" 'floors.yaml: 1 finding'
    gravsim 0 probe floors.yaml --at "$(awk '$1 == "at" { print $2 }' stdout)"
    near "$(cells stdout gy)" -18.6 0.3
    gravsim 0 lint floors.yaml --set attractors.west.group=floor --set attractors.east.group=floor
    same "$(cat stdout stderr)" 'floors.yaml: clean'
}

test_json() {
    block yaml 1 >floors.yaml
    gravsim 1 lint floors.yaml --json --precision 0
    same "$(fields kind file line x attractors body accepted)" \
        "[['seam', 'floors.yaml', 3, 0.0, ['west', 'east'], None, False]]"
    gravsim 0 lint floors.yaml --json --set gravity.cutoff=1
    same "$(cat stdout)" '[]'
}

test_the_offered_line_accepts_a_finding_whatever_the_names() {
    block yaml 1 | sed 's/west/"a, \\"b\\" [é]"/; s/name: east, //' >odd.yaml
    gravsim 1 lint odd.yaml
    sed -n 's/^  if meant  //p' stdout >>odd.yaml
    gravsim 0 lint odd.yaml
    same "$(cat stdout stderr)" 'odd.yaml: clean (1 accepted)'
}

test_accepted_findings_show_on_request() {
    block yaml 2 >flip.yaml
    gravsim 0 lint flip.yaml --all
    has stdout 'flip.yaml:8:7: the room where one walks on the ceiling'
    gravsim 0 lint flip.yaml --all --json
    same "$(fields accepted zones)" "[[True, ['flip']]]"
    gravsim 0 lint flip.yaml --set zones.flip.invert=false
    has stderr "flip.yaml:8:7: note: this entry of 'accept' matches no finding"
}

test_mistakes_in_accept_are_refused() {
    block yaml 2 | sed 's/with: \[flip/with: [flipp/' >name.yaml
    gravsim 2 lint name.yaml
    has stderr "name.yaml:8:"
    has stderr "did you mean 'flip'"
    block yaml 2 | sed 's/gravity_jump/gravity_jmup/' >kind.yaml
    gravsim 2 lint kind.yaml
    has stderr "did you mean 'gravity_jump'"
}

test_bodies_that_a_search_must_step_count_against_its_budget() {
    cat >litter.yaml <<'END'
obstacles: [{shape: cube, size: [20, 1, 20], position: [0, -0.5, 0]}]
zones: [{name: coin, shape: sphere, radius: 1, position: [0, 20, 0], on_enter: {collect: coins}}]
bodies:
  - {name: hero, position: [0, 0.5, 0], walk: {}}
  - {count: 60, position: {random: [[-9, 0.5, -9], [9, 0.5, 9]]}}
explore: {budget: 60000}
END
    gravsim 0 lint litter.yaml
    has stderr 'reach was not judged'
    gravsim 1 lint litter.yaml --set zones.coin.for=hero
    has stdout unreachable_target
}

test_a_long_list_is_cut_short() {
    echo 'attractors:' >many.yaml
    seq -f '  - {shape: sphere, radius: 1, factor: 0, position: [%g0, 0, 0]}' 25 >>many.yaml
    gravsim 1 lint many.yaml
    same "$(grep -c ': never_counts:' stdout)" 20
    has stdout 'and 5 more of the kind never_counts'
    gravsim 1 lint many.yaml --all
    same "$(grep -c ': never_counts:' stdout)" 25
}

test_a_chosen_time() {
    block yaml 1 | sed 's/position: \[5, -0.5, 0\]/position: [65, -0.5, 0], motion: {velocity: [-1, 0, 0]}/' >dock.yaml
    gravsim 0 lint dock.yaml
    gravsim 1 lint dock.yaml --time 60
    has stdout ' at time 60'
}

test_the_picture() {
    block yaml 1 >floors.yaml
    gravsim 1 lint floors.yaml -o floors.svg --view top
    has floors.svg 'floors: 1 finding'
    has floors.svg seam
    gravsim 2 lint floors.yaml -o floors.jpg
    same "$(cat stdout)" ''
}

test_every_example_is_clean_or_says_why_not() {
    local scenario count=0
    while IFS= read -r scenario; do
        "$GRAVSIM" lint "$scenario" --all --json >stdout 2>stderr || fail "$(cat stdout stderr)"
        lacks stdout '"reason": null'
        lacks stderr 'matches no finding'
        count=$((count + 1))
    done < <(find "$ROOT/scenarios" -name '*.yaml')
    [ $count -ge 10 ] || fail "only $count examples were found"
}

test_a_planet_that_takes_a_double_jump_is_reached() {
    cat >level.yaml <<'END'
attractors:
  - {name: home, shape: sphere, radius: 5}
  - {name: moon, shape: sphere, radius: 5, position: [0, 18, 0]}
bodies: [{name: hero, position: [5.5, 0, 0], walk: {jump_height: 1.5}}]
navigation: {}
END
    gravsim 1 lint level.yaml
    has stdout "'moon' is unreachable"
    "$GRAVSIM" lint level.yaml --set bodies.hero.walk.air_jumps=2 >stdout || [ $? = 1 ]
    lacks stdout unreachable
}

run_tests
