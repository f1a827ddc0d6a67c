/* Tracks which bodies the string touches, in order, and how far it goes round each.
 *
 * At a node m between a and b, angle = corner(a, m, b) + 2 pi turns, and `turns` is whatever keeps
 * the angle continuous. A string that bends round m has been swept past a straight line, so the
 * contact exists exactly while `turns` is not 0. Wrapping and unwrapping are then a matter of
 * whole numbers, and cannot be missed by stepping over a thin finger.
 *
 * All of that is as it is seen along z. Depth only decides whether a body that crosses a run meets it. */
#include "../internal.h"

typedef struct {
    int body, turns;
    double place; /* along the run; only its order matters */
} Crossing;

static inline YyVec old_offset(const YyWorld *world, int from, int to) {
    return flat(sub(world->bodies[to].previous, world->bodies[from].previous));
}

/* Three bodies exactly in line are told apart by index, the same way from either end. */
static inline int side_of(double area, int a, int b) { return area > 0 || (area == 0 && a < b) ? 1 : -1; }

static inline int side(const YyWorld *world, int a, int m, int b) {
    return side_of(cross(flat_offset(world, m, a), flat_offset(world, m, b)), a, b);
}

/* Returns the angle at m from a round to b. */
static inline double corner(const YyWorld *world, int a, int m, int b) {
    YyVec to_a = flat_offset(world, m, a), to_b = flat_offset(world, m, b);
    double area = cross(to_a, to_b);
    return side_of(area, a, b) * unsigned_angle(area, dot(to_a, to_b));
}

static int is_inside(const YyWorld *world, int peg, int a, int m, int b) {
    int first = side(world, a, peg, m);
    return first == side(world, m, peg, b) && first == side(world, b, peg, a);
}

/* Returns how far the body is in depth from the part of run a-b that is nearest to it. */
static double depth_from(const YyWorld *world, int a, int body, int b) {
    YyVec3 span = offset(world, a, b), to_body = offset(world, a, body);
    double share = dot(flat(to_body), flat(span)) / (dot(flat(span), flat(span)) + 1e-12);
    return to_body.z - clamp(share, 0, 1) * span.z;
}

static int is_level(const YyWorld *world, int a, int body, int b) {
    double depth = depth_from(world, a, body, b);
    if (is_yoyo(body)) return yy_misalignment(world, BODIES[body].owner, depth) < 1;
    return fabs(depth) <= world->constants.finger_reach;
}

/* String cannot unwind from a hook, so there `turns` stays as it was made. One string of a kink is the exception. */
static inline void count_turns(const YyWorld *world, YyString *string, int i) {
    if (i <= 0 || i >= string->node_count - 1) return;
    if (is_hook(string->nodes[i].body) && !string->hook.can_unwind) return;
    YyNode *node = &string->nodes[i];
    double angle = corner(world, node[-1].body, node->body, node[1].body);
    int turns = node->turns; /* this seldom changes, and rounding is slow */
    if (fabs(node->angle - angle - TAU * turns) > 1) turns = nearest((node->angle - angle) * (1 / TAU));
    if (turns * turns > 1 && is_fingertip(world, node->body)) turns = sign(turns);
    node->angle = angle + TAU * turns;
    if (world->limb_count) turns = nearest((node->angle + yy_tangent_bend(world, node)) * (1 / TAU));
    if (turns != node->turns) string->revision++;
    node->turns = turns;
}

void yy_count_turns(const YyWorld *world, YyString *string) {
    for (int i = 1; i < string->node_count - 1; i++) count_turns(world, string, i);
}

void yy_set_turns(const YyWorld *world, YyString *string, int i, int turns) {
    YyNode *node = &string->nodes[i];
    node->turns = turns;
    node->angle = corner(world, node[-1].body, node->body, node[1].body) + TAU * turns;
}

/* Adds a contact in the run after node i, and turns that run's two halves to meet it. */
static int insert(YyWorld *world, int yoyo, int i, int body, double angle) {
    YyString *string = &world->strings[yoyo];
    YyNode *nodes = string->nodes;
    if (string->node_count == YY_MAX_NODES) return 0; /* tension.c will unlace it as a snag */
    int a = nodes[i].body, b = nodes[i + 1].body;
    nodes[i].angle += corner(world, b, a, body);
    nodes[i + 1].angle -= corner(world, a, b, body);
    insert_node(string, i + 1, (YyNode){.body = body, .angle = angle});
    string->revision++;
    string->taut = 0;
    for (int j = i; j <= i + 2; j++) count_turns(world, string, j);
    if (is_peg(body) || is_limb(body)) report(world, YY_WRAPPED, yoyo, hand_of(body));
    else yy_land(world, BODIES[body].owner, depth_from(world, a, body, b));
    return 1;
}

