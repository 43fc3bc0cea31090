/* What a body that collides remembers of the pile that it is in. */
#ifndef GS_CORE_PHYSICS_PILE_STATE_H
#define GS_CORE_PHYSICS_PILE_STATE_H

#include "gravsim.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* The solver's first guess at a contact, in newtons. A key that has come to stand for something
 * else is only a poor guess, so nothing needs to be forgotten. */
typedef struct {
    uint32_t key;
    float push, grip[3];
} gs_load;

enum { GS_MOST_LOADS = 8 };

typedef struct {
    double ball_friction; /* its own, which never changes */
    bool pressed;         /* it is in a pile in the next tick */
    bool asleep;
    bool crowded : 1;  /* it was well inside another ball */
    bool confined : 1; /* it pressed on four things or more */
    unsigned unused : 6;
    uint8_t load_count;
    float slow_time; /* seconds for which it has been slow */
    float sleep_position[3],
        gravity[3]; /* where it sleeps, and the gravity that it fell asleep with */
    gs_load loads[GS_MOST_LOADS];
} gs_pile_state;

#pragma GCC diagnostic pop

static inline gs_vec3 gs_from_floats(const float *v)
{
    return (gs_vec3){(double)v[0], (double)v[1], (double)v[2]};
}

static inline void gs_to_floats(float *to, gs_vec3 v)
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

/* Or NULL. */
static inline const gs_load *gs_pile_load(const gs_pile_state *pile, uint32_t key)
{
    for (int i = 0; i < pile->load_count; i++)
        if (pile->loads[i].key == key)
            return &pile->loads[i];
    return NULL;
}

static inline void gs_pile_wake(gs_pile_state *pile)
{
    pile->pressed |= pile->asleep;
    pile->asleep = false;
}

#endif
