/* The runner follows an element's script. Each tick it reads the yo-yo's motion and makes a command for each hand.
 *
 * A YyRunner holds no pointers, so a copy of its bytes is a snapshot. A script never changes while it runs, and
 * is passed to each call. Places are in string lengths, as a right-handed player has them. cffi reads this file too. */
#ifndef YY_RUNNER_H
#define YY_RUNNER_H

#include "../watcher/watcher.h"

/* ---- Scripts ------------------------------------------------------------------------------ */

/* Each field of a YyStep or a YyUntil is filled in from the content key of the same name, which docs/elements.md
 * describes. A key that is left out becomes NaN, NULL, YY_NONE or its enum's NONE. A pair becomes a YyVec. */

typedef enum { YY_WAY_NONE, YY_WAY_LEFT, YY_WAY_RIGHT, YY_WAY_UP, YY_WAY_DOWN } YyWay;
typedef enum { YY_FROM_NONE, YY_FROM_YOYO, YY_FROM_LOOP, YY_FROM_HOOK } YyLandmark;
typedef enum { YY_WATCH_YOYO, YY_WATCH_WEIGHT, YY_WATCH_OTHER } YyWatched;
typedef enum { YY_SIDE_NEAR = -1, YY_SIDE_NONE, YY_SIDE_FAR } YySide;

typedef enum {
    YY_DO_NONE, YY_DO_BIND, YY_DO_TUG, YY_DO_TWIST, YY_DO_LET_PASS, YY_DO_RELEASE, YY_DO_GRAB, YY_DO_REJECT,
    YY_DO_SLIP, YY_DO_SLIP_THROUGH, YY_DO_TAKE_BACK
} YyAction;

typedef struct {
    const char *at;
    YyEventType event;
    YyWay moving;
    double above, below, left_of, right_of, swept, slower, faster, unwound, after, yawed;
    int in_loop;
} YyUntil;

typedef struct {
    double aside, ahead, turn, bow, throw_arm, free_arm, throw_leg, free_leg;
} YyPosture;

typedef struct {
    YyVec throw_hand, free_hand, shift, throw_orbit, free_orbit;
    YyVec throw_thumb, thumb, throw_wrist, free_wrist;
    YyVec throw, pace, swing, balance, level;
    double tilt, loft, throw_depth, free_depth;
    YyVec lift;
    double twirl;
    YyVec loop;
    double swing_out;
    double cradle;
    const char *tip;
    double wheel, seconds, brake, track, tighten, timeout, both;
    YyLandmark throw_from, free_from;
    YyAction action;
    YyWatched watch;
    YySide side;
    int catch, flow, cast;
    int second, on_other;
    const char *fingers, *pinch, *grind, *by;
    const char *const *via; /* ends with NULL */
    const YyUntil *until;
    const YyPosture *body;
} YyStep;

typedef struct {
    const YyStep *idle; /* an empty step, used for an empty script and during the second hand's delay */
    const YyStep *steps;
    int step_count;
} YyScript;

/* ---- State -------------------------------------------------------------------------------- */

/* A YyDepth says how far out of the plane one hand is meant to be. It has its own moves. */
typedef struct {
    double place, origin, goal;
    double shift; /* the response to the yo-yo's depth */
    int age, duration;
} YyDepth;

/* A YyCradle is the motion of a hand that is meeting or carrying a yo-yo by its cup, in SI units. */
typedef struct {
    YyVec3 place, velocity;
    double closed; /* m by which the tip has closed in */
} YyCradle;

/* A YyArm says where one hand is meant to be, and what its parts are doing. */
typedef struct {
    YyVec place;        /* from `landmark` */
    YyVec origin, goal; /* of the move under way */
    YyVec shift;        /* the response to the yo-yo's motion, added to `place` */
    YyVec drawn;        /* how far it has drawn away from its strands to take up slack, added too */
    YyVec landmark;     /* from the chest */
    YyVec centre;       /* of a wheel, which is a move in which the hands circle each other */
    double wheel;       /* rad to go round that centre, instead of straight */
    int age, duration;  /* ticks of the move */
    int flows;          /* it goes at one speed into the next move, and does not ease to a stop */
    YyDepth depth;
    YyCradle cradle;
    /* The rest outlast a step, unless the next one says otherwise. */
    YyVec thumb_offset, wrist_offset;
    int finger, thumb, wrist; /* YyFingerState */
    int pinch;                /* YyPinch */
    int grind;
    int tip; /* YyTip */
} YyArm;

