/* This is the physics kernel's whole interface: fill a YyWorld, step it, and read its flat arrays.
 *
 * Units are SI. Coordinates are those of the plane of play, which lies across the performer's fingers and has its
 * origin in front of the chest. While it is upright, x is to the viewer's right, y is up and z, the depth, is towards
 * the viewer. Angles and spin are positive anticlockwise. The hands can tilt the plane about x, bringing its lower
 * half towards the viewer. Bodies move in all three coordinates, and the string's lacing is as it is seen along z.
 *
 * The kernel allocates nothing, keeps no globals and holds no pointers, so a copy of a world's
 * bytes is a snapshot. It uses only + - * / and sqrt: built without fused multiply-add, the same
 * world and commands give the same bits on every machine.
 *
 * cffi reads this file too, so it holds nothing but plain declarations. */
#ifndef YY_KERNEL_H
#define YY_KERNEL_H

#define YY_TICK_RATE 120
#define YY_SUBSTEPS 16
#define YY_HANDS 2
#define YY_MAX_YOYOS 4 /* yo-yo i hangs on string i */
#define YY_BODIES 23   /* the rows of the table in bodies.h */
#define YY_MAX_PEGS 8  /* room for the parts of the hands that string can be wrapped round */
#define YY_LIMBS 5     /* the thick parts that take string: the neck, the upper arms and the thighs */
#define YY_PARTS 10    /* the capsules that the figure is made of */
#define YY_LINKS 48 /* the links in a rope */
#define YY_POINTS 49
#define YY_MAX_NODES 32
#define YY_MAX_EVENTS 64
#define YY_PATH_CHARS 256

typedef struct {
    double x, y;
} YyVec;

typedef struct {
    double x, y, z;
} YyVec3;

typedef enum {
    YY_BODY_FINGER, YY_BODY_THUMB, YY_BODY_WRIST, YY_BODY_YOYO, YY_BODY_WEIGHT, YY_BODY_HOOK,
    YY_BODY_NECK, YY_BODY_ARM, YY_BODY_LEG
} YyBodyKind;

typedef struct {
    YyBodyKind kind;
    int owner;       /* the hand that it is part of, or the string that it belongs to */
    char letters[3]; /* its letter in its own hand's string's path, and then in the other hand's */
} YyBodyRow;

/* ---- What the caller sets once ------------------------------------------------------------ */

typedef struct {
    double gravity;           /* m/s^2 */
    double floor_height;      /* m; negative, since the origin is at the chest */
    double floor_friction;    /* rim on floor */
    double floor_bounce;      /* coefficient of restitution */
    double air_drag;          /* kg/m^3: force = air_drag R^2 v^2 */
    double air_spin_drag;     /* kg/m^3: torque = air_spin_drag R^5 spin^2 */
    double string_stiffness;  /* N/m */
    double string_strength;   /* N at which a bare string breaks */
    double string_lead;       /* m from finger to axle when fully wound; it never winds on */
    double finger_radius;     /* m */
    double finger_friction;   /* string on skin */
    double gap_friction;      /* string sliding through the gap */
    double hand_mass;         /* kg */
    double hand_speed;        /* m/s, limit */
    double hand_acceleration; /* m/s^2, limit */
    double hand_force;        /* N, limit */
    double thumb_span;        /* m from the index finger, limit */
    double grasp;             /* m of unwound string with which a hand can still close on it */
    double contact_drag;      /* N m of braking for each contact of a mount */
    double dead_spin;         /* rad/s below which a sleeping yo-yo has stalled */
    double lean_bias;         /* m by which the string rides off the centre of the gap */
    double lean_steer;        /* m by which a hand can move it */
    double lean_clearance;    /* rad of lean at which the string starts to rub the rim */
    double lean_limit;        /* rad past the clearance at which no landing is possible */
    double rim_friction;      /* string on rim */
    double rough_spin_loss;   /* share of the spin lost by landing on the very edge of the gap */
    double rough_lean;        /* rad gained by the same */
    double weight_mass;       /* kg of a counterweight */
    double rope_drag;         /* 1/m: slack slows at rope_drag v^2 across itself */
    double rope_bending;      /* m^4/s^2: the string's bending stiffness over its mass per metre */
    double hook_grip;         /* log of the ratio of tensions that string on string can hold */
    double knot_grip;         /* share by which each knot raises the spin that a bind needs */
    double wrist_radius;      /* m */
    double arm_radius;        /* m of the hand and forearm, to a yo-yo that grinds on them */
    double arm_friction;      /* rim on skin */
    double reject_load;       /* yo-yo weights under which the response can throw a strand out */
    double flop_lever;        /* m from the gap at which crossed strings press on one half */
    double yaw_limit;         /* rad out of the plane at which the gap can take no string */
    double bind_turns;        /* the most turns on the one finger that holds a bind's loop */
    double gap_reach;         /* m of depth from the yo-yo's middle within which its gap takes a run */
    double finger_reach;      /* m of depth within which a finger does */
} YyConstants;

