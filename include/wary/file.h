// Profiles and scenarios in YAML or JSON, the built-in presets, and the scenario player. Link wary::wary_file.
//
//     wary_file_load("guards.yaml", &file, &error, sizeof error);
//     wary_file_profile(file, "guard", world, &profile, &error, sizeof error);
//     wary_file_destroy(file);
//
// Errors   A call that takes an `error` fills it in when it fails. It may be NULL; `size` is its sizeof.
// Threads  A loaded file never changes, so any number of threads may read it. A player is used by one at a time.
// Names    An asset's name is looked up in the file, then in what it includes, then among the presets.
#ifndef WARY_FILE_H
#define WARY_FILE_H

#include "wary/fields.h"
#include "wary/level.h"
#include "wary/profile.h"
#include "wary/recording.h"
#include "wary/replay.h"
#include "wary/world.h"

// As a length: the text ends at its first 0 byte.
#define WARY_WHOLE_TEXT 0xffffffffU

WARY_BEGIN

typedef struct wary_file wary_file;
typedef struct wary_player wary_player;

// Past one of these, the status is WARY_LIMIT.
enum wary_file_limit {
    WARY_FILE_MAX_BYTES = 33554432, // of a file and all that it includes
    WARY_FILE_MAX_VALUES = 3000000, // keys, values, lists and maps, counting each use of an alias or asset in full
    WARY_FILE_MAX_NESTING = 64,
    WARY_FILE_MAX_INCLUDES = 255,
    WARY_FILE_MAX_INCLUDE_DEPTH = 16,
    WARY_FILE_MAX_EXTENDS_DEPTH = 32,
    WARY_FILE_MAX_ACTORS = 200000,   // also for the entries of any other section, such as `script` or `senses`
    WARY_FILE_MAX_STEPS = 100000000, // of a scenario; also how often its script may act
    WARY_FILE_MAX_RECORDING_BYTES = 1073741824 // of the recording that a scenario names
};

// A place in a file and, after a failure, what is wrong there.
typedef struct wary_file_error {
    uint32_t line;      // from 1; 0 where no line is at fault
    uint32_t column;    // from 1, in characters
    char file[1024];    // "" where no file is at fault
    char message[1024]; // the cause, with the allowed values or the likely spelling
    char text[2048];    // "file:line:column: message", without control characters
} wary_file_error;

// ---- Loading ----

// How a callback answers. Call one of these before returning; wary copies what it is given.
typedef struct wary_reply wary_reply;
WARY_API void wary_reply_text(wary_reply *reply, const void *bytes, uint32_t length);
// In metres. Call it once for each part of a mesh, or once for all of it.
WARY_API void wary_reply_mesh(wary_reply *reply, const wary_mesh_def *mesh);
// The same, with the names by which a mesh entry's `parts` can pick these triangles: those of their node and of the
// nodes above it, and that of their material, which may be NULL. `transparent` (a flag) is for wary_file_check_level().
WARY_API void wary_reply_part(wary_reply *reply, const wary_mesh_def *mesh, const char *const *nodes,
                              uint32_t node_count, const char *material, int32_t transparent);
// For a mesh whose file says which axis is up (WARY_UP_Y or WARY_UP_Z). If the scenario's is the other one, the whole
// mesh is turned about x to stand upright. Without this call, its axes are taken as they are.
WARY_API void wary_reply_up(wary_reply *reply, int32_t up);
WARY_API void wary_reply_failure(wary_reply *reply, const char *cause);

// Fetches a file or a mesh. `path` is UTF-8 with forward slashes, already joined to the folder of the file naming it.
typedef void wary_read_fn(void *context, const char *path, wary_reply *reply);

// With neither `path` nor `text`, the file is the built-in presets.
typedef struct wary_file_def {
    uint32_t size;
    uint32_t length;    // of `text`, in bytes; WARY_WHOLE_TEXT by default
    const char *path;   // what to read; with `text`, only its name in errors and the base of its paths
    const char *text;   // UTF-8, or UTF-16 with a length
    wary_read_fn *read; // for `path` and includes; NULL uses the C library's files
    void *read_context;
    wary_allocate_fn *allocate; // while it parses, libyaml also uses malloc
    wary_free_fn *free;
    void *allocator_context;
    const void *reserved; // NULL
} wary_file_def;

