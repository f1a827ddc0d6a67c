/* Steps the world by one tick. This file gives the order of everything in it.
 *
 * A string is stepped by one of two models. Bare, it is a rigid constraint (spool.c), which is
 * exact enough for the textbook figures. Touching anything, it is elastic (tension.c), which copes
 * with any number of contacts. The stretch is handed from one to the other, so nothing jumps.
 * Either way its slack may be flying (slack.c), which changes what it touches and pulls nothing. */
#include "internal.h"

#define TOP_SPEED 30.0 /* m/s; thrashing can sling a yo-yo this fast, and no string survives it */

static int near_floor(YyWorld *world, int yoyo) {
    const YyBody *body = yoyo_body(world, yoyo);
    double lowest = height_of(world, body->position) + SUBSTEP * smaller(dot(body->velocity, world->up), 0);
    return lowest < world->yoyos[yoyo].gear.radius + 0.001;
}

static int is_any_arm_out(const YyWorld *world) { return world->commands[0].grind || world->commands[1].grind; }
static int is_any_tip_out(const YyWorld *world) { return world->commands[0].tip | world->commands[1].tip; }

static int is_rigid(YyWorld *world, int yoyo) {
    const YyString *string = &world->strings[yoyo];
    return world->yoyos[yoyo].state == YY_OUT && string->node_count == 2 && string->stretch <= RIGID_STRETCH &&
           !weight_is_free(string) && !is_off_string(string) && !near_floor(world, yoyo) && !is_any_arm_out(world) &&
           !borrowed_strands(world, yoyo) && !is_any_tip_out(world);
}

/* Returns the yo-yo's acceleration from gravity, the performer's own acceleration, and the air. */
static YyVec3 free_acceleration(YyWorld *world, int yoyo) {
    const YyGear *gear = &world->yoyos[yoyo].gear;
    YyVec3 wind = add(yoyo_body(world, yoyo)->velocity, vec3(world->frame_velocity, 0, 0));
    double drag = world->constants.air_drag * gear->radius * gear->radius / gear->mass * norm(wind);
    return add_scaled(free_fall(world), wind, -drag);
}

static void turn_coil(YyWorld *world, int index) {
    YyString *string = &world->strings[index];
    const YyYoyo *yoyo = &world->yoyos[index];
    double radius = winding_radius(&yoyo->gear, coil_growth(&yoyo->gear, string), string->wound);
    string->wound += SUBSTEP * string->coil_sense * radius * yoyo->spin;
    if (string->wound < 0) yy_reach_end(world, index);
    else if (string->wound > string->length) yy_come_home(world, index);
}

/* This is symplectic Euler: the velocity changes first, collisions correct it, and `drift` then moves the body. */
static void accelerate(YyWorld *world, int yoyo) {
    YyBody *body = yoyo_body(world, yoyo);
    YyVec3 acceleration = add_scaled(free_acceleration(world, yoyo), body->force, 1 / world->yoyos[yoyo].gear.mass);
    body->velocity = add_scaled(body->velocity, acceleration, SUBSTEP);
    if (world->yoyos[yoyo].state == YY_OUT) yy_collide_with_fingers(world, yoyo);
    if (is_any_arm_out(world)) yy_collide_with_arms(world, yoyo);
    yy_collide_with_floor(world, yoyo);
}

static void drift(YyWorld *world, int yoyo) {
    YyBody *body = yoyo_body(world, yoyo);
    body->position = add_scaled(body->position, body->velocity, SUBSTEP);
    if (world->strings[yoyo].coil_sense && world->yoyos[yoyo].state == YY_OUT) turn_coil(world, yoyo);
}

static void gather_forces(YyWorld *world, int *rigid) {
    for (int b = 0; b < yoyo_id(world->yoyo_count); b++) {
        world->bodies[b].previous = world->bodies[b].position;
        world->bodies[b].force = vec3(0, 0, 0);
    }
    for (int i = 0; i < world->yoyo_count; i++) {
        YyBody *weight = weight_body(world, i);
        weight->previous = weight->position;
        weight->force = vec3(0, 0, 0);
        rigid[i] = is_rigid(world, i);
        if (world->yoyos[i].state == YY_OUT && !rigid[i]) yy_pull(world, i);
    }
}

