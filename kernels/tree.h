#pragma once

// The Barnes-Hut tree that the GPU and the processor both build: everything but who does what in parallel.
//
// Bodies are sorted along a Morton curve. Between two neighbours in that order lies a gap, whose rank is the highest
// bit in which their keys differ. The highest gap in each run of eight ends a leaf, so the number of leaves is known
// beforehand, and leaves join into a binary tree across the lower gaps first. Sizes and moments come from the bodies
// themselves: poor keys make a walk slower, never wrong.

#include "kernels/bodies.h"

#include <cmath>
#include <cstdint>

namespace wg::tree {

/// Bodies are counted in 32 bits here, which halves what a sort moves.
using Index = std::uint32_t;
using Key = std::uint64_t;

constexpr Index leafRun = 8;
constexpr Index largestLeaf = (2 * leafRun) - 1;
/// The most bodies that share one walk.
constexpr Index largestGroup = 64;
/// There are no more ranks than this, and so no more levels.
constexpr Index deepest = 96;
constexpr Index nobody = ~Index{0};

template <class T>
WG_SHARED T lesser(T a, T b) {
    return b < a ? b : a;
}

template <class T>
WG_SHARED T greater(T a, T b) {
    return a < b ? b : a;
}

template <class T>
struct Point {
    T x, y, z;

    WG_SHARED Point operator-(const Point& other) const { return {x - other.x, y - other.y, z - other.z}; }
    WG_SHARED T squared() const { return (x * x) + (y * y) + (z * z); }
    WG_SHARED Point below(const Point& p) const { return {lesser(x, p.x), lesser(y, p.y), lesser(z, p.z)}; }
    WG_SHARED Point above(const Point& p) const { return {greater(x, p.x), greater(y, p.y), greater(z, p.z)}; }
};

template <class T>
WG_SHARED Point<T> placeOf(const Quad<T>& body) {
    return {body.x, body.y, body.z};
}

template <class T>
struct Box {
    Point<T> low, high;

    WG_SHARED Box joined(const Box& other) const { return {low.below(other.low), high.above(other.high)}; }
    WG_SHARED Box shared(const Box& other) const { return {low.above(other.low), high.below(other.high)}; }
};

/// Three times the second moments of mass about a centre.
template <class T>
struct Moments {
    T xx, yy, zz, xy, xz, yz;

    WG_SHARED T trace() const { return xx + yy + zz; }
    WG_SHARED void add(const Point<T>& d, T mass) {
        const T m = 3 * mass;
        *this = {xx + (m * d.x * d.x), yy + (m * d.y * d.y), zz + (m * d.z * d.z),
                 xy + (m * d.x * d.y), xz + (m * d.x * d.z), yz + (m * d.y * d.z)};
    }
};

/// A walk reads only the first half of a node unless it takes the node whole.
template <class T>
struct alignas(16) Node {
    Point<T> centre;
    T reachSquared; ///< From further away, the node is taken whole.
    Index first;    ///< A leaf's first body, or the pair of children.
    Index bodies;   ///< Of a leaf. 0 for any other node.
    T mass;
    T radius;
    Moments<T> moments;
};

/// What is common to a build and a walk. It owns nothing.
template <class T>
struct Tree {
    Index count;
    T softeningSquared;
    T totalMass;
    /// The angle under which a node that holds everything may appear. Lighter ones may appear larger.
    T opening;
    Key* keys;    ///< Sorted.
    Index* order; ///< Where each sorted body came from.
    Quad<T>* sorted;
    Index* cuts;     ///< For each run, the first body of the leaf after it.
    Index* meetings; ///< For each cut, the far end of the side that reached it first.
    Node<T>* nodes;  ///< The two sides of each cut, then the root and an empty node.
    Box<T>* boxes;   ///< Of each node.

