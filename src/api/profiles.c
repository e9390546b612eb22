// Creating, retuning and destroying profiles, and moving observers between them.
#include "api/api.h"
#include "mind/adopt.h"

// Each shard starts with room for this many records an observer, pooled, so that a steady step never allocates.
enum { POOLED_RECORDS = 4 };

wary_status wary_profile_validate(const wary_world *world, const wary_profile_def *def, wary_problem *problem,
                                  uint32_t size) {
    wary_problem found = {.field = ""};
    bool sound = wy_profile_validate(world ? &world->scene.registry : NULL, def, &found);
    if (problem) {
        wy_export(problem, size, &found, sizeof found);
    }
    if (!sound && world) {
        wy_set_error(world, "profile%s%s %s", *found.path ? "." : "", found.path, found.message);
    }
    return sound ? WARY_OK : WARY_INVALID;
}

static ProfileSlot *slot_of(const wary_world *world, wary_id profile) {
    return &world->scene.profiles.items[wy_id_slot(profile)];
}

wary_id wary_profile_find(const wary_world *world, const char *name) {
    wary_name handle = wary_name_find(world, name);
    for (uint32_t i = 0; handle && i < world->scene.profiles.count; i++) {
        const Profile *profile = world->scene.profiles.items[i].profile;
        if (profile && profile->name == handle) {
            return wy_ids_at(&world->profile_ids, i);
        }
    }
    return 0;
}

const wary_profile_def *wary_profile_get(const wary_world *world, wary_id profile) {
    return world && wy_ids_live(&world->profile_ids, profile) ? &slot_of(world, profile)->profile->def : NULL;
}

// Builds a profile to stand under `id`, which is 0 for a new one.
static wary_status build(wary_world *world, wary_id id, const wary_profile_def *def, Profile **profile) {
    WY_TRY(wary_profile_validate(world, def, NULL, 0));
    wary_profile_def full;
    wy_def_widen(WARY_DEF_PROFILE, def, &full);
    const char *name = full.name || !id ? full.name : slot_of(world, id)->profile->def.name;
    char numbered[32];
    for (uint32_t number = world->scene.profiles.count + 1; !name; number++) {
        Text text = wy_text(numbered, sizeof numbered);
        wy_write(&text, "profile %u", number);
        name = wary_profile_find(world, numbered) ? NULL : numbered;
    }
    wary_id namesake = wary_profile_find(world, name);
    if (namesake && namesake != id) {
        return WY_REFUSE(world, WARY_INVALID,
                         "profile.name is \"%s\", which another profile has; update that one instead", name);
    }
    *profile = wy_profile_create(&world->scene.registry, def, name);
    if (*profile && !wy_intern_keys(&world->scene.registry, *profile)) {
        wy_profile_destroy(wy_allocator(&world->scene), *profile);
        *profile = NULL;
    }
    WY_TRY(wy_fits(world, *profile != NULL));
    (*profile)->calls_host = wy_calls_host(&world->scene, *profile);
    return WARY_OK;
}

wary_status wy_add_profile(wary_world *world, const wary_profile_def *def, wary_id *profile) {
    WY_TRY(wy_need(world, profile, "profile"));
    *profile = 0;
    Scene *scene = &world->scene;
    uint32_t slots = wy_ids_next(&world->profile_ids) + 1;
    if (slots > WARY_MAX_PROFILES) {
        return WY_REFUSE(world, WARY_LIMIT, "a world holds at most %d profiles", WARY_MAX_PROFILES);
    }
    WY_TRY(wy_fits(world, wy_ids_reserve(wy_allocator(scene), &world->profile_ids, slots) &&
                              WY_RESERVE(wy_allocator(scene), scene->profiles, slots)));
    Profile *built;
    WY_TRY(build(world, 0, def, &built));
    *profile = wy_ids_take(&world->profile_ids);
    scene->profiles.count = world->profile_ids.generations.count;
    *slot_of(world, *profile) = (ProfileSlot){.profile = built};
    return WARY_OK;
}

static wary_status create_profile(wary_world *world, const Argument *arguments) {
    return wy_add_profile(world, arguments[0].data, arguments[1].new_id);
}

const Command wy_command_profile_create = {
    "wary_profile_create",
    ACCESS_WRITE,
    create_profile,
    {{"def", PARAMETER_DEF, WARY_DEF_PROFILE}, {"profile", PARAMETER_NEW_ID, 0}}};

wary_status wary_profile_create(wary_world *world, const wary_profile_def *def, wary_id *profile) {
    return wy_perform(world, &wy_command_profile_create, (Argument[]){{.data = def}, {.new_id = profile}});
}

static uint32_t record_count(const wary_world *world, uint32_t slot) {
    return wy_shard_list(wy_shard_of(&world->state.actors, slot), LIST_RECORDS, slot)->count;
}

