#include "base/words.h"

const char *const gs_shape_names[GS_SHAPE_KINDS + 1] = {
    "sphere",      "half_sphere",  "cube", "capsule", "half_capsule", "cylinder", "cone",
    "disc",        "donut",        "quad", "plane",   "triangle",     "line",     "spline",
    "convex_mesh", "concave_mesh", NULL};

const char *const gs_event_names[GS_EVENT_KINDS + 1] = {
    "contact", "land",   "jump",    "rest",       "enter",       "leave", "teleport",
    "impulse", "enable", "disable", "arrive",     "unreachable", "shot",  "goal",
    "crush",   "launch", "collect", "checkpoint", "respawn",     "start", "notice",
    "give_up", "return", "patrol",  NULL};

const char *const gs_shot_method_names[GS_METHODS + 1] = {"line", "simulate", "march", "exact",
                                                          NULL};

const char *gs_role_noun(gs_role role)
{
    static const char *const nouns[GS_ROLES] = {"attractor",   "obstacle",   "zone",   "goal",
                                                "camera zone", "body",       "group",  "kind",
                                                "shot",        "teleporter", "counter"};
    return nouns[role];
}

unsigned gs_event_parties(int event)
{
    switch (event) {
    case GS_EVENT_CONTACT:
    case GS_EVENT_LAND:
    case GS_EVENT_JUMP:
    case GS_EVENT_REST:
        return GS_SOLID_ROLES | GS_ROLE(GS_BODY) | GS_ROLE(GS_GROUP);
    case GS_EVENT_CRUSH:
        return GS_SOLID_ROLES | GS_ROLE(GS_GROUP);
    case GS_EVENT_ENTER:
    case GS_EVENT_LEAVE:
        return GS_ROLE(GS_ZONE) | GS_ROLE(GS_CAMERA_ZONE);
    case GS_EVENT_ENABLE:
    case GS_EVENT_DISABLE:
        return GS_SOLID_ROLES | GS_ROLE(GS_ZONE) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_GROUP);
    case GS_EVENT_START:
        return GS_ITEM_ROLES;
    case GS_EVENT_TELEPORT:
        return GS_ROLE(GS_ZONE) | GS_ROLE(GS_TELEPORTER);
    case GS_EVENT_IMPULSE:
    case GS_EVENT_LAUNCH:
    case GS_EVENT_COLLECT:
    case GS_EVENT_CHECKPOINT:
    case GS_EVENT_RESPAWN:
        return GS_ROLE(GS_ZONE);
    case GS_EVENT_GOAL:
        return GS_ROLE(GS_GOAL);
    case GS_EVENT_SHOT:
        return GS_ROLE(GS_SHOT);
    default:
        return GS_ITEM_ROLES | GS_ROLE(GS_BODY) | GS_ROLE(GS_GROUP);
    }
}
