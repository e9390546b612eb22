// A replay: a recording's bytes, where its blocks are, and the world in which they are played.
#ifndef WY_REPLAYER_H
#define WY_REPLAYER_H

#include "replay/format.h"
#include "replay/lookup.h"
#include "replay/packed_poses.h"

// A keyframe's block or a step's, by offsets into the bytes.
typedef struct BlockPlace {
    uint64_t payload;
    double time;
    uint32_t length;
    uint32_t step; // how many have been played at its end
} BlockPlace;

typedef WY_ARRAY(BlockPlace) BlockPlaces;

// The parts of such a block.
typedef struct BlockParts {
    double time;
    StepSummary summary;
    Unpacker entries;
    Unpacker roll; // it has any fault in the rest
} BlockParts;

// One of the host's answers in the step in hand. Those with one key form a list, and are given out in turn.
typedef struct Answer {
    const unsigned char *bytes;
    uint32_t next; // index + 1, as are these two, which only the first of a list has
    uint32_t last, turn;
    uint32_t call; // which of the step's asked for it
} Answer;

typedef struct Normalized {
    uint64_t key;
    double value;
} Normalized;

typedef struct Answers {
    WY_ARRAY(Answer) all;
    Lookup lists; // index + 1, by kind of entry and key
    uint32_t call;
    // A normalizer depends on its argument alone, so its answers are kept until others take their places.
    Normalized *normalized;
} Answers;

// What stands in for the host's function of one kind and name.
typedef struct StandIn {
    wary_replay *replay;
    wary_name name;
    uint64_t key;
} StandIn;

// What is known of one of the cast's names, or of a name as the game has it.
typedef struct Role {
    wary_id actor; // who has it, or last had it
    uint32_t holders;
    bool is_shared; // two actors have had it at once
    bool is_listed;
} Role;

typedef struct Cast {
    Names names;
    WY_ARRAY(Role) roles; // by name
    Indices order;
    Lookup names_by_actor;
} Cast;

struct wary_replay {
    Allocator allocator;
    wary_replay_def def;
    wary_world *world;
    wary_replay_progress progress;

    unsigned char *bytes;
    uint64_t length;
    BlockPlaces steps, keyframes;
    Lookup mesh_blocks; // the offset of each one's block, by the game's id
    Cast cast;

    uint32_t keyframe;    // the latest that has been passed
    bool is_broken;       // playing failed part of the way through a block
    bool has_strayed;     // from the game, since that keyframe
    bool has_checkpoints; // taken since that keyframe
    bool is_playing;      // so what goes unanswered is a step's
    bool is_busy;         // in one of its own calls
    PoseHistory poses;
    Answers answers;
    Lookup ids; // the replay's for the game's, of profiles and meshes
    Blocks stand_ins;
    Lookup stand_in_numbers; // index + 1, by name and kind
    wary_checkpoint *checkpoints[MOST_RECORDED_CHECKPOINTS + 1];
    bool is_taken[MOST_RECORDED_CHECKPOINTS + 1]; // since the latest snapshot
    Unpacker reports_fault;                       // of a custom sense's section, which cannot be returned from there

    double doubt_time; // from which meters are uncertain, or WY_NEVER; and why
    char doubt[WARY_MESSAGE_BYTES];

    wary_tune_fn *tune;
    void *tune_context;
    uint32_t tuned_step; // after which it applies
};

// contents.c

// Checks the bytes, creates the world, and finds the blocks and the cast.
wary_status wy_open_recording(wary_replay *replay, Text *cause);

BlockParts wy_block_parts(const wary_replay *replay, const BlockPlace *place, BlockKind kind);

// cast.c

// These three take all the rolls in turn: finding which names are shared, then listing the cast, and then in play.
void wy_count_holders(wary_replay *replay, Unpacker *roll, Lookup *names_by_slot);
void wy_list_cast(wary_replay *replay, Unpacker *roll);
void wy_follow_roll(wary_replay *replay, Unpacker *roll);

// Lists one name ahead of its turn. False if memory ran out.
bool wy_list_name(wary_replay *replay, const char *text);
void wy_forget_actors(Cast *cast);
void wy_cast_free(const Allocator *allocator, Cast *cast);

// answers.c

// Files the answer, or the rays' answers, of an entry whose kind has been read.
void wy_file_answers(wary_replay *replay, Unpacker *entries, LogEntry kind);
void wy_drop_answers(Answers *answers);
void wy_forget_normalized(Answers *answers);

// The bytes of the next answer to a question, after its key; NULL `next` if there is none.
Unpacker wy_find_answer(wary_replay *replay, LogEntry kind, uint32_t key);
bool wy_recall_normalized(wary_replay *replay, uint64_t key, double *value);
void wy_unpack_ray_answer(Unpacker *unpacker, wary_ray *ray);

// stand_ins.c

// Has the recording answer in place of the host's rays, or stop doing so; and in place of one of its functions.
wary_status wy_stand_in_for_rays(wary_replay *replay, bool has_rays);
wary_status wy_stand_in_for(wary_replay *replay, FunctionKind kind, const char *name);

// The command that registers this kind of function; NULL past the last.
const Command *wy_registering_command(uint32_t kind);

// doubts.c

// Each reports a question without an answer: a selector's or a place's function, a ray, or another function. `actor`
// may be 0.
void wy_miss_choice(wary_replay *replay);
void wy_miss_ray(wary_replay *replay, const wary_ray *ray);
void wy_miss_function(const StandIn *stand_in, const char *kind, wary_id actor);

// After a step: puts in the progress a doubt whose time has come.
void wy_settle_doubts(wary_replay *replay);
void wy_forget_doubts(wary_replay *replay);

// repeat_calls.c

DefReader wy_reader_for(wary_replay *replay, Unpacker *unpacker, Blocks *blocks);

// Makes the call of an entry whose number has been read. It fails only for want of memory or by the host's `tune`: a
// fault is left in the unpacker, and a refusal is a divergence.
wary_status wy_repeat_call(wary_replay *replay, Unpacker *entries, uint64_t entry, bool from_sense);

// Creates a mesh by the game's id, unless the world has it, and gives the world's id; 0 after a fault.
wary_id wy_supply_mesh(wary_replay *replay, Unpacker *unpacker, wary_id recorded);

wary_status wy_take_numbered_checkpoint(wary_replay *replay, uint32_t number);

// restore_snapshots.c

// Gives the world a snapshot's state, profiles, meshes and functions, and no others.
wary_status wy_restore_snapshot(wary_replay *replay, Unpacker *snapshot);

// playing.c

wary_status wy_start_at_keyframe(wary_replay *replay, uint32_t index);
wary_status wy_play_step(wary_replay *replay);

// Notes that the step in hand went otherwise than in the game, unless it is meant to.
void wy_diverge(wary_replay *replay, const char *format, ...) WY_PRINTF(2, 3);

// Lets the host change the profiles, if it wants to from here on.
wary_status wy_tune(wary_replay *replay);

// Begins doing so, if this is the step.
wary_status wy_tune_if_due(wary_replay *replay);

#endif
