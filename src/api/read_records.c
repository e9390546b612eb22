// Reading what observers know.
#include "api/api.h"

wary_record wy_describe_record(const Mind *mind, const Record *record) {
    const Scene *scene = mind->scene;
    const Profile *profile = mind->profile;
    double now = scene->globals->now;
    uint64_t unanswered = scene->world->unanswered;
    wary_record result = {.observer = wy_actor_id(scene, mind->slot),
                          .target = record->target,
                          .told_by = wy_hearsay_of(record)->told_by,
                          .awareness = wy_meter_at(record, now),
                          .score = wy_perception_score(profile, record, now),
                          .evidence_time = wy_evidence_time(record, now),
                          .known = 1,
                          .stage = record->stage,
                          .relation = record->relation,
                          .visible = wy_is_visible(profile, record),
                          .tracked = (record->flags & RECORD_TRACKED) != 0,
                          .contacts = wy_senses_with(record, ENTRY_CONTACT),
                          .entries = wy_senses_with(record, ENTRY_HELD),
                          .hops = (int32_t)wy_hearsay_of(record)->hops,
                          .missing = (record->marks & MARK_MISSING) != 0};
    result.score = scene->world->unanswered == unanswered ? result.score : WARY_UNSET;
    Fix fix;
    if (wy_record_fix(profile, record, &fix)) {
        result.has_position = 1;
        result.position_time = fix.time;
        result.uncertainty = fix.uncertainty;
        wy_store(result.position, wy_to_host(scene, fix.position));
    }
    wy_store(result.velocity, wy_to_host(scene, wy_widen(wy_motion_of(record)->velocity)));
    wy_store(result.facing, wy_widen(wy_motion_of(record)->facing));
    return result;
}

// `record` is NULL if there is none.
static wary_status find_record(const wary_world *world, wary_id observer, wary_id target, Mind *mind,
                               const Record **record) {
    WY_TRY(wy_open(world, observer, mind));
    WY_TRY(wy_check_target(world, target));
    *record = wy_find_record(mind, target);
    return WARY_OK;
}

wary_status wary_record_get(const wary_world *world, wary_id observer, wary_id target, wary_record *record,
                            uint32_t size) {
    Mind mind;
    const Record *found;
    WY_TRY(find_record(world, observer, target, &mind, &found));
    WY_TRY(wy_need_items(world, record, size, 1, "record"));
    wary_record result = found ? wy_describe_record(&mind, found) : (wary_record){0};
    wy_export(record, size, &result, sizeof result);
    return WARY_OK;
}

static void list_record(const Listing *listing, const Mind *mind, const Record *record) {
    if (record && wy_target_stands(mind->scene, record->target)) {
        wary_record result = wy_describe_record(mind, record);
        wy_listing_add(listing, &result, sizeof result);
    }
}

wary_status wary_records_of(const wary_world *world, wary_id observer, wary_record *records, uint32_t stride,
                            uint32_t capacity, uint32_t *count) {
    Mind mind;
    Listing listing = {records, stride, capacity, count};
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_listing_begin(world, &listing));
    for (uint32_t i = 0; i < mind.records->count; i++) {
        list_record(&listing, &mind, wy_record_at(&mind, i));
    }
    return WARY_OK;
}

wary_status wary_records_about(const wary_world *world, wary_id target, wary_record *records, uint32_t stride,
                               uint32_t capacity, uint32_t *count) {
    Listing listing = {records, stride, capacity, count};
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_check_actor(world, "target", target));
    WY_TRY(wy_listing_begin(world, &listing));
    WY_EACH_USED(slot, &world->state.actors.ids) {
        if (wy_body(&world->scene, slot)->profile) {
            Mind mind = wy_mind_open(&world->scene, slot, NULL);
            list_record(&listing, &mind, wy_find_record(&mind, target));
        }
    }
    return WARY_OK;
}

wary_status wary_entry_get(const wary_world *world, wary_id observer, wary_id target, wary_name sense,
                           wary_entry *entry, uint32_t size) {
    Mind mind;
    const Record *record;
    const Sense *found;
    WY_TRY(find_record(world, observer, target, &mind, &record));
    WY_TRY(wy_find_sense(world, &mind, sense, &found));
    WY_TRY(wy_need_items(world, entry, size, 1, "entry"));
    wary_entry result = {0};
    const Entry *held = record ? wy_entry_with(record, found->index, ENTRY_HELD) : NULL;
    if (held) {
        double now = world->state.globals.now;
        result = (wary_entry){.time = held->time,
                              .strength = held->raw,
                              .score = wy_entry_score(found, held, now),
                              .distance = held->distance,
                              .contact_seconds = wy_contact_seconds(held, now),
                              .age = wy_entry_age(held, now),
                              .tag = held->tag,
                              .known = 1,
                              .in_contact = (held->flags & ENTRY_CONTACT) != 0,
                              .has_position = (held->flags & ENTRY_PLACED) != 0};
        wy_store(result.position, wy_to_host(&world->scene, held->position));
    }
    wy_export(entry, size, &result, sizeof result);
    return WARY_OK;
}

wary_status wary_record_predict(const wary_world *world, wary_id observer, wary_id target, double ahead, double limit,
                                double position[3], double *radius) {
    Mind mind;
    const Record *record;
    WY_TRY(find_record(world, observer, target, &mind, &record));
    WY_TRY(wy_check_number(world, "ahead", ahead, 0, BIG));
    WY_TRY(wy_check_number(world, "limit", limit, 0, WARY_UNLIMITED));
    WY_TRY(wy_need(world, position, "position"));
    Fix fix;
    if (!record || !wy_record_fix(mind.profile, record, &fix)) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "the observer knows no position of the target");
    }
    Vec3 way =
        wy_scale(wy_widen(wy_motion_of(record)->velocity), wy_min(world->state.globals.now + ahead - fix.time, limit));
    wy_store(position, wy_to_host(&world->scene, wy_add(fix.position, way)));
    if (radius) {
        *radius = fix.uncertainty + wy_length(way);
    }
    return WARY_OK;
}
