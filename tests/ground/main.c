#include "support.h"

int main(void) {
    return test_walking() + test_sound() + test_cache() + test_searching() + test_placing() > 0;
}
