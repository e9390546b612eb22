// The awareness meter. It is worked out from one turning point to the next (a contact ending, a delay running out, a
// cap or threshold reached) and never step by step, which is why the tick rate cannot change it.
#include "mind/contact.h"
#include "mind/wariness.h"

// A stretch of a contact curve is followed in this many straight pieces, or in steps if those are shorter.
enum { RAMP_PIECES = 32, BISECTIONS = 48 };

// What a record's contacts do to its meter, from now until `until`.
typedef struct Influence {
    double until;
    bool counts;
    bool ramping;
    uint32_t gainers; // a bit for each sense whose instant gain is due
    bool examines;    // a contact that counts is with a piece of evidence
    uint32_t driver_count;
    struct {
        double drive, cap;
    } drivers[WARY_MAX_SENSES];
} Influence;

static Meter *meter_in(Record *record) {
    return wy_part(record, PART_METER);
}

WY_INLINE double acuity_of(const Mind *mind) {
    return mind->observer->acuity * (1 + (double)mind->observer->sharpening);
}

uint32_t wy_stage_for(const Awareness *awareness, double value) {
    uint32_t stage = WARY_UNAWARE;
    while (stage < WARY_AWARE && value > 0 &&
           (awareness->two_stage || value >= awareness->thresholds[stage + 1] - METER_ROUNDING)) {
        stage++;
    }
    return stage;
}

static void request_sending(const Mind *mind, Record *record, double now) {
    if (wy_hearsay_of(record)->hops < (uint32_t)mind->profile->def.relay->hops) {
        record->flags |= RECORD_SEND;
        mind->observer->flags |= OBSERVER_SENDING;
        meter_in(record)->sent_at = now;
    }
}

void wy_set_stage(const Mind *mind, Record *record, double now, uint32_t stage) {
    const wary_relay_def *relay = mind->profile->def.relay;
    if (relay && record->stage < relay->stage && stage >= (uint32_t)relay->stage) {
        request_sending(mind, record, now);
    }
    wy_note_stage_change(mind, record, stage, now);
    while (record->stage != stage) {
        wary_event *event = wy_emit_about(mind, WARY_EVENT_STAGE, now, record, NULL);
        event->from_stage = record->stage;
        event->to_stage =
            mind->profile->awareness.two_stage ? (int32_t)stage : record->stage + (stage > record->stage ? 1 : -1);
        record->stage = (uint8_t)event->to_stage;
    }
}

static double exit_level(const Awareness *awareness, uint32_t stage) {
    return awareness->thresholds[stage] - awareness->hysteresis;
}

WY_INLINE void update_stage(const Mind *mind, Record *record, double now) {
    const Awareness *awareness = &mind->profile->awareness;
    double level = meter_in(record)->level;
    uint32_t stage = record->stage;
    if (level >= awareness->stays_from[stage] && level < awareness->stays_below[stage]) {
        return;
    }
    uint32_t entered = wy_stage_for(awareness, level);
    while (stage > entered && (level <= 0 || level < exit_level(awareness, stage) - METER_ROUNDING)) {
        stage--;
    }
    wy_set_stage(mind, record, now, stage > entered ? stage : entered);
}

static bool scores_enough(const Sense *sense, const Entry *entry, double when) {
    return wy_entry_score(sense, entry, when) > sense->most_idle_score;
}

