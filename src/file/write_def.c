// Writes a def as YAML or JSON: only what differs from the defaults, in a form that reads back as the same def.
#include "file/defs.h"
#include "file/forms.h"
#include "file/number.h"
#include "file/text.h"
#include "file/writer.h"
#include "wary/file.h"

// A def at full size, beside its defaults.
typedef struct FullDef {
    AnyProfileDef def;
    AnyProfileDef defaults;
    int32_t kind;
} FullDef;

static void write_def(Writer *writer, int32_t kind, const void *def, bool one_line);

static void write_number(Writer *writer, const wary_field *row, double number) {
    if (number == WARY_UNLIMITED && (row->flags & WARY_FIELD_UNLIMITED)) {
        wy_write_text(writer, strcmp(row->unit, "s") == 0 ? "forever" : "unlimited");
        return;
    }
    writer->status = isfinite(number) ? writer->status : WARY_INVALID;
    wy_put(&writer->out, wy_number_text(number).text);
}

static void write_pair(Writer *writer, const wary_field *row, const double pair[2]) {
    for (int i = 0; i < 2; i++) {
        wy_put(&writer->out, i ? ", " : "[");
        write_number(writer, row, pair[i]);
    }
    wy_put(&writer->out, "]");
}

static const char *choice_at(const wary_field *row, int32_t index) {
    const char *const *choice = row->choices;
    for (; *choice && index != 0; index--) {
        choice++;
    }
    return *choice;
}

static void write_choices(Writer *writer, const wary_field *row, int32_t bits) {
    Group list = wy_open_group(writer, true, true);
    for (int32_t i = 0; row->choices[i]; i++) {
        if (bits >> i & 1) {
            wy_start_value(writer, &list, NULL);
            wy_write_text(writer, row->choices[i]);
        }
    }
    wy_close_group(writer, &list);
}

