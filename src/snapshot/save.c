// Saves. One is: "warysave", the version (4 bytes), the whole length (8), the axes, the names, the profiles, the
// state, and a checksum (8) of all before it.
//
// Loading builds a state apart and swaps it in last, so a save that is refused leaves the world as it was.
#include "snapshot/codec.h"

static const char MAGIC[8] = {'w', 'a', 'r', 'y', 's', 'a', 'v', 'e'};

enum { HEADER_BYTES = sizeof MAGIC + 4 + 8, CHECKSUM_BYTES = 8, LONGEST_NAME = 2 * WARY_MAX_NAME_BYTES };

static uint32_t axes_of(const wary_world *world) {
    return (uint32_t)(world->def.up | world->def.left_handed << 1);
}

static void code_profile(Codec *codec, SavedProfile *profile) {
    Layout *layout = &profile->layout;
    profile->name = wy_code_name(codec, profile->name);
    profile->next_ordinal = (uint32_t)wy_code_word(codec, profile->next_ordinal, 4);
    profile->fingerprint = wy_code_word(codec, profile->fingerprint, 8);
    layout->two_stage = (uint32_t)wy_code_word(codec, layout->two_stage, 1);
    layout->sense_count = wy_code_count(codec, layout->sense_count, WARY_MAX_SENSES, 5);
    for (uint32_t s = 0; s < layout->sense_count; s++) {
        layout->senses[s] = wy_code_name(codec, layout->senses[s]);
        layout->sense_types[s] = (uint32_t)wy_code_word(codec, layout->sense_types[s], 1);
    }
    layout->selector_count = wy_code_count(codec, layout->selector_count, WARY_MAX_SELECTORS, 4);
    for (uint32_t i = 0; i < layout->selector_count; i++) {
        layout->selectors[i] = wy_code_name(codec, layout->selectors[i]);
    }
}

static void write_text(Codec *codec, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        wy_code_word(codec, (unsigned char)text[i], 1);
    }
}

// Returns the length. With NULL `bytes` that is all it does.
static uint64_t write_save(const wary_world *world, unsigned char *bytes, uint64_t length) {
    const Scene *scene = &world->scene;
    Codec codec = {.mode = CODEC_WRITE, .world = world, .out = bytes};
    write_text(&codec, MAGIC, sizeof MAGIC);
    wy_code_word(&codec, WARY_SAVE_VERSION, 4);
    wy_code_word(&codec, length, 8);
    wy_code_word(&codec, axes_of(world), 1);
    wy_code_word(&codec, scene->registry.names.all.count, 4);
    for (uint32_t i = 0; i < scene->registry.names.all.count; i++) {
        const char *text = scene->registry.names.all.items[i].text;
        write_text(&codec, text, (size_t)wy_code_word(&codec, strlen(text), 4));
    }
    wy_code_word(&codec, scene->profiles.count, 4);
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        SavedProfile saved = {0};
        if (slot->profile) {
            saved = (SavedProfile){slot->profile->name, slot->next_ordinal, slot->profile->fingerprint,
                                   wy_layout_of(slot->profile), 0};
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
    if (version != WARY_SAVE_VERSION) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is %s: it has version %llu, and this wary reads version %d",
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
    codec->position = HEADER_BYTES;
    codec->length -= CHECKSUM_BYTES;
    if (wy_code_word(codec, 0, 1) != axes_of(world)) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the save is of a world with another up axis or handedness");
    }
    return codec->status;
}

static void read_names(Codec *codec, Registry *registry) {
    uint32_t count = wy_code_count(codec, 0, UINT32_MAX, 5);
    wy_codec_fits(codec, WY_RESERVE(&registry->allocator, codec->names, count));
    while (codec->status == WARY_OK && codec->names.count < count) {
        uint32_t length = wy_code_count(codec, 0, LONGEST_NAME, 1);
        const char *text = (const char *)codec->in + codec->position;
        codec->position += length;
        if (wy_codec_expect(codec, length > 0 && !memchr(text, 0, length), "name")) {
            wary_name name = wy_names_add(&registry->allocator, &registry->names, text, length);
            wy_codec_fits(codec, name != 0);
            codec->names.items[codec->names.count++] = name;
        }
    }
}

static void read_profiles(Codec *codec) {
    const wary_world *world = codec->world;
    uint32_t count = wy_code_count(codec, 0, WARY_MAX_PROFILES, 25);
    wy_codec_fits(codec, WY_RESERVE(wy_allocator(&world->scene), codec->profiles, count));
    while (codec->status == WARY_OK && codec->profiles.count < count) {
        SavedProfile saved = {0};
        code_profile(codec, &saved);
        wary_id profile = wary_profile_find(world, wary_name_text(world, saved.name));
        saved.number = profile ? wy_id_slot(profile) + 1 : 0;
        codec->profiles.items[codec->profiles.count++] = saved;
    }
}

static bool is_unchanged(const SavedProfile *saved, const Profile *profile) {
    Layout layout = wy_layout_of(profile);
    return saved->fingerprint == profile->fingerprint && memcmp(&saved->layout, &layout, sizeof layout) == 0;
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
        if (!is_unchanged(saved, mind.profile) &&
            wy_codec_fits(codec, wy_shard_make_room(wy_allocator(&scene), mind.shard,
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
    Codec codec = {.mode = CODEC_READ, .world = world, .in = bytes, .length = length};
    WY_TRY(read_envelope(&codec));
    State state = {0};
    LevelState level = {0};
    read_names(&codec, &world->scene.registry);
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
    wy_state_free(allocator, &state);
    wy_level_state_free(allocator, &level);
    WY_RELEASE(allocator, codec.names);
    WY_RELEASE(allocator, codec.profiles);
    return codec.status;
}

const Command wy_command_load = {
    "wary_load", ACCESS_WRITE, load, {{"bytes", PARAMETER_BYTES, 0}, {"length", PARAMETER_LENGTH, 0}}};

wary_status wary_load(wary_world *world, const void *bytes, uint64_t length) {
    return wy_perform(world, &wy_command_load, (Argument[]){{.data = bytes}, {.length = length}});
}
