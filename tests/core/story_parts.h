// What story.c lends to deeds.c.
#ifndef TESTS_CORE_STORY_PARTS_H
#define TESTS_CORE_STORY_PARTS_H

#include "story.h"

void roll_vector(Story *story, double reach, double vector[3]);
const char *roll_team(Story *story);
void define_design(Story *story, uint32_t index);
void light_lamp(Story *story, uint32_t index);
void spawn(Story *story, uint32_t index);

#endif
