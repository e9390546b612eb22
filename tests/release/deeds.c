// What the host does between steps, apart from moving things smoothly.
#include "story.h"

#include <stdlib.h>

static wary_id anyone(Story *story) {
    return story->plot.cast[below(&story->plot.random, story->setting.actors)];
}

// Rarely it finds none and gives another actor, so calls on the result may be refused.
static wary_id an_observer(Story *story) {
    wary_id actor = anyone(story);
    for (int tries = 0; tries < 8 && !profile_of(story, actor); tries++) {
        actor = anyone(story);
    }
    return actor;
}

// Mostly one that the observer knows, since a stranger's id would seldom touch a record in a crowd.
static wary_id a_target_of(Story *story, wary_id observer) {
    wary_record records[16];
    uint32_t count = 0;
    if (wary_records_of(story->world, observer, records, sizeof *records, COUNT(records), &count) != WARY_OK ||
        count == 0 || chance(&story->plot.random, 0.3)) {
        return anyone(story);
    }
    return records[below(&story->plot.random, count < COUNT(records) ? count : COUNT(records))].target;
}

static wary_id a_known_actor(Story *story) {
    wary_id target = a_target_of(story, an_observer(story));
    return wary_actor_exists(story->world, target) ? target : anyone(story);
}

static wary_id a_source(Story *story, double position[3]) {
    wary_id source = chance(&story->plot.random, 0.3) ? 0 : anyone(story);
    if (!source || chance(&story->plot.random, 0.2)) {
        random_place(story, &story->plot.random, position);
    }
    return source;
}

static wary_name maybe_name(Story *story, double probability, const char *text) {
    return chance(&story->plot.random, probability) ? story_name(story, text) : 0;
}

// ---- Stimuli ----

static void make_noise(Story *story) {
    Random *random = &story->plot.random;
    wary_noise_def def;
    wary_noise_def_init(&def, sizeof def);
    def.source = a_source(story, def.position);
    vary(random, 0.8, &def.loudness, 0.1, 1.6);
    vary(random, 0.5, &def.radius, 3, 40);
    def.radius = chance(random, 0.03) ? WARY_UNLIMITED : def.radius;
    vary(random, 0.3, &def.max_awareness, 0, 1);
    vary(random, 0.3, &def.duration, 0, 2);
    def.tag = maybe_name(story, 0.5, "clatter");
    def.evidence = maybe_name(story, 0.1, "scream");
    for (int times = chance(random, 0.15) ? 2 : 1; times > 0; times--) {
        MUST(story, wary_report_noise(story->world, &def));
    }
}

static void hit(Story *story) {
    wary_hit_def def;
    wary_hit_def_init(&def, sizeof def);
    def.target = an_observer(story);
    def.source = a_source(story, def.position);
    def.amount = between(&story->plot.random, 1, 60);
    def.tag = maybe_name(story, 0.3, "burn");
    MAY(story, wary_report_hit(story->world, &def));
}

static void leave_scent(Story *story) {
    Random *random = &story->plot.random;
    wary_scent_def def;
    wary_scent_def_init(&def, sizeof def);
    def.source = a_source(story, def.position);
    vary(random, 0.7, &def.intensity, 0.1, 1.3);
    vary(random, 0.8, &def.radius, 0.5, 6);
    vary(random, 0.5, &def.growth, 0, 2);
    vary(random, 0.8, &def.lifetime, 0.2, 5);
    def.tag = maybe_name(story, 0.3, "smoke");
    def.evidence = maybe_name(story, 0.1, "blood");
    MUST(story, wary_report_scent(story->world, &def));
}

static void report_custom(Story *story) {
    Random *random = &story->plot.random;
    wary_stimulus_def def;
    wary_stimulus_def_init(&def, sizeof def);
    def.observer = an_observer(story);
    def.sense = story_name(story, "sixth");
    def.source = a_source(story, def.position);
    vary(random, 0.8, &def.strength, -0.1, 1.5);
    vary(random, 0.3, &def.duration, 0, 2);
    vary(random, 0.3, &def.max_awareness, 0, 1);
    def.tag = maybe_name(story, 0.3, "omen");
    MAY(story, wary_report_stimulus(story->world, &def));
}

// ---- Direct calls ----

