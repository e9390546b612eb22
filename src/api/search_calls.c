// Reading searches, and calling one off.
#include "api/api.h"

static double square_meters(const Search *search, uint32_t cells) {
    return cells * search->cell_size * search->cell_size;
}

wary_search wy_describe_search(const wary_world *world, uint32_t slot) {
    const Scene *scene = &world->scene;
    const Search *search = wy_search_of(&world->state.searches, scene->actors, slot);
    if (!search) {
        return (wary_search){0};
    }
    const Searcher *searcher = wy_searcher_of(scene->actors, slot);
    wary_search result = {.target = searcher->target,
                          .leader = search->members[0],
                          .news_time = search->news_time,
                          .since = searcher->since,
                          .until = search->until,
                          .suspect_area = square_meters(search, search->unseen_cells),
                          .seen_area = square_meters(search, search->seen_cells),
                          .active = 1,
                          .stage = (int32_t)search->stage,
                          .searchers = search->member_count};
    wy_store(result.position, wy_to_host(scene, wy_searcher_goal(search, searcher)));
    wy_store(result.look, wy_to_host(scene, wy_searcher_look(scene, slot, search)));
    wy_store(result.origin, wy_to_host(scene, search->origin));
    return result;
}

wary_status wary_searches_read(const wary_world *world, const wary_id *observers, uint32_t count, wary_search *searches,
                               uint32_t stride) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, observers, sizeof *observers, count, "observers"));
    WY_TRY(wy_need_items(world, searches, stride, count, "searches"));
    for (uint32_t i = 0; i < count; i++) {
        Mind mind;
        WY_TRY(wy_open(world, observers[i], &mind));
        wary_search result = wy_describe_search(world, mind.slot);
        wy_export((char *)searches + (size_t)i * stride, stride, &result, sizeof result);
    }
    return WARY_OK;
}

void wy_visit_belief(const Scene *scene, const Search *search, BeliefFn *visit, const void *context) {
    GroundFrame frame = wy_ground_frame(scene->ground);
    for (uint32_t i = 0; search->cell_size == frame.cell_size && i < search->sheets.count; i++) {
        const Sheet *sheet = &search->sheets.items[i];
        Vec3 origin = wy_tile_origin(&frame, sheet->at);
        for (uint32_t s = sheet->first; s < sheet->first + sheet->count; s++) {
            const Spot *spot = &search->spots.items[s];
            if (spot->flags & (SPOT_SUSPECT | SPOT_SEEN)) {
                wary_belief belief = {.area = square_meters(search, wy_cell_count(spot->footprint)),
                                      .weight = wy_spot_weight(search, spot, scene->globals->now - search->news_time),
                                      .seen_at =
                                          spot->flags & SPOT_SEEN ? search->news_time + spot->seen_at : WARY_UNSET};
                visit(context, wy_footprint_middle(&frame, origin, spot->footprint), &belief);
            }
        }
    }
}

typedef struct BeliefListing {
    const Scene *scene;
    Listing listing;
} BeliefListing;

static void list_belief(const void *context, Vec3 position, wary_belief *belief) {
    const BeliefListing *out = context;
    wy_store(belief->position, wy_to_host(out->scene, position));
    wy_listing_add(&out->listing, belief, sizeof *belief);
}

wary_status wary_search_belief(const wary_world *world, wary_id observer, wary_belief *beliefs, uint32_t stride,
                               uint32_t capacity, uint32_t *count) {
    Mind mind;
    WY_TRY(wy_open(world, observer, &mind));
    BeliefListing out = {mind.scene, {beliefs, stride, capacity, count}};
    WY_TRY(wy_listing_begin(world, &out.listing));
    const Search *search = wy_search_of(&world->state.searches, world->scene.actors, mind.slot);
    if (search) {
        wy_visit_belief(mind.scene, search, list_belief, &out);
    }
    return WARY_OK;
}

static wary_status stop_search(wary_world *world, const Argument *arguments) {
    Outbox outbox;
    Mind mind;
    WY_TRY(wy_begin_change(world, arguments[0].id, &outbox, &mind));
    WY_TRY(wy_fits(world, wy_ignore_news(&mind)));
    wy_leave_search(&world->state.searches, &mind, WARY_REASON_STOPPED);
    return WARY_OK;
}

const Command wy_command_search_stop = {"wary_search_stop", ACCESS_WRITE, stop_search, {{"observer", PARAMETER_ID, 0}}};

wary_status wary_search_stop(wary_world *world, wary_id observer) {
    return wy_perform(world, &wy_command_search_stop, (Argument[]){{.id = observer}});
}
