#include "replay/packed_poses.h"

#include "base/ids.h"

// A vector's code is the lengths of its three errors in base 5, or one of these. The first code also has NEW_ACTOR.
enum {
    CODE_DOUBLES = 125, // a byte with a bit for each component that changed, and those
    CODE_LEFT_OUT = 126,
    NEW_ACTOR = 128
};

enum { MOST_POSE_BYTES = 3 + 8 + 3 * (1 + 3 * 8) };

static bool cover_slots(const Allocator *allocator, PoseHistory *history, uint32_t slots) {
    if (!WY_RESERVE(allocator, history->by_slot, slots + 1)) {
        return false;
    }
    while (history->by_slot.count <= slots) {
        history->by_slot.items[history->by_slot.count++] = (PoseTrend){0};
    }
    return true;
}

// Always stores 4 bytes, so that nothing branches on the length that it returns.
WY_INLINE uint32_t pack_float(unsigned char **out, Trend *trend, float number) {
    uint32_t bits = wy_float_bits(number);
    uint32_t change = bits - trend->bits;
    uint32_t error = change - trend->change;
    *trend = (Trend){bits, change};
    uint32_t folded = error << 1 ^ (0 - (error >> 31)); // small either side of 0
    uint32_t length = (uint32_t)(folded > 0) + (folded > 0xff) + (folded > 0xffff) + (folded > 0xffffff);
    wy_store_u32(*out, folded);
    *out += length;
    return length;
}

WY_INLINE void pack_doubles(unsigned char **out, Trend trends[3], const double *vector) {
    unsigned char *changes = (*out)++;
    uint32_t changed = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint64_t bits = wy_double_bits(vector[axis]);
        Trend now = {(uint32_t)bits, (uint32_t)(bits >> 32)};
        uint32_t differs = ((now.bits ^ trends[axis].bits) | (now.change ^ trends[axis].change)) != 0;
        trends[axis] = now;
        wy_store_u32(*out, now.bits);
        wy_store_u32(*out + 4, now.change);
        *out += (size_t)8 * differs;
        changed |= differs << axis;
    }
    *changes = (unsigned char)changed;
}

// Returns its code. A valid pose has nothing too large for a float.
WY_INLINE uint32_t pack_vector(unsigned char **out, Trend trends[3], const double *vector) {
    float x = (float)vector[0], y = (float)vector[1], z = (float)vector[2];
    if (((double)x != vector[0]) | ((double)y != vector[1]) | ((double)z != vector[2])) {
        pack_doubles(out, trends, vector);
        return CODE_DOUBLES;
    }
    uint32_t code = pack_float(out, &trends[0], x);
    code += 5 * pack_float(out, &trends[1], y);
    return code + 25 * pack_float(out, &trends[2], z);
}

// `latest` is the history's. Returns the end.
WY_INLINE unsigned char *pack_pose(unsigned char *out, PoseTrend *by_slot, uint32_t *latest, PoseParts parts) {
    unsigned char *codes = out;
    out += 3;
    uint32_t flag = 0;
    if (WY_RARELY(by_slot[*latest].follower != parts.actor)) {
        by_slot[*latest].follower = parts.actor;
        wy_store_u32(out, (uint32_t)parts.actor);
        wy_store_u32(out + 4, (uint32_t)(parts.actor >> 32));
        out += 8;
        flag = NEW_ACTOR;
    }
    *latest = wy_id_slot(parts.actor) + 1;
    PoseTrend *trend = &by_slot[*latest];
    WY_UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t code = parts.vectors[i] ? pack_vector(&out, trend->vectors[i], parts.vectors[i]) : CODE_LEFT_OUT;
        codes[i] = (unsigned char)(i == 0 ? code | flag : code);
    }
    return out;
}

static unsigned char *room_for_poses(Packer *packer, PoseHistory *history, uint32_t slots, uint32_t count) {
    packer->out_of_memory |= !cover_slots(packer->allocator, history, slots);
    return packer->out_of_memory ? NULL : wy_packer_room(packer, (uint64_t)count * MOST_POSE_BYTES);
}

