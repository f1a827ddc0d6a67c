/* Converts a path to a rope that lies along it, and a rope to the path that it would have if pulled tight. */
#include "../internal.h"

#define ARC_PIECES 8
#define MOST_TRACED 16 /* contacts; a rope is too coarse to be wrapped more often */

/* ---- Laying ------------------------------------------------------------------------------- */

typedef struct {
    YyVec3 place, step; /* `step` is the movement in one substep */
    double along;       /* m from the start of the string */
} Corner;

static int add_corner(Corner *line, int count, const YyBody *body, YyVec from_centre) {
    YyVec3 place = add(body->position, at_depth(from_centre, 0));
    double along = count ? line[count - 1].along + norm(sub(place, line[count - 1].place)) : 0;
    line[count] = (Corner){place, scale(body->velocity, SUBSTEP), along};
    return count + 1;
}

/* Lays the rope evenly along the path, round each contact on its proper side, moving as the ends of each run do. */
void yy_lay_rope(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    Corner line[YY_MAX_NODES * (ARC_PIECES + 1)];
    int count = 0, gap_corner = 0, pinch_corner = 0;
    YyFlight flight = {.flying = 1, .gap = -1, .pegs = ~0};
    for (int i = 0; i < string->node_count; i++) {
        const YyNode *node = &string->nodes[i];
        const YyBody *body = &world->bodies[node->body];
        if (i == 0 || i == string->node_count - 1) {
            count = add_corner(line, count, body, vec(0, 0));
            continue;
        }
        YyVec back = flat_offset(world, node->body, node[-1].body);
        double way = sign(node->angle), start = yy_atan2(back.y, back.x) + way * PI / 2;
        double wrap = way * larger(0, fabs(node->angle) - PI), radius = rope_radius(world, yoyo, node->body);
        for (int piece = 0; piece <= ARC_PIECES; piece++)
            count = add_corner(line, count, body, scale(yy_direction(start + wrap * piece / ARC_PIECES), radius));
        int middle = count - 1 - ARC_PIECES / 2;
        if (is_yoyo(node->body)) gap_corner = middle;
        if (!node->pinched) continue;
        pinch_corner = middle;
        flight.pinch_body = node->body;
        flight.pinch_spot = flat(sub(line[middle].place, body->position));
        flight.pinch = (int)clamp(nearest(node->station / free_length(world, string) * YY_LINKS), 1, YY_LINKS - 1);
    }
    /* Each side of a pinch has its own length of string. */
    double total = line[count - 1].along, to_pinch = line[pinch_corner].along;
    string->rope.has_depth = 0;
    for (int i = 0, j = 0; i < YY_POINTS; i++) {
        double along = i < flight.pinch
                           ? to_pinch * i / flight.pinch
                           : to_pinch + (total - to_pinch) * (i - flight.pinch) / (YY_LINKS - flight.pinch);
        while (j < count - 2 && line[j + 1].along < along) j++;
        double share = (along - line[j].along) / larger(line[j + 1].along - line[j].along, 1e-12);
        YyVec3 place = add_scaled(line[j].place, sub(line[j + 1].place, line[j].place), share);
        YyVec3 step = add_scaled(line[j].step, sub(line[j + 1].step, line[j].step), share);
        set_rope_point(&string->rope, i, place, step);
        if (gap_corner && along <= line[gap_corner].along && i < YY_LINKS) flight.gap = i;
    }
    string->flight = flight;
}

/* ---- Tracing ------------------------------------------------------------------------------ */

/* A point, the tip, walks along the rope and pulls a taut string behind it, whose contacts are kept as a stack.
 * The string meets a peg when the tip crosses the ray that continues from the last contact through that peg. The last
 * contact gains or loses a turn when the tip crosses the ray that continues the run before it. No angle is needed. */
typedef struct {
    const YyWorld *world;
    YyNode nodes[MOST_TRACED + 4]; /* the contacts, both ends, the gap and a pinch */
    int top;   /* the last contact */
    int floor; /* the last contact that is held, and so stays even with no turns */
    int pegs[YY_MAX_PEGS], peg_count;
    YyVec tip;
} Trace;

/* Returns 1 (anticlockwise) or -1 if the tip's move to `goal` crosses the ray that continues from a through b, or
 * else 0. Only a crossing between the shares `after` and `*before` of the move counts, and it becomes `*before`. */
