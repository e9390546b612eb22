// Checks on the arguments of public functions, and the messages that they leave.
#include "api/access.h"

void wy_set_error(const wary_world *world, const char *format, ...) {
    // An argument may be the previous message.
    char message[sizeof world->error_text];
    Text text = wy_text(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    wy_write_list(&text, format, arguments);
    va_end(arguments);
    memcpy(world->error, message, strlen(message) + 1);
}

const char *wary_world_error(const wary_world *world) {
    return world ? world->error : "the world is NULL";
}

wary_status wy_listing_begin(const wary_world *world, const Listing *listing) {
    WY_TRY(wy_need(world, listing->count, "count"));
    if (listing->capacity > 0 && (!listing->items || listing->stride == 0)) {
        return WY_REFUSE(world, WARY_INVALID, "the list is NULL or its stride 0, but its capacity is %u",
                         listing->capacity);
    }
    *listing->count = 0;
    return WARY_OK;
}

void wy_listing_add(const Listing *listing, const void *item, size_t size) {
    if (*listing->count < listing->capacity) {
        wy_export((char *)listing->items + (size_t)*listing->count * listing->stride, listing->stride, item, size);
    }
    ++*listing->count;
}

wary_status wy_accept(const wary_world *world, int32_t kind, const void *def, void *full) {
    wary_problem problem;
    DefPath path = wy_root_path(def);
    if (wy_def_accept(kind, &path, full, &problem)) {
        return WARY_OK;
    }
    return WY_REFUSE(world, WARY_INVALID, "%s%s%s %s", wary_def_name(kind), *problem.path ? "." : "", problem.path,
                     problem.message);
}

wary_status wy_check_number(const wary_world *world, const char *what, double value, double low, double high) {
    if (value >= low && value <= high) {
        return WARY_OK;
    }
    if (isnan(value)) {
        return WY_REFUSE(world, WARY_INVALID, "%s is not a number (NaN)", what);
    }
    return WY_REFUSE(world, WARY_INVALID, "%s is %g, but must be at %s %g", what, value, value < low ? "least" : "most",
                     value < low ? low : high);
}

wary_status wy_check_place(const wary_world *world, const char *what, const double host[3], Vec3 *meters) {
    WY_TRY(wy_need(world, host, what));
    double limit = WARY_MAX_COORDINATE * world->scene.units_per_meter;
    for (int axis = 0; axis < 3; axis++) {
        WY_TRY(wy_check_number(world, what, host[axis], -limit, limit));
    }
    *meters = wy_to_meters(&world->scene, host);
    return WARY_OK;
}

wary_status wy_check_room(const wary_world *world, const Ids *ids, const char *things) {
    return wy_ids_next(ids) < WARY_MAX_ACTORS
               ? WARY_OK
               : WY_REFUSE(world, WARY_LIMIT, "a world holds at most %d %s", WARY_MAX_ACTORS, things);
}

wary_status wy_check_places(const wary_world *world, const double *positions, const double *results, uint32_t count) {
    WY_TRY(wy_need_items(world, positions, sizeof *positions, count, "positions"));
    WY_TRY(wy_need_items(world, results, sizeof *results, count, "the array for the results"));
    for (uint32_t i = 0; i < count; i++) {
        Vec3 unused;
        if (wy_check_place(world, "", positions + 3 * (size_t)i, &unused) != WARY_OK) {
            return WY_REFUSE(world, WARY_INVALID, "positions[%u]%s", i, world->error);
        }
    }
    return WARY_OK;
}

wary_status wy_check_length(const wary_world *world, const char *what, double host, double *meters) {
    *meters = host / world->scene.units_per_meter;
    return wy_check_number(world, what, host, 0, WARY_MAX_COORDINATE * world->scene.units_per_meter);
}

wary_status wy_check_text(const wary_world *world, const char *what, const char *text) {
    const char *cause;
    return wy_name_is_valid(text, &cause) ? WARY_OK : WY_REFUSE(world, WARY_INVALID, "%s %s", what, cause);
}

wary_status wy_check_name(const wary_world *world, const char *what, wary_name name, bool optional) {
    if (name <= world->scene.registry.names.all.count && (name || optional)) {
        return WARY_OK;
    }
    return WY_REFUSE(world, WARY_NOT_FOUND, "%s is %u, which is no handle from wary_name_intern()", what, name);
}

wary_status wy_check_id(const wary_world *world, const char *what, const Ids *ids, wary_id id) {
    static const char *const KINDS[] = {
        "actor", "record without an actor", "profile", "mesh", "occluder", "zone", "lamp", "link"};
    if (wy_ids_live(ids, id)) {
        return WARY_OK;
    }
    const char *cause = id == 0                       ? "is none"
                        : wy_id_kind(id) != ids->kind ? "is of another kind"
                                                      : "was destroyed or never made";
    return WY_REFUSE(world, WARY_STALE_ID, "%s must be a live %s, but id %llu %s", what, KINDS[ids->kind],
                     (unsigned long long)id, cause);
}

wary_status wy_open(const wary_world *world, wary_id observer, Mind *mind) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_check_actor(world, "observer", observer));
    if (!wy_body(&world->scene, wy_id_slot(observer))->profile) {
        char name[WARY_MESSAGE_BYTES];
        Text text = wy_text(name, sizeof name);
        wy_write_target(&text, world, observer);
        return WY_REFUSE(world, WARY_INVALID, "%s is no observer: it has no profile", name);
    }
    *mind = wy_mind_open(&world->scene, wy_id_slot(observer), NULL);
    return WARY_OK;
}

