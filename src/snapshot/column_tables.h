// The save format. A column that a release has written never changes: add one with a `first_version`, or end one with
// DROPPED. It holds what the world knows, and nothing that can be derived from that.
//
// The tables are in a header so that the hash can compile them in.
#ifndef WY_COLUMN_TABLES_H
#define WY_COLUMN_TABLES_H

#include "sense/hearing.h"
#include "snapshot/columns.h"
#include "step/state.h"

// clang-format off
#define ITEM Globals
static const Column wy_globals_columns[] = {
    {TIME(now)}, {COLUMN(rounding, F64, 1, -1e-6, 1e-6)}, {TIME(previous_time)}, {SETTING(din)}, {U64(steps)},
    {U64(seed)}, {U64(actor_serial)}, {U64(zone_serial)}, {U64(stimulus_serial)}, {U32(ray_budget, UINT32_MAX)},
    {U32(review, 31), UNHASHED, .derived_bits = REVIEW_OWN | REVIEW_ATTRIBUTES},
    {SETTING(ambient), SINCE(2)}, {U32(has_lighting, 1), SINCE(2)}, {AMOUNT(work_owed), SINCE(2)},
    {U32(has_had_places, 1), SINCE(2)}, END};
#undef ITEM

// Its profile goes by name, and its point count follows from its points.
#define ITEM Body
static const Column wy_body_columns[] = {
    {PLACE(position)}, {DIRECTION(facing)}, {VELOCITY(velocity)}, {NAME(team)}, {U32(ordinal, UINT32_MAX)},
    {U16(flags, 127), .derived_bits = BODY_RESHAPED | BODY_SHADED | BODY_SIZED | BODY_LARGE}, {U16(senses_off, UINT16_MAX)}, END};
#undef ITEM

#define ITEM Look
static const Column wy_look_columns[] = {{OFFSET(eye)}, {OFFSET(point)}, {SETTING(light), OR_UNSET}, {UNIT(camouflage)}, END};
#undef ITEM

#define ITEM Traits
static const Column wy_traits_columns[] = {
    {U64(serial)}, {U64(user_data)}, {SETTING(alarm)}, {NAME(name)}, {NAME(evidence)}, {NAME(gives)},
    {NAME(gives_max)}, {U32(silences, UINT32_MAX)}, {COLUMN(radius, F64, 1, 0, 1e6), SINCE(2)}, END};
#undef ITEM

#define ITEM Observer
static const Column wy_observer_columns[] = {
    {DROPPED(wake, F64, 0, WY_NEVER, 1)}, {SETTING(acuity)}, {U32(unknown_count, UINT32_MAX)},
    {U32(flags, OBSERVER_REVIEW), UNHASHED, .derived_bits = (uint16_t)~OBSERVER_REVIEW},
    {DROPPED(slack, F64, -WY_NEVER, WY_NEVER, 1)}, {DROPPED(contacts, U32, 0, UINT32_MAX, 1)},
    {COLUMN(sharpening, F32, 1, 0, 1000), SINCE(2)}, END};
#undef ITEM

#define ITEM Relation
static const Column wy_relation_columns[] = {
    {ID(from_actor)}, {ID(to_actor)}, {NAME(from_team)}, {NAME(to_team)}, {U32(relation, WARY_FRIENDLY)},
    {SETTING(gain), OR_UNSET}, END};
#undef ITEM

// These five begin with version 2; version1.c has the earlier record.
#define ITEM Record
static const Column wy_record_columns[] = {
    {ID(target)}, {U8(flags, 127), .derived_bits = RECORD_RAMPING}, {U8(parts, ALL_PARTS)}, {U8(stage, WARY_AWARE)},
    {COLUMN(relation, U8, 1, WARY_HOSTILE, WARY_FRIENDLY)}, {U8(entry_count, WARY_MAX_SENSES)},
    {U8(marks, ALL_MARKS)}, END};
#undef ITEM

#define ITEM Meter
static const Column wy_meter_columns[] = {
    {UNIT(level)}, {TIME(since)}, {SETTING(gain)}, {TIME(evidence_time), OR_UNSET}, {DEADLINE(hold_until), OR_UNSET},
    {TIME(sent_at), OR_UNSET}, END};
#undef ITEM

#define ITEM Motion
static const Column wy_motion_columns[] = {{VELOCITY(velocity)}, {DIRECTION(facing)}, END};
#undef ITEM

