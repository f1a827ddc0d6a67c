/* This header holds what the kernel's files share. Nothing outside csrc may rely on it. */
#ifndef YY_INTERNAL_H
#define YY_INTERNAL_H

#include <string.h>

#include "bodies.h"
#include "portable_math.h"

#define SUBSTEP (1.0 / (YY_TICK_RATE * YY_SUBSTEPS))
#define WEIGHT_RADIUS 0.01 /* m */
#define RIGID_STRETCH 0.002 /* m; a string stretched further stays elastic until it has recoiled */

#define HOOK_MASS 0.006 /* kg: far more than the string that it stands for, so that a substep can follow it */

#define ROPE_PEG 0.012  /* m: the least radius of anything to a rope, so that its links slide round it */

#define BEHIND 0.44     /* m from the plane of play to the spine, at rest */
#define MOST_TILT 1000  /* 0.1 degree, either way */
#define DIGITS (2 * YY_HANDS) /* the fingers and thumbs, which are the first bodies */

/* These are the figure's parts. The trunk, arms, thighs and shins are pairs, with the right side first. */
enum { PART_HEAD, PART_TRUNK, PART_NECK = 3, PART_ARM, PART_THIGH = 6, PART_SHIN = 8 };

static inline YyBody *hook_body(YyWorld *world, int yoyo) { return &world->bodies[hook_id(yoyo)]; }
static inline YyBody *yoyo_body(YyWorld *world, int yoyo) { return &world->bodies[yoyo_id(yoyo)]; }
static inline YyBody *weight_body(YyWorld *world, int yoyo) { return &world->bodies[weight_id(yoyo)]; }

static inline YyBody *anchor_body(YyWorld *world, int yoyo) {
    return &world->bodies[finger_id(world->strings[yoyo].hand)];
}

static inline int weight_is_free(const YyString *string) { return is_weight(string->nodes[0].body); }
static inline int is_kinked(const YyString *string) { return string->hook.exists && string->hook.is_kink; }
static inline int last_body(const YyString *string) { return string->nodes[string->node_count - 1].body; }
static inline int is_off_string(const YyString *string) { return is_digit(last_body(string)); }

static inline void insert_node(YyString *string, int i, YyNode node) {
    memmove(&string->nodes[i + 1], &string->nodes[i], (size_t)(string->node_count++ - i) * sizeof(YyNode));
    string->nodes[i] = node;
}

static inline void remove_nodes(YyString *string, int i, int count) {
    string->node_count -= count;
    memmove(&string->nodes[i], &string->nodes[i + count], (size_t)(string->node_count - i) * sizeof(YyNode));
}

/* Returns the finger that the yo-yo hangs from or, off its string, the point midway between the ends. */
static inline YyVec3 pivot_of(const YyWorld *world, const YyString *string) {
    const YyNode *last = &string->nodes[string->node_count - 1];
    if (!is_off_string(string)) return world->bodies[last[-1].body].position;
    return scale(add(world->bodies[string->nodes[0].body].position, world->bodies[last->body].position), 0.5);
}

/* Returns the command of the hand that wears this yo-yo's string. */
static inline const YyHandCommand *command_for(const YyWorld *world, int yoyo) {
    return &world->commands[world->strings[yoyo].hand];
}

/* Returns the tilt that the hands have been told to give the plane of play, in radians. */
static inline double wanted_tilt(const YyWorld *world) {
    return clamp(command_for(world, 0)->tilt, -MOST_TILT, MOST_TILT) * (TAU / 3600);
}

static inline int peg_state(const YyWorld *world, int peg) {
    const YyHandCommand *command = &world->commands[hand_of(peg)];
    if (is_wrist(peg)) return command->wrist;
    return is_thumb(peg) ? command->thumb : command->finger;
}

/* Says whether a body is a peg that is in the string's plane. */
static inline int is_offered(const YyWorld *world, int body) {
    return is_peg(body) && peg_state(world, body) != YY_FINGER_OUT;
}

