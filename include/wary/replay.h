// Playing a recording in a world of its own, to which any question can be put.
//
// The recording answers in place of the host's rays and functions, but it knows only what the game answered in the
// latest step, and its normalizers in recent ones. Nothing is guessed. A sense whose explanation needs more has the
// reason WARY_REASON_UNANSWERED; a record's `score` or a meter's `seconds_to_next` that does is WARY_UNSET; a drawing
// leaves that part out; and any other question is WARY_NOT_FOUND.
//
// Errors   As for a world: the cause of a failure is in wary_world_error() of the replay's.
// Threads  A replay and its world are used by one thread at a time, even to read.
#ifndef WARY_REPLAY_H
#define WARY_REPLAY_H

#include "wary/world.h"

WARY_BEGIN

typedef struct wary_replay wary_replay;

typedef struct wary_replay_def {
    uint32_t size;
    int32_t simd; // enum wary_simd
    wary_allocate_fn *allocate;
    wary_free_fn *free;
    void *allocator_context;
    const void *reserved;  // NULL
    int32_t use_occluders; // flag: a ray that the host never answered is cast against the level's occluders
    int32_t reserved_2;
} wary_replay_def;

WARY_API void wary_replay_def_init(wary_replay_def *def, uint32_t size);

// Copies a recording, checks all of it against its checksums, and stands before its first step. A NULL `def` means the
// defaults. One that was cut short plays up to the cut; a corrupt or newer one is WARY_BAD_DATA. On failure the cause
// is written to `message`, which may be NULL.
WARY_API wary_status wary_replay_create(const void *bytes, uint64_t length, const wary_replay_def *def,
                                        wary_replay **replay, char *message, uint32_t capacity);

// Destroys its world too. NULL is allowed; from inside a callback it is WARY_BUSY.
WARY_API wary_status wary_replay_destroy(wary_replay *replay);

// The same world for the replay's whole life. Ask it anything, give it a scheduler or record it; but a change to it
// makes the replay diverge. Its ids are the game's, but for those of profiles and meshes; its handles of names are not.
WARY_API wary_world *wary_replay_world(const wary_replay *replay);

// Makes the game's calls up to and including its next wary_step(), after which the world has that step's events.
// WARY_NOT_FOUND after the last. If results differ from the game's, that is no failure: the progress says so, it plays
// on, and it takes up the game's own state again at the next keyframe. After WARY_BAD_DATA, seek to go on.
WARY_API wary_status wary_replay_step(wary_replay *replay);

// Goes to the end of a step, with its events, or to the start for 0. It plays from the nearest keyframe before it.
WARY_API wary_status wary_replay_seek(wary_replay *replay, uint32_t step);

// The first step that ends at or after `time` on the game's clock: 0 up to the start, and the last past the end. The
// clock goes back where the game loaded a save or rolled back, so a time may come again; the number of a step does not.
WARY_API uint32_t wary_replay_step_at(const wary_replay *replay, double time);

// The game's clock at the end of a step: at the start for 0, and at the end past the last.
WARY_API double wary_replay_time_at(const wary_replay *replay, uint32_t step);

// Changes the replay's profiles, as with wary_profile_update() or wary_file_reload(), and nothing else.
typedef wary_status wary_tune_fn(void *context, wary_world *world);

// What if: from the present step of the game as it was, plays the same calls with other tuning. Where the game has
// taken a checkpoint since the latest keyframe, it goes back to that keyframe first. `tune` is called there, and again
// whenever the game creates, updates or loads a profile; a failure of its is the caller's. Nothing is compared with the
// game from that step on. NULL goes back to the game's own tuning.
WARY_API wary_status wary_replay_retune(wary_replay *replay, wary_tune_fn *tune, void *context);

// Steps are numbered from 1, and a pause is one too. Times are on the game's clock.
typedef struct wary_replay_progress {
    double time;
    double start_time;
    double end_time;
    double dt;      // of every step; 0 if they differ
    uint32_t step;  // played
    uint32_t steps; // in the recording

    // The first step, of those played so far, that went otherwise than in the game; 0 if none has. Events and meters
    // are compared in each step, and all state every `hash_every` steps if this release made the recording.
    double diverged_time;
    uint32_t diverged_step;

    // What steps have asked of the host, and it never answered, since the latest keyframe that the replay started from.
    // Such a ray counts as blocked, and such a function as having no data. `unanswered_step` is the first in which one
    // could have moved a meter, so that nothing from there on is certain; 0 if there is none. For a shout, that is when
    // it arrives. Until then only searches and places are in doubt, and choices if `unanswered_choices` is above 0.
    uint32_t unanswered_step;
    double unanswered_time;
    uint64_t unanswered;
    uint64_t unanswered_choices; // of those: selectors' rays and functions, and `notices_absence`
    uint64_t estimated;          // rays that `use_occluders` has answered since then, for steps or for questions

    int32_t cut_short;                   // flag: it lacks its end, as after a crash
    int32_t has_host_rays;               // flag: the host's physics answers rays at this point
    int32_t retuned;                     // flag: the latest step was played with other tuning, or the next will be
    int32_t other_release;               // flag: another wary_version() made it
    char version[32];                    // which
    char divergence[WARY_MESSAGE_BYTES]; // what differed, such as "its events differ"
    char question[WARY_MESSAGE_BYTES];   // of `unanswered_step`, such as "a sight ray from guard to thief"
} wary_replay_progress;

WARY_API wary_status wary_replay_get(const wary_replay *replay, wary_replay_progress *progress, uint32_t size);

// A replay calls an actor by its name. One without a name is "actor@7", and those that share one are "guard@7": the
// number is its slot, which no other live actor has. The texts last as long as the replay.

// Every such name in the recording, in the order of its `cast` and then of their coming; NULL past the last.
WARY_API const char *wary_replay_cast_at(const wary_replay *replay, uint32_t index);

// The actor that has this name at the present step, or last had it; 0 if none has yet.
WARY_API wary_id wary_replay_id(const wary_replay *replay, const char *name);

// The name of an actor, destroyed or not; "" for any other id.
WARY_API const char *wary_replay_name(const wary_replay *replay, wary_id actor);

WARY_END

#endif
