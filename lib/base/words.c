#include "base/words.h"

const char *const gs_shape_names[GS_SHAPE_KINDS + 1] = {
    "sphere",      "half_sphere",  "cube", "capsule", "half_capsule", "cylinder", "cone",
    "disc",        "donut",        "quad", "plane",   "triangle",     "line",     "spline",
    "convex_mesh", "concave_mesh", NULL};

const char *const gs_event_names[GS_EVENT_KINDS + 1] = {
    "contact", "land",   "jump",    "rest",       "enter",       "leave", "teleport",
    "impulse", "enable", "disable", "arrive",     "unreachable", "shot",  "goal",
    "crush",   "launch", "collect", "checkpoint", "respawn",     "start", NULL};

const char *const gs_shot_method_names[GS_METHODS + 1] = {"line", "simulate", "march", "exact",
                                                          NULL};

const char *gs_role_noun(gs_role role)
{
    static const char *const nouns[GS_ROLES] = {"attractor",   "obstacle",   "zone",   "goal",
                                                "camera zone", "body",       "group",  "kind",
                                                "shot",        "teleporter", "counter"};
    return nouns[role];
}
