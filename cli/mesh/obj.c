// OBJ. It is not left to assimp, which drops lines that it does not expect without a word, shifting every later index.
#include "mesh/obj.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// They point into the file's text.
typedef struct Names {
    const char *object;
    const char *groups;
    const char *material;
} Names;

// A face, or a line or some points. Those block nothing, but count towards the centre that the mesh turns about.
typedef struct Element {
    Names names;
    size_t first_corner;
    size_t corner_count;
    unsigned line;
    bool is_face;
} Element;

typedef struct Obj {
    MeshReading *reading;
    ObjLines lines;
    ObjMaterials materials;
    Names names; // those in force
    double *vertices;
    size_t vertex_count;
    size_t *corners; // each is a vertex's index
    size_t corner_count;
    Element *elements;
    size_t element_count;
} Obj;

// An array's room is the power of two at or above its count.
static void *with_room_for_one_more(void *items, size_t count, size_t size) {
    return (count & (count - 1)) == 0 ? cli_resize(items, count ? 2 * count : 1, size) : items;
}

// Some exporters write the decimal comma of their locale.
static bool read_number(char *word, double *number) {
    char *comma = strchr(word, ',');
    if (comma && comma[1]) {
        *comma = '.';
    }
    char *end;
    *number = strtod(word, &end);
    return end > word && !*end && isfinite(*number);
}

// A fourth number alone is a weight that divides the others. More are a colour.
static bool read_vertex(Obj *obj) {
    double numbers[4] = {0, 0, 0, 1};
    char *words[4];
    for (int i = 0; i < 4; i++) {
        words[i] = cli_take_word(&obj->lines.rest);
        bool counts = i < 3 || (*words[i] && !*obj->lines.rest);
        if (counts && (!read_number(words[i], &numbers[i]) || numbers[3] == 0)) {
            return cli_refuse_mesh(obj->reading, "line %u: a vertex needs three numbers, but has %s%s%s",
                                   obj->lines.line, *words[i] ? "'" : "fewer", words[i], *words[i] ? "'" : "");
        }
    }
    obj->vertices = with_room_for_one_more(obj->vertices, obj->vertex_count, 3 * sizeof *obj->vertices);
    for (size_t axis = 0; axis < 3; axis++) {
        obj->vertices[3 * obj->vertex_count + axis] = numbers[axis] / numbers[3];
    }
    obj->vertex_count++;
    return true;
}

static bool read_element(Obj *obj) {
    Element element = {obj->names, obj->corner_count, 0, obj->lines.line, *obj->lines.keyword == 'f'};
    for (; *obj->lines.rest; element.corner_count++) {
        char *corner = cli_take_word(&obj->lines.rest);
        char *end;
        long number = strtol(corner, &end, 10);
        number += number < 0 ? (long)obj->vertex_count + 1 : 0;
        if (number <= 0 || (*end && *end != '/')) {
            return cli_refuse_mesh(obj->reading, "line %u: '%s' is not the number of a vertex", element.line, corner);
        }
        obj->corners = with_room_for_one_more(obj->corners, obj->corner_count, sizeof *obj->corners);
        obj->corners[obj->corner_count++] = (size_t)number - 1;
    }
    obj->elements = with_room_for_one_more(obj->elements, obj->element_count, sizeof element);
    obj->elements[obj->element_count++] = element;
    return true;
}

static bool is_plain_word(const char *word) {
    while (*word > ' ' && *word <= '~') {
        word++;
    }
    return !*word;
}

