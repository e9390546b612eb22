// The memory of searches.
#include "search/search.h"

// Gives a search the values of another, and keeps its own arrays.
static void take_values(Search *to, const Search *from) {
    Search own = *to;
    *to = *from;
    to->sheets = own.sheets;
    to->spots = own.spots;
}

static bool make_room(const Allocator *allocator, Searches *searches, uint32_t count) {
    bool fits = WY_RESERVE(allocator, searches->all, count);
    while (fits && searches->all.count < count) {
        searches->all.items[searches->all.count++] = (Search){0};
    }
    return fits;
}

Search *wy_add_search(const Allocator *allocator, Searches *searches) {
    if (!make_room(allocator, searches, searches->count + 1)) {
        return NULL;
    }
    Search *search = &searches->all.items[searches->count++];
    take_values(search, &(Search){0});
    search->sheets.count = search->spots.count = 0;
    return search;
}

void wy_remove_search(Searches *searches, const Actors *actors, Search *search) {
    Search ended = *search, *last = &searches->all.items[--searches->count];
    *search = *last;
    *last = ended;
    for (uint32_t i = 0; i < search->member_count; i++) {
        wy_searcher_of(actors, wy_id_slot(search->members[i]))->search = (uint32_t)(search - searches->all.items) + 1;
    }
}

bool wy_searches_reserve(const Allocator *allocator, Searches *to, const Searches *from) {
    bool fits = make_room(allocator, to, from->count);
    for (uint32_t i = 0; fits && i < from->count; i++) {
        fits = WY_RESERVE(allocator, to->all.items[i].sheets, from->all.items[i].sheets.count) &&
               WY_RESERVE(allocator, to->all.items[i].spots, from->all.items[i].spots.count);
    }
    return fits;
}

void wy_searches_copy(Searches *to, const Searches *from) {
    to->count = from->count;
    for (uint32_t i = 0; i < from->count; i++) {
        take_values(&to->all.items[i], &from->all.items[i]);
        WY_COPY(to->all.items[i].sheets, from->all.items[i].sheets);
        WY_COPY(to->all.items[i].spots, from->all.items[i].spots);
    }
}

void wy_searches_trim(const Allocator *allocator, Searches *searches) {
    for (; searches->all.count > searches->count; searches->all.count--) {
        WY_RELEASE(allocator, searches->all.items[searches->all.count - 1].sheets);
        WY_RELEASE(allocator, searches->all.items[searches->all.count - 1].spots);
    }
    WY_SHRINK(allocator, searches->all);
}

void wy_searches_free(const Allocator *allocator, Searches *searches) {
    searches->count = 0;
    wy_searches_trim(allocator, searches);
    WY_RELEASE(allocator, searches->all);
}
