// A way to play a scene that names nothing in the library, so that one program can hold two releases of it.
//
// release.c and the game under it are compiled twice. The second copy is linked with release 1.0 into one object, in
// which THIS_RELEASE is renamed RELEASE_1_0 and every other symbol is made local. See release-1.0.cmake.
#ifndef BENCH_RELEASE_H
#define BENCH_RELEASE_H

#include "scenes.h"

// What a scene has done since it began.
typedef struct Tally {
    uint64_t events;
    uint64_t digest; // of each event's type, observer and target, in order
    double bytes_per_agent;
} Tally;

typedef struct Release {
    void *(*start)(const Scene *scene, uint32_t agents);
    double (*step)(void *play); // a Contender's `run`
    Tally (*finish)(void *play);
} Release;

extern const Release THIS_RELEASE;
extern const Release RELEASE_1_0; // only where BENCH_HAS_RELEASE_1_0 is defined

#endif
