/* The tests of threads without Criterion, whose runner cannot start under ThreadSanitizer. */
#include "library/callers.h"

int main(void)
{
    return !(callers_agree(true) && callers_agree(false));
}
