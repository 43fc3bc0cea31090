/* How far a script has got, in words. */
#include "core/script/autopilot.h"

#include <string.h>

enum { MOST_LOCKS = 3 }; /* that are named */

#define APPEND(text, ...) gs_format((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static void describe_step(const gs_step_def *step, gs_script_report *report)
{
    const gs_wait_def *wait = &step->wait_for;
    if (step->go_to.text)
        APPEND(report->text, "go_to: %s", step->go_to.text);
    else if (gs_given(step->point.x))
        APPEND(report->text, "go_to: [%g, %g, %g]", step->point.x, step->point.y, step->point.z);
    else if (gs_given(step->wait))
        APPEND(report->text, "wait: %g", step->wait);
    else if (!wait->given)
        APPEND(report->text, "%s: true", step->jump ? "jump" : "use");
    else
        APPEND(report->text, "wait_for: {event: %s%s%s%s%s}",
               gs_event_name((gs_event_kind)wait->event), wait->with.text ? ", with: " : "",
               wait->with.text ? wait->with.text : "", wait->body.text ? ", body: " : "",
               wait->body.text ? wait->body.text : "");
}

static bool collects(const gs_scene *scene, uint32_t item, const char *counter)
{
    const gs_rules_def *rules = item == GS_NONE ? NULL : gs_item_rules(gs_scene_item(scene, item));
    for (size_t i = 0; rules && i < rules->on_enter.count; i++) {
        const char *collected = rules->on_enter.items[i].collect.text;
        if (collected && strcmp(collected, counter) == 0)
            return true;
    }
    return false;
}

/* The zones for this body that lack what they need, unless the target is what they wait for. */
static void name_locks(const gs_sim *sim, uint32_t body, uint32_t target, gs_script_report *report)
{
    const gs_scene *scene = &sim->scene;
    const gs_identity who = gs_identity_of(sim, body);
    int named = 0;
    for (uint32_t zone = 0; named < MOST_LOCKS && zone < scene->slots; zone++) {
        const gs_named_number *need =
            gs_scene_has(scene, zone) ? gs_zone_lacks(sim, zone, &who) : NULL;
        if (!need || (zone != target && collects(scene, target, need->name.text)))
            continue;
        APPEND(report->why, "; '%s' needs %s: %g, and there are %u",
               gs_scene_item(scene, zone)->name, need->name.text, need->value,
               gs_sim_counter(sim, gs_scene_find(scene, GS_COUNTER, need->name.text)));
        named++;
    }
}

static void explain_no_way(const gs_sim *sim, uint32_t body, gs_script_report *report)
{
    const gs_party target = gs_autopilot_of(sim, body)->agent.sought;
    const uint32_t item = gs_party_slot(sim, target);
    APPEND(report->why, "no way there");
    if (item != GS_NONE && !gs_scene_present(&sim->scene, item))
        APPEND(report->why, "; '%s' is disabled", gs_scene_item(&sim->scene, item)->name);
    name_locks(sim, body, item, report);
}

static void explain(const gs_sim *sim, uint32_t body, gs_script_report *report)
{
    static const char *const reasons[] = {
        [GS_PROBLEM_BLOCKED] = "stuck: something is in its way",
        [GS_PROBLEM_FALLS] = "stuck: it would fall if it went on",
        [GS_PROBLEM_MISSES] = "stuck: its next leap would miss",
        [GS_PROBLEM_GONE] = "no way there: that has been removed",
        [GS_PROBLEM_CANNOT_JUMP] = "it cannot jump, with a 'jump_height' of 0",
        [GS_PROBLEM_NOTHING_AT_HAND] = "no teleporter is at hand; go_to one first",
    };
    const gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const gs_footing *footing = &gs_sim_row(sim, body)->state.footing;
    const gs_step_def *step = gs_step_at(sim, body, pilot->step);
    if (pilot->problem == GS_PROBLEM_NO_WAY) {
        explain_no_way(sim, body, report);
    } else if (pilot->problem == GS_PROBLEM_HARM) {
        APPEND(report->why, "stuck: going on would take it into '%s'",
               gs_sim_name(sim, pilot->culprit.role, pilot->culprit.id));
    } else if (pilot->problem != GS_PROBLEM_NONE) {
        APPEND(report->why, "%s", reasons[pilot->problem]);
    } else if (step->wait_for.given) {
        APPEND(report->why, "out of time: the run ended before that event");
        name_locks(sim, body, GS_NONE, report);
    } else if (footing->holed && !gs_given(step->wait)) {
        APPEND(report->why, "stuck: the goal '%s' has stopped it",
               gs_scene_item(&sim->scene, footing->goal)->name);
    } else {
        APPEND(report->why, "out of time: the run ended first%s",
               footing->ground == GS_NONE ? ", with it in the air" : "; raise 'duration'");
    }
}

gs_script_report gs_sim_script(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    gs_script_report report = {GS_SCRIPT_NONE};
    if (slot == GS_NONE || !gs_sim_row(sim, slot)->model.scripted)
        return report;
    const gs_autopilot *pilot = gs_autopilot_of(sim, slot);
    const gs_step_def *step = gs_step_at(sim, slot, pilot->step);
    report =
        (gs_script_report){pilot->status, pilot->step, (double)pilot->began / sim->world->def.rate};
    if (step && pilot->status != GS_SCRIPT_NONE) {
        report.place = step->place;
        describe_step(step, &report);
        explain(sim, slot, &report);
    }
    return report;
}
