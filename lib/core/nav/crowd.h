/* Steering round other bodies, in the plane of an agent's gravity. */
#ifndef GS_CORE_NAV_CROWD_H
#define GS_CORE_NAV_CROWD_H

#include "core/nav/entry.h"

/* A body as the agents see it in one tick. */
typedef struct {
    gs_vec3 position, velocity;
    gs_vec3 intent; /* the velocity that an agent would like */
    double radius;
    gs_vec3 bearing;           /* the way to its target; zero once it has nowhere to go */
    double hindrance, waiting; /* see gs_crowd_memory */
    bool collides;
    bool steers; /* it is an agent that does its share */

    /* What it does not collide with must not keep it from its target. */
    uint64_t target; /* a hash of that; 0 for a body that seeks none */
    bool is_close;   /* to it */
    int stuck;       /* reviews in a row without progress; 0 once it has arrived */
} gs_neighbour;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_neighbour) bodies;
    GS_ARRAY(gs_index_entry) entries;
    gs_index index;
} gs_crowd_view;

/* Once its bodies are listed. False when memory runs out. */
bool gs_crowd_index(gs_crowd_view *crowd);
void gs_crowd_view_free(gs_crowd_view *crowd);

enum { GS_MOST_NEIGHBOURS = 10 };

typedef struct {
    uint32_t self;        /* its place in the crowd */
    uint32_t target_body; /* likewise, or GS_NONE; it does not avoid that */
    gs_vec3 up;
    gs_vec3 intent; /* the velocity over the ground that its route asks for */
    gs_vec3 carry;  /* the velocity of its ground */
    double speed, acceleration, dt;
    double room; /* how far it has to go */

    uint32_t neighbours[GS_MOST_NEIGHBOURS]; /* the nearest first */
    uint32_t count;
} gs_steering;

/* How far an agent looks. */
double gs_crowd_sight(double radius, double speed);

/* Lists the bodies that it must avoid. */
void gs_find_neighbours(const gs_crowd_view *crowd, gs_steering *steering);

/* What an agent remembers of the crowd. */
typedef struct {
    double hindrance; /* the share of its speed that it has lost of late */
    double side;      /* 1 or -1 while it goes round bodies that stand in its way, and else 0 */
    double waiting;   /* above 0 while it stands back for a stream that has the right of way */
} gs_crowd_memory;

/* The velocity over the ground that is nearest to its intent, and keeps it clear of its neighbours
 * and within the borders of an entry, which may be NULL. */
gs_vec3 gs_avoid(const gs_crowd_view *crowd, const gs_steering *steering,
                 const gs_navmesh_entry *entry, const gs_scene *scene, gs_crowd_memory *memory);

#endif
