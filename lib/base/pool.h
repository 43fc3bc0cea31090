/* A parallel for-loop. Threads start when a job is first large enough to share. */
#ifndef GS_BASE_POOL_H
#define GS_BASE_POOL_H

#include "gravsim.h"

typedef struct gs_pool gs_pool;

/* Does items `begin` up to `end`. No two calls at once have the same `worker`, which is below the
 * pool's thread count. */
typedef void gs_pool_task(void *context, size_t begin, size_t end, int worker);

/* NULL when memory runs out. */
gs_pool *gs_pool_new(int threads);
void gs_pool_free(gs_pool *pool);

/* Runs `task` over `count` items in pieces of `grain`, and returns when all are done. */
void gs_pool_run(gs_pool *pool, size_t count, size_t grain, gs_pool_task *task, void *context);

#endif