static wary_status refuse_name(const wary_world *world, const Profile *profile, bool is_sense, wary_name name) {
    char known[WARY_MESSAGE_BYTES];
    Text text = wy_text(known, sizeof known);
    for (uint32_t i = 0; i < (is_sense ? profile->sense_count : profile->selector_count); i++) {
        wy_write(&text, "%s%s", i ? ", " : "", is_sense ? profile->senses[i].def.name : profile->selectors[i].def.name);
    }
    return WY_REFUSE(world, WARY_NOT_FOUND, "profile \"%s\" has no %s \"%s\"; it has: %s", profile->def.name,
                     is_sense ? "sense" : "selector", wary_name_text(world, name), text.length ? known : "(none)");
}

wary_status wy_find_sense(const wary_world *world, const Mind *mind, wary_name name, const Sense **sense) {
    int32_t index = wy_sense_named(mind->profile, name);
    *sense = &mind->profile->senses[index < 0 ? 0 : index];
    return index < 0 ? refuse_name(world, mind->profile, true, name) : WARY_OK;
}

wary_status wy_find_selector(const wary_world *world, const Mind *mind, wary_name name, const Selector **selector) {
    int32_t index = wy_selector_named(mind->profile, name);
    *selector = &mind->profile->selectors[index < 0 ? 0 : index];
    return index < 0 ? refuse_name(world, mind->profile, false, name) : WARY_OK;
}

void wy_write_target(Text *text, const wary_world *world, wary_id target) {
    wary_name name = wy_actor_lives(&world->scene, target) ? wy_traits(&world->scene, wy_id_slot(target))->name : 0;
    if (name) {
        wy_write(text, "%s", wary_name_text(world, name));
    } else if (wary_unknown_number(target)) {
        wy_write(text, "?%u", wary_unknown_number(target));
    } else {
        wy_write(text, "actor %llu", (unsigned long long)target);
    }
}

void wy_write_blocker(Text *text, const wary_world *world, wary_id blocker) {
    static const char *const SHAPES[] = {"a box", "a sphere", "a wall", "a mesh"};
    const LevelState *level = wy_level_state(world->scene.level);
    if ((world->scene.host_rays && !world->occluders_stand_in) || !wy_ids_live(&level->occluder_ids, blocker)) {
        wy_write(text, "the host's physics");
        return;
    }
    const Occluder *occluder = &level->occluders.items[wy_id_slot(blocker)];
    wy_write(text, occluder->name ? "`%s`" : "%s",
             occluder->name ? wary_name_text(world, occluder->name) : SHAPES[occluder->shape]);
}

wary_status wy_check_delivered(const wary_world *world) {
    return wy_events_are_held_back(&world->stepper)
               ? WY_REFUSE(world, WARY_OUT_OF_MEMORY, "the latest step's events wait for memory; step again first")
               : WARY_OK;
}