/* These describe the tip that a hand is holding out to a cup. A thumb goes in by the edge of its nail. */
static inline int is_thumb_out(const YyWorld *world, int hand) { return world->commands[hand].tip == YY_TIP_THUMB; }
static inline int tip_body(const YyWorld *world, int hand) { return finger_id(hand) + is_thumb_out(world, hand); }
static inline double tip_radius(const YyWorld *world, int hand) { return is_thumb_out(world, hand) ? 0.005 : 0.008; }

static inline int is_on_a_tip(const YyWorld *world, int yoyo) {
    return world->hands[0].in_cup == 1 + yoyo || world->hands[1].in_cup == 1 + yoyo;
}

static inline int is_fingertip(const YyWorld *world, int body) {
    return is_peg(body) && peg_state(world, body) == YY_FINGER_TIP;
}

static inline int is_in_plane(const YyWorld *world, int limb) { return world->figure.pegs >> (limb - NECK_ID) & 1; }

static inline int limb_contacts(const YyString *string) {
    int count = 0;
    for (int i = 1; i < string->node_count - 1; i++) count += is_limb(string->nodes[i].body);
    return count;
}

/* These turn a vector from the frame of the plane of play to that of the stage, and back. */
static inline YyVec3 on_stage(const YyWorld *world, YyVec3 a) {
    return vec3(a.x, dot(a, world->up), a.z * world->up.y - a.y * world->up.z);
}

static inline YyVec3 off_stage(const YyWorld *world, YyVec3 a) {
    return vec3(a.x, a.y * world->up.y - a.z * world->up.z, a.z * world->up.y + a.y * world->up.z);
}

/* Returns the radius of the body that the string is going round. A limb's is left to figure/tangents.c. */
static inline double contact_radius(const YyWorld *world, int yoyo, int body) {
    if (is_digit(body)) return world->constants.finger_radius;
    if (is_yoyo(body)) return world->yoyos[yoyo].gear.axle_radius;
    return is_wrist(body) ? world->constants.wrist_radius : 0;
}

static inline double rope_radius(const YyWorld *world, int yoyo, int body) {
    return larger(ROPE_PEG, contact_radius(world, yoyo, body));
}

static inline YyVec3 offset(const YyWorld *world, int from, int to) {
    return sub(world->bodies[to].position, world->bodies[from].position);
}

static inline YyVec flat_offset(const YyWorld *world, int from, int to) { return flat(offset(world, from, to)); }

/* Returns the acceleration of anything that falls freely, as the walking performer sees it. */
static inline YyVec3 free_fall(const YyWorld *world) {
    double gravity = world->constants.gravity;
    return vec3(-world->frame_acceleration, -gravity * world->up.y, -gravity * world->up.z);
}

static inline double height_of(const YyWorld *world, YyVec3 place) {
    return dot(place, world->up) - world->constants.floor_height;
}

static inline YyVec rope_point(const YyRope *rope, int i) { return vec(rope->at[0][i], rope->at[1][i]); }
static inline YyVec3 rope_place(const YyRope *rope, int i) { return at_depth(rope_point(rope, i), rope->at[2][i]); }
static inline YyVec3 rope_step(const YyRope *rope, int i) {
    return vec3(rope->move[0][i], rope->move[1][i], rope->move[2][i]);
}

static inline void set_rope_point(YyRope *rope, int i, YyVec3 place, YyVec3 step) {
    rope->at[0][i] = (float)place.x, rope->at[1][i] = (float)place.y, rope->at[2][i] = (float)place.z;
    rope->move[0][i] = (float)step.x, rope->move[1][i] = (float)step.y, rope->move[2][i] = (float)step.z;
    rope->has_depth |= place.z != 0 || step.z != 0;
}

