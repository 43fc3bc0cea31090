#include "core/geometry/features.h"

#include "base/text.h"
#include "core/geometry/box.h"
#include "core/geometry/revolved.h"
#include "core/geometry/triangle.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_FEATURES = 27 };

/* A kind that is not listed has one feature, its whole surface. */
static const char *const names[GS_SHAPE_KINDS][MOST_FEATURES] = {
    [GS_CUBE] = {"bottom_left_back",
                 "bottom_back",
                 "bottom_right_back",
                 "left_back",
                 "back",
                 "right_back",
                 "top_left_back",
                 "top_back",
                 "top_right_back",
                 "bottom_left",
                 "bottom",
                 "bottom_right",
                 "left",
                 NULL,
                 "right",
                 "top_left",
                 "top",
                 "top_right",
                 "bottom_left_front",
                 "bottom_front",
                 "bottom_right_front",
                 "left_front",
                 "front",
                 "right_front",
                 "top_left_front",
                 "top_front",
                 "top_right_front"},
    [GS_QUAD] = {[GS_BOX_PART(0, 1, 0)] = "top",
                 [GS_BOX_PART(0, -1, 0)] = "bottom",
                 [GS_BOX_PART(1, 0, 0)] = "right",
                 [GS_BOX_PART(-1, 0, 0)] = "left",
                 [GS_BOX_PART(0, 0, 1)] = "front",
                 [GS_BOX_PART(0, 0, -1)] = "back",
                 [GS_BOX_PART(1, 0, 1)] = "right_front",
                 [GS_BOX_PART(1, 0, -1)] = "right_back",
                 [GS_BOX_PART(-1, 0, 1)] = "left_front",
                 [GS_BOX_PART(-1, 0, -1)] = "left_back"},
    [GS_PLANE] = {[GS_BOX_PART(0, 1, 0)] = "top", [GS_BOX_PART(0, -1, 0)] = "bottom"},
    [GS_CAPSULE] = {"bottom", "trunk", "top"},
    [GS_HALF_SPHERE] = {"top", "rim", [GS_FRUSTUM_BOTTOM] = "dome"},
    [GS_HALF_CAPSULE] = {"top", "rim", "trunk", [GS_FRUSTUM_BOTTOM] = "bottom"},
    [GS_CYLINDER] = {"top", "top_rim", "trunk", "bottom_rim", "bottom"},
    [GS_CONE] = {[GS_FRUSTUM_TOP_RIM] = "tip", "trunk", "rim", "base"},
    [GS_DISC] = {"top", "bottom", "rim", "inner_rim"},
    [GS_TRIANGLE] = {"front", "back", "ab", "bc", "ca", "a", "b", "c"},
    [GS_LINE] = {[GS_PART_AB] = "trunk", [GS_PART_A] = "start", [GS_PART_B] = "end"},
    [GS_SPLINE] = {[GS_PART_AB] = "trunk", [GS_PART_A] = "start", [GS_PART_B] = "end"},
};

static int box_side_y(int part)
{
    return part / 3 % 3 - 1;
}

int gs_feature_of_part(gs_shape_kind kind, int part)
{
    switch (kind) {
    case GS_SPHERE:
    case GS_DONUT:
    case GS_CONVEX_MESH:
    case GS_CONCAVE_MESH:
        return 0;
    case GS_CAPSULE:
        return box_side_y(part) + 1;
    case GS_QUAD:
    case GS_PLANE:
        return names[GS_PLANE][part] ? part : part - 3 * box_side_y(part);
    case GS_HALF_SPHERE:
        return part == GS_FRUSTUM_RIM ? GS_FRUSTUM_TOP_RIM : part;
    case GS_HALF_CAPSULE:
        return part == GS_FRUSTUM_RIM ? GS_FRUSTUM_SIDE : part;
    case GS_CONE:
        return part == GS_FRUSTUM_TOP ? GS_FRUSTUM_TOP_RIM : part;
    default:
        return part;
    }
}

const char *gs_feature_name(gs_shape_kind kind, int feature)
{
    const bool known = (unsigned)kind < GS_SHAPE_KINDS && (unsigned)feature < MOST_FEATURES;
    return known && names[kind][feature] ? names[kind][feature] : "surface";
}

static const char *const classes[] = {"faces", "edges", "corners", NULL};

/* An index into `classes`, or -1 for a shape without flat faces. */
static int class_of(gs_shape_kind kind, int feature)
{
    if (kind == GS_TRIANGLE)
        return (feature >= GS_PART_AB) + (feature >= GS_PART_A);
    const int across = (feature % 3 != 1) + (feature / 9 != 1);
    if (kind == GS_CUBE)
        return across + (box_side_y(feature) != 0) - 1;
    return kind == GS_QUAD ? across : -1;
}

/* Whether `typed` has the words of `name` in some order. */
static bool same_words(const char *typed, const char *name)
{
    if (strlen(typed) != strlen(name))
        return false;
    for (const char *word = name; *word; word += *word == '_') {
        const size_t length = strcspn(word, "_");
        bool found = false;
        for (const char *at = typed; *at && !found; at += *at != '\0') {
            const size_t typed_length = strcspn(at, "_- ");
            found = typed_length == length && strncasecmp(at, word, length) == 0;
            at += typed_length;
        }
        if (!found)
            return false;
        word += length;
    }
    return true;
}

bool gs_features_named(gs_shape_kind kind, gs_name word, uint32_t *mask, gs_error *error)
{
    const int class = gs_find_word(word.text, classes);
    const char *known[MOST_FEATURES + 4] = {0};
    size_t count = 0;
    uint32_t found = 0;
    for (int feature = 0; feature < MOST_FEATURES; feature++) {
        const char *name = names[kind][feature];
        if (!name)
            continue;
        known[count++] = name;
        if (class >= 0 ? class == class_of(kind, feature) : same_words(word.text, name))
            found |= 1U << feature;
    }
    *mask |= found;
    if (found)
        return true;
    if (count == 0)
        return gs_fail(error, word.place, "a %s has no features to disable", gs_shape_names[kind]);
    if (class_of(kind, 0) >= 0)
        memcpy(known + count, classes, sizeof classes);
    char what[32];
    snprintf(what, sizeof what, "%s feature", gs_shape_names[kind]);
    return gs_fail_word(error, word, what, known);
}