typedef struct {
    double mass, inertia, radius;
    double axle_radius;   /* m: where string winds when the coil is empty */
    double coil_radius;   /* m: the same when it is full */
    double viscous_drag;  /* N m s */
    double rolling_drag;  /* bearing torque = rolling_drag * load * axle_radius */
    double loop_friction; /* string on a fixed axle; 0 on a bearing */
    double loop_turns;    /* turns that the loop makes round the axle */
    double grip_spin;     /* rad/s below which the response cannot bite */
    double crash_speed;   /* m/s at which hitting the floor knocks it off its string */
    double cup_radius;    /* m inside the rim, or 0 if it has no cups; the next four are from the middle of the gap */
    double cup_floor;     /* m to the cup's surface on the axis */
    double cup_shelf;     /* m to that surface at half of the cup's radius */
    double cup_foot;      /* m to that surface where it meets the rim */
    double cup_mouth;     /* m to the edge of the rim */
    double cup_lip;       /* m by which that edge overhangs the foot */
    int responsive;       /* a tug brings it back */
    int tied;             /* the string is knotted to the axle, so it cannot sleep */
} YyGear;

/* ---- What the caller sets every tick ------------------------------------------------------ */

typedef enum {
    YY_FINGER_OUT,   /* drops its wraps */
    YY_FINGER_SOLID, /* takes any string that crosses it */
    YY_FINGER_CARRY, /* keeps its wraps and takes no more */
    YY_FINGER_TIP    /* carries the string on its tip, so that a second turn slides off as it is made */
} YyFingerState;

typedef enum { YY_PINCH_NOTHING, YY_PINCH_FINGER, YY_PINCH_THUMB } YyPinch;

typedef enum { YY_TIP_NOTHING, YY_TIP_FINGER, YY_TIP_THUMB } YyTip;

typedef enum {
    YY_SLIP_NOTHING,
    YY_SLIP_OVER,    /* the finger's oldest wrap, over the slipknot or the wrap that stays on it */
    YY_SLIP_THROUGH, /* both of its wraps, the yo-yo having gone through the older */
    YY_SLIP_BACK     /* the finger goes back into a hook's loop */
} YySlip;

/* A command holds whole numbers, so that what is recorded is exactly what was simulated. Fields from `catch_run`
 * to `reject` act on the yo-yo whose string this hand wears. */
typedef struct {
    int x, y;             /* target, 0.1 mm */
    int thumb_x, thumb_y; /* target for the thumb, from the index finger, mm */
    int finger, thumb;    /* YyFingerState, of the index finger and of the thumb */
    int pinch;            /* YyPinch: where the string is stopped from sliding */
    int catch_run;        /* run lined up with the gap: 1 is the first from the slipknot, -1 the
                             newest that the yo-yo does not end, 0 none */
    int catch_offset;     /* how far off the gap's centre that run is, in % of the most that lands */
    int throw_speed;      /* mm/s; 0 keeps hold */
    int throw_angle;      /* 0.1 degree */
    int throw_front;      /* 1 in the plane that the performer faces along, 0 across the body */
    int bind, tug;
    int let_pass;         /* do not close the hand on a returning yo-yo */
    int lean;             /* -1, 0 or 1: press the string towards one half */
    int twist;            /* cross a mount's strings against one half */
    int release;          /* let go of the counterweight, or take an offstring's loose end on the
                             thumb; at 0 the hand that had it takes it back if it can */
    int cast;             /* keep slack in the plane, where it flies */
    int side;             /* -1 or 1: a yo-yo that leaves a hook's loop does so near or far */
    int reject;           /* lay the newest strand in the gap against the response */
    int slip;             /* YySlip, with the index finger */
    int wrist_x, wrist_y; /* target for the wrist, from the index finger, mm; the forearm is in line */
    int wrist;            /* YyFingerState */
    int grind;            /* put the hand and forearm in the yo-yo's plane */
    int scrape;           /* jerk the string against one half for this tick, in % of the roughest catch */
    int z;                /* the target's depth, 0.1 mm */
    int tilt;             /* of the plane of play, 0.1 degree; only the hand that wears the first string is obeyed */
    int throw_loft;       /* 0.1 degree out of the plane, towards z */
    int catch_other;      /* `catch_run` counts the runs of the other hand's string */
    int tip;              /* YyTip: the digit that is held out to a yo-yo's cup */
    int aside, ahead;     /* mm from the figure's usual place; these and the next two are obeyed as `tilt` is */
    int turn, bow;        /* 0.1 degree by which it faces towards x, and leans forwards from the waist */
    int arm, leg;         /* % by which this side's elbow is raised towards the viewer, and its knee is lifted */
} YyHandCommand;

