#include "snapshot/packed_defs.h"

#include "profile/def.h"

// The members that the field table leaves out, since no file can give them.
enum { FIELD_BITS = 100, FIELD_ROTATION, FIELD_IDS };
static const wary_field USER_DATA = {
    .name = "user_data", .type = FIELD_BITS, .offset = offsetof(wary_actor_def, user_data)};
static const wary_field ROTATION = {
    .name = "rotation", .type = FIELD_ROTATION, .offset = offsetof(wary_occluder_def, rotation)};
static const wary_field RECIPIENTS = {.name = "to",
                                      .type = FIELD_IDS,
                                      .max = UINT32_MAX,
                                      .offset = offsetof(wary_message_def, to),
                                      .count_offset = offsetof(wary_message_def, to_count)};

typedef union DefOfAnyKind {
    AnyDef part;
    wary_actor_def actor;
    wary_occluder_def occluder;
    wary_relation_def relation;
    wary_noise_def noise;
    wary_hit_def hit;
    wary_scent_def scent;
    wary_stimulus_def stimulus;
    wary_message_def message;
    wary_zone_def zone;
    wary_lamp_def lamp;
    wary_ground_def ground;
    wary_link_def link;
} DefOfAnyKind;

// The kind's first row, or the one after `field`: the table's, and then its own. NULL past the last.
static const wary_field *next_row(int32_t kind, const wary_field *field) {
    const wary_field *own = kind == WARY_DEF_ACTOR      ? &USER_DATA
                            : kind == WARY_DEF_OCCLUDER ? &ROTATION
                            : kind == WARY_DEF_MESSAGE  ? &RECIPIENTS
                                                        : NULL;
    if (field && field == own) {
        return NULL;
    }
    field = field ? field + 1 : wy_def_fields(kind);
    return field->name ? field : own;
}

// How many doubles lie in the def itself.
static uint32_t number_count(const wary_field *field) {
    switch (field->type) {
    case WARY_FIELD_NUMBER:
        return 1;
    case WARY_FIELD_PAIR:
        return 2;
    case WARY_FIELD_VECTOR:
    case WARY_FIELD_OFFSET:
        return 3;
    default:
        return field->type == FIELD_ROTATION ? 4 : 0;
    }
}

static bool is_text(const wary_field *field) {
    return field->type == WARY_FIELD_TEXT || field->type == WARY_FIELD_TAG_QUERY;
}

static size_t value_size(const wary_field *field) {
    return number_count(field) > 0                                        ? number_count(field) * sizeof(double)
           : wy_field_is_integer(field) || field->type == WARY_FIELD_NAME ? sizeof(uint32_t)
           : field->type == WARY_FIELD_ID || field->type == FIELD_BITS    ? sizeof(uint64_t)
                                                                          : sizeof(void *);
}

// Of one item of a list.
static size_t item_size(const wary_field *field) {
    switch (field->type) {
    case WARY_FIELD_TEXTS:
        return sizeof(const char *);
    case WARY_FIELD_KEYS:
        return 2 * sizeof(double);
    case WARY_FIELD_OFFSETS:
        return sizeof(wary_offset);
    case WARY_FIELD_ATTRIBUTES:
        return sizeof(wary_attribute);
    case FIELD_IDS:
        return sizeof(wary_id);
    default:
        return wary_def_size(field->child);
    }
}

void wy_pack_name(Packer *packer, const Names *names, wary_name name) {
    const char *text = wy_name_text(names, name);
    wy_pack_text(packer, *text ? text : NULL);
}

static void pack_item(Packer *packer, const Names *names, const wary_field *field, const void *items, uint32_t i) {
    const void *item = (const char *)items + i * item_size(field);
    if (wy_field_holds_defs(field)) {
        wy_pack_def(packer, names, field->child, wy_def_element(items, i));
    } else if (field->type == WARY_FIELD_TEXTS) {
        wy_pack_text(packer, *(const char *const *)item);
    } else if (field->type == WARY_FIELD_ATTRIBUTES) {
        wy_pack_text(packer, ((const wary_attribute *)item)->name);
        wy_pack_number(packer, ((const wary_attribute *)item)->value);
    } else if (field->type == FIELD_IDS) {
        wy_pack_id(packer, *(const wary_id *)item);
    } else {
        wy_pack_numbers(packer, item, (uint32_t)(item_size(field) / sizeof(double)));
    }
}

