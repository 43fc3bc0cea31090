#include "tools/replay/looks.h"

/* The level is muted, so that the bodies stand out against it and against the dark. */
static const unsigned grounds[GS_GROUND_LOOKS] = {0x6f9c86, 0x7490b8, 0xb39b74,
                                                  0x9a86b0, 0x6aa0aa, 0xb0857f};
static const unsigned bodies[GS_BODY_LOOKS] = {0xff6b3d, 0x3fc8ff, 0xffd93d, 0xff6fc8,
                                               0x8dee5a, 0xb78cff, 0x3df2c9, 0xffa94d};

static const gs_replay_paint paints[GS_LOOK_GROUND] = {
    [GS_LOOK_OBSTACLE] = {"obstacle", 0x8790a0, 1},
    [GS_LOOK_PLANE] = {"plane", 0x39465a, 1},
    [GS_LOOK_PULL] = {"attractor, not solid", 0x8f9bb8, 0.1},
    [GS_LOOK_ZONE] = {"zone", 0xa8ccff, 0.12},
    [GS_LOOK_CAMERA_ZONE] = {"camera zone", 0xff9ce0, 0.12},
    [GS_LOOK_GOAL] = {"goal", 0xb6ff4d, 0.55},
    [GS_LOOK_GOLDEN] = {"golden", 0xffffff, 0.5},
    [GS_LOOK_CAMERA] = {"camera", 0xaab6c8, 1},
    [GS_LOOK_FINDING] = {"finding", 0xff3b6b, 0.55},

    /* In the hues that pictures give them. */
    [GS_LOOK_RULES + GS_HAZARD] = {"hazard", 0xff3b30, 0.16},
    [GS_LOOK_RULES + GS_LAUNCHER] = {"launcher", 0x2f7bff, 0.55},
    [GS_LOOK_RULES + GS_PORTAL] = {"portal", 0xb04dff, 0.45},
    [GS_LOOK_RULES + GS_PICKUP] = {"pickup", 0xffd21f, 0.85},
    [GS_LOOK_RULES + GS_CHECKPOINT] = {"checkpoint", 0x19c964, 0.3},
    [GS_LOOK_RULES + GS_LOCK] = {"lock", 0xe08a3c, 0.3},
    [GS_LOOK_RULES + GS_SWITCH] = {"switch", 0x1fd6f0, 0.3},
};

gs_replay_paint gs_look_paint(gs_look look)
{
    if (look >= GS_LOOK_BODY)
        return (gs_replay_paint){"body", bodies[look - GS_LOOK_BODY], 1};
    if (look >= GS_LOOK_GROUND)
        return (gs_replay_paint){"attractor", grounds[look - GS_LOOK_GROUND], 1};
    return paints[look];
}

gs_look gs_purpose_look(gs_purpose purpose)
{
    return purpose == GS_NO_PURPOSE ? GS_LOOK_ZONE : (gs_look)(GS_LOOK_RULES + purpose);
}

gs_look gs_item_look(const gs_world *world, uint32_t id)
{
    const gs_item_info item = gs_world_item(world, id);
    switch (item.role) {
    case GS_ZONE:
        return gs_purpose_look(gs_rules_purpose(gs_world_rules(world, id)));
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