WARY_API void wary_file_def_init(wary_file_def *def, uint32_t size);

// Reads and validates all of a file, used or not. It needs no world, and reads no meshes.
WARY_API wary_status wary_file_create(const wary_file_def *def, wary_file **file, wary_file_error *error,
                                      uint32_t size);

// The same, from a path or from UTF-8 text alone.
WARY_API wary_status wary_file_load(const char *path, wary_file **file, wary_file_error *error, uint32_t size);
WARY_API wary_status wary_file_parse(const char *text, wary_file **file, wary_file_error *error, uint32_t size);

// Worlds keep their own copies of its profiles, but its players must be destroyed first. NULL is allowed.
WARY_API void wary_file_destroy(wary_file *file);

// ---- Assets ----

// It and all that it points to live as long as the file.
typedef struct wary_asset {
    const char *name;
    const char *description; // "" without one
    const char *file;        // where it is written
    const void *def;         // with names and `extends` resolved: a wary_profile_def, wary_sense_def...
    int32_t kind;            // WARY_DEF_PROFILE, _SENSE, _CURVE, _AWARENESS, _SELECTOR or _PLACE
    uint32_t line;
    uint32_t column;
    int32_t preset; // flag: it is built in
} wary_asset;

// The assets of the file and of its includes, in the order written; NULL past the last. The presets that it uses
// are among them, and so is a profile written inside an actor, under a name such as "actors.guard.profile".
WARY_API const wary_asset *wary_file_asset_at(const wary_file *file, uint32_t index);

// One of those by kind and name, or NULL.
WARY_API const wary_asset *wary_file_asset_find(const wary_file *file, int32_t kind, const char *name);

// Where a field of an asset, such as "senses.eyes.range" or "selectors.enemy.tests[0].min", is written, through names
// and `extends`. For one left at its default, or set by a preset, it gives the nearest enclosing place in the file.
WARY_API wary_status wary_file_locate(const wary_file *file, int32_t kind, const char *name, const char *path,
                                      wary_file_error *place, uint32_t size);

// In the next three calls, a NULL `file` means the presets alone.

// Gives the world the profile of this name. If the world has one of that name already, it is retuned to match.
WARY_API wary_status wary_file_profile(const wary_file *file, const char *name, wary_world *world, wary_id *profile,
                                       wary_file_error *error, uint32_t size);

// Hot reload: retunes each of the world's profiles that the file has by name, under their live observers, and those
// that wary_file_apply() made from them. All are validated before any changes. `changed`, which may be NULL, gets
// how many differed.
WARY_API wary_status wary_file_reload(const wary_file *file, wary_world *world, uint32_t *changed,
                                      wary_file_error *error, uint32_t size);

// Gives one live observer a whole profile, or one sense, selector, place or awareness block; it keeps what it knows.
// A sense, selector or place replaces the observer's one called `slot`, or is added. With a NULL `slot`, a sense
// replaces the first of its type and the others keep their own names. Other observers are untouched: this one moves to
// a profile named like "guard + senses.eyes = hard_eyes". Saves hold that profile, and wary_file_profile() can make it
// again.
WARY_API wary_status wary_file_apply(const wary_file *file, int32_t kind, const char *name, wary_world *world,
                                     wary_id observer, const char *slot, wary_file_error *error, uint32_t size);

enum wary_format { WARY_FORMAT_YAML = 0, WARY_FORMAT_JSON = 1 };

// Writes what differs from the defaults in a profile's def, or in any def inside one. With a `name`, the text is a
// whole file holding that one asset; with NULL, just its fields. It is cut to `capacity` bytes, and `length` gets the
// full length, less the final 0. WARY_INVALID for what no file can hold, such as NaN.
WARY_API wary_status wary_def_write(int32_t kind, const void *def, const char *name, int32_t format, char *text,
                                    uint32_t capacity, uint32_t *length);

// Writes a JSON Schema (draft 7) of the file format, with each field's help, unit, range and default, for editors and
// forms. It suggests the names of the presets and, unless `file` is NULL, of that file's assets. The text is cut to
// `capacity` bytes, and `length` gets the full length, less the final 0.
WARY_API wary_status wary_file_schema(const wary_file *file, char *text, uint32_t capacity, uint32_t *length);

