#include "support.h"

void assert_near_at(double value, double wanted, int line) {
    if (value != wanted && !(fabs(value - wanted) <= 1e-5)) {
        fail_msg("line %d: %.9g is not %.9g", line, value, wanted);
    }
}

const wary_profile_def *profile_from(const char *fields) {
    static wary_file *file;
    wary_file_destroy(file);
    file = NULL;
    if (!fields) {
        return NULL;
    }
    char text[4096];
    snprintf(text, sizeof text, "wary: 1\nprofiles: {p: {%s}}", fields);
    wary_file_error error;
    if (wary_file_parse(text, &file, &error, sizeof error) != WARY_OK) {
        fail_msg("%s\n%s", fields, error.text);
    }
    return wary_file_asset_find(file, WARY_DEF_PROFILE, "p")->def;
}

int free_profile(void **state) {
    (void)state;
    profile_from(NULL);
    return 0;
}

Arena open_arena(uint64_t seed) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.seed = seed;
    Arena arena = {0};
    OK(wary_world_create(&def, &arena.world, NULL, 0));
    OK(wary_name_intern(arena.world, "s", &arena.selector));
    return arena;
}

void add_observer(Arena *arena, const wary_profile_def *profile) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.team = "red";
    OK(wary_profile_create(arena->world, profile, &def.profile));
    OK(wary_actor_create(arena->world, &def, &arena->observer));
}

const wary_profile_def *choosing_by(const char *selector_fields) {
    char fields[2048];
    snprintf(fields, sizeof fields,
             "max_records: 64, selectors: {s: {%s}}, senses: {ears: {type: hearing}, pain: {type: damage}, "
             "eyes: {type: sight, range: 40, fov: 360, items: true, detects: [hostile, neutral, friendly]}}",
             selector_fields);
    return profile_from(fields);
}

Arena arena_with(const char *selector_fields) {
    Arena arena = open_arena(1);
    add_observer(&arena, choosing_by(selector_fields));
    return arena;
}

void set_attribute(const Arena *arena, wary_id actor, const char *name, double value) {
    wary_name handle;
    OK(wary_name_intern(arena->world, name, &handle));
    OK(wary_actor_set_attribute(arena->world, actor, handle, value));
}

void move(const Arena *arena, wary_id actor, double x, double z) {
    OK(wary_actor_move(arena->world, actor, (double[]){x, 0, z}, NULL, NULL));
}

wary_id add_enemy(const Arena *arena, double x, double z, double value) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.team = "blue";
    wary_id enemy;
    OK(wary_actor_create(arena->world, &def, &enemy));
    move(arena, enemy, x, z);
    set_attribute(arena, enemy, "v", value);
    return enemy;
}

void make_noise(const Arena *arena, wary_id source) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = source;
    OK(wary_report_noise(arena->world, &noise));
}

uint32_t play(const Arena *arena, uint32_t steps) {
    uint32_t switches = 0;
    for (uint32_t step = 0; step < steps; step++) {
        OK(wary_step(arena->world, 0.1));
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(arena->world, i)) != NULL; i++) {
            switches += event->type == WARY_EVENT_TARGET;
        }
    }
    return switches;
}

wary_choice choice_of(const Arena *arena) {
    wary_choice choice;
    OK(wary_choices_read(arena->world, &arena->observer, 1, arena->selector, &choice, sizeof choice));
    return choice;
}

wary_candidate candidate(const Arena *arena, wary_id target) {
    static wary_candidate all[64];
    uint32_t count;
    OK(wary_candidates(arena->world, arena->observer, arena->selector, all, sizeof *all, COUNT(all), &count));
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].target == target) {
            return all[i];
        }
    }
    fail_msg("the observer has no record of the target");
    return all[0];
}