#define ITEM Hearsay
static const Column wy_hearsay_columns[] = {
    {GUESS(fix.position)}, {TIME(fix.time)}, {AMOUNT(fix.uncertainty)}, {ID(told_by)}, {U32(hops, UINT16_MAX)},
    {NAME(tag)}, END};
#undef ITEM

// `base` is saved because the host's normalizer, which may have made it, need not give the same again.
#define ITEM Entry
static const Column wy_entry_columns[] = {
    {U16(sense, WARY_MAX_SENSES - 1)}, {U16(flags, ALL_ENTRY_FLAGS), .derived_bits = ENTRY_COUNTS}, {NAME(tag)},
    {COLUMN(base, F64, 1, 0, 1e46)}, {SIGNED(raw)}, {COLUMN(distance, F64, 1, 0, 1e10)}, {GUESS(position)}, {TIME(time)},
    {TIME(start)}, {DEADLINE(end)}, END};
#undef ITEM

#define ITEM Choice
static const Column wy_choice_columns[] = {
    {ID(target)}, {ID(announced)}, {SIGNED(score)}, {TIME(chosen_at)}, {AMOUNT(first_run)}, {U16(flags, 63)},
    {DROPPED(upper_flags, U16, 0, 0, 1)}, {U32(draws, UINT32_MAX)}, END};
#undef ITEM

#define ITEM Latest
static const Column wy_latest_columns[] = {
    {ID(source)}, {GUESS(position)}, {TIME(time)}, {SIGNED(raw)}, {NAME(tag)}, {U16(relation, WARY_FRIENDLY)},
    {U16(placed, 1)}, {COLUMN(via, F32, 3, -1e12, 1e12), SINCE(2)}, END};
#undef ITEM

#define ITEM Note
static const Column wy_note_columns[] = {
    {U32(kind, NOTE_EVIDENCE)}, {NAME(sense)}, {NAME(tag)}, {ID(source)}, {DEADLINE(until)}, {SETTING(amount)}, END};
#undef ITEM

// This begins with version 2.
#define ITEM Wariness
static const Column wy_wariness_columns[] = {
    {UNIT(level)}, {TIME(since)}, {UNIT(floor)}, {DEADLINE(due)}, {U32(is_held, 1)}, END};
#undef ITEM

// These six begin with version 2.
#define ITEM Search
static const Column wy_search_columns[] = {
    {ID(target)}, {GUESS(origin)}, {DIRECTION(course)}, {TIME(news_time)}, {COLUMN(uncertainty, F64, 1, 0, 100)}, {DEADLINE(until)},
    {COLUMN(speed, F64, 1, 0.01, 1000)}, {COLUMN(radius, F64, 1, 2, 200)}, {TIME(spread_at)},
    {COLUMN(cell_size, F64, 1, 0, 8)}, {U32(stage, WARY_AWARE)}, {U32(flags, ALL_SEARCH_FLAGS)},
    {COLUMN(member_count, U32, 1, 1, WARY_MAX_SEARCHERS)}, {COLUMN(members, U64, WARY_MAX_SEARCHERS, 0, 0x1p52)}, END};
#undef ITEM

#define ITEM Sheet
static const Column wy_sheet_columns[] = {
    {U64(fingerprint)}, {COLUMN(at, U32, 2, 0, UINT32_MAX)}, {U32(count, UINT16_MAX)}, {COLUMN(due, F32, 1, -1000, WY_NEVER)}, END};
#undef ITEM

#define ITEM Spot
static const Column wy_spot_columns[] = {
    {COLUMN(footprint.floor, F32, 1, -1e10, 1e10)}, {U16(footprint.cells, UINT16_MAX)},
    {U8(footprint.x, 2 * TILE_CELLS - 1)}, {U8(footprint.y, 2 * TILE_CELLS - 1)}, {COLUMN(arrival, F32, 1, -1000, 1e12)},
    {COLUMN(seen_at, F32, 1, 0, 1e12)}, {COLUMN(walk, F32, 1, 0, 1000)}, {U32(flags, ALL_SPOT_FLAGS)}, END};
#undef ITEM

#define ITEM Searcher
static const Column wy_searcher_columns[] = {
    {TIME(heeded_time)}, {GUESS(heeded_position)}, {U32(heeded_stage, WARY_AWARE)}, {U32(search, UINT32_MAX)},
    {U32(flags, ALL_SEARCHER_FLAGS)}, {ID(target)}, {TIME(since)}, {GUESS(goal)}, {TIME(chosen_at)},
    {DEADLINE(give_up_at)}, {GUESS(glance)}, {GUESS(was_at)}, {DIRECTION(heading)}, END};
