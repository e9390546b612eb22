// Checks each field of a def against its row.
#include "profile/def.h"
#include "profile/tag_query.h"

// The field in hand, and where its problem goes.
typedef struct Check {
    const wary_field *field;
    const DefPath *path;
    wary_problem *problem;
} Check;

#define REFUSE(check, ...) wy_problem((check)->problem, (check)->path, (check)->field->name, __VA_ARGS__)

static void write_path(Text *text, const DefPath *path) {
    if (!path->outer) {
        return;
    }
    write_path(text, path->outer);
    wy_write(text, "%s%s", text->length ? "." : "", path->field);
    if (path->key) {
        wy_write(text, ".%s", path->key);
    } else if (path->index >= 0) {
        wy_write(text, "[%d]", path->index);
    }
}

bool wy_problem(wary_problem *problem, const DefPath *path, const char *field, const char *format, ...) {
    problem->def = path->def;
    problem->field = field;
    Text text = wy_text(problem->path, sizeof problem->path);
    write_path(&text, path);
    wy_write(&text, "%s%s", text.length && *field ? "." : "", field);

    Text message = wy_text(problem->message, sizeof problem->message);
    va_list arguments;
    va_start(arguments, format);
    wy_write_list(&message, format, arguments);
    va_end(arguments);
    return false;
}

bool wy_name_is_valid(const char *text, const char **cause) {
    *cause = !text                                ? "is missing"
             : !*text                             ? "is empty"
             : strlen(text) > WARY_MAX_NAME_BYTES ? "is longer than 255 bytes"
                                                  : NULL;
    return *cause == NULL;
}

static bool check_between(const Check *check, double value, double low, double high) {
    bool exclusive = check->field->flags & WARY_FIELD_ABOVE_MIN;
    if (isnan(value)) {
        return REFUSE(check, "is not a number (NaN)");
    }
    if (value < low || (exclusive && value == low)) {
        return REFUSE(check, "is %g, but must be %s %g", value, exclusive ? "above" : "at least", low);
    }
    return value <= high || REFUSE(check, "is %g, but must be at most %g", value, high);
}

static bool check_numbers(const Check *check, const double *values, uint32_t count) {
    const wary_field *field = check->field;
    if (values[0] == WARY_UNSET && (field->flags & WARY_FIELD_OPTIONAL)) {
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool unlimited = values[i] == WARY_UNLIMITED && (field->flags & WARY_FIELD_UNLIMITED);
        if (!unlimited && !check_between(check, values[i], field->min, field->max)) {
            return false;
        }
    }
    return true;
}

static int32_t count_choices(const wary_field *field) {
    int32_t count = 0;
    while (field->choices[count]) {
        count++;
    }
    return count;
}

static bool refuse_choice(const Check *check, const char *given) {
    char allowed[WARY_MESSAGE_BYTES / 2];
    Text text = wy_text(allowed, sizeof allowed);
    for (const char *const *word = check->field->choices + (int)check->field->min; *word; word++) {
        wy_write(&text, "%s%s", text.length ? ", " : "", *word);
    }
    return REFUSE(check, "is %s, but must be one of: %s", given, allowed);
}

static bool check_choice(const Check *check, int32_t value) {
    int32_t count = count_choices(check->field);
    if (value >= check->field->min && value < count) {
        return true;
    }
    char number[16];
    Text text = wy_text(number, sizeof number);
    wy_write(&text, "%d", value);
    return refuse_choice(check, value >= 0 && value < count ? check->field->choices[value] : number);
}

static bool check_name(const Check *check, const char *text, const char *subject) {
    const char *cause;
    return wy_name_is_valid(text, &cause) || REFUSE(check, "%s%s", subject, cause);
}

static bool check_text(const Check *check, const char *text) {
    const wary_field *field = check->field;
    if (!text && !(field->flags & WARY_FIELD_REQUIRED)) {
        return true;
    }
    bool closed = field->choices && !(field->flags & WARY_FIELD_OPEN);
    return check_name(check, text, "") &&
           (!closed || wy_word_index(field->choices, text) >= 0 || refuse_choice(check, text));
}

static bool check_tag_query(const Check *check, const char *query) {
    const char *cause = query ? wy_tag_query_fault(query) : NULL;
    return !cause || REFUSE(check, "%s, in \"%.100s\"", cause, query);
}