// A transparent material that blocks all sight, because its mesh entry does not say how much gets through; an
// observer that starts with its eye above the ceiling or inside a wall, or under the ground's plane; a lamp that can
// light nothing; a link that nobody can walk onto; or a path with `route` that finds none.
typedef struct wary_level_warning {
    uint32_t line; // of the entry
    uint32_t column;
    char file[1024];
    char path[WARY_MESSAGE_BYTES];     // such as "level.meshes[0]" or "actors.camera.eye"
    char material[WARY_MESSAGE_BYTES]; // "" unless it is about one
    char actor[WARY_MESSAGE_BYTES];    // likewise
    char message[WARY_MESSAGE_BYTES];
    char remedy[WARY_MESSAGE_BYTES];
} wary_level_warning;

// Builds the file's level, and lists such faults. `count` gets how many there are, which may be more than `capacity`.
// It fails as a player would on a mesh that cannot be read, or on a name in `parts` that matches nothing; but needs no
// registered function. A file without a level, or with a `recording`, has no warnings. It uses the file's allocator.
WARY_API wary_status wary_file_check_level(const wary_file *file, wary_read_fn *read_mesh, void *context,
                                           wary_level_warning *warnings, uint32_t stride, uint32_t capacity,
                                           uint32_t *count, wary_file_error *error, uint32_t size);

// ---- The scenario player ----

// Called once on the new, empty world: register here the functions that the file's profiles name.
typedef void wary_setup_fn(void *context, wary_world *world);

typedef struct wary_player_def {
    uint32_t size;
    int32_t simd;            // enum wary_simd
    double rate;             // steps a second; WARY_UNSET: the file's
    double sample;           // seconds between `state` lines; 0: none
    double keyframes;        // seconds between the saves that seeking back starts from, 5 by default; 0: no way back
    uint64_t seed;           // used if `replace_seed` is set
    wary_read_fn *read_mesh; // NULL: a level with meshes is an error; see also wary_player_create()
    wary_setup_fn *setup;    // may be NULL
    void *context;           // for those two
    wary_allocate_fn *allocate;
    wary_free_fn *free;
    void *allocator_context;
    int32_t replace_seed;  // flag
    int32_t use_occluders; // flag, for a recording: see wary_replay_def
} wary_player_def;

WARY_API void wary_player_def_init(wary_player_def *def, uint32_t size);

// 1 if the file holds a scenario, which has a `duration` or a `recording`; else 0.
WARY_API int32_t wary_file_has_scenario(const wary_file *file);

// Builds the file's scenario in a world of its own, at time 0. A NULL `def` means the defaults.
//
// For a scenario with a `recording`, it is a player as from wary_player_open(), retuned from the start if the file has
// profiles. `read_mesh` is asked for the recording, and answers with wary_reply_text() and a length; if it is NULL, the
// C library's files are used. It is asked before there is a world, and for meshes only after `setup`, so a host can
// tell the two apart. An expectation of a name or time that the recording lacks is WARY_BAD_DATA.
WARY_API wary_status wary_player_create(const wary_file *file, const wary_player_def *def, wary_player **player,
                                        wary_file_error *error, uint32_t size);

// Destroys its world too. NULL is allowed; from inside one of that world's callbacks it does nothing.
WARY_API void wary_player_destroy(wary_player *player);

// The same world for the player's whole life. Read it and change it freely, but let the player step it. To apply an
// edited file's profiles as it runs, pass it to wary_file_reload().
WARY_API wary_world *wary_player_world(const wary_player *player);

typedef struct wary_progress {
    double time;
    double duration;
    double rate;
    uint64_t seed;
    uint32_t step;    // steps played
    uint32_t steps;   // steps in the scenario
    int32_t finished; // flag: `step` has reached `steps`
    int32_t reserved;
} wary_progress;

WARY_API wary_status wary_player_progress(const wary_player *player, wary_progress *progress, uint32_t size);

// Moves the actors on paths, applies the script entries that are due, steps the world and checks expectations. It may
// go on past the end. If an entry fails, as by naming a removed actor, those before it stand and time does not
// advance; the next call goes on after it.
WARY_API wary_status wary_player_step(wary_player *player, wary_file_error *error, uint32_t size);

