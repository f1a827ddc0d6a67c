/* Takes up slack as a player does: the hands draw away from their strands, and give way again once it is taut. */
#include "following.h"

#define SPARE 0.035 /* string lengths of slack that the hands leave, so that they never tow the yo-yo */
#define GAIN 0.45   /* share of the rest that they take up each tick */
#define LEAD 3.0    /* ticks ahead that they foresee the slack */
#define EASE 0.008  /* string lengths that a hand gives back each tick */

static YyVec away_from(const Subject *it, const YyNode *node, const YyNode *other) {
    YyVec run = flat(sub(it->world->bodies[node->body].position, it->world->bodies[other->body].position));
    return scale(mirrored(it, run), 1 / (norm(run) + 1e-9));
}

/* Finds the direction in which each hand takes up string fastest, scaled by the string that a unit of travel takes. */
static void find_ways(const Subject *it, YyVec ways[2]) {
    const YyNode *first = it->string->nodes, *last = first + it->string->node_count - 1;
    ways[THROW_HAND] = ways[FREE_HAND] = vec(0, 0);
    for (const YyNode *node = first; node < last; node++)
        for (int role = 0; role < 2; role++) {
            if (!is_peg(node->body) || hand_of(node->body) != hand_in_role(it, role)) continue;
            ways[role] = add(ways[role], away_from(it, node, node + 1));
            if (node > first) ways[role] = add(ways[role], away_from(it, node, node - 1));
        }
}

/* Updates how far each hand has drawn away. The 1 in `leverage` limits the step where a hand's strands cancel out. */
void yy_draw_hands(YyFollower *follower, const Subject *it, double reach) {
    double slack = it->yoyo->slack / it->string->length;
    double excess = slack + LEAD * (slack - follower->slack) - SPARE;
    YyVec ways[2];
    follower->slack = slack;
    find_ways(it, ways);
    double leverage = 1 + dot(ways[0], ways[0]) + dot(ways[1], ways[1]);
    for (int role = 0; role < 2; role++) {
        YyVec *drawn = &follower->arms[role].drawn;
        double was = norm(*drawn), eased = larger(0, was - EASE);
        if (reach > 0 && excess > 0)
            *drawn = limit(add_scaled(*drawn, ways[role], GAIN * excess / leverage), larger(reach, eased));
        else if (was > 0) *drawn = scale(*drawn, eased / was);
    }
}
