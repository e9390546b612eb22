// Explanations as sentences.
#include "actor/light.h"
#include "explain/explain.h"

typedef struct Precision {
    int figures;
    double whole_from; // the least number that needs no decimals to have so many
} Precision;

static const Precision USUAL_PRECISION = {3, 100};

// Never an exponent for the sizes in a game, nor a negative zero.
static void write_rounded(Text *text, const char *before, double number, Precision precision, const char *after) {
    double shown = fabs(number) < 5e-7 ? 0 : number;
    bool whole = fabs(shown) >= precision.whole_from && fabs(shown) < 1e15;
    wy_write(text, whole ? "%s%.*f%s" : "%s%.*g%s", before, whole ? 0 : precision.figures, shown, after);
}

void wy_write_number(Text *text, const char *before, double number, const char *after) {
    write_rounded(text, before, number, USUAL_PRECISION, after);
}

void wy_write_place(Text *text, const char *before, const double place[3]) {
    wy_write(text, "%s(", before);
    wy_write_number(text, "", place[0], ", ");
    wy_write_number(text, "", place[1], ", ");
    wy_write_number(text, "", place[2], ")");
}

// A near miss gets more figures, or it would read "16 m away, limit 16".
static void write_against(Text *text, const char *before, double value, const char *between, double limit,
                          const char *after) {
    Precision precision = USUAL_PRECISION;
    bool differ = wy_above(value, limit) || wy_above(limit, value);
    while (differ && fabs(value - limit) * precision.whole_from < wy_max(fabs(value), fabs(limit))) {
        precision = (Precision){precision.figures + 1, precision.whole_from * 10};
    }
    write_rounded(text, before, value, precision, between);
    write_rounded(text, "", limit, precision, after);
}

static void write_value_and_limit(Text *text, const wary_sense_report *report, const char *before, const char *between,
                                  const char *after) {
    write_against(text, before, report->value, between, report->limit, after);
}

// The host's physics need not number what it hits, but does say where.
static bool has_blocker(const wary_sense_report *report) {
    return report->blocker || wy_length(wy_vec(report->blocked_at)) > 0;
}

static void write_blocker(Text *text, const wary_world *world, const wary_sense_report *report) {
    if (!has_blocker(report)) {
        wy_write(text, "something that has since moved");
        return;
    }
    wy_write_blocker(text, world, report->blocker);
    wy_write_place(text, " at ", report->blocked_at);
}

static void write_weakness(Text *text, const wary_sense_report *report) {
    const SenseTypeRow *type = &wy_sense_types[report->type];
    write_value_and_limit(text, report, type->before_weak_value, type->before_weak_limit, "");
}

static void write_measured_failure(Text *text, const wary_world *world, const Sense *sense,
                                   const wary_sense_report *report) {
    bool is_cut_off_by_cone = sense->def.from_eye && report->value > 0 && !has_blocker(report);
    switch (report->reason) {
    case WARY_REASON_RANGE:
        write_value_and_limit(
            text, report,
            report->value < report->limit ? "inside the blind radius: " : "out of range: ", " m away, limit ", "");
        break;
    case WARY_REASON_ANGLE:
        write_value_and_limit(text, report, "outside the cone: ", " degrees off, limit ", "");
        break;
    case WARY_REASON_DARK:
        write_value_and_limit(text, report, "too dark: lit ", report->limit > 0 ? ", needs " : ", needs more than ",
                              "");
        wy_write(text, wy_above(report->limit, sense->def.min_light) ? " at this distance" : "");
        break;
    case WARY_REASON_OCCLUDED:
        if (report->value > 0) {
            write_value_and_limit(text, report, "only ", " visible, needs ",
                                  wy_above(report->limit, sense->def.min_visible) ? " at this distance; " : "; ");
        }
        if (is_cut_off_by_cone) {
            wy_write(text, "the rest is outside the cone");
        } else {
            wy_write(text, "blocked by ");
            write_blocker(text, world, report);
        }
        return;
    case WARY_REASON_WEAK:
        write_weakness(text, report);
        break;
    case WARY_REASON_DIN:
        write_value_and_limit(text, report, "drowned out at ", ", under the din of ", "");
        break;
    default:
        write_value_and_limit(text, report, "too loud at ", ", over max_loudness ", "");
    }
    if (report->visible != WARY_UNSET && report->visible < 1 && !report->came_round) {
        wy_write(text, ", muffled by ");
        write_blocker(text, world, report);
    }
}

