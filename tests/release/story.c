// A story's setting, its beginning and end, and the order of a step.
#include "story.h"

#include <stdlib.h>

const char *const KIND_NAMES[KINDS] = {"chaos", "patrol", "calm", "crowd", "guards", "bots", "mixed"};

static void choose_size(Setting *setting, Random *random) {
    static const uint32_t CROWDS[] = {60, 300, 120, 600};
    switch (setting->kind) {
    case KIND_CHAOS:
    case KIND_MIXED:
        setting->actors = 8 + below(random, 5);
        setting->reach = 10;
        setting->steps = 300;
        setting->liveliness = setting->kind == KIND_CHAOS ? 1 : 0.3;
        break;
    case KIND_PATROL:
        setting->actors = 12 + below(random, 20);
        setting->reach = uniform(random, 12, 35);
        setting->steps = 500;
        setting->liveliness = uniform(random, 0, 0.08);
        break;
    case KIND_CALM:
        setting->actors = setting->seed % 40 == 0 ? 400 : 5 + below(random, 4);
        setting->reach = setting->actors > 256 ? 200 : 9;
        setting->steps = setting->actors > 256 ? 150 : 400;
        setting->liveliness = uniform(random, 0, 0.02);
        break;
    default:
        setting->actors = CROWDS[setting->seed % COUNT(CROWDS)];
        setting->reach = sqrt(setting->actors * uniform(random, 4, 40));
        if (setting->kind == KIND_CROWD && setting->actors == 120) {
            setting->reach /= 3;
        }
        setting->steps = setting->actors > 256 ? 100 : 200;
        setting->liveliness = uniform(random, 0, 0.5);
    }
    setting->items = 2 + setting->actors / 16;
}

Setting setting_of(Kind kind, uint64_t seed) {
    static const double STEPS[] = {1.0 / 60, 1.0 / 30, 1.0 / 30, 0.05, 0.1};
    Random random = {mix(seed, kind), false};
    Setting setting = {.kind = kind, .seed = seed, .presets = kind >= KIND_GUARDS};
    choose_size(&setting, &random);
    setting.dt = ONE_OF(&random, STEPS);
    setting.uneven_steps = chance(&random, 0.4);
    setting.host_rays = chance(&random, 0.15);
    setting.ray_budget = chance(&random, 0.25) ? 2 + below(&random, 2 * setting.actors) : 0;
    setting.deeds = chance(&random, 0.3) ? UINT64_MAX : mix(random.state, 2);
    setting.restless = chance(&random, 0.25) ? 0.25 : 1;
    setting.centre = chance(&random, 0.15) ? 40000 : 0;

    wary_world_def_init(&setting.world, sizeof setting.world);
    setting.world.seed = seed;
    setting.world.up = chance(&random, 0.25) ? WARY_UP_Z : WARY_UP_Y;
    setting.world.left_handed = chance(&random, 0.25);
    setting.world.units_per_meter = chance(&random, 0.25) ? 100 : 1;
    setting.world.simd = chance(&random, 0.3) ? (int32_t)below(&random, WARY_SIMD_8) : WARY_SIMD_BEST;
    return setting;
}

wary_file *load_presets(void) {
    wary_file *file;
    wary_file_error error;
    if (wary_file_load("tests/release/presets-1.0.yaml", &file, &error, sizeof error) != WARY_OK) {
        fprintf(stderr, "%s\n", error.text);
        exit(2);
    }
    return file;
}

void story_require(Story *story, wary_status status, const char *call) {
    if (status != WARY_OK) {
        trace_fail(story->trace, call, wary_world_error(story->world));
    }
}

wary_name story_name(Story *story, const char *text) {
    wary_name name = 0;
    MUST(story, wary_name_intern(story->world, text, &name));
    return name;
}

static void open_world(Story *story) {
    char message[WARY_MESSAGE_BYTES];
    if (wary_world_create(&story->setting.world, &story->world, message, sizeof message) != WARY_OK) {
        fprintf(stderr, "%s\n", message);
        exit(2);
    }
    register_host(story);
    create_meshes(story);
    for (uint32_t i = 0; i < PROFILES; i++) {
        define_profile(story, i);
    }
}

void story_begin(Story *story, const Setting *setting, const wary_file *presets, Trace *trace) {
    *story = (Story){.setting = *setting, .presets = presets, .trace = trace};
    trace->phase = "from the start";
    trace->step = 0;
    story->plot.random = (Random){mix(setting->seed, KINDS + setting->kind), mix(setting->seed, 0) % 3 == 0};
    for (uint32_t i = 0; i < PROFILES; i++) {
        story->plot.designs[i] = mix(story->plot.random.state, i);
    }
    open_world(story);
    for (uint32_t i = 0; i < setting->actors; i++) {
        spawn(story, i);
    }
    build_level(story);
    MUST(story, wary_world_set_ray_budget(story->world, setting->ray_budget));
}

void story_resume(Story *story, const Setting *setting, const wary_file *presets, Trace *trace, const Plot *plot,
                  Save save) {
    *story = (Story){.setting = *setting, .plot = *plot, .presets = presets, .trace = trace};
    trace->step = 0;
    open_world(story);
    MUST(story, wary_load(story->world, save.bytes, save.length));
}

void story_end(Story *story) {
    wary_checkpoint_destroy(story->checkpoint);
    wary_world_destroy(story->world);
}

Save story_save(Story *story) {
    Save save = {0};
    MUST(story, wary_save(story->world, NULL, 0, &save.length));
    save.bytes = malloc(save.length + 1);
    MUST(story, wary_save(story->world, save.bytes, save.length, &save.length));
    return save;
}

static double next_dt(Story *story) {
    Random *random = &story->plot.random;
    if (!story->setting.uneven_steps) {
        return story->setting.dt;
    }
    double luck = uniform(random, 0, 1);
    return luck < 0.05 ? 0 : luck < 0.07 ? between(random, 0.3, 3) : story->setting.dt * uniform(random, 0.1, 2);
}

void story_step(Story *story, uint32_t read_every) {
    Trace *trace = story->trace;
    if (trace_failed(trace)) {
        return;
    }
    trace->step++;
    story->plot.step++;
    // Reading draws nothing from the plot, so the story is the same whether or not it is read.
    uint64_t luck = mix(story->setting.seed, trace->step);
    bool reads = read_every && luck / 4 % read_every == 0, before_stepping = luck % 4 == 0;

    double dt = next_dt(story);
    story->is_freshly_stepped = false;
    move_cast(story, dt);
    move_props(story, dt);
    do_some_deeds(story);
    if (reads && before_stepping) {
        read_world(story);
    }
    MUST(story, wary_step(story->world, dt));
    story->is_freshly_stepped = true;
    story->plot.is_retuned &= dt == 0;
    read_step(story);
    if (reads && !before_stepping) {
        read_world(story);
    }
}
