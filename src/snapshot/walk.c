// The order in which a state is written and read. State that is added here must be hashed too; see hash.c.
#include "snapshot/codec.h"

// No item of a world's array is shorter than this in a save.
enum { LEAST_ITEM_BYTES = 10 };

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
    uint32_t first_generation = codec->version > 1 ? (uint32_t)wy_code_word(codec, ids->first_generation, 4) : 0;
    if (is_reading(codec) && wy_codec_fits(codec, wy_ids_reserve(allocator_of(codec), ids, ids->generations.count))) {
        ids->first_generation = first_generation;
        wy_ids_rebuild(ids);
    }
    return codec->status == WARY_OK ? ids->generations.count : 0;
}

typedef struct ListFormat {
    const Column *columns;
    uint32_t item_size, most;
    uint32_t first_version; // 0 is no limit
} ListFormat;

static const ListFormat LISTS[LIST_KINDS] = {
    [LIST_CHOICES] = {wy_choice_columns, sizeof(Choice), WARY_MAX_SELECTORS, 0},
    [LIST_LATEST] = {wy_latest_columns, sizeof(Latest), WARY_MAX_SENSES, 0},
    [LIST_NOTES] = {wy_note_columns, sizeof(Note), UINT32_MAX, 0},
    [LIST_WARINESS] = {wy_wariness_columns, sizeof(Wariness), 1, 2},
    [LIST_FACTS] = {wy_fact_columns, sizeof(Fact), WARY_MAX_TAGS, 0},
    [LIST_TAGS] = {wy_tag_columns, sizeof(wary_name), WARY_MAX_TAGS, 0},
    [LIST_ATTRIBUTES] = {wy_attribute_columns, sizeof(Attribute), WARY_MAX_TAGS, 0},
    [LIST_POINTS] = {wy_offset_columns, sizeof(wary_offset), WARY_MAX_POINTS, 0},
    [LIST_NOISE] = {wy_noise_columns, sizeof(Noise), 1, 0},
    [LIST_OUTCOMES] = {wy_outcome_columns, sizeof(NoiseOutcome), UINT32_MAX, 2},
    [LIST_STRAY_OUTCOMES] = {wy_stray_outcome_columns, sizeof(StrayOutcome), UINT32_MAX, 2},
    [LIST_SEARCHER] = {wy_searcher_columns, sizeof(Searcher), 1, 2},
    [LIST_HOLDS] = {wy_hold_columns, sizeof(Hold), WARY_MAX_PLACES, 2}};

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
    uint16_t profile = (uint16_t)wy_code_word(codec, body->profile, 2);
    if (is_reading(codec) && wy_codec_expect(codec, profile <= codec->profiles.count, "profile") && profile) {
        body->profile = profile;
        codec->profiles.items[profile - 1].users++;
    }
}

static void code_actors(Codec *codec, State *state) {
    Actors *actors = &state->actors;
    uint32_t slots = code_ids(codec, &actors->ids);
    if (is_reading(codec) && wy_codec_fits(codec, wy_actors_reserve(allocator_of(codec), actors, slots))) {
        wy_actors_count_slots(actors);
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
            if (codec->version >= LISTS[kind].first_version) {
                code_list(codec, actors, slot, (ListKind)kind);
            }
        }
    }
    CODE_ARRAY(actors->relations, wy_relation_columns);
}

static void code_scents(Codec *codec, State *state) {
    Scents *scents = &state->reported.scents;
    uint32_t count = wy_code_count(codec, wy_scent_count(scents), UINT32_MAX, LEAST_ITEM_BYTES);
    if (!is_reading(codec)) {
        WY_EACH_SCENT(scent, scents) {
            wy_code_item(codec, wy_scent_columns, (Scent *)scent);
        }
        return;
    }
    for (uint32_t i = 0; i < count && codec->status == WARY_OK; i++) {
        Scent scent = {0};
        wy_code_item(codec, wy_scent_columns, &scent);
        if (wy_codec_expect(codec, scent.time <= state->globals.now, "scent")) {
            Scene scene = wy_scene_for(codec, state);
            wy_codec_fits(codec, wy_scents_add(&scene, scents, &scent));
        }
    }
}

static void write_mail(Codec *codec, const Mail *mail) {
    wy_code_word(codec, mail->arrivals.count, 4);
    for (uint32_t i = 0; i < mail->messages.count; i++) {
        Message *message = &mail->messages.items[i];
        if (message->recipient_count > 0) {
            wy_code_item(codec, wy_message_columns, message);
            wy_code_word(codec, message->recipient_count, 4);
        }
        for (uint32_t r = 0; r < message->recipient_count; r++) {
            wy_code_word(codec, mail->recipients.items[message->first_recipient + r], 8);
        }
    }
}

