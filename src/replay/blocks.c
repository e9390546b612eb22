// The frame round each part of a recording.
#include "base/digest.h"
#include "replay/format.h"

enum { CHECKED_HEADER_BYTES = BLOCK_HEADER_BYTES - 4 };

static uint32_t checksum(const unsigned char *bytes, uint64_t length) {
    Digest digest = wy_digest_begin(DIGEST_WALKED);
    wy_digest_word(&digest, length);
    for (; length >= 8; bytes += 8, length -= 8) {
        wy_digest_word(&digest, wy_load_u64(bytes));
    }
    unsigned char rest[8] = {0};
    memcpy(rest, bytes, (size_t)length);
    wy_digest_word(&digest, wy_load_u64(rest));
    return (uint32_t)wy_digest_end(&digest);
}

uint64_t wy_begin_block(Packer *packer) {
    uint64_t start = packer->length;
    wy_pack_bytes(packer, (unsigned char[BLOCK_HEADER_BYTES]){0}, BLOCK_HEADER_BYTES);
    return start;
}

bool wy_end_block(Packer *packer, uint64_t start, BlockKind kind) {
    if (packer->out_of_memory) {
        return true;
    }
    uint64_t length = packer->length - start - BLOCK_HEADER_BYTES;
    if (packer->length <= packer->capacity && length <= UINT32_MAX) {
        unsigned char *header = packer->bytes + start;
        header[0] = (unsigned char)kind;
        wy_store_u32(header + 1, (uint32_t)length);
        wy_store_u32(header + 5, checksum(header + BLOCK_HEADER_BYTES, length));
        wy_store_u32(header + CHECKED_HEADER_BYTES, checksum(header, CHECKED_HEADER_BYTES));
    }
    return length <= UINT32_MAX;
}

Block wy_check_block(const unsigned char *start, const unsigned char *zeros, const unsigned char *end) {
    if (end - start < BLOCK_HEADER_BYTES) {
        return (Block){.state = BLOCK_CUT};
    }
    const unsigned char *payload = start + BLOCK_HEADER_BYTES;
    if (wy_load_u32(start + CHECKED_HEADER_BYTES) != checksum(start, CHECKED_HEADER_BYTES)) {
        return (Block){.state = payload > zeros ? BLOCK_CUT : BLOCK_CORRUPT};
    }
    uint32_t length = wy_load_u32(start + 1);
    if (length > (uint64_t)(end - payload)) {
        return (Block){.state = BLOCK_CUT};
    }
    if (wy_load_u32(start + 5) != checksum(payload, length)) {
        return (Block){.state = payload + length > zeros ? BLOCK_CUT : BLOCK_CORRUPT};
    }
    return (Block){BLOCK_SOUND, start[0], {.next = payload, .end = payload + length}};
}

int32_t wary_is_recording(const void *bytes, uint64_t length) {
    return bytes && length >= RECORDING_MAGIC_BYTES && memcmp(bytes, RECORDING_MAGIC, RECORDING_MAGIC_BYTES) == 0;
}
