// Custom senses: whatever the host reports, at the strength it gives.
#include "sense/report.h"

static bool gather(Gatherer *gatherer) {
    return wy_gather_reports(gatherer, WARY_SENSE_CUSTOM);
}

static void land(const Mind *mind, const Stimulus *stimulus, double now) {
    Record *record = wy_record_for_report(mind, stimulus, CLAIM_SENSED, now);
    if (record) {
        wy_land(mind, record, stimulus, now);
    }
}

// Only the host knows why it has not reported.
static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)pairing;
    (void)reported;
    (void)ray;
    finding->reason = WARY_REASON_NOTHING;
}

const SenseType wy_custom = {.gather = gather, .land = land, .judge = judge};