static inline int crosses_ray(const Trace *trace, YyVec goal, int a, int b, double after, double *before) {
    YyVec way = flat_offset(trace->world, a, b), origin = flat(trace->world->bodies[b].position);
    YyVec from = sub(trace->tip, origin), to = sub(goal, origin);
    double start = cross(way, from), end = cross(way, to);
    if ((start > 0) == (end > 0)) return 0;
    double when = start / (start - end);
    if (when <= after || when >= *before || dot(way, add_scaled(from, sub(to, from), when)) <= 1e-12) return 0;
    *before = when;
    return end > 0 ? 1 : -1;
}

/* Moves the tip straight to `goal`, and applies each crossing on the way in order. */
static void walk_to(Trace *trace, YyVec goal) {
    for (double done = -1;;) {
        YyNode *top = &trace->nodes[trace->top];
        double when = 2;
        int met = -1, sense = trace->top ? crosses_ray(trace, goal, top[-1].body, top->body, done, &when) : 0;
        for (int p = 0; p < trace->peg_count && trace->top < MOST_TRACED; p++) {
            int peg = trace->pegs[p];
            int way = peg == top->body ? 0 : crosses_ray(trace, goal, top->body, peg, done, &when);
            if (way) met = peg, sense = way;
        }
        if (!sense) break;
        done = when;
        if (met >= 0) trace->nodes[++trace->top] = (YyNode){.body = met, .turns = sense};
        else if (!(top->turns += sense) && trace->top > trace->floor) trace->top--;
    }
    trace->tip = goal;
}

/* Holds the string to this body here, whether or not it goes round it. */
static YyNode *hold_to(Trace *trace, int body) {
    if (trace->nodes[trace->top].body != body) {
        YyVec back = trace->tip;
        walk_to(trace, flat(trace->world->bodies[body].position));
        if (trace->nodes[trace->top].body != body) trace->nodes[++trace->top] = (YyNode){.body = body};
        trace->floor = trace->top;
        walk_to(trace, back);
    }
    if (trace->nodes[trace->top].body == body) trace->floor = trace->top;
    return &trace->nodes[trace->floor];
}

static int is_same_path(const YyString *string, const YyNode *nodes, int count) {
    int same = string->node_count == count;
    for (int i = 1; same && i < count - 1; i++) {
        const YyNode *old = &string->nodes[i];
        same = old->body == nodes[i].body && old->turns == nodes[i].turns && old->pinched == nodes[i].pinched;
    }
    return same;
}

void yy_trace_path(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    const YyFlight *flight = &string->flight;
    int end = last_body(string), revision = string->revision, old_count = string->node_count;
    Trace trace = {.world = world, .nodes = {{.body = string->nodes[0].body}}, .tip = rope_point(&string->rope, 1)};
    for (int peg = 0; peg < YY_BODIES; peg++)
        if (is_offered(world, peg)) trace.pegs[trace.peg_count++] = peg;
    for (int i = 1; i < YY_POINTS; i++) {
        walk_to(&trace, i == YY_LINKS ? flat(world->bodies[end].position) : rope_point(&string->rope, i));
        if (flight->gap >= 0 && i == (flight->gap > 2 ? flight->gap - 1 : 1)) hold_to(&trace, yoyo_id(yoyo));
        if (i != flight->pinch) continue;
        YyNode *held = hold_to(&trace, flight->pinch_body);
        held->pinched = held != trace.nodes;
        held->station = free_length(world, string) * i / YY_LINKS;
    }
    if (trace.top && trace.nodes[trace.top].body == end) trace.top--; /* an empty loop is no part of a path */
    trace.nodes[++trace.top] = (YyNode){.body = end};
    if (is_same_path(string, trace.nodes, trace.top + 1)) return;

    YyNode old[YY_MAX_NODES];
    memcpy(old, string->nodes, sizeof old);
    memcpy(string->nodes, trace.nodes, (size_t)(trace.top + 1) * sizeof(YyNode));
    string->node_count = trace.top + 1;
    for (int i = 1; i < trace.top; i++) yy_set_turns(world, string, i, trace.nodes[i].turns);
    yy_tighten(world, yoyo);
    string->taut = 0;
    string->revision = revision + !is_same_path(string, old, old_count);
}
