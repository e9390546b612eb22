#include "game.h"

int32_t write_tape(void *tape, const void *bytes, uint64_t length) {
    Tape *to = tape;
    // It doubles, since a sanitizer copies the whole at each realloc().
    if (to->length + length >= to->capacity) {
        char *grown = realloc(to->bytes, 2 * (to->length + length) + 1);
        if (!grown) {
            return 0;
        }
        to->bytes = grown;
        to->capacity = 2 * (to->length + length) + 1;
    }
    if (length > 0) {
        memcpy(to->bytes + to->length, bytes, length);
    }
    to->length += length;
    to->bytes[to->length] = 0;
    return 1;
}

void read_tape(void *tape, const char *path, wary_reply *reply) {
    if (strcmp(path, "bugs/bug.waryrec") == 0) {
        wary_reply_text(reply, ((Tape *)tape)->bytes, (uint32_t)((Tape *)tape)->length);
    } else {
        wary_reply_failure(reply, "no such file");
    }
}

void record_player(wary_player *player, Tape *tape) {
    wary_recording_def def;
    wary_player_recording_def(player, &def, sizeof def);
    def.write = write_tape;
    def.context = tape;
    def.keyframes = 1;
    assert_int_equal(wary_recording_start(wary_player_world(player), &def), WARY_OK);
}

Tape record_scenario(const char *text, double rate) {
    Tape tape = {0};
    wary_file *file = parse(text);
    wary_player *player = play(file, rate);
    record_player(player, &tape);
    seek(player, progress_of(player).duration);
    wary_player_destroy(player);
    wary_file_destroy(file);
    return tape;
}

wary_player *open_tape(Tape tape, double sample) {
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.sample = sample;
    wary_player *player;
    wary_file_error error;
    succeed(wary_player_open(tape.bytes, tape.length, &def, &player, &error, sizeof error), &error);
    return player;
}

wary_progress progress_of(const wary_player *player) {
    wary_progress progress = {0};
    assert_int_equal(wary_player_progress(player, &progress, sizeof progress), WARY_OK);
    return progress;
}

const char *lines_of(wary_player *player) {
    const char *lines = "";
    assert_int_equal(wary_player_lines(player, &lines, NULL), WARY_OK);
    return lines;
}

char *play_out(wary_player *player) {
    Tape all = {0};
    write_tape(&all, "", 0);
    while (!progress_of(player).finished) {
        wary_file_error error;
        succeed(wary_player_step(player, &error, sizeof error), &error);
        const char *lines = lines_of(player);
        assert_true(write_tape(&all, lines, strlen(lines)));
    }
    return all.bytes;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static const char GAME_PROFILES[] = "wary: 1\n"
                                    "profiles:\n"
                                    "  guard:\n"
                                    "    senses: {eyes: {type: sight, range: 20}}\n"
                                    "    awareness: {gain: 0.5}\n"
                                    "    selectors: {focus: {tests: [{test: danger}]}}\n"
                                    "  hound: {senses: {nose: {type: proximity, range: 1}}, search: {}}\n";

// A wall lies along z = 1.
static void cast_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        if (ray->from[2] > 1 && ray->to[2] < 1) {
            ray->transmission = 0;
            ray->fraction = 0.5;
            ray->blocker = 1;
        }
    }
}

static double danger(void *context, const wary_world *world, wary_id observer, wary_id target) {
    (void)context;
    (void)world;
    (void)observer;
    (void)target;
    return 0.75;
}

static wary_id spawn(wary_world *world, const wary_file *file, const char *name, const char *profile, double x,
                     double z) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.name = name;
    def.team = profile ? "guards" : "thieves";
    def.position[0] = x;
    def.position[2] = z;
    wary_file_error error;
    if (profile) {
        succeed(wary_file_profile(file, profile, world, &def.profile, &error, sizeof error), &error);
    }
    wary_id id = 0;
    assert_int_equal(wary_actor_create(world, &def, &id), WARY_OK);
    return id;
}

static void set_mood(wary_world *world, wary_id guard) {
    wary_name key;
    wary_value value = {.type = WARY_VALUE_NUMBER, .number = 3};
    assert_int_equal(wary_name_intern(world, "mood", &key), WARY_OK);
    assert_int_equal(wary_blackboard_set(world, guard, key, &value, sizeof value), WARY_OK);
}

Tape record_game(int is_uneven) {
    Tape tape = {0};
    wary_file *file = parse(GAME_PROFILES);
    wary_world *world;
    assert_int_equal(wary_world_create(NULL, &world, NULL, 0), WARY_OK);
    assert_int_equal(wary_world_set_rays(world, cast_rays, NULL), WARY_OK);
    assert_int_equal(wary_register_test(world, "danger", danger, NULL), WARY_OK);
    assert_int_equal(wary_step(world, 600), WARY_OK);
    wary_id guard = spawn(world, file, "guard", "guard", 0, 0);
    spawn(world, file, "guard", "guard", 0, 2);
    spawn(world, file, "thief", NULL, 10, 0);
    spawn(world, file, "sniper", NULL, 30, 0);
    wary_recording_def def;
    wary_recording_def_init(&def, sizeof def);
    def.write = write_tape;
    def.context = &tape;
    def.keyframes = 1;
    assert_int_equal(wary_recording_start(world, &def), WARY_OK);
    for (int step = 0; step < 48; step++) {
        if (step == 24) {
            spawn(world, file, "dog", "hound", -5, 0);
            set_mood(world, guard);
        }
        assert_int_equal(wary_step(world, !is_uneven ? 0.125 : step % 2 ? 0.15 : 0.1), WARY_OK);
    }
    wary_world_destroy(world);
    wary_file_destroy(file);
    return tape;
}
