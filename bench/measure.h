// Timing in alternating rounds, so that a machine whose speed drifts treats both sides alike.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <stddef.h>
#include <stdint.h>

typedef double ClockFn(void);

// In seconds. The first counts only the time that this thread ran, so other programs disturb it less.
double thread_clock(void);
double wall_clock(void);

// `run` does one unit of work, and returns the seconds that the part to be measured took.
typedef struct Contender {
    double (*run)(void *context);
    void *context;
} Contender;

// Seconds that single units took.
typedef struct Spread {
    double median, worst;
} Spread;

// Medians over the rounds: of each side's seconds per unit, and of the second's time over the first's.
typedef struct Comparison {
    double first, second, ratio;
    Spread first_units, second_units;
} Comparison;

enum { MOST_ROUNDS = 15 };

Comparison compare(Contender first, Contender second, uint32_t rounds, uint32_t units_per_round);

// The mean seconds of `units` runs.
double run_for(Contender contender, uint32_t units);

Spread spread_of(Contender contender, uint32_t units);

// These end the program on failure.
_Noreturn void die(const char *what, const char *why);
void *zeroed(size_t count, size_t size);

#endif
