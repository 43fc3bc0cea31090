/* Akiba, Iwata and Yoshida's pruned labelling: a search from each node in turn, the busiest first,
 * that stops wherever the hubs before it already give the way. */
#include "core/navmesh/hubs.h"

#include "base/memory.h"
#include "base/queue.h"
#include "base/random.h"

/* Ways that differ by less than this are equally short. */
#define ROUNDING 1.000001F

/* Unpruned searches, which show how busy each node is. */
enum { SAMPLES = 6 };

typedef struct {
    uint32_t to, link; /* the link is as from there; see gs_hub_step */
    float length;
    gs_node_side leaves, arrives;
} arc;

typedef struct {
    GS_ARRAY(gs_hub_label) labels;
    uint32_t first_arc, arc_count;
    float distance;
    uint32_t parent, link;
    gs_node_side side; /* that it is reached at */
    uint32_t last_step;
    double centrality, load;
} node;

/* There is one for each step. */
typedef struct {
    uint32_t port;
    gs_hub_label label;
} new_label;

typedef struct {
    node *nodes;
    uint32_t count;
    arc *arcs;
    float *from_root; /* by hub */
    gs_queue open, order;
    gs_ids reached, settled;
    GS_ARRAY(new_label) made;
    gs_hubs *hubs;
    bool out_of_memory;
} labeller;

/* Keeps the shortest arc to each neighbour, whose `link` says for now where that is. */
static void drop_parallel_arcs(labeller *job, node *from)
{
    arc *arcs = job->arcs + from->first_arc;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < from->arc_count; i++) {
        uint32_t *place = &job->nodes[arcs[i].to].link;
        const bool is_new = *place >= kept || arcs[*place].to != arcs[i].to;
        if (is_new)
            *place = kept++;
        if (is_new || arcs[i].length < arcs[*place].length)
            arcs[*place] = arcs[i];
    }
    from->arc_count = kept;
}

static void list_arcs(labeller *job, const gs_graph_link *links, size_t link_count)
{
    for (size_t i = 0; i < 2 * link_count; i++)
        job->nodes[links[i / 2].ports[i % 2] / GS_NODE_SIDES].arc_count++;
    for (uint32_t i = 0, total = 0; i < job->count; i++) {
        job->nodes[i].first_arc = total;
        total += job->nodes[i].arc_count;
        job->nodes[i].arc_count = 0;
        job->nodes[i].distance = job->from_root[i] = INFINITY;
    }
    for (uint32_t i = 0; i < 2 * link_count; i++) {
        const uint32_t near = links[i / 2].ports[i % 2];
        const uint32_t far = links[i / 2].ports[1 - i % 2];
        node *from = &job->nodes[near / GS_NODE_SIDES];
        job->arcs[from->first_arc + from->arc_count++] =
            (arc){far / GS_NODE_SIDES, i ^ 1, links[i / 2].length, near % GS_NODE_SIDES,
                  far % GS_NODE_SIDES};
    }
    for (uint32_t i = 0; i < job->count; i++)
        drop_parallel_arcs(job, &job->nodes[i]);
}

/* Tries the latest hubs first, since they are the likeliest to cover it. */
static bool is_covered(const labeller *job, const node *here)
{
    const float most = here->distance * ROUNDING;
    for (size_t i = here->labels.count; i-- > 0;)
        if (job->from_root[here->labels.items[i].hub] + here->labels.items[i].distance <= most)
            return true;
    return false;
}

static void reach(labeller *job, uint32_t from, arc over, float distance)
{
    node *next = &job->nodes[over.to];
    if (next->distance == INFINITY)
        job->reached.items[job->reached.count++] = over.to;
    next->distance = distance;
    next->parent = from;
    next->link = over.link;
    next->side = over.arrives;
    job->out_of_memory |= !gs_queue_add(&job->open, (double)distance, over.to);
}

/* Dijkstra's algorithm. It leaves in `settled` the nodes that no hub yet joins to the root, nearest
 * first. */
