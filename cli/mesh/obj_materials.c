// Finds which materials of an MTL file are transparent.
#include "mesh/obj.h"

#include <stdlib.h>
#include <string.h>

typedef struct Opacity {
    const char *material;
    double dissolve;     // `d`, where 1 is opaque; below 0 if it is not given
    double transparency; // `Tr`, where 0 is opaque
    bool has_map;
} Opacity;

// Exporters disagree on which way `Tr` runs, so `d` decides where there are both.
static void keep_if_transparent(const Opacity *opacity, ObjMaterials *materials) {
    bool clear = opacity->dissolve >= 0 ? opacity->dissolve < 1 : opacity->transparency > 0;
    if (opacity->material && (clear || opacity->has_map)) {
        size_t size = strlen(opacity->material) + 1;
        materials->transparent = cli_resize(materials->transparent, materials->count + 1, sizeof(char *));
        materials->transparent[materials->count++] = memcpy(cli_resize(NULL, size, 1), opacity->material, size);
    }
}

static bool read_library(const MeshReading *reading, const char *name, ObjMaterials *materials) {
    FileBytes file;
    bool found = cli_read_beside(reading, name, &file);
    ObjLines lines = {.next = file.bytes};
    Opacity opacity = {0};
    while (found && cli_next_statement(&lines)) {
        if (strcmp(lines.keyword, "newmtl") == 0) {
            keep_if_transparent(&opacity, materials);
            opacity = (Opacity){.material = lines.rest, .dissolve = -1};
        } else if (strcmp(lines.keyword, "d") == 0) {
            opacity.dissolve = strtod(lines.rest, NULL);
        } else if (strcmp(lines.keyword, "Tr") == 0) {
            opacity.transparency = strtod(lines.rest, NULL);
        } else if (strcmp(lines.keyword, "map_d") == 0) {
            opacity.has_map = true;
        }
    }
    keep_if_transparent(&opacity, materials);
    free(file.bytes);
    return found;
}

// The format has spaces between names, but exporters also write one name that has spaces in it.
void cli_read_obj_materials(const MeshReading *reading, char *names, ObjMaterials *materials) {
    if (read_library(reading, names, materials)) {
        return;
    }
    while (*names) {
        read_library(reading, cli_take_word(&names), materials);
    }
}

bool cli_is_transparent(const ObjMaterials *materials, const char *name) {
    for (size_t i = 0; i < materials->count; i++) {
        if (strcmp(materials->transparent[i], name) == 0) {
            return true;
        }
    }
    return false;
}

void cli_free_obj_materials(ObjMaterials *materials) {
    for (size_t i = 0; i < materials->count; i++) {
        free(materials->transparent[i]);
    }
    free(materials->transparent);
}
