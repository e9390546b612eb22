// The world's hash: the sum of a digest of each item and its place.
//
// What changes in a step is walked here, by the save's own columns. What may stand still for hours keeps a running
// total instead: ids, the level, scents, relations, and what the host has set on each actor (wy_digest_actor()).
// tests/core/hashing.c checks that every value in a save shows in the hash.
#include "api/api.h"
#include "base/digest.h"
#include "mind/prefetch.h"
#include "snapshot/column_tables.h"

typedef enum Part {
    HASHED_GLOBALS = LIST_KINDS, // an actor's lists go by their own kinds
    HASHED_BODY,
    HASHED_OBSERVER,
    HASHED_METER,
    HASHED_MOTION,
    HASHED_HEARSAY,
    HASHED_PERCEIVED,
    HASHED_ENTRY,
    HASHED_NOISE,
    HASHED_REPORT,
    HASHED_MESSAGE,
    HASHED_WAITING,
    HASHED_EVENT,
    HASHED_SEARCH,
    HASHED_SHEET,
    HASHED_SPOT,
    HASHED_TURN
} Part;

// Where an item is: what kind it is, whose, and which of that owner's.
static inline uint64_t place_of(uint32_t part, uint32_t slot, uint32_t index) {
    return ((uint64_t)part << ID_SLOT_BITS | slot) << 32 | index;
}

WY_INLINE uint64_t value_at(const void *item, const Column *column, uint32_t index) {
    Cell cell;
    uint32_t bytes = wy_column_bytes(column);
    memcpy(&cell, (const char *)item + column->offset + index * bytes, bytes);
    uint64_t value = bytes == 1 ? cell.u8 : bytes == 2 ? cell.u16 : bytes == 4 ? cell.u32 : cell.u64;
    return value & ~(uint64_t)column->derived_bits;
}

// `extra` is one more value of the item's.
WY_INLINE uint64_t digest_columns(const Names *names, const Column *columns, uint32_t count, const void *item,
                                  uint64_t place, uint64_t extra) {
    Digest digest = wy_digest_begin(DIGEST_WALKED);
    wy_digest_word(&digest, place);
    wy_digest_word(&digest, extra);
    WY_UNROLLED
    for (uint32_t c = 0; c < count; c++) {
        const Column *column = &columns[c];
        if (!wy_is_in_version(column, WARY_SAVE_VERSION) || (column->flags & COLUMN_UNHASHED)) {
            continue;
        }
        if (column->type == COLUMN_NAME) {
            wy_digest_name(&digest, names, (wary_name)value_at(item, column, 0));
            continue;
        }
        WY_UNROLLED
        for (uint32_t i = 0; i < column->count; i++) {
            wy_digest_word(&digest, value_at(item, column, i));
        }
    }
    return wy_digest_end(&digest);
}

// These expect `names` and `sum` to be at hand.
#define ADD_WITH(columns, item, place, extra)                                                                          \
    (sum += digest_columns(names, columns, WY_COUNT(columns) - 1, item, place, extra))
#define ADD(columns, item, place) ADD_WITH(columns, item, place, 0)
#define ADD_ALL(columns, items, count, part, slot)                                                                     \
    for (uint32_t i = 0; i < (count); i++) {                                                                           \
        ADD(columns, &(items)[i], place_of(part, slot, i));                                                            \
    }