// The reasons that have no numbers; NULL for the others.
static const char *plain_failure(const wary_sense_report *report) {
    static const char *const SENTENCES[WARY_REASON_UNANSWERED + 1] = {
        [WARY_REASON_ENDED] = "the latest stimulus is over",
        [WARY_REASON_HIDDEN] = "the target is not perceivable",
        [WARY_REASON_DISABLED] = "the observer is not perceiving, or this sense is switched off",
        [WARY_REASON_TAGS] = "the target does not match `tags`, or is an item that `items` does not admit",
        [WARY_REASON_UNTRACKED] = "tracking is manual, and the target is not tracked",
        [WARY_REASON_FULL] = "its memory is full of targets that matter more; raise max_records",
        [WARY_REASON_UNTAMPERED] = "the evidence has not been tampered with",
        [WARY_REASON_NOTICED] = "it has already noticed evidence of this name",
        [WARY_REASON_WAITING] = "nothing is in the way: it will perceive the target at its next check",
        [WARY_REASON_SELF] = "an observer never senses itself",
        [WARY_REASON_UNANSWERED] = WY_CANNOT_TELL};
    return report->reason == WARY_REASON_NOTHING ? wy_sense_types[report->type].nothing_to_sense
                                                 : SENTENCES[report->reason];
}

static void write_factor(Text *text, const char *name, double factor) {
    if (factor != 1) {
        wy_write_number(text, name, factor, "");
    }
}

static void write_score(Text *text, const wary_sense_report *report) {
    wy_write_number(text, "raw ", report->raw, "");
    if (report->reason == WARY_REASON_NONE && report->lit != WARY_UNSET && report->visible != WARY_UNSET &&
        report->raw != 1) {
        wy_write_number(text, " (cone ", report->cone_strength, " x visible ");
        wy_write_number(text, "", report->visible, " x lit ");
        wy_write_number(text, "", report->lit, ")");
    }
    if (report->normalized != report->raw) {
        wy_write_number(text, ", normalised ", report->normalized, "");
    }
    write_factor(text, " x strength curve ", report->strength_factor);
    write_factor(text, " x weight ", report->weight);
    write_factor(text, " x distance curve ", report->distance_factor);
    write_factor(text, " x motion curve ", report->motion_factor);
    write_factor(text, " x contact curve ", report->contact_factor);
    write_factor(text, " x age curve ", report->age_factor);
    wy_write_number(text, " = score ", report->score, "");
}

static void write_why_uncounted(Text *text, const Sense *sense, const Record *record) {
    if (wy_entry_with(record, sense->index, ENTRY_IN_GAP)) {
        wy_write(text, "; it was hidden at the last check, so it raises no awareness until the next");
    } else if (sense->def.mode == WARY_MODE_NONE) {
        wy_write(text, "; its mode is none, so it raises no awareness");
    } else if (wy_meter_of(record)->gain <= 0) {
        wy_write(text, "; the relation's gain is 0, so it raises no awareness");
    } else {
        wy_write_number(text, "; not above min_score ", sense->def.min_score, ", so it raises no awareness");
    }
}

// What holds a contact under the sense's own max_awareness, if anything does.
static void write_cap(Text *text, const Sense *sense, const Record *record, double cap) {
    const Entry *entry = wy_entry(record, sense->index);
    if ((entry->flags & ENTRY_EXAMINED) && cap == wy_detail_of(record, entry)) {
        wy_write_number(text, "; it finds the evidence when the meter reaches its alarm, ", cap, "");
    } else if (cap < sense->def.max_awareness) {
        bool is_bystander = (record->marks & MARK_BYSTANDER) && cap == sense->profile->awareness.max_neutral;
        bool is_own = (entry->flags & ENTRY_CAPPED) && cap == wy_detail_of(record, entry);
        wy_write(text, is_bystander ? "; the target is neutral, so max_neutral"
                       : is_own     ? "; the stimulus's own max_awareness"
                                    : "; that is faint, so full_score");
        wy_write_number(text, " stops the meter at ", cap, "");
    }
}

