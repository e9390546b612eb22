// Decides whether each side of a relation is an actor or a team. A team need not have members.
#ifndef WY_SCENARIO_READ_RELATIONS_H
#define WY_SCENARIO_READ_RELATIONS_H

#include "file/loader.h"

bool wy_finish_relations(Loader *loader);

#endif