// Writes the query that starts at `text`, and returns what follows it.
static const char *write_tag_query(Writer *writer, const char *text, int depth) {
    text += strspn(text, " ");
    const char *rest = text + strcspn(text, "(),");
    size_t length = (size_t)(rest - text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    char word[WARY_MAX_NAME_BYTES + 1];
    TextBuffer buffer = WY_TEXT_BUFFER(word);
    wy_put_bytes(&buffer, text, length);
    if (*rest != '(' || depth > WARY_MAX_QUERY_DEPTH) {
        wy_write_text(writer, length > 0 && *rest != '(' ? word : NULL);
        return rest;
    }
    rest += 1 + strspn(rest + 1, " ");
    if (*rest == ')') {
        wy_put(&writer->out, strcmp(word, "any") == 0 ? "false" : "true");
    } else {
        Group map = wy_open_group(writer, false, true);
        wy_start_value(writer, &map, word);
        Group list = wy_open_group(writer, true, true);
        do {
            wy_start_value(writer, &list, NULL);
            rest = write_tag_query(writer, rest + (list.count > 1), depth + 1);
        } while (*rest == ',');
        wy_close_group(writer, &list);
        wy_close_group(writer, &map);
    }
    writer->status = *rest == ')' ? writer->status : WARY_INVALID;
    return *rest == ')' ? rest + 1 + strspn(rest + 1, " ") : rest;
}

static void write_items(Writer *writer, const wary_field *row, const void *def) {
    uint32_t count;
    const void *items = wy_items_of(row, def, &count);
    Group list = wy_open_group(writer, true, true);
    for (uint32_t i = 0; i < count; i++) {
        wy_start_value(writer, &list, NULL);
        if (row->type == WARY_FIELD_KEYS) {
            write_pair(writer, row, (const double *)items + 2 * i);
        } else {
            wy_write_text(writer, ((const char *const *)items)[i]);
        }
    }
    wy_close_group(writer, &list);
}

static void write_named_numbers(Writer *writer, const wary_field *row, const void *def) {
    uint32_t count;
    const wary_attribute *numbers = wy_items_of(row, def, &count);
    Group map = wy_open_group(writer, false, true);
    for (uint32_t i = 0; i < count; i++) {
        wy_start_value(writer, &map, numbers[i].name);
        write_number(writer, row, numbers[i].value);
    }
    wy_close_group(writer, &map);
}

static void write_value(Writer *writer, const wary_field *row, const void *def) {
    const void *value = (const char *)def + row->offset;
    switch (row->type) {
    case WARY_FIELD_NUMBER:
        write_number(writer, row, *(const double *)value);
        break;
    case WARY_FIELD_PAIR:
        write_pair(writer, row, value);
        break;
    case WARY_FIELD_INTEGER:
        write_number(writer, row, *(const int32_t *)value);
        break;
    case WARY_FIELD_FLAG:
        wy_put(&writer->out, *(const int32_t *)value ? "true" : "false");
        break;
    case WARY_FIELD_CHOICE:
        wy_write_text(writer, choice_at(row, *(const int32_t *)value));
        break;
    case WARY_FIELD_CHOICES:
        write_choices(writer, row, *(const int32_t *)value);
        break;
    case WARY_FIELD_TEXT:
        wy_write_text(writer, *(const char *const *)value);
        break;
    case WARY_FIELD_TAG_QUERY:
        writer->status = *write_tag_query(writer, *(const char *const *)value, 0) ? WARY_INVALID : writer->status;
        break;
    case WARY_FIELD_ATTRIBUTES:
        write_named_numbers(writer, row, def);
        break;
    default:
        write_items(writer, row, def);
        break;
    }
}

static bool widen(Writer *writer, int32_t kind, const void *def, FullDef *full) {
    uint32_t size = *(const uint32_t *)def;
    int32_t type = size >= 2 * sizeof(uint32_t) ? wy_variant_of(kind, def) : 0;
    if (size < 2 * sizeof(uint32_t) || size > wary_def_size(kind) ||
        (kind == WARY_DEF_SENSE && !wary_sense_type_name(type))) {
        writer->status = WARY_INVALID;
        return false;
    }
    full->kind = kind;
    wary_def_init(kind, &full->defaults, wary_def_size(kind), type);
    full->def = full->defaults;
    memcpy(&full->def, def, size);
    return true;
}

static void write_children(Writer *writer, Group *outer, const wary_field *row, const void *def) {
    uint32_t count;
    const char *items = wy_items_of(row, def, &count);
    bool one_line = outer->one_line || row->child == WARY_DEF_CURVE;
    wy_start_nested(writer, outer, row->name, one_line);
    if (row->type == WARY_FIELD_DEF) {
        write_def(writer, row->child, items, one_line);
        return;
    }
    Group group = wy_open_group(writer, row->type == WARY_FIELD_DEF_LIST, one_line);
    for (uint32_t i = 0; i < count; i++) {
        FullDef child;
        const char *item = items + (size_t)i * *(const uint32_t *)items;
        if (widen(writer, row->child, item, &child)) {
            uint32_t named;
            wy_start_nested(writer, &group,
                            group.is_list ? NULL : wy_items_of(wary_field_at(row->child, 0), &child.def, &named),
                            group.is_list);
            write_def(writer, row->child, item, group.is_list);
        }
    }
    wy_close_group(writer, &group);
}

static bool is_written(const FullDef *full, const wary_field *row) {
    return !(row->flags & WARY_FIELD_KEY) && wy_row_applies(row, wy_variant_of(full->kind, &full->def)) &&
           ((row->flags & WARY_FIELD_REQUIRED) || !wy_same_field(row, &full->def, &full->defaults));
}

static bool shares_key(const wary_field *a, const wary_field *b) {
    size_t length = strcspn(a->name, ".");
    return length == strcspn(b->name, ".") && strncmp(a->name, b->name, length) == 0;
}

// A key is written as a plain value or as a map, not both. So where `decay` is set as well as some of its dotted
// fields, its number is written for each of the others.
static void write_dotted(Writer *writer, Group *outer, const FullDef *full, const wary_field *last,
                         const wary_field *plain) {
    char key[64];
    TextBuffer buffer = WY_TEXT_BUFFER(key);
    wy_put_bytes(&buffer, last->name, strcspn(last->name, "."));
    writer->status = plain && plain->type != WARY_FIELD_NUMBER ? WARY_INVALID : writer->status;
    wy_start_value(writer, outer, key);
    Group map = wy_open_group(writer, false, true);
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(full->kind, i)) != NULL; i++) {
        const wary_field *source = is_written(full, row) ? row : plain;
        if (source && shares_key(row, last) && row->name[buffer.length]) {
            wy_start_value(writer, &map, row->name + buffer.length + 1);
            write_value(writer, source, &full->def);
        }
    }
    wy_close_group(writer, &map);
}

