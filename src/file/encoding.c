#include "file/encoding.h"

#include "file/text.h"

#include <stdio.h>

static Node place_at(uint16_t source, const unsigned char *text, uint32_t offset) {
    Node place = {.line = 1, .column = 1, .source = source};
    for (uint32_t i = 0; i < offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            place.line++;
            place.column = 1;
        } else {
            place.column += (text[i] & 0xc0) != 0x80;
        }
    }
    return place;
}

static bool is_high_surrogate(uint32_t unit) {
    return unit >= 0xd800 && unit < 0xdc00;
}

static bool is_low_surrogate(uint32_t unit) {
    return unit >= 0xdc00 && unit < 0xe000;
}

static uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

static void append_utf8(Bytes *out, uint32_t character) {
    static const unsigned char LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    int tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    out->items[out->count++] = (unsigned char)(LEADS[tail] | character >> 6 * tail);
    while (tail-- > 0) {
        out->items[out->count++] = (unsigned char)(0x80 | (character >> 6 * tail & 0x3f));
    }
}

// `low` is the place of each unit's low byte. A lone surrogate or odd byte comes out as invalid UTF-8.
static bool from_utf16(Loader *loader, Bytes *text, uint32_t low) {
    Bytes out = {0};
    out.items = wy_allocate(loader->allocator, (uint64_t)text->count / 2 * 3 + 2);
    if (!out.items) {
        return wy_report_no_memory(&loader->report);
    }
    uint32_t high = 1 - low;
    for (uint32_t i = 0; i + 1 < text->count; i += 2) {
        const unsigned char *at = text->items + i;
        uint32_t unit = (uint32_t)at[high] << 8 | at[low];
        uint32_t next = i + 3 < text->count ? (uint32_t)at[2 + high] << 8 | at[2 + low] : 0;
        bool pair = is_high_surrogate(unit) && is_low_surrogate(next);
        append_utf8(&out, pair ? join_surrogates(unit, next) : unit);
        i += pair ? 2 : 0;
    }
    if (text->count % 2) {
        out.items[out.count++] = 0xff;
    }
    WY_RELEASE(loader->allocator, *text);
    *text = out;
    return true;
}

// A wary file starts with ASCII, so a 0 in its first two bytes gives UTF-16 away even without a byte order mark.
static bool to_utf8(Loader *loader, Bytes *text) {
    const unsigned char *at = text->items;
    bool little = text->count >= 2 && ((at[0] == 0xff && at[1] == 0xfe) || (at[0] && !at[1]));
    bool big = text->count >= 2 && ((at[0] == 0xfe && at[1] == 0xff) || (!at[0] && at[1]));
    if ((little || big) && !from_utf16(loader, text, big)) {
        return false;
    }
    if (text->count >= 3 && memcmp(text->items, "\xef\xbb\xbf", 3) == 0) {
        text->count -= 3;
        memmove(text->items, text->items + 3, text->count);
    }
    text->count -= text->count > 0 && text->items[text->count - 1] == 0x1a; // the end-of-file mark of DOS
    text->items[text->count] = 0;
    return true;
}

static bool check_characters(Loader *loader, uint16_t source, const Bytes *text) {
    for (uint32_t i = 0; i < text->count;) {
        uint32_t c = text->items[i];
        size_t length = c >= ' ' && c < 0x7f ? 1 : wy_decode_utf8((const char *)text->items + i, &c);
        bool control = (c < ' ' && c != '\t' && c != '\n' && c != '\r') || (c >= 0x7f && c < 0xa0 && c != 0x85);
        if (length == 0 || control || c == 0xfffe || c == 0xffff) {
            Node place = place_at(source, text->items, i);
            return length == 0 || c == 0
                       ? WY_REFUSE(loader, &place, "byte 0x%02x is not UTF-8 text; save the file as UTF-8", (unsigned)c)
                       : WY_REFUSE(loader, &place, "the control character U+%04X cannot stand in a file", (unsigned)c);
        }
        i += (uint32_t)length;
    }
    return true;
}

