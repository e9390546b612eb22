// Only neighbours in time are ever paired, so a rise that one run lacks cannot shift the pairs that follow it.
#include "scenario/compare_rises.h"

#include "file/number.h"
#include "file/text.h"

#include <string.h>

// In seconds: what counts as no difference, and as near enough to pair two rises that have nothing else in common.
static const double SAME_TIME = 0.005;
static const double NEAR_TIME = 2;

// What shows two rises to be the same one, from the surest sign to the weakest.
typedef enum Likeness { SAME_STEP, OVERLAPPING, SAME_EPISODE } Likeness;

Dealings *wy_dealings_of(Comparison *comparison, const char *observer, const char *target) {
    // A name may hold any character, so the key starts with a length in place of a separator.
    char key[2 * WARY_MESSAGE_BYTES];
    TextBuffer buffer = WY_TEXT_BUFFER(key);
    wy_put_format(&buffer, "%u ", (unsigned)strlen(observer));
    wy_put(&buffer, observer);
    wy_put(&buffer, target);
    uint32_t number = wy_string_map_get(&comparison->numbers_by_names, key);
    if (number) {
        return &comparison->dealings.items[number - 1];
    }
    Arena *arena = &comparison->arena;
    Dealings added = {.observer = wy_arena_copy(arena, observer, strlen(observer)),
                      .target = wy_arena_copy(arena, target, strlen(target))};
    const char *kept = wy_arena_copy(arena, key, strlen(key));
    if (!added.observer || !added.target || !kept || !WY_RESERVE_MORE(&arena->allocator, comparison->dealings, 1) ||
        !wy_string_map_set(&arena->allocator, &comparison->numbers_by_names, kept, comparison->dealings.count + 1)) {
        return NULL;
    }
    comparison->dealings.items[comparison->dealings.count] = added;
    return &comparison->dealings.items[comparison->dealings.count++];
}

static Rise *rise_numbered(const Comparison *comparison, uint32_t number) {
    return number ? &comparison->rises.items[number - 1] : NULL;
}

static bool in_same_step(const Rise *a, const Rise *b) {
    return a->step == b->step && a->stretch == b->stretch;
}

bool wy_add_rise(Comparison *comparison, Dealings *dealings, Rise rise) {
    rise.stretch = comparison->stretch;
    rise.dealings = (uint32_t)(dealings - comparison->dealings.items);
    rise.episode = dealings->episode;
    rise.previous = dealings->latest[rise.stage];
    // A rollback of a single step cannot be told from a pause, except that it gives the same rise again.
    for (const Rise *earlier = rise_numbered(comparison, rise.previous); earlier && in_same_step(earlier, &rise);
         earlier = rise_numbered(comparison, earlier->previous)) {
        if (earlier->run == rise.run) {
            return true;
        }
    }
    Rise *slot = WY_PUSH(&comparison->arena.allocator, comparison->rises);
    if (slot) {
        *slot = rise;
        dealings->latest[rise.stage] = comparison->rises.count;
    }
    return slot != NULL;
}

void wy_undo_rises(Comparison *comparison, uint64_t step) {
    const Rise *last;
    while ((last = rise_numbered(comparison, comparison->rises.count)) != NULL &&
           last->stretch == comparison->stretch && last->step >= step) {
        comparison->dealings.items[last->dealings].latest[last->stage] = last->previous;
        comparison->rises.count--;
    }
}

static bool are_alike(const Rise *first, const Rise *second, Likeness likeness) {
    if (first->run == second->run || first->partner || second->partner || first->stretch != second->stretch) {
        return false;
    }
    switch (likeness) {
    case SAME_STEP:
        return in_same_step(first, second);
    case OVERLAPPING:
        return second->shared;
    default:
        return !first->shared &&
               (second->time - first->time <= NEAR_TIME || (first->episode == second->episode && !first->unknown));
    }
}

static void pair_up(Comparison *comparison, Likeness likeness) {
    for (uint32_t number = 1; number <= comparison->rises.count; number++) {
        Rise *second = rise_numbered(comparison, number);
        Rise *first = rise_numbered(comparison, second->previous);
        if (first && are_alike(first, second, likeness)) {
            first->partner = number;
            second->partner = second->previous;
        }
    }
}

// A pair is reported by the first of its two. A stage that was only ever jumped past would repeat the one above it.
static bool is_change(const Comparison *comparison, const Rise *rise) {
    const Rise *partner = rise_numbered(comparison, rise->partner);
    return partner
               ? partner > rise && fabs(partner->time - rise->time) >= SAME_TIME && !(rise->passed && partner->passed)
               : !rise->passed;
}

bool wy_find_changes(Comparison *comparison) {
    pair_up(comparison, SAME_STEP);
    pair_up(comparison, OVERLAPPING);
    pair_up(comparison, SAME_EPISODE);
    if (!WY_RESERVE(&comparison->arena.allocator, comparison->changes, comparison->rises.count)) {
        return false;
    }
    for (uint32_t i = 0; i < comparison->rises.count; i++) {
        if (is_change(comparison, &comparison->rises.items[i])) {
            comparison->changes.items[comparison->changes.count++] = i;
        }
    }
    return true;
}

static void put_change(TextBuffer *text, const Rise *rise, const wary_change *change) {
    const char *stage = wary_stage_name(rise->stage);
    if (rise->partner) {
        double seconds = fabs(change->after - change->before);
        double scale = seconds < 0.1 ? 100 : 10;
        wy_put_format(text, "%s %s s %s", stage, wy_rounded_text(floor(seconds * scale + 0.5) / scale).text,
                      change->after > change->before ? "later" : "sooner");
    } else if (rise->run == RUN_BEFORE) {
        wy_put_format(text, "%s %s", rise->shared ? "already" : "never", stage);
    } else {
        wy_put_format(text, rise->shared ? "%s again" : "now %s", stage);
    }
}

wary_change wy_change_at(const Comparison *comparison, uint32_t index) {
    const Rise *rise = &comparison->rises.items[comparison->changes.items[index]];
    const Rise *partner = rise_numbered(comparison, rise->partner);
    const Rise *before = rise->run == RUN_BEFORE ? rise : partner;
    const Rise *after = rise->run == RUN_AFTER ? rise : partner;
    const Dealings *dealings = &comparison->dealings.items[rise->dealings];
    wary_change change = {
        .before = before ? before->time : WARY_UNSET, .after = after ? after->time : WARY_UNSET, .stage = rise->stage};
    TextBuffer observer = WY_TEXT_BUFFER(change.observer);
    TextBuffer target = WY_TEXT_BUFFER(change.target);
    TextBuffer text = WY_TEXT_BUFFER(change.text);
    wy_put(&observer, dealings->observer);
    if (rise->unknown) {
        wy_put_format(&target, "?%u", (unsigned)(before ? before : rise)->unknown);
    } else {
        wy_put(&target, dealings->target);
    }
    put_change(&text, rise, &change);
    return change;
}

void wy_release_comparison(Comparison *comparison) {
    Allocator allocator = comparison->arena.allocator;
    wy_string_map_release(&allocator, &comparison->numbers_by_names);
    WY_RELEASE(&allocator, comparison->dealings);
    WY_RELEASE(&allocator, comparison->rises);
    WY_RELEASE(&allocator, comparison->changes);
    wy_arena_release(&comparison->arena);
    *comparison = (Comparison){0};
}
