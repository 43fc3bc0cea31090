#!/usr/bin/env bash
# diff against what an engine logs: other rates, names, axes and units.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# flight RATE FROM TO [AWK]: a throw, known exactly. AWK may change t, x, y and vy, or call row().
flight() {
    awk -v rate="$1" -v from="$2" -v to="$3" '
        function row() { printf "%.6f,ball,%.6f,%.6f,%.6f\n", t, x, y, vy }
        BEGIN {
            print "time,body,x,y,vy"
            for (i = from * rate; i <= to * rate; i++) {
                t = i / rate + (rate == 47 ? 0.009 * sin(i * i) : 0)
                x = 14 * t; y = 20 - 5 * t * t; vy = -10 * t
                '"${4:-}"'
                row()
            }
        }'
}

json() {
    python3 -c "import json; d = json.load(open('stdout')); print($1)"
}

test_the_reference_flight_at_two_rates() {
    need_data faults/traces/game50.csv
    gravsim 1 diff "$DATA"/faults/traces/{sim60,game50}.csv --common --abs 0.05 --json
    near "$(json 'd["columns"]["y"]["worst_error"]')" 0.14 0.005
    gravsim 1 diff "$DATA"/faults/traces/{sim60,game_100m_off}.csv --common --map x=pos_x --json
    near "$(json 'd["columns"]["x"]["worst_error"]')" 100 0.001
}

# The line between two rows is off by at most a h^2 / 8, which is 0.00035.
test_any_rate_agrees_and_one_wrong_row_is_found() {
    flight 60 0 2 >a.csv
    for rate in 7 47 50 144; do
        flight $rate 0 2 >b.csv
        gravsim 0 diff a.csv b.csv --abs 0.0004
        flight $rate 0 2 'if (i == 5) y += 0.01' >b.csv
        gravsim 1 diff a.csv b.csv --abs 0.0004 --json
        same "$(json 'd["differing_rows"], d["first"]["column"]')" '1 y'
        near "$(json 'd["columns"]["y"]["worst_error"]')" 0.01 0.003
    done
    flight 30 0 2 >b.csv
    gravsim 0 diff a.csv - <b.csv
}

test_ticks_at_two_rates_need_the_option() {
    for rate in 50 60; do
        flight $rate 0 1 | awk '{ print (NR == 1 ? "tick" : NR - 2) "," $0 }' >$rate.csv
    done
    gravsim 1 diff 60.csv 50.csv --abs 0.001
    has stderr --by-time
    gravsim 0 diff 60.csv 50.csv --abs 0.001 --by-time
}

test_a_thinned_out_trace_is_not_interpolated() {
    local hop='if (t > 0.6 && t < 0.9) y += 3'
    flight 2 0 2 "$hop" >a.csv
    flight 47 0 2 "$hop" >b.csv
    gravsim 0 diff a.csv b.csv --abs 0.003
    has stdout 'same: 5 rows'
    flight 47 0 2 'y += t / 10' >b.csv
    gravsim 1 diff a.csv b.csv --abs 0.003
}

test_a_teleport_or_bounce_between_rows_is_no_difference() {
    local sudden='if (t > 0.505) x += 100; if (t > 1.005) { y += 20 * (t - 1.005); vy += 20 }'
    flight 60 0 2 "$sudden" >a.csv
    for rate in 47 100 144; do
        flight $rate 0 2 "$sudden" >b.csv
        gravsim 0 diff a.csv b.csv --abs 0.003
    done
    flight 100 0 2 "$sudden; if (i == 51) x -= 20" >b.csv
    gravsim 1 diff a.csv b.csv --abs 0.003
    flight 100 0 2 "${sudden/0.505/0.525}" >b.csv
    gravsim 1 diff a.csv b.csv --abs 0.003
    gravsim 0 diff a.csv b.csv --abs 0.003 --abs time=0.025
}

