/* The colours of a replay. */
#ifndef GS_TOOLS_REPLAY_LOOKS_H
#define GS_TOOLS_REPLAY_LOOKS_H

#include "tools/inventory/purpose.h"

enum { GS_GROUND_LOOKS = 6, GS_BODY_LOOKS = 8 };

typedef enum {
    GS_LOOK_OBSTACLE,
    GS_LOOK_PLANE,
    GS_LOOK_PULL, /* an attractor that is not solid */
    GS_LOOK_ZONE,
    GS_LOOK_CAMERA_ZONE,
    GS_LOOK_GOAL,
    GS_LOOK_GOLDEN,
    GS_LOOK_CAMERA,
    GS_LOOK_FINDING,
    GS_LOOK_RULES, /* and on: by purpose */
    GS_LOOK_GROUND = GS_LOOK_RULES + GS_NO_PURPOSE,
    GS_LOOK_BODY = GS_LOOK_GROUND + GS_GROUND_LOOKS,
    GS_LOOKS = GS_LOOK_BODY + GS_BODY_LOOKS
} gs_look;

typedef struct {
    const char *name;
    unsigned colour; /* 0xRRGGBB */
    double opacity;
} gs_replay_paint;

gs_replay_paint gs_look_paint(gs_look look);

/* The members of a group look alike. */
gs_look gs_item_look(const gs_world *world, uint32_t id);
gs_look gs_purpose_look(gs_purpose purpose);
gs_look gs_body_look(size_t nth);

#endif
