#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>

/* Ticks follow one another faster than a sleeping thread wakes, so a waiter first looks this many
 * times. */
enum { LOOKS_BEFORE_SLEEP = 100000 };

typedef struct {
    gs_pool *pool;
    pthread_t thread;
    int index;
    atomic_size_t next; /* the first piece of this worker's share that nobody has taken */
    size_t end;
    char apart[64]; /* keeps each `next` on its own cache line */
} worker;

struct gs_pool {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    atomic_uint job; /* counts the jobs posted */
    atomic_int busy; /* threads that are in the job, besides the caller */
    bool open, closing;
    gs_pool_task *task;
    void *context;
    size_t count, grain;
    int threads, started;
    worker workers[];
};

/* A worker takes its own share first, which keeps the same items in the same cache from job to
 * job, and then helps with the others'. */
static void work(gs_pool *pool, int index)
{
    for (int i = 0; i < pool->threads; i++) {
        worker *share = &pool->workers[(index + i) % pool->threads];
        for (size_t piece; (piece = atomic_fetch_add(&share->next, 1)) < share->end;) {
            const size_t end = (piece + 1) * pool->grain;
            pool->task(pool->context, piece * pool->grain, end < pool->count ? end : pool->count,
                       index);
        }
    }
}

static void *serve(void *argument)
{
    const worker *self = argument;
    gs_pool *pool = self->pool;
    for (unsigned seen = 0;;) {
        for (int i = 0; i < LOOKS_BEFORE_SLEEP && atomic_load(&pool->job) == seen; i++)
            continue;
        pthread_mutex_lock(&pool->lock);
        while (atomic_load(&pool->job) == seen)
            pthread_cond_wait(&pool->posted, &pool->lock);
        seen = atomic_load(&pool->job);
        const bool open = pool->open;
        const bool closing = pool->closing;
        atomic_fetch_add(&pool->busy, open);
        pthread_mutex_unlock(&pool->lock);
        if (closing)
            return NULL;
        if (open) {
            work(pool, self->index);
            pthread_mutex_lock(&pool->lock);
            atomic_fetch_sub(&pool->busy, 1);
            pthread_cond_signal(&pool->finished);
            pthread_mutex_unlock(&pool->lock);
        }
    }
}

static void post(gs_pool *pool, bool closing)
{
    pthread_mutex_lock(&pool->lock);
    pool->open = !closing;
    pool->closing = closing;
    atomic_fetch_add(&pool->job, 1);
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
}

static void await_workers(gs_pool *pool)
{
    for (int i = 0; i < LOOKS_BEFORE_SLEEP && atomic_load(&pool->busy) > 0; i++)
        continue;
    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    while (atomic_load(&pool->busy) > 0)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

gs_pool *gs_pool_new(int threads)
{
    gs_pool *pool = gs_calloc(1, sizeof *pool + (size_t)threads * sizeof pool->workers[0]);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->finished, NULL);
    pool->threads = threads;
    pool->started = 1;
    for (int i = 0; i < threads; i++) {
        pool->workers[i].pool = pool;
        pool->workers[i].index = i;
    }
    return pool;
}

void gs_pool_free(gs_pool *pool)
{
    if (!pool)
        return;
    post(pool, true);
    for (int i = 1; i < pool->started; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    gs_free(pool);
}

void gs_pool_run(gs_pool *pool, size_t count, size_t grain, gs_pool_task *task, void *context)
{
    if (pool->threads == 1 || count <= grain) {
        task(context, 0, count, 0);
        return;
    }
    /* The share of a thread that cannot start is done by the others. */
    for (worker *next; pool->started < pool->threads; pool->started++) {
        next = &pool->workers[pool->started];
        if (pthread_create(&next->thread, NULL, serve, next) != 0)
            break;
    }
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->grain = grain;
    const size_t pieces = (count + grain - 1) / grain;
    for (size_t i = 0, threads = (size_t)pool->threads; i < threads; i++) {
        atomic_store(&pool->workers[i].next, pieces * i / threads);
        pool->workers[i].end = pieces * (i + 1) / threads;
    }
    post(pool, false);
    work(pool, 0);
    await_workers(pool);
}
