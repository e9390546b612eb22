// A seeded random story, told through release 1.0's public API alone, so that it plays on every release.
// Changing what a seed tells means writing the fixtures again: tests/release/check --write-fixtures.
#ifndef TESTS_RELEASE_STORY_H
#define TESTS_RELEASE_STORY_H

#include "random.h"
#include "trace.h"
#include "wary/file.h"

enum { PROFILES = 3, MESHES = 2, PROPS = 8, ZONES = 4, MOST_ACTORS = 600 };

typedef enum Kind {
    KIND_CHAOS,  // a dozen actors with random profiles, who jump about and to whom much happens
    KIND_PATROL, // two dozen who walk, and to whom little happens, so that caches live long
    KIND_CALM,   // a few, or a thin crowd, with wide eyes and slow meters: scores drift for long between events
    KIND_CROWD,  // 60 to 600 with random profiles
    KIND_GUARDS, // 60 to 600 stealth guards, dogs and intruders
    KIND_BOTS,   // 60 to 600 shooter bots in two teams
    KIND_MIXED,  // a dozen, with all three presets
    KINDS
} Kind;

extern const char *const KIND_NAMES[KINDS];

// What follows from the kind and the seed.
typedef struct Setting {
    Kind kind;
    uint64_t seed;
    bool presets, host_rays, uneven_steps;
    uint32_t actors, items; // the last of the actors are the items
    uint32_t steps;
    uint32_t ray_budget;
    uint64_t deeds;    // bit i: deed i may happen. Leaving many out keeps one from hiding another's fault.
    double liveliness; // multiplies the chance of each deed
    double restless;   // the share of actors who move
    double reach;      // everything is within this many metres of the centre
    double centre;     // metres from the origin along x
    double dt;
    wary_world_def world;
} Setting;

// What changes as a story goes on. With a save, it is all that is needed to go on from there.
typedef struct Plot {
    Random random;
    uint64_t step;
    uint64_t designs[PROFILES]; // the seed of each random profile
    wary_id props[PROPS];       // the occluders that change
    wary_id zones[ZONES];
    wary_id cast[MOST_ACTORS];
    bool is_retuned; // an observer has other tuning than when time last passed
} Plot;

// The world's callbacks point to the story, so it must stay where it was opened.
typedef struct Story {
    Setting setting;
    Plot plot;
    Trace *trace;
    const wary_file *presets;
    wary_world *world;
    wary_id profiles[PROFILES];
    wary_id meshes[MESHES];
    wary_checkpoint *checkpoint;
    Plot plot_at_checkpoint;
    bool is_freshly_stepped; // the host has changed nothing since
} Story;

typedef struct Save {
    void *bytes; // from malloc
    uint64_t length;
} Save;

// ---- story.c ----

Setting setting_of(Kind kind, uint64_t seed);

// Reads presets-1.0.yaml from the top of the checkout, or exits.
wary_file *load_presets(void);

// Makes the world, with the level and the cast.
void story_begin(Story *story, const Setting *setting, const wary_file *presets, Trace *trace);

// Makes a world that has only what saves leave out, and loads the save.
void story_resume(Story *story, const Setting *setting, const wary_file *presets, Trace *trace, const Plot *plot,
                  Save save);
void story_end(Story *story);

// Moves, deeds and one step of the world. About one step in `read_every` is followed by read_world(); 0 is none.
void story_step(Story *story, uint32_t read_every);

Save story_save(Story *story);

// A call that must succeed, and one that may be refused as long as both releases refuse it.
#define MUST(story, call) story_require(story, call, #call)
#define MAY(story, call) trace_integer((story)->trace, #call, (uint64_t)(call))
void story_require(Story *story, wary_status status, const char *call);

wary_name story_name(Story *story, const char *text);

// ---- resume.c ----

// Loads the save, reads everything and plays on. A second world, loaded from this release's own save of the first,
// must keep the same hash and give the same events.
void play_from_save(const Setting *setting, const wary_file *presets, Trace *trace, const Plot *plot, Save save,
                    uint32_t steps, uint32_t read_every);

// A fixture is a save and a trace. The trace opens with the story's kind, seed and plot; when comparing, those replace
// the caller's.
void play_fixture(Kind kind, uint64_t seed, Plot *plot, const wary_file *presets, Trace *trace, Save save);

// ---- designs.c, host.c ----

// Creates or retunes one of the story's profiles.
void define_profile(Story *story, uint32_t index);
void register_host(Story *story);

// ---- level.c ----

// Between metres with Y up, in which stories are told, and the host's axes and units.
void to_host(const Story *story, double vector[3]);
void from_host(const Story *story, double vector[3]);

// A place on the level, in the host's terms.
void random_place(const Story *story, Random *random, double place[3]);

void create_meshes(Story *story);
void build_level(Story *story);
void move_props(Story *story, double dt);
void change_prop(Story *story);
void change_zone(Story *story);

// ---- cast.c ----

void spawn(Story *story, uint32_t index);
void move_cast(Story *story, double dt);
const char *random_team(Random *random);
const char *random_tag(Random *random, bool item);
void random_points(Random *random, wary_actor_def *def);

// NULL for an actor that is no observer.
const wary_profile_def *profile_of(Story *story, wary_id actor);

// A later library's defs may be larger than those that this was compiled with.
static inline const wary_sense_def *sense_at(const wary_profile_def *profile, size_t index) {
    return (const void *)((const char *)profile->senses + index * profile->senses->size);
}

static inline const wary_selector_def *selector_at(const wary_profile_def *profile, size_t index) {
    return (const void *)((const char *)profile->selectors + index * profile->selectors->size);
}

// ---- deeds.c ----

void do_some_deeds(Story *story);

// One of each deed that leaves work for the next step, which is the hardest moment to save at.
void leave_work_pending(Story *story);

// ---- readings.c ----

void read_step(Story *story);
void read_world(Story *story);

#endif