// Makes room for every observer of a profile (a slot + 1) to adopt its replacement.
static bool prepare_retuning(wary_world *world, uint32_t profile, const Layout *old, const Profile *replacement) {
    const Allocator *allocator = wy_allocator(&world->scene);
    const Actors *actors = &world->state.actors;
    uint64_t events = 0;
    AdoptionBytes bytes = {0};
    for (uint32_t slot = 0; slot < actors->bodies.count; slot++) {
        if (actors->bodies.items[slot].profile == profile) {
            AdoptionBytes own = wy_adoption_bytes(replacement, record_count(world, slot));
            bytes = (AdoptionBytes){bytes.lists + own.lists, bytes.pool + own.pool};
            events += wy_adoption_events(old, replacement, record_count(world, slot));
        }
        if ((slot + 1) % SHARD_SLOTS == 0 || slot + 1 == actors->bodies.count) {
            if (!wy_make_adoption_room(allocator, wy_shard_of(actors, slot), bytes)) {
                return false;
            }
            bytes = (AdoptionBytes){0};
        }
    }
    return WY_RESERVE_MORE(allocator, world->state.pending, events);
}

static void adopt(wary_world *world, uint32_t slot, const Layout *old) {
    Outbox outbox = {.events = &world->state.pending};
    Mind mind = wy_mind_open(&world->scene, slot, &outbox);
    Access before = wy_restrict(world, ACCESS_READ);
    wy_adopt(&mind, old, world->state.globals.now);
    world->scene.access = before;
}

static wary_status update_profile(wary_world *world, const Argument *arguments) {
    wary_id profile = arguments[0].id;
    const wary_profile_def *def = arguments[1].data;
    WY_TRY(wy_check_id(world, "profile", &world->profile_ids, profile));
    Profile *built;
    WY_TRY(build(world, profile, def, &built));
    const Allocator *allocator = wy_allocator(&world->scene);
    ProfileSlot *slot = slot_of(world, profile);
    Layout old = wy_layout_of(slot->profile);
    bool changed = built->fingerprint != slot->profile->fingerprint;
    if (changed && !prepare_retuning(world, wy_id_slot(profile) + 1, &old, built)) {
        wy_profile_destroy(allocator, built);
        return wy_fits(world, false);
    }
    wy_profile_destroy(allocator, slot->profile);
    slot->profile = built;

    world->profile_revision += changed;
    for (uint32_t actor = 0; changed && actor < world->state.actors.bodies.count; actor++) {
        if (wy_body(&world->scene, actor)->profile == wy_id_slot(profile) + 1) {
            adopt(world, actor, &old);
        }
    }
    return WARY_OK;
}

const Command wy_command_profile_update = {"wary_profile_update",
                                           ACCESS_WRITE,
                                           update_profile,
                                           {{"profile", PARAMETER_ID, 0}, {"def", PARAMETER_DEF, WARY_DEF_PROFILE}}};

wary_status wary_profile_update(wary_world *world, wary_id profile, const wary_profile_def *def) {
    return wy_perform(world, &wy_command_profile_update, (Argument[]){{.id = profile}, {.data = def}});
}

void wy_remove_profile(wary_world *world, wary_id profile) {
    ProfileSlot *slot = slot_of(world, profile);
    wy_profile_destroy(wy_allocator(&world->scene), slot->profile);
    *slot = (ProfileSlot){0};
    wy_ids_release(&world->profile_ids, profile);
}

static wary_status destroy_profile(wary_world *world, const Argument *arguments) {
    wary_id profile = arguments[0].id;
    WY_TRY(wy_check_id(world, "profile", &world->profile_ids, profile));
    ProfileSlot *slot = slot_of(world, profile);
    if (slot->users > 0) {
        return WY_REFUSE(world, WARY_INVALID, "profile \"%s\" is in use by %u actors", slot->profile->def.name,
                         slot->users);
    }
    wy_remove_profile(world, profile);
    world->profile_revision++;
    return WARY_OK;
}

const Command wy_command_profile_destroy = {
    "wary_profile_destroy", ACCESS_WRITE, destroy_profile, {{"profile", PARAMETER_ID, 0}}};

wary_status wary_profile_destroy(wary_world *world, wary_id profile) {
    return wy_perform(world, &wy_command_profile_destroy, (Argument[]){{.id = profile}});
}

// Room for as many observers as the shard has slots in use, rounded up so that it grows only a few times. A few
// observers stray further from the average, so they get twice the room.
static bool reserve_pooled(const Allocator *allocator, Shard *shard, uint32_t slot, const Profile *profile) {
    uint64_t observers = 4;
    while (observers < SHARD_SLOTS && observers <= 2 * (slot % SHARD_SLOTS)) {
        observers *= 4;
    }
    uint32_t records = profile->def.max_records < POOLED_RECORDS ? (uint32_t)profile->def.max_records : POOLED_RECORDS;
    uint64_t lists = wy_adoption_bytes(profile, 0).lists + wy_list_bytes(2 * records, sizeof(RecordRef));
    uint64_t pool = (uint64_t)records * wy_record_size(PART_METER | PART_MOTION, 1);
    return wy_store_reserve(allocator, &shard->stores[STORE_MIND], observers * lists) &&
           wy_store_reserve(allocator, &shard->records.store,
                            observers * pool + wy_pool_bound(profile, 4 * records, 0));
}

