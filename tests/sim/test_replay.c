/* Any mix of edits, steps, saves and restores comes out as a straight replay does, bit for bit. */
#include "support/check.h"
#include "support/edits.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOVES = 150 };

static char *own_path;

typedef struct {
    char *bytes;
    size_t size;
} snapshot;

static snapshot save(const gs_sim *sim)
{
    snapshot taken = {NULL, gs_sim_save(sim, NULL, 0)};
    taken.bytes = malloc(taken.size);
    assert_int_equal(gs_sim_save(sim, taken.bytes, taken.size), taken.size);
    return taken;
}

static void restore_and_free(gs_sim *sim, snapshot taken)
{
    gs_error error;
    if (!gs_sim_restore(sim, taken.bytes, taken.size, &error))
        fail_msg("%s", error.message);
    free(taken.bytes);
}

static bool ignore_point(void *context, const gs_shot_point *point)
{
    (void)context;
    (void)point;
    return true;
}

static void ask_questions(gs_sim *sim, gs_random *random)
{
    uint32_t body = GS_NONE;
    gs_shot_def shot = gs_default_shot();
    shot.velocity = gs_random_in_ball(random);
    shot.duration = 0.1;
    if (gs_sim_bodies(sim, &body, 1) > 0) {
        shot.body.text = gs_sim_name(sim, GS_BODY, body);
        assert_true(gs_predict(sim, &shot, (gs_shot_sink){ignore_point}, NULL));
    }
    gs_path path;
    assert_true(gs_sim_path(sim, (gs_vec3){0, 10, 0}, (gs_vec3){3, 9, 0}, GS_NONE, &path, NULL));
}

/* Leaves the run in the same state by another road, and returns it. */
static gs_sim *take_a_detour(gs_sim *sim, gs_sim **other, gs_random *random)
{
    const snapshot taken = save(sim);
    gs_sim *same = sim;
    switch (gs_random_bits(random) % 8) {
    case 0:
        for (int i = 0; i < 8; i++)
            play_at_random(sim, gs_random_bits(random));
        break;
    case 1:
        play_at_random(*other, gs_random_bits(random));
        same = *other;
        *other = sim;
        break;
    case 2:
        assert_true(gs_sim_copy(*other, sim, NULL));
        same = *other;
        *other = sim;
        free(taken.bytes);
        return same;
    case 3:
        ask_questions(sim, random);
        assert_true(gs_sim_pose_level(sim, gs_random_between(random, 0, 2), NULL));
        free(taken.bytes);
        return sim;
    default:
        free(taken.bytes);
        return sim;
    }
    restore_and_free(same, taken);
    return same;
}

static void assert_same_events(const gs_sim *a, const gs_sim *b)
{
    size_t counts[2];
    const gs_event *ours = gs_sim_events(a, &counts[0]);
    const gs_event *theirs = gs_sim_events(b, &counts[1]);
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_int_equal(ours[i].kind, theirs[i].kind);
        assert_int_equal(ours[i].body, theirs[i].body);
        assert_int_equal(ours[i].other, theirs[i].other);
        assert_same_vec3(ours[i].position, theirs[i].position, 0);
    }
}

static void assert_same_bytes(const gs_sim *a, const gs_sim *b, uint64_t seed, int move)
{
    const snapshot ours = save(a);
    const snapshot theirs = save(b);
    size_t at = 16; /* past the checksum */
    while (at < ours.size && at < theirs.size && ours.bytes[at] == theirs.bytes[at])
        at++;
    if (at < ours.size || at < theirs.size)
        fail_msg("seed %d, move %d: snapshots of %zu and %zu bytes differ at %zu", (int)seed, move,
                 ours.size, theirs.size, at);
    assert_int_equal(gs_sim_hash(a), gs_sim_hash(b));
    free(theirs.bytes);
    free(ours.bytes);
}

