// Reading a save. Loading builds a state apart and swaps it in last, so a save that is refused leaves the world as it
// was.
#include "snapshot/codec.h"

static wary_status read_envelope(Codec *codec) {
    const wary_world *world = codec->world;
    unsigned long long given = codec->length;
    if (memcmp(codec->in, SAVE_MAGIC, given < MAGIC_BYTES ? (size_t)given : MAGIC_BYTES) != 0) {
        return WY_REFUSE(world, WARY_BAD_DATA, "this is not a wary save: it does not start with \"warysave\"");
    }
    if (given < HEADER_BYTES + CHECKSUM_BYTES) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is truncated: it has only %llu bytes", given);
    }
    codec->position = MAGIC_BYTES;
    unsigned long long version = wy_code_word(codec, 0, 4);
    unsigned long long length = wy_code_word(codec, 0, 8);
    if (version == 0 || version > WARY_SAVE_VERSION) {
        return WY_REFUSE(world, WARY_BAD_DATA,
                         "the save is %s: it has version %llu, and this wary reads versions 1 to %d",
                         version > WARY_SAVE_VERSION ? "newer" : "corrupt", version, WARY_SAVE_VERSION);
    }
    if (length != given) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is %s: it has %llu bytes, but was written with %llu",
                         given < length ? "truncated" : "corrupt", given, length);
    }
    codec->position = length - CHECKSUM_BYTES;
    if (wy_code_word(codec, 0, CHECKSUM_BYTES) != wy_hash_bytes(0, codec->in, (size_t)length - CHECKSUM_BYTES)) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is corrupt: its checksum does not match");
    }
    codec->version = (uint32_t)version;
    codec->position = HEADER_BYTES;
    codec->length -= CHECKSUM_BYTES;
    if (wy_code_word(codec, 0, 1) != wy_saved_axes(world)) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is of a world with another up axis or handedness");
    }
    return codec->status;
}

// Finds the world's profile of the same name.
static void match_profile(const wary_world *world, SavedProfile *saved) {
    wary_id id = wary_profile_find(world, wary_name_text(world, saved->name));
    if (id) {
        const Profile *profile = world->scene.profiles.items[wy_id_slot(id)].profile;
        Layout layout = wy_layout_of(profile);
        saved->number = wy_id_slot(id) + 1;
        saved->is_unchanged =
            saved->fingerprint == profile->fingerprint && memcmp(&saved->layout, &layout, sizeof layout) == 0;
    }
}

static void read_profiles(Codec *codec) {
    uint32_t count = wy_code_count(codec, 0, WARY_MAX_PROFILES, 23);
    wy_codec_fits(codec, WY_RESERVE(wy_allocator(&codec->world->scene), codec->profiles, count));
    while (codec->status == WARY_OK && codec->profiles.count < count) {
        SavedProfile saved = {0};
        wy_code_profile(codec, &saved);
        saved.is_unchanged = saved.def != NULL; // unless the world has its own, it is created as it was
        match_profile(codec->world, &saved);
        codec->profiles.items[codec->profiles.count++] = saved;
    }
}

// A save, from when it is opened until it is closed.
typedef struct Reading {
    Codec codec;
    State state;
    LevelState level;
    uint32_t name_count; // the world's, before
} Reading;

// Reads and checks the whole save. The world gains nothing but names.
static void open_save(Reading *reading, wary_world *world, const void *bytes, uint64_t length) {
    Codec *codec = &reading->codec;
    *reading = (Reading){.codec = {.mode = CODEC_READ,
                                   .world = world,
                                   .registry = &world->scene.registry,
                                   .in = bytes,
                                   .length = length},
                         .name_count = world->scene.registry.names.all.count};
    codec->status = read_envelope(codec);
    if (codec->status != WARY_OK) {
        return;
    }
    if (codec->version == 1) {
        wy_read_version1_names(codec);
        reading->level.ground_rules = wy_level_state(world->scene.level)->ground_rules; // it has none of its own
    }
    read_profiles(codec);
    wy_code_state(codec, &reading->state, &reading->level);
    if (wy_codec_expect(codec, codec->position == codec->length, "length")) {
        wy_settle_state(codec, &reading->state, &reading->level);
    }
}

