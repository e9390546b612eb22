// Writing a save: its header, the axes, the profiles, the state and a checksum.
#include "snapshot/codec.h"

uint64_t wy_write_save(const wary_world *world, unsigned char *bytes, uint64_t length) {
    const Scene *scene = &world->scene;
    Codec codec = {.mode = CODEC_WRITE, .version = WARY_SAVE_VERSION, .world = world, .out = bytes};
    for (size_t i = 0; i < MAGIC_BYTES; i++) {
        wy_code_word(&codec, (unsigned char)SAVE_MAGIC[i], 1);
    }
    wy_code_word(&codec, WARY_SAVE_VERSION, 4);
    wy_code_word(&codec, length, 8);
    wy_code_word(&codec, wy_saved_axes(world), 1);
    wy_code_word(&codec, scene->profiles.count, 4);
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        SavedProfile saved = {0};
        if (slot->profile) {
            saved = (SavedProfile){.name = slot->profile->name,
                                   .next_ordinal = slot->next_ordinal,
                                   .fingerprint = slot->profile->fingerprint,
                                   .layout = wy_layout_of(slot->profile),
                                   .def = slot->profile->def.in_saves && slot->next_ordinal > 0 ? &slot->profile->def
                                                                                                : NULL};
        }
        wy_code_profile(&codec, &saved);
    }
    wy_code_state(&codec, (State *)&world->state, (LevelState *)wy_level_state(scene->level));
    wy_code_word(&codec, bytes ? wy_hash_bytes(0, bytes, (size_t)codec.position) : 0, CHECKSUM_BYTES);
    return codec.position;
}

wary_status wary_save(const wary_world *world, void *bytes, uint64_t capacity, uint64_t *length) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_need(world, length, "length"));
    WY_TRY(wy_check_delivered(world));
    *length = wy_write_save(world, NULL, 0);
    if (bytes && capacity < *length) {
        return WY_REFUSE(world, WARY_LIMIT, "the save takes %llu bytes, but capacity is %llu",
                         (unsigned long long)*length, (unsigned long long)capacity);
    }
    if (bytes) {
        wy_write_save(world, bytes, *length);
    }
    return WARY_OK;
}
