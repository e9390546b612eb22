// Running a meter ahead, with the code that the step uses.
#include "explain/explain.h"
#include "mind/wariness.h"

// Far more turning points than any record has ahead of it.
enum { MOST_TURNS = 1 << 18 };

void wy_forecast_begin(Forecast *forecast, const Mind *mind, const Record *record, wary_id target) {
    forecast->profile = *mind->profile;
    forecast->profile.def.relay = NULL;
    forecast->observer = *mind->observer;
    forecast->events = (Events){0};
    forecast->outbox = (Outbox){.events = &forecast->events};
    forecast->mind = *mind;
    forecast->mind.profile = &forecast->profile;
    forecast->mind.observer = &forecast->observer;
    forecast->mind.outbox = &forecast->outbox;
    if (wy_wariness_of(mind)) {
        forecast->wariness = *wy_wariness_of(mind);
        forecast->mind.wariness = &forecast->wariness;
    }
    forecast->was_held = wy_wariness_of(mind) && forecast->wariness.is_held;
    forecast->record = &forecast->room.record;
    if (record) {
        wy_record_copy(forecast->record, record, 0, NO_SENSE);
    } else {
        wy_record_blank(mind, &forecast->room, target, mind->scene->globals->now);
    }
    forecast->record->place = NO_PLACE;
    // Forgetting would reach into the real observer's lists, and a tracked record is never forgotten.
    forecast->record->flags |= RECORD_TRACKED;
}

void wy_forecast_sighting(Forecast *forecast, const Sighting *sighting, const Body *target) {
    RecordRoom narrower;
    wy_record_copy(&narrower.record, forecast->record, 0, NO_SENSE);
    wy_record_copy(forecast->record, &narrower.record, wy_sighting_parts(sighting->sense) | PART_DETAILS,
                   (int32_t)sighting->sense->index);
    wy_take_sighting(&forecast->mind, &forecast->record, sighting, target, forecast->mind.scene->globals->now);
}

void wy_forecast_end(Forecast *forecast) {
    WY_RELEASE(wy_allocator(forecast->mind.scene), forecast->events);
}

double wy_forecast_run(Forecast *forecast, uint32_t low, uint32_t high) {
    Record *record = forecast->record;
    double start = forecast->mind.scene->globals->now;
    double now = start;
    double wake = wy_plan(&forecast->mind, record, now);
    for (uint32_t turn = 0; record->stage >= low && record->stage <= high; turn++) {
        double due = wy_wariness_due(&forecast->mind);
        if (wy_min(wake, due) > WY_LONGEST_RUN || turn == MOST_TURNS) {
            return WY_NEVER;
        }
        forecast->events.count = 0;
        now = wy_max(now, wy_min(wake, due));
        if (!wy_reached(wake, now)) {
            wy_update_sharpening(&forecast->mind, forecast->was_held || record->stage >= WARY_ALERTED, now);
            wake = wy_plan(&forecast->mind, record, now);
        }
        while (wy_reached(wake, now)) {
            wake = wy_pass_turning_point(&forecast->mind, record, wy_turning_time(record, wake, now));
        }
    }
    return now - start;
}
