#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"
# shellcheck source=tests/scenario/models.sh
. "$ROOT/tests/scenario/models.sh"

# validate FILE...: a line for each file that Python's jsonschema refuses.
validate() {
    /usr/bin/python3 -c 'import jsonschema, yaml' 2>/dev/null || skip 'python3 lacks jsonschema or yaml'
    "$GRAVSIM" schema >schema.json
    /usr/bin/python3 - "$@" <<'END'
import json, sys, jsonschema, yaml
schema = json.load(open("schema.json"))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in sys.argv[1:]:
    error = jsonschema.exceptions.best_match(validator.iter_errors(yaml.safe_load(open(path))))
    if error:
        print(path, error.json_path, error.message[:200])
END
}

test_shipped_and_imported_scenarios_are_valid() {
    gltf 0,1 '{"mesh": 0}, {"extras": {"role": "body"}}' >level.gltf
    gravsim 0 import level.gltf --up z --unit cm -o level.yaml
    cat >forms.yaml <<'END'
$schema: schema.json
x-note: anything
include: level.yaml
gravity: {cutoff: .inf, g: 1e1}
attractors:
  - {name: "nodes[0]", factor: {default: 1, ghost: 0}, disable: [], range: [0, 5]}
  - {name: no, count: 2, shape: {choose: [cone, cylinder]}, radius: {random: [1, 2]}, height: 1,
     position: {random_radius: 9}, scale: 2}
END
    gravsim 0 check forms.yaml
    mapfile -t shipped < <(find "$ROOT/scenarios" -name '*.yaml')
    validate level.yaml forms.yaml "${shipped[@]}" >refused
    same "$(cat refused)" ''
}

test_what_the_loader_refuses_the_schema_does() {
    local count=0 line
    while read -r line; do
        count=$((count + 1))
        echo "$line" >"bad$count.yaml"
        gravsim 2 check "bad$count.yaml"
    done <<'END'
gravty: {g: 1}
gravity: {g: -1}
gravity: {between: sometimes}
attractors: [{radius: 1}]
attractors: [{shape: sphere}]
attractors: [{shape: sphere, radius: 1, size: 2}]
attractors: [{shape: quad, size: [1, 2, 3]}]
attractors: [{shape: plane, solid: flase}]
attractors: [{shape: plane, motion: {keys: [{position: [0, 0, 0]}]}}]
bodies: [{position: [0, 1]}]
bodies: [{position: {x: 1, w: 2}}]
bodies: [{count: 1.5}]
bodies: [{radius: 1.5m}]
bodies: {name: a}
zones: [{shape: plane, on_enter: {launch: {to: [0, 0, 0]}}}]
zones: [{shape: plane, on_leave: [{colect: keys}]}]
END
    validate bad*.yaml >refused
    same "$(wc -l <refused)" $count
}

test_every_key_is_described() {
    validate
    exits 0 /usr/bin/python3 - <<'END'
import json
def check(schema):
    for key, value in schema.get("properties", {}).items():
        assert "$ref" in value or value["description"].endswith("."), key
        check(value)
    for inner in schema.get("anyOf", []) + ([schema["items"]] if "items" in schema else []):
        check(inner)
schema = json.load(open("schema.json"))
check(schema)
check(schema["definitions"]["shape"])
assert schema["properties"]["gravity"]["anyOf"][0]["properties"]["g"]["default"] == 9.81
END
}

# What Bash offers for the last word.
offers() {
    bash -c '. ./completions; COMP_WORDS=(gravsim "$@") COMP_CWORD=$#; _gravsim; echo "${COMPREPLY[*]}"' - "$@"
}

test_bash_completions() {
    "$GRAVSIM" schema --completions bash >completions
    same "$(offers s)" 'sweep schema'
    same "$(offers help imp)" import
    same "$(offers sweep a.yaml --s)" '--samples --seed --shard --set'
    same "$(offers import --up '')" 'y z'
    same "$(offers import --up = '')" 'y z'
    same "$(offers run sc)" ''
}

# Types a line and a tab at a real zsh, and gives what the line has become.
zsh_completes() {
    timeout 20 zsh -f -s "$1" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'gravsim() { echo "${(j: :)@}" >line; exit }'
zpty -w shell "gravsim $1"$'\t'
while zpty -r shell output; do :; done
END
    cat line
}

test_zsh_completions() {
    command -v zsh >/dev/null || skip 'zsh is not installed'
    "$GRAVSIM" schema --completions zsh >_gravsim
    touch moon.yaml
    same "$(zsh_completes $'swe\tmo\t--meas')" 'sweep moon.yaml --measure'
    same "$(zsh_completes 'schema --completions b')" 'schema --completions bash'
}

run_tests
