// A loaded file, and the stages that make one: text, nodes, assets with `extends` resolved, defs, and the scenario.
// A stage that fails reports why and returns false or NULL.
#ifndef WY_LOADER_H
#define WY_LOADER_H

#include "file/number.h"
#include "file/scenario.h"
#include "wary/file.h"

// All presets count as source 0, and the file itself is source 1.
enum { SOURCE_PRESETS = 0, SOURCE_ROOT = 1, MAX_SOURCES = WARY_FILE_MAX_INCLUDES + 2 };

typedef struct Source {
    const char *path;
    uint32_t includes[MAX_SOURCES / 32 + 1]; // a bit for itself and each source that it includes, however indirectly
    bool open;                               // its includes are still being read
} Source;

typedef enum AssetState { ASSET_UNREAD, ASSET_READING, ASSET_READ } AssetState;

typedef struct Asset {
    wary_asset shown;
    const Node *written;
    const Node *resolved; // without names or `extends`
    uint32_t namesake;    // the number of the previous asset of this kind and name
    uint32_t number;      // in wary_file.assets, from 1
    uint32_t depth;       // of the longest chain of names and `extends` behind it
    uint16_t source;
    AssetState state;
} Asset;

struct wary_file {
    Arena arena;
    Form forms[FORM_COUNT];
    WY_ARRAY(Source) sources;
    WY_ARRAY(Asset *) assets;
    WY_ARRAY(const wary_asset *) listed;
    Lexicon newest[FORM_FILE]; // by kind: the number of the latest asset of each name
    Scenario scenario;
};

// Where a failure goes.
typedef struct Report {
    const wary_file *file;
    wary_file_error *error;
    uint32_t size;
    wary_status status;
} Report;

// `node` may be NULL. All three return false.
bool wy_report(Report *report, wary_status status, const Node *node, const char *format, ...) WY_PRINTF(4, 5);
bool wy_report_no_memory(Report *report);
// For a problem in the def of `asset`; its path starts with `skip` bytes that are not the asset's.
bool wy_report_problem(Report *report, const Asset *asset, const wary_problem *problem, size_t skip);

// Copies a result into the caller's struct, which may be an older, shorter one.
void wy_hand_over(void *out, uint32_t size, const void *result, size_t result_size);
// Copies the caller's def over the defaults in `full`, if its size is one that this library knows.
bool wy_take_def(Report *report, void *full, const void *def, const char *init_function);

typedef struct Loader {
    Report report;
    wary_file *file;
    const wary_file_def *def;
    const Allocator *allocator;
    const Node *root;
    Asset *reading; // the innermost asset being resolved
    uint32_t bytes;
    uint32_t values_parsed;
    uint32_t values_read;
    uint32_t depth; // of assets being resolved
    uint32_t scripted_profiles;
    int32_t up;
    bool has_presets;
} Loader;

#define WY_REFUSE(loader, node, ...) wy_report(&(loader)->report, WARY_BAD_DATA, node, __VA_ARGS__)
#define WY_OVER_LIMIT(loader, node, ...) wy_report(&(loader)->report, WARY_LIMIT, node, __VA_ARGS__)

// Cleared memory that lasts as long as the file; `node` takes the blame if there is too much.
void *wy_take(Loader *loader, const Node *node, uint64_t bytes);

// ---- reply.c

struct wary_reply {
    const Allocator *allocator;
    Bytes text;
    WY_ARRAY(float) vertices;
    Indices indices;
    uint32_t room; // for text
    bool answered;
    wary_status status;
    char cause[WARY_MESSAGE_BYTES];
};

// Calls `read`. If the reply's status is then WARY_OK, there is an answer; release the reply either way.
void wy_ask(wary_read_fn *read, void *context, const char *path, wary_reply *reply);
void wy_reply_release(wary_reply *reply);
void wy_read_stdio(void *context, const char *path, wary_reply *reply);

// `path` as seen from the file `base`, with forward slashes and without "." or ".." where they can go.
char *wy_join_path(Arena *arena, const char *base, const char *path);

// ---- encoding.c, parse.c, parse_map.c, sources.c

// Turns text as it was saved into UTF-8 that libyaml reads, keeping every line and column. It ends in a 0 byte.
bool wy_clean_text(Loader *loader, uint16_t source, Bytes *text);
const Node *wy_parse(Loader *loader, uint16_t source, const Bytes *text);
// Moves a map's pairs into the file, refusing duplicates and applying merge keys. `flow`: it was written in braces.
bool wy_keep_map(Loader *loader, Node *map, bool flow);

