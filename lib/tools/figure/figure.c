#include "tools/figure/figure.h"

#include "base/array.h"
#include "base/text.h"
#include "tools/output/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { STYLE_SIZE = 400 };

struct gs_figure {
    gs_plot_target target;
    FILE *script;
    gs_arena arena;
    GS_ARRAY(const char *) clauses; /* of the next plot command */
    char style[STYLE_SIZE];         /* of the current layer */
    const char *title;              /* quoted, until the layer has a row */
    int blocks;
    bool in_block, in_line;
    bool has_rows; /* the next plot does */
    bool plotted, out_of_memory;
};

unsigned gs_series_colour(size_t index)
{
    static const unsigned colours[GS_SERIES_COLOURS] = {0xe4572e, 0x1663c7, 0x0b8a5c, 0xa23bb8,
                                                        0xd99100, 0x00a0b8, 0xd6336c, 0x7a4f2a,
                                                        0x6b8e00, 0x3d3d8f};
    return colours[index % GS_SERIES_COLOURS];
}

double gs_round_step(double least)
{
    const double power = pow(10, floor(log10(least)));
    const double times = least / power;
    return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}

static bool ends_with(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool gs_plot_check_path(const char *path, gs_error *error)
{
    return ends_with(path, ".svg") || ends_with(path, ".png") ||
           gs_fail(error, GS_NOWHERE, "the name of a picture must end in .svg or .png, unlike '%s'",
                   path);
}

gs_figure *gs_figure_new(const gs_plot_target *target, int width, int height)
{
    gs_figure *figure = calloc(1, sizeof *figure);
    if (!figure)
        return NULL;
    figure->target = *target;
    figure->script = tmpfile();
    const bool png = ends_with(target->path, ".png");
    gs_figure_command(figure, "# To draw this again: gnuplot SCRIPT > PICTURE.%s",
                      png ? "png" : "svg");
    gs_figure_command(figure, "set encoding utf8");
    /* The two terminals measure fonts differently. */
    gs_figure_command(figure, "set terminal %s size %d,%d noenhanced rounded background '#ffffff'",
                      png ? "pngcairo font 'sans,12' fontscale 0.75 dashlength 2 pointscale 1.3"
                          : "svg font 'DejaVu Sans,12' name 'gravsim'",
                      target->width ? target->width : width,
                      target->height ? target->height : height);
    gs_figure_command(figure, "set border 3 lc rgb '#%06x'", GS_MUTED_COLOUR);
    gs_figure_command(figure, "set tics nomirror out scale 0.5 textcolor rgb '#%06x'",
                      GS_MUTED_COLOUR);
    gs_figure_command(figure, "set grid back lt 1 lc rgb '#%06x'", GS_GRID_COLOUR);
    gs_figure_command(figure, "set key outside right top Left reverse samplen 2 spacing 1.15");
    gs_figure_command(figure, "set title font ',15' textcolor rgb '#%06x'", GS_TEXT_COLOUR);
    return figure;
}

void gs_figure_fail_memory(gs_figure *figure)
{
    if (figure)
        figure->out_of_memory = true;
}

static bool usable(const gs_figure *figure)
{
    return figure && figure->script && !figure->out_of_memory;
}

/* Passes on a text from the arena, noting if there was no room for it. */
static const char *checked(gs_figure *figure, const char *text)
{
    if (!text)
        gs_figure_fail_memory(figure);
    return text ? text : "";
}

const char *gs_figure_quote(gs_figure *figure, const char *text)
{
    return checked(figure, figure ? gs_gnuplot_quote(&figure->arena, text ? text : "") : NULL);
}

static void end_block(gs_figure *figure)
{
    if (figure->in_block)
        fputs("END\n", figure->script);
    figure->in_block = figure->in_line = false;
}

void gs_figure_command(gs_figure *figure, const char *format, ...)
{
    if (!usable(figure))
        return;
    end_block(figure);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(figure->script, format, arguments);
    va_end(arguments);
    fputc('\n', figure->script);
}

static void add_clause(gs_figure *figure, const char *source, const char *style, const char *title)
{
    const char *clause = gs_arena_format(&figure->arena, "%s %s %s%s", source, style,
                                         title ? "title " : "notitle", title ? title : "");
    if (!clause || !GS_PUSH(figure->clauses, clause))
        gs_figure_fail_memory(figure);
}

void gs_figure_layer(gs_figure *figure, const char *label, const char *style, ...)
{
    if (!usable(figure))
        return;
    end_block(figure);
    va_list values;
    va_start(values, style);
    gs_vformat(figure->style, sizeof figure->style, style, values);
    va_end(values);
    figure->title = label ? gs_figure_quote(figure, label) : NULL;
}

void gs_figure_legend(gs_figure *figure, const char *label, const char *style, ...)
{
    if (!usable(figure))
        return;
    char text[STYLE_SIZE];
    va_list values;
    va_start(values, style);
    gs_vformat(text, sizeof text, style, values);
    va_end(values);
    add_clause(figure, "keyentry", text, gs_figure_quote(figure, label));
}

void gs_figure_gap(gs_figure *figure)
{
    if (usable(figure) && figure->in_line) {
        fputc('\n', figure->script);
        figure->in_line = false;
    }
}

void gs_figure_row(gs_figure *figure, const double *values, int count)
{
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i])) {
            gs_figure_gap(figure);
            return;
        }
    if (!usable(figure))
        return;
    if (!figure->in_block) { /* also where a command came between two rows of a layer */
        char name[32];
        snprintf(name, sizeof name, "$data%d", ++figure->blocks);
        fprintf(figure->script, "%s << END\n", name);
        add_clause(figure, name, figure->style, figure->title);
        figure->title = NULL;
        figure->in_block = figure->has_rows = true;
    }
    for (int i = 0; i < count; i++)
        fprintf(figure->script, "%.12g%c", values[i], i + 1 < count ? ' ' : '\n');
    figure->in_line = true;
}

