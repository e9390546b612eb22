// Version 1 of the save format: the fields of each struct, in order, with the values that a reader accepts.
// Changing a row changes the format, and needs a new version that still reads this one.
#include "snapshot/codec.h"

#define COLUMN(member, kind, length, low, high)                                                                        \
    .name = #member, .offset = (uint16_t)offsetof(ITEM, member), .type = COLUMN_##kind, .count = (length),             \
    .min = (low), .max = (high)
#define END                                                                                                            \
    { .type = COLUMN_END }

#define NAME(member) COLUMN(member, NAME, 1, 0, 0)
#define U16(member, most) COLUMN(member, U16, 1, 0, most)
#define U32(member, most) COLUMN(member, U32, 1, 0, most)
#define U64(member) COLUMN(member, U64, 1, 0, WY_NEVER)
#define ID(member) COLUMN(member, U64, 1, 0, 4503599627370495.0)
#define UNIT(member) COLUMN(member, F64, 1, 0, 1)
#define AMOUNT(member) COLUMN(member, F64, 1, 0, 1e100)
#define SETTING(member) COLUMN(member, F64, 1, 0, BIG)
#define SIGNED(member) COLUMN(member, F64, 1, -1e100, 1e100)
#define TIME(member) COLUMN(member, F64, 1, 0, WY_LONGEST_RUN)
#define DEADLINE(member) COLUMN(member, F64, 1, 0, WY_NEVER)
#define PLACE(member) COLUMN(member, F64, 3, -1.01 * WARY_MAX_COORDINATE, 1.01 * WARY_MAX_COORDINATE)
#define GUESS(member) COLUMN(member, F64, 3, -1e12, 1e12)
#define OFFSET(member) COLUMN(member, F64, 3, -1e6, 1e6)
#define DIRECTION(member) COLUMN(member, F32, 3, -1.01, 1.01)
#define VELOCITY(member) COLUMN(member, F32, 3, -1.01 * WARY_MAX_COORDINATE, 1.01 * WARY_MAX_COORDINATE)
#define OR_UNSET .flags = COLUMN_OPTIONAL
#define UNHASHED .flags = COLUMN_UNHASHED

// clang-format off
#define ITEM Globals
const Column wy_globals_columns[] = {
    {TIME(now)}, {COLUMN(rounding, F64, 1, -1e-6, 1e-6)}, {TIME(previous_time)}, {SETTING(din)}, {U64(steps)},
    {U64(seed)}, {U64(actor_serial)}, {U64(zone_serial)}, {U64(stimulus_serial)}, {U32(ray_budget, UINT32_MAX)},
    {U32(review, 3), UNHASHED}, END};
#undef ITEM

// Its profile goes by name, and its point count follows from its points.
#define ITEM Body
const Column wy_body_columns[] = {
    {PLACE(position)}, {DIRECTION(facing)}, {VELOCITY(velocity)}, {NAME(team)}, {U32(ordinal, UINT32_MAX)},
    {U16(flags, 127)}, {U16(senses_off, UINT16_MAX)}, END};
#undef ITEM

#define ITEM Look
const Column wy_look_columns[] = {{OFFSET(eye)}, {OFFSET(point)}, {SETTING(light), OR_UNSET}, {UNIT(camouflage)}, END};
#undef ITEM

// User data is often a pointer, which differs from run to run.
#define ITEM Traits
const Column wy_traits_columns[] = {
    {U64(serial)}, {U64(user_data), UNHASHED}, {SETTING(alarm)}, {NAME(name)}, {NAME(evidence)}, {NAME(gives)},
    {NAME(gives_max)}, {U32(silences, UINT32_MAX)}, END};
#undef ITEM

#define ITEM Observer
const Column wy_observer_columns[] = {
    {DEADLINE(wake)}, {SETTING(acuity)}, {U32(unknown_count, UINT32_MAX)}, {U32(flags, 15), UNHASHED},
    {COLUMN(slack, F64, 1, -WY_NEVER, WY_NEVER), UNHASHED}, {U32(contacts, UINT32_MAX), UNHASHED}, END};
#undef ITEM

#define ITEM Relation
const Column wy_relation_columns[] = {
    {ID(from_actor)}, {ID(to_actor)}, {NAME(from_team)}, {NAME(to_team)}, {U32(relation, WARY_FRIENDLY)},
    {SETTING(gain), OR_UNSET}, END};
#undef ITEM

#define ITEM Record
const Column wy_record_columns[] = {
    {ID(target)}, {UNIT(meter)}, {TIME(since)}, {SIGNED(rate)}, {UNIT(goal)}, {DEADLINE(wake)}, {SETTING(gain)},
    {U32(flags, 127)}, {U16(stage, WARY_AWARE)}, {COLUMN(relation, U16, 1, WARY_HOSTILE, WARY_FRIENDLY)},
    {VELOCITY(velocity)}, {DIRECTION(facing)}, {GUESS(told.position)}, {TIME(told.time)}, {AMOUNT(told.uncertainty)},
    {ID(told_by)}, {TIME(sent_at), OR_UNSET}, {TIME(evidence_time), OR_UNSET}, {DEADLINE(hold_until), OR_UNSET},
    {U32(hops, UINT16_MAX)}, {NAME(told_tag)}, END};
#undef ITEM

#define ITEM Entry
const Column wy_entry_columns[] = {
    {U32(flags, 2047)}, {NAME(tag)}, {COLUMN(base, F64, 1, 0, 1e37)}, {SIGNED(raw)}, {COLUMN(distance, F64, 1, 0, 1e10)},
    {GUESS(position)}, {TIME(time)}, {TIME(start)}, {DEADLINE(end)}, {UNIT(cap)}, {SETTING(detail)}, END};