static void read_mail(Codec *codec, Mail *mail) {
    uint32_t count = wy_code_count(codec, 0, UINT32_MAX, LEAST_ITEM_BYTES);
    for (uint32_t i = 0; i < count; i++) {
        SavedMessage saved = {0};
        wy_code_item(codec, wy_message_columns, &saved);
        uint32_t recipients = codec->version == 1 ? 1 : wy_code_count(codec, 0, UINT32_MAX, 8);
        if (!wy_codec_expect(codec, recipients > 0 && !(saved.message.flags & ~(uint32_t)MESSAGE_FLAGS), "message") ||
            !wy_codec_fits(codec, wy_mail_reserve(allocator_of(codec), mail, recipients))) {
            return;
        }
        wy_mail_add(mail, &saved.message);
        for (uint32_t r = 0; r < recipients; r++) {
            wary_id recipient = codec->version == 1 ? saved.to : wy_code_word(codec, 0, 8);
            wy_codec_expect(codec, recipient != saved.message.target, "message");
            wy_mail_add_recipient(mail, recipient);
        }
    }
    wy_mail_schedule(mail, 0);
}

// Saving may not allocate, so they are sorted in the save itself. They take as many bytes there as in memory, and at
// least the checksum follows, which leaves room to align them. Each is read before its place is written over.
static void write_waiting(Codec *codec, const Waiting *waiting) {
    wy_code_word(codec, waiting->count, 4);
    SortKey *sorted = waiting->items;
    if (codec->out && waiting->count > 0) {
        unsigned char *start = codec->out + codec->position;
        sorted = memcpy(start + (0 - (uintptr_t)start) % 8, waiting->items, waiting->count * sizeof *sorted);
        wy_sort(sorted, waiting->count);
    }
    for (uint32_t i = 0; i < waiting->count; i++) {
        SortKey pair = sorted[i];
        wy_code_item(codec, wy_waiting_columns, &pair);
    }
}

static void code_searches(Codec *codec, Searches *searches) {
    uint32_t count = wy_code_count(codec, searches->count, UINT32_MAX, sizeof searches->all.items->members);
    for (uint32_t index = 0; index < count; index++) {
        if (is_reading(codec) && !wy_codec_fits(codec, wy_add_search(allocator_of(codec), searches) != NULL)) {
            return;
        }
        Search *search = &searches->all.items[index];
        wy_code_item(codec, wy_search_columns, search);
        CODE_ARRAY(search->sheets, wy_sheet_columns);
        CODE_ARRAY(search->spots, wy_spot_columns);
    }
}

// Ids, and the items of an array by slot that are in use.
#define CODE_SLOTS(ids, array, columns)                                                                                \
    do {                                                                                                               \
        uint32_t length = code_ids(codec, &(ids));                                                                     \
        SIZE_FOR_READING(array, length)                                                                                \
        for (uint32_t slot = 0; slot < (array).count && codec->status == WARY_OK; slot++) {                            \
            if (wy_ids_used(&(ids), slot)) {                                                                           \
                wy_code_item(codec, columns, &(array).items[slot]);                                                    \
            }                                                                                                          \
        }                                                                                                              \
    } while (0)

static void code_level(Codec *codec, LevelState *level) {
    uint32_t slots = code_ids(codec, &level->occluder_ids);
    SIZE_FOR_READING(level->occluders, slots)
    for (uint32_t slot = 0; slot < level->occluders.count && codec->status == WARY_OK; slot++) {
        Occluder *occluder = &level->occluders.items[slot];
        if (wy_ids_used(&level->occluder_ids, slot)) {
            wy_code_item(codec, wy_occluder_columns, occluder);
            if (occluder->shape == WARY_SHAPE_MESH) {
                wy_code_mesh_of(codec, occluder);
            }
        }
    }
    CODE_SLOTS(level->zone_ids, level->zones, wy_zone_columns);
    if (codec->version > 1) {
        CODE_SLOTS(level->lamp_ids, level->lamps, wy_lamp_columns);
        CODE_SLOTS(level->link_ids, level->links, wy_link_columns);
        wy_code_item(codec, wy_ground_rules_columns, &level->ground_rules);
    }
}

void wy_code_state(Codec *codec, State *state, LevelState *level) {
    wy_code_item(codec, wy_globals_columns, &state->globals);
    code_actors(codec, state);
    CODE_ARRAY(state->reported.noises, wy_noise_columns);
    CODE_ARRAY(state->reported.reports, wy_report_columns);
    code_scents(codec, state);
    if (is_reading(codec)) {
        read_mail(codec, &state->mail);
        CODE_ARRAY(state->waiting, wy_waiting_columns);
    } else {
        write_mail(codec, &state->mail);
        write_waiting(codec, &state->waiting);
    }
    CODE_ARRAY(state->pending, wy_event_columns);
    if (codec->version > 1) {
        CODE_ARRAY(state->departed, wy_departed_columns);
        code_searches(codec, &state->searches);
        CODE_ARRAY(state->turns, wy_turn_columns);
    }
    code_level(codec, level);
}
