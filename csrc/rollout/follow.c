/* Follows a script, as game/performer/hands does: script.py, arms.py and feedback.py give the reasons. */
#include "take.h"

#define PACE_GAIN 0.08
#define DAMPING 0.55
#define SMOOTHING 0.3
#define RAMP 0.2
#define FURTHEST 2.5
#define CALM_TICKS 8
#define GRAB_LEAD 0.03
#define GRAB_INSIDE 0.07
#define FORESIGHT 0.3
#define MOST_TILT 0.4
#define LOWEST_LANDMARK -0.7
#define FURTHEST_GRAB 1.0

typedef struct {
    YyVec place, velocity; /* from the finger that it hangs from, in metres */
} Watched;

static const YyStep *step_of(const Take *take) {
    return &take->plan->steps[take->step < take->plan->step_count ? take->step : take->plan->step_count - 1];
}

static int whole(double x) { return (int)nearbyint(x); }
static YyVec turned_by(YyVec a, YyVec unit) { return vec(a.x * unit.x - a.y * unit.y, a.x * unit.y + a.y * unit.x); }
static YyVec in_lengths(const Take *take, YyVec a) {
    return vec(a.x * take->now.sense / take->string->length, a.y / take->string->length);
}

static int first_of_loop(const Take *take) { return take->yoyo->gap >= 0 ? take->yoyo->gap : YY_POINTS / 2; }

YyVec yy_middle_of_loop(const Take *take) {
    YyVec sum = vec(0, 0);
    for (int i = first_of_loop(take); i < YY_POINTS; i++) sum = add(sum, rope_point(&take->string->rope, i));
    return vec(sum.x / (YY_POINTS - first_of_loop(take)), sum.y / (YY_POINTS - first_of_loop(take)));
}

static int has_loose_end(const Take *take) { return weight_is_free(take->string) || is_off_string(take->string); }

static YyVec landmark(const Take *take, int which) {
    if (!which) return vec(0, 0);
    YyVec place = which == YY_FROM_HOOK && take->string->hook.exists ? take->yoyo->hook : take->yoyo->position;
    place = in_lengths(take, which == YY_FROM_LOOP && take->yoyo->flying ? yy_middle_of_loop(take) : place);
    return vec(place.x, has_loose_end(take) ? larger(LOWEST_LANDMARK, place.y) : place.y);
}

static Watched watched(const Take *take) {
    int weight = step_of(take)->watches_weight;
    return (Watched){mirrored(take, sub(weight ? take->yoyo->start : take->yoyo->position, take->yoyo->pivot)),
                     mirrored(take, weight ? take->yoyo->start_velocity : take->yoyo->velocity)};
}

/* ---- Moving ------------------------------------------------------------------------------- */

void yy_begin_step(Take *take) {
    const YyStep *step = step_of(take);
    YyArm *arms = take->now.arms;
    take->age = take->calm = 0;
    take->calm_from = vec(0, 0);
    take->first_path = take->path;
    take->first_sweep = take->yoyo->sweep;
    take->first_yaw = take->yoyo->yaw;
    for (int h = 0; h < 2; h++) {
        YyVec now = landmark(take, step->hands[h].from), moved = sub(arms[h].landmark, now);
        arms[h].place = add(arms[h].place, moved);
        arms[h].origin = add(arms[h].origin, moved);
        arms[h].goal = add(arms[h].goal, moved);
        arms[h].landmark = now;
    }
    YyVec middle = scale(add(arms[0].place, arms[1].place), 0.5), shift = is_given(step->shift.x) ? step->shift : vec(0, 0);
    for (int h = 0; h < 2; h++) {
        YyArm *arm = &arms[h];
        int has_place = is_given(step->hands[h].place.x), ticks = whole(step->seconds * YY_TICK_RATE);
        if (!has_place && !is_given(step->shift.x) && step->wheel == 0) continue;
        arm->origin = arm->place;
        arm->goal = has_place ? step->hands[h].place : add(arm->place, shift);
        arm->age = 0, arm->duration = ticks > 1 ? ticks : 1, arm->flows = step->flow;
        arm->centre = middle, arm->wheel = step->wheel * PI / 180;
    }
}

static double eased(const YyArm *arm) {
    double done = (double)arm->age / arm->duration, edge = smaller(done, 1 - done);
    if (arm->flows) return done;
    if (arm->wheel == 0) return done * done * (3 - 2 * done);
    double gone = (edge < RAMP ? edge * edge / (2 * RAMP) : edge - RAMP / 2) / (1 - RAMP);
    return done < 0.5 ? gone : 1 - gone;
}

