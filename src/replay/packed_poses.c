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

// The errors of some of a pose's numbers, and how many bytes each takes.
typedef struct Errors {
    uint32_t values[POSE_NUMBERS], lengths[POSE_NUMBERS];
} Errors;

// These two return or leave nothing that needs a branch, so that compilers can do several numbers at a time.

// Returns 0 if the float is exact. A valid pose has nothing too large for one.
WY_INLINE uint64_t narrow(const double *numbers, float *floats, uint32_t i) {
    floats[i] = (float)numbers[i];
    return wy_double_bits(floats[i]) ^ wy_double_bits(numbers[i]);
}

WY_INLINE void predict(PoseTrend *trend, uint32_t i, float number, Errors *errors) {
    uint32_t bits = wy_float_bits(number);
    uint32_t change = bits - trend->bits[i];
    uint32_t error = change - trend->changes[i];
    trend->bits[i] = bits;
    trend->changes[i] = change;
    uint32_t folded = error << 1 ^ (0 - (error >> 31)); // small either side of 0
    errors->values[i] = folded;
    errors->lengths[i] = 4U - (folded == 0) - (folded >> 8 == 0) - (folded >> 16 == 0) - (folded >> 24 == 0);
}

// The usual pose, as a whole: eight numbers at once, and the last. False, and nothing is changed, unless all are
// floats.
WY_INLINE bool predict_all(PoseTrend *trend, const double *numbers, Errors *errors) {
    enum { LAST = POSE_NUMBERS - 1 };
    float floats[POSE_NUMBERS];
    uint64_t lost = narrow(numbers, floats, LAST);
    WY_ROLLED
    for (uint32_t i = 0; i < LAST; i++) {
        lost |= narrow(numbers, floats, i);
    }
    if (lost) {
        return false;
    }
    WY_ROLLED
    for (uint32_t i = 0; i < LAST; i++) {
        predict(trend, i, floats[i], errors);
    }
    predict(trend, LAST, floats[LAST], errors);
    return true;
}

// Writes three errors, and returns their code. Each store is of 4 bytes, so that nothing branches on a length.
WY_INLINE uint32_t pack_errors(unsigned char **out, const Errors *errors, uint32_t first) {
    WY_UNROLLED
    for (uint32_t i = first; i < first + 3; i++) {
        wy_store_u32(*out, errors->values[i]);
        *out += errors->lengths[i];
    }
    return errors->lengths[first] + 5 * errors->lengths[first + 1] + 25 * errors->lengths[first + 2];
}

WY_INLINE void pack_doubles(unsigned char **out, PoseTrend *trend, uint32_t first, const double *vector) {
    unsigned char *mask = (*out)++;
    uint32_t changed = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint64_t bits = wy_double_bits(vector[axis]);
        uint32_t low = (uint32_t)bits, high = (uint32_t)(bits >> 32);
        uint32_t differs = ((low ^ trend->bits[first + axis]) | (high ^ trend->changes[first + axis])) != 0;
        trend->bits[first + axis] = low;
        trend->changes[first + axis] = high;
        wy_store_u64(*out, bits);
        *out += (size_t)8 * differs;
        changed |= differs << axis;
    }
    *mask = (unsigned char)changed;
}

// Returns its code.
WY_INLINE uint32_t pack_vector(unsigned char **out, PoseTrend *trend, uint32_t first, const double *vector) {
    float floats[3];
    if (!vector) {
        return CODE_LEFT_OUT;
    }
    if (narrow(vector, floats, 0) | narrow(vector, floats, 1) | narrow(vector, floats, 2)) {
        pack_doubles(out, trend, first, vector);
        return CODE_DOUBLES;
    }
    Errors errors;
    WY_UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        predict(trend, first + axis, floats[axis], &errors);
    }
    return pack_errors(out, &errors, first);
}

// `latest` is the history's. Where all three vectors are given and lie together, `numbers` is the first, else NULL.
// Returns the end.
WY_INLINE unsigned char *pack_pose(unsigned char *out, PoseTrend *by_slot, uint32_t *latest, PoseParts parts,
                                   const double *numbers) {
    unsigned char *codes = out;
    out += 3;
    uint32_t flag = 0;
    if (WY_RARELY(by_slot[*latest].follower != parts.actor)) {
        by_slot[*latest].follower = parts.actor;
        wy_store_u64(out, parts.actor);
        out += 8;
        flag = NEW_ACTOR;
    }
    *latest = wy_id_slot(parts.actor) + 1;
    PoseTrend *trend = &by_slot[*latest];
    Errors errors;
    bool is_all_floats = numbers && predict_all(trend, numbers, &errors);
    WY_UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t code =
            is_all_floats ? pack_errors(&out, &errors, 3 * i) : pack_vector(&out, trend, 3 * i, parts.vectors[i]);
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
        PoseParts parts = {pose->actor, {pose->position, pose->facing, pose->velocity}};
        out = pack_pose(out, by_slot, &latest, parts,
                        (const double *)((const char *)pose + offsetof(wary_pose, position)));
    }
    history->latest = latest;
    packer->length = (uint64_t)(out - packer->bytes);
}

void wy_pack_pose_parts(Packer *packer, PoseHistory *history, uint32_t slots, const PoseParts *parts) {
    unsigned char *out = room_for_poses(packer, history, slots, 1);
    if (out) {
        packer->length =
            (uint64_t)(pack_pose(out, history->by_slot.items, &history->latest, *parts, NULL) - packer->bytes);
    }
}

static double unpack_float(Unpacker *unpacker, PoseTrend *trend, uint32_t number, uint32_t length) {
    const unsigned char *bytes = wy_unpack_bytes(unpacker, length);
    uint32_t folded = 0;
    for (uint32_t i = 0; bytes && i < length; i++) {
        folded |= (uint32_t)bytes[i] << 8 * i;
    }
    trend->changes[number] += folded >> 1 ^ (0 - (folded & 1));
    trend->bits[number] += trend->changes[number];
    return wy_float_of(trend->bits[number]);
}

static const double *unpack_vector(Unpacker *unpacker, PoseTrend *trend, uint32_t first, uint32_t code,
                                   double vector[3]) {
    if (code == CODE_LEFT_OUT || !wy_unpack_expect(unpacker, code <= CODE_DOUBLES, "pose")) {
        return NULL;
    }
    uint64_t changed = code == CODE_DOUBLES ? wy_unpack_count(unpacker, 7) : 0;
    for (uint32_t axis = 0, lengths = code; axis < 3; axis++, lengths /= 5) {
        uint32_t number = first + axis;
        if (changed >> axis & 1) {
            trend->bits[number] = wy_unpack_u32(unpacker);
            trend->changes[number] = wy_unpack_u32(unpacker);
        }
        vector[axis] = code == CODE_DOUBLES ? wy_double_of(trend->bits[number] | (uint64_t)trend->changes[number] << 32)
                                            : unpack_float(unpacker, trend, number, lengths % 5);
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
    parts.vectors[0] = unpack_vector(unpacker, trend, 0, codes[0] & ~(uint32_t)NEW_ACTOR, pose->position);
    parts.vectors[1] = unpack_vector(unpacker, trend, 3, codes[1], pose->facing);
    parts.vectors[2] = unpack_vector(unpacker, trend, 6, codes[2], pose->velocity);
    return parts;
}
