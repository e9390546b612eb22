// What if: plays two players side by side, and notes each rise of stage in either. Actors are matched by name.
#include "file/number.h"
#include "file/report.h"
#include "file/text.h"
#include "scenario/compare_rises.h"
#include "scenario/player.h"

// A clock that goes back by up to this many seconds is a rollback, which takes back what it plays again. Further, the
// game has loaded a save, and what went before was played all the same.
static const double LONGEST_ROLLBACK = 2;

static wary_progress progress_of(const wary_player *player) {
    wary_progress progress = {0};
    wary_player_progress(player, &progress, sizeof progress);
    return progress;
}

static bool is_uncertain(const wary_player *player) {
    wary_replay *replay = wary_player_replay(player);
    wary_replay_progress progress;
    return replay && wary_replay_get(replay, &progress, sizeof progress) == WARY_OK && progress.unanswered_step != 0;
}

static int32_t stage_in(const wary_player *player, const Dealings *dealings) {
    const wary_world *world = wary_player_world(player);
    wary_id observer = wary_player_id(player, dealings->observer);
    wary_id target = wary_player_id(player, dealings->target);
    wary_record record;
    bool found = wary_actor_exists(world, observer) && wary_actor_exists(world, target) &&
                 wary_record_get(world, observer, target, &record, sizeof record) == WARY_OK;
    return found ? record.stage : WARY_UNAWARE;
}

static bool note_stage(Comparison *comparison, wary_player *const players[2], Run run, const wary_event *event) {
    char observer[WARY_MESSAGE_BYTES];
    TextBuffer buffer = WY_TEXT_BUFFER(observer);
    wy_put(&buffer, wary_player_name(players[run], event->observer));
    // One noise that goes unheard renumbers all later records without an actor, so these are matched by time alone.
    uint32_t unknown = wary_unknown_number(event->target);
    Dealings *dealings =
        wy_dealings_of(comparison, observer, unknown ? "" : wary_player_name(players[run], event->target));
    if (!dealings) {
        return false;
    }
    int32_t other_stage = stage_in(players[!run], dealings);
    dealings->episode += event->to_stage == WARY_UNAWARE && other_stage == WARY_UNAWARE;
    bool noted = true;
    for (int32_t stage = event->from_stage + 1; noted && stage <= event->to_stage; stage++) {
        noted = wy_add_rise(comparison, dealings,
                            (Rise){.time = event->time,
                                   .step = wary_world_steps(wary_player_world(players[run])),
                                   .unknown = unknown,
                                   .stage = stage,
                                   .run = run,
                                   .shared = other_stage >= stage,
                                   .passed = stage < event->to_stage});
    }
    return noted;
}

// Takes the two steps' events in order of time.
static bool note_step(Comparison *comparison, wary_player *const players[2]) {
    uint32_t taken[2] = {0, 0};
    for (;;) {
        const wary_event *before = wary_event_at(wary_player_world(players[RUN_BEFORE]), taken[RUN_BEFORE]);
        const wary_event *after = wary_event_at(wary_player_world(players[RUN_AFTER]), taken[RUN_AFTER]);
        Run run = before && (!after || before->time <= after->time) ? RUN_BEFORE : RUN_AFTER;
        const wary_event *event = run == RUN_BEFORE ? before : after;
        if (!event || (event->type == WARY_EVENT_STAGE && !note_stage(comparison, players, run, event))) {
            return !event;
        }
        taken[run]++;
    }
}

static bool step_both(wary_player *const players[2], ErrorReport *report) {
    for (int run = RUN_BEFORE; run <= RUN_AFTER && report->status == WARY_OK; run++) {
        report->status = wary_player_step(players[run], report->error, report->size);
    }
    return report->status == WARY_OK;
}

static bool check_together(wary_player *const players[2], ErrorReport *report) {
    wary_progress before = progress_of(players[RUN_BEFORE]);
    wary_progress after = progress_of(players[RUN_AFTER]);
    return (before.step == after.step && fabs(before.time - after.time) < 1e-6) ||
           wy_report(report, WARY_INVALID, NULL,
                     "the players must go step for step, but one is at step %u (%s s) and the other at step %u (%s s)",
                     (unsigned)before.step, wy_rounded_text(before.time).text, (unsigned)after.step,
                     wy_rounded_text(after.time).text);
}

static bool play_both(Comparison *comparison, wary_player *const players[2], double until, ErrorReport *report) {
    const wary_world *world = wary_player_world(players[RUN_BEFORE]);
    wary_progress progress = progress_of(players[RUN_BEFORE]);
    while (!progress.finished && !progress_of(players[RUN_AFTER]).finished && progress.time < until - 1e-9) {
        double time = progress.time;
        uint64_t steps = wary_world_steps(world);
        if (!step_both(players, report) || !check_together(players, report)) {
            return false;
        }
        if (is_uncertain(players[RUN_BEFORE]) || is_uncertain(players[RUN_AFTER])) {
            break;
        }
        progress = progress_of(players[RUN_BEFORE]);
        if (time - progress.time > LONGEST_ROLLBACK) {
            comparison->stretch++;
        } else if (wary_world_steps(world) < steps) {
            wy_undo_rises(comparison, wary_world_steps(world));
        }
        if (!note_step(comparison, players)) {
            return wy_report_no_memory(report);
        }
    }
    return wy_find_changes(comparison) || wy_report_no_memory(report);
}

wary_status wary_player_compare(wary_player *before, wary_player *after, double until, uint32_t *count,
                                wary_file_error *error, uint32_t size) {
    ErrorReport report = {NULL, error, size, WARY_OK};
    if (count) {
        *count = 0;
    }
    if (!before || !after || before == after || isnan(until)) {
        wy_report(&report, WARY_INVALID, NULL, "comparing takes two different players, and a time to play until");
        return WARY_INVALID;
    }
    wary_player *const players[2] = {before, after};
    Comparison comparison = {.arena.allocator = *after->allocator};
    if (!check_together(players, &report) || !play_both(&comparison, players, until, &report)) {
        wy_release_comparison(&comparison);
        return report.status;
    }
    wy_release_comparison(&after->comparison);
    after->comparison = comparison;
    if (count) {
        *count = comparison.changes.count;
    }
    return WARY_OK;
}

wary_status wary_player_change(const wary_player *after, uint32_t index, wary_change *change, uint32_t size) {
    if (!after || !change) {
        return WARY_INVALID;
    }
    if (index >= after->comparison.changes.count) {
        return WARY_NOT_FOUND;
    }
    wary_change found = wy_change_at(&after->comparison, index);
    wy_copy_to_caller(change, size, &found, sizeof found);
    return WARY_OK;
}
