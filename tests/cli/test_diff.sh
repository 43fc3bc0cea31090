#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

golden() {
    cat >a.csv <<'END'
tick,time,body,x,y,z,attractor,grounded
0,0.000000,one,0.000000,10.000000,0.000000,home,0
0,0.000000,two,5.000000,10.000000,-0.000000,home,0
1,0.016667,one,1.000000,9.500000,0.000000,home,0
1,0.016667,two,5.000000,9.500000,0.000000,home,0
2,0.033333,one,2.000000,8.000000,0.000000,home,1
2,0.033333,two,5.000000,8.000000,0.000000,,1
END
}

# changed STATUS SED-SCRIPT OPTION...: compares the golden with an edited copy.
changed() {
    golden
    sed -E "$2" a.csv >b.csv
    if cmp -s a.csv b.csv; then fail "'$2' changed nothing"; fi
    gravsim "$1" diff a.csv b.csv "${@:3}"
}

reversed() {
    head -n 1 "$1"
    tail -n +2 "$1" | tac
}

test_a_changed_value_is_placed() {
    changed 1 '5s/9.500000/9.500001/; 7s/8.000000/8.250000/'
    has stdout 'first difference at tick 1, body two, column y'
    has stdout 'expected 9.500000 (a.csv:5)'
    has stdout 'actual   9.500001 (b.csv:5)'
    grep -qE '^y +2 +0.25 +tick 2, body two$' stdout
}

test_changed_text_is_caught_under_any_tolerance() {
    changed 1 '4s/home/moon/' --abs 1000 --rel 1000
    has stdout 'tick 1, body one, column attractor'
    printf 'tick,attractor\n0,1\n' >a.csv
    printf 'tick,attractor\n0,2\n' >b.csv
    gravsim 1 diff a.csv b.csv --abs 5
}

test_a_missing_row_does_not_upset_the_rest() {
    changed 1 4d
    has stdout 'first difference at tick 1, body one: missing row (a.csv:4)'
    has stdout 'missing rows: 1,'
    lacks stdout 'differ:'
    gravsim 1 diff b.csv a.csv
    has stdout 'extra rows: 1, first at tick 1, body one'
    changed 1 '2,7d'
    has stdout 'missing rows: 6,'
    changed 1 4p
    has stdout 'extra rows: 1,'
}

test_missing_and_extra_columns() {
    changed 1 '1s/grounded/frame/'
    has stdout 'missing columns: grounded'
    has stdout 'extra columns: frame'
    gravsim 0 diff a.csv b.csv --common
    gravsim 0 diff a.csv b.csv --ignore grounded,frame
    changed 1 '1s/grounded/frame/; 4s/9.5/9.6/' --common
    changed 2 '1s/,time.*/,a,body,b,c,d,e,f/' --common
    has stderr 'no column but their keys'
    changed 2 1d
    has stderr 'header'
}

test_what_stands_above_the_header() {
    local above body
    for above in 'Flight log' 'Flight log,,,,,,,' 'Log; of "today", build 412' 'Game,Comet\nBuild,412\n' \
        '# a,b,c,d,e,f,g,h,i,j\n#\n# "' '"A title\non two lines"'; do
        for body in '' 's/,/;/g; s/\./,/g' 's/,/\t/g' 's/$/\r/'; do
            changed 0 "$body; 1s/^/$above\\n/"
            has stdout 'same: 6 rows in 8 columns'
        done
    done
    changed 0 '1s/^/sep=,\n/'
    changed 0 's/,/|/g; 1s/^/sep=|\r\n/'
    changed 0 '1s/^/# by numpy\n# /'
    changed 0 '4s/^/# a remark\n/'
    changed 1 '4s/9.5/9.6/; 1s/^/Title\r\n\r\n# note\r\n/'
    has stdout 'b.csv:7'
}

test_a_title_as_wide_as_the_table_or_wider() {
    local above
    printf '%s\n' x,y,z 1,2,3 4,5,6 >a.csv
    for above in 'Level one, by day, draft' 'a, b, c, d, e' 'Level, 3, 2024' '"Big" level' '"Open' \
        'Rate,60,Hz\nBuild,412,final'; do
        sed "1s/^/$above\n/" a.csv >b.csv
        gravsim 0 diff a.csv b.csv
        has stdout 'same: 2 rows in 3 columns'
    done
    sed 's/,/|/g; 1s/^/# A remark\nsep=|\n/' a.csv >b.csv
    gravsim 0 diff a.csv b.csv
    printf '%s\n' speed,height 1,2 >a.csv
    sed '1s/^/Level one, by day, draft\n/' a.csv >b.csv
    gravsim 0 diff a.csv b.csv
}

