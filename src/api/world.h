// All that a world holds.
#ifndef WY_WORLD_H
#define WY_WORLD_H

#include "api/command.h"
#include "squad/survey.h"
#include "step/step.h"

enum { STRAY_NOISES = 32 };

// What wary_actor_get() hands out, and the handles of a def on its way in.
typedef struct ActorScratch {
    WY_ARRAY(const char *) tag_texts;
    WY_ARRAY(wary_attribute) attribute_texts;
    wary_offset points[WARY_MAX_POINTS];
    Indices names;
} ActorScratch;

struct wary_world {
    Scene scene;
    State state;
    Stepper stepper;
    Listener listener;       // all NULL unless someone listens
    uint64_t unanswered;     // in a replay: rays and calls of functions that the recording had no answer to
    bool occluders_stand_in; // in a replay: they answer the rays that the host did not
    wary_world_def def;
    Ids profile_ids;
    uint64_t profile_revision;        // checkpoints of another cannot be restored
    WY_ARRAY(uintptr_t) checkpoints;  // the addresses of all that it has made, destroyed or not, in rising order
    Noise stray_noises[STRAY_NOISES]; // the latest without a source, for drawing
    uint32_t stray_noise_count;
    ActorScratch actor_scratch;
    Indices slots;
    SortKeys keys;
    Survey survey;
    Audience audience;
    Ranker ranker;
    WY_ARRAY(wary_candidate) details;
    char *error; // points at `error_text`, so that a const call can leave its cause
    char error_text[2 * WARY_MESSAGE_BYTES];
};

#endif
