#include "library/callers.h"

#include <criterion/criterion.h>

Test(threads, may_share_a_scene)
{
    cr_expect(callers_agree(true));
}

Test(threads, may_each_load_a_scene)
{
    cr_expect(callers_agree(false));
}
