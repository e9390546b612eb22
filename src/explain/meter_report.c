// Why a meter rises, holds or falls.
#include "explain/explain.h"
#include "mind/wariness.h"

const char *wary_trend_name(int32_t trend) {
    static const char *const NAMES[] = {"empty",   "rising", "full",     "capped",  "held",
                                        "delayed", "locked", "balanced", "falling", NULL};
    return wy_word_at(NAMES, trend);
}

static bool is_capped(const Profile *profile, const Record *record, double meter) {
    WY_EACH_ENTRY(entry, record) {
        if ((entry->flags & ENTRY_COUNTS) && meter >= wy_entry_cap(&profile->senses[entry->sense], record, entry)) {
            return true;
        }
    }
    return false;
}

static int32_t trend_of(const Profile *profile, const Record *record, double now) {
    const Awareness *awareness = &profile->awareness;
    double meter = wy_meter_at(record, now);
    if (wy_meter_of(record)->rate != 0) {
        return wy_meter_of(record)->rate > 0 ? WARY_TREND_RISING : WARY_TREND_FALLING;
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

static void look_ahead(const Mind *mind, const Record *record, wary_meter_report *report) {
    Forecast forecast;
    wy_forecast_begin(&forecast, mind, record, record->target);
    report->seconds_to_next = wy_forecast_run(&forecast, record->stage, record->stage);
    int32_t reached = forecast.record->stage;
    bool by_one = !mind->profile->awareness.two_stage && reached != record->stage;
    report->next_stage = by_one ? record->stage + (reached > record->stage ? 1 : -1) : reached;
    wy_forecast_end(&forecast);
}

void wy_explain_meter(wary_world *world, const Mind *mind, wary_id target, wary_meter_report *report) {
    *report = (wary_meter_report){.seconds_to_next = WARY_UNLIMITED, .evidence_time = WARY_UNSET};
    report->wariness = wy_wariness_of(mind) ? wy_wariness_at(mind, world->state.globals.now) : 0;
    report->wariness_factor = 1 + (double)mind->observer->sharpening;
    const Record *record = wy_find_record(mind, target);
    if (record) {
        double now = world->state.globals.now;
        report->awareness = wy_meter_at(record, now);
        report->rate = wy_meter_of(record)->rate;
        report->evidence_time = wy_evidence_time(record, now);
        report->told_by = wy_hearsay_of(record)->told_by;
        report->hops = (int32_t)wy_hearsay_of(record)->hops;
        report->stage = record->stage;
        report->trend = trend_of(mind->profile, record, now);
        uint64_t unanswered = world->unanswered;
        look_ahead(mind, record, report);
        if (world->unanswered != unanswered) {
            report->seconds_to_next = WARY_UNSET;
            report->next_stage = record->stage;
        }
        if (report->trend == WARY_TREND_DELAYED) {
            report->seconds_held = mind->profile->awareness.two_stage
                                       ? report->seconds_to_next
                                       : wy_max(wy_meter_of(record)->hold_until - now, 0);
        }
    }
    wy_word_meter(world, mind, record, report);
}

wary_status wary_explain_meter(wary_world *world, wary_id observer, wary_id target, wary_meter_report *report,
                               uint32_t size) {
    Mind mind;
    wary_meter_report result;
    WY_TRY(wy_begin_question(world, observer, &target, &mind));
    WY_TRY(wy_need_items(world, report, size, 1, "report"));
    wy_explain_meter(world, &mind, target, &result);
    wy_export(report, size, &result, sizeof result);
    return WARY_OK;
}
