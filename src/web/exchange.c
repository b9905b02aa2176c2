/* The inbox and the reply. */
#include "web/engine.h"

engine_state engine;

/* Begins a call. Returns room for what it is to read, or NULL. */
EXPORT(uint8_t *, inbox)(size_t size)
{
    engine.reply.count = 0;
    if (!array_reserve(&engine.inbox, size + 1))
        return NULL;
    engine.inbox.count = size;
    engine.inbox.items[size] = '\0';
    return engine.inbox.items;
}

EXPORT(const uint8_t *, reply_start)(void)
{
    return engine.reply.items;
}

EXPORT(size_t, reply_size)(void)
{
    return engine.reply.count;
}

EXPORT(bool, last_error)(void)
{
    return reply("%s", engine.error.message);
}

painter_text position_text(vec3 position, double distance)
{
    int digits = (int)clamp(6 + log10(vec3_length(position) / distance), 6, 17);
    return text_of("%.*g,%.*g,%.*g", digits, position.x, digits, position.y, digits, position.z);
}
