// The level's part of the world's hash. It is a running total, so a hash costs nothing for shapes that stand still.
#include "base/digest.h"
#include "space/level_parts.h"

// The mesh goes by its name and triangles, since its id depends on the order in which meshes were created.
uint64_t wy_occluder_digest(const Level *level, uint32_t slot, const Occluder *occluder, const Mesh *mesh) {
    Digest digest = wy_digest_begin(DIGEST_OCCLUDER);
    wy_digest_word(&digest, slot);
    wy_digest_name(&digest, level->names, mesh ? mesh->info.name : 0);
    wy_digest_word(&digest, mesh ? mesh->info.fingerprint : 0);
    wy_digest_word(&digest, occluder->owner);
    wy_digest_vector(&digest, occluder->position);
    wy_digest_vector(&digest, wy_vec(occluder->rotation));
    wy_digest_number(&digest, occluder->rotation[3]);
    wy_digest_vector(&digest, occluder->half_extents);
    wy_digest_number(&digest, occluder->radius);
    wy_digest_vector(&digest, occluder->from);
    wy_digest_vector(&digest, occluder->to);
    wy_digest_number(&digest, occluder->passes_sight);
    wy_digest_number(&digest, occluder->passes_sound);
    wy_digest_name(&digest, level->names, occluder->name);
    wy_digest_word(&digest, occluder->shape);
    wy_digest_word(&digest, occluder->enabled);
    wy_digest_word(&digest, occluder->endless);
    wy_digest_word(&digest, occluder->solidity);
    wy_digest_word(&digest, occluder->by_depth);
    wy_digest_word(&digest, occluder->door);
    return wy_digest_end(&digest);
}

uint64_t wy_zone_digest(uint32_t slot, const Zone *zone) {
    Digest digest = wy_digest_begin(DIGEST_ZONE);
    wy_digest_word(&digest, slot);
    wy_digest_word(&digest, zone->serial);
    wy_digest_vector(&digest, zone->position);
    wy_digest_vector(&digest, zone->half_extents);
    wy_digest_number(&digest, zone->radius);
    wy_digest_number(&digest, zone->level);
    wy_digest_word(&digest, zone->kind);
    wy_digest_word(&digest, zone->shape);
    wy_digest_word(&digest, zone->endless);
    return wy_digest_end(&digest);
}

uint64_t wy_lamp_digest(const Level *level, uint32_t slot, const Lamp *lamp) {
    Digest digest = wy_digest_begin(DIGEST_LAMP);
    wy_digest_word(&digest, slot);
    wy_digest_word(&digest, lamp->carrier);
    wy_digest_vector(&digest, lamp->position);
    wy_digest_vector(&digest, lamp->direction);
    wy_digest_vector(&digest, (Vec3){lamp->offset.forward, lamp->offset.up, lamp->offset.right});
    wy_digest_vector(&digest, (Vec3){lamp->range, lamp->intensity, lamp->fov});
    wy_digest_name(&digest, level->names, lamp->name);
    wy_digest_word(&digest, lamp->is_sun);
    wy_digest_word(&digest, lamp->enabled);
    return wy_digest_end(&digest);
}

uint64_t wy_link_digest(const Level *level, uint32_t slot, const Link *link) {
    Digest digest = wy_digest_begin(DIGEST_LINK);
    wy_digest_word(&digest, slot);
    wy_digest_vector(&digest, link->ends[0]);
    wy_digest_vector(&digest, link->ends[1]);
    wy_digest_number(&digest, link->extra_length);
    wy_digest_number(&digest, link->passes_sound);
    wy_digest_name(&digest, level->names, link->name);
    wy_digest_word(&digest, link->enabled);
    wy_digest_word(&digest, link->walkable);
    wy_digest_word(&digest, link->one_way);
    return wy_digest_end(&digest);
}

static uint64_t ground_rules_digest(const GroundRules *rules) {
    Digest digest = wy_digest_begin(DIGEST_GROUND);
    wy_digest_number(&digest, rules->cell_size);
    wy_digest_vector(&digest, (Vec3){rules->step_height, rules->max_slope, rules->headroom});
    wy_digest_number(&digest, rules->max_sill);
    wy_digest_number(&digest, rules->budget);
    wy_digest_vector(&digest, rules->origin);
    return wy_digest_end(&digest);
}

uint64_t wy_level_digest(const Level *level) {
    const LevelState *state = &level->state;
    uint64_t digest = wy_hash(level->digest, wy_ids_digest(&state->occluder_ids));
    digest = wy_hash(wy_hash(digest, wy_ids_digest(&state->link_ids)), ground_rules_digest(&state->ground_rules));
    return wy_hash(wy_hash(digest, wy_ids_digest(&state->zone_ids)), wy_ids_digest(&state->lamp_ids));
}
