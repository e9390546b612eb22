#include "base/ids.h"

#include <string.h>

bool wy_ids_reserve(const Allocator *allocator, Ids *ids, uint32_t slots) {
    return WY_RESERVE(allocator, ids->generations, slots) && WY_RESERVE(allocator, ids->vacant, slots);
}

wary_id wy_ids_take(Ids *ids) {
    uint32_t slot = wy_ids_next(ids);
    if (ids->vacant.count > 0) {
        ids->vacant.count--;
    } else {
        ids->generations.items[ids->generations.count++] = 0;
    }
    ids->generations.items[slot]++;
    return wy_ids_at(ids, slot);
}

void wy_ids_release(Ids *ids, wary_id id) {
    uint32_t slot = wy_id_slot(id);
    // A slot whose generations have run out is retired, so that no id ever comes back.
    if (++ids->generations.items[slot] < (1U << ID_GENERATION_BITS)) {
        ids->vacant.items[ids->vacant.count++] = slot;
    }
}

static void copy_indices(Indices *to, const Indices *from) {
    to->count = from->count;
    if (from->count > 0) {
        memcpy(to->items, from->items, from->count * sizeof *from->items);
    }
}

void wy_ids_copy(Ids *to, const Ids *from) {
    copy_indices(&to->generations, &from->generations);
    copy_indices(&to->vacant, &from->vacant);
    to->kind = from->kind;
}

void wy_ids_free(const Allocator *allocator, Ids *ids) {
    WY_RELEASE(allocator, ids->generations);
    WY_RELEASE(allocator, ids->vacant);
}

uint32_t wary_unknown_number(wary_id id) {
    return wy_id_kind(id) == ID_UNKNOWN ? (uint32_t)id : 0;
}

wary_id wary_unknown_id(uint32_t number) {
    return number > 0 ? (wary_id)ID_UNKNOWN << ID_KIND_SHIFT | number : 0;
}
