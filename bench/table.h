// The rows of the benchmark's tables, printed as Markdown.
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <stdbool.h>

typedef struct Target {
    bool at_least;
    double limit; // 0 where there is no target
    double aim;   // what is hoped for beyond it, or 0
} Target;

static inline Target at_least(double limit) {
    return (Target){true, limit, 0};
}

static inline Target aiming(double at_least, double aim) {
    return (Target){true, at_least, aim};
}

static inline Target at_most(double limit) {
    return (Target){false, limit, 0};
}

typedef struct Verdict {
    char text[80];
} Verdict;

// Such as "at least 2.5: met; aim 4: missed".
Verdict judge(double value, Target target);

// A table of two times and their ratio. The times are in seconds, and `ratio` is whichever way round the target is.
void heading(const char *first, const char *second);
void row(const char *measure, double first, double second, double ratio, Target target);

// A row of any table.
void skipped(const char *measure, const char *why);

#endif
