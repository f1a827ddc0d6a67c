/* Handles every change in what has hold of the yo-yo: the hand, the coil, the loop, or nothing. */
#include "../internal.h"

#define FASTEST_THROW 12.0 /* m/s; beyond any arm, and safely below what breaks a string */
#define BITING_LINKS 16    /* of the rope, which is a third of it: the longest flying loop that bites */
#define SETTLING_RATE 25.0 /* 1/s at which a grasped yo-yo is drawn into the palm */

static YyVec3 palm(YyWorld *world, int yoyo) {
    return add(anchor_body(world, yoyo)->position, vec3(0, -world->constants.string_lead, 0));
}

static void take_in_hand(YyWorld *world, int index) {
    YyString *string = &world->strings[index];
    YyYoyo *yoyo = &world->yoyos[index];
    *yoyo = (YyYoyo){.gear = yoyo->gear, .state = YY_HELD, .front = yoyo->front, .axis = {0, 0, 1}};
    yy_unlace(world, index);
    string->wound = string->length;
    string->coil_sense = 0;
    string->slack = 0;
    yoyo_body(world, index)->velocity = anchor_body(world, index)->velocity;
}

void yy_rewind(YyWorld *world, int yoyo) {
    take_in_hand(world, yoyo);
    yoyo_body(world, yoyo)->position = palm(world, yoyo);
}

void yy_come_home(YyWorld *world, int yoyo) {
    report(world, YY_RETURNED, yoyo, fabs(world->yoyos[yoyo].spin));
    take_in_hand(world, yoyo);
}

void yy_carry(YyWorld *world, int yoyo) {
    YyBody *body = yoyo_body(world, yoyo);
    const YyBody *anchor = anchor_body(world, yoyo);
    body->position = add(body->position, sub(anchor->position, anchor->previous));
    body->position = add_scaled(body->position, sub(palm(world, yoyo), body->position), SETTLING_RATE * SUBSTEP);
    body->velocity = anchor->velocity;
}

/* A yo-yo with any swing left orbits the finger instead of reaching it, so the hand closes on it
 * at its nearest, if that is near enough. */
void yy_try_grasp(YyWorld *world, int index) {
    const YyString *string = &world->strings[index];
    YyYoyo *yoyo = &world->yoyos[index];
    int was_closing_in = yoyo->closing_in;
    yoyo->closing_in = string->coil_sense * yoyo->spin > 0;
    if (was_closing_in && !yoyo->closing_in && string->length - string->wound < world->constants.grasp &&
        !command_for(world, index)->let_pass)
        yy_come_home(world, index);
}

/* The yo-yo leaves the hand already rolling down its string. */
void yy_throw(YyWorld *world, int index, double speed, double angle) {
    const YyHandCommand *command = command_for(world, index);
    const YyBody *anchor = anchor_body(world, index);
    YyString *string = &world->strings[index];
    YyYoyo *yoyo = &world->yoyos[index];
    YyBody *body = yoyo_body(world, index);
    YyVec heading = yy_direction(angle), loft = yy_direction(clamp(command->throw_loft, -600, 600) * (TAU / 3600));
    YyVec3 direction = at_depth(scale(heading, loft.x), loft.y);

    /* It rolls the way it is going; a front throw always rolls forwards, which for hand 0 is +x. */
    yoyo->front = command->throw_front != 0;
    string->coil_sense = yoyo->front ? 1 - 2 * string->hand : sign(direction.x);
    yoyo->spin = -string->coil_sense * speed / yoyo->gear.coil_radius;
    yoyo->state = YY_OUT;
    body->position = add_scaled(anchor->position, direction, world->constants.string_lead);
    body->velocity = add_scaled(anchor->velocity, direction, speed);
    string->taut = 1;
    string->heading = heading;
    string->sweep = 0;
    string->revision++;
    report(world, YY_THROWN, index, speed);
}

/* Handles the coil running out. A knot winds on again the other way; a loop lets the yo-yo sleep. Either
 * way the string is now too short for the yo-yo's speed, and the next jerk settles that. */
void yy_reach_end(YyWorld *world, int index) {
    YyString *string = &world->strings[index];
    const YyYoyo *yoyo = &world->yoyos[index];
    report(world, YY_UNWOUND, index, fabs(yoyo->spin));
    string->wound = 0;
    string->taut = 0;
    string->coil_sense = yoyo->gear.tied ? sign(yoyo->spin) : 0;
    if (string->rig == YY_OFFSTRING && !string->coil_sense) yy_leave_string(world, index);
}

