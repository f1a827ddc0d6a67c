/* Moves the figure, which is all of the performer but the hands, and works out where its parts are.
 *
 * The figure is in the stage's frame, and stands behind the plane of play. It goes where it is told at a person's
 * speed, and nothing pushes it back. Its sizes are those of the skeleton that it is drawn with. */
#include "../internal.h"

#define WITHIN_RANGE -0.2 /* m of z beyond which a body could meet the resting figure in one tick */
#define WAIST -0.17       /* m; the trunk bows about this height */
#define UPPER_ARM 0.295
#define LOWER_ARM 0.37 /* m from the elbow to the index finger */
#define THIGH 0.44
#define SHIN 0.46
#define HIGHEST_THIGH 1.75 /* rad from hanging */
#define QUICKNESS 22.0     /* 1/s of the critically damped approach to a posture */
#define ARRIVED 1e-3      /* distance from its goal, in a joint's own unit, within which it may stop there */
#define STEEPEST_LIMB 0.4 /* the sine of the least angle to the plane at which a limb holds string */

/* These are in the order of YyJoint, in metres, radians and shares of a whole lift. */
static const double LEAST[YY_JOINTS] = {-0.4, -0.3, -4.8, -0.4, 0, 0, 0, 0};
static const double MOST[YY_JOINTS] = {0.4, 0.3, 4.8, 1.2, 1, 1, 1, 1};
static const double FASTEST[YY_JOINTS] = {0.9, 0.9, 7.5, 3.5, 4, 4, 3.5, 3.5}; /* of those units in a second */

/* Moves each joint towards its command, keeping one foot on the floor. Returns whether any joint is not at rest. */
static int move_joints(YyWorld *world) {
    const YyHandCommand *trunk = command_for(world, 0), *right = &world->commands[0], *left = &world->commands[1];
    YyFigure *figure = &world->figure;
    int lifts = right->arm | left->arm | right->leg | left->leg;
    if (!(trunk->aside | trunk->ahead | trunk->turn | trunk->bow | lifts) && !figure->is_posed) return 0;
    double wanted[YY_JOINTS] = {trunk->aside * 1e-3, trunk->ahead * 1e-3, trunk->turn * (TAU / 3600),
                                trunk->bow * (TAU / 3600), right->arm * 0.01, left->arm * 0.01,
                                figure->joints[YY_LEFT_LEG] > 0 ? 0 : right->leg * 0.01,
                                figure->joints[YY_RIGHT_LEG] > 0 || right->leg > 0 ? 0 : left->leg * 0.01};
    int is_posed = 0;
    for (int j = 0; j < YY_JOINTS; j++) {
        double goal = clamp(wanted[j], LEAST[j], MOST[j]), gap = goal - figure->joints[j], *rate = &figure->rates[j];
        *rate += (clamp(gap * (QUICKNESS / 2), -FASTEST[j], FASTEST[j]) - *rate) * (2 * QUICKNESS / YY_TICK_RATE);
        figure->joints[j] += *rate / YY_TICK_RATE;
        if (fabs(gap) < ARRIVED && fabs(*rate) < QUICKNESS * ARRIVED) figure->joints[j] = goal, *rate = 0;
        is_posed |= figure->joints[j] != 0;
    }
    return is_posed;
}

static int is_anything_in_range(const YyWorld *world) {
    double least = 0;
    for (int b = 0; b < yoyo_id(world->yoyo_count); b++)
        least = smaller(least, on_stage(world, world->bodies[b].position).z);
    for (int i = 0; i < world->yoyo_count; i++)
        least = smaller(least, on_stage(world, world->bodies[world->strings[i].nodes[0].body].position).z);
    return least < WITHIN_RANGE;
}

typedef struct {
    YyVec3 origin, left, up, front;
} Frame;

static Frame waist_frame(const double *joints, double bow) {
    YyVec turn = yy_direction(joints[YY_TURN]), nod = yy_direction(bow);
    YyVec3 front = vec3(turn.y, 0, turn.x), up = vec3(0, 1, 0);
    return (Frame){vec3(joints[YY_ASIDE], WAIST, joints[YY_AHEAD] - BEHIND), vec3(turn.x, 0, -turn.y),
                   add_scaled(scale(up, nod.x), front, nod.y), add_scaled(scale(front, nod.x), up, -nod.y)};
}

static YyVec3 place_in(const Frame *frame, double left, double up) {
    return add_scaled(add_scaled(frame->origin, frame->left, left), frame->up, up);
}

/* The law of cosines puts the elbow on a circle. It is as far towards `pole` as that allows. */
static YyVec3 elbow_between(YyVec3 shoulder, YyVec3 finger, YyVec3 pole) {
    YyVec3 way = unit_of(sub(finger, shoulder)), out = unit_of(add_scaled(pole, way, -dot(pole, way)));
    double span = clamp(distance_between(finger, shoulder), 0.15, UPPER_ARM + LOWER_ARM);
    double along = (UPPER_ARM * UPPER_ARM - LOWER_ARM * LOWER_ARM + span * span) / (2 * span);
    return add_scaled(add_scaled(shoulder, way, along), out, sqrt(larger(0, UPPER_ARM * UPPER_ARM - along * along)));
}

