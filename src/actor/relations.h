// How one actor regards another: by their teams, unless an entry in the world's table overrides it.
#ifndef WY_RELATIONS_H
#define WY_RELATIONS_H

#include "actor/scene.h"

Regard wy_regard_overridden(const Scene *scene, uint32_t from, uint32_t to, uint32_t by_teams);

WY_INLINE Regard wy_regard(const Scene *scene, uint32_t from, uint32_t to) {
    wary_name own_team = wy_body(scene, from)->team;
    const Body *target = wy_body(scene, to);
    if (target->flags & BODY_EVIDENCE) {
        return (Regard){WARY_NEUTRAL, 1};
    }
    uint32_t relation = !own_team || !target->team ? WARY_NEUTRAL
                        : own_team == target->team ? WARY_FRIENDLY
                                                   : WARY_HOSTILE;
    if (scene->actors->relations.count > 0) {
        return wy_regard_overridden(scene, from, to, relation);
    }
    return (Regard){relation, relation != WARY_FRIENDLY};
}

// Whether teammates that no entry names are friends.
bool wy_team_is_united(const Scene *scene, wary_name team);

// Works out the keys from the entry's sides.
void wy_relation_set_keys(const Names *names, Relation *entry);
bool wy_relation_before(const Relation *a, const Relation *b);

// Adds, changes or, with neither relation nor gain, removes the entry for a pair. False if memory ran out.
bool wy_relations_set(const Scene *scene, Relation entry);

// Drops the entries that name a destroyed actor.
void wy_relations_prune(const Scene *scene);

#endif