test_a_row_of_words_under_the_header_is_data() {
    local table
    for table in 'x,y m,m 1,2' 'speed,height fast,low 1,2' 'axis,sign x,plus y,minus' \
        'key,value body,hero lives,3'; do
        tr ' ' '\n' <<<"$table" >a.csv
        gravsim 0 diff a.csv a.csv
        has stdout 'same: 2 rows in 2 columns'
    done
}

test_separators_within_names() {
    for header in '"a;b",x,y' 'a;b,x,y' '"a,b,c,d";x;y' 'a (m, up, down);x;y' '#,x,y'; do
        local row=1,2,3
        [[ $header = *,y ]] || row='1,5;2;3'
        printf '%s\n' "$header" "$row" >a.csv
        gravsim 0 diff a.csv a.csv
        has stdout 'same: 1 row in 3 columns'
    done
}

test_a_later_row_is_never_taken_for_the_header() {
    changed 2 '7a a,b,c,d,e,f,g,h,i'
    has stderr 'b.csv:8:1: this row has 9 fields'
}

test_same_needs_a_value() {
    changed 2 '1s/,x,.*/,px,py,pz,a,b/' --common
    has stderr "no value was compared"
    has stderr "'x' where the second has 'px'"
    gravsim 2 diff a.csv a.csv --ignore x,y,z,attractor,grounded
    printf '%s\n' tick,note,x 0,,1 >a.csv
    printf '%s\n' tick,note,px 0,,2 >b.csv
    gravsim 2 diff a.csv b.csv --common
    sed -i 2d a.csv b.csv
    gravsim 2 diff a.csv b.csv --common
    gravsim 2 diff a.csv a.csv --json
    has stderr 'neither file has any rows'
    lacks stdout same
    printf '%s\n' tick,body,event 5,a,land >a.csv
    gravsim 0 diff a.csv a.csv
}

test_files_at_two_rates_are_not_paired_in_order() {
    for rate in 50 60; do
        seq 0 $rate | awk -v rate=$rate 'BEGIN { print "time,x" } { print $1 / rate "," $1 / rate }' >$rate.csv
    done
    gravsim 0 diff 60.csv 50.csv --abs 0.00001
    gravsim 1 diff 60.csv 50.csv --abs 0.05 --key time
    lacks stdout 'rows that differ'
}

test_nan_and_infinity_differ_from_numbers_only() {
    for word in nan -nan NaN 'nan(ind)' inf -Infinity ''; do
        changed 1 "4s/9.500000/$word/" --abs 1e300 --rel 1e300
        has stdout 'tick 1, body one, column y'
        gravsim 1 diff b.csv a.csv --abs 1e300 --rel 1e300
    done
    printf 'x,y\nnan,inf\n' >a.csv
    printf 'x,y\n-NaN,Infinity\n' >b.csv
    gravsim 0 diff a.csv b.csv
    printf 'x,y\nnan,-inf\n' >b.csv
    gravsim 1 diff a.csv b.csv --rel 5
}

test_tolerances() {
    local edit='4s/9.500000/9.501000/'
    changed 0 "$edit" --abs 0.001
    changed 1 "$edit" --abs 0.000999
    changed 0 "$edit" --abs y=0.001
    changed 1 "$edit" --abs x=1
    changed 1 "$edit" --abs y=0 --abs 1
    changed 0 "$edit" --rel 0.00011
    changed 1 "$edit" --rel y=0.0001
    changed 0 "$edit" --rel 0.00011 --abs 1e-9
    changed 2 "$edit" --abs groundd=1
    has stderr "did you mean 'grounded'"
    changed 2 "$edit" --abs -1
}

test_harmless_changes() {
    changed 0 's/-0.000000/0/; s/9.500000/9.5e0/; s/^1,/1.0,/'
    changed 0 '1s/^/\xEF\xBB\xBF/; s/$/\r/'
    changed 0 '3s/$/\n\n,,,/'
    changed 0 's/,/;/g; s/\./,/g'
    changed 0 's/,/\t/g'
    changed 0 's/-/−/; s/9.500000/95e−1/'
    changed 0 's/,/, /g'
    changed 0 's/[^,]+/"&"/g'
    changed 0 '1s/.*/\U&/'
    changed 0 's/,0$/,False/; s/,1$/,True/'
    changed 0 's/^([^,]*),([^,]*),(.*)/\3,\2,\1/'
    reversed a.csv >b.csv
    gravsim 0 diff a.csv b.csv
    gravsim 0 diff b.csv - <a.csv
    has stdout 'same: 6 rows'
}

