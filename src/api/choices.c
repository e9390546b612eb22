// Reading choices and candidates, and choosing by hand.
#include "api/api.h"

wary_choice wy_describe_choice(const Mind *mind, const Selector *selector) {
    const Choice *choice = &wy_choices(mind)[selector->index];
    const Record *record = wy_target_stands(mind->scene, choice->target) ? wy_find_record(mind, choice->target) : NULL;
    if (!record) {
        return (wary_choice){0};
    }
    double score = selector->follows_perception || (choice->flags & CHOICE_FOLLOWS_PERCEPTION)
                       ? wy_perception_score(mind->profile, record, mind->scene->globals->now)
                       : choice->score;
    wary_choice result = {.target = choice->target,
                          .score = score,
                          .since = choice->chosen_at,
                          .visible = wy_is_visible(mind->profile, record),
                          .engage = (choice->flags & CHOICE_ENGAGE) != 0,
                          .waiting = selector->def.max_engaged > 0 && (choice->flags & CHOICE_WAITING),
                          .stage = record->stage,
                          .missing = (record->marks & MARK_MISSING) != 0};
    Fix fix;
    if (wy_record_fix(mind->profile, record, &fix)) {
        result.has_position = 1;
        wy_store(result.position, wy_to_host(mind->scene, fix.position));
    }
    return result;
}

wary_status wary_choices_read(const wary_world *world, const wary_id *observers, uint32_t count, wary_name selector,
                              wary_choice *choices, uint32_t stride) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, observers, sizeof *observers, count, "observers"));
    WY_TRY(wy_need_items(world, choices, stride, count, "choices"));
    for (uint32_t i = 0; i < count; i++) {
        Mind mind;
        const Selector *found;
        WY_TRY(wy_open(world, observers[i], &mind));
        WY_TRY(wy_find_selector(world, &mind, selector, &found));
        wary_choice choice = wy_describe_choice(&mind, found);
        wy_export((char *)choices + (size_t)i * stride, stride, &choice, sizeof choice);
    }
    return WARY_OK;
}

wary_status wy_rank_now(wary_world *world, Ranking *ranking, uint32_t *pool) {
    WY_TRY(wy_commit_level(world));
    WY_TRY(
        wy_fits(world, wy_ranker_reserve(wy_allocator(&world->scene), &world->ranker, ranking->mind->records->count)));
    ranking->ranker = &world->ranker;
    ranking->now = world->state.globals.now;
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    wy_score_candidates(ranking);
    world->scene.access = before;
    *pool = wy_sort_candidates(ranking);
    return wy_check_answered(world, unanswered);
}

static wary_status select_target(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_name selector = arguments[1].name;
    wary_id target = arguments[2].id;
    Mind mind;
    Ranking ranking = {.mind = &mind};
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_find_selector(world, &mind, selector, &ranking.selector));
    WY_TRY(target ? wy_check_target(world, target) : WARY_OK);
    if (ranking.selector->def.method != WARY_METHOD_MANUAL) {
        return WY_REFUSE(world, WARY_INVALID, "selector \"%s\" chooses by itself; give it `method: manual`",
                         ranking.selector->def.name);
    }
    uint32_t pool;
    Outbox outbox;
    WY_TRY(wy_begin_change(world, observer, &outbox, &mind));
    WY_TRY(wy_rank_now(world, &ranking, &pool));
    const Candidate *chosen = wy_find_candidate(ranking.ranker, target);
    if (target && !chosen) {
        char name[WARY_MESSAGE_BYTES];
        Text text = wy_text(name, sizeof name);
        wy_write_target(&text, world, target);
        return WY_REFUSE(world, WARY_NOT_FOUND, "%s is no candidate of selector \"%s\"", name,
                         ranking.selector->def.name);
    }
    wy_choose(&ranking, chosen);
    wy_end_change(world, &mind);
    return WARY_OK;
}

const Command wy_command_select = {
    "wary_select",
    ACCESS_WRITE,
    select_target,
    {{"observer", PARAMETER_ID, 0}, {"selector", PARAMETER_NAME, 0}, {"target", PARAMETER_ID, 0}}};

wary_status wary_select(wary_world *world, wary_id observer, wary_name selector, wary_id target) {
    return wy_perform(world, &wy_command_select, (Argument[]){{.id = observer}, {.name = selector}, {.id = target}});
}

const char *wary_rejection_name(int32_t rejection) {
    static const char *const NAMES[] = {"none",      "relations",     "min_stage", "tags",  "items",
                                        "sensed_by", "line_of_sight", "tests",     "query", NULL};
    return wy_word_at(NAMES, rejection);
}

const char *wary_urgency_name(int32_t urgency) {
    return wy_word_at(WORDS("none", "harmless", "possible", "pressing"), urgency);
}

static void blank_details(const Ranking *ranking) {
    for (uint32_t i = 0; i < ranking->mind->records->count; i++) {
        wary_candidate *detail = &ranking->details[i];
        *detail = (wary_candidate){.target = wy_record_at(ranking->mind, i)->target,
                                   .failed_test = -1,
                                   .test_count = ranking->selector->test_count};
        for (uint32_t t = 0; t < WARY_MAX_TESTS; t++) {
            detail->values[t] = WARY_UNSET;
        }
    }
}

static void list_details(const Ranking *ranking, uint32_t pool, const Listing *listing) {
    for (uint32_t i = 0; i < ranking->ranker->candidates.count; i++) {
        const Candidate *candidate = &ranking->ranker->candidates.items[i];
        wary_candidate *detail = candidate->detail;
        detail->score = candidate->score;
        detail->dominant = ranking->selector->dominant_first && candidate->tier > 0;
        detail->urgency = ranking->selector->threats_first ? (int32_t)candidate->tier : WARY_URGENCY_NONE;
        detail->in_pool = i < pool;
        detail->chosen = detail->target == wy_choices(ranking->mind)[ranking->selector->index].target;
        wy_listing_add(listing, detail, sizeof *detail);
    }
    for (uint32_t i = 0; i < ranking->mind->records->count; i++) {
        if (ranking->details[i].rejection != WARY_REJECTED_NONE) {
            wy_listing_add(listing, &ranking->details[i], sizeof *ranking->details);
        }
    }
}

wary_status wary_candidates(wary_world *world, wary_id observer, wary_name selector, wary_candidate *candidates,
                            uint32_t stride, uint32_t capacity, uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    Mind mind;
    Ranking ranking = {.mind = &mind};
    Listing listing = {candidates, stride, capacity, count};
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_find_selector(world, &mind, selector, &ranking.selector));
    WY_TRY(wy_listing_begin(world, &listing));
    WY_TRY(wy_fits(world, WY_RESERVE(wy_allocator(&world->scene), world->details, mind.records->count + 1)));
    ranking.details = world->details.items;
    blank_details(&ranking);
    uint32_t pool;
    WY_TRY(wy_rank_now(world, &ranking, &pool));
    list_details(&ranking, pool, &listing);
    return WARY_OK;
}
