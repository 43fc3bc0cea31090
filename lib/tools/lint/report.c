#include "tools/lint/report.h"

#include "tools/output/rows.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 8 };

static void write_place(FILE *file, gs_place place)
{
    fprintf(file, "%s:%d:%d", place.file ? place.file : "", place.line, place.column);
}

static void write_finding(FILE *file, const gs_world *world, const gs_finding *finding,
                          int decimals)
{
    write_place(file, finding->place);
    fprintf(file, ": %s: %s\n", gs_lint_kind_names[finding->kind], finding->message);
    fprintf(file, "  at        %.15g,%.15g,%.15g", gs_round_decimal(finding->position.x, decimals),
            gs_round_decimal(finding->position.y, decimals),
            gs_round_decimal(finding->position.z, decimals));
    if (finding->time > 0)
        fprintf(file, " at time %.15g", gs_round_decimal(finding->time, decimals));
    for (size_t i = 0; i < finding->items.count && i < MOST_NAMES; i++) {
        const gs_item_info item = gs_world_item(world, finding->items.items[i]);
        fprintf(file, "%s%s (", i == 0 ? "\n  involves  " : ", ", item.name);
        if (item.place.file && finding->place.file &&
            strcmp(item.place.file, finding->place.file) != 0)
            fprintf(file, "%s, ", item.place.file);
        fprintf(file, "line %d)", item.place.line);
    }
    if (finding->items.count > MOST_NAMES)
        fprintf(file, " and %zu more", finding->items.count - MOST_NAMES);
    fprintf(file, "\n  remedy    %s\n", finding->remedy);
    gs_write_acceptance(file, finding->accepted, "lint", finding->offer);
}

void gs_write_findings(FILE *file, const gs_world *world, const gs_lint_report *report,
                       size_t count, size_t most, int decimals)
{
    size_t seen[GS_LINT_KINDS] = {0};
    for (const gs_finding *each = report->findings.items; count > 0; each++, count--)
        if (++seen[each->kind] <= most)
            write_finding(file, world, each, decimals);
    for (gs_lint_kind kind = 0; kind < GS_LINT_KINDS; kind++)
        if (seen[kind] > most)
            fprintf(file, "and %zu more of the kind %s; --all lists them\n", seen[kind] - most,
                    gs_lint_kind_names[kind]);
}

static json_t *names_in_role(const gs_world *world, const gs_finding *finding, gs_role role)
{
    json_t *names = json_array();
    for (size_t i = 0; names && i < finding->items.count; i++) {
        const gs_item_info item = gs_world_item(world, finding->items.items[i]);
        if (item.role == role && json_array_append_new(names, json_string(item.name)) != 0) {
            json_decref(names);
            return NULL;
        }
    }
    return names;
}

static json_t *finding_as_json(const gs_world *world, const gs_finding *finding, int decimals)
{
    /* A file's name need not be UTF-8, and is then null. */
    return json_pack(
        "{ss so? si si sf sf sf sf so so so so ss? ss? ss ss sb ss?}", "kind",
        gs_lint_kind_names[finding->kind], "file", json_string(finding->place.file), "line",
        finding->place.line, "column", finding->place.column, "x",
        gs_round_decimal(finding->position.x, decimals), "y",
        gs_round_decimal(finding->position.y, decimals), "z",
        gs_round_decimal(finding->position.z, decimals), "time",
        gs_round_decimal(finding->time, decimals), "attractors",
        names_in_role(world, finding, GS_ATTRACTOR), "obstacles",
        names_in_role(world, finding, GS_OBSTACLE), "zones", names_in_role(world, finding, GS_ZONE),
        "goals", names_in_role(world, finding, GS_GOAL), "body", finding->body, "teleporter",
        finding->teleporter, "message", finding->message, "remedy", finding->remedy, "accepted",
        finding->accepted != NULL, "reason", finding->accepted ? finding->accepted->reason : NULL);
}

bool gs_write_findings_json(FILE *file, const gs_world *world, const gs_lint_report *report,
                            size_t count, int decimals)
{
    fputc('[', file);
    for (size_t i = 0; i < count; i++) {
        json_t *finding = finding_as_json(world, &report->findings.items[i], decimals);
        if (!finding)
            return false;
        fputs(i == 0 ? "\n" : ",\n", file);
        json_dumpf(finding, file, JSON_REAL_PRECISION(15));
        json_decref(finding);
    }
    fputs(count > 0 ? "\n]\n" : "]\n", file);
    return true;
}
