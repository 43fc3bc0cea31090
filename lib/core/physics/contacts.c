#include "core/physics/contacts.h"

#include "core/geometry/halfspaces.h"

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

/* In three dimensions at most three contacts are needed, so every such choice is tried. If the
 * surfaces leave no way out, the one that goes into them least is taken. */
gs_vec3 gs_contacts_solve(gs_contacts *contacts, gs_vec3 velocity)
{
    if (contacts->count == 1) {
        gs_contact *only = contacts->items;
        only->push = gs_max(gs_closing_speed(only, velocity), 0);
        return gs_add_scaled(velocity, only->normal, only->push);
    }
    gs_halfspace spaces[GS_MOST_CONTACTS];
    for (int i = 0; i < contacts->count; i++)
        spaces[i] = (gs_halfspace){contacts->items[i].normal,
                                   gs_closing_speed(&contacts->items[i], velocity), 0};
    gs_vec3 best = velocity;
    double least_fault = GS_FOREVER;
    const double good_enough = 1e-12 * gs_largest(velocity);
    double surface_speed = 0;
    for (int i = 0; i < contacts->count; i++)
        surface_speed = gs_max(surface_speed, gs_largest(contacts->items[i].surface_velocity));
    const double fastest = gs_length(velocity) + GS_FASTEST_SQUEEZE * surface_speed;
    for (unsigned chosen = 0; chosen < 1U << contacts->count && least_fault > good_enough;
         chosen++) {
        if (__builtin_popcount(chosen) > 3 || !gs_halfspaces_reach(spaces, contacts->count, chosen))
            continue;
        gs_vec3 result = velocity;
        for (int i = 0; i < contacts->count; i++)
            result = gs_add_scaled(result, contacts->items[i].normal, spaces[i].push);
        if (surface_speed > 0 && gs_length(result) > fastest)
            continue;
        double fault = 0;
        for (int i = 0; i < contacts->count; i++)
            fault = gs_max(fault, gs_closing_speed(&contacts->items[i], result));
        if (fault < least_fault) {
            least_fault = fault;
            best = result;
            for (int i = 0; i < contacts->count; i++)
                contacts->items[i].push = spaces[i].push;
        }
    }
    return best;
}