test_repeated_times() {
    flight 60 0 1 'if (t >= 0.5) x += 100' >a.csv
    flight 50 0 1 'if (t == 0.5) row(); if (t >= 0.5) x += 100; if (i % 7 == 0) row()' >b.csv
    gravsim 0 diff a.csv b.csv --abs 0.003
    gravsim 0 diff b.csv a.csv --abs 0.003
    gravsim 0 diff b.csv b.csv
    flight 50 0 1 'if (t >= 0.5) x += 100; if (i == 40) { y += 1; row(); y -= 1 }' >b.csv
    gravsim 1 diff a.csv b.csv --abs 0.003
}

test_a_log_that_starts_late_or_ends_early() {
    flight 60 0 2 >a.csv
    flight 50 0.02 1.98 >b.csv
    gravsim 0 diff a.csv b.csv --abs 0.001
    flight 50 0.5 1 >b.csv
    gravsim 1 diff a.csv b.csv --abs 0.001
    has stdout 'missing rows: 90, first at time 0, body ball'
    has stderr --overlap
    gravsim 0 diff a.csv b.csv --abs 0.001 --overlap
    has stdout 'from 0.5 s to 1 s'
    gravsim 1 diff b.csv a.csv --abs 0.001
    has stdout 'extra rows: 90,'
    flight 50 0 2 't += 7' >b.csv
    gravsim 2 diff a.csv b.csv --overlap
    has stderr --time-offset
    gravsim 0 diff a.csv b.csv --abs 0.001 --time-offset -7
}

test_several_bodies_or_none_named() {
    local second='row(); printf "%.6f,other,0,%.6f,1\n", t, t; continue'
    flight 60 0 1 "$second" >a.csv
    flight 50 0 1 "$second" >b.csv
    gravsim 0 diff a.csv b.csv --abs 0.001
    { head -1 b.csv && grep other b.csv && grep ball b.csv; } >by_body.csv
    gravsim 0 diff a.csv by_body.csv --abs 0.001
    has stdout 'same: 102 rows'
    gravsim 2 diff a.csv - <by_body.csv
    has stderr 'time goes back'
    grep -v other b.csv | sed s/ball/Player/ >one.csv
    gravsim 0 diff a.csv one.csv --abs 0.001 --body ball=Player
    sed s/other/Rock/ b.csv >renamed.csv
    gravsim 1 diff a.csv renamed.csv --abs 0.001
    has stderr 'see --body NAME=THEIRS'
    gravsim 2 diff a.csv one.csv --body ball
    has stderr "one.csv: no row is of the body 'ball'"
    cut -d, -f1,3- one.csv >nameless.csv
    gravsim 2 diff a.csv nameless.csv --common
    has stderr --body
    gravsim 0 diff a.csv nameless.csv --common --abs 0.001 --body ball
    gravsim 1 diff a.csv nameless.csv --common --abs 0.001 --body other
}

test_other_names_and_units_with_decimal_commas() {
    flight 60 0 1 >a.csv
    flight 50 0 1 't *= 1000; x *= 100; y *= 100; vy *= 100' |
        sed '1s/.*/ms,Name,y,x,Speed Y/; s/,/;/g; s/\./,/g' >b.csv
    local units=(--abs 0.001 --time-unit ms --length-unit cm)
    gravsim 0 diff a.csv b.csv "${units[@]}" --map time=ms,body=name,x=y --map 'y=x,vy=Speed Y'
    has stdout 'same: 51 rows in 5 columns'
    gravsim 2 diff a.csv b.csv --map body=nme
    has stderr "did you mean 'Name'"
    gravsim 2 diff a.csv b.csv --map tme=ms --common
    has stderr "did you mean 'time'"
    for option in --map=x --map=x=y,x=ms --axes=x,x,y --axes=source --time-unit=0; do
        gravsim 2 diff a.csv b.csv $option
    done
}

