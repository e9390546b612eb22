#include "file/read_scalar.h"

#include "file/number.h"
#include "file/text.h"

enum { MAX_NUMBER_BYTES = 1000, MAX_PATH_BYTES = 4096 };

static const char *const TRUE_WORDS[] = {"true", "yes", "on", NULL};
static const char *const FALSE_WORDS[] = {"false", "no", "off", NULL};
static const char *const UNLIMITED_WORDS[] = {"unlimited", "forever", ".inf", "+.inf", "inf", "infinity", NULL};

static int32_t index_in(const char *const *words, const Node *node) {
    for (int32_t i = 0; words && node->kind == NODE_TEXT && words[i]; i++) {
        if (wy_same_word(words[i], node->text)) {
            return i;
        }
    }
    return -1;
}

int32_t wy_choice_of(const wary_field *row, const Node *node) {
    return index_in(row->choices, node);
}

bool wy_refuse_value(Loader *loader, const wary_field *row, const Node *node, const char *wanted) {
    return WY_REFUSE(loader, node, "%s is %s, but must be %s", row->name, wy_excerpt(node).text, wanted);
}

static bool refuse_number(Loader *loader, const wary_field *row, const Node *node, const char *rest) {
    const char *after = rest ? rest + strspn(rest, " ") : "";
    if (*after == ',' || *after == '_' || *after == '\'' || (*after >= '0' && *after <= '9')) {
        return WY_REFUSE(loader, node,
                         "%s is %s, which has %s; write decimals with a point, and thousands without a "
                         "separator",
                         row->name, wy_excerpt(node).text, *after == ',' ? "a comma" : "a separator");
    }
    if (*after && *row->unit) {
        return WY_REFUSE(loader, node, "%s is %s, but must be a number without a unit; it is always in %s", row->name,
                         wy_excerpt(node).text, row->unit);
    }
    return wy_refuse_value(loader, row, node,
                           *after                              ? "a number without a unit"
                           : row->flags & WARY_FIELD_UNLIMITED ? "a number, or unlimited or forever"
                                                               : "a number");
}

bool wy_read_number(Loader *loader, const wary_field *row, const Node *node, double *number) {
    bool readable = node->kind == NODE_TEXT && node->count <= MAX_NUMBER_BYTES;
    const char *rest = readable ? wy_scan_number(node->text, number) : NULL;
    if (!rest && (row->flags & WARY_FIELD_UNLIMITED) && index_in(UNLIMITED_WORDS, node) >= 0) {
        *number = WARY_UNLIMITED;
        return true;
    }
    if (!rest || *rest) {
        return refuse_number(loader, row, node, rest);
    }
    bool exclusive = row->flags & WARY_FIELD_ABOVE_MIN;
    bool low = *number < row->min || (exclusive && *number == row->min);
    if (low || *number > row->max) {
        return WY_REFUSE(loader, node, "%s is %.40s, but must be %s %s", row->name, node->text,
                         !low        ? "at most"
                         : exclusive ? "above"
                                     : "at least",
                         wy_number_text(low ? row->min : row->max).text);
    }
    return true;
}

bool wy_read_integer(Loader *loader, const wary_field *row, const Node *node, int32_t *integer) {
    double number = 0;
    if (!wy_read_number(loader, row, node, &number)) {
        return false;
    }
    *integer = (int32_t)number;
    return *integer == number || wy_refuse_value(loader, row, node, "a whole number");
}

bool wy_read_seed(Loader *loader, const wary_field *row, const Node *node, uint64_t *seed) {
    if (node->kind == NODE_TEXT && wy_scan_whole(node->text, seed)) {
        return true;
    }
    double number = -1;
    const char *rest = node->kind == NODE_TEXT ? wy_scan_number(node->text, &number) : NULL;
    *seed = rest && !*rest && number >= 0 && number < 1e15 ? (uint64_t)number : 0;
    return (rest && !*rest && (double)*seed == number) ||
           wy_refuse_value(loader, row, node, "a whole number from 0 to 18446744073709551615");
}

bool wy_read_flag(Loader *loader, const wary_field *row, const Node *node, int32_t *flag) {
    *flag = index_in(TRUE_WORDS, node) >= 0;
    return *flag || index_in(FALSE_WORDS, node) >= 0 || wy_refuse_value(loader, row, node, "true or false");
}

bool wy_read_choice(Loader *loader, const wary_field *row, const Node *node, int32_t *choice) {
    *choice = wy_choice_of(row, node);
    if (*choice >= 0 && *choice >= (int32_t)row->min) {
        return true;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, node->kind == NODE_TEXT ? node->text : "");
    wy_suggestion_offer_all(&suggestion, row->choices + (int32_t)row->min);
    WY_REFUSE(loader, node, "%s cannot be %s%s", row->name, wy_excerpt(node).text,
              wy_suggestion_text(&suggestion, "Allowed").text);
    return false;
}

bool wy_read_name(Loader *loader, const char *key, const Node *node, const char **name) {
    if (node->kind != NODE_TEXT || node->count == 0) {
        return WY_REFUSE(loader, node, "%s is %s, but must be a name", key, wy_excerpt(node).text);
    }
    *name = node->text;
    return node->count <= WARY_MAX_NAME_BYTES ||
           WY_OVER_LIMIT(loader, node, "%s is %s, which is longer than the limit of %d bytes", key,
                         wy_excerpt(node).text, WARY_MAX_NAME_BYTES);
}

bool wy_read_text(Loader *loader, const wary_field *row, const Node *node, const char **text) {
    int32_t choice;
    if (!row->choices || ((row->flags & WARY_FIELD_OPEN) && wy_choice_of(row, node) < 0)) {
        return wy_read_name(loader, row->name, node, text);
    }
    if (!wy_read_choice(loader, row, node, &choice)) {
        return false;
    }
    *text = row->choices[choice];
    return true;
}

bool wy_read_long_text(Loader *loader, const wary_field *row, const Node *node, const char **text) {
    *text = node->text;
    return (node->kind == NODE_TEXT && node->count > 0 && node->count <= MAX_PATH_BYTES) ||
           wy_refuse_value(loader, row, node, "a path");
}
