// The file, its includes and the presets: each is read once, and its assets added after those of its includes.
#ifndef WY_FILE_SOURCES_H
#define WY_FILE_SOURCES_H

#include "file/loader.h"

// Reads the file and its includes, and adds their assets.
bool wy_load_sources(Loader *loader);
bool wy_load_presets(Loader *loader);

// The files of presets/, embedded by the build. The list ends with NULL.
extern const unsigned char *const wy_preset_texts[];

#endif