static void pack_value(Packer *packer, const Names *names, const wary_field *field, const void *def) {
    const void *value = (const char *)def + field->offset;
    if (number_count(field) > 0) {
        wy_pack_numbers(packer, value, number_count(field));
    } else if (wy_field_is_integer(field)) {
        wy_pack_count(packer, *(const uint32_t *)value);
    } else if (field->type == WARY_FIELD_NAME) {
        wy_pack_name(packer, names, *(const wary_name *)value);
    } else if (field->type == WARY_FIELD_ID || field->type == FIELD_BITS) {
        wy_pack_id(packer, *(const uint64_t *)value);
    } else if (is_text(field)) {
        wy_pack_text(packer, wy_field_pointer(field, def));
    } else {
        uint32_t count = wy_field_count(field, def);
        wy_pack_count(packer, count);
        for (uint32_t i = 0; i < count; i++) {
            pack_item(packer, names, field, wy_field_pointer(field, def), i);
        }
    }
}

// A game reports many noises in a step, and a call of memcmp() for each field would be most of what they cost.
static bool differs(const wary_field *field, const void *def, const void *usual) {
    const unsigned char *value = (const unsigned char *)def + field->offset;
    const unsigned char *usual_value = (const unsigned char *)usual + field->offset;
    uint32_t difference = 0;
    for (size_t at = 0, size = value_size(field); at < size; at += 4) {
        difference |= wy_load_u32(value + at) ^ wy_load_u32(usual_value + at);
    }
    return difference != 0;
}

// A sense starts with its type. Each field starts with its own type + 1, and a 0 ends the def.
void wy_pack_def(Packer *packer, const Names *names, int32_t kind, const void *def) {
    DefOfAnyKind full, usual;
    wy_def_widen(kind, def, &full);
    int32_t sense_type = kind == WARY_DEF_SENSE ? full.part.sense.type : 0;
    wary_def_init(kind, &usual, wary_def_size(kind), sense_type);
    if (kind == WARY_DEF_SENSE) {
        wy_pack_count(packer, (uint32_t)sense_type);
    }
    for (const wary_field *field = next_row(kind, NULL); field; field = next_row(kind, field)) {
        if (wy_field_applies(field, &full) && differs(field, &full, &usual)) {
            wy_pack_count(packer, (uint32_t)field->type + 1);
            wy_pack_text(packer, field->name);
            pack_value(packer, names, field, &full);
        }
    }
    wy_pack_count(packer, 0);
}

void *wy_unpack_space(const DefReader *reader, uint64_t bytes) {
    void *block = reader->unpacker->fault ? NULL : wy_blocks_add(&reader->registry->allocator, reader->blocks, bytes);
    return wy_unpack_fits(reader->unpacker, block != NULL) ? block : NULL;
}

wary_name wy_unpack_name(const DefReader *reader) {
    const char *text = wy_unpack_text(reader->unpacker);
    wary_name name = 0;
    // A built-in key is a name with a word added.
    if (text && wy_unpack_expect(reader->unpacker, *text && strlen(text) <= 2 * WARY_MAX_NAME_BYTES, "name")) {
        wy_unpack_fits(reader->unpacker, wy_intern(reader->registry, text, &name));
    }
    return name;
}

wary_id wy_unpack_translated_id(const DefReader *reader) {
    wary_id id = wy_unpack_id(reader->unpacker);
    return reader->translate ? reader->translate(reader->context, id) : id;
}

static void unpack_def_into(const DefReader *reader, int32_t kind, void *def);

