// Testing and ranking sites.
//
// Cheap tests run on every site. Costly ones then run on a few at a time, from the most promising down, until no other
// could be picked even with full marks from them.
#include "place/inquiry.h"

// What it takes to beat a place during its cooldown.
static const double UNBEATABLE = 1e300;

static const PlaceTestKind FIRST_COSTLY = PLACE_LEAD;

enum { FIRST_BATCH = 8, LARGEST_BATCH = 64 };

typedef struct Contest {
    Inquiry inquiry;
    const PlaceTest *tests;
    uint32_t test_count;
    double most_costly; // that the costly tests could add
    double needed;      // by a site, to be of any use
    bool stops_early;
} Contest;

static void filter_batch(const Inquiry *inquiry, const PlaceTest *test, uint32_t index) {
    Siting *siting = inquiry->siting;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        Site *site = wy_site_in_batch(inquiry, i);
        if (inquiry->has_details) {
            siting->details.items[siting->batch.items[i]].values[index] = site->value;
        }
        if (test->test.filters && !wy_value_passes(test->test.def, site->value)) {
            site->rejection = WARY_PLACE_FAILED_TEST;
            site->failed_test = (int8_t)index;
        } else {
            siting->batch.items[kept++] = siting->batch.items[i];
        }
    }
    siting->batch.count = kept;
}

static void score_batch(const Inquiry *inquiry, const Test *test, uint32_t index) {
    Siting *siting = inquiry->siting;
    double least = WY_NEVER, greatest = -WY_NEVER;
    for (uint32_t i = 0; test->bounds != BOUNDS_FIXED && i < siting->batch.count; i++) {
        double value = wy_site_in_batch(inquiry, i)->value;
        least = value == WARY_UNSET ? least : wy_min(least, value);
        greatest = value == WARY_UNSET ? greatest : wy_max(greatest, value);
    }
    Scaling scaling = wy_scaling_among(test, least, greatest);
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        Site *site = wy_site_in_batch(inquiry, i);
        double result = site->value == WARY_UNSET ? 0 : wy_test_result(test, site->value, scaling.low, scaling.scale);
        site->score += result;
        if (inquiry->has_details) {
            siting->details.items[siting->batch.items[i]].contributions[index] = result;
        }
    }
}

// Drops the sites that could not be of use even with `to_come` more.
static void prune_batch(const Contest *contest, double to_come) {
    Indices *batch = &contest->inquiry.siting->batch;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        batch->items[kept] = batch->items[i];
        kept += !wy_leads(contest->needed, wy_site_in_batch(&contest->inquiry, i)->score + to_come);
    }
    batch->count = kept;
}

static void run_test(Contest *contest, uint32_t index, double *to_come) {
    Inquiry *inquiry = &contest->inquiry;
    const PlaceTest *test = &contest->tests[index];
    bool scores_now = test->test.scores && test->test.bounds == BOUNDS_FIXED;
    if (inquiry->siting->batch.count == 0 || !(scores_now || test->test.filters)) {
        return;
    }
    wy_measure_sites(inquiry, test);
    filter_batch(inquiry, test, index);
    if (scores_now) {
        score_batch(inquiry, &test->test, index);
    }
    *to_come -= test->kind >= FIRST_COSTLY ? test->most : 0;
    prune_batch(contest, *to_come);
}

// Runs the tests of some kinds on the batch, which keeps the sites that pass: filters first, and the cheaper first. A
// test that is scaled by the candidates at hand is scored last, among those that passed every filter.
static void test_batch(Contest *contest, PlaceTestKind first, PlaceTestKind last, double to_come) {
    Inquiry *inquiry = &contest->inquiry;
    for (int filters = 1; filters >= 0; filters--) {
        for (uint32_t kind = first; kind <= last; kind++) {
            for (uint32_t t = 0; t < contest->test_count; t++) {
                if (contest->tests[t].kind == kind && contest->tests[t].test.filters == filters) {
                    run_test(contest, t, &to_come);
                }
            }
        }
    }
    for (uint32_t t = 0; last == PLACE_REGISTERED && t < contest->test_count; t++) {
        const PlaceTest *test = &contest->tests[t];
        if (test->test.scores && test->test.bounds != BOUNDS_FIXED) {
            wy_measure_sites(inquiry, test);
            filter_batch(inquiry, test, t);
            score_batch(inquiry, &test->test, t);
        }
    }
}

