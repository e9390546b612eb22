#include "support.h"

wary_occluder_def box_def(const double min[3], const double max[3]) {
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.passes_sound = 0;
    for (int axis = 0; axis < 3; axis++) {
        def.position[axis] = (min[axis] + max[axis]) / 2;
        def.half_extents[axis] = (max[axis] - min[axis]) / 2;
    }
    return def;
}

wary_id add_shape(wary_world *world, wary_occluder_def def) {
    wary_id id;
    OK(world, wary_occluder_create(world, &def, &id));
    return id;
}

wary_id add_quad(wary_world *world, const double corners[4][3]) {
    float vertices[12];
    for (int i = 0; i < 12; i++) {
        vertices[i] = (float)corners[i / 3][i % 3];
    }
    wary_mesh_def mesh;
    wary_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertices = vertices;
    mesh.vertex_count = 4;
    mesh.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    mesh.triangle_count = 2;
    wary_occluder_def def = box_def(XYZ(0, 0, 0), XYZ(0, 0, 0));
    def.shape = WARY_SHAPE_MESH;
    OK(world, wary_mesh_create(world, &mesh, &def.mesh));
    return add_shape(world, def);
}

void add_wall_with_gap(wary_world *world) {
    add_box(world, XYZ(4.95, 0, -300), XYZ(5.05, 3, 2));
    add_box(world, XYZ(4.95, 0, 3), XYZ(5.05, 3, 300));
}

wary_occluder_def in_the_gap(double low, double high) {
    return box_def(XYZ(4.95, low, 2), XYZ(5.05, high, 3));
}

wary_link_def link_def(const double from[3], const double to[3]) {
    wary_link_def def;
    wary_link_def_init(&def, sizeof def);
    memcpy(def.from, from, sizeof def.from);
    memcpy(def.to, to, sizeof def.to);
    return def;
}

wary_id add_link(wary_world *world, wary_link_def def) {
    wary_id id;
    OK(world, wary_link_create(world, &def, &id));
    return id;
}

wary_ground_def rules_of(const wary_world *world) {
    wary_ground_def def;
    OK(world, wary_ground_get(world, &def, sizeof def));
    return def;
}

wary_ground_usage usage_of(const wary_world *world) {
    wary_ground_usage usage;
    OK(world, wary_ground_usage_get(world, &usage, sizeof usage));
    return usage;
}

Walk walk(wary_world *world, const double from[3], const double to[3]) {
    Walk found;
    memset(&found, 0, sizeof found);
    OK(world, wary_ground_route(world, from, to, 100, &found.route, sizeof found.route, found.points,
                                sizeof *found.points, COUNT(found.points), &found.count));
    assert_true(found.count <= COUNT(found.points));
    return found;
}

double floor_under(wary_world *world, const double position[3]) {
    double floor[3];
    wary_status status = wary_ground_floor(world, position, floor);
    OK(world, status == WARY_NOT_FOUND ? WARY_OK : status);
    return status == WARY_OK ? floor[1] : (double)NAN;
}