static bool check_offset(const Check *check, const wary_offset *offset) {
    return check_between(check, offset->forward, -1e6, 1e6) && check_between(check, offset->up, -1e6, 1e6) &&
           check_between(check, offset->right, -1e6, 1e6);
}

static bool check_key(const Check *check, const double *key, bool first) {
    return check_between(check, key[0], -BIG, BIG) && check_between(check, key[1], -BIG, BIG) &&
           (first || key[0] > key[-2] || REFUSE(check, "must rise in x, but %g follows %g", key[0], key[-2]));
}

static bool check_element(const Check *check, const void *items, uint32_t i) {
    const wary_attribute *attributes = items;
    switch (check->field->type) {
    case WARY_FIELD_TEXTS:
        return check_name(check, ((const char *const *)items)[i], "has a name that ");
    case WARY_FIELD_KEYS:
        return check_key(check, (const double *)items + 2 * i, i == 0);
    case WARY_FIELD_OFFSETS:
        return check_offset(check, (const wary_offset *)items + i);
    case WARY_FIELD_ATTRIBUTES:
        return check_name(check, attributes[i].name, "has a name that ") &&
               check_between(check, attributes[i].value, -FAR_OFF, FAR_OFF);
    default:
        return true;
    }
}

static bool check_list(const Check *check, const void *def) {
    const wary_field *field = check->field;
    const void *items = wy_field_pointer(field, def);
    uint32_t count = wy_field_count(field, def);
    if (count < field->min || count > field->max) {
        return REFUSE(check, "has %u entries, but must have %g to %g", count, field->min, field->max);
    }
    if (count > 0 && !items) {
        return REFUSE(check, "is NULL, but its count is %u", count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_element(check, items, i)) {
            return false;
        }
    }
    return true;
}

static bool check_field(const Check *check, const void *def) {
    const wary_field *field = check->field;
    const void *value = (const char *)def + field->offset;
    switch (field->type) {
    case WARY_FIELD_NUMBER:
        return check_numbers(check, value, 1);
    case WARY_FIELD_PAIR:
        return check_numbers(check, value, 2);
    case WARY_FIELD_VECTOR:
        return check_numbers(check, value, 3);
    case WARY_FIELD_OFFSET:
        return check_offset(check, value);
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_FLAG:
        return check_between(check, *(const int32_t *)value, field->flags & WARY_FIELD_OPTIONAL ? -1 : field->min,
                             field->max);
    case WARY_FIELD_CHOICE:
        return check_choice(check, *(const int32_t *)value);
    case WARY_FIELD_CHOICES:
        return check_between(check, *(const int32_t *)value, 0, (1 << count_choices(field)) - 1);
    case WARY_FIELD_TEXT:
        return check_text(check, wy_field_pointer(field, def));
    case WARY_FIELD_TAG_QUERY:
        return check_tag_query(check, wy_field_pointer(field, def));
    default:
        // Ids and handles mean something only to a world, which checks them.
        return field->count_offset == 0 || check_list(check, def);
    }
}

bool wy_def_accept(int32_t kind, const DefPath *path, void *full, wary_problem *problem) {
    if (!path->def) {
        return wy_problem(problem, path, "", "is NULL");
    }
    uint32_t size = *(const uint32_t *)path->def;
    if (size == 0 || size % 8 != 0 || size > wary_def_size(kind)) {
        return wy_problem(problem, path, "size",
                          "is %u, not %u: fill the struct with wary_%s_def_init(), and use no newer headers than this "
                          "library's (%s)",
                          size, wary_def_size(kind), wary_def_name(kind), wary_version());
    }
    wy_def_widen(kind, path->def, full);
    int32_t type = kind == WARY_DEF_SENSE ? ((const wary_sense_def *)full)->type : 0;
    if (type < 0 || type >= SENSE_TYPE_COUNT) {
        return wy_problem(problem, path, "type", "is %d, which is no enum wary_sense_type", type);
    }
    for (Check check = {wy_def_fields(kind), path, problem}; check.field->name; check.field++) {
        if (wy_field_applies(check.field, full) && !check_field(&check, full)) {
            return false;
        }
    }
    return true;
}
