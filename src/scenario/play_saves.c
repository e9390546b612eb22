#include "scenario/play_saves.h"

#include "base/maths.h"
#include "scenario/play_names.h"
#include "scenario/play_script.h"

enum { PART_WORDS = 6, PLACING_WORDS = 4, WORD = 8 };

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void put_word(unsigned char **at, uint64_t word) {
    for (int i = 0; i < WORD; i++) {
        *(*at)++ = (unsigned char)(word >> 8 * i);
    }
}

static uint64_t take_word(const unsigned char **at) {
    uint64_t word = 0;
    for (int i = 0; i < WORD; i++) {
        word |= (uint64_t) * (*at)++ << 8 * i;
    }
    return word;
}

static void put_numbers(unsigned char **at, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        put_word(at, bits_of(numbers[i]));
    }
}

static void take_numbers(const unsigned char **at, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        memcpy(&numbers[i], &(uint64_t){take_word(at)}, sizeof *numbers);
    }
}

static size_t own_length(const wary_player *player) {
    return (size_t)WORD *
           (3 + PART_WORDS * player->scenario->cast.count + PLACING_WORDS * player->scenario->shapes.count);
}

// What must be the same for a save to fit. Profiles and positions may have been edited since.
static uint64_t mark_of(const wary_player *player) {
    const Scenario *scenario = player->scenario;
    uint64_t mark = wy_hash(bits_of(player->def.rate), scenario->shapes.count);
    for (uint32_t i = 0; i < scenario->cast.count; i++) {
        mark = wy_hash_bytes(mark, scenario->cast.items[i].name, strlen(scenario->cast.items[i].name));
    }
    for (uint32_t i = 0; i < scenario->paths.count; i++) {
        mark = wy_hash(mark, scenario->paths.items[i]->point_count);
    }
    return mark;
}

static void write_own(const wary_player *player, unsigned char *bytes) {
    unsigned char *at = bytes;
    put_word(&at, mark_of(player));
    put_word(&at, player->step);
    for (const Part *part = player->parts; part < player->parts + player->scenario->cast.count; part++) {
        put_word(&at, (uint64_t)part->path << 32 | part->first);
        put_word(&at, part->id);
        put_numbers(&at, &part->set_out_at, 1);
        put_numbers(&at, part->origin, 3);
    }
    for (uint32_t i = 0; i < player->scenario->shapes.count; i++) {
        put_numbers(&at, player->placings[i].offset, 3);
        put_numbers(&at, &player->placings[i].yaw, 1);
    }
    put_word(&at, wy_hash_bytes(0, bytes, (size_t)(at - bytes)));
}

wary_status wary_player_save(const wary_player *player, void *bytes, uint64_t capacity, uint64_t *length) {
    if (!player || !length) {
        return WARY_INVALID;
    }
    size_t own = own_length(player);
    bool fits = bytes && capacity >= own;
    uint64_t world_length = 0;
    wary_status status =
        wary_save(player->world, fits ? (char *)bytes + own : NULL, fits ? capacity - own : 0, &world_length);
    *length = own + world_length;
    if (fits && status == WARY_OK) {
        write_own(player, bytes);
    }
    return bytes && !fits ? WARY_LIMIT : status;
}

static bool is_sound(const wary_player *player, const unsigned char *bytes, uint64_t length) {
    size_t own = own_length(player);
    const unsigned char *at = bytes;
    if (!bytes || length < own || take_word(&at) != mark_of(player) || take_word(&at) > UINT32_MAX) {
        return false;
    }
    for (uint32_t i = 0; i < player->scenario->cast.count; i++, at += WORD * (PART_WORDS - 1)) {
        uint64_t walk = take_word(&at);
        uint64_t path = walk >> 32;
        if (path > player->scenario->paths.count ||
            (path > 0 && (uint32_t)walk >= player->scenario->paths.items[path - 1]->point_count)) {
            return false;
        }
    }
    at = bytes + own - WORD;
    return take_word(&at) == wy_hash_bytes(0, bytes, own - WORD);
}

