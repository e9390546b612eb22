// The entry point: registers WaryLibrary, and checks the arguments of every call against its method's signature.
#include "call.h"
#include "editor.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { MAX_PARAMETERS = 8, USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17 };

static const char CLASS_NAME[] = "WaryLibrary";

// The letters of a signature. `v` is any Variant, and `s` takes a StringName too.
static const GDExtensionVariantType TYPES[128] = {['v'] = GD_TYPE(NIL),
                                                  ['b'] = GD_TYPE(BOOL),
                                                  ['i'] = GD_TYPE(INT),
                                                  ['f'] = GD_TYPE(FLOAT),
                                                  ['s'] = GD_TYPE(STRING),
                                                  ['c'] = GD_TYPE(CALLABLE),
                                                  ['d'] = GD_TYPE(DICTIONARY),
                                                  ['a'] = GD_TYPE(ARRAY),
                                                  ['B'] = GD_TYPE(PACKED_BYTE_ARRAY),
                                                  ['I'] = GD_TYPE(PACKED_INT64_ARRAY),
                                                  ['F'] = GD_TYPE(PACKED_FLOAT64_ARRAY),
                                                  ['V'] = GD_TYPE(PACKED_VECTOR3_ARRAY)};

static GDExtensionVariantType type_of(char letter) {
    return TYPES[(unsigned char)letter];
}

static const char *parameters_of(const Method *method) {
    return method->signature + 2;
}

static bool fits(char letter, const Variant *value) {
    return letter == 'v' || wy_gd_type(value) == type_of(letter) || (letter == 's' && wy_gd_is_text(value)) ||
           (letter == 'f' && wy_gd_type(value) == GD_TYPE(INT));
}

static GDExtensionCallError check_arguments(const Method *method, const Variant *const *arguments, int64_t count) {
    const char *letters = parameters_of(method);
    int32_t expected = (int32_t)strlen(letters);
    if (count != expected) {
        return (GDExtensionCallError){count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                      0, expected};
    }
    for (int32_t i = 0; i < expected; i++) {
        if (!fits(letters[i], arguments[i])) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)type_of(letters[i])};
        }
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void dispatch(void *userdata, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr *arguments,
                     GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const Method *method = userdata;
    Native *native = instance;
    Call call = {.native = native, .world = native ? native->world : NULL};
    call.arguments = (const Variant *const *)arguments;
    *error = check_arguments(method, call.arguments, count);
    if (error->error != GDEXTENSION_CALL_OK) {
        return;
    }
    char letter = method->signature[0];
    wary_status status = method->run(&call);
    if (native && native->lacked_rays) {
        native->lacked_rays = false;
        status =
            wy_gd_refuse_call(&call, "physics answered no rays. When it runs on a separate thread, make this call from "
                                     "_physics_process, or use baked rays");
    }
    if (status != WARY_OK) {
        wy_gd_print_problem(method->name, *call.problem ? call.problem : wary_world_error(call.world));
        wy_gd_answer(&call, wy_gd_empty(type_of(letter)));
    } else if (wy_gd_type(&call.result) == GD_TYPE(NIL)) {
        call.result = letter == 'b' ? wy_gd_bool(true) : wy_gd_empty(type_of(letter));
    }
    wy_gd_end_call(&call);
    *(Variant *)result = call.result;
}

static GDExtensionObjectPtr create(void *userdata, GDExtensionBool notify) {
    (void)userdata;
    return wy_gd_construct(CLASS_NAME, "RefCounted", wy_gd_must_allocate(sizeof(Native)), notify);
}

static void destroy(void *userdata, GDExtensionClassInstancePtr instance) {
    (void)userdata;
    Native *native = instance;
    for (uint32_t slot = 0; slot < CHECKPOINT_SLOTS; slot++) {
        wary_checkpoint_destroy(native->checkpoints[slot]);
    }
    wary_world_destroy(native->world);
    wary_pool_destroy(native->pool);
    wy_gd_free_functions(native);
    wy_gd_drop(native->nodes);
    free(native);
}

static GDExtensionPropertyInfo describe(char letter) {
    static GodotText empty; // all zeros is an empty String, and an empty StringName
    return (GDExtensionPropertyInfo){.type = type_of(letter),
                                     .name = &empty,
                                     .class_name = &empty,
                                     .hint_string = &empty,
                                     .usage = USAGE_DEFAULT | (letter == 'v' ? USAGE_NIL_IS_VARIANT : 0)};
}

// Godot passes a variadic method its arguments as Variants only, so one way in serves every method.
static void register_methods(void *library, const GodotText *class_name, const Method *methods, uint32_t flags) {
    for (const Method *method = methods; method->name; method++) {
        GDExtensionPropertyInfo result = describe(method->signature[0]);
        GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
        GDExtensionClassMethodArgumentMetadata metadata[MAX_PARAMETERS] = {0};
        uint32_t count = 0;
        for (const char *letter = parameters_of(method); *letter; letter++) {
            parameters[count++] = describe(*letter);
        }
        GodotText name = wy_gd_string_name(method->name);
        GDExtensionClassMethodInfo info = {.name = &name,
                                           .method_userdata = (void *)method,
                                           .call_func = dispatch,
                                           .method_flags = flags | GDEXTENSION_METHOD_FLAG_VARARG,
                                           .has_return_value = true,
                                           .return_value_info = &result,
                                           .argument_count = count,
                                           .arguments_info = parameters,
                                           .arguments_metadata = metadata};
        wy_gd.classdb_register_extension_class_method(library, class_name, &info);
        wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    }
}

static void register_native(void *library) {
    wy_gd_find_transform_methods();
    GodotText parent = wy_gd_string_name("RefCounted");
    GodotText name = wy_gd_string_name(CLASS_NAME);
    GDExtensionClassCreationInfo4 info = {
        .is_exposed = true, .create_instance_func = create, .free_instance_func = destroy};
    wy_gd.classdb_register_extension_class4(library, &name, &parent, &info);
    const Method *const lists[] = {wy_gd_world_methods,      wy_gd_actor_methods,     wy_gd_mind_methods,
                                   wy_gd_blackboard_methods, wy_gd_level_methods,     wy_gd_light_methods,
                                   wy_gd_ground_methods,     wy_gd_plan_methods,      wy_gd_explain_methods,
                                   wy_gd_function_methods,   wy_gd_recording_methods, NULL};
    for (uint32_t i = 0; lists[i]; i++) {
        register_methods(library, &name, lists[i], GDEXTENSION_METHOD_FLAG_NORMAL);
    }
    register_methods(library, &name, wy_gd_asset_methods, GDEXTENSION_METHOD_FLAG_STATIC);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), parent);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
}

static void initialize(void *library, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        register_native(library);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        wy_gd_add_editor_plugin(library);
    }
}

static void deinitialize(void *library, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        GodotText name = wy_gd_string_name(CLASS_NAME);
        wy_gd.classdb_unregister_extension_class(library, &name);
        wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        wy_gd_remove_editor_plugin(library);
    }
}

EXPORTED GDExtensionBool wary_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                         GDExtensionInitialization *initialization);

GDExtensionBool wary_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                                                  .userdata = library,
                                                  .initialize = initialize,
                                                  .deinitialize = deinitialize};
    return wy_gd_connect(find);
}
