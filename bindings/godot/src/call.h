// WaryLibrary, the extension's one class, and a call of one of its methods. The addon's scripts are its only callers.
#ifndef WY_CALL_H
#define WY_CALL_H

#include "godot.h"
#include "wary/threads.h"
#include "wary/wary.h"

enum { CHECKPOINT_SLOTS = 256, PROBLEM_BYTES = 2048 };

// A script's function that wary calls.
typedef struct Function {
    struct Function *next;
    struct Native *native;
    Variant callable;
    bool reported; // that it cannot be called: once is enough
    char role[];   // its kind and name, which a later function may take over
} Function;

typedef struct Native {
    wary_world *world;
    wary_pool *pool;
    wary_checkpoint *checkpoints[CHECKPOINT_SLOTS];
    Function *functions;
    Variant nodes; // the scripts' Dictionary from id to node
    // What Godot's coordinates are multiplied by to give wary's. A side view turns y over, and an isometric one widens
    // it.
    double stretch[3];
    Function *rays; // NULL while the occluders answer
    uint32_t running_functions;
    bool lacked_rays; // physics did not answer during this call
    bool flat;        // a 2D world, whose vectors are Vector2
} Native;

typedef struct Call {
    Native *native; // NULL in a static method, as `world` is
    wary_world *world;
    const Variant *const *arguments; // of the types that the method declares
    Variant result;
    struct Scratch *scratch;
    char problem[PROBLEM_BYTES]; // why it failed, where wary_world_error() does not say
} Call;

// On failure the cause is printed as an error, and the script gets an empty value. A bool defaults to success.
typedef struct Method {
    const char *name;
    const char *signature; // the result's letter, a colon, and a letter for each argument: see TYPES in extension.c
    wary_status (*run)(Call *call);
} Method;

// Each list ends with a method that has no name. Those for assets are static.
extern const Method wy_gd_world_methods[], wy_gd_actor_methods[], wy_gd_mind_methods[], wy_gd_blackboard_methods[],
    wy_gd_level_methods[], wy_gd_light_methods[], wy_gd_ground_methods[], wy_gd_plan_methods[], wy_gd_explain_methods[],
    wy_gd_function_methods[], wy_gd_recording_methods[], wy_gd_asset_methods[];

#define TRY(expression)                                                                                                \
    do {                                                                                                               \
        wary_status tried = (expression);                                                                              \
        if (tried != WARY_OK) {                                                                                        \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

// Sets the call's problem, and returns WARY_INVALID.
wary_status wy_gd_refuse_call(Call *call, const char *format, ...);
wary_status wy_gd_answer(Call *call, Variant result);
void wy_gd_print_problem(const char *where, const char *problem);

// These last until the call ends.
void *wy_gd_scratch(Call *call, size_t count, size_t size);
const Variant *wy_gd_hold(Call *call, Variant value);
const char *wy_gd_hold_text(Call *call, const Variant *value);
void wy_gd_end_call(Call *call);

wary_name wy_gd_name_of(Call *call, const char *text);
Variant wy_gd_node_of(const Native *native, wary_id id);

int32_t wy_gd_int_at(const Call *call, uint32_t index);
wary_id wy_gd_id_at(const Call *call, uint32_t index);
double wy_gd_number_at(const Call *call, uint32_t index); // WARY_UNSET for null, NaN for what is no number
const char *wy_gd_text_at(Call *call, uint32_t index);
wary_name wy_gd_name_at(Call *call, uint32_t index);

// A position or direction of the world's own dimension, to and from Godot's coordinates.
void wy_gd_unstretch(const Native *native, const double position[3], double placed[3]);
Variant wy_gd_position(const Native *native, const double position[3]);
bool wy_gd_as_position(const Call *call, const Variant *value, double position[3]);
const char *wy_gd_position_type(const Call *call);
// Null gives NULL.
wary_status wy_gd_position_at(Call *call, uint32_t index, const double **position);

// For a call that gives one number for each position of an Array. `results` are the items of the call's answer.
typedef struct Places {
    double *positions;
    double *results;
    uint32_t count;
} Places;

wary_status wy_gd_places_at(Call *call, uint32_t index, Places *places);
// Just the positions, which an error calls `label`.
wary_status wy_gd_positions_at(Call *call, uint32_t index, const char *label, Places *places);

// Calls a script's function, and drops the arguments.
Variant wy_gd_run_function(Function *function, Variant *arguments, uint32_t count);
Function *wy_gd_make_function(Native *native, const char *kind, const char *name, const Variant *callable);
// Given what wary said to the function, keeps it in place of the one that had its role, or frees it.
wary_status wy_gd_keep_function(Function *function, wary_status status);
void wy_gd_free_functions(Native *native);

// Has the occluders answer for the length of one call, whatever answers the senses.
wary_status wy_gd_run_with_baked_rays(Call *call, wary_status (*run)(Call *call));

// Looks up the engine methods that reading poses needs.
void wy_gd_find_transform_methods(void);
wary_status wy_gd_follow_nodes(Call *call);
wary_status wy_gd_read_facing(Call *call);

#endif
