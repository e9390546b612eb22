// The awareness meter. It is worked out from one turning point to the next (a contact ending, a delay running out, a
// cap or threshold reached) and never step by step, which is why the tick rate cannot change it.
#include "mind/contact.h"

// A sum of gains that should land on a threshold may miss it by this much.
static const double ROUNDING = 1e-9;

// A stretch of a contact curve is followed in this many straight pieces, or in steps if those are shorter.
enum { RAMP_PIECES = 32, BISECTIONS = 48 };

// What a record's contacts do to its meter, from now until `until`.
typedef struct Pull {
    bool counts;
    bool ramping;
    double until;
    uint32_t driver_count;
    struct {
        double drive, cap;
        uint32_t sense;
    } drivers[WARY_MAX_SENSES];
} Pull;

uint32_t wy_stage_for(const Awareness *awareness, double value) {
    uint32_t stage = WARY_UNAWARE;
    while (stage < WARY_AWARE && value > 0 &&
           (awareness->two_stage || value >= awareness->thresholds[stage + 1] - ROUNDING)) {
        stage++;
    }
    return stage;
}

static void request_sending(const Mind *mind, Record *record, double now) {
    if (record->hops < (uint32_t)mind->profile->def.relay->hops) {
        record->flags |= RECORD_SEND;
        record->sent_at = now;
    }
}

void wy_set_stage(const Mind *mind, Record *record, double now, uint32_t stage) {
    const wary_relay_def *relay = mind->profile->def.relay;
    if (relay && record->stage < relay->stage && stage >= (uint32_t)relay->stage) {
        request_sending(mind, record, now);
    }
    while (record->stage != stage) {
        wary_event *event = wy_emit(mind, WARY_EVENT_STAGE, now, record->target);
        event->from_stage = record->stage;
        event->to_stage =
            mind->profile->awareness.two_stage ? (int32_t)stage : record->stage + (stage > record->stage ? 1 : -1);
        record->stage = (uint16_t)event->to_stage;
    }
}

static double exit_level(const Awareness *awareness, uint32_t stage) {
    return awareness->thresholds[stage] - awareness->hysteresis;
}

static void update_stage(const Mind *mind, Record *record, double now) {
    const Awareness *awareness = &mind->profile->awareness;
    uint32_t entered = wy_stage_for(awareness, record->meter);
    uint32_t stage = record->stage;
    while (stage > entered && (record->meter <= 0 || record->meter < exit_level(awareness, stage) - ROUNDING)) {
        stage--;
    }
    stage = stage > entered ? stage : entered;
    if (stage != record->stage) {
        wy_set_stage(mind, record, now, stage);
    }
}

static bool scores_enough(const Sense *sense, const Entry *entry, double when) {
    return wy_entry_score(sense, entry, when) > sense->most_idle_score;
}

// When the present piece of a contact curve ends: at a key, where the contact starts or stops counting, or sooner.
static double ramp_end(const Mind *mind, const Sense *sense, const Entry *entry, double now, Pull *pull) {
    const wary_curve_def *curve = sense->def.contact_curve;
    uint32_t reached = wy_keys_reached(curve, now - entry->start);
    const double *next = curve->keys + 2 * reached;
    double end = wy_max(entry->start + next[0], now + 2 * WY_INSTANT);
    if (reached == 0 || curve->interpolation == WARY_CURVE_STEP || next[1] == next[-1]) {
        return end;
    }
    pull->ramping = true;
    end = wy_min(end, wy_min(entry->end, now + wy_max((next[0] - next[-2]) / RAMP_PIECES, 4 * WY_INSTANT)));
    if (!wy_reached(mind->scene->span.end, now)) {
        end = wy_min(end, mind->scene->span.end);
    }
    double early = now + 2 * WY_INSTANT;
    bool counts = scores_enough(sense, entry, early);
    if (early < end && counts != scores_enough(sense, entry, end)) {
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (early + end) / 2;
            *(scores_enough(sense, entry, middle) == counts ? &early : &end) = middle;
        }
    }
    return end;
}

// The next moment at which an entry ends, expires or turns a corner of its contact curve.
static void find_turning_point(const Mind *mind, const Record *record, double now, Pull *pull) {
    pull->until = WY_NEVER;
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        const Sense *sense = &mind->profile->senses[s];
        const Entry *entry = &record->entries[s];
        if (entry->flags & ENTRY_CONTACT) {
            pull->until = wy_min(pull->until, entry->end);
            if (wy_curve_is_moving(sense->def.contact_curve, now - entry->start)) {
                pull->until = wy_min(pull->until, ramp_end(mind, sense, entry, now, pull));
            }
        } else if (entry->flags & ENTRY_HELD) {
            pull->until = wy_min(pull->until, entry->end + sense->def.memory);
        }
    }
}

static void add_instant_gain(const Mind *mind, Record *record, const Sense *sense, Entry *entry, double now) {
    double gain = entry->flags & ENTRY_EVIDENCE ? entry->detail : sense->def.awareness_gain;
    gain *= mind->observer->acuity * record->gain * (sense->def.scale_gain ? wy_entry_score(sense, entry, now) : 1);
    record->meter = wy_max(record->meter, wy_min(record->meter + gain, wy_min(entry->cap, sense->def.max_awareness)));
    entry->flags &= ~(uint32_t)ENTRY_PENDING;
}

