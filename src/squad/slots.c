#include "squad/slots.h"

// How long one who engages may be out of touch with the target before giving way to one who is not.
static const double PATIENCE_SECONDS = 2;

// The order in which slots are given. Within a rank, the nearest comes first.
typedef enum Standing { HOLDING, WAITING_IN_TOUCH, HOLDING_OUT_OF_TOUCH, WAITING_OUT_OF_TOUCH } Standing;

// A priority has the standing in its top two bits.
enum { STANDING_SHIFT = 62 };

bool wy_are_allies(const Scene *scene, uint32_t one, uint32_t other) {
    return wy_regard(scene, one, other).relation == WARY_FRIENDLY ||
           wy_regard(scene, other, one).relation == WARY_FRIENDLY;
}

static void note_if_changed(Claims *claims, const SlotClaim *claim) {
    if (!(claim->choice->flags & CHOICE_ENGAGE) != !(claim->choice->flags & CHOICE_ENGAGE_ANNOUNCED)) {
        claims->changed.items[claims->changed.count++] = (SortKey){claim->observer, claim->selector, 0};
    }
}

static void settle(Claims *claims, const SlotClaim *claim, bool engages) {
    claim->choice->flags &= (uint16_t) ~(CHOICE_ENGAGE | CHOICE_WAITING);
    claim->choice->flags |= engages ? CHOICE_ENGAGE : CHOICE_WAITING;
    note_if_changed(claims, claim);
}

// One who sleeps takes no slot. One who can have no ally, or whose target is a stimulus of its own, needs none.
static void stake_claim(const Scene *scene, Claims *claims, SlotClaim claim) {
    const Body *body = wy_body(scene, claim.observer);
    bool is_alone = !body->team && !(body->flags & BODY_RELATED);
    if (!(claim.choice->flags & (CHOICE_ENGAGE | CHOICE_WAITING))) {
        note_if_changed(claims, &claim);
    } else if (!wy_is_perceiving(body) || is_alone || !wy_actor_lives(scene, claim.choice->target)) {
        settle(claims, &claim, wy_is_perceiving(body));
    } else {
        uint32_t *first = &claims->by_target.items[wy_id_slot(claim.choice->target)];
        claim.next = *first;
        claim.was_waiting = !(claim.choice->flags & CHOICE_ENGAGE);
        claims->all.items[claims->all.count++] = claim;
        *first = claims->all.count;
    }
}

static void stake_claims(const Scene *scene, Claims *claims) {
    claims->all.count = claims->changed.count = 0;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        for (uint32_t left = body->profile ? wy_profile_of(scene, body)->limited_selectors : 0; left;
             left &= left - 1) {
            Mind mind = wy_mind_open(scene, slot, NULL);
            const Selector *selector = &mind.profile->selectors[wy_lowest_bit(left)];
            stake_claim(scene, claims,
                        (SlotClaim){&wy_choices(&mind)[selector->index], slot, selector->index, selector->name,
                                    selector->def.max_engaged, 0, false});
        }
    }
}

// When it last saw or felt the target; WY_NEVER while it does.
static double last_in_touch(const Profile *profile, const Record *record) {
    double last = -WY_NEVER;
    WY_EACH_ENTRY(entry, record) {
        last = profile->senses_with[TRAIT_LOOKS] >> entry->sense & 1 ? wy_max(last, entry->end) : last;
    }
    return last;
}

// Lower goes first. It goes by where the observer remembers the target, not by where that is.
static SortKey priority_of(const Scene *scene, const Claims *claims, uint32_t index) {
    const SlotClaim *claim = &claims->all.items[index];
    Mind mind = wy_mind_open(scene, claim->observer, NULL);
    const Record *record = wy_find_record(&mind, claim->choice->target);
    double last = record ? last_in_touch(mind.profile, record) : -WY_NEVER;
    Standing standing = last == WY_NEVER ? WAITING_IN_TOUCH : WAITING_OUT_OF_TOUCH;
    if (claim->choice->flags & CHOICE_ENGAGE) {
        standing = wy_reached(last + PATIENCE_SECONDS, scene->span.end) ? HOLDING_OUT_OF_TOUCH : HOLDING;
    }
    Fix fix;
    double distance = record && wy_record_fix(mind.profile, record, &fix)
                          ? wy_distance(fix.position, wy_body(scene, claim->observer)->position)
                          : WY_NEVER;
    return (SortKey){(uint64_t)standing << STANDING_SHIFT | wy_sort_bits(distance) >> (64 - STANDING_SHIFT),
                     (uint32_t)wy_traits(scene, claim->observer)->serial, index};
}

// The first `engaged` rivals have slots. Where allies have different limits, the lowest holds.
static bool has_room(const Scene *scene, const Claims *claims, const SlotClaim *claim, uint32_t engaged) {
    int32_t allies = 0, limit = claim->limit;
    for (uint32_t i = 0; i < engaged && allies < limit; i++) {
        const SlotClaim *other = &claims->all.items[claims->rivals.items[i].index];
        if (other->name == claim->name && wy_are_allies(scene, claim->observer, other->observer)) {
            allies++;
            limit = other->limit < limit ? other->limit : limit;
        }
    }
    return allies < limit;
}

