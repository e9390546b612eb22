// Everything in the core library. wary/file.h and wary/threads.h belong to libraries of their own.
#ifndef WARY_H
#define WARY_H

#include "wary/actor.h"
#include "wary/base.h"
#include "wary/blackboard.h"
#include "wary/check.h"
#include "wary/draw.h"
#include "wary/events.h"
#include "wary/explain.h"
#include "wary/fields.h"
#include "wary/functions.h"
#include "wary/ground.h"
#include "wary/level.h"
#include "wary/light.h"
#include "wary/memory.h"
#include "wary/places.h"
#include "wary/profile.h"
#include "wary/recording.h"
#include "wary/replay.h"
#include "wary/search.h"
#include "wary/select.h"
#include "wary/snapshot.h"
#include "wary/stimulus.h"
#include "wary/team.h"
#include "wary/world.h"

#endif
