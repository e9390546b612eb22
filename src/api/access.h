// The ways into a world. Each refuses a call that the callback in progress, if any, may not make.
#ifndef WY_ACCESS_H
#define WY_ACCESS_H

#include "api/arguments.h"

#define WY_CANNOT_TELL                                                                                                 \
    "the recording cannot tell: it takes a ray or a function that the game did not answer at this moment"

// A public function that changes nothing starts with this; the others go through wy_perform().
static inline wary_status wy_enter(const wary_world *world, Access needed) {
    if (!world) {
        return WARY_INVALID;
    }
    return needed <= world->scene.access
               ? WARY_OK
               : WY_REFUSE(world, WARY_BUSY, "a callback may not make this call; make it after wary returns");
}

// The one way in for every call that can change a world. It is inline so that the call to `perform` is direct.
WY_INLINE wary_status wy_perform(wary_world *world, const Command *command, const Argument *arguments) {
    WY_TRY(wy_enter(world, command->access));
    return world->listener.before ? wy_perform_and_tell(world, command, arguments) : command->perform(world, arguments);
}

// Limits what callbacks may do; the caller puts back the access that it returns.
static inline Access wy_restrict(wary_world *world, Access access) {
    Access before = world->scene.access;
    world->scene.access = access;
    return before;
}

// Refuses a question if a replay has had to pass over any of its rays or functions since `unanswered` was `before`.
static inline wary_status wy_check_answered(const wary_world *world, uint64_t before) {
    return world->unanswered == before ? WARY_OK : WY_REFUSE(world, WARY_NOT_FOUND, "%s", WY_CANNOT_TELL);
}

#endif
