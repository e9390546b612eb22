// Maps, lists and text, laid out as YAML or as JSON.
#ifndef WY_FILE_WRITER_H
#define WY_FILE_WRITER_H

#include "file/text.h"

typedef struct Writer {
    TextBuffer out;
    bool json;
    int indent;
    wary_status status;
} Writer;

// A map or list being written: an entry to a line, or all on one line.
typedef struct Group {
    bool one_line;
    bool is_list;
    uint32_t count;
} Group;

void wy_write_text(Writer *writer, const char *text);
// YAML's maps and lists need no brackets when they take a line for each entry.
Group wy_open_group(Writer *writer, bool is_list, bool one_line);
// Starts an entry whose value follows on the same line.
void wy_start_value(Writer *writer, Group *group, const char *key);
// Starts an entry whose value is a group of its own.
void wy_start_nested(Writer *writer, Group *group, const char *key, bool one_line);
void wy_close_group(Writer *writer, const Group *group);

#endif
