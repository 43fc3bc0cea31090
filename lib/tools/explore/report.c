#include "tools/explore/report.h"

#include "base/vec.h"
#include "tools/explore/walkthrough_report.h"
#include "tools/output/rows.h"
#include "tools/output/text.h"

#include <inttypes.h>
#include <jansson.h>

/* Of more targets, only the goals have their steps told. */
enum { FEW_TARGETS = 5 };

static const char *const stop_names[] = {
    [GS_EXPLORE_EXHAUSTED] = "exhausted",
    [GS_EXPLORE_BUDGET] = "budget",
    [GS_EXPLORE_FULL] = "full",
    [GS_EXPLORE_INTERRUPTED] = "interrupted",
};

static const char *const stop_reasons[] = {
    [GS_EXPLORE_EXHAUSTED] = "it found nothing new",
    [GS_EXPLORE_BUDGET] = "it had spent its budget; raise explore.budget to go on",
    [GS_EXPLORE_FULL] = "it had as many places as it may keep",
    [GS_EXPLORE_INTERRUPTED] = "it was interrupted",
};

/* The `duration` with which a run shows all of a recording. */
static double duration_of(const gs_world *world, const gs_playthrough *play)
{
    return ceil((double)play->ticks / gs_world_settings(world)->rate);
}

static void write_recording(FILE *file, const gs_world *world, const char *path,
                            const gs_playthrough *play)
{
    if (!path)
        return;
    fprintf(file, "  inputs    %s", path);
    if (play->ticks > gs_world_ticks(world))
        fprintf(file, " (outlasts the scenario: add --set duration=%.0f)",
                duration_of(world, play));
    fputc('\n', file);
}

static void write_finding(FILE *file, const gs_world *world, const gs_explore_finding *finding,
                          const char *path)
{
    const gs_place place = finding->item == GS_NONE ? gs_world_settings(world)->place
                                                    : gs_world_item(world, finding->item).place;
    if (place.file)
        fprintf(file, "%s:%d:%d: ", place.file, place.line, place.column);
    fprintf(file, "%s: %s\n  at        %.15g,%.15g,%.15g\n", gs_explore_kind_names[finding->kind],
            finding->message, gs_round_decimal(finding->position.x, 2),
            gs_round_decimal(finding->position.y, 2), gs_round_decimal(finding->position.z, 2));
    if (finding->kind == GS_EXPLORE_SKIP)
        gs_write_walkthrough(file, finding->walkthrough, true);
    write_recording(file, world, path, finding->play);
    gs_write_acceptance(file, finding->accepted, "explore", finding->offer);
}

static void write_summary(FILE *file, const gs_exploration *result)
{
    size_t reached = 0;
    for (size_t i = 0; i < result->targets.count; i++)
        reached += result->targets.items[i].reached;
    if (result->targets.count == 0)
        fputs("No goals or pickups", file);
    else
        fprintf(file, "%zu of %zu target%s reached", reached, result->targets.count,
                gs_plural(result->targets.count));
    fprintf(file, "; %zu finding%s", result->open, gs_plural(result->open));
    if (result->open < result->findings.count)
        fprintf(file, " (%zu accepted)", result->findings.count - result->open);
    fprintf(file,
            ".\n'%s' stood in %zu place%s in %" PRId64
            " ticks of play. The search stopped because %s.\n",
            gs_world_body_name(result->world, result->body), result->places.count,
            gs_plural(result->places.count), result->ticks, stop_reasons[result->stop]);
    if (result->stop != GS_EXPLORE_EXHAUSTED)
        fputs("More may be reachable, and there may be more findings.\n", file);
    else if (result->states_left > 0)
        fprintf(file,
                "Of %zu states of the rules, %zu that only have less open than others were not "
                "searched for soft locks.\n",
                result->states + result->states_left, result->states_left);
}

