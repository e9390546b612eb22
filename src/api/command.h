// Commands: the public calls that can change a world, described as data.
//
// Each such function does nothing but hand its command and arguments to wy_perform(). So a listener hears of every
// change, can walk the arguments without knowing the call, and can repeat the call through wy_perform() too.
// scripts/check-commands holds every public function to this.
#ifndef WY_COMMAND_H
#define WY_COMMAND_H

#include "actor/scene.h"
#include "wary/snapshot.h"

enum { MOST_PARAMETERS = 5 };

// Any of the host's functions. It is cast back to its own type before it is called.
typedef void AnyFunction(void);

// The comments name the member of Argument that holds each type. The field table describes all of a def but its
// `size`, an actor's `user_data`, a mesh's vertices and indices, and a message's `to`.
typedef enum ParameterType {
    PARAMETER_NONE,           // past the last
    PARAMETER_ID,             // id
    PARAMETER_NAME,           // name
    PARAMETER_INTEGER,        // integer
    PARAMETER_COUNT,          // count: of things, or of the bytes in a struct
    PARAMETER_LENGTH,         // length
    PARAMETER_NUMBER,         // number
    PARAMETER_TEXT,           // text
    PARAMETER_NUMBERS,        // numbers: `detail` of them
    PARAMETER_DEF,            // data: a def whose kind in the field table is `detail`
    PARAMETER_POSES,          // data: wary_poses, whose stride and count are the next two arguments
    PARAMETER_VALUE,          // data: a wary_value, whose size is the next argument
    PARAMETER_BYTES,          // data: bytes, whose length is the next argument
    PARAMETER_CHECKPOINT,     // checkpoint
    PARAMETER_FUNCTION,       // function
    PARAMETER_CONTEXT,        // context: the host's pointer for that function
    PARAMETER_NEW_ID,         // new_id: where the call writes its result
    PARAMETER_NEW_NAME,       // new_name: likewise
    PARAMETER_NEW_CHECKPOINT, // new_checkpoint: likewise
} ParameterType;

typedef union Argument {
    wary_id id;
    wary_name name;
    int32_t integer;
    uint32_t count;
    uint64_t length;
    double number;
    const char *text;
    const double *numbers;
    const void *data;
    const wary_checkpoint *checkpoint;
    AnyFunction *function;
    void *context;
    wary_id *new_id;
    wary_name *new_name;
    wary_checkpoint **new_checkpoint;
} Argument;

typedef struct Parameter {
    const char *name;
    ParameterType type;
    int32_t detail; // see ParameterType; else 0
} Parameter;

typedef struct Command {
    const char *name; // of the public function; a listener knows a command by this pointer, which a copy shares
    Access access;    // what the caller must be allowed
    wary_status (*perform)(wary_world *world, const Argument *arguments);
    Parameter parameters[MOST_PARAMETERS + 1]; // the public function's, after the world
} Command;

// One use of a command. The arguments are as the host gave them, unchecked: any pointer may be NULL, any size wrong.
typedef struct Call {
    const Command *command;
    const Argument *arguments;
    bool from_callback; // the host made it inside another call, which has begun and not yet ended
} Call;

// Hears of each call, on the caller's thread. That includes calls that fail, since they may have interned names, but
// not those refused as WARY_BUSY. A listener may read the world, except after wary_world_destroy().
typedef struct Listener {
    // Inputs must be copied here, because a call may free them: wary_profile_update() can be given its own def.
    void (*before)(void *context, const Call *call);
    void (*after)(void *context, const Call *call, wary_status status);
    void *context;
} Listener;

extern const Command wy_command_world_destroy, wy_command_step, wy_command_name_intern, wy_command_world_set_scheduler,
    wy_command_world_set_ray_budget, wy_command_world_set_rays, wy_command_world_set_din,
    wy_command_register_normalizer, wy_command_register_test, wy_command_register_attribute, wy_command_register_query,
    wy_command_register_sense, wy_command_profile_create, wy_command_profile_update, wy_command_profile_destroy,
    wy_command_actor_create, wy_command_actor_update, wy_command_actor_destroy, wy_command_poses_set,
    wy_command_actor_move, wy_command_actor_set, wy_command_actor_set_profile, wy_command_actor_enable_sense,
    wy_command_actor_set_attribute, wy_command_relation_set, wy_command_blackboard_set, wy_command_mesh_create,
    wy_command_mesh_destroy, wy_command_occluder_create, wy_command_occluder_update, wy_command_occluder_place,
    wy_command_occluder_enable, wy_command_occluder_destroy, wy_command_zone_create, wy_command_zone_update,
    wy_command_zone_destroy, wy_command_report_noise, wy_command_report_hit, wy_command_report_scent,
    wy_command_report_stimulus, wy_command_awareness_increase, wy_command_awareness_decrease, wy_command_awareness_set,
    wy_command_forget, wy_command_track, wy_command_untrack, wy_command_relay, wy_command_select,
    wy_command_checkpoint_create, wy_command_checkpoint_take, wy_command_checkpoint_restore, wy_command_load,
    wy_command_world_shift, wy_command_world_trim, wy_command_world_set_ambient, wy_command_lamp_create,
    wy_command_lamp_update, wy_command_lamp_place, wy_command_lamp_set_intensity, wy_command_lamp_enable,
    wy_command_lamp_destroy, wy_command_wariness_set, wy_command_team_set_wariness, wy_command_ground_set,
    wy_command_link_create, wy_command_link_update, wy_command_link_enable, wy_command_link_destroy,
    wy_command_register_place_test, wy_command_search_stop;

// Every command, and then NULL. A new one goes last, so that an index can stand for a command in a file.
extern const Command *const wy_commands[];

// The part of wy_perform() that runs only when the world has a listener.
wary_status wy_perform_and_tell(wary_world *world, const Command *command, const Argument *arguments);

#endif
