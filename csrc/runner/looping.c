/* Moves a hand that loops. Several times in each pass it looks ahead, and corrects the path that it means to take.
 *
 * The yo-yo should pass on the correct side of the hand, run out in the correct direction and on time, and come back
 * ready for the next pass, with as little motion of the hand as possible. The errors in those aims make a sum of
 * squares, which the Levenberg-Marquardt method reduces by moving the knots of the path. */
#include "looping.h"

#define KNOTS_A_PASS 6
#define FIXED_KNOTS 2 /* which give the hand's present place and velocity */
#define MOST_FREE (2 * (YY_KNOTS - FIXED_KNOTS))
#define AIMS 7
#define RESIDUALS (AIMS + 2 * MOST_FREE)
#define MOST_ROUNDS 10
#define FIRST_DAMPING 2.0 /* 1/m^2 */
#define PROBE 1e-5        /* m by which a knot is moved to find a slope */
#define ASTRAY 1e4        /* the cost of passing on the wrong side, which outweighs all else */
#define LEAST_SIDE 0.05   /* m */
#define WORTHWHILE 0.04   /* share of the cost that a round must save for there to be another */
#define HURRY 0.14        /* share of its time by which one pass may be quicker or slower, to get in step */
#define SLOWING 1.1       /* times longer that a pass takes than its spin at the end of the string suggests */
#define WIDENS_UNDER 0.5  /* s; a quicker pass is made wider, or it would pull harder than a hand can */
#define LONGEST_PASS 0.7  /* s */

/* Each error is divided by its constant here, so an error of any of these sizes costs the same. The sizes were tuned
 * for accurate passes and small motions of the hand, on varied gear. */
#define SIDE_ERROR 0.08      /* m */
#define NEXT_SIDE_ERROR 0.04 /* m */
#define ANGLE_ERROR 0.1      /* rad */
#define TIME_ERROR 0.019     /* s */
#define NEXT_TIME_ERROR 0.03 /* s */
#define SLACK_ERROR 0.02     /* m s */
#define SWING_ERROR 0.5      /* m/s */
#define STRAYING 0.3         /* m of a knot from the step's place */
#define BENDING 0.19         /* m of the second difference of three knots */
#define TIME_KNEE 0.7        /* of those errors; see eased() */

typedef struct {
    Looped yoyo;
    Reel reel;
    Horizon horizon;
    YyVec home, way;
    double side, next_side, swing, seconds;
} Wanted;

/* An error that is larger than `knee` counts for less than its square, since it cannot be mended in one pass. */
static double eased(double error, double knee) { return error / sqrt(sqrt(1 + error * error / (knee * knee))); }

/* Fills in the errors, and returns their cost. If `is_astray`, the only aim is the side on which the yo-yo passes. */
static double measure_errors(const Wanted *wanted, const YyWrist *wrist, const Outlook *seen, int is_astray,
                             double *errors) {
    memset(errors, 0, AIMS * sizeof *errors);
    if (wanted->yoyo.spin > 0) errors[0] = (seen->side - wanted->side) / SIDE_ERROR * (is_astray ? 3 : 1);
    if (!is_astray && wanted->horizon != TO_THE_HAND) {
        errors[1] = turn(wanted->way, seen->way) / ANGLE_ERROR;
        errors[2] = eased((seen->ends_at - wrist->due) / TIME_ERROR, TIME_KNEE);
        errors[3] = seen->slack / SLACK_ERROR;
        if (is_given(wanted->swing)) errors[4] = (seen->swing - wanted->swing) / SWING_ERROR;
    }
    if (!is_astray && wanted->horizon == TO_THE_NEXT_PASS) {
        errors[5] = (seen->next_side - wanted->next_side) / NEXT_SIDE_ERROR;
        errors[6] = eased((seen->until - wrist->due - wanted->seconds / 2) / NEXT_TIME_ERROR, TIME_KNEE);
    }
    double *effort = errors + AIMS, cost = is_astray * ASTRAY;
    for (const YyVec *knot = wrist->knots + FIXED_KNOTS; knot < wrist->knots + YY_KNOTS; knot++) {
        YyVec away = scale(sub(*knot, wanted->home), 1 / STRAYING);
        YyVec bend = scale(add_scaled(add(knot[0], knot[-2]), knot[-1], -2), 1 / BENDING);
        *effort++ = away.x, *effort++ = away.y, *effort++ = bend.x, *effort++ = bend.y;
    }
    for (int i = 0; i < RESIDUALS; i++) cost += errors[i] * errors[i];
    return cost;
}

