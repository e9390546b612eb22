// An observer's records, as they are written and read.
#include "snapshot/codec.h"

// No record is shorter than this in a save.
enum { LEAST_RECORD_BYTES = 13 };

static const Column LEVEL_NOW[] = {{.name = "level", .type = COLUMN_F64, .count = 1, .max = 1}, END};

static const Column DETAIL[] = {{.name = "detail", .type = COLUMN_F64, .count = 1, .max = BIG}, END};

// Returns the meter's level at `now`. A save holds that too, since under a retuned profile it could not be worked out.
static double code_record(Codec *codec, Record *record, double now) {
    double level = codec->mode == CODEC_WRITE ? wy_meter_at(record, now) : 0;
    wy_code_item(codec, wy_record_columns, record);
    if (codec->status != WARY_OK) {
        return 0;
    }
    if (record->parts & PART_METER) {
        wy_code_item(codec, wy_meter_columns, wy_part(record, PART_METER));
        wy_code_item(codec, LEVEL_NOW, &level);
    }
    if (record->parts & PART_MOTION) {
        wy_code_item(codec, wy_motion_columns, wy_part(record, PART_MOTION));
    }
    if (record->parts & PART_HEARSAY) {
        wy_code_item(codec, wy_hearsay_columns, wy_part(record, PART_HEARSAY));
    }
    for (uint32_t i = 0; (record->parts & PART_PERCEIVED) && i < WARY_MAX_PERCEIVED_ATTRIBUTES; i++) {
        Perceived *perceived = wy_part(record, PART_PERCEIVED);
        Attribute attribute = {.value = perceived->values[i], .name = perceived->names[i]};
        wy_code_item(codec, wy_perceived_columns, &attribute);
        if (codec->mode == CODEC_READ) {
            perceived->values[i] = attribute.value;
            perceived->names[i] = attribute.name;
        }
    }
    WY_EACH_ENTRY(entry, record) {
        wy_code_item(codec, wy_entry_columns, entry);
        if (record->parts & PART_DETAILS) {
            wy_code_item(codec, DETAIL, wy_detail(entry));
        }
    }
    return level;
}

static bool is_sound(const Record *record, const Layout *layout, double now) {
    bool sound = wary_unknown_number(record->target) || (record->target && wy_has_actor(record));
    sound &= wy_is_one_relation(record->relation) && wy_meter_of(record)->since <= now;
    sound &= record->stage == WARY_UNAWARE || (record->parts & PART_METER);
    uint32_t least_sense = 0;
    WY_EACH_ENTRY(entry, record) {
        sound &= entry->sense >= least_sense && entry->sense < layout->sense_count;
        sound &= !(entry->flags & ENTRY_CAPPED) || (record->parts & PART_DETAILS);
        sound &= !(entry->flags & ENTRY_IN_GAP) || ((entry->flags & ENTRY_CONTACT) && entry->end <= now);
        sound &= !(entry->flags & ENTRY_EXAMINED) || entry->tag;
        least_sense = entry->sense + 1U;
    }
    return sound;
}

static void read_record(Codec *codec, const Mind *mind, const SavedProfile *profile, double now) {
    RecordRoom room = {0};
    Record *record = &room.record;
    double level = codec->version == 1 ? wy_read_version1_record(codec, record, profile->layout.sense_count, now)
                                       : code_record(codec, record, now);
    if (codec->status != WARY_OK || !wy_codec_expect(codec, is_sound(record, &profile->layout, now), "record")) {
        return;
    }
    // In version 1, a meter ran on at its old rate until the step after the observer's acuity changed.
    bool rate_is_lost = !profile->is_unchanged || (codec->version == 1 && (mind->observer->flags & OBSERVER_REVIEW));
    if (rate_is_lost && (record->parts & PART_METER)) {
        Meter *meter = wy_part(record, PART_METER);
        meter->level = level;
        meter->since = now;
        meter->rate = 0;
    }
    wy_codec_fits(codec, wy_make_room_for_records(wy_allocator(mind->scene), mind->shard, sizeof room) &&
                             wy_record_append(mind, record));
}

void wy_code_records(Codec *codec, State *state, uint32_t slot) {
    // Without a profile: when reading, the world's may differ from the one that the records were made for.
    Shard *shard = wy_shard_of(&state->actors, slot);
    Mind mind = {.scene = &codec->world->scene,
                 .observer = &state->actors.observers.items[slot],
                 .shard = shard,
                 .records = wy_shard_list(shard, LIST_RECORDS, slot),
                 .slot = slot};
    uint32_t profile = state->actors.bodies.items[slot].profile;
    uint32_t count = wy_code_count(codec, mind.records->count, profile ? WARY_MAX_RECORDS : 0, LEAST_RECORD_BYTES);
    for (uint32_t place = 0; place < count && codec->status == WARY_OK; place++) {
        if (codec->mode == CODEC_READ) {
            read_record(codec, &mind, &codec->profiles.items[profile - 1], state->globals.now);
        } else {
            code_record(codec, wy_record_at(&mind, place), state->globals.now);
        }
    }
}
