// Recording the host's answers: each of its functions is replaced by one that calls it and writes down what it said.
#include "actor/rays.h"
#include "replay/question_keys.h"
#include "replay/recorder.h"

// One call of the host's.
typedef struct Asking {
    Recorder *recorder;
    bool is_wanted;
    uint64_t unanswered;
} Asking;

static Asking begin_asking(Recorder *recorder) {
    Asking asking = {recorder, recorder->wants_answers, recorder->world->unanswered};
    if (asking.is_wanted) {
        recorder->wants_answers = false;
    }
    return asking;
}

// Whether the answer is to be kept. When a replay is recorded, what it could not answer stays unanswered.
static bool end_asking(Asking asking) {
    if (asking.is_wanted) {
        asking.recorder->wants_answers = true;
    }
    return asking.is_wanted && asking.recorder->world->unanswered == asking.unanswered;
}

// Where to write the answer, after its kind; or NULL.
static Packer *begin_answer(Asking asking, LogEntry entry) {
    if (!end_asking(asking)) {
        return NULL;
    }
    wy_pack_count(&asking.recorder->block, entry);
    return &asking.recorder->block;
}

static double note_number(Asking asking, uint32_t key, double number) {
    Packer *packer = begin_answer(asking, LOG_NUMBER);
    if (packer) {
        wy_pack_u32(packer, key);
        wy_pack_number(packer, number);
    }
    return number;
}

static double tap_normalizer(void *context, double value) {
    const Tap *tap = context;
    Asking asking = begin_asking(tap->recorder);
    double result = tap->call.normalizer(tap->context, value);
    Packer *packer = begin_answer(asking, LOG_NORMALIZED);
    if (packer) {
        wy_pack_u64(packer, wy_numbers_key(tap->key, &value, 1));
        wy_pack_number(packer, result);
    }
    return result;
}

static double tap_test(void *context, const wary_world *world, wary_id observer, wary_id target) {
    const Tap *tap = context;
    Asking asking = begin_asking(tap->recorder);
    return note_number(asking, wy_pair_key(tap->key, observer, target),
                       tap->call.test(tap->context, world, observer, target));
}

static double tap_attribute(void *context, const wary_world *world, wary_id actor) {
    const Tap *tap = context;
    Asking asking = begin_asking(tap->recorder);
    return note_number(asking, wy_pair_key(tap->key, actor, 0), tap->call.attribute(tap->context, world, actor));
}

static double tap_place_test(void *context, const wary_world *world, wary_id observer, const double *position) {
    const Tap *tap = context;
    Asking asking = begin_asking(tap->recorder);
    return note_number(asking, wy_place_key(tap->key, observer, position),
                       tap->call.place_test(tap->context, world, observer, position));
}

static void tap_query(void *context, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                      uint32_t count) {
    const Tap *tap = context;
    uint32_t key = wy_query_key(tap->key, observer, targets, scores, count);
    Asking asking = begin_asking(tap->recorder);
    tap->call.query(tap->context, world, observer, targets, scores, count);
    Packer *packer = begin_answer(asking, LOG_SCORES);
    if (packer) {
        wy_pack_u32(packer, key);
        uint64_t start = wy_begin_section(packer);
        wy_pack_numbers(packer, scores, count);
        wy_finish_section(packer, start);
    }
}

// The listener packs the calls that it makes, so its entry is begun first. Only a step calls a custom sense.
static void tap_sense(void *context, wary_world *world, wary_id observer, wary_name sense) {
    const Tap *tap = context;
    Packer *packer = &tap->recorder->block;
    uint64_t entry = packer->length;
    wy_pack_count(packer, LOG_REPORTS);
    wy_pack_u32(packer, wy_sense_key(tap->key, observer, &world->scene.registry.names, sense));
    uint64_t start = wy_begin_section(packer);
    Asking asking = begin_asking(tap->recorder);
    tap->call.sense(tap->context, world, observer, sense);
    wy_finish_section(packer, start);
    packer->length = end_asking(asking) ? packer->length : entry;
}

