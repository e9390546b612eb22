// Calls that leave the world as it is.
#include <stdlib.h>

#include "robust/monkey/monkey.h"

// Where a call writes. It is exactly as large as the call is told, so that a sanitizer sees any write past it.
typedef struct Room {
    void *block, *items;
    uint32_t size, capacity;
    uint32_t *count;
} Room;

static Room take_room(Monkey *monkey, size_t size, uint32_t capacity) {
    Room room = {.size = pick_size(monkey, size), .capacity = capacity};
    size_t bytes = (size_t)room.size * capacity;
    room.block = calloc(bytes ? bytes : 1, 1);
    room.count = pick_pointer(monkey, &monkey->count);
    room.items = pick_pointer(monkey, room.block);
    return room;
}

static Room room_for_list(Monkey *monkey, size_t size) {
    return take_room(monkey, size, pick_below(monkey, 6));
}

static wary_status leave(Room room, wary_status status) {
    free(room.block);
    return status;
}

static wary_status read_world(Monkey *monkey) {
    bool counters = pick_below(monkey, 2);
    Room room = take_room(monkey, counters ? sizeof(wary_counters) : sizeof(wary_world_def), 1);
    return leave(room, counters ? wary_world_counters(monkey->world, room.items, room.size)
                                : wary_world_get(monkey->world, room.items, room.size));
}

static wary_status read_events(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_event));
    return leave(room, wary_events_read(monkey->world, room.items, room.size, room.capacity, room.count));
}

static wary_status read_actor(Monkey *monkey) {
    Room room = take_room(monkey, sizeof(wary_actor_def), 1);
    return leave(room, wary_actor_get(monkey->world, pick_id(monkey, THING_ACTOR), room.items, room.size));
}

static wary_status read_traits(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    wary_name name = pick_name(monkey);
    double number;
    wary_actor_has_tag(monkey->world, pair.observer, name);
    wary_relation_get(monkey->world, pair.observer, pair.target, NULL, &number);
    return wary_actor_get_attribute(monkey->world, pair.observer, name, pick_pointer(monkey, &number));
}

static wary_status find_near(Monkey *monkey) {
    double position[3];
    wary_id actors[4];
    double radius = pick_number(monkey, 0, 24);
    return wary_actors_near(monkey->world, pick_vector(monkey, position), radius, actors, COUNT(actors),
                            &monkey->count);
}

static wary_status read_record(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    Room room = take_room(monkey, sizeof(wary_record), 1);
    return leave(room, wary_record_get(monkey->world, pair.observer, pair.target, room.items, room.size));
}

static wary_status read_records(Monkey *monkey) {
    wary_id actor = pick_id(monkey, THING_ACTOR);
    Room room = room_for_list(monkey, sizeof(wary_record));
    return leave(room, (pick_below(monkey, 2) ? wary_records_of : wary_records_about)(
                           monkey->world, actor, room.items, room.size, room.capacity, room.count));
}

static wary_status read_entry(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    wary_name sense = pick_sense(monkey, pair.observer);
    Room room = take_room(monkey, sizeof(wary_entry), 1);
    return leave(room, wary_entry_get(monkey->world, pair.observer, pair.target, sense, room.items, room.size));
}

static wary_status predict(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    double ahead = pick_number(monkey, 0, 3);
    double position[3];
    return wary_record_predict(monkey->world, pair.observer, pair.target, ahead, pick_number(monkey, 0, 3), position,
                               NULL);
}

static wary_status follow_trail(Monkey *monkey) {
    Pair on_the_scent = {monkey->town.citizens[3], monkey->town.citizens[6]};
    Pair pair = pick_below(monkey, 2) ? on_the_scent : pick_pair(monkey);
    wary_name sense = pick_below(monkey, 4) ? wary_name_find(monkey->world, "nose") : pick_name(monkey);
    Room room = take_room(monkey, sizeof(wary_trail_point), 1);
    return leave(room, wary_trail_next(monkey->world, pair.observer, sense, pair.target, room.items, room.size));
}

static wary_status read_choice(Monkey *monkey) {
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_name selector = pick_selector(monkey, observer);
    Room room = take_room(monkey, sizeof(wary_choice), 1);
    return leave(room, wary_choices_read(monkey->world, &observer, 1, selector, room.items, room.size));
}

static wary_status read_blackboard(Monkey *monkey) {
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_name key = pick_name(monkey);
    Room room = take_room(monkey, sizeof(wary_value), 1);
    return leave(room, pick_below(monkey, 2)
                           ? wary_blackboard_get(monkey->world, observer, key, room.items, room.size)
                           : wary_blackboard_read(monkey->world, &observer, 1, key, room.items, room.size));
}

static wary_status list_candidates(Monkey *monkey) {
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_name selector = pick_selector(monkey, observer);
    Room room = room_for_list(monkey, sizeof(wary_candidate));
    return leave(room,
                 wary_candidates(monkey->world, observer, selector, room.items, room.size, room.capacity, room.count));
}

static wary_status explain_senses(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    Room room = room_for_list(monkey, sizeof(wary_sense_report));
    return leave(room, wary_explain_senses(monkey->world, pair.observer, pair.target, room.items, room.size,
                                           room.capacity, room.count));
}

static wary_status explain_meter(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    Room room = take_room(monkey, sizeof(wary_meter_report), 1);
    return leave(room, wary_explain_meter(monkey->world, pair.observer, pair.target, room.items, room.size));
}

