// The host's functions, which profiles call by name.
//
// All run on the thread that called wary. Registering a name again replaces its function. A result that is not a
// finite number counts as 0, or as no data. Unless its comment says more, a function may only call what takes a
// const world; anything else is WARY_BUSY.
#ifndef WARY_FUNCTIONS_H
#define WARY_FUNCTIONS_H

#include "wary/base.h"

WARY_BEGIN

// Maps a raw strength (a sense's `normalize`) or a combined score (`score_normalization`). It must depend on its
// argument alone, and must not call wary.
typedef double wary_normalizer_fn(void *context, double value);

// A selector test: returns its value, or WARY_UNSET without data.
typedef double wary_test_fn(void *context, const wary_world *world, wary_id observer, wary_id target);

// A place test: returns its value for a position, or WARY_UNSET without data.
typedef double wary_place_test_fn(void *context, const wary_world *world, wary_id observer, const double *position);

// An attribute of actors that do not store it: returns its value, or WARY_UNSET.
typedef double wary_attribute_fn(void *context, const wary_world *world, wary_id actor);

// Filters and scores a selector's candidates in one batch. `scores` arrive as the perception scores; overwrite them,
// with WARY_UNSET to reject.
typedef void wary_query_fn(void *context, const wary_world *world, wary_id observer, const wary_id *targets,
                           double *scores, uint32_t count);

// A custom sense, called when it is due, before any stimulus lands. It may also call wary_report_*(),
// wary_blackboard_set(), wary_rays_cast(), wary_actors_near(), wary_actor_get() and wary_name_intern().
typedef void wary_sense_fn(void *context, wary_world *world, wary_id observer, wary_name sense);

WARY_API wary_status wary_register_normalizer(wary_world *world, const char *name, wary_normalizer_fn *function,
                                              void *context);
WARY_API wary_status wary_register_test(wary_world *world, const char *name, wary_test_fn *function, void *context);
WARY_API wary_status wary_register_attribute(wary_world *world, const char *name, wary_attribute_fn *function,
                                             void *context);
WARY_API wary_status wary_register_query(wary_world *world, const char *name, wary_query_fn *function, void *context);
WARY_API wary_status wary_register_sense(wary_world *world, const char *name, wary_sense_fn *function, void *context);
WARY_API wary_status wary_register_place_test(wary_world *world, const char *name, wary_place_test_fn *function,
                                              void *context);

WARY_END

#endif
