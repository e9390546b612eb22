// The order in which a state is hashed, written and read.
#include "snapshot/codec.h"

// No item of a world's array is shorter than this in a save.
enum { LEAST_ITEM_BYTES = 16 };

static const Allocator *allocator_of(const Codec *codec) {
    return wy_allocator(&codec->world->scene);
}

static bool is_reading(const Codec *codec) {
    return codec->mode == CODEC_READ;
}

// When reading, gives an array `length` zeroed items.
#define SIZE_FOR_READING(array, length)                                                                                \
    if (is_reading(codec) && (length) > 0 && wy_codec_fits(codec, WY_RESERVE(allocator_of(codec), array, length))) {   \
        (array).count = (length);                                                                                      \
        memset((array).items, 0, (length) * sizeof *(array).items);                                                    \
    }

#define CODE_ARRAY(array, columns)                                                                                     \
    do {                                                                                                               \
        uint32_t length = wy_code_count(codec, (array).count, UINT32_MAX, LEAST_ITEM_BYTES);                           \
        SIZE_FOR_READING(array, length)                                                                                \
        for (uint32_t i = 0; i < (array).count; i++) {                                                                 \
            wy_code_item(codec, columns, &(array).items[i]);                                                           \
        }                                                                                                              \
    } while (0)

static void code_indices(Codec *codec, Indices *indices, uint32_t most) {
    uint32_t count = wy_code_count(codec, indices->count, most, 4);
    SIZE_FOR_READING(*indices, count)
    for (uint32_t i = 0; i < indices->count; i++) {
        uint32_t value = (uint32_t)wy_code_word(codec, indices->items[i], 4);
        if (is_reading(codec)) {
            indices->items[i] = value;
        }
    }
}

// Returns the number of slots, or 0 after a fault.
static uint32_t code_ids(Codec *codec, Ids *ids) {
    code_indices(codec, &ids->generations, WARY_MAX_ACTORS);
    code_indices(codec, &ids->vacant, ids->generations.count);
    if (is_reading(codec)) {
        wy_codec_fits(codec, wy_ids_reserve(allocator_of(codec), ids, ids->generations.count));
    }
    return codec->status == WARY_OK ? ids->generations.count : 0;
}

typedef struct ListFormat {
    const Column *columns;
    uint32_t item_size, most;
} ListFormat;

static const ListFormat LISTS[LIST_KINDS] = {
    [LIST_CHOICES] = {wy_choice_columns, sizeof(Choice), WARY_MAX_SELECTORS},
    [LIST_LATEST] = {wy_latest_columns, sizeof(Latest), WARY_MAX_SENSES},
    [LIST_NOTES] = {wy_note_columns, sizeof(Note), UINT32_MAX},
    [LIST_FACTS] = {wy_fact_columns, sizeof(Fact), WARY_MAX_TAGS},
    [LIST_TAGS] = {wy_tag_columns, sizeof(wary_name), WARY_MAX_TAGS},
    [LIST_ATTRIBUTES] = {wy_attribute_columns, sizeof(Attribute), WARY_MAX_TAGS},
    [LIST_POINTS] = {wy_offset_columns, sizeof(wary_offset), WARY_MAX_POINTS},
    [LIST_NOISE] = {wy_noise_columns, sizeof(Noise), 1}};

static void code_list(Codec *codec, Actors *actors, uint32_t slot, ListKind kind) {
    Shard *shard = wy_shard_of(actors, slot);
    const List *list = wy_shard_list(shard, kind, slot);
    uint32_t item_size = LISTS[kind].item_size;
    uint32_t count = wy_code_count(codec, list->count, LISTS[kind].most, item_size / 2);
    if (is_reading(codec) && count > 0 &&
        wy_codec_fits(codec, wy_shard_make_room(allocator_of(codec), shard, wy_store_for(kind),
                                                wy_list_bytes(count, item_size)))) {
        wy_list_replace(shard, kind, slot, count, item_size);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        void *item = (char *)wy_list_items(shard, kind, slot) + (size_t)i * item_size;
        wy_code_item(codec, LISTS[kind].columns, item);
    }
}

static void code_profile_of(Codec *codec, Body *body) {
    if (is_reading(codec)) {
        body->profile = (uint16_t)wy_code_word(codec, 0, 2);
        wy_codec_expect(codec, body->profile <= codec->profiles.count, "profile");
        return;
    }
    const Profile *profile = body->profile ? wy_profile_of(&codec->world->scene, body) : NULL;
    if (codec->mode == CODEC_HASH) {
        wy_code_name(codec, profile ? profile->name : 0);
    } else {
        wy_code_word(codec, body->profile, 2);
    }
}

