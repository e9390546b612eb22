// Types and rules that every wary header shares.
//
// Errors   A call that returns wary_status changes nothing when it fails, and leaves its cause in
//          wary_world_error(). wary_step() states the one exception.
// Threads  Calls that take a `const wary_world *` may run at the same time as one another. Any other call needs
//          the world to itself. Separate worlds share nothing.
// Units    Positions, velocities and geometry are in the host's units (see wary_world_def.units_per_meter).
//          Every other length is in metres, times are in seconds and angles in degrees.
// Defs     Fill a `*_def` struct with its init function, passing sizeof the struct, then change what differs.
//          wary copies what it needs before the call returns. An array of defs is spaced by the `size` of its first.
// Results  `size` and `stride` are sizeof the caller's struct, so structs can grow in later releases. A list call
//          writes at most `capacity` items and sets `count` to how many there are, which may be more.
// Flags    An int32_t described as a flag is 0 or 1.
#ifndef WARY_BASE_H
#define WARY_BASE_H

#include <math.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WARY_BUILDING_SHARED)
#define WARY_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WARY_API __attribute__((visibility("default")))
#else
#define WARY_API
#endif

#ifdef __cplusplus
#define WARY_BEGIN extern "C" {
#define WARY_END }
#else
#define WARY_BEGIN
#define WARY_END
#endif

#define WARY_VERSION_MAJOR 1
#define WARY_VERSION_MINOR 1
#define WARY_VERSION_PATCH 0

// In an optional number, or the first element of an optional vector: no value was given.
#define WARY_UNSET (-1.0e300)
// A range without limit, or a memory that lasts for ever.
#define WARY_UNLIMITED ((double)INFINITY)
// No coordinate may be larger than this, in metres.
#define WARY_MAX_COORDINATE 1.0e9

WARY_BEGIN

typedef struct wary_world wary_world;

// An actor, profile, mesh, occluder, zone, lamp, or a record without an actor. It fits in 52 bits; 0 is none.
typedef uint64_t wary_id;

// A handle to a team, tag, attribute, sense, selector or blackboard key, from wary_name_intern(); 0 is none.
typedef uint32_t wary_name;

typedef int32_t wary_status;
enum wary_status_code {
    WARY_OK = 0,
    WARY_INVALID = 1,       // an argument is out of range or makes no sense
    WARY_STALE_ID = 2,      // the id was destroyed, never existed, or is of another kind
    WARY_NOT_FOUND = 3,     // no such name, sense, selector or record
    WARY_OUT_OF_MEMORY = 4, // the allocator refused
    WARY_LIMIT = 5,         // past one of enum wary_limit
    WARY_BUSY = 6,          // not allowed from inside this callback
    WARY_BAD_DATA = 7       // a save, checkpoint, recording or file cannot be used
};

enum wary_limit {
    WARY_MAX_ACTORS = 4194304, // also for occluders, meshes, zones and lamps
    WARY_MAX_PROFILES = 65535,
    WARY_MAX_SENSES = 16,
    WARY_MAX_SELECTORS = 32,
    WARY_MAX_TESTS = 32,
    WARY_MAX_PLACES = 16,
    WARY_MAX_SEARCHERS = 16, // in one search
    WARY_MAX_CONES = 16,
    WARY_MAX_CURVE_KEYS = 256,
    WARY_MAX_RECORDS = 4096,
    WARY_MAX_POINTS = 32,
    WARY_MAX_PERCEIVED_ATTRIBUTES = 8, // that one profile's tests read with `data: perceived`
    WARY_MAX_TAGS = 1024,              // also for one actor's attributes and blackboard keys
    WARY_MAX_NAME_BYTES = 255,
    WARY_MAX_QUERY_DEPTH = 16,
    WARY_MESSAGE_BYTES = 512
};

enum wary_stage { WARY_UNAWARE = 0, WARY_SUSPICIOUS = 1, WARY_ALERTED = 2, WARY_AWARE = 3 };

// Bits, so that a set of relations is their sum.
enum wary_relation { WARY_HOSTILE = 1, WARY_NEUTRAL = 2, WARY_FRIENDLY = 4 };

// Why a contact, a record or a search ended, or why a sense does not perceive a target.
enum wary_reason {
    WARY_REASON_NONE = 0,
    WARY_REASON_RANGE = 1,        // too far, or inside the blind radius
    WARY_REASON_ANGLE = 2,        // outside the cone
    WARY_REASON_DARK = 3,         // too little light, or too much camouflage
    WARY_REASON_OCCLUDED = 4,     // something is in the way
    WARY_REASON_ENDED = 5,        // the stimulus ran its course
    WARY_REASON_REMOVED = 6,      // the target or the observer was destroyed
    WARY_REASON_RELATION = 7,     // the sense does not detect this relation
    WARY_REASON_HIDDEN = 8,       // the target is not perceivable
    WARY_REASON_DISABLED = 9,     // the observer is not perceiving, or the sense is switched off
    WARY_REASON_TAGS = 10,        // the target fails `tags` or `items`, or the stimulus `tag_weights`
    WARY_REASON_UNTRACKED = 11,   // tracking is manual and the target is not tracked
    WARY_REASON_FORGET = 12,      // the host called wary_forget()
    WARY_REASON_FULL = 13,        // the observer's memory is full
    WARY_REASON_PROFILE = 14,     // the observer's new profile lacks the sense, or it has no profile now
    WARY_REASON_FADED = 15,       // the meter is 0 and every entry has expired
    WARY_REASON_WEAK = 16,        // under `min_loudness`, `min_intensity` or `threshold`
    WARY_REASON_DIN = 17,         // drowned by the din
    WARY_REASON_LOUD = 18,        // over `max_loudness`
    WARY_REASON_NOTHING = 19,     // the target has made no noise, hit, scent or stimulus
    WARY_REASON_UNTAMPERED = 20,  // evidence that nobody has tampered with
    WARY_REASON_NOTICED = 21,     // evidence that this observer has already noticed
    WARY_REASON_WAITING = 22,     // nothing is in the way, but the sense has not checked yet
    WARY_REASON_SELF = 23,        // an observer never senses itself
    WARY_REASON_FOUND = 24,       // the searcher sees or feels whom it sought, and is aware of him
    WARY_REASON_CLEARED = 25,     // every place within `radius` where he could be has been seen empty
    WARY_REASON_TIMEOUT = 26,     // the search's time is up
    WARY_REASON_UNREACHABLE = 27, // the searcher cannot walk to anywhere that he could be
    WARY_REASON_RELIEVED = 28,    // a nearer ally took its place in the search
    WARY_REASON_DIVERTED = 29,    // something more alarming came up
    WARY_REASON_STOPPED = 30,     // the host called wary_search_stop()
    WARY_REASON_UNANSWERED = 31   // in a replay: it takes a ray or a function that the game never answered
};

// The library's version, such as "1.1.0". This and the functions below are safe on any thread; their text is static.
WARY_API const char *wary_version(void);

// The words that files and JSON lines use, such as "alerted", "hostile" or "occluded"; "?" for an unknown value.
WARY_API const char *wary_status_name(wary_status status);
WARY_API const char *wary_stage_name(int32_t stage);
WARY_API const char *wary_relation_name(int32_t relation);
WARY_API const char *wary_reason_name(int32_t reason);

// For the id of a record without an actor, its number among that observer's (1 for "?1"); 0 for any other id.
WARY_API uint32_t wary_unknown_number(wary_id id);

// The id that an observer gives its `number`th record without an actor.
WARY_API wary_id wary_unknown_id(uint32_t number);

WARY_END

#endif