static bool read_statement(Obj *obj) {
    const char *keyword = obj->lines.keyword;
    if (strcmp(keyword, "v") == 0) {
        return read_vertex(obj);
    }
    if (strcmp(keyword, "f") == 0 || strcmp(keyword, "l") == 0 || strcmp(keyword, "p") == 0) {
        return read_element(obj);
    }
    if (strcmp(keyword, "surf") == 0) {
        return cli_refuse_mesh(obj->reading, "line %u: wary cannot read curved surfaces; export them as polygons",
                               obj->lines.line);
    }
    // A no-break space, say, would hide a vertex or a face.
    if (!is_plain_word(keyword) && strpbrk(keyword, "vf")) {
        return cli_refuse_mesh(obj->reading, "line %u: '%s' has a character that is not plain ASCII", obj->lines.line,
                               keyword);
    }
    if (strcmp(keyword, "o") == 0) {
        obj->names = (Names){obj->lines.rest, "", obj->names.material};
    } else if (strcmp(keyword, "g") == 0) {
        obj->names.groups = obj->lines.rest;
    } else if (strcmp(keyword, "usemtl") == 0) {
        obj->names.material = obj->lines.rest;
    } else if (strcmp(keyword, "mtllib") == 0) {
        cli_read_obj_materials(obj->reading, obj->lines.rest, &obj->materials);
    }
    return true;
}

// Each corner becomes a point of its own.
static bool add_element(const Obj *obj, const Element *element, Surface *surface) {
    uint32_t *points = cli_resize(NULL, element->corner_count, sizeof *points);
    for (size_t i = 0; i < element->corner_count; i++) {
        size_t vertex = obj->corners[element->first_corner + i];
        if (vertex >= obj->vertex_count) {
            free(points);
            return cli_refuse_mesh(obj->reading, "line %u: there is no vertex %zu, as the file has only %zu",
                                   element->line, vertex + 1, obj->vertex_count);
        }
        points[i] = surface->point_count++;
        memcpy(&surface->points[3 * (size_t)points[i]], &obj->vertices[3 * vertex], 3 * sizeof(double));
    }
    cli_add_polygon(surface, points, element->is_face ? element->corner_count : 0);
    free(points);
    return true;
}

// "g old oak" is two groups by the format, and one by many exporters, so it answers to all three names.
static void reply_with_names(MeshReading *reading, const Names *names, const Surface *surface) {
    size_t size = strlen(names->groups) + 1;
    char *words = memcpy(cli_resize(NULL, size, 1), names->groups, size);
    reading->nodes[reading->depth++] = names->object;
    reading->nodes[reading->depth++] = names->groups;
    for (char *rest = words; *rest && reading->depth < MAX_NODE_DEPTH;) {
        reading->nodes[reading->depth++] = cli_take_word(&rest);
    }
    cli_reply_surface(reading, surface, &CLI_IDENTITY);
    reading->depth = 0;
    free(words);
}

// Replies with the elements from `*next` on that have the same names, and moves `*next` past them.
static bool reply_run(const Obj *obj, size_t *next) {
    const Element *first = &obj->elements[*next];
    size_t corners = 0;
    while (*next < obj->element_count && memcmp(&obj->elements[*next].names, &first->names, sizeof(Names)) == 0) {
        corners += obj->elements[(*next)++].corner_count;
    }
    Surface surface = {.points = cli_resize(NULL, corners, 3 * sizeof(double)),
                       .indices = cli_resize(NULL, corners, 3 * sizeof(uint32_t)),
                       .material = first->names.material,
                       .transparent = cli_is_transparent(&obj->materials, first->names.material)};
    bool added = true;
    for (const Element *element = first; added && element < obj->elements + *next; element++) {
        added = add_element(obj, element, &surface);
    }
    reply_with_names(obj->reading, &first->names, &surface);
    cli_free_surface(&surface);
    return added;
}

bool cli_read_obj(MeshReading *reading, FileBytes *file) {
    if (strlen(file->bytes) + 1 < file->length) {
        return cli_refuse_mesh(reading, "it is UTF-16, or is not text; save it as UTF-8");
    }
    Obj obj = {.reading = reading, .lines = {.next = file->bytes}, .names = {"", "", ""}};
    bool read = true;
    while (read && cli_next_statement(&obj.lines)) {
        read = read_statement(&obj);
    }
    for (size_t next = 0; read && next < obj.element_count;) {
        read = reply_run(&obj, &next);
    }
    cli_free_obj_materials(&obj.materials);
    free(obj.vertices);
    free(obj.corners);
    free(obj.elements);
    return read;
}
