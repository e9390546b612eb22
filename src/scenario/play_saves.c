#include "scenario/play_saves.h"

#include "base/maths.h"
#include "scenario/play_names.h"
#include "scenario/play_script.h"

enum { ACTOR_WORDS = 6, SHAPE_WORDS = 4, REACTOR_WORDS = 18 + 5 * WALK_POINTS, WORD = 8 };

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

static uint64_t read_word(const unsigned char **at) {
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

static void read_numbers(const unsigned char **at, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        memcpy(&numbers[i], &(uint64_t){read_word(at)}, sizeof *numbers);
    }
}

static void put_vector(unsigned char **at, Vec3 vector) {
    put_numbers(at, (double[]){vector.x, vector.y, vector.z}, 3);
}

static Vec3 read_vector(const unsigned char **at) {
    double numbers[3];
    read_numbers(at, numbers, 3);
    return wy_vec(numbers);
}

// Its first word holds the small numbers: the reaction, the activity, the legs, the walk's flags, and its own.
static void put_reactor(unsigned char **at, const Reactor *reactor) {
    const Walk *walk = &reactor->walk;
    put_word(at, (uint64_t)reactor->reaction << 32 | (uint32_t)reactor->decision.activity << 24 |
                     walk->leg_count << 16 | walk->flags << 8 |
                     (uint32_t)(reactor->decision.hurries << 2 | reactor->away << 1 | reactor->reacts));
    put_numbers(at, &reactor->last_awareness, 1);
    put_vector(at, reactor->post);
    put_vector(at, reactor->post_facing);
    put_numbers(at, reactor->decision.goal, 3);
    put_numbers(at, reactor->decision.look, 3);
    put_vector(at, walk->goal);
    put_numbers(at, &walk->planned_at, 1);
    for (const Leg *leg = walk->legs; leg < walk->legs + WALK_POINTS; leg++) {
        put_vector(at, leg->point);
        put_word(at, leg->door);
        put_word(at, leg->link);
    }
}

static Reactor read_reactor(const unsigned char **at) {
    uint64_t word = read_word(at);
    Reactor reactor = {.reaction = (uint32_t)(word >> 32),
                       .reacts = word & 1,
                       .away = word >> 1 & 1,
                       .decision = {.activity = (Activity)(word >> 24 & 255), .hurries = word >> 2 & 1},
                       .walk = {.flags = word >> 8 & 255, .leg_count = word >> 16 & 255}};
    read_numbers(at, &reactor.last_awareness, 1);
    reactor.post = read_vector(at);
    reactor.post_facing = read_vector(at);
    read_numbers(at, reactor.decision.goal, 3);
    read_numbers(at, reactor.decision.look, 3);
    reactor.walk.goal = read_vector(at);
    read_numbers(at, &reactor.walk.planned_at, 1);
    for (Leg *leg = reactor.walk.legs; leg < reactor.walk.legs + WALK_POINTS; leg++) {
        leg->point = read_vector(at);
        leg->door = read_word(at);
        leg->link = read_word(at);
    }
    return reactor;
}

static bool is_valid_reactor(const Scenario *scenario, Reactor reactor) {
    return reactor.reaction <= scenario->reactions.count &&
           (reactor.reaction > 0 || !(reactor.reacts || reactor.away)) && reactor.decision.activity <= ACTIVITY_GO &&
           reactor.walk.leg_count <= WALK_POINTS;
}

static size_t header_length(const wary_player *player) {
    return (size_t)WORD *
           (3 + ACTOR_WORDS * player->scenario->named_actors.count + SHAPE_WORDS * player->scenario->shapes.count +
            REACTOR_WORDS * player->scenario->reactors.count);
}

// A hash of what must be the same for a save to load. Profiles and positions may have been edited since.
static uint64_t fingerprint_of(const wary_player *player) {
    const Scenario *scenario = player->scenario;
    uint64_t fingerprint = wy_hash(bits_of(player->def.rate), player->occluders.count);
    for (uint32_t i = 0; i < scenario->named_actors.count; i++) {
        fingerprint = wy_hash_bytes(fingerprint, scenario->named_actors.items[i].name,
                                    strlen(scenario->named_actors.items[i].name));
    }
    for (uint32_t i = 0; i < scenario->paths.count; i++) {
        fingerprint = wy_hash(fingerprint, player->paths[i]->point_count);
    }
    for (uint32_t i = 0; i < scenario->reactors.count; i++) {
        fingerprint = wy_hash(wy_hash(fingerprint, scenario->reactors.items[i]), scenario->reactions.count);
    }
    // Without lamps, links or reactors, it is what release 1.0 gave.
    uint64_t added = (uint64_t)player->links.count << 32 | player->lamps.count;
    return added ? wy_hash(fingerprint, added) : fingerprint;
}

