/* A swept sphere on Bullet: straight at its quantised tree, with no broad phase in between. */
#include <btBulletCollisionCommon.h>

#include "peers.h"

struct bullet_mesh {
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape shape;
    btCollisionObject object;

    explicit bullet_mesh(const float_mesh *mesh)
        : triangles(mesh->triangle_count, mesh->corners, 3 * sizeof(int), mesh->vertex_count,
                    mesh->vertices, 3 * sizeof(float)),
          shape(&triangles, true)
    {
        shape.setMargin(0);
        object.setCollisionShape(&shape);
    }
};

bullet_mesh *bullet_mesh_new(const float_mesh *mesh)
{
    return new bullet_mesh(mesh);
}

void bullet_mesh_free(bullet_mesh *mesh)
{
    delete mesh;
}

static btVector3 narrow(gs_vec3 v)
{
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

double bullet_mesh_sweep(const bullet_mesh *mesh, gs_vec3 from, gs_vec3 delta, double radius)
{
    const btSphereShape sphere(static_cast<btScalar>(radius));
    const btTransform start(btMatrix3x3::getIdentity(), narrow(from));
    const btTransform end(btMatrix3x3::getIdentity(), narrow(from) + narrow(delta));
    btCollisionWorld::ClosestConvexResultCallback result(start.getOrigin(), end.getOrigin());
    btCollisionWorld::objectQuerySingle(&sphere, start, end,
                                        const_cast<btCollisionObject *>(&mesh->object),
                                        &mesh->shape, btTransform::getIdentity(), result, 0);
    return result.m_closestHitFraction;
}