void gs_write_exploration(FILE *file, const gs_exploration *result, const gs_explore_files *files,
                          bool all)
{
    for (size_t i = 0; i < result->targets.count; i++) {
        const gs_explore_target *target = &result->targets.items[i];
        if (!target->reached)
            continue;
        fprintf(file, "%s: reached in %.2f s\n", target->name, target->play->time);
        gs_write_walkthrough(file, target->walkthrough,
                             all || result->targets.count <= FEW_TARGETS ||
                                 gs_world_item(result->world, target->item).role == GS_GOAL);
        write_recording(file, result->world, files->targets[i], target->play);
    }
    for (size_t i = 0; i < result->findings.count; i++)
        if (all || !result->findings.items[i].accepted)
            write_finding(file, result->world, &result->findings.items[i], files->findings[i]);
    write_summary(file, result);
}

/* Null for what is unset. */
static json_t *number(double value, int decimals)
{
    return isfinite(value) ? json_real(gs_round_decimal(value, decimals)) : json_null();
}

static json_t *item_name(const gs_world *world, uint32_t item)
{
    return item == GS_NONE ? json_null() : json_string(gs_world_item_name(world, item));
}

/* A file's name need not be UTF-8, and is then null. */
static json_t *with_recording(json_t *object, const gs_world *world, const char *path,
                              const gs_playthrough *play, const gs_walkthrough *walkthrough,
                              int decimals)
{
    json_t *more = json_pack("{so so? so}", "time", number(path ? play->time : GS_UNSET, decimals),
                             "inputs", json_string(path), "duration",
                             number(path ? duration_of(world, play) : GS_UNSET, 0));
    if (json_object_update_new(object, more) == 0 &&
        json_object_update_new(object, gs_walkthrough_json(walkthrough, decimals)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *target_as_json(const gs_world *world, const gs_explore_target *target,
                              const char *path, int decimals)
{
    return with_recording(json_pack("{ss sb}", "name", target->name, "reached", target->reached),
                          world, path, target->play, target->walkthrough, decimals);
}

static json_t *finding_as_json(const gs_world *world, const gs_explore_finding *finding,
                               const char *path, int decimals)
{
    const gs_vec3 at = finding->position;
    json_t *object = json_pack(
        "{ss so so so so so so ss ss? sb ss? ss}", "kind", gs_explore_kind_names[finding->kind],
        "x", number(at.x, decimals), "y", number(at.y, decimals), "z", number(at.z, decimals),
        "with", item_name(world, finding->item), "other", item_name(world, finding->other), "miss",
        number(finding->kind == GS_EXPLORE_UNREACHED ? finding->miss : GS_UNSET, decimals),
        "message", finding->message, "cause", finding->cause, "accepted", finding->accepted != NULL,
        "reason", finding->accepted ? finding->accepted->reason : NULL, "accept", finding->offer);
    return with_recording(object, world, path, finding->play, finding->walkthrough, decimals);
}

bool gs_write_exploration_json(FILE *file, const gs_exploration *result,
                               const gs_explore_files *files, bool all, int decimals)
{
    const gs_world *world = result->world;
    json_t *targets = json_array();
    json_t *findings = json_array();
    bool room = true;
    for (size_t i = 0; room && i < result->targets.count; i++)
        room = json_array_append_new(targets, target_as_json(world, &result->targets.items[i],
                                                             files->targets[i], decimals)) == 0;
    for (size_t i = 0; room && i < result->findings.count; i++)
        room = (result->findings.items[i].accepted && !all) ||
               json_array_append_new(findings, finding_as_json(world, &result->findings.items[i],
                                                               files->findings[i], decimals)) == 0;
    json_t *report =
        json_pack("{ss so so ss sI sI sI sI sI}", "body", gs_world_body_name(world, result->body),
                  "targets", targets, "findings", findings, "stopped", stop_names[result->stop],
                  "ticks", (json_int_t)result->ticks, "budget", (json_int_t)result->budget,
                  "places", (json_int_t)result->places.count, "states", (json_int_t)result->states,
                  "states_left", (json_int_t)result->states_left);
    if (report && room)
        gs_print_json(report, file);
    else
        json_decref(report);
    return report && room;
}
