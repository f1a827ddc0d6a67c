/* Models hooks, which are places where the string hangs on itself.
 *
 * A wrap that is slipped off its finger, over other strands, becomes a loop round them, called the eye.
 * A flying loop that comes back across its own string makes one too.
 * Under tension they never part, so the place where they meet is a light body, which the tension moves.
 * The path has one node on that body for the eye, and one for each strand that goes through the eye.
 *
 * Strands that go through and come back are a bight, and pull out clean. A single strand means that
 * the yo-yo has been through the eye. Unless it goes back through, that ends as a knot. */
#include "../internal.h"

#define OFF_FINGER 0.018  /* m from the finger at which a slipped wrap closes */
#define SLIP_SPEED 0.2    /* m/s at which a hand must draw its finger out of a wrap */
#define HOOK_REACH 0.045  /* m within which a finger can go back into the eye */
#define HOOK_DAMPING 60.0 /* 1/s, of its velocity relative to its neighbours */
#define HOOK_RADIUS 0.005 /* m */

static void recount_turns(const YyWorld *world, YyString *string) {
    yy_count_turns(world, string);
    string->revision++;
}

static YyVec3 towards(const YyWorld *world, int from, int to) { return unit_of(offset(world, from, to)); }

/* Makes a hook by slipping the wrap at node `eye` over node `kept`, which is a newer wrap or the slipknot. */
static void slip_off(YyWorld *world, int yoyo, int eye, int kept, int slip) {
    YyString *string = &world->strings[yoyo];
    YyNode *nodes = string->nodes;
    int finger = nodes[kept].body, hook = hook_id(yoyo);
    YyVec3 way = towards(world, finger, nodes[kept + 1].body);
    if (kept) way = add(way, towards(world, finger, nodes[kept - 1].body));
    const YyBody *body = &world->bodies[finger];
    YyVec3 place = add_scaled(body->position, way, OFF_FINGER / larger(norm(way), 0.1));
    *hook_body(world, yoyo) = (YyBody){.position = place, .velocity = body->velocity, .previous = place};
    string->hook = (YyHook){.exists = 1, .slip = slip, .clean_side = -1, .was_mounted = is_mounted(string)};
    string->flight.flying = 0;
    report(world, YY_HOOKED, yoyo, 0);
    YyNode strand = {.body = hook, .turns = 1};
    nodes[eye] = (YyNode){.body = hook, .turns = nodes[eye].turns, .is_eye = 1};
    if (slip == YY_SLIP_THROUGH) {
        nodes[kept] = (YyNode){.body = hook, .turns = nodes[kept].turns};
    } else {
        insert_node(string, kept + 1, strand);
        if (kept) insert_node(string, kept, strand);
    }
    recount_turns(world, string);
}

static void try_slipping(YyWorld *world, int yoyo, int finger, int slip) {
    const YyString *string = &world->strings[yoyo];
    int oldest = -1, newest = -1, last = string->node_count - 2;
    for (int i = 0; i <= last; i++) {
        if (string->nodes[i].body != finger) continue;
        if (oldest < 0) oldest = i;
        newest = i;
    }
    if (oldest == newest || string->node_count > YY_MAX_NODES - 2) return;
    if (norm(world->bodies[finger].velocity) < SLIP_SPEED) return;
    int eye = oldest ? oldest : newest, kept = oldest ? newest : 0; /* node 0, the slipknot, cannot slip off */
    if (string->nodes[eye].turns * string->nodes[eye].turns != 1) return; /* a double turn only tightens */
    int has_gone_through = kept == last && is_mounted(string);
    if (slip == YY_SLIP_OVER || has_gone_through) slip_off(world, yoyo, eye, kept, slip);
}

/* Makes a hook where a flying loop has come back across the string's first strand, after going round one finger and
 * through the gap. The loop is the eye. It is what slipping a wrap off the throw finger would have left. */
