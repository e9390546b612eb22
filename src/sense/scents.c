#include "sense/scents.h"

#include "base/digest.h"

// Cells this wide keep any coordinate's number within COORDINATE_BITS.
static const double NARROWEST_CELL = 4;
enum { COORDINATE_BITS = 29, LEAST_BUCKETS = 64 };

static ScentNode *node_at(const Scents *scents, uint32_t number) {
    return &scents->nodes.items[number - 1];
}

static double cell_width(uint32_t tier) {
    return NARROWEST_CELL * (double)((uint64_t)1 << tier);
}

// The coordinate along the ground that is not x.
static double across(const Scene *scene, Vec3 point) {
    return scene->up.y != 0 ? point.z : point.y;
}

static uint64_t cell_key(uint32_t tier, int64_t column, int64_t row) {
    uint64_t mask = ((uint64_t)1 << COORDINATE_BITS) - 1;
    return ((uint64_t)tier << COORDINATE_BITS | ((uint64_t)column & mask)) << COORDINATE_BITS | ((uint64_t)row & mask);
}

static uint32_t tier_of(uint64_t cell) {
    return (uint32_t)(cell >> 2 * COORDINATE_BITS);
}

static uint64_t cell_of(const Scene *scene, const Scent *scent) {
    uint32_t tier = 0;
    while (tier + 1 < SCENT_TIERS && cell_width(tier) < scent->radius + scent->growth * scent->lifetime) {
        tier++;
    }
    return cell_key(tier, (int64_t)floor(scent->position.x / cell_width(tier)),
                    (int64_t)floor(across(scene, scent->position) / cell_width(tier)));
}

static uint32_t *bucket_of(const Scents *scents, uint64_t cell) {
    return &scents->buckets.items[wy_mix(cell) & (scents->buckets.count - 1)];
}

static void put_in_bucket(Scents *scents, uint32_t number) {
    ScentNode *node = node_at(scents, number);
    uint32_t *first = bucket_of(scents, node->cell);
    node->in_bucket = (ScentLinks){.after = *first};
    if (*first) {
        node_at(scents, *first)->in_bucket.before = number;
    }
    *first = number;
}

static void refill_buckets(Scents *scents) {
    memset(scents->buckets.items, 0, scents->buckets.count * sizeof *scents->buckets.items);
    for (uint32_t number = scents->totals.oldest; number; number = node_at(scents, number)->by_age.after) {
        put_in_bucket(scents, number);
    }
}

static uint64_t digest_of(const Names *names, const Scent *scent) {
    Digest digest = wy_digest_begin(DIGEST_SCENT);
    wy_digest_word(&digest, scent->source);
    wy_digest_vector(&digest, scent->position);
    wy_digest_number(&digest, scent->time);
    wy_digest_number(&digest, scent->intensity);
    wy_digest_number(&digest, scent->radius);
    wy_digest_number(&digest, scent->growth);
    wy_digest_number(&digest, scent->lifetime);
    wy_digest_name(&digest, names, scent->tag);
    wy_digest_name(&digest, names, scent->evidence);
    return wy_digest_end(&digest);
}

// What a scent adds to the total. It depends on the one before it, so that their order shows. Either may be 0 for none.
static uint64_t digest_in_order(const Scents *scents, uint32_t before, uint32_t number) {
    return number ? wy_hash(before ? node_at(scents, before)->digest : 0, node_at(scents, number)->digest) : 0;
}

static void index_node(const Scene *scene, Scents *scents, uint32_t number) {
    ScentNode *node = node_at(scents, number);
    node->cell = cell_of(scene, &node->scent);
    node->digest = digest_of(&scene->registry.names, &node->scent);
    scents->totals.digest += digest_in_order(scents, node->by_age.before, number);
}

static bool make_room(const Allocator *allocator, Scents *scents) {
    if (!WY_RESERVE_MORE(allocator, scents->nodes, scents->totals.first_unused ? 0 : 1) ||
        !WY_RESERVE_MORE(allocator, scents->fading, 1)) {
        return false;
    }
    if (wy_scent_count(scents) >= scents->buckets.count) {
        uint64_t count = scents->buckets.count > 0 ? 4 * (uint64_t)scents->buckets.count : LEAST_BUCKETS;
        if (!WY_RESERVE(allocator, scents->buckets, count)) {
            return false;
        }
        scents->buckets.count = (uint32_t)count;
        refill_buckets(scents);
    }
    return true;
}

