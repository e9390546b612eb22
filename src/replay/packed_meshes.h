// A mesh as a block of its own: its id, name, fingerprint and count, and then the triangles that the level kept of it,
// in metres. No id is used for two meshes, so a recording holds each once, however many keyframes have it.
#ifndef WY_PACKED_MESHES_H
#define WY_PACKED_MESHES_H

#include "replay/format.h"

// The whole block. Measuring it does not visit the triangles.
void wy_pack_mesh(Packer *packer, const wary_world *world, wary_id mesh);

// Creates the mesh of a block's payload, which is past its id; 0 after a fault. The world's listener hears of it.
wary_id wy_unpack_mesh(Unpacker *payload, wary_world *world);

#endif
