/* The keys of bodies. */
#include "core/schema/records.h"

#define BODY(member, type) GS_KEY(gs_body_def, member, GS_FIELD_##type)

static const gs_field body_fields[] = {
    {BODY(name, TEXT), .help = "What traces, messages and other keys call it."},
    {BODY(kind, TEXT), .help = "Any word, which an attractor's 'factor' can pick out."},
    {BODY(position, VECTOR), GS_XYZ, .help = "Where its centre starts."},
    {BODY(velocity, VECTOR), GS_XYZ,
     .help = "How fast it starts, relative to any solid that it stands on."},
    {BODY(radius, NUMBER), GS_POSITIVE, .initial = {0.5}, .help = "The radius of its sphere."},
    {BODY(mass, NUMBER), GS_POSITIVE, .initial = {1}, .help = "In kilograms."},
    {BODY(restitution, NUMBER), GS_ZERO_TO_ONE,
     .help = "The share of its speed into a surface that a bounce gives back."},
    {BODY(friction, NUMBER), GS_NOT_NEGATIVE, .initial = {0.5},
     .help = "Sliding slows it by this times the normal acceleration."},
    {BODY(rolling, NUMBER), GS_NOT_NEGATIVE,
     .help = "Rolling slows it by this times the normal acceleration; bounces are not affected."},
    {BODY(damping, NUMBER), GS_NOT_NEGATIVE, .help = "Drag, per second."},
    {BODY(collide, FLAG), .help = "Whether it hits the other bodies that collide."},
    {BODY(inertia, NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "Lets it spin. Its moment as a share of m r^2: 0.4 if solid, 0.667 if hollow."},
    {BODY(spin, VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "How it spins at the start: a rotation vector in degrees a second."},
    {BODY(ball_friction, NUMBER), GS_NOT_NEGATIVE,
     .help = "Friction between two balls is the smaller of theirs."},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_body_def, character),
     .record = &gs_character_record},
    {BODY(seek, RECORD), .flags = GS_OPTIONAL, .record = &gs_seek_record,
     .help = "Makes it find its own way to a target."},
};

/* Two thirds, as it may be typed. */
#define MOST_INERTIA 0.67

static bool check_body(const void *def, gs_error *error)
{
    const gs_body_def *body = def;
    const gs_character_def *character = &body->character;
    const bool scripted = character->script.count > 0;
    if (scripted &&
        (character->inputs.count > 0 || character->inputs_file.text || body->seek.given))
        return gs_fail_key(error, "script", "a body takes 'script' or '%s', not both",
                           body->seek.given ? "seek" : "inputs");
    if (body->inertia > MOST_INERTIA)
        return gs_fail_key(error, "inertia",
                           "no sphere has an 'inertia' of %g: it is a share of m r^2, from 0.4 for "
                           "a solid ball to 0.667 for a hollow one",
                           body->inertia);
    if (gs_given(body->inertia) && (character->walk.given || body->seek.given || scripted))
        return gs_fail_key(error, "inertia", "a character does not spin, so it takes no 'inertia'");
    return gs_given(body->inertia) || !gs_given(body->spin.x) ||
           gs_fail_key(error, "spin", "'spin' needs 'inertia', such as 0.4 for a solid ball");
}

const gs_record gs_body_record = GS_RECORD("body", gs_body_def, body_fields, check_body);

gs_body_def gs_default_body(void)
{
    gs_body_def def;
    gs_record_reset(&gs_body_record, &def);
    return def;
}
