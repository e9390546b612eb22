#include "wary/threads.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>

#include <cmocka.h>

enum { MOST_JOBS = 100 };

// Plain counters, so that a race detector can tell whether a run's writes reach its caller.
static void count_call(void *context, uint32_t index) {
    ((uint32_t *)context)[index]++;
}

static void each_job_runs_once(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        wary_pool *pool;
        assert_int_equal(wary_pool_create(threads, &pool), WARY_OK);
        for (uint32_t run = 0; run < 2000; run++) {
            uint32_t calls[MOST_JOBS] = {0};
            wary_pool_run(pool, count_call, calls, run % MOST_JOBS);
            for (uint32_t i = 0; i < MOST_JOBS; i++) {
                assert_int_equal(calls[i], i < run % MOST_JOBS);
            }
        }
        wary_pool_destroy(pool);
    }
}

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

typedef struct Meeting {
    atomic_int arrived;
    atomic_int met;
} Meeting;

// Three of these can only all meet on three threads.
static void meet(void *context, uint32_t index) {
    (void)index;
    Meeting *meeting = context;
    meeting->arrived++;
    for (int patience = 20000; meeting->arrived < 3 && patience > 0; patience--) {
        nap();
    }
    meeting->met += meeting->arrived == 3;
}

static void sleeping_workers_wake_and_the_caller_works_too(void **state) {
    (void)state;
    wary_pool *pool;
    assert_int_equal(wary_pool_create(3, &pool), WARY_OK);
    for (int run = 0; run < 4; run++) {
        for (int i = 0; i < run * 10; i++) {
            nap();
        }
        Meeting meeting = {0};
        wary_pool_run(pool, meet, &meeting, 3);
        assert_int_equal(meeting.met, 3);
    }
    wary_pool_destroy(pool);
}

typedef struct Nest {
    wary_pool *pool;
    uint32_t calls[4][4];
} Nest;

static void run_more(void *context, uint32_t index) {
    Nest *nest = context;
    wary_pool_run(nest->pool, count_call, nest->calls[index], 4);
}

static void a_busy_or_missing_pool_runs_jobs_in_place(void **state) {
    (void)state;
    Nest nest = {0};
    assert_int_equal(wary_pool_create(2, &nest.pool), WARY_OK);
    wary_pool_run(nest.pool, run_more, &nest, 4);
    wary_pool_run(NULL, run_more, &nest, 4);
    for (int i = 0; i < 16; i++) {
        assert_int_equal(nest.calls[i / 4][i % 4], 2);
    }
    wary_pool_destroy(nest.pool);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    wary_pool *pool = NULL;
    assert_int_equal(wary_pool_create(0, &pool), WARY_INVALID);
    assert_int_equal(wary_pool_create(257, &pool), WARY_INVALID);
    assert_int_equal(wary_pool_create(2, NULL), WARY_INVALID);
    assert_null(pool);
    wary_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once),
        cmocka_unit_test(sleeping_workers_wake_and_the_caller_works_too),
        cmocka_unit_test(a_busy_or_missing_pool_runs_jobs_in_place),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