static void search_from(labeller *job, uint32_t root)
{
    for (size_t i = 0; i < job->reached.count; i++)
        job->nodes[job->reached.items[i]].distance = INFINITY;
    job->reached.count = job->settled.count = 0;
    reach(job, root, (arc){root, GS_NONE, .arrives = GS_ANY_SIDE}, 0);
    while (job->open.count > 0) {
        const gs_queue_entry next = gs_queue_take(&job->open);
        const node *here = &job->nodes[next.id];
        if (next.key > (double)here->distance || (next.id != root && is_covered(job, here)))
            continue;
        job->settled.items[job->settled.count++] = next.id;
        const arc *arcs = job->arcs + here->first_arc;
        const gs_node_side barred = here->side == GS_ANY_SIDE ? GS_NODE_SIDES : here->side;
        for (uint32_t i = 0; i < here->arc_count; i++)
            if ((arcs[i].leaves != barred) &
                (here->distance + arcs[i].length < job->nodes[arcs[i].to].distance))
                reach(job, next.id, arcs[i], here->distance + arcs[i].length);
    }
}

/* By betweenness centrality, sampled from a few shortest-path trees. A random factor keeps the
 * nodes of a long corridor from being taken in order. */
static void rank_nodes(labeller *job)
{
    gs_random random = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        search_from(job, (uint32_t)(gs_random_bits(&random) % job->count));
        for (size_t i = job->settled.count; i-- > 0;) {
            node *here = &job->nodes[job->settled.items[i]];
            here->centrality += here->load * (double)here->distance;
            job->nodes[here->parent].load += here->load + 1;
            here->load = 0;
        }
    }
    for (uint32_t i = 0; i < job->count; i++)
        job->out_of_memory |= !gs_queue_add(
            &job->order, -(job->nodes[i].centrality + 1e-9) * gs_random_between(&random, 0, 1), i);
}

static void note_root(labeller *job, const node *root, bool is_over)
{
    for (size_t i = 0; i < root->labels.count; i++)
        job->from_root[root->labels.items[i].hub] =
            is_over ? INFINITY : root->labels.items[i].distance;
}

static void add_hub(labeller *job, uint32_t hub, uint32_t root)
{
    note_root(job, &job->nodes[root], false);
    search_from(job, root);
    note_root(job, &job->nodes[root], true);
    for (size_t i = 0; i < job->settled.count && !job->out_of_memory; i++) {
        node *here = &job->nodes[job->settled.items[i]];
        here->last_step = (uint32_t)job->made.count;
        const new_label made = {gs_port(job->settled.items[i], here->side), {hub, here->distance}};
        const gs_hub_step step = {here->link, job->nodes[here->parent].last_step};
        job->out_of_memory = !GS_PUSH(here->labels, made.label) || !GS_PUSH(job->made, made) ||
                             !GS_PUSH(job->hubs->steps, step);
    }
}

/* Sorts them by port. */
static bool write_labels(const labeller *job)
{
    gs_hubs *hubs = job->hubs;
    const size_t ports = gs_port(job->count, GS_FRONT_SIDE);
    if (!GS_RESERVE(hubs->first, ports + 2) || !GS_RESERVE(hubs->labels, job->made.count) ||
        !GS_RESERVE(hubs->first_step, job->made.count))
        return false;
    uint32_t *first = memset(hubs->first.items, 0, (ports + 2) * sizeof *first);
    const new_label *made = job->made.items;
    for (size_t i = 0; i < job->made.count; i++)
        first[made[i].port + 2]++;
    for (size_t port = 0; port < ports; port++)
        first[port + 2] += first[port + 1];
    for (uint32_t i = 0; i < job->made.count; i++) {
        const uint32_t place = first[made[i].port + 1]++;
        hubs->labels.items[place] = made[i].label;
        hubs->first_step.items[place] = i;
    }
    hubs->first.count = ports + 1;
    hubs->labels.count = hubs->first_step.count = job->made.count;
    return true;
}