// What a noise came to, where the usual words would not do. False if they must follow.
static bool write_noise(Text *text, const wary_world *world, const Sense *sense, const NoiseAccount *noise,
                        const wary_sense_report *report) {
    if (noise->was_out_of_earshot && noise->is_fresh && report->distance >= report->limit) {
        write_against(text, "out of range: ", report->distance, " m away, beyond the noise's radius of ", report->limit,
                      " m");
    } else if (noise->was_out_of_earshot) {
        wy_write_number(text, "out of range: beyond the noise's radius of ", report->limit,
                        " m when it was made, and ");
        wy_write_number(text, "", report->distance, " m from there now");
    } else if (report->reason == WARY_REASON_ENDED && noise->time != WARY_UNSET) {
        wy_write_number(text, "the latest stimulus is over: heard at ", wy_arriving(&noise->finding), "");
        wy_write(text, noise->is_alarm ? " as one of its `alarms`, which makes a record without a source" : "");
    } else if (report->reason == WARY_REASON_TAGS &&
               wy_tag_weight(&world->scene.registry.names, sense, noise->tag) == 0) {
        wy_write(text, "`tag_weights` gives it 0");
    } else if (report->reason == WARY_REASON_TAGS) {
        wy_write(text,
                 "the actor that made it does not match `tags`; to choose noises by their own tag, use `tag_weights`");
    } else {
        return false;
    }
    return true;
}

static void write_failure(Text *text, const wary_world *world, const Mind *mind, const Sense *sense, wary_id target,
                          const wary_sense_report *report) {
    bool hears = wy_type_has(report->type, TRAIT_HEARS);
    if (report->reason == WARY_REASON_RELATION) {
        wy_write(text, "the %s is %s, which `detects` leaves out", hears ? "source" : "target",
                 wary_relation_name((int32_t)wy_regard(mind->scene, mind->slot, wy_id_slot(target)).relation));
    } else if (report->reason == WARY_REASON_NOTHING && !target && hears) {
        wy_write(text, "no noise without a source has reached it");
    } else if (report->reason == WARY_REASON_NOTHING && wary_unknown_number(target) && hears) {
        wy_write(text, "it did not hear this itself, or no longer remembers the sound");
    } else if (report->reason == WARY_REASON_NOTICED && mind->profile->def.examine_evidence) {
        wy_write(text, "it has already found this piece of evidence");
    } else if (plain_failure(report)) {
        wy_write(text, "%s", plain_failure(report));
    } else {
        write_measured_failure(text, world, sense, report);
    }
}

// Whether there was a noise, and the sense turned it down.
static bool is_missed(const NoiseAccount *noise) {
    return noise && (noise->time != WARY_UNSET || noise->is_waiting) && noise->finding.reason != WARY_REASON_NONE;
}

// It comes first, so that the loudness that follows cannot be read as what was heard.
static void write_miss(Text *text, const NoiseAccount *noise, const wary_sense_report *report) {
    wy_write(text, noise->is_waiting ? "will be missed" : "missed");
    int32_t reason = report->reason;
    if (reason == WARY_REASON_WEAK || reason == WARY_REASON_DIN || reason == WARY_REASON_LOUD ||
        reason == WARY_REASON_OCCLUDED) {
        wy_write_number(text, " from ", report->distance, " m");
    }
    wy_write(text, ": ");
}

static const Sense *sense_of(const Mind *mind, const wary_sense_report *report) {
    return &mind->profile->senses[wy_sense_named(mind->profile, report->sense)];
}

static void write_why_not(Text *text, const wary_world *world, const Mind *mind, wary_id target,
                          const NoiseAccount *noise, const wary_sense_report *report) {
    if (is_missed(noise)) {
        write_miss(text, noise, report);
    }
    if (!noise || !write_noise(text, world, sense_of(mind, report), noise, report)) {
        write_failure(text, world, mind, sense_of(mind, report), target, report);
    }
}

void wy_write_hearing(Text *text, const wary_world *world, const Mind *mind, wary_id source, const NoiseAccount *noise,
                      const wary_sense_report *report) {
    if (report->reason == WARY_REASON_NONE) {
        wy_write_number(text, "heard from ", report->distance, " m");
        wy_write_number(text, ", at a loudness of ", wy_arriving(&noise->finding), "");
        wy_write(text, noise->is_alarm ? ", as one of its `alarms`" : "");
        bool is_muffled = report->visible != WARY_UNSET && report->visible < 1 && !report->came_round;
        wy_write(text, is_muffled ? ", muffled on the way" : "");
    } else {
        write_why_not(text, world, mind, source, noise, report);
    }
    if (report->came_round || is_missed(noise)) {
        wy_write_way(text, world, sense_of(mind, report), noise, report);
    }
}

