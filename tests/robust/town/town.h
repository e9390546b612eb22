// A town that uses all that a world can hold. What happens in a step depends on the step's number and on the world
// alone, so a town that has loaded another's save goes on as that one does.
#ifndef TOWN_H
#define TOWN_H

#include "robust/town/drafts.h"

enum { MOST_CITIZENS = 1024, CITIZENS_PER_BLOCK = 12 };

typedef enum Callback {
    CALLBACK_SENSE,
    CALLBACK_TEST,
    CALLBACK_ATTRIBUTE,
    CALLBACK_QUERY,
    CALLBACK_RAYS,
    CALLBACK_SCHEDULER,
    CALLBACK_COUNT
} Callback;

typedef struct Town {
    Host host;
    uint32_t citizen_count;
    double distance_out; // of the town from the origin, in metres

    // If set, each callback that may call wary calls this first.
    void (*meddle)(void *context, Callback callback);
    void *meddler;

    wary_world_def def;
    uint32_t blocks_across;
    wary_id profiles[ROLE_COUNT];
    wary_id mesh, door, zone, lamp, link;
    wary_id citizens[MOST_CITIZENS]; // by their user_data
} Town;

// Set the fields up to `meddler` first. A NULL `def` means the defaults.
void town_build(Town *town, const wary_world_def *def);

// Moves everyone and makes this step's noises and mischief; steps the world; does both.
void town_act(Town *town);
void town_advance(Town *town);
void town_step(Town *town);

// A number from 0 to 1 that depends on its arguments alone.
double town_chance(uint64_t who, uint64_t what);

// Metres from the town's corner, to the host's units and axes; and the same for a size or a direction.
void town_place(const Town *town, double east, double up, double north, double place[3]);
void town_vector(const Town *town, double east, double up, double north, double vector[3]);

// Where a citizen is at a time, and how it faces and moves.
wary_pose town_pose(const Town *town, uint32_t citizen, double time);
void town_add_citizen(Town *town, uint32_t citizen);

// callbacks.c. The context of each is the town.
void town_register(Town *town);
wary_rays_fn town_fog;
wary_scheduler_fn town_jobs_backwards;

#endif
