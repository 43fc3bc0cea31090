/* The scenario that an import is putting together. */
#ifndef GS_TOOLS_IMPORT_DRAFT_H
#define GS_TOOLS_IMPORT_DRAFT_H

#include "base/field.h"
#include "load/model/model.h"

/* Where a scenario lists the items of a role. */
typedef struct {
    const char *holder; /* the top-level key that has the list, or NULL if it is one itself */
    const char *key;    /* NULL for a role that cannot be imported */
    const char *plural;
} gs_draft_section;

extern const gs_draft_section gs_draft_sections[GS_ROLES];

/* The keys of such an item. */
const gs_record *gs_draft_record(gs_role role);

typedef struct {
    const gs_model *model;
    const char *file; /* as the scenario names it */

    json_t *settings;        /* the top-level keys that are not sections */
    json_t *items[GS_ROLES]; /* by role, each an object from names to items, or NULL */
    gs_ids empty_nodes;      /* that are no item, and have no nodes below them */
    json_t *markers;         /* its keys name the nodes that stand for points */
    json_t *notes;           /* from each sentence to the nodes that it is about */
    bool has_gravity;        /* of its own, so that meshes do not pull */
    bool only_colliders;     /* are solid, as in an engine */
    bool out_of_memory;
} gs_draft;

/* Free the draft either way. */
bool gs_draft_start(gs_draft *draft, const gs_model *model, const char *file, gs_error *error);
void gs_draft_free(gs_draft *draft);

/* `node` may be NULL. */
void gs_draft_note(gs_draft *draft, const gs_model_node *node, const char *format, ...)
    GS_PRINTF(3, 4);

/* Adds an item that is named after its node, or else as `keys` say, and takes `keys` over. A mesh
 * is the node's own; a teleporter starts at the node, and anything else stands there. Returns the
 * item, or NULL. */
json_t *gs_draft_add(gs_draft *draft, gs_role role, const gs_model_node *node, json_t *keys);

/* The node that an item was made from, or NULL. */
const gs_model_node *gs_draft_node_of(const gs_draft *draft, const json_t *item);

/* A new {file, node}. */
json_t *gs_draft_reference(const gs_draft *draft, const char *node);

/* New values, rounded as the model's floats are. */
json_t *gs_json_number(double value);
json_t *gs_json_vector(gs_vec3 value);

/* Meshes and custom properties; see nodes.c. */
bool gs_draft_add_nodes(gs_draft *draft, bool meshes_only, gs_error *error);

/* The OMI physics and gravity extensions of glTF; see physics.c. The first sets the draft's flags,
 * before any nodes are added. */
void gs_draft_survey_physics(gs_draft *draft);
void gs_draft_add_physics(gs_draft *draft);

/* Once all the items are there: the names of nodes in their keys, and their animation. See names.c
 * and motion.c. */
void gs_draft_resolve_names(gs_draft *draft);
void gs_draft_add_motion(gs_draft *draft, bool meshes_only);

#endif
