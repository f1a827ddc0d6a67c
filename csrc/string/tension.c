/* Models a laced string as one damped spring, whose length is that of its whole path.
 *
 * The path runs through the centres of the bodies; a body's radius only adds an arc to it. So no
 * tangents are ever computed, and overlapping or repeated fingers need no special case. Friction
 * at each contact then shares the tension out among the runs. A pinch cuts the string into
 * sections, each a spring of its own. */
#include "../internal.h"

#define SETTLED_WRAP 0.5  /* rad over which a new contact's radius is eased in */
#define SHORTEST_RUN 0.02 /* m; shorter runs would be turned without limit by their ends' radii */
#define SLOWEST_SLIP 0.02 /* m/s below which friction fades to nothing */
#define MOST_GRIP 2.0     /* limit on friction * wrap at one contact */
#define HOOK_GIVE 0.001   /* m by which string shifts in a hook before it slides */
#define SNAG_STRETCH 0.06 /* m */
#define SNAG_NODES 24

typedef struct {
    YyVec3 pull;   /* d length / d (far end's position) */
    double length; /* with half of the arc at each end */
    double rate;
} Run;

static inline double wrap_of(const YyNode *node) { return larger(0, fabs(node->angle) - PI); }

static void measure_runs(const YyWorld *world, int yoyo, Run *runs) {
    const YyString *string = &world->strings[yoyo];
    double near_arc = 0, near_arm = 0;
    for (int i = 0; i < string->node_count - 1; i++) {
        const YyNode *node = &string->nodes[i + 1];
        double far_arc = 0, far_arm = 0;
        if (i + 2 < string->node_count) {
            double wrap = wrap_of(node), way = sign(node->angle);
            /* Past half a turn the string rides up a fingertip, so no arc is left when the turn slides off. */
            if (wrap > PI && is_fingertip(world, node->body)) wrap = larger(0, TAU - wrap), way = -way;
            double eased = smaller(1, wrap * (1 / SETTLED_WRAP));
            double radius = contact_radius(world, yoyo, node->body);
            far_arc = radius * (eased < 1 ? wrap * eased / 2 : wrap - SETTLED_WRAP / 2);
            far_arm = way * radius * eased; /* d arc / d angle */
        }
        const YyBody *near = &world->bodies[string->nodes[i].body], *far = &world->bodies[node->body];
        YyVec3 span = sub(far->position, near->position);
        double distance = norm(span), inverse = 1 / larger(distance, 1e-9);
        YyVec3 along = scale(span, inverse);
        double turning = smaller(inverse * (1 + along.z * along.z), 1 / SHORTEST_RUN); /* seen along z, it is shorter */
        runs[i].pull = at_depth(add_scaled(flat(along), perp(flat(along)), (near_arm - far_arm) * turning), along.z);
        runs[i].length = distance + (near_arc + far_arc) / 2;
        if (world->limb_count) runs[i].length += yy_tangent_length(world, node - 1, &runs[i].pull);
        runs[i].rate = dot(runs[i].pull, sub(far->velocity, near->velocity));
        near_arc = far_arc;
        near_arm = far_arm;
    }
}

static double total_length(const Run *runs, int count) {
    double length = 0;
    for (int i = 0; i < count; i++) length += runs[i].length;
    return length;
}

double yy_path_length(const YyWorld *world, int yoyo) {
    Run runs[YY_MAX_NODES];
    measure_runs(world, yoyo, runs);
    return total_length(runs, world->strings[yoyo].node_count - 1);
}

/* A pinch holds the hand's contact that is nearest to the yo-yo, where it is on the string now. */
void yy_update_pinches(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    for (int hand = 0; hand < YY_HANDS; hand++) {
        int wanted = world->commands[hand].pinch, held = 0, last = 0;
        int peg = wanted == YY_PINCH_THUMB ? thumb_id(hand) : finger_id(hand);
        for (int i = 1; i < string->node_count - 1; i++) {
            if (!is_digit(string->nodes[i].body) || hand_of(string->nodes[i].body) != hand) continue;
            if (!wanted || string->nodes[i].body != peg) string->nodes[i].pinched = 0;
            if (string->nodes[i].body != peg) continue;
            held |= string->nodes[i].pinched;
            last = i;
        }
        if (!wanted || held || !last) continue;
        Run runs[YY_MAX_NODES];
        measure_runs(world, yoyo, runs);
        double share = total_length(runs, last) / larger(total_length(runs, string->node_count - 1), 1e-9);
        string->nodes[last].pinched = 1;
        string->nodes[last].station = share * free_length(world, string);
    }
}

