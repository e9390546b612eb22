// How long a profile takes to notice and to calm down, found by playing one observer and one intruder in a world.
#include "check/checker.h"
#include "profile/def.h"

#include "wary/wary.h"

// Meters are exact in a step of any length, so only the first checks need a game's rate.
static const double TICK = 1.0 / 60, TICKED_SECONDS = 10, GROWTH = 1.0 / 16, LONGEST_WAIT = 3600;
static const double LIGHTS[] = {1, 0.5};

// Round distances leave at most this many rows for each light.
enum { MOST_ROUND_DISTANCES = 6 };

typedef struct Trial {
    const Checker *checker;
    wary_world *world;
    wary_id observer, intruder;
    wary_status status; // the first failure
} Trial;

static bool succeeds(Trial *trial, wary_status status) {
    trial->status = trial->status == WARY_OK ? status : trial->status;
    return trial->status == WARY_OK;
}

// Whether the sense raises awareness of a person standing in view.
static bool watches(const Checker *checker, const Sense *sense) {
    return wy_senses_in_person(sense) && wy_raises_awareness(checker, sense) &&
           wy_tags_can_match(checker, sense->filter.tags, NULL, NULL);
}

// The intruder is made to suit the dominant sense, or else the first that watches. NULL if none does.
static const Sense *main_sense(const Checker *checker) {
    const Profile *profile = checker->profile;
    const Sense *found = NULL;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        if ((!found || (int32_t)i == profile->dominant) && watches(checker, &profile->senses[i])) {
            found = &profile->senses[i];
        }
    }
    return found;
}

static double missing_normalizer(void *context, double value) {
    succeeds(context, WARY_NOT_FOUND);
    return value;
}

static void silent_sense(void *context, wary_world *world, wary_id observer, wary_name sense) {
    (void)context, (void)world, (void)observer, (void)sense;
}

static void stand_in_for(Trial *trial, const Function *normalizer) {
    if (normalizer) {
        const char *name = wy_name_text(&trial->checker->registry.names, normalizer->name);
        succeeds(trial, wary_register_normalizer(trial->world, name, missing_normalizer, trial));
    }
}

// The host's normalizers replace the stand-ins. Its custom senses would not know these actors, so they are silenced.
static bool register_functions(Trial *trial) {
    const Checker *checker = trial->checker;
    const Profile *profile = checker->profile;
    stand_in_for(trial, profile->score_normalizer);
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        stand_in_for(trial, profile->senses[i].normalizer);
    }
    if (checker->def.setup) {
        checker->def.setup(checker->def.context, trial->world);
    }
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        if (profile->senses[i].function) {
            const char *name = wy_name_text(&checker->registry.names, profile->senses[i].function->name);
            succeeds(trial, wary_register_sense(trial->world, name, silent_sense, NULL));
        }
    }
    return trial->status == WARY_OK;
}

static bool add_observer(Trial *trial) {
    // Choices do not move meters, and a two-stage meter ignores the total score; so their functions are not needed.
    wary_profile_def profile = trial->checker->profile->def;
    wary_selector_def plain;
    wary_selector_def_init(&plain, sizeof plain);
    plain.name = profile.selectors[0].name;
    profile.selectors = &plain;
    profile.selector_count = 1;
    profile.score_normalization = profile.awareness ? profile.score_normalization : NULL;
    profile.name = NULL;

    wary_actor_def observer;
    wary_actor_def_init(&observer, sizeof observer);
    observer.acuity = trial->checker->def.acuity;
    return succeeds(trial, wary_profile_create(trial->world, &profile, &observer.profile)) &&
           succeeds(trial, wary_actor_create(trial->world, &observer, &trial->observer));
}