/* Returns the first finger that the string meets as it straightens from a-m-b to a-b, or -1. */
static int first_in_the_way(const YyWorld *world, int a, int m, int b) {
    int first = -1;
    double least = TAU;
    for (int p = 0; p < world->solid_count + world->limb_count; p++) {
        int finger = world->solid[p];
        if (finger == a || finger == m || finger == b) continue;
        if (!is_inside(world, finger, a, m, b) || !is_level(world, a, finger, b)) continue;
        double angle = fabs(corner(world, m, a, finger));
        if (angle < least) {
            least = angle;
            first = finger;
        }
    }
    return first;
}

void yy_release(YyWorld *world, int yoyo, int i) {
    YyString *string = &world->strings[yoyo];
    YyNode *nodes = string->nodes;
    int m = nodes[i].body, b = nodes[i + 1].body;
    string->revision++;
    if (nodes[i - 1].body == b && string->node_count > 3 && !is_hook(b)) {
        /* The string goes out to m and straight back, so the two visits become one. */
        nodes[i - 1].angle += nodes[i + 1].angle;
        remove_nodes(string, i, 2);
        nodes[string->node_count - 1].pinched = 0;
        count_turns(world, string, i - 1);
        return;
    }
    for (int caught = 0; caught < DIGITS; caught++, i++) {
        int a = nodes[i - 1].body, finger = first_in_the_way(world, a, m, b);
        if (finger < 0 || !insert(world, yoyo, i - 1, finger, corner(world, a, finger, m))) break;
    }
    int a = nodes[i - 1].body;
    nodes[i - 1].angle += corner(world, m, a, b);
    nodes[i + 1].angle -= corner(world, m, b, a);
    remove_nodes(string, i, 1);
    count_turns(world, string, i - 1);
    count_turns(world, string, i);
}

/* A gap has room for the other hand's string only while its own is off the coil. */
static int is_asleep(const YyWorld *world, int yoyo) {
    return world->yoyos[yoyo].state == YY_OUT && !world->strings[yoyo].coil_sense;
}

/* Lets go of every contact that has unwound, whose finger or limb has left, or whose yo-yo is winding home. */
void yy_tighten(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    for (int i = 1, budget = 4 * YY_MAX_NODES; i < string->node_count - 1 && budget > 0; i++) {
        const YyNode *node = &string->nodes[i];
        int dropped = is_peg(node->body) && peg_state(world, node->body) == YY_FINGER_OUT;
        dropped |= is_limb(node->body) && !is_in_plane(world, node->body);
        int is_shed = is_yoyo(node->body) && node->body != yoyo_id(yoyo) && !is_asleep(world, BODIES[node->body].owner);
        if (!dropped && !is_shed && (node->turns || node->pinched)) continue;
        if (dropped) report(world, YY_DROPPED, yoyo, 0);
        yy_release(world, yoyo, i);
        i = 0; /* its neighbours may have unwound with it */
        budget--;
    }
}

/* Returns the side that the body came from, +1 or -1, if it went through run a-b in this substep, and otherwise 0. */
static inline int crossed(const YyWorld *world, int a, int body, int b) {
    YyVec old_a = old_offset(world, body, a), old_b = old_offset(world, body, b);
    YyVec new_a = flat_offset(world, body, a), new_b = flat_offset(world, body, b);
    double before = cross(old_a, old_b), after = cross(new_a, new_b);
    int from = side_of(before, a, b);
    if (from == side_of(after, a, b)) return 0;
    double when = before / (before - after);
    return dot(add_scaled(old_a, sub(new_a, old_a), when), add_scaled(old_b, sub(new_b, old_b), when)) < 0 ? from : 0;
}

static int add_in_order(const YyWorld *world, Crossing *list, int count, int a, int b, int body, int turns) {
    Crossing crossing = {body, turns, dot(flat_offset(world, a, body), flat_offset(world, a, b))};
    int i = count;
    for (; i > 0 && list[i - 1].place > crossing.place; i--) list[i] = list[i - 1];
    list[i] = crossing;
    return count + 1;
}

/* A new contact bends the run a little, and that can carry it over a finger almost in line. */
static int is_swept_over(const YyWorld *world, const Crossing *list, int count, int a, int b, int finger) {
    int inside = 0;
    for (int i = 0; i < count; i++) {
        if (list[i].body == finger) return 0;
        inside |= is_inside(world, finger, a, list[i].body, b);
    }
    int is_between = dot(flat_offset(world, finger, a), flat_offset(world, finger, b)) < 0;
    return inside && is_between && is_level(world, a, finger, b);
}