// Goes to the end of the first step that ends at or after `time`, or to the start for 0. Going back replays the file
// from a keyframe, so what the host did to the world since that keyframe is undone.
WARY_API wary_status wary_player_seek(wary_player *player, double time, wary_file_error *error, uint32_t size);

// Likewise to the end of a step. A recording of a game that loads or rolls back repeats times, but not these.
WARY_API wary_status wary_player_seek_step(wary_player *player, uint32_t step, wary_file_error *error, uint32_t size);

// A save of the world together with the player's place, for scrubbing through what a host has played by hand. They
// work as wary_save() and wary_load() do, for any player of the same scenario and rate.
WARY_API wary_status wary_player_save(const wary_player *player, void *bytes, uint64_t capacity, uint64_t *length);
WARY_API wary_status wary_player_load(wary_player *player, const void *bytes, uint64_t length, wary_file_error *error,
                                      uint32_t size);

// The JSON lines of the latest step, each ending in a newline: its events, the `state` lines if a sample is due, and
// the `end` line if it was the last. They stay until the player's next call. `length` may be NULL.
WARY_API wary_status wary_player_lines(wary_player *player, const char **text, uint32_t *length);

// The id of the actor that has, or last had, this name; also of "?1" and the like. 0 if there has been none.
WARY_API wary_id wary_player_id(const wary_player *player, const char *name);

// The name of an actor, removed or not, or "?1" and the like; "" for any other id. It stays until the next such call.
WARY_API const char *wary_player_name(wary_player *player, wary_id id);

// Every actor's name in the scenario, those that the script spawns included, in the order written; NULL past the last.
WARY_API const char *wary_player_cast_at(const wary_player *player, uint32_t index);

// While `taken` (a flag), the actor ignores its path, and script entries that set or remove it or that have it as
// their `source` are skipped, so that the host can play it. Seeking and loading leave this as it is.
WARY_API wary_status wary_player_take(wary_player *player, const char *name, int32_t taken);

// Where the script alone would have an actor in the next step, had it never been taken and never reacted; or where
// the script removed it. WARY_NOT_FOUND if it has not been spawned yet. It costs as much as that actor's past entries.
WARY_API wary_status wary_player_scripted_pose(wary_player *player, const char *name, wary_pose *pose, uint32_t size);

// Ends wary_player_take(), and makes up for what that skipped: the actor gets the pose, path and fields that the script
// alone would have given it by now, or is removed if the script would have done so. What it knows stays. So that it
// does not jump, first walk it to wary_player_scripted_pose(), which fails in the same cases.
WARY_API wary_status wary_player_hand_back(wary_player *player, const char *name);

// Whom an actor with `reacts` pursues now, or 0. `reach`, which may be NULL, gets that setting of its; 0 unless it
// reacts.
WARY_API wary_id wary_player_pursued(const wary_player *player, wary_id actor, double *reach);

// For drawing: the level's occluders, zones, lamps and links, 0 past the last, to pass to wary_occluder_get() and
// its like; and the triangles of an occluder's `mesh`, with packed vertices and indices, or NULL. They last as the
// player does. A mesh entry has one more occluder for each of its `parts` that has settings of its own.
WARY_API wary_id wary_player_occluder_at(const wary_player *player, uint32_t index);
WARY_API wary_id wary_player_zone_at(const wary_player *player, uint32_t index);
WARY_API wary_id wary_player_lamp_at(const wary_player *player, uint32_t index);
WARY_API wary_id wary_player_link_at(const wary_player *player, uint32_t index);
WARY_API const wary_mesh_def *wary_player_mesh(const wary_player *player, wary_id mesh);

// The points (x, y, z, ...) of the path that an actor is on, with its corners if it has `route`, or NULL; `count` gets
// how many.
WARY_API const double *wary_player_path(const wary_player *player, wary_id actor, uint32_t *count);

enum wary_outcome { WARY_OUTCOME_PENDING = 0, WARY_OUTCOME_HELD = 1, WARY_OUTCOME_MISSED = 2 };