typedef struct {
    double errors[RESIDUALS], cost, until;
    int is_astray;
} Fit;

static Fit fit_of(const Wanted *wanted, const YyWrist *wrist) {
    Outlook seen = yy_foresee_loop(wanted->yoyo, &wanted->reel, wrist, wanted->horizon);
    int is_wrong_side = wanted->yoyo.spin > 0 && wanted->side != 0 && seen.side * sign(wanted->side) < LEAST_SIDE;
    Fit fit = {.until = seen.until, .is_astray = is_wrong_side || !seen.is_complete};
    fit.cost = measure_errors(wanted, wrist, &seen, fit.is_astray, fit.errors);
    return fit;
}

static double *free_coordinate(YyWrist *wrist, int index) {
    YyVec *knot = &wrist->knots[FIXED_KNOTS + index / 2];
    return index % 2 ? &knot->y : &knot->x;
}

/* Each row has the normal equations' coefficients up to the diagonal, and their right-hand side in its last place. */
typedef struct {
    int count;
    double rows[MOST_FREE][MOST_FREE + 1];
} Equations;

/* Builds the normal equations by finite differences. Knots beyond the horizon cannot matter, and are left out. */
static void linearise(const Wanted *wanted, const YyWrist *wrist, const Fit *now, Equations *equations) {
    double slopes[MOST_FREE][RESIDUALS];
    equations->count = 2 * (int)smaller(YY_KNOTS - FIXED_KNOTS, now->until / wrist->spacing + 1);
    for (int i = 0; i < equations->count; i++) {
        YyWrist probed = *wrist;
        *free_coordinate(&probed, i) += PROBE;
        Outlook seen = yy_foresee_loop(wanted->yoyo, &wanted->reel, &probed, wanted->horizon);
        measure_errors(wanted, &probed, &seen, now->is_astray, slopes[i]);
        double *row = memset(equations->rows[i], 0, sizeof equations->rows[i]);
        for (int k = 0; k < RESIDUALS; k++) {
            double slope = slopes[i][k] = (slopes[i][k] - now->errors[k]) / PROBE;
            if (slope == 0) continue;
            row[MOST_FREE] -= slope * now->errors[k];
            for (int j = 0; j <= i; j++) row[j] += slope * slopes[j][k];
        }
    }
}

/* Solves by Gauss's elimination, which needs no pivoting since the system is positive definite. */
static YyWrist corrected(YyWrist wrist, Equations equations, double damping) {
    double (*rows)[MOST_FREE + 1] = equations.rows, change[MOST_FREE];
    for (int i = equations.count - 1; i >= 0; i--) {
        rows[i][i] += damping;
        for (int j = 0; j < i; j++) {
            double share = rows[i][j] / rows[i][i];
            for (int k = 0; k <= j; k++) rows[j][k] -= share * rows[i][k];
            rows[j][MOST_FREE] -= share * rows[i][MOST_FREE];
        }
    }
    for (int i = 0; i < equations.count; i++) {
        change[i] = rows[i][MOST_FREE];
        for (int j = 0; j < i; j++) change[i] -= rows[i][j] * change[j];
        *free_coordinate(&wrist, i) += change[i] /= rows[i][i];
    }
    return wrist;
}

static void improve_path(const Wanted *wanted, YyWrist *wrist) {
    Fit now = fit_of(wanted, wrist);
    Equations equations;
    double damping = FIRST_DAMPING;
    for (int round = 0, is_stale = 1; round < MOST_ROUNDS; round++) {
        if (is_stale) linearise(wanted, wrist, &now, &equations);
        YyWrist tried = corrected(*wrist, equations, damping);
        Fit then = fit_of(wanted, &tried);
        is_stale = then.cost < now.cost;
        damping *= is_stale ? 0.3 : 12;
        if (!is_stale) continue;
        int is_settled = !then.is_astray && then.cost > now.cost * (1 - WORTHWHILE);
        *wrist = tried, now = then;
        if (is_settled) return;
    }
}

/* ---- From tick to tick -------------------------------------------------------------------- */

