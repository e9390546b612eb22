// Ordinary uses in which cost could run away from the work asked for: dense crowds, long steps and long games.
#ifndef BENCH_CLIFFS_H
#define BENCH_CLIFFS_H

#include "scenes.h"

// A square without walls, in which everyone strolls. It has no actors until it is populated.
Game *open_ground(uint32_t walkers, double square_meters_each);

// Guards of one team, and `players` intruders who start in the middle.
Game *crowd_round_players(const Scene *guards, uint32_t count, double square_meters_each, uint32_t players);

// Guards who stand in a ring round a player. Four in five face him, and the rest rely on what they are told.
Game *ring_of_watchers(const Scene *guards, uint32_t count);

// Makes the guards' team friendly to itself by an override.
void declare_team_friendly(Game *game);

// Turns one guard in 500 against the team, and in each second changes whether the guards take an intruder for a friend.
void add_traitors_and_a_disguise(Game *game);

// The town, in which each walker leaves a scent of 10 s in every 10th step: 60 for each walker are alive at a time.
Game *scented_town(uint32_t walkers, bool has_nose);

// Fifty guards in a ring. A piece of evidence with a name of its own appears among them in every 6th step, and lies
// there for 0.8 s, which is long enough to be found.
enum { STEPS_PER_EVIDENCE = 6, LYING_EVIDENCE = 8 };
Game *trail_of_evidence(const Scene *guards);

// Ten walkers. With `visitors`, so many others were created between them, played a second and were destroyed.
Game *ten_who_remain(uint32_t visitors);

// Adds things that never move, spread over the town: boxes under the ground, or items.
void add_tiles(Game *game, uint32_t count);
void add_items(Game *game, uint32_t count);

uint64_t save_bytes(const Game *game);

#endif
