// Why a meter rises, holds or falls.
#include "explain/explain.h"

const char *wary_trend_name(int32_t trend) {
    static const char *const NAMES[] = {"empty",   "rising", "full",     "capped",  "held",
                                        "delayed", "locked", "balanced", "falling", NULL};
    return wy_word_at(NAMES, trend);
}

static bool is_capped(const Profile *profile, const Record *record, double meter) {
    for (uint32_t counting = wy_entries_with(profile, record, ENTRY_COUNTS); counting; counting &= counting - 1) {
        uint32_t s = wy_lowest_bit(counting);
        if (meter >= wy_min(record->entries[s].cap, profile->senses[s].def.max_awareness)) {
            return true;
        }
    }
    return false;
}

static int32_t trend_of(const Profile *profile, const Record *record, double now) {
    const Awareness *awareness = &profile->awareness;
    double meter = wy_meter_at(record, now);
    if (record->rate != 0) {
        return record->rate > 0 ? WARY_TREND_RISING : WARY_TREND_FALLING;
    }
    if (record->flags & RECORD_COUNTING) {
        return meter >= 1                          ? WARY_TREND_FULL
               : is_capped(profile, record, meter) ? WARY_TREND_CAPPED
               : awareness->bucket                 ? WARY_TREND_BALANCED
                                                   : WARY_TREND_HELD;
    }
    if (meter == 0) {
        return WARY_TREND_EMPTY;
    }
    return awareness->two_stage || awareness->decay[record->stage] > 0 ? WARY_TREND_DELAYED : WARY_TREND_LOCKED;
}

static wary_status look_ahead(const wary_world *world, const Mind *mind, const Record *record,
                              wary_meter_report *report) {
    Trial trial;
    bool fits = wy_trial_begin(&trial, mind, record, record->target);
    if (fits) {
        report->seconds_to_next = wy_trial_run(&trial, record->stage, record->stage);
        bool by_one = !mind->profile->awareness.two_stage && trial.record->stage != record->stage;
        report->next_stage =
            by_one ? record->stage + (trial.record->stage > record->stage ? 1 : -1) : trial.record->stage;
    }
    wy_trial_end(&trial);
    return wy_fits(world, fits);
}

wary_status wy_explain_meter(wary_world *world, const Mind *mind, wary_id target, wary_meter_report *report) {
    *report = (wary_meter_report){.seconds_to_next = WARY_UNLIMITED, .evidence_time = WARY_UNSET};
    const Record *record = wy_find_record(mind, target);
    if (record) {
        double now = world->state.globals.now;
        report->awareness = wy_meter_at(record, now);
        report->rate = record->rate;
        report->evidence_time = wy_evidence_time(record, now);
        report->told_by = record->told_by;
        report->hops = (int32_t)record->hops;
        report->stage = record->stage;
        report->trend = trend_of(mind->profile, record, now);
        WY_TRY(look_ahead(world, mind, record, report));
        if (report->trend == WARY_TREND_DELAYED) {
            report->seconds_held =
                mind->profile->awareness.two_stage ? report->seconds_to_next : wy_max(record->hold_until - now, 0);
        }
    }
    wy_word_meter(world, mind->profile, report);
    return WARY_OK;
}

wary_status wary_explain_meter(wary_world *world, wary_id observer, wary_id target, wary_meter_report *report,
                               uint32_t size) {
    Mind mind;
    wary_meter_report result;
    WY_TRY(wy_begin_question(world, observer, target, &mind));
    WY_TRY(wy_check_target(world, target));
    WY_TRY(wy_need_items(world, report, size, 1, "report"));
    WY_TRY(wy_explain_meter(world, &mind, target, &result));
    wy_export(report, size, &result, sizeof result);
    return WARY_OK;
}
