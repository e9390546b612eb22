#include "editor.h"

static const char CLASS_NAME[] = "WaryEditorPlugin";

// As wy_gd_invoke(), but it drops `self` too.
static Variant then(Variant self, const char *method, Variant *arguments, uint32_t count) {
    Variant result = wy_gd_invoke(&self, method, arguments, count, NULL);
    wy_gd_drop(self);
    return result;
}

// The library is in the addon's bin/, wherever the project keeps the addon.
static Variant load_script(GDExtensionClassLibraryPtr library) {
    Variant bin = then(wy_gd_library_path(library), "get_base_dir", NULL, 0);
    Variant addon = then(bin, "get_base_dir", NULL, 0);
    Variant path = then(addon, "path_join", (Variant[]){wy_gd_string("editor/plugin.gd")}, 1);
    GodotText name = wy_gd_string_name("ResourceLoader");
    Variant loader = wy_gd_object(wy_gd.global_get_singleton(&name));
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    return then(loader, "load", &path, 1);
}

// The plugin has no data of its own, but Godot wants an instance that is not null.
static GDExtensionObjectPtr create(void *library, GDExtensionBool notify) {
    GDExtensionObjectPtr plugin = wy_gd_construct(CLASS_NAME, "EditorPlugin", library, notify);
    wy_gd_drop(then(wy_gd_object(plugin), "set_script", (Variant[]){load_script(library)}, 1));
    return plugin;
}

static void destroy(void *library, GDExtensionClassInstancePtr instance) {
    (void)library;
    (void)instance;
}

void wy_gd_add_editor_plugin(GDExtensionClassLibraryPtr library) {
    GodotText parent = wy_gd_string_name("EditorPlugin");
    GodotText name = wy_gd_string_name(CLASS_NAME);
    GDExtensionClassCreationInfo4 info = {
        .create_instance_func = create, .free_instance_func = destroy, .class_userdata = library};
    wy_gd.classdb_register_extension_class4(library, &name, &parent, &info);
    wy_gd.editor_add_plugin(&name);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), parent);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
}

void wy_gd_remove_editor_plugin(GDExtensionClassLibraryPtr library) {
    GodotText name = wy_gd_string_name(CLASS_NAME);
    wy_gd.editor_remove_plugin(&name);
    wy_gd.classdb_unregister_extension_class(library, &name);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
}