static void write_header(const wary_player *player, unsigned char *bytes) {
    unsigned char *at = bytes;
    put_word(&at, fingerprint_of(player));
    put_word(&at, player->step);
    for (const ActorState *state = player->actor_states;
         state < player->actor_states + player->scenario->named_actors.count; state++) {
        put_word(&at, (uint64_t)state->path << 32 | state->first);
        put_word(&at, state->id);
        put_numbers(&at, &state->start_time, 1);
        put_numbers(&at, state->origin, 3);
    }
    for (uint32_t i = 0; i < player->scenario->shapes.count; i++) {
        put_numbers(&at, player->shape_moves[i].offset, 3);
        put_numbers(&at, &player->shape_moves[i].yaw, 1);
    }
    for (uint32_t i = 0; i < player->scenario->reactors.count; i++) {
        put_reactor(&at, &player->reactors[i]);
    }
    put_word(&at, wy_hash_bytes(0, bytes, (size_t)(at - bytes)));
}

wary_status wary_player_save(const wary_player *player, void *bytes, uint64_t capacity, uint64_t *length) {
    if (!player || !length || player->playback) {
        return WARY_INVALID;
    }
    size_t header = header_length(player);
    bool fits = bytes && capacity >= header;
    uint64_t world_length = 0;
    wary_status status =
        wary_save(player->world, fits ? (char *)bytes + header : NULL, fits ? capacity - header : 0, &world_length);
    *length = header + world_length;
    if (fits && status == WARY_OK) {
        write_header(player, bytes);
    }
    return bytes && !fits ? WARY_LIMIT : status;
}

static bool is_valid_save(const wary_player *player, const unsigned char *bytes, uint64_t length) {
    size_t header = header_length(player);
    const unsigned char *at = bytes;
    if (!bytes || length < header || read_word(&at) != fingerprint_of(player) || read_word(&at) > UINT32_MAX) {
        return false;
    }
    for (uint32_t i = 0; i < player->scenario->named_actors.count; i++, at += WORD * (ACTOR_WORDS - 1)) {
        uint64_t walk = read_word(&at);
        uint64_t path = walk >> 32;
        if (path > player->scenario->paths.count ||
            (path > 0 && (uint32_t)walk >= player->paths[path - 1]->point_count)) {
            return false;
        }
    }
    at += (size_t)WORD * SHAPE_WORDS * player->scenario->shapes.count;
    for (uint32_t i = 0; i < player->scenario->reactors.count; i++) {
        if (!is_valid_reactor(player->scenario, read_reactor(&at))) {
            return false;
        }
    }
    return read_word(&at) == wy_hash_bytes(0, bytes, header - WORD);
}

static void read_header(wary_player *player, const unsigned char *bytes) {
    const unsigned char *at = bytes + WORD;
    player->step = (uint32_t)read_word(&at);
    for (uint32_t i = 0; i < player->scenario->named_actors.count; i++) {
        ActorState *state = &player->actor_states[i];
        uint64_t walk = read_word(&at);
        *state = (ActorState){.id = read_word(&at), .path = (uint32_t)(walk >> 32), .first = (uint32_t)walk};
        read_numbers(&at, &state->start_time, 1);
        read_numbers(&at, state->origin, 3);
        if (state->id) {
            wy_remember_player_id(player, state->id, i + 1);
        }
    }
    for (uint32_t i = 0; i < player->scenario->shapes.count; i++) {
        read_numbers(&at, player->shape_moves[i].offset, 3);
        read_numbers(&at, &player->shape_moves[i].yaw, 1);
    }
    for (uint32_t i = 0; i < player->scenario->reactors.count; i++) {
        player->reactors[i] = read_reactor(&at);
    }
    player->begun = player->stepped = false;
    wy_schedule_script(player);
}

static bool restore(wary_player *player, ErrorReport *report, const unsigned char *bytes, uint64_t length) {
    if (!is_valid_save(player, bytes, length)) {
        return wy_report(report, WARY_BAD_DATA, NULL, "the save is damaged, or is not of this scenario at this rate");
    }
    if (!wy_reserve_player_ids(player, player->scenario->named_actors.count)) {
        return wy_report_no_memory(report);
    }
    size_t header = header_length(player);
    if (!wy_check_world_status(player, report, NULL, wary_load(player->world, bytes + header, length - header))) {
        return false;
    }
    read_header(player, bytes);
    return true;
}

wary_status wary_player_load(wary_player *player, const void *bytes, uint64_t length, wary_file_error *error,
                             uint32_t size) {
    ErrorReport report = {player ? player->file : NULL, error, size, WARY_OK};
    if (!player) {
        wy_report(&report, WARY_INVALID, NULL, "player is NULL");
    } else if (player->playback) {
        wy_report(&report, WARY_INVALID, NULL, "the player of a recording cannot load a save; seek instead");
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

bool wy_keep_keyframe(wary_player *player, ErrorReport *report) {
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
        return status == WARY_OK ? wy_report_no_memory(report) : wy_check_world_status(player, report, NULL, status);
    }
    if (count == MAX_KEYFRAMES) {
        thin_keyframes(player);
    }
    player->keyframes[player->keyframe_count++] = keyframe;
    return true;
}

bool wy_rewind_player(wary_player *player, ErrorReport *report, uint32_t step) {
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
