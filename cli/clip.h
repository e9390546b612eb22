// A part of a recording, and the test that is written about it.
#ifndef CLIP_H
#define CLIP_H

#include "recording.h"

typedef struct StageRise {
    char *observer;
    char *target;
    int32_t from;
    int32_t to;
    double time;
    size_t order;       // in which they were played
    int32_t last_stage; // of the same two, at the end; -1 if the observer is gone by then
} StageRise;

typedef struct Clip {
    const char *source; // the file that it was cut from
    const char *out;
    char *recording_path;
    char *observer; // the chosen two, by the clip's own names; either may be NULL
    char *target;
    Tuning tuning;

    Session session; // of the clip's own recording
    Profiles profiles;
    StageRise *rises;
    size_t rise_count;
    int32_t last_stage; // of the chosen two
    double end_time;    // for the expectations about the end; below 0 if no time names the last step
    bool went_back;     // the game's clock did
} Clip;

// ---- clip_story.c

// Plays the clip's own recording, and notes what happened.
bool clip_watch(Clip *clip);
void clip_free_story(Clip *clip);

// ---- clip_file.c

void clip_write(Clip *clip, FILE *stream);

#endif
