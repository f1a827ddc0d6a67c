/* Works out where the hands go: the moves that a step starts, plus the hands' response to the yo-yo's motion. */
#include "following.h"

#define PACE_GAIN 0.08       /* string lengths for each m/s of error */
#define TWIRL_REACH 0.1      /* string lengths by which the hands may tow a twirl */
#define DAMPING 0.55         /* of critical, while braking or building a swing */
#define SMOOTHING 0.3        /* share of a change in its response that a hand takes up each tick */
#define RAMP 0.2             /* share of a wheel spent speeding up, and again slowing down */
#define FURTHEST 2.5         /* string lengths: beyond any arm, and within the 16 bits that a Command is recorded in */
#define FORESIGHT 0.3        /* s ahead that a balancing hand looks */
#define MOST_SLOPE 0.4       /* rad of a balancing arm */
#define LOWEST_LANDMARK -0.7 /* string lengths; nobody follows a loose yo-yo to the floor */
#define GRAB_LEAD 0.03       /* s ahead of a counterweight */
#define GRAB_INSIDE 0.07     /* share of the way from it to the pivot */
#define FURTHEST_GRAB 1.0    /* string lengths from the chest; nobody dives after a weight */

static YyLandmark landmark_for(const YyStep *step, int role) { return role ? step->free_from : step->throw_from; }

static YyVec place_of_landmark(const Subject *it, YyLandmark landmark) {
    if (landmark == YY_FROM_NONE) return vec(0, 0);
    YyVec place = landmark == YY_FROM_HOOK && strchr(it->path, 'K') ? it->yoyo->hook : it->yoyo->position;
    place = in_lengths(it, landmark == YY_FROM_LOOP && it->yoyo->flying ? middle_of_loop(it) : place);
    return vec(place.x, it->yoyo->loose_end ? larger(LOWEST_LANDMARK, place.y) : place.y);
}

/* ---- Moves -------------------------------------------------------------------------------- */

/* Measures the arm's places from a new landmark, without moving the arm. */
static void measure_from(YyArm *arm, YyVec landmark) {
    YyVec moved = sub(arm->landmark, landmark);
    arm->place = add(arm->place, moved);
    arm->origin = add(arm->origin, moved);
    arm->goal = add(arm->goal, moved);
    arm->landmark = landmark;
}

void yy_begin_moves(YyFollower *follower, const Subject *it, const YyStep *step) {
    YyArm *arms = follower->arms;
    for (int role = 0; role < 2; role++) measure_from(&arms[role], place_of_landmark(it, landmark_for(step, role)));
    YyVec middle = scale(add(arms[0].place, arms[1].place), 0.5);
    YyVec shift = is_given(step->shift.x) ? step->shift : vec(0, 0);
    for (int role = 0; role < 2; role++) {
        YyArm *arm = &arms[role];
        YyVec goal = role ? step->free_hand : step->throw_hand;
        if (!is_given(goal.x) && !is_given(step->shift.x) && step->wheel == 0) continue;
        arm->origin = arm->place;
        arm->goal = is_given(goal.x) ? goal : add(arm->place, shift);
        arm->age = 0, arm->duration = move_ticks(step), arm->flows = step->flow;
        arm->centre = middle, arm->wheel = to_radians(step->wheel);
    }
}

/* A straight move eases in and out. A wheel goes at one speed between two short ramps. */
static double share_gone(const YyArm *arm) {
    double done = (double)arm->age / arm->duration, edge = smaller(done, 1 - done);
    if (arm->flows) return done;
    if (arm->wheel == 0) return done * done * (3 - 2 * done);
    double gone = (edge < RAMP ? edge * edge / (2 * RAMP) : edge - RAMP / 2) / (1 - RAMP);
    return done < 0.5 ? gone : 1 - gone;
}

static YyVec advance(YyArm *arm, YyVec shift) {
    if (arm->age < arm->duration) {
        arm->age++;
        double gone = share_gone(arm);
        arm->place = add_scaled(arm->origin, sub(arm->goal, arm->origin), gone);
        if (arm->wheel != 0)
            arm->place = add(arm->centre, rotated(sub(arm->place, arm->centre), yy_direction(gone * arm->wheel)));
    }
    arm->shift = add_scaled(arm->shift, sub(shift, arm->shift), SMOOTHING);
    YyVec target = add(add(add(arm->place, arm->shift), arm->drawn), arm->landmark);
    return vec(clamp(target.x, -FURTHEST, FURTHEST), clamp(target.y, -FURTHEST, FURTHEST));
}

