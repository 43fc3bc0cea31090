/* --shard K/N: one part of a job that is spread over processes or machines. */
#ifndef GS_CLI_SHARD_H
#define GS_CLI_SHARD_H

#include "cli.h"

/* Counted from 0. */
typedef struct {
    size_t index, count;
} cli_shard;

/* Without the option it is the one part of one. */
bool cli_read_shard(const cli_args *args, cli_shard *part, gs_error *error);

#endif