    WG_SHARED Index runs() const { return (count + leafRun - 2) / leafRun; }
    WG_SHARED Index nodeCount() const { return 2 * (runs() + 1); }
    WG_SHARED Index rootPair() const { return runs(); }
};

// Keys

/// Keys span what each of several samples spans, with a wide margin. One far outlier is in only one sample, so it
/// cannot squeeze all other bodies into a few keys.
constexpr Index samples = 4;
constexpr Index sampleSize = 256;

WG_SHARED Index sampledBody(Index sample, Index member, Index count) {
    return static_cast<Index>(std::uint64_t{(member * samples) + sample} * count /
                              (std::uint64_t{samples} * sampleSize));
}

/// 21 bits, with two zeros after each.
WG_SHARED Key spread(Key bits) {
    bits = (bits | (bits << 32)) & 0x1f00000000ffffULL;
    bits = (bits | (bits << 16)) & 0x1f0000ff0000ffULL;
    bits = (bits | (bits << 8)) & 0x100f00f00f00f00fULL;
    bits = (bits | (bits << 4)) & 0x10c30c30c30c30c3ULL;
    return (bits | (bits << 2)) & 0x1249249249249249ULL;
}

template <class T>
WG_SHARED Key keyOf(const Quad<T>& body, const Box<T>& bulk, T softeningSquared) {
    constexpr T cells = 1 << 21;
    const Point<T> size = bulk.high - bulk.low;
    const T scale = cells / (8 * greater(greater(size.x, size.y), greater(size.z, std::sqrt(softeningSquared))));
    const Point<T> offset = placeOf(body) - bulk.low;
    const auto bits = [&](T along) {
        // In this order, what is not a number becomes 0.
        return spread(static_cast<Index>(lesser(cells - 1, greater(T{0}, (along * scale) + (cells * T{0.43F})))));
    };
    return bits(offset.x) | (bits(offset.y) << 1) | (bits(offset.z) << 2);
}

/// The highest gap between two different sorted bodies. Equal keys are told apart by their places in the order.
WG_SHARED int rankBetween(const Key* keys, Index a, Index b) {
    const Key differing = keys[a] ^ keys[b];
    const Key bits = differing != 0 ? differing : a ^ b;
#ifdef __CUDA_ARCH__
    return (differing != 0 ? 96 : 64) - __clzll(static_cast<long long>(bits));
#else
    return (differing != 0 ? 96 : 64) - __builtin_clzll(bits);
#endif
}

WG_SHARED int rankBefore(const Key* keys, Index body) {
    return rankBetween(keys, body - 1, body);
}

/// Groups are the largest cells of the curve that hold at most largestGroup bodies. Runs of a fixed length would
/// straddle empty space, and then have to open most of the tree.
WG_SHARED bool startsGroup(const Key* keys, Index count, Index body) {
    if (body == 0)
        return true;
    const int rank = rankBefore(keys, body);
    Index first = body - 1;
    for (Index step = largestGroup / 2; step > 0; step /= 2) {
        if (first >= step && rankBetween(keys, first - step, body) <= rank)
            first -= step;
    }
    return first + largestGroup < count && rankBetween(keys, body - 1, first + largestGroup) <= rank;
}

// Building

template <class T>
WG_SHARED void placeCut(const Tree<T>& tree, Index run) {
    Index best = (run * leafRun) + 1;
    int highest = 0;
    for (Index body = best; body <= (run + 1) * leafRun && body < tree.count; ++body) {
        if (const int rank = rankBefore(tree.keys, body); rank > highest) {
            highest = rank;
            best = body;
        }
    }
    tree.cuts[run] = best;
    tree.meetings[run] = nobody;
}

template <class T>
WG_SHARED Node<T> makeLeaf(const Quad<T>* sorted, Index first, Index end, Box<T>& box) {
    // Sums are of offsets from one body, so that a leaf far from the origin keeps its digits.
    const Point<T> origin = placeOf(sorted[first]);
    Node<T> node{origin, 0, first, end - first, 0, 0, {0, 0, 0, 0, 0, 0}};
    box = {origin, origin};
    Point<T> sum{0, 0, 0};
    for (Index body = first; body < end; ++body) {
        const Quad<T> b = sorted[body];
        const Point<T> d = placeOf(b) - origin;
        sum = {sum.x + (b.w * d.x), sum.y + (b.w * d.y), sum.z + (b.w * d.z)};
        node.mass += b.w;
        box = box.joined({placeOf(b), placeOf(b)});
    }
    if (node.mass > 0)
        node.centre = {origin.x + (sum.x / node.mass), origin.y + (sum.y / node.mass), origin.z + (sum.z / node.mass)};
    for (Index body = first; body < end; ++body) {
        const Quad<T> b = sorted[body];
        const Point<T> d = placeOf(b) - node.centre;
        node.moments.add(d, b.w);
        node.radius = greater(node.radius, d.squared());
    }
    node.radius = std::sqrt(node.radius);
    return node;
}

template <class T>
WG_SHARED Node<T> join(const Node<T>& a, const Node<T>& b, const Box<T>& box, Index pair) {
    const T mass = a.mass + b.mass;
    // From the heavier one, or a distant speck would cost the centre its digits.
    const bool fromA = a.mass >= b.mass;
    const Point<T> from = fromA ? a.centre : b.centre;
    const Point<T> way = (fromA ? b.centre : a.centre) - from;
    const T share = mass > 0 ? lesser(a.mass, b.mass) / mass : 0;
    const Point<T> centre{from.x + (share * way.x), from.y + (share * way.y), from.z + (share * way.z)};
    const Moments<T>& p = a.moments;
    const Moments<T>& q = b.moments;
    Moments<T> moments{p.xx + q.xx, p.yy + q.yy, p.zz + q.zz, p.xy + q.xy, p.xz + q.xz, p.yz + q.yz};
    moments.add(a.centre - centre, a.mass);
    moments.add(b.centre - centre, b.mass);
    const T bySpheres = greater(std::sqrt((a.centre - centre).squared()) + a.radius,
                                std::sqrt((b.centre - centre).squared()) + b.radius);
    const T byBox = std::sqrt((box.high - centre).above(centre - box.low).squared());
    return {centre, 0, pair, 0, mass, lesser(bySpheres, byBox), moments};
}

/// The first term left out grows with the sum of mass × distance³, which radius × second moment bounds. Light nodes
/// add little to a force and their errors partly cancel, so the angle grows as the sixteenth root of their lightness.
template <class T>
WG_SHARED T reachSquaredOf(const Node<T>& node, Index bodies, const Tree<T>& tree) {
    const T meanSquare = node.mass > 0 ? node.moments.trace() / (3 * node.mass) : 0;
    const T share = greater(node.mass / tree.totalMass, static_cast<T>(bodies) / static_cast<T>(tree.count));
    const T angle = tree.opening / std::sqrt(std::sqrt(std::sqrt(std::sqrt(share))));
    const T reach = greater(std::cbrt(node.radius) * std::cbrt(meanSquare) / angle, T{1.1F} * node.radius);
    return reach * reach;
}

/// Makes a leaf, and climbs from it until it is the first to reach a cut: the second goes on with both sides.
/// `exchange(place, value)` is an atomic exchange that also passes earlier writes on to the next caller.
template <class T, class Exchange>
WG_SHARED void climbFrom(const Tree<T>& tree, Index leaf, const Exchange& exchange) {
    const Index last = tree.runs();
    const auto startOf = [&](Index at) { return at == 0 ? 0 : at > last ? tree.count : tree.cuts[at - 1]; };
    Index left = leaf;
    Index right = leaf;
    Box<T> box;
    Node<T> node = makeLeaf(tree.sorted, startOf(leaf), startOf(leaf + 1), box);
    for (;;) {
        const Index first = startOf(left);
        const Index end = startOf(right + 1);
        node.reachSquared = reachSquaredOf(node, end - first, tree);
        if (left == 0 && right == last) {
            tree.nodes[2 * std::uint64_t{last}] = node;
            tree.nodes[(2 * std::uint64_t{last}) + 1] = {node.centre, 0, 0, 0, 0, 0, {0, 0, 0, 0, 0, 0}};
            return;
        }
        const bool leftSide = left == 0 || (right != last && rankBefore(tree.keys, end) < rankBefore(tree.keys, first));
        const Index cut = leftSide ? right : left - 1;
        const Index own = (2 * cut) + (leftSide ? 0 : 1);
        tree.nodes[own] = node;
        tree.boxes[own] = box;
        const Index farEnd = exchange(tree.meetings + cut, leftSide ? left : right);
        if (farEnd == nobody)
            return;
        (leftSide ? right : left) = farEnd;
        const Node<T> other = tree.nodes[own ^ 1];
        box = box.joined(tree.boxes[own ^ 1]);
        // Always left then right, so that the last bits do not depend on who came first.
        node = join(leftSide ? node : other, leftSide ? other : node, box, cut);
    }
}

// Walking

/// Softened gravity is plain gravity from one softening length away in a fourth dimension, so that length counts
/// towards the distance. It is what keeps a dense clump, or a million coincident bodies, cheap.
template <class T>
WG_SHARED bool isFarEnough(const Point<T>& centre, T reachSquared, const Box<T>& group, T softeningSquared) {
    const Point<T> gap = (group.low - centre).above(centre - group.high).above({0, 0, 0});
    return !(gap.squared() + softeningSquared <= reachSquared);
}

/// A node as a source of gravity.
template <class T>
struct alignas(16) Cell {
    Point<T> centre;
    T mass;
    Moments<T> moments;
    T halfTrace;
};

template <class T>
WG_SHARED Cell<T> cellOf(const Node<T>& node) {
    return {node.centre, node.mass, node.moments, node.moments.trace() / 2};
}

/// What a body gathers from its sources: the pull in x, y and z, or the depth of the potential in x alone.
template <class T, bool Potential>
struct Field {
    static WG_SHARED T inverseDistance(const Point<T>& d, T softeningSquared) {
        return inverseRoot((d.x * d.x) + ((d.y * d.y) + ((d.z * d.z) + softeningSquared)));
    }