static void close_in_flight(YyWorld *world, int yoyo, int finger) {
    YyString *string = &world->strings[yoyo];
    YyNode *nodes = string->nodes;
    int hook = hook_id(yoyo), mounted = is_mounted(string);
    if (string->flight.gap < 0 || string->flight.pinch || finger != nodes[0].body) return;
    if (string->node_count != 3 + mounted || last_body(string) != yoyo_id(yoyo)) return;
    YyNode held = nodes[is_peg(nodes[1].body) ? 1 : 2];
    if (!is_peg(held.body) || held.body == finger || norm(world->bodies[finger].velocity) < SLIP_SPEED) return;
    int link = yy_find_noose(string, flat(world->bodies[held.body].position));
    if (!link) return;
    YyVec3 place = rope_place(&string->rope, link);
    YyVec3 velocity = scale(rope_step(&string->rope, link), 1 / SUBSTEP);
    *hook_body(world, yoyo) = (YyBody){.position = place, .velocity = velocity, .previous = place};
    string->hook = (YyHook){.exists = 1, .slip = YY_SLIP_OVER, .clean_side = -1, .was_mounted = 1};
    if (!mounted) insert_node(string, 2, (YyNode){.body = yoyo_id(yoyo), .turns = yy_gap_sense(world, yoyo)});
    insert_node(string, 3, (YyNode){.body = hook, .turns = held.turns, .is_eye = 1});
    insert_node(string, 1, (YyNode){.body = hook, .turns = 1});
    for (int i = 2; i <= 3; i++) yy_set_turns(world, string, i, nodes[i].turns);
    string->flight.flying = string->taut = 0;
    string->revision++;
    report(world, YY_HOOKED, yoyo, 0);
}

/* Undoes slip_off. Until the last loop, `is_eye` marks the nodes that have gone back on to the finger. */
static void take_back(YyWorld *world, int yoyo, int finger) {
    YyString *string = &world->strings[yoyo];
    int hook = hook_id(yoyo), is_through = string->hook.slip == YY_SLIP_THROUGH, strands = 0, beside = 0;
    if (norm(offset(world, finger, hook)) > HOOK_REACH || string->hook.is_clear) return;
    for (int i = 1; i < string->node_count - 1; i++) {
        const YyNode *node = &string->nodes[i];
        if (node->body != hook) continue;
        int touches = node[-1].body == finger || node[1].body == finger;
        if (node->is_eye && touches) return; /* it is inside the loop already */
        strands += !node->is_eye;
        beside += !node->is_eye && touches;
    }
    if (beside != (is_through ? 0 : strands)) return; /* the loop can only go back the way that it came */
    for (int i = string->node_count - 2; i > 0; i--) {
        YyNode *node = &string->nodes[i];
        if (node->body != hook) continue;
        if (node->is_eye || is_through) *node = (YyNode){.body = finger, .turns = node->turns, .is_eye = 1};
        else remove_nodes(string, i, 1);
    }
    for (int i = 1; i < string->node_count - 1; i++) {
        if (string->nodes[i].is_eye) yy_set_turns(world, string, i, string->nodes[i].turns);
        string->nodes[i].is_eye = 0;
    }
    string->hook.exists = 0;
    recount_turns(world, string);
}

void yy_slip(YyWorld *world, int yoyo) {
    const YyString *string = &world->strings[yoyo];
    if (string->coil_sense || is_kinked(string)) return;
    for (int hand = 0; hand < YY_HANDS; hand++) {
        int slip = world->commands[hand].slip;
        if (string->flight.flying) {
            if (slip == YY_SLIP_OVER) close_in_flight(world, yoyo, finger_id(hand));
        } else if (string->hook.exists && slip == YY_SLIP_BACK) take_back(world, yoyo, finger_id(hand));
        else if (!string->hook.exists && (slip == YY_SLIP_OVER || slip == YY_SLIP_THROUGH))
            try_slipping(world, yoyo, finger_id(hand), slip);
    }
}