// One entry of `expect`. It is judged the first time that the player gets there; one about events, at the end.
// One that a recording cannot settle, for want of an answer from the game, is missed, and `actual` says why.
typedef struct wary_expectation {
    uint32_t line;
    uint32_t column;
    int32_t outcome; // enum wary_outcome
    int32_t reserved;
    char subject[WARY_MESSAGE_BYTES];  // such as "guard's record of thief at 1.5 s"
    char expected[WARY_MESSAGE_BYTES]; // for a miss, such as "awareness 0.3"
    char actual[WARY_MESSAGE_BYTES];   // for a miss, such as "awareness 0.45"
} wary_expectation;

// WARY_NOT_FOUND past the last.
WARY_API wary_status wary_player_expectation(const wary_player *player, uint32_t index, wary_expectation *expectation,
                                             uint32_t size);

// ---- Recordings ----

// Records a world to a file until wary_recording_stop() or the world's end. Each step is handed to the system at once,
// so a crash of the game loses nothing. `def` may be NULL; its `write` and `context` are not used.
WARY_API wary_status wary_file_record(wary_world *world, const char *path, const wary_recording_def *def,
                                      wary_file_error *error, uint32_t size);

// Fills in a def as wary_recording_def_init() does, and gives it the player's cast, so that a recording of its world
// lists the actors as the player does. The def lasts as long as the player.
WARY_API void wary_player_recording_def(wary_player *player, wary_recording_def *def, uint32_t size);

// A player of a recording, which it copies. It steps, seeks, names actors and gives JSON lines as a scenario's does,
// with times on the game's clock; a step past the end is WARY_NOT_FOUND. Its `duration` is the time at its end, and its
// `rate` the mean if steps are uneven. It lists the level as that is at present, and has no paths. `rate` and
// `replace_seed` are refused, as are saving, loading and taking an actor; `keyframes` and `setup` are not used. A NULL
// `def` means the defaults.
//
// Its lines gain a "diverged" and an "unanswered" event, with a `step` and a `cause`, at the steps that
// wary_replay_progress names. In a `state` line, a score or candidates that the recording cannot tell are null.
WARY_API wary_status wary_player_open(const void *bytes, uint64_t length, const wary_player_def *def,
                                      wary_player **player, wary_file_error *error, uint32_t size);

// The replay that such a player owns, as does one of a scenario with a `recording`; else NULL. Read it, but let the
// player move it.
WARY_API wary_replay *wary_player_replay(const wary_player *player);

// What if, for a player with a replay: wary_replay_retune() with wary_file_reload() of `file`, which must outlive the
// player or the next such call. Only what the file and its includes write counts, never a preset. If the recording at
// no time has one of those profiles, it is WARY_BAD_DATA. NULL goes back to the game's tuning, and so does a failure.
WARY_API wary_status wary_player_retune(wary_player *player, const wary_file *file, wary_file_error *error,
                                        uint32_t size);

// The file's profile that such retuning puts in the place of a recorded one, or NULL. It is one that the file or an
// include writes, never a preset, with that name; or with that name less what wary_file_apply() or the Godot addon
// added.
WARY_API const wary_asset *wary_file_replacement(const wary_file *file, const char *name);

// One time that an observer's stage for a target rose, in one run or in both.
typedef struct wary_change {
    double before; // when it did in the first run; WARY_UNSET if it did not
    double after;  // likewise in the second
    int32_t stage; // enum wary_stage: the one that it rose to
    int32_t reserved;
    char observer[WARY_MESSAGE_BYTES];
    char target[WARY_MESSAGE_BYTES];
    char text[WARY_MESSAGE_BYTES]; // such as "aware 1.4 s later", "never alerted" or "now suspicious"
} wary_change;

// Plays two players of the same movements side by side, from the step at which both stand to the time `until` or the
// end, and finds what went differently. It stops before a replay's `unanswered_step`. `count` gets how many changes
// there are, and `after` keeps them, in order of time, until its next comparison.
WARY_API wary_status wary_player_compare(wary_player *before, wary_player *after, double until, uint32_t *count,
                                         wary_file_error *error, uint32_t size);

// WARY_NOT_FOUND past the last.
WARY_API wary_status wary_player_change(const wary_player *after, uint32_t index, wary_change *change, uint32_t size);

WARY_END

#endif
