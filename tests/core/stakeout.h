// A small game to record: a thief paces past a pillar in front of a guard, 10 m off, with a footstep each second.
#ifndef TESTS_CORE_STAKEOUT_H
#define TESTS_CORE_STAKEOUT_H

#include "robust/town/tape.h"
#include "support.h"

// Its meter rises by `gain` a second, in sight of up to `range`.
#define WATCHFUL(gain, range)                                                                                          \
    "senses: {eyes: {type: sight, range: " #range "}, ears: {type: hearing, mode: none}}, awareness: {gain: " #gain "}"

// With `host_rays`, only the host's physics knows of the pillar.
Duel new_stakeout(const char *fields, bool host_rays);

// Ten steps are a second. He starts behind the pillar, and is out of its shadow from step 11.
void play_stakeout(const Duel *duel, uint32_t steps);

// A whole game, with a hash in every step and a keyframe each second.
Tape record_stakeout(const char *fields, bool host_rays, uint32_t steps);

#endif
