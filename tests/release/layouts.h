// The members that are compared in each struct: all that release 1.0 has, but for the wording of explanations and
// the count of cache hits.
#ifndef TESTS_RELEASE_LAYOUTS_H
#define TESTS_RELEASE_LAYOUTS_H

#include "trace.h"

#include <stddef.h>

typedef struct TestResult {
    int32_t index;
    double value, contribution;
} TestResult;

typedef struct Prediction {
    wary_status status;
    double position[3], radius;
} Prediction;

#define MEMBER(name, type)                                                                                             \
    { #name, offsetof(ROW, name), VALUE_##type }

// clang-format off
#define ROW wary_event
static const Layout EVENT = {0, "event", (const Member[]){
    MEMBER(type, INT32), MEMBER(time, NUMBER), MEMBER(observer, UINT64), MEMBER(target, UINT64), MEMBER(other, UINT64),
    MEMBER(score, NUMBER), MEMBER(name, NAME), MEMBER(reason, INT32), MEMBER(from_stage, INT32),
    MEMBER(to_stage, INT32), MEMBER(engage, INT32), {0}}};
#undef ROW

#define ROW wary_counters
static const Layout COUNTERS = {1, "counters", (const Member[]){
    MEMBER(pairs, UINT64), MEMBER(rays, UINT64), MEMBER(deferred, UINT64), MEMBER(evictions, UINT64),
    MEMBER(actors, UINT64), MEMBER(observers, UINT64), MEMBER(records, UINT64), {0}}};
#undef ROW

#define ROW wary_record
static const Layout RECORD = {2, "record", (const Member[]){
    MEMBER(observer, UINT64), MEMBER(target, UINT64), MEMBER(told_by, UINT64), MEMBER(awareness, NUMBER),
    MEMBER(score, NUMBER), MEMBER(position, VECTOR), MEMBER(position_time, NUMBER), MEMBER(uncertainty, NUMBER),
    MEMBER(velocity, VECTOR), MEMBER(facing, VECTOR), MEMBER(evidence_time, NUMBER), MEMBER(known, INT32),
    MEMBER(stage, INT32), MEMBER(relation, INT32), MEMBER(has_position, INT32), MEMBER(visible, INT32),
    MEMBER(tracked, INT32), MEMBER(contacts, INT32), MEMBER(entries, INT32), MEMBER(hops, INT32), {0}}};
#undef ROW

#define ROW wary_entry
static const Layout ENTRY = {3, "entry", (const Member[]){
    MEMBER(known, INT32), MEMBER(position, VECTOR), MEMBER(time, NUMBER), MEMBER(strength, NUMBER),
    MEMBER(score, NUMBER), MEMBER(distance, NUMBER), MEMBER(contact_seconds, NUMBER), MEMBER(age, NUMBER),
    MEMBER(tag, NAME), MEMBER(in_contact, INT32), MEMBER(has_position, INT32), {0}}};
#undef ROW

#define ROW wary_choice
static const Layout CHOICE = {4, "choice", (const Member[]){
    MEMBER(target, UINT64), MEMBER(score, NUMBER), MEMBER(position, VECTOR), MEMBER(since, NUMBER),
    MEMBER(has_position, INT32), MEMBER(visible, INT32), MEMBER(engage, INT32), MEMBER(stage, INT32), {0}}};
#undef ROW

#define ROW wary_candidate
static const Layout CANDIDATE = {5, "candidate", (const Member[]){
    MEMBER(target, UINT64), MEMBER(score, NUMBER), MEMBER(rejection, INT32), MEMBER(failed_test, INT32),
    MEMBER(dominant, INT32), MEMBER(in_pool, INT32), MEMBER(chosen, INT32), MEMBER(test_count, INT32), {0}}};
#undef ROW

#define ROW TestResult
static const Layout TEST = {6, "candidate's test", (const Member[]){
    MEMBER(index, INT32), MEMBER(value, NUMBER), MEMBER(contribution, NUMBER), {0}}};
#undef ROW

#define ROW wary_value
static const Layout VALUE = {7, "blackboard", (const Member[]){
    MEMBER(type, INT32), MEMBER(name, NAME), MEMBER(id, UINT64), MEMBER(number, NUMBER), MEMBER(vector, VECTOR), {0}}};
#undef ROW

#define ROW Prediction
static const Layout PREDICTION = {8, "prediction", (const Member[]){
    MEMBER(status, INT32), MEMBER(position, VECTOR), MEMBER(radius, NUMBER), {0}}};
#undef ROW

#define ROW wary_trail_point
static const Layout TRAIL = {9, "trail", (const Member[]){
    MEMBER(position, VECTOR), MEMBER(time, NUMBER), MEMBER(intensity, NUMBER), {0}}};
#undef ROW

#define ROW wary_sense_report
static const Layout SENSE_REPORT = {10, "sense report", (const Member[]){
    MEMBER(sense, NAME), MEMBER(type, INT32), MEMBER(reason, INT32), MEMBER(in_contact, INT32),
    MEMBER(remembered, INT32), MEMBER(counts, INT32), MEMBER(value, NUMBER), MEMBER(limit, NUMBER),
    MEMBER(blocker, UINT64), MEMBER(blocked_at, VECTOR), MEMBER(distance, NUMBER), MEMBER(cone_strength, NUMBER),
    MEMBER(visible, NUMBER), MEMBER(lit, NUMBER), MEMBER(raw, NUMBER), MEMBER(normalized, NUMBER),
    MEMBER(strength_factor, NUMBER), MEMBER(weight, NUMBER), MEMBER(distance_factor, NUMBER),
    MEMBER(contact_factor, NUMBER), MEMBER(age_factor, NUMBER), MEMBER(score, NUMBER), {0}}};
#undef ROW

#define ROW wary_meter_report
static const Layout METER_REPORT = {11, "meter report", (const Member[]){
    MEMBER(trend, INT32), MEMBER(awareness, NUMBER), MEMBER(rate, NUMBER), MEMBER(seconds_to_next, NUMBER),
    MEMBER(seconds_held, NUMBER), MEMBER(evidence_time, NUMBER), MEMBER(told_by, UINT64), MEMBER(hops, INT32),
    MEMBER(stage, INT32), MEMBER(next_stage, INT32), {0}}};
#undef ROW

#define ROW wary_selector_report
static const Layout SELECTOR_REPORT = {12, "selector report", (const Member[]){
    MEMBER(selector, NAME), MEMBER(verdict, INT32), MEMBER(chosen, UINT64), MEMBER(best, UINT64), MEMBER(value, NUMBER),
    MEMBER(limit, NUMBER), {0}}};
#undef ROW

#define ROW wary_actor_def
static const Layout ACTOR = {13, "actor", (const Member[]){
    MEMBER(name, TEXT), MEMBER(team, TEXT), MEMBER(gives, TEXT), MEMBER(evidence, TEXT), MEMBER(user_data, UINT64),
    MEMBER(item, INT32), MEMBER(position, VECTOR), MEMBER(facing, VECTOR), MEMBER(velocity, VECTOR),
    MEMBER(light, NUMBER), MEMBER(camouflage, NUMBER), MEMBER(acuity, NUMBER), MEMBER(alarm, NUMBER),
    MEMBER(point_count, INT32), MEMBER(tag_count, INT32), MEMBER(attribute_count, INT32), MEMBER(perceivable, INT32),
    MEMBER(perceiving, INT32), MEMBER(tampered, INT32), {0}}};
#undef ROW

#define ROW wary_ray
static const Layout RAY = {14, "ray", (const Member[]){
    MEMBER(transmission, NUMBER), MEMBER(fraction, NUMBER), MEMBER(blocker, UINT64), {0}}};
#undef ROW

#define ROW wary_drawing
static const Layout DRAWING = {15, "drawing", (const Member[]){
    MEMBER(kind, INT32), MEMBER(form, INT32), MEMBER(observer, UINT64), MEMBER(target, UINT64), MEMBER(from, VECTOR),
    MEMBER(to, VECTOR), MEMBER(radius, NUMBER), MEMBER(fov, NUMBER), MEMBER(vertical_fov, NUMBER),
    MEMBER(value, NUMBER), MEMBER(stage, INT32), {0}}};
#undef ROW

#define ROW wary_occluder_def
static const Layout OCCLUDER = {16, "occluder", (const Member[]){
    MEMBER(shape, INT32), MEMBER(owner, UINT64), MEMBER(position, VECTOR), MEMBER(rotation, VECTOR),
    MEMBER(half_extents, VECTOR), MEMBER(radius, NUMBER), MEMBER(from, VECTOR), MEMBER(to, VECTOR),
    MEMBER(passes_sight, NUMBER), MEMBER(passes_sound, NUMBER), MEMBER(enabled, INT32), MEMBER(endless, INT32), {0}}};
#undef ROW

#define ROW wary_zone_def
static const Layout ZONE = {17, "zone", (const Member[]){
    MEMBER(kind, INT32), MEMBER(shape, INT32), MEMBER(position, VECTOR), MEMBER(half_extents, VECTOR),
    MEMBER(radius, NUMBER), MEMBER(level, NUMBER), MEMBER(endless, INT32), {0}}};
#undef ROW
// clang-format on

#endif
