// The part of Microsoft's <stdlib.h> that the core uses.
#include <stddef.h>

void free(void *);
void *malloc(size_t);