static void move_bodies(YyWorld *world, int number) {
    int rigid[YY_MAX_YOYOS];
    gather_forces(world, rigid);
    yy_drive_hands(world, number);
    yy_collide_hands(world);
    if (world->yoyo_count == 2) yy_collide_yoyos(world);
    if (is_any_tip_out(world)) yy_press_tips(world);
    for (int i = 0; i < world->yoyo_count; i++)
        if (world->yoyos[i].state != YY_HELD && !rigid[i]) accelerate(world, i);
    if (world->figure.is_near) yy_block(world);
    yy_move_hands(world);
    for (int i = 0; i < world->yoyo_count; i++) {
        if (world->yoyos[i].state == YY_HELD) yy_carry(world, i);
        else if (rigid[i]) yy_step_spool(world, i, free_acceleration(world, i));
        else drift(world, i);
        if (world->yoyos[i].state != YY_OUT) continue;
        if (weight_is_free(&world->strings[i])) yy_move_weight(world, i);
        if (world->strings[i].hook.exists && !world->strings[i].hook.is_kink) yy_move_hook(world, i);
    }
    if (is_kinked(&world->strings[0])) yy_move_kink(world);
}

static void follow_strings(YyWorld *world, int number) {
    for (int i = 0; i < world->yoyo_count; i++) {
        if (world->yoyos[i].state != YY_OUT) continue;
        yy_relace(world, i);
        if (world->strings[i].hook.exists) yy_settle_hook(world, i);
        if (command_for(world, i)->cast) yy_fly_slack(world, i, number);
        yy_brake_spin(world, i);
        if (world->strings[i].coil_sense) yy_try_grasp(world, i);
    }
    if (world->yoyo_count == 2) yy_update_kink(world);
}

/* Updates the quantities that change slowly or are only reported, which need no substeps. */
static void finish_tick(YyWorld *world, int yoyo) {
    YyString *string = &world->strings[yoyo];
    const YyBody *body = yoyo_body(world, yoyo);
    if (world->yoyos[yoyo].state != YY_OUT) return;
    YyVec heading = flat(sub(body->position, pivot_of(world, string)));
    string->sweep += turn(string->heading, heading);
    string->heading = heading;
    string->slack = larger(0, free_length(world, string) - yy_path_length(world, yoyo));
    yy_precess(world, yoyo);
    if (norm(body->velocity) > TOP_SPEED) yy_detach(world, yoyo);
}

static int is_finite(const YyWorld *world) {
    double total = 0;
    for (int b = 0; b < yoyo_id(world->yoyo_count); b++)
        total += dot(world->bodies[b].position, world->bodies[b].velocity);
    for (int i = 0; i < world->yoyo_count; i++)
        total += world->yoyos[i].spin + world->yoyos[i].lean + world->strings[i].wound +
                 world->channels.yoyos[i].start.x;
    for (int i = 0; i < world->yoyo_count; i++)
        if (world->strings[i].flight.flying) total += world->strings[i].rope.at[0][YY_LINKS / 2];
    return total - total == 0;
}

int yy_step(YyWorld *world) {
    world->event_count = 0;
    world->clock = 0;
    if (world->tilt == 0) world->up = vec3(0, 1, 0); /* so that a new world can be all zeros */
    yy_begin_hand_tick(world);
    yy_move_figure(world);
    for (int i = 0; i < world->yoyo_count; i++) yy_apply_command(world, i);
    double tilt = wanted_tilt(world);
    for (int number = 0; number < YY_SUBSTEPS; number++) {
        world->clock = number * SUBSTEP;
        move_bodies(world, number);
        if (world->tilt != tilt) yy_turn_plane(world);
        follow_strings(world, number);
    }
    yy_end_hand_tick(world);
    for (int i = 0; i < world->yoyo_count; i++) finish_tick(world, i);
    yy_fill_channels(world);
    return !is_finite(world);
}
