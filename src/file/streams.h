// Reading and writing through the C library's files, which a build may leave out.
#ifndef WY_FILE_STREAMS_H
#define WY_FILE_STREAMS_H

#include "wary/file.h"

// A wary_read_fn.
void wy_read_stdio(void *context, const char *path, wary_reply *reply);

#endif