// Finds the contacts that count, adds their instant gains, and lists those that drive the meter.
static void weigh_contacts(const Mind *mind, Record *record, double now, Pull *pull) {
    // Over a straight piece, the score at the middle is the mean.
    double middle = pull->ramping ? (now + pull->until) / 2 : now;
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        const Sense *sense = &mind->profile->senses[s];
        Entry *entry = &record->entries[s];
        entry->flags &= ~(uint32_t)(ENTRY_COUNTS | ENTRY_STEADY | ENTRY_DRIVES);
        if (!(entry->flags & ENTRY_CONTACT)) {
            continue;
        }
        int32_t mode = entry->flags & ENTRY_EVIDENCE ? WARY_MODE_INSTANT : sense->def.mode;
        double score = wy_entry_score(sense, entry, middle);
        bool can_count = mode != WARY_MODE_NONE && record->gain > 0;
        if (!can_count || score <= sense->most_idle_score) {
            entry->flags |= can_count ? 0U : ENTRY_STEADY;
            continue;
        }
        pull->counts = true;
        entry->flags |= ENTRY_COUNTS | ENTRY_COUNTED;
        if (entry->flags & ENTRY_PENDING) {
            add_instant_gain(mind, record, sense, entry, now);
        } else if (mode == WARY_MODE_CONTINUOUS && !(entry->flags & ENTRY_MUTED)) {
            pull->drivers[pull->driver_count].sense = s;
            pull->drivers[pull->driver_count].drive = score * sense->def.awareness_weight;
            pull->drivers[pull->driver_count++].cap = wy_min(entry->cap, sense->def.max_awareness);
        }
    }
}

// What the contacts add in a second, just above `level` or just below it.
static double inflow(const Mind *mind, const Record *record, const Pull *pull, double level, bool below) {
    double drive = 0;
    bool driven = false;
    for (uint32_t i = 0; i < pull->driver_count; i++) {
        if (below ? pull->drivers[i].cap >= level : pull->drivers[i].cap > level) {
            drive = wy_combine(mind->profile, drive, pull->drivers[i].drive);
            driven = true;
        }
    }
    double gain = mind->profile->awareness.gain * mind->observer->acuity * record->gain;
    return driven ? gain * wy_normalize_total(mind->profile, drive) : 0;
}

static void plan_rise(const Awareness *awareness, Record *record, const Pull *pull, double rate) {
    record->rate = rate;
    record->goal = record->stage < WARY_AWARE ? awareness->thresholds[record->stage + 1] : 1;
    for (uint32_t i = 0; i < pull->driver_count; i++) {
        if (pull->drivers[i].cap > record->meter) {
            record->goal = wy_min(record->goal, pull->drivers[i].cap);
        }
    }
}

static void plan_fall(const Mind *mind, Record *record, const Pull *pull, double rate) {
    const Awareness *awareness = &mind->profile->awareness;
    double goal = 0;
    if (record->stage > WARY_UNAWARE) {
        goal = exit_level(awareness, record->stage);
        // A bucket that would rise again below the stage rests on its edge. Otherwise the stage is left just past it.
        bool rests = awareness->bucket && inflow(mind, record, pull, goal, true) > awareness->decay[record->stage - 1];
        goal -= rests ? 0 : wy_clamp(-rate * 4 * WY_INSTANT, 4 * ROUNDING, 1e-5);
    }
    for (uint32_t i = 0; i < pull->driver_count; i++) {
        goal = pull->drivers[i].cap < record->meter ? wy_max(goal, pull->drivers[i].cap) : goal;
    }
    record->goal = wy_clamp(goal, 0, record->meter);
    record->rate = record->goal < record->meter ? rate : 0;
}

static void plan_slope(const Mind *mind, Record *record, const Pull *pull, double now) {
    const Awareness *awareness = &mind->profile->awareness;
    double rise = inflow(mind, record, pull, record->meter, false) - awareness->leak[record->stage];
    if (rise > 0) {
        plan_rise(awareness, record, pull, rise);
        return;
    }
    bool holds = !awareness->bucket && (pull->counts || !wy_reached(record->hold_until, now));
    double fall = holds ? 0 : inflow(mind, record, pull, record->meter, true) - awareness->decay[record->stage];
    if (fall < 0) {
        plan_fall(mind, record, pull, fall);
    }
}

// The next repeat of an automatic relay, asking for it if it is due.
static double plan_repeat(const Mind *mind, Record *record, double now) {
    const wary_relay_def *relay = mind->profile->def.relay;
    if (!relay || relay->repeat == 0 || relay->hops == 0 || record->stage < relay->stage) {
        return WY_NEVER;
    }
    // The floor keeps a tiny period, a step of days, or catching up with one that was missed, from sending without end.
    const Span *span = &mind->scene->span;
    double period = wy_max(relay->repeat, wy_max(0.001, (span->end - wy_min(span->start, now)) / 4096));
    if (wy_reached(record->sent_at + period, now)) {
        request_sending(mind, record, now);
    }
    return record->sent_at + period;
}

