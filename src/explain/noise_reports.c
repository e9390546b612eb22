// What a hearing sense made of a noise, at the time.
#include "explain/explain.h"

bool wy_has_yet_to_land(const wary_world *world, const Noise *noise) {
    const Reported *reported = &world->state.reported;
    return reported->noises.count > 0 && noise->serial >= reported->noises.items[0].serial;
}

// The listener may have walked since, so all that is known of its distance is that it was at least the radius.
static Finding out_of_earshot(const Scene *scene, uint32_t observer, const Noise *noise) {
    Finding finding = wy_untested(WARY_REASON_RANGE);
    finding.distance = wy_distance(noise->position, wy_body(scene, observer)->position);
    wy_fail(&finding, WARY_REASON_RANGE, wy_max(finding.distance, noise->radius), noise->radius);
    return finding;
}

NoiseAccount wy_recall_noise(const Noise *noise, const NoiseOutcome *outcome) {
    NoiseAccount account = wy_no_noise(WARY_REASON_NONE);
    account.radius = noise->radius;
    account.time = noise->time;
    account.tag = noise->tag;
    if (outcome) {
        account.finding = wy_recall_finding(outcome, noise, &account.ray);
        account.roundabout = outcome->roundabout;
    }
    return account;
}

NoiseAccount wy_account_for(const wary_world *world, const Mind *mind, const Sense *sense, const Noise *noise,
                            const NoiseOutcome *outcome) {
    const Scene *scene = mind->scene;
    NoiseAccount account = wy_recall_noise(noise, outcome);
    account.is_alarm =
        wy_actor_lives(scene, noise->source) && wy_is_alarm(scene, mind->slot, sense, noise->source, noise->tag);
    account.is_fresh = noise->time >= world->state.globals.previous_time;
    if (outcome) {
        return account;
    }
    Noise followed = *noise;
    account.is_waiting = wy_has_yet_to_land(world, noise);
    if (account.is_waiting) {
        wy_noise_follow(scene, &followed);
    }
    Listening judged = wy_judge_noise(scene, mind->slot, sense, &followed, &account.ray);
    account.finding = judged.finding;
    account.roundabout = judged.roundabout;
    bool is_judged_now = account.is_waiting || !noise->has_outcomes;
    account.time = is_judged_now ? WARY_UNSET : account.time;
    if (!is_judged_now && account.finding.reason != WARY_REASON_RELATION &&
        account.finding.reason != WARY_REASON_SELF) {
        account.finding = out_of_earshot(scene, mind->slot, noise);
        account.ray.transmission = 1;
        account.roundabout = CAME_STRAIGHT;
        account.was_out_of_earshot = true;
    }
    return account;
}

// Of the latest noises without a source, the newest; and of those, the nearest. NULL if there is none.
static const Noise *latest_stray(const wary_world *world, const Mind *mind) {
    const Noise *latest = NULL;
    Vec3 here = wy_body(mind->scene, mind->slot)->position;
    for (uint32_t i = 0; i < world->stray_noise_count && i < STRAY_NOISES; i++) {
        const Noise *noise = &world->stray_noises[i];
        if (!latest || noise->time > latest->time ||
            (noise->time == latest->time && wy_distance(noise->position, here) < wy_distance(latest->position, here))) {
            latest = noise;
        }
    }
    return latest;
}

NoiseAccount wy_account_for_noise(const wary_world *world, const Mind *mind, const Sense *sense, wary_id source) {
    const Scene *scene = mind->scene;
    const StrayOutcome *stray = source ? NULL : wy_stray_outcome_of(scene, mind->slot, sense);
    if (stray) {
        Noise noise = wy_stray_noise(stray);
        return wy_account_for(world, mind, sense, &noise, &stray->outcome);
    }
    uint32_t count = 1;
    const Noise *noise =
        source ? wy_actor_list(scene->actors, wy_id_slot(source), LIST_NOISE, &count) : latest_stray(world, mind);
    if (count > 0 && noise) {
        return wy_account_for(world, mind, sense, noise,
                              source ? wy_outcome_of(scene, wy_id_slot(source), mind->slot, sense) : NULL);
    }
    Pairing pairing = wy_pairing(scene, sense, mind->slot, wy_id_slot(source));
    int32_t fault = source ? wy_sense_fault(&pairing) : WARY_REASON_NONE;
    return wy_no_noise(fault ? fault : WARY_REASON_NOTHING);
}

wary_id wy_record_of_stray_noise(const Mind *mind) {
    for (uint32_t place = 0; place < mind->records->count; place++) {
        const Record *record = wy_record_at(mind, place);
        WY_EACH_ENTRY(entry, record) {
            const StrayOutcome *stray =
                wy_stray_outcome_of(mind->scene, mind->slot, &mind->profile->senses[entry->sense]);
            if (!wy_has_actor(record) && stray && stray->outcome.reason == WARY_REASON_NONE &&
                entry->time == stray->time && entry->distance == stray->outcome.distance) {
                return record->target;
            }
        }
    }
    return 0;
}
