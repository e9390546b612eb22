// Debug drawing: a list of lines, shapes and labels that any engine can draw.
#ifndef WARY_DRAW_H
#define WARY_DRAW_H

#include "wary/base.h"

WARY_BEGIN

// Bits, so that a filter is their sum.
enum wary_draw_kind {
    WARY_DRAW_CONES = 1,  // sight cones and proximity ranges
    WARY_DRAW_RAYS = 2,   // with their hit points
    WARY_DRAW_NOISES = 4, // each actor's latest, and those without a source, for a second
    WARY_DRAW_SCENTS = 8,
    WARY_DRAW_MEMORIES = 16, // last known positions
    WARY_DRAW_METERS = 32,   // and wariness, which has no target
    WARY_DRAW_TARGETS = 64,  // candidates' scores, and a line to each choice
    WARY_DRAW_ALL = 127,     // all of the above, and the default
    WARY_DRAW_LAMPS = 128,   // each lamp's reach, and its weakest ray to each actor that it reaches
    WARY_DRAW_WAYS = 256,    // the way that each of those noises took round corners
    WARY_DRAW_GROUND = 512,  // floors, doors, windows and links, within 20 m of the observer; with none, all of them
    WARY_DRAW_SEARCH = 1024, // a point on each piece of floor where the target could be; where searchers go and look
    WARY_DRAW_PLACES = 2048  // each chosen place; with an observer, also a point at each of its candidates
};

enum wary_form {
    WARY_FORM_LINE = 0,   // `from` to `to`
    WARY_FORM_SPHERE = 1, // about `from`, of `radius`
    WARY_FORM_CONE = 2,   // from `from` along the unit vector `to`, for `radius`; `fov` and `vertical_fov`
    WARY_FORM_POINT = 3,  // at `from`, give or take `radius`
    WARY_FORM_LABEL = 4   // `text` at `from`
};

// Positions and radii are in the host's units.
typedef struct wary_drawing {
    wary_id observer; // 0 for noises, scents, lamps and the ground
    wary_id target;
    double from[3];
    double to[3];
    double radius;
    double fov;
    double vertical_fov; // 0 for a round cone
    double value;        // a strength or intensity, a ray's transmission, a meter, a score, a belief's weight
    int32_t kind;        // enum wary_draw_kind
    int32_t form;        // enum wary_form
    int32_t stage;       // enum wary_stage, of the record or the observer
    uint32_t color;      // a suggestion, as 0xRRGGBBAA
    char text[64];
} wary_drawing;

typedef struct wary_draw_def {
    uint32_t size;
    int32_t kinds;      // a sum of enum wary_draw_kind
    wary_id observer;   // 0 for all
    int32_t lines_only; // flag: spheres, cones and points come as lines
    int32_t reserved;
} wary_draw_def;

WARY_API void wary_draw_def_init(wary_draw_def *def, uint32_t size);

// Draws the world as it stands; a NULL `def` draws everything but the ground. It changes no state, but may cast rays
// and call registered functions.
WARY_API wary_status wary_draw(wary_world *world, const wary_draw_def *def, wary_drawing *drawings, uint32_t stride,
                               uint32_t capacity, uint32_t *count);

WARY_END

#endif