/* The indexes, through all their edits, must find what trying everything does. */
static void assert_indexes_are_true(gs_sim *sim, gs_random *random)
{
    const gs_probe probe = {gs_add_scaled((gs_vec3){0, 10, 0}, gs_random_in_ball(random), 8), 0.5,
                            gs_sim_find(sim, GS_KIND, "fresh")};
    gs_gravity gravity;
    gs_sim_probe(sim, &probe, 1, &gravity);
    assert_same_vec3(gravity.acceleration, gs_sim_explain(sim, &probe).acceleration, 0);

    uint32_t items[1024];
    const gs_ray ray = {probe.position, gs_scale(gs_random_in_ball(random), 10), 0.2};
    double least_gap = GS_FOREVER;
    double first = 1;
    for (size_t i = gs_sim_items(sim, items, GS_COUNT_OF(items)); i-- > 0;) {
        const gs_item_info item = gs_sim_item(sim, items[i]);
        if (!item.solid || (item.role == GS_OBSTACLE && !item.enabled))
            continue;
        least_gap = gs_min(least_gap, gs_sim_gap(sim, items[i], probe.position, 0.5).gap);
        first = gs_min(first, gs_shape_cast(item.shape, &ray, false).fraction);
    }
    assert_true(gs_sim_nearest(sim, probe.position, 0.5, GS_FOREVER, GS_AMONG_SOLIDS).gap ==
                least_gap);
    assert_near(gs_sim_cast(sim, &ray, GS_AMONG_SOLIDS).fraction, first, 1e-6);
}

static void replay(const gs_world *world, uint64_t seed, int moves)
{
    gs_sim *straight = gs_sim_new(world, 1, NULL);
    gs_sim *winding = gs_sim_new(world, 3, NULL);
    gs_sim *other = gs_sim_new(world, 1, NULL);
    gs_random random = {seed};
    for (int move = 0; move < moves; move++) {
        play_at_random(straight, gs_hash(seed, (uint64_t)move));
        play_at_random(winding, gs_hash(seed, (uint64_t)move));
        assert_same_bytes(straight, winding, seed, move);
        assert_same_events(straight, winding);
        assert_same_vec3(gs_sim_camera(winding).position, gs_sim_camera(straight).position, 0);
        assert_indexes_are_true(winding, &random);
        gs_sim_body(winding, (uint32_t)(gs_random_bits(&random) % 8));
        winding = take_a_detour(winding, &other, &random);
        assert_indexes_are_true(winding, &random);
        /* That undoes any posing, before a move reads the level. */
        restore_and_free(other, save(winding));
        gs_sim_input(winding, GS_NONE, &(gs_input_def){0}, NULL);
    }
    gs_sim_free(other);
    gs_sim_free(winding);
    gs_sim_free(straight);
}

/* GRAVSIM_SEEDS asks for more than the few that are quick, and for all of the crowded one. */
TEST(detours_change_nothing)
{
    const char *asked = getenv("GRAVSIM_SEEDS");
    const uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 3;
    gs_world *worlds[] = {busy_world(false), busy_world(true)};
    for (uint64_t seed = 0; seed < seeds; seed++)
        replay(worlds[seed % 4 == 0], seed, seed == 0 && !asked ? MOVES / 3 : MOVES);
    gs_world_free(worlds[0]);
    gs_world_free(worlds[1]);
}

static void play_on(gs_sim *sim, uint64_t first)
{
    for (uint64_t move = first; move < first + MOVES / 2; move++)
        play_at_random(sim, move);
}

/* The other process: it goes on from a snapshot, and exits with 0 if it ends with that hash. */
static int continue_from(const char *path, const char *hash)
{
    static char bytes[4 << 20];
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        fclose(file);
    gs_world *world = busy_world(false);
    gs_sim *sim = gs_sim_new(world, 3, NULL);
    bool same = gs_sim_restore(sim, bytes, size, NULL);
    play_on(sim, MOVES);
    same = same && gs_sim_hash(sim) == strtoull(hash, NULL, 10);
    gs_sim_free(sim);
    gs_world_free(world);
    return !same;
}

