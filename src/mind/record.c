#include "mind/record.h"

#include <string.h>

const Meter wy_blank_meter = {.evidence_time = WARY_UNSET, .hold_until = WARY_UNSET, .sent_at = WARY_UNSET};
const Motion wy_blank_motion = {0};
const Hearsay wy_blank_hearsay = {0};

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
    const Entry *old = wy_entries(from), *end = old + from->entry_count;
    Entry *next = wy_entries(to);
    while (old < end && old->sense < sense) {
        *next++ = *old++;
    }
    if (sense != NO_SENSE) {
        *next++ = (Entry){.sense = (uint16_t)sense};
        to->entry_count++;
    }
    while (old < end) {
        *next++ = *old++;
    }
}

bool wy_record_fix(const Profile *profile, const Record *record, Fix *fix) {
    const Entry *entry = wy_locating_entry(profile, record);
    *fix = entry ? wy_entry_fix(&profile->senses[entry->sense], entry) : wy_hearsay_of(record)->fix;
    return entry || (record->flags & RECORD_TOLD);
}