/* Returns the lightest mass in the section from node `first`. Counterweights and hooks are lighter than any yo-yo. */
static double lightest_mass(const YyWorld *world, int yoyo, int first) {
    if (world->strings[yoyo].hook.exists) return HOOK_MASS;
    int has_weight = first == 0 && weight_is_free(&world->strings[yoyo]);
    return has_weight ? world->constants.weight_mass : world->yoyos[yoyo].gear.mass;
}

/* Returns the index of the mass that moves with a body. Each digit has its own, and a wrist shares its index finger's.
 * The next is for the string's own yo-yo and counterweight, and the last is for another yo-yo. */
static inline int mover(int body, int yoyo) {
    if (is_peg(body)) return is_digit(body) ? body : finger_id(hand_of(body));
    return DIGITS + (BODIES[body].owner != yoyo && !is_limb(body));
}

/* Returns 1 / the mass that a change in this section's length has to move. */
static double section_mobility(const YyWorld *world, int yoyo, const Run *runs, int first, int last) {
    const YyNode *nodes = world->strings[yoyo].nodes;
    if (world->strings[yoyo].hook.exists) return 4 / HOOK_MASS; /* as if two of its runs pulled the same way */
    YyVec3 gradient[DIGITS + 2];
    for (int m = 0; m < DIGITS + 2; m++) gradient[m] = vec3(0, 0, 0); /* gcc compiles `= {0}` to a slow block fill */
    YyVec3 *slot = &gradient[mover(nodes[first].body, yoyo)], so_far = vec3(0, 0, 0);
    for (int i = first; i < last; i++) { /* each run's far end is the next one's near end */
        *slot = sub(so_far, runs[i].pull);
        slot = &gradient[mover(nodes[i + 1].body, yoyo)];
        so_far = add(*slot, runs[i].pull);
    }
    *slot = so_far;
    double fingers = 0, lightest = 1 / lightest_mass(world, yoyo, first);
    for (int f = 0; f < DIGITS; f++) fingers += dot(gradient[f], gradient[f]);
    double sum = fingers / world->constants.hand_mass + dot(gradient[DIGITS], gradient[DIGITS]) * lightest;
    return larger(sum + dot(gradient[DIGITS + 1], gradient[DIGITS + 1]) * lightest, lightest);
}

/* Returns the log of the tension before a hook over that after it. String bites into string, so it holds
 * like a spring until it has shifted by HOOK_GIVE, and does not creep. */
static double hook_friction(const YyWorld *world, YyNode *node, double slip, double kick) {
    double grip = world->constants.hook_grip, saturating = larger(SLOWEST_SLIP, grip * kick);
    node->shear = clamp(node->shear + slip * SUBSTEP / larger(HOOK_GIVE, 4 * saturating * SUBSTEP), -1, 1);
    return grip * clamp(node->shear + slip / saturating, -1, 1);
}

/* The capstan law: across a contact, tension changes by exp(friction * wrap) against the slip.
 * The slip at which friction saturates grows with the load, or one substep would reverse it and
 * the string would chatter. The mean tension, by length, is the spring's. */