static wary_status close_save(Reading *reading, bool keeps_names) {
    Codec *codec = &reading->codec;
    const Allocator *allocator = &codec->registry->allocator;
    if (!keeps_names) {
        wy_registry_truncate(codec->registry, reading->name_count);
    }
    wy_state_free(allocator, &reading->state);
    wy_level_state_free(allocator, &reading->level);
    wy_blocks_free(allocator, &codec->blocks);
    WY_RELEASE(allocator, codec->listed_names);
    WY_RELEASE(allocator, codec->profiles);
    WY_RELEASE(allocator, codec->meshes);
    return codec->status;
}

static void refuse_if_lacking(Codec *codec) {
    for (uint32_t i = 0; i < codec->meshes.count; i++) {
        const SavedMesh *mesh = &codec->meshes.items[i];
        if (!mesh->match) {
            wy_codec_fail(codec, WARY_NOT_FOUND,
                          "the save places a mesh that this world lacks (%s); create it before loading",
                          mesh->name ? wary_name_text(codec->world, mesh->name) : "it has no name");
        }
    }
    for (uint32_t i = 0; i < codec->profiles.count; i++) {
        const SavedProfile *profile = &codec->profiles.items[i];
        if (profile->users > 0 && !profile->number && !profile->def) {
            wy_codec_fail(codec, WARY_NOT_FOUND,
                          "the save uses profile \"%s\", which this world lacks; create it before loading",
                          wary_name_text(codec->world, profile->name));
        }
    }
}

static void create_profiles(wary_world *world, Codec *codec) {
    for (uint32_t i = 0; i < codec->profiles.count && codec->status == WARY_OK; i++) {
        SavedProfile *saved = &codec->profiles.items[i];
        // Even one that nobody has any longer, since how many have had it is part of the state.
        if (saved->def && !saved->number) {
            wary_profile_def def = *saved->def;
            def.name = wary_name_text(world, saved->name);
            wary_status status = wy_add_profile(world, &def, &saved->created);
            if (status != WARY_OK) {
                codec->status =
                    WY_REFUSE(world, status == WARY_INVALID ? WARY_BAD_DATA : status,
                              "the save holds profile \"%s\", which cannot be created: %s", def.name, world->error);
            }
            match_profile(world, saved);
        }
    }
}

static void remove_created_profiles(wary_world *world, const Codec *codec) {
    for (uint32_t i = codec->profiles.count; i-- > 0;) {
        if (codec->profiles.items[i].created) {
            wy_remove_profile(world, codec->profiles.items[i].created);
        }
    }
}

static void rebuild(Codec *codec, const Mind *mind) {
    uint32_t wariness_count = wy_shard_list(mind->shard, LIST_WARINESS, mind->slot)->count;
    if (!wy_codec_expect(codec, wariness_count == (mind->profile->def.wariness != NULL), "wariness")) {
        return;
    }
    wy_mind_rebuild(mind);
    for (uint32_t place = 0; place < mind->records->count; place++) {
        wy_codec_expect(codec, wy_is_on_course(wy_meter_of(wy_record_at(mind, place))), "meter");
    }
}

