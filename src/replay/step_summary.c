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

// A meter at 0 adds nothing, so it does not matter which records have one.
static uint32_t digest_meters(const wary_world *world) {
    const Actors *actors = &world->state.actors;
    double now = world->state.globals.now;
    uint64_t sum = 0;
    for (SlotRun run = {0}; wy_ids_next_run(&actors->ids, SHARD_SLOTS, &run);) {
        Shard *shard = wy_shard_of(actors, run.first);
        for (uint32_t slot = run.first; slot < run.end; slot++) {
            uint32_t count = wy_shard_list(shard, LIST_RECORDS, slot)->count;
            const RecordRef *refs = count > 0 ? wy_list_items(shard, LIST_RECORDS, slot) : NULL;
            for (uint32_t place = 0; place < count; place++) {
                const Record *record = wy_referred(shard, &refs[place]);
                uint64_t level = wy_double_bits(wy_meter_at(record, now));
                sum += (level ^ level >> 32) * (((record->target << ID_SLOT_BITS ^ slot) << 1) + 1);
            }
        }
    }
    return (uint32_t)wy_mix(sum);
}

StepSummary wy_sum_up_step(const wary_world *world, bool with_hash) {
    return (StepSummary){digest_events(world), digest_meters(world), with_hash, with_hash ? wary_world_hash(world) : 0};
}

void wy_pack_summary(Packer *packer, const StepSummary *summary) {
    wy_pack_u32(packer, summary->events);
    wy_pack_u32(packer, summary->meters);
    wy_pack_count(packer, summary->has_hash);
    if (summary->has_hash) {
        wy_pack_u64(packer, summary->hash);
    }
}

StepSummary wy_unpack_summary(Unpacker *unpacker) {
    StepSummary summary = {0};
    summary.events = wy_unpack_u32(unpacker);
    summary.meters = wy_unpack_u32(unpacker);
    summary.has_hash = wy_unpack_count(unpacker, 1) != 0;
    summary.hash = summary.has_hash ? wy_unpack_u64(unpacker) : 0;
    return summary;
}