static wary_status explain_selectors(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_selector_report));
    return leave(room, wary_explain_selectors(monkey->world, pick_id(monkey, THING_ACTOR), room.items, room.size,
                                              room.capacity, room.count));
}

static wary_status explain(Monkey *monkey) {
    Pair pair = pick_pair(monkey);
    Room room = room_for_list(monkey, 200);
    return leave(room, wary_explain(monkey->world, pair.observer, pair.target, room.items, room.size * room.capacity,
                                    room.count));
}

static wary_status check_eye(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_warning));
    return leave(room, wary_check_eye(monkey->world, pick_id(monkey, THING_ACTOR), room.items, room.size, room.capacity,
                                      room.count));
}

static wary_status measure_exposure(Monkey *monkey) {
    wary_id intruder = pick_id(monkey, THING_ACTOR);
    int32_t stage = pick_choice(monkey, WARY_AWARE + 1);
    double position[3];
    double seconds = 0;
    wary_status status = wary_exposure(monkey->world, intruder, stage, pick_vector(monkey, position), &seconds, 1);
    REQUIRE(seconds >= 0, "an exposure is %g", seconds);
    return status;
}

static wary_status explain_lamps(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_lamp_report));
    return leave(room, wary_explain_lamps(monkey->world, pick_id(monkey, THING_ACTOR), room.items, room.size,
                                          room.capacity, room.count));
}

static wary_status explain_noises(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_noise_report));
    return leave(room, wary_explain_noises(monkey->world, pick_id(monkey, THING_ACTOR), 0, 0, room.items, room.size,
                                           room.capacity, room.count));
}

static wary_status explain_way(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_waypoint));
    wary_id observer = pick_id(monkey, THING_ACTOR);
    return leave(room,
                 wary_explain_way(monkey->world, observer, wary_name_find(monkey->world, "ears"),
                                  pick_id(monkey, THING_ACTOR), room.items, room.size, room.capacity, room.count));
}

static wary_status read_team(Monkey *monkey) {
    Room room = room_for_list(monkey, sizeof(wary_record));
    return leave(room,
                 wary_team_records(monkey->world, pick_team(monkey), room.items, room.size, room.capacity, room.count));
}

static wary_status survey(Monkey *monkey) {
    double position[3], strength = 0;
    const double *place = pick_vector(monkey, position);
    double height = pick_number(monkey, 0, 2);
    wary_status status =
        pick_below(monkey, 2)
            ? wary_observer_sees(monkey->world, pick_id(monkey, THING_ACTOR), place, height, &strength, 1)
            : wary_team_sees(monkey->world, pick_team(monkey), place, height, &strength, 1);
    REQUIRE(strength >= 0 && isfinite(strength), "a place is seen with a strength of %g", strength);
    return status;
}

static wary_status draw(Monkey *monkey) {
    wary_draw_def def;
    wary_draw_def_init(&def, sizeof def);
    Room room = room_for_list(monkey, sizeof(wary_drawing));
    return leave(room, wary_draw(monkey->world, pick_fields(monkey, WARY_DEF_DRAW, &def), room.items, room.size,
                                 room.capacity, room.count));
}

static wary_status list_things(Monkey *monkey) {
    wary_id ids[3];
    return wary_world_list(monkey->world, pick_below(monkey, 2) ? WARY_DEF_OCCLUDER : pick_choice(monkey, 28),
                           pick_pointer(monkey, ids), COUNT(ids), pick_pointer(monkey, &monkey->count));
}

static wary_status list_triangles(Monkey *monkey) {
    float corners[3][9];
    return wary_mesh_triangles(monkey->world, pick_id(monkey, THING_MESH), pick_pointer(monkey, corners),
                               COUNT(corners), pick_pointer(monkey, &monkey->count));
}

static wary_status read_recording_status(Monkey *monkey) {
    wary_recording_status status;
    return wary_recording_get(monkey->world, pick_pointer(monkey, &status), sizeof status);
}

const Trick reading_tricks[] = {TRICK(read_world, READS),
                                TRICK(read_events, READS),
                                TRICK(read_actor, ASKS),
                                TRICK(read_traits, READS),
                                TRICK(find_near, ASKS),
                                TRICK(read_record, READS),
                                TRICK(read_records, READS),
                                TRICK(read_entry, READS),
                                TRICK(predict, READS),
                                TRICK(follow_trail, READS),
                                TRICK(read_choice, READS),
                                TRICK(read_blackboard, READS),
                                TRICK(list_candidates, EXPLAINS),
                                TRICK(explain_senses, EXPLAINS),
                                TRICK(explain_meter, EXPLAINS),
                                TRICK(explain_selectors, EXPLAINS),
                                TRICK(explain, EXPLAINS),
                                TRICK(check_eye, EXPLAINS),
                                TRICK(measure_exposure, EXPLAINS),
                                TRICK(explain_lamps, EXPLAINS),
                                TRICK(explain_noises, EXPLAINS),
                                TRICK(explain_way, EXPLAINS),
                                TRICK(read_team, ASKS),
                                TRICK(survey, EXPLAINS),
                                TRICK(draw, EXPLAINS),
                                TRICK(list_things, READS),
                                TRICK(list_triangles, READS),
                                TRICK(read_recording_status, READS),
                                {.name = NULL}};