// Of equals, the held place comes first, and then the nearest on foot.
static SortKey key_for(const Siting *siting, uint32_t index, double score) {
    const Site *site = &siting->sites.items[index];
    return (SortKey){wy_sort_bits(-score), site->is_held ? 0 : (uint32_t)wy_min(1 + site->walk * 1000, 4e9), index};
}

// What a site must score for the rules to prefer it to the held place.
static double needed_to_switch(const Inquiry *inquiry, double held) {
    const wary_place_def *def = inquiry->def;
    if (wy_hold_obstacle(inquiry->situation, held, WY_NEVER).verdict == WARY_VERDICT_COOLDOWN) {
        return UNBEATABLE;
    }
    return def->pick != WARY_PICK_BEST ? -WY_NEVER
                                       : wy_max(held + def->switch_delta, held > 0 ? held * def->switch_ratio : held);
}

static void keep_batch(Contest *contest) {
    const Inquiry *inquiry = &contest->inquiry;
    Siting *siting = inquiry->siting;
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        const Site *site = wy_site_in_batch(inquiry, i);
        siting->ranked.items[siting->ranked.count++] = key_for(siting, siting->batch.items[i], site->score);
        if (contest->stops_early) {
            contest->needed = wy_max(contest->needed, wy_least_in_pool(inquiry->def->pick, site->score));
            contest->needed =
                site->is_held ? wy_max(contest->needed, needed_to_switch(inquiry, site->score)) : contest->needed;
        }
    }
}

// Whether a site that could score this much is of use. A tie is not, for a pick of the best: those that come later in
// the queue are further to walk.
static bool could_matter(const Contest *contest, double most) {
    bool takes_ties = contest->inquiry.def->pick != WARY_PICK_BEST || contest->needed == -WY_NEVER;
    return takes_ties ? !wy_leads(contest->needed, most) : most > contest->needed;
}

static void run_costly_tests(Contest *contest) {
    Siting *siting = contest->inquiry.siting;
    SortKeys *waiting = &siting->waiting;
    waiting->count = 0;
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        uint32_t index = siting->batch.items[i];
        wy_heap_push(waiting, key_for(siting, index, siting->sites.items[index].score + contest->most_costly));
    }
    for (uint32_t size = FIRST_BATCH;
         waiting->count > 0 && could_matter(contest, -wy_sorted_number(waiting->items[0].first));
         size = size < LARGEST_BATCH ? 2 * size : size) {
        for (siting->batch.count = 0; siting->batch.count < size && waiting->count > 0;) {
            siting->batch.items[siting->batch.count++] = wy_heap_pop(waiting).index;
        }
        siting->work += siting->batch.count;
        test_batch(contest, FIRST_COSTLY, PLACE_REGISTERED, contest->most_costly);
        keep_batch(contest);
    }
}

// Ranks the sites from `first` on.
static void rank_from(Contest *contest, uint32_t first) {
    Siting *siting = contest->inquiry.siting;
    const Allocator *allocator = contest->inquiry.atlas->allocator;
    uint32_t count = siting->sites.count;
    if (!wy_inquiry_fits(&contest->inquiry,
                         WY_RESERVE(allocator, siting->batch, count) && WY_RESERVE(allocator, siting->waiting, count) &&
                             WY_RESERVE(allocator, siting->ranked, count) &&
                             WY_RESERVE(allocator, siting->details, contest->inquiry.has_details ? count : 0))) {
        return;
    }
    for (; contest->inquiry.has_details && siting->details.count < count; siting->details.count++) {
        for (uint32_t t = 0; t < WARY_MAX_TESTS; t++) {
            siting->details.items[siting->details.count].values[t] = WARY_UNSET;
            siting->details.items[siting->details.count].contributions[t] = 0;
        }
    }
    siting->batch.count = 0;
    siting->work += count - first;
    for (uint32_t i = first; i < count; i++) {
        siting->batch.items[siting->batch.count] = i;
        siting->batch.count += siting->sites.items[i].rejection == WARY_PLACE_ACCEPTED;
    }
    if (contest->stops_early) {
        test_batch(contest, PLACE_DISTANCE, (PlaceTestKind)(FIRST_COSTLY - 1), contest->most_costly);
        run_costly_tests(contest);
    } else {
        test_batch(contest, PLACE_DISTANCE, PLACE_REGISTERED, 0);
        keep_batch(contest);
    }
}

