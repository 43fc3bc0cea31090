/* The scenario that an import is putting together. */
#ifndef GS_TOOLS_IMPORT_DRAFT_H
#define GS_TOOLS_IMPORT_DRAFT_H

#include "load/model/model.h"

/* By gs_role, as far as bodies; NULL for a role that cannot be imported. */
extern const char *const gs_draft_sections[GS_BODY + 1];

typedef struct {
    const gs_model *model;
    const char *file; /* as the scenario names it */

    json_t *settings;           /* the top-level keys that are not sections */
    json_t *items[GS_BODY + 1]; /* by role, each an object from names to items */
    json_t *notes;              /* from each sentence to the nodes that it is about */
    bool has_gravity;           /* of its own, so that meshes do not pull */
    bool only_colliders;        /* are solid, as in an engine */
    bool out_of_memory;
} gs_draft;

/* Free the draft either way. */
bool gs_draft_start(gs_draft *draft, const gs_model *model, const char *file, gs_error *error);
void gs_draft_free(gs_draft *draft);

/* `node` may be NULL. */
void gs_draft_note(gs_draft *draft, const gs_model_node *node, const char *format, ...)
    GS_PRINTF(3, 4);

/* Adds an item that is named after its node, or else as `keys` say, and takes `keys` over. A mesh
 * is the node's own; anything else stands at the node. Returns the item, or NULL. */
json_t *gs_draft_add(gs_draft *draft, gs_role role, const gs_model_node *node, json_t *keys);

/* New values, rounded as the model's floats are. */
json_t *gs_json_number(double value);
json_t *gs_json_vector(gs_vec3 value);

/* Meshes and custom properties; see nodes.c. */
bool gs_draft_add_nodes(gs_draft *draft, bool meshes_only, gs_error *error);

/* The OMI physics and gravity extensions of glTF; see physics.c. The first sets the draft's flags,
 * before any nodes are added. */
void gs_draft_survey_physics(gs_draft *draft);
void gs_draft_add_physics(gs_draft *draft);

#endif
