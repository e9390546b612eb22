// A step's scratch memory, which is kept from one to the next, and its two halves.
//
// Gathering finds what each observer perceives. Thinking changes the observers, each in the job that owns its shard. No
// result depends on how many jobs there are.
#ifndef WY_STEP_H
#define WY_STEP_H

#include "select/rank.h"
#include "sense/perceive.h"
#include "sense/refresh.h"
#include "step/state.h"

typedef struct Job {
    uint32_t first_slot, end_slot; // whole shards
    WY_ARRAY(Due) looking;         // its share of the observers that are due
    Looker looker;
    Tray tray;
    Ranker ranker;
    SortKeys newcomers;
    Events events;
    Outbox outbox;
} Job;

typedef struct Stepper {
    Scene *scene;
    State *state;
    wary_scheduler_fn *scheduler;
    void *scheduler_context;
    uint32_t threads;
    WY_ARRAY(const wary_event *) events; // the latest step's, in order
    wary_counters counters;
    WY_ARRAY(Job *) jobs;
    uint32_t job_count; // in use in this step
    uint32_t slots_per_job;
    uint32_t phases;        // of thinking, for the jobs in hand
    WY_ARRAY(uint16_t) due; // by slot: a bit for each checked sense
    bool looked;            // the lookers hold this step's sightings
    WY_ARRAY(Hints) hints;
    WY_ARRAY(GridPoint) points;
    Layers layers;
    Gatherer gatherer;
    Stimuli stimuli; // by observer, then in order
    WY_ARRAY(Looker *) lookers;
    Rationer rationer;
    SortKeys keys;
    Indices friends;
    WY_ARRAY(const wary_event *) unsorted;
    Events direct; // those of direct calls that the latest step handed out
} Stepper;

typedef enum StepOutcome {
    STEP_DONE,
    STEP_REFUSED, // memory ran out, and nothing changed
    STEP_PARTIAL  // memory ran out; time advanced, but some observers or events wait for the next step
} StepOutcome;

// The level has been committed. wy_rest() must follow.
StepOutcome wy_step(Stepper *stepper, double dt);

// Makes the scene's span the present moment.
void wy_rest(Stepper *stepper);

// After a restore: drops what belonged to the state that was replaced.
void wy_stepper_reset(Stepper *stepper);

// Whether the latest step's events wait for memory.
bool wy_events_are_held_back(const Stepper *stepper);

// Sorts the actors into the grid, which is fresh until wy_rest(). False if memory ran out.
bool wy_build_grid(Stepper *stepper);

// Shares the slots out among the jobs. False if memory ran out.
bool wy_prepare_jobs(Stepper *stepper);

// Runs a function for each job of the step, on the host's scheduler if there is one. Its context is the world.
void wy_run_jobs(Stepper *stepper, wary_job_fn *function);

// Whether a job ran out of memory.
bool wy_jobs_failed(const Stepper *stepper);

// Finds the step's stimuli and sightings. If memory runs out before any sense has run, it is false and nothing has
// changed; after that, a job's outbox says so.
bool wy_gather(Stepper *stepper);

// Puts those into the minds, and takes those to the end of the step. False if memory ran out.
bool wy_think(Stepper *stepper);

void wy_stepper_free(const Allocator *allocator, Stepper *stepper);

#endif
