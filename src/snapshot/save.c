// Saves. One is: "warysave", the version (4 bytes), the whole length (8), the axes, the profiles, the state,
// and a checksum (8) of all before it.
//
// Loading builds a state apart and swaps it in last, so a save that is refused leaves the world as it was.
#include "snapshot/codec.h"

static const char MAGIC[8] = {'w', 'a', 'r', 'y', 's', 'a', 'v', 'e'};

enum { HEADER_BYTES = sizeof MAGIC + 4 + 8, CHECKSUM_BYTES = 8 };

static uint32_t axes_of(const wary_world *world) {
    return (uint32_t)(world->def.up | world->def.left_handed << 1);
}

static void code_profile(Codec *codec, SavedProfile *profile) {
    Layout *layout = &profile->layout;
    profile->name = wy_code_name(codec, profile->name);
    profile->next_ordinal = (uint32_t)wy_code_word(codec, profile->next_ordinal, 4);
    profile->fingerprint = wy_code_word(codec, profile->fingerprint, 8);
    layout->two_stage = (uint32_t)wy_code_word(codec, layout->two_stage, 1);
    layout->sense_count = wy_code_count(codec, layout->sense_count, WARY_MAX_SENSES, 3);
    for (uint32_t s = 0; s < layout->sense_count; s++) {
        layout->senses[s] = wy_code_name(codec, layout->senses[s]);
        layout->sense_types[s] = (uint32_t)wy_code_word(codec, layout->sense_types[s], 1);
    }
    layout->selector_count = wy_code_count(codec, layout->selector_count, WARY_MAX_SELECTORS, 2);
    for (uint32_t i = 0; i < layout->selector_count; i++) {
        layout->selectors[i] = wy_code_name(codec, layout->selectors[i]);
    }
}

// Returns the length. With NULL `bytes` that is all it does.
static uint64_t write_save(const wary_world *world, unsigned char *bytes, uint64_t length) {
    const Scene *scene = &world->scene;
    Codec codec = {.mode = CODEC_WRITE, .version = WARY_SAVE_VERSION, .world = world, .out = bytes};
    for (size_t i = 0; i < sizeof MAGIC; i++) {
        wy_code_word(&codec, (unsigned char)MAGIC[i], 1);
    }
    wy_code_word(&codec, WARY_SAVE_VERSION, 4);
    wy_code_word(&codec, length, 8);
    wy_code_word(&codec, axes_of(world), 1);
    wy_code_word(&codec, scene->profiles.count, 4);
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        SavedProfile saved = {0};
        if (slot->profile) {
            saved = (SavedProfile){.name = slot->profile->name,
                                   .next_ordinal = slot->next_ordinal,
                                   .fingerprint = slot->profile->fingerprint,
                                   .layout = wy_layout_of(slot->profile)};
        }
        code_profile(&codec, &saved);
    }
    wy_code_state(&codec, (State *)&world->state, (LevelState *)wy_level_state(scene->level));
    wy_code_word(&codec, bytes ? wy_hash_bytes(0, bytes, (size_t)codec.position) : 0, CHECKSUM_BYTES);
    return codec.position;
}

wary_status wary_save(const wary_world *world, void *bytes, uint64_t capacity, uint64_t *length) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_need(world, length, "length"));
    WY_TRY(wy_check_delivered(world));
    *length = write_save(world, NULL, 0);
    if (bytes && capacity < *length) {
        return WY_REFUSE(world, WARY_LIMIT, "the save takes %llu bytes, but capacity is %llu",
                         (unsigned long long)*length, (unsigned long long)capacity);
    }
    if (bytes) {
        write_save(world, bytes, *length);
    }
    return WARY_OK;
}

static wary_status read_envelope(Codec *codec) {
    const wary_world *world = codec->world;
    unsigned long long given = codec->length;
    if (memcmp(codec->in, MAGIC, given < sizeof MAGIC ? (size_t)given : sizeof MAGIC) != 0) {
        return WY_REFUSE(world, WARY_BAD_DATA, "this is not a wary save: it does not start with \"warysave\"");
    }
    if (given < HEADER_BYTES + CHECKSUM_BYTES) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is truncated: it has only %llu bytes", given);
    }
    codec->position = sizeof MAGIC;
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
    if (wy_code_word(codec, 0, 1) != axes_of(world)) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is of a world with another up axis or handedness");
    }
    return codec->status;
}

