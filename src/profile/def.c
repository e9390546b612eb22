// The kinds of def, and their defaults.
#include "profile/def.h"

typedef struct DefKind {
    const char *name;
    const wary_field *fields;
    uint32_t size;
} DefKind;

#define KIND(word)                                                                                                     \
    { #word, wy_##word##_fields, (uint32_t)sizeof(wary_##word##_def) }

// In the order of enum wary_def_kind.
static const DefKind KINDS[] = {
    KIND(profile),  KIND(sense),    KIND(cone),     KIND(curve),  KIND(awareness), KIND(relay),      KIND(selector),
    KIND(test),     KIND(actor),    KIND(relation), KIND(noise),  KIND(hit),       KIND(scent),      KIND(stimulus),
    KIND(message),  KIND(occluder), KIND(zone),     KIND(mesh),   KIND(world),     KIND(draw),       KIND(lamp),
    KIND(wariness), KIND(ground),   KIND(link),     KIND(search), KIND(place),     KIND(place_test), KIND(place_query)};

static bool is_kind(int32_t kind) {
    return kind >= 0 && (uint32_t)kind < WY_COUNT(KINDS);
}

const wary_field *wy_def_fields(int32_t kind) {
    return KINDS[kind].fields;
}

const wary_field *wary_field_at(int32_t kind, uint32_t index) {
    for (const wary_field *field = is_kind(kind) ? KINDS[kind].fields : NULL; field && field->name; field++) {
        if (index-- == 0) {
            return field;
        }
    }
    return NULL;
}

const char *wary_def_name(int32_t kind) {
    return is_kind(kind) ? KINDS[kind].name : NULL;
}

const char *wary_sense_type_name(int32_t type) {
    return type >= 0 && type < SENSE_TYPE_COUNT ? wy_sense_type_words[type] : NULL;
}

uint32_t wary_def_size(int32_t kind) {
    return is_kind(kind) ? KINDS[kind].size : 0;
}

// Writes what fits of a default.
static void put(void *def, uint32_t size, size_t offset, const void *value, size_t bytes) {
    if (offset + bytes <= size) {
        memcpy((char *)def + offset, value, bytes);
    }
}

static void put_default(void *def, uint32_t size, const wary_field *field) {
    double numbers[2] = {field->initial, field->initial_second};
    switch (field->type) {
    case WARY_FIELD_NUMBER:
    case WARY_FIELD_VECTOR:
        put(def, size, field->offset, numbers, sizeof(double));
        break;
    case WARY_FIELD_PAIR:
        put(def, size, field->offset, numbers, sizeof numbers);
        break;
    case WARY_FIELD_OFFSET:
        put(def, size, field->offset + offsetof(wary_offset, up), numbers, sizeof(double));
        break;
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_FLAG:
    case WARY_FIELD_CHOICE:
    case WARY_FIELD_CHOICES:
        put(def, size, field->offset, &(int32_t){(int32_t)field->initial}, sizeof(int32_t));
        break;
    default:
        break;
    }
}

void wary_def_init(int32_t kind, void *def, uint32_t size, int32_t sense_type) {
    if (!def || !is_kind(kind)) {
        return;
    }
    memset(def, 0, size);
    put(def, size, 0, &size, sizeof size);
    int32_t type_bit = sense_type >= 0 && sense_type < SENSE_TYPE_COUNT ? 1 << sense_type : 0;
    for (const wary_field *field = KINDS[kind].fields; field->name; field++) {
        if (field->sense_types == 0 || (field->sense_types & type_bit)) {
            put_default(def, size, field);
        }
    }
    // The three defaults that no row can express.
    if (kind == WARY_DEF_SENSE) {
        put(def, size, offsetof(wary_sense_def, type), &sense_type, sizeof sense_type);
    } else if (kind == WARY_DEF_OCCLUDER) {
        put(def, size, offsetof(wary_occluder_def, rotation[3]), &(double){1}, sizeof(double));
    } else if (kind == WARY_DEF_WORLD) {
        put(def, size, offsetof(wary_world_def, seed), &(uint64_t){1}, sizeof(uint64_t));
    }
}

void wy_def_widen(int32_t kind, const void *def, void *full) {
    uint32_t size = *(const uint32_t *)def;
    if (size < KINDS[kind].size) {
        wary_def_init(kind, full, KINDS[kind].size, kind == WARY_DEF_SENSE ? ((const int32_t *)def)[1] : 0);
    }
    memcpy(full, def, size);
    memcpy(full, &KINDS[kind].size, sizeof size);
}

void wy_export_def(void *out, uint32_t size, const void *def) {
    wy_export(out, size, def, *(const uint32_t *)def);
    put(out, size, 0, &size, sizeof size);
}

void wary_sense_def_init(wary_sense_def *def, uint32_t size, int32_t type) {
    wary_def_init(WARY_DEF_SENSE, def, size, type);
}

#define INIT_FUNCTION(word, kind)                                                                                      \
    void wary_##word##_def_init(wary_##word##_def *def, uint32_t size) {                                               \
        wary_def_init(WARY_DEF_##kind, def, size, 0);                                                                  \
    }

INIT_FUNCTION(profile, PROFILE)
INIT_FUNCTION(cone, CONE)
INIT_FUNCTION(curve, CURVE)
INIT_FUNCTION(awareness, AWARENESS)
INIT_FUNCTION(relay, RELAY)
INIT_FUNCTION(selector, SELECTOR)
INIT_FUNCTION(test, TEST)
INIT_FUNCTION(actor, ACTOR)
INIT_FUNCTION(relation, RELATION)
INIT_FUNCTION(noise, NOISE)
INIT_FUNCTION(hit, HIT)
INIT_FUNCTION(scent, SCENT)
INIT_FUNCTION(stimulus, STIMULUS)
INIT_FUNCTION(message, MESSAGE)
INIT_FUNCTION(occluder, OCCLUDER)
INIT_FUNCTION(zone, ZONE)
INIT_FUNCTION(mesh, MESH)
INIT_FUNCTION(world, WORLD)
INIT_FUNCTION(draw, DRAW)
INIT_FUNCTION(lamp, LAMP)
INIT_FUNCTION(wariness, WARINESS)
INIT_FUNCTION(ground, GROUND)
INIT_FUNCTION(link, LINK)
INIT_FUNCTION(search, SEARCH)
INIT_FUNCTION(place, PLACE)
INIT_FUNCTION(place_test, PLACE_TEST)
INIT_FUNCTION(place_query, PLACE_QUERY)