wary_status wy_prepare_assignment(wary_world *world, uint32_t slot, uint32_t profile, uint64_t more_bytes) {
    const Scene *scene = &world->scene;
    const Allocator *allocator = wy_allocator(scene);
    Shard *shard = wy_shard_of(scene->actors, slot);
    const Body *body = slot < scene->actors->bodies.count ? wy_body(scene, slot) : NULL;
    const Profile *current = body && body->profile ? wy_profile_of(scene, body) : NULL;
    const Profile *next = profile ? scene->profiles.items[profile - 1].profile : NULL;
    uint32_t records = current ? record_count(world, slot) : 0;
    bool fits = true;
    if (current && current != next) {
        Layout old = wy_layout_of(current);
        fits = WY_RESERVE_MORE(allocator, world->state.pending,
                               wy_adoption_events(&old, next ? next : current, records) + 1 + WARY_MAX_PLACES);
    }
    if (next && current != next) {
        fits = fits && reserve_pooled(allocator, shard, slot, next) &&
               wy_make_adoption_room(allocator, shard, wy_adoption_bytes(next, records));
    }
    return wy_fits(world, fits && wy_shard_make_room(allocator, shard, STORE_HOST, more_bytes));
}

void wy_unassign(wary_world *world, uint32_t slot, int32_t reason) {
    Actors *actors = &world->state.actors;
    Body *body = &actors->bodies.items[slot];
    if (!body->profile) {
        return;
    }
    Outbox outbox = {.events = &world->state.pending};
    Mind mind = wy_mind_open(&world->scene, slot, &outbox);
    wy_mind_close(&mind, world->state.globals.now, reason);
    wy_leave_search(&world->state.searches, &mind, reason);
    uint32_t hold_count;
    Hold *holds = wy_actor_list(actors, slot, LIST_HOLDS, &hold_count);
    for (uint32_t i = 0; i < hold_count; i++) {
        wy_let_go(&mind, &holds[i]);
    }
    static const ListKind OF_THE_MIND[] = {LIST_RECORDS,  LIST_CHOICES, LIST_LATEST,   LIST_NOTES,
                                           LIST_WARINESS, LIST_FACTS,   LIST_SEARCHER, LIST_HOLDS};
    for (uint32_t i = 0; i < WY_COUNT(OF_THE_MIND); i++) {
        *wy_shard_list(mind.shard, OF_THE_MIND[i], slot) = (List){0};
    }
    world->scene.profiles.items[body->profile - 1].users--;
    body->profile = body->senses_off = 0;
    *mind.observer =
        (Observer){.wake = WY_NEVER, .acuity = mind.observer->acuity, .unknown_count = mind.observer->unknown_count};
    actors->traits.items[slot].silences++;
    wy_digest_actor(actors, &world->scene.registry.names, slot);
}

void wy_assign(wary_world *world, uint32_t slot, uint32_t profile) {
    Scene *scene = &world->scene;
    Body *body = &scene->actors->bodies.items[slot];
    if (profile == 0) {
        wy_unassign(world, slot, WARY_REASON_PROFILE);
    }
    if (body->profile == profile) {
        return;
    }
    Layout old = {0};
    if (body->profile) {
        old = wy_layout_of(wy_profile_of(scene, body));
        scene->profiles.items[body->profile - 1].users--;
    }
    ProfileSlot *next = &scene->profiles.items[profile - 1];
    next->users++;
    body->ordinal = next->next_ordinal++;
    body->profile = (uint16_t)profile;
    adopt(world, slot, &old);
}

static wary_status set_profile(wary_world *world, const Argument *arguments) {
    wary_id actor = arguments[0].id;
    wary_id profile = arguments[1].id;
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(profile ? wy_check_id(world, "profile", &world->profile_ids, profile) : WARY_OK);
    uint32_t number = profile ? wy_id_slot(profile) + 1 : 0;
    WY_TRY(wy_prepare_assignment(world, wy_id_slot(actor), number, 0));
    wy_assign(world, wy_id_slot(actor), number);
    return WARY_OK;
}

const Command wy_command_actor_set_profile = {
    "wary_actor_set_profile", ACCESS_WRITE, set_profile, {{"actor", PARAMETER_ID, 0}, {"profile", PARAMETER_ID, 0}}};

wary_status wary_actor_set_profile(wary_world *world, wary_id actor, wary_id profile) {
    return wy_perform(world, &wy_command_actor_set_profile, (Argument[]){{.id = actor}, {.id = profile}});
}
