// Text as people save it, made into the UTF-8 that libyaml reads.
#ifndef WY_FILE_ENCODING_H
#define WY_FILE_ENCODING_H

#include "file/loader.h"

// Turns text as it was saved into UTF-8 that libyaml reads, keeping every line and column. It ends in a 0 byte.
bool wy_clean_text(Loader *loader, uint16_t source, Bytes *text);

#endif
