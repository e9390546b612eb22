// The scenario player. All that changes as it plays is in the world, `step`, `parts` and `placings`.
#ifndef WY_SCENARIO_PLAYER_H
#define WY_SCENARIO_PLAYER_H

#include "scenario/scenario.h"

// A member of the cast as it is being played.
typedef struct Part {
    wary_id id; // its latest; 0 until it has had one
    double set_out_at;
    double origin[3]; // where it set out from
    uint32_t path;    // the path's number; 0 while it stands still
    uint32_t first;   // the point that it made for
} Part;

// How the script has moved a shape from where the file put it.
typedef struct Placing {
    double offset[3];
    double yaw;
} Placing;

typedef struct Occluder {
    wary_id id;
    double pivot[3];
} Occluder;

typedef struct Mesh {
    wary_id id;
    wary_mesh_def def;
    double centre[3];
} Mesh;

// The next time that a script entry acts. Within a step, entries take turns in file order.
typedef struct Cue {
    double step;
    uint32_t round;
    uint32_t entry;
    double repeat;
} Cue;

// Which member of the cast an id was given to.
typedef struct Casting {
    wary_id id;
    uint32_t role;
} Casting;

typedef struct Verdict {
    int32_t outcome;
    uint32_t matches;   // of events
    double *times;      // of the first of them
    char *actual;       // of a miss
    uint32_t differing; // a bit for each of a record's wanted values that was missed
} Verdict;

// An expectation with `at`, and the step after which it is judged.
typedef struct Appointment {
    uint32_t step;
    uint32_t expectation;
} Appointment;

typedef struct Keyframe {
    void *bytes;
    uint64_t length;
    uint32_t step;
} Keyframe;

enum { MAX_KEYFRAMES = 64, SPARE_TIMES = 16 };

struct wary_player {
    const wary_file *file;
    const Scenario *scenario;
    wary_player_def def; // with the rate and seed in use
    Arena arena;
    const Allocator *allocator;
    wary_world *world;
    uint32_t step;
    uint32_t steps;
    bool begun;   // the next step has moved its walkers and started on its script
    bool stepped; // the world's events are those of the step that ended at `step`

    wary_id *profiles; // by asset
    wary_name *words;
    Part *parts;
    bool *taken;
    wary_pose *poses;
    Casting *castings; // a hash table
    uint32_t casting_count;
    uint32_t casting_capacity;
    char unknown_name[16];

    Occluder *occluders;
    Placing *placings;
    bool has_owners;
    WY_ARRAY(wary_id) zones;
    WY_ARRAY(Mesh) meshes;

    Cue *cues; // a heap
    uint32_t cue_count;

    Verdict *verdicts;
    Appointment *appointments; // in order of time
    uint32_t appointment_count;
    uint32_t appointments_kept;
    Indices event_watchers;
    uint32_t judged_steps;

    Keyframe keyframes[MAX_KEYFRAMES]; // in order of time
    uint32_t keyframe_count;
    uint32_t keyframe_steps;

    Draft lines;
    WY_ARRAY(wary_id) ids;
    WY_ARRAY(wary_name) keys;
    WY_ARRAY(wary_attribute) attributes;
    WY_ARRAY(wary_record) records;
    WY_ARRAY(wary_candidate) candidates;
};

static inline double wy_player_time(const wary_player *player) {
    return player->step / player->def.rate;
}

// Cleared memory for `count` items that lasts as long as the player.
void *wy_player_take(wary_player *player, Report *report, uint64_t count, size_t size);
// Reports the world's own message, if `status` is a failure.
bool wy_world_did(const wary_player *player, Report *report, const Node *node, wary_status status);

#endif