// Reads the file and its includes, and enters their assets.
bool wy_load_sources(Loader *loader);
bool wy_load_presets(Loader *loader);

// The files of presets/, embedded by the build. The list ends with NULL.
extern const unsigned char *const wy_preset_texts[];

// ---- assets.c, validate_asset.c, extends.c

bool wy_enter_assets(Loader *loader, const Node *root);
// The asset that `name` means in a source, or NULL; presets count only once they are loaded.
Asset *wy_find_asset(const wary_file *file, int32_t kind, const char *name, uint16_t source, const Asset *except);
void wy_offer_assets(const wary_file *file, int32_t kind, Suggestion *suggestion);
// The asset that a node names, read and validated.
const Asset *wy_use_asset(Loader *loader, int32_t kind, const Node *name);
const Asset *wy_add_inline_profile(Loader *loader, const char *name, const Node *node);
// Reads every asset that is not a preset, or with `presets` every one.
bool wy_read_assets(Loader *loader, bool presets);
bool wy_list_assets(Loader *loader);
// Has the core check the rules that span several fields.
bool wy_validate_asset(Loader *loader, const Asset *asset);

// Gives the def that `node` stands for, as a map without names or `extends`, merged over `base` if that is not NULL.
bool wy_resolve(Loader *loader, int32_t kind, const Node *node, const Node *base, Node *resolved);

// ---- read_form.c, read_value.c

// Reads a map into a cleared struct of the form's size. `name` is its key, where it has one.
bool wy_read_form(Loader *loader, int32_t form, const Node *node, const char *name, void *into);
// Fails on the first key that the form lacks, and reads nothing.
bool wy_check_keys(Loader *loader, int32_t form, const Node *node);
// Reads one value into the struct that its row belongs to. It must not be null, or hold forms.
bool wy_read_value(Loader *loader, const wary_field *row, const Node *node, void *into);
bool wy_read_name(Loader *loader, const char *key, const Node *node, const char **name);
bool wy_read_number(Loader *loader, const wary_field *row, const Node *node, double *number);
bool wy_read_tag_query(Loader *loader, const wary_field *row, const Node *node, const char **query);
// Checks that a list or map has a count that its row allows.
bool wy_check_count(Loader *loader, const wary_field *row, const Node *node, uint32_t count);
// The index of the choice that the node spells, in any case; or -1.
int32_t wy_choice_of(const wary_field *row, const Node *node);
// Counts values against WARY_FILE_MAX_VALUES as they are read, since one asset can be used many times.
bool wy_count_values(Loader *loader, const Node *node, uint32_t count);

// Stores a pointer field, with its count if it has one.
void wy_store_items(const wary_field *row, void *into, const void *items, uint32_t count);

// ---- scenario.c, cast.c, level.c, script.c, relations.c, expectations.c

bool wy_read_scenario(Loader *loader);
bool wy_check_steps(Report *report, const Scenario *scenario, double rate);

bool wy_gather_cast(Loader *loader);
bool wy_read_role(Loader *loader, const wary_field *row, const Node *node, Role *role);
bool wy_read_profile(Loader *loader, const Node *actor, const char *name, const Node *node, wary_id *number);
// Checks an actor's fields, and notes its profile, team and path.
bool wy_finish_actor(Loader *loader, Actor *actor);
// Fails unless the role has a profile at some time.
bool wy_check_observer(Loader *loader, const Node *node, Role role);
// Fails unless one of the role's profiles, or with role 0 anyone's, has a sense or selector of this name.
bool wy_check_part(Loader *loader, Role role, int32_t kind, const Node *name);

// A profile's senses or selectors, the default `focus` among them. Finding gives an index, or -1.
uint32_t wy_part_count(const wary_profile_def *profile, int32_t kind);
const char *wy_part_name(const wary_profile_def *profile, int32_t kind, uint32_t index);
int32_t wy_find_part(const wary_profile_def *profile, int32_t kind, const char *name);

bool wy_finish_level(Loader *loader, Lexicon *named_shapes);
bool wy_finish_script(Loader *loader, const Lexicon *named_shapes);
bool wy_finish_relations(Loader *loader);
bool wy_read_expectations(Loader *loader);

// ---- shelf.c

// Creates a profile in a world, or retunes the one of its name.
bool wy_give_profile(Report *report, const Asset *asset, wary_world *world, wary_id *profile);

#endif
