#include "load/model/fit.h"

#include "core/geometry/shape.h"

/* How far a mesh may stray from a shape that it plainly has, as a share of its largest half-size.
 * A prism of six sides strays by 0.13 from its cylinder. */
#define PLAIN_MISFIT 0.15

/* A mesh that is off centre by less than this share of its size was meant to be centred. */
#define CENTRED 1e-5

bool gs_kind_fits(gs_shape_kind kind)
{
    return gs_shape_family(kind) != GS_FAMILY_MESH && kind != GS_PLANE;
}

static gs_shape_def shape_in_box(gs_shape_kind kind, gs_box box)
{
    const gs_vec3 half = gs_box_half(box);
    const double radius = kind == GS_SPHERE ? gs_largest(half) : gs_max(half.x, half.z);
    gs_shape_def shape = {.kind = kind, .position = gs_box_centre(box), .radius = radius};
    switch (kind) {
    case GS_HALF_SPHERE:
        shape.position.y = box.max.y;
        break;
    case GS_CUBE:
        shape.size = gs_scale(half, 2);
        break;
    case GS_QUAD:
        shape.quad_size = (gs_vec2){2 * half.x, 2 * half.z};
        break;
    case GS_CAPSULE:
        shape.length = gs_max(2 * half.y - 2 * radius, 0);
        break;
    case GS_HALF_CAPSULE:
        shape.length = gs_max(2 * half.y - radius, 0);
        shape.position.y += radius / 2;
        break;
    case GS_CYLINDER:
    case GS_CONE:
        shape.height = 2 * half.y;
        break;
    case GS_DONUT:
        shape.radius = radius - half.y;
        shape.tube = half.y;
        break;
    default:
        break;
    }
    if (gs_largest(shape.position) <= CENTRED * gs_largest(half))
        shape.position = GS_ZERO;
    return shape;
}

typedef struct {
    gs_shape_def shape;
    gs_affine turn; /* from the shape's axes to the node's */
    double misfit;  /* as a share of the mesh's largest half-size */
} candidate;

/* The farthest that a vertex lies from the shape's surface, or the shape's box from the mesh's. */
static double misfit_of(const gs_model *model, const gs_model_node *node, const gs_affine *back,
                        const gs_shape_def *def, gs_box box)
{
    const gs_shape shape =
        gs_shape_place(def, &(gs_pose){def->position, GS_NO_ROTATION, gs_splat(1)});
    const gs_affine whole = gs_affine_compose(back, &node->meshes_at);
    const gs_vec3 half = gs_box_half(box);
    double worst = def->kind == GS_QUAD ? 0 : fabs(half.x - half.z);
    for (size_t i = 0; i < node->meshes.count; i++) {
        const gs_model_mesh *mesh = gs_model_mesh_of(model, node, i);
        for (size_t v = 0; mesh->triangles.count > 0 && v < mesh->vertices.count; v++) {
            const gs_vec3 point = gs_affine_apply(&whole, gs_model_vertex_of(mesh, v));
            worst = gs_max(worst, fabs(gs_shape_nearest(&shape, point, NULL).distance));
        }
    }
    return worst / gs_largest(half);
}

static candidate try_axes(const gs_model *model, const gs_model_node *node, gs_shape_kind kind,
                          gs_axes axes)
{
    const gs_affine turn = {axes};
    const gs_affine back = gs_affine_inverse(&turn);
    const gs_box box = gs_model_bounds(model, node, &back);
    const gs_shape_def shape = shape_in_box(kind, box);
    /* A sphere or a cube is the same along any axis. */
    const bool has_axis = kind != GS_SPHERE && kind != GS_CUBE;
    return (candidate){shape, turn, has_axis ? misfit_of(model, node, &back, &shape, box) : 0};
}

bool gs_model_fit(const gs_model *model, const gs_model_node *node, gs_shape_kind kind, gs_fit *fit)
{
    /* The shape's top toward the node's z, x, -y, -z and -x. Editors whose up is z come first. */
    static const gs_axes others[] = {
        {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
    };
    if (!gs_model_has_triangles(model, node))
        return false;
    candidate best = try_axes(model, node, kind, GS_AFFINE_IDENTITY.axes);
    for (size_t i = 0; i < GS_COUNT_OF(others) && !(best.misfit <= CENTRED); i++) {
        const candidate other = try_axes(model, node, kind, others[i]);
        if (other.misfit < PLAIN_MISFIT && !(best.misfit <= 2 * other.misfit))
            best = other;
    }
    best.turn.origin = gs_from_axes(&best.turn.axes, best.shape.position);
    *fit = (gs_fit){best.shape, gs_affine_compose(&node->at, &best.turn)};
    return true;
}
