// All of a world's changing state but the level's: what a snapshot holds.
#ifndef WY_STATE_H
#define WY_STATE_H

#include "mind/relay.h"
#include "sense/look.h"

// An actor that has been destroyed, and whose user data the next step's events may need.
typedef struct Departed {
    wary_id actor;
    uint64_t user_data;
} Departed;

typedef struct State {
    Globals globals;
    Actors actors;
    Reported reported;
    Mail mail;
    Waiting waiting;
    Events pending; // of direct calls, until the next step
    WY_ARRAY(Departed) departed;
} State;

// Gives `to` room for all of `from`, after which the copy cannot fail.
bool wy_state_reserve(const Allocator *allocator, State *to, const State *from);
void wy_state_copy(State *to, const State *from);
void wy_state_free(const Allocator *allocator, State *state);

// False if memory ran out.
bool wy_level_state_copy(const Allocator *allocator, LevelState *to, const LevelState *from);
void wy_level_state_free(const Allocator *allocator, LevelState *level);

#endif
