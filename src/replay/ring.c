#include "replay/ring.h"

// Chunks are never moved, so no step pays for copying the ring.
enum { CHUNK_BYTES = 1 << 16 };

bool wy_ring_add(const Allocator *allocator, Ring *ring, const Packer *block, const wary_recording_status *so_far) {
    BlockKind kind = (BlockKind)block->bytes[0];
    Chunk *chunk = ring->last;
    if (kind != BLOCK_STEP || chunk->capacity - chunk->length < block->length) {
        // Room for a few, so that the end of a chunk wastes little.
        uint64_t capacity = kind == BLOCK_STEP ? CHUNK_BYTES + 8 * block->length : block->length;
        chunk = wy_allocate(allocator, sizeof *chunk + capacity);
        if (!chunk) {
            return false;
        }
        *chunk = (Chunk){NULL, kind, 0, capacity, so_far->steps, so_far->seconds};
        if (kind == BLOCK_KEYFRAME && ring->first && !ring->second_keyframe) {
            ring->second_keyframe = chunk;
        }
        *(ring->last ? &ring->last->next : &ring->first) = chunk;
        ring->last = chunk;
    }
    memcpy(chunk->bytes + chunk->length, block->bytes, (size_t)block->length);
    chunk->length += block->length;
    ring->bytes += block->length;
    return true;
}

static void drop_until(const Allocator *allocator, Ring *ring, const Chunk *kept) {
    while (ring->first != kept) {
        Chunk *dropped = ring->first;
        ring->first = dropped->next;
        ring->bytes -= dropped->length;
        wy_free(allocator, dropped);
    }
}

void wy_ring_keep_from(const Allocator *allocator, Ring *ring, double seconds) {
    while (ring->second_keyframe && ring->second_keyframe->earlier_seconds <= seconds) {
        drop_until(allocator, ring, ring->second_keyframe);
        const Chunk *next = ring->second_keyframe->next;
        while (next && next->first_kind != BLOCK_KEYFRAME) {
            next = next->next;
        }
        ring->second_keyframe = next;
    }
}

static void pack_chunks(Packer *packer, const Ring *ring, bool meshes) {
    for (const Chunk *chunk = ring->first; chunk; chunk = chunk->next) {
        if ((chunk->first_kind == BLOCK_MESH) == meshes) {
            wy_pack_bytes(packer, chunk->bytes, chunk->length);
        }
    }
}

void wy_pack_ring(Packer *packer, const Ring *ring) {
    if (!packer->bytes) {
        packer->length += ring->bytes;
        return;
    }
    pack_chunks(packer, ring, true);
    pack_chunks(packer, ring, false);
}

void wy_ring_free(const Allocator *allocator, Ring *ring) {
    drop_until(allocator, ring, NULL);
    *ring = (Ring){0};
}