static void write_outcome(Text *text, const wary_world *world, const Mind *mind, wary_id target,
                          const NoiseAccount *noise, const wary_sense_report *report) {
    const Sense *sense = sense_of(mind, report);
    const Record *record = wy_find_record(mind, target);
    if (report->reason == WARY_REASON_NONE) {
        wy_write_number(text, "in contact at ", report->distance, " m: ");
        write_score(text, report);
        if (report->counts) {
            write_cap(text, sense, record, report->cap);
        } else {
            write_why_uncounted(text, sense, record);
        }
        wy_write(text, is_missed(noise) ? "; that is an earlier noise, and the latest does not get through" : "");
        return;
    }
    write_why_not(text, world, mind, target, noise, report);
    if (noise && noise->time != WARY_UNSET) {
        wy_write(text, noise->tag ? " (`%s`, " : " (", wary_name_text(world, noise->tag));
        wy_write_number(text, "", world->state.globals.now - noise->time, " s ago)");
    }
    if (report->remembered) {
        wy_write(text, wy_entry_with(record, sense->index, ENTRY_IN_GAP) ? "; in contact for up to max_gap: "
                       : report->in_contact                              ? "; in contact until its next check: "
                       : is_missed(noise)                                ? "; an earlier noise is remembered: "
                                                                         : "; remembered: ");
        write_score(text, report);
    }
}

void wy_word_sense(const wary_world *world, const Mind *mind, wary_id target, const NoiseAccount *noise,
                   wary_sense_report *report) {
    Text text = wy_text(report->text, sizeof report->text);
    write_outcome(&text, world, mind, target, noise, report);
    if (noise) {
        wy_write_way(&text, world, sense_of(mind, report), noise, report);
    }
    // "The target has made no noise" alone would puzzle whoever has just thrown a stone.
    if (noise && report->reason == WARY_REASON_NOTHING && wy_actor_lives(mind->scene, target)) {
        wy_write_stray_noise(&text, world, mind, sense_of(mind, report));
    }
    bool light_counts = report->lit != WARY_UNSET && (report->reason != WARY_REASON_OCCLUDED || report->value > 0);
    if (light_counts && world->state.globals.has_lighting && wy_actor_lives(mind->scene, target) &&
        !wy_has_own_light(mind->scene, wy_id_slot(target))) {
        wy_write(&text, "; ");
        wy_write_light(&text, world, wy_id_slot(target));
    }
}

// Whether it is `full_score` or `max_neutral` that holds the meter, rather than a `max_awareness`.
static bool has_lower_cap(const Profile *profile, const Record *record) {
    bool is_lower = record->marks & MARK_BYSTANDER;
    WY_EACH_ENTRY(entry, record) {
        const wary_sense_def *def = &profile->senses[entry->sense].def;
        is_lower |= (entry->flags & ENTRY_COUNTS) && entry->base < def->full_score * def->max_awareness;
    }
    return is_lower;
}

static void write_trend(Text *text, const Profile *profile, const Record *record, const wary_meter_report *report) {
    static const char *const SENTENCES[] = {[WARY_TREND_EMPTY] = "nothing counts",
                                            [WARY_TREND_FULL] = "full while a contact counts",
                                            [WARY_TREND_CAPPED] = "holding: the contact's max_awareness stops the rise",
                                            [WARY_TREND_HELD] = "holding: a contact counts, but adds nothing more",
                                            [WARY_TREND_BALANCED] = "holding: the bucket drains as fast as it fills"};
    if (report->trend == WARY_TREND_RISING || report->trend == WARY_TREND_FALLING) {
        wy_write_number(text, report->rate > 0 ? "rising by " : "falling by ", fabs(report->rate), " a second");
    } else if (report->trend == WARY_TREND_LOCKED) {
        bool never_forgets = !profile->awareness.can_forget && report->stage == WARY_AWARE;
        wy_write(text, "holding for good: %s", never_forgets ? "can_forget is off" : "its decay is 0");
    } else if (report->trend == WARY_TREND_CAPPED && has_lower_cap(profile, record)) {
        wy_write(text, "holding: %s stops the rise",
                 record->marks & MARK_BYSTANDER ? "max_neutral" : "the contact is faint, so full_score");
    } else if (report->trend != WARY_TREND_DELAYED) {
        wy_write(text, "%s", SENTENCES[report->trend]);
    } else if (report->seconds_held == WARY_UNLIMITED) {
        wy_write(text, "holding for good: its delay or memory has no end");
    } else {
        wy_write_number(text, "holding for another ", report->seconds_held, " s after the last evidence");
    }
}

