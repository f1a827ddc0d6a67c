/* Everything that string can touch. A body's number is its row here, and replays store those numbers,
 * so a new body goes at the end. components/bodies.py has the same rows, and is checked against these. */
#ifndef YY_BODIES_H
#define YY_BODIES_H

#include "kernel.h"

static const YyBodyRow BODIES[YY_BODIES] = {
    {YY_BODY_FINGER, 0, "TF"}, {YY_BODY_THUMB, 0, "HG"},  {YY_BODY_FINGER, 1, "TF"}, {YY_BODY_THUMB, 1, "HG"},
    {YY_BODY_YOYO, 0, "YO"},   {YY_BODY_YOYO, 1, "YO"},   {YY_BODY_YOYO, 2, "YO"},   {YY_BODY_YOYO, 3, "YO"},
    {YY_BODY_WEIGHT, 0, "WW"}, {YY_BODY_WEIGHT, 1, "WW"}, {YY_BODY_WEIGHT, 2, "WW"}, {YY_BODY_WEIGHT, 3, "WW"},
    {YY_BODY_WRIST, 0, "UV"},  {YY_BODY_WRIST, 1, "UV"},
    {YY_BODY_HOOK, 0, "KK"},   {YY_BODY_HOOK, 1, "KK"},   {YY_BODY_HOOK, 2, "KK"},   {YY_BODY_HOOK, 3, "KK"},
    {YY_BODY_NECK, 0, "NN"},   {YY_BODY_ARM, 0, "AB"},    {YY_BODY_ARM, 1, "AB"},
    {YY_BODY_LEG, 0, "LM"},    {YY_BODY_LEG, 1, "LM"},
};

#define NECK_ID 18 /* the first limb */

/* These give the row of a hand's or a string's own body of each kind. A hook is where a string hangs on itself. */
static inline int finger_id(int hand) { return 2 * hand; }
static inline int thumb_id(int hand) { return 2 * hand + 1; }
static inline int yoyo_id(int yoyo) { return 4 + yoyo; }
static inline int weight_id(int yoyo) { return 8 + yoyo; }
static inline int wrist_id(int hand) { return 12 + hand; }
static inline int hook_id(int yoyo) { return 14 + yoyo; }
static inline int arm_id(int side) { return NECK_ID + 1 + side; }
static inline int leg_id(int side) { return NECK_ID + 3 + side; }

static inline int is_thumb(int body) { return BODIES[body].kind == YY_BODY_THUMB; }
static inline int is_digit(int body) { return BODIES[body].kind == YY_BODY_FINGER || is_thumb(body); }
static inline int is_wrist(int body) { return BODIES[body].kind == YY_BODY_WRIST; }
static inline int is_yoyo(int body) { return BODIES[body].kind == YY_BODY_YOYO; }
static inline int is_weight(int body) { return BODIES[body].kind == YY_BODY_WEIGHT; }
static inline int is_hook(int body) { return BODIES[body].kind == YY_BODY_HOOK; }

/* A limb is the neck, an upper arm or a thigh. Unlike a finger, it needs no command to take string. */
static inline int is_limb(int body) { return BODIES[body].kind >= YY_BODY_NECK; }
static inline double limb_radius(int limb) { return BODIES[limb].kind == YY_BODY_LEG ? 0.08 : 0.05; }

/* A peg is a part of a hand that string can be wrapped round. The pegs come first in YyBodyKind. */
static inline int is_peg(int body) { return BODIES[body].kind < YY_BODY_YOYO; }
static inline int hand_of(int peg) { return BODIES[peg].owner; }

/* Returns the body's letter in the path of this yo-yo's string, which the hand `wearer` wears. */
static inline char letter_of(int body, int wearer, int yoyo) {
    return BODIES[body].letters[BODIES[body].owner != (is_peg(body) || is_limb(body) ? wearer : yoyo)];
}

#endif