static void unpack_item(const DefReader *reader, const wary_field *field, void *item) {
    Unpacker *unpacker = reader->unpacker;
    if (wy_field_holds_defs(field)) {
        unpack_def_into(reader, field->child, item);
    } else if (field->type == WARY_FIELD_TEXTS) {
        *(const char **)item = wy_unpack_text(unpacker);
    } else if (field->type == WARY_FIELD_ATTRIBUTES) {
        ((wary_attribute *)item)->name = wy_unpack_text(unpacker);
        ((wary_attribute *)item)->value = wy_unpack_number(unpacker);
    } else if (field->type == FIELD_IDS) {
        *(wary_id *)item = wy_unpack_id(unpacker);
    } else {
        wy_unpack_numbers(unpacker, item, (uint32_t)(item_size(field) / sizeof(double)));
    }
}

static void unpack_list(const DefReader *reader, const wary_field *field, void *def) {
    // Some rows are other forms of one member, and a list that has been read must keep its count.
    wy_unpack_expect(reader->unpacker, !wy_field_pointer(field, def), "field");
    uint32_t count = wy_unpack_item_count(reader->unpacker, field->count_offset ? (uint32_t)field->max : 1, 1);
    // An empty list is not NULL, which for `to` would mean everyone. A single def is there or not.
    char *items = count > 0 || field->count_offset ? wy_unpack_space(reader, count * (uint64_t)item_size(field)) : NULL;
    for (uint32_t i = 0; items && i < count; i++) {
        unpack_item(reader, field, items + i * item_size(field));
    }
    memcpy((char *)def + field->offset, &items, sizeof items);
    if (field->count_offset) {
        memcpy((char *)def + field->count_offset, &count, sizeof count);
    }
}

static void unpack_value(const DefReader *reader, const wary_field *field, void *def) {
    Unpacker *unpacker = reader->unpacker;
    void *value = (char *)def + field->offset;
    if (number_count(field) > 0) {
        wy_unpack_numbers(unpacker, value, number_count(field));
    } else if (wy_field_is_integer(field)) {
        *(uint32_t *)value = (uint32_t)wy_unpack_count(unpacker, UINT32_MAX);
    } else if (field->type == WARY_FIELD_NAME) {
        *(wary_name *)value = wy_unpack_name(reader);
    } else if (field->type == WARY_FIELD_ID || field->type == FIELD_BITS) {
        *(uint64_t *)value = field->type == FIELD_BITS ? wy_unpack_id(unpacker) : wy_unpack_translated_id(reader);
    } else if (is_text(field)) {
        *(const char **)value = wy_unpack_text(unpacker);
    } else {
        unpack_list(reader, field, def);
    }
}

// The row that `type` and the name that comes next stand for. NULL after a fault.
static const wary_field *unpack_row(Unpacker *unpacker, int32_t kind, const void *def, int32_t type) {
    const char *name = wy_unpack_text(unpacker);
    for (const wary_field *field = next_row(kind, NULL); name && field; field = next_row(kind, field)) {
        if (field->type == type && wy_field_applies(field, def) && strcmp(field->name, name) == 0) {
            return field;
        }
    }
    wy_unpack_expect(unpacker, false, "field");
    return NULL;
}

static void unpack_def_into(const DefReader *reader, int32_t kind, void *def) {
    Unpacker *unpacker = reader->unpacker;
    int32_t sense_type = kind == WARY_DEF_SENSE ? (int32_t)wy_unpack_count(unpacker, SENSE_TYPE_COUNT - 1) : 0;
    wary_def_init(kind, def, wary_def_size(kind), sense_type);
    for (uint64_t mark; (mark = wy_unpack_count(unpacker, UINT8_MAX)) != 0;) {
        const wary_field *field = unpack_row(unpacker, kind, def, (int32_t)mark - 1);
        if (field) {
            unpack_value(reader, field, def);
        }
        wy_unpack_expect(unpacker, kind != WARY_DEF_SENSE || ((wary_sense_def *)def)->type == sense_type, "sense type");
    }
}

void *wy_unpack_def(const DefReader *reader, int32_t kind) {
    void *def = wy_unpack_space(reader, wary_def_size(kind));
    if (def) {
        unpack_def_into(reader, kind, def);
    }
    return reader->unpacker->fault ? NULL : def;
}
