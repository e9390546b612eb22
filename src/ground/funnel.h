// The shortest line through a row of gates, kept up one gate at a time.
#ifndef WY_FUNNEL_H
#define WY_FUNNEL_H

#include "ground/searching.h"

// The line bends at `corner`. Of the gates since that one, only the latest is still known.
static inline void wy_funnel_turn(Funnel *funnel, Vec2 corner) {
    funnel->length += wy_flat_distance(funnel->apex, corner);
    funnel->apex = corner;
    bool is_on_gate = wy_is_same_point(corner, funnel->gate_left) || wy_is_same_point(corner, funnel->gate_right);
    funnel->left = is_on_gate ? corner : funnel->gate_left;
    funnel->right = is_on_gate ? corner : funnel->gate_right;
}

WY_INLINE void wy_funnel_pass(Funnel *funnel, Vec2 left, Vec2 right) {
    for (;;) {
        bool narrows_left = wy_leftness(funnel->apex, funnel->left, left) <= 0;
        bool narrows_right = wy_leftness(funnel->apex, funnel->right, right) >= 0;
        if (narrows_left && wy_leftness(funnel->apex, funnel->right, left) < 0) {
            wy_funnel_turn(funnel, funnel->right);
        } else if (narrows_right && wy_leftness(funnel->apex, funnel->left, right) > 0) {
            wy_funnel_turn(funnel, funnel->left);
        } else {
            funnel->left = narrows_left ? left : funnel->left;
            funnel->right = narrows_right ? right : funnel->right;
            funnel->gate_left = left;
            funnel->gate_right = right;
            return;
        }
    }
}

// The point of the latest gate, which lies along an axis, on the shortest line from `from` to `goal` that touches it.
WY_INLINE Vec2 wy_funnel_best_point(const Funnel *funnel, uint32_t axis, Vec2 from, Vec2 goal) {
    Vec2 a = funnel->gate_left, b = funnel->gate_right;
    double before = fabs(axis ? a.y - from.y : a.x - from.x), after = fabs(axis ? a.y - goal.y : a.x - goal.x);
    double share = before > 0 ? before / (before + after) : 0;
    return axis ? (Vec2){wy_clamp(from.x + (goal.x - from.x) * share, wy_min(a.x, b.x), wy_max(a.x, b.x)), a.y}
                : (Vec2){a.x, wy_clamp(from.y + (goal.y - from.y) * share, wy_min(a.y, b.y), wy_max(a.y, b.y))};
}

// Where the shortest line to the goal crosses the latest gate, and how long it is up to there.
static inline double wy_funnel_length(const Funnel *funnel, uint32_t axis, Vec2 goal, Vec2 *point) {
    *point = wy_funnel_best_point(funnel, axis, funnel->apex, goal);
    bool is_past_left = wy_leftness(funnel->apex, funnel->left, *point) > 0;
    if (!is_past_left && wy_leftness(funnel->apex, funnel->right, *point) >= 0) {
        return funnel->length + wy_flat_distance(funnel->apex, *point);
    }
    Vec2 corner = is_past_left ? funnel->left : funnel->right;
    *point = wy_funnel_best_point(funnel, axis, corner, goal);
    return funnel->length + wy_flat_distance(funnel->apex, corner) + wy_flat_distance(corner, *point);
}

#endif
