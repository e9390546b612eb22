// A scenario as it is read: plain data that players share. Each struct starts with the map that it came from.
#ifndef WY_SCENARIO_SCENARIO_H
#define WY_SCENARIO_SCENARIO_H

#include "base/maths.h"
#include "file/report.h"
#include "scenario/json_value.h"

// A time within this fraction of a step of its boundary counts as on the boundary.
#define WY_STEP_SLACK 1e-6

// How a scenario refers to an actor before there is a world to give it an id: 0 for nobody, an index into
// Scenario.named_actors plus 1, or REF_UNKNOWN plus the number of an unknown source such as "?1".
typedef uint64_t ActorRef;
#define REF_UNKNOWN ((ActorRef)1 << 63)

// A door on a path, and where one stands to open it.
typedef struct Doorway {
    Vec3 threshold;
    wary_id door;
} Doorway;

typedef struct Path {
    const Node *node;
    const double *points;
    const double *distances; // along the path to each point, then back to where it loops
    double speed;
    uint32_t point_count;
    int32_t loop;
    int32_t route;
    uint32_t number; // in Scenario.paths, from 1

    // Only in a player's copy of a path with `route`.
    const Doorway *doorways;
    uint32_t doorway_count;
    uint32_t loop_start; // the point that a loop returns to; those before it lead there from the actor's position
    uint32_t unreached;  // the first of the file's points to which there is no way, from 1; or 0
} Path;

// Fills in `distances`, which has room for one more than the points, and gives it to the path.
void wy_measure_path(Path *path, double *distances);

// What a `reacts` says.
typedef struct Reaction {
    const Node *node;
    const char *selector; // NULL: the profile's first
    double walk, run, turn, reach;
    uint32_t number; // in Scenario.reactions, from 1
} Reaction;

// An entry of `actors`, or a `set`, `spawn` or `remove`.
typedef struct ActorSpec {
    const Node *node;
    wary_actor_def def;
    ActorRef ref;
    Path *path;
    Reaction *reaction; // NULL unless it reacts
    int32_t reacts;     // as written, if that is a flag
} ActorSpec;

// An item of a mesh's `parts`: which triangles it picks, and what becomes of them.
typedef struct Part {
    const Node *node;
    const char *const *nodes;
    const char *const *materials;
    double passes_sight; // WARY_UNSET: the mesh's
    double passes_sound;
    uint32_t node_count;
    uint32_t material_count;
    int32_t leave_out;
    int32_t solid; // -1: the mesh's
    int32_t door;
} Part;

// A mesh, box, sphere or wall.
typedef struct Shape {
    const Node *node;
    wary_occluder_def def;
    double min[3];
    double max[3];
    double pivot[3];
    double yaw;
    double scale;
    const char *file;
    const Part *parts;
    uint32_t part_count;
} Shape;

typedef struct Zone {
    const Node *node;
    wary_zone_def def;
    double min[3];
    double max[3];
} Zone;

// An entry of `lamps`.
typedef struct LampSpec {
    const Node *node;
    wary_lamp_def def;
} LampSpec;

typedef struct GroundSpec {
    const Node *node;
    wary_ground_def def;
} GroundSpec;

typedef struct LinkSpec {
    const Node *node;
    wary_link_def def;
} LinkSpec;

typedef struct Level {
    const Node *node;
    Shape *shapes[4]; // by enum wary_shape
    Zone *zones[2];   // by enum wary_zone_kind
    LampSpec *lamps;
    GroundSpec *ground;
    LinkSpec *links;
    double ambient; // or WARY_UNSET
    uint32_t lamp_count, link_count;
    uint32_t shape_counts[4];
    uint32_t zone_counts[2];
} Level;

typedef struct Relation {
    const Node *node;
    wary_relation_def def;
    int32_t is;
} Relation;

// The script's other actions, each of which uses a few of these.
typedef struct Action {
    const Node *node;
    union {
        wary_noise_def noise;
        wary_hit_def hit;
        wary_scent_def scent;
        wary_stimulus_def stimulus;
        wary_message_def message;
        struct {
            wary_lamp_def def;
            uint32_t index; // among the level's
        } lamp;
        struct {
            ActorRef observer;
            ActorRef target;
            const char *name;
            double amount;
            double max;
            double position[3];
            double yaw;
            int32_t enabled;
            uint32_t index; // its place among the level's shapes, or its links
        } call;
    };
} Action;

typedef struct ScriptEntry {
    const Node *node;
    double at;
    double every; // 0: once
    double until;
    void *action; // an ActorSpec, a Relation or an Action
    int32_t form;
} ScriptEntry;

// One value that an expectation asks for.
typedef struct ExpectedField {
    const char *key; // a field's name, or a candidate's
    JsonValue value;
} ExpectedField;

typedef struct Expectation {
    const Node *node;
    double at;
    double within;
    ActorRef observer; // or the actor whose pose it is
    ActorRef target;
    const char *name; // the blackboard key, or the selector
    const ExpectedField *fields;
    double *times;
    uint32_t field_count;
    uint32_t time_count;
    int32_t count;
    int32_t event;
    int32_t form;
    bool rests_on_places;  // it is about a search, a place, or a place found empty
    bool rests_on_choices; // it is about a selector
} Expectation;

enum { MAX_PROFILE_USES = 64 };

typedef struct ProfileUse ProfileUse;
struct ProfileUse {
    const wary_profile_def *def; // NULL: there are too many to list
    const ProfileUse *next;
};

typedef struct KeyUse KeyUse;
struct KeyUse {
    const char *name;
    wary_name handle;
    const KeyUse *next;
};

// A name in `actors` or in a `spawn`. Several actors may have it in turn, as the script removes and spawns them.
typedef struct NamedActor {
    const char *name;
    const ProfileUse *profiles; // every profile that the file ever gives it
    const KeyUse *keys;         // in a recording, those that its blackboard is known to have had
    uint32_t reactor;           // in Scenario.reactors, from 1; 0 if it never reacts
} NamedActor;

typedef struct Scenario {
    const Node *node;
    double duration;
    double rate;
    uint64_t seed;
    int32_t up;
    const char *recording; // its path, or NULL
    Level *level;
    ActorSpec *actors;
    Relation *relations;
    ScriptEntry *script;
    Expectation *expectations;
    uint32_t actor_count;
    uint32_t relation_count;
    uint32_t entry_count;
    uint32_t expectation_count;

    WY_ARRAY(NamedActor) named_actors;
    StringMap refs_by_name;
    WY_ARRAY(const Shape *) shapes;
    WY_ARRAY(const Path *) paths;
    WY_ARRAY(const Reaction *) reactions;
    WY_ARRAY(ActorRef) reactors;  // those that react at some time
    WY_ARRAY(const char *) names; // until there is a world, a wary_name in a def is an index into these, plus 1
    uint32_t scripted_profiles;   // how many the script writes out in place, for numbering their names

    // What cannot be checked until its recording has been read.
    bool takes_any_actor;
    bool takes_any_part; // sense, selector, place or blackboard key
} Scenario;

// The index of the first step that starts at or after `time`, which is also how many steps it takes to get there.
double wy_steps_until(double time, double rate);

// Fails if the scenario would take more than WARY_FILE_MAX_STEPS at this rate.
bool wy_check_steps(ErrorReport *report, const Scenario *scenario, double rate);

// The name must outlive the scenario. False if memory ran out.
bool wy_add_named_actor(const Allocator *allocator, Scenario *scenario, const char *name);

// NULL is allowed.
void wy_free_scenario(const Allocator *allocator, Scenario *scenario);

#endif
