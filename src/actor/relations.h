// How one actor regards another: by their teams, unless an entry in the world's table overrides it.
#ifndef WY_RELATIONS_H
#define WY_RELATIONS_H

#include "actor/scene.h"

Regard wy_regard_overridden(const Scene *scene, uint32_t from, uint32_t to, uint32_t by_teams);

WY_INLINE uint32_t wy_relation_by_teams(const Body *from, const Body *to) {
    return !from->team || !to->team ? WARY_NEUTRAL : from->team == to->team ? WARY_FRIENDLY : WARY_HOSTILE;
}

WY_INLINE Regard wy_regard(const Scene *scene, uint32_t from, uint32_t to) {
    if (wy_body(scene, to)->flags & BODY_EVIDENCE) {
        return (Regard){WARY_NEUTRAL, 1};
    }
    uint32_t relation = wy_relation_by_teams(wy_body(scene, from), wy_body(scene, to));
    if (scene->actors->relations.count > 0) {
        return wy_regard_overridden(scene, from, to, relation);
    }
    return (Regard){relation, relation != WARY_FRIENDLY};
}

enum { MEMO_SIZE = 64 };

// The relations of the teams that were last asked about, by a hash. Zeroed, it is empty. It is good while no relation
// changes.
typedef struct RelationMemo {
    struct {
        wary_name from, to;
        uint32_t relation;
    } teams[MEMO_SIZE];
} RelationMemo;

uint32_t wy_relation_for_memo(const Scene *scene, RelationMemo *memo, const Body *from, const Body *to);

static inline uint32_t wy_memo_index(const Body *from, const Body *to) {
    return (from->team * 9 + to->team) % MEMO_SIZE;
}

// The relation in wy_regard(), at the same cost however many overrides there are, unless one names either actor.
WY_INLINE uint32_t wy_relation_by_memo(const Scene *scene, RelationMemo *memo, const Body *from, const Body *to) {
    uint32_t index = wy_memo_index(from, to);
    if (WY_RARELY(memo->teams[index].from != from->team || memo->teams[index].to != to->team ||
                  !memo->teams[index].relation || ((from->flags | to->flags) & (BODY_RELATED | BODY_EVIDENCE)))) {
        return wy_relation_for_memo(scene, memo, from, to);
    }
    return memo->teams[index].relation;
}

// Whether teammates that no entry names are friends.
bool wy_team_is_united(const Scene *scene, wary_name team);

// Works out the keys from the entry's sides.
void wy_relation_set_keys(const Names *names, Relation *entry);
bool wy_relation_before(const Relation *a, const Relation *b);
uint64_t wy_relation_digest(const Relation *entry);

// Adds, changes or, with neither relation nor gain, removes the entry for a pair. False if memory ran out.
bool wy_relations_set(const Scene *scene, Relation entry);

// Drops the entries that name a destroyed actor.
void wy_relations_prune(const Scene *scene);

#endif
