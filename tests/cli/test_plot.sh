#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

drop() {
    cat >drop.yaml <<'END'
duration: 2
attractors: [{name: home, shape: sphere, radius: 5, range: {max: 9}}]
bodies: [{name: ball, position: [0, 9, 0], velocity: [3, 0, 0]}]
END
}

# shows FILE TEXT...: the file is well-formed, and each text stands in it on its own.
shows() {
    local text
    xmllint --noout "$1"
    xmllint --xpath '//*[local-name() = "text"]//text()' "$1" |
        sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g; s/\xe2\x80\x8b//g' >texts
    for text in "${@:2}"; do
        grep -qxF -- "$text" texts || fail "$1 does not show '$text': $(cat texts)"
    done
}

# A folder with a gnuplot that runs the given commands.
mock_gnuplot() {
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$1" >bin/gnuplot
    chmod +x bin/gnuplot
}

test_run_draws_the_trajectories() {
    drop
    gravsim 0 run drop.yaml -o out
    shows out/trajectories.svg 'drop: trajectories' home ball range rest 'x (m)' 'y (m)'
    gravsim 0 run drop.yaml -o none --no-trace
    [ ! -e none ] || fail "--no-trace wrote something"
}

test_without_gnuplot_the_traces_are_written_and_no_old_picture_stays() {
    drop
    gravsim 0 run drop.yaml -o out
    cp out/trajectories.svg out/shots.svg
    echo mine >out/camera.svg
    exits 0 env PATH=/nowhere "$GRAVSIM" run drop.yaml -o out
    has stderr gnuplot-nox
    same "$(echo out/*)" 'out/bodies.csv out/camera.svg out/events.csv'
    exits 2 env PATH=/nowhere "$GRAVSIM" plot drop.yaml --script kept.gp
    has stderr gnuplot-nox
    gnuplot kept.gp >again.svg
    gravsim 0 plot drop.yaml
    cmp again.svg trajectories.svg
}

test_a_failing_gnuplot_leaves_the_old_picture_whole() {
    drop
    gravsim 0 plot drop.yaml -o picture.svg
    cp picture.svg old
    mock_gnuplot 'echo "<svg"; echo "line 3: no such terminal" >&2; exit 1'
    exits 2 env PATH="$PWD/bin" "$GRAVSIM" plot drop.yaml -o picture.svg
    has stderr 'gnuplot failed: line 3: no such terminal'
    cat picture.svg* | cmp - old
    exits 2 env PATH="$PWD/bin" "$GRAVSIM" run drop.yaml -o out
    same "$(echo out/*)" 'out/bodies.csv out/events.csv'
}

# shellcheck disable=SC2016 # the backticks are the point
test_names_stay_text() {
    local names=('=1+1' '`touch ran`' 'a,"b"' '<b>&' '&#x41; ]]>' '@a_b^2 \n %s $1' 'ünï') name place=0
    echo "attractors: [{name: \"it's {/Bold x}\", shape: sphere, radius: 9}]" >odd.yaml
    printf 'duration: 0.5\nbodies:\n' >>odd.yaml
    for name in "${names[@]}"; do
        echo "  - {name: '$name', position: [$((place += 2)), 12, 0]}" >>odd.yaml
    done
    gravsim 0 run odd.yaml -o '|out'
    shows '|out/trajectories.svg' "${names[@]}" "it's {/Bold x}"
    gravsim 0 plot '|out' --columns y --title $'`touch ran`\n\x01\xff' -o '<y.svg'
    shows '<y.svg' "${names[@]}" '`touch ran`  ?'
    [ ! -e ran ] || fail "a name was run"
}

test_views_have_their_axes_and_png_goes_by_the_name() {
    drop
    gravsim 0 plot drop.yaml --view top -o top.svg
    shows top.svg 'x (m)' 'z (m)'
    lacks top.svg 'y (m)'
    gravsim 0 plot drop.yaml --view side -o side.svg
    lacks side.svg 'x (m)'
    gravsim 0 plot drop.yaml --view 3d --hide ranges,names -o 3d.svg
    shows 3d.svg 'x (m)' 'y (m)' 'z (m)'
    lacks texts home
    lacks texts range
    gravsim 0 plot drop.yaml -o a.PNG --width 500 --height 300
    same "$(od -An -tu1 -j16 -N8 a.PNG | xargs)" '0 0 1 244 0 0 1 44'
}

test_axes_are_equal() {
    drop
    gravsim 0 plot drop.yaml --width 1400 --height 402 --frame -15,-15,0,15,15,0 --script kept.gp
    step() { awk -v axis="$1tics" -F "[ ']+" '$2 == axis && $3 == "add" { at[$5] = $6 + 0 } END { print at[10] - at[0] }' kept.gp; }
    near "$(step x)" "$(step y)" 0.02
    near "$(step x)" 100 0.02
}

