// What a replay compares with the game after each step. The world's hash costs most of a step and changes from release
// to release, so it is taken only now and then; the events and the meters are cheap, and are what a game reacts to.
#include "base/digest.h"
#include "replay/format.h"

static uint32_t digest_events(const wary_world *world) {
    Digest digest = wy_digest_begin(DIGEST_WALKED);
    for (uint32_t i = 0; i < world->stepper.events.count; i++) {
        const wary_event *event = world->stepper.events.items[i];
        wy_digest_word(&digest, (uint64_t)event->type | (uint64_t)event->reason << 8 | (uint64_t)event->to_stage << 16 |
                                    (uint64_t)event->engage << 24);
        wy_digest_number(&digest, event->time);
        wy_digest_word(&digest, event->observer);
        wy_digest_word(&digest, event->target);
        wy_digest_word(&digest, event->other);
        wy_digest_name(&digest, &world->scene.registry.names, event->name);
        wy_digest_vector(&digest, wy_vec(event->position));
    }
    return (uint32_t)wy_digest_end(&digest);
}

enum { BATCH = 64, SLOTS_AHEAD = 16 };

// Records are listed and fetched a batch at a time before any is read, since in a large world each is a cache miss.
typedef struct Meters {
    const Record *records[BATCH];
    uint32_t slots[BATCH];
    uint32_t count;
    uint64_t sum;
} Meters;

// A meter at 0 adds nothing, so it does not matter which records have one.
static void add_meters(Meters *meters, double now) {
    for (uint32_t i = 0; i < meters->count; i++) {
        const Record *record = meters->records[i];
        uint64_t level = wy_double_bits(wy_level_without_branch(wy_meter_of(record), now));
        meters->sum += (level ^ level >> 32) * (((record->target << ID_SLOT_BITS ^ meters->slots[i]) << 1) + 1);
    }
    meters->count = 0;
}

static uint32_t digest_meters(const wary_world *world) {
    const Actors *actors = &world->state.actors;
    double now = world->state.globals.now;
    Meters meters;
    meters.sum = meters.count = 0;
    for (SlotRun run = {0}; wy_ids_next_run(&actors->ids, SHARD_SLOTS, &run);) {
        Shard *shard = wy_shard_of(actors, run.first);
        for (uint32_t slot = run.first; slot < run.end; slot++) {
            uint32_t ahead = slot + SLOTS_AHEAD < run.end ? slot + SLOTS_AHEAD : slot;
            WY_PREFETCH(wy_list_items(shard, LIST_RECORDS, ahead));
            uint32_t count;
            const RecordRef *refs = wy_actor_list(actors, slot, LIST_RECORDS, &count);
            for (uint32_t place = 0; place < count; place++) {
                const Record *record = wy_referred(shard, &refs[place]);
                WY_PREFETCH(record);
                WY_PREFETCH((const char *)record + sizeof *record + offsetof(Meter, goal));
                meters.records[meters.count] = record;
                meters.slots[meters.count++] = slot;
                if (meters.count == BATCH) {
                    add_meters(&meters, now);
                }
            }
        }
    }
    add_meters(&meters, now);
    return (uint32_t)wy_mix(meters.sum);
}

StepSummary wy_sum_up_step(const wary_world *world, bool with_hash) {
    return (StepSummary){0, digest_events(world), digest_meters(world), with_hash,
                         with_hash ? wary_world_hash(world) : 0};
}

void wy_pack_summary(Packer *packer, const StepSummary *summary) {
    wy_pack_number(packer, summary->dt);
    wy_pack_u32(packer, summary->events);
    wy_pack_u32(packer, summary->meters);
    wy_pack_count(packer, summary->has_hash);
    if (summary->has_hash) {
        wy_pack_u64(packer, summary->hash);
    }
}

StepSummary wy_unpack_summary(Unpacker *unpacker) {
    StepSummary summary = {.dt = wy_unpack_number(unpacker)};
    summary.events = wy_unpack_u32(unpacker);
    summary.meters = wy_unpack_u32(unpacker);
    summary.has_hash = wy_unpack_count(unpacker, 1) != 0;
    summary.hash = summary.has_hash ? wy_unpack_u64(unpacker) : 0;
    return summary;
}