/* ---- State -------------------------------------------------------------------------------- */

typedef struct {
    YyVec3 position, velocity;
    YyVec3 previous; /* position one substep ago */
    YyVec3 force;    /* from the strings, in the last substep */
} YyBody;

typedef struct {
    YyVec3 aim;          /* last tick's target */
    YyVec3 travel;       /* from there to this tick's */
    YyVec3 acceleration; /* over the last substep */
    YyVec thumb_offset;  /* from the index finger, whose depth it shares */
    YyVec wrist_offset;  /* the same; zero while the arm is out of the plane */
    YyVec3 give, give_velocity; /* of a tip that is held out, from where the hand puts it */
    int in_cup;                 /* 1 + the yo-yo whose cup that tip is touching, or 0 */
} YyHand;

typedef enum {
    YY_ASIDE, YY_AHEAD, YY_TURN, YY_BOW, YY_RIGHT_ARM, YY_LEFT_ARM, YY_RIGHT_LEG, YY_LEFT_LEG, YY_JOINTS
} YyJoint;

/* A YyPart is a capsule of the figure. It is in the stage's frame, which is that of the upright plane. */
typedef struct {
    YyVec3 from, to, from_velocity, to_velocity;
    double radius;
} YyPart;

/* The figure is all of the performer but the hands. */
typedef struct {
    double joints[YY_JOINTS], rates[YY_JOINTS];
    double bearings[YY_HANDS]; /* rad that each hand is round the spine, from the front towards its own side */
    int is_absent;             /* on the bench, where the hand is a clamp with nobody behind it */
    int is_posed;              /* some joint is not at rest */
    int is_near;               /* something could touch it in this tick; otherwise its parts are not followed */
    int pegs;                  /* a bit for each limb that goes through the plane */
    YyPart parts[YY_PARTS];
} YyFigure;

typedef enum { YY_HELD, YY_OUT, YY_LOOSE } YyYoyoState;

typedef struct {
    YyGear gear;
    int state;      /* YyYoyoState */
    int front;      /* the plane of the last throw */
    int stalled;
    int on_floor;
    int on_arm;     /* 1 + the hand that it is grinding on, or 0 */
    int half_turns; /* half turns that the hands have made round each other in a flop */
    int crossing;   /* the sign of the x from hand 0 to hand 1 when this half turn began, or 0 */
    int closing_in; /* it was nearing the hand one substep ago */
    double up_arm;  /* m from the fingertip, while it grinds */
    double spin;    /* rad/s about the axis */
    YyVec3 axis;    /* a unit vector, which is z while the gap is in the plane of play */
    double lean;    /* rad from the axis up or down to the plane of x and z */
    double yaw;     /* rad that the axis has turned about y, summed over the throw */
    double rubbing; /* N m of braking from strands that leave the gap at a slant */
} YyYoyo;

/* A place where the string touches a body. The first and last nodes are its two ends. */
typedef struct {
    int body;
    int turns;      /* whole turns in `angle`; the contact exists while this is not 0 */
    int pinched;
    int is_eye;     /* on a hook: this is the loop, and not a strand that goes through it */
    double shear;   /* on a hook: -1 to 1 of the friction that it can hold without sliding */
    double angle;   /* signed angle that the string sweeps round the body; pi is a mere touch */
    double station; /* when pinched: m of string between the slipknot and here */
    double tension; /* N in the run that leaves this node */
} YyNode;

