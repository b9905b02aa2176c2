#include "base/system.h"
#include "support/helpers.h"

#include <sys/wait.h>
#include <unistd.h>

static int quota_with(const char *groups, const char *files)
{
    cr_assert_eq(run("rm -rf proc sys; mkdir -p proc/self sys/fs/cgroup; printf '%s' "
                     ">proc/self/cgroup; cd sys/fs/cgroup; %s",
                     groups, files)
                     .status,
                 0);
    return cpu_quota(scratch(""));
}

Test(system, finds_the_least_cpu_quota_above_the_process)
{
    cr_expect_eq(quota_with("0::/\\n", "echo max 100000 >cpu.max"), 0);
    cr_expect_eq(quota_with("0::/\\n", "echo 150000 100000 >cpu.max"), 2);
    cr_expect_eq(quota_with("0::/a/b\\n", "mkdir -p a/b; echo 800000 100000 >a/b/cpu.max; "
                                          "echo 300000 100000 >a/cpu.max"),
                 3);
    const char *version_1 = "5:cpuset:/\\n4:cpu,cpuacct:/docker/1f\\n0::/\\n";
    cr_expect_eq(quota_with(version_1,
                            "mkdir cpu,cpuacct; cd cpu,cpuacct; "
                            "echo 20000 >cpu.cfs_quota_us; echo 50000 >cpu.cfs_period_us"),
                 1);
    cr_expect_eq(quota_with(version_1, "mkdir cpu,cpuacct; echo -1 >cpu,cpuacct/cpu.cfs_quota_us"),
                 0);
}

Test(system, knows_a_host_that_takes_back_huge_pages_alone)
{
    cr_expect_not(host_takes_back_huge_pages(scratch("")));
    const char *orders[] = {"9", "0", "11", "4294967295"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        run("d=sys/module/page_reporting/parameters; mkdir -p $d; echo %s >$d/page_reporting_order",
            orders[i]);
        cr_expect_eq(host_takes_back_huge_pages(scratch("")), i == 0);
    }
}

Test(system, discards_nothing_outside_the_stretch)
{
    enum { SIZE = 1 << 20, FIRST = 5000, END = SIZE - 7000 };
    static uint8_t bytes[SIZE];
    memset(bytes, 1, SIZE);
    discard_pages(bytes + FIRST, END - FIRST);
    discard_pages(bytes + 1, 100);
    cr_expect(!memchr(bytes, 0, FIRST) && !memchr(bytes + END, 0, SIZE - END));
}

static bool paints(painter_renderer *renderer, const painter_scene *scene, painter_image expected)
{
    const painter_image *image = painter_render(renderer, scene, NULL, NULL);
    return image && images_equal(image, &expected);
}

Test(system, lets_a_forked_child_use_or_free_a_renderer_and_make_its_own)
{
    painter_scene *scene = scene_from("sphere segments 200");
    painter_image expected = rendered(scene);
    painter_renderer *inherited = painter_renderer_new(4, NULL);
    cr_assert(paints(inherited, scene, expected));
    for (int uses_it = 0; uses_it < 2; uses_it++) {
        int status = -1;
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            bool ok = !uses_it || paints(inherited, scene, expected);
            painter_renderer_free(inherited);
            _exit(ok && paints(painter_renderer_new(4, NULL), scene, expected) ? 0 : 1);
        }
        cr_expect(waitpid(child, &status, 0) == child && status == 0);
    }
    painter_renderer_free(inherited);
    image_free(&expected);
    painter_scene_free(scene);
}
