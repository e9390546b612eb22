#include "support.h"

#include "wary/file.h"

#include <stdio.h>
#include <stdlib.h>

void check_ok(const wary_world *world, wary_status status, const char *file, int line) {
    if (status != WARY_OK) {
        print_error("%s: %s\n", wary_status_name(status), wary_world_error(world));
        _fail(file, line);
    }
}

void check_within(double actual, double expected, double within, const char *file, int line) {
    if (actual != expected && !(fabs(actual - expected) <= within)) {
        print_error("%.12g is not within %g of %.12g\n", actual, within, expected);
        _fail(file, line);
    }
}

void check_vector(const double actual[3], const double expected[3], const char *file, int line) {
    for (int axis = 0; axis < 3; axis++) {
        check_within(actual[axis], expected[axis], 1e-3, file, line);
    }
}

void check_has(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text, part);
        _fail(file, line);
    }
}

wary_world *new_world_with(int32_t up, int32_t left_handed, double units_per_meter) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.up = up;
    def.left_handed = left_handed;
    def.units_per_meter = units_per_meter;
    wary_world *world;
    assert_int_equal(wary_world_create(&def, &world, NULL, 0), WARY_OK);
    return world;
}

wary_world *new_world(void) {
    return new_world_with(WARY_UP_Y, 0, 1);
}

wary_name name_of(wary_world *world, const char *text) {
    wary_name name;
    OK(world, wary_name_intern(world, text, &name));
    return name;
}

wary_id define_profile(wary_world *world, const char *name, const char *fields) {
    char text[2048];
    snprintf(text, sizeof text, "{wary: 1, profiles: {%s: {%s}}}", name, fields);
    wary_file *file = NULL;
    wary_file_error error;
    wary_id profile = 0;
    if (wary_file_parse(text, &file, &error, sizeof error) != WARY_OK ||
        wary_file_profile(file, name, world, &profile, &error, sizeof error) != WARY_OK) {
        fail_msg("%s", error.text);
    }
    wary_file_destroy(file);
    return profile;
}

wary_actor_def actor_at(const char *name, double x, double z) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.name = name;
    def.position[0] = x;
    def.position[2] = z;
    return def;
}

wary_id add_actor(wary_world *world, const wary_actor_def *def) {
    wary_id actor;
    OK(world, wary_actor_create(world, def, &actor));
    return actor;
}

wary_id add_observer(wary_world *world, wary_id profile, double x, double z) {
    wary_actor_def def = actor_at("guard", x, z);
    def.team = "guards";
    def.profile = profile;
    return add_actor(world, &def);
}

wary_id add_thief(wary_world *world, double x, double z) {
    wary_actor_def def = actor_at("thief", x, z);
    def.team = "thieves";
    return add_actor(world, &def);
}

wary_id add_guard(wary_world *world, const char *fields) {
    return add_observer(world, define_profile(world, "guard", fields), 0, 0);
}

void move_to(wary_world *world, wary_id actor, double x, double z) {
    OK(world, wary_actor_move(world, actor, XYZ(x, 0, z), NULL, NULL));
}

wary_id add_door(wary_world *world, double x, double passes_sight, double passes_sound) {
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.name = "door";
    def.shape = WARY_SHAPE_WALL;
    def.position[0] = x;
    def.from[2] = -1;
    def.to[2] = 1;
    def.passes_sight = passes_sight;
    def.passes_sound = passes_sound;
    wary_id door;
    OK(world, wary_occluder_create(world, &def, &door));
    return door;
}

Duel new_duel(const char *fields) {
    wary_world *world = new_world();
    wary_id guard = add_guard(world, fields);
    return (Duel){world, guard, add_thief(world, 10, 0)};
}

wary_noise_def noise_from(wary_id source) {
    wary_noise_def def;
    wary_noise_def_init(&def, sizeof def);
    def.source = source;
    return def;
}

void make_noise(wary_world *world, wary_id source) {
    wary_noise_def def = noise_from(source);
    OK(world, wary_report_noise(world, &def));
}

void hit(wary_world *world, wary_id target, wary_id source, double amount) {
    wary_hit_def def;
    wary_hit_def_init(&def, sizeof def);
    def.target = target;
    def.source = source;
    def.amount = amount;
    OK(world, wary_report_hit(world, &def));
}

void leave_scent(wary_world *world, wary_id source, double x, double z) {
    wary_scent_def def;
    wary_scent_def_init(&def, sizeof def);
    def.source = source;
    memcpy(def.position, XYZ(x, 0, z), sizeof def.position);
    OK(world, wary_report_scent(world, &def));
}

void tell(wary_world *world, wary_id from, wary_id to, double delay) {
    wary_message_def def;
    wary_message_def_init(&def, sizeof def);
    def.from = from;
    def.to = &to;
    def.to_count = 1;
    def.delay = delay;
    OK(world, wary_relay(world, &def));
}

void run(wary_world *world, double seconds) {
    for (long step = lround(seconds * 10); step > 0; step--) {
        OK(world, wary_step(world, 0.1));
    }
}

wary_record record_of(const wary_world *world, wary_id observer, wary_id target) {
    wary_record record;
    OK(world, wary_record_get(world, observer, target, &record, sizeof record));
    return record;
}

wary_value value_of(wary_world *world, wary_id observer, const char *key) {
    wary_value value;
    OK(world, wary_blackboard_get(world, observer, name_of(world, key), &value, sizeof value));
    return value;
}

wary_counters counters_of(const wary_world *world) {
    wary_counters counters;
    OK(world, wary_world_counters(world, &counters, sizeof counters));
    return counters;
}

uint32_t count_events(const wary_world *world, int32_t type) {
    uint32_t count = 0;
    for (uint32_t i = 0; wary_event_at(world, i); i++) {
        count += wary_event_at(world, i)->type == type;
    }
    return count;
}

wary_event only_event(const wary_world *world, int32_t type) {
    assert_int_equal(count_events(world, type), 1);
    uint32_t i = 0;
    while (wary_event_at(world, i)->type != type) {
        i++;
    }
    return *wary_event_at(world, i);
}

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
    return digest;
}

Save save_of(const wary_world *world) {
    Save save;
    OK(world, wary_save(world, NULL, 0, &save.length));
    save.bytes = malloc((size_t)save.length);
    OK(world, wary_save(world, save.bytes, save.length, &save.length));
    return save;
}