typedef enum { YY_SLIPKNOT, YY_OFFSTRING, YY_COUNTERWEIGHT } YyRig;

/* A YyRope is slack in flight. It is in single precision, so that four points fit in a vector register. */
typedef struct {
    float at[3][YY_POINTS];   /* every x, every y and every z */
    float move[3][YY_POINTS]; /* m moved in the last substep */
    int has_depth;            /* some z is not 0 */
} YyRope;

typedef struct {
    int flying;
    int gap;          /* the link that lies in the yo-yo's gap, or -1 */
    int pegs;         /* a bit for each peg that the rope could touch a tick ago */
    int pinch;        /* the point that is pinched, or 0 */
    int pinch_body;
    YyVec pinch_spot; /* from that finger's centre */
} YyFlight;

typedef struct {
    int exists;
    int slip;        /* the YySlip that made it */
    int clean_side;  /* the side by which the yo-yo can leave its loop without a knot */
    int was_mounted;
    int is_clear;    /* the yo-yo has left by that side */
    int is_kink;     /* it is shared with the other hand's string, and has no loop */
    int can_unwind;  /* in a kink, this is the string that went round the other */
} YyHook;

typedef struct {
    int rig;        /* YyRig */
    int hand;       /* who wears the slipknot */
    int sense;      /* 1, or -1 if it is played as the mirror image of a right-handed player's */
    int coil_sense; /* d wound / dt = coil_sense * radius * spin; 0 while it sleeps */
    int taut;       /* the rigid constraint is active */
    int revision;   /* changes with the yo-yo's state, and with the nodes' bodies and turns */
    int node_count;
    int is_behind;  /* its hand has gone round behind the back, to the far side of the spine */
    int knots;      /* knots tied in it, which stay until the string is changed */
    double length;  /* m that can wind on */
    double wound;   /* m */
    double stretch; /* m, carried between the rigid and the elastic model */
    double slack;   /* m of string to spare */
    double sweep;   /* rad that the last run has turned through since the throw */
    YyVec heading;  /* that run, one tick ago */
    YyHook hook;
    YyFlight flight;
    YyNode nodes[YY_MAX_NODES];
    YyRope rope;
} YyString;

/* components/events.py describes each event and its value. The watcher converts two values: here YY_UNWOUND has the
 * spin on arrival, and YY_WHIPPED's is negative if the strand goes clockwise round the axle. */
typedef enum {
    YY_NONE = -1,
    YY_THROWN, YY_UNWOUND, YY_WRAPPED, YY_DROPPED, YY_MOUNTED, YY_BONKED, YY_SNAGGED, YY_BOUND, YY_TUGGED, YY_SLIPPED,
    YY_JERKED, YY_RETURNED, YY_STALLED, YY_GROUNDED, YY_DETACHED, YY_ESCAPED, YY_WHIPPED, YY_SPEARED, YY_HOOKED,
    YY_KNOTTED, YY_REJECTED, YY_PERCHED, YY_SCRAPED,
    /* The watcher reports the rest. */
    YY_LACED, YY_PEAKED, YY_SWUNG, YY_CROSSED, YY_NEARED, YY_ORBITED, YY_REGENERATED, YY_WALKED, YY_FLOPPED,
    YY_WHIRLED, YY_GRABBED, YY_UNDERPASSED, YY_RODE, YY_SLACKENED, YY_PINCHED,
    YY_SPUN, YY_HUNG, YY_SPIRALLED, YY_THREADED, YY_CIRCLED,
    YY_EVENT_TYPES
} YyEventType;

typedef struct {
    int type; /* YyEventType */
    int yoyo;
    double time; /* s into the tick */
    double value;
} YyEvent;

/* ---- Channels ----------------------------------------------------------------------------- */

/* These structs are the one table of what the game can know about a tick. Python finds each channel by
 * its name: a component or a pose takes those for which it has a field, the track stores those to which
 * components/pose.py gives a unit, and the fingerprint hashes them all. channels.c fills them in, and
 * the physics never reads them. Each struct has an even number of ints, so that it has no padding. */

typedef struct {
    YyVec position;     /* of the index finger */
    YyVec thumb_offset; /* from the index finger */
    YyVec wrist_offset; /* the same; zero while the arm is out of the plane */
    double depth;
    YyVec give;
    double give_depth;
    int finger, thumb, pinch, grind; /* as they were commanded */
    int tip, in_cup;
} YyHandChannels;