/* ---- Responses to the yo-yo --------------------------------------------------------------- */

/* Returns the shift that brings the yo-yo to the speed that it should have at its present height.
 * Hands ahead of the yo-yo on its circle tow it faster, and hands behind it hold it back. */
static YyVec lead(Motion motion, double gravity, double speed_squared_at_pivot, double gain, double reach) {
    double radius = norm(motion.place) + 1e-9, speed = cross(motion.place, motion.velocity) / radius;
    double wanted = sqrt(larger(0, speed_squared_at_pivot - 2 * gravity * motion.place.y));
    return scale(perp(motion.place), clamp(gain * ((speed >= 0 ? wanted : -wanted) - speed), -reach, reach) / radius);
}

/* Returns the shift that both hands share. `pace` aims at a speed when level with the finger, and `swing` at a height
 * at which to turn. Braking aims at the lowest height. A pendulum whose pivot trails by gain * speed is damped at
 * gain * sqrt(g / radius) / 2 of critical. */
static YyVec shift_of_both(const YyArm *arms, const Subject *it, const YyStep *step, Motion motion) {
    double gravity = it->world->constants.gravity, radius = norm(motion.place), downhill = -free_fall(it->world).y;
    YyVec shift = vec(0, 0), swing = is_given(step->swing.x) ? step->swing : vec(-1, step->brake);
    YyVec pace = is_given(step->twirl) ? vec(step->twirl, TWIRL_REACH) : step->pace;
    if (is_given(pace.x)) shift = lead(motion, downhill, pace.x * pace.x, PACE_GAIN, pace.y);
    else if (swing.y > 0)
        shift = lead(motion, gravity, 2 * gravity * swing.x * radius, 2 * DAMPING * sqrt(radius / gravity), swing.y);
    shift.x += step->track * (in_lengths(it, it->yoyo->position).x - (arms[0].place.x + arms[1].place.x) / 2);
    return shift;
}

/* The hand goes round a small circle, a fixed angle ahead of the yo-yo. */
static YyVec with_orbit(YyVec shift, YyVec orbit, Motion motion) {
    if (!is_given(orbit.x)) return shift;
    YyVec ahead = rotated(motion.place, yy_direction(to_radians(orbit.y)));
    return add_scaled(shift, ahead, orbit.x / (norm(motion.place) + 1e-9));
}

/* The hand aims a little ahead of the weight, and towards where its string goes, so that taking it does not yank. */
static YyVec towards_weight(const YyArm *arm, const Subject *it) {
    YyVec aim = add_scaled(it->yoyo->start, it->yoyo->start_velocity, GRAB_LEAD);
    aim = mirrored(it, add_scaled(aim, sub(it->yoyo->pivot, it->yoyo->start), GRAB_INSIDE));
    double unit = larger(it->string->length, norm(aim) / FURTHEST_GRAB);
    return sub(vec(aim.x / unit, aim.y / unit), arm->place);
}

void yy_move_arms(YyFollower *follower, const Subject *it, const YyStep *step, double push, YyVec targets[2]) {
    YyArm *arms = follower->arms;
    Motion motion = watched_motion(it, step);
    yy_draw_hands(follower, it, step->tighten);
    YyVec both = shift_of_both(arms, it, step, motion);
    int is_grabbing = step->action == YY_DO_GRAB && it->yoyo->loose_end;
    YyVec shifts[2] = {is_grabbing ? towards_weight(&arms[THROW_HAND], it)
                                   : with_orbit(both, step->throw_orbit, motion),
                       is_grabbing ? both : with_orbit(both, step->free_orbit, motion)};
    for (int role = 0; role < 2; role++) {
        if (landmark_for(step, role)) arms[role].landmark = place_of_landmark(it, landmark_for(step, role));
        targets[role] = advance(&arms[role], add(shifts[role], vec(push, 0)));
    }
}

/* A grinding arm is turned about its fingertip, so that it slopes down towards the place that `balance` gives. */
YyVec yy_balanced_wrist(const YyArm *arm, const Subject *it, const YyStep *step, int role) {
    if (!is_given(step->balance.x) || !arm->grind) return arm->wrist_offset;
    double aside = in_lengths(it, sub(it->yoyo->position, hand_place(it, role))).x;
    double error = aside + FORESIGHT * in_lengths(it, it->yoyo->velocity).x - step->balance.x;
    return rotated(arm->wrist_offset, yy_direction(clamp(step->balance.y * error, -MOST_SLOPE, MOST_SLOPE)));
}