static void raise_meter(Story *story) {
    Random *random = &story->plot.random;
    wary_id observer = an_observer(story);
    wary_id target = a_target_of(story, observer);
    double amount = between(random, 0, 1), max = 1, place[3];
    vary(random, 0.4, &max, 0, 1);
    random_place(story, random, place);
    const double *position = chance(random, 0.5) ? place : NULL;
    if (chance(random, 0.7)) {
        MAY(story, wary_awareness_increase(story->world, observer, target, amount, max, position));
    } else {
        MAY(story, wary_awareness_set(story->world, observer, target, amount, position));
    }
}

static void lower_meter(Story *story) {
    wary_id observer = an_observer(story);
    wary_id target = a_target_of(story, observer);
    double amount = fmin(between(&story->plot.random, 0, 1.3), 1);
    MAY(story, wary_awareness_decrease(story->world, observer, target, amount));
}

static void forget(Story *story) {
    wary_id observer = an_observer(story);
    wary_id target = chance(&story->plot.random, 0.2) ? 0 : a_target_of(story, observer);
    MAY(story, wary_forget(story->world, observer, target));
}

static void change_tracking(Story *story) {
    wary_id observer = an_observer(story);
    wary_id target = a_target_of(story, observer);
    if (chance(&story->plot.random, 0.7)) {
        MAY(story, wary_track(story->world, observer, target));
    } else {
        MAY(story, wary_untrack(story->world, observer, target));
    }
}

static void send_message(Story *story, double delay) {
    Random *random = &story->plot.random;
    wary_id listeners[3];
    wary_message_def def;
    wary_message_def_init(&def, sizeof def);
    def.from = an_observer(story);
    def.to_count = below(random, COUNT(listeners) + 1);
    def.to = def.to_count ? listeners : NULL;
    for (uint32_t i = 0; i < def.to_count; i++) {
        listeners[i] = an_observer(story);
    }
    def.delay = delay;
    vary(random, 0.7, &def.radius, 3, 25);
    vary(random, 0.4, &def.fidelity, 0.2, 1);
    MAY(story, wary_relay(story->world, &def));
}

static void tell_now(Story *story) {
    send_message(story, 0);
}

static void tell_later(Story *story) {
    send_message(story, between(&story->plot.random, 0.1, 2));
}

static void select_by_hand(Story *story) {
    wary_id observer = an_observer(story);
    const wary_profile_def *profile = profile_of(story, observer);
    for (uint32_t i = 0; profile && i < profile->selector_count; i++) {
        const wary_selector_def *selector = selector_at(profile, i);
        if (selector->method == WARY_METHOD_MANUAL) {
            wary_id target = chance(&story->plot.random, 0.1) ? 0 : a_target_of(story, observer);
            MAY(story, wary_select(story->world, observer, story_name(story, selector->name), target));
        }
    }
}

static void write_blackboard(Story *story) {
    wary_value value = {.type = WARY_VALUE_NULL};
    if (chance(&story->plot.random, 0.4)) {
        value = (wary_value){.type = WARY_VALUE_ID, .id = anyone(story)};
    } else if (chance(&story->plot.random, 0.7)) {
        value = (wary_value){.type = WARY_VALUE_NAME, .name = story_name(story, "grumpy")};
    }
    wary_id observer = an_observer(story);
    MAY(story, wary_blackboard_set(story->world, observer, story_name(story, "mood"), &value, sizeof value));
}

// ---- Actors ----

static void teleport(Story *story) {
    double place[3];
    random_place(story, &story->plot.random, place);
    MUST(story, wary_actor_move(story->world, anyone(story), place, NULL, NULL));
}

static void spin_round(Story *story) {
    double facing[3] = {chance(&story->plot.random, 0.5) ? 1 : -1, 0, 0};
    facing[2] = between(&story->plot.random, -3, 3);
    to_host(story, facing);
    MUST(story, wary_actor_move(story->world, anyone(story), NULL, facing, NULL));
}

static void change_acuity(Story *story) {
    wary_id observer = an_observer(story);
    MUST(story, wary_actor_set(story->world, observer, WARY_PROPERTY_ACUITY, between(&story->plot.random, 0, 2)));
}

