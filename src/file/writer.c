#include "file/writer.h"

#include <string.h>

static bool is_plain(const char *text) {
    static const char *const RESERVED[] = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
    for (uint32_t i = 0; i < WY_COUNT(RESERVED); i++) {
        if (wy_same_word(text, RESERVED[i])) {
            return false;
        }
    }
    return *text > '9' && !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-")];
}

void wy_write_text(Writer *writer, const char *text) {
    if (!text) {
        writer->status = WARY_INVALID;
    } else if (!writer->json && is_plain(text)) {
        wy_put(&writer->out, text);
    } else {
        wy_put_quoted(&writer->out, text);
    }
}

static void new_line(Writer *writer) {
    wy_put_format(&writer->out, "%s%*s", writer->out.length ? "\n" : "", 2 * writer->indent, "");
}

Group wy_open_group(Writer *writer, bool is_list, bool one_line) {
    wy_put(&writer->out, !writer->json && !one_line ? "" : is_list ? "[" : "{");
    writer->indent += !one_line;
    return (Group){one_line, is_list, 0};
}

static void start_entry(Writer *writer, Group *group, const char *key) {
    bool bracketed = writer->json || group->one_line;
    wy_put(&writer->out, group->count++ == 0 || !bracketed ? "" : group->one_line ? ", " : ",");
    if (!group->one_line) {
        new_line(writer);
    }
    if (!group->is_list) {
        wy_write_text(writer, key);
    }
    wy_put(&writer->out, !group->is_list ? ":" : bracketed ? "" : "- ");
}

void wy_start_value(Writer *writer, Group *group, const char *key) {
    start_entry(writer, group, key);
    wy_put(&writer->out, group->is_list ? "" : " ");
}

void wy_start_nested(Writer *writer, Group *group, const char *key, bool one_line) {
    start_entry(writer, group, key);
    wy_put(&writer->out, !group->is_list && (writer->json || one_line) ? " " : "");
}

void wy_close_group(Writer *writer, const Group *group) {
    writer->indent -= !group->one_line;
    if (!writer->json && !group->one_line) {
        wy_put(&writer->out, group->count > 0 ? "" : writer->out.length ? " {}" : "{}");
        return;
    }
    if (!group->one_line && group->count > 0) {
        new_line(writer);
    }
    wy_put(&writer->out, group->is_list ? "]" : "}");
}
