#!/usr/bin/env bash
# Scripts play whole levels unchanged at any speed and tick rate, and say why when they cannot.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

LEVELS=$ROOT/tests/script/levels

# plays LEVEL SPEEDS RATES
plays() {
    local speeds=$2 rates=$3
    [ -z "${SCRIPT_SWEEP:-}" ] || speeds=4:9:0.25 rates=30,60,144
    "$GRAVSIM" sweep "$1" --vary "bodies.hero.walk.speed=$speeds" --vary "rate=$rates" >rows 2>stderr || true
    same "$1: $(cells rows passed | sort -u | xargs)" "$1: 1"
}

test_the_showcase_is_played_slowly_and_fast() {
    plays "$ROOT/scenarios/star_road.yaml" 4 30
    [ -n "${SCRIPT_SWEEP:-}" ] || plays "$ROOT/scenarios/star_road.yaml" 9 144
}

test_every_kind_of_level_is_played() {
    local level
    for level in "$LEVELS"/*.yaml; do
        plays "$level" 4,9 30
    done
}

test_a_jump_leaves_a_crumbling_stone_in_time() {
    plays "$LEVELS/among_bodies.yaml" 5,6.25 60
}

test_a_step_that_cannot_be_done_fails_everywhere() {
    cat >locked.yaml <<'END'
duration: 5
obstacles:
  - {name: hall, shape: cube, size: [20, 1, 4], position: [0, -0.5, 0]}
  - {name: door, shape: cube, size: [1, 20, 40], position: [4, 0, 0]}
zones: [{name: lock, shape: cube, size: 2, position: [2, 1, 0], needs: {keys: 1}, on_enter: {disable: door}},
        {name: key, shape: sphere, radius: 1, position: [-8, 1, 0], on_enter: {collect: keys}}]
bodies:
  - name: hero
    position: [0, 0.5, 0]
    script:
      - go_to: lock
      - go_to: [8, 0, 0]
END
    local why="no way there; 'lock' needs keys: 1, and there are 0"
    gravsim 1 run locked.yaml --no-trace
    has stderr "locked.yaml:12:9: failed: step 2 of hero's script, go_to: [8, 0, 0]"
    has stderr "$why"
    has stderr "at 5 s hero was at [1."
    gravsim 1 run locked.yaml --no-trace --json
    has stdout "$why"
    same "$(python3 -c 'import json
run = json.load(open("stdout"))
print(run["failures"], run["expectations"][0]["line"], run["scripts"][0]["steps_done"])')" '1 12 1'
    gravsim 1 test --update locked.yaml --junit results.xml
    has results.xml '1 script failed'
    has results.xml "$why"
    gravsim 1 test locked.yaml --set 'expect=[event: crush, event: launch]'
    has stdout '1 script failed; 2 expectations failed'
    [ ! -e locked.golden ] || fail 'a failed script was recorded as the truth'
    gravsim 0 run locked.yaml --no-trace --set duration=9 --set 'bodies.hero.script=[go_to: key, go_to: [8, 0, 0]]'
    has stderr 'script of hero: finished at'
}

# Two planets, with a launcher that takes the keys in $1.
launcher() {
    cat <<END
attractors:
  - {name: home, shape: sphere, radius: 10, range: {max: 9}}
  - {name: far, shape: sphere, radius: 5, position: [60, 0, 0], range: {max: 9}}
zones:
  - {name: star, shape: sphere, radius: 1, position: [0, 11, 0], on_enter: {launch: {to: [60, 7, 0], duration: 2}}, $1}
  - {name: key, shape: sphere, radius: 1, position: [${2:-0}, -6, 8], on_enter: [{collect: keys}, {enable: star}]}
bodies: [{name: hero, position: [10.5, 0, 0], walk: {}}]
lint: {reach: true}
END
}

test_path_takes_a_launcher_that_would_act() {
    launcher 'once: true' >level.yaml
    gravsim 0 path level.yaml --from hero --to 60,-5,0
    same "$(cells stdout teleporter | xargs)" star
    same "$(cells stdout planet | uniq | xargs)" 'home far'
    near "$(cells stdout length | tail -n 1)" "$(python3 -c 'print(3.14159 * 10)')" 0.5
    local keys
    for keys in 'enabled: false' 'needs: {keys: 1}' 'for: [other]'; do
        launcher "$keys" | sed 's/^bodies: \[/&{name: other}, /' >level.yaml
        gravsim 1 path level.yaml --from hero --to 60,-5,0
    done
}

test_path_keeps_out_of_a_hazard() {
    gravsim 0 path "$LEVELS/lava_maze.yaml" --from hero --to 8,0,0
    near "$(cells stdout z | sort -g | tail -n 1)" 3.38 0.05
    gravsim 1 path "$LEVELS/lava_maze.yaml" --from hero --to 15,0,0
    gravsim 0 path "$LEVELS/lava_maze.yaml" --from hero --to 15,0,0 --jumps
}

test_lint_takes_a_launcher_that_can_be_unlocked() {
    local keys
    for keys in 'once: true' 'enabled: false' 'needs: {keys: 1}'; do
        launcher "$keys" >level.yaml
        gravsim 0 lint level.yaml
    done
    launcher 'needs: {keys: 2}' >level.yaml
    gravsim 1 lint level.yaml
    has stdout "unreachable_planet"
    launcher 'needs: {keys: 1}' 60 >level.yaml
    gravsim 1 lint level.yaml
    has stdout "unreachable_planet"
}

test_a_lock_is_not_blamed_for_its_own_key() {
    cat >high.yaml <<'END'
duration: 1
obstacles: [{name: floor, shape: cube, size: [9, 1, 9], position: [0, -0.5, 0]}]
zones:
  - {name: key, shape: sphere, radius: 0.5, position: [0, 20, 0], on_enter: {collect: keys}}
  - {name: lock, shape: sphere, radius: 1, position: [3, 0, 0], needs: {keys: 1}, on_enter: {checkpoint: true}}
bodies: [{name: hero, position: [0, 0.5, 0], script: [go_to: key]}]
END
    gravsim 1 run high.yaml --no-trace
    has stderr 'no way there'
    lacks stderr needs
}

test_sheets_that_pull_are_jumped_between_and_launched_from() {
    cat >sheets.yaml <<'END'
duration: 15
attractors:
  - {name: yard, group: ground, shape: quad, size: [8, 8]}
  - {name: pier, group: ground, shape: quad, size: [8, 4], position: [12, 0, 0]}
  - {name: moon, shape: sphere, radius: 4, position: [12, 40, 0], priority: 1, range: {max: 6}}
zones:
  - {name: pad, shape: sphere, radius: 1, position: [13, 0.5, 0], on_enter: {launch: {to: [12, 34, 0], duration: 1}}}
bodies: [{name: hero, position: [0, 0.5, 0], script: [go_to: moon]}]
expect: [{event: land, with: pier}, {standing_on: moon}]
END
    gravsim 0 run sheets.yaml --no-trace
}

run_tests
