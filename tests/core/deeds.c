// What happens in a story.
#include "story_parts.h"

static wary_id any_observer(Story *story) {
    return story->cast[roll_below(&story->dice, STORY_OBSERVERS)];
}

// `other` is 0 or an observer.
static wary_id anyone_but(Story *story, wary_id other) {
    uint32_t index = roll_below(&story->dice, STORY_CAST);
    return story->cast[story->cast[index] == other ? STORY_OBSERVERS : index];
}

// One time in four there is no source, and then there is always a position.
static wary_id roll_source(Story *story, wary_id other, double position[3]) {
    wary_id source = one_in(&story->dice, 4) ? 0 : anyone_but(story, other);
    if (!source || one_in(&story->dice, 4)) {
        roll_vector(story, STORY_REACH, position);
    }
    return source;
}

// A call that needs a new record is refused while all of a full memory is tracked.
static void check_unless_full(const Story *story, wary_status status) {
    OK(story->world, status == WARY_LIMIT && (story->features & CROWDING) ? WARY_OK : status);
}

static void move(Story *story) {
    wary_pose pose = {.actor = anyone_but(story, 0)};
    roll_vector(story, STORY_REACH, pose.position);
    roll_vector(story, 1, pose.facing);
    roll_vector(story, 3, pose.velocity);
    OK(story->world, wary_poses_set(story->world, &pose, sizeof pose, 1));
}

static void mill_about(Story *story) {
    for (uint32_t i = 0; i < STORY_CAST; i++) {
        wary_pose pose = {.actor = story->cast[i]};
        OK(story->world, wary_poses_get(story->world, &pose, sizeof pose, 1));
        roll_vector(story, 0.2, pose.velocity);
        pose.position[0] += pose.velocity[0];
        OK(story->world, wary_poses_set(story->world, &pose, sizeof pose, 1));
    }
}

static void sound(Story *story) {
    Dice *dice = &story->dice;
    wary_noise_def def = noise_from(0);
    def.source = roll_source(story, 0, def.position);
    def.loudness = roll(dice, 0.2, 1.5);
    def.max_awareness = roll_or(dice, 3, 0.05, 1, 1);
    def.duration = roll_or(dice, 4, 0.01, LONGEST_SPAN, WARY_UNSET);
    def.tag = one_in(dice, 2) ? name_of(story->world, one_in(dice, 2) ? "step" : "bang") : 0;
    def.evidence = one_in(dice, 10) ? name_of(story->world, "shot") : 0;
    OK(story->world, wary_report_noise(story->world, &def));
}

static void strike(Story *story) {
    wary_hit_def def;
    wary_hit_def_init(&def, sizeof def);
    def.target = any_observer(story);
    def.source = roll_source(story, def.target, def.position);
    def.amount = roll(&story->dice, 5, 50);
    OK(story->world, wary_report_hit(story->world, &def));
}

static void reek(Story *story) {
    wary_scent_def def;
    wary_scent_def_init(&def, sizeof def);
    def.source = roll_source(story, 0, def.position);
    def.intensity = roll(&story->dice, 0.2, 1);
    def.radius = roll(&story->dice, 1, 4);
    def.growth = story->features & SAMPLING ? roll(&story->dice, 0, 2) : 0;
    def.lifetime = story->features & SAMPLING ? roll(&story->dice, 0.2, LONGEST_SPAN) : 1e8;
    OK(story->world, wary_report_scent(story->world, &def));
}

static const wary_sense_def *any_sense(Story *story, wary_id observer) {
    const wary_profile_def *profile = profile_def_of(story->world, observer);
    return &profile->senses[roll_below(&story->dice, profile->sense_count)];
}

static void stimulate(Story *story) {
    wary_stimulus_def def;
    wary_stimulus_def_init(&def, sizeof def);
    def.observer = any_observer(story);
    def.sense = name_of(story->world, "sixth");
    def.source = roll_source(story, def.observer, def.position);
    def.strength = roll(&story->dice, 0, 1.5);
    def.max_awareness = roll_or(&story->dice, 3, 0.05, 1, 1);
    // Not every profile has the sense.
    wary_status status = wary_report_stimulus(story->world, &def);
    OK(story->world, status == WARY_NOT_FOUND ? WARY_OK : status);
}

