// Whether a sense would perceive someone at a place where nobody need be: a figure of one point, without camouflage,
// who is not in contact yet.
#ifndef WY_PLACES_H
#define WY_PLACES_H

#include "sense/sight.h"

// How a place lies in a sight sense's cones.
typedef struct PlaceInView {
    double strength; // the cone's
    double clarity;  // the visible x lit that `full_clarity` asks for
} PlaceInView;

// The figure stands at `position`, and its point is the ray's end. False if no cone holds it.
static inline bool wy_frame_place(const Scene *scene, const Sense *sense, const Body *observer, Vec3 position,
                                  const Ray *ray, PlaceInView *view) {
    Pairing pairing = {.scene = scene, .sense = sense, .observer_body = observer};
    double distance = wy_distance(position, observer->position);
    Sightline line = sense->def.from_eye ? wy_line_from_eye(wy_sub(ray->to, ray->from), distance)
                                         : (Sightline){wy_sub(position, observer->position), distance, distance};
    const Cone *cone = wy_cone_holding(&pairing, sense->cones, &line);
    if (cone) {
        // As for an actor, the strength is that of the cones for a target in contact.
        const Cone *wider = wy_cone_holding(&pairing, sense->lose_cones, &line);
        wider = wider ? wider : cone;
        *view = (PlaceInView){wider->strength, wy_max(wy_clarity_needed(sense, cone, line.distance),
                                                      wy_clarity_needed(sense, wider, line.distance))};
    }
    return cone != NULL;
}

// The transmission that its ray needs in this light; above 1 if none would do.
static inline double wy_least_visible_in(const Sense *sense, const PlaceInView *view, double light) {
    return light < sense->least_lit ? WY_NEVER : wy_max(sense->least_visible, wy_least_equal(view->clarity) / light);
}

#endif
