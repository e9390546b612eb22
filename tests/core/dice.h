// Seeded random numbers. Roll at most once in a call's arguments, whose order differs between compilers.
#ifndef TESTS_CORE_DICE_H
#define TESTS_CORE_DICE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct Dice {
    uint64_t state;
    bool round; // gives tenths, as designers do, so that caps, thresholds and times coincide
} Dice;

static inline double roll_finely(Dice *dice, double low, double high) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t bits = (dice->state ^ dice->state >> 32) * 0xd6e8feb86659fd93U;
    return low + (high - low) * (double)(bits >> 11) / 9007199254740992.0;
}

static inline double roll(Dice *dice, double low, double high) {
    double number = roll_finely(dice, low, high);
    return dice->round ? fmin(ceil(number * 10) / 10, high) : number;
}

static inline uint32_t roll_below(Dice *dice, uint32_t limit) {
    return (uint32_t)roll_finely(dice, 0, limit);
}

static inline bool one_in(Dice *dice, uint32_t odds) {
    return roll_below(dice, odds) == 0;
}

// One time in `odds` a number in the range, and otherwise the usual one.
static inline double roll_or(Dice *dice, uint32_t odds, double low, double high, double usual) {
    return one_in(dice, odds) ? roll(dice, low, high) : usual;
}

// How many seeds a property tries. For a longer search, set WARY_TEST_EFFORT to a multiplier.
static inline uint64_t seed_count(uint64_t usual) {
    const char *effort = getenv("WARY_TEST_EFFORT");
    return effort ? usual * strtoull(effort, NULL, 10) : usual;
}

#endif
