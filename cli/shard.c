#include "shard.h"

#include "base/text.h"

#include <string.h>

bool cli_read_shard(const cli_args *args, cli_shard *part, gs_error *error)
{
    const char *text = cli_has(args, "shard") ? cli_text(args, "shard") : "1/1";
    char copy[32];
    snprintf(copy, sizeof copy, "%s", text);
    char *second = copy;
    const char *first = strsep(&second, "/");
    double k = 0;
    double n = 0;
    if (!second || !gs_parse_number(first, &k) || !gs_parse_number(second, &n) || k != floor(k) ||
        n != floor(n) || k < 1 || k > n || n > 1e6)
        return gs_fail(error, GS_NOWHERE,
                       "--shard needs K/N with K from 1 to N, as in 2/4, not '%s'", text);
    *part = (cli_shard){(size_t)k - 1, (size_t)n};
    return true;
}
