/* Playing the hard levels, and judging what happens there. */
#include "support/hard_levels.h"

#include "core/state/sim.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TEXT = 1 << 16 };

static char scenario[4 * MOST_TEXT];

hard_seeds hard_seeds_to_try(uint64_t usual)
{
    const char *asked = getenv("HARD_LEVELS");
    if (!asked)
        return (hard_seeds){0, usual};
    char *rest = NULL;
    const uint64_t number = strtoull(asked, &rest, 10);
    const hard_seeds seeds = *rest == '+'
                                 ? (hard_seeds){number, number + strtoull(rest + 1, &rest, 10)}
                                 : (hard_seeds){0, number};
    if (*rest || seeds.end == seeds.first)
        fail_msg("HARD_LEVELS is '%s', not COUNT or FIRST+COUNT", asked);
    return seeds;
}

trial hard_start_ball(const hard_level *level, int rate, const char *body_keys,
                      const char *sections)
{
    const gs_vec3 at = level->start;
    const gs_vec3 way = level->forward;
    gs_format(scenario, sizeof scenario,
              "rate: %d\n%sbodies:\n- {name: hero, %s radius: %.17g, "
              "position: [%.17g, %.17g, %.17g], facing: [%.17g, %.17g, %.17g]}\n%s\n",
              rate, level->yaml, body_keys, level->radius, at.x, at.y, at.z, way.x, way.y, way.z,
              sections);
    return trial_start("%s", scenario);
}

trial hard_start_character(const hard_level *level, int rate, const char *body_keys,
                           const char *sections)
{
    static char keys[MOST_TEXT + 64];
    gs_format(keys, sizeof keys, "walk: {speed: %.17g}, %s", level->speed, body_keys);
    return hard_start_ball(level, rate, keys, sections);
}

GS_PRINTF(3, 4) static void append(char *text, size_t *used, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *used += (size_t)gs_vformat(text + *used, MOST_TEXT - *used, format, arguments);
    va_end(arguments);
    assert_true(*used < MOST_TEXT);
}

/* Half of the moves are toward the hard thing. */
const char *hard_inputs(const hard_level *level, double seconds)
{
    static char text[MOST_TEXT];
    gs_random random = {gs_hash_text(level->seed, "inputs")};
    size_t used = 0;
    append(text, &used, "inputs: [");
    for (int tenth = 0; tenth < 10 * seconds; tenth += 1 + (int)(gs_random_bits(&random) % 8)) {
        const uint64_t bits = gs_random_bits(&random);
        const gs_vec3 stick = gs_random_direction(&random);
        append(text, &used, "{time: %g, move: [%.3f, %.3f], jump: %s}, ", tenth / 10.0, stick.x,
               bits & 1 ? 1 : stick.y, bits & 6 ? "false" : "true");
    }
    append(text, &used, "],");
    return text;
}

const char *hard_kicks(const hard_level *level, double seconds)
{
    static char text[MOST_TEXT];
    gs_random random = {gs_hash_text(level->seed, "kicks")};
    size_t used = 0;
    append(text, &used, "events: [");
    for (int tenth = 5; tenth < 10 * seconds; tenth += 5 + (int)(gs_random_bits(&random) % 20)) {
        const gs_vec3 way = gs_add_scaled(gs_random_in_ball(&random), level->forward, 0.5);
        const gs_vec3 kick = gs_scale(way, gs_random_bits(&random) % 4 ? 8 : 40);
        append(text, &used, "{time: %g, body: hero, velocity: [%.3f, %.3f, %.3f]}, ", tenth / 10.0,
               kick.x, kick.y, kick.z);
    }
    append(text, &used, "]\n");
    return text;
}

/* Infinite for an item that is no solid, or moves. Play is inside a hollow world. */
static double distance_to(const gs_scene *scene, uint32_t id, gs_vec3 point)
{
    const gs_item *item = gs_scene_item(scene, id);
    if (!gs_item_in(item, GS_LAYER_SOLIDS) || item->mover != GS_NONE)
        return GS_FOREVER;
    const double distance = gs_shape_nearest(gs_scene_shape(scene, id), point, NULL).distance;
    return item->inside == GS_INSIDE_INVERT ? -distance : distance;
}

/* No solid is nearer than the distance to it, so a step of that length passes through none. */
uint32_t hard_solid_crossed(const trial *run, gs_vec3 from, gs_vec3 to)
{
    const double length = gs_distance(from, to);
    const gs_vec3 way = gs_unit_or(gs_sub(to, from), GS_ZERO);
    for (uint32_t id = 0; id < run->world->level.items.count; id++)
        for (double gone = 0; gone <= length;) {
            const double distance =
                distance_to(&run->sim->scene, id, gs_add_scaled(from, way, gone));
            if (!(distance > 1e-6))
                return id;
            gone += distance;
        }
    return GS_NONE;
}

double hard_clearance(const trial *run, gs_vec3 centre, double radius)
{
    double least = GS_FOREVER;
    for (uint32_t id = 0; id < run->world->level.items.count; id++)
        least = gs_min(least, distance_to(&run->sim->scene, id, centre));
    return least - radius;
}

void hard_fail(const hard_level *level, const trial *run, const char *format, ...)
{
    char what[512];
    va_list arguments;
    va_start(arguments, format);
    gs_vformat(what, sizeof what, format, arguments);
    va_end(arguments);
    if (getenv("HARD_SHOW"))
        fputs(scenario, stdout);
    fail_msg("HARD_LEVELS=%llu+1, at tick %lld of %g a second: %s", (unsigned long long)level->seed,
             (long long)gs_sim_tick(run->sim), run->world->def.rate, what);
}
