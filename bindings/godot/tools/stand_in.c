// Usage: stand_in LIBRARY
// Loads the extension as Godot would, where no Godot can run, or where Godot would not show what the extension did.
// It prints a digest of every number and text in the answers to a few calls, which must be the same on each platform.
#include <gdextension_interface.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define dlopen(path, flags) LoadLibraryA(path)
#define dlsym GetProcAddress
#define dlerror() "LoadLibrary failed"
#else
#include <dlfcn.h>
#endif

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

enum { MAX_METHODS = 512, MAX_ARGUMENTS = 8, NOTIFICATION_POSTINITIALIZE = 0 };

// A Variant. Containers hold nothing here, and a String is a pointer to its characters.
typedef struct Value {
    GDExtensionVariantType type;
    union {
        int64_t whole;
        double number;
        const char *text;
    };
    int64_t unused;
} Value;
_Static_assert(sizeof(Value) == 24, "the size of Godot's Variant");

typedef struct Object {
    void *instance;
    int postinitialized;
} Object;

static GDExtensionClassCreationInfo4 native_class;
static struct {
    const char *name;
    GDExtensionClassMethodInfo info;
    GDExtensionVariantType types[MAX_ARGUMENTS];
} methods[MAX_METHODS];
static int method_count;
static uint64_t digest;
static uint32_t value_count;

static void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "FAILED: %s\n", complaint);
        exit(1);
    }
}

static void take_in(const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest = digest * 1000003 + ((const unsigned char *)bytes)[i];
    }
    value_count++;
}

static void from_bool(void *value, void *given) {
    *(Value *)value = (Value){.type = TYPE(BOOL), .whole = *(GDExtensionBool *)given};
    take_in(given, 1);
}

static void from_int(void *value, void *given) {
    *(Value *)value = (Value){.type = TYPE(INT), .whole = *(int64_t *)given};
    take_in(given, sizeof(int64_t));
}

static void from_float(void *value, void *given) {
    *(Value *)value = (Value){.type = TYPE(FLOAT), .number = *(double *)given};
    take_in(given, sizeof(double));
}

static void from_string(void *value, void *given) {
    *(Value *)value = (Value){.type = TYPE(STRING), .text = *(char **)given};
    take_in(*(char **)given, strlen(*(char **)given));
}

static void from_vector(void *value, void *given) {
    *(Value *)value = (Value){.type = TYPE(VECTOR2)};
    take_in(given, 2 * sizeof(float));
}

static GDExtensionVariantFromTypeConstructorFunc get_variant_from_type_constructor(GDExtensionVariantType type) {
    static const GDExtensionVariantFromTypeConstructorFunc CONSTRUCTORS[TYPE(VARIANT_MAX)] = {
        [TYPE(BOOL)] = from_bool,     [TYPE(INT)] = from_int,        [TYPE(FLOAT)] = from_float,
        [TYPE(STRING)] = from_string, [TYPE(VECTOR2)] = from_vector, [TYPE(VECTOR3)] = from_vector};
    require(CONSTRUCTORS[type], "the stand-in cannot make a Variant of this type");
    return CONSTRUCTORS[type];
}

static void *contents_of(void *value) {
    return &((Value *)value)->whole;
}

static GDExtensionVariantGetInternalPtrFunc variant_get_ptr_internal_getter(GDExtensionVariantType type) {
    (void)type;
    return contents_of;
}

// The run is short, so nothing is freed.
static void variant_destroy(void *value) {
    (void)value;
}

static GDExtensionPtrDestructor variant_get_ptr_destructor(GDExtensionVariantType type) {
    (void)type;
    return variant_destroy;
}

static GDExtensionVariantType variant_get_type(const void *value) {
    return ((const Value *)value)->type;
}

static void string_new_with_utf8_chars(void *string, const char *text) {
    *(char **)string = memcpy(malloc(strlen(text) + 1), text, strlen(text) + 1);
}

static GDExtensionInt string_to_utf8_chars(const void *string, char *text, GDExtensionInt capacity) {
    const char *whole = *(char *const *)string;
    if (text) {
        memcpy(text, whole, (size_t)capacity);
    }
    return (GDExtensionInt)strlen(whole);
}

static void variant_stringify(const void *value, void *string) {
    *(const char **)string = variant_get_type(value) == TYPE(STRING) ? ((const Value *)value)->text : "?";
}

// The rest have Godot's parameters, as WebAssembly insists, but need few of them.
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void variant_construct(GDExtensionVariantType type, void *value, const void *const *arguments, int32_t count,
                              GDExtensionCallError *error) {
    *(Value *)value = (Value){.type = type, .text = type == TYPE(STRING) ? "" : NULL};
}

static void variant_call(void *self, const void *method, const void *const *arguments, GDExtensionInt count,
                         void *result, GDExtensionCallError *error) {
    *(Value *)result = (Value){.type = TYPE(NIL)};
    error->error = GDEXTENSION_CALL_OK;
}

static void variant_get(const void *self, const void *key, void *result, GDExtensionBool *found) {
    *(Value *)result = (Value){.type = TYPE(NIL)};
    *found = false;
}

static void variant_set(void *self, const void *key, const void *value, GDExtensionBool *stored) {
    *stored = true;
}

