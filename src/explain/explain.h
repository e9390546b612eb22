// Explanations as data, and the sentences made from them.
#ifndef WY_EXPLAIN_H
#define WY_EXPLAIN_H

#include "api/api.h"

// Opens an observer for a question that may cast rays or call the host. `target` may be NULL. One of 0 becomes the
// record that the latest noise without a source made, if it made one.
wary_status wy_begin_question(wary_world *world, wary_id observer, wary_id *target, Mind *mind);

// What became of a noise.
typedef struct NoiseAccount {
    Finding finding;
    Ray ray;
    double time; // when it was judged; WARY_UNSET if that is now
    wary_name tag;
    bool is_waiting, is_alarm, was_out_of_earshot;
} NoiseAccount;

// For the latest noise of a live actor, or with 0, the latest without a source.
NoiseAccount wy_account_for_noise(const wary_world *world, const Mind *mind, const Sense *sense, wary_id source);

// 0 if it made none, or that has been forgotten.
wary_id wy_record_of_stray_noise(const Mind *mind);

wary_sense_report wy_explain_sense(wary_world *world, const Mind *mind, const Sense *sense, wary_id target);
void wy_explain_meter(wary_world *world, const Mind *mind, wary_id target, wary_meter_report *report);
wary_status wy_explain_selector(wary_world *world, const Mind *mind, const Selector *selector,
                                wary_selector_report *report);

// Visits what each lamp gives an actor. It may call the host, whose access the caller has restricted.
typedef void LampReportFn(void *context, const wary_lamp_report *report, const Ray *weakest);
void wy_report_lamps(const Scene *scene, uint32_t slot, LampReportFn *visit, void *context);

// Says what the light on an actor is made of.
void wy_write_light(Text *text, const wary_world *world, uint32_t slot);

// Three figures, and never an exponent for the sizes in a game.
void wy_write_number(Text *text, const char *before, double number, const char *after);

// Each fills in the report's text from its other fields. `noise` and `record` may be NULL.
void wy_word_sense(const wary_world *world, const Mind *mind, wary_id target, const NoiseAccount *noise,
                   wary_sense_report *report);
void wy_word_meter(const wary_world *world, const Mind *mind, const Record *record, wary_meter_report *report);
void wy_word_selector(const wary_world *world, const Mind *mind, wary_selector_report *report);

// A record of an observer's, copied or made up, that the real meter can run on without touching the world.
typedef struct Forecast {
    Profile profile;
    Observer observer;
    Wariness wariness;
    bool was_held; // its wariness, at the start; other records are taken to stay as they are
    Events events; // nobody reads them, so one that finds no memory does no harm
    Outbox outbox;
    Mind mind;
    Record *record;
    RecordRoom room;
} Forecast;

// A NULL `record` starts from nothing.
void wy_forecast_begin(Forecast *forecast, const Mind *mind, const Record *record, wary_id target);
void wy_forecast_end(Forecast *forecast);

// Starts a contact, by a sense that has no entry yet.
void wy_forecast_sighting(Forecast *forecast, const Sighting *sighting, const Body *target);

// The seconds until the stage leaves the range from `low` to `high`, if nothing else happens; else WY_NEVER.
double wy_forecast_run(Forecast *forecast, uint32_t low, uint32_t high);

#endif
