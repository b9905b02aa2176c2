#include "load/references.h"

#include "load/folders.h"
#include "load/uri.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Out of line, to keep its buffer out of the recursion. */
static __attribute__((noinline)) bool correct_name(const char *path, char *name)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const struct dirent *entry;
    while ((entry = readdir(listing)) && strcasecmp(entry->d_name, name) != 0)
        continue;
    if (entry)
        memcpy(name, entry->d_name, strlen(name));
    closedir(listing);
    return entry != NULL;
}

/* Corrects the case of a path, which is often wrong in files from Windows. */
static bool find_in_any_case(char path[PATH_MAX])
{
    if (access(path, F_OK) == 0)
        return true;
    char *name = last_part_of(path);
    if (name > path + 1) {
        name[-1] = '\0';
        bool has_folder = find_in_any_case(path);
        name[-1] = '/';
        if (!has_folder)
            return false;
    }
    return correct_name(path, name);
}

static bool find_beside(const input *file, char path[PATH_MAX])
{
    char last_part[NAME_MAX + 1];
    span_copy(span_of(last_part_of(path)), last_part, sizeof last_part);
    input_neighbor(file, span_of(last_part), path);
    return *last_part && find_in_any_case(path);
}

bool find_anywhere(const input *file, span name, char path[PATH_MAX])
{
    input_neighbor(file, name, path);
    return find_in_any_case(path) || find_beside(file, path);
}

bool find_allowed_path(const loader *load, char path[PATH_MAX])
{
    return (find_in_any_case(path) && lies_in_allowed_folder(load, path)) ||
           (find_beside(&load->file, path) && lies_in_allowed_folder(load, path));
}

bool find_allowed(const loader *load, span name, char path[PATH_MAX], painter_error *error)
{
    input_neighbor(&load->file, name, path);
    return find_allowed_path(load, path) ||
           FAIL_INPUT(error, "\"%.*s\" " NOT_ALLOWED, (int)(name.length < 200 ? name.length : 200),
                      name.start);
}

bool note_path(painter_scene *scene, const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 ||
           scene_note_file(scene, (file_identity){status.st_dev, status.st_ino});
}

static bool note_name(painter_scene *scene, const input *file, span name)
{
    char path[PATH_MAX];
    input_neighbor(file, name, path);
    return (!find_in_any_case(path) || note_path(scene, path)) &&
           (!find_beside(file, path) || note_path(scene, path));
}

/* In any format, the name may be meant as a URI. */
bool note_reference(painter_scene *scene, const input *file, span name)
{
    char uri[PATH_MAX], unescaped[PATH_MAX];
    span_copy(name, uri, sizeof uri);
    span meant = uri_to_path(uri, unescaped);
    return note_name(scene, file, name) &&
           (meant.length == name.length || note_name(scene, file, meant));
}
