// Why an observer does or does not perceive, notice or choose a target.
//
// These run the code that decides on the world as it stands, and change no state; a noise is reported as it was judged
// when it landed. They may cast rays and call registered functions. Each answer is data, with the same as a sentence in
// `text`.
#ifndef WARY_EXPLAIN_H
#define WARY_EXPLAIN_H

#include "wary/ground.h"

WARY_BEGIN

// `cone_strength`, `visible` and `lit` are WARY_UNSET if their test never ran; the bindings give NaN.
typedef struct wary_sense_report {
    double value; // of the first test that failed: the distance, the degrees off, the light...
    double limit; // what it had to be
    uint64_t blocker;
    double blocked_at[3];
    double distance;
    double cone_strength; // sight: raw = cone_strength * visible * lit
    double visible;       // also a noise's transmission
    double lit;
    double raw;
    double normalized; // score = normalized * the five below
    double strength_factor;
    double weight;
    double distance_factor;
    double contact_factor;
    double age_factor;
    double score;
    wary_name sense;
    int32_t type;       // enum wary_sense_type
    int32_t reason;     // enum wary_reason; WARY_REASON_NONE while it perceives the target
    int32_t in_contact; // flag: as of the latest step
    int32_t remembered; // flag: it holds an entry, from which `raw` and the factors come
    int32_t counts;     // flag: the contact holds or raises the meter
    char text[WARY_MESSAGE_BYTES];
    double noise_time;    // when the noise that it reports on landed; else WARY_UNSET
    double cap;           // the most that the entry can raise the meter to
    double motion_factor; // of `motion_curve`; it multiplies the score too
    double way_length;    // hearing with `paths`: the metres of the best way round what muffles it; else WARY_UNSET
    double way_counted;   // what that counts as, with `detour`; else WARY_UNSET
    double way_passes;    // the product over its doors and links; else WARY_UNSET
    double via[3];        // its last corner, if `corners` is above 0
    int32_t corners;      // 0 too if the level has changed since, so that they cannot be found again
    int32_t came_round;   // flag: the noise arrived that way, and `visible` is `way_passes`
} wary_sense_report;

// One report for each sense of the observer. Hearing reports on the target's latest noise. A `target` of 0 asks about
// the latest noise without a source that reached as far as the observer, here and in the calls below.
WARY_API wary_status wary_explain_senses(wary_world *world, wary_id observer, wary_id target,
                                         wary_sense_report *reports, uint32_t stride, uint32_t capacity,
                                         uint32_t *count);

// The points of the way that a hearing sense's report tells of, from the noise to the ear. There are none if it has no
// way, or the level has changed since.
WARY_API wary_status wary_explain_way(wary_world *world, wary_id observer, wary_name sense, wary_id target,
                                      wary_waypoint *points, uint32_t stride, uint32_t capacity, uint32_t *count);

// What one hearing sense made of one noise.
typedef struct wary_noise_report {
    wary_id source; // 0 for a noise without one
    double time;    // when it was made
    double position[3];
    double radius; // in metres
    double value;  // of the test that it failed, as in a sense's report
    double limit;
    wary_name tag;
    wary_name sense;
    int32_t reason;     // enum wary_reason; WARY_REASON_NONE if it was heard
    int32_t came_round; // flag: it arrived round corners
    char text[WARY_MESSAGE_BYTES];
} wary_noise_report;

// The latest noises, heard or missed, newest first: a report for each hearing sense on each of up to 8 noises that were
// made at `since` or later. Where there are more, it takes the recent and the near. With `without_source`, it leaves
// out those that actors made.
//
// The world keeps each actor's latest noise. Of those without a source, it can tell of the latest step's, of the latest
// that reached as far as the observer, and of any after that one, unless a save has been loaded since.
WARY_API wary_status wary_explain_noises(wary_world *world, wary_id observer, double since, int32_t without_source,
                                         wary_noise_report *reports, uint32_t stride, uint32_t capacity,
                                         uint32_t *count);

// What one lamp gives an actor, as the mean over its points.
typedef struct wary_lamp_report {
    wary_id lamp;
    double light;      // what it adds, before the sum is held to 1
    double unshadowed; // what it would add with nothing in the way
    uint64_t blocker;  // as in a ray: what casts the deepest shadow, if anything does
} wary_lamp_report;

