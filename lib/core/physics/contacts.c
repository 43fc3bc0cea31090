#include "core/physics/contacts.h"

/* Surfaces that close at a narrow angle would squirt a body out at any speed. Past this many times
 * their own, it is crushed between them instead. */
#define FASTEST_SQUEEZE 20

void gs_contacts_add(gs_contacts *contacts, gs_contact contact)
{
    int slot = contacts->count;
    if (slot == GS_MOST_CONTACTS) {
        slot = 0;
        for (int i = 1; i < GS_MOST_CONTACTS; i++)
            slot = contacts->items[i].push < contacts->items[slot].push ? i : slot;
    } else {
        contacts->count++;
    }
    contacts->items[slot] = contact;
}

/* How fast a velocity goes into the surface. */
static double approach(const gs_contact *contact, gs_vec3 velocity)
{
    return gs_dot(gs_sub(contact->surface_velocity, velocity), contact->normal);
}

/* The pushes with which the chosen contacts, three at most, just stop the approach to each of them.
 * Cramer's rule, with the unused rows left as the identity. False if one would have to pull. */
static bool pushes_of(const gs_contacts *contacts, unsigned chosen, gs_vec3 velocity,
                      double *pushes)
{
    int index[3];
    int count = 0;
    for (int i = 0; i < contacts->count; i++) {
        pushes[i] = 0;
        if (chosen >> i & 1)
            index[count++] = i;
    }
    double matrix[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double wanted[3] = {0};
    for (int i = 0; i < count; i++) {
        wanted[i] = approach(&contacts->items[index[i]], velocity);
        for (int j = 0; j < i; j++)
            matrix[i][j] = matrix[j][i] =
                gs_dot(contacts->items[index[i]].normal, contacts->items[index[j]].normal);
    }
    gs_vec3 rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = (gs_vec3){matrix[i][0], matrix[i][1], matrix[i][2]};
    const double determinant = gs_dot(rows[0], gs_cross(rows[1], rows[2]));
    if (determinant < 1e-14)
        return false;
    for (int i = 0; i < count; i++) {
        const gs_vec3 cofactors = gs_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]);
        pushes[index[i]] =
            gs_dot(cofactors, (gs_vec3){wanted[0], wanted[1], wanted[2]}) / determinant;
        if (pushes[index[i]] < 0)
            return false;
    }
    return true;
}

/* In three dimensions at most three contacts are needed, so every such choice is tried. If the
 * surfaces leave no way out, the one that goes into them least is taken. */
gs_vec3 gs_contacts_solve(gs_contacts *contacts, gs_vec3 velocity)
{
    if (contacts->count == 1) {
        gs_contact *only = contacts->items;
        only->push = gs_max(approach(only, velocity), 0);
        return gs_add_scaled(velocity, only->normal, only->push);
    }
    gs_vec3 best = velocity;
    double least_fault = GS_FOREVER;
    const double good_enough = 1e-12 * gs_largest(velocity);
    double surface_speed = 0;
    for (int i = 0; i < contacts->count; i++)
        surface_speed = gs_max(surface_speed, gs_largest(contacts->items[i].surface_velocity));
    const double fastest = gs_length(velocity) + FASTEST_SQUEEZE * surface_speed;
    for (unsigned chosen = 0; chosen < 1U << contacts->count && least_fault > good_enough;
         chosen++) {
        double pushes[GS_MOST_CONTACTS];
        if (__builtin_popcount(chosen) > 3 || !pushes_of(contacts, chosen, velocity, pushes))
            continue;
        gs_vec3 result = velocity;
        for (int i = 0; i < contacts->count; i++)
            result = gs_add_scaled(result, contacts->items[i].normal, pushes[i]);
        if (surface_speed > 0 && gs_length(result) > fastest)
            continue;
        double fault = 0;
        for (int i = 0; i < contacts->count; i++)
            fault = gs_max(fault, approach(&contacts->items[i], result));
        if (fault < least_fault) {
            least_fault = fault;
            best = result;
            for (int i = 0; i < contacts->count; i++)
                contacts->items[i].push = pushes[i];
        }
    }
    return best;
}
