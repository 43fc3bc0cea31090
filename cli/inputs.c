/* Loading a scenario, and holding the options to it and to the files that it names. */
#include "cli.h"

#include "tools/expect/expect.h"
#include "tools/import/stamp.h"

bool cli_check_outputs(const cli_args *args, gs_error *error)
{
    const cli_option *options = args->command->options;
    for (const cli_option *option = options; option && option->name; option++) {
        const char *path = option->writes ? cli_text(args, option->name) : NULL;
        if (!path)
            continue;
        if (!gs_may_write(option->writes, path, error))
            return false;
        for (const cli_option *other = options; other < option; other++)
            if (other->writes && cli_has(args, other->name) &&
                gs_outputs_collide(cli_text(args, other->name), path))
                return gs_fail(error, GS_NOWHERE, "--%s and --%s cannot both write '%s'",
                               other->name, option->name, path);
    }
    return true;
}

gs_scenario *cli_load(const cli_args *args, const char *path, gs_error *error)
{
    gs_scenario *scenario = gs_scenario_load(path, args->sets, error);
    if (scenario)
        gs_note_stale_imports(scenario, stderr);
    if (!scenario || (gs_checks_verify(&scenario->def.checks, scenario->world, error) &&
                      cli_check_outputs(args, error)))
        return scenario;
    gs_scenario_free(scenario);
    return NULL;
}

uint32_t cli_kind(const cli_args *args, const gs_world *world)
{
    const char *name = cli_text(args, "kind");
    const uint32_t kind = name ? gs_world_find(world, GS_KIND, name) : GS_NONE;
    if (name && kind == GS_NONE)
        fprintf(stderr, "note: no body or factor has the kind '%s', so default factors apply\n",
                name);
    return kind;
}
