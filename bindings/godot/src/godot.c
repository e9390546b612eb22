#include "godot.h"

#include <stdlib.h>

enum { MAX_ARGUMENTS = 4, NOTIFICATION_POSTINITIALIZE = 0 };

#define NOTIFICATION_HASH 4023243586

Godot wy_gd;

bool wy_gd_connect(GDExtensionInterfaceGetProcAddress find) {
    bool complete = true;
#define FIND(type, name)                                                                                               \
    wy_gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                                              \
    complete = complete && wy_gd.name;
    GODOT_FUNCTIONS(FIND)
#undef FIND
    return complete;
}

void *wy_gd_must_allocate(size_t bytes) {
    void *block = calloc(bytes ? bytes : 1, 1);
    if (!block) {
        wy_gd.print_error("wary: out of memory", __func__, "wary", 0, true);
        abort();
    }
    return block;
}

GodotText wy_gd_string_name(const char *text) {
    GodotText name;
    wy_gd.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void wy_gd_drop_text(GDExtensionVariantType type, GodotText text) {
    wy_gd.variant_get_ptr_destructor(type)(&text);
}

GDExtensionMethodBindPtr wy_gd_find_method(const char *class_name, const char *method, GDExtensionInt hash) {
    GodotText owner = wy_gd_string_name(class_name);
    GodotText name = wy_gd_string_name(method);
    GDExtensionMethodBindPtr found = wy_gd.classdb_get_method_bind(&owner, &name, hash);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), owner);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    return found;
}

GDExtensionObjectPtr wy_gd_construct(const char *class_name, const char *parent, void *instance, bool notify) {
    GodotText base = wy_gd_string_name(parent);
    GodotText name = wy_gd_string_name(class_name);
    GDExtensionObjectPtr object = wy_gd.classdb_construct_object2(&base);
    wy_gd.object_set_instance(object, &name, instance);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), base);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    if (notify) {
        // Not through a Variant: dropping that would free a RefCounted that nobody holds yet.
        const int64_t what = NOTIFICATION_POSTINITIALIZE;
        const GDExtensionBool reversed = false;
        wy_gd.object_method_bind_ptrcall(wy_gd_find_method("Object", "notification", NOTIFICATION_HASH), object,
                                         (GDExtensionConstTypePtr[]){&what, &reversed}, NULL);
    }
    return object;
}

static Variant wrap(GDExtensionVariantType type, void *contents) {
    Variant value;
    wy_gd.get_variant_from_type_constructor(type)(&value, contents);
    return value;
}

static void *contents_of(const Variant *value) {
    return wy_gd.variant_get_ptr_internal_getter(wy_gd_type(value))((Variant *)value);
}

Variant wy_gd_empty(GDExtensionVariantType type) {
    Variant value;
    GDExtensionCallError error;
    wy_gd.variant_construct(type, &value, NULL, 0, &error);
    return value;
}

Variant wy_gd_copy(const Variant *value) {
    Variant copy;
    wy_gd.variant_new_copy(&copy, value);
    return copy;
}

Variant wy_gd_bool(bool value) {
    return wrap(GD_TYPE(BOOL), &(GDExtensionBool){value});
}

Variant wy_gd_int(int64_t value) {
    return wrap(GD_TYPE(INT), &value);
}

Variant wy_gd_float(double value) {
    return wrap(GD_TYPE(FLOAT), &value);
}

static Variant take_string(GodotText string) {
    Variant value = wrap(GD_TYPE(STRING), &string);
    wy_gd_drop_text(GD_TYPE(STRING), string);
    return value;
}

Variant wy_gd_string(const char *text) {
    GodotText string;
    wy_gd.string_new_with_utf8_chars(&string, text ? text : "");
    return take_string(string);
}

Variant wy_gd_vector(const double vector[3], bool flat) {
    float narrow[3] = {(float)vector[0], (float)vector[1], (float)vector[2]};
    return wrap(flat ? GD_TYPE(VECTOR2) : GD_TYPE(VECTOR3), narrow);
}

Variant wy_gd_object(GDExtensionObjectPtr object) {
    return wrap(GD_TYPE(OBJECT), (void *)&object);
}

Variant wy_gd_library_path(GDExtensionClassLibraryPtr library) {
    GodotText path;
    wy_gd.get_library_path(library, &path);
    return take_string(path);
}

void wy_gd_drop(Variant value) {
    wy_gd.variant_destroy(&value);
}

GDExtensionVariantType wy_gd_type(const Variant *value) {
    return wy_gd.variant_get_type(value);
}

