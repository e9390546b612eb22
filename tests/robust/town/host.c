#include "robust/town/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ACTORS = 256, MOST_RECORDS = 256 };

_Noreturn void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

void *heap_allocate(void *context, uint64_t bytes) {
    Heap *heap = context;
    heap->requests++;
    if ((heap->refuse_at && heap->requests - heap->refuse_at < heap->refuse_count) ||
        (heap->most_bytes && heap->live_bytes + bytes > heap->most_bytes)) {
        heap->refusals++;
        return NULL;
    }
    heap->live_bytes += bytes;
    return malloc((size_t)bytes);
}

void heap_free(void *context, void *block, uint64_t bytes) {
    Heap *heap = context;
    heap->live_bytes -= bytes;
    free(block);
}

void host_open(Host *host, const wary_world_def *def) {
    wary_world_def full;
    wary_world_def_init(&full, sizeof full);
    full = def ? *def : full;
    if (!host->trusting) {
        full.allocate = heap_allocate;
        full.free = heap_free;
        full.allocator_context = &host->heap;
    }
    char message[WARY_MESSAGE_BYTES];
    wary_status status;
    while ((status = wary_world_create(&full, &host->world, message, sizeof message)) != WARY_OK) {
        REQUIRE(status == WARY_OUT_OF_MEMORY && host->heap.refusals, "no world: %s", message);
        REQUIRE(host->heap.live_bytes == 0, "a world that was not created leaked");
    }
}

void host_close(Host *host) {
    REQUIRE(wary_world_destroy(host->world) == WARY_OK, "the world cannot be destroyed");
    REQUIRE(host->heap.live_bytes == 0, "%.0f bytes leaked", (double)host->heap.live_bytes);
    host->world = NULL;
}

void host_judge(const Host *host, const char *call, wary_status status, uint64_t hash_before) {
    if (status == WARY_OK) {
        return;
    }
    const char *cause = wary_world_error(host->world);
    REQUIRE(status <= WARY_BAD_DATA && *cause, "%s failed with status %d and the message \"%s\"", call, status, cause);
    REQUIRE(status != WARY_OUT_OF_MEMORY || host->heap.refusals, "%s had all the memory it asked for", call);
    REQUIRE(wary_world_hash(host->world) == hash_before, "%s failed (%s) but changed the world", call, cause);
}

// Hashing takes longer than most calls, so it is left out where they cannot fail.
void host_begin(Host *host) {
    bool may_fail = host->heap.requests < host->heap.refuse_at + host->heap.refuse_count || host->heap.refusals;
    host->hash_before = may_fail ? wary_world_hash(host->world) : 0;
}

bool host_must_retry(Host *host, const char *call, wary_status status) {
    REQUIRE(status == WARY_OK || (status == WARY_OUT_OF_MEMORY && !host->trusting), "%s: %s", call,
            wary_world_error(host->world));
    host_judge(host, call, status, host->hash_before);
    return status != WARY_OK;
}

static uint32_t find_contact(const Ledger *ledger, const wary_event *event) {
    uint32_t i = 0;
    while (i < ledger->count && (ledger->open[i].observer != event->observer ||
                                 ledger->open[i].target != event->target || ledger->open[i].sense != event->name)) {
        i++;
    }
    return i;
}

static void enter_event(Host *host, const wary_event *event) {
    Ledger *ledger = &host->ledger;
    const char *sense = wary_name_text(host->world, event->name);
    // A search is entered as a contact without a sense, since it too must end exactly once.
    if (event->type == WARY_EVENT_SENSED || event->type == WARY_EVENT_SEARCH_BEGAN) {
        REQUIRE(find_contact(ledger, event) == ledger->count, "%s sensed twice at %g", sense, event->time);
        ledger->open[ledger->count++] = (Contact){event->observer, event->target, event->name};
        ledger->off = ledger->count == MOST_CONTACTS;
    } else if (event->type == WARY_EVENT_LOST || event->type == WARY_EVENT_SEARCH_ENDED) {
        uint32_t at = find_contact(ledger, event);
        REQUIRE(at < ledger->count, "%s lost (%s) at %g what it had not sensed", sense, wary_reason_name(event->reason),
                event->time);
        ledger->open[at] = ledger->open[--ledger->count];
    }
}

static void check_record(const wary_record *record) {
    REQUIRE(record->awareness >= 0 && record->awareness <= 1, "a meter is %g", record->awareness);
    REQUIRE(record->stage >= WARY_UNAWARE && record->stage <= WARY_AWARE, "a stage is %d", record->stage);
    REQUIRE(!isnan(record->score), "a score is NaN");
    REQUIRE(isfinite(record->position[0] + record->position[1] + record->position[2]), "a position is not finite");
}

static void check_records(const Host *host) {
    wary_id actors[MOST_ACTORS];
    wary_record records[MOST_RECORDS];
    uint32_t actor_count = 0;
    wary_actors(host->world, actors, MOST_ACTORS, &actor_count);
    for (uint32_t i = 0; i < actor_count && i < MOST_ACTORS; i++) {
        uint32_t count = 0;
        wary_records_of(host->world, actors[i], records, sizeof *records, MOST_RECORDS, &count);
        for (uint32_t r = 0; r < count && r < MOST_RECORDS; r++) {
            check_record(&records[r]);
        }
    }
}

wary_status host_step(Host *host, double dt) {
    wary_status status = wary_step(host->world, dt);
    host->steps += status == WARY_OK;
    // The one failure that changes the world says so.
    bool stumbled = status == WARY_OUT_OF_MEMORY && strstr(wary_world_error(host->world), "time advanced");
    if (host->trusting || (status != WARY_OK && !stumbled)) {
        return status;
    }
    host->stumbled |= stumbled;
    const wary_event *event;
    for (uint32_t i = 0; !host->ledger.off && (event = wary_event_at(host->world, i)) != NULL; i++) {
        REQUIRE(event->time <= wary_world_time(host->world) + 1e-6, "an event is dated %g", event->time);
        enter_event(host, event);
    }
    check_records(host);
    return WARY_OK;
}

void host_empty(Host *host) {
    wary_id actor;
    uint32_t count;
    while (wary_actors(host->world, &actor, 1, &count) == WARY_OK && count > 0) {
        MUST(host, wary_actor_destroy(host->world, actor));
    }
    // A pause whose events found no room is followed by another.
    uint64_t refusals;
    do {
        refusals = host->heap.refusals;
        MUST(host, host_step(host, 0));
    } while (host->heap.refusals != refusals);
    REQUIRE(host->ledger.off || host->ledger.count == 0, "%s sensed what it never lost",
            wary_name_text(host->world, host->ledger.open[0].sense));
}
