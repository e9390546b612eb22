// All of a world's changing state but the level's: what a snapshot holds.
#ifndef WY_STATE_H
#define WY_STATE_H

#include "mind/relay.h"
#include "place/siting.h"
#include "search/search.h"
#include "sense/look.h"

// An actor that has been destroyed, and whose user data the next step's events may need.
typedef struct Departed {
    wary_id actor;
    uint64_t user_data;
} Departed;

// A searcher, or one of an observer's places, that waits for the budget.
typedef struct Turn {
    wary_id actor;
    wary_name place; // 0 for its search
    uint32_t unused;
} Turn;

typedef WY_ARRAY(Turn) Turns;

typedef struct State {
    Globals globals;
    Actors actors;
    Reported reported;
    Mail mail;
    Waiting waiting;
    Events pending; // of direct calls, until the next step
    WY_ARRAY(Departed) departed;
    Searches searches;
    Turns turns; // oldest first
} State;

// Gives `to` room for all of `from`, after which the copy cannot fail.
bool wy_state_reserve(const Allocator *allocator, State *to, const State *from);
void wy_state_copy(State *to, const State *from);
void wy_state_free(const Allocator *allocator, State *state);

// False if memory ran out.
bool wy_level_state_copy(const Allocator *allocator, LevelState *to, const LevelState *from);
void wy_level_state_free(const Allocator *allocator, LevelState *level);

#endif