static bool is_unchanged(const SavedProfile *saved, const Profile *profile) {
    Layout layout = wy_layout_of(profile);
    return saved->fingerprint == profile->fingerprint && memcmp(&saved->layout, &layout, sizeof layout) == 0;
}

static void read_profiles(Codec *codec) {
    const wary_world *world = codec->world;
    uint32_t count = wy_code_count(codec, 0, WARY_MAX_PROFILES, 23);
    wy_codec_fits(codec, WY_RESERVE(wy_allocator(&world->scene), codec->profiles, count));
    while (codec->status == WARY_OK && codec->profiles.count < count) {
        SavedProfile saved = {0};
        code_profile(codec, &saved);
        wary_id profile = wary_profile_find(world, wary_name_text(world, saved.name));
        saved.number = profile ? wy_id_slot(profile) + 1 : 0;
        saved.is_unchanged = profile && is_unchanged(&saved, world->scene.profiles.items[saved.number - 1].profile);
        codec->profiles.items[codec->profiles.count++] = saved;
    }
}

static void rebuild(Codec *codec, const Mind *mind) {
    wy_mind_rebuild(mind);
    for (uint32_t place = 0; place < mind->records->count; place++) {
        wy_codec_expect(codec, wy_is_on_course(wy_meter_of(wy_record_at(mind, place))), "meter");
    }
}

// Gives each loaded observer the world's profile of the same name, as a hot reload would.
static void adopt_profiles(Codec *codec, State *state) {
    Scene scene = codec->world->scene;
    scene.actors = &state->actors;
    scene.globals = &state->globals;
    scene.span = (Span){.start = state->globals.now, .end = state->globals.now};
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
        if (codec->profiles.items[i].number) {
            slots[codec->profiles.items[i].number - 1].next_ordinal = codec->profiles.items[i].next_ordinal;
        }
    }
    for (uint32_t slot = 0; slot < world->state.actors.bodies.count; slot++) {
        if (wy_body(&world->scene, slot)->profile) {
            slots[wy_body(&world->scene, slot)->profile - 1].users++;
        }
    }
}

static wary_status load(wary_world *world, const Argument *arguments) {
    const void *bytes = arguments[0].data;
    uint64_t length = arguments[1].length;
    WY_TRY(wy_need(world, bytes, "bytes"));
    Codec codec = {
        .mode = CODEC_READ, .world = world, .registry = &world->scene.registry, .in = bytes, .length = length};
    WY_TRY(read_envelope(&codec));
    State state = {0};
    LevelState level = {0};
    uint32_t name_count = codec.registry->names.all.count;
    if (codec.version == 1) {
        wy_read_version1_names(&codec);
    }
    read_profiles(&codec);
    wy_code_state(&codec, &state, &level);
    if (wy_codec_expect(&codec, codec.position == codec.length, "length")) {
        wy_settle_state(&codec, &state, &level);
        adopt_profiles(&codec, &state);
    }
    if (codec.status == WARY_OK && wy_codec_fits(&codec, wy_level_restore(world->scene.level, &level))) {
        State replaced = world->state;
        world->state = state;
        state = replaced;
        count_profiles(world, &codec);
        wy_start_afresh(world);
    }
    const Allocator *allocator = wy_allocator(&world->scene);
    if (codec.status != WARY_OK) {
        wy_names_truncate(allocator, &codec.registry->names, name_count);
    }
    wy_state_free(allocator, &state);
    wy_level_state_free(allocator, &level);
    WY_RELEASE(allocator, codec.listed_names);
    WY_RELEASE(allocator, codec.profiles);
    return codec.status;
}

const Command wy_command_load = {
    "wary_load", ACCESS_WRITE, load, {{"bytes", PARAMETER_BYTES, 0}, {"length", PARAMETER_LENGTH, 0}}};

wary_status wary_load(wary_world *world, const void *bytes, uint64_t length) {
    return wy_perform(world, &wy_command_load, (Argument[]){{.data = bytes}, {.length = length}});
}
