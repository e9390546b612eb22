#include "sense/framing.h"

Vec3 wy_in_view(const Scene *scene, const Body *observer, Vec3 way) {
    Vec3 level, right;
    wy_level_axes(scene, observer, &level, &right);
    Vec3 forward = wy_widen(observer->facing);
    Vec3 up = wy_scale(wy_cross(right, forward), scene->handedness);
    return (Vec3){wy_dot(way, forward), wy_dot(way, up), wy_dot(way, right)};
}

bool wy_within_shaped_cone(const Scene *scene, const Body *observer, const Cone *cone, Vec3 way) {
    way = wy_from_apex(observer, cone, way);
    double distance = wy_length(way);
    if (cone->round) {
        return wy_within_round_cone(cone, wy_widen(observer->facing), way, distance);
    }
    Vec3 view = wy_in_view(scene, observer, way);
    double across = sqrt(view.x * view.x + view.z * view.z);
    return view.x >= cone->cos_half_fov * across && across >= cone->cos_half_vertical * distance;
}
