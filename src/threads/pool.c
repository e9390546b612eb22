// The thread pool. A run opens a round, which workers join if they get there in time; the caller waits only for those
// that did, so a worker that is slow to wake delays nothing.
#include "wary/threads.h"

#include "threads/platform.h"

#include <stdlib.h>

enum {
    MAX_THREADS = 256,
    // Yields before sleeping. The runs of one step follow closely, and waking a thread takes longer than many of them.
    SPINS = 1000
};

struct wary_pool {
    Counter busy;     // 1 while a caller has the pool
    Counter round;    // odd while a round is open
    Counter inside;   // workers that are in the round, or looking whether it is open
    Counter next;     // job
    Counter sleepers; // threads waiting on the monitor
    Counter stopping;
    wary_job_fn *job;
    void *job_context;
    uint32_t count;
    Monitor monitor;
    uint32_t worker_count;
    Thread workers[MAX_THREADS];
};

// Returns the counter's new value once it is no longer `old`.
static uint32_t await_change(wary_pool *pool, Counter *counter, uint32_t old) {
    uint32_t value = counter_read(counter);
    for (int spin = 0; spin < SPINS && value == old; spin++) {
        thread_yield();
        value = counter_read(counter);
    }
    if (value == old) {
        monitor_enter(&pool->monitor);
        counter_add(&pool->sleepers, 1);
        while ((value = counter_read(counter)) == old) {
            monitor_wait(&pool->monitor);
        }
        counter_add(&pool->sleepers, -1);
        monitor_leave(&pool->monitor);
    }
    return value;
}

static void announce(wary_pool *pool, Counter *counter, int32_t change) {
    counter_add(counter, change);
    if (counter_read(&pool->sleepers) > 0) {
        monitor_enter(&pool->monitor);
        monitor_wake_all(&pool->monitor);
        monitor_leave(&pool->monitor);
    }
}

static void take_jobs(wary_pool *pool) {
    for (uint32_t index; (index = counter_add(&pool->next, 1)) < pool->count;) {
        pool->job(pool->job_context, index);
    }
}

static ThreadResult THREAD_CALL work(void *context) {
    wary_pool *pool = context;
    for (uint32_t round = 0; !counter_read(&pool->stopping);) {
        round = await_change(pool, &pool->round, round);
        if (round % 2 == 1) {
            counter_add(&pool->inside, 1);
            if (counter_read(&pool->round) == round) {
                take_jobs(pool);
            }
            announce(pool, &pool->inside, -1);
        }
    }
    return 0;
}

wary_status wary_pool_create(uint32_t threads, wary_pool **pool) {
    if (!pool || threads < 1 || threads > MAX_THREADS) {
        return WARY_INVALID;
    }
    wary_pool *made = calloc(1, sizeof *made);
    if (!made || !monitor_create(&made->monitor)) {
        free(made);
        return WARY_OUT_OF_MEMORY;
    }
    for (; made->worker_count < threads - 1; made->worker_count++) {
        if (!thread_start(&made->workers[made->worker_count], work, made)) {
            wary_pool_destroy(made);
            return WARY_OUT_OF_MEMORY;
        }
    }
    *pool = made;
    return WARY_OK;
}

void wary_pool_destroy(wary_pool *pool) {
    if (!pool) {
        return;
    }
    counter_swap(&pool->stopping, 1);
    announce(pool, &pool->round, 2);
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        thread_join(pool->workers[i]);
    }
    monitor_destroy(&pool->monitor);
    free(pool);
}

void wary_pool_run(void *pool, wary_job_fn *job, void *job_context, uint32_t count) {
    wary_pool *self = pool;
    // Every thread takes one index past the end, which must not wrap around.
    if (!self || count < 2 || count > UINT32_MAX - MAX_THREADS || counter_swap(&self->busy, 1) == 1) {
        for (uint32_t index = 0; index < count; index++) {
            job(job_context, index);
        }
        return;
    }
    self->job = job;
    self->job_context = job_context;
    self->count = count;
    counter_swap(&self->next, 0);
    announce(self, &self->round, 1);
    take_jobs(self);
    counter_add(&self->round, 1);
    for (uint32_t inside = counter_read(&self->inside); inside > 0;) {
        inside = await_change(self, &self->inside, inside);
    }
    counter_swap(&self->busy, 0);
}