#define YY_KNOTS 12

/* A YyWrist is the path that a looping hand means to take: a quadratic B-spline, in metres from the chest. */
typedef struct {
    YyVec knots[YY_KNOTS];
    double spacing; /* s between knots */
    double seconds; /* s that a pass should take, as far as the spin allows */
    double due;     /* s until the yo-yo should reach the end of its string */
    int age, span;  /* ticks since the first knot, and between knots */
    int is_looping, is_coming;
} YyWrist;

typedef enum { YY_STATUS_DONE, YY_STATUS_RUNNING, YY_STATUS_FAILED } YyStatus;

/* A follower is the pair of hands that works one string. Between scripts it keeps up the last step's response to the
 * yo-yo. */
typedef struct {
    YyArm arms[2];         /* the throw hand and the free hand */
    YyStatus status;
    int index;             /* of the step; -1 during the second hand's delay, and `end` once it is done */
    int end;               /* the index after its last step */
    int age;               /* ticks in this step */
    int calm;              /* ticks for which the yo-yo has been slow */
    int cast, is_steered;  /* whether slack is kept flying, and whether yy_steer is placing the hands */
    int front;             /* the next throw's `throw_front` */
    double tilt;           /* degrees of the plane of play */
    double throw_speed;    /* m/s of the next throw */
    double slack;          /* string lengths to spare, a tick ago */
    YyVec calm_from;       /* the yo-yo's velocity as the calm began */
    double first_sweep, first_yaw; /* as this step began */
    YyPath first_path;
    YyPosture body;
    YyWrist wrist;
} YyFollower;

/* With a string on each hand there are two followers. Each hand obeys its own string's follower, but the other can
 * set its finger's state. A script whose first step has `both` is given to the second too, that many seconds later.
 * One that has a step with `second` is split there, and the second follower takes the later part. */
typedef struct {
    YyFollower followers[2];
    int is_shared, is_in_unison; /* both work from the same script, and the second has no delay */
    int is_waiting;              /* the first has finished, and the second has not */
    double loop_seconds;         /* s that each pass of a loop should take */
    double loop_phase;           /* passes since the first string was due to run out; the second is half behind */
    YyHandCommand commands[YY_HANDS];
} YyRunner;

#define YY_OFF_THE_GAP 1000 /* an `offset` for a catch or a tug that is outside its window */
#define YY_KEEP_UPRIGHT 2    /* a `lean` that leaves each hand to right its own yo-yo */

/* Leave both hands at rest where they are, with no script. */
void yy_reset_runner(YyRunner *runner, const YyWorld *world);

/* Give one string's follower a script. Returns 1 if the second follower has been given it too. */
int yy_start_script(YyRunner *runner, const YyWorld *world, int yoyo, const YyScript *script, double throw_speed,
                    int front);

/* For one tick, send the hands towards these places. `step` is NULL, or a new one that says what else they do. */
void yy_steer(YyRunner *runner, const YyWorld *world, int yoyo, const YyStep *step, YyVec throw_hand, YyVec free_hand);

/* Fill in `commands`. `first` and `second` are the followers' scripts, `offset` is the timing of a catch, from -100
 * to 100, and `push` moves both hands along x. */
void yy_command_hands(YyRunner *runner, const YyWorld *world, const YyScript *first, const YyScript *second, int offset,
                      int lean, double push);

/* Look at what the last tick did, and go on to the next step if this one is over. */
void yy_follow_script(YyRunner *runner, const YyWorld *world, const YyWatcher *watcher, const YyScript *first,
                      const YyScript *second);

#endif