typedef enum { YY_TIED_ON, YY_YOYO_OFF, YY_WEIGHT_FREE, YY_END_ON_THUMB } YyLooseEnd;

typedef struct {
    YyVec position, velocity;
    YyVec pivot;                 /* the finger that it hangs from; off its string, midway between the ends */
    YyVec start, start_velocity; /* of the slipknot, or of the counterweight */
    YyVec start_offset;          /* the same place, from the hand that wears the string */
    YyVec hook;                  /* zero if there is none */
    double depth, depth_speed, pivot_depth, start_depth, hook_depth; /* the z of the vectors above */
    double tilt;                 /* of the plane of play */
    double flatness;             /* the sine of the angle by which the axis is off level: 1 for a flat yo-yo */
    double spin, lean, yaw, slack, sweep, up_arm;
    double wound;   /* as a share of the string */
    double tension; /* N at the slipknot */
    int state, front, stalled, on_floor, on_arm, hand, sense, knots, gap, flying, revision;
    int loose_end; /* YyLooseEnd */
    int pinches;   /* a bit for each hand that is pinching the string */
    int contact_count;
    int behind;        /* its hand is behind the back */
    int limb_contacts; /* of its contacts, those on the neck, an upper arm or a thigh */
} YyYoyoChannels;

typedef struct {
    double aside, ahead, turn, bow, right_arm, left_arm, right_leg, left_leg; /* as in YyJoint */
    double right_bearing, left_bearing;
    YyVec neck, right_arm_peg, left_arm_peg, right_leg_peg, left_leg_peg; /* zero unless it goes through the plane */
} YyFigureChannels;

typedef struct {
    double stance; /* m from the centre of the stage to the performer; the caller sets it */
    YyFigureChannels figure;
    YyHandChannels hands[YY_HANDS];
    YyYoyoChannels yoyos[YY_MAX_YOYOS];
} YyChannels;

/* A YyPath says how a string is laced, in the notation that components/string.py describes. */
typedef struct {
    char text[YY_PATH_CHARS];
} YyPath;

typedef struct {
    YyConstants constants;
    YyHandCommand commands[YY_HANDS];
    double frame_velocity, frame_acceleration; /* of the performer, walking along x */
    double tilt;                               /* rad of the plane of play from upright */
    YyVec3 up;                                 /* away from the floor */
    double clock;                              /* s into the tick */
    int yoyo_count, event_count;
    int solid[YY_MAX_PEGS + YY_LIMBS];   /* the pegs that take string in this tick, and then the limbs that do */
    int solid_count, limb_count;
    YyBody bodies[YY_BODIES];
    YyHand hands[YY_HANDS];
    YyFigure figure;
    YyYoyo yoyos[YY_MAX_YOYOS];
    YyString strings[YY_MAX_YOYOS];
    YyEvent events[YY_MAX_EVENTS]; /* of the last tick, in order */
    YyChannels channels;
    YyPath paths[YY_MAX_YOYOS];
} YyWorld;

/* Put a hand at rest at (x, y). */
void yy_place_hand(YyWorld *world, int hand, double x, double y);

/* Put a yo-yo, fully wound, into its hand. Call it once for each before the first step. */
void yy_rewind(YyWorld *world, int yoyo);

/* Throw a held yo-yo, as a command does, but at any speed, 0 included. The angle is in radians. */
void yy_throw(YyWorld *world, int yoyo, double speed, double angle);

/* Let the response bite, as a bind or a tug does. Returns 0 if the spin is too low for it. */
int yy_engage(YyWorld *world, int yoyo);

/* Advance one tick. Returns 0, or 1 if the state is no longer finite. */
int yy_step(YyWorld *world);

/* Fill in `channels` and `paths`, as every step does. */
void yy_fill_channels(YyWorld *world);

/* Returns one row of the table of bodies. */
YyBodyRow yy_body_row(int body);

/* Step a rope by itself for one tick, for pictures and for the bench. Its first `held_ends` ends, 0 to 2,
 * move steadily to `start` and `end`. It is in the stage's frame, so it falls along y. */
void yy_drape(YyRope *rope, const YyConstants *constants, double length, int held_ends, YyVec3 start, YyVec3 end);

/* These trigonometric functions give the same bits on every machine. */
double yy_atan2(double y, double x);
YyVec yy_direction(double angle);

#endif
