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

// Where to write the answer, after its kind; or NULL. When a replay is recorded, what it could not answer stays so.
static Packer *end_asking(Asking asking, LogEntry entry) {
    if (!asking.is_wanted) {
        return NULL;
    }
    asking.recorder->wants_answers = true;
    if (asking.recorder->world->unanswered != asking.unanswered) {
        return NULL;
    }
    wy_pack_count(&asking.recorder->entries, entry);
    return &asking.recorder->entries;
}

static double note_number(Asking asking, uint32_t key, double number) {
    Packer *packer = end_asking(asking, LOG_NUMBER);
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
    Packer *packer = end_asking(asking, LOG_NORMALIZED);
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
    Packer *packer = end_asking(asking, LOG_SCORES);
    if (packer) {
        Packer measure = {0};
        wy_pack_numbers(&measure, scores, count);
        wy_pack_u32(packer, key);
        wy_pack_count(packer, measure.length);
        wy_pack_numbers(packer, scores, count);
    }
}

// The listener packs the calls that it makes into the section.
static void tap_sense(void *context, wary_world *world, wary_id observer, wary_name sense) {
    const Tap *tap = context;
    Recorder *recorder = tap->recorder;
    Asking asking = begin_asking(recorder);
    recorder->section.length = 0;
    tap->call.sense(tap->context, world, observer, sense);
    Packer *packer = end_asking(asking, LOG_REPORTS);
    if (packer) {
        wy_pack_u32(packer, wy_sense_key(tap->key, observer, &world->scene.registry.names, sense));
        wy_pack_section(packer, &recorder->section);
    }
}

// A step uses the transmission as a float. The rest is only for explanations.
static void pack_ray_answer(Packer *packer, wary_ray ray) {
    wy_mend_answer(&ray);
    bool has_place = ray.fraction < 1 || ray.blocker;
    RayAnswer answer = ray.transmission == 1  ? RAY_CLEAR
                       : ray.transmission > 0 ? RAY_WEAKENED
                       : has_place            ? RAY_BLOCKED_AT
                                              : RAY_BLOCKED;
    wy_pack_bytes(packer, &(unsigned char){(unsigned char)answer}, 1);
    if (answer == RAY_WEAKENED) {
        wy_pack_u32(packer, wy_float_bits((float)ray.transmission));
    }
    if (answer == RAY_WEAKENED || answer == RAY_BLOCKED_AT) {
        wy_pack_u32(packer, wy_float_bits((float)ray.fraction));
        wy_pack_count(packer, ray.blocker);
    }
}

// The keys are taken first, since nothing stops a host from working in the rays' own ends. Those of a call that changes
// the world are wary's own array.
static void tap_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    Recorder *recorder = context;
    Asking asking = begin_asking(recorder);
    Indices *keys = &recorder->ray_keys;
    bool has_keys = asking.is_wanted && WY_RESERVE(recorder->entries.allocator, *keys, count);
    for (uint32_t i = 0; has_keys && i < count; i++) {
        keys->items[i] = wy_ray_key(&rays[i]);
    }
    recorder->rays(recorder->rays_context, rays, stride, count);
    Packer *packer = end_asking(asking, LOG_RAYS);
    if (packer) {
        packer->out_of_memory |= !has_keys;
        wy_pack_count(packer, count);
        for (uint32_t i = 0; has_keys && i < count; i++) {
            wy_pack_u32(packer, keys->items[i]);
            pack_ray_answer(packer, rays[i]);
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