bool gs_hubs_build(gs_hubs *hubs, uint32_t nodes, const gs_graph_link *links, size_t link_count,
                   size_t most)
{
    labeller job = {gs_calloc(nodes, sizeof(node)), nodes,
                    gs_calloc(2 * link_count + 1, sizeof(arc)), gs_calloc(nodes, sizeof(float)),
                    .hubs = hubs};
    job.out_of_memory = !job.nodes || !job.arcs || !job.from_root ||
                        !GS_RESERVE(job.reached, nodes) || !GS_RESERVE(job.settled, nodes);
    if (!job.out_of_memory) {
        list_arcs(&job, links, link_count);
        rank_nodes(&job);
    }
    for (uint32_t hub = 0; hub < nodes && job.made.count <= most && !job.out_of_memory; hub++)
        add_hub(&job, hub, gs_queue_take(&job.order).id);
    const bool room = !job.out_of_memory && (job.made.count > most || write_labels(&job));
    for (uint32_t i = 0; job.nodes && i < nodes; i++)
        gs_free(job.nodes[i].labels.items);
    gs_free(job.made.items);
    gs_free(job.settled.items);
    gs_free(job.reached.items);
    gs_free(job.order.items);
    gs_free(job.open.items);
    gs_free(job.from_root);
    gs_free(job.arcs);
    gs_free(job.nodes);
    return room;
}

void gs_hubs_free(gs_hubs *hubs)
{
    gs_free(hubs->steps.items);
    gs_free(hubs->first_step.items);
    gs_free(hubs->labels.items);
    gs_free(hubs->first.items);
    *hubs = (gs_hubs){0};
}

typedef struct {
    uint32_t first, end;
} label_span;

/* Those whose ways do not leave by the side that a terminal comes in at. */
static inline label_span labels_beyond(const gs_hubs *hubs, const gs_terminal *terminal)
{
    const uint32_t side = terminal->port % GS_NODE_SIDES;
    const uint32_t *first = &hubs->first.items[terminal->port - side];
    return (label_span){first[side == GS_BACK_SIDE ? GS_FRONT_SIDE : GS_ANY_SIDE],
                        first[side == GS_FRONT_SIDE ? GS_NODE_SIDES : GS_BACK_SIDE]};
}

/* A cost and a label in one number, which sorts as the cost does. */
static inline uint64_t pack(float cost, uint32_t label)
{
    uint32_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return (uint64_t)bits << 32 | label;
}

/* Not a number for GS_UNREACHED_HUB. */
static inline float cost_of(uint64_t packed)
{
    const uint32_t bits = (uint32_t)(packed >> 32);
    float cost = 0;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

/* The cheapest that has a label. */
static const gs_terminal *owner_of(const gs_hubs *hubs, const gs_terminals *ends, uint32_t label)
{
    const gs_terminal *best = NULL;
    for (const gs_terminal *end = ends->items; end < ends->items + ends->count; end++) {
        const label_span span = labels_beyond(hubs, end);
        if (label - span.first < span.end - span.first && (!best || end->cost < best->cost))
            best = end;
    }
    return best;
}

double gs_hubs_join(const gs_hubs *hubs, const gs_terminals *ends, uint64_t *reached,
                    gs_hub_way *way)
{
    const gs_hub_label *labels = hubs->labels.items;
    for (size_t k = 0; k < ends[0].count; k++) {
        const float cost = ends[0].items[k].cost;
        for (label_span at = labels_beyond(hubs, &ends[0].items[k]); at.first < at.end;
             at.first++) {
            const uint64_t offer = pack(cost + labels[at.first].distance, at.first);
            uint64_t *so_far = &reached[labels[at.first].hub];
            *so_far = offer < *so_far ? offer : *so_far;
        }
    }
    float least = INFINITY;
    uint32_t best[2] = {0, 0};
    for (size_t k = 0; k < ends[1].count; k++) {
        const float cost = ends[1].items[k].cost;
        for (label_span at = labels_beyond(hubs, &ends[1].items[k]); at.first < at.end;
             at.first++) {
            const uint64_t there = reached[labels[at.first].hub];
            const float whole = cost + labels[at.first].distance + cost_of(there);
            if (whole < least) {
                least = whole;
                best[0] = (uint32_t)there;
                best[1] = at.first;
            }
        }
    }
    for (size_t k = 0; k < ends[0].count; k++)
        for (label_span at = labels_beyond(hubs, &ends[0].items[k]); at.first < at.end; at.first++)
            reached[labels[at.first].hub] = GS_UNREACHED_HUB;
    for (int side = 0; side < 2 && least < INFINITY; side++) {
        way->steps[side] = hubs->first_step.items[best[side]];
        way->terminals[side] = owner_of(hubs, &ends[side], best[side]);
    }
    return (double)least;
}
