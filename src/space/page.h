// Putting what a tree gives in order, without allocating: a fixed number of entries at a time.
#ifndef WY_PAGE_H
#define WY_PAGE_H

#include "base/compiler.h"

#include <string.h>

enum { KEYS_PER_PAGE = 64 };

// The least distinct keys above `after`, in order. While a page comes back full, there may be another.
typedef struct Page {
    double keys[KEYS_PER_PAGE];
    uint32_t count;
    double after;
} Page;

static inline bool wy_page_is_full(const Page *page) {
    return page->count == KEYS_PER_PAGE;
}

static inline void wy_page_offer(Page *page, double key) {
    uint32_t place = page->count;
    while (place > 0 && page->keys[place - 1] > key) {
        place--;
    }
    if (key <= page->after || place == KEYS_PER_PAGE || (place > 0 && page->keys[place - 1] == key)) {
        return;
    }
    page->count += !wy_page_is_full(page);
    memmove(&page->keys[place + 1], &page->keys[place], (page->count - 1 - place) * sizeof key);
    page->keys[place] = key;
}

static inline void wy_open_page(Page *page) {
    page->count = 0;
    page->after = -1;
}

static inline bool wy_turn_page(Page *page) {
    if (!wy_page_is_full(page)) {
        return false;
    }
    page->after = page->keys[page->count - 1];
    page->count = 0;
    return true;
}

#endif
