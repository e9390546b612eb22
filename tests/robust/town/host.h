// A host that distrusts its world. It counts allocations, refuses them on demand, and aborts when a promise is broken.
// It needs no test library, so the fuzzers and the cross builds use it too.
#ifndef HOST_H
#define HOST_H

#include <stdbool.h>
#include <stddef.h>

#include "wary/wary.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

_Noreturn void give_up(const char *format, ...);
#define REQUIRE(condition, ...) ((condition) ? (void)0 : give_up(__VA_ARGS__))

// For one thread only.
typedef struct Heap {
    uint64_t requests;
    uint64_t refuse_at;    // the first request to refuse, from 1; 0 is none
    uint64_t refuse_count; // how many in a row
    uint64_t refusals;
    uint64_t live_bytes;
    uint64_t most_bytes; // 0 is no limit
} Heap;

wary_allocate_fn heap_allocate;
wary_free_fn heap_free;

typedef struct Contact {
    wary_id observer, target;
    wary_name sense;
} Contact;

enum { MOST_CONTACTS = 2048 };

// The contacts that events have opened and not yet closed.
typedef struct Ledger {
    Contact open[MOST_CONTACTS];
    uint32_t count;
    bool off; // it overflowed, or the world's past is unknown
} Ledger;

typedef struct Host {
    wary_world *world;
    bool trusting; // checks nothing but statuses, and leaves memory to malloc: for crowds and threads
    bool stumbled; // a step ran out of memory after time had advanced
    Heap heap;
    Ledger ledger;
    uint64_t hash_before;
    uint64_t steps; // that succeeded, pauses included
} Host;

// A NULL `def` means the defaults. It tries again while the heap refuses.
void host_open(Host *host, const wary_world_def *def);

// Destroys the world, which must give back every byte.
void host_close(Host *host);

// A failed call leaves a message and the hash as it was.
void host_judge(const Host *host, const char *call, wary_status status, uint64_t hash_before);

// Steps, and checks events against the ledger and records against their ranges. A step that stumbled counts as made.
wary_status host_step(Host *host, double dt);

// Destroys every actor, after which each `sensed` must have had its `lost`.
void host_empty(Host *host);

// Makes a call that must succeed, and makes it again if it ran out of memory.
#define MUST(host, call)                                                                                               \
    do {                                                                                                               \
        host_begin(host);                                                                                              \
    } while (host_must_retry(host, #call, call))

void host_begin(Host *host);
bool host_must_retry(Host *host, const char *call, wary_status status);

#endif