static bool add_intruder(Trial *trial, double distance, double light) {
    const Checker *checker = trial->checker;
    const Sense *sense = main_sense(checker);
    TagSet example = {.count = 0};
    wy_tags_can_match(checker, sense ? sense->filter.tags : NULL, NULL, &example);
    const char *tags[MOST_TRIED_TAGS];
    for (uint32_t i = 0; i < example.count; i++) {
        tags[i] = wy_name_text(&checker->registry.names, example.tags[i]);
    }
    wary_actor_def intruder;
    wary_actor_def_init(&intruder, sizeof intruder);
    intruder.position[0] = distance;
    intruder.light = light;
    intruder.velocity[2] = checker->def.speed;
    intruder.tags = tags;
    intruder.tag_count = example.count;

    wary_relation_def relation;
    wary_relation_def_init(&relation, sizeof relation);
    relation.relation = sense ? 1 << wy_lowest_bit((uint32_t)sense->def.detects) : WARY_HOSTILE;
    relation.gain = 1;
    relation.from_actor = trial->observer;
    succeeds(trial, wary_actor_create(trial->world, &intruder, &trial->intruder));
    relation.to_actor = trial->intruder;
    bool manual = checker->profile->def.tracking == WARY_TRACKING_MANUAL;
    return succeeds(trial, wary_relation_set(trial->world, &relation)) &&
           (!manual || succeeds(trial, wary_track(trial->world, trial->observer, trial->intruder)));
}

// Destroy its world afterwards, whatever the result.
static bool start(Trial *trial, const Checker *checker, double distance, double light) {
    *trial = (Trial){.checker = checker};
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.allocate = checker->def.allocate;
    def.free = checker->def.free;
    def.allocator_context = checker->def.allocator_context;
    return succeeds(trial, wary_world_create(&def, &trial->world, NULL, 0)) && register_functions(trial) &&
           add_observer(trial) && add_intruder(trial, distance, light);
}

// Plays until `*awaited` is known, noting when each stage is first entered and when the record is forgotten.
static void play(Trial *trial, double stages[4], double *forgotten, const double *awaited) {
    double began = wary_world_time(trial->world);
    for (double played = 0; isinf(*awaited) && played < LONGEST_WAIT;) {
        if (!succeeds(trial, wary_step(trial->world, played < TICKED_SECONDS ? TICK : played * GROWTH))) {
            return;
        }
        played = wary_world_time(trial->world) - began;
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(trial->world, i)) != NULL; i++) {
            double when = wy_max(event->time - began, 0);
            *forgotten = event->type == WARY_EVENT_FORGOTTEN ? when : *forgotten;
            // A two-stage profile passes the stages between in one event.
            int32_t way = event->to_stage > event->from_stage ? 1 : -1;
            for (int32_t stage = event->from_stage; event->type == WARY_EVENT_STAGE && stage != event->to_stage;) {
                stage += way;
                stages[stage] = wy_min(stages[stage], when);
            }
        }
    }
}

static wary_timing time_rise(Trial *trial, const Checker *checker, double distance, double light) {
    wary_timing timing = {distance, light, {0, WY_NEVER, WY_NEVER, WY_NEVER}};
    double forgotten = WY_NEVER;
    if (start(trial, checker, distance, light)) {
        play(trial, timing.seconds, &forgotten, &timing.seconds[WARY_AWARE]);
    }
    return timing;
}

static double longest_watch(const Checker *checker) {
    double longest = 0;
    for (uint32_t i = 0; i < checker->profile->sense_count; i++) {
        const Sense *sense = &checker->profile->senses[i];
        for (uint32_t c = 0; watches(checker, sense) && c < (sense->cones ? sense->cone_count : 1); c++) {
            double range = sense->cones ? sense->cones[c].range : sense->def.range;
            longest = wy_max(longest, isinf(range) ? 100 : range);
        }
    }
    return longest;
}

// The caller's distances, or multiples of a round number and then the longest range itself.
static uint32_t find_distances(const Checker *checker, double round[MOST_ROUND_DISTANCES], const double **distances) {
    double longest = longest_watch(checker);
    *distances = checker->def.distance_count ? checker->def.distances : round;
    if (longest == 0 || checker->def.distance_count) {
        return longest == 0 ? 0 : checker->def.distance_count;
    }
    static const double GROWS_BY[] = {2, 2.5, 2};
    double centimetres = 1;
    for (uint32_t i = 0; centimetres * MOST_ROUND_DISTANCES / 100 < longest; i++) {
        centimetres *= GROWS_BY[i % WY_COUNT(GROWS_BY)];
    }
    uint32_t count = 0;
    for (; count + 1 < MOST_ROUND_DISTANCES && wy_above(longest, centimetres * (count + 1) / 100); count++) {
        round[count] = centimetres * (count + 1) / 100;
    }
    round[count] = longest;
    return count + 1;
}