static Wanted wanted_by(const Subject *it, const YyArm *arm, const YyStep *step, const YyStep *next, double seconds) {
    const YyGear *gear = &it->world->yoyos[it->slot].gear;
    double length = it->string->length, lead = it->world->constants.string_lead;
    Reel reel = {gear->axle_radius, coil_growth(gear, it->string), length + lead, lead, gear->mass / gear->inertia,
                 it->world->constants.gravity};
    YyVec place = mirrored(it, it->yoyo->position), hand = mirrored(it, hand_place(it, THROW_HAND));
    double turned = 2 * (winding_radius(gear, reel.growth, it->string->wound) - reel.axle) / reel.growth;
    double spin = it->string->coil_sense ? it->string->coil_sense * it->yoyo->spin : fabs(it->yoyo->spin);
    double distance = larger(distance_between(place, hand), 1e-3);
    Looped yoyo = {place, mirrored(it, it->yoyo->velocity), hand, distance, turned, spin};
    Horizon horizon = is_given(next->loop.x) ? TO_THE_NEXT_PASS : TO_THE_END;
    if (step->loop.y == 0 && spin > 0) horizon = TO_THE_HAND;
    double quickness = larger(1, WIDENS_UNDER / seconds), width = quickness * quickness;
    return (Wanted){yoyo, reel, horizon, scale(arm->goal, length), yy_direction(to_radians(step->loop.x)),
                    step->loop.y * width, next->loop.y * width, step->swing_out, seconds};
}

/* The path starts as the hand is going, and then goes straight to the step's place. */
static void begin_path(YyWrist *wrist, const Subject *it, const Wanted *wanted) {
    YyVec velocity = mirrored(it, flat(it->world->bodies[finger_id(it->string->hand)].velocity));
    for (int i = 0; i < YY_KNOTS; i++)
        wrist->knots[i] = i < FIXED_KNOTS ? add_scaled(wanted->yoyo.hand, velocity, (i - 0.5) * wrist->spacing)
                                          : scale(add(wrist->knots[i - 1], wanted->home), 0.5);
}

/* Moves the path on by one knot. The new last knot starts as a copy of the knot one pass earlier. */
static void drop_first_knot(YyWrist *wrist) {
    memmove(wrist->knots, wrist->knots + 1, (YY_KNOTS - 1) * sizeof *wrist->knots);
    wrist->knots[YY_KNOTS - 1] = wrist->knots[YY_KNOTS - 1 - KNOTS_A_PASS];
}

/* Returns the time for a pass that is nearest to `seconds`, of those that one flick can get from the present spin. */
static double within_reach(const Subject *it, double seconds) {
    const YyGear *gear = &it->world->yoyos[it->slot].gear;
    double turns = 2 * it->string->length / (gear->axle_radius + gear->coil_radius); /* rad, to wind it all on */
    double natural = smaller(LONGEST_PASS, 2 * turns * SLOWING / larger(fabs(it->yoyo->spin), 1));
    return clamp(seconds, natural * (1 - HURRY), natural * (1 + HURRY));
}

void yy_loop(YyFollower *follower, const Subject *it, const YyStep *step, const YyStep *next, double seconds,
             double phase) {
    YyWrist *wrist = &follower->wrist;
    YyArm *arm = &follower->arms[THROW_HAND];
    int is_new = !wrist->is_looping, is_coming = it->string->coil_sense * it->yoyo->spin >= 0;
    int can_return = it->string->coil_sense || fabs(it->yoyo->spin) > it->world->yoyos[it->slot].gear.grip_spin;
    wrist->is_looping = is_given(step->loop.x) && it->yoyo->state == YY_OUT && !it->yoyo->contact_count && can_return;
    if (!wrist->is_looping) return;
    if (is_new) wrist->age = wrist->span = 0;
    if (is_new || (is_coming && !wrist->is_coming)) {
        wrist->seconds = within_reach(it, seconds);
        double in_step = within_reach(it, seconds * (1 - clamp(phase - nearest(phase), -HURRY, HURRY)));
        wrist->due = is_coming ? in_step : wrist->seconds / 2;
    }
    wrist->is_coming = is_coming;
    if (wrist->age == wrist->span) {
        Wanted wanted = wanted_by(it, arm, step, next, wrist->seconds);
        wrist->age = 0, wrist->span = whole(seconds * YY_TICK_RATE / KNOTS_A_PASS);
        wrist->spacing = (double)wrist->span / YY_TICK_RATE;
        if (is_new) begin_path(wrist, it, &wanted);
        else drop_first_knot(wrist);
        improve_path(&wanted, wrist);
    }
    wrist->due -= 1.0 / YY_TICK_RATE;
    arm->place = scale(yy_wrist_place(wrist, (double)++wrist->age / YY_TICK_RATE), 1 / it->string->length);
    arm->duration = 0, arm->shift = vec(0, 0);
}
