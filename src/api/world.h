// The world, and what its public functions share: refusing bad calls, and finding what ids and names stand for.
#ifndef WY_WORLD_H
#define WY_WORLD_H

#include "api/command.h"
#include "profile/def.h"
#include "step/step.h"

enum { STRAY_NOISES = 32 };

// What wary_actor_get() hands out, and the handles of a def on its way in.
typedef struct ActorScratch {
    WY_ARRAY(const char *) tag_texts;
    WY_ARRAY(wary_attribute) attribute_texts;
    wary_offset points[WARY_MAX_POINTS];
    Indices names;
} ActorScratch;

struct wary_world {
    Scene scene;
    State state;
    Stepper stepper;
    Listener listener; // all NULL unless someone listens
    wary_world_def def;
    Ids profile_ids;
    uint64_t profile_revision;        // checkpoints of another cannot be restored
    WY_ARRAY(uintptr_t) checkpoints;  // the addresses of all that it has made, destroyed or not, in rising order
    Noise stray_noises[STRAY_NOISES]; // the latest without a source, for drawing
    uint32_t stray_noise_count;
    ActorScratch actor_scratch;
    Indices slots;
    Ranker ranker;
    WY_ARRAY(wary_candidate) details;
    char *error; // points at `error_text`, so that a const call can leave its cause
    char error_text[2 * WARY_MESSAGE_BYTES];
};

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

// Opens an observer for reading.
wary_status wy_open(const wary_world *world, wary_id observer, Mind *mind);
wary_status wy_find_sense(const wary_world *world, const Mind *mind, wary_name name, const Sense **sense);
wary_status wy_find_selector(const wary_world *world, const Mind *mind, wary_name name, const Selector **selector);

// Opens an observer for a direct call, with room for its events, and closes it afterwards.
wary_status wy_begin_change(wary_world *world, wary_id observer, Outbox *outbox, Mind *mind);
void wy_end_change(wary_world *world, const Mind *mind);

// Readies the level for rays and zones.
wary_status wy_commit_level(wary_world *world);

// After a restore: drops what belonged to the state that was replaced.
void wy_start_afresh(wary_world *world);

// profiles.c

// Moving one observer to a profile (a slot + 1, or 0): the room that it takes, and then the move, which cannot fail.
wary_status wy_prepare_assignment(wary_world *world, uint32_t slot, uint32_t profile, uint64_t more_bytes);
void wy_assign(wary_world *world, uint32_t slot, uint32_t profile);
void wy_unassign(wary_world *world, uint32_t slot, int32_t reason);

// register.c

// Whether thinking with this profile calls the host; and working that out again for every profile.
bool wy_calls_host(const Scene *scene, const Profile *profile);
void wy_note_host_calls(wary_world *world);

// blackboard.c

// Interns the words of the built-in keys, first of all names; and a profile's keys.
bool wy_intern_key_words(Registry *registry);
bool wy_intern_keys(Registry *registry, const Profile *profile);

// The highest meter and stage among the records of non-friends.
double wy_highest_meter(const Mind *mind, uint32_t *stage);

// properties.c

// The value has been checked.
void wy_set_property(wary_world *world, uint32_t slot, int32_t property, double value);

// poses.c

// Checks a pose in the host's units, and writes it to the body if that is not NULL.
wary_status wy_pose_body(const wary_world *world, const wary_pose *pose, Body *body);

// select.c

wary_choice wy_describe_choice(const Mind *mind, const Selector *selector);

// Ranks a selector's candidates into the world's ranker, in order, with callbacks held to reading.
wary_status wy_rank_now(wary_world *world, Ranking *ranking, uint32_t *pool);

#endif
