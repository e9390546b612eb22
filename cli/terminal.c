// Writing users' text so that it stays text, and colour.
#include "cli.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum { REPLACEMENT = 0xfffd };

// Takes one character from `*text`. A broken one is REPLACEMENT.
static uint32_t take_character(const char **text) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*(*text)++;
    int tail = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t character = tail ? lead & (0x3fU >> tail) : lead < 0x80 ? lead : REPLACEMENT;
    for (int i = 0; i < tail; i++) {
        if ((**text & 0xc0) != 0x80) {
            return REPLACEMENT;
        }
        character = character << 6 | (uint32_t)(*(*text)++ & 0x3f);
    }
    return character < LEAST[tail] || character > 0x10ffff || lead > 0xf4 ? REPLACEMENT : character;
}

// Control characters, and those that break or reorder a line.
static bool needs_escape(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
           c == REPLACEMENT;
}

Shown cli_shown(const char *text) {
    Shown shown;
    size_t length = 0;
    while (*text && length + sizeof "\\u0000" < sizeof shown.text) {
        const char *start = text;
        uint32_t character = take_character(&text);
        if (needs_escape(character)) {
            length += (size_t)snprintf(shown.text + length, sizeof "\\u0000", "\\u%04x", character & 0xffffU);
        } else {
            memcpy(shown.text + length, start, (size_t)(text - start));
            length += (size_t)(text - start);
        }
    }
    shown.text[length] = 0;
    return shown;
}

static int columns_of(uint32_t c) {
    bool wide = (c >= 0x1100 && c < 0x1160) || (c >= 0x2e80 && c < 0xd7a4) || (c >= 0xf900 && c < 0xfb00) ||
                (c >= 0xff00 && c <= 0xff60) || c >= 0x1f300;
    return needs_escape(c) ? 6 : c >= 0x300 && c < 0x370 ? 0 : 1 + wide;
}

int cli_width(const char *text) {
    int width = 0;
    while (*text) {
        width += columns_of(take_character(&text));
    }
    return width;
}

void cli_print_padded(const char *text, int width) {
    int spare = width - cli_width(text);
    printf("%s%*s", cli_shown(text).text, spare > 0 ? spare : 0, "");
}

void cli_write_quoted(FILE *stream, const char *text) {
    fputc('"', stream);
    while (*text) {
        const char *start = text;
        uint32_t character = take_character(&text);
        // YAML refuses a raw byte order mark, and the two code points that are no characters.
        if (needs_escape(character) || character == 0xfeff || character == 0xfffe || character == 0xffff) {
            fprintf(stream, "\\u%04x", (unsigned)character);
        } else {
            fprintf(stream, "%s%.*s", character == '"' || character == '\\' ? "\\" : "", (int)(text - start), start);
        }
    }
    fputc('"', stream);
}

void cli_print_json_text(const char *text) {
    cli_write_quoted(stdout, text);
}

void cli_print_json_field(const char *key, const char *text) {
    printf(",\"%s\":", key);
    cli_print_json_text(text);
}

void cli_print_json_number(double number) {
    if (number == WARY_UNSET || !isfinite(number)) {
        fputs("null", stdout);
    } else {
        printf("%.15g", round(number * 1e6) / 1e6 + 0.0);
    }
}

bool cli_is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
#ifdef _WIN32
    return _isatty(_fileno(stream)) && (terminal || getenv("WT_SESSION"));
#else
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
#endif
}

const char *cli_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

const char *cli_colour(Colour colour) {
    static const char *const ESCAPES[] = {"\x1b[0m",    "\x1b[0;1m",        "\x1b[0;2m",   "\x1b[0;32m",
                                          "\x1b[0;33m", "\x1b[0;38;5;208m", "\x1b[0;1;31m"};
    const char *refused = getenv("NO_COLOR");
    return !(refused && *refused) && cli_is_terminal(stdout) ? ESCAPES[colour] : "";
}

Colour cli_stage_colour(int32_t stage) {
    static const Colour COLOURS[] = {DIM, YELLOW, ORANGE, RED};
    return COLOURS[stage & 3];
}

void *cli_resize(void *block, size_t count, size_t size) {
    void *resized = realloc(block, count * size + 1);
    if (!resized) {
        cli_complain(NULL, "out of memory");
        exit(EXIT_BAD_INPUT);
    }
    return resized;
}

char *cli_join(const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 1;
    char *joined = cli_resize(NULL, size, 1);
    snprintf(joined, size, "%s%s", first, second);
    return joined;
}