// Settles the rivals from `*next` on, in order, while they stand at least this well. Those that engage collect at the
// front.
static void hand_out(const Scene *scene, Claims *claims, Standing least, uint32_t *next, uint32_t *engaged) {
    SortKey *rivals = claims->rivals.items;
    wy_sort(rivals + *next, claims->rivals.count - *next);
    for (; *next < claims->rivals.count && rivals[*next].first >> STANDING_SHIFT <= least; ++*next) {
        const SlotClaim *claim = &claims->all.items[rivals[*next].index];
        bool engages = has_room(scene, claims, claim, *engaged);
        settle(claims, claim, engages);
        rivals[*engaged] = rivals[*next];
        *engaged += engages;
    }
}

static bool all_fit(const Claims *claims, uint32_t first) {
    int32_t count = 0, least_limit = INT32_MAX;
    for (uint32_t number = first; number; number = claims->all.items[number - 1].next, count++) {
        int32_t limit = claims->all.items[number - 1].limit;
        least_limit = limit < least_limit ? limit : least_limit;
    }
    return count <= least_limit;
}

// Ranking reads records, which costs more than the rest. So the holders go first, and of those who wait, only the ones
// that there is then room for are ranked.
static void share_one_target(const Scene *scene, Claims *claims, uint32_t first) {
    const SlotClaim *all = claims->all.items;
    bool is_contested = !all_fit(claims, first);
    claims->rivals.count = 0;
    for (uint32_t number = first; number; number = all[number - 1].next) {
        if (!is_contested) {
            settle(claims, &all[number - 1], true);
        } else if (all[number - 1].choice->flags & CHOICE_ENGAGE) {
            claims->rivals.items[claims->rivals.count++] = priority_of(scene, claims, number - 1);
        }
    }
    if (!is_contested) {
        return;
    }
    uint32_t next = 0, engaged = 0;
    hand_out(scene, claims, HOLDING, &next, &engaged);
    for (uint32_t number = first; number; number = all[number - 1].next) {
        const SlotClaim *claim = &all[number - 1];
        if (claim->was_waiting && has_room(scene, claims, claim, engaged)) {
            claims->rivals.items[claims->rivals.count++] = priority_of(scene, claims, number - 1);
        } else if (claim->was_waiting) {
            settle(claims, claim, false);
        }
    }
    hand_out(scene, claims, WAITING_OUT_OF_TOUCH, &next, &engaged);
}

static uint64_t count_limited_choices(const Scene *scene) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        count += slot->users > 0 ? (uint64_t)slot->users * wy_count_bits(slot->profile->limited_selectors) : 0;
    }
    return count;
}

static bool make_room(const Scene *scene, Claims *claims, uint64_t count) {
    const Allocator *allocator = wy_allocator(scene);
    if (!WY_RESERVE(allocator, claims->all, count) || !WY_RESERVE(allocator, claims->rivals, count) ||
        !WY_RESERVE(allocator, claims->changed, count) ||
        !WY_RESERVE(allocator, claims->by_target, scene->actors->bodies.count)) {
        return false;
    }
    while (claims->by_target.count < scene->actors->bodies.count) {
        claims->by_target.items[claims->by_target.count++] = 0;
    }
    return true;
}

static bool announce_changes(const Scene *scene, SortKeys *changed, OutboxFn *outbox_of, void *context) {
    wy_sort(changed->items, changed->count);
    for (uint32_t i = 0; i < changed->count; i++) {
        uint32_t slot = (uint32_t)changed->items[i].first, selector = changed->items[i].second;
        Mind mind = wy_mind_open(scene, slot, outbox_of(context, slot));
        if (!WY_RESERVE_MORE(wy_allocator(scene), *mind.outbox->events, 2)) {
            return false;
        }
        wy_announce(&mind, mind.profile->selectors[selector].name, &wy_choices(&mind)[selector], scene->span.end);
    }
    return true;
}

bool wy_share_slots(const Scene *scene, Claims *claims, OutboxFn *outbox_of, void *context) {
    uint64_t count = count_limited_choices(scene);
    if (count == 0 || !make_room(scene, claims, count)) {
        return count == 0;
    }
    stake_claims(scene, claims);
    for (uint32_t i = 0; i < claims->all.count; i++) {
        uint32_t *first = &claims->by_target.items[wy_id_slot(claims->all.items[i].choice->target)];
        if (*first) {
            share_one_target(scene, claims, *first);
            *first = 0;
        }
    }
    return announce_changes(scene, &claims->changed, outbox_of, context);
}

void wy_claims_free(const Allocator *allocator, Claims *claims) {
    WY_RELEASE(allocator, claims->all);
    WY_RELEASE(allocator, claims->by_target);
    WY_RELEASE(allocator, claims->rivals);
    WY_RELEASE(allocator, claims->changed);
}
