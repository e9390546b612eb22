#include "base/sort.h"

enum { FEW = 16 };

static void swap(SortKey *a, SortKey *b) {
    SortKey kept = *a;
    *a = *b;
    *b = kept;
}

static void sift_down(SortKey *keys, uint32_t count, uint32_t parent) {
    for (uint32_t child = 2 * parent + 1; child < count; parent = child, child = 2 * child + 1) {
        if (child + 1 < count && wy_key_before(keys[child + 1], keys[child])) {
            child++;
        }
        if (!wy_key_before(keys[child], keys[parent])) {
            return;
        }
        swap(&keys[child], &keys[parent]);
    }
}

void wy_heap_push(SortKeys *heap, SortKey key) {
    uint32_t at = heap->count++;
    for (; at > 0 && wy_key_before(key, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = key;
}

SortKey wy_heap_pop(SortKeys *heap) {
    SortKey least = heap->items[0];
    heap->items[0] = heap->items[--heap->count];
    sift_down(heap->items, heap->count, 0);
    return least;
}

static void insertion_sort(SortKey *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        SortKey key = keys[i];
        uint32_t at = i;
        for (; at > 0 && wy_key_before(key, keys[at - 1]); at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

// Splits the keys about one of them, and returns the size of the lesser part, which is neither none nor all.
static uint32_t partition(SortKey *keys, uint32_t count) {
    // A scattered pivot, so that no ordinary pattern is a bad case.
    swap(&keys[0], &keys[(count * 0x9e3779b97f4a7c15U >> 32) % count]);
    SortKey pivot = keys[0];
    for (uint32_t low = 0, high = count - 1;; low++, high--) {
        while (wy_key_before(keys[low], pivot)) {
            low++;
        }
        while (wy_key_before(pivot, keys[high])) {
            high--;
        }
        if (low >= high) {
            return high + 1;
        }
        swap(&keys[low], &keys[high]);
    }
}

static bool is_sorted(const SortKey *keys, uint32_t count) {
    uint32_t sorted = 1;
    while (sorted < count && !wy_key_before(keys[sorted], keys[sorted - 1])) {
        sorted++;
    }
    return sorted >= count;
}

void wy_sort(SortKey *keys, uint32_t count) {
    if (count > FEW && is_sorted(keys, count)) {
        return;
    }
    while (count > FEW) {
        uint32_t split = partition(keys, count);
        // Recursing into the smaller part bounds the depth.
        if (split < count - split) {
            wy_sort(keys, split);
            keys += split;
            count -= split;
        } else {
            wy_sort(keys + split, count - split);
            count = split;
        }
    }
    insertion_sort(keys, count);
}

SortKey wy_select(SortKey *keys, uint32_t count, uint32_t place) {
    while (count > FEW) {
        uint32_t split = partition(keys, count);
        if (place < split) {
            count = split;
        } else {
            keys += split;
            count -= split;
            place -= split;
        }
    }
    insertion_sort(keys, count);
    return keys[place];
}

const SortKey *wy_sorted_find(const SortKeys *keys, uint64_t first) {
    uint32_t low = 0;
    for (uint32_t high = keys->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (keys->items[middle].first < first) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < keys->count && keys->items[low].first == first ? &keys->items[low] : NULL;
}
