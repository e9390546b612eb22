#include "file/text.h"

#include "file/number.h"

#include <stdio.h>
#include <string.h>

Draft wy_draft_in(char *buffer, size_t capacity) {
    if (capacity > 0) {
        buffer[0] = 0;
    }
    return (Draft){buffer, capacity, 0, NULL};
}

static void make_room(Draft *draft, size_t more) {
    if (!draft->allocator || !wy_draft_whole(draft) || draft->length + more < draft->capacity) {
        return;
    }
    size_t capacity = (draft->length + more) * 2 + 256;
    char *bytes = wy_allocate(draft->allocator, capacity);
    if (!bytes) {
        return;
    }
    if (draft->length > 0) {
        memcpy(bytes, draft->bytes, draft->length);
    }
    wy_free(draft->allocator, draft->bytes);
    draft->bytes = bytes;
    draft->capacity = capacity;
}

void wy_put_bytes(Draft *draft, const char *bytes, size_t length) {
    make_room(draft, length);
    if (draft->length < draft->capacity) {
        size_t fits = draft->capacity - 1 - draft->length;
        fits = length < fits ? length : fits;
        while (fits > 0 && fits < length && (bytes[fits] & 0xc0) == 0x80) {
            fits--; // never cut a character in two
        }
        memcpy(draft->bytes + draft->length, bytes, fits);
        draft->bytes[draft->length + fits] = 0;
    }
    draft->length += length;
}

void wy_put(Draft *draft, const char *text) {
    wy_put_bytes(draft, text, strlen(text));
}

void wy_put_format(Draft *draft, const char *format, ...) {
    char piece[1024];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    wy_put(draft, piece);
}

size_t wy_decode_utf8(const char *text, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t first = (unsigned char)text[0];
    *character = first;
    if (first < 0x80) {
        return 1;
    }
    size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    uint32_t value = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (uint32_t)(text[i] & 0x3f);
    }
    if (first < 0xc0 || first > 0xf4 || value < least[length] || value > 0x10ffff || value >> 11 == 0xd800 >> 11) {
        return 0;
    }
    *character = value;
    return length;
}

// Control characters, line separators, and the marks that reorder a terminal's line.
static bool is_unprintable(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xfeff || c == 0xfffe || c == 0xffff;
}

static void put_escaped(Draft *draft, const char *text, bool quoted) {
    while (*text) {
        uint32_t character;
        size_t length = wy_decode_utf8(text, &character);
        if (length == 0 || is_unprintable(character)) {
            wy_put_format(draft, "\\u%04x", length ? (unsigned)character : 0xfffdU);
        } else if (quoted && (character == '"' || character == '\\')) {
            wy_put_format(draft, "\\%c", *text);
        } else {
            wy_put_bytes(draft, text, length);
        }
        text += length ? length : 1;
    }
}

void wy_put_quoted(Draft *draft, const char *text) {
    wy_put(draft, "\"");
    put_escaped(draft, text, true);
    wy_put(draft, "\"");
}

void wy_put_printable(Draft *draft, const char *text) {
    put_escaped(draft, text, false);
}

void wy_put_vector(Draft *draft, const double vector[3], const char *comma) {
    for (int i = 0; i < 3; i++) {
        wy_put(draft, i ? comma : "[");
        wy_put(draft, wy_numeral_rounded(vector[i]).text);
    }
    wy_put(draft, "]");
}

bool wy_same_word(const char *a, const char *b) {
    for (; *a && wy_lower_case(*a) == wy_lower_case(*b); a++, b++) {
    }
    return !*a && !*b;
}
