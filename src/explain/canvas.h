// Where debug drawings go: it converts them to the host's units and, if asked, to lines.
#ifndef WY_CANVAS_H
#define WY_CANVAS_H

#include "api/api.h"

// How long a noise stays drawn.
#define NOISE_SECONDS 1.0

typedef struct Canvas {
    const Scene *scene;
    Listing listing;
    bool lines_only;
} Canvas;

// `drawing` has all but its geometry, which is given in metres.
void wy_draw_line(const Canvas *canvas, wary_drawing drawing, Vec3 from, Vec3 to);
void wy_draw_sphere(const Canvas *canvas, wary_drawing drawing, Vec3 center, double radius);
void wy_draw_point(const Canvas *canvas, wary_drawing drawing, Vec3 point, double uncertainty);
void wy_draw_label(const Canvas *canvas, wary_drawing drawing, Vec3 point);

// The cone's angles are in the drawing.
void wy_draw_cone(const Canvas *canvas, wary_drawing drawing, const Body *observer, Vec3 apex, double range);

// draw_lamps.c. With an `observer`, which may be 0, it draws rays only to the actors that one knows of.
void wy_draw_lamps(const wary_world *world, const Canvas *canvas, wary_id observer);

// draw_ground.c. An `observer` of 0 is everyone.
wary_status wy_draw_ground(const wary_world *world, const Canvas *canvas, wary_id observer);
void wy_draw_ways(const wary_world *world, const Canvas *canvas, wary_id observer);

// draw_plans.c. Unless the observer is drawn alone, a belief is drawn once for all who share it, and no candidates are.
void wy_draw_search(const wary_world *world, const Canvas *canvas, uint32_t slot, bool is_alone);
wary_status wy_draw_places(wary_world *world, const Canvas *canvas, const Mind *mind, bool is_alone);

#endif