void wy_word_meter(const wary_world *world, const Mind *mind, const Record *record, wary_meter_report *report) {
    Text text = wy_text(report->text, sizeof report->text);
    wy_write_number(&text, "", report->awareness, "");
    wy_write(&text, " (%s), ", wary_stage_name(report->stage));
    write_trend(&text, mind->profile, record, report);
    if (report->seconds_to_next != WARY_UNLIMITED && report->seconds_to_next != WARY_UNSET) {
        wy_write(&text, "; %s", wary_stage_name(report->next_stage));
        wy_write_number(&text, " in ", report->seconds_to_next, " s");
    }
    if (report->wariness_factor > 1) {
        wy_write_number(&text, "; at a wariness of ", report->wariness, "");
        wy_write_number(&text, ", meters rise ", report->wariness_factor, " times as fast");
    }
    if (report->told_by) {
        wy_write(&text, "; told by ");
        wy_write_target(&text, world, report->told_by);
        wy_write(&text, " (%d %s)", report->hops, report->hops == 1 ? "hop" : "hops");
        wy_write_number(&text, ", of evidence ", wy_max(world->state.globals.now - report->evidence_time, 0), " s old");
    }
    if (record && (record->marks & MARK_MISSING)) {
        wy_write(&text, "; the target is missing from where it was remembered");
    }
}

void wy_write_obstacle(Text *text, const wary_selector_report *report) {
    switch (report->verdict) {
    case WARY_VERDICT_COOLDOWN:
        wy_write_number(text, "cooldown: ", report->value, " s left");
        break;
    case WARY_VERDICT_DELTA:
        write_against(text, "delta: it leads by ", report->value, ", and needs ", report->limit, "");
        break;
    case WARY_VERDICT_RATIO:
        write_against(text, "ratio: it scores ", report->value, " times as much, and needs ", report->limit, "");
        break;
    case WARY_VERDICT_POOL:
        wy_write_number(text, "the pick is random among ", report->value, "");
        break;
    default:
        wy_write(text, report->verdict == WARY_VERDICT_MANUAL ? "the host chooses" : "the selector has not run since");
    }
}

static bool engages_too(const Mind *mind, uint32_t slot, const wary_selector_report *report) {
    if (!wy_body(mind->scene, slot)->profile || !wy_are_allies(mind->scene, mind->slot, slot)) {
        return false;
    }
    Mind ally = wy_mind_open(mind->scene, slot, NULL);
    int32_t index = wy_selector_named(ally.profile, report->selector);
    return index >= 0 && (ally.profile->limited_selectors >> index & 1) &&
           wy_choices(&ally)[index].target == report->chosen && (wy_choices(&ally)[index].flags & CHOICE_ENGAGE);
}

static void write_waiting(Text *text, const wary_world *world, const Mind *mind, const wary_selector_report *report) {
    enum { MOST_NAMED = 4 };
    uint32_t count = 0;
    wy_write(text, "; it waits for a slot under max_engaged");
    WY_EACH_USED(slot, &mind->scene->actors->ids) {
        if (engages_too(mind, slot, report) && count++ < MOST_NAMED) {
            wy_write(text, "%s", count == 1 ? ", behind " : ", ");
            wy_write_target(text, world, wy_actor_id(mind->scene, slot));
        }
    }
    if (count > MOST_NAMED) {
        wy_write(text, " and %u more", count - MOST_NAMED);
    }
    wy_write(text, "%s",
             wy_is_perceiving(wy_body(mind->scene, mind->slot)) ? "" : ", and takes none while it is not perceiving");
}

void wy_word_selector(const wary_world *world, const Mind *mind, wary_selector_report *report) {
    Text text = wy_text(report->text, sizeof report->text);
    wy_write(&text, report->chosen ? "chose " : "chose nobody");
    if (report->chosen) {
        wy_write_target(&text, world, report->chosen);
    }
    if (report->verdict == WARY_VERDICT_BEST || report->verdict == WARY_VERDICT_EMPTY) {
        wy_write(&text, report->verdict == WARY_VERDICT_BEST ? ", the best candidate" : "; there is no candidate");
    } else {
        wy_write(&text, "; the best is ");
        wy_write_target(&text, world, report->best);
        wy_write(&text, ", but ");
        wy_write_obstacle(&text, report);
    }
    if (wy_describe_choice(mind, &mind->profile->selectors[wy_selector_named(mind->profile, report->selector)])
            .waiting) {
        write_waiting(&text, world, mind, report);
    }
}
