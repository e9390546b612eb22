// Moving the whole world. It is walked twice: to check every position, and then to move it.
#include "api/api.h"
#include "sense/hearing.h"

// A belief may lie beyond the world's edge, by a hearing error. This is as far as saves allow.
static const double FARTHEST_BELIEF = 1e12;

typedef struct Shift {
    Vec3 offset;
    bool moves;          // otherwise it only checks
    const char *stopper; // the first kind of thing that would go too far
} Shift;

static void shift_within(Shift *shift, Vec3 *position, double limit, const char *what) {
    Vec3 moved = wy_add(*position, shift->offset);
    if (shift->moves) {
        *position = moved;
    } else if (!shift->stopper && wy_max(wy_max(fabs(moved.x), fabs(moved.y)), fabs(moved.z)) > limit) {
        shift->stopper = what;
    }
}

static void shift_place(Shift *shift, Vec3 *position, const char *what) {
    shift_within(shift, position, WARY_MAX_COORDINATE, what);
}

static void shift_belief(Shift *shift, Vec3 *position, bool is_placed) {
    if (is_placed) {
        shift_within(shift, position, FARTHEST_BELIEF, "a memory");
    }
}

static void shift_noises(Shift *shift, Noise *noises, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        shift_place(shift, &noises[i].position, "a noise");
        // It may be a point on the source, and so a little beyond the edge.
        shift_within(shift, &noises[i].aim, 1.01 * WARY_MAX_COORDINATE, "a noise");
    }
}

static void shift_mind(Shift *shift, const Mind *mind) {
    for (uint32_t place = 0; place < mind->records->count; place++) {
        Record *record = wy_record_at(mind, place);
        if (record->parts & PART_HEARSAY) {
            Hearsay *hearsay = wy_part(record, PART_HEARSAY);
            shift_belief(shift, &hearsay->fix.position, record->flags & RECORD_TOLD);
        }
        WY_EACH_ENTRY(entry, record) {
            shift_belief(shift, &entry->position, entry->flags & ENTRY_PLACED);
        }
    }
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        shift_belief(shift, &wy_latest(mind)[s].position, wy_latest(mind)[s].placed);
    }
    if (shift->moves) {
        for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
            wy_choices(mind)[i].rivals.until = 0;
        }
        wy_note_changes(mind->observer, EVERY_PLACE);
    }
}

static void shift_plans(Shift *shift, const Mind *mind) {
    Searcher *searcher = wy_searcher_of(mind->scene->actors, mind->slot);
    if (searcher) {
        shift_belief(shift, &searcher->heeded_position, searcher->heeded_time > 0);
        shift_belief(shift, &searcher->goal, searcher->flags & SEARCHER_HAS_GOAL);
        shift_belief(shift, &searcher->glance, searcher->flags & SEARCHER_GLANCES);
        shift_belief(shift, &searcher->was_at, searcher->search > 0);
    }
    uint32_t count;
    Hold *holds = wy_actor_list(mind->scene->actors, mind->slot, LIST_HOLDS, &count);
    for (uint32_t i = 0; i < count; i++) {
        shift_belief(shift, &holds[i].position, holds[i].flags & HOLD_PLACED);
    }
}

static void shift_actors(Shift *shift, const Scene *scene) {
    WY_EACH_USED(slot, &scene->actors->ids) {
        Body *body = &scene->actors->bodies.items[slot];
        shift_place(shift, &body->position, "an actor");
        uint32_t count;
        Noise *latest = wy_actor_list(scene->actors, slot, LIST_NOISE, &count);
        shift_noises(shift, latest, count);
        StrayOutcome *strays = wy_actor_list(scene->actors, slot, LIST_STRAY_OUTCOMES, &count);
        for (uint32_t i = 0; i < count; i++) {
            shift_place(shift, &strays[i].aim, "a noise");
        }
        if (body->profile) {
            Mind mind = wy_mind_open(scene, slot, NULL);
            shift_mind(shift, &mind);
            shift_plans(shift, &mind);
        }
    }
}