int yy_engage(YyWorld *world, int index) {
    const YyYoyo *yoyo = &world->yoyos[index];
    YyString *string = &world->strings[index];
    /* A leaning yo-yo meets the string with only the edge of its response pad. */
    double needed = yoyo->gear.grip_spin * (1 + yy_rubbing_lean(world, index) / world->constants.lean_limit);
    needed *= 1 + world->constants.knot_grip * string->knots; /* a knot rides up on the pads */
    if (fabs(yoyo->spin) <= needed || yy_is_yawed(world, index)) {
        report(world, YY_SLIPPED, index, fabs(yoyo->spin));
        return 0;
    }
    string->coil_sense = sign(yoyo->spin);
    string->taut = 0;
    return 1;
}

/* A long loop with no finger in it only slides through the gap. It packs against the response as it closes. */
static int is_free_loop_closing(const YyString *string) {
    const YyFlight *flight = &string->flight;
    return flight->flying && flight->gap >= YY_LINKS - BITING_LINKS && !is_off_string(string);
}

/* A bind draws one loop into the gap, out of the air or off the one finger that holds it. Any other wrap would jam. */
static int could_bind(const YyWorld *world, const YyString *string) {
    const YyNode *holder = &string->nodes[2];
    if (string->node_count == 2) return is_free_loop_closing(string);
    if (string->node_count != (is_off_string(string) ? 3 : 4) || !is_mounted(string)) return 0;
    return is_digit(holder->body) && fabs((double)holder->turns) <= world->constants.bind_turns;
}

static void try_return(YyWorld *world, int index) {
    const YyHandCommand *command = command_for(world, index);
    const YyYoyo *yoyo = &world->yoyos[index];
    if (command->bind && could_bind(world, &world->strings[index])) {
        if (!yy_engage(world, index)) return;
        report(world, YY_BOUND, index, fabs(yoyo->spin));
        yy_unlace(world, index);
    } else if (command->tug && yoyo->gear.responsive && !is_off_string(&world->strings[index]) &&
               yy_engage(world, index)) {
        report(world, YY_TUGGED, index, fabs(yoyo->spin));
    }
}

/* The response flings out a strand that lies loosely against it. One that bears the yo-yo stays. */
static void try_reject(YyWorld *world, int index) {
    YyString *string = &world->strings[index];
    const YyYoyo *yoyo = &world->yoyos[index];
    int i = string->node_count - 2;
    while (i > 0 && string->nodes[i].body != yoyo_id(index)) i--;
    if (i == 0 || string->coil_sense || fabs(yoyo->spin) <= yoyo->gear.grip_spin) return;
    double load = string->nodes[i - 1].tension + string->nodes[i].tension;
    if (load >= world->constants.reject_load * yoyo->gear.mass * world->constants.gravity) return;
    yy_release(world, index, i);
    string->flight.gap = -1;
    report(world, YY_REJECTED, index, 0);
}

/* Does whatever the command asks of this yo-yo and its string, once at the start of each tick. */
void yy_apply_command(YyWorld *world, int yoyo) {
    int state = world->yoyos[yoyo].state;
    const YyHandCommand *command = command_for(world, yoyo);
    if (state == YY_HELD && command->throw_speed > 0)
        yy_throw(world, yoyo, smaller(command->throw_speed * 1e-3, FASTEST_THROW),
                 command->throw_angle % 3600 * (TAU / 3600));
    if (state != YY_OUT) return;
    if (world->strings[yoyo].rig == YY_COUNTERWEIGHT) yy_update_weight(world, yoyo);
    if (!world->strings[yoyo].coil_sense && !weight_is_free(&world->strings[yoyo])) try_return(world, yoyo);
    if (is_off_string(&world->strings[yoyo])) yy_update_loose_end(world, yoyo);
    if (command->scrape) yy_scrape(world, yoyo);
    if (command->reject) try_reject(world, yoyo);
    int arm = world->yoyos[yoyo].on_arm;
    if (arm && !world->commands[arm - 1].grind) world->yoyos[yoyo].on_arm = 0;
    yy_update_pinches(world, yoyo);
    yy_update_slack(world, yoyo);
    yy_slip(world, yoyo);
    yy_tighten(world, yoyo);
    if (world->strings[yoyo].hook.exists) yy_settle_hook(world, yoyo);
}
