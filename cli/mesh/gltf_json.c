// Reading a glTF file's JSON, where any value may be missing or of the wrong type.
#include "mesh/gltf.h"

#include <math.h>

json_object *cli_member(json_object *object, const char *key) {
    return json_object_object_get(object, key);
}

json_object *cli_extension(json_object *object, const char *name) {
    return cli_member(cli_member(object, "extensions"), name);
}

size_t cli_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *cli_item(json_object *array, size_t index) {
    return index < cli_length(array) ? json_object_array_get_idx(array, index) : NULL;
}

const char *cli_text(json_object *object, const char *key, const char *otherwise) {
    json_object *value = cli_member(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : otherwise;
}

static double number_of(json_object *value, double otherwise) {
    bool is_number = json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return is_number ? json_object_get_double(value) : otherwise;
}

double cli_member_number(json_object *object, const char *key, double otherwise) {
    return number_of(cli_member(object, key), otherwise);
}

static bool is_size(double number) {
    return number >= 0 && number <= UINT32_MAX && number == floor(number);
}

json_object *cli_gltf_item(const Gltf *gltf, const char *list, json_object *index) {
    double number = number_of(index, -1);
    json_object *item = is_size(number) ? cli_item(cli_member(gltf->root, list), (size_t)number) : NULL;
    if (!json_object_is_type(item, json_type_object)) {
        cli_refuse_mesh(gltf->reading, "it refers to %s[%.40s], which it does not have", list,
                        json_object_to_json_string(index));
        return NULL;
    }
    return item;
}

bool cli_gltf_size(const Gltf *gltf, json_object *object, const char *key, size_t *size) {
    json_object *value = cli_member(object, key);
    double number = value ? number_of(value, -1) : 0;
    *size = is_size(number) ? (size_t)number : 0;
    return is_size(number) || cli_refuse_mesh(gltf->reading, "a '%s' is %.40s, but must be a whole number from 0", key,
                                              json_object_to_json_string(value));
}

bool cli_gltf_numbers(const Gltf *gltf, json_object *object, const char *key, double *numbers, size_t count) {
    json_object *list = cli_member(object, key);
    bool fits = !list || cli_length(list) == count;
    for (size_t i = 0; list && fits && i < count; i++) {
        numbers[i] = number_of(cli_item(list, i), NAN);
        fits = isfinite(numbers[i]);
    }
    return fits || cli_refuse_mesh(gltf->reading, "the '%s' of '%s' must be a list of %zu numbers", key,
                                   cli_text(object, "name", "a node or mesh without a name"), count);
}
