// The little of Godot's extension interface that the binding uses, with Variants as plain values.
// Whoever holds a Variant passes it on or drops it.
#ifndef WY_GODOT_H
#define WY_GODOT_H

#include <gdextension_interface.h>
#include <stdbool.h>

// The sizes are those of Godot's single-precision builds, the only ones that wary.gdextension admits.
typedef struct Variant {
    uint64_t opaque[3];
} Variant;

typedef struct GodotText { // a String or a StringName
    void *opaque;
} GodotText;

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define GD_NIL ((Variant){{0}})
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

// tools/check-minimum holds these to the version that wary.gdextension asks for.
#define GODOT_FUNCTIONS(DO)                                                                                            \
    DO(ClassdbConstructObject2, classdb_construct_object2)                                                             \
    DO(ClassdbGetMethodBind, classdb_get_method_bind)                                                                  \
    DO(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                              \
    DO(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                   \
    DO(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                            \
    DO(EditorAddPlugin, editor_add_plugin)                                                                             \
    DO(EditorRemovePlugin, editor_remove_plugin)                                                                       \
    DO(GetLibraryPath, get_library_path)                                                                               \
    DO(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                               \
    DO(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                                  \
    DO(GlobalGetSingleton, global_get_singleton)                                                                       \
    DO(ObjectGetInstanceFromId, object_get_instance_from_id)                                                           \
    DO(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                                            \
    DO(ObjectSetInstance, object_set_instance)                                                                         \
    DO(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                                      \
    DO(PackedFloat64ArrayOperatorIndexConst, packed_float64_array_operator_index_const)                                \
    DO(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                                    \
    DO(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)                                \
    DO(PrintError, print_error)                                                                                        \
    DO(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                                    \
    DO(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                             \
    DO(StringToUtf8Chars, string_to_utf8_chars)                                                                        \
    DO(VariantCall, variant_call)                                                                                      \
    DO(VariantConstruct, variant_construct)                                                                            \
    DO(VariantDestroy, variant_destroy)                                                                                \
    DO(VariantGet, variant_get)                                                                                        \
    DO(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                            \
    DO(VariantGetType, variant_get_type)                                                                               \
    DO(VariantNewCopy, variant_new_copy)                                                                               \
    DO(VariantSet, variant_set)                                                                                        \
    DO(VariantStringify, variant_stringify)

typedef struct Godot {
#define MEMBER(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS(MEMBER)
#undef MEMBER
} Godot;

extern Godot wy_gd;

// False if this Godot lacks a function.
bool wy_gd_connect(GDExtensionInterfaceGetProcAddress find);

GodotText wy_gd_string_name(const char *text);
void wy_gd_drop_text(GDExtensionVariantType type, GodotText text);

// Godot finds a method by the hash of its signature, which it keeps from one version to the next.
GDExtensionMethodBindPtr wy_gd_find_method(const char *class_name, const char *method, GDExtensionInt hash);

// An object of one of the extension's classes. `notify` is what Godot gave to that class's create function.
GDExtensionObjectPtr wy_gd_construct(const char *class_name, const char *parent, void *instance, bool notify);

Variant wy_gd_empty(GDExtensionVariantType type);
Variant wy_gd_copy(const Variant *value);
Variant wy_gd_bool(bool value);
Variant wy_gd_int(int64_t value);
Variant wy_gd_float(double value);
Variant wy_gd_string(const char *text);
Variant wy_gd_vector(const double vector[3], bool flat); // a Vector2 if `flat`
Variant wy_gd_object(GDExtensionObjectPtr object);
Variant wy_gd_library_path(GDExtensionClassLibraryPtr library);
void wy_gd_drop(Variant value);

GDExtensionVariantType wy_gd_type(const Variant *value);
bool wy_gd_is_text(const Variant *value);
bool wy_gd_is_list(const Variant *value);

// Each is false if the value is of another type.
bool wy_gd_as_int(const Variant *value, int64_t *result);
bool wy_gd_as_number(const Variant *value, double *result);
bool wy_gd_as_vector(const Variant *value, double result[3]);

// Any value as UTF-8, to be freed with free().
char *wy_gd_as_text(const Variant *value);

// Calls a method and drops its arguments. A call that cannot be made gives nil and, if `made` is given, false.
Variant wy_gd_invoke(const Variant *self, const char *method, Variant *arguments, uint32_t count, bool *made);

// Arrays and dictionaries. Keys and values are taken over; what is missing reads as nil.
uint32_t wy_gd_size(const Variant *container);
Variant wy_gd_get(const Variant *container, Variant key);
void wy_gd_put(Variant *dictionary, const char *key, Variant value);
void wy_gd_append(Variant *array, Variant value);

// A packed array of bytes, 64-bit numbers or Vector3. Write only to the items of one that was just made.
Variant wy_gd_packed(GDExtensionVariantType type, uint64_t count);
void *wy_gd_packed_items(const Variant *packed);

// Cleared memory, to be freed with free(). Like Godot's own containers, it ends the program if there is none.
void *wy_gd_must_allocate(size_t bytes);

#endif
