// Splits OBJ or MTL text into statements, whatever its line endings, indentation and comments.
#include "mesh/obj.h"

#include <string.h>

static const char BLANKS[] = " \t\f\v";

static size_t line_break_length(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != 0;
}

static char *trimmed_end(const char *start, char *end) {
    while (end > start && strchr(BLANKS, end[-1])) {
        end--;
    }
    return end;
}

// A # inside a word is part of it, and so is one that begins a name: exporters write "usemtl Material #25".
static char *find_comment(char *line, const char *end, bool holds_name) {
    for (char *at = line; at < end; at++) {
        bool stands_alone = at > line && strchr(BLANKS, at[-1]) && (at + 1 == end || strchr(BLANKS, at[1]));
        if (*at == '#' && (!holds_name || stands_alone)) {
            return at;
        }
    }
    return NULL;
}

static bool holds_name(const char *statement) {
    static const char *const KEYWORDS[] = {"o", "g", "usemtl", "mtllib", "newmtl"};
    size_t length = strcspn(statement, BLANKS);
    for (size_t i = 0; i < sizeof KEYWORDS / sizeof *KEYWORDS; i++) {
        if (strlen(KEYWORDS[i]) == length && strncmp(statement, KEYWORDS[i], length) == 0) {
            return true;
        }
    }
    return false;
}

// A backslash at the end of a line joins the next line to it.
static char *take_statement(ObjLines *lines) {
    char *start = cli_skip_mark(lines->next);
    char *line = start;
    for (;;) {
        // A line that held only a backslash has left blanks, too.
        start += strspn(start, BLANKS);
        line = line > start ? line : start;
        char *end = line + strcspn(line, "\r\n");
        lines->next = end + line_break_length(end);
        lines->lines_passed++;
        *end = 0;
        char *comment = find_comment(line, end, holds_name(start));
        end = trimmed_end(line, comment ? comment : end);
        if (comment || end == line || end[-1] != '\\' || !*lines->next) {
            *trimmed_end(start, end) = 0;
            return start;
        }
        memset(end - 1, ' ', (size_t)(lines->next - end) + 1);
        line = lines->next;
    }
}

char *cli_take_word(char **text) {
    char *word = *text;
    char *end = word + strcspn(word, BLANKS);
    *text = end + strspn(end, BLANKS);
    *end = 0;
    return word;
}

bool cli_next_statement(ObjLines *lines) {
    while (*lines->next) {
        lines->line = lines->lines_passed + 1;
        lines->rest = take_statement(lines);
        lines->keyword = cli_take_word(&lines->rest);
        if (*lines->keyword) {
            return true;
        }
    }
    return false;
}
