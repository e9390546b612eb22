// The scenario player's state. A save needs only the world, `step`, `actor_states`, `reactors` and `shape_moves`.
#ifndef WY_SCENARIO_PLAYER_H
#define WY_SCENARIO_PLAYER_H

#include "file/lookup.h"
#include "scenario/compare_rises.h"
#include "scenario/decide.h"
#include "scenario/scenario.h"
#include "scenario/walk_ground.h"

// What the player knows of one NamedActor.
typedef struct ActorState {
    wary_id id; // its latest; 0 until it has had one
    double start_time;
    double origin[3]; // where it was at `start_time`, when it began its path
    uint32_t path;    // the path's number; 0 while it stands still
    uint32_t first;   // the point of the path that it headed for first
} ActorState;

// What the player knows of an actor that reacts at some time.
typedef struct Reactor {
    uint32_t reaction; // its latest's number; 0 until it has had one
    bool reacts;
    bool away; // from its patrol, whose next point is then its ActorState's `first`
    double last_awareness;
    Vec3 post;        // where it goes back to
    Vec3 post_facing; // 0: any
    Decision decision;
    Walk walk;
} Reactor;

// How the script has moved a shape from where the file put it.
typedef struct ShapeMove {
    double offset[3];
    double yaw;
} ShapeMove;

// A shape in the world. A mesh with parts may be several occluders, which move and switch together.
typedef struct PlacedShape {
    uint32_t first_occluder; // in the player's `occluders`
    uint32_t occluder_count;
    double pivot[3];
} PlacedShape;

typedef struct Mesh {
    wary_id id;
    wary_mesh_def def;
    uint32_t part;    // the number of the entry's part that it holds, from 1; 0 for the rest of the entry
    bool ends_entry;  // the meshes of one entry lie together, and this is the last
    double centre[3]; // of all of them
} Mesh;

// The next time that a script entry acts. Within a step, entries take turns in file order.
typedef struct ScheduledEntry {
    double step;
    uint32_t round; // how often it has already acted in that step
    uint32_t entry;
    double repeat; // how often it has acted in all
} ScheduledEntry;

// Which NamedActor an id was given to.
typedef struct IdSlot {
    wary_id id;
    uint32_t ref;
} IdSlot;

typedef struct ExpectationResult {
    int32_t outcome;
    uint32_t matches;   // how many events have matched
    double *times;      // of the first matches: as many as are expected, and EXTRA_TIMES more
    char *actual;       // after a miss, what was found
    uint32_t differing; // a bit for each of a record's or pose's expected fields that was missed
} ExpectationResult;

// An expectation with `at`, and the step after which it is checked.
typedef struct TimedCheck {
    uint32_t step;
    uint32_t expectation;
} TimedCheck;

typedef struct Keyframe {
    void *bytes;
    uint64_t length;
    uint32_t step;
} Keyframe;

enum { MAX_KEYFRAMES = 64, EXTRA_TIMES = 16 };

typedef enum LevelList { LIST_OCCLUDERS, LIST_ZONES, LIST_LAMPS, LIST_LINKS, LIST_COUNT } LevelList;

// A copy of the triangles of one of a replay's meshes, for drawing.
typedef struct DrawnMesh DrawnMesh;
struct DrawnMesh {
    wary_id id; // 0: not asked for since the replay last moved
    wary_mesh_def def;
    DrawnMesh *next;
};

// What only the player of a recording has.
typedef struct Playback {
    wary_replay *replay;
    wary_replay_progress progress;
    Scenario *scenario; // it has only the recording's names and end, and the file's expectations
    Arena arena;
    Arena expectation_arena;

    double time;
    double ticks;          // the time in steps at the player's rate; whole while the game keeps to that rate
    double previous_ticks; // where the latest step began

    const wary_file *tuning;      // NULL: the game's own
    wary_file_error tuning_error; // why it could not be applied, if `tuning_status` says so
    wary_status tuning_status;

    // What the steps checked so far have left unanswered. The replay's own account starts afresh after a seek.
    char open_question[WARY_MESSAGE_BYTES]; // the first that puts everything in doubt, with its time; or ""
    bool has_unanswered;
    bool has_unanswered_choices;

    // Read from the world when they are asked for, since a level may be large and most steps are never drawn.
    Ids lists[LIST_COUNT];
    bool is_listed[LIST_COUNT];
    DrawnMesh *meshes;
} Playback;

struct wary_player {
    const wary_file *file; // NULL for a recording alone
    const Scenario *scenario;
    Playback *playback;  // NULL unless it plays a recording
    wary_player_def def; // with the rate and seed in use
    Arena arena;
    const Allocator *allocator;
    wary_world *world;
    uint32_t step;
    uint32_t steps;
    bool begun;   // the next step has moved its walkers and started on its script
    bool stepped; // the world's events are those of the step that ended at `step`

    wary_id *profiles; // by asset
    wary_name *names;  // the world's, for Scenario.names
    ActorState *actor_states;
    Reactor *reactors;
    bool *taken;        // by actor: the host plays it; see wary_player_take()
    const Path **paths; // the scenario's, but with their corners where they have `route`
    wary_pose *poses;
    IdSlot *id_table; // a hash table
    uint32_t id_count;
    uint32_t id_capacity;
    char unknown_name[16];
    const char **cast; // for a recording's def

    PlacedShape *placed_shapes;
    ShapeMove *shape_moves;
    bool has_owners;
    Ids occluders;
    Ids zones;
    Ids lamps;
    Ids links;
    WY_ARRAY(Mesh) meshes;

    ScheduledEntry *schedule; // a heap
    uint32_t scheduled_count;

    ExpectationResult *results;
    TimedCheck *timed_checks; // in order of time
    uint32_t timed_check_count;
    uint32_t timed_checks_done;
    Indices event_expectations;
    uint32_t checked_steps;

    Keyframe keyframes[MAX_KEYFRAMES]; // in order of time
    uint32_t keyframe_count;
    uint32_t keyframe_steps;

    TextBuffer lines;
    Ids ids;
    WY_ARRAY(wary_name) keys;
    WY_ARRAY(wary_attribute) attributes;
    WY_ARRAY(wary_record) records;
    WY_ARRAY(wary_candidate) candidates;

    Comparison comparison; // the latest in which it was the second run
};

static inline double wy_player_time(const wary_player *player) {
    return player->playback ? player->playback->time : player->step / player->def.rate;
}

// NULL for an actor that the file never has react.
static inline Reactor *wy_reactor_of(const wary_player *player, ActorRef ref) {
    uint32_t number = player->scenario->named_actors.items[ref - 1].reactor;
    return number ? &player->reactors[number - 1] : NULL;
}

static inline bool wy_is_away(const wary_player *player, ActorRef ref) {
    return wy_reactor_of(player, ref) && wy_reactor_of(player, ref)->away;
}

// Zeroed memory for `count` items that lasts as long as the player.
void *wy_player_allocate(wary_player *player, ErrorReport *report, uint64_t count, size_t size);
// True for WARY_OK. Otherwise it reports the world's own message, at `node`.
bool wy_check_world_status(const wary_player *player, ErrorReport *report, const Node *node, wary_status status);
// Copies the fields that `map` has a key for between two of a form's structs, except for a profile and attributes.
void wy_copy_given_fields(const Form *form, const Node *map, const void *from, void *into);

#endif
