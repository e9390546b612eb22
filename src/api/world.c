// Creating and destroying a world, its settings, names, functions, events and counters.
#include "api/api.h"

#include "base/cpu.h"
#include "base/fusing.h"

static wary_status refuse_world(char *message, uint32_t capacity, wary_status status, const char *field,
                                const char *cause) {
    Text text = wy_text(message, message ? capacity : 0);
    wy_write(&text, "%s%s%s%s", *field ? "world." : "", field, *field ? " " : "", cause);
    return status;
}

static bool set_up(wary_world *world, const wary_world_def *def, Allocator allocator) {
    world->def = *def;
    world->def.simd = wy_simd_choose(def->simd);
    world->error = world->error_text;
    world->stepper = (Stepper){.scene = &world->scene, .state = &world->state, .threads = 1};
    world->profile_ids.kind = ID_PROFILE;
    world->state.globals.seed = def->seed;
    Scene *scene = &world->scene;
    *scene = (Scene){.actors = &world->state.actors,
                     .globals = &world->state.globals,
                     .registry = {.allocator = allocator},
                     .up = def->up == WARY_UP_Y ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1},
                     .handedness = def->left_handed ? -1 : 1,
                     .units_per_meter = def->units_per_meter,
                     .access = ACCESS_WRITE,
                     .shortcuts = true,
                     .world = world};
    scene->level = wy_level_create(wy_allocator(scene), &scene->registry.names, def->up, world->def.simd);
    scene->grid = wy_grid_create(wy_allocator(scene), def->up, world->def.simd);
    scene->ground = scene->level ? wy_ground_create(wy_allocator(scene), scene->level, def->up) : NULL;
    if (scene->ground) {
        wary_ground_def usual;
        wary_ground_def_init(&usual, sizeof usual);
        wy_take_ground_def(world, &usual);
    }
    return scene->ground && scene->grid && wy_intern_key_words(&scene->registry);
}

wary_status wary_world_create(const wary_world_def *def, wary_world **world, char *message, uint32_t capacity) {
    if (!world) {
        return refuse_world(message, capacity, WARY_INVALID, "", "world is NULL");
    }
    *world = NULL;
    if (wy_build_fuses()) {
        return refuse_world(message, capacity, WARY_INVALID, "", WY_FUSING_REFUSAL);
    }
    wary_world_def full;
    wary_world_def_init(&full, sizeof full);
    wary_problem problem;
    DefPath path = wy_root_path(def);
    if (def && !wy_def_accept(WARY_DEF_WORLD, &path, &full, &problem)) {
        return refuse_world(message, capacity, WARY_INVALID, problem.path, problem.message);
    }
    if (!full.allocate != !full.free) {
        return refuse_world(message, capacity, WARY_INVALID, "allocate", "and free must be given together");
    }
    Allocator allocator = {full.allocate, full.free, full.allocator_context};
    wary_world *made = wy_allocate_zeroed(&allocator, sizeof *made);
    if (!made || !set_up(made, &full, allocator)) {
        wary_world_destroy(made);
        return refuse_world(message, capacity, WARY_OUT_OF_MEMORY, "", "out of memory");
    }
    *world = made;
    return WARY_OK;
}

static void release_scratch(const Allocator *allocator, wary_world *world) {
    wy_ranker_free(allocator, &world->ranker);
    wy_audience_free(allocator, &world->audience);
    wy_survey_free(allocator, &world->survey);
    WY_RELEASE(allocator, world->keys);
    WY_RELEASE(allocator, world->slots);
    WY_RELEASE(allocator, world->details);
}

static wary_status destroy_world(wary_world *world, const Argument *arguments) {
    (void)arguments;
    Scene *scene = &world->scene;
    Allocator allocator = scene->registry.allocator;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        wy_profile_destroy(&allocator, scene->profiles.items[i].profile);
    }
    WY_RELEASE(&allocator, scene->profiles);
    wy_ids_free(&allocator, &world->profile_ids);
    wy_ground_destroy(scene->ground);
    if (scene->level) {
        wy_level_destroy(scene->level);
    }
    if (scene->grid) {
        wy_grid_destroy(scene->grid);
    }
    wy_state_free(&allocator, &world->state);
    wy_stepper_free(&allocator, &world->stepper);
    release_scratch(&allocator, world);
    WY_RELEASE(&allocator, world->checkpoints);
    WY_RELEASE(&allocator, world->actor_scratch.tag_texts);
    WY_RELEASE(&allocator, world->actor_scratch.attribute_texts);
    WY_RELEASE(&allocator, world->actor_scratch.names);
    wy_registry_free(&scene->registry);
    wy_free(&allocator, world);
    return WARY_OK;
}

const Command wy_command_world_destroy = {"wary_world_destroy", ACCESS_WRITE, destroy_world, {{0}}};

wary_status wary_world_destroy(wary_world *world) {
    return world ? wy_perform(world, &wy_command_world_destroy, NULL) : WARY_OK;
}

static wary_status trim_world(wary_world *world, const Argument *arguments) {
    (void)arguments;
    const Allocator *allocator = wy_allocator(&world->scene);
    Actors *actors = &world->state.actors;
    wy_stepper_trim(&world->stepper);
    release_scratch(allocator, world);
    wy_actors_trim(allocator, actors);
    for (uint32_t i = 0; i < actors->shards.count; i++) {
        wy_trim_records(allocator, actors->shards.items[i]);
    }
    wy_ground_release(world->scene.ground);
    wy_level_trim(world->scene.level);
    return WARY_OK;
}

