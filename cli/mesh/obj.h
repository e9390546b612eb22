// The statements of OBJ and MTL files, and what an MTL file says about transparency.
#ifndef CLI_OBJ_H
#define CLI_OBJ_H

#include "mesh/mesh.h"

// ---- obj_lines.c

// Start with `next` at the text, which it cuts up in place, and the rest zeroed.
typedef struct ObjLines {
    char *next;
    unsigned lines_passed;
    unsigned line; // where the statement starts, from 1
    char *keyword;
    char *rest; // without blanks at either end, or a comment
} ObjLines;

// Goes to the next statement. False at the end.
bool cli_next_statement(ObjLines *lines);
// Cuts the first word off `*text`. It is "" if there is none.
char *cli_take_word(char **text);

// ---- obj_materials.c

typedef struct ObjMaterials {
    char **transparent; // their names
    size_t count;
} ObjMaterials;

// Reads the files that an `mtllib` statement names. Those that are missing are passed over: a level needs none.
void cli_read_obj_materials(const MeshReading *reading, char *names, ObjMaterials *materials);
bool cli_is_transparent(const ObjMaterials *materials, const char *name);
void cli_free_obj_materials(ObjMaterials *materials);

#endif