static YyVec advance(YyArm *arm, YyVec shift) {
    if (arm->age < arm->duration) {
        arm->age++;
        double gone = eased(arm);
        arm->place = add_scaled(arm->origin, sub(arm->goal, arm->origin), gone);
        if (arm->wheel != 0)
            arm->place = add(arm->centre, turned_by(sub(arm->place, arm->centre), yy_direction(gone * arm->wheel)));
    }
    arm->shift = add_scaled(arm->shift, sub(shift, arm->shift), SMOOTHING);
    YyVec target = add(add(arm->place, arm->shift), arm->landmark);
    return vec(clamp(target.x, -FURTHEST, FURTHEST), clamp(target.y, -FURTHEST, FURTHEST));
}

static YyVec lead(Watched it, double gravity, double speed_squared_at_pivot, double gain, double reach) {
    double radius = norm(it.place) + 1e-9, speed = cross(it.place, it.velocity) / radius;
    double wanted = sqrt(larger(0, speed_squared_at_pivot - 2 * gravity * it.place.y));
    return scale(perp(it.place), clamp(gain * ((speed >= 0 ? wanted : -wanted) - speed), -reach, reach) / radius);
}

static YyVec shift_of_both(const Take *take, const YyStep *step, Watched it) {
    double gravity = take->now.world.constants.gravity, radius = norm(it.place);
    YyVec shift = vec(0, 0), swing = is_given(step->swing.x) ? step->swing : vec(-1, step->brake);
    if (is_given(step->pace.x)) shift = lead(it, gravity, step->pace.x * step->pace.x, PACE_GAIN, step->pace.y);
    else if (swing.y > 0)
        shift = lead(it, gravity, 2 * gravity * swing.x * radius, 2 * DAMPING * sqrt(radius / gravity), swing.y);
    double between = (take->now.arms[0].place.x + take->now.arms[1].place.x) / 2;
    shift.x += step->track * (in_lengths(take, take->yoyo->position).x - between);
    return shift;
}

static YyVec shift_of(const Take *take, const YyStep *step, int is_free, Watched it, YyVec both) {
    const YySummary *yoyo = take->yoyo;
    YyVec orbit = step->hands[is_free].orbit;
    if (step->grabs && has_loose_end(take)) {
        YyVec ahead = add_scaled(yoyo->start, yoyo->start_velocity, GRAB_LEAD);
        ahead = add_scaled(ahead, sub(yoyo->pivot, yoyo->start), GRAB_INSIDE);
        ahead = in_lengths(take, ahead);
        double excess = larger(1, norm(ahead) / FURTHEST_GRAB);
        return is_free ? both : sub(vec(ahead.x / excess, ahead.y / excess), take->now.arms[0].place);
    }
    if (!is_given(orbit.x)) return both;
    return add_scaled(both, turned_by(it.place, yy_direction(orbit.y * PI / 180)), orbit.x / (norm(it.place) + 1e-9));
}

static YyVec balanced_wrist(const Take *take, const YyStep *step, int is_free) {
    if (!is_given(step->balance.x) || !step->hands[is_free].command.grind) return step->hands[is_free].wrist;
    double aside = in_lengths(take, sub(take->yoyo->position, hand_place(take, is_free))).x;
    double error = aside + FORESIGHT * in_lengths(take, take->yoyo->velocity).x - step->balance.x;
    return turned_by(step->hands[is_free].wrist, yy_direction(clamp(step->balance.y * error, -MOST_TILT, MOST_TILT)));
}

/* The second hand does as the first does, and each lends its finger to the other's string. */
static void mirror(Take *take, const YyStep *step) {
    YyHandCommand *own = &take->now.world.commands[take->string->hand];
    YyHandCommand *other = &take->now.world.commands[!take->string->hand];
    if (step->hands[1].command.finger) own->finger = step->hands[1].command.finger;
    *other = *own;
    other->x *= -1, other->thumb_x *= -1, other->wrist_x *= -1;
    if (own->throw_speed) other->throw_angle = (5400 - own->throw_angle) % 3600;
}