test_the_normals_of_a_path_are_not_lengths() {
    printf '%s\n' x,y,z,length,nx,ny,nz 1,2,3,4,0.6,0.8,0 >a.csv
    printf '%s\n' x,y,z,length,nx,ny,nz 100,300,200,400,0.6,0,0.8 >b.csv
    gravsim 0 diff a.csv b.csv --axes unreal
}

test_lists_of_columns_may_have_spaces() {
    printf '%s\n' tick,x,y,z 0,1,2,3 >a.csv
    printf '%s\n' tick,x,y,z 0,1,7,8 >b.csv
    gravsim 0 diff a.csv b.csv --ignore 'y, z'
}

test_events_pair_in_order_by_time() {
    printf '%s\n' tick,time,body,event 30,0.5,a,jump 72,1.2,a,land >a.csv
    printf '%s\n' tick,time,body,event 25,0.5,a,jump 61,1.22,a,land >b.csv
    gravsim 0 diff a.csv b.csv --by-time --abs time=0.03
    gravsim 1 diff a.csv b.csv --by-time --abs time=0.01
}

# The engine's spin and orientation are derived from its own matrices, not by a rule of signs.
test_each_engines_axes_with_spins_and_quaternions() {
    echo '{duration: 0.5, gravity: {direction: [1, -2, 3]}, bodies: [{name: b, inertia: 0.4,
        position: [1, 2, 3], velocity: [4, 5, 6], spin: [100, 200, 700]}]}' >s.yaml
    exits 0 env PATH=/nowhere "$GRAVSIM" run s.yaml -o .
    python3 - <<'END'
import csv, math
engines = {"unity": (lambda x, y, z: (x, y, -z), 1), "blender": (lambda x, y, z: (x, -z, y), 1),
           "unreal": (lambda x, y, z: (x, z, y), 100), "-y,z,x": (lambda x, y, z: (z, -x, y), 1)}
cross = lambda a, b: [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]
units = (1, 0, 0), (0, 1, 0), (0, 0, 1)
for engine, (move, scale) in engines.items():
    # Half the sum of e x (w x e) over three axes is w, in any frame.
    def axial(w):
        terms = [cross(move(*e), move(*cross(w, e))) for e in units]
        return [sum(parts) / 2 for parts in zip(*terms)]
    with open(engine + ".csv", "w") as log:
        print("tick,time,x,y,z,vx,vy,vz,upx,upy,upz,wx,wy,wz,qx,qy,qz,qw", file=log)
        for row in csv.DictReader(open("bodies.csv")):
            get = lambda prefix: [float(row[prefix + axis]) for axis in "xyz"]
            sign = -1 if int(row["tick"]) % 3 else 1
            print(row["tick"], row["time"], *(c * scale for p in ("", "v") for c in move(*get(p))),
                  *move(*get("up")), *map(math.radians, axial(get("w"))),
                  *(sign * c for c in axial(get("q")) + [float(row["qw"])]), sep=",", file=log)
END
    for engine in unity blender unreal -y,z,x; do
        gravsim 0 diff bodies.csv ./$engine.csv --common --axes=$engine --spin-unit rad --abs 1e-8
        has stdout 'same: 31 rows in 18 columns'
        gravsim 1 diff bodies.csv ./$engine.csv --common --spin-unit rad --abs 0.1
    done
    awk 'NR % 2 == 0 || NR == 1' bodies.csv >half.csv
    gravsim 0 diff half.csv unreal.csv --by-time --common --axes unreal --spin-unit rad --abs 0.003
}

test_memory_does_not_grow_with_a_long_log() {
    local peak='import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=open("stdout", "w"))
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)'
    local seconds peaks=()
    for seconds in 1 1000; do
        flight 60 0 $seconds 'print t ",unlogged,0,0,0"' >a.csv
        flight 50 0 $seconds >b.csv
        peaks+=("$(ASAN_OPTIONS=quarantine_size_mb=0 python3 -c "$peak" "$GRAVSIM" diff a.csv b.csv --abs 0.01 --overlap)")
    done
    has stdout 'same: 50001 rows'
    near "${peaks[@]}" 2
}

run_tests
