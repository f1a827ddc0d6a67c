/* Whole attempts at one element, with no Python in any tick: the script is followed, the motion
 * watched and the pattern matched here. It is for searches. What they find is confirmed in the real
 * simulation, which alone knows about other elements, and a test holds the two to the same motion.
 *
 * Unless a unit is given, places are in string lengths and as a right-handed player has them.
 * cffi reads this file too. */
#ifndef YY_ROLLOUT_H
#define YY_ROLLOUT_H

#include "../kernel.h"

#define YY_MOST_VIAS 26
#define YY_NONE -1

/* A contact is 64 times its letter's place in "THFGUVYK", plus 32, plus its turns. */
typedef struct {
    int count; /* YY_NONE for no path at all */
    int kind;  /* 0 plain, 2 with the weight free, 3 with the end on a thumb, 4 in the hand, 5 lost */
    int contacts[YY_MAX_NODES];
} YyPath;

typedef struct {
    int count; /* YY_NONE allows any */
    YyPath paths[YY_MOST_VIAS];
} YyPaths;

/* What can be waited for: the kernel's events, and after them these. */
typedef enum {
    YY_LACED = 32, YY_PEAKED, YY_SWUNG, YY_CROSSED, YY_NEARED, YY_ORBITED, YY_REGENERATED, YY_WALKED, YY_FLOPPED,
    YY_WHIRLED, YY_GRABBED, YY_UNDERPASSED, YY_RODE, YY_SLACKENED, YY_PINCHED
} YySight;

/* Each field is the content key of the same name. A number that is left out is NaN. */
typedef struct {
    YyPath at;
    int event, moving, in_loop; /* moving: 0, or 1 to 4 for left, right, up and down */
    double above, below, left_of, right_of, swept, slower, faster, unwound, after, yawed;
} YyUntil;

typedef enum { YY_FROM_CHEST, YY_FROM_YOYO, YY_FROM_LOOP, YY_FROM_HOOK } YyLandmark;

typedef struct {
    YyVec place, orbit, thumb, wrist;
    int from;              /* a YyLandmark */
    YyHandCommand command; /* all of it that has no unit */
} YyMove;

typedef struct {
    YyMove hands[2]; /* the throw hand and the free hand */
    YyVec shift, pace, swing, balance, throw_aim; /* the last is an angle and a share */
    double wheel, seconds, brake, track, timeout;
    int flow, grabs, watches_weight, has_until;
    YyUntil until;
    YyPaths via;
} YyStep;

/* As components/recognition.py has it. */
typedef struct {
    YyPath path;
    YyPaths tolerated;
    int event, sense, times, hold_ticks, limit_ticks, may_drop, needs, is_taut, commits;
    double least, most;
} YyGoal;

typedef struct {
    const YyStep *steps;
    const YyGoal *goals;
    YyPath start; /* no path for any mount */
    int step_count, goal_count, front, most_ticks, linger_ticks;
    int in_unison; /* the second hand follows the script too, at the same time */
} YyPlan;

/* As game/performer/hands/arms.py has it. */
typedef struct {
    YyVec place, origin, goal, shift, landmark, centre;
    double wheel;
    int age, duration, flows;
} YyArm;

/* As the Watch component has it. */
typedef struct {
    YyVec velocity, fingers_aside;
    double side, turned_at, orbit_from, orbit_low, orbit_high, floor_from, wound, whirl_bearing, whirl_gone;
    int flops, near, winding, is_on_floor, is_whirling, riding_ticks, is_slack, pinches;
} YyWatch;

typedef struct {
    YyWorld world;
    YyArm arms[2];
    YyWatch watch;
    int sense, has_mirror; /* the second string is played as the mirror image of the first */
    double throw_speed;
} YyOpening;

/* What a spectator would say was done. As game/teaching/judging/deeds.py has it. */
typedef struct {
    double flight, roll; /* the highest peak above the hands, off the string and on it */
    int whips, hooks, underpasses, grabs;
    int whirls, orbits; /* anticlockwise, less clockwise */
} YyDeeds;

typedef struct {
    int steps_done;
    int ticks;     /* that the script ran for */
    int landed_at; /* tick, or YY_NONE */
    int quickest;  /* ticks between two passes of a loop, or YY_NONE */
    int misses;    /* times that the pattern was given up after a step that commits */
    YyPath path;   /* at the very end */
    YyVec goals[2]; /* of the hands, as the script ended */
    double unseen;  /* of the pattern, at its nearest; coming close to a goal counts for part of it */
    YyDeeds deeds;
    double spin_lost, blows, effort, slack, strain, grazing, crowding; /* rad/s; a count; m^2/s; m s; N s; m s; m s */
    double dawdling, sway; /* s of the script; m^2/s after it */
} YyOutcome;

YyOutcome yy_roll(const YyOpening *opening, const YyPlan *plan);

#endif
