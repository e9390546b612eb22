#include "mind/record.h"

#include <string.h>

const Meter wy_blank_meter = {.evidence_time = WARY_UNSET, .hold_until = WARY_UNSET, .sent_at = WARY_UNSET};
const Motion wy_blank_motion = {0};
const Hearsay wy_blank_hearsay = {0};

Entry *wy_append_entry(Record *record, const Entry *entry, double detail) {
    Entry *added = wy_entry_at(record, record->entry_count++);
    *added = *entry;
    if (record->parts & PART_DETAILS) {
        *wy_detail(added) = detail;
    }
    return added;
}

void wy_record_copy(Record *to, const Record *from, uint32_t more_parts, int32_t sense) {
    *to = *from;
    to->parts |= (uint8_t)more_parts;
    if (to->parts & PART_METER) {
        *(Meter *)wy_part(to, PART_METER) = *wy_meter_of(from);
    }
    if (to->parts & PART_MOTION) {
        *(Motion *)wy_part(to, PART_MOTION) = *wy_motion_of(from);
    }
    if (to->parts & PART_HEARSAY) {
        *(Hearsay *)wy_part(to, PART_HEARSAY) = *wy_hearsay_of(from);
    }
    if (to->parts & PART_PERCEIVED) {
        *(Perceived *)wy_part(to, PART_PERCEIVED) =
            from->parts & PART_PERCEIVED ? *(const Perceived *)wy_part(from, PART_PERCEIVED) : (Perceived){0};
    }
    to->entry_count = 0;
    uint32_t next = 0;
    for (; next < from->entry_count && wy_entry_at(from, next)->sense < sense; next++) {
        wy_append_entry(to, wy_entry_at(from, next), wy_detail_of(from, wy_entry_at(from, next)));
    }
    if (sense != NO_SENSE) {
        wy_append_entry(to, &(Entry){.sense = (uint16_t)sense}, 0);
    }
    for (; next < from->entry_count; next++) {
        wy_append_entry(to, wy_entry_at(from, next), wy_detail_of(from, wy_entry_at(from, next)));
    }
}

bool wy_record_fix(const Profile *profile, const Record *record, Fix *fix) {
    const Entry *entry = wy_locating_entry(profile, record);
    *fix = entry ? wy_entry_fix(&profile->senses[entry->sense], entry) : wy_hearsay_of(record)->fix;
    return entry || (record->flags & RECORD_TOLD);
}

double wy_perceived_value(const Record *record, wary_name attribute) {
    const Perceived *perceived = record->parts & PART_PERCEIVED ? wy_part(record, PART_PERCEIVED) : NULL;
    for (uint32_t i = 0; perceived && i < WARY_MAX_PERCEIVED_ATTRIBUTES; i++) {
        if (perceived->names[i] == attribute) {
            return perceived->values[i];
        }
    }
    return WARY_UNSET;
}

const Entry *wy_latest_sighting(const Profile *profile, const Record *record) {
    const Entry *latest = NULL;
    WY_EACH_ENTRY(entry, record) {
        if (profile->senses[entry->sense].sees && (entry->flags & ENTRY_PLACED) &&
            (!latest || entry->time > latest->time)) {
            latest = entry;
        }
    }
    return latest;
}

void wy_drop_stale_velocity(const Profile *profile, Record *record, double now) {
    if (profile->max_speed < WY_NEVER && (record->parts & PART_MOTION)) {
        const Entry *seen = wy_latest_sighting(profile, record);
        if (!seen || wy_reached(seen->time + VELOCITY_SECONDS, now)) {
            ((Motion *)wy_part(record, PART_MOTION))->velocity = (Vec3f){0, 0, 0};
        }
    }
}