static void note_evidence(const Mind *mind, Record *record, double now) {
    record->evidence_time = now;
    record->hold_until = now + wy_hold_seconds(&mind->profile->awareness, record->stage);
}

static void plan_two_stages(const Mind *mind, Record *record, double now) {
    bool remembers = wy_entries_with(mind->profile, record, ENTRY_COUNTED) != 0;
    record->meter = remembers || !wy_reached(record->hold_until, now);
    update_stage(mind, record, now);
    record->evidence_time = record->flags & RECORD_COUNTING ? now : record->evidence_time;
}

// Marks the counting contacts whose next score can be taken without planning again.
static void mark_steady(const Profile *profile, Record *record, const Pull *pull) {
    bool is_linear = profile->score_normalization == SCORE_NONE || profile->score_normalization == SCORE_WEIGHTS;
    bool has_one_cause = is_linear && pull->driver_count == 1 && pull->until == WY_NEVER;
    if (profile->awareness.bucket || profile->has_contact_curves || profile->score_normalizer ||
        (record->rate != 0 && !has_one_cause)) {
        return;
    }
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        Entry *entry = &record->entries[s];
        bool drives = record->rate != 0 && has_one_cause && pull->drivers[0].sense == s;
        entry->flags |= entry->flags & ENTRY_COUNTS ? ENTRY_STEADY | (drives ? ENTRY_DRIVES : 0U) : 0U;
    }
}

void wy_plan(const Mind *mind, Record *record, double now) {
    const Profile *profile = mind->profile;
    record->meter = wy_meter_at(record, now);
    record->since = now;
    record->rate = 0;

    Pull pull;
    pull.counts = pull.ramping = false;
    pull.driver_count = 0;
    find_turning_point(mind, record, now, &pull);
    weigh_contacts(mind, record, now, &pull);
    if (pull.counts && record->hops > 0) {
        record->hops = 0;
        record->told_by = 0;
    }
    // A contact that stops counting now is evidence up to now.
    record->flags |= pull.counts ? RECORD_COUNTING : 0;
    if (profile->awareness.two_stage) {
        plan_two_stages(mind, record, now);
    } else {
        update_stage(mind, record, now);
        if (record->flags & RECORD_COUNTING) {
            note_evidence(mind, record, now);
        }
        plan_slope(mind, record, &pull, now);
    }
    record->flags &= ~(uint32_t)(RECORD_COUNTING | RECORD_RAMPING);
    record->flags |= (pull.counts ? RECORD_COUNTING : 0U) | (pull.ramping ? RECORD_RAMPING : 0U);

    if (pull.counts) {
        pull.until = wy_min(pull.until, plan_repeat(mind, record, now));
        mark_steady(profile, record, &pull);
    } else if (!wy_reached(record->hold_until, now)) {
        pull.until = wy_min(pull.until, record->hold_until);
    }
    record->wake = wy_min(pull.until, wy_goal_time(record));
    if (record->meter == 0 && !(record->flags & RECORD_TRACKED) && !wy_entries_with(profile, record, ENTRY_HELD)) {
        wy_forget(mind, record, now, WARY_REASON_FADED, false);
    }
}

static void end_what_is_due(const Mind *mind, Record *record, double now) {
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        const Sense *sense = &mind->profile->senses[s];
        Entry *entry = &record->entries[s];
        if ((entry->flags & ENTRY_CONTACT) && wy_reached(entry->end, now)) {
            wy_contact_end(mind, record, s, now, WARY_REASON_ENDED);
        }
        if ((entry->flags & ENTRY_HELD) && wy_reached(entry->end + sense->def.memory, now)) {
            entry->flags &= ~(uint32_t)(ENTRY_HELD | ENTRY_COUNTED);
            wy_emit(mind, WARY_EVENT_EXPIRED, now, record->target)->name = sense->name;
        }
    }
}

void wy_record_advance(const Mind *mind, Record *record, double until) {
    while (record->target && wy_reached(record->wake, until)) {
        double now = wy_min(wy_max(record->wake, record->since), until);
        end_what_is_due(mind, record, now);
        wy_plan(mind, record, now);
    }
}

void wy_meter_put(const Mind *mind, Record *record, double now, double value, bool is_evidence) {
    const Profile *profile = mind->profile;
    record->since = now;
    record->rate = 0;
    record->meter = value;
    if (!profile->awareness.two_stage) {
        update_stage(mind, record, now);
    } else if (value == 0) {
        record->hold_until = WARY_UNSET;
        for (uint32_t s = 0; s < profile->sense_count; s++) {
            record->entries[s].flags &= ~(uint32_t)ENTRY_COUNTED;
        }
    }
    if (is_evidence && (value > 0 || !profile->awareness.two_stage)) {
        note_evidence(mind, record, now);
    }
    wy_plan(mind, record, now);
}
