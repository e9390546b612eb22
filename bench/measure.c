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

// Returns the mean, and lists each unit's seconds in `log` unless that is NULL.
static double run_and_log(Contender contender, uint32_t units, double *log) {
    double total = 0;
    for (uint32_t i = 0; i < units; i++) {
        double seconds = contender.run(contender.context);
        total += seconds;
        if (log) {
            log[i] = seconds;
        }
    }
    return total / units;
}

double run_for(Contender contender, uint32_t units) {
    return run_and_log(contender, units, NULL);
}

static Spread summarise(double *log, uint32_t count) {
    double middle = median(log, count); // which sorts the log
    return (Spread){middle, log[count - 1]};
}

Spread spread_of(Contender contender, uint32_t units) {
    double *log = zeroed(units, sizeof *log);
    run_and_log(contender, units, log);
    Spread spread = summarise(log, units);
    free(log);
    return spread;
}

Comparison compare(Contender first, Contender second, uint32_t rounds, uint32_t units_per_round) {
    double firsts[MOST_ROUNDS] = {0};
    double seconds[MOST_ROUNDS] = {0};
    double ratios[MOST_ROUNDS] = {0};
    uint32_t units = rounds * units_per_round;
    double *first_log = zeroed(units, sizeof *first_log);
    double *second_log = zeroed(units, sizeof *second_log);
    for (uint32_t round = 0; round < rounds; round++) {
        firsts[round] = run_and_log(first, units_per_round, first_log + round * units_per_round);
        seconds[round] = run_and_log(second, units_per_round, second_log + round * units_per_round);
        ratios[round] = seconds[round] / firsts[round];
    }
    Comparison times = {median(firsts, rounds), median(seconds, rounds), median(ratios, rounds),
                        summarise(first_log, units), summarise(second_log, units)};
    free(first_log);
    free(second_log);
    return times;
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