void yy_command_hands(Take *take) {
    const YyStep *step = step_of(take);
    Watched it = watched(take);
    YyVec both = shift_of_both(take, step, it);
    YyVec shifts[2] = {shift_of(take, step, 0, it, both), shift_of(take, step, 1, it, both)};
    double metre = take->string->length * 10000, millimetres = take->string->length * 1000;
    int sense = take->now.sense;
    take->age++;
    for (int h = 0; h < 2; h++) {
        const YyMove *move = &step->hands[h];
        YyHandCommand *c = &take->now.world.commands[take->string->hand ^ h];
        if (move->from) take->now.arms[h].landmark = landmark(take, move->from);
        YyVec target = advance(&take->now.arms[h], shifts[h]), wrist = balanced_wrist(take, step, h);
        if (h && take->now.world.yoyo_count > 1) continue; /* that hand has a string of its own, and keeps still */
        *c = move->command;
        c->x = whole(target.x * metre) * sense, c->y = whole(target.y * metre);
        c->thumb_x = whole(move->thumb.x * millimetres) * sense, c->thumb_y = whole(move->thumb.y * millimetres);
        c->wrist_x = whole(wrist.x * millimetres) * sense, c->wrist_y = whole(wrist.y * millimetres);
        if (take->step == take->plan->step_count)
            c->bind = c->tug = c->let_pass = c->twist = c->release = c->reject = c->slip = 0;
        if (h || take->age > 1 || !is_given(step->throw_aim.x)) continue;
        double degrees = sense > 0 ? step->throw_aim.x : 180 - step->throw_aim.x;
        c->throw_speed = whole(take->now.throw_speed * step->throw_aim.y * 1000);
        c->throw_angle = whole((degrees - 360 * floor(degrees / 360)) * 10);
        c->throw_front = take->plan->front;
    }
    if (take->plan->in_unison && take->now.has_mirror) mirror(take, step);
}

/* ---- Waiting ------------------------------------------------------------------------------ */

static int is_free_finger_in_loop(const Take *take) {
    int inside = 0;
    YyVec place = hand_place(take, 1);
    if (!take->yoyo->flying || take->yoyo->gap < 0) return 0;
    for (int i = first_of_loop(take), before = YY_LINKS; i < YY_POINTS; before = i++) {
        YyVec a = rope_point(&take->string->rope, before), b = rope_point(&take->string->rope, i);
        inside ^= (a.y > place.y) != (b.y > place.y) && place.x < a.x + (place.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

static int is_calm(Take *take, double slower, double speed_squared) {
    YyVec change = sub(take->yoyo->velocity, take->calm_from);
    if (speed_squared < slower * slower && dot(change, change) < slower * slower / 3) take->calm++;
    else take->calm = 0, take->calm_from = take->yoyo->velocity;
    return take->calm >= CALM_TICKS;
}

static int has_seen(const Take *take, int kind) {
    int seen = 0;
    for (int i = 0; i < take->fact_count; i++) seen |= take->facts[i].kind == kind;
    return seen;
}

/* Each comparison is written so that NaN, which is no limit, passes it. */
static int is_met(Take *take, const YyUntil *until) {
    if (until->at.count != YY_NONE && !is_path(&until->at, &take->path)) return 0;
    Watched it = watched(take);
    double x = it.place.x / take->string->length, y = it.place.y / take->string->length;
    double squared = dot(it.velocity, it.velocity), unwound = 1 - take->yoyo->wound / take->string->length;
    double swept = (take->yoyo->sweep - take->first_sweep) * take->now.sense * 180 / PI;
    double speeds[] = {1, -it.velocity.x, it.velocity.x, it.velocity.y, -it.velocity.y};
    if (is_given(until->slower) && !is_calm(take, until->slower, squared)) return 0;
    if (y <= until->above || y >= until->below || x >= until->left_of || x <= until->right_of) return 0;
    if (until->unwound >= 0 ? unwound < until->unwound : unwound > -until->unwound) return 0;
    if (until->swept >= 0 ? swept < until->swept : swept > until->swept) return 0;
    if (squared <= until->faster * until->faster || (take->yoyo->yaw - take->first_yaw) * 180 / PI < until->yawed) return 0;
    return take->age >= until->after * YY_TICK_RATE && speeds[until->moving] > 0 &&
           (until->event == YY_NONE || has_seen(take, until->event)) && (!until->in_loop || is_free_finger_in_loop(take));
}

void yy_follow_script(Take *take) {
    const YyStep *step = step_of(take);
    int is_expected = is_path(&take->path, &take->first_path) || is_path(&take->path, &step->until.at);
    if (!is_expected && !is_among(&take->path, &step->via)) take->has_failed = 1;
    else if (step->has_until ? is_met(take, &step->until) : take->age >= whole(step->seconds * YY_TICK_RATE)) {
        if (++take->step < take->plan->step_count) yy_begin_step(take);
    } else if (step->has_until && take->age >= step->timeout * YY_TICK_RATE) take->has_failed = 1;
}
