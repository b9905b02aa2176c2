#include "load/formats.h"

#ifdef HAVE_ASSIMP

#include "load/assimp_calls.h"

#include <dlfcn.h>

bool assimp_open(assimp_calls *calls, const loader *load)
{
    void *library = dlopen(ASSIMP_SONAME, RTLD_LAZY);
    bool found = library;
#define FIND(name) found = found && (calls->name = (__typeof__(calls->name))dlsym(library, #name));
    FOR_EACH_ASSIMP_CALL(FIND)
    return found || FAIL_AT(&load->file, NULL, load->error, "reading %s needs Assimp: %s",
                            load->format->name, dlerror());
}

#endif
