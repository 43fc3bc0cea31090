/* Making, copying and reading a run. */
#include "core/sim/sim.h"

#include "core/schema/records.h"
#include "core/sim/parts.h"

#include <stdlib.h>

static bool allocate(gs_sim *sim)
{
    const gs_world *world = sim->world;
    sim->bodies = gs_alloc_bulk(world->bodies.count + 1, sizeof *sim->bodies);
    sim->characters = gs_alloc_bulk(world->bodies.count + 1, sizeof *sim->characters);
    sim->caches = gs_alloc_bulk(world->bodies.count + 1, sizeof *sim->caches);
    sim->workers = calloc((size_t)sim->threads, sizeof *sim->workers);
    sim->pool = gs_pool_new(sim->threads);
    if (!sim->bodies || !sim->characters || !sim->caches || !sim->workers || !sim->pool ||
        !gs_scene_init(&sim->scene, &world->level))
        return false;
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++) {
        worker->scene = &sim->scene;
        worker->dt = 1 / world->def.rate;
        worker->ids = malloc((world->level.items.count + 1) * sizeof *worker->ids);
        if (!worker->ids || !gs_gravity_field_init(&worker->gravity, &sim->scene, &world->rules))
            return false;
    }
    return true;
}

gs_sim *gs_sim_new(const gs_world *world, int threads, gs_error *error)
{
    if (!world || !world->finished || threads < 1 || threads > GS_MAX_THREADS) {
        gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, NULL,
                     "a run needs a finished world and 1 to %d threads", GS_MAX_THREADS);
        return NULL;
    }
    gs_sim *sim = calloc(1, sizeof *sim);
    if (sim) {
        sim->world = world;
        sim->threads = threads;
    }
    if (sim && allocate(sim) ? gs_sim_start(sim, error) : gs_fail_memory(error))
        return sim;
    gs_sim_free(sim);
    return NULL;
}

void gs_sim_free(gs_sim *sim)
{
    if (!sim)
        return;
    for (size_t i = 0; i < GS_PARTS; i++)
        if (gs_parts[i]->free)
            gs_parts[i]->free(sim);
    gs_pool_free(sim->pool);
    for (int i = 0; sim->workers && i < sim->threads; i++) {
        gs_gravity_field_free(&sim->workers[i].gravity);
        free(sim->workers[i].events.items);
        free(sim->workers[i].ids);
    }
    for (size_t i = 0; sim->bodies && i < sim->world->bodies.count; i++)
        free(sim->bodies[i].gravity.zones.items);
    gs_scene_free(&sim->scene);
    free(sim->events.items);
    free(sim->workers);
    free(sim->caches);
    free(sim->characters);
    free(sim->bodies);
    free(sim);
}

static bool copy_body(gs_body *to, const gs_body *from)
{
    const gs_ids own = to->gravity.zones;
    *to = *from;
    to->gravity.zones = own;
    return gs_ids_assign(&to->gravity.zones, from->gravity.zones.items, from->gravity.zones.count);
}

bool gs_sim_copy_only(gs_sim *to, const gs_sim *from, gs_id_view bodies, gs_error *error)
{
    if (to->world != from->world || to == from)
        return gs_fail(error, GS_NOWHERE, "only another run of the same world can be copied");
    for (gs_worker *worker = to->workers; worker < to->workers + to->threads; worker++) {
        worker->events.count = 0;
        worker->out_of_memory = false;
    }
    to->only = bodies;
    to->posed = from->posed;
    to->tick = from->tick;
    to->next_event = from->next_event;
    to->events.count = 0;
    /* The scene's new epoch drops the bodies' lists of what is near. */
    bool done = gs_scene_copy(&to->scene, &from->scene);
    for (size_t i = 0; done && i < from->events.count; i++)
        done = GS_PUSH(to->events, from->events.items[i]);
    for (size_t i = 0; done && i < gs_sim_stepped_count(to); i++) {
        const size_t body = gs_sim_stepped(to, i);
        to->characters[body] = from->characters[body];
        done = copy_body(&to->bodies[body], &from->bodies[body]);
    }
    for (size_t i = 0; done && i < (bodies.ids ? GS_DRY_RUN_PARTS : GS_PARTS); i++)
        done = !gs_parts[i]->copy || gs_parts[i]->copy(to, from);
    to->spoilt = from->spoilt || !done;
    return done || gs_fail_memory(error);
}