const Command wy_command_world_trim = {"wary_world_trim", ACCESS_WRITE, trim_world, {{0}}};

wary_status wary_world_trim(wary_world *world) {
    return wy_perform(world, &wy_command_world_trim, NULL);
}

wary_status wary_world_get(const wary_world *world, wary_world_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    wary_world_def current = world->def;
    current.seed = world->state.globals.seed;
    wy_export_def(def, size, &current);
    return WARY_OK;
}

double wary_world_time(const wary_world *world) {
    return world ? world->state.globals.now : 0;
}

uint64_t wary_world_steps(const wary_world *world) {
    return world ? world->state.globals.steps : 0;
}

static wary_status set_scheduler(wary_world *world, const Argument *arguments) {
    wary_scheduler_fn *scheduler = (wary_scheduler_fn *)arguments[0].function;
    void *context = arguments[1].context;
    uint32_t threads = arguments[2].count;
    WY_TRY(scheduler ? wy_check_number(world, "threads", threads, 1, 256) : WARY_OK);
    world->stepper.scheduler = scheduler;
    world->stepper.scheduler_context = context;
    world->stepper.threads = scheduler ? threads : 1;
    return WARY_OK;
}

const Command wy_command_world_set_scheduler = {
    "wary_world_set_scheduler",
    ACCESS_WRITE,
    set_scheduler,
    {{"scheduler", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}, {"threads", PARAMETER_COUNT, 0}}};

wary_status wary_world_set_scheduler(wary_world *world, wary_scheduler_fn *scheduler, void *context, uint32_t threads) {
    return wy_perform(world, &wy_command_world_set_scheduler,
                      (Argument[]){{.function = (AnyFunction *)scheduler}, {.context = context}, {.count = threads}});
}

static wary_status set_ray_budget(wary_world *world, const Argument *arguments) {
    uint32_t rays = arguments[0].count;
    world->state.globals.ray_budget = rays;
    return WARY_OK;
}

const Command wy_command_world_set_ray_budget = {
    "wary_world_set_ray_budget", ACCESS_WRITE, set_ray_budget, {{"rays", PARAMETER_COUNT, 0}}};

wary_status wary_world_set_ray_budget(wary_world *world, uint32_t rays) {
    return wy_perform(world, &wy_command_world_set_ray_budget, (Argument[]){{.count = rays}});
}

wary_status wary_world_counters(const wary_world *world, wary_counters *counters, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, counters, size, 1, "counters"));
    const Actors *actors = &world->state.actors;
    wary_counters result = world->stepper.counters;
    result.actors = actors->ids.used_count;
    WY_EACH_USED(slot, &actors->ids) {
        result.observers += actors->bodies.items[slot].profile != 0;
        result.records += wy_shard_list(wy_shard_of(actors, slot), LIST_RECORDS, slot)->count;
    }
    wy_export(counters, size, &result, sizeof result);
    return WARY_OK;
}

static wary_status intern_name(wary_world *world, const Argument *arguments) {
    const char *text = arguments[0].text;
    wary_name *name = arguments[1].new_name;
    WY_TRY(wy_need(world, name, "name"));
    // A built-in key may be longer than a name, as it is one with a word added.
    *name = wary_name_find(world, text);
    WY_TRY(*name ? WARY_OK : wy_check_text(world, "text", text));
    return wy_fits(world, wy_intern(&world->scene.registry, text, name));
}

const Command wy_command_name_intern = {
    "wary_name_intern", ACCESS_REPORT, intern_name, {{"text", PARAMETER_TEXT, 0}, {"name", PARAMETER_NEW_NAME, 0}}};

wary_status wary_name_intern(wary_world *world, const char *text, wary_name *name) {
    return wy_perform(world, &wy_command_name_intern, (Argument[]){{.text = text}, {.new_name = name}});
}

wary_name wary_name_find(const wary_world *world, const char *text) {
    return world && text ? wy_names_find(&world->scene.registry.names, text, strlen(text)) : 0;
}

const char *wary_name_text(const wary_world *world, wary_name name) {
    return world ? wy_name_text(&world->scene.registry.names, name) : "";
}

const char *wary_event_name(int32_t type) {
    static const char *const NAMES[] = {"sensed",  "lost",         "expired",      "stage",    "forgotten",
                                        "target",  "engage",       "relayed",      "evidence", "stimulus",
                                        "missing", "search_began", "search_ended", "place",    NULL};
    return wy_word_at(NAMES, type);
}

const wary_event *wary_event_at(const wary_world *world, uint32_t index) {
    return world && index < world->stepper.events.count ? world->stepper.events.items[index] : NULL;
}

wary_status wary_events_read(const wary_world *world, wary_event *events, uint32_t stride, uint32_t capacity,
                             uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    Listing listing = {events, stride, capacity, count};
    WY_TRY(wy_listing_begin(world, &listing));
    for (uint32_t i = 0; i < world->stepper.events.count; i++) {
        wy_listing_add(&listing, world->stepper.events.items[i], sizeof *events);
    }
    return WARY_OK;
}
