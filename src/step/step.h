// A step, and the memory that it keeps from one to the next. None of that memory can change a result.
//
// Gathering finds who is due and what was reported. Thinking then changes the observers, each in the job that owns its
// shard. No result depends on how many jobs there are.
#ifndef WY_STEP_H
#define WY_STEP_H

#include "select/rank.h"
#include "sense/perceive.h"
#include "squad/slots.h"
#include "step/state.h"

typedef struct Job {
    const SlotRun *runs; // of whole shards
    uint32_t run_count;
    Sizes sizes; // of its actors
    Lookout lookout;
    uint64_t light_rays;
    Ranker ranker;
    SortKeys newcomers;
    Events events;
    Outbox outbox;
} Job;

// When observers look.
typedef enum Looking {
    LOOKING_NOT_AT_ALL, // in a pause, or if memory ran out
    LOOKING_BEFOREHAND, // all of them, while gathering
    LOOKING_IN_BATCHES  // each batch just before it thinks, so that its memory is fetched only once
} Looking;

// What a burst can make large, and whose memory comes back by itself when the burst is over.
typedef enum Load { LOAD_EVENTS, LOAD_STIMULI, LOAD_PAIRS, LOAD_MAIL, LOAD_SCENTS, LOAD_KINDS } Load;

typedef struct Burst {
    uint64_t peak;       // the most items in a step, since memory was last given back
    uint64_t calm_peak;  // the most since there have been far fewer,
    double calm_seconds; // which is for this long
} Burst;

// Which part of a step is asking the host, so that a replay can tell what a missing answer puts in doubt.
typedef enum StepPart { PART_OF_SENSES, PART_OF_RELAY, PART_OF_PLANS } StepPart;

typedef struct Stepper {
    Scene *scene;
    State *state;
    wary_scheduler_fn *scheduler;
    void *scheduler_context;
    uint32_t threads;
    WY_ARRAY(const wary_event *) events; // the latest step's, in order
    wary_counters counters;

    WY_ARRAY(Job *) jobs;
    WY_ARRAY(Lookout *) lookouts; // the jobs' own
    uint32_t job_count;           // in use in this step
    uint32_t slots_per_job;
    uint32_t phases; // of thinking, for the jobs in hand
    Looking looking;
    StepPart part;

    Burst bursts[LOAD_KINDS];

    WY_ARRAY(SlotRun) runs;     // all the slots in use, so that vacant ones cost nothing
    WY_ARRAY(uint16_t) due;     // by slot: a bit for each checked sense
    WY_ARRAY(GridPoint) points; // by slot; they stay until the next step, which measures travel from them
    WY_ARRAY(double) lights;    // by slot; negative but for `lit_targets`
    Indices lit_targets;        // the slots whose light the latest step needed
    Travel travel;
    Layers layers;
    Gatherer gatherer;
    Stimuli stimuli; // by observer, then in order
    RayBudget budget;
    SortKeys keys;
    Indices slots;
    Audience audience;
    Claims claims;
    SearchScratch *search_scratch;
    Siting siting;
    wary_counters turn_counters; // what searches and places did in the latest step
    WY_ARRAY(const wary_event *) unsorted;
    Events direct; // those of direct calls that the latest step handed out
} Stepper;

// step.c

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

// upkeep.c

// At the end of a step: gives back what a burst took, once it has been over for a while.
void wy_release_after_bursts(Stepper *stepper, double dt);

// Gives back all the memory that the state and the latest step's events do not need.
void wy_stepper_trim(Stepper *stepper);

void wy_stepper_free(const Allocator *allocator, Stepper *stepper);

// jobs.c

// Shares the slots out among the jobs. False if memory ran out.
bool wy_prepare_jobs(Stepper *stepper);

// Runs a function for each job of the step, on the host's scheduler if there is one. Its context is the stepper.
void wy_run_jobs(Stepper *stepper, wary_job_fn *function);

// The same for jobs that cast rays, which run on the calling thread if the host answers those.
void wy_run_ray_jobs(Stepper *stepper, wary_job_fn *function);

// Whether a job ran out of memory.
bool wy_jobs_failed(const Stepper *stepper);

// Whether some observers must think on the calling thread.
bool wy_any_calls_host(const Scene *scene);

// schedule.c

// Finds who is due and how far each actor has moved, and sorts the actors into the grid, which is fresh until
// wy_rest(). False if memory ran out.
bool wy_build_grid(Stepper *stepper);

// lighting.c

// Frames the targets, and gives the scene the light on each of them. False if memory ran out.
bool wy_light_targets(Stepper *stepper);

// gather.c

// Finds the step's stimuli, and its sightings if they are needed beforehand. If memory runs out before any sense has
// run, it is false and nothing has changed; after that, a job's outbox says so.
bool wy_gather(Stepper *stepper);

// think.c

// Puts those into the minds, and takes the minds to the end of the step. False if memory ran out.
bool wy_think(Stepper *stepper);

// turns.c

// At the end of a step: runs the searches and places that are due, as far as the budget goes. False if memory ran out.
bool wy_search_and_place(Stepper *stepper, OutboxFn *outbox_of);

// events.c

// Hands out the events of direct calls, then the step's by time and observer. They stay where the jobs wrote them.
// If memory runs out, it is false and all of them wait for the next step.
bool wy_publish_events(Stepper *stepper);
void wy_drop_events(Stepper *stepper);

// Whether the latest step's events wait for memory.
bool wy_events_are_held_back(const Stepper *stepper);

#endif