TEST(a_snapshot_goes_on_in_another_process)
{
    gs_world *world = busy_world(false);
    gs_sim *sim = gs_sim_new(world, 1, NULL);
    play_on(sim, 0);
    const snapshot taken = save(sim);
    char path[] = "/tmp/gravsim-snapshot-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, taken.bytes, taken.size), taken.size);
    close(file);
    free(taken.bytes);
    play_on(sim, MOVES);

    char hash[32];
    snprintf(hash, sizeof hash, "%llu", (unsigned long long)gs_sim_hash(sim));
    char *arguments[] = {own_path, path, hash, NULL};
    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawn(&child, own_path, NULL, NULL, arguments, NULL), 0);
    waitpid(child, &status, 0);
    unlink(path);
    assert_int_equal(status, 0);
    gs_sim_free(sim);
    gs_world_free(world);
}

static void assert_refused_snapshot(gs_sim *sim, const char *bytes, size_t size, const char *cause)
{
    const uint64_t before = gs_sim_hash(sim);
    gs_error error;
    assert_false(gs_sim_restore(sim, bytes, size, &error));
    assert_int_equal(error.status, GS_BAD_INPUT);
    assert_non_null(strstr(error.message, cause));
    assert_int_equal(gs_sim_hash(sim), before);
}

TEST(a_cut_or_altered_snapshot_is_refused)
{
    gs_world *world = busy_world(false);
    gs_sim *sim = gs_sim_new(world, 1, NULL);
    play_on(sim, 0);
    snapshot taken = save(sim);
    play_on(sim, MOVES);
    for (size_t at = 0; at < taken.size; at += at < 128 ? 1 : 37) {
        assert_refused_snapshot(sim, taken.bytes, at, "cut short");
        taken.bytes[at] ^= 4;
        assert_refused_snapshot(sim, taken.bytes, taken.size, "snapshot");
        taken.bytes[at] ^= 4;
    }
    assert_refused_snapshot(sim, NULL, taken.size, "no snapshot");
    assert_true(gs_sim_step(sim, NULL));

    memset(taken.bytes, 7, taken.size);
    assert_true(gs_sim_save(sim, taken.bytes, 100) > 100);
    assert_int_equal(taken.bytes[0], 7);
    free(taken.bytes);
    gs_sim_free(sim);
    gs_world_free(world);
}

TEST(a_snapshot_of_another_world_is_refused)
{
    static const char *const changes[] = {"attractors.home.radius=10.000001",
                                          "obstacles.rock.friction=0.3",
                                          "zones.mist.invert=true",
                                          "goals.cup.radius=0.7",
                                          "bodies.red.mass=2",
                                          "bodies.foe.seek.target=cue",
                                          "bodies.hero.inputs.0.time=0.3",
                                          "events.0.time=0.5",
                                          "camera.fov=50",
                                          "rate=61"};
    gs_world *world = busy_world(true);
    gs_sim *sim = gs_sim_new(world, 1, NULL);
    const snapshot taken = save(sim);
    for (size_t i = 0; i < GS_COUNT_OF(changes); i++) {
        gs_error error;
        gs_world *foreign = gs_world_load("tests/sim/busy.yaml", &changes[i], 1, &error);
        if (!foreign)
            fail_msg("%s", error.message);
        gs_sim *run = gs_sim_new(foreign, 1, NULL);
        assert_refused_snapshot(run, taken.bytes, taken.size, "another world");
        gs_sim_free(run);
        gs_world_free(foreign);
    }
    free(taken.bytes);
    gs_sim_free(sim);
    gs_world_free(world);
}

int main(int count, char **arguments)
{
    own_path = arguments[0];
    if (count == 3)
        return continue_from(arguments[1], arguments[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detours_change_nothing),
        cmocka_unit_test(a_snapshot_goes_on_in_another_process),
        cmocka_unit_test(a_cut_or_altered_snapshot_is_refused),
        cmocka_unit_test(a_snapshot_of_another_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
