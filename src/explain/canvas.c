#include "explain/canvas.h"

// Arcs are drawn in straight pieces of at most this many degrees.
static const double ARC_STEP = 15;
static const double POINT_SIZE = 0.25;

static void add(const Canvas *canvas, wary_drawing *drawing, int32_t form, Vec3 from, double radius) {
    drawing->form = form;
    drawing->radius = radius * canvas->scene->units_per_meter;
    wy_store(drawing->from, wy_to_host(canvas->scene, from));
    wy_listing_add(&canvas->listing, drawing, sizeof *drawing);
}

void wy_draw_line(const Canvas *canvas, wary_drawing drawing, Vec3 from, Vec3 to) {
    wy_store(drawing.to, wy_to_host(canvas->scene, to));
    add(canvas, &drawing, WARY_FORM_LINE, from, 0);
}

void wy_draw_label(const Canvas *canvas, wary_drawing drawing, Vec3 point) {
    add(canvas, &drawing, WARY_FORM_LABEL, point, 0);
}

static Vec3 on_arc(Vec3 center, Vec3 ahead, Vec3 aside, double degrees) {
    return wy_add(center, wy_add(wy_scale(ahead, wy_cos_degrees(degrees)), wy_scale(aside, wy_sin_degrees(degrees))));
}

// An arc about `ahead`, with lines to its centre unless it is a whole circle. Both vectors are as long as its radius.
static void draw_fan(const Canvas *canvas, const wary_drawing *drawing, Vec3 center, Vec3 ahead, Vec3 aside,
                     double degrees) {
    int pieces = (int)wy_max(ceil(degrees / ARC_STEP), 1);
    Vec3 last = on_arc(center, ahead, aside, -degrees / 2);
    if (degrees < 360) {
        wy_draw_line(canvas, *drawing, center, last);
        wy_draw_line(canvas, *drawing, center, on_arc(center, ahead, aside, degrees / 2));
    }
    for (int i = 1; i <= pieces; i++) {
        Vec3 next = on_arc(center, ahead, aside, degrees * i / pieces - degrees / 2);
        wy_draw_line(canvas, *drawing, last, next);
        last = next;
    }
}

static Vec3 across(const Canvas *canvas, double length) {
    return wy_scale(wy_cross(canvas->scene->up, (Vec3){1, 0, 0}), length);
}

void wy_draw_sphere(const Canvas *canvas, wary_drawing drawing, Vec3 center, double radius) {
    if (canvas->lines_only) {
        draw_fan(canvas, &drawing, center, (Vec3){radius, 0, 0}, across(canvas, radius), 360);
    } else {
        add(canvas, &drawing, WARY_FORM_SPHERE, center, radius);
    }
}

void wy_draw_point(const Canvas *canvas, wary_drawing drawing, Vec3 point, double uncertainty) {
    if (!canvas->lines_only) {
        add(canvas, &drawing, WARY_FORM_POINT, point, uncertainty);
        return;
    }
    const Vec3 arms[] = {{POINT_SIZE, 0, 0}, {0, POINT_SIZE, 0}, {0, 0, POINT_SIZE}};
    for (uint32_t i = 0; i < WY_COUNT(arms); i++) {
        wy_draw_line(canvas, drawing, wy_sub(point, arms[i]), wy_add(point, arms[i]));
    }
    if (uncertainty > 0) {
        wy_draw_sphere(canvas, drawing, point, uncertainty);
    }
}

void wy_draw_cone(const Canvas *canvas, wary_drawing drawing, const Body *observer, Vec3 apex, double range) {
    Vec3 facing = wy_widen(observer->facing);
    if (!canvas->lines_only) {
        wy_store(drawing.to, facing);
        add(canvas, &drawing, WARY_FORM_CONE, apex, range);
        return;
    }
    Vec3 level, right;
    wy_level_axes(canvas->scene, observer, &level, &right);
    Vec3 ahead = wy_scale(facing, range);
    draw_fan(canvas, &drawing, apex, ahead, wy_scale(right, range), drawing.fov);
    draw_fan(canvas, &drawing, apex, ahead, wy_scale(wy_cross(right, facing), range),
             drawing.vertical_fov > 0 ? drawing.vertical_fov : drawing.fov);
}
