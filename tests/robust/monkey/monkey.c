#include "robust/monkey/monkey.h"

static const Trick *const LISTS[] = {world_tricks, actor_tricks, level_tricks,  ground_tricks,
                                     plan_tricks,  mind_tricks,  reading_tricks};

const Trick *trick_at(uint32_t index) {
    for (uint32_t list = 0; list < COUNT(LISTS); list++) {
        for (const Trick *trick = LISTS[list]; trick->name; trick++) {
            if (index-- == 0) {
                return trick;
            }
        }
    }
    return NULL;
}

uint32_t trick_count(void) {
    static uint32_t count;
    while (trick_at(count)) {
        count++;
    }
    return count;
}

wary_status monkey_keep(Monkey *monkey, Thing thing, wary_status status, const wary_id *id) {
    if (status == WARY_OK) {
        monkey->known[thing][monkey->known_count[thing]++ % KNOWN_IDS] = *id;
    }
    return status;
}

// Chance alone would hardly ever leave the hound a trail to follow.
static void step_along_trail(Town *town, double intensity) {
    wary_scent_def scent;
    wary_scent_def_init(&scent, sizeof scent);
    scent.source = town->citizens[6];
    scent.intensity = intensity;
    scent.radius = 30;
    MUST(&town->host, wary_report_scent(town->host.world, &scent));
    town_step(town);
}

void monkey_open(Monkey *monkey, const wary_world_def *def) {
    Town *town = &monkey->town;
    town->citizen_count = town->citizen_count ? town->citizen_count : CITIZENS_PER_BLOCK;
    town_build(town, def);
    step_along_trail(town, 2);
    step_along_trail(town, 1);
    monkey->world = town->host.world;
    for (uint32_t i = 0; i < CITIZENS_PER_BLOCK; i++) {
        monkey_keep(monkey, THING_ACTOR, WARY_OK, &town->citizens[i]);
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        monkey_keep(monkey, THING_PROFILE, WARY_OK, &town->profiles[role]);
    }
    monkey_keep(monkey, THING_MESH, WARY_OK, &town->mesh);
    monkey_keep(monkey, THING_OCCLUDER, WARY_OK, &town->door);
    monkey_keep(monkey, THING_ZONE, WARY_OK, &town->zone);
    monkey_keep(monkey, THING_LAMP, WARY_OK, &town->lamp);
    monkey_keep(monkey, THING_LINK, WARY_OK, &town->link);
    MUST(&town->host, wary_checkpoint_create(monkey->world, &monkey->checkpoint));
}

wary_status monkey_perform(Monkey *monkey, const Trick *trick) {
    uint64_t hash_before = wary_world_hash(monkey->world);
    wary_status status = trick->perform(monkey);
    host_judge(&monkey->town.host, trick->name, status, hash_before);
    REQUIRE(trick->leave >= REPORTS || wary_world_hash(monkey->world) == hash_before, "%s changed the world",
            trick->name);
    return status;
}

// A step comes up as often as a quarter of the other tricks together.
void monkey_go_on(Monkey *monkey) {
    uint32_t index = pick_below(monkey, trick_count() + trick_count() / 4);
    monkey_perform(monkey, trick_at(index < trick_count() ? index : 0));
}

void monkey_close(Monkey *monkey) {
    Host *host = &monkey->town.host;
    monkey->town.meddle = NULL;
    host_empty(host);
    wary_checkpoint_destroy(monkey->checkpoint);
    host_close(host);
}
