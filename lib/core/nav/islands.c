#include "core/nav/islands.h"

#include "base/memory.h"
#include "core/level/solids.h"

/* In the agent's radii: its width, and a little more. */
#define TOUCHING 2.5

void gs_islands_forget(gs_nav_islands *islands)
{
    for (size_t i = 0; i < islands->members.count; i++)
        islands->island_of.items[islands->members.items[i]] = GS_NONE;
    islands->list.count = islands->members.count = islands->next_gate.count = 0;
}

void gs_islands_free(gs_nav_islands *islands)
{
    gs_free(islands->next_gate.items);
    gs_free(islands->island_of.items);
    gs_free(islands->members.items);
    gs_free(islands->list.items);
}

/* Whether the ball round one solid comes within `gap` of another's surface, or lies in it. */
static bool ball_meets(const gs_scene *scene, uint32_t one, uint32_t other, double gap)
{
    const gs_shape *shape = gs_scene_shape(scene, one);
    const gs_box box = gs_shape_bounds(shape);
    const double reach =
        gs_min(gs_length(gs_box_half(box)),
               gs_shape_reach(shape) + gs_distance(shape->position, gs_box_centre(box)));
    return gs_solid_gap(scene, other, gs_box_centre(box), reach).gap <= gap;
}

/* The same either way round, so an island is the same from whichever solid it is found. */
static bool may_touch(const gs_scene *scene, uint32_t a, uint32_t b, double gap)
{
    return gs_boxes_meet(gs_box_grow(gs_shape_bounds(gs_scene_shape(scene, a)), gap / 2),
                         gs_box_grow(gs_shape_bounds(gs_scene_shape(scene, b)), gap / 2)) &&
           ball_meets(scene, a, b, gap) && ball_meets(scene, b, a, gap);
}

static bool add_member(gs_nav_islands *islands, uint32_t solid)
{
    if (!GS_PUSH(islands->members, solid))
        return false;
    islands->island_of.items[solid] = (uint32_t)islands->list.count;
    return true;
}

static bool add_neighbours(gs_nav_islands *islands, const gs_gravity_field *field, uint32_t solid)
{
    const double gap = TOUCHING * islands->radius;
    const gs_box box = gs_shape_bounds(gs_scene_shape(field->scene, solid));
    const size_t count = gs_scene_gather(field->scene, GS_LAYER_SOLIDS, gs_box_centre(box),
                                         gs_length(gs_box_half(box)) + 2 * gap, field->ids);
    for (size_t i = 0; i < count; i++)
        if (islands->island_of.items[field->ids[i]] == GS_NONE &&
            may_touch(field->scene, solid, field->ids[i], gap) &&
            !add_member(islands, field->ids[i]))
            return false;
    return true;
}

uint32_t gs_island_of(gs_nav_islands *islands, const gs_gravity_field *field, uint32_t solid)
{
    while (islands->island_of.count < field->scene->slots)
        if (!GS_PUSH(islands->island_of, GS_NONE))
            return GS_NONE;
    if (islands->island_of.items[solid] != GS_NONE)
        return islands->island_of.items[solid];
    const size_t first = islands->members.count;
    bool room = add_member(islands, solid);
    for (size_t i = first; room && i < islands->members.count; i++)
        room = add_neighbours(islands, field, islands->members.items[i]);
    const gs_nav_island island = {(uint32_t)first, (uint32_t)(islands->members.count - first),
                                  GS_NONE};
    if (!room || !GS_PUSH(islands->list, island)) {
        gs_islands_forget(islands);
        return GS_NONE;
    }
    gs_ids_sort(islands->members.items + first, island.count);
    return (uint32_t)islands->list.count - 1;
}

bool gs_islands_place_gates(gs_nav_islands *islands, const gs_gravity_field *field,
                            const gs_galaxy *galaxy)
{
    if (islands->next_gate.count == galaxy->gate_count)
        return true;
    if (!GS_RESERVE(islands->next_gate, galaxy->gate_count))
        return false;
    for (uint32_t gate = (uint32_t)galaxy->gate_count; gate-- > 0;) {
        if (!gs_scene_present(field->scene, galaxy->gates[gate].item) ||
            !gs_scene_present(field->scene, galaxy->gates[gs_far_gate(gate)].item))
            continue;
        const uint32_t island = gs_island_of(islands, field, galaxy->gates[gate].item);
        if (island == GS_NONE)
            return false;
        islands->next_gate.items[gate] = islands->list.items[island].first_gate;
        islands->list.items[island].first_gate = gate;
    }
    islands->next_gate.count = galaxy->gate_count;
    return true;
}