static void change_property(Story *story) {
    Random *random = &story->plot.random;
    int32_t property = (int32_t)below(random, WARY_PROPERTY_TAMPERED + 1);
    double value = property >= WARY_PROPERTY_PERCEIVABLE ? chance(random, 0.7) : between(random, 0, 1);
    value = property == WARY_PROPERTY_LIGHT && chance(random, 0.4) ? WARY_UNSET : value;
    bool of_evidence = property == WARY_PROPERTY_TAMPERED || property == WARY_PROPERTY_ALARM;
    wary_id actor =
        of_evidence ? story->plot.cast[story->setting.actors - 1 - below(random, story->setting.items)] : anyone(story);
    MUST(story, wary_actor_set(story->world, actor, property, value));
}

static void change_attribute(Story *story) {
    Random *random = &story->plot.random;
    static const char *const NAMES[] = {"health", "threat", "threat", "fame"};
    uint32_t which = below(random, COUNT(NAMES));
    double value = chance(random, 0.1) ? WARY_UNSET : between(random, 0, which == 0 ? 100 : 1);
    wary_id actor = a_known_actor(story);
    MUST(story, wary_actor_set_attribute(story->world, actor, story_name(story, NAMES[which]), value));
}

static void edit_actor(Story *story, bool posture) {
    Random *random = &story->plot.random;
    wary_id actor = a_known_actor(story);
    wary_actor_def def = {0};
    MUST(story, wary_actor_get(story->world, actor, &def, sizeof def));
    const char *tags[2];
    if (posture) {
        random_points(random, &def);
    } else if (chance(random, 0.45)) {
        def.team = random_team(random);
    } else if (chance(random, 0.8)) {
        tags[0] = random_tag(random, def.item);
        tags[1] = random_tag(random, false);
        def.tags = tags;
        def.tag_count = below(random, 3);
    } else if (def.item) {
        def.gives = def.gives ? NULL : "health";
        def.item = def.evidence != NULL;
    } else {
        def.item = 1;
        def.evidence = chance(random, 0.5) ? "corpse" : NULL;
        def.tampered = 1;
    }
    MUST(story, wary_actor_update(story->world, actor, &def));
}

static void change_posture(Story *story) {
    edit_actor(story, true);
}

static void change_identity(Story *story) {
    edit_actor(story, false);
}

static void switch_sense(Story *story) {
    static const char *const SENSES[] = {"eyes", "eyes", "ears", "glimpse", "touch", "pain", "nose", "sixth"};
    wary_id observer = an_observer(story);
    wary_name sense = story_name(story, ONE_OF(&story->plot.random, SENSES));
    MAY(story, wary_actor_enable_sense(story->world, observer, sense, chance(&story->plot.random, 0.6)));
}

static void override_relation(Story *story) {
    static const int32_t RELATIONS[] = {0, 0, WARY_HOSTILE, WARY_NEUTRAL, WARY_FRIENDLY};
    static const char *const TEAMS[] = {"law", "gang", "rats"};
    Random *random = &story->plot.random;
    wary_relation_def def;
    wary_relation_def_init(&def, sizeof def);
    def.from_actor = chance(random, 0.6) ? an_observer(story) : 0;
    def.from_team = def.from_actor ? NULL : ONE_OF(random, TEAMS);
    def.to_actor = !chance(random, 0.6) ? 0 : def.from_actor ? a_target_of(story, def.from_actor) : anyone(story);
    def.to_team = def.to_actor ? NULL : ONE_OF(random, TEAMS);
    def.relation = ONE_OF(random, RELATIONS);
    vary(random, 0.4, &def.gain, 0, 1.6);
    MAY(story, wary_relation_set(story->world, &def));
}

static void replace_actor(Story *story) {
    wary_id victim = a_known_actor(story);
    for (uint32_t i = 0; i < story->setting.actors; i++) {
        if (story->plot.cast[i] == victim) {
            // Spawning first takes a new slot; destroying first reuses the victim's.
            bool spawn_first = chance(&story->plot.random, 0.3);
            if (spawn_first) {
                spawn(story, i);
            }
            MUST(story, wary_actor_destroy(story->world, victim));
            if (!spawn_first) {
                spawn(story, i);
            }
        }
    }
}

