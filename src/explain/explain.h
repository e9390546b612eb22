// Explanations as data, and the sentences made from them.
#ifndef WY_EXPLAIN_H
#define WY_EXPLAIN_H

#include "api/api.h"
#include "sense/hearing.h"

// Opens an observer for a question that may cast rays or call the host. `target` may be NULL. One of 0 becomes the
// record that the latest noise without a source made, if it made one.
wary_status wy_begin_question(wary_world *world, wary_id observer, wary_id *target, Mind *mind);

// What became of a noise.
typedef struct NoiseAccount {
    Finding finding;
    Ray ray; // the straight one; if the noise came round, only its ends hold
    Roundabout roundabout;
    double radius;
    Way way;     // once wy_report_way() has looked for it
    double time; // when it was judged; WARY_UNSET if that is now
    wary_name tag;
    bool is_waiting, is_alarm, was_out_of_earshot;
    bool is_way_unanswered; // a replay could not look for its way again
    bool is_fresh;          // it landed in the latest step
} NoiseAccount;

static inline NoiseAccount wy_no_noise(int32_t reason) {
    return (NoiseAccount){
        .finding = wy_untested(reason), .ray = {.transmission = 1}, .roundabout = CAME_STRAIGHT, .time = WARY_UNSET};
}

// For the latest noise of a live actor, or with 0, the latest without a source.
NoiseAccount wy_account_for_noise(const wary_world *world, const Mind *mind, const Sense *sense, wary_id source);

// For any noise that the world still has. Without an outcome, it is taken to have been out of earshot.
NoiseAccount wy_account_for(const wary_world *world, const Mind *mind, const Sense *sense, const Noise *noise,
                            const NoiseOutcome *outcome);

bool wy_has_yet_to_land(const wary_world *world, const Noise *noise);

// A line for each of the latest noises.
void wy_write_noises(Text *text, wary_world *world, const Mind *mind);

// Adds to a hearing sense's sentence what became of the latest noise without a source that reached it, if one has.
void wy_write_stray_noise(Text *text, const wary_world *world, const Mind *mind, const Sense *sense);

// Fills in a report's reason, its numbers and what was in the way.
void wy_report_finding(const wary_world *world, Finding finding, Ray weakest, wary_sense_report *report);

// What was kept of a noise. `outcome` may be NULL.
NoiseAccount wy_recall_noise(const Noise *noise, const NoiseOutcome *outcome);

// A stray outcome's noise, as far as it is known.
static inline Noise wy_stray_noise(const StrayOutcome *stray) {
    return (Noise){.aim = stray->aim,
                   .loudness = stray->loudness,
                   .radius = stray->radius,
                   .time = stray->time,
                   .tag = stray->tag};
}

// Looks, in the level as it now is, for the way that a noise came by; or if it came straight, for the best way round.
// That is then the ground's latest. It may call the host, whose access the caller has restricted.
bool wy_retrace_way(const Scene *scene, const Sense *sense, NoiseAccount *noise);

// Fills in a report's way, and words it.
void wy_report_way(const Scene *scene, const Sense *sense, NoiseAccount *noise, wary_sense_report *report);
void wy_write_way(Text *text, const wary_world *world, const Sense *sense, const NoiseAccount *noise,
                  const wary_sense_report *report);

// Such as "(1, 2, 3)".
void wy_write_place(Text *text, const char *before, const double place[3]);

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
void wy_write_hearing(Text *text, const wary_world *world, const Mind *mind, wary_id source, const NoiseAccount *noise,
                      const wary_sense_report *report);
void wy_word_meter(const wary_world *world, const Mind *mind, const Record *record, wary_meter_report *report);
void wy_word_selector(const wary_world *world, const Mind *mind, wary_selector_report *report);

// Why the best candidate has not taken over.
void wy_write_obstacle(Text *text, const wary_selector_report *report);

// A line for an observer's search, and a few for each of its places.
wary_status wy_write_plans(Text *text, wary_world *world, const Mind *mind);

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
