// The cast: every actor's name in `actors` or in a `spawn`, so that any mention of one can be checked on loading.
#ifndef WY_SCENARIO_READ_ACTORS_H
#define WY_SCENARIO_READ_ACTORS_H

#include "file/loader.h"
#include "scenario/scenario.h"

bool wy_gather_cast(Loader *loader);
bool wy_read_role(Loader *loader, const wary_field *row, const Node *node, Role *role);
bool wy_read_profile(Loader *loader, const Node *actor, const char *name, const Node *node, wary_id *number);
// Checks an actor's fields, and notes its profile, team and path.
bool wy_finish_actor(Loader *loader, Actor *actor);
// Fails unless the role has a profile at some time.
bool wy_check_observer(Loader *loader, const Node *node, Role role);
// Fails unless one of the role's profiles, or with role 0 anyone's, has a sense or selector of this name.
bool wy_check_part(Loader *loader, Role role, int32_t kind, const Node *name);

#endif
