// A small thread pool, for hosts that have no job system. It is a library of its own, wary_threads.
//
//     wary_pool *pool;
//     wary_pool_create(4, &pool);
//     wary_world_set_scheduler(world, wary_pool_run, pool, 4);
#ifndef WARY_THREADS_H
#define WARY_THREADS_H

#include "wary/world.h"

WARY_BEGIN

typedef struct wary_pool wary_pool;

// Makes a pool of `threads` (1 to 256), one of which is whichever calls wary_pool_run(). Any other count is
// WARY_INVALID; WARY_OUT_OF_MEMORY if the system refuses memory or a thread.
WARY_API wary_status wary_pool_create(uint32_t threads, wary_pool **pool);

// Ends its threads. No run may be under way. NULL is allowed.
WARY_API void wary_pool_destroy(wary_pool *pool);

// A wary_scheduler_fn whose context is the pool. Worlds may share a pool: a call that finds it busy, or is given
// NULL, runs its jobs on the calling thread. Idle threads spin for a fraction of a millisecond, then sleep.
WARY_API void wary_pool_run(void *pool, wary_job_fn *job, void *job_context, uint32_t count);

WARY_END

#endif
