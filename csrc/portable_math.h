/* These vector and elementary functions use only + - * / and sqrt, because libm's differ between machines. */
#ifndef YY_PORTABLE_MATH_H
#define YY_PORTABLE_MATH_H

#include <math.h>

#include "kernel.h"

#define PI 3.141592653589793
#define TAU 6.283185307179586

static inline double smaller(double a, double b) { return a < b ? a : b; }
static inline double larger(double a, double b) { return a > b ? a : b; }
static inline double clamp(double x, double low, double high) { return smaller(larger(x, low), high); }
static inline int sign(double x) { return x < 0 ? -1 : 1; }
static inline int nearest(double x) { return (int)(x < 0 ? x - 0.5 : x + 0.5); }

/* Returns the same direction as an angle in [-pi, pi]. */
static inline double reduced_angle(double angle) { return angle - TAU * nearest(angle / TAU); }

static inline YyVec vec(double x, double y) { return (YyVec){x, y}; }
static inline YyVec add2(YyVec a, YyVec b) { return vec(a.x + b.x, a.y + b.y); }
static inline YyVec sub2(YyVec a, YyVec b) { return vec(a.x - b.x, a.y - b.y); }
static inline YyVec scale2(YyVec a, double s) { return vec(a.x * s, a.y * s); }
static inline YyVec add_scaled2(YyVec a, YyVec b, double s) { return add2(a, scale2(b, s)); }
static inline double dot2(YyVec a, YyVec b) { return a.x * b.x + a.y * b.y; }
static inline double norm2(YyVec a) { return sqrt(dot2(a, a)); }
static inline YyVec limit2(YyVec a, double most) {
    double squared = dot2(a, a);
    return squared > most * most ? scale2(a, most / sqrt(squared)) : a;
}

static inline YyVec3 vec3(double x, double y, double z) { return (YyVec3){x, y, z}; }
static inline YyVec3 add3(YyVec3 a, YyVec3 b) { return vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline YyVec3 sub3(YyVec3 a, YyVec3 b) { return vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline YyVec3 scale3(YyVec3 a, double s) { return vec3(a.x * s, a.y * s, a.z * s); }
static inline YyVec3 add_scaled3(YyVec3 a, YyVec3 b, double s) { return add3(a, scale3(b, s)); }
static inline double dot3(YyVec3 a, YyVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double norm3(YyVec3 a) { return sqrt(dot3(a, a)); }
static inline YyVec3 limit3(YyVec3 a, double most) {
    double squared = dot3(a, a);
    return squared > most * most ? scale3(a, most / sqrt(squared)) : a;
}

/* These work on both kinds of vector. */
#define EITHER(name, a) _Generic((a), YyVec: name##2, YyVec3: name##3)
#define add(a, b) EITHER(add, a)(a, b)
#define sub(a, b) EITHER(sub, a)(a, b)
#define scale(a, s) EITHER(scale, a)(a, s)
#define add_scaled(a, b, s) EITHER(add_scaled, a)(a, b, s)
#define dot(a, b) EITHER(dot, a)(a, b)
#define norm(a) EITHER(norm, a)(a)
#define limit(a, most) EITHER(limit, a)(a, most)
#define distance_between(a, b) norm(sub(a, b))

static inline YyVec flat(YyVec3 a) { return vec(a.x, a.y); } /* as it is seen along z */
static inline YyVec3 at_depth(YyVec a, double z) { return vec3(a.x, a.y, z); }
static inline YyVec3 unit_of(YyVec3 a) { return scale(a, 1 / larger(norm(a), 1e-9)); }
static inline YyVec3 cross3(YyVec3 a, YyVec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline YyVec perp(YyVec a) { return vec(-a.y, a.x); }
static inline double cross(YyVec a, YyVec b) { return a.x * b.y - a.y * b.x; }
static inline YyVec rotated(YyVec a, YyVec unit) {
    return vec(a.x * unit.x - a.y * unit.y, a.x * unit.y + a.y * unit.x);
}

/* Returns the angle in [0, pi] whose sine and cosine are as |s| to c, within 2e-8. It is folded to within
 * pi/8 of 0 or pi/4, where eight terms of Gregory's series are enough. */
static inline double unsigned_angle(double s, double c) {
    double low = smaller(fabs(s), fabs(c)), high = larger(fabs(s), fabs(c));
    if (high == 0) return 0;
    int upper = low > 0.41421356237309503 * high;
    double z = upper ? (low - high) / (low + high) : low / high;
    double q = z * z, q2 = q * q;
    double head = (1 - q * (1. / 3)) + q2 * (1. / 5 - q * (1. / 7));
    double tail = (1. / 9 - q * (1. / 11)) + q2 * (1. / 13 - q * (1. / 15));
    double angle = z * (head + q2 * q2 * tail) + (upper ? PI / 4 : 0);
    if (fabs(s) > fabs(c)) angle = PI / 2 - angle;
    return c < 0 ? PI - angle : angle;
}

/* Returns the angle from a to b, in [-pi, pi]. */
static inline double turn(YyVec a, YyVec b) {
    double s = cross(a, b);
    return sign(s) * unsigned_angle(s, dot(a, b));
}

/* Returns tanh x for x >= 0, to full precision. */
double yy_tanh(double x);

#endif