// A step uses the transmission as a float. The rest is only for explanations.
WY_INLINE void pack_ray(Packer *packer, uint32_t key, const wary_ray *given) {
    wary_ray ray = {.transmission = given->transmission, .fraction = given->fraction};
    wy_mend_answer(&ray);
    bool has_place = ray.fraction < 1 || given->blocker;
    RayAnswer answer = ray.transmission == 1  ? RAY_CLEAR
                       : ray.transmission > 0 ? RAY_WEAKENED
                       : has_place            ? RAY_BLOCKED_AT
                                              : RAY_BLOCKED;
    unsigned char bytes[5] = {[4] = (unsigned char)answer};
    wy_store_u32(bytes, key);
    wy_pack_bytes(packer, bytes, sizeof bytes);
    if (answer == RAY_WEAKENED) {
        wy_pack_u32(packer, wy_float_bits((float)ray.transmission));
    }
    if (answer == RAY_WEAKENED || answer == RAY_BLOCKED_AT) {
        wy_pack_u32(packer, wy_float_bits((float)ray.fraction));
        wy_pack_count(packer, given->blocker);
    }
}

// The keys are taken first, since nothing stops a host from working in the rays' own ends. Those of a call that changes
// the world are wary's own array.
static void tap_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    Recorder *recorder = context;
    Asking asking = begin_asking(recorder);
    Indices *keys = &recorder->ray_keys;
    bool has_keys = asking.is_wanted && WY_RESERVE(recorder->block.allocator, *keys, count);
    for (uint32_t i = 0; has_keys && i < count; i++) {
        keys->items[i] = wy_ray_key(&rays[i]);
    }
    recorder->rays(recorder->rays_context, rays, stride, count);
    Packer *packer = begin_answer(asking, LOG_RAYS);
    if (packer) {
        packer->out_of_memory |= !has_keys;
        wy_pack_count(packer, count);
        for (uint32_t i = 0; has_keys && i < count; i++) {
            pack_ray(packer, keys->items[i], &rays[i]);
        }
    }
}

static Tap *tap_for(Recorder *recorder, Function *function) {
    Tap *tap = recorder->taps;
    while (tap && tap->function != function) {
        tap = tap->next;
    }
    const Registry *registry = &recorder->world->scene.registry;
    if (!tap && (tap = wy_allocate(&registry->allocator, sizeof *tap)) != NULL) {
        *tap = (Tap){recorder->taps, recorder, function,
                     .key = wy_function_key(&registry->names, function->kind, function->name)};
        recorder->taps = tap;
    }
    return tap;
}

bool wy_attach_taps(Recorder *recorder) {
    static const FunctionPointer TAPS[] = {[FUNCTION_NORMALIZER] = {.normalizer = tap_normalizer},
                                           [FUNCTION_TEST] = {.test = tap_test},
                                           [FUNCTION_ATTRIBUTE] = {.attribute = tap_attribute},
                                           [FUNCTION_QUERY] = {.query = tap_query},
                                           [FUNCTION_SENSE] = {.sense = tap_sense},
                                           [FUNCTION_PLACE_TEST] = {.place_test = tap_place_test}};
    Scene *scene = &recorder->world->scene;
    if (scene->host_rays && scene->host_rays != tap_rays) {
        recorder->rays = scene->host_rays;
        recorder->rays_context = scene->host_rays_context;
        scene->host_rays = tap_rays;
        scene->host_rays_context = recorder;
    }
    for (Function *function = scene->registry.functions; function; function = function->next) {
        Tap *tap = function->registered ? tap_for(recorder, function) : NULL;
        if (function->registered && !tap) {
            return false;
        }
        if (tap && function->context != tap) {
            tap->call = function->call;
            tap->context = function->context;
            function->call = TAPS[function->kind];
            function->context = tap;
        }
    }
    return true;
}

void wy_detach_taps(Recorder *recorder) {
    Scene *scene = &recorder->world->scene;
    if (scene->host_rays == tap_rays) {
        scene->host_rays = recorder->rays;
        scene->host_rays_context = recorder->rays_context;
    }
    while (recorder->taps) {
        Tap *tap = recorder->taps;
        if (tap->function->context == tap) {
            tap->function->call = tap->call;
            tap->function->context = tap->context;
        }
        recorder->taps = tap->next;
        wy_free(wy_allocator(scene), tap);
    }
}
