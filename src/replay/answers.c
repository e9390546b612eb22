// The host's answers in the step in hand, filed by their questions.
//
// A key has 32 bits, so two questions of one call may share it; and a host may answer the same question differently. So
// answers with one key are given out in the order in which they came, and the last is given from then on.
#include "replay/replayer.h"

enum { NORMALIZED_PLACES = 1 << 14 };

static uint64_t list_key(LogEntry kind, uint32_t key) {
    return (uint64_t)kind << 32 | key;
}

// Files the answer that the unpacker stands before.
static void file_answer(wary_replay *replay, Unpacker *entries, LogEntry kind, uint32_t key) {
    Answers *answers = &replay->answers;
    if (!wy_unpack_fits(entries, WY_RESERVE_MORE(&replay->allocator, answers->all, 1))) {
        return;
    }
    uint32_t number = ++answers->all.count;
    Answer *all = answers->all.items;
    all[number - 1] = (Answer){.bytes = entries->next, .last = number, .turn = number, .call = answers->call};
    uint64_t first = wy_look_up(&answers->lists, list_key(kind, key));
    if (first && all[first - 1].call == answers->call) {
        all[all[first - 1].last - 1].next = number;
        all[first - 1].last = number;
    } else {
        wy_unpack_fits(entries, wy_lookup_put(&replay->allocator, &answers->lists, list_key(kind, key), number));
    }
}

Unpacker wy_find_answer(wary_replay *replay, LogEntry kind, uint32_t key) {
    uint64_t number = wy_look_up(&replay->answers.lists, list_key(kind, key));
    if (!number) {
        return (Unpacker){0};
    }
    Answer *all = replay->answers.all.items, *first = &all[number - 1];
    const Answer *answer = &all[first->turn - 1];
    first->turn = answer->next ? answer->next : first->turn;
    // It was read once when it was filed, so it does not run past its block.
    return (Unpacker){.next = answer->bytes, .end = replay->bytes + replay->length};
}

void wy_unpack_ray_answer(Unpacker *unpacker, wary_ray *ray) {
    uint64_t answer = wy_unpack_count(unpacker, RAY_WEAKENED);
    ray->transmission = answer == RAY_WEAKENED ? (double)wy_float_of(wy_unpack_u32(unpacker)) : answer == RAY_CLEAR;
    if (answer == RAY_WEAKENED || answer == RAY_BLOCKED_AT) {
        ray->fraction = wy_float_of(wy_unpack_u32(unpacker));
        ray->blocker = wy_unpack_count(unpacker, UINT64_MAX);
    }
}

static void file_normalized(wary_replay *replay, Unpacker *entries) {
    Answers *answers = &replay->answers;
    if (!answers->normalized) {
        answers->normalized = wy_allocate_zeroed(&replay->allocator, NORMALIZED_PLACES * sizeof(Normalized));
    }
    uint64_t key = wy_unpack_u64(entries);
    file_answer(replay, entries, LOG_NORMALIZED, (uint32_t)key);
    double value = wy_unpack_number(entries);
    wy_unpack_fits(entries, answers->normalized != NULL);
    if (answers->normalized) {
        answers->normalized[key % NORMALIZED_PLACES] = (Normalized){key, value};
    }
}

bool wy_recall_normalized(wary_replay *replay, uint64_t key, double *value) {
    const Normalized *kept = replay->answers.normalized;
    if (kept && kept[key % NORMALIZED_PLACES].key == key) {
        *value = kept[key % NORMALIZED_PLACES].value;
        return true;
    }
    return false;
}

void wy_file_answers(wary_replay *replay, Unpacker *entries, LogEntry kind) {
    if (kind == LOG_NORMALIZED) {
        file_normalized(replay, entries);
        return;
    }
    for (uint32_t count = kind == LOG_RAYS ? wy_unpack_item_count(entries, UINT32_MAX, 5) : 1; count > 0; count--) {
        uint32_t key = wy_unpack_u32(entries);
        file_answer(replay, entries, kind, key);
        if (kind == LOG_RAYS) {
            wy_unpack_ray_answer(entries, &(wary_ray){0});
        } else if (kind == LOG_NUMBER) {
            wy_unpack_number(entries);
        } else {
            wy_unpack_section(entries);
        }
    }
}

void wy_drop_answers(Answers *answers) {
    answers->all.count = answers->call = 0;
    wy_lookup_clear(&answers->lists);
}

void wy_forget_normalized(Answers *answers) {
    if (answers->normalized) {
        memset(answers->normalized, 0, NORMALIZED_PLACES * sizeof *answers->normalized);
    }
}
