// Attack slots: which of the allies who would engage one target may do so, under their selectors' `max_engaged`.
//
// Those whose selectors have the same name share the slots. Whoever has one keeps it while it wants it, so that nothing
// flaps; unless it has not seen or felt the target for a while, and an ally who does is waiting.
#ifndef WY_SLOTS_H
#define WY_SLOTS_H

#include "mind/mind.h"

// Scratch. Each key's `index` is an observer's slot and one of its selectors.
typedef struct Claims {
    SortKeys choices; // all that have a limit, in order of slot
    SortKeys wanting; // those that would engage an actor, by target and selector
} Claims;

// At the end of a step: hands out the slots, and gives the `engage` events. False if memory ran out.
bool wy_share_slots(const Scene *scene, Claims *claims, OutboxFn *outbox_of, void *context);

void wy_claims_free(const Allocator *allocator, Claims *claims);

// Whether two observers take slots from each other.
bool wy_are_allies(const Scene *scene, uint32_t one, uint32_t other);

#endif
