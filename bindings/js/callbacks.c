// C cannot point at a JavaScript function, so each kind of callback has one function here that calls an import.
// Its context is the number of the JavaScript function to run.
#include "wary/file.h"
#include "wary/functions.h"

#define FORWARD(result, name, parameters, ...)                                                                         \
    __attribute__((import_module("host"), import_name(#name))) result host_##name parameters;                          \
    static result forward_##name parameters {                                                                          \
        __VA_ARGS__;                                                                                                   \
    }                                                                                                                  \
    WARY_API wary_##name##_fn *callback_##name(void);                                                                  \
    wary_##name##_fn *callback_##name(void) {                                                                          \
        return forward_##name;                                                                                         \
    }

// clang-format off
FORWARD(void, read, (void *context, const char *path, wary_reply *reply),
        host_read(context, path, reply))
FORWARD(void, setup, (void *context, wary_world *world),
        host_setup(context, world))
FORWARD(void, rays, (void *context, wary_ray *rays, uint32_t stride, uint32_t count),
        host_rays(context, rays, stride, count))
FORWARD(double, normalizer, (void *context, double value),
        return host_normalizer(context, value))
FORWARD(double, test, (void *context, const wary_world *world, wary_id observer, wary_id target),
        return host_test(context, world, observer, target))
FORWARD(double, place_test, (void *context, const wary_world *world, wary_id observer, const double *position),
        return host_place_test(context, world, observer, position))
FORWARD(double, attribute, (void *context, const wary_world *world, wary_id actor),
        return host_attribute(context, world, actor))
FORWARD(void, query, (void *context, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                      uint32_t count),
        host_query(context, world, observer, targets, scores, count))
FORWARD(void, sense, (void *context, wary_world *world, wary_id observer, wary_name sense),
        host_sense(context, world, observer, sense))
FORWARD(int32_t, write, (void *context, const void *bytes, uint64_t length),
        return host_write(context, bytes, length))
// A JavaScript function that throws gives 0, so this one gives 1 for success.
FORWARD(wary_status, tune, (void *context, wary_world *world),
        return host_tune(context, world) ? WARY_OK : WARY_INVALID)
// clang-format on
