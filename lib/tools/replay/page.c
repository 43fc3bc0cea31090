#include "tools/replay/page.h"

#include "load/file/file.h"

#include <stdlib.h>
#include <unistd.h>

/* A browser holds no longer text than this makes in base64. */
enum { MOST_MEGABYTES = 320 };

/* The Makefile makes these of the files in page/. */
extern const unsigned char gs_page_markup[], gs_page_script[];

static const char *const three_files[] = {
    "build/three.min.js",
    "examples/js/controls/OrbitControls.js",
    "examples/js/lines/LineSegmentsGeometry.js",
    "examples/js/lines/LineMaterial.js",
    "examples/js/lines/LineSegments2.js",
};

static bool find_file(const char *name, gs_file_path *path, gs_error *error)
{
    const char *folder = getenv("GRAVSIM_THREE");
    return gs_path_in(path, folder && folder[0] ? folder : "/usr/share/javascript/three", name,
                      error) &&
           (access(path->text, R_OK) == 0 ||
            gs_fail_system(error,
                           "a replay page needs three.js, but %s is not there; install the package "
                           "libjs-three, or set GRAVSIM_THREE to a folder of three.js r111. A .glb "
                           "file needs neither",
                           path->text));
}

bool gs_find_three(gs_error *error)
{
    gs_file_path path;
    for (size_t i = 0; i < GS_COUNT_OF(three_files); i++)
        if (!find_file(three_files[i], &path, error))
            return false;
    return true;
}

static bool copy_script(FILE *file, const char *name, gs_error *error)
{
    gs_file_path path;
    size_t size = 0;
    char *text =
        find_file(name, &path, error) ? gs_read_file(path.text, 16 << 20, &size, error) : NULL;
    if (!text)
        return false;
    fprintf(file, "<script>\n%s\n</script>\n", text);
    free(text);
    return true;
}

static void write_base64(FILE *file, const unsigned char *bytes, size_t size)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    char line[4096];
    size_t used = 0;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (i + k < size ? bytes[i + k] : 0U);
        for (size_t k = 0; k < 4; k++)
            line[used++] = digits[i + k <= size ? group >> (18 - 6 * k) & 63 : 64];
        if (used == sizeof line || i + 3 >= size) {
            fwrite(line, 1, used, file);
            used = 0;
        }
    }
}

/* All of a scenario's text is within the base64, where no name can end a script or start a tag. */
bool gs_write_page(FILE *file, const gs_glb_bytes *glb, gs_error *error)
{
    if (glb->count > (size_t)MOST_MEGABYTES << 20)
        return gs_fail(error, GS_NOWHERE, "a page holds at most %d MB; write a .glb file",
                       MOST_MEGABYTES);
    fputs((const char *)gs_page_markup, file);
    fputs("<script type=\"application/octet-stream\" id=\"glb\">", file);
    write_base64(file, glb->items, glb->count);
    fputs("</script>\n<!-- three.js, copyright the three.js authors, under the MIT licence -->\n",
          file);
    for (size_t i = 0; i < GS_COUNT_OF(three_files); i++)
        if (!copy_script(file, three_files[i], error))
            return false;
    fprintf(file, "<script>\n%s</script>\n", (const char *)gs_page_script);
    return true;
}