test_traces_give_the_same_picture_as_the_scenario() {
    drop
    gravsim 0 run drop.yaml -o out --precision 15
    gravsim 0 plot drop.yaml out -o from_files.svg
    cmp from_files.svg out/trajectories.svg
    gravsim 0 plot out/bodies.csv -o clean.svg
    { printf '\xef\xbb\xbf' && sed 's/,/;/g; s/\./,/g; s/$/\r/' out/bodies.csv; } >saved.csv
    gravsim 0 plot saved.csv -o saved.svg
    cmp clean.svg saved.svg
}

test_zones_ranges_and_disabled_features_are_told_apart() {
    cat >level.yaml <<'END'
attractors:
  - {name: box, shape: cube, size: [8, 8, 8], disable: [top_right], range: {min: 1, max: 4}}
  - {name: mist, shape: sphere, radius: 2, position: [15, 0, 0], solid: false}
obstacles:
  - {name: rock, shape: sphere, radius: 2, position: [0, 0, 9]}
  - {name: core, shape: sphere, radius: 1}
zones:
  - {name: only, shape: sphere, radius: 4, position: [15, 0, 0], attractors: [mist], mode: exclusive}
  - {name: gap, shape: cube, size: [3, 3, 3], position: [-9, 0, 0], attractors: [box], mode: subtract}
END
    gravsim 0 plot level.yaml --show level
    shows level.svg attractor obstacle 'pull disabled' range 'least range' 'not solid' \
        'exclusive zone' 'subtracting zone' only gap 'hidden solid' core
    gravsim 0 plot level.yaml --show level --set 'attractors.box.disable=[bottom_back]'
    lacks level.svg 'pull disabled'
}

playground() {
    cat >level.yaml <<'END'
duration: 3
obstacles:
  - {name: floor, shape: cube, size: [20, 1, 8], position: [0, -0.5, 0]}
  - {name: bridge, shape: cube, size: [8, 1, 2], position: [14, -0.5, 0], enabled: false}
zones:
  - {name: star, shape: sphere, radius: 1, on_enter: {launch: {to: [30, 0, 0], via: [15, 20, 0], duration: 1}}}
  - {name: coin, count: 500, shape: sphere, radius: 0.2, position: {random: [[-10, 1, -4], [10, 4, 4]]}, on_enter: {collect: coins}}
  - {name: key, shape: sphere, radius: 0.2, position: [-8, 0.5, 0], on_enter: {collect: keys}}
  - {name: flag, count: 9, shape: sphere, radius: 0.2, position: [-8, 0.6, 0], on_enter: {checkpoint: true}}
  - {name: gate, shape: cube, size: 1, position: [-7.5, 0.5, 0], needs: {keys: 1}, on_enter: {enable: bridge}}
  - {name: WWWWWW, shape: cube, size: 1, position: [-7, 0.5, 0], on_leave: {disable: star}}
  - {name: pipe, shape: cube, size: 1, position: [-6, 0.5, 0], on_enter: {teleport: [0, 9, 0]}}
  - {name: lava, shape: cube, size: [900, 2, 900], position: [0, -4, 0], on_enter: {respawn: true}}
  - {name: calm, shape: sphere, radius: 3, position: [20, 5, 0]}
bodies: [{name: hero, position: [0, 0.5, 2], velocity: [0, 0, 9]}]
END
}

test_zones_with_rules_each_have_their_sign() {
    playground
    gravsim 0 plot level.yaml --show level --view front
    shows level.svg launcher 'launch arc' 'pickup: coins' 'pickup: keys' hazard checkpoint lock switch \
        'teleporting zone' 'starts disabled' zone star key lava bridge 'gate (keys: 1)' calm
    lacks level.svg coin_
    lacks level.svg 'not drawn'
    # The frame reaches the arc's end, but not the lava's.
    shows level.svg 30
    lacks texts 100
    gravsim 0 plot level.yaml --show level --hide zones
    lacks level.svg launcher
    gravsim 0 plot level.yaml --set 'events=[{time: 1, disable: floor}]'
    shows trajectories.svg 'disabled by now' respawn
}

test_labels_do_not_pile_up() {
    playground
    for view in front top 3d; do
        gravsim 0 plot level.yaml --show level --view $view --script script
        # These names have at least 6 pixels to a letter, and a W has 12.
        sed -n 's/^set label "\(.*\)" at \([-0-9.]*\),\([-0-9.]*\) center front.*/\2 \3 \1/p' script |
            awk '{ x[NR] = $1; y[NR] = $2; half[NR] = 3 * (length($3 $4 $5) + gsub(/W/, ""))
                   for (i = 1; i < NR; i++)
                       piled += (x[i] - $1) ^ 2 < (half[i] + half[NR]) ^ 2 && (y[i] - $2) ^ 2 < 13 ^ 2 }
                 END { print (NR >= 9), piled + 0 }' >verdict
        same "$(cat verdict)" '1 0'
    done
}