static void increase(Story *story) {
    wary_id observer = any_observer(story);
    wary_id target = anyone_but(story, observer);
    double amount = roll(&story->dice, 0, 0.7);
    double max = roll_or(&story->dice, 2, 0, 1, 1);
    double position[3];
    roll_vector(story, STORY_REACH, position);
    const double *known = one_in(&story->dice, 2) ? position : NULL;
    check_unless_full(story, wary_awareness_increase(story->world, observer, target, amount, max, known));
}

void story_relay(Story *story) {
    wary_id to[2];
    wary_message_def def;
    wary_message_def_init(&def, sizeof def);
    def.from = any_observer(story);
    to[0] = any_observer(story);
    to[1] = any_observer(story);
    def.to = one_in(&story->dice, 2) ? to : NULL;
    def.to_count = def.to ? COUNT(to) : 0;
    def.delay = roll_or(&story->dice, 2, 0, LONGEST_SPAN, 0);
    def.fidelity = roll_or(&story->dice, 3, 0.3, 1, 1);
    def.max_recipients = (int32_t)roll_below(&story->dice, 3);
    def.shout = !def.to && one_in(&story->dice, 2);
    def.radius = def.shout ? 15 : def.radius;
    OK(story->world, wary_relay(story->world, &def));
}

static void change_property(Story *story) {
    int32_t property = (int32_t)roll_below(&story->dice, WARY_PROPERTY_TAMPERED + 1);
    double value = property < WARY_PROPERTY_PERCEIVABLE ? roll(&story->dice, 0, 1) : !one_in(&story->dice, 3);
    wary_id actor = property == WARY_PROPERTY_TAMPERED ? story->cast[STORY_CAST - 1] : anyone_but(story, 0);
    OK(story->world, wary_actor_set(story->world, actor, property, value));
}

static void switch_sense(Story *story) {
    wary_id observer = any_observer(story);
    wary_name sense = name_of(story->world, any_sense(story, observer)->name);
    OK(story->world, wary_actor_enable_sense(story->world, observer, sense, !one_in(&story->dice, 3)));
}

static void change_level(Story *story) {
    wary_world *world = story->world;
    wary_zone_def zone;
    OK(world, wary_zone_get(world, story->zone, &zone, sizeof zone));
    roll_vector(story, STORY_REACH, zone.position);
    OK(world, wary_zone_update(world, story->zone, &zone));
    OK(world, wary_occluder_place(world, story->door, zone.position, NULL));
    OK(world, wary_occluder_enable(world, story->door, !one_in(&story->dice, 3)));
    OK(world, wary_world_set_din(world, roll_or(&story->dice, 3, 0, 0.3, 0)));
}

static void change_lamp(Story *story) {
    wary_world *world = story->world;
    uint32_t index = roll_below(&story->dice, STORY_LAMPS);
    wary_id lamp = story->lamps[index];
    double position[3], direction[3];
    roll_vector(story, STORY_REACH, position);
    roll_vector(story, 1, direction);
    switch (lamp ? roll_below(&story->dice, 5) : UINT32_MAX) {
    case 0:
        OK(world, wary_lamp_place(world, lamp, index > 0 ? position : NULL, direction));
        break;
    case 1:
        OK(world, wary_lamp_enable(world, lamp, one_in(&story->dice, 2)));
        break;
    case 2:
        OK(world, wary_lamp_set_intensity(world, lamp, roll(&story->dice, 0, 1)));
        break;
    case 3:
        OK(world, wary_lamp_destroy(world, lamp));
        light_lamp(story, index);
        break;
    case 4:
        OK(world, wary_world_set_ambient(world, roll(&story->dice, 0, 1.2)));
        break;
    default:
        break;
    }
}

static void sound_the_alarm(Story *story) {
    double wariness = roll_or(&story->dice, 2, 0, 1, WARY_UNSET);
    double floor = roll_or(&story->dice, 3, 0, 0.5, WARY_UNSET);
    OK(story->world, wary_team_set_wariness(story->world, name_of(story->world, "guards"), wariness, floor));
}

static void change_sides(Story *story) {
    wary_actor_def actor;
    wary_id turncoat = anyone_but(story, 0);
    OK(story->world, wary_actor_get(story->world, turncoat, &actor, sizeof actor));
    actor.team = roll_team(story);
    OK(story->world, wary_actor_update(story->world, turncoat, &actor));
}

