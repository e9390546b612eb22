// Telling a world's listener of a call.
#include "api/world.h"

wary_status wy_perform_and_tell(wary_world *world, const Command *command, const Argument *arguments) {
    Listener listener = world->listener; // a copy, because the call may destroy the world
    Call call = {.command = command, .arguments = arguments, .from_callback = world->scene.access != ACCESS_WRITE};
    listener.before(listener.context, &call);
    wary_status status = command->perform(world, arguments);
    listener.after(listener.context, &call, status);
    return status;
}
