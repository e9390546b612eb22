// Sight and proximity: the tests before a ray, and what the rays' answer means. They are inline for the batches.
#ifndef WY_SIGHT_H
#define WY_SIGHT_H

#include "actor/light.h"
#include "sense/framing.h"

bool wy_is_in_view(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target);

// They apply while the sense is in contact. The danger map asks about a first sighting, so never for a stand-in.
WY_INLINE bool wy_has_wider_cones(const Pairing *pairing) {
    return pairing->target_body == wy_body(pairing->scene, pairing->target) &&
           wy_is_in_view(pairing->scene, pairing->sense, pairing->observer, pairing->target);
}

// The visible x lit that `full_clarity` asks for, this far into a cone.
WY_INLINE double wy_clarity_needed(const Sense *sense, const Cone *cone, double distance) {
    return sense->def.full_clarity > 0 && cone->range > 0 ? sense->def.full_clarity * distance / cone->range : 0;
}

// What the target needs now, given whether it is in contact.
WY_INLINE double wy_clarity_in_force(const Pairing *pairing, const Finding *finding) {
    return wy_has_wider_cones(pairing) ? finding->clarity_to_keep : finding->clarity_to_gain;
}

WY_INLINE bool wy_is_clear_enough(const Pairing *pairing, const Finding *finding, double clarity) {
    return clarity >= finding->clarity_to_gain || wy_at_least(clarity, wy_clarity_in_force(pairing, finding));
}

// Range and angle. If no cone holds the target, the finding does not say which failed.
WY_INLINE bool wy_sight_frames(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    const Sense *sense = pairing->sense;
    if (wy_uses_points(sense, lines) && lines->point_count == 0) {
        wy_add_point_sightlines(pairing, lines);
    }
    // The strength is the wider cone's even for a target just gained. If that waited for the next check, the meter
    // would depend on the tick rate.
    Framing wider = wy_frame(pairing, sense->lose_cones, lines);
    finding->reason = WARY_REASON_RANGE;
    if (!wider.cone) {
        return false;
    }
    const Cone *gaining = sense->cones == sense->lose_cones ? wider.cone : wy_frame(pairing, sense->cones, lines).cone;
    if (WY_RARELY(!gaining) && !wy_has_wider_cones(pairing)) {
        return false;
    }
    finding->distance = wider.distance;
    finding->points = wider.points;
    finding->is_partial = wy_uses_points(sense, lines) && wider.points != wy_every_point(pairing->target_body);
    finding->strength = wider.cone->strength;
    finding->clarity_to_gain = finding->clarity_to_keep = 0;
    if (sense->def.full_clarity > 0) {
        finding->clarity_to_keep = wy_clarity_needed(sense, wider.cone, wider.distance);
        finding->clarity_to_gain =
            wy_max(wy_clarity_needed(sense, gaining ? gaining : wider.cone, wider.distance), finding->clarity_to_keep);
    }
    finding->reason = WARY_REASON_NONE;
    finding->needs_rays = true;
    return true;
}

// The test that follows, given the light on the target.
WY_INLINE bool wy_is_lit_enough(const Pairing *pairing, Finding *finding, double light) {
    const Sense *sense = pairing->sense;
    bool is_shaded = pairing->target_body->flags & BODY_SHADED;
    finding->lit = is_shaded ? light * (1 - wy_look(pairing->scene, pairing->target)->camouflage) : light;
    if (finding->lit < sense->least_lit) {
        return wy_fail(finding, WARY_REASON_DARK, finding->lit, sense->def.min_light);
    }
    return !WY_RARELY(!wy_is_clear_enough(pairing, finding, finding->lit)) ||
           wy_fail(finding, WARY_REASON_DARK, finding->lit, wy_clarity_in_force(pairing, finding));
}

// The metres between two bodies whose positions are this far apart.
WY_INLINE double wy_gap_between(const Pairing *pairing, double distance) {
    if (!((pairing->observer_body->flags | pairing->target_body->flags) & BODY_SIZED)) {
        return distance;
    }
    return wy_max(
        distance - wy_radius_of(pairing->scene, pairing->observer) - wy_radius_of(pairing->scene, pairing->target), 0);
}

WY_INLINE bool wy_proximity_reaches(const Pairing *pairing, const Sightlines *lines, Finding *finding) {
    const Sense *sense = pairing->sense;
    finding->distance = wy_gap_between(pairing, lines->direct.distance);
    if (finding->distance > sense->farthest) {
        return wy_fail(finding, WARY_REASON_RANGE, finding->distance, sense->def.range);
    }
    finding->strength = 1;
    finding->lit = WARY_UNSET;
    finding->clarity_to_gain = finding->clarity_to_keep = 0;
    finding->points = wy_every_point(pairing->target_body);
    finding->is_partial = false;
    finding->needs_rays = sense->def.occlusion;
    finding->reason = WARY_REASON_NONE;
    return true;
}

// Every test short of light and rays.
WY_INLINE bool wy_frames_along(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    return pairing->sense->sees ? wy_sight_frames(pairing, lines, finding)
                                : wy_proximity_reaches(pairing, lines, finding);
}

WY_INLINE bool wy_passes_light_test(const Pairing *pairing, Finding *finding) {
    return !pairing->sense->sees ||
           wy_is_lit_enough(pairing, finding, wy_light_of(pairing->scene, pairing->target, pairing->target_body));
}

// Every test short of rays.
WY_INLINE bool wy_reaches_along(const Pairing *pairing, Sightlines *lines, Finding *finding) {
    if (!pairing->sense->sees) {
        return wy_proximity_reaches(pairing, lines, finding);
    }
    return wy_sight_frames(pairing, lines, finding) &&
           wy_is_lit_enough(pairing, finding, wy_light_of(pairing->scene, pairing->target, pairing->target_body));
}

// For a target that is reached: its raw strength if nothing is in the way.
WY_INLINE double wy_unblocked_strength(const Sense *sense, const Finding *finding) {
    return sense->sees ? finding->strength * finding->lit : 1;
}

// Those two for a single pair, with the distance and the reason for any failure; but sight's range and angle come
// without their numbers.
bool wy_frames(const Pairing *pairing, Finding *finding);
bool wy_reaches(const Pairing *pairing, Finding *finding);

// Writes a ray to each of the finding's points, and returns how many that is. `rays` has room for those alone.
uint32_t wy_aim_at_points(const Pairing *pairing, const Finding *finding, Ray *rays);

// The share of a target that is visible, given the rays to those of its points that lie in the cones.
static inline double wy_share_visible(const Ray *rays, uint32_t count, const Body *target) {
    double mean = wy_mean_transmission(rays, count);
    return count == target->point_count ? mean : mean * count / target->point_count;
}

// Finishes the finding of a target that is reached. Returns whether it is perceived.
bool wy_judge_visible(const Pairing *pairing, Finding *finding, double visible);

// Casts the pair's rays if it needs any, and finishes the finding.
void wy_judge_occlusion(const Pairing *pairing, Finding *finding, Ray *weakest);

#endif
