/* Simulates a rope of links, in the air and against some cylinders. It knows nothing of yo-yos.
 *
 * Each substep works out how far each point is to move: what it moved last time, changed by
 * gravity, the air and bending, and then corrected until no link is too long or inside a cylinder.
 * Corrections go to the moves and not to the places, whose rounding would swamp them.
 *
 * The loops over points have no branches, so compilers vectorise them. That reorders no sum, and
 * so changes no bit. `axes` is 2 for a rope that has no depth, and otherwise 3. It is a constant
 * wherever these functions are inlined, so the loops over it cost nothing. */
#include "../internal.h"

#define SWEEPS 2
#define ALONG_DRAG 0.1f     /* of the drag across */
#define BEND_DAMPING 0.01f  /* of the rate of bending, each substep; without it slack crumples */
#define MOST_BENDING 0.05   /* of a bend that one substep undoes; more would be unstable */
#define SHORTEST 0.9f       /* of its length, to which a link may close up */
#define DEEPEST_PUSH 0.004  /* m in one sweep */
#define TINY 1e-12f

typedef struct {
    float span[3][YY_LINKS];
} Links;

static inline void apply_forces(YyRope *restrict rope, const Links *restrict links, const float *fall, float drag,
                                float bending, int axes) {
    float moment[3][YY_POINTS + 2], last[3]; /* the moment of point i is at i + 1, and there is none at the ends */
    for (int a = 0; a < axes; a++) {
        const float *move = rope->move[a], *span = links->span[a];
        for (int i = 0; i < YY_LINKS - 1; i++)
            moment[a][i + 2] =
                bending * (span[i + 1] - span[i]) + BEND_DAMPING * (move[i] + move[i + 2] - 2 * move[i + 1]);
        moment[a][0] = moment[a][1] = moment[a][YY_POINTS] = moment[a][YY_POINTS + 1] = 0;
        last[a] = move[YY_LINKS] - move[YY_LINKS - 1];
    }
    for (int i = 0; i < YY_LINKS; i++) {
        float along = 0, length_squared = 0, wind[3], wind_squared = 0;
        for (int a = 0; a < axes; a++)
            along += rope->move[a][i] * links->span[a][i], length_squared += links->span[a][i] * links->span[a][i];
        along = (1 - ALONG_DRAG) * along / (length_squared + TINY);
        for (int a = 0; a < axes; a++)
            wind[a] = rope->move[a][i] - along * links->span[a][i], wind_squared += wind[a] * wind[a];
        float slowing = drag * sqrtf(wind_squared);
        slowing = slowing < 1 ? slowing : 1;
        for (int a = 0; a < axes; a++)
            rope->move[a][i] += 2 * moment[a][i + 1] - moment[a][i] - moment[a][i + 2] - slowing * wind[a] - fall[a];
    }
    /* The last point has no link of its own, and takes the change of its neighbour. */
    for (int a = 0; a < axes; a++) rope->move[a][YY_LINKS] = rope->move[a][YY_LINKS - 1] + last[a];
}

/* The even points and the odd points are stored apart. The links from one kind to the other then share no point,
 * and lie side by side in memory: sorting them once costs less than shuffling them in every pass. */
#define PAIRS (YY_LINKS / 2)

typedef struct {
    float of[3][2][PAIRS + 4];
} ByParity;

static inline void split_by_parity(float (*restrict split)[PAIRS + 4], const float *restrict whole) {
    for (int i = 0; i < PAIRS; i++) split[0][i] = whole[2 * i], split[1][i] = whole[2 * i + 1];
}

static inline void interleave(float (*restrict split)[PAIRS + 4], float *restrict whole) {
    for (int i = 0; i < PAIRS; i++) whole[2 * i] = split[0][i], whole[2 * i + 1] = split[1][i];
    whole[YY_LINKS] = split[0][PAIRS];
}

static inline float *part_of(ByParity *moves, int axis, int point) { return &moves->of[axis][point & 1][point >> 1]; }
static inline YyVec move_of(ByParity *moves, int point) {
    return vec(*part_of(moves, 0, point), *part_of(moves, 1, point));
}

static inline void add_to_move(ByParity *moves, int point, YyVec change) {
    *part_of(moves, 0, point) += (float)change.x, *part_of(moves, 1, point) += (float)change.y;
}

/* Corrects the lengths of the even links, or of the odd ones. */
static inline void keep_lengths(ByParity *restrict moves, const ByParity *restrict links, int odd, float rest,
                                int axes) {
    for (int i = 0; i < PAIRS; i++) {
        float span[3], squared = 0;
        for (int a = 0; a < axes; a++) {
            span[a] = links->of[a][odd][i] + (moves->of[a][!odd][i + odd] - moves->of[a][odd][i]);
            squared += span[a] * span[a];
        }
        float share = rest / sqrtf(squared + TINY);
        float over = 1 - share, under = 1 - SHORTEST * share;
        float excess = 0.5f * ((over > 0 ? over : 0) + (under < 0 ? under : 0));
        for (int a = 0; a < axes; a++)
            moves->of[a][odd][i] += excess * span[a], moves->of[a][!odd][i + odd] -= excess * span[a];
    }
}

static inline void hold_pins(const YyRope *rope, ByParity *moves, const Surroundings *surroundings, int axes) {
    for (const Pin *pin = surroundings->pins; pin < surroundings->pins + surroundings->pin_count; pin++) {
        float to[3] = {(float)pin->to.x, (float)pin->to.y, (float)pin->to.z};
        for (int a = 0; a < axes; a++) *part_of(moves, a, pin->point) = to[a] - rope->at[a][pin->point];
    }
}