// When the present piece of a contact curve ends: at a key, where the contact starts or stops counting, or sooner.
WY_OUT_OF_LINE double ramp_end(const Mind *mind, const Sense *sense, const Entry *entry, double now,
                               Influence *influence) {
    const wary_curve_def *curve = sense->def.contact_curve;
    uint32_t reached = wy_keys_reached(curve, now - entry->start);
    const double *next = curve->keys + 2 * reached;
    double end = wy_max(entry->start + next[0], now + 2 * WY_INSTANT);
    if (reached == 0 || curve->interpolation == WARY_CURVE_STEP || next[1] == next[-1]) {
        return end;
    }
    influence->ramping = true;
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

// The next moment at which an entry ends or expires; or, if there is a meter to feel it, turns a corner of its curve.
WY_INLINE void find_turning_point(const Mind *mind, const Record *record, double now, Influence *influence) {
    double until = WY_NEVER;
    influence->ramping = false;
    WY_EACH_ENTRY(entry, record) {
        const Sense *sense = &mind->profile->senses[entry->sense];
        if (entry->flags & ENTRY_IN_GAP) {
            until = wy_min(until, wy_contact_deadline(sense, entry));
        } else if (entry->flags & ENTRY_CONTACT) {
            until = wy_min(until, entry->end);
            if (wy_curve_is_moving(sense->def.contact_curve, now - entry->start) && (record->parts & PART_METER)) {
                until = wy_min(until, ramp_end(mind, sense, entry, now, influence));
            }
        } else if (entry->flags & ENTRY_HELD) {
            until = wy_min(until, entry->end + sense->def.memory);
        }
    }
    influence->until = until;
}

// Marks the contacts that count, and lists those that drive the meter or owe it an instant gain.
WY_INLINE void weigh_contacts(const Mind *mind, Record *record, double now, Influence *influence) {
    // Over a straight piece, the score at the middle is the mean.
    double middle = influence->ramping ? (now + influence->until) / 2 : now;
    bool is_of_interest = meter_in(record)->gain > 0;
    influence->counts = influence->examines = false;
    influence->gainers = influence->driver_count = 0;
    WY_EACH_ENTRY(entry, record) {
        if (!(entry->flags & ENTRY_CONTACT)) {
            continue;
        }
        const Sense *sense = &mind->profile->senses[entry->sense];
        int32_t mode = entry->flags & ENTRY_EVIDENCE ? WARY_MODE_INSTANT : sense->def.mode;
        double score = wy_entry_score(sense, entry, middle);
        if (mode == WARY_MODE_NONE || !is_of_interest || score <= sense->most_idle_score ||
            (entry->flags & ENTRY_IN_GAP)) {
            entry->flags &= (uint16_t)~ENTRY_COUNTS;
            continue;
        }
        influence->counts = true;
        influence->examines |= (entry->flags & ENTRY_EXAMINED) != 0;
        entry->flags |= ENTRY_COUNTS | ENTRY_COUNTED;
        if (entry->flags & ENTRY_PENDING) {
            influence->gainers |= 1U << entry->sense;
        } else if (mode == WARY_MODE_CONTINUOUS && !(entry->flags & ENTRY_MUTED)) {
            influence->drivers[influence->driver_count].drive = score * sense->def.awareness_weight;
            influence->drivers[influence->driver_count++].cap = wy_entry_cap(sense, record, entry);
        }
    }
}

static void raise_by(const Mind *mind, Record *record, const Entry *entry, double gain, double score) {
    const Sense *sense = &mind->profile->senses[entry->sense];
    Meter *meter = meter_in(record);
    gain *= acuity_of(mind) * meter->gain * (sense->def.scale_gain ? score : 1);
    meter->level = wy_max(meter->level, wy_min(meter->level + gain, wy_entry_cap(sense, record, entry)));
}

static void add_instant_gain(const Mind *mind, Record *record, const Sense *sense, double now) {
    Entry *entry = wy_entry(record, sense->index);
    bool is_evidence = entry->flags & (ENTRY_EVIDENCE | ENTRY_EXAMINED);
    raise_by(mind, record, entry, is_evidence ? wy_detail_of(record, entry) : sense->def.awareness_gain,
             sense->def.scale_gain ? wy_entry_score(sense, entry, now) : 1);
    entry->flags &= (uint16_t)~ENTRY_PENDING;
}

// What the contacts add in a second, just above `level` or just below it.
WY_INLINE double inflow(const Mind *mind, const Meter *meter, const Influence *influence, double level, bool below) {
    double drive = 0;
    bool driven = false;
    for (uint32_t i = 0; i < influence->driver_count; i++) {
        if (below ? influence->drivers[i].cap >= level : influence->drivers[i].cap > level) {
            drive = wy_combine(mind->profile, drive, influence->drivers[i].drive);
            driven = true;
        }
    }
    double gain = mind->profile->awareness.gain * acuity_of(mind) * meter->gain;
    return driven ? gain * wy_normalize_total(mind->profile, drive) : 0;
}

WY_INLINE void plan_rise(const Awareness *awareness, Record *record, const Influence *influence, double rate) {
    Meter *meter = meter_in(record);
    meter->rate = rate;
    meter->goal = record->stage < WARY_AWARE ? awareness->thresholds[record->stage + 1] : 1;
    for (uint32_t i = 0; i < influence->driver_count; i++) {
        if (influence->drivers[i].cap > meter->level) {
            meter->goal = wy_min(meter->goal, influence->drivers[i].cap);
        }
    }
}

WY_OUT_OF_LINE void plan_fall(const Mind *mind, Record *record, const Influence *influence) {
    const Awareness *awareness = &mind->profile->awareness;
    Meter *meter = meter_in(record);
    double rate = inflow(mind, meter, influence, meter->level, true) - awareness->decay[record->stage];
    if (rate >= 0) {
        return;
    }
    double goal = 0;
    if (record->stage > WARY_UNAWARE) {
        goal = exit_level(awareness, record->stage);
        // A bucket that would rise again below the stage rests on its edge. Otherwise the stage is left just past it.
        bool rests =
            awareness->bucket && inflow(mind, meter, influence, goal, true) > awareness->decay[record->stage - 1];
        goal -= rests ? 0 : wy_clamp(-rate * 4 * WY_INSTANT, 4 * METER_ROUNDING, 1e-5);
    }
    for (uint32_t i = 0; i < influence->driver_count; i++) {
        goal = influence->drivers[i].cap < meter->level ? wy_max(goal, influence->drivers[i].cap) : goal;
    }
    meter->goal = wy_clamp(goal, 0, meter->level);
    meter->rate = meter->goal < meter->level ? rate : 0;
}

// Sets the meter's rate and goal from its `since` on, and returns when either next changes. It changes nothing that is
// saved, so a loaded record gets the very course that it had.
WY_INLINE double plan_course(const Mind *mind, Record *record, const Influence *influence) {
    const Awareness *awareness = &mind->profile->awareness;
    Meter *meter = meter_in(record);
    bool is_delayed = !influence->counts && !wy_reached(meter->hold_until, meter->since);
    double until = is_delayed ? wy_min(influence->until, meter->hold_until) : influence->until;
    record->flags = (uint8_t)((record->flags & ~RECORD_RAMPING) | (influence->ramping ? RECORD_RAMPING : 0));
    meter->rate = 0;
    if (awareness->two_stage) {
        return until;
    }
    double rise = inflow(mind, meter, influence, meter->level, false) - awareness->leak[record->stage];
    if (rise > 0) {
        plan_rise(awareness, record, influence, rise);
    } else if (awareness->bucket || !(influence->counts || is_delayed)) {
        plan_fall(mind, record, influence);
    }
    return meter->rate == 0 ? until : wy_min(until, meter->since + (meter->goal - meter->level) / meter->rate);
}

// The seconds between a counting record's automatic relays, or 0 if it has none.
WY_INLINE double repeat_period(const Profile *profile, const Record *record) {
    const wary_relay_def *relay = profile->def.relay;
    return relay && relay->repeat > 0 && relay->hops > 0 && record->stage >= relay->stage ? wy_max(relay->repeat, 0.001)
                                                                                          : 0;
}

// The next repeat of an automatic relay, asking for it if it is due.
static double plan_repeat(const Mind *mind, Record *record, double period, double now) {
    // A step of days, or catching up with one that was missed, must not send without end.
    const Span *span = &mind->scene->span;
    double least = (span->end - wy_min(span->start, now)) / 4096;
    record->flags |= least > period ? RECORD_REPEAT_SLOWED : 0;
    period = wy_max(period, least);
    if (wy_reached(meter_in(record)->sent_at + period, now)) {
        request_sending(mind, record, now);
    }
    return meter_in(record)->sent_at + period;
}

static void note_evidence(const Mind *mind, Record *record, double now) {
    meter_in(record)->evidence_time = now;
    meter_in(record)->hold_until = now + wy_hold_seconds(&mind->profile->awareness, record->stage);
}

// Brings the level, stage and evidence time up to `now`.
WY_INLINE void settle_meter(const Mind *mind, Record *record, const Influence *influence, double now) {
    Meter *meter = meter_in(record);
    meter->level = wy_level_at(meter, now);
    meter->since = now;
    for (uint32_t gainers = influence->gainers; gainers; gainers &= gainers - 1) {
        add_instant_gain(mind, record, &mind->profile->senses[wy_lowest_bit(gainers)], now);
    }
    if (influence->counts) {
        wy_drop_teller(record);
    }
    // A contact that stops counting now is evidence up to now.
    bool is_evidence = !influence->counts && (record->flags & RECORD_COUNTING);
    if (mind->profile->awareness.two_stage) {
        meter->level = wy_senses_with(record, ENTRY_COUNTED) || !wy_reached(meter->hold_until, now);
        update_stage(mind, record, now);
        meter->evidence_time = is_evidence ? now : meter->evidence_time;
    } else {
        update_stage(mind, record, now);
        if (is_evidence) {
            note_evidence(mind, record, now);
        }
    }
    record->flags = (uint8_t)((record->flags & ~(RECORD_COUNTING | RECORD_REPEAT_SLOWED)) |
                              (influence->counts ? RECORD_COUNTING : 0));
}

// Tells the observer when and how the record next needs attention.
WY_INLINE void file_plan(const Mind *mind, Record *record, double wake) {
    if (record->place != NO_PLACE) {
        Observer *observer = mind->observer;
        uint32_t place = wy_place_of(mind, record);
        wy_refs(mind)[place].wake = wake;
        observer->wake = wy_min(observer->wake, wake);
        observer->flags |= record->flags & (RECORD_RAMPING | RECORD_REPEAT_SLOWED) ? OBSERVER_FOLLOWING : 0U;
        wy_note_changes(observer, wy_place_bit(place));
    }
}

// The contact through which the meter has reached a piece's alarm, or NULL.
static const Entry *finding_entry(Record *record) {
    WY_EACH_ENTRY(entry, record) {
        if ((entry->flags & ENTRY_EXAMINED) && (entry->flags & ENTRY_COUNTS) &&
            meter_in(record)->level >= wy_detail_of(record, entry) - METER_ROUNDING) {
            return entry;
        }
    }
    return NULL;
}

// A piece that has been found needs no more looking at, so that the meter can fall while it lies there.
WY_OUT_OF_LINE bool finds_evidence(const Mind *mind, Record *record, double now) {
    const Entry *finder = finding_entry(record);
    if (!finder) {
        return false;
    }
    if (record->place != NO_PLACE && wy_mark_found(mind, finder->tag, record->target)) {
        wy_emit_about(mind, WARY_EVENT_EVIDENCE, now, record, finder)->name = finder->tag;
        wy_note_found_evidence(mind, wy_detail_of(record, finder), now);
    }
    WY_EACH_ENTRY(entry, record) {
        if ((entry->flags & ENTRY_EXAMINED) && (entry->flags & ENTRY_CONTACT)) {
            wy_contact_end(mind, record, entry, now, WARY_REASON_NOTICED);
        }
    }
    return true;
}

double wy_plan(const Mind *mind, Record *record, double now) {
    Influence influence;
    find_turning_point(mind, record, now, &influence);
    double wake = influence.until;
    if (record->parts & PART_METER) {
        weigh_contacts(mind, record, now, &influence);
        settle_meter(mind, record, &influence, now);
        if (WY_RARELY(influence.examines) && finds_evidence(mind, record, now)) {
            return wy_plan(mind, record, now);
        }
        wake = plan_course(mind, record, &influence);
        double period = influence.counts ? repeat_period(mind->profile, record) : 0;
        wake = period > 0 ? wy_min(wake, plan_repeat(mind, record, period, now)) : wake;
    }
    if (wy_meter_of(record)->level == 0 && !(record->flags & RECORD_TRACKED) && !wy_senses_with(record, ENTRY_HELD)) {
        wy_forget(mind, record, now, WARY_REASON_FADED, false);
        return WY_NEVER;
    }
    file_plan(mind, record, wake);
    return wake;
}

double wy_replan(const Mind *mind, Record *record) {
    const Meter *meter = wy_meter_of(record);
    Influence influence;
    find_turning_point(mind, record, meter->since, &influence);
    double wake = influence.until;
    if (record->parts & PART_METER) {
        weigh_contacts(mind, record, meter->since, &influence);
        wake = plan_course(mind, record, &influence);
        double period =
            influence.counts && !(record->flags & RECORD_REPEAT_SLOWED) ? repeat_period(mind->profile, record) : 0;
        wake = period > 0 ? wy_min(wake, meter->sent_at + period) : wake;
    }
    return wake;
}

void wy_restore_plan(const Mind *mind, Record *record) {
    file_plan(mind, record, wy_replan(mind, record));
}

double wy_pass_turning_point(const Mind *mind, Record *record, double now) {
    WY_EACH_ENTRY(entry, record) {
        const Sense *sense = &mind->profile->senses[entry->sense];
        if ((entry->flags & ENTRY_CONTACT) && wy_reached(wy_contact_deadline(sense, entry), now)) {
            int32_t reason = entry->flags & ENTRY_DARK_GAP ? WARY_REASON_DARK : WARY_REASON_OCCLUDED;
            wy_contact_end(mind, record, entry, now, entry->flags & ENTRY_IN_GAP ? reason : WARY_REASON_ENDED);
        }
        if ((entry->flags & (ENTRY_HELD | ENTRY_CONTACT)) == ENTRY_HELD &&
            wy_reached(entry->end + sense->def.memory, now)) {
            entry->flags &= (uint16_t) ~(ENTRY_HELD | ENTRY_COUNTED);
            wy_emit_about(mind, WARY_EVENT_EXPIRED, now, record, entry)->name = sense->name;
        }
    }
    return wy_plan(mind, record, now);
}

void wy_meter_put(const Mind *mind, Record *record, double now, double value, bool is_evidence) {
    bool two_stage = mind->profile->awareness.two_stage;
    Meter *meter = meter_in(record);
    meter->since = now;
    meter->rate = 0;
    meter->level = value;
    if (!two_stage) {
        update_stage(mind, record, now);
    } else if (value == 0) {
        meter->hold_until = WARY_UNSET;
        WY_EACH_ENTRY(entry, record) {
            entry->flags &= (uint16_t)~ENTRY_COUNTED;
        }
    }
    if (is_evidence && (value > 0 || !two_stage)) {
        note_evidence(mind, record, now);
    }
    wy_plan(mind, record, now);
}

void wy_top_up(const Mind *mind, Record *record, const Entry *entry, double score, double now) {
    Meter *meter = meter_in(record);
    meter->level = wy_level_at(meter, now);
    raise_by(mind, record, entry, mind->profile->senses[entry->sense].def.awareness_gain, score);
    wy_meter_put(mind, record, now, meter->level, false);
}

void wy_set_acuity(const Mind *mind, double acuity, double now) {
    mind->observer->acuity = acuity;
    mind->observer->flags |= OBSERVER_REVIEW;
    wy_restart_meters(mind, now);
}

void wy_restart_meters(const Mind *mind, double now) {
    for (uint32_t place = 0; place < mind->records->count; place++) {
        Record *record = wy_record_at(mind, place);
        if (record->parts & PART_METER) {
            // After a step that ran out of memory, a turning point may be overdue, and must not be jumped over.
            double since = wy_turning_time(record, wy_refs(mind)[place].wake, now);
            meter_in(record)->level = wy_meter_at(record, since);
            meter_in(record)->since = since;
            wy_restore_plan(mind, record);
        }
    }
}
