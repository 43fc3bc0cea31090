/* For scripts/prove-ports. The core reads no scenarios, so the calls that build a world are taped
 * as the program makes them (record.c) and made again on another system (replay.c). Both then play
 * the world and write down what it does (play.c). */
#ifndef GS_TESTS_PORTS_TAPE_H
#define GS_TESTS_PORTS_TAPE_H

#include "base/pack.h"
#include "core/schema/records.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum { ATTRACTOR, OBSTACLE, ZONE, BODY, EVENT, FINISH, MESH } call_kind;

enum { MOST_MESHES = 64 };

/* What follows is a packed definition, or for a mesh its vertices and then its triangles. */
typedef struct {
    uint32_t kind;
    uint32_t mesh; /* that a shape has, in order of making; or GS_NONE */
    uint32_t size, vertex_count, triangle_count;
} call;

static inline const gs_record *record_of(call_kind kind)
{
    const gs_record *const records[] = {&gs_attractor_record, &gs_obstacle_record,
                                        &gs_zone_record,      &gs_body_record,
                                        &gs_event_record,     &gs_world_record};
    return records[kind];
}

/* Ends the program, with the error's message, unless `done`. */
static inline void need(bool done, const gs_error *error)
{
    if (done)
        return;
    fprintf(stderr, "%s\n", error ? error->message : "a file or an allocation failed");
    exit(1);
}

/* Opens STEM.EXTENSION, or ends the program. */
FILE *open_beside(const char *stem, const char *extension, const char *mode);

/* Steps to the tick `last`, with a line for each tick on the way. */
void play(gs_sim *sim, int64_t last, FILE *transcript);

#endif
