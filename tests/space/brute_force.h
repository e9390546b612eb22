// Rays against a list of triangles, by a textbook test that shares no code with the library.
#ifndef TESTS_SPACE_BRUTE_FORCE_H
#define TESTS_SPACE_BRUTE_FORCE_H

#include "support.h"

typedef struct Ball {
    Vec3 center;
    double radius;
} Ball;

typedef struct Face {
    Vec3 corners[3];
    Ball ball;
    uint32_t cell;
} Face;

// To keep the test quick, a face, a run of faces or a run of runs is skipped when the ray passes wide of a ball around
// it.
typedef struct BruteForce {
    Face *faces;
    Ball *runs, *long_runs;
    uint32_t count;
    Vec3 low, high;
} BruteForce;

BruteForce brute_force_create(const Soup *soup);
void brute_force_destroy(BruteForce *brute);

// Counts the surfaces crossed, and sets `first` to how far along the first is, or 1.
uint32_t brute_force_crossings(const BruteForce *brute, Vec3 from, Vec3 to, double *first);

#endif