static void place_part(YyFigure *figure, int index, YyVec3 from, YyVec3 to, double radius) {
    YyPart *part = &figure->parts[index];
    double rate = figure->is_near ? YY_TICK_RATE : 0; /* a part that was not being followed was standing still */
    *part = (YyPart){from, to, scale(sub(from, part->from), rate), scale(sub(to, part->to), rate), radius};
}

static void place_parts(YyWorld *world) {
    YyFigure *figure = &world->figure;
    const double *joints = figure->joints;
    Frame trunk = waist_frame(joints, joints[YY_BOW]), hips = waist_frame(joints, 0.4 * joints[YY_BOW]);
    YyVec3 front = waist_frame(joints, 0).front, down = vec3(0, -1, 0);
    place_part(figure, PART_HEAD, place_in(&trunk, 0, 0.605), place_in(&trunk, 0, 0.625), 0.11);
    place_part(figure, PART_NECK, place_in(&trunk, 0, 0.38), place_in(&trunk, 0, 0.5), limb_radius(NECK_ID));
    for (int side = 0; side < YY_HANDS; side++) {
        double way = 2 * side - 1, raised = joints[YY_RIGHT_ARM + side];
        YyVec3 seat = place_in(&trunk, 0.06 * way, -0.12);
        place_part(figure, PART_TRUNK + side, seat, place_in(&trunk, 0.06 * way, 0.27), 0.1);
        YyVec3 shoulder = place_in(&trunk, 0.174 * way, 0.342);
        YyVec3 hanging = add_scaled(add_scaled(down, front, -0.5), trunk.left, 0.7 * way);
        YyVec3 pole = add_scaled(scale(hanging, 1 - raised), vec3(0, 0, 1), raised);
        YyVec3 elbow = elbow_between(shoulder, on_stage(world, world->bodies[finger_id(side)].position), pole);
        place_part(figure, PART_ARM + side, shoulder, elbow, limb_radius(arm_id(side)));
        YyVec lift = yy_direction(HIGHEST_THIGH * joints[YY_RIGHT_LEG + side]);
        YyVec3 hip = place_in(&hips, 0.085 * way, -0.19);
        YyVec3 knee = add_scaled(add_scaled(hip, down, THIGH * lift.x), front, THIGH * lift.y);
        place_part(figure, PART_THIGH + side, hip, knee, limb_radius(leg_id(side)));
        place_part(figure, PART_SHIN + side, knee, add_scaled(knee, down, SHIN), 0.05);
    }
}

/* A limb is a peg at the place where it goes through the upright plane. It moves there steadily over the tick. */
static void place_peg(YyWorld *world, int limb, int part, int is_offered_up) {
    YyVec3 from = world->figure.parts[part].from, span = sub(world->figure.parts[part].to, from);
    double share = -from.z / larger(span.z, 1e-6);
    YyVec3 place = add_scaled(from, span, clamp(share, 0, 1));
    YyBody *peg = &world->bodies[limb];
    if (!(world->figure.pegs >> (limb - NECK_ID) & 1)) peg->position = place;
    *peg = (YyBody){peg->position, scale(sub(place, peg->position), YY_TICK_RATE), peg->position, {0, 0, 0}};
    int is_through = is_offered_up && world->tilt == 0 && share > 0 && share < 1 && span.z > STEEPEST_LIMB * norm(span);
    world->figure.pegs = (world->figure.pegs & ~(1 << (limb - NECK_ID))) | is_through << (limb - NECK_ID);
    if (is_through) world->solid[world->solid_count + world->limb_count++] = limb;
}

/* A hand's bearing is its angle round the spine: 0 in front, growing towards its own side, and pi at the back. It is
 * followed from tick to tick, so a hand that has come across the chest is never taken to be behind the back. */
static void follow_bearing(YyWorld *world, int hand) {
    Frame waist = waist_frame(world->figure.joints, 0);
    YyVec3 out = sub(on_stage(world, world->bodies[finger_id(hand)].position), waist.origin);
    double now = yy_atan2((2 * hand - 1) * dot(out, waist.left), dot(out, waist.front));
    double *bearing = &world->figure.bearings[hand], followed = now + TAU * nearest((*bearing - now) / TAU);
    *bearing = followed > 1.8 * PI || followed < -1.2 * PI ? now : followed;
    for (int i = 0; i < world->yoyo_count; i++) {
        YyString *string = &world->strings[i];
        if (string->hand != hand) continue;
        int is_behind = *bearing > (string->is_behind ? 0.9 : 1.05) * PI; /* hysteresis */
        string->revision += is_behind != string->is_behind;
        string->is_behind = is_behind;
    }
}

void yy_move_figure(YyWorld *world) {
    YyFigure *figure = &world->figure;
    world->limb_count = 0;
    if (figure->is_absent) return;
    figure->is_posed = move_joints(world);
    int is_near = figure->is_posed || is_anything_in_range(world);
    if (!is_near && !figure->is_near) return;
    place_parts(world);
    place_peg(world, NECK_ID, PART_NECK, 1);
    for (int side = 0; side < YY_HANDS; side++) {
        place_peg(world, arm_id(side), PART_ARM + side, figure->joints[YY_RIGHT_ARM + side] > 0);
        place_peg(world, leg_id(side), PART_THIGH + side, 1);
        if (!figure->is_near) figure->bearings[side] = 0;
        follow_bearing(world, side);
    }
    figure->is_near = is_near;
}
