// libyaml's events, made into nodes. Limits are enforced as the events arrive, so a hostile file is refused early.
#ifndef WY_FILE_PARSE_H
#define WY_FILE_PARSE_H

#include "file/loader.h"

const Node *wy_parse(Loader *loader, uint16_t source, const Bytes *text);

#endif
