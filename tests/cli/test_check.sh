#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"
# shellcheck source=tests/scenario/models.sh
. "$ROOT/tests/scenario/models.sh"

# uses MODEL [SHAPE]
uses() {
    echo "attractors: [{name: it, shape: ${2:-concave_mesh}, file: '$1'}]" >it.yaml
}

is_the_cube() {
    uses "$@"
    same "$1 $(closest it.yaml -3,2,2)" "$1 -1.000,1.000,1.000 0"
    same "$1 $(closest it.yaml 0.9,0,0)" "$1 1.000,0.000,0.000 1"
}

# assimp 5.2.5 writes binary FBX that is malformed, so only its text form is here.
every_format() {
    cube_obj >cube.obj
    convert cube.obj text.stl stl
    convert cube.obj binary.stl stlb
    convert cube.obj cube.gltf gltf2
    convert cube.obj cube.glb glb2
    convert cube.obj text.fbx fbxa
    echo cube.obj text.stl binary.stl cube.gltf cube.glb text.fbx >formats
}

test_every_file_is_reported() {
    echo 'bodies: [{name: a}]' >good.yaml
    printf 'bodies:\n  - {raduis: 1}\n' >bad.yaml
    gravsim 2 check bad.yaml missing.yaml . good.yaml --json
    has stderr "bad.yaml:2:6: unknown body key 'raduis'; did you mean 'radius'?"
    has stderr 'missing.yaml: cannot be opened'
    has stderr '.: cannot be read: Is a directory'
    has stderr 'good.yaml: ok, 1 body'
    same "$(grep -c '"ok": false' stdout)" 3
}

# The message quotes 80 bytes of the value, which ends within a character.
test_json_has_text_that_is_not_utf8() {
    echo "rate: $(printf '月%.0s' {1..30})" >$'caf\xe9.yaml'
    gravsim 2 check $'caf\xe9.yaml' --json
    has stdout $'"file": "caf\xef\xbf\xbd.yaml"'
    has stdout "must be a number, not '月月"
}

test_each_model_has_its_own_conventions() {
    cube_obj >a.obj
    cube_obj >b.obj
    echo '{models: [{file: a.obj, unit: 3}, {file: b.obj, unit: 0.5}, {file: ./a.obj, unit: 2}], attractors: [
        {shape: concave_mesh, file: a.obj}, {shape: concave_mesh, file: b.obj, position: [100, 0, 0]}]}' >two.yaml
    same "$(closest two.yaml 5,0,0)" '2.000,0.000,0.000 0'
    same "$(closest two.yaml 105,0,0)" '100.500,0.000,0.000 0'
}

test_utf16_as_windows_saves_it() {
    printf 'bodies: [{name: héros}]\r\n' | iconv -f UTF-8 -t UTF-16 >wide.yaml
    gravsim 0 check wide.yaml --set bodies.héros.radius=2
}

test_files_past_the_size_limits() {
    truncate -s 257M large.yaml
    gravsim 2 check large.yaml
    has stderr 'larger than the limit of 256 MB'
    truncate -s 1025M large.obj
    uses large.obj
    gravsim 2 check it.yaml
    has stderr 'large.obj: the file is larger than the limit of 1024 MB'
}

test_every_format_gives_the_same_cube() {
    every_format
    for model in $(<formats); do is_the_cube "$model"; done
    is_the_cube cube.obj convex_mesh
}

test_truncated_and_empty_models_are_named() {
    export ASAN_OPTIONS=detect_leaks=0 # assimp leaks when it gives up on an FBX file
    every_format
    for model in $(<formats); do
        size=$(wc -c <"$model")
        uses "cut-$model"
        for kept in 0 9 $((size / 2 + 2)) $((size * 9 / 10)); do
            head -c $kept "$model" >"cut-$model"
            gravsim 2 check it.yaml
            has stderr "it.yaml:1:52: "
            has stderr "'cut-$model'"
        done
    done
}

test_files_that_are_not_models() {
    printf 'ply\nformat ascii 1.0\nelement vertex 3\n' | tee cut.ply cut.glb cut.obj cut.stl >cut.fbx
    printf 'version https://git-lfs.github.com/spec/v1\n' >pointer.glb
    printf 'v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n' >nan.obj
    printf 'v 0 0 0\nv 1 0 0\nf 1 2 3\n' >short.obj
    for model in cut.* nan.obj short.obj missing.obj pointer.glb; do
        uses "$model"
        gravsim 2 check it.yaml
        has stderr "'$model'"
    done
    has stderr 'git lfs pull'
}

