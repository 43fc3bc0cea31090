/* The velocity of a body that leans on several surfaces at once. */
#ifndef GS_CORE_PHYSICS_CONTACTS_H
#define GS_CORE_PHYSICS_CONTACTS_H

#include "base/vec.h"

enum { GS_MOST_CONTACTS = 6 };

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

/* When the set is full, the contact that pushes least makes way. */
void gs_contacts_add(gs_contacts *contacts, gs_contact contact);

/* The velocity nearest to `velocity` that goes into none of the surfaces. */
gs_vec3 gs_contacts_solve(gs_contacts *contacts, gs_vec3 velocity);

#endif