bool wy_scents_add(const Scene *scene, Scents *scents, const Scent *scent) {
    if (!make_room(wy_allocator(scene), scents)) {
        return false;
    }
    ScentTotals *totals = &scents->totals;
    uint32_t number = totals->first_unused ? totals->first_unused : ++scents->nodes.count;
    ScentNode *node = node_at(scents, number);
    totals->first_unused = totals->first_unused ? node->by_age.after : 0;
    *node = (ScentNode){.scent = *scent, .serial = totals->next_serial++, .by_age = {.before = totals->freshest}};
    *(totals->freshest ? &node_at(scents, totals->freshest)->by_age.after : &totals->oldest) = number;
    totals->freshest = number;
    index_node(scene, scents, number);
    put_in_bucket(scents, number);
    totals->in_tier[tier_of(node->cell)]++;
    totals->tiers |= (uint64_t)1 << tier_of(node->cell);

    double fades = scent->time + (scent->intensity > 0 ? scent->lifetime : 0);
    wy_heap_push(&scents->fading, (SortKey){wy_sort_bits(fades), 0, number});
    if (wy_actor_lives(scene, scent->source)) {
        Traits *traits = &scene->actors->traits.items[wy_id_slot(scent->source)];
        traits->scents_until = wy_max(traits->scents_until, fades);
    }
    return true;
}

static void drop(Scents *scents, uint32_t number) {
    ScentTotals *totals = &scents->totals;
    ScentNode *node = node_at(scents, number);
    ScentLinks age = node->by_age, bucket = node->in_bucket;
    totals->digest += digest_in_order(scents, age.before, age.after) - digest_in_order(scents, age.before, number) -
                      digest_in_order(scents, number, age.after);
    *(age.before ? &node_at(scents, age.before)->by_age.after : &totals->oldest) = age.after;
    *(age.after ? &node_at(scents, age.after)->by_age.before : &totals->freshest) = age.before;
    *(bucket.before ? &node_at(scents, bucket.before)->in_bucket.after : bucket_of(scents, node->cell)) = bucket.after;
    if (bucket.after) {
        node_at(scents, bucket.after)->in_bucket.before = bucket.before;
    }
    if (--totals->in_tier[tier_of(node->cell)] == 0) {
        totals->tiers &= ~((uint64_t)1 << tier_of(node->cell));
    }
    node->by_age.after = totals->first_unused;
    totals->first_unused = number;
}

void wy_scents_fade(Scents *scents, double now) {
    while (scents->fading.count > 0 && wy_reached(wy_sorted_number(scents->fading.items[0].first), now)) {
        drop(scents, wy_heap_pop(&scents->fading).index);
    }
}

// The cells of one tier that a search covers, from the first to the last.
typedef struct Patch {
    double columns[2], rows[2];
} Patch;

static Patch patch_around(const Scene *scene, uint32_t tier, Vec3 point, double range) {
    double width = cell_width(tier);
    double reach = (width + range) * (1 + 4 * WY_TOLERANCE);
    return (Patch){{floor((point.x - reach) / width), floor((point.x + reach) / width)},
                   {floor((across(scene, point) - reach) / width), floor((across(scene, point) + reach) / width)}};
}

static void visit_patch(const Scents *scents, uint32_t tier, Patch patch, ScentVisitor *visit, void *context) {
    for (int64_t column = (int64_t)patch.columns[0]; column <= (int64_t)patch.columns[1]; column++) {
        for (int64_t row = (int64_t)patch.rows[0]; row <= (int64_t)patch.rows[1]; row++) {
            uint64_t cell = cell_key(tier, column, row);
            for (uint32_t next = *bucket_of(scents, cell); next; next = node_at(scents, next)->in_bucket.after) {
                if (node_at(scents, next)->cell == cell) {
                    visit(context, &node_at(scents, next)->scent);
                }
            }
        }
    }
}

void wy_scents_near(const Scene *scene, const Scents *scents, Vec3 point, double range, ScentVisitor *visit,
                    void *context) {
    double cells = 0;
    for (uint64_t tiers = scents->totals.tiers; tiers; tiers &= tiers - 1) {
        Patch patch = patch_around(scene, wy_lowest_bit64(tiers), point, range);
        cells += (patch.columns[1] - patch.columns[0] + 1) * (patch.rows[1] - patch.rows[0] + 1);
    }
    if (cells > wy_scent_count(scents) || !scene->shortcuts) {
        WY_EACH_SCENT(scent, scents) {
            visit(context, scent);
        }
        return;
    }
    for (uint64_t tiers = scents->totals.tiers; tiers; tiers &= tiers - 1) {
        uint32_t tier = wy_lowest_bit64(tiers);
        visit_patch(scents, tier, patch_around(scene, tier, point, range), visit, context);
    }
}

void wy_scents_reindex(const Scene *scene, Scents *scents) {
    scents->totals.digest = 0;
    for (uint32_t number = scents->totals.oldest; number; number = node_at(scents, number)->by_age.after) {
        index_node(scene, scents, number);
    }
    if (scents->buckets.count > 0) {
        refill_buckets(scents);
    }
}

void wy_scents_trim(const Scene *scene, Scents *scents) {
    Scents fresh = {0};
    bool fits = true;
    WY_EACH_SCENT(scent, scents) {
        fits = fits && wy_scents_add(scene, &fresh, scent);
    }
    wy_scents_free(wy_allocator(scene), fits ? scents : &fresh);
    *scents = fits ? fresh : *scents;
}

void wy_scents_free(const Allocator *allocator, Scents *scents) {
    WY_RELEASE(allocator, scents->nodes);
    WY_RELEASE(allocator, scents->buckets);
    WY_RELEASE(allocator, scents->fading);
}