#undef ITEM

#define ITEM Choice
const Column wy_choice_columns[] = {
    {ID(target)}, {ID(announced)}, {SIGNED(score)}, {TIME(chosen_at)}, {AMOUNT(first_run)}, {U32(flags, 15)},
    {U32(draws, UINT32_MAX)}, END};
#undef ITEM

#define ITEM Latest
const Column wy_latest_columns[] = {
    {ID(source)}, {GUESS(position)}, {TIME(time)}, {SIGNED(raw)}, {NAME(tag)}, {U16(relation, WARY_FRIENDLY)},
    {U16(placed, 1)}, END};
#undef ITEM

#define ITEM Note
const Column wy_note_columns[] = {
    {U32(kind, NOTE_EVIDENCE)}, {NAME(sense)}, {NAME(tag)}, {ID(source)}, {DEADLINE(until)}, {SETTING(amount)}, END};
#undef ITEM

#define ITEM Fact
const Column wy_fact_columns[] = {
    {NAME(key)}, {U32(value.type, WARY_VALUE_RELATION)}, {NAME(value.name)}, {U64(value.id)},
    {COLUMN(value.number, F64, 1, -WY_NEVER, WY_NEVER)}, {COLUMN(value.vector, F64, 3, -FAR_OFF, FAR_OFF)}, END};
#undef ITEM

const Column wy_tag_columns[] = {{.name = "tag", .type = COLUMN_NAME, .count = 1}, END};

#define ITEM Attribute
const Column wy_attribute_columns[] = {{NAME(name)}, {COLUMN(value, F64, 1, -FAR_OFF, FAR_OFF)}, END};
#undef ITEM

#define ITEM wary_offset
const Column wy_offset_columns[] = {{OFFSET(forward)}, END};
#undef ITEM

#define ITEM Noise
const Column wy_noise_columns[] = {
    {ID(source)}, {U64(serial)}, {PLACE(position)}, {PLACE(aim)}, {SETTING(loudness)}, {DEADLINE(radius)}, {UNIT(cap)},
    {SETTING(duration), OR_UNSET}, {TIME(time)}, {NAME(tag)}, {NAME(evidence)}, {U32(follows_source, 1)}, END};
#undef ITEM

#define ITEM Report
const Column wy_report_columns[] = {
    {ID(observer)}, {ID(source)}, {U64(serial)}, {PLACE(position)}, {COLUMN(amount, F64, 1, -BIG, BIG)}, {UNIT(cap)},
    {SETTING(duration), OR_UNSET}, {NAME(sense)}, {NAME(tag)}, {U32(follows_source, 1)}, {U32(placed, 1)}, END};
#undef ITEM

#define ITEM Scent
const Column wy_scent_columns[] = {
    {ID(source)}, {PLACE(position)}, {TIME(time)}, {SETTING(intensity)}, {SETTING(radius)}, {SETTING(growth)},
    {SETTING(lifetime)}, {NAME(tag)}, {NAME(evidence)}, END};
#undef ITEM

#define ITEM Message
const Column wy_message_columns[] = {
    {ID(from)}, {ID(to)}, {ID(target)}, {TIME(sent)}, {DEADLINE(arrival)}, {UNIT(meter)},
    {TIME(evidence_time), OR_UNSET}, {GUESS(fix.position)}, {TIME(fix.time)}, {AMOUNT(fix.uncertainty)},
    {VELOCITY(velocity)}, {DIRECTION(facing)}, {U32(flags, RECORD_TOLD | RECORD_SEEN)}, {U32(hops, UINT16_MAX)},
    {U32(silences, UINT32_MAX)}, {NAME(tag)}, END};
#undef ITEM

#define ITEM SortKey
const Column wy_waiting_columns[] = {{U64(first)}, {U32(second, WARY_MAX_SENSES - 1)}, {U32(index, UINT32_MAX)}, END};
#undef ITEM

#define ITEM wary_event
const Column wy_event_columns[] = {
    {TIME(time)}, {ID(observer)}, {ID(target)}, {ID(other)}, {SIGNED(score)}, {U32(type, WARY_EVENT_EVIDENCE)},
    {NAME(name)}, {U32(reason, WARY_REASON_SELF)}, {U32(from_stage, WARY_AWARE)}, {U32(to_stage, WARY_AWARE)},
    {U32(engage, 1)}, END};
#undef ITEM

// Its mesh goes by name and fingerprint.
#define ITEM Occluder
const Column wy_occluder_columns[] = {
    {U32(shape, WARY_SHAPE_MESH)}, {NAME(name)}, {ID(owner)}, {PLACE(position)}, {COLUMN(rotation, F64, 4, -1.01, 1.01)},
    {COLUMN(half_extents, F64, 3, 0, 1.01 * BIG)}, {COLUMN(radius, F64, 1, 0, 1.01 * BIG)}, {PLACE(from)}, {PLACE(to)},
    {UNIT(passes_sight)}, {UNIT(passes_sound)}, {U32(enabled, 1)}, {U32(endless, 1)}, END};
#undef ITEM

#define ITEM Zone
const Column wy_zone_columns[] = {
    {U64(serial)}, {U32(kind, WARY_ZONE_DIN)}, {U32(shape, WARY_SHAPE_SPHERE)}, {PLACE(position)},
    {COLUMN(half_extents, F64, 3, 0, 1.01 * BIG)}, {COLUMN(radius, F64, 1, 0, 1.01 * BIG)}, {SETTING(level)},
    {U32(endless, 1)}, END};
#undef ITEM
// clang-format on
