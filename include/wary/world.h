// The world: creation, time, names, threads and counters.
#ifndef WARY_WORLD_H
#define WARY_WORLD_H

#include "wary/base.h"

WARY_BEGIN

enum wary_axis { WARY_UP_Y = 0, WARY_UP_Z = 1 };

// Every path gives the same bits; the choice changes speed alone.
enum wary_simd {
    WARY_SIMD_BEST = 0,
    WARY_SIMD_SCALAR = 1,
    WARY_SIMD_4 = 2, // SSE2, NEON or WebAssembly SIMD
    WARY_SIMD_8 = 3  // AVX2
};

// Returns a block aligned as malloc's is, or NULL. With a scheduler set, jobs may call both at the same time.
typedef void *wary_allocate_fn(void *context, uint64_t bytes);
typedef void wary_free_fn(void *context, void *block, uint64_t bytes);

typedef struct wary_world_def {
    uint32_t size;
    int32_t up;             // enum wary_axis
    uint64_t seed;          // for hearing error and random picks
    double units_per_meter; // 100 for centimetres, or the pixels in a metre
    wary_allocate_fn *allocate;
    wary_free_fn *free;
    void *allocator_context;
    void *user_data;
    int32_t left_handed; // flag: Unity and Unreal are
    int32_t simd;        // enum wary_simd; the widest available path that is no wider is used
} wary_world_def;

WARY_API void wary_world_def_init(wary_world_def *def, uint32_t size);

// Makes a world; a NULL `def` means the defaults. On failure the cause is written to `message`, which may be NULL.
WARY_API wary_status wary_world_create(const wary_world_def *def, wary_world **world, char *message, uint32_t capacity);

// Frees the world and all that is in it. NULL is allowed; from inside a callback it is WARY_BUSY.
WARY_API wary_status wary_world_destroy(wary_world *world);

// The settings in use, with `simd` set to the path that was chosen.
WARY_API wary_status wary_world_get(const wary_world *world, wary_world_def *def, uint32_t size);

// The cause of the latest failure, valid until the next. Reads that fail on several threads at once may garble it.
WARY_API const char *wary_world_error(const wary_world *world);

// Advances by `dt` seconds, from 0 to a year: senses check, meters move, selectors choose. 0 is a pause, which only
// delivers the events of direct calls. If memory runs out once the senses are checking, time still advances: the
// status is WARY_OUT_OF_MEMORY, the observers that did not fit miss this step's stimuli and catch up in the next.
WARY_API wary_status wary_step(wary_world *world, double dt);

// Seconds, and steps other than pauses, since the world began.
WARY_API double wary_world_time(const wary_world *world);
WARY_API uint64_t wary_world_steps(const wary_world *world);

// Resolves UTF-8 text to a handle that lasts as long as the world, through every restore. Do it once, not per step.
WARY_API wary_status wary_name_intern(wary_world *world, const char *text, wary_name *name);

// The handle of `text`, or 0 if nothing in the world has that name.
WARY_API wary_name wary_name_find(const wary_world *world, const char *text);

// The text of a handle, valid as long as the world; "" for 0 or an unknown handle.
WARY_API const char *wary_name_text(const wary_world *world, wary_name name);

// A scheduler calls job(job_context, i) once for each i under `count`, on any threads in any order, and returns when
// all are done. Jobs never wait for one another, and never call the host's ray or registered functions.
typedef void wary_job_fn(void *job_context, uint32_t index);
typedef void wary_scheduler_fn(void *context, wary_job_fn *job, void *job_context, uint32_t count);

// Spreads the step over `threads` (1 to 256) of the host's; NULL goes back to one. Results do not depend on it.
WARY_API wary_status wary_world_set_scheduler(wary_world *world, wary_scheduler_fn *scheduler, void *context,
                                              uint32_t threads);

// Limits the rays that sight and proximity cast in one step; 0 is no limit. Near and alarming pairs go first, and a
// pair that must wait keeps its last result. If a full round takes N steps, no pair waits more than 5 N.
WARY_API wary_status wary_world_set_ray_budget(wary_world *world, uint32_t rays);

// Adds `offset` to every position in the world, for a game that moves its origin: actors, occluders, zones, lamps,
// links, memories, noises, scents and messages. Nothing counts as having moved, but the ground is built afresh. Vectors
// that the host put on blackboards stay as they are. If anything would end up beyond WARY_MAX_COORDINATE, it is
// WARY_INVALID and nothing changes.
WARY_API wary_status wary_world_shift(wary_world *world, const double offset[3]);

// Gives back the memory that the world no longer needs, as after a level has been unloaded. It costs a few steps' time,
// and the ground is built afresh. No id, memory or event is lost, but pointers from wary_event_at() go stale. It
// changes which ids are given out next, and so the hash: lockstep peers must all call it at the same point.
WARY_API wary_status wary_world_trim(wary_world *world);

// Lists the ids of all that the world holds of one enum wary_def_kind: WARY_DEF_ACTOR, _PROFILE, _MESH, _OCCLUDER,
// _ZONE, _LAMP or _LINK.
WARY_API wary_status wary_world_list(const wary_world *world, int32_t kind, wary_id *ids, uint32_t capacity,
                                     uint32_t *count);

// What the latest step did, and what the world holds.
typedef struct wary_counters {
    uint64_t pairs;      // observer and target pairs that passed every test cheaper than a ray
    uint64_t rays;       // rays asked for, by senses, selectors and lamps
    uint64_t cache_hits; // of those, the ones that an earlier answer or blocker settled without a search
    uint64_t deferred;   // pairs that the ray budget made wait
    uint64_t evictions;  // records displaced from a full memory
    uint64_t actors;
    uint64_t observers;
    uint64_t records;
    uint64_t ways; // searches for a way round corners, for noises and shouts
    // Searches and places.
    uint64_t spreads; // updates of a belief
    uint64_t looks;   // by searchers, for what they can rule out
    uint64_t goals;   // choices of where a searcher goes
    uint64_t place_queries;
    uint64_t work;          // what those took of the ground's `budget`
    uint64_t turns_waiting; // searchers and places that the budget made wait
} wary_counters;

WARY_API wary_status wary_world_counters(const wary_world *world, wary_counters *counters, uint32_t size);

WARY_END

#endif