bool gs_sim_copy(gs_sim *to, const gs_sim *from, gs_error *error)
{
    return gs_sim_copy_only(to, from, from->only, error);
}

const gs_world *gs_sim_world(const gs_sim *sim)
{
    return sim->world;
}

int64_t gs_sim_tick(const gs_sim *sim)
{
    return sim->tick;
}

double gs_sim_time(const gs_sim *sim)
{
    return (double)sim->tick / sim->world->def.rate;
}

gs_body_state gs_sim_body(const gs_sim *sim, uint32_t body)
{
    const gs_vec3 unset = gs_splat(GS_UNSET);
    if (body >= sim->world->bodies.count)
        return (gs_body_state){unset, unset, unset, unset, GS_NONE, GS_NONE, false, GS_UNSET};
    const gs_body *state = &sim->bodies[body];
    return (gs_body_state){
        .position = state->position,
        .velocity = state->velocity,
        .gravity = state->gravity.acceleration,
        .up = state->gravity.up,
        .attractor = state->gravity.sum.nearest,
        .ground = state->footing.ground,
        .resting = state->footing.resting,
        .out_of_gravity = state->gravity.ticks_without_pull / sim->world->def.rate,
    };
}

const gs_event *gs_sim_events(const gs_sim *sim, size_t *count)
{
    *count = sim->events.count;
    return sim->events.items;
}

const char *gs_event_name(gs_event_kind kind)
{
    return (unsigned)kind < GS_EVENT_KINDS ? gs_event_names[kind] : "";
}

bool gs_sim_move(gs_sim *sim, uint32_t item, gs_pose pose, gs_error *error)
{
    const gs_level *level = &sim->world->level;
    const uint32_t mover = item < level->items.count ? level->items.items[item].mover : GS_NONE;
    if (mover == GS_NONE || !level->movers.items[mover].def.motion.driven)
        return gs_fail(error, GS_NOWHERE, "only a shape with motion.driven can be moved");
    const gs_shape_def *def = &level->movers.items[mover].def;
    pose.rotation = gs_quat_unit(pose.rotation);
    const gs_vec3 growth = gs_div_each(pose.scale, def->scale);
    if (!(gs_length(pose.position) + gs_length(pose.scale) <= GS_MAX_COORDINATE) ||
        !gs_given(pose.rotation.x + pose.rotation.y + pose.rotation.z + pose.rotation.w) ||
        !(gs_min(growth.x, gs_min(growth.y, growth.z)) >= GS_MIN_LENGTH) ||
        !gs_shape_takes_scale(def, pose.scale))
        return gs_fail(error, GS_NOWHERE,
                       "'%s' needs a finite pose whose scale neither mirrors it nor makes it oval",
                       level->items.items[item].name);
    sim->scene.movers[mover].driven_to = pose;
    return true;
}

typedef struct {
    gs_sim *sim;
    const gs_probe *probes;
    gs_gravity *results;
} probing;

static void probe_some(void *context, size_t begin, size_t end, int worker)
{
    const probing *job = context;
    gs_mesh_cache meshes = {0};
    const gs_gravity unset = {gs_splat(GS_UNSET), .attractor = GS_NONE, .feature = ""};
    for (size_t i = begin; i < end; i++) {
        const gs_probe *probe = &job->probes[i];
        job->results[i] = gs_length(probe->position) <= GS_MAX_TRAVEL && probe->radius >= 0
                              ? gs_gravity_probe(&job->sim->workers[worker].gravity, probe, &meshes)
                              : unset;
    }
}

void gs_sim_probe(gs_sim *sim, const gs_probe *probes, size_t count, gs_gravity *results)
{
    gs_pool_run(sim->pool, count, 256, probe_some, &(probing){sim, probes, results});
}
