#include "squad/slots.h"

// How long one who engages may be out of touch with the target before giving way to one who is not.
static const double PATIENCE_SECONDS = 2;

// The order in which slots are given. Within a rank, the nearest comes first.
typedef enum Standing { HOLDING, WAITING_IN_TOUCH, HOLDING_OUT_OF_TOUCH, WAITING_OUT_OF_TOUCH } Standing;

typedef struct Claimant {
    Mind mind;
    const Selector *selector;
    Choice *choice;
} Claimant;

static Claimant claimant_of(const Scene *scene, SortKey key) {
    Mind mind = wy_mind_open(scene, key.index / WARY_MAX_SELECTORS, NULL);
    uint32_t selector = key.index % WARY_MAX_SELECTORS;
    return (Claimant){mind, &mind.profile->selectors[selector], &wy_choices(&mind)[selector]};
}

static void settle(Choice *choice, bool engages) {
    choice->flags =
        (uint16_t)((choice->flags & ~(CHOICE_ENGAGE | CHOICE_WAITING)) | (engages ? CHOICE_ENGAGE : CHOICE_WAITING));
}

bool wy_are_allies(const Scene *scene, uint32_t one, uint32_t other) {
    return wy_regard(scene, one, other).relation == WARY_FRIENDLY ||
           wy_regard(scene, other, one).relation == WARY_FRIENDLY;
}

// One who sleeps takes no slot. One who can have no ally, or whose target is a stimulus of its own, needs none.
static void stake_claim(const Scene *scene, Claims *claims, SortKey key) {
    Claimant claimant = claimant_of(scene, key);
    const Body *body = wy_body(scene, claimant.mind.slot);
    if (!(claimant.choice->flags & (CHOICE_ENGAGE | CHOICE_WAITING))) {
        return;
    }
    bool is_alone = !body->team && !(body->flags & BODY_RELATED);
    if (!wy_is_perceiving(body) || is_alone || wy_id_kind(claimant.choice->target) != ID_ACTOR) {
        settle(claimant.choice, wy_is_perceiving(body));
        return;
    }
    claims->wanting.items[claims->wanting.count++] =
        (SortKey){claimant.choice->target, claimant.selector->name, key.index};
}

static bool list_claims(const Scene *scene, Claims *claims) {
    const Allocator *allocator = wy_allocator(scene);
    claims->choices.count = claims->wanting.count = 0;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        for (uint32_t left = body->profile ? wy_profile_of(scene, body)->limited_selectors : 0; left;
             left &= left - 1) {
            if (!WY_RESERVE_MORE(allocator, claims->choices, 1)) {
                return false;
            }
            claims->choices.items[claims->choices.count++] =
                (SortKey){.index = slot * WARY_MAX_SELECTORS + wy_lowest_bit(left)};
        }
    }
    if (!WY_RESERVE(allocator, claims->wanting, claims->choices.count)) {
        return false;
    }
    for (uint32_t i = 0; i < claims->choices.count; i++) {
        stake_claim(scene, claims, claims->choices.items[i]);
    }
    return true;
}

// When it last saw or felt the target; WY_NEVER while it does.
static double last_in_touch(const Profile *profile, const Record *record) {
    double last = -WY_NEVER;
    WY_EACH_ENTRY(entry, record) {
        last = profile->senses_with[TRAIT_LOOKS] >> entry->sense & 1 ? wy_max(last, entry->end) : last;
    }
    return last;
}

// Lower goes first. It goes by where the claimant remembers the target, not by where that is.
static SortKey priority_of(const Scene *scene, SortKey key) {
    Claimant claimant = claimant_of(scene, key);
    const Profile *profile = claimant.mind.profile;
    const Record *record = wy_find_record(&claimant.mind, claimant.choice->target);
    double last = record ? last_in_touch(profile, record) : -WY_NEVER;
    Standing standing = last == WY_NEVER ? WAITING_IN_TOUCH : WAITING_OUT_OF_TOUCH;
    if (claimant.choice->flags & CHOICE_ENGAGE) {
        standing = wy_reached(last + PATIENCE_SECONDS, scene->span.end) ? HOLDING_OUT_OF_TOUCH : HOLDING;
    }
    Fix fix;
    double distance = record && wy_record_fix(profile, record, &fix)
                          ? wy_distance(fix.position, wy_body(scene, claimant.mind.slot)->position)
                          : WY_NEVER;
    return (SortKey){(uint64_t)standing << 62 | wy_sort_bits(distance) >> 2,
                     (uint32_t)wy_traits(scene, claimant.mind.slot)->serial, key.index};
}

// Where allies have different limits, the lowest holds.
static bool has_room(const Scene *scene, const Claimant *claimant, const SortKey *engaged, uint32_t engaged_count) {
    int32_t allies = 0, limit = claimant->selector->def.max_engaged;
    for (uint32_t i = 0; i < engaged_count && allies < limit; i++) {
        Claimant other = claimant_of(scene, engaged[i]);
        if (wy_are_allies(scene, claimant->mind.slot, other.mind.slot)) {
            allies++;
            limit = other.selector->def.max_engaged < limit ? other.selector->def.max_engaged : limit;
        }
    }
    return allies < limit;
}

// The claims are all to one target. Those that are granted collect at the front.
static void share_one_target(const Scene *scene, SortKey *claims, uint32_t count) {
    bool all_fit = true;
    for (uint32_t i = 0; i < count && all_fit; i++) {
        all_fit = count <= (uint32_t)claimant_of(scene, claims[i]).selector->def.max_engaged;
    }
    if (!all_fit) {
        for (uint32_t i = 0; i < count; i++) {
            claims[i] = priority_of(scene, claims[i]);
        }
        wy_sort(claims, count);
    }
    for (uint32_t i = 0, engaged = 0; i < count; i++) {
        Claimant claimant = claimant_of(scene, claims[i]);
        bool engages = all_fit || has_room(scene, &claimant, claims, engaged);
        settle(claimant.choice, engages);
        claims[engaged] = claims[i];
        engaged += engages;
    }
}

static bool any_has_a_limit(const Scene *scene) {
    bool any = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        any |= scene->profiles.items[i].users > 0 && scene->profiles.items[i].profile->limited_selectors;
    }
    return any;
}

bool wy_share_slots(const Scene *scene, Claims *claims, OutboxFn *outbox_of, void *context) {
    if (!any_has_a_limit(scene)) {
        return true;
    }
    if (!list_claims(scene, claims)) {
        return false;
    }
    SortKey *wanting = claims->wanting.items;
    wy_sort(wanting, claims->wanting.count);
    for (uint32_t first = 0, end = 0; first < claims->wanting.count; first = end) {
        while (end < claims->wanting.count && wanting[end].first == wanting[first].first &&
               wanting[end].second == wanting[first].second) {
            end++;
        }
        share_one_target(scene, &wanting[first], end - first);
    }
    for (uint32_t i = 0; i < claims->choices.count; i++) {
        Claimant claimant = claimant_of(scene, claims->choices.items[i]);
        claimant.mind.outbox = outbox_of(context, claimant.mind.slot);
        if (!WY_RESERVE_MORE(wy_allocator(scene), *claimant.mind.outbox->events, 2)) {
            return false;
        }
        wy_announce(&claimant.mind, claimant.selector->name, claimant.choice, scene->span.end);
    }
    return true;
}

void wy_claims_free(const Allocator *allocator, Claims *claims) {
    WY_RELEASE(allocator, claims->choices);
    WY_RELEASE(allocator, claims->wanting);
}