/* A Pin carries a point of a rope to a place, and an Obstacle is a cylinder along z that links are kept off. */
typedef struct {
    int point;
    YyVec3 to;
} Pin;

typedef struct {
    YyVec centre, previous;
    double radius;
    int first, last;
} Obstacle;

typedef struct {
    double length;
    YyVec3 up;
    int pin_count, obstacle_count;
    Pin pins[3];
    Obstacle obstacles[YY_MAX_PEGS + 1];
} Surroundings;

/* Mounted means that the yo-yo sits on a run of its own string. */
static inline int is_mounted(const YyString *string) {
    for (int i = 1; i < string->node_count - 1; i++)
        if (is_yoyo(string->nodes[i].body) && (is_off_string(string) || string->nodes[i].body == last_body(string)))
            return 1;
    return 0;
}

/* Returns the yo-yo on the other hand, or -1 unless there is one on each. */
static inline int partner_of(const YyWorld *world, int yoyo) { return world->yoyo_count == 2 ? 1 - yoyo : -1; }

/* Returns how many strands of the other hand's string are in this yo-yo's gap. */
static inline int borrowed_strands(const YyWorld *world, int yoyo) {
    int partner = partner_of(world, yoyo), count = 0;
    for (int i = 1; partner >= 0 && i < world->strings[partner].node_count - 1; i++)
        count += world->strings[partner].nodes[i].body == yoyo_id(yoyo);
    return count;
}

/* Each metre of string adds the same area to the coil: r^2 = r_axle^2 + coil_growth * wound. */
static inline double coil_growth(const YyGear *gear, const YyString *string) {
    return (gear->coil_radius * gear->coil_radius - gear->axle_radius * gear->axle_radius) / string->length;
}

static inline double winding_radius_squared(const YyGear *gear, double growth, double wound) {
    double axle = gear->axle_radius * gear->axle_radius;
    return larger(axle + growth * wound, axle / 4); /* a trial step may overshoot empty */
}

static inline double winding_radius(const YyGear *gear, double growth, double wound) {
    return sqrt(winding_radius_squared(gear, growth, wound));
}

/* Returns the unstretched length of the string that is off the coil. */
static inline double free_length(const YyWorld *world, const YyString *string) {
    return world->constants.string_lead + string->length - string->wound;
}

static inline void report(YyWorld *world, int type, int yoyo, double value) {
    if (world->event_count < YY_MAX_EVENTS)
        world->events[world->event_count++] = (YyEvent){type, yoyo, world->clock, value};
}

#ifdef __GNUC__
#pragma GCC visibility push(hidden) /* so that a shared library can inline these functions */
#endif

/* Each file calls only those above it, and step.c comes last. A test checks this. */

/* hands/hands.c */
void yy_begin_hand_tick(YyWorld *world);
void yy_drive_hands(YyWorld *world, int substep);
void yy_move_hands(YyWorld *world);
void yy_end_hand_tick(YyWorld *world);

/* figure/posture.c */
void yy_move_figure(YyWorld *world);

/* figure/blocking.c */
/* Carries the limbs' pegs through one substep, and stops whatever is going into the figure. */
void yy_block(YyWorld *world);

/* figure/tangents.c */
/* Returns how much further the string bends at a node than the lines between centres do, in radians. */
double yy_tangent_bend(const YyWorld *world, const YyNode *node);
/* Returns the side, +1 or -1, from which a body has met the run after `node` in this substep, or else 0. */
int yy_crosses_tangent(const YyWorld *world, const YyNode *node, int body);
/* Returns what limbs add to the length of the run after `node`, and turns its `pull` along the tangent. */
double yy_tangent_length(const YyWorld *world, const YyNode *node, YyVec3 *pull);

