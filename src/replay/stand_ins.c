// What a replay registers in place of the host's rays and functions. Each looks its question up among the answers, and
// reports one that is not there.
#include "replay/question_keys.h"
#include "replay/replayer.h"

static void answer_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    wary_replay *replay = context;
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        Unpacker answer = wy_find_answer(replay, LOG_RAYS, wy_ray_key(ray));
        if (answer.next) {
            wy_unpack_ray_answer(&answer, ray);
        } else if (replay->def.use_occluders) {
            wy_cast_in_level(&replay->world->scene, ray, stride, 1, true);
            replay->progress.estimated++;
        } else {
            ray->transmission = 0;
            wy_miss_ray(replay, ray);
        }
    }
}

// Only selectors and places ask for these.
static double answer_number(const StandIn *stand_in, uint32_t key) {
    Unpacker answer = wy_find_answer(stand_in->replay, LOG_NUMBER, key);
    if (!answer.next) {
        wy_miss_choice(stand_in->replay);
        return WARY_UNSET;
    }
    return wy_unpack_number(&answer);
}

static double answer_normalizer(void *context, double value) {
    const StandIn *stand_in = context;
    uint64_t key = wy_numbers_key(stand_in->key, &value, 1);
    Unpacker answer = wy_find_answer(stand_in->replay, LOG_NORMALIZED, (uint32_t)key);
    double result = 0;
    if (answer.next) {
        result = wy_unpack_number(&answer);
    } else if (!wy_recall_normalized(stand_in->replay, key, &result)) {
        wy_miss_function(stand_in, "normalizer", 0);
    }
    return result;
}

static double answer_test(void *context, const wary_world *world, wary_id observer, wary_id target) {
    (void)world;
    const StandIn *stand_in = context;
    return answer_number(stand_in, wy_pair_key(stand_in->key, observer, target));
}

static double answer_attribute(void *context, const wary_world *world, wary_id actor) {
    (void)world;
    const StandIn *stand_in = context;
    return answer_number(stand_in, wy_pair_key(stand_in->key, actor, 0));
}

static double answer_place_test(void *context, const wary_world *world, wary_id observer, const double *position) {
    (void)world;
    const StandIn *stand_in = context;
    return answer_number(stand_in, wy_place_key(stand_in->key, observer, position));
}

static void answer_query(void *context, const wary_world *world, wary_id observer, const wary_id *targets,
                         double *scores, uint32_t count) {
    (void)world;
    const StandIn *stand_in = context;
    Unpacker answer =
        wy_find_answer(stand_in->replay, LOG_SCORES, wy_query_key(stand_in->key, observer, targets, scores, count));
    if (answer.next) {
        Unpacker numbers = wy_unpack_section(&answer);
        wy_unpack_numbers(&numbers, scores, count);
    } else {
        wy_miss_choice(stand_in->replay);
    }
}

static void answer_sense(void *context, wary_world *world, wary_id observer, wary_name sense) {
    const StandIn *stand_in = context;
    wary_replay *replay = stand_in->replay;
    Unpacker answer =
        wy_find_answer(replay, LOG_REPORTS, wy_sense_key(stand_in->key, observer, &world->scene.registry.names, sense));
    if (!answer.next) {
        wy_miss_function(stand_in, "custom sense", observer);
        return;
    }
    Unpacker calls = wy_unpack_section(&answer);
    while (wy_has_more(&calls)) {
        uint64_t entry = wy_unpack_count(&calls, UINT32_MAX);
        wy_unpack_fits(&calls, wy_repeat_call(replay, &calls, entry, true) == WARY_OK);
    }
    wy_pass_on_fault(&replay->reports_fault, &calls);
}

wary_status wy_stand_in_for_rays(wary_replay *replay, bool has_rays) {
    return wary_world_set_rays(replay->world, has_rays ? answer_rays : NULL, replay);
}

static const struct {
    const Command *command;
    AnyFunction *answer;
} FUNCTIONS[] = {[FUNCTION_NORMALIZER] = {&wy_command_register_normalizer, (AnyFunction *)answer_normalizer},
                 [FUNCTION_TEST] = {&wy_command_register_test, (AnyFunction *)answer_test},
                 [FUNCTION_ATTRIBUTE] = {&wy_command_register_attribute, (AnyFunction *)answer_attribute},
                 [FUNCTION_QUERY] = {&wy_command_register_query, (AnyFunction *)answer_query},
                 [FUNCTION_SENSE] = {&wy_command_register_sense, (AnyFunction *)answer_sense},
                 [FUNCTION_PLACE_TEST] = {&wy_command_register_place_test, (AnyFunction *)answer_place_test}};

const Command *wy_registering_command(uint32_t kind) {
    return kind < WY_COUNT(FUNCTIONS) ? FUNCTIONS[kind].command : NULL;
}

// The one that it has already, or a new one; NULL if memory ran out.
static StandIn *stand_in_for(wary_replay *replay, FunctionKind kind, wary_name name) {
    uint64_t key = (uint64_t)name << 8 | kind;
    uint64_t number = wy_look_up(&replay->stand_in_numbers, key);
    if (number) {
        return replay->stand_ins.items[number - 1];
    }
    StandIn *made = wy_blocks_add(&replay->allocator, &replay->stand_ins, sizeof *made);
    if (!made || !wy_lookup_put(&replay->allocator, &replay->stand_in_numbers, key, replay->stand_ins.count)) {
        return NULL;
    }
    *made = (StandIn){replay, name, wy_function_key(&replay->world->scene.registry.names, kind, name)};
    return made;
}

wary_status wy_stand_in_for(wary_replay *replay, FunctionKind kind, const char *name) {
    wary_world *world = replay->world;
    WY_TRY(wy_check_text(world, "a function's name", name));
    wary_name handle;
    WY_TRY(wary_name_intern(world, name, &handle));
    StandIn *stand_in = stand_in_for(replay, kind, handle);
    WY_TRY(wy_fits(world, stand_in != NULL));
    return wy_perform(world, FUNCTIONS[kind].command,
                      (Argument[]){{.text = name}, {.function = FUNCTIONS[kind].answer}, {.context = stand_in}});
}