static void share_tension(YyWorld *world, int yoyo, const Run *runs, int first, int last, double tension,
                          double length, double rate) {
    YyNode *nodes = world->strings[yoyo].nodes;
    double kick = 4 * tension * SUBSTEP / lightest_mass(world, yoyo, first), strain_rate = rate / length;
    double slip = 0, weighted = runs[first].length;
    nodes[first].tension = 1;
    for (int i = first + 1; i < last; i++) {
        slip += runs[i - 1].rate - strain_rate * runs[i - 1].length;
        int is_skin = is_peg(nodes[i].body) || is_limb(nodes[i].body);
        double friction = is_skin ? world->constants.finger_friction : world->constants.gap_friction;
        double grip = smaller(friction * wrap_of(&nodes[i]), MOST_GRIP);
        /* This is a branch, and not larger(), so that under a light load it need not wait for the tension. */
        double slipping = grip * kick < SLOWEST_SLIP ? fabs(slip) / SLOWEST_SLIP : fabs(slip) / (grip * kick);
        double x = grip * smaller(1, slipping);
        int is_held_back = slip > 0;
        if (is_hook(nodes[i].body)) {
            x = hook_friction(world, &nodes[i], slip, kick);
            is_held_back = x > 0;
            x = fabs(x);
        }
        double ratio = 1 + x * (1 + x * (0.5 + x * (1. / 6))); /* exp x */
        nodes[i].tension = is_held_back ? nodes[i - 1].tension / ratio : nodes[i - 1].tension * ratio;
        weighted += nodes[i].tension * runs[i].length;
    }
    double unit = tension * length / weighted;
    for (int i = first; i < last; i++) nodes[i].tension *= unit;
}

/* Sets the tensions of runs first to last - 1, and returns by how much they are stretched. */
static double tension_section(YyWorld *world, int index, const Run *runs, int first, int last, double arm) {
    YyString *string = &world->strings[index];
    const YyYoyo *yoyo = &world->yoyos[index];
    int ends_on_coil = last == string->node_count - 1;
    double length = 0, rate = 0;
    for (int i = first; i < last; i++) {
        string->nodes[i].tension = 0;
        length += runs[i].length;
        rate += runs[i].rate;
    }
    double start = first ? string->nodes[first].station : 0;
    double stretch = length - ((ends_on_coil ? free_length(world, string) : string->nodes[last].station) - start);
    if (stretch <= 0 || length <= 0) return 0;

    if (!ends_on_coil) arm = 0;
    double mobility = section_mobility(world, index, runs, first, last) + arm * arm / yoyo->gear.inertia;
    /* No stiffer than the substep can follow, and damped at half of critical. */
    double stiffness = world->constants.string_stiffness, most = 0.5 / (SUBSTEP * SUBSTEP);
    if (stiffness * mobility >= most) stiffness = smaller(stiffness, most / mobility); /* the test saves a division */
    double tension = stiffness * stretch + sqrt(stiffness / mobility) * (rate + arm * yoyo->spin);
    if (tension > 0) share_tension(world, index, runs, first, last, tension, length, rate);
    return stretch;
}

/* Breaks a bare string, or unlaces any other, if it is stretched or tangled too far. Returns whether it did.
 * Without this, a yo-yo that is reeled into a finger could wind up without limit. */
static int break_if_overloaded(YyWorld *world, int yoyo) {
    const YyString *string = &world->strings[yoyo];
    if (string->stretch <= SNAG_STRETCH && string->node_count <= SNAG_NODES) return 0;
    if (string->node_count == 2) {
        yy_detach(world, yoyo);
    } else {
        int was_off_string = is_off_string(string);
        report(world, YY_SNAGGED, yoyo, 0);
        yy_unlace(world, yoyo);
        if (was_off_string) yy_leave_string(world, yoyo);
    }
    return 1;
}

void yy_pull(YyWorld *world, int index) {
    YyString *string = &world->strings[index];
    YyYoyo *yoyo = &world->yoyos[index];
    int end = string->node_count - 1;
    double arm = 0;
    if (string->coil_sense)
        arm = string->coil_sense * winding_radius(&yoyo->gear, coil_growth(&yoyo->gear, string), string->wound);
    Run runs[YY_MAX_NODES];
    measure_runs(world, index, runs);
    string->taut = 0;
    string->stretch = 0;
    for (int first = 0, last = 1; last <= end; last++) {
        if (last < end && !string->nodes[last].pinched) continue;
        string->stretch += tension_section(world, index, runs, first, last, arm);
        first = last;
    }
    if (break_if_overloaded(world, index)) return;
    for (int i = 0; i < end; i++) {
        YyBody *near = &world->bodies[string->nodes[i].body], *far = &world->bodies[string->nodes[i + 1].body];
        near->force = add_scaled(near->force, runs[i].pull, string->nodes[i].tension);
        far->force = add_scaled(far->force, runs[i].pull, -string->nodes[i].tension);
    }
    yoyo->spin -= SUBSTEP * arm * string->nodes[end - 1].tension / yoyo->gear.inertia;
}
