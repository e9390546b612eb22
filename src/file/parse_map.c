#include "file/parse_map.h"

#include "file/number.h"

enum { SMALL_MAP = 12 };

static bool is_number(const Node *node) {
    double number;
    return node->kind == NODE_TEXT && !node->quoted && wy_scan_number(node->text, &number);
}

// In {range: 0,5} YAML sees a range of 0, and then a key called 5.
static bool check_key(Loader *loader, const Node *key, bool follows_flow_pair) {
    if (key->kind != NODE_TEXT) {
        return WY_REFUSE(loader, key, "a key must be a name, but this is %s", wy_excerpt(key).text);
    }
    if (follows_flow_pair && wy_is_word(key + 1, "") && is_number(key) && is_number(key - 1)) {
        return WY_REFUSE(loader, key - 1,
                         "'%.30s,%.30s' has a comma; write decimals with a point, and thousands without a separator",
                         key[-1].text, key->text);
    }
    return true;
}

// The keys of a map so far. A small map is searched as it stands.
typedef struct Keys {
    Node *pairs;
    uint32_t count;
    StringMap numbers;
} Keys;

static const Node *find_key(const Keys *keys, const char *text) {
    if (keys->numbers.count > 0) {
        uint32_t number = wy_string_map_get(&keys->numbers, text);
        return number ? &keys->pairs[2 * (number - 1)] : NULL;
    }
    const Node *value = wy_member(&(Node){.items = keys->pairs, .count = keys->count, .kind = NODE_MAP}, text);
    return value ? wy_key_of(value) : NULL;
}

static bool add_pair(Loader *loader, Keys *keys, const Node *pair, bool large) {
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): wy_finish_map() has made room
    memcpy(&keys->pairs[2 * keys->count++], pair, 2 * sizeof *pair);
    return !large || wy_string_map_set(loader->allocator, &keys->numbers, pair->text, keys->count) ||
           wy_report_no_memory(&loader->report);
}

// The maps that the merge key << brings in: its value, or the items of its list.
static const Node *merged_maps(const Node *value, uint32_t *count) {
    *count = !value ? 0 : value->kind == NODE_LIST ? value->count : 1;
    return value && value->kind == NODE_LIST ? value->items : value;
}

static bool fill_map(Loader *loader, const Node *map, const Node *merged, Keys *keys, bool large) {
    for (uint32_t i = 0; i < map->count; i++) {
        const Node *key = wy_key_at(map, i);
        const Node *earlier = merged && wy_is_word(key, "<<") ? wy_key_of(merged) : find_key(keys, key->text);
        if (earlier && earlier != key) {
            return WY_REFUSE(loader, key, "duplicate key %s: it is already on line %u", wy_excerpt(key).text,
                             (unsigned)earlier->line);
        }
        if (!earlier && !add_pair(loader, keys, key, large)) {
            return false;
        }
    }
    uint32_t count;
    const Node *maps = merged_maps(merged, &count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < maps[i].count; j++) {
            const Node *key = wy_key_at(&maps[i], j);
            if (!find_key(keys, key->text) && !add_pair(loader, keys, key, large)) {
                return false;
            }
        }
    }
    return true;
}

bool wy_finish_map(Loader *loader, Node *map, bool flow) {
    const Node *merged = NULL;
    for (uint32_t i = 0; i < map->count; i++) {
        if (!check_key(loader, wy_key_at(map, i), flow && i > 0)) {
            return false;
        }
        merged = !merged && wy_is_word(wy_key_at(map, i), "<<") ? wy_value_at(map, i) : merged;
    }
    uint32_t count;
    uint32_t most = map->count;
    const Node *maps = merged_maps(merged, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (maps[i].kind != NODE_MAP) {
            return WY_REFUSE(loader, wy_key_of(merged), "<< merges maps, but this is %s", wy_excerpt(&maps[i]).text);
        }
        most += maps[i].count;
    }
    Keys keys = {.pairs = wy_loader_allocate(loader, map, (uint64_t)most * 2 * sizeof(Node))};
    if (!keys.pairs) {
        return false;
    }
    bool filled = fill_map(loader, map, merged, &keys, most > SMALL_MAP);
    wy_string_map_release(loader->allocator, &keys.numbers);
    map->items = keys.pairs;
    map->count = keys.count;
    return filled;
}