bool wy_gd_is_text(const Variant *value) {
    return wy_gd_type(value) == GD_TYPE(STRING) || wy_gd_type(value) == GD_TYPE(STRING_NAME);
}

bool wy_gd_is_list(const Variant *value) {
    return wy_gd_type(value) >= GD_TYPE(ARRAY); // the packed arrays follow it
}

bool wy_gd_as_int(const Variant *value, int64_t *result) {
    switch (wy_gd_type(value)) {
    case GD_TYPE(INT):
        *result = *(const int64_t *)contents_of(value);
        return true;
    case GD_TYPE(BOOL):
        *result = *(const GDExtensionBool *)contents_of(value);
        return true;
    default:
        return false;
    }
}

bool wy_gd_as_number(const Variant *value, double *result) {
    int64_t whole;
    if (wy_gd_as_int(value, &whole)) {
        *result = (double)whole;
        return true;
    }
    if (wy_gd_type(value) != GD_TYPE(FLOAT)) {
        return false;
    }
    *result = *(const double *)contents_of(value);
    return true;
}

bool wy_gd_as_vector(const Variant *value, double result[3]) {
    bool flat = wy_gd_type(value) == GD_TYPE(VECTOR2);
    if (!flat && wy_gd_type(value) != GD_TYPE(VECTOR3)) {
        return false;
    }
    const float *narrow = contents_of(value);
    result[0] = narrow[0];
    result[1] = narrow[1];
    result[2] = flat ? 0 : narrow[2];
    return true;
}

char *wy_gd_as_text(const Variant *value) {
    GodotText string;
    wy_gd.variant_stringify(value, &string);
    GDExtensionInt length = wy_gd.string_to_utf8_chars(&string, NULL, 0);
    char *text = wy_gd_must_allocate((size_t)length + 1);
    wy_gd.string_to_utf8_chars(&string, text, length);
    wy_gd_drop_text(GD_TYPE(STRING), string);
    return text;
}

Variant wy_gd_invoke(const Variant *self, const char *method, Variant *arguments, uint32_t count, bool *made) {
    GDExtensionConstVariantPtr pointers[MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        pointers[i] = &arguments[i];
    }
    GodotText name = wy_gd_string_name(method);
    Variant result;
    GDExtensionCallError error;
    wy_gd.variant_call((Variant *)self, &name, pointers, count, &result, &error);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    for (uint32_t i = 0; i < count; i++) {
        wy_gd_drop(arguments[i]);
    }
    if (made) {
        *made = error.error == GDEXTENSION_CALL_OK;
    }
    return result;
}

uint32_t wy_gd_size(const Variant *container) {
    Variant size = wy_gd_invoke(container, "size", NULL, 0, NULL);
    int64_t count = 0;
    wy_gd_as_int(&size, &count);
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

Variant wy_gd_get(const Variant *container, Variant key) {
    Variant value;
    GDExtensionBool found;
    wy_gd.variant_get(container, &key, &value, &found);
    wy_gd_drop(key);
    return value;
}

void wy_gd_put(Variant *dictionary, const char *key, Variant value) {
    Variant text = wy_gd_string(key);
    GDExtensionBool stored;
    wy_gd.variant_set(dictionary, &text, &value, &stored);
    wy_gd_drop(text);
    wy_gd_drop(value);
}

void wy_gd_append(Variant *array, Variant value) {
    wy_gd_drop(wy_gd_invoke(array, "append", &value, 1, NULL));
}

Variant wy_gd_packed(GDExtensionVariantType type, uint64_t count) {
    Variant packed = wy_gd_empty(type);
    wy_gd_drop(wy_gd_invoke(&packed, "resize", (Variant[]){wy_gd_int((int64_t)count)}, 1, NULL));
    return packed;
}

void *wy_gd_packed_items(const Variant *packed) {
    if (wy_gd_size(packed) == 0) {
        return NULL;
    }
    switch (wy_gd_type(packed)) {
    case GD_TYPE(PACKED_BYTE_ARRAY):
        return (void *)wy_gd.packed_byte_array_operator_index_const(contents_of(packed), 0);
    case GD_TYPE(PACKED_INT64_ARRAY):
        return (void *)wy_gd.packed_int64_array_operator_index_const(contents_of(packed), 0);
    case GD_TYPE(PACKED_FLOAT64_ARRAY):
        return (void *)wy_gd.packed_float64_array_operator_index_const(contents_of(packed), 0);
    case GD_TYPE(PACKED_VECTOR3_ARRAY):
        return wy_gd.packed_vector3_array_operator_index_const(contents_of(packed), 0);
    default:
        return NULL;
    }
}
