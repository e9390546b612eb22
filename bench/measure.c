#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double thread_clock(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double wall_clock(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double run_for(Contender contender, uint32_t units) {
    double seconds = 0;
    for (uint32_t i = 0; i < units; i++) {
        seconds += contender.run(contender.context);
    }
    return seconds / units;
}

Comparison compare(Contender first, Contender second, uint32_t rounds, uint32_t units_per_round) {
    double firsts[MOST_ROUNDS] = {0};
    double seconds[MOST_ROUNDS] = {0};
    double ratios[MOST_ROUNDS] = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        firsts[round] = run_for(first, units_per_round);
        seconds[round] = run_for(second, units_per_round);
        ratios[round] = seconds[round] / firsts[round];
    }
    return (Comparison){median(firsts, rounds), median(seconds, rounds), median(ratios, rounds)};
}

_Noreturn void die(const char *what, const char *why) {
    fprintf(stderr, "wary-bench: %s: %s\n", what, why);
    exit(1);
}

void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        die("calloc", "out of memory");
    }
    return block;
}