#undef ITEM

#define ITEM Hold
static const Column wy_hold_columns[] = {
    {NAME(name)}, {U32(flags, ALL_HOLD_FLAGS)}, {GUESS(position)}, {SIGNED(score)}, {TIME(chosen_at)}, {DEADLINE(due)},
    {U32(draws, UINT32_MAX)}, END};
#undef ITEM

#define ITEM Turn
static const Column wy_turn_columns[] = {{ID(actor)}, {NAME(place)}, END};
#undef ITEM

#define ITEM Fact
static const Column wy_fact_columns[] = {
    {NAME(key)}, {U32(value.type, WARY_VALUE_RELATION)}, {NAME(value.name)}, {U64(value.id)},
    {COLUMN(value.number, F64, 1, -WY_NEVER, WY_NEVER)}, {COLUMN(value.vector, F64, 3, -FAR_OFF, FAR_OFF)}, END};
#undef ITEM

static const Column wy_tag_columns[] = {{.name = "tag", .type = COLUMN_NAME, .count = 1}, END};

#define ITEM Attribute
static const Column wy_attribute_columns[] = {{NAME(name)}, {COLUMN(value, F64, 1, -FAR_OFF, FAR_OFF)}, END};
static const Column wy_perceived_columns[] = {{NAME(name)}, {COLUMN(value, F64, 1, -FAR_OFF, FAR_OFF), OR_UNSET}, END};
#undef ITEM

#define ITEM wary_offset
static const Column wy_offset_columns[] = {{OFFSET(forward)}, END};
#undef ITEM

#define ITEM Noise
static const Column wy_noise_columns[] = {
    {ID(source)}, {U64(serial)}, {PLACE(position)}, {PLACE(aim)}, {SETTING(loudness)}, {DEADLINE(radius)}, {UNIT(cap)},
    {SETTING(duration), OR_UNSET}, {TIME(time)}, {NAME(tag)}, {NAME(evidence)}, {U32(follows_source, 1)},
    {U32(has_outcomes, 1), SINCE(2)}, END};
#undef ITEM

// These three begin with version 2. A stray outcome starts with an outcome, so it shares those columns.
#define ITEM NoiseOutcome
#define OUTCOME_COLUMNS \
    {ID(listener)}, {COLUMN(distance, F64, 1, 0, 1e10)}, {DEADLINE(limit)}, {COLUMN(ear, F32, 3, -1e10, 1e10)}, \
    {COLUMN(transmission, F32, 1, -1, 1)}, {NAME(sense)}, {U32(reason, WARY_REASON_SELF)}, \
    {COLUMN(roundabout.extra, F32, 1, -1, 1e10)}, {COLUMN(roundabout.cost, F32, 1, 0, 1e12)}
static const Column wy_outcome_columns[] = {OUTCOME_COLUMNS, END};
static const Column wy_stray_outcome_columns[] = {OUTCOME_COLUMNS,
#undef ITEM
#define ITEM StrayOutcome
    {PLACE(aim)}, {TIME(time)}, {SETTING(loudness)}, {DEADLINE(radius)}, {NAME(tag)}, END};
#undef ITEM

#define ITEM Departed
static const Column wy_departed_columns[] = {{ID(actor)}, {U64(user_data)}, END};
#undef ITEM

#define ITEM Report
static const Column wy_report_columns[] = {
    {ID(observer)}, {ID(source)}, {U64(serial)}, {PLACE(position)}, {COLUMN(amount, F64, 1, -BIG, BIG)}, {UNIT(cap)},
    {SETTING(duration), OR_UNSET}, {NAME(sense)}, {NAME(tag)}, {U32(follows_source, 1)}, {U32(placed, 1)}, END};
#undef ITEM

#define ITEM Scent
static const Column wy_scent_columns[] = {
    {ID(source)}, {PLACE(position)}, {TIME(time)}, {SETTING(intensity)}, {SETTING(radius)}, {SETTING(growth)},
    {SETTING(lifetime)}, {NAME(tag)}, {NAME(evidence)}, END};
#undef ITEM

// Version 1 has a copy for each recipient; later ones list the recipients after the message.
typedef struct SavedMessage {
    Message message;
    wary_id to;
} SavedMessage;

