// Attack slots: which of the allies who would engage one target may do so, under their selectors' `max_engaged`.
//
// Those whose selectors have the same name share the slots. Whoever has one keeps it while it wants it, so that nothing
// flaps; unless it has not seen or felt the target for a while, and an ally who does is waiting.
#ifndef WY_SLOTS_H
#define WY_SLOTS_H

#include "mind/mind.h"

// One selector of one observer that would engage an actor.
typedef struct SlotClaim {
    Choice *choice;
    uint32_t observer, selector;
    wary_name name; // the selector's
    int32_t limit;
    uint32_t next; // the next claim to the same target, plus 1
    bool was_waiting;
} SlotClaim;

// Scratch.
typedef struct Claims {
    WY_ARRAY(SlotClaim) all;
    Indices by_target; // by slot: the first claim to it, plus 1; all 0 between steps
    SortKeys rivals;   // the claims to one target
    SortKeys changed;  // the choices that have an event to give
} Claims;

// At the end of a step: hands out the slots, and gives the `engage` events. False if memory ran out.
bool wy_share_slots(const Scene *scene, Claims *claims, OutboxFn *outbox_of, void *context);

void wy_claims_free(const Allocator *allocator, Claims *claims);

// Whether two observers take slots from each other.
bool wy_are_allies(const Scene *scene, uint32_t one, uint32_t other);

#endif
