#include "tools/output/kinds.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PNG_HEADER_SIZE = 33, GLB_HEADER_SIZE = 16, LONGEST_SIDE = 4096 };

static const char png_signature[] = "\x89PNG\r\n\x1a\n";

/* Whole chunks: length, type, data and checksum. */
static const char png_mark[] = "\0\0\0\x10tEXtSoftware\0gravsim\x86\x78\xdd\x00";
static const char cairo_background[] = "\0\0\0\6bKGD\0\xff\0\xff\0\xff\xa0\xbd\xa7\x93";

size_t gs_mark_picture(FILE *from, FILE *to)
{
    char header[PNG_HEADER_SIZE];
    const size_t size = fread(header, 1, sizeof header, from);
    fwrite(header, 1, size, to);
    if (size == sizeof header && memcmp(header, png_signature, sizeof png_signature - 1) == 0)
        fwrite(png_mark, 1, sizeof png_mark - 1, to);
    return size;
}

/* Release 0.1.0 left no mark. Only its two text colours tell its pictures from others of gnuplot's.
 */
static bool has_our_colours(const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool plausible = png_image_begin_read_from_file(&image, path) &&
                           image.width <= LONGEST_SIDE && image.height <= LONGEST_SIDE;
    image.format = PNG_FORMAT_RGB;
    const size_t size = plausible ? (size_t)3 * image.width * image.height : 0;
    char *pixels = size > 0 ? calloc(size, 1) : NULL;
    const bool read = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    bool found = false;
    for (size_t i = 0; read && !found && i < size; i += 3)
        found = !memcmp(pixels + i, "\x22\x2b\x38", 3) || !memcmp(pixels + i, "\x6b\x76\x86", 3);
    png_image_free(&image);
    free(pixels);
    return found;
}

static bool read_bytes(const char *path, char *bytes, size_t size)
{
    FILE *file = fopen(path, "rbe");
    const bool whole = file && fread(bytes, size, 1, file) == 1;
    if (file)
        fclose(file);
    return whole;
}

static bool is_our_glb(const gs_output_kind *kind, const char *path, const char *start)
{
    static const char mark[] = "JSON{\"asset\":{\"generator\":\"gravsim ";
    (void)kind;
    char bytes[GLB_HEADER_SIZE + sizeof mark];
    return strncmp(start, "glTF", 4) == 0 && read_bytes(path, bytes, sizeof bytes) &&
           memcmp(bytes + GLB_HEADER_SIZE, mark, sizeof mark - 1) == 0;
}

static bool is_our_png(const gs_output_kind *kind, const char *path, const char *start)
{
    (void)kind;
    (void)start;
    char bytes[PNG_HEADER_SIZE + sizeof png_mark] = "";
    const bool whole = read_bytes(path, bytes, sizeof bytes);
    const char *chunk = bytes + PNG_HEADER_SIZE;
    return whole && (memcmp(chunk, png_mark, sizeof png_mark - 1) == 0 ||
                     (memcmp(chunk, cairo_background, sizeof cairo_background - 1) == 0 &&
                      has_our_colours(path)));
}

/* The header ends with `error`, unless it is too long to see its end. */
static bool is_sweep_csv(const gs_output_kind *kind, const char *path, const char *start)
{
    (void)kind;
    (void)path;
    const char *end = strchr(start, '\n');
    const char *passed = strstr(start, ",passed,");
    return strncmp(start, "run,", 4) == 0 && passed && (!end || strstr(passed, ",error\n"));
}

const gs_output_kind gs_picture_output = {
    "a picture",
    {"<?xml *<title>gravsim</title>\n<desc>Produced by GNUPLOT *"},
    is_our_png,
};

const gs_output_kind gs_replay_output = {
    "a replay",
    {"<!DOCTYPE html>\n*<meta name=\"generator\" content=\"gravsim replay\">*"},
    is_our_glb,
};

const gs_output_kind gs_script_output = {
    "a gnuplot script",
    {"# To draw this again: gnuplot SCRIPT > PICTURE.*"},
};

const gs_output_kind gs_junit_output = {
    "a JUnit report",
    {"<?xml *?>\n<testsuites name=\"gravsim\" tests=*"},
};

const gs_output_kind gs_baseline_output = {
    "a baseline",
    {"{*\"version\":*\"figures\":*\"tick_p99\":*"},
};

const gs_output_kind gs_chrome_output = {
    "a Chrome trace",
    {"{\"traceEvents\": \\[\n{\"name\": \"process_name\", *\"args\": {\"name\": \"gravsim\"}}*"},
};

const gs_output_kind gs_outcomes_output = {
    "a table of outcomes",
    {"angle,loft,power,vx,vy,vz,outcome,miss,time,contacts\n*",
     "angle,loft,power,vx,vy,vz,outcome,miss,time,contacts,top,side,wx,wy,wz\n*"},
};

/* The second pattern is a shard that had no runs. */
const gs_output_kind gs_sweep_output = {
    "a sweep's table",
    {"\\[\n {\"run\": *, \"passed\": *", "\\[\n]\n"},
    is_sweep_csv,
};
