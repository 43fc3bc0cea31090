/* The velocity of a body that is in contact with several surfaces at once. */
#ifndef GS_CORE_PHYSICS_CONTACTS_H
#define GS_CORE_PHYSICS_CONTACTS_H

#include "base/vec.h"

enum { GS_MOST_CONTACTS = 6 };

/* Surfaces that close at a narrow angle would drive a body out at any speed. Past this many times
 * their own, which is a wedge of 14 degrees, they give it no speed: it is put aside or crushed. */
#define GS_FASTEST_SQUEEZE 4

typedef struct {
    gs_vec3 normal;
    gs_vec3 surface_velocity;
    uint32_t solid;
    double push; /* the change of speed that it made along its normal; set by the solver */
} gs_contact;

typedef struct {
    gs_contact items[GS_MOST_CONTACTS];
    int count;
} gs_contacts;

/* How fast a velocity goes into a surface. */
static inline double gs_closing_speed(const gs_contact *contact, gs_vec3 velocity)
{
    return gs_dot(gs_sub(contact->surface_velocity, velocity), contact->normal);
}

/* When the set is full, the contact that pushes least makes way. */
void gs_contacts_add(gs_contacts *contacts, gs_contact contact);

/* The velocity nearest to `velocity` that goes into none of the surfaces. */
gs_vec3 gs_contacts_solve(gs_contacts *contacts, gs_vec3 velocity);

#endif
