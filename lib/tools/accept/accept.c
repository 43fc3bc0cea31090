#include "tools/accept/accept.h"

#include "base/text.h"
#include "tools/output/rows.h"

#include <fnmatch.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Names from modelling programs hold brackets, so only one with a star is a pattern. */
bool gs_pattern_matches(const char *pattern, const char *name)
{
    return name && (strcmp(pattern, name) == 0 ||
                    (strchr(pattern, '*') && fnmatch(pattern, name, FNM_NOESCAPE) == 0));
}

bool gs_pattern_matches_item(const char *pattern, const gs_item_info *item)
{
    return gs_pattern_matches(pattern, item->name) ||
           (item->group != GS_NONE && gs_pattern_matches(pattern, item->group_name));
}

bool gs_acceptance_covers(const gs_acceptance *entry, unsigned kind, gs_involves *involves,
                          const void *finding)
{
    bool covers = entry->kind == kind;
    for (size_t i = 0; covers && i < entry->with.count; i++)
        covers = involves(finding, entry->with.items[i].text);
    return covers;
}

bool gs_check_acceptance(const gs_world *world, unsigned roles, const gs_acceptance *entry,
                         gs_error *error)
{
    gs_target target;
    for (size_t i = 0; i < entry->with.count; i++)
        if (!strchr(entry->with.items[i].text, '*') &&
            !gs_world_resolve(world, roles, entry->with.items[i], &target, error))
            return false;
    return true;
}

/* As YAML would read it back. A JSON string is also one of YAML. */
static bool write_name(FILE *file, const char *name)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (name[strspn(name, plain)] == '\0' && !gs_same_word(name, "null"))
        return fputs(name, file) >= 0;
    json_t *text = json_string(name);
    json_dumpf(text, file, JSON_ENCODE_ANY);
    json_decref(text);
    return text != NULL;
}

const char *gs_offer_acceptance(const char *kind, const char *const *with, gs_vec3 at,
                                gs_arena *arena)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return NULL;
    bool whole = true;
    fprintf(file, "{kind: %s", kind);
    for (size_t i = 0; with[i]; i++) {
        fputs(i == 0 ? ", with: [" : ", ", file);
        whole = write_name(file, with[i]) && whole;
    }
    fputs(with[0] ? "]" : "", file);
    if (gs_given(at.x))
        fprintf(file, ", at: [%.15g, %.15g, %.15g]", gs_round_decimal(at.x, 2),
                gs_round_decimal(at.y, 2), gs_round_decimal(at.z, 2));
    fputc('}', file);
    const char *offer = fclose(file) == 0 && whole && text ? gs_arena_text(arena, text) : NULL;
    free(text);
    return offer;
}

void gs_write_acceptance(FILE *file, const gs_acceptance *accepted, const char *key,
                         const char *offer)
{
    if (accepted)
        fprintf(file, "  accepted  %s:%d:%d: %s\n",
                accepted->place.file ? accepted->place.file : "", accepted->place.line,
                accepted->place.column, accepted->reason ? accepted->reason : "no reason given");
    else
        fprintf(file, "  if meant  %s: {accept: [%s]}\n", key, offer);
}

bool gs_list_stale(gs_acceptances entries, const bool *used, gs_stale_acceptances *stale)
{
    for (size_t i = 0; i < entries.count; i++)
        if (!used[i] && !GS_PUSH(*stale, &entries.items[i]))
            return false;
    return true;
}

void gs_write_stale(FILE *file, const gs_stale_acceptances *stale)
{
    gs_error note;
    for (size_t i = 0; i < stale->count; i++) {
        gs_error_set(&note, GS_OK, stale->items[i]->place, NULL,
                     "note: this entry of 'accept' matches no finding, and can go");
        fprintf(file, "%s\n", note.message);
    }
}
