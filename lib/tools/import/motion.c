/* Giving `motion` to the items whose nodes are animated. */
#include "tools/import/draft.h"

#include "base/text.h"
#include "base/words.h"
#include "load/model/animation.h"
#include "load/model/fit.h"

/* The item's shape, as far as that decides what an animation may do to it. */
static gs_shape_def shape_at_rest(const gs_draft *draft, const gs_model_node *node,
                                  const json_t *item)
{
    const char *name = json_string_value(json_object_get(item, "shape"));
    const int word = name ? gs_find_word(name, gs_shape_names) : -1;
    gs_shape_def shape = {.kind = word < 0 ? GS_CONCAVE_MESH : (gs_shape_kind)word};
    gs_fit fit;
    const bool fitted = json_object_get(json_object_get(item, "at"), "fit") &&
                        gs_kind_fits(shape.kind) &&
                        gs_model_fit(draft->model, node, shape.kind, &fit);
    gs_affine_to_pose(fitted ? &fit.at : &node->at, &shape);
    shape.motion.clip = json_string_value(json_object_get(json_object_get(item, "motion"), "clip"));
    return shape;
}

static void note_clips(gs_draft *draft, const gs_model_node *node)
{
    const gs_clip *first = gs_node_clip(node, NULL);
    if (first && node->channels->clip != first)
        gs_draft_note(draft, node,
                      "it follows the first of its clips; 'motion.clip' names another");
}

/* What ends as it starts is taken to be a loop. */
static void add_motion(gs_draft *draft, json_t *item, const gs_motion_def *baked)
{
    json_t *usual = json_pack("{sbso*}", "animation", true, "loop",
                              gs_baked_keys_close(baked) ? json_true() : NULL);
    json_t *given = json_object_get(item, "motion");
    if (json_is_object(given) || !given)
        draft->out_of_memory |= (given ? json_object_update_missing(given, usual)
                                       : json_object_set(item, "motion", usual)) != 0;
    json_decref(usual);
}

/* Its properties give it keys, or switch the animation off. */
static bool opts_out(const json_t *item)
{
    const json_t *motion = json_object_get(item, "motion");
    const json_t *wanted = json_object_get(motion, "animation");
    return json_object_get(motion, "keys") || json_is_false(wanted) ||
           (json_is_number(wanted) && json_number_value(wanted) == 0);
}

static bool has_channels_above(const gs_model *model, const gs_model_node *node)
{
    while (!node->channels && node->parent != GS_NONE)
        node = &model->nodes.items[node->parent];
    return node->channels != NULL;
}

static void animate(gs_draft *draft, json_t *item, bool takes_motion)
{
    const gs_model_node *node = gs_draft_node_of(draft, item);
    if (!node || !has_channels_above(draft->model, node) || opts_out(item))
        return;
    gs_shape_def shape = shape_at_rest(draft, node, item);
    gs_arena keys = {0};
    gs_error fault;
    if (!gs_bake_animation(draft->model, node, &GS_AFFINE_IDENTITY, &shape, &keys, &fault)) {
        draft->out_of_memory |= fault.status == GS_NO_MEMORY;
        gs_draft_note(draft, NULL, "left out: %s", fault.message);
    } else if (shape.motion.keys.count > 0 && !takes_motion) {
        gs_draft_note(draft, node, "its animation is left out");
    } else if (shape.motion.keys.count > 0) {
        add_motion(draft, item, &shape.motion);
        if (!shape.motion.clip)
            note_clips(draft, node);
    }
    gs_arena_free(&keys);
}

void gs_draft_add_motion(gs_draft *draft, bool meshes_only)
{
    for (gs_role role = 0; role < GS_ROLES; role++) {
        const char *name = NULL;
        json_t *item = NULL;
        json_object_foreach(draft->items[role], name, item)
            animate(draft, item, role < GS_BODY && !meshes_only);
    }
}