/* yoyo/tilt.c */
void yy_aim_axis(YyYoyo *yoyo, YyVec3 axis);
void yy_apply_torque(YyYoyo *yoyo, YyVec3 impulse);
void yy_precess(YyWorld *world, int yoyo);
double yy_rubbing_lean(const YyWorld *world, int yoyo);
double yy_misalignment(const YyWorld *world, int yoyo, double depth);
int yy_is_yawed(const YyWorld *world, int yoyo);
void yy_land(YyWorld *world, int yoyo, double depth);
void yy_scrape(YyWorld *world, int yoyo);

/* hands/plane.c */
void yy_turn_plane(YyWorld *world);

/* string/ends.c */
void yy_unlace(YyWorld *world, int yoyo);
void yy_detach(YyWorld *world, int yoyo);
void yy_leave_string(YyWorld *world, int yoyo);

/* string/lacing.c */
void yy_count_turns(const YyWorld *world, YyString *string);
void yy_set_turns(const YyWorld *world, YyString *string, int node, int turns);
void yy_release(YyWorld *world, int yoyo, int node);
void yy_tighten(YyWorld *world, int yoyo);
void yy_relace(YyWorld *world, int yoyo);

/* string/tension.c */
void yy_pull(YyWorld *world, int yoyo);
void yy_update_pinches(YyWorld *world, int yoyo);
double yy_path_length(const YyWorld *world, int yoyo);

/* hands/collisions.c */
double yy_stop_approach(YyVec3 apart, double clearance, YyVec3 *a, YyVec3 *b, double a_share);
void yy_collide_hands(YyWorld *world);
void yy_collide_with_fingers(YyWorld *world, int yoyo);
void yy_collide_yoyos(YyWorld *world);
void yy_collide_weight(YyWorld *world, int yoyo);
void yy_collide_with_floor(YyWorld *world, int yoyo);

/* hands/arms.c */
void yy_collide_with_arms(YyWorld *world, int yoyo);

/* hands/tips.c */
void yy_press_tips(YyWorld *world);

/* string/whirling.c */
void yy_whirl_slack(YyWorld *world, int yoyo);

/* string/rope.c */
void yy_step_rope(YyRope *rope, const YyConstants *constants, const Surroundings *surroundings);

/* string/tracing.c */
void yy_lay_rope(YyWorld *world, int yoyo);
void yy_trace_path(YyWorld *world, int yoyo);

/* string/slack.c */
/* Returns 1 if the flying strand in the gap goes anticlockwise round the axle, and otherwise -1. */
int yy_gap_sense(const YyWorld *world, int yoyo);
/* Returns the link that the loop beyond the gap has come back across, closing a noose round the place, or else 0. */
int yy_find_noose(const YyString *string, YyVec place);
void yy_update_slack(YyWorld *world, int yoyo);
void yy_fly_slack(YyWorld *world, int yoyo, int substep);

/* string/hooks.c */
void yy_slip(YyWorld *world, int yoyo);
void yy_restrain_hook(YyWorld *world, int yoyo, YyBody *hook, double share);
void yy_move_hook(YyWorld *world, int yoyo);
void yy_settle_hook(YyWorld *world, int yoyo);

/* string/kinks.c */
void yy_update_kink(YyWorld *world);
void yy_move_kink(YyWorld *world);

/* string/loose_ends.c */
void yy_update_loose_end(YyWorld *world, int yoyo);
void yy_update_weight(YyWorld *world, int yoyo);
void yy_move_weight(YyWorld *world, int yoyo);

/* yoyo/grip.c */
void yy_apply_command(YyWorld *world, int yoyo);
void yy_carry(YyWorld *world, int yoyo);
void yy_reach_end(YyWorld *world, int yoyo);
void yy_come_home(YyWorld *world, int yoyo);
void yy_try_grasp(YyWorld *world, int yoyo);

/* yoyo/spool.c */
void yy_step_spool(YyWorld *world, int yoyo, YyVec3 acceleration);

/* yoyo/spin.c */
void yy_brake_spin(YyWorld *world, int yoyo);

/* channels.c */
/* Its functions are public, so kernel.h declares them. */

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
