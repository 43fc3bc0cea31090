/* The nodes of a replay's glTF, with their meshes and materials. */
#ifndef GS_TOOLS_REPLAY_SCENE_H
#define GS_TOOLS_REPLAY_SCENE_H

#include "tools/replay/capture.h"
#include "tools/replay/models.h"

/* Its nodes are the bodies, the items, the ghosts and the camera, each in the capture's order, and
 * then the trails and the folders. So a body keeps its name where an importer renames doubles. */
typedef struct {
    const gs_capture *capture;
    gs_glb *glb;
    uint32_t first_item, first_ghost, camera; /* nodes */
    GS_ARRAY(gs_replay_model) wanted;         /* by node */
    gs_replay_models models;
    json_t **primitives;          /* by model, once it is stored */
    uint32_t *meshes;             /* by model and look: 1 more than its index, once it is stored */
    uint32_t materials[GS_LOOKS]; /* in the same way */
    json_t *folders;              /* by name, each a node */
} gs_replay_scene;

/* Adds all but the trails. False when memory runs out. */
bool gs_begin_scene(gs_replay_scene *scene, const gs_capture *capture, gs_glb *glb);

/* The scale of an item's node while it is shown at the size that it starts with. */
gs_vec3 gs_object_scale(const gs_replay_scene *scene, uint32_t item);

/* Adds a line through a node's positions, which are already stored. */
void gs_add_trail(gs_replay_scene *scene, uint32_t node, const gs_keyframes *path,
                  gs_glb_floats positions);

/* Call it last, whether or not the scene was begun well. */
void gs_end_scene(gs_replay_scene *scene);

#endif
