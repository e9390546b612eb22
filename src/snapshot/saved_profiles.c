// What a save holds of a profile: the names of its parts, and if it is `in_saves`, its whole def.
#include "snapshot/codec.h"
#include "snapshot/packed_defs.h"

static void write_def(Codec *codec, const wary_profile_def *def) {
    Packer packer = {.bytes = codec->out, .length = codec->position, .capacity = codec->out ? UINT64_MAX : 0};
    wy_pack_def(&packer, &codec->world->scene.registry.names, WARY_DEF_PROFILE, def);
    codec->position = packer.length;
}

// Its values are checked when the profile is created.
static const wary_profile_def *read_def(Codec *codec) {
    Unpacker unpacker = {.next = codec->in + codec->position, .end = codec->in + codec->length};
    const wary_profile_def *def = wy_unpack_def(
        &(DefReader){.unpacker = &unpacker, .registry = codec->registry, .blocks = &codec->blocks}, WARY_DEF_PROFILE);
    codec->position = (uint64_t)(unpacker.next - codec->in);
    wy_codec_fits(codec, !unpacker.out_of_memory);
    wy_codec_expect(codec, def != NULL, "profile field");
    return def;
}

void wy_code_profile(Codec *codec, SavedProfile *profile) {
    Layout *layout = &profile->layout;
    profile->name = wy_code_name(codec, profile->name);
    profile->next_ordinal = (uint32_t)wy_code_word(codec, profile->next_ordinal, 4);
    profile->fingerprint = wy_code_word(codec, profile->fingerprint, 8);
    layout->two_stage = (uint32_t)wy_code_word(codec, layout->two_stage, 1);
    layout->sense_count = wy_code_count(codec, layout->sense_count, WARY_MAX_SENSES, 3);
    for (uint32_t s = 0; s < layout->sense_count; s++) {
        layout->senses[s] = wy_code_name(codec, layout->senses[s]);
        layout->sense_types[s] = (uint32_t)wy_code_word(codec, layout->sense_types[s], 1);
    }
    layout->selector_count = wy_code_count(codec, layout->selector_count, WARY_MAX_SELECTORS, 2);
    for (uint32_t i = 0; i < layout->selector_count; i++) {
        layout->selectors[i] = wy_code_name(codec, layout->selectors[i]);
    }
    bool is_held = codec->version > 1 && wy_code_word(codec, profile->def != NULL, 1);
    if (is_held && codec->mode == CODEC_READ) {
        profile->def = read_def(codec);
    } else if (profile->def) {
        write_def(codec, profile->def);
    }
}
