#include "actor/lists.h"

#include <string.h>

enum { FIRST_BYTES = 1024 };

// Precedes each list's items, so that the block can be walked.
typedef struct Header {
    uint8_t kind, slot;
    uint16_t item_size;
    uint32_t capacity; // in items
} Header;

static Header *header_of(const Shard *shard, uint32_t offset) {
    return (Header *)(shard->bytes + offset) - 1;
}

uint64_t wy_list_bytes(uint32_t count, size_t item_size) {
    return sizeof(Header) + ((uint64_t)count * item_size + 7) / 8 * 8;
}

bool wy_shard_reserve(const Allocator *allocator, Shard *shard, uint64_t capacity) {
    if (capacity <= shard->capacity) {
        return true;
    }
    unsigned char *bytes = capacity <= UINT32_MAX ? wy_allocate(allocator, capacity) : NULL;
    if (!bytes) {
        return false;
    }
    if (shard->used > 0) {
        memcpy(bytes, shard->bytes, shard->used);
    }
    wy_free(allocator, shard->bytes);
    shard->bytes = bytes;
    shard->capacity = (uint32_t)capacity;
    return true;
}

Shard *wy_shard_create(const Allocator *allocator) {
    Shard *shard = wy_allocate_zeroed(allocator, sizeof *shard);
    if (shard && !wy_shard_reserve(allocator, shard, FIRST_BYTES)) {
        wy_free(allocator, shard);
        return NULL;
    }
    return shard;
}

void wy_shard_destroy(const Allocator *allocator, Shard *shard) {
    wy_free(allocator, shard->bytes);
    wy_free(allocator, shard);
}

void wy_shard_clear(Shard *shard) {
    memset(shard->lists, 0, sizeof shard->lists);
    shard->used = 0;
}

void wy_shard_copy(Shard *to, const Shard *from) {
    memcpy(to->bytes, from->bytes, from->used);
    memcpy(to->lists, from->lists, sizeof to->lists);
    to->used = from->used;
}

// Slides the live lists together, and takes back the room that they no longer use.
static void compact(Shard *shard) {
    uint32_t kept = 0;
    for (uint32_t start = 0; start < shard->used;) {
        uint32_t offset = start + (uint32_t)sizeof(Header);
        Header header = *header_of(shard, offset);
        List *list = &shard->lists[header.kind][header.slot];
        start += (uint32_t)wy_list_bytes(header.capacity, header.item_size);
        if (list->offset == offset) {
            header.capacity = list->count;
            list->offset = kept + (uint32_t)sizeof header;
            memmove(shard->bytes + list->offset, shard->bytes + offset, (size_t)list->count * header.item_size);
            *header_of(shard, list->offset) = header;
            kept += (uint32_t)wy_list_bytes(header.capacity, header.item_size);
        }
    }
    shard->used = kept;
}

bool wy_shard_make_room(const Allocator *allocator, Shard *shard, uint64_t bytes) {
    if (shard->used + bytes <= shard->capacity) {
        return true;
    }
    compact(shard);
    // A block that stays nearly full would be compacted again and again.
    uint64_t needed = shard->used + bytes;
    return needed <= (uint64_t)shard->capacity * 3 / 4 || wy_shard_reserve(allocator, shard, 2 * needed);
}

static void *cut(Shard *shard, ListKind kind, uint32_t slot, uint32_t capacity, size_t item_size) {
    List *list = wy_shard_list(shard, kind, slot);
    list->offset = shard->used + (uint32_t)sizeof(Header);
    *header_of(shard, list->offset) =
        (Header){(uint8_t)kind, (uint8_t)(slot % SHARD_SLOTS), (uint16_t)item_size, capacity};
    shard->used += (uint32_t)wy_list_bytes(capacity, item_size);
    return wy_list_items(shard, list);
}

void *wy_list_replace(Shard *shard, ListKind kind, uint32_t slot, uint32_t count, size_t item_size) {
    *wy_shard_list(shard, kind, slot) = (List){.count = count};
    return count > 0 ? memset(cut(shard, kind, slot, count, item_size), 0, count * item_size) : shard->bytes;
}

bool wy_list_reserve(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size) {
    List *list = wy_shard_list(shard, kind, slot);
    if (list->offset && list->count < header_of(shard, list->offset)->capacity) {
        return true;
    }
    uint32_t capacity = list->count + list->count / 4 + 1;
    if (!wy_shard_make_room(allocator, shard, wy_list_bytes(capacity, item_size))) {
        return false;
    }
    const void *old = wy_list_items(shard, list);
    memcpy(cut(shard, kind, slot, capacity, item_size), old, list->count * item_size);
    return true;
}

void *wy_list_push(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size) {
    if (!wy_list_reserve(allocator, shard, kind, slot, item_size)) {
        return NULL;
    }
    List *list = wy_shard_list(shard, kind, slot);
    return memset((char *)wy_list_items(shard, list) + list->count++ * item_size, 0, item_size);
}

void wy_list_remove(Shard *shard, List *list, uint32_t index, size_t item_size) {
    char *item = (char *)wy_list_items(shard, list) + index * item_size;
    memmove(item, item + item_size, (--list->count - index) * item_size);
}