test_obj_as_people_save_it() {
    { printf '\xef\xbb\xbf' && cube_obj; } >mark.obj
    cube_obj | sed 's/$/\r/' >crlf.obj
    cube_obj | tr '\n' '\r' >cr.obj
    cube_obj | sed 's/^/  /; s/ /\t/3' >indented.obj
    cube_obj | sed 's/$/ # note/' >notes.obj
    cube_obj | head -c -1 >unended.obj
    { echo 'mtllib missing.mtl' && cube_obj; } >UPPER.OBJ
    for model in *.obj UPPER.OBJ; do is_the_cube "$model"; done
}

test_an_open_mesh_is_noted() {
    cube_obj | head -n -1 >open.obj
    uses open.obj
    gravsim 0 check it.yaml
    has stderr '4 boundary edges'
}

test_includes_add_up_and_items_are_amended() {
    mkdir -p levels/art
    cube_obj >levels/art/cube.obj
    echo 'gravity: {g: 5, direction: [1, 0, 0]}' >levels/rules.yaml
    cat >levels/level.yaml <<'END'
include: rules.yaml
attractors: [{name: box, shape: concave_mesh, file: art\cube.obj}]
bodies: [{name: hero, position: [0, 5, 0]}]
END
    cat >test.yaml <<'END'
attractors:
  - {name: moon, shape: sphere, radius: 1, position: [0, 50, 0], range: {max: 1}}
  - {name: box, position: [0, 1, 0], range: {max: 9}}
gravity: {g: 2}
include: [levels/level.yaml, levels/rules.yaml]
END
    gravsim 0 check test.yaml
    has stderr '2 attractors, 1 body'
    same "$(closest test.yaml 0,5,0)" '0.000,2.000,0.000 0'
    same "$(closest test.yaml 0,5,0 --set attractors.box.scale=2)" '0.000,3.000,0.000 0'
    gravsim 0 probe test.yaml --at 0,30,0
    same "$(cells stdout gx)" 2.000000
    gravsim 2 check test.yaml --set attractors.box.node=x
    has stderr "'levels/art/cube.obj' has no node"
}

# Past its first thousand items, a section is held in a packed form.
test_the_far_end_of_a_long_list_reads_like_the_start() {
    {
        echo 'attractors:'
        seq 1500 | sed 's/.*/  - {name: p&, shape: sphere, radius: 1, position: [&0, 0, 0]}/'
        echo '  - &last {shape: cube, size: 2, position: [0, 50, 0]}'
        printf '  - name: "null"\n    <<: *last\n    position: [0, 90, 0]\n'
        printf '  - name: block\n    shape: sphere\n    radius: 2\n    position: {y: 200}\n'
    } >long.yaml
    same "$(closest long.yaml 14000,5,0)" '14000.000,1.000,0.000 0'
    same "$(closest long.yaml 0,80,0)" '0.000,89.000,0.000 0'
    same "$(closest long.yaml 0,210,0)" '0.000,202.000,0.000 0'
    same "$(closest long.yaml 14000,5,0 --set attractors.p1400.radius=2)" '14000.000,2.000,0.000 0'
    echo '{include: long.yaml, attractors: [{name: p1400, radius: 3}]}' >amended.yaml
    same "$(closest amended.yaml 14000,5,0)" '14000.000,3.000,0.000 0'
    sed -i 's/radius: 2/radius: -2/' long.yaml
    gravsim 2 check long.yaml
    has stderr "long.yaml:1508:13: 'radius' must be above 0"
}

test_faults_in_includes_are_placed() {
    echo 'include: [b.yaml]' >a.yaml
    printf 'rate: 30\ninclude: ./a.yaml\n' >b.yaml
    gravsim 2 check a.yaml
    has stderr "b.yaml:2:10: including './a.yaml' makes a cycle"
    echo 'include: b.yaml' >b.yaml
    gravsim 2 check b.yaml
    has stderr cycle
    printf 'rate: 30\nbodies: [{raduis: 1}]\n' >b.yaml
    gravsim 2 check a.yaml
    has stderr 'b.yaml:2:11: unknown body key'
    rm b.yaml
    gravsim 2 check a.yaml
    has stderr "a.yaml:1:11: cannot open 'b.yaml'"
    echo 'bodies: [{name: twin}]' | tee b.yaml >c.yaml
    echo 'include: [b.yaml, c.yaml]' >a.yaml
    gravsim 2 check a.yaml
    has stderr "c.yaml:1:17: another body is already named 'twin'"
}

run_tests
