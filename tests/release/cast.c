// The actors, and how they walk, run, turn, and make footsteps, shots and scents as they go.
#include "story.h"

enum { GUARD, BOT, DOG };

const char *random_team(Random *random) {
    static const char *const TEAMS[] = {"law", "law", "law", "law", "gang", "gang", "gang", "rats", NULL};
    return ONE_OF(random, TEAMS);
}

const char *random_tag(Random *random, bool item) {
    static const char *const PEOPLE[] = {"sly", "armed.rifle", "armed.knife", "meek"};
    static const char *const ITEMS[] = {"pickup.health", "pickup.health", "pickup.ammo", "cover"};
    return (item ? ITEMS : PEOPLE)[below(random, 4)];
}

void random_points(Random *random, wary_actor_def *def) {
    static const wary_offset POSTURES[][3] = {{{0, 1.6, 0}, {0, 1.1, 0}, {0, 0.3, 0}},         // standing
                                              {{0, 0.9, 0}, {0, 0.6, 0}, {0, 0.2, 0}},         // crouching
                                              {{0, 1.6, 0}, {0.1, 1.3, 0.4}, {0, 1.3, -0.4}},  // head and shoulders
                                              {{0.9, 0.3, 0}, {0, 0.2, 0.2}, {-0.9, 0.1, 0}}}; // lying
    def->points = ONE_OF(random, POSTURES);
    def->eye = chance(random, 0.15) ? (wary_offset){0.3, 1.5, -0.6} : def->points[0];
    def->point_count = chance(random, 0.5) ? 3 : below(random, 3);
}

const wary_profile_def *profile_of(Story *story, wary_id actor) {
    wary_actor_def def = {0};
    MUST(story, wary_actor_get(story->world, actor, &def, sizeof def));
    return wary_profile_get(story->world, def.profile);
}

static void choose_role(Story *story, uint32_t index, wary_actor_def *def) {
    Random *random = &story->plot.random;
    if (story->setting.kind == KIND_GUARDS) {
        bool intruder = index % 12 == 0;
        def->team = intruder ? "gang" : "law";
        def->profile = intruder ? 0 : story->profiles[index % 12 == 1 ? DOG : GUARD];
    } else if (story->setting.kind == KIND_BOTS) {
        def->team = index % 2 ? "gang" : "law";
        def->profile = story->profiles[BOT];
    } else {
        def->team = random_team(random);
        def->profile = chance(random, 0.75) ? story->profiles[below(random, PROFILES)] : 0;
    }
}

void spawn(Story *story, uint32_t index) {
    Random *random = &story->plot.random;
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.name = index % 5 == 0 ? "Morgan" : NULL;
    def.user_data = mix(index, story->plot.step);
    def.item = index >= story->setting.actors - story->setting.items;
    random_place(story, random, def.position);
    def.facing[0] = chance(random, 0.5) ? 1 : -1;
    def.facing[2] = between(random, -2, 2);
    to_host(story, def.facing);
    const char *tag = random_tag(random, def.item);
    def.tags = &tag;
    def.tag_count = 1;
    wary_attribute attributes[] = {{100, "max_health", NULL}, {100, "health", NULL}, {0, "threat", NULL}};
    if (!def.item) {
        choose_role(story, index, &def);
        random_points(random, &def);
        vary(random, 0.7, &attributes[1].value, 5, 100);
        vary(random, 1, &attributes[2].value, 0, 1);
        def.attributes = attributes;
        def.attribute_count = chance(random, 0.8) ? 3 : below(random, 3);
        vary(random, 0.2, &def.acuity, 0.2, 1.8);
        vary(random, 0.1, &def.camouflage, 0, 0.9);
        vary(random, 0.1, &def.light, 0, 1.2);
    } else if (index % 3 == 0) {
        def.evidence = chance(random, 0.5) ? "theft" : "corpse";
        def.tampered = chance(random, 0.5);
        vary(random, 0.5, &def.alarm, 0, 1);
    } else {
        def.gives = "health";
    }
    MUST(story, wary_actor_create(story->world, &def, &story->plot.cast[index]));
}

// Turns about the up axis by nearly `radians`, without the C library's trigonometry, which differs between platforms.
static void turn(double vector[3], double radians) {
    double half = radians / 2, cosine = (1 - half * half) / (1 + half * half), sine = radians / (1 + half * half);
    double x = vector[0];
    vector[0] = cosine * x - sine * vector[2];
    vector[2] = sine * x + cosine * vector[2];
}

