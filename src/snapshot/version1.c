// Where version 1 differs by more than columns. It lists every name once and refers to them by number, and its records
// have every part, an entry for every sense, and the meter's course.
#include "snapshot/codec.h"

void wy_read_version1_names(Codec *codec) {
    uint32_t count = wy_code_count(codec, 0, UINT32_MAX, 5);
    wy_codec_fits(codec, WY_RESERVE(wy_allocator(&codec->world->scene), codec->listed_names, count));
    while (codec->status == WARY_OK && codec->listed_names.count < count) {
        codec->listed_names.items[codec->listed_names.count++] =
            wy_read_saved_text(codec, wy_code_count(codec, 0, LONGEST_NAME, 1));
    }
}

// Only those that are used become names of the world's, since the list also holds those of actors long gone.
wary_name wy_read_version1_name(Codec *codec) {
    uint32_t number = (uint32_t)wy_code_word(codec, 0, 4);
    bool is_listed = number > 0 && wy_codec_expect(codec, number <= codec->listed_names.count, "name");
    return is_listed ? wy_intern_saved(codec, codec->listed_names.items[number - 1]) : 0;
}

enum { OLD_RECORD_SEEN = 16, OLD_ENTRY_USED = 1, OLD_ENTRY_DERIVED = ENTRY_COUNTS | 512 | 1024 };

typedef struct OldRecord {
    wary_id target;
    Meter meter;
    Motion motion;
    Hearsay hearsay;
    uint32_t flags;
    uint16_t stage, relation;
} OldRecord;

typedef struct OldEntry {
    Entry entry;
    double cap, detail;
    uint32_t flags;
} OldEntry;

// clang-format off
#define ITEM OldRecord
static const Column RECORD_COLUMNS[] = {
    {ID(target)}, {UNIT(meter.level)}, {TIME(meter.since)}, {SIGNED(meter.rate)}, {UNIT(meter.goal)},
    {DROPPED(wake, F64, 0, WY_NEVER, 1)}, {SETTING(meter.gain)}, {U32(flags, 127)}, {U16(stage, WARY_AWARE)},
    {COLUMN(relation, U16, 1, WARY_HOSTILE, WARY_FRIENDLY)}, {VELOCITY(motion.velocity)}, {DIRECTION(motion.facing)},
    {GUESS(hearsay.fix.position)}, {TIME(hearsay.fix.time)}, {AMOUNT(hearsay.fix.uncertainty)}, {ID(hearsay.told_by)},
    {TIME(meter.sent_at), OR_UNSET}, {TIME(meter.evidence_time), OR_UNSET}, {DEADLINE(meter.hold_until), OR_UNSET},
    {U32(hearsay.hops, UINT16_MAX)}, {NAME(hearsay.tag)}, END};
#undef ITEM

#define ITEM OldEntry
static const Column ENTRY_COLUMNS[] = {
    {U32(flags, 2047), .derived_bits = OLD_ENTRY_DERIVED}, {NAME(entry.tag)}, {COLUMN(entry.base, F64, 1, 0, 1e37)},
    {SIGNED(entry.raw)}, {COLUMN(entry.distance, F64, 1, 0, 1e10)}, {GUESS(entry.position)}, {TIME(entry.time)},
    {TIME(entry.start)}, {DEADLINE(entry.end)}, {UNIT(cap)}, {SETTING(detail)}, END};
#undef ITEM
// clang-format on

static uint8_t parts_in_use(const OldRecord *old) {
    const Meter *meter = &old->meter;
    bool has_meter = meter->gain > 0 || meter->level > 0 || old->stage > WARY_UNAWARE ||
                     meter->evidence_time != WARY_UNSET || meter->hold_until != WARY_UNSET ||
                     meter->sent_at != WARY_UNSET;
    bool has_hearsay = (old->flags & RECORD_TOLD) || old->hearsay.told_by || old->hearsay.hops > 0 || old->hearsay.tag;
    return (uint8_t)((has_meter ? PART_METER : 0) | (old->flags & OLD_RECORD_SEEN ? PART_MOTION : 0) |
                     (has_hearsay ? PART_HEARSAY : 0));
}

static void read_entries(Codec *codec, Record *record, uint32_t sense_count) {
    OldEntry entries[WARY_MAX_SENSES] = {0};
    for (OldEntry *old = entries; old < entries + sense_count; old++) {
        wy_code_item(codec, ENTRY_COLUMNS, old);
        bool has_detail = (old->flags & OLD_ENTRY_USED) && (old->cap < 1 || old->detail != 0);
        record->parts |= has_detail ? PART_DETAILS : 0;
    }
    for (OldEntry *old = entries; old < entries + sense_count; old++) {
        if (old->flags & OLD_ENTRY_USED) {
            old->entry.sense = (uint16_t)(old - entries);
            old->entry.flags = (uint16_t)((old->flags - OLD_ENTRY_USED) | (old->cap < 1 ? ENTRY_CAPPED : 0U));
            wy_append_entry(record, &old->entry, old->cap < 1 ? old->cap : old->detail);
        }
    }
}

double wy_read_version1_record(Codec *codec, Record *record, uint32_t sense_count, double now) {
    OldRecord old = {0};
    wy_code_item(codec, RECORD_COLUMNS, &old);
    wy_codec_expect(codec, wy_is_on_course(&old.meter), "meter");
    *record = (Record){.target = old.target,
                       .flags = (uint8_t)(old.flags & ~(uint32_t)(OLD_RECORD_SEEN | RECORD_RAMPING)),
                       .parts = parts_in_use(&old),
                       .stage = (uint8_t)old.stage,
                       .relation = (uint8_t)old.relation};
    if (record->parts & PART_METER) {
        *(Meter *)wy_part(record, PART_METER) = old.meter;
    }
    if (record->parts & PART_MOTION) {
        *(Motion *)wy_part(record, PART_MOTION) = old.motion;
    }
    if (record->parts & PART_HEARSAY) {
        *(Hearsay *)wy_part(record, PART_HEARSAY) = old.hearsay;
    }
    read_entries(codec, record, sense_count);
    return wy_level_at(&old.meter, now);
}
