// The part of Microsoft's <stdio.h> that the core uses. Of MinGW's two versions of each, these are the ones that
// follow the C standard, as Microsoft's do.
#include <stdarg.h>
#include <stddef.h>

int snprintf(char *, size_t, const char *, ...) __asm__("__mingw_snprintf");
int vsnprintf(char *, size_t, const char *, va_list) __asm__("__mingw_vsnprintf");