#define ITEM Message
static const Column wy_message_columns[] = {
    {ID(from)},
    {.name = "to", .offset = offsetof(SavedMessage, to), .type = COLUMN_U64, .count = 1, .max = 0x1p52, .last_version = 1},
    {ID(target)}, {TIME(sent)}, {DEADLINE(arrival)}, {UNIT(meter)},
    {TIME(evidence_time), OR_UNSET}, {GUESS(fix.position)}, {TIME(fix.time)}, {AMOUNT(fix.uncertainty)},
    {VELOCITY(motion.velocity)}, {DIRECTION(motion.facing)}, {U32(flags, MESSAGE_FLAGS)},
    {U32(hops, UINT16_MAX)}, {U32(silences, UINT32_MAX)}, {NAME(tag)}, END};
#undef ITEM

#define ITEM SortKey
static const Column wy_waiting_columns[] = {{U64(first)}, {U32(second, WARY_MAX_SENSES - 1)}, {U32(index, UINT32_MAX)}, END};
#undef ITEM

#define ITEM wary_event
static const Column wy_event_columns[] = {
    {TIME(time)}, {ID(observer)}, {ID(target)}, {ID(other)}, {SIGNED(score)}, {U32(type, WARY_EVENT_PLACE)},
    {NAME(name)}, {U32(reason, WARY_REASON_STOPPED)}, {U32(from_stage, WARY_AWARE)}, {U32(to_stage, WARY_AWARE)},
    {U32(engage, 1)}, {GUESS(position), SINCE(2)}, {SIGNED(strength), SINCE(2)}, {NAME(tag), SINCE(2)},
    {U32(has_position, 1), SINCE(2)}, END};
#undef ITEM

// Its mesh goes by name and fingerprint.
#define ITEM Occluder
static const Column wy_occluder_columns[] = {
    {U32(shape, WARY_SHAPE_MESH)}, {NAME(name)}, {ID(owner)}, {PLACE(position)}, {COLUMN(rotation, F64, 4, -1.01, 1.01)},
    {COLUMN(half_extents, F64, 3, 0, 1.01 * BIG)}, {COLUMN(radius, F64, 1, 0, 1.01 * BIG)}, {PLACE(from)}, {PLACE(to)},
    {UNIT(passes_sight)}, {UNIT(passes_sound)}, {U32(enabled, 1)}, {U32(endless, 1)},
    {U32(solidity, SOLID), SINCE(2)}, {U32(by_depth, 1), SINCE(2)}, {U32(door, 1), SINCE(2)}, END};
#undef ITEM

#define ITEM Zone
static const Column wy_zone_columns[] = {
    {U64(serial)}, {U32(kind, WARY_ZONE_DIN)}, {U32(shape, WARY_SHAPE_SPHERE)}, {PLACE(position)},
    {COLUMN(half_extents, F64, 3, 0, 1.01 * BIG)}, {COLUMN(radius, F64, 1, 0, 1.01 * BIG)}, {SETTING(level)},
    {U32(endless, 1)}, END};
#undef ITEM

// These three begin with version 2.
#define ITEM Lamp
static const Column wy_lamp_columns[] = {
    {NAME(name)}, {ID(carrier)}, {PLACE(position)}, {COLUMN(direction, F64, 3, -1.01, 1.01)}, {OFFSET(offset)},
    {COLUMN(range, F64, 1, 0, 1e6)}, {SETTING(intensity)}, {COLUMN(fov, F64, 1, 0, 360)}, {U32(is_sun, 1)},
    {U32(enabled, 1)}, END};
#undef ITEM

#define ITEM Link
static const Column wy_link_columns[] = {
    {NAME(name)}, {PLACE(ends[0])}, {PLACE(ends[1])}, {COLUMN(extra_length, F64, 1, 0, 1e6)}, {UNIT(passes_sound)},
    {U32(enabled, 1)}, {U32(walkable, 1)}, {U32(one_way, 1)}, END};
#undef ITEM

#define ITEM GroundRules
static const Column wy_ground_rules_columns[] = {
    {COLUMN(cell_size, F64, 1, 0.1, 8)}, {COLUMN(step_height, F64, 1, 0, 100)}, {COLUMN(max_slope, F64, 1, 0, 80)},
    {COLUMN(headroom, F64, 1, 0.25, 100)}, {COLUMN(max_sill, F64, 1, 0, 1000)}, {PLACE(origin)},
    {COLUMN(budget, F64, 1, 1, WY_NEVER)}, END};
#undef ITEM
// clang-format on

#endif
