#include "tools/replay/looks.h"

#include "base/vec.h"

/* The level is muted, so that the bodies stand out against it and against the dark. */
static const unsigned grounds[GS_GROUND_LOOKS] = {0x6f9c86, 0x7490b8, 0xb39b74,
                                                  0x9a86b0, 0x6aa0aa, 0xb0857f};
static const unsigned bodies[GS_BODY_LOOKS] = {0xff6b3d, 0x3fc8ff, 0xffd93d, 0xff6fc8,
                                               0x8dee5a, 0xb78cff, 0x3df2c9, 0xffa94d};

static const gs_replay_paint paints[GS_LOOK_GROUND] = {
    [GS_LOOK_OBSTACLE] = {"obstacle", 0x9aa1ad, 1},
    [GS_LOOK_PLANE] = {"plane", 0x39465a, 1},
    [GS_LOOK_PULL] = {"attractor, not solid", 0x9fb0d8, 0.14},
    [GS_LOOK_ZONE] = {"zone", 0x58a6ff, 0.12},
    [GS_LOOK_CAMERA_ZONE] = {"camera zone", 0xc58cff, 0.12},
    [GS_LOOK_PICKUP] = {"pickup", 0xffe14d, 0.85},
    [GS_LOOK_HAZARD] = {"hazard", 0xff3b30, 0.3},
    [GS_LOOK_LAUNCHER] = {"launcher", 0xff9a1f, 0.45},
    [GS_LOOK_TELEPORTER] = {"teleporter", 0x22e0ff, 0.35},
    [GS_LOOK_CHECKPOINT] = {"checkpoint", 0x4d7dff, 0.35},
    [GS_LOOK_SWITCH] = {"switch", 0xff66d9, 0.25},
    [GS_LOOK_GOAL] = {"goal", 0x4dff9a, 0.5},
    [GS_LOOK_GOLDEN] = {"golden", 0xffffff, 0.5},
    [GS_LOOK_CAMERA] = {"camera", 0xaab6c8, 1},
};

gs_replay_paint gs_look_paint(gs_look look)
{
    if (look >= GS_LOOK_BODY)
        return (gs_replay_paint){"body", bodies[look - GS_LOOK_BODY], 1};
    if (look >= GS_LOOK_GROUND)
        return (gs_replay_paint){"attractor", grounds[look - GS_LOOK_GROUND], 1};
    return paints[look];
}

static gs_look action_look(const gs_action_def *action)
{
    if (action->collect.text)
        return GS_LOOK_PICKUP;
    if (action->respawn)
        return GS_LOOK_HAZARD;
    if (gs_given(action->teleport.x))
        return GS_LOOK_TELEPORTER;
    if (action->launch.given || gs_given(action->velocity.x) || gs_given(action->impulse.x))
        return GS_LOOK_LAUNCHER;
    return action->checkpoint ? GS_LOOK_CHECKPOINT : GS_LOOK_SWITCH;
}

static gs_look most_telling(gs_look look, const gs_action_def *actions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (look == GS_LOOK_ZONE || action_look(&actions[i]) < look)
            look = action_look(&actions[i]);
    return look;
}

/* One that respawns what leaves it is the level's bounds, and no hazard to be in. */
static gs_look zone_look(const gs_rules_def *rules)
{
    if (!rules)
        return GS_LOOK_ZONE;
    const gs_look leaving =
        most_telling(GS_LOOK_ZONE, rules->on_leave.items, rules->on_leave.count);
    return most_telling(leaving == GS_LOOK_HAZARD ? GS_LOOK_ZONE : leaving, rules->on_enter.items,
                        rules->on_enter.count);
}

gs_look gs_item_look(const gs_world *world, uint32_t id)
{
    const gs_item_info item = gs_world_item(world, id);
    switch (item.role) {
    case GS_ZONE:
        return zone_look(gs_world_rules(world, id));
    case GS_CAMERA_ZONE:
        return GS_LOOK_CAMERA_ZONE;
    case GS_GOAL:
        return GS_LOOK_GOAL;
    default:
        break;
    }
    if (item.role == GS_ATTRACTOR && !item.solid)
        return GS_LOOK_PULL;
    if (item.shape->kind == GS_PLANE)
        return GS_LOOK_PLANE;
    const uint32_t ground = (item.group == GS_NONE ? id : item.group) % GS_GROUND_LOOKS;
    return item.role == GS_OBSTACLE ? GS_LOOK_OBSTACLE : (gs_look)(GS_LOOK_GROUND + ground);
}

gs_look gs_body_look(size_t nth)
{
    return (gs_look)(GS_LOOK_BODY + nth % GS_BODY_LOOKS);
}