// Each actor keeps one gait for a second or two. Returns its speed, or -1 if it keeps quite still.
static double advance(const Story *story, uint32_t index, double dt, wary_pose *pose) {
    static const double SPEEDS[] = {-1, 0, 0.3, 1.4, 1.4, 1.4, 5, 7};
    uint64_t spell = (uint64_t)(wary_world_time(story->world) / 1.5 + 0.37 * index);
    Random gait = {mix(mix(story->setting.seed, index), spell), false};
    double speed = ONE_OF(&gait, SPEEDS);
    if (speed < 0) {
        return speed;
    }
    double *at = pose->position, *facing = pose->facing, *velocity = pose->velocity;
    from_host(story, at);
    from_host(story, facing);
    double level_length = sqrt(facing[0] * facing[0] + facing[2] * facing[2]);
    facing[0] /= level_length;
    facing[2] /= level_length;
    facing[1] = chance(&gait, 0.15) ? uniform(&gait, -0.6, 0.6) : 0;

    double x = at[0] - story->setting.centre, turning = chance(&gait, 0.6) ? uniform(&gait, -2, 2) : 0;
    bool leaving = fmax(fabs(x), fabs(at[2])) > story->setting.reach && x * facing[0] + at[2] * facing[2] > 0;
    turn(facing, (leaving ? 4 : turning) * dt);

    velocity[0] = speed * facing[0];
    velocity[1] = chance(&gait, 0.1) && at[1] < 4 ? 1 : at[1] > 0 ? -0.5 : 0;
    velocity[2] = speed * facing[2];
    turn(velocity, chance(&gait, 0.2) ? uniform(&gait, -3, 3) : 0);
    for (int axis = 0; axis < 3; axis++) {
        at[axis] += velocity[axis] * dt;
    }
    at[1] = fmax(at[1], 0);
    to_host(story, at);
    to_host(story, facing);
    to_host(story, velocity);
    return speed;
}

// Fires at the observer's first choice, as a bot does.
static void shoot(Story *story, wary_id shooter) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = shooter;
    noise.radius = 40;
    noise.tag = story_name(story, "shot");
    MUST(story, wary_report_noise(story->world, &noise));

    const wary_profile_def *profile = profile_of(story, shooter);
    wary_choice choice = {0};
    if (profile) {
        wary_name selector = story_name(story, profile->selectors->name);
        MUST(story, wary_choices_read(story->world, &shooter, 1, selector, &choice, sizeof choice));
    }
    wary_hit_def hit;
    wary_hit_def_init(&hit, sizeof hit);
    hit.source = shooter;
    hit.target = choice.target;
    hit.amount = between(&story->plot.random, 2, 25);
    if (wary_actor_exists(story->world, hit.target)) {
        MUST(story, wary_report_hit(story->world, &hit));
    }
}

static void leave_signs(Story *story, uint32_t index, double speed, double dt) {
    Random *random = &story->plot.random;
    wary_id actor = story->plot.cast[index];
    if (speed > 1 && chance(random, 2 * dt)) {
        wary_noise_def noise;
        wary_noise_def_init(&noise, sizeof noise);
        noise.source = actor;
        noise.radius = 10;
        noise.loudness = speed > 2 ? 1 : 0.5;
        noise.tag = story_name(story, "step");
        MUST(story, wary_report_noise(story->world, &noise));
    }
    if (index % 12 == 0 && chance(random, 2 * dt)) {
        wary_scent_def scent;
        wary_scent_def_init(&scent, sizeof scent);
        scent.source = actor;
        scent.growth = 0.5;
        MUST(story, wary_report_scent(story->world, &scent));
    }
    if (chance(random, (story->setting.kind == KIND_BOTS ? 0.2 : 0.02) * dt)) {
        shoot(story, actor);
    }
}

void move_cast(Story *story, double dt) {
    const Setting *setting = &story->setting;
    bool noisy = setting->presets || (setting->kind != KIND_CALM && mix(setting->seed, 4) % 2);
    wary_pose poses[MOST_ACTORS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < setting->actors - setting->items; i++) {
        if ((double)(mix(setting->seed, i) % 100) >= 100 * setting->restless) {
            continue;
        }
        poses[count] = (wary_pose){.actor = story->plot.cast[i]};
        MUST(story, wary_poses_get(story->world, &poses[count], sizeof *poses, 1));
        double speed = advance(story, i, dt, &poses[count]);
        count += speed >= 0;
        if (noisy) {
            leave_signs(story, i, speed, dt);
        }
    }
    MUST(story, wary_poses_set(story->world, poses, sizeof *poses, count));
}
