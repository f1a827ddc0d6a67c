#include "portable_math.h"

double yy_atan2(double y, double x) { return turn(vec(1, 0), vec(x, y)); }

/* This uses Taylor's series on an eighth of the angle, and then doubles the angle three times. */
YyVec yy_direction(double angle) {
    double x = reduced_angle(angle) / 8, q = x * x;
    double sine = 1, cosine = 1;
    for (int n = 14; n > 0; n -= 2) {
        sine = 1 - sine * q / (n * (n + 1));
        cosine = 1 - cosine * q / (n * (n - 1));
    }
    YyVec unit = vec(cosine, sine * x);
    for (int i = 0; i < 3; i++) unit = vec(unit.x * unit.x - unit.y * unit.y, 2 * unit.x * unit.y);
    return unit;
}

/* This uses Lambert's continued fraction on a 32nd of x, and then tanh 2x = 2 tanh x / (1 + tanh^2 x). */
double yy_tanh(double x) {
    if (x > 20) return 1; /* it rounds to 1 from 19.06 on */
    double small = x / 32, fraction = 17;
    for (int n = 15; n > 0; n -= 2) fraction = n + small * small / fraction;
    double t = small / fraction;
    for (int i = 0; i < 5; i++) t = 2 * t / (1 + t * t);
    return t;
}