static uint64_t digest_records(const Names *names, const Actors *actors, uint32_t slot) {
    uint64_t sum = 0;
    uint32_t count;
    const RecordRef *refs = wy_actor_list(actors, slot, LIST_RECORDS, &count);
    for (uint32_t place = 0; place < count; place++) {
        const Record *record = wy_referred(wy_shard_of(actors, slot), &refs[place]);
        ADD(wy_record_columns, record, place_of(LIST_RECORDS, slot, place));
        if (record->parts & PART_METER) {
            ADD(wy_meter_columns, wy_part(record, PART_METER), place_of(HASHED_METER, slot, place));
        }
        if (record->parts & PART_MOTION) {
            ADD(wy_motion_columns, wy_part(record, PART_MOTION), place_of(HASHED_MOTION, slot, place));
        }
        if (record->parts & PART_HEARSAY) {
            ADD(wy_hearsay_columns, wy_part(record, PART_HEARSAY), place_of(HASHED_HEARSAY, slot, place));
        }
        for (uint32_t i = 0; (record->parts & PART_PERCEIVED) && i < WARY_MAX_PERCEIVED_ATTRIBUTES; i++) {
            const Perceived *perceived = wy_part(record, PART_PERCEIVED);
            Attribute attribute = {.value = perceived->values[i], .name = perceived->names[i]};
            ADD_WITH(wy_perceived_columns, &attribute, place_of(HASHED_PERCEIVED, slot, place), i);
        }
        WY_EACH_ENTRY(entry, record) {
            ADD_WITH(wy_entry_columns, entry, place_of(HASHED_ENTRY, slot, place),
                     wy_sort_bits(wy_detail_of(record, entry)));
        }
    }
    return sum;
}

static uint64_t digest_mind(const Names *names, const Actors *actors, uint32_t slot) {
    uint64_t sum = digest_records(names, actors, slot);
    uint32_t count;
    const Choice *choices = wy_actor_list(actors, slot, LIST_CHOICES, &count);
    ADD_ALL(wy_choice_columns, choices, count, LIST_CHOICES, slot)
    const Latest *latest = wy_actor_list(actors, slot, LIST_LATEST, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (latest[i].relation) {
            ADD(wy_latest_columns, &latest[i], place_of(LIST_LATEST, slot, i));
        }
    }
    const Note *notes = wy_actor_list(actors, slot, LIST_NOTES, &count);
    ADD_ALL(wy_note_columns, notes, count, LIST_NOTES, slot)
    const Wariness *wariness = wy_actor_list(actors, slot, LIST_WARINESS, &count);
    ADD_ALL(wy_wariness_columns, wariness, count, LIST_WARINESS, slot)
    const Fact *facts = wy_actor_list(actors, slot, LIST_FACTS, &count);
    ADD_ALL(wy_fact_columns, facts, count, LIST_FACTS, slot)
    const Searcher *searcher = wy_actor_list(actors, slot, LIST_SEARCHER, &count);
    ADD_ALL(wy_searcher_columns, searcher, count, LIST_SEARCHER, slot)
    const Hold *holds = wy_actor_list(actors, slot, LIST_HOLDS, &count);
    ADD_ALL(wy_hold_columns, holds, count, LIST_HOLDS, slot)
    return sum;
}

static uint64_t digest_noises(const Names *names, const Actors *actors, uint32_t slot) {
    uint64_t sum = 0;
    uint32_t count;
    const Noise *noise = wy_actor_list(actors, slot, LIST_NOISE, &count);
    ADD_ALL(wy_noise_columns, noise, count, LIST_NOISE, slot)
    const NoiseOutcome *outcomes = wy_actor_list(actors, slot, LIST_OUTCOMES, &count);
    ADD_ALL(wy_outcome_columns, outcomes, count, LIST_OUTCOMES, slot)
    const StrayOutcome *strays = wy_actor_list(actors, slot, LIST_STRAY_OUTCOMES, &count);
    ADD_ALL(wy_stray_outcome_columns, strays, count, LIST_STRAY_OUTCOMES, slot)
    return sum;
}

// The records of an observer a few slots on, and the references to those of one further still.
WY_INLINE void prefetch_ahead(const Actors *actors, uint32_t slot, uint32_t end) {
    enum { RECORDS_AHEAD = 2, LISTS_AHEAD = 5 };
    Shard *shard = wy_shard_of(actors, slot);
    if (slot + LISTS_AHEAD < end) {
        wy_prefetch_refs(shard, slot + LISTS_AHEAD);
        uint32_t count;
        const RecordRef *refs = wy_actor_list(actors, slot + RECORDS_AHEAD, LIST_RECORDS, &count);
        for (uint32_t place = 0; place < count; place++) {
            wy_prefetch_record(shard->records.store.bytes + refs[place].offset);
        }
    }
}

