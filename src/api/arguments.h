// Checking the arguments of public functions: refusing bad ones, and finding what ids and names stand for.
#ifndef WY_ARGUMENTS_H
#define WY_ARGUMENTS_H

#include "api/world.h"
#include "profile/def.h"

// Returns from the calling function if a call fails.
#define WY_TRY(call)                                                                                                   \
    do {                                                                                                               \
        wary_status failure = (call);                                                                                  \
        if (failure != WARY_OK) {                                                                                      \
            return failure;                                                                                            \
        }                                                                                                              \
    } while (0)

// Leaves the cause in the world, and is the status.
#define WY_REFUSE(world, status, ...) (wy_set_error(world, __VA_ARGS__), (wary_status)(status))
void wy_set_error(const wary_world *world, const char *format, ...) WY_PRINTF(2, 3);

static inline wary_status wy_fits(const wary_world *world, bool fits) {
    return fits ? WARY_OK : WY_REFUSE(world, WARY_OUT_OF_MEMORY, "out of memory");
}

static inline wary_status wy_need(const wary_world *world, const void *pointer, const char *what) {
    return pointer ? WARY_OK : WY_REFUSE(world, WARY_INVALID, "%s is NULL", what);
}

// A struct or an array of the caller's, with the size of one item.
static inline wary_status wy_need_items(const wary_world *world, const void *items, uint32_t size, uint32_t count,
                                        const char *what) {
    if (count > 0 && (size == 0 || size % 8 != 0)) {
        return WY_REFUSE(world, WARY_INVALID, "%s has a size of %u; pass sizeof the struct", what, size);
    }
    return count > 0 ? wy_need(world, items, what) : WARY_OK;
}

// Where a list call writes.
typedef struct Listing {
    void *items;
    uint32_t stride, capacity;
    uint32_t *count;
} Listing;

wary_status wy_listing_begin(const wary_world *world, const Listing *listing);
void wy_listing_add(const Listing *listing, const void *item, size_t size);

// In these, `what` names the argument in the message.
wary_status wy_accept(const wary_world *world, int32_t kind, const void *def, void *full);
wary_status wy_check_number(const wary_world *world, const char *what, double value, double low, double high);
wary_status wy_check_place(const wary_world *world, const char *what, const double host[3], Vec3 *meters);
// `count` positions, each as x, y, z, with room for as many results.
wary_status wy_check_places(const wary_world *world, const double *positions, const double *results, uint32_t count);
wary_status wy_check_length(const wary_world *world, const char *what, double host, double *meters);
wary_status wy_check_room(const wary_world *world, const Ids *ids, const char *things);
wary_status wy_check_text(const wary_world *world, const char *what, const char *text);
wary_status wy_check_name(const wary_world *world, const char *what, wary_name name, bool optional);
wary_status wy_check_id(const wary_world *world, const char *what, const Ids *ids, wary_id id);

static inline wary_status wy_check_actor(const wary_world *world, const char *what, wary_id id) {
    return wy_actor_lives(&world->scene, id) ? WARY_OK : wy_check_id(world, what, &world->state.actors.ids, id);
}

// Refuses a snapshot while a step's events wait for memory, since it would not hold them.
wary_status wy_check_delivered(const wary_world *world);

// An actor, or a record without one.
static inline wary_status wy_check_target(const wary_world *world, wary_id target) {
    return wary_unknown_number(target) ? WARY_OK : wy_check_actor(world, "target", target);
}

// An actor's name, or else its id; "?1" for a record without one.
void wy_write_target(Text *text, const wary_world *world, wary_id target);

// What stopped a ray.
void wy_write_blocker(Text *text, const wary_world *world, wary_id blocker);

// Opens an observer for reading.
wary_status wy_open(const wary_world *world, wary_id observer, Mind *mind);
wary_status wy_find_sense(const wary_world *world, const Mind *mind, wary_name name, const Sense **sense);
wary_status wy_find_selector(const wary_world *world, const Mind *mind, wary_name name, const Selector **selector);

#endif
