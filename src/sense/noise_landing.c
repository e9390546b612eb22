// Putting a noise into a mind: repeats add nothing, and with `loudest` a quieter noise never hides a louder one.
#include "sense/hearing.h"

// Whether an earlier noise is louder than the stimulus, and recent enough to stay in its place.
static bool drowns(const Mind *mind, const Stimulus *stimulus, double raw, wary_name tag, double time, double now) {
    const Sense *sense = &mind->profile->senses[stimulus->sense];
    const Names *names = &mind->scene->registry.names;
    return (time == now || !wy_reached(time + sense->def.duration, now)) &&
           raw * wy_tag_weight(names, sense, tag) > stimulus->raw * wy_tag_weight(names, sense, stimulus->tag);
}

// Gives an entry the louder noise's values again. The quieter one has extended the contact, and added its gain.
static void put_back(const Mind *mind, Record *record, Entry louder, double detail, double now) {
    enum { OF_THE_NOISE = ENTRY_MUTED | ENTRY_CAPPED };
    Entry *entry = wy_entry(record, louder.sense);
    louder.flags = (uint16_t)((louder.flags & (OF_THE_NOISE | ENTRY_PENDING)) | (entry->flags & ~OF_THE_NOISE));
    louder.end = entry->end;
    *entry = louder;
    if (record->parts & PART_DETAILS) {
        *wy_detail(entry) = detail;
    }
    wy_plan(mind, record, now);
}

// The notes of one source and tag add up to the score that has counted within `repeat_window`.
static void land_or_repeat(const Mind *mind, Record *record, Stimulus heard, double now) {
    const Sense *sense = &mind->profile->senses[heard.sense];
    Note note = {.kind = NOTE_NOISE,
                 .sense = sense->name,
                 .source = record->target,
                 .tag = heard.tag,
                 .until = now + sense->def.repeat_window,
                 .amount = 1};
    double counted = wy_notes_sum(mind, note, now);
    bool is_louder = false;
    if (sense->def.loudest) {
        const Names *names = &mind->scene->registry.names;
        double score = wy_min(wy_tagged_score(names, sense, heard.raw, heard.distance, heard.tag), BIG);
        is_louder = counted > 0 && wy_above(score, counted);
        note.amount = score - counted;
    }
    // Only an instant gain that counts at once has been added already, and must not be added whole again.
    bool tops_up = is_louder && sense->def.mode == WARY_MODE_INSTANT && !sense->def.contact_curve;
    heard.muted = counted > 0 && (!is_louder || tops_up);
    if (!wy_land(mind, record, &heard, now) || (counted > 0 && !is_louder)) {
        return;
    }
    if (tops_up && sense->def.scale_gain) {
        record = wy_find_record(mind, note.source);
        const Entry *entry = wy_entry(record, heard.sense);
        wy_top_up(mind, record, entry, wy_timed_score(sense, entry, note.amount, now), now);
    }
    if (sense->def.repeat_window > 0) {
        wy_note_add(mind, note, now);
    }
}

void wy_land_noise(const Mind *mind, const Stimulus *stimulus, double now) {
    Record *record = wy_record_for_report(mind, stimulus, CLAIM_SENSED, now);
    if (!record) {
        return;
    }
    if (!mind->profile->senses[stimulus->sense].def.loudest) {
        land_or_repeat(mind, record, *stimulus, now);
        return;
    }
    wary_id target = record->target;
    const Entry *open = wy_entry_with(record, stimulus->sense, ENTRY_CONTACT);
    Entry earlier = open ? *open : (Entry){0};
    double detail = open ? wy_detail_of(record, open) : 0;
    Latest latest = wy_latest(mind)[stimulus->sense];
    land_or_repeat(mind, record, *stimulus, now);
    if (drowns(mind, stimulus, earlier.raw, earlier.tag, earlier.time, now)) {
        put_back(mind, wy_find_record(mind, target), earlier, detail, now);
    }
    if (drowns(mind, stimulus, latest.raw, latest.tag, latest.time, now)) {
        wy_latest(mind)[stimulus->sense] = latest;
    }
}