// Gives each loaded observer the world's profile of the same name, as a hot reload would.
static void adopt_profiles(Codec *codec, State *state) {
    Scene scene = wy_scene_for(codec, state);
    Outbox outbox = {.events = &state->pending};
    for (uint32_t slot = 0; slot < state->actors.bodies.count && codec->status == WARY_OK; slot++) {
        Body *body = &state->actors.bodies.items[slot];
        if (!body->profile) {
            continue;
        }
        const SavedProfile *saved = &codec->profiles.items[body->profile - 1];
        body->profile = (uint16_t)saved->number;
        Mind mind = wy_mind_open(&scene, slot, &outbox);
        if (saved->is_unchanged) {
            rebuild(codec, &mind);
        } else if (wy_codec_fits(codec, wy_make_adoption_room(wy_allocator(&scene), mind.shard,
                                                              wy_adoption_bytes(mind.profile, mind.records->count)))) {
            wy_adopt(&mind, &saved->layout, state->globals.now);
            wy_codec_fits(codec, !outbox.out_of_memory);
        }
    }
}

static void count_profiles(wary_world *world, const Codec *codec) {
    ProfileSlot *slots = world->scene.profiles.items;
    for (uint32_t i = 0; i < world->scene.profiles.count; i++) {
        slots[i].users = slots[i].next_ordinal = 0;
    }
    for (uint32_t i = 0; i < codec->profiles.count; i++) {
        const SavedProfile *saved = &codec->profiles.items[i];
        if (saved->number) {
            slots[saved->number - 1].next_ordinal = saved->next_ordinal;
            slots[saved->number - 1].users += saved->users;
        }
    }
}

static wary_status load(wary_world *world, const Argument *arguments) {
    WY_TRY(wy_need(world, arguments[0].data, "bytes"));
    Reading reading;
    Codec *codec = &reading.codec;
    open_save(&reading, world, arguments[0].data, arguments[1].length);
    refuse_if_lacking(codec);
    create_profiles(world, codec);
    adopt_profiles(codec, &reading.state);
    if (codec->status == WARY_OK && wy_codec_fits(codec, wy_level_restore(world->scene.level, &reading.level))) {
        State replaced = world->state;
        world->state = reading.state;
        reading.state = replaced;
        count_profiles(world, codec);
        wy_start_afresh(world);
    } else {
        remove_created_profiles(world, codec);
    }
    return close_save(&reading, codec->status == WARY_OK);
}

const Command wy_command_load = {
    "wary_load", ACCESS_WRITE, load, {{"bytes", PARAMETER_BYTES, 0}, {"length", PARAMETER_LENGTH, 0}}};

wary_status wary_load(wary_world *world, const void *bytes, uint64_t length) {
    return wy_perform(world, &wy_command_load, (Argument[]){{.data = bytes}, {.length = length}});
}

static void list_need(const Listing *listing, const wary_world *world, wary_need need, wary_name name) {
    Text text = wy_text(need.name, sizeof need.name);
    wy_write(&text, "%s", wary_name_text(world, name));
    wy_listing_add(listing, &need, sizeof need);
}

wary_status wary_save_needs(wary_world *world, const void *bytes, uint64_t length, wary_need *needs, uint32_t stride,
                            uint32_t capacity, uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_need(world, bytes, "bytes"));
    Listing listing = {needs, stride, capacity, count};
    WY_TRY(wy_listing_begin(world, &listing));
    Reading reading;
    const Codec *codec = &reading.codec;
    open_save(&reading, world, bytes, length);
    for (uint32_t i = 0; codec->status == WARY_OK && i < codec->profiles.count; i++) {
        const SavedProfile *profile = &codec->profiles.items[i];
        wary_need need = {.kind = WARY_DEF_PROFILE,
                          .users = profile->users,
                          .in_world = profile->number != 0,
                          .in_save = profile->def != NULL};
        if (profile->users > 0) {
            list_need(&listing, world, need, profile->name);
        }
    }
    for (uint32_t i = 0; codec->status == WARY_OK && i < codec->meshes.count; i++) {
        const SavedMesh *mesh = &codec->meshes.items[i];
        list_need(&listing, world,
                  (wary_need){.kind = WARY_DEF_MESH, .users = mesh->users, .in_world = mesh->match != 0}, mesh->name);
    }
    return close_save(&reading, false);
}