static void shift_what_is_in_the_air(Shift *shift, State *state) {
    Reported *reported = &state->reported;
    shift_noises(shift, reported->noises.items, reported->noises.count);
    for (uint32_t i = 0; i < reported->reports.count; i++) {
        if (reported->reports.items[i].placed) {
            shift_place(shift, &reported->reports.items[i].position, "a hit or a stimulus");
        }
    }
    WY_EACH_SCENT(scent, &reported->scents) {
        shift_place(shift, &((Scent *)scent)->position, "a scent");
    }
    for (uint32_t i = 0; i < state->mail.messages.count; i++) {
        Message *message = &state->mail.messages.items[i];
        shift_belief(shift, &message->fix.position, message->recipient_count > 0 && (message->flags & MESSAGE_HAS_FIX));
    }
    for (uint32_t i = 0; i < state->pending.count; i++) {
        wary_event *event = &state->pending.items[i];
        Vec3 position = wy_vec(event->position);
        shift_belief(shift, &position, event->has_position);
        wy_store(event->position, position);
    }
}

static void shift_level(Shift *shift, Level *level) {
    if (shift->moves) {
        wy_level_shift(level, shift->offset);
        return;
    }
    const LevelState *state = wy_level_state(level);
    WY_EACH_USED(slot, &state->occluder_ids) {
        shift_place(shift, &state->occluders.items[slot].position, "an occluder");
    }
    WY_EACH_USED(slot, &state->zone_ids) {
        shift_place(shift, &state->zones.items[slot].position, "a zone");
    }
    WY_EACH_USED(slot, &state->lamp_ids) {
        Lamp *lamp = &state->lamps.items[slot];
        if (wy_lamp_has_position(lamp)) {
            shift_place(shift, &lamp->position, "a lamp");
        }
    }
    WY_EACH_USED(slot, &state->link_ids) {
        shift_place(shift, &state->links.items[slot].ends[0], "a link");
        shift_place(shift, &state->links.items[slot].ends[1], "a link");
    }
}

// The ground's cells stay where they were in the level, but its tiles are numbered anew. `first_tile` is the middle of
// the one that was (0, 0).
static void shift_searches(Shift *shift, wary_world *world, Vec3 first_tile) {
    Vec3 moved = wy_add(first_tile, shift->offset);
    TileRange renumbered = wy_tiles_between(world->scene.ground, moved, moved);
    for (uint32_t i = 0; i < world->state.searches.count; i++) {
        Search *search = &world->state.searches.all.items[i];
        shift_belief(shift, &search->origin, true);
        for (uint32_t s = 0; shift->moves && s < 2 * search->sheets.count; s++) {
            int32_t *at = &search->sheets.items[s / 2].at[s % 2];
            *at = (int32_t)wy_clamp((double)*at + renumbered.low[s % 2], -0x1p30, 0x1p30);
        }
    }
}

static void shift_all(Shift *shift, wary_world *world) {
    GroundFrame frame = wy_ground_frame(world->scene.ground);
    shift_actors(shift, &world->scene);
    shift_what_is_in_the_air(shift, &world->state);
    shift_level(shift, world->scene.level);
    shift_searches(shift, world, wy_point_in_tile(&frame, frame.origin, TILE_CELLS, TILE_CELLS, 0));
}

static wary_status shift_world(wary_world *world, const Argument *arguments) {
    Shift shift = {0};
    WY_TRY(wy_need(world, arguments[0].numbers, "offset"));
    WY_TRY(wy_check_place(world, "offset", arguments[0].numbers, &shift.offset));
    shift_all(&shift, world);
    if (shift.stopper) {
        return WY_REFUSE(world, WARY_INVALID, "offset would put %s more than %g m from the origin", shift.stopper,
                         WARY_MAX_COORDINATE);
    }
    shift.moves = true;
    shift_all(&shift, world);
    // These are only drawn, and are no part of the state, so they may not refuse the call.
    shift_noises(&shift, world->stray_noises, STRAY_NOISES);
    wy_scents_reindex(&world->scene, &world->state.reported.scents);
    world->stepper.travel.everything_moved = true;
    return WARY_OK;
}

const Command wy_command_world_shift = {
    "wary_world_shift", ACCESS_WRITE, shift_world, {{"offset", PARAMETER_NUMBERS, 3}}};

wary_status wary_world_shift(wary_world *world, const double offset[3]) {
    return wy_perform(world, &wy_command_world_shift, (Argument[]){{.numbers = offset}});
}