/* Returns the vector from `centre` to the nearest point of a-b, which is `share` of the way along it. */
static inline YyVec to_nearest(YyVec a, YyVec b, YyVec centre, double *share) {
    YyVec span = sub(b, a);
    *share = clamp(dot(sub(centre, a), span) / (dot(span, span) + TINY), 0, 1);
    return sub(add_scaled(a, span, *share), centre);
}

/* Pushes a link out of a disc, to the side that it was on a substep ago, so that it cannot tunnel. */
static inline void push_off(const YyRope *rope, ByParity *moves, int i, const Obstacle *disc) {
    YyVec a = rope_point(rope, i), b = rope_point(rope, i + 1);
    double share, old_share;
    YyVec now = to_nearest(add(a, move_of(moves, i)), add(b, move_of(moves, i + 1)), disc->centre, &share);
    if (dot(now, now) >= disc->radius * disc->radius) return;
    YyVec before = to_nearest(a, b, disc->previous, &old_share), out = dot(now, before) > 0 ? now : before;
    out = scale(out, 1 / larger(norm(out), 1e-9));
    double depth = smaller(disc->radius - dot(now, out), DEEPEST_PUSH) / (share * share + (1 - share) * (1 - share));
    add_to_move(moves, i, scale(scale(out, depth), 1 - share));
    add_to_move(moves, i + 1, scale(scale(out, depth), share));
}

typedef struct {
    int link;
    const Obstacle *disc;
} Approach;

/* Adds the links that could touch the disc in this substep, and returns the new count. */
static inline int find_near(Approach *near, int count, const YyRope *rope, const Links *links, const Obstacle *disc,
                            float rest) {
    float x = (float)disc->centre.x, y = (float)disc->centre.y, reach = (float)disc->radius + 0.75f * rest;
    int is_near[YY_LINKS], any = 0;
    for (int i = 0; i < YY_LINKS; i++) {
        float apart_x = rope->at[0][i] + 0.5f * links->span[0][i] - x;
        float apart_y = rope->at[1][i] + 0.5f * links->span[1][i] - y;
        is_near[i] = apart_x * apart_x + apart_y * apart_y < reach * reach;
        any |= is_near[i];
    }
    for (int i = disc->first > 0 ? disc->first : 0; any && i <= disc->last; i++)
        if (is_near[i]) near[count++] = (Approach){i, disc};
    return count;
}

static inline void step_rope(YyRope *rope, const YyConstants *constants, const Surroundings *surroundings, int axes) {
    double rest = larger(surroundings->length / YY_LINKS, 1e-4), squared = SUBSTEP * SUBSTEP;
    double bending = smaller(constants->rope_bending * squared / (rest * rest * rest * rest), MOST_BENDING);
    YyVec3 drop = scale(surroundings->up, constants->gravity * squared);
    float fall[3] = {(float)drop.x, (float)drop.y, (float)drop.z};
    Approach near[YY_LINKS * (YY_MAX_PEGS + 1)];
    int near_count = 0;
    Links links;
    ByParity split_links, moves;

    for (int a = 0; a < axes; a++)
        for (int i = 0; i < YY_LINKS; i++) links.span[a][i] = rope->at[a][i + 1] - rope->at[a][i];
    for (int o = 0; o < surroundings->obstacle_count; o++)
        near_count = find_near(near, near_count, rope, &links, &surroundings->obstacles[o], (float)rest);
    apply_forces(rope, &links, fall, (float)constants->rope_drag, (float)bending, axes);

    for (int a = 0; a < axes; a++) {
        split_by_parity(split_links.of[a], links.span[a]);
        split_by_parity(moves.of[a], rope->move[a]);
        moves.of[a][0][PAIRS] = rope->move[a][YY_LINKS];
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        hold_pins(rope, &moves, surroundings, axes);
        keep_lengths(&moves, &split_links, 0, (float)rest, axes);
        hold_pins(rope, &moves, surroundings, axes);
        keep_lengths(&moves, &split_links, 1, (float)rest, axes);
        for (int n = 0; n < near_count; n++) push_off(rope, &moves, near[n].link, near[n].disc);
    }
    hold_pins(rope, &moves, surroundings, axes);
    for (int a = 0; a < axes; a++) {
        interleave(moves.of[a], rope->move[a]);
        for (int i = 0; i < YY_POINTS; i++) rope->at[a][i] += rope->move[a][i];
    }
}

/* Where the loader can choose, there is a second copy with vectors twice as wide. It has no fused arithmetic. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
__attribute__((target_clones("avx2", "default"), flatten))
#endif
void yy_step_rope(YyRope *rope, const YyConstants *constants, const Surroundings *surroundings) {
    rope->has_depth |= surroundings->up.z != 0;
    for (int p = 0; p < surroundings->pin_count; p++) rope->has_depth |= surroundings->pins[p].to.z != 0;
    if (rope->has_depth) step_rope(rope, constants, surroundings, 3);
    else step_rope(rope, constants, surroundings, 2);
}

void yy_drape(YyRope *rope, const YyConstants *constants, double length, int held_ends, YyVec3 start, YyVec3 end) {
    Surroundings surroundings = {.length = length, .up = {0, 1, 0}, .pin_count = held_ends};
    for (int left = YY_SUBSTEPS; left > 0; left--) {
        YyVec3 first = rope_place(rope, 0), last = rope_place(rope, YY_LINKS);
        surroundings.pins[0] = (Pin){0, add_scaled(first, sub(start, first), 1.0 / left)};
        surroundings.pins[1] = (Pin){YY_LINKS, add_scaled(last, sub(end, last), 1.0 / left)};
        yy_step_rope(rope, constants, &surroundings);
    }
}
