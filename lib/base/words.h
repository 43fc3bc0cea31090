/* What scenarios, traces and messages call the values of the public enums. Each list ends with
 * NULL. */
#ifndef GS_BASE_WORDS_H
#define GS_BASE_WORDS_H

#include "gravsim.h"

extern const char *const gs_shape_names[GS_SHAPE_KINDS + 1];
extern const char *const gs_event_names[GS_EVENT_KINDS + 1];
extern const char *const gs_shot_method_names[GS_METHODS + 1];

const char *gs_role_noun(gs_role role);

#define GS_SOLID_ROLES (GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_OBSTACLE))
#define GS_ITEM_ROLES                                                                              \
    (GS_SOLID_ROLES | GS_ROLE(GS_ZONE) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_CAMERA_ZONE))

/* The roles that a kind of event can be `with`; -1 stands for any. To name another, such as a
 * planet for `enter`, is a mistake. */
unsigned gs_event_parties(int event);

#endif
