#include "replay/ring.h"

// Chunks are never moved, so no step pays for copying the ring.
enum { CHUNK_BYTES = 1 << 16 };

// Steps reuse the chunks that have been dropped, since fresh memory costs a page fault every few steps.
static Chunk *new_chunk(const Allocator *allocator, Ring *ring, BlockKind kind, uint64_t length) {
    while (kind == BLOCK_STEP && ring->spare) {
        Chunk *spare = ring->spare;
        ring->spare = spare->next;
        if (spare->capacity >= length) {
            return spare;
        }
        wy_free(allocator, spare);
    }
    // Room for a few, so that the end of a chunk wastes little.
    uint64_t capacity = kind == BLOCK_STEP ? CHUNK_BYTES + 8 * length : length;
    Chunk *chunk = wy_allocate(allocator, sizeof *chunk + capacity);
    if (chunk) {
        chunk->capacity = capacity;
    }
    return chunk;
}

bool wy_ring_add(const Allocator *allocator, Ring *ring, const Packer *block, const wary_recording_status *so_far) {
    BlockKind kind = (BlockKind)block->bytes[0];
    Chunk *chunk = ring->last;
    if (kind != BLOCK_STEP || chunk->capacity - chunk->length < block->length) {
        chunk = new_chunk(allocator, ring, kind, block->length);
        if (!chunk) {
            return false;
        }
        *chunk = (Chunk){NULL, kind, 0, chunk->capacity, so_far->steps, so_far->seconds};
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

static void free_chunks(const Allocator *allocator, Chunk *chunk) {
    while (chunk) {
        Chunk *next = chunk->next;
        wy_free(allocator, chunk);
        chunk = next;
    }
}

// Spares that were not needed since the last time go too, so the ring shrinks when the game does.
static void drop_until(const Allocator *allocator, Ring *ring, const Chunk *kept) {
    free_chunks(allocator, ring->spare);
    ring->spare = NULL;
    while (ring->first != kept) {
        Chunk *dropped = ring->first;
        ring->first = dropped->next;
        ring->bytes -= dropped->length;
        if (dropped->first_kind == BLOCK_STEP) {
            dropped->next = ring->spare;
            ring->spare = dropped;
        } else {
            wy_free(allocator, dropped);
        }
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
    free_chunks(allocator, ring->first);
    free_chunks(allocator, ring->spare);
    *ring = (Ring){0};
}
