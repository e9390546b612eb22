// What happens in the town from step to step.
#include "robust/town/town.h"

// One block's people, by their places in it, and a number for what they do this step.
typedef struct Block {
    Town *town;
    Host *host;
    wary_world *world;
    wary_id guard, hound, stalker, thief;
    uint32_t thief_number;
    double luck;
} Block;

static wary_name name(Host *host, const char *text) {
    wary_name handle;
    MUST(host, wary_name_intern(host->world, text, &handle));
    return handle;
}

static void make_noise(const Block *block) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = block->thief;
    noise.tag = name(block->host, "step");
    noise.loudness = 0.5 + block->luck;
    MUST(block->host, wary_report_noise(block->world, &noise));
}

static void throw_bottle(const Block *block) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    wary_pose landing = town_pose(block->town, block->thief_number, block->luck * 9);
    for (int axis = 0; axis < 3; axis++) {
        noise.position[axis] = landing.position[axis];
    }
    noise.evidence = name(block->host, "glass");
    MUST(block->host, wary_report_noise(block->world, &noise));
}

static void strike(const Block *block) {
    wary_hit_def hit;
    wary_hit_def_init(&hit, sizeof hit);
    hit.target = block->guard;
    hit.source = block->thief;
    hit.amount = 3 + 20 * block->luck;
    MUST(block->host, wary_report_hit(block->world, &hit));
}

static void leave_scent(const Block *block) {
    wary_scent_def scent;
    wary_scent_def_init(&scent, sizeof scent);
    scent.source = block->thief;
    scent.growth = 3 * block->luck;
    scent.lifetime = 1.7;
    MUST(block->host, wary_report_scent(block->world, &scent));
}

static void stalk(const Block *block) {
    wary_stimulus_def omen;
    wary_stimulus_def_init(&omen, sizeof omen);
    omen.sense = name(block->host, "omen");
    omen.observer = block->stalker;
    omen.source = block->thief;
    omen.strength = block->luck;
    wary_name mark = name(block->host, "mark");
    MUST(block->host, wary_track(block->world, block->stalker, block->thief));
    MUST(block->host, wary_report_stimulus(block->world, &omen));
    wary_choice choice;
    MUST(block->host, wary_choices_read(block->world, &block->stalker, 1, mark, &choice, sizeof choice));
    MUST(block->host, wary_select(block->world, block->stalker, mark, choice.target ? 0 : block->thief));
}

static void bark(const Block *block) {
    wary_message_def message;
    wary_message_def_init(&message, sizeof message);
    message.from = block->hound;
    message.radius = 12;
    message.delay = block->luck < 0.3 ? 0 : block->luck;
    MUST(block->host, wary_awareness_increase(block->world, block->hound, block->thief, block->luck, 0.8, NULL));
    MUST(block->host, wary_relay(block->world, &message));
}

static void disguise(const Block *block) {
    wary_relation_def relation;
    wary_relation_def_init(&relation, sizeof relation);
    relation.from_actor = block->guard;
    relation.to_actor = block->thief;
    relation.relation = block->luck < 0.5 ? WARY_FRIENDLY : 0;
    MUST(block->host, wary_relation_set(block->world, &relation));
    MUST(block->host, wary_actor_set(block->world, block->thief, WARY_PROPERTY_CAMOUFLAGE, block->luck));
}

static void take_notes(const Block *block) {
    wary_name health = name(block->host, "health");
    wary_name mood = name(block->host, "mood");
    wary_value value = {.type = WARY_VALUE_NUMBER, .number = block->luck};
    MUST(block->host, wary_actor_set_attribute(block->world, block->guard, health, 100 * block->luck));
    MUST(block->host, wary_blackboard_set(block->world, block->guard, mood, &value, sizeof value));
}

static void replace_thief(const Block *block) {
    MUST(block->host, wary_actor_destroy(block->world, block->thief));
    town_add_citizen(block->town, block->thief_number);
}

static void act_in_block(Town *town, uint32_t first, uint64_t step) {
    static void (*const acts[])(const Block *) = {make_noise, leave_scent, strike,     throw_bottle, stalk,        bark,
                                                  disguise,   leave_scent, take_notes, make_noise,   replace_thief};
    const wary_id *people = &town->citizens[first];
    uint32_t thief = 6 + (uint32_t)(town_chance(step, first) * 4);
    Block block = {.town = town,
                   .host = &town->host,
                   .world = town->host.world,
                   .guard = people[step % 3],
                   .hound = people[3],
                   .stalker = people[5],
                   .thief = people[thief],
                   .thief_number = first + thief,
                   .luck = town_chance(first, step + 100)};
    acts[(step + first) % COUNT(acts)](&block);
}

// A load may have brought other ids.
static void call_roll(Town *town) {
    wary_id actors[MOST_CITIZENS];
    uint32_t count;
    MUST(&town->host, wary_actors(town->host.world, actors, MOST_CITIZENS, &count));
    for (uint32_t i = 0; i < count; i++) {
        town->citizens[wary_actor_user_data(town->host.world, actors[i])] = actors[i];
    }
}

static void move_everything(Town *town) {
    Host *host = &town->host;
    double time = wary_world_time(host->world);
    wary_pose poses[MOST_CITIZENS];
    for (uint32_t i = 0; i < town->citizen_count; i++) {
        poses[i] = town_pose(town, i, time);
    }
    MUST(host, wary_poses_set(host->world, poses, sizeof *poses, town->citizen_count));
    double swing[4] = {0, 0, 0, 1};
    swing[town->def.up == WARY_UP_Z ? 2 : 1] = time;
    MUST(host, wary_occluder_place(host->world, town->door, NULL, swing));
}

void town_act(Town *town) {
    uint64_t step = wary_world_steps(town->host.world);
    call_roll(town);
    for (uint32_t first = 0; first + CITIZENS_PER_BLOCK <= town->citizen_count; first += CITIZENS_PER_BLOCK) {
        act_in_block(town, first, step);
    }
    move_everything(town);
}

void town_advance(Town *town) {
    double dt = 0.02 + 0.1 * town_chance(wary_world_steps(town->host.world), 12);
    MUST(&town->host, host_step(&town->host, dt));
}

void town_step(Town *town) {
    town_act(town);
    town_advance(town);
}
