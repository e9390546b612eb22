#include "table.h"

#include <stdio.h>

Verdict judge(double value, Target target) {
    Verdict verdict = {""};
    if (target.limit == 0) {
        return verdict;
    }
    bool met = target.at_least ? value >= target.limit : value <= target.limit;
    int length = snprintf(verdict.text, sizeof verdict.text, "at %s %g: %s", target.at_least ? "least" : "most",
                          target.limit, met ? "met" : "MISSED");
    if (target.aim > 0) {
        snprintf(verdict.text + length, sizeof verdict.text - (size_t)length, "; aim %g: %s", target.aim,
                 value >= target.aim ? "met" : "missed");
    }
    return verdict;
}

void heading(const char *first, const char *second) {
    printf("\n| %-44s | %11s | %11s | %7s | Target |\n", "Measure", first, second, "Ratio");
    printf("|---|--:|--:|--:|---|\n");
}

void row(const char *measure, double first, double second, double ratio, Target target) {
    bool tiny = first < 1e-5 && second < 1e-5;
    double scale = tiny ? 1e9 : 1e3;
    const char *unit = tiny ? "ns" : "ms";
    Verdict verdict = judge(ratio, target);
    printf("| %-44s | %8.3f %s | %8.3f %s | %6.2fx | %s |\n", measure, first * scale, unit, second * scale, unit, ratio,
           verdict.text);
}

void skipped(const char *measure, const char *why) {
    printf("| %-44s | SKIPPED: %s |\n", measure, why);
}
