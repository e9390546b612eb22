#include "base/ids.h"

#include "base/digest.h"

enum { RETIRED = 1 << ID_GENERATION_BITS };

static uint32_t words_for(uint32_t slots) {
    return (slots + 63) / 64;
}

static uint64_t digest_of(DigestKind kind, uint32_t index, uint32_t value) {
    Digest digest = wy_digest_begin(kind);
    wy_digest_word(&digest, (uint64_t)index << 32 | value);
    return wy_digest_end(&digest);
}

bool wy_ids_reserve(const Allocator *allocator, Ids *ids, uint32_t slots) {
    return WY_RESERVE(allocator, ids->generations, slots) && WY_RESERVE(allocator, ids->vacant, slots) &&
           WY_RESERVE(allocator, ids->in_use, words_for(slots));
}

// Takes a vacant slot into use, or a used one out of it.
static void advance_generation(Ids *ids, uint32_t slot) {
    uint32_t generation = ++ids->generations.items[slot];
    ids->digest += digest_of(DIGEST_GENERATION, slot, generation) - digest_of(DIGEST_GENERATION, slot, generation - 1);
    ids->in_use.items[slot / 64] ^= (uint64_t)1 << slot % 64;
}

wary_id wy_ids_take(Ids *ids) {
    uint32_t slot = wy_ids_next(ids);
    if (ids->vacant.count > 0) {
        ids->digest -= digest_of(DIGEST_VACANCY, --ids->vacant.count, slot);
    } else {
        ids->generations.items[ids->generations.count++] = ids->first_generation;
        ids->digest += digest_of(DIGEST_GENERATION, slot, ids->first_generation);
        if (slot % 64 == 0) {
            ids->in_use.items[ids->in_use.count++] = 0;
        }
    }
    advance_generation(ids, slot);
    ids->used_count++;
    return wy_ids_at(ids, slot);
}

void wy_ids_release(Ids *ids, wary_id id) {
    uint32_t slot = wy_id_slot(id);
    advance_generation(ids, slot);
    ids->used_count--;
    // A slot whose generations have run out is retired, so that no id ever comes back.
    if (ids->generations.items[slot] < RETIRED) {
        ids->digest += digest_of(DIGEST_VACANCY, ids->vacant.count, slot);
        ids->vacant.items[ids->vacant.count++] = slot;
    }
}

// The index of the highest set bit; `bits` is not 0.
static uint32_t highest_bit(uint64_t bits) {
    uint32_t index = 0;
    for (uint32_t step = 32; step > 0; step /= 2) {
        index += bits >> (index + step) ? step : 0;
    }
    return index;
}

bool wy_ids_next_run(const Ids *ids, uint32_t span, SlotRun *run) {
    run->first = wy_ids_first_used(ids, run->end);
    if (run->first == ids->generations.count) {
        return false;
    }
    uint32_t word = run->first / 64;
    while ((word + 1) * 64 % span != 0 && word + 1 < ids->in_use.count && ids->in_use.items[word + 1]) {
        word++;
    }
    run->end = word * 64 + highest_bit(ids->in_use.items[word]) + 1;
    return true;
}

void wy_ids_rebuild(Ids *ids) {
    ids->digest = ids->used_count = 0;
    ids->in_use.count = words_for(ids->generations.count);
    for (uint32_t word = 0; word < ids->in_use.count; word++) {
        ids->in_use.items[word] = 0;
    }
    for (uint32_t slot = 0; slot < ids->generations.count; slot++) {
        ids->digest += digest_of(DIGEST_GENERATION, slot, ids->generations.items[slot]);
        ids->in_use.items[slot / 64] |= (uint64_t)wy_ids_used(ids, slot) << slot % 64;
        ids->used_count += wy_ids_used(ids, slot);
    }
    for (uint32_t i = 0; i < ids->vacant.count; i++) {
        ids->digest += digest_of(DIGEST_VACANCY, i, ids->vacant.items[i]);
    }
}

void wy_ids_trim(const Allocator *allocator, Ids *ids) {
    Indices *generations = &ids->generations;
    // A slot that has used up half of its generations stays, or every new slot would start that late.
    while (generations->count > 0 && !wy_ids_used(ids, generations->count - 1) &&
           generations->items[generations->count - 1] < RETIRED / 2) {
        uint32_t dropped = generations->items[--generations->count];
        ids->first_generation = dropped > ids->first_generation ? dropped : ids->first_generation;
    }
    ids->vacant.count = 0;
    for (uint32_t slot = generations->count; slot-- > 0;) {
        if (!wy_ids_used(ids, slot) && generations->items[slot] < RETIRED) {
            ids->vacant.items[ids->vacant.count++] = slot;
        }
    }
    wy_ids_rebuild(ids);
    WY_SHRINK(allocator, ids->generations);
    WY_SHRINK_TO(allocator, ids->vacant, generations->count);
    WY_SHRINK(allocator, ids->in_use);
}

void wy_ids_copy(Ids *to, const Ids *from) {
    WY_COPY(to->generations, from->generations);
    WY_COPY(to->vacant, from->vacant);
    WY_COPY(to->in_use, from->in_use);
    to->kind = from->kind;
    to->first_generation = from->first_generation;
    to->used_count = from->used_count;
    to->digest = from->digest;
}

void wy_ids_free(const Allocator *allocator, Ids *ids) {
    WY_RELEASE(allocator, ids->generations);
    WY_RELEASE(allocator, ids->vacant);
    WY_RELEASE(allocator, ids->in_use);
}

uint32_t wary_unknown_number(wary_id id) {
    return wy_id_kind(id) == ID_UNKNOWN ? (uint32_t)id : 0;
}

wary_id wary_unknown_id(uint32_t number) {
    return number > 0 ? (wary_id)ID_UNKNOWN << ID_KIND_SHIFT | number : 0;
}