void wy_pack_poses(Packer *packer, PoseHistory *history, uint32_t slots, const wary_pose *poses, uint32_t stride,
                   uint32_t count) {
    unsigned char *out = count > 0 ? room_for_poses(packer, history, slots, count) : NULL;
    if (!out) {
        return;
    }
    // Copies, which the stores of bytes cannot alias.
    PoseTrend *by_slot = history->by_slot.items;
    uint32_t latest = history->latest;
    for (uint32_t i = 0; i < count; i++) {
        const wary_pose *pose = (const wary_pose *)((const char *)poses + (size_t)i * stride);
        out =
            pack_pose(out, by_slot, &latest, (PoseParts){pose->actor, {pose->position, pose->facing, pose->velocity}});
    }
    history->latest = latest;
    packer->length = (uint64_t)(out - packer->bytes);
}

void wy_pack_pose_parts(Packer *packer, PoseHistory *history, uint32_t slots, const PoseParts *parts) {
    unsigned char *out = room_for_poses(packer, history, slots, 1);
    if (out) {
        packer->length = (uint64_t)(pack_pose(out, history->by_slot.items, &history->latest, *parts) - packer->bytes);
    }
}

static double unpack_float(Unpacker *unpacker, Trend *trend, uint32_t length) {
    const unsigned char *bytes = wy_unpack_bytes(unpacker, length);
    uint32_t folded = 0;
    for (uint32_t i = 0; bytes && i < length; i++) {
        folded |= (uint32_t)bytes[i] << 8 * i;
    }
    trend->change += folded >> 1 ^ (0 - (folded & 1));
    trend->bits += trend->change;
    return wy_float_of(trend->bits);
}

static const double *unpack_vector(Unpacker *unpacker, Trend trends[3], uint32_t code, double vector[3]) {
    if (code == CODE_LEFT_OUT || !wy_unpack_expect(unpacker, code <= CODE_DOUBLES, "pose")) {
        return NULL;
    }
    uint64_t changed = code == CODE_DOUBLES ? wy_unpack_count(unpacker, 7) : 0;
    for (uint32_t axis = 0, lengths = code; axis < 3; axis++, lengths /= 5) {
        Trend *trend = &trends[axis];
        if (changed >> axis & 1) {
            trend->bits = wy_unpack_u32(unpacker);
            trend->change = wy_unpack_u32(unpacker);
        }
        vector[axis] = code == CODE_DOUBLES ? wy_double_of(trend->bits | (uint64_t)trend->change << 32)
                                            : unpack_float(unpacker, trend, lengths % 5);
    }
    return vector;
}

PoseParts wy_unpack_pose(Unpacker *unpacker, const Allocator *allocator, PoseHistory *history, uint32_t slots,
                         wary_pose *pose) {
    const unsigned char *codes = wy_unpack_bytes(unpacker, 3);
    if (!codes || !wy_unpack_fits(unpacker, cover_slots(allocator, history, slots))) {
        return (PoseParts){0};
    }
    wary_id *follower = &history->by_slot.items[history->latest].follower;
    pose->actor = *follower = codes[0] & NEW_ACTOR ? wy_unpack_u64(unpacker) : *follower;
    if (!wy_unpack_expect(unpacker, wy_id_slot(pose->actor) < slots, "actor")) {
        return (PoseParts){0};
    }
    history->latest = wy_id_slot(pose->actor) + 1;
    PoseTrend *trend = &history->by_slot.items[history->latest];
    PoseParts parts = {.actor = pose->actor};
    parts.vectors[0] = unpack_vector(unpacker, trend->vectors[0], codes[0] & ~(uint32_t)NEW_ACTOR, pose->position);
    parts.vectors[1] = unpack_vector(unpacker, trend->vectors[1], codes[1], pose->facing);
    parts.vectors[2] = unpack_vector(unpacker, trend->vectors[2], codes[2], pose->velocity);
    return parts;
}
