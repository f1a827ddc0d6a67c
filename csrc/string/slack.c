/* Simulates slack string while it flies.
 *
 * A string weighs a hundredth of its yo-yo, so its rope follows the bodies and never pulls them.
 * While it flies, the path is traced from it; once it is nearly tight, the path is all there is.
 * The gap holds one strand: the first to come between the rims during a catch, until it leaves
 * them. The yo-yo passes the others in depth. */
#include "../internal.h"

#define TAKE_OFF 0.025   /* m of slack */
#define TOUCH_DOWN 0.012 /* m */
#define GAP_LINKS 2      /* on each side of the one in the gap, that touch the axle too */
#define TAIL_LINKS 6     /* next to the axle, that are too near their own end to be caught */
#define TOUCHING 0.02    /* m in depth within which two strands that cross can catch on each other */
#define WHIP_SPEED 1.5   /* m/s, and times the yo-yo's, from which a strand was whipped into the gap */

/* Returns the first point of the loop that hangs from the gap. With the yo-yo off its string, the whole rope counts. */
static int loop_start(const YyString *string) { return is_off_string(string) ? 0 : string->flight.gap; }

/* Returns the width of a circle with the same area as the loop. */
static double loop_width(const YyString *string) {
    int first = loop_start(string);
    YyVec origin = rope_point(&string->rope, first);
    double area = 0;
    for (int i = first + 1; i < YY_LINKS; i++)
        area += cross(sub(rope_point(&string->rope, i), origin), sub(rope_point(&string->rope, i + 1), origin)) / 2;
    return 2 * sqrt(fabs(area) / PI);
}

/* Says whether the rope from point `first` to point `last`, closed by a straight line, goes round the place. */
static int encloses(const YyRope *rope, int first, int last, YyVec place) {
    int inside = 0;
    for (int i = first, before = last; i <= last; before = i++) {
        YyVec a = sub(rope_point(rope, before), place), b = sub(rope_point(rope, i), place);
        inside ^= (a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0);
    }
    return inside;
}

static int is_in_loop(const YyString *string, YyVec place) {
    return encloses(&string->rope, loop_start(string), YY_LINKS, place);
}

int yy_gap_sense(const YyWorld *world, int yoyo) {
    const YyString *string = &world->strings[yoyo];
    YyVec from = rope_point(&string->rope, string->flight.gap), to = rope_point(&string->rope, string->flight.gap + 1);
    return sign(cross(sub(to, from), sub(flat(world->bodies[yoyo_id(yoyo)].position), from)));
}

/* Says whether two links cross in the plane, and are near enough in depth to touch. */
static int links_cross(const YyRope *rope, int i, int j) {
    YyVec a = rope_point(rope, i), b = rope_point(rope, i + 1), c = rope_point(rope, j), d = rope_point(rope, j + 1);
    if (cross(sub(b, a), sub(c, a)) * cross(sub(b, a), sub(d, a)) >= 0) return 0;
    if (cross(sub(d, c), sub(a, c)) * cross(sub(d, c), sub(b, c)) >= 0) return 0;
    return fabs(rope->at[2][i] - rope->at[2][j]) <= TOUCHING;
}

/* The crossing has to be clear of the yo-yo, where the two ends of any loop meet. */
int yy_find_noose(const YyString *string, YyVec place) {
    const YyRope *rope = &string->rope;
    int gap = string->flight.gap;
    for (int i = 1; i < gap - TAIL_LINKS; i++)
        for (int j = gap + TAIL_LINKS; j < YY_LINKS - GAP_LINKS; j++)
            if (links_cross(rope, i, j) && encloses(rope, i + 1, j, place)) return i;
    return 0;
}

static int may_fly(const YyWorld *world, int yoyo) {
    const YyString *string = &world->strings[yoyo];
    return command_for(world, yoyo)->cast && !string->coil_sense && !string->hook.exists && !world->limb_count;
}

static int is_dropping_a_wrap(const YyWorld *world, const YyString *string) {
    for (int i = 1; i < string->node_count - 1; i++)
        if (is_peg(string->nodes[i].body) && peg_state(world, string->nodes[i].body) == YY_FINGER_OUT) return 1;
    return 0;
}

/* This runs before the fingers let go of anything in a new tick, so a loop that is to fly starts from where it lay. */
void yy_update_slack(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    YyFlight *flight = &string->flight;
    if (!may_fly(world, yoyo)) flight->flying = 0;
    else if (!flight->flying && is_dropping_a_wrap(world, string)) yy_lay_rope(world, yoyo);
    if (!flight->flying) return;
    int before = flight->pegs;
    flight->pegs = 0;
    for (int peg = 0; peg < YY_BODIES; peg++) {
        if (!is_offered(world, peg)) continue;
        flight->pegs |= 1 << peg;
        if (!(before >> peg & 1) && flight->gap >= 0 && is_in_loop(string, flat(world->bodies[peg].position)))
            report(world, YY_SPEARED, yoyo, loop_width(string));
    }
    int is_held = world->commands[hand_of(flight->pinch_body)].pinch && flight->pegs >> flight->pinch_body & 1;
    if (!is_held) flight->pinch = 0;
    if (flight->pegs & ~before) yy_trace_path(world, yoyo);
}