void gs_figure_point(gs_figure *figure, double x, double y)
{
    gs_figure_row(figure, (const double[]){x, y}, 2);
}

void gs_figure_plot(gs_figure *figure)
{
    if (!usable(figure))
        return;
    if (!figure->has_rows) { /* gnuplot refuses to draw empty axes */
        gs_figure_layer(figure, NULL, "with dots lc rgb '#ffffffff'");
        gs_figure_point(figure, 1, 1);
    }
    end_block(figure);
    for (size_t i = 0; i < figure->clauses.count; i++)
        fprintf(figure->script, "%s %s%s\n", i == 0 ? "plot" : "    ", figure->clauses.items[i],
                i + 1 < figure->clauses.count ? ", \\" : "");
    figure->clauses.count = 0;

    figure->has_rows = false;
    figure->plotted = true;
}

static bool keep_script(const gs_figure *figure, gs_error *error)
{
    gs_output output = {0};
    bool kept = gs_output_open(&output, &gs_script_output, figure->target.script, error);
    if (kept) {
        rewind(figure->script);
        gs_copy_stream(figure->script, output.file);
        kept = gs_output_commit(&output, error);
    }
    gs_output_discard(&output);
    return kept;
}

static gs_plot_result draw(gs_figure *figure, gs_error *error)
{
    if (figure->clauses.count > 0 || !figure->plotted)
        gs_figure_plot(figure);
    gs_figure_command(figure, "unset multiplot");
    gs_output output = {0};
    const bool ready =
        (!figure->out_of_memory || gs_fail_memory(error)) &&
        ((figure->script && fflush(figure->script) == 0 && !ferror(figure->script)) ||
         gs_fail_system(error, "cannot write a temporary file: %s", strerror(errno))) &&
        gs_plot_check_path(figure->target.path, error) &&
        (!figure->target.script || keep_script(figure, error)) &&
        gs_output_open(&output, &gs_picture_output, figure->target.path, error);
    gs_plot_result result =
        ready ? gs_gnuplot_run(figure->script, output.file, error) : GS_PLOT_FAILED;
    if (result == GS_PLOT_DRAWN && !gs_output_commit(&output, error))
        result = GS_PLOT_FAILED;
    gs_output_discard(&output);
    return result;
}

gs_plot_result gs_figure_finish(gs_figure *figure, gs_error *error)
{
    if (!figure) {
        gs_fail_memory(error);
        return GS_PLOT_FAILED;
    }
    const gs_plot_result result = draw(figure, error);
    if (figure->script)
        fclose(figure->script);
    gs_arena_free(&figure->arena);
    free(figure->clauses.items);
    free(figure);
    return result;
}