// One report for each lamp that is lit and has the actor within its range and cone. The sight senses' reports name them
// in their text.
WARY_API wary_status wary_explain_lamps(wary_world *world, wary_id actor, wary_lamp_report *reports, uint32_t stride,
                                        uint32_t capacity, uint32_t *count);

enum wary_trend {
    WARY_TREND_EMPTY = 0, // at 0, and nothing counts
    WARY_TREND_RISING = 1,
    WARY_TREND_FULL = 2,     // at 1 while a contact counts
    WARY_TREND_CAPPED = 3,   // a contact counts, but its cap stops the rise
    WARY_TREND_HELD = 4,     // a contact counts and adds nothing more
    WARY_TREND_DELAYED = 5,  // waiting out `forget_delay` or `aware_duration`, or a two-stage memory
    WARY_TREND_LOCKED = 6,   // it cannot forget, or its decay is 0
    WARY_TREND_BALANCED = 7, // a leaking bucket drains as fast as it fills
    WARY_TREND_FALLING = 8
};

// Such as "rising"; static.
WARY_API const char *wary_trend_name(int32_t trend);

typedef struct wary_meter_report {
    double awareness;
    double rate;            // per second
    double seconds_to_next; // to `next_stage` if nothing changes; WARY_UNLIMITED if it never gets there
    double seconds_held;    // left of the delay
    double evidence_time;   // WARY_UNSET if nothing has counted yet
    wary_id told_by;
    int32_t hops;
    int32_t stage;
    int32_t next_stage;
    int32_t trend; // enum wary_trend
    char text[WARY_MESSAGE_BYTES];
    double wariness;        // the observer's; 0 if its profile has none
    double wariness_factor; // how many times as fast that makes the meter rise
} wary_meter_report;

WARY_API wary_status wary_explain_meter(wary_world *world, wary_id observer, wary_id target, wary_meter_report *report,
                                        uint32_t size);

// What stands between a selector and its best candidate.
enum wary_verdict {
    WARY_VERDICT_BEST = 0,  // nothing: it is the choice
    WARY_VERDICT_EMPTY = 1, // there is no candidate
    WARY_VERDICT_COOLDOWN = 2,
    WARY_VERDICT_DELTA = 3,
    WARY_VERDICT_RATIO = 4,
    WARY_VERDICT_POOL = 5,   // a random pick chose, or keeps, another of its pool
    WARY_VERDICT_MANUAL = 6, // the host chooses
    WARY_VERDICT_WAITING = 7 // it will switch when it next runs
};

// Such as "cooldown"; static.
WARY_API const char *wary_verdict_name(int32_t verdict);

typedef struct wary_selector_report {
    wary_id chosen;
    wary_id best;
    double value; // the seconds of cooldown left, the lead, or the ratio
    double limit;
    wary_name selector;
    int32_t verdict; // enum wary_verdict
    char text[WARY_MESSAGE_BYTES];
} wary_selector_report;

// One report for each selector of the observer. wary_candidates() gives the table behind it.
WARY_API wary_status wary_explain_selectors(wary_world *world, wary_id observer, wary_selector_report *reports,
                                            uint32_t stride, uint32_t capacity, uint32_t *count);

// An observer's search, or why it has none, and each of its places with the best candidates, as lines of text. They are
// cut to `capacity` bytes, and `length` gets the full length, less the final 0. It is empty if the profile has neither.
WARY_API wary_status wary_explain_plans(wary_world *world, wary_id observer, char *text, uint32_t capacity,
                                        uint32_t *length);

// All of the above as lines of text, cut to `capacity` bytes. `length` gets the full length, less the final 0.
WARY_API wary_status wary_explain(wary_world *world, wary_id observer, wary_id target, char *text, uint32_t capacity,
                                  uint32_t *length);

// A danger map. For each of `count` positions (x, y, z, ...), the seconds that `intruder` could stand there before
// any observer, keeping its pose and starting from nothing, reached `stage` by sight or proximity; WARY_UNLIMITED
// where none would.
WARY_API wary_status wary_exposure(wary_world *world, wary_id intruder, int32_t stage, const double *positions,
                                   double *seconds, uint32_t count);

WARY_END

#endif