static uint64_t digest_actors(const Scene *scene) {
    const Names *names = &scene->registry.names;
    const Actors *actors = scene->actors;
    uint64_t sum = actors->digest + wy_ids_digest(&actors->ids);
    for (SlotRun run = {0}; wy_ids_next_run(&actors->ids, SHARD_SLOTS, &run);) {
        for (uint32_t slot = run.first; slot < run.end; slot++) {
            const Body *body = wy_body(scene, slot);
            if (body->point_count == 0) {
                continue;
            }
            uint64_t profile = body->profile ? wy_name(names, wy_profile_of(scene, body)->name)->hash : 0;
            ADD_WITH(wy_body_columns, body, place_of(HASHED_BODY, slot, 0), profile);
            ADD(wy_observer_columns, &actors->observers.items[slot], place_of(HASHED_OBSERVER, slot, 0));
            sum += digest_noises(names, actors, slot);
            if (body->profile) {
                prefetch_ahead(actors, slot, run.end);
                sum += digest_mind(names, actors, slot);
            }
        }
    }
    return sum;
}

static uint64_t digest_mail(const Names *names, const Mail *mail) {
    uint64_t sum = 0;
    for (uint32_t i = 0, in_flight = 0; i < mail->messages.count; i++) {
        const Message *message = &mail->messages.items[i];
        if (message->recipient_count > 0) {
            Digest recipients = wy_digest_begin(DIGEST_WALKED);
            for (uint32_t r = 0; r < message->recipient_count; r++) {
                wy_digest_word(&recipients, mail->recipients.items[message->first_recipient + r]);
            }
            ADD_WITH(wy_message_columns, message, place_of(HASHED_MESSAGE, 0, in_flight++), recipients.sum);
        }
    }
    return sum;
}

static uint64_t digest_searches(const Names *names, const State *state) {
    uint64_t sum = 0;
    for (uint32_t index = 0; index < state->searches.count; index++) {
        const Search *search = &state->searches.all.items[index];
        ADD(wy_search_columns, search, place_of(HASHED_SEARCH, index, 0));
        ADD_ALL(wy_sheet_columns, search->sheets.items, search->sheets.count, HASHED_SHEET, index)
        ADD_ALL(wy_spot_columns, search->spots.items, search->spots.count, HASHED_SPOT, index)
    }
    ADD_ALL(wy_turn_columns, state->turns.items, state->turns.count, HASHED_TURN, 0)
    return sum;
}

// By name, so that the order in which the profiles were created does not show.
static uint64_t digest_ordinals(const Scene *scene) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        if (slot->next_ordinal > 0) {
            sum += wy_hash(wy_name(&scene->registry.names, slot->profile->name)->hash, slot->next_ordinal);
        }
    }
    return sum;
}

uint64_t wary_world_hash(const wary_world *world) {
    if (!world) {
        return 0;
    }
    const Scene *scene = &world->scene;
    const State *state = &world->state;
    const Names *names = &scene->registry.names;
    uint64_t sum = digest_actors(scene) + digest_mail(names, &state->mail) + digest_ordinals(scene) +
                   digest_searches(names, state) + state->reported.scents.totals.digest + wy_level_digest(scene->level);
    ADD(wy_globals_columns, &state->globals, place_of(HASHED_GLOBALS, 0, 0));
    ADD_ALL(wy_noise_columns, state->reported.noises.items, state->reported.noises.count, HASHED_NOISE, 0)
    ADD_ALL(wy_report_columns, state->reported.reports.items, state->reported.reports.count, HASHED_REPORT, 0)
    ADD_ALL(wy_event_columns, state->pending.items, state->pending.count, HASHED_EVENT, 0)
    for (uint32_t i = 0; i < state->waiting.count; i++) {
        ADD(wy_waiting_columns, &state->waiting.items[i], place_of(HASHED_WAITING, 0, 0));
    }
    return wy_mix(sum);
}