static Contest contest_for(Siting *siting, const Situation *situation, Thoroughness thoroughness) {
    const Place *place = situation->place;
    Contest contest = {.inquiry = {situation->scene, situation, &place->def, siting, &siting->atlas,
                                   .has_details = thoroughness != RANK_TO_CHOOSE,
                                   .lists_rejected = thoroughness == RANK_EVERYTHING},
                       .tests = place->tests,
                       .test_count = place->def.test_count,
                       .needed = -WY_NEVER,
                       .stops_early = thoroughness != RANK_EVERYTHING};
    for (const PlaceTest *test = contest.tests; test && test < contest.tests + contest.test_count; test++) {
        contest.stops_early &= !test->test.scores || test->test.bounds == BOUNDS_FIXED;
        contest.most_costly += test->kind >= FIRST_COSTLY ? test->most : 0;
    }
    return contest;
}

static uint32_t count_pool(const Siting *siting, int32_t pick) {
    const SortKey *ranked = siting->ranked.items;
    uint32_t most = wy_most_in_pool(pick, siting->ranked.count), pool = most > 0;
    double least = pool ? wy_least_in_pool(pick, siting->sites.items[ranked[0].index].score) : 0;
    while (pool < most && !wy_leads(least, siting->sites.items[ranked[pool].index].score)) {
        pool++;
    }
    return pool;
}

bool wy_rank_sites(Siting *siting, const Situation *situation, Thoroughness thoroughness) {
    Contest contest = contest_for(siting, situation, thoroughness);
    Inquiry *inquiry = &contest.inquiry;
    siting->sites.count = siting->details.count = siting->ranked.count = 0;
    siting->ray_count = siting->work = 0;
    wy_atlas_open(&siting->atlas, situation->scene->ground);
    wy_survey_ground(inquiry);
    wy_add_held_site(inquiry);
    // The held place goes first, since its score is the one to beat.
    uint32_t first = contest.stops_early ? siting->sites.count : 0;
    if (contest.stops_early) {
        rank_from(&contest, 0);
    }
    if (contest.needed < UNBEATABLE) {
        wy_generate_sites(inquiry);
        rank_from(&contest, first);
    }
    if (siting->ranked.count == 0 && inquiry->def->generator == WARY_GENERATOR_COVER) {
        // Nearly all of these will fail, so there is no point in putting them in order first.
        contest.stops_early = false;
        first = siting->sites.count;
        wy_add_open_floor(inquiry);
        rank_from(&contest, first);
    }
    wy_sort(siting->ranked.items, siting->ranked.count);
    siting->pool = count_pool(siting, inquiry->def->pick);
    return wy_atlas_close(&siting->atlas);
}

const SortKey *wy_ranked_hold(const Siting *siting) {
    for (uint32_t i = 0; i < siting->ranked.count; i++) {
        if (siting->sites.items[siting->ranked.items[i].index].is_held) {
            return &siting->ranked.items[i];
        }
    }
    return NULL;
}

void wy_siting_free(const Allocator *allocator, Siting *siting) {
    wy_atlas_free(allocator, &siting->atlas);
    wy_flood_free(allocator, &siting->flood);
    wy_flood_free(allocator, &siting->threat_flood);
    WY_RELEASE(allocator, siting->sites);
    WY_RELEASE(allocator, siting->details);
    WY_RELEASE(allocator, siting->ranked);
    WY_RELEASE(allocator, siting->waiting);
    WY_RELEASE(allocator, siting->batch);
    WY_RELEASE(allocator, siting->unseen);
    WY_RELEASE(allocator, siting->claims);
    WY_RELEASE(allocator, siting->allies);
    WY_RELEASE(allocator, siting->rays);
    WY_RELEASE(allocator, siting->staging);
}