static void read_own(wary_player *player, const unsigned char *bytes) {
    const unsigned char *at = bytes + WORD;
    player->step = (uint32_t)take_word(&at);
    for (uint32_t i = 0; i < player->scenario->cast.count; i++) {
        Part *part = &player->parts[i];
        uint64_t walk = take_word(&at);
        *part = (Part){.id = take_word(&at), .path = (uint32_t)(walk >> 32), .first = (uint32_t)walk};
        take_numbers(&at, &part->set_out_at, 1);
        take_numbers(&at, part->origin, 3);
        if (part->id) {
            wy_note_casting(player, part->id, i + 1);
        }
    }
    for (uint32_t i = 0; i < player->scenario->shapes.count; i++) {
        take_numbers(&at, player->placings[i].offset, 3);
        take_numbers(&at, &player->placings[i].yaw, 1);
    }
    player->begun = player->stepped = false;
    wy_cue_script(player);
}

static bool restore(wary_player *player, Report *report, const unsigned char *bytes, uint64_t length) {
    if (!is_sound(player, bytes, length)) {
        return wy_report(report, WARY_BAD_DATA, NULL, "the save is damaged, or is not of this scenario at this rate");
    }
    if (!wy_reserve_castings(player, player->scenario->cast.count)) {
        return wy_report_no_memory(report);
    }
    size_t own = own_length(player);
    if (!wy_world_did(player, report, NULL, wary_load(player->world, bytes + own, length - own))) {
        return false;
    }
    read_own(player, bytes);
    return true;
}

wary_status wary_player_load(wary_player *player, const void *bytes, uint64_t length, wary_file_error *error,
                             uint32_t size) {
    Report report = {player ? player->file : NULL, error, size, WARY_OK};
    if (!player) {
        wy_report(&report, WARY_INVALID, NULL, "player is NULL");
    } else if (wy_keep_keyframe(player, &report) && restore(player, &report, bytes, length)) {
        wy_drop_keyframes(player, player->step + 1);
    }
    return report.status;
}

void wy_drop_keyframes(wary_player *player, uint32_t from_step) {
    while (player->keyframe_count > 0 && player->keyframes[player->keyframe_count - 1].step >= from_step) {
        wy_free(player->allocator, player->keyframes[--player->keyframe_count].bytes);
    }
}

// Drops every other keyframe, so that a run of any length keeps a bounded number.
static void thin_keyframes(wary_player *player) {
    for (uint32_t i = 0; i < MAX_KEYFRAMES / 2; i++) {
        wy_free(player->allocator, player->keyframes[2 * i + 1].bytes);
        player->keyframes[i] = player->keyframes[2 * i];
    }
    player->keyframe_count = MAX_KEYFRAMES / 2;
    player->keyframe_steps *= player->keyframe_steps <= INT32_MAX ? 2 : 1;
}

bool wy_keep_keyframe(wary_player *player, Report *report) {
    uint32_t count = player->keyframe_count;
    if (player->keyframe_steps == 0 || player->begun ||
        (count > 0 && player->step - player->keyframes[count - 1].step < player->keyframe_steps)) {
        return true;
    }
    Keyframe keyframe = {.step = player->step};
    wary_status status = wary_player_save(player, NULL, 0, &keyframe.length);
    keyframe.bytes = status == WARY_OK ? wy_allocate(player->allocator, keyframe.length) : NULL;
    if (keyframe.bytes) {
        status = wary_player_save(player, keyframe.bytes, keyframe.length, &keyframe.length);
    }
    if (status != WARY_OK || !keyframe.bytes) {
        wy_free(player->allocator, keyframe.bytes);
        return status == WARY_OK ? wy_report_no_memory(report) : wy_world_did(player, report, NULL, status);
    }
    if (count == MAX_KEYFRAMES) {
        thin_keyframes(player);
    }
    player->keyframes[player->keyframe_count++] = keyframe;
    return true;
}

bool wy_rewind_player(wary_player *player, Report *report, uint32_t step) {
    uint32_t count = player->keyframe_count;
    while (count > 1 && player->keyframes[count - 1].step >= step) {
        count--;
    }
    if (count == 0 || player->keyframes[count - 1].step > step) {
        return wy_report(report, WARY_INVALID, NULL, "the player cannot go back, as it was made without keyframes");
    }
    if (!restore(player, report, player->keyframes[count - 1].bytes, player->keyframes[count - 1].length)) {
        return false;
    }
    wy_drop_keyframes(player, player->step + 1);
    return true;
}
