// The JSON lines of a step. Numbers are rounded to six decimal places.
#include "file/defs.h"
#include "file/forms.h"
#include "file/number.h"
#include "file/text.h"
#include "scenario/format.h"
#include "scenario/json_value.h"
#include "scenario/play_clock.h"
#include "scenario/play_names.h"
#include "scenario/play_values.h"
#include "scenario/player.h"
#include "scenario/scenario.h"

// Writes `"key":`, after a comma unless it is the first of its object.
static void put_key(TextBuffer *out, const char *key) {
    wy_put(out, wy_text_fits(out) && out->bytes[out->length - 1] == '{' ? "" : ",");
    wy_put_quoted(out, key);
    wy_put(out, ":");
}

static void put_member(TextBuffer *out, const char *key, JsonValue json) {
    put_key(out, key);
    wy_put_json(out, &json);
}

static void start_line(TextBuffer *out, double time, const char *event) {
    wy_put_format(out, "{\"t\":%s,\"event\":\"%s\"", wy_rounded_text(time).text, event);
}

static void put_event(wary_player *player, const wary_event *event) {
    start_line(&player->lines, event->time, wary_event_name(event->type));
    for (const wary_field *row = wy_scenario_forms.specs[FORM_EXPECT_EVENT].rows; row->name; row++) {
        if ((row->flags & FIELD_UNSTORED) && wy_row_applies(row, event->type)) {
            put_member(&player->lines, row->name, wy_event_json(player, event, row->name));
        }
    }
    wy_put(&player->lines, "}\n");
}

static wary_status put_records(wary_player *player, wary_id observer) {
    static const char *const KEYS[] = {"awareness", "stage", "score", "position"};
    uint32_t count = 0;
    wary_records_of(player->world, observer, NULL, sizeof(wary_record), 0, &count);
    if (!WY_RESERVE(player->allocator, player->records, count)) {
        return WARY_OUT_OF_MEMORY;
    }
    wary_status status =
        wary_records_of(player->world, observer, player->records.items, sizeof(wary_record), count, &count);
    wy_put(&player->lines, ",\"records\":[");
    for (uint32_t i = 0; status == WARY_OK && i < count; i++) {
        const wary_record *record = &player->records.items[i];
        wy_put(&player->lines, i ? ",{" : "{");
        put_member(&player->lines, "target", wy_id_json(player, record->target));
        for (uint32_t key = 0; key < WY_COUNT(KEYS); key++) {
            put_member(&player->lines, KEYS[key], wy_record_json(record, KEYS[key]));
        }
        wy_put(&player->lines, "}");
    }
    wy_put(&player->lines, "]");
    return status;
}

static wary_status put_blackboard(wary_player *player, wary_id observer) {
    wary_status status = wy_list_blackboard_keys(player, observer);
    wy_put(&player->lines, ",\"blackboard\":{");
    for (uint32_t i = 0; status == WARY_OK && i < player->keys.count; i++) {
        wary_value value = {0};
        status = wary_blackboard_get(player->world, observer, player->keys.items[i], &value, sizeof value);
        put_member(&player->lines, wary_name_text(player->world, player->keys.items[i]),
                   wy_blackboard_json(player, &value));
    }
    wy_put(&player->lines, "}");
    return status;
}

static wary_status put_candidates(wary_player *player, wary_id observer, const wary_profile_def *profile) {
    wary_status status = WARY_OK;
    wy_put(&player->lines, ",\"candidates\":{");
    for (uint32_t i = 0; status == WARY_OK && i < wy_part_count(profile, WARY_DEF_SELECTOR); i++) {
        const char *selector = wy_part_name(profile, WARY_DEF_SELECTOR, i);
        status = wy_list_passing_candidates(player, observer, selector);
        put_key(&player->lines, selector);
        if (wy_is_unanswered(player, status)) {
            wy_put(&player->lines, "null");
            status = WARY_OK;
            continue;
        }
        wy_put(&player->lines, "{");
        for (uint32_t rank = 0; rank < player->candidates.count; rank++) {
            const wary_candidate *candidate = &player->candidates.items[rank];
            const char *name = wary_player_name(player, candidate->target);
            NumberText id = wy_number_text(*name ? 0 : (double)candidate->target);
            put_member(&player->lines, *name ? name : id.text, wy_json_number(JSON_NUMBER, candidate->score));
        }
        wy_put(&player->lines, "}");
    }
    wy_put(&player->lines, "}");
    return status;
}

static wary_status put_state(wary_player *player, wary_id id) {
    wary_actor_def actor;
    if (!wary_actor_exists(player->world, id)) {
        return WARY_OK;
    }
    wary_status status = wary_actor_get(player->world, id, &actor, sizeof actor);
    if (status != WARY_OK || !actor.profile) {
        return status;
    }
    start_line(&player->lines, wy_player_time(player), "state");
    put_member(&player->lines, "observer", wy_id_json(player, id));
    status = put_records(player, id);
    status = status == WARY_OK ? put_blackboard(player, id) : status;
    put_member(&player->lines, "position", wy_json_vector(actor.position));
    put_member(&player->lines, "facing", wy_json_vector(actor.facing));
    status = status == WARY_OK ? put_candidates(player, id, wary_profile_get(player->world, actor.profile)) : status;
    wy_put(&player->lines, "}\n");
    return status;
}

static void put_doubt(wary_player *player, const char *event, uint32_t step, const char *cause) {
    if (step == player->step) {
        start_line(&player->lines, wy_player_time(player), event);
        wy_put_format(&player->lines, ",\"step\":%u", (unsigned)step);
        put_member(&player->lines, "cause", wy_json_text(cause));
        wy_put(&player->lines, "}\n");
    }
}

static wary_status put_step(wary_player *player) {
    // These come first, as they put the step's other lines in doubt.
    if (player->playback) {
        const wary_replay_progress *progress = &player->playback->progress;
        put_doubt(player, "unanswered", progress->unanswered_step, progress->question);
        put_doubt(player, "diverged", progress->diverged_step, progress->divergence);
    }
    const wary_event *event;
    for (uint32_t i = 0; (event = wary_event_at(player->world, i)) != NULL; i++) {
        put_event(player, event);
    }
    wary_status status = WARY_OK;
    uint32_t sampled = wy_is_sample_due(player) ? player->scenario->named_actors.count : 0;
    for (uint32_t i = 0; status == WARY_OK && i < sampled; i++) {
        status = put_state(player, wy_latest_id(player, i + 1));
    }
    if (player->step == player->steps) {
        start_line(&player->lines, wy_player_time(player), "end");
        wy_put_format(&player->lines, ",\"steps\":%u,\"hash\":\"%016llx\"}\n", (unsigned)player->steps,
                      (unsigned long long)wary_world_hash(player->world));
    }
    return status;
}

wary_status wary_player_lines(wary_player *player, const char **text, uint32_t *length) {
    if (!player || !text) {
        return WARY_INVALID;
    }
    player->lines.length = 0;
    wary_status status = player->stepped ? put_step(player) : WARY_OK;
    if (status == WARY_OK && (!wy_text_fits(&player->lines) || player->lines.length > INT32_MAX)) {
        status = WARY_OUT_OF_MEMORY;
    }
    bool written = status == WARY_OK && player->lines.length > 0;
    *text = written ? player->lines.bytes : "";
    if (length) {
        *length = written ? (uint32_t)player->lines.length : 0;
    }
    return status;
}
