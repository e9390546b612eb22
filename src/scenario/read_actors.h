// Reads actors. All names in `actors` or in a `spawn` are gathered first, so that any mention of one can be checked.
#ifndef WY_SCENARIO_READ_ACTORS_H
#define WY_SCENARIO_READ_ACTORS_H

#include "file/loader.h"
#include "scenario/scenario.h"

bool wy_gather_actor_names(Loader *loader);
bool wy_read_actor_ref(Loader *loader, const wary_field *row, const Node *node, ActorRef *ref);
bool wy_read_profile(Loader *loader, const Node *actor, const char *name, const Node *node, wary_id *number);
// Checks an actor's fields, and notes its profile and path.
bool wy_finish_actor(Loader *loader, ActorSpec *actor);
// Fails unless the actor has a profile at some time.
bool wy_check_observer(Loader *loader, const Node *node, ActorRef ref);
// Fails unless one of the actor's profiles has a search block.
bool wy_check_searcher(Loader *loader, const Node *node, ActorRef ref);
// Fails unless one of the actor's profiles, or with `ref` 0 anyone's, has a sense, selector or place of this name.
bool wy_check_part(Loader *loader, ActorRef ref, int32_t kind, const Node *name);

#endif
