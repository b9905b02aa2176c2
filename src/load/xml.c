/* A mesh is millions of lines such as <vertex x="1" y="2" z="3"/>, on which expat takes four times
 * as long as unpacking them does. So wherever expat has just finished a tag, the empty elements
 * that follow bypass it, for as long as they are written that plainly. All else is left to expat.
 */
#include "load/xml.h"

#include "base/dynamic.h"
#include "base/number.h"

#include <expat.h>

#define EXPAT_CALLS(each)                                                                         \
    each(XML_ParserCreate) each(XML_ParserFree) each(XML_SetUserData) each(XML_SetElementHandler) \
        each(XML_SetCharacterDataHandler) each(XML_Parse) each(XML_StopParser)                    \
            each(XML_GetErrorCode) each(XML_ErrorString) each(XML_GetCurrentLineNumber)           \
                each(XML_GetCurrentByteIndex) each(XML_GetCurrentByteCount)

static struct {
    EXPAT_CALLS(DYNAMIC_POINTER)
} expat;

/* Inline, since most names are a letter or two. */
static inline bool same_name(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

const char *xml_text(xml_attributes attributes, const char *name, const char *otherwise)
{
    for (xml_attributes each = attributes; *each; each += 2)
        if (same_name(*each, name))
            return each[1];
    return otherwise;
}

bool xml_take_number(const char **cursor, double *value)
{
    const char *at = *cursor;
    while (*at == ' ')
        at++;
    /* Some writers follow their machine's locale, and so write a decimal comma. */
    const char *end = number_read(at, true, value);
    *cursor = end ? end : at;
    return end && (*end == ' ' || *end == '\0');
}

uint32_t xml_index(xml_attributes attributes, const char *name)
{
    const char *text = xml_text(attributes, name, "");
    while (*text == ' ' || *text == '+')
        text++;
    uint64_t value = 0;
    const char *end = number_read_digits(text, &value);
    return end > text && end - text < 19 && (*end == ' ' || *end == '\0') && value < NO_INDEX
               ? (uint32_t)value
               : NO_INDEX;
}

size_t xml_line(const xml_walk *walk)
{
    return walk->refused_line ? walk->refused_line
                              : expat.XML_GetCurrentLineNumber(walk->parser) + walk->lines_bypassed;
}

static void note_vendors(xml_walk *walk, xml_attributes attributes)
{
    for (xml_attributes each = attributes; *each; each += 2)
        if (strncmp(*each, "xmlns:", 6) == 0 && !strstr(each[1], "/3dmanufacturing/") &&
            !strstr(each[1], "openxmlformats"))
            walk->vendors = text_of("%.400s%.60s:", walk->vendors.text, *each + 5);
}

static const xml_rule *find_rule(const xml_walk *walk, const char *name)
{
    const char *colon = strchr(name, ':');
    if (colon && strstr(walk->vendors.text, text_of(":%.*s:", (int)(colon - name), name).text))
        return NULL;
    name = colon ? colon + 1 : name;
    for (const xml_rule *rule = walk->rules; rule->name; rule++)
        if (*rule->name == *name && strcmp(rule->name, name) == 0 &&
            strcmp(rule->parent, walk->open[walk->followed]->name) == 0)
            return rule;
    return NULL;
}

static bool check_rule(xml_walk *walk, bool ok)
{
    walk->refused_line = ok ? walk->refused_line : xml_line(walk);
    return ok;
}

static bool start_element(xml_walk *walk, const char *name, xml_attributes attributes)
{
    walk->text_length = 0;
    if (walk->depth == 0)
        note_vendors(walk, attributes);
    const xml_rule *rule = walk->depth++ == walk->followed && walk->followed < DEEPEST_RULE
                               ? find_rule(walk, name)
                               : NULL;
    if (rule)
        walk->open[++walk->followed] = rule;
    return !rule || !rule->start || check_rule(walk, rule->start(walk->context, attributes));
}

static bool end_element(xml_walk *walk)
{
    if (walk->depth-- != walk->followed || walk->refused_line)
        return true;
    const xml_rule *rule = walk->open[walk->followed--];
    walk->text[walk->text_length] = '\0';
    return !rule->end || check_rule(walk, rule->end(walk->context, rule, walk->text));
}

static void on_text(void *context, const char *text, int length)
{
    xml_walk *walk = context;
    for (int i = 0; i < length && walk->text_length + 1 < sizeof walk->text; i++)
        if ((unsigned char)text[i] > ' ')
            walk->text[walk->text_length++] = text[i];
}

static void note_tag_end(xml_walk *walk)
{
    walk->last_tag_end = (size_t)expat.XML_GetCurrentByteIndex(walk->parser) +
                         (size_t)expat.XML_GetCurrentByteCount(walk->parser);
}

static void on_start(void *walk, const char *name, xml_attributes attributes)
{
    note_tag_end(walk);
    if (!start_element(walk, name, attributes))
        expat.XML_StopParser(((xml_walk *)walk)->parser, false);
}

static void on_end(void *walk, const char *name)
{
    (void)name;
    note_tag_end(walk);
    if (!end_element(walk))
        expat.XML_StopParser(((xml_walk *)walk)->parser, false);
}

static char *skip_name(char *at)
{
    while ((unsigned char)(*at - 'a') < 26 || is_digit(*at) || *at == ':' || *at == '_')
        at++;
    return at;
}

enum { MOST_PLAIN_ATTRIBUTES = 10 };

/* Gives the element's name and then its attributes, terminated in place. Returns its end, or NULL
 * if it is not plain. */
static char *take_plain_element(char *at, const char *words[2 * MOST_PLAIN_ATTRIBUTES + 2])
{
    char *ends[2 * MOST_PLAIN_ATTRIBUTES + 1];
    size_t count = 1;
    if (*at != '<' || (ends[0] = skip_name(at + 1)) == at + 1)
        return NULL;
    words[0] = at + 1;
    for (at = ends[0]; *at == ' ' && *++at != '/'; at++, count += 2) {
        char *equals = skip_name(at);
        if (count == COUNT_OF(ends) || equals == at || equals[0] != '=' || equals[1] != '"')
            return NULL;
        words[count] = at;
        ends[count] = equals;
        words[count + 1] = at = equals + 2;
        while ((signed char)*at > '&' && *at != '<')
            at++;
        if (*(ends[count + 1] = at) != '"')
            return NULL;
    }
    if (at[0] != '/' || at[1] != '>')
        return NULL;
    for (size_t i = 0; i < count; i++)
        *ends[i] = '\0';
    words[count] = NULL;
    return at + 2;
}

static bool bypass_plain_elements(xml_walk *walk, char **cursor)
{
    const char *words[2 * MOST_PLAIN_ATTRIBUTES + 2];
    for (char *at = *cursor;; *cursor = at) {
        size_t lines = 0;
        for (; *at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'; at++)
            lines += *at == '\n';
        if (!(at = take_plain_element(at, words)))
            return true;
        walk->lines_bypassed += lines;
        if (!start_element(walk, words[0], words + 1) || !end_element(walk))
            return false;
    }
}

static bool feed_expat(xml_walk *walk, const char *bytes, size_t size)
{
    enum { LONGEST_WITHOUT_TAG = 32 << 20 };
    if (walk->fed - walk->last_tag_end > LONGEST_WITHOUT_TAG)
        return FAIL_INPUT(walk->error, "the XML runs on for %d bytes without an element",
                          LONGEST_WITHOUT_TAG);
    walk->fed += size;
    return expat.XML_Parse(walk->parser, bytes, (int)size, size == 0) == XML_STATUS_OK ||
           (!walk->refused_line &&
            FAIL_INPUT(walk->error, "the XML is damaged: %s",
                       expat.XML_ErrorString(expat.XML_GetErrorCode(walk->parser))));
}

bool xml_feed(xml_walk *walk, char *block, size_t size)
{
    char *at = block, *end = block + size;
    *end = '\0';
    do {
        /* expat scans an unfinished tag anew with each piece, so the pieces grow while one lasts.
         */
        size_t pending = walk->fed - walk->last_tag_end, left = (size_t)(end - at);
        size_t least = pending < 4096 ? 0 : pending;
        char *bracket = least < left ? memchr(at + least, '>', left - least) : NULL;
        char *piece_end = bracket ? bracket + 1 : end;
        if (!feed_expat(walk, at, (size_t)(piece_end - at)))
            return false;
        at = piece_end;
        if (walk->last_tag_end == walk->fed && walk->depth > 0 && !bypass_plain_elements(walk, &at))
            return false;
    } while (at < end);
    return true;
}

bool xml_begin(xml_walk *walk, const xml_rule *rules, void *context, painter_error *error)
{
    static const xml_rule document = {.name = ""};
    *walk = (xml_walk){.rules = rules, .context = context, .error = error, .open = {&document}};
    if (!DYNAMIC_OPEN(EXPAT_SONAME, EXPAT_CALLS, &expat, error) ||
        !((walk->parser = expat.XML_ParserCreate(NULL)) || FAIL_MEMORY(error)))
        return false;
    expat.XML_SetUserData(walk->parser, walk);
    expat.XML_SetElementHandler(walk->parser, on_start, on_end);
    expat.XML_SetCharacterDataHandler(walk->parser, on_text);
    return true;
}

void xml_end(xml_walk *walk)
{
    expat.XML_ParserFree(walk->parser);
}

bool xml_parse_file(const input *file, const xml_rule *rules, void *context, painter_error *error)
{
    enum { BLOCK = 1 << 20 };
    xml_walk walk;
    if (!xml_begin(&walk, rules, context, error))
        return input_blame(file, NULL, error);
    bool ok = true;
    for (size_t done = 0, size = 1; ok && size > 0; done += size) {
        size = input_size(file) - done < BLOCK ? input_size(file) - done : BLOCK;
        ok = feed_expat(&walk, file->start + done, size);
        input_release(file, file->start + done, file->start + done + size);
    }
    if (!ok)
        error_prefix(error, "%s:%zu: ", file->path, xml_line(&walk));
    xml_end(&walk);
    return ok;
}
