#include "tools/run/trace_files.h"

#include "base/array.h"
#include "load/file/file.h"

#include <string.h>

/* As release 0.1.0 wrote them. Columns and traces may be added, but never here. */
static const struct {
    const char *trace, *header;
} first_headers[] = {
    {"bodies", "tick,time,body,x,y,z,vx,vy,vz,gx,gy,gz,upx,upy,upz,attractor,grounded,"
               "out_of_gravity"},
    {"events", "tick,time,body,event,with,x,y,z"},
    {"camera", "tick,time,x,y,z,fx,fy,fz,upx,upy,upz,fov,yaw,dolly,zoom,tilt,pivot_upx,pivot_upy,"
               "pivot_upz,pivot_lag,player_x,player_y,player_z,distance,pulled_in,player_angle,"
               "angular_speed,hidden,off_screen,zone"},
    {"paths", "tick,time,body,x,y,z,planet,teleporter,length,nx,ny,nz"},
    {"shots", "shot,body,time,x,y,z,event,with,method,steps,length,radius,dx,dy,dz,struck_x,"
              "struck_y,struck_z,struck_dx,struck_dy,struck_dz"},
};

static const char *first_header(const gs_trace *trace)
{
    for (size_t i = 0; i < GS_COUNT_OF(first_headers); i++)
        if (strcmp(trace->name, first_headers[i].trace) == 0)
            return first_headers[i].header;
    return NULL;
}

bool gs_trace_came_later(const gs_trace *trace)
{
    return first_header(trace) == NULL;
}

gs_file_name gs_trace_file(const gs_trace *trace)
{
    gs_file_name file;
    snprintf(file.name, sizeof file.name, "%s.csv", trace->name);
    return file;
}

/* These two read the first line of `header`. */
static size_t count_columns(const char *header)
{
    size_t count = 1;
    for (; *header && *header != '\n'; header++)
        count += *header == ',';
    return count;
}

static bool has_column(const char *header, const char *name)
{
    for (size_t length = 0;; header += length + 1) {
        length = strcspn(header, ",\n");
        if (length == strlen(name) && strncmp(header, name, length) == 0)
            return true;
        if (header[length] != ',')
            return false;
    }
}

typedef struct {
    size_t first, first_found; /* the columns that the trace first had; those of them in the file */
    size_t foreign;
} header_match;

static header_match compare_header(const gs_trace *trace, const char *header)
{
    const char *first = first_header(trace);
    header_match counts = {.foreign = count_columns(header)};
    for (size_t i = 0; i < trace->columns.count; i++) {
        const char *name = trace->columns.items[i].name;
        const bool was_first = !first || has_column(first, name);
        const bool found = has_column(header, name);
        counts.first += was_first;
        counts.first_found += was_first && found;
        counts.foreign -= found;
    }
    return counts;
}

static bool is_trace(const gs_output_kind *kind, const char *path, const char *start)
{
    (void)path;
    const header_match counts = compare_header(kind->detail, start);
    return counts.first_found == counts.first && counts.foreign == 0;
}

static bool is_golden(const gs_output_kind *kind, const char *path, const char *start)
{
    (void)path;
    const gs_trace *trace = kind->detail;
    const header_match counts = compare_header(trace, start);
    return has_column(start, trace->columns.items[0].name) && 2 * counts.first_found > counts.first;
}

gs_output_kind gs_trace_output(const gs_trace *trace)
{
    return (gs_output_kind){"a trace", .recognises = is_trace, .detail = trace};
}

gs_output_kind gs_golden_output(const gs_trace *trace)
{
    return (gs_output_kind){"a golden", .recognises = is_golden, .detail = trace};
}

static bool is_any_trace(const gs_output_kind *kind, const char *path, const char *start)
{
    (void)kind;
    for (size_t i = 0; i < GS_TRACES; i++)
        if (is_trace(&(gs_output_kind){.detail = gs_traces[i]}, path, start))
            return true;
    return false;
}

static const gs_output_kind any_trace = {"a trace", .recognises = is_any_trace};

bool gs_holds_trace(const char *folder, const gs_trace *trace)
{
    gs_file_path path;
    gs_error unused;
    return gs_path_in(&path, folder, gs_trace_file(trace).name, &unused) &&
           gs_is_own_output(&any_trace, path.text);
}

bool gs_remove_stale_traces(const char *folder, const gs_world *world, gs_error *error)
{
    for (size_t i = 0; i < GS_TRACES; i++) {
        gs_file_path path;
        if (!(world && gs_trace_present(gs_traces[i], world)) &&
            !(gs_path_in(&path, folder, gs_trace_file(gs_traces[i]).name, error) &&
              gs_remove_own_output(&any_trace, path.text, error)))
            return false;
    }
    return true;
}