// Where several rows share a key, only the last that is set is written, since it overrides the others: in
// `normalize`, a word overrides a range.
static void write_key(Writer *writer, Group *group, const FullDef *full, uint32_t index) {
    const wary_field *own = wary_field_at(full->kind, index);
    const wary_field *plain = NULL;
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(full->kind, i)) != NULL; i++) {
        if (i != index && shares_key(row, own) && is_written(full, row)) {
            if (i > index) {
                return;
            }
            plain = strchr(row->name, '.') ? plain : row;
        }
    }
    if (strchr(own->name, '.')) {
        write_dotted(writer, group, full, own, plain);
    } else if (wy_row_holds_defs(own)) {
        write_children(writer, group, own, &full->def);
    } else {
        wy_start_value(writer, group, own->name);
        write_value(writer, own, &full->def);
    }
}

static void write_def(Writer *writer, int32_t kind, const void *def, bool one_line) {
    FullDef full;
    if (!widen(writer, kind, def, &full)) {
        return;
    }
    if (kind == WARY_DEF_CURVE && full.def.curve.interpolation == WARY_CURVE_LINEAR) {
        write_items(writer, wary_field_at(kind, 0), &full.def);
        return;
    }
    Group group = wy_open_group(writer, false, one_line);
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(kind, i)) != NULL; i++) {
        if (is_written(&full, row)) {
            write_key(writer, &group, &full, i);
        }
    }
    wy_close_group(writer, &group);
}

static void write_file(Writer *writer, int32_t kind, const void *def, const char *name) {
    Group file = wy_open_group(writer, false, false);
    wy_start_value(writer, &file, "wary");
    wy_put(&writer->out, "1");
    wy_start_nested(writer, &file, wy_asset_section(kind), false);
    Group section = wy_open_group(writer, false, false);
    wy_start_nested(writer, &section, name, kind == WARY_DEF_CURVE);
    write_def(writer, kind, def, kind == WARY_DEF_CURVE);
    wy_close_group(writer, &section);
    wy_close_group(writer, &file);
}

wary_status wary_def_write(int32_t kind, const void *def, const char *name, int32_t format, char *text,
                           uint32_t capacity, uint32_t *length) {
    bool json = format == WARY_FORMAT_JSON;
    Writer writer = {wy_text_buffer(text, text ? capacity : 0), json, json ? 0 : -1, WARY_OK};
    if (!def || kind >= FORM_FILE || !wy_is_form(kind) || (!json && format != WARY_FORMAT_YAML)) {
        writer.status = WARY_INVALID;
    } else if (name) {
        write_file(&writer, kind, def, name);
    } else {
        write_def(&writer, kind, def, kind == WARY_DEF_CURVE);
    }
    wy_put(&writer.out, "\n");
    if (writer.status != WARY_OK) {
        writer.out = wy_text_buffer(text, text ? capacity : 0);
    }
    if (length) {
        *length = (uint32_t)writer.out.length;
    }
    return writer.status;
}