static void override_relation(Story *story) {
    wary_relation_def def;
    wary_relation_def_init(&def, sizeof def);
    def.from_actor = one_in(&story->dice, 2) ? any_observer(story) : 0;
    def.from_team = def.from_actor ? NULL : "guards";
    def.to_actor = one_in(&story->dice, 2) ? anyone_but(story, def.from_actor) : 0;
    def.to_team = def.to_actor ? NULL : "thieves";
    def.relation = (1 << roll_below(&story->dice, 4)) >> 1;
    def.gain = roll_or(&story->dice, 2, 0, 1.5, WARY_UNSET);
    OK(story->world, wary_relation_set(story->world, &def));
}

static void write_fact(Story *story) {
    wary_value value = {.type = WARY_VALUE_NUMBER, .number = roll(&story->dice, 0, 1)};
    wary_name key = name_of(story->world, "mood");
    wary_id observer = any_observer(story);
    OK(story->world, wary_blackboard_set(story->world, observer, key, &value, sizeof value));
    OK(story->world, wary_actor_set_attribute(story->world, observer, key, value.number));
}

static void track(Story *story) {
    wary_id observer = any_observer(story);
    check_unless_full(story, wary_track(story->world, observer, anyone_but(story, observer)));
}

static void lower(Story *story) {
    wary_world *world = story->world;
    wary_id observer = any_observer(story);
    wary_id target = anyone_but(story, observer);
    double amount = roll(&story->dice, 0, 1);
    switch (roll_below(&story->dice, 4)) {
    case 0:
        OK(world, wary_awareness_decrease(world, observer, target, amount));
        break;
    case 1:
        check_unless_full(story, wary_awareness_set(world, observer, target, amount, NULL));
        break;
    case 2:
        OK(world, wary_forget(world, observer, amount < 0.2 ? 0 : target));
        break;
    default:
        OK(world, wary_untrack(world, observer, target));
    }
}

static void replace_actor(Story *story) {
    uint32_t index = roll_below(&story->dice, STORY_CAST);
    OK(story->world, wary_actor_destroy(story->world, story->cast[index]));
    spawn(story, index);
}

static void change_profile(Story *story) {
    uint32_t index = roll_below(&story->dice, STORY_PROFILES);
    if ((story->features & RELOADING) && one_in(&story->dice, 3)) {
        story->designs[index]++;
        define_design(story, index);
        return;
    }
    wary_id observer = any_observer(story);
    OK(story->world, one_in(&story->dice, 5) ? wary_actor_set_profile(story->world, observer, 0) : WARY_OK);
    OK(story->world, wary_actor_set_profile(story->world, observer, story->profiles[index]));
}

static void shift_origin(Story *story) {
    double offset[3];
    roll_vector(story, 2, offset);
    OK(story->world, wary_world_shift(story->world, offset));
}

static void trim(Story *story) {
    OK(story->world, wary_world_trim(story->world));
}

void story_act(Story *story) {
    static const struct {
        void (*perform)(Story *story);
        uint32_t odds, needs;
    } DEEDS[] = {{move, 2, 0},
                 {mill_about, 2, 0},
                 {sound, 4, 0},
                 {strike, 8, 0},
                 {reek, 12, 0},
                 {stimulate, 6, 0},
                 {increase, 10, 0},
                 {story_relay, 8, RELAYING},
                 {change_property, 8, 0},
                 {switch_sense, 20, 0},
                 {change_level, 20, 0},
                 {change_lamp, 8, 0},
                 {sound_the_alarm, 20, 0},
                 {change_sides, 20, 0},
                 {override_relation, 20, 0},
                 {write_fact, 30, 0},
                 {track, 20, 0},
                 {lower, 8, UPHEAVAL},
                 {replace_actor, 15, UPHEAVAL},
                 {change_profile, 12, UPHEAVAL},
                 {shift_origin, 30, UPHEAVAL},
                 {trim, 30, UPHEAVAL}};
    uint32_t first = roll_below(&story->dice, COUNT(DEEDS));
    for (uint32_t i = 0; i < COUNT(DEEDS); i++) {
        uint32_t deed = (first + i) % COUNT(DEEDS);
        if (!(DEEDS[deed].needs & ~story->features) && one_in(&story->dice, DEEDS[deed].odds)) {
            DEEDS[deed].perform(story);
        }
    }
}