    static WG_SHARED void addBody(const Point<T>& d, T mass, T softeningSquared, T& x, T& y, T& z) {
        const T inverse = inverseDistance(d, softeningSquared);
        if constexpr (Potential) {
            x += mass * inverse;
        } else {
            const T pull = (mass * inverse) * (inverse * inverse);
            x += d.x * pull;
            y += d.y * pull;
            z += d.z * pull;
        }
    }

    /// Monopole and quadrupole. The moments meet d / distance², since with d itself a far cell's would overflow.
    static WG_SHARED void addCell(const Point<T>& d, T mass, const Moments<T>& m, T halfTrace, T softeningSquared, T& x,
                                  T& y, T& z) {
        const T inverse = inverseDistance(d, softeningSquared);
        const T square = inverse * inverse;
        const Point<T> e{d.x * square, d.y * square, d.z * square};
        const Point<T> me{(m.xx * e.x) + (m.xy * e.y) + (m.xz * e.z), (m.xy * e.x) + (m.yy * e.y) + (m.yz * e.z),
                          (m.xz * e.x) + (m.yz * e.y) + (m.zz * e.z)};
        const T eme = (e.x * me.x) + (e.y * me.y) + (e.z * me.z);
        if constexpr (Potential) {
            x += inverse * (mass + (eme / 2) - (halfTrace * square * (T{1} / 3)));
        } else {
            const T along = (mass - (halfTrace * square)) + (T{2.5F} * eme);
            const T cube = square * inverse;
            x += cube * ((d.x * along) - me.x);
            y += cube * ((d.y * along) - me.y);
            z += cube * ((d.z * along) - me.z);
        }
    }
};

/// Where a walk's sums go: into a leapfrog step if there are velocities, and otherwise into the potentials.
template <class T>
struct Outcome {
    Quad<T>* positions;
    Quad<T>* velocities;
    T timeStep;
    double* potentials;

    WG_SHARED void move(const Tree<T>& tree, Index body, const Point<T>& pull) const {
        const Index origin = tree.order[body];
        Quad<T> x = tree.sorted[body];
        Quad<T> v = velocities[origin];
        kickAndDrift(x, v, pull.x, pull.y, pull.z, timeStep);
        velocities[origin] = v;
        positions[origin] = x;
    }

    /// A body that did not meet itself singly was part of a cell, from which its own share has to come off.
    WG_SHARED void deepen(const Tree<T>& tree, Index body, T depth, bool metItself) const {
        const T own = metItself ? 0 : tree.sorted[body].w / std::sqrt(tree.softeningSquared);
        potentials[tree.order[body]] += static_cast<double>(depth - own);
    }
};

} // namespace wg::tree
