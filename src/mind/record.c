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