test_an_unclear_comma_is_named() {
    changed 2 's/,/\t/g; s/\./,/g'
    has stderr 'b.csv:2:2: the comma'
    changed 2 's/\./,/g'
    has stderr 'decimal commas'
}

test_the_first_tick_is_found_in_any_order() {
    changed 1 '4s/9.5/9.6/; 7s/8.0/8.1/'
    reversed a.csv >c.csv
    gravsim 1 diff c.csv b.csv --json
    same "$(python3 -c 'import json; d = json.load(open("stdout")); f = d["first"]
print(f["tick"], f["body"], f["column"], d["differing_rows"], d["missing_rows"])')" '1 one y 2 0'
}

test_events_that_share_a_tick() {
    printf '%s\n' tick,body,event,with,x 5,a,contact,wall,1 5,a,contact,wall,2 5,a,land,floor,2 >a.csv
    sed '2i 5,a,jump,,0' a.csv >b.csv
    gravsim 1 diff a.csv b.csv
    has stdout 'tick 5, body a, event jump: extra row'
    lacks stdout missing
    sed 's/wall,2/wall,3/' a.csv >b.csv
    gravsim 1 diff a.csv b.csv
    has stdout 'expected 2 (a.csv:3)'
    sed 3d a.csv >b.csv
    gravsim 1 diff a.csv b.csv
    has stdout 'missing rows: 1,'
}

test_other_keys() {
    printf '%s\n' time,x 0,1 0.5,2 1,3 >a.csv
    printf '%s\n' time,x 1.00,3 0.50,2 0.00,1 >b.csv
    gravsim 0 diff a.csv b.csv
    printf '%s\n' time,x 0,1 0.5001,2 1,3 >b.csv
    gravsim 0 diff a.csv b.csv --abs 0.001
    printf '%s\n' id,x 1,1 2,2 >a.csv
    reversed a.csv >b.csv
    gravsim 1 diff a.csv b.csv
    has stdout 'row 1, column id'
    gravsim 0 diff a.csv b.csv --key id
}

test_an_engine_writes_no_apostrophe() {
    echo '{duration: 0.1, bodies: [{name: "=1+1"}, {name: "a,\"b\""}]}' >s.yaml
    gravsim 0 run s.yaml -o run
    has run/bodies.csv "'=1+1"
    tr -d "'" <run/bodies.csv >engine.csv
    gravsim 0 diff run/bodies.csv engine.csv
}

test_memory_does_not_grow_with_rows_in_order() {
    local peak='import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=open("stdout", "w"))
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)'
    golden
    local small large
    small=$(python3 -c "$peak" "$GRAVSIM" diff a.csv a.csv)
    awk 'BEGIN { print "tick,body,x"; for (i = 0; i < 400000; i++) print int(i / 2) ",b" i % 2 "," i }' >a.csv
    awk 'NR % 8 == 1' a.csv >b.csv
    # A sanitizer would otherwise keep all that is freed.
    large=$(ASAN_OPTIONS=quarantine_size_mb=0 python3 -c "$peak" "$GRAVSIM" diff a.csv b.csv)
    has stdout 'missing rows: 350000,'
    near "$large" "$small" 4
}

test_the_picture() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    # shellcheck disable=SC2016
    local name='<b>&`touch ran`'
    printf 'tick,body,x,y,z\n0,%s,0,0,0\n1,%s,1,1,0\n' "$name" "$name" >a.csv
    sed '3s/1,1,0/1,2,0/' a.csv >b.csv
    gravsim 1 diff a.csv b.csv --plot both.svg
    xmllint --xpath 'string(/)' both.svg >text
    has text "tick 1, body $name, column y"
    has text 'diverges here'
    [ ! -e ran ]
    gravsim 2 diff a.csv - --plot both.svg <b.csv
}

test_differences_of_form_get_a_hint() {
    changed 1 '1s/grounded/on_floor/'
    has stderr '--common'
    changed 1 's/,(one|two),/,\1_,/'
    has stderr '--key'
    changed 1 's/two/tw\xf6/'
    has stderr 'not UTF-8'
    changed 1 's/9.5/9.6/'
    [ ! -s stderr ]
}

test_bad_files() {
    golden
    gravsim 2 diff a.csv absent.csv
    has stderr 'absent.csv: cannot be opened'
    : >b.csv
    gravsim 2 diff a.csv b.csv
    changed 2 '7s/,5.0.*//'
    has stderr 'b.csv:7:'
}

run_tests