static wary_status fill_timings(const Checker *checker, const double *distances, uint32_t rows, char *out,
                                uint32_t stride) {
    // The rows are handed over only when all are known, so that a failure changes nothing.
    WY_ARRAY(wary_timing) found = {0};
    Trial trial = {.status = WY_RESERVE(&checker->registry.allocator, found, rows) ? WARY_OK : WARY_OUT_OF_MEMORY};
    for (; trial.status == WARY_OK && found.count < rows; found.count++) {
        found.items[found.count] = time_rise(&trial, checker, distances[found.count / 2], LIGHTS[found.count % 2]);
        wary_world_destroy(trial.world);
    }
    for (uint32_t i = 0; trial.status == WARY_OK && i < rows; i++) {
        wy_export(out + (size_t)i * stride, stride, &found.items[i], sizeof *found.items);
    }
    WY_RELEASE(&checker->registry.allocator, found);
    return trial.status;
}

wary_status wary_check_timings(const wary_profile_def *profile, const wary_check_def *def, wary_timing *timings,
                               uint32_t stride, uint32_t capacity, uint32_t *count) {
    if (!count || (capacity > 0 && (!timings || stride == 0))) {
        return WARY_INVALID;
    }
    Checker checker;
    wary_status status = wy_checker_open(&checker, profile, def);
    if (status == WARY_OK) {
        double round[MOST_ROUND_DISTANCES];
        const double *distances;
        uint32_t rows = 2 * find_distances(&checker, round, &distances);
        status = fill_timings(&checker, distances, rows < capacity ? rows : capacity, (char *)timings, stride);
        *count = status == WARY_OK ? rows : *count;
    }
    wy_checker_close(&checker);
    return status;
}

// The intruder is first seen, if it can be, because the senses' memories are part of calming down.
static wary_status time_fall(const Checker *checker, wary_calming *calming) {
    double round[MOST_ROUND_DISTANCES];
    const double *distances;
    uint32_t count = find_distances(checker, round, &distances);
    Trial trial = {.world = NULL};
    bool aware = false;
    for (uint32_t i = 0; trial.status == WARY_OK && !aware && (i < count || i == 0); i++) {
        wary_world_destroy(trial.world);
        aware = isfinite(time_rise(&trial, checker, count ? distances[i] : 1, 1).seconds[WARY_AWARE]);
    }
    // Setting a two-stage meter would add a memory of its own.
    bool full = aware && checker->profile->awareness.two_stage;
    if (trial.status == WARY_OK &&
        (full || succeeds(&trial, wary_awareness_set(trial.world, trial.observer, trial.intruder, 1, NULL))) &&
        succeeds(&trial, wary_step(trial.world, 0)) &&
        succeeds(&trial, wary_actor_set(trial.world, trial.intruder, WARY_PROPERTY_PERCEIVABLE, 0))) {
        play(&trial, calming->seconds, &calming->forgotten, &calming->forgotten);
    }
    wary_world_destroy(trial.world);
    return trial.status;
}

wary_status wary_check_calming(const wary_profile_def *profile, const wary_check_def *def, wary_calming *calming,
                               uint32_t size) {
    if (!calming || size == 0) {
        return WARY_INVALID;
    }
    Checker checker;
    wary_calming found = {{WY_NEVER, WY_NEVER, WY_NEVER, 0}, WY_NEVER};
    wary_status status = wy_checker_open(&checker, profile, def);
    status = status == WARY_OK ? time_fall(&checker, &found) : status;
    if (status == WARY_OK) {
        wy_export(calming, size, &found, sizeof found);
    }
    wy_checker_close(&checker);
    return status;
}
