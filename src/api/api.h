// What the files of public functions need from one another.
#ifndef WY_API_H
#define WY_API_H

#include "api/access.h"

// mind_changes.c

// Opens an observer for a direct call, with room for its events, and closes it afterwards.
wary_status wy_begin_change(wary_world *world, wary_id observer, Outbox *outbox, Mind *mind);
void wy_end_change(wary_world *world, const Mind *mind);

// host_rays.c

// Readies the level for rays and zones; and for light too, which costs a little for each carried lamp.
wary_status wy_commit_level(wary_world *world);
wary_status wy_commit_light(wary_world *world);

// Answers up to 32 rays, which are marked clear, by the occluders. The level is ready.
void wy_cast_in_level(const Scene *scene, wary_ray *rays, uint32_t stride, uint32_t count, bool find_blockers);

// ground_calls.c

// The def has been checked.
void wy_take_ground_def(wary_world *world, const wary_ground_def *def);

// Refuses more tiles than one call may take.
wary_status wy_check_tile_count(const wary_world *world, TileRange range, const char *advice);

// For a way that was found by the latest search.
void wy_list_waypoints(const wary_world *world, const Way *way, bool backwards, const Listing *listing);

// stepping.c

// After a restore: drops what belonged to the state that was replaced.
void wy_start_afresh(wary_world *world);

// profiles.c

// Creating a profile, with all its checks; and removing one that nobody has.
wary_status wy_add_profile(wary_world *world, const wary_profile_def *def, wary_id *profile);
void wy_remove_profile(wary_world *world, wary_id profile);

// Moving one observer to a profile (a slot + 1, or 0): the room that it takes, and then the move, which cannot fail.
wary_status wy_prepare_assignment(wary_world *world, uint32_t slot, uint32_t profile, uint64_t more_bytes);
void wy_assign(wary_world *world, uint32_t slot, uint32_t profile);
void wy_unassign(wary_world *world, uint32_t slot, int32_t reason);

// host_functions.c

// Whether thinking with this profile calls the host; and working that out again for every profile.
bool wy_calls_host(const Scene *scene, const Profile *profile);
void wy_note_host_calls(wary_world *world);

// blackboard.c

// Interns the words of the built-in keys, first of all names; and a profile's keys.
bool wy_intern_key_words(Registry *registry);
bool wy_intern_keys(Registry *registry, const Profile *profile);

// The highest meter and stage among the records of non-friends.
double wy_highest_meter(const Mind *mind, uint32_t *stage);

// properties.c

// The value has been checked.
void wy_set_property(wary_world *world, uint32_t slot, int32_t property, double value);

// poses.c

// Checks a pose in the host's units, and writes it to the body if that is not NULL.
wary_status wy_pose_body(const wary_world *world, const wary_pose *pose, Body *body);

// read_records.c

wary_record wy_describe_record(const Mind *mind, const Record *record);

// choices.c

wary_choice wy_describe_choice(const Mind *mind, const Selector *selector);

// Ranks a selector's candidates into the world's ranker, in order, with callbacks held to reading. This and
// wy_rank_sites_now() are WARY_NOT_FOUND only where a replay cannot tell.
wary_status wy_rank_now(wary_world *world, Ranking *ranking, uint32_t *pool);

// For a drawing or a text, which goes on without the part that a replay cannot tell.
static inline wary_status wy_unless_unanswered(wary_status status) {
    return status == WARY_NOT_FOUND ? WARY_OK : status;
}

// search_calls.c

wary_search wy_describe_search(const wary_world *world, uint32_t slot);

// Visits each spot that is suspect or has been seen. The belief lacks its position, which is given in metres.
typedef void BeliefFn(const void *context, Vec3 position, wary_belief *belief);
void wy_visit_belief(const Scene *scene, const Search *search, BeliefFn *visit, const void *context);

// place_calls.c

// Ranks a place's candidates into the stepper's siting, with callbacks held to reading.
wary_status wy_rank_sites_now(wary_world *world, const Situation *situation, Thoroughness thoroughness);

#endif
