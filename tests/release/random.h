// Seeded random numbers. The fixtures depend on them, so they are not shared with other tests.
// Draw at most once in an expression: compilers evaluate its parts in different orders.
#ifndef TESTS_RELEASE_RANDOM_H
#define TESTS_RELEASE_RANDOM_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define ONE_OF(random, array) ((array)[below(random, COUNT(array))])

typedef struct Random {
    uint64_t state;
    bool tenths; // between() rounds as designers do, so that limits and times coincide
} Random;

// The finaliser of SplitMix64.
static inline uint64_t mix(uint64_t first, uint64_t second) {
    uint64_t bits = first * 0x9e3779b97f4a7c15U + second;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline double uniform(Random *random, double low, double high) {
    return low + (high - low) * ldexp((double)(mix(++random->state, 1) >> 11), -53);
}

static inline double between(Random *random, double low, double high) {
    double number = uniform(random, low, high);
    return random->tenths ? fmax(low, floor(10 * number) / 10) : number;
}

static inline uint32_t below(Random *random, uint32_t limit) {
    return limit ? (uint32_t)(mix(++random->state, 1) % limit) : 0;
}

static inline bool chance(Random *random, double probability) {
    return uniform(random, 0, 1) < probability;
}

// With this probability, replaces a value by one in the range.
static inline void vary(Random *random, double probability, double *value, double low, double high) {
    if (chance(random, probability)) {
        *value = between(random, low, high);
    }
}

#endif
