#include "cover.h"

#include "../measure.h"
#include "wary/file.h"

#include <math.h>
#include <string.h>

// The grid that is searched for a spot that wary missed. It is finer than the ground's, and lies across it.
static const double GRID = 0.2;

// A body needs this much room on each side to stand somewhere.
static const double BODY_RADIUS = 0.3;

typedef struct Question {
    const Arena *arena;
    const wary_place_def *def;
    const double *from, *threat;
} Question;

// A crouching body, as upright lines this far to either side of its middle.
static bool is_hidden(const Question *question, const double spot[3], double half_width, double top) {
    double dx = spot[0] - question->threat[0], dz = spot[2] - question->threat[2], length = fmax(hypot(dx, dz), 1e-9);
    bool hidden = true;
    for (int i = 0; hidden && i < 9; i++) {
        int column = i % 3 - 1, row = i / 3;
        double aside = column * half_width / length, point[3] = {spot[0] + dz * aside, spot[1], spot[2] - dx * aside};
        double height = (column ? 0.8 * question->def->crouch_height : top) * (1 - 0.25 * row);
        hidden = !arena_is_clear(question->arena, question->threat, question->def->threat_height, point, height);
    }
    return hidden;
}

static bool has_room(const Question *question, const double spot[3]) {
    bool room = true;
    for (int i = 0; room && i < 8; i++) {
        double angle = i * acos(-1) / 4,
               side[3] = {spot[0] + BODY_RADIUS * cos(angle), spot[1], spot[2] + BODY_RADIUS * sin(angle)};
        room = arena_is_clear(question->arena, spot, 0.5, side, 0.5);
    }
    return room;
}

static bool is_reachable(const Question *question, const double spot[3], double limit) {
    return isfinite(arena_route_length(question->arena, question->from, spot, limit));
}

static bool has_cover(const Question *question) {
    const double radius = question->def->radius, *from = question->from;
    int steps = (int)(radius / GRID);
    for (int i = 0; i < (2 * steps + 1) * (2 * steps + 1); i++) {
        int column = i % (2 * steps + 1) - steps, row = i / (2 * steps + 1) - steps;
        double above[3] = {from[0] + column * GRID, from[1] + 1, from[2] + row * GRID}, spot[3];
        if (hypot(column, row) * GRID <= radius - BODY_RADIUS &&
            wary_ground_floor(question->arena->world, above, spot) == WARY_OK &&
            is_hidden(question, spot, BODY_RADIUS, question->def->crouch_height + 0.1) && has_room(question, spot) &&
            is_reachable(question, spot, 2 * radius)) {
            return true;
        }
    }
    return false;
}

static void ask(const Question *question, CoverScore *score) {
    const Arena *arena = question->arena;
    wary_place_query_def query;
    wary_place_query_def_init(&query, sizeof query);
    query.actor = runner_enter(arena, 0, question->from).actor;
    memcpy(query.threat, question->threat, sizeof query.threat);
    wary_place_candidate found;
    double start = thread_clock();
    arena_check(arena, wary_place_find(arena->world, question->def, &query, NULL, 0, &found, sizeof found));
    double seconds = thread_clock() - start;
    score->seconds += seconds;
    score->worst_seconds = fmax(score->worst_seconds, seconds);
    score->questions++;
    score->answers += found.chosen != 0;
    score->exposed += found.chosen && !is_hidden(question, found.position, 0.2, question->def->crouch_height);
    score->unreachable += found.chosen && !is_reachable(question, found.position, 2.1 * question->def->radius);
    score->missed += !found.chosen && has_cover(question);
    arena_check(arena, wary_actor_destroy(arena->world, query.actor));
}

void ask_for_cover(Arena *arena, uint32_t questions, CoverScore *score) {
    wary_file *presets;
    wary_file_error error;
    if (wary_file_create(NULL, &presets, &error, sizeof error) != WARY_OK) {
        die("the presets", error.text);
    }
    Question question = {.arena = arena, .def = wary_file_asset_find(presets, WARY_DEF_PLACE, "cover")->def};
    uint64_t seed = 5;
    for (uint32_t asked = 0; asked < questions;) {
        question.from = arena->places[(uint32_t)random_between(&seed, 0, ARENA_PLACES)];
        question.threat = arena->places[(uint32_t)random_between(&seed, 0, ARENA_PLACES)];
        double distance = distance_between(question.from, question.threat);
        if (distance >= 4 && distance <= 20 &&
            arena_is_clear(arena, question.threat, EYE_HEIGHT, question.from, CHEST_HEIGHT)) {
            ask(&question, score);
            asked++;
        }
    }
    wary_file_destroy(presets);
}
