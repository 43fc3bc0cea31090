#!/usr/bin/env bash
# What is made of a search: steps, accepted findings, the picture, expectations and lint.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# The manual's level.
write_vault() {
    awk '/^```/ { inside = $0 == "```yaml" && !seen++; next } inside' "$ROOT/man/gravsim-explore.1.md" >vault.yaml
}

# Two pits in one floor, one on each side of a walled causeway.
write_pits() {
    cat >pits.yaml <<'END'
obstacles:
  - {name: floor, shape: cube, size: [22, 1, 4], position: [0, -4.5, 0]}
  - {name: top, shape: cube, size: [10, 4, 4], position: [0, -2, 0]}
zones: [{name: world, shape: cube, size: [22, 30, 4], on_leave: {velocity: [0, 0, 0]}}]
goals: [{name: star, shape: sphere, radius: 0.5, position: [2, 0.5, 1]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
END
}

# from_json EXPRESSION: of `it`, the JSON in stdout.
from_json() {
    python3 -c "import json; it = json.load(open('stdout')); print($1)"
}

test_the_route_is_told_in_steps() {
    gravsim 0 explore "$ROOT/tests/explore/places/lift.yaml" --json
    from_json '"\n".join(step["text"] for step in it["targets"][0]["steps"])' >steps
    has steps ' s for '
    has steps 'jump to lift'
    has steps 'ride lift for'
    same "$(tail -1 steps)" 'reach star'
    same "$(from_json '(lambda t: t["steps"][t["tightest"]]["forgives"]["window"] ==
        min(s["forgives"]["window"] or 99 for s in t["steps"] if s["forgives"]))(it["targets"][0])')" True
}

# Going for the nearest coin each time would leave d for last, and walk nearly twice as far.
write_coins() {
    cat >coins.yaml <<'END'
obstacles: [{name: floor, shape: plane}]
templates: {coin: &coin {shape: sphere, radius: 0.3, on_enter: {collect: coins}}}
zones:
  - {<<: *coin, name: a, position: [1, 0.5, 0]}
  - {<<: *coin, name: b, position: [3.5, 0.5, 1]}
  - {<<: *coin, name: c, position: [9, 0.5, 0]}
  - {<<: *coin, name: d, position: [-6, 0.5, -2]}
  - {name: lock, shape: sphere, radius: 0.5, position: [14, 0.5, 0], needs: {coins: 4}, on_enter: {enable: star}}
goals: [{name: star, shape: sphere, radius: 0.5, position: [16, 0.5, 0], enabled: false}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
END
}

test_pickups_are_taken_in_a_good_order() {
    write_coins
    gravsim 0 explore coins.yaml --json
    same "$(from_json '*[s["text"][-1] for s in it["targets"][-1]["steps"] if s["action"] == "collect"]')" 'd a b c'
}

test_a_lock_that_never_opens_is_named() {
    write_coins
    gravsim 1 explore coins.yaml --set zones.lock.needs.coins=5
    has stdout "'lock' needs 5 of 'coins', but the level has 4"
    gravsim 1 explore coins.yaml --json --set 'zones.d.position=[-6, 9, 0]'
    same "$(from_json '[f["cause"] for f in it["findings"]]')" "[None, \"'lock' needs 4 of 'coins', but the search collected 3\"]"
}

test_an_offer_covers_its_finding_alone_and_outlasts_edits() {
    write_pits
    local escapes='{kind: escape}' offer moved=(--set 'bodies.hero.position=[-3, 0.5, 1]' --set bodies.hero.walk.speed=4)
    gravsim 1 explore pits.yaml --json --set "explore.accept=[$escapes]"
    same "$(from_json '[f["kind"] for f in it["findings"]]')" "['soft_lock', 'soft_lock']"
    offer=$(from_json '[f["accept"] for f in it["findings"] if f["x"] > 0][0]')
    gravsim 1 explore pits.yaml --json --set "explore.accept=[$escapes, $offer]" "${moved[@]}"
    same "$(from_json '[f["x"] < 0 for f in it["findings"]]')" '[True]'
    lacks stderr 'matches no finding'
    # With that pit filled in, the entry is stale, and does not pass to the other.
    gravsim 1 explore pits.yaml --set "explore.accept=[$escapes, $offer]" \
        --set 'obstacles.top.size=[16, 4, 4]' --set 'obstacles.top.position=[3, -2, 0]'
    has stdout soft_lock
    has stderr "this entry of 'accept' matches no finding"
}

test_accepted_findings_do_not_fail() {
    write_pits
    echo 'explore: {accept: [{kind: escape}, {kind: soft_lock, with: [floor], reason: a trap}]}' >>pits.yaml
    gravsim 0 explore pits.yaml
    lacks stdout soft_lock
    has stdout ' accepted).'
    gravsim 0 explore pits.yaml --all
    has stdout 'accepted  pits.yaml:7:36: a trap'
    gravsim 0 run pits.yaml --no-trace --set 'expect=[{no_finding: any}]'
    gravsim 2 explore pits.yaml --set 'explore.accept=[{kind: crush, with: [flor]}]'
    has stderr "did you mean 'floor'"
    gravsim 2 explore pits.yaml --set 'explore.accept=[{kind: skip, at: [0, 0, 0]}]'
}

test_the_picture_shows_each_kind_of_ground() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    write_pits
    gravsim 1 explore pits.yaml -o found
    xmllint --noout found/reach.svg
    has found/reach.svg 'can be reached'
    has found/reach.svg 'no way out'
    lacks found/reach.svg 'out of reach'
    gravsim 1 explore pits.yaml -o found --set 'bodies.hero.position=[8, -3.5, 0]'
    has found/reach.svg 'out of reach'
    echo mine >found/reach.svg
    gravsim 2 explore pits.yaml -o found
    same "$(cat found/reach.svg)" mine
}

test_a_sweep_finds_the_jump_that_skips_the_lock() {
    write_vault
    gravsim 0 sweep vault.yaml --vary bodies.hero.walk.jump_height=2:4:0.5
    same "$(cells stdout solvable | xargs)" '1 1 1 1 1'
    same "$(cells stdout locked | xargs)" '1 1 0 0 0'
}

test_a_failed_test_tells_the_way_and_leaves_its_inputs() {
    write_vault
    local higher=(--set bodies.hero.walk.jump_height=4)
    gravsim 0 test --update vault.yaml
    gravsim 1 test vault.yaml --junit report.xml "${higher[@]}"
    has report.xml 'star cannot be reached without entering lock'
    has report.xml 'reach star; the inputs are in out/test/vault/expect_2.csv'
    gravsim 0 run vault.yaml --no-trace "${higher[@]}" --set bodies.hero.inputs=out/test/vault/expect_2.csv \
        --set 'expect=[{event: goal}, {never: enter, with: lock}]'
    gravsim 0 test vault.yaml
    [ ! -e out/test/vault/expect_2.csv ]
}

test_a_search_that_is_cut_short_proves_no_negative() {
    write_vault
    local expectation
    for expectation in '{unreachable: star}' '{no_finding: crush}'; do
        gravsim 1 run vault.yaml --no-trace --set zones.key.enabled=false --set "expect=[$expectation]" --set explore.budget=100
        has stderr 'raise explore.budget'
        gravsim 0 run vault.yaml --no-trace --set zones.key.enabled=false --set "expect=[$expectation]"
    done
    gravsim 1 run vault.yaml --no-trace --set zones.key.enabled=false
    has stderr "the search found no way to 'star'"
    gravsim 0 run vault.yaml --no-trace --set 'expect=[{reachable: key, without: lock}]'
}

test_bad_expectations_are_refused() {
    write_vault
    gravsim 2 run vault.yaml --no-trace --set 'expect=[{reachable: lock}]'
    has stderr "the zone 'lock' is no pickup"
    gravsim 2 check vault.yaml --set 'expect=[{reachable: star, time: 1}]'
    gravsim 2 check vault.yaml --set 'expect=[{never: goal, without: lock}]'
    gravsim 2 run vault.yaml --no-trace --set 'bodies=[{position: [0, 1, 0]}]'
    has stderr 'needs a character'
}

test_lint_explores_for_goals() {
    cat >high.yaml <<'END'
obstacles: [{shape: plane}]
goals: [{name: star, shape: sphere, radius: 1, position: [10, 20, 0]}]
bodies: [{position: [0, 0.5, 0], walk: {jump_height: 2}}]
END
    gravsim 1 lint high.yaml
    has stdout "high.yaml:2:9: unreachable_target: the goal 'star'"
    has stdout 'misses by 16.50 m'
    gravsim 0 lint high.yaml --set lint.jump_height=19
    gravsim 0 lint high.yaml --set lint.reach=false
    gravsim 0 lint high.yaml --set 'lint.accept=[{kind: unreachable_target, with: [star]}]'
    gravsim 0 lint high.yaml --set 'explore.accept=[{kind: unreached, with: [star]}]'
    gravsim 0 lint high.yaml --set explore.budget=10
    has stderr 'reach was not judged'
}

test_a_solid_that_stops_a_launch_is_named() {
    cat >roof.yaml <<'END'
obstacles:
  - {name: floor, shape: plane}
  - {name: roof, shape: cube, size: [6, 1, 6], position: [4, 5, 0]}
  - {name: ledge, shape: cube, size: [4, 1, 4], position: [4, 20, -4]}
zones: [{name: pad, shape: sphere, radius: 1, position: [4, 0.5, 0], on_enter: {launch: {via: [[4, 22, 0]], to: [4, 22, -4], duration: 1}}}]
goals: [{name: star, shape: sphere, radius: 1, position: [4, 21, -4]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
END
    gravsim 1 explore roof.yaml --json
    same "$(from_json 'it["findings"][0]["cause"]')" "'roof' is in the way of the launch from 'pad'"
    gravsim 1 explore roof.yaml --json --set obstacles.roof.enabled=false --set goals.star.position.y=30
    lacks stdout 'in the way'
}

test_a_route_to_a_pickup_leaves_out_a_key_that_it_does_not_need() {
    cat >coin.yaml <<'END'
obstacles:
  - {name: floor, shape: plane}
  - {name: step, shape: cube, size: [2, 1.5, 2], position: [-4, 0.75, 0]}
  - {name: tower, shape: cube, size: [2, 3, 2], position: [-6, 1.5, 0]}
  - {name: door, shape: cube, size: 1, position: [0, 0.5, 5]}
zones:
  - {name: key, shape: sphere, radius: 1, position: [6, 0.5, 0], on_enter: {collect: keys}}
  - {name: lock, shape: sphere, radius: 1, position: [0, 0.5, 3], needs: {keys: 1}, on_enter: {disable: door}}
  - {name: coin, shape: sphere, radius: 0.3, position: [-6, 5, 0], on_enter: {collect: coins}}
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
END
    gravsim 0 explore coin.yaml --json
    from_json '[step["text"] for step in it["targets"][1]["steps"]]' >steps
    has steps 'collect coin'
    lacks steps key
}

test_a_launcher_on_the_ground_is_walked_into() {
    cat >pad.yaml <<'END'
attractors:
  - {name: yard, shape: quad, size: [16, 16]}
  - {name: pier, shape: quad, size: [24, 4], position: [24, 0, 0]}
  - {name: moon, shape: sphere, radius: 4, position: [0, 40, 0], priority: 1, range: {max: 6}}
zones:
  - {name: key, shape: sphere, radius: 1, position: [33, 0.5, 0], on_enter: {collect: keys}}
  - {name: pad, shape: sphere, radius: 1, position: [-5, 0.5, 0], needs: {keys: 1},
     on_enter: {launch: {to: [0, 34, 0], duration: 2}}}
goals: [{name: flag, shape: sphere, radius: 1, position: [0, 44.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
END
    gravsim 0 explore pad.yaml
    has stdout 'fly by pad to moon'
    lacks stdout 'jump by pad'
}

run_tests