static Obstacle obstacle(const YyWorld *world, int yoyo, int body, int first, int last) {
    const YyBody *it = &world->bodies[body];
    return (Obstacle){flat(it->position), flat(it->previous), rope_radius(world, yoyo, body), first, last};
}

static void move_rope(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    const YyFlight *flight = &string->flight;
    int start = string->nodes[0].body, end = last_body(string);
    YyVec3 pinch_spot = at_depth(flight->pinch_spot, 0);
    Surroundings around;
    around.length = free_length(world, string);
    around.up = world->up;
    around.pins[0] = (Pin){0, world->bodies[start].position};
    around.pins[1] = (Pin){YY_LINKS, world->bodies[end].position};
    around.pins[2] = (Pin){flight->pinch, add(world->bodies[flight->pinch_body].position, pinch_spot)};
    around.pin_count = flight->pinch ? 3 : 2;
    around.obstacle_count = 0;
    for (int peg = 0; peg < YY_BODIES; peg++)
        if (flight->pegs >> peg & 1 && is_offered(world, peg))
            around.obstacles[around.obstacle_count++] =
                obstacle(world, yoyo, peg, peg == start ? 2 : 0, YY_LINKS - (peg == end ? 3 : 1));
    if (flight->gap >= 0) {
        int last = flight->gap + GAP_LINKS < YY_LINKS - 3 ? flight->gap + GAP_LINKS : YY_LINKS - 3;
        around.obstacles[around.obstacle_count++] =
            obstacle(world, yoyo, yoyo_id(yoyo), flight->gap - GAP_LINKS, last);
    }
    yy_step_rope(&string->rope, &world->constants, &around);
}

/* Returns the link from first to last whose middle is nearest to the yo-yo if it is between the rims, or else -1. */
static int link_between_rims(YyWorld *world, int yoyo, int first, int last) {
    const YyRope *rope = &world->strings[yoyo].rope;
    float x = 2 * (float)yoyo_body(world, yoyo)->position.x, y = 2 * (float)yoyo_body(world, yoyo)->position.y;
    float least = (float)(4 * world->yoyos[yoyo].gear.radius * world->yoyos[yoyo].gear.radius);
    int nearest_link = -1;
    for (int i = first < 1 ? 1 : first; i <= last && i < YY_LINKS - TAIL_LINKS; i++) {
        float apart_x = rope->at[0][i] + rope->at[0][i + 1] - x, apart_y = rope->at[1][i] + rope->at[1][i + 1] - y;
        float squared = apart_x * apart_x + apart_y * apart_y;
        if (squared < least) least = squared, nearest_link = i;
    }
    return nearest_link;
}

static void update_gap(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    YyFlight *flight = &string->flight;
    if (flight->gap >= 0) {
        flight->gap = link_between_rims(world, yoyo, flight->gap - GAP_LINKS, flight->gap + GAP_LINKS);
        return;
    }
    int link = command_for(world, yoyo)->catch_run ? link_between_rims(world, yoyo, 0, YY_LINKS) : -1;
    if (link < 0) return;
    double depth = yoyo_body(world, yoyo)->position.z - string->rope.at[2][link];
    if (yy_misalignment(world, yoyo, depth) >= 1) return;
    flight->gap = link;
    yy_land(world, yoyo, depth);
    double strand = norm(rope_step(&string->rope, flight->gap)) / SUBSTEP;
    if (strand < WHIP_SPEED * larger(1, norm(yoyo_body(world, yoyo)->velocity))) return;
    report(world, YY_WHIPPED, yoyo, yy_gap_sense(world, yoyo) * loop_width(string));
}

void yy_fly_slack(YyWorld *world, int yoyo, int substep) {
    YyString *string = &world->strings[yoyo];
    YyFlight *flight = &string->flight;
    if (!may_fly(world, yoyo)) {
        flight->flying = 0;
        return;
    }
    if (flight->flying) {
        move_rope(world, yoyo);
        if (is_on_a_tip(world, yoyo)) yy_whirl_slack(world, yoyo);
        update_gap(world, yoyo);
    }
    if (substep % 2 == 0) return; /* a millisecond is soon enough to notice the slack come or go */
    double slack = free_length(world, string) - yy_path_length(world, yoyo);
    if (!flight->flying) {
        if (slack > TAKE_OFF) yy_lay_rope(world, yoyo);
    } else if (slack < TOUCH_DOWN || substep == YY_SUBSTEPS - 1) {
        yy_trace_path(world, yoyo);
        flight->flying = free_length(world, string) - yy_path_length(world, yoyo) >= TOUCH_DOWN;
    }
}
