// Starts the addon's editor/plugin.gd in the editor, so that nobody has a plugin to enable.
#ifndef WY_EDITOR_H
#define WY_EDITOR_H

#include "godot.h"

void wy_gd_add_editor_plugin(GDExtensionClassLibraryPtr library);
void wy_gd_remove_editor_plugin(GDExtensionClassLibraryPtr library);

#endif