/* Damps the hook by this string's `share` of the usual amount, and keeps it out of the bodies next to it. */
void yy_restrain_hook(YyWorld *world, int yoyo, YyBody *hook, double share) {
    const YyString *string = &world->strings[yoyo];
    YyVec3 velocity_sum = vec3(0, 0, 0);
    int neighbours[YY_MAX_NODES], count = 0;
    for (int i = 0; i < string->node_count - 1; i++) {
        int near = string->nodes[i].body, far = string->nodes[i + 1].body;
        if (is_hook(near) == is_hook(far)) continue;
        neighbours[count] = is_hook(near) ? far : near;
        velocity_sum = add(velocity_sum, world->bodies[neighbours[count++]].velocity);
    }
    YyVec3 lag = sub(scale(velocity_sum, 1.0 / larger(count, 1)), hook->velocity);
    hook->velocity = add_scaled(hook->velocity, lag, share * HOOK_DAMPING * SUBSTEP);
    for (int i = 0; i < count; i++) {
        YyBody *other = &world->bodies[neighbours[i]];
        const YyGear *gear = &world->yoyos[yoyo].gear;
        /* The yo-yo takes its share of a blow, or a hook that was jammed against it would tow it. */
        int yields = is_yoyo(neighbours[i]);
        double radius = yields ? gear->radius : contact_radius(world, yoyo, neighbours[i]);
        yy_stop_approach(sub(hook->position, other->position), radius + HOOK_RADIUS, &other->velocity, &hook->velocity,
                         yields ? HOOK_MASS / (HOOK_MASS + gear->mass) : 0);
    }
}

void yy_move_hook(YyWorld *world, int yoyo) {
    YyBody *hook = hook_body(world, yoyo);
    hook->velocity = add_scaled(hook->velocity, hook->force, SUBSTEP / HOOK_MASS);
    yy_restrain_hook(world, yoyo, hook, 1);
    hook->previous = hook->position;
    hook->position = add_scaled(hook->position, hook->velocity, SUBSTEP);
    hook->force = vec3(0, 0, 0);
}

/* Returns the first node of a pair of strands with nothing between them, or 0. */
static int empty_bight(const YyString *string) {
    for (int i = 1; i < string->node_count - 2; i++) {
        const YyNode *node = &string->nodes[i];
        if (is_hook(node->body) && is_hook(node[1].body) && !node->is_eye && !node[1].is_eye) return i;
    }
    return 0;
}

/* Pulls a bight straight, removing its nodes and whatever was inside its loop. */
static void pull_out(YyWorld *world, int yoyo, int first, int last) {
    YyString *string = &world->strings[yoyo];
    remove_nodes(string, first + 1, last - first);
    string->hook.exists = 0;
    yy_release(world, yoyo, first);
    yy_tighten(world, yoyo);
}

/* Releases an empty bight, and removes a hook that no longer holds a peg. One strand left in the eye ties a knot,
 * unless the yo-yo left by the clean side. */
void yy_settle_hook(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    YyHook *hook = &string->hook;
    if (hook->is_kink) return;
    int mounted = is_mounted(string), bight = empty_bight(string), first = 0, last = 0, visits = 0, pegs = 0;
    if (mounted != hook->was_mounted) hook->is_clear = !mounted && command_for(world, yoyo)->side == hook->clean_side;
    hook->was_mounted = mounted;
    if (bight) {
        yy_release(world, yoyo, bight);
        for (int i = string->node_count - 2; i > 0; i--)
            if (is_hook(string->nodes[i].body) && !string->nodes[i].is_eye) yy_release(world, yoyo, i);
    }
    for (int i = 1; i < string->node_count - 1; i++) {
        if (!is_hook(string->nodes[i].body)) continue;
        if (!visits++) first = i;
        last = i;
    }
    for (int i = first; i < last; i++) pegs += is_peg(string->nodes[i].body);
    if (visits == 0) hook->exists = 0;
    if (visits == 0 || visits > 2 || pegs) return;
    if (visits == 2 && !hook->is_clear) {
        string->knots++;
        report(world, YY_KNOTTED, yoyo, 0);
    }
    pull_out(world, yoyo, first, last);
}
