// Recordings for the tests of their player: of scenarios, and of a small game with its own physics and functions.
#ifndef FILE_GAME_H
#define FILE_GAME_H

#include "support.h"

// Bytes with a 0 after them. Free `bytes`.
typedef struct Tape {
    char *bytes;
    size_t length;
    size_t capacity;
} Tape;

// A wary_write_fn.
int32_t write_tape(void *tape, const void *bytes, uint64_t length);

// A wary_read_fn, which has the tape as "bugs/bug.waryrec".
void read_tape(void *tape, const char *path, wary_reply *reply);

// Records from here on, until the player is destroyed.
void record_player(wary_player *player, Tape *tape);
Tape record_scenario(const char *text, double rate);
wary_player *open_tape(Tape tape, double sample);
wary_progress progress_of(const wary_player *player);
const char *lines_of(wary_player *player);
// Steps to the end, and returns all the lines. Free them.
char *play_out(wary_player *player);
int count_of(const char *text, const char *part);

// The game's profile is "guard": it sees 20 m with a gain of 0.5, and ranks targets by a registered test. Its clock
// stands at 600 s when the recording starts, and it runs for 6 s in steps of 0.125 s, or of 0.1 and 0.15 s by turns.
//
// Two guards called "guard" look along x, and one cannot see past the game's own wall. The thief stands 10 m in front
// of the other, and a "sniper" 30 m. At 603 s a "dog" arrives, with a profile "hound" that is new and has a search
// block, and the first guard's blackboard gains "mood".
Tape record_game(int is_uneven);

#endif
