// What a team knows of each target.
#include "api/api.h"

// Each key names one record, by its observer's slot in `index` and its place in `second`. Those of one actor share
// `first`.
static bool list_records(const Scene *scene, wary_name team, SortKeys *keys) {
    static const uint64_t WITHOUT_ACTOR = (uint64_t)1 << 63;
    WY_EACH_USED(slot, &scene->actors->ids) {
        if (wy_body(scene, slot)->team != team || !wy_is_perceiving(wy_body(scene, slot))) {
            continue;
        }
        Mind mind = wy_mind_open(scene, slot, NULL);
        if (!WY_RESERVE_MORE(wy_allocator(scene), *keys, mind.records->count)) {
            return false;
        }
        for (uint32_t place = 0; place < mind.records->count; place++) {
            const Record *record = wy_record_at(&mind, place);
            if (wy_target_stands(scene, record->target)) {
                uint64_t order = wy_has_actor(record)
                                     ? wy_traits(scene, wy_id_slot(record->target))->serial & ~WITHOUT_ACTOR
                                     : WITHOUT_ACTOR | keys->count;
                keys->items[keys->count++] = (SortKey){order, place, slot};
            }
        }
    }
    wy_sort(keys->items, keys->count);
    return true;
}

static wary_record record_of(const Scene *scene, SortKey key) {
    Mind mind = wy_mind_open(scene, key.index, NULL);
    return wy_describe_record(&mind, wy_record_at(&mind, key.second));
}

// Ties go to the observer created first.
static bool places_better(const Scene *scene, const wary_record *a, const wary_record *b) {
    if (a->visible != b->visible || a->has_position != b->has_position) {
        return a->visible != b->visible ? a->visible : a->has_position;
    }
    if (a->position_time != b->position_time || a->uncertainty != b->uncertainty) {
        return a->position_time != b->position_time ? a->position_time > b->position_time
                                                    : a->uncertainty < b->uncertainty;
    }
    return wy_traits(scene, wy_id_slot(a->observer))->serial < wy_traits(scene, wy_id_slot(b->observer))->serial;
}

static wary_record merge(const Scene *scene, const SortKey *keys, uint32_t count) {
    wary_record best = record_of(scene, keys[0]), most = best;
    double found_empty = best.missing ? best.position_time : WARY_UNSET; // the latest position that anyone did
    for (uint32_t i = 1; i < count; i++) {
        wary_record record = record_of(scene, keys[i]);
        best = places_better(scene, &record, &best) ? record : best;
        most.awareness = wy_max(most.awareness, record.awareness);
        most.stage = record.stage > most.stage ? record.stage : most.stage;
        most.score = wy_max(most.score, record.score);
        most.evidence_time = wy_max(most.evidence_time, record.evidence_time);
        found_empty = record.missing ? wy_max(found_empty, record.position_time) : found_empty;
    }
    best.awareness = most.awareness;
    best.stage = most.stage;
    best.score = most.score;
    best.evidence_time = most.evidence_time;
    best.missing = !best.visible && found_empty >= best.position_time;
    return best;
}

wary_status wary_team_records(wary_world *world, wary_name team, wary_record *records, uint32_t stride,
                              uint32_t capacity, uint32_t *count) {
    Listing listing = {records, stride, capacity, count};
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    WY_TRY(wy_check_name(world, "team", team, false));
    WY_TRY(wy_listing_begin(world, &listing));
    SortKeys *keys = &world->keys;
    keys->count = 0;
    WY_TRY(wy_fits(world, list_records(&world->scene, team, keys)));
    for (uint32_t first = 0, end = 0; first < keys->count; first = end) {
        while (end < keys->count && keys->items[end].first == keys->items[first].first) {
            end++;
        }
        wary_record merged = merge(&world->scene, &keys->items[first], end - first);
        wy_listing_add(&listing, &merged, sizeof merged);
    }
    return WARY_OK;
}