test_a_nameless_obstacle_on_the_far_side_is_outlined() {
    cat >level.yaml <<'END'
attractors: [{shape: sphere, radius: 10}]
obstacles: [{shape: cube, size: [2, 2, 2], position: [0, 0, -10]}]
END
    gravsim 0 plot level.yaml --show level --view front
    shows level.svg 'hidden solid'
    gravsim 0 plot level.yaml --show level --view top
    lacks level.svg 'hidden solid'
}

test_the_field_shows_who_rules_and_how_strongly() {
    gravsim 0 plot "$ROOT/scenarios/midpoint.yaml" --show field
    shows field.svg 'midpoint: gravity at z = 0' west east '0 to 0.981 m/s²' '8.83 to 10.8 m/s²' pull
    drop
    gravsim 0 plot drop.yaml --show field --view top --at 0,20,0
    shows field.svg 'drop: gravity at y = 20' 'no pull'
    lacks texts home
    gravsim 0 plot drop.yaml --show field --set 'attractors.home.factor={ghost: 0}' --kind ghost
    lacks field.svg 'm/s²'
}

test_every_shape_is_drawn() {
    gravsim 0 plot "$ROOT/scenarios/gallery.yaml" --show level --view front
    shows level.svg sphere half_sphere cube capsule half_capsule cylinder cone disc donut quad \
        plane triangle line spline convex_mesh concave_mesh
}

test_a_camera_gets_its_plots() {
    gravsim 0 run "$ROOT/scenarios/camera/zones.yaml" -o out
    shows out/camera.svg camera 'view direction' 'camera zone' hero
    shows out/layers.svg pivot_upy dolly zoom fov pulled_in
    shows out/frames.svg '0.00 s' '18.00 s'
}

test_shots_get_their_plot() {
    gravsim 0 run "$ROOT/scenarios/shots/artillery.yaml" -o out
    shows out/shots.svg lob bounce 'ghost ball' goal 'goes in'
}

test_navigation_gets_its_plot() {
    cat >walk.yaml <<'END'
duration: 0.5
attractors:
  - {name: home, shape: sphere, radius: 6}
  - {name: moon, shape: sphere, radius: 4, position: [20, 0, 0]}
obstacles: [{shape: sphere, radius: 2, position: [0, 0, 6]}]
bodies: [{name: guard, position: [0, 6.5, 0], walk: {speed: 4}, seek: {target: [20, 4, 0]}}]
navigation: {teleporters: [{name: pipe, from: [6, 0, 0], to: [16, 0, 0]}]}
END
    gravsim 0 run walk.yaml -o out
    shows out/navigation.svg 'navigation mesh' teleporter pipe 'planned path' guard
    "$GRAVSIM" path walk.yaml --from 0,-6,0 --to 20,4,0 >way.csv
    gravsim 0 plot walk.yaml way.csv --show navigation
    shows navigation.svg 'planned path'
}

test_large_inputs_give_small_pictures() {
    gravsim 0 plot "$ROOT/scenarios/ten_thousand.yaml" --show level
    shows level.svg 'range: not drawn'
    awk 'BEGIN { print "time,x,y,z"; for (i = 0; i < 200000; i++) print i "," rand() "," rand() ",0" }' >noise.csv
    gravsim 0 plot noise.csv
    gravsim 0 plot noise.csv --columns x,y
    same "$(find . -name '*.svg' -size -1900k | wc -l)" 3
}

test_nothing_to_draw_is_still_a_picture() {
    echo 'duration: 0' >empty.yaml
    gravsim 0 run empty.yaml -o out
    shows out/trajectories.svg 'empty: trajectories'
    printf 'time,x,y,z\n0,1,1,1\n1,nan,,1\n' >lone.csv
    gravsim 0 plot lone.csv
    gravsim 0 plot lone.csv --columns x,z
    shows columns.svg x z
}

# refused TEXT ARGUMENT...
refused() {
    gravsim 2 plot "${@:2}"
    has stderr "$1"
}

test_bad_requests_name_their_cause() {
    drop
    printf 'time,body,x,y,z\n0,ball,1,2,3\n1,ball,1,two,3\n' >bad.csv
    head -2 bad.csv >good.csv
    refused '.svg or .png' drop.yaml -o picture.pdf
    refused "did you mean 'field'" drop.yaml --show feild
    refused "did you mean 'ball'" drop.yaml --body bal
    refused "did you mean 'ball'" good.csv --body bal
    refused "did you mean 'grounded'" drop.yaml --columns gronded
    refused "no column is named 'speed'" good.csv --columns speed
    refused "bad.csv:3:4: 'y' must be a number" bad.csv
    refused 'needs the scenario' good.csv --show field
    refused 'no camera' drop.yaml --show frames
    refused 'holds no traces' .
    same "$(echo ./*.svg*)" './*.svg*'
}

run_tests
