#include "mind/record.h"

bool wy_record_fix(const Profile *profile, const Record *record, Fix *fix) {
    bool found = record->flags & RECORD_TOLD;
    *fix = record->told;
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        const Entry *entry = &record->entries[s];
        if (!(entry->flags & ENTRY_PLACED)) {
            continue;
        }
        Fix own = wy_entry_fix(&profile->senses[s], entry);
        if ((int32_t)s == profile->dominant && (entry->flags & ENTRY_CONTACT)) {
            *fix = own;
            return true;
        }
        if (!found || own.time > fix->time || (own.time == fix->time && own.uncertainty < fix->uncertainty)) {
            *fix = own;
            found = true;
        }
    }
    return found;
}