// The value of a "\uXXXX" escape, or 0.
static uint32_t escaped_unit(const char *text) {
    static const char DIGITS[] = "0123456789abcdef0123456789ABCDEF";
    if (text[0] != '\\' || text[1] != 'u') {
        return 0;
    }
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        const char *digit = text[i] ? strchr(DIGITS, text[i]) : NULL;
        if (!digit) {
            return 0;
        }
        unit = unit * 16 + (uint32_t)(digit - DIGITS) % 16;
    }
    return unit;
}

// JSON writes a rare character as two escapes, where YAML has one longer one. Spaces after the string keep later
// columns in place. Returns what follows the string.
static char *convert_json_string(char *quote) {
    char *in = quote + 1;
    char *out = in;
    while (*in && *in != '"') {
        uint32_t high = escaped_unit(in);
        uint32_t low = is_high_surrogate(high) ? escaped_unit(in + 6) : 0;
        if (is_low_surrogate(low)) {
            out += snprintf(out, sizeof "\\U00000000", "\\U%08X", (unsigned)join_surrogates(high, low));
            in += 12;
            continue;
        }
        if (*in == '\\' && in[1]) {
            *out++ = *in++;
        }
        *out++ = *in++;
    }
    if (*in) {
        *out++ = *in++;
    }
    memset(out, ' ', (size_t)(in - out));
    return in;
}

static void convert_json(char *text) {
    while (*(text += strcspn(text, "\t\""))) {
        if (*text == '"') {
            text = convert_json_string(text);
        } else {
            *text++ = ' ';
        }
    }
}

// YAML allows tabs on blank lines, before comments and after a dash, but libyaml does not.
static void replace_harmless_tabs(char *line) {
    while (*line) {
        size_t blank = strspn(line, " \t");
        if (strchr("#\r\n", line[blank])) {
            memset(line, ' ', blank);
        } else if (line[blank] == '-' && line[blank + 1] == '\t') {
            line[blank + 1] = ' ';
        }
        line += blank + strcspn(line + blank, "\r\n");
        line += *line != 0;
    }
}

// Refuses a huge file before libyaml sees it: libyaml would take most of a second to reach the limit on values, and
// quadratic time for directives. Counting words between punctuation is a close estimate, and many times faster.
static bool check_estimated_size(Loader *loader, uint16_t source, const char *text) {
    enum { MAX_DIRECTIVES = 100 };
    uint32_t values = loader->values_parsed;
    uint32_t directives = 0;
    const char *at = text;
    while (*at && values <= WARY_FILE_MAX_VALUES && directives <= MAX_DIRECTIVES) {
        if (*at == '#') {
            at += strcspn(at, "\r\n");
        } else if (strchr(" \t\r\n,:[]{}-", *at)) {
            values += *at == '[' || *at == '{';
            at++;
        } else {
            values++;
            directives += *at == '%' && (at == text || at[-1] == '\n' || at[-1] == '\r');
            at += strcspn(at, "\r\n,:[]{}");
        }
    }
    if (values <= WARY_FILE_MAX_VALUES && directives <= MAX_DIRECTIVES) {
        return true;
    }
    Node place = place_at(source, (const unsigned char *)text, (uint32_t)(at - text));
    return WY_OVER_LIMIT(loader, &place, "too many %s: the limit is %d",
                         directives > MAX_DIRECTIVES ? "directives" : "values",
                         directives > MAX_DIRECTIVES ? MAX_DIRECTIVES : WARY_FILE_MAX_VALUES);
}

bool wy_clean_text(Loader *loader, uint16_t source, Bytes *text) {
    if (!to_utf8(loader, text) || !check_characters(loader, source, text)) {
        return false;
    }
    char *start = (char *)text->items;
    if (start[strspn(start, " \t\r\n")] == '{') {
        convert_json(start);
    } else if (strchr(start, '\t')) {
        replace_harmless_tabs(start);
    }
    return check_estimated_size(loader, source, start);
}