/* Adds a contact for each body that has crossed run i, and for each peg that those carry the run over. */
static void wrap_crossings(YyWorld *world, int yoyo, int i, const int *pegs, int peg_count) {
    int a = world->strings[yoyo].nodes[i].body, b = world->strings[yoyo].nodes[i + 1].body, count = 0;
    Crossing list[YY_MAX_PEGS + 2];
    for (int p = 0; p < peg_count; p++) {
        int turns = pegs[p] == a || pegs[p] == b ? 0 : crossed(world, a, pegs[p], b);
        if (turns && is_level(world, a, pegs[p], b)) count = add_in_order(world, list, count, a, b, pegs[p], turns);
    }
    for (int p = 0; p < peg_count && count; p++)
        if (is_peg(pegs[p]) && pegs[p] != a && pegs[p] != b && is_swept_over(world, list, count, a, b, pegs[p]))
            count = add_in_order(world, list, count, a, b, pegs[p], 0);
    for (int j = 0; j < count; j++)
        if (!insert(world, yoyo, i + j, list[j].body, corner(world, a, list[j].body, b) + TAU * list[j].turns)) return;
}

/* In most substeps nothing crosses a run, so that is checked first. */
static inline void wrap_run(YyWorld *world, int yoyo, int i, const int *pegs, int peg_count) {
    int a = world->strings[yoyo].nodes[i].body, b = world->strings[yoyo].nodes[i + 1].body, is_crossed = 0;
    for (int p = 0; p < peg_count; p++) is_crossed |= pegs[p] != a && pegs[p] != b && crossed(world, a, pegs[p], b);
    if (is_crossed) wrap_crossings(world, yoyo, i, pegs, peg_count);
}

/* Beside a limb a run is not the line between centres, so the corner there may be on either side of straight. */
static int wrap_tangent(YyWorld *world, int yoyo, int i, int body) {
    const YyNode *node = &world->strings[yoyo].nodes[i];
    int a = node->body, b = node[1].body, from = body == a || body == b ? 0 : yy_crosses_tangent(world, node, body);
    if (!from || !is_level(world, a, body, b)) return 0;
    double angle = corner(world, a, body, b);
    return insert(world, yoyo, i, body, angle + TAU * (angle * from < 0 ? from : 0));
}

static void wrap_run_among_limbs(YyWorld *world, int yoyo, int i, const int *pegs, int peg_count) {
    const YyNode *node = &world->strings[yoyo].nodes[i];
    int count = world->strings[yoyo].node_count;
    if (!is_limb(node->body) && !is_limb(node[1].body)) wrap_run(world, yoyo, i, pegs, peg_count);
    else for (int p = 0; p < peg_count && !wrap_tangent(world, yoyo, i, pegs[p]); p++) continue;
    for (int p = 0; p < world->limb_count && count == world->strings[yoyo].node_count; p++)
        wrap_tangent(world, yoyo, i, world->solid[world->solid_count + p]);
}

/* Returns the run of this yo-yo's string that is lined up with the gap of `lander`, which is that yo-yo or its partner,
 * or else -1. A yo-yo passes all other runs in depth. */
static int landing_run(const YyWorld *world, int yoyo, int lander) {
    if (lander < 0 || (command_for(world, lander)->catch_other == 0) != (lander == yoyo)) return -1;
    int run = lander == yoyo || is_asleep(world, lander) ? command_for(world, lander)->catch_run : 0;
    if (run == 0 || run < -YY_MAX_NODES || world->strings[yoyo].flight.flying) return -1;
    return run > 0 ? run - 1 : world->strings[yoyo].node_count - 2 + run;
}

/* Counting turns assumes that angles change little in a substep; a very short run can spin faster. */
static void follow_fast_runs(const YyWorld *world, YyString *string) {
    for (int i = 0; i < string->node_count - 1; i++) {
        int a = string->nodes[i].body, b = string->nodes[i + 1].body;
        YyVec before = old_offset(world, a, b), after = flat_offset(world, a, b);
        if (fabs(cross(before, after)) < dot(before, after)) continue;
        string->nodes[i].angle += turn(before, after);
        string->nodes[i + 1].angle -= turn(before, after);
    }
}

void yy_relace(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    int revision = string->revision, pegs[YY_MAX_PEGS + 2], solid = world->solid_count;
    if (string->node_count > 2) follow_fast_runs(world, string);
    yy_count_turns(world, string);
    memcpy(pegs, world->solid, YY_MAX_PEGS * sizeof *pegs);
    int partner = partner_of(world, yoyo), own = landing_run(world, yoyo, yoyo), lent = landing_run(world, yoyo, partner);
    for (int i = string->node_count - 2; i >= 0; i--) {
        int count = solid;
        if (i == own) pegs[count++] = yoyo_id(yoyo);
        if (i == lent) pegs[count++] = yoyo_id(partner);
        if (world->limb_count) wrap_run_among_limbs(world, yoyo, i, pegs, count);
        else wrap_run(world, yoyo, i, pegs, count);
    }
    if (string->revision != revision) yy_tighten(world, yoyo);
}