static void print_error(const char *text, const char *function, const char *file, int32_t line,
                        GDExtensionBool notify) {
    require(false, text);
}

static void *classdb_construct_object2(const void *class_name) {
    return calloc(1, sizeof(Object));
}

static void object_set_instance(void *object, const void *class_name, void *instance) {
    ((Object *)object)->instance = instance;
}

static const void *classdb_get_method_bind(const void *class_name, const void *method, GDExtensionInt hash) {
    return *(char *const *)method;
}

static void object_method_bind_ptrcall(const void *method, void *object, const void *const *arguments, void *result) {
    require(strcmp(method, "notification") == 0 && *(const int64_t *)arguments[0] == NOTIFICATION_POSTINITIALIZE &&
                ((Object *)object)->instance,
            "a new object gets only NOTIFICATION_POSTINITIALIZE, once it has its instance");
    ((Object *)object)->postinitialized++;
}

static void classdb_register_extension_class4(void *library, const void *name, const void *parent,
                                              const GDExtensionClassCreationInfo4 *info) {
    native_class = *info;
}

static void classdb_unregister_extension_class(void *library, const void *name) {
    native_class.create_instance_func = NULL;
}

static void classdb_register_extension_class_method(void *library, const void *class_name,
                                                    const GDExtensionClassMethodInfo *info) {
    require(method_count < MAX_METHODS && info->argument_count <= MAX_ARGUMENTS, "too many methods or arguments");
    methods[method_count].name = *(char **)info->name;
    methods[method_count].info = *info;
    for (uint32_t i = 0; i < info->argument_count; i++) {
        methods[method_count].types[i] = info->arguments_info[i].type;
    }
    method_count++;
}

static void unexpected(void) {
    require(false, "the extension called a function that the stand-in lacks");
}

static GDExtensionInterfaceFunctionPtr find(const char *wanted) {
    // The first cast makes the compiler check the function against the header's type for it.
#define OFFER(type, name, function)                                                                                    \
    if (strcmp(wanted, #name) == 0) {                                                                                  \
        return (GDExtensionInterfaceFunctionPtr)(void (*)(void))(GDExtensionInterface##type){function};                \
    }
#define OWN(type, name) OFFER(type, name, name)
    OWN(ClassdbConstructObject2, classdb_construct_object2)
    OWN(ClassdbGetMethodBind, classdb_get_method_bind)
    OWN(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)
    OWN(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)
    OWN(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)
    OWN(GetVariantFromTypeConstructor, get_variant_from_type_constructor)
    OWN(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)
    OWN(ObjectMethodBindPtrcall, object_method_bind_ptrcall)
    OWN(ObjectSetInstance, object_set_instance)
    OWN(PrintError, print_error)
    OWN(StringNewWithUtf8Chars, string_new_with_utf8_chars)
    OWN(StringToUtf8Chars, string_to_utf8_chars)
    OWN(VariantCall, variant_call)
    OWN(VariantConstruct, variant_construct)
    OWN(VariantDestroy, variant_destroy)
    OWN(VariantGet, variant_get)
    OWN(VariantGetPtrDestructor, variant_get_ptr_destructor)
    OWN(VariantGetType, variant_get_type)
    OWN(VariantSet, variant_set)
    OWN(VariantStringify, variant_stringify)
    OFFER(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars, string_new_with_utf8_chars)
    return unexpected;
}

// Calls a static method with an empty value for each argument.
static void call(const char *name) {
    int found = 0;
    while (found < method_count && strcmp(methods[found].name, name) != 0) {
        found++;
    }
    require(found < method_count, "a method is missing");
    const GDExtensionClassMethodInfo *info = &methods[found].info;
    Value arguments[MAX_ARGUMENTS];
    const void *pointers[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < info->argument_count; i++) {
        variant_construct(methods[found].types[i], &arguments[i], NULL, 0, NULL);
        pointers[i] = &arguments[i];
    }
    Value result;
    GDExtensionCallError error;
    uint32_t before = value_count;
    info->call_func(info->method_userdata, NULL, pointers, info->argument_count, &result, &error);
    require(error.error == GDEXTENSION_CALL_OK && value_count > before, "a call gave no answer");
}

static void check_creation(bool notify) {
    Object *object = native_class.create_instance_func(native_class.class_userdata, notify);
    require(object->postinitialized == notify, "create() must send NOTIFICATION_POSTINITIALIZE if, and only if, asked");
    native_class.free_instance_func(native_class.class_userdata, object->instance);
}

int main(int count, char **arguments) {
    require(count == 2, "usage: stand_in LIBRARY");
    void *library = dlopen(arguments[1], RTLD_NOW);
    require(library, library ? "" : dlerror());
    union {
        void *address;
        GDExtensionInitializationFunction function;
    } entry = {(void *)dlsym(library, "wary_godot_init")};
    GDExtensionInitialization extension;
    require(entry.address && entry.function(find, library, &extension), "the entry point is missing, or failed");
    extension.initialize(extension.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    check_creation(true);
    check_creation(false);
    call("fields");
    call("read_file"); // of the presets
    call("calming");   // which steps a world
    extension.deinitialize(extension.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    require(!native_class.create_instance_func, "the class is still registered");
    printf("%d methods, %" PRIu32 " values, digest %016" PRIx64 "\n", method_count, value_count, digest);
    return 0;
}
