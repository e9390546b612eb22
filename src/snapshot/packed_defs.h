// A def as bytes: each field that is not at its default, with its type and name. So a later release reads it whatever
// fields it has added, on any platform.
#ifndef WY_PACKED_DEFS_H
#define WY_PACKED_DEFS_H

#include "profile/functions.h"
#include "snapshot/packing.h"

// For a profile, a def inside one, or one that a command takes but a mesh's. It is valid, but may be of an older size.
void wy_pack_def(Packer *packer, const Names *names, int32_t kind, const void *def);

typedef struct DefReader {
    Unpacker *unpacker;
    Registry *registry; // takes the names
    Blocks *blocks;     // takes the defs' memory; their texts stay in the bytes that are read
    // If it is not NULL, each id goes through this.
    wary_id (*translate)(const void *context, wary_id id);
    const void *context;
} DefReader;

// Its values are not checked. NULL after a fault.
void *wy_unpack_def(const DefReader *reader, int32_t kind);

// A handle, by its text; and an id, translated.
void wy_pack_name(Packer *packer, const Names *names, wary_name name);
wary_name wy_unpack_name(const DefReader *reader);
wary_id wy_unpack_translated_id(const DefReader *reader);

// Zeroed memory among the reader's blocks. NULL after a fault.
void *wy_unpack_space(const DefReader *reader, uint64_t bytes);

#endif
