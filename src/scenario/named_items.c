#include "scenario/named_items.h"

#include "scenario/format.h"
#include "scenario/scenario.h"

bool wy_name_items(Loader *loader, NamedItems *items) {
    for (uint32_t i = 0; items->list && i < items->list->count; i++) {
        const Node *name = wy_given(&items->list->items[i], "name");
        uint32_t same_name = name ? wy_string_map_get(&items->numbers, name->text) : 0;
        if (same_name) {
            return WY_REFUSE(loader, name, "duplicate name '%s': the %s on line %u has it too", name->text, items->noun,
                             (unsigned)items->list->items[same_name - 1].line);
        }
        if (name && !wy_string_map_set(loader->allocator, &items->numbers, name->text, i + 1)) {
            return wy_report_no_memory(&loader->report);
        }
    }
    return true;
}

bool wy_find_named_item(Loader *loader, const NamedItems *items, const Node *action, uint32_t *index) {
    const Node *wanted = wy_member(action, "name");
    uint32_t number = wy_string_map_get(&items->numbers, wanted->text);
    *index = number - 1;
    if (number) {
        return true;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, wanted->text);
    for (uint32_t i = 0; items->list && i < items->list->count; i++) {
        const Node *name = wy_given(&items->list->items[i], "name");
        if (name) {
            wy_suggestion_offer(&suggestion, name->text);
        }
    }
    return WY_REFUSE(loader, wanted, "the level has no %s called '%s'%s", items->noun, wanted->text,
                     wy_suggestion_text(&suggestion, items->heading).text);
}

bool wy_finish_links(Loader *loader) {
    const Scenario *scenario = loader->file->scenario;
    NamedItems links = {.noun = "link",
                        .heading = "Named links",
                        .list = scenario->level ? wy_given(scenario->level->node, "links") : NULL};
    bool sound = wy_name_items(loader, &links);
    for (uint32_t i = 0; sound && i < scenario->entry_count; i++) {
        Action *action = scenario->script[i].action;
        sound = scenario->script[i].form != FORM_SWITCH_LINK ||
                wy_find_named_item(loader, &links, action->node, &action->call.index);
    }
    wy_string_map_release(loader->allocator, &links.numbers);
    return sound;
}