static void swap_profile(Story *story) {
    Random *random = &story->plot.random;
    wary_id actor = chance(random, 0.8) ? an_observer(story) : anyone(story);
    wary_id profile = chance(random, 0.1) ? 0 : story->profiles[below(random, PROFILES)];
    MUST(story, wary_actor_set_profile(story->world, actor, profile));
    story->plot.is_retuned = true;
}

// ---- The whole world ----

static void retune_profile(Story *story) {
    uint32_t index = below(&story->plot.random, PROFILES);
    story->plot.designs[index] = mix(story->plot.designs[index], 1);
    define_profile(story, index);
    story->plot.is_retuned = true;
}

static void change_budget(Story *story) {
    uint32_t usual = story->setting.ray_budget;
    if (usual) {
        uint32_t rays = chance(&story->plot.random, 0.25) ? 0 : 1 + below(&story->plot.random, 2 * usual);
        MUST(story, wary_world_set_ray_budget(story->world, rays));
    }
}

// Takes a checkpoint, or goes back to the last. What follows then differs, since the random numbers do not go back.
static void roll_back(Story *story) {
    Random *random = &story->plot.random;
    if (!story->checkpoint || chance(random, 0.5)) {
        if (!story->checkpoint) {
            MUST(story, wary_checkpoint_create(story->world, &story->checkpoint));
        }
        MUST(story, wary_checkpoint_take(story->world, story->checkpoint));
        story->plot_at_checkpoint = story->plot;
        return;
    }
    wary_status restored = wary_checkpoint_restore(story->world, story->checkpoint);
    trace_integer(story->trace, "wary_checkpoint_restore()", (uint64_t)restored);
    if (restored == WARY_OK) {
        story->plot_at_checkpoint.random = *random;
        story->plot = story->plot_at_checkpoint;
    }
}

static void save_and_load(Story *story) {
    Save save = story_save(story);
    MUST(story, wary_load(story->world, save.bytes, save.length));
    free(save.bytes);
}

static const struct {
    void (*perform)(Story *story);
    double probability; // in a step of the liveliest story
    bool per_actor;     // it happens more often in a crowd
    bool pends;         // it leaves work for the next step
} DEEDS[] = {{raise_meter, 0.12, true, true},
             {lower_meter, 0.06, true, true},
             {forget, 0.04, true, true},
             {change_tracking, 0.06, true, true},
             {tell_now, 0.06, true, true},
             {tell_later, 0.06, true, true},
             {make_noise, 0.25, true, true},
             {hit, 0.15, true, true},
             {leave_scent, 0.1, true, true},
             {report_custom, 0.15, true, true},
             {select_by_hand, 0.2, true, true},
             {write_blackboard, 0.03, true, true},
             {teleport, 0.3, false, false},
             {spin_round, 0.2, true, false},
             {change_acuity, 0.05, true, true},
             {change_property, 0.12, true, true},
             {change_attribute, 0.2, true, true},
             {change_posture, 0.2, true, true},
             {change_identity, 0.06, true, true},
             {switch_sense, 0.05, true, true},
             {override_relation, 0.05, false, true},
             {replace_actor, 0.05, true, true},
             {swap_profile, 0.04, true, true},
             {change_prop, 0.15, false, true},
             {change_zone, 0.08, false, false},
             {retune_profile, 0.015, false, false},
             {change_budget, 0.02, false, false},
             {roll_back, 0.06, false, false},
             {save_and_load, 0.02, false, false}};

void do_some_deeds(Story *story) {
    const Setting *setting = &story->setting;
    uint32_t first = below(&story->plot.random, COUNT(DEEDS));
    for (uint32_t i = 0; i < COUNT(DEEDS); i++) {
        uint32_t deed = (first + i) % COUNT(DEEDS);
        uint32_t tries = !(setting->deeds >> deed & 1) ? 0 : DEEDS[deed].per_actor ? 1 + setting->actors / 60 : 1;
        for (; tries > 0; tries--) {
            if (chance(&story->plot.random, DEEDS[deed].probability * setting->liveliness)) {
                DEEDS[deed].perform(story);
            }
        }
    }
}

void leave_work_pending(Story *story) {
    if (chance(&story->plot.random, 0.3)) {
        retune_profile(story);
    }
    for (uint32_t deed = 0; deed < COUNT(DEEDS); deed++) {
        if (DEEDS[deed].pends) {
            DEEDS[deed].perform(story);
        }
    }
}