static void code_actors(Codec *codec, State *state) {
    Actors *actors = &state->actors;
    uint32_t slots = code_ids(codec, &actors->ids);
    if (is_reading(codec) && wy_codec_fits(codec, wy_actors_reserve(allocator_of(codec), actors, slots))) {
        actors->bodies.count = actors->looks.count = actors->traits.count = actors->observers.count = slots;
    }
    for (uint32_t slot = 0; slot < slots && codec->status == WARY_OK; slot++) {
        if (is_reading(codec)) {
            wy_actors_blank(actors, slot);
        }
        if (!wy_ids_used(&actors->ids, slot)) {
            continue;
        }
        code_profile_of(codec, &actors->bodies.items[slot]);
        wy_code_item(codec, wy_body_columns, &actors->bodies.items[slot]);
        wy_code_item(codec, wy_look_columns, &actors->looks.items[slot]);
        wy_code_item(codec, wy_traits_columns, &actors->traits.items[slot]);
        wy_code_item(codec, wy_observer_columns, &actors->observers.items[slot]);
        wy_code_records(codec, state, slot);
        for (int kind = LIST_RECORDS + 1; kind < LIST_KINDS; kind++) {
            code_list(codec, actors, slot, (ListKind)kind);
        }
    }
    CODE_ARRAY(actors->relations, wy_relation_columns);
}

// The same name and triangles are the best match; then the name, since a patch may change a mesh; then the triangles.
static wary_id find_mesh(const Level *level, wary_name name, uint64_t fingerprint) {
    const Ids *ids = wy_level_mesh_ids(level);
    wary_id best = 0;
    int best_match = 0;
    for (uint32_t slot = 0; slot < ids->generations.count; slot++) {
        const MeshInfo *mesh = wy_ids_used(ids, slot) ? wy_level_mesh(level, wy_ids_at(ids, slot)) : NULL;
        int match = mesh ? 2 * (name && mesh->name == name) + (mesh->fingerprint == fingerprint) : 0;
        if (match > best_match) {
            best = wy_ids_at(ids, slot);
            best_match = match;
        }
    }
    return best;
}

static void code_mesh_of(Codec *codec, Occluder *occluder) {
    const Level *level = codec->world->scene.level;
    MeshInfo mesh = is_reading(codec) ? (MeshInfo){0} : *wy_level_mesh(level, occluder->mesh);
    mesh.name = wy_code_name(codec, mesh.name);
    mesh.fingerprint = wy_code_word(codec, mesh.fingerprint, 8);
    if (is_reading(codec)) {
        occluder->mesh = find_mesh(level, mesh.name, mesh.fingerprint);
        if (!occluder->mesh) {
            wy_codec_fail(codec, WARY_NOT_FOUND,
                          "the save places a mesh that this world lacks (%s); create it before loading",
                          mesh.name ? wary_name_text(codec->world, mesh.name) : "it has no name");
        }
    }
}

static void code_level(Codec *codec, LevelState *level) {
    uint32_t slots = code_ids(codec, &level->occluder_ids);
    SIZE_FOR_READING(level->occluders, slots)
    for (uint32_t slot = 0; slot < level->occluders.count && codec->status == WARY_OK; slot++) {
        Occluder *occluder = &level->occluders.items[slot];
        if (wy_ids_used(&level->occluder_ids, slot)) {
            wy_code_item(codec, wy_occluder_columns, occluder);
            if (occluder->shape == WARY_SHAPE_MESH) {
                code_mesh_of(codec, occluder);
            }
        }
    }
    slots = code_ids(codec, &level->zone_ids);
    SIZE_FOR_READING(level->zones, slots)
    for (uint32_t slot = 0; slot < level->zones.count && codec->status == WARY_OK; slot++) {
        if (wy_ids_used(&level->zone_ids, slot)) {
            wy_code_item(codec, wy_zone_columns, &level->zones.items[slot]);
        }
    }
}

void wy_code_state(Codec *codec, State *state, LevelState *level) {
    wy_code_item(codec, wy_globals_columns, &state->globals);
    code_actors(codec, state);
    CODE_ARRAY(state->reported.noises, wy_noise_columns);
    CODE_ARRAY(state->reported.reports, wy_report_columns);
    CODE_ARRAY(state->reported.scents, wy_scent_columns);
    CODE_ARRAY(state->messages, wy_message_columns);
    CODE_ARRAY(state->waiting, wy_waiting_columns);
    CODE_ARRAY(state->pending, wy_event_columns);
    code_level(codec, level);
}

uint64_t wary_world_hash(const wary_world *world) {
    if (!world) {
        return 0;
    }
    Codec codec = {.mode = CODEC_HASH, .version = WARY_SAVE_VERSION, .world = world};
    wy_code_state(&codec, (State *)&world->state, (LevelState *)wy_level_state(world->scene.level));
    // A sum, so that the order in which the profiles were created does not show.
    uint64_t ordinals = 0;
    for (uint32_t i = 0; i < world->scene.profiles.count; i++) {
        const ProfileSlot *slot = &world->scene.profiles.items[i];
        if (slot->next_ordinal > 0) {
            ordinals += wy_hash(wy_name(&world->scene.registry.names, slot->profile->name)->hash, slot->next_ordinal);
        }
    }
    return wy_hash(codec.hash, ordinals);
}
