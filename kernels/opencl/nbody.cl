// The classic kernel: a work item owns one body, and its group passes the others through local memory a tile at a time.
// OpenCL 1.2 cannot add floating-point numbers atomically, so there is no pairwise kernel, and where few bodies must
// fill a large GPU, each of `parts` groups takes a share of the others and has its own row of sums.

// Sums are acceleration, or with POTENTIAL, potential in w. A launch takes the tiles from `firstTile` to before
// `endTile`.
kernel void gravity(global const Number4* bodies, global Number4* sums, ulong count, Number softeningSquared,
                    uint parts, ulong firstTile, ulong endTile) {
    local Number4 others[GROUP];
    const uint item = get_local_id(0);
    const uint part = get_group_id(0) % parts;
    const ulong ownTile = get_group_id(0) / parts;
    const ulong index = ownTile * GROUP + item;
    const Number4 own = bodies[min(index, count - 1)];
    Number4 total = 0;
    for (ulong tile = firstTile + part; tile < endTile; tile += parts) {
        others[item] = tile * GROUP + item < count ? bodies[tile * GROUP + item] : (Number4)(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        // A sum for each tile keeps the rounding error small.
        Number4 sum = 0;
#pragma unroll 16
        for (uint at = 0; at < GROUP; ++at) {
            const Number4 d = others[at] - own;
            const Number root = rsqrt(softeningSquared + d.x * d.x + d.y * d.y + d.z * d.z);
            if (POTENTIAL)
                sum.w += tile == ownTile && at == item ? 0 : others[at].w * root;
            else
                sum.xyz += d.xyz * (others[at].w * root * (root * root));
        }
        total += sum;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (index < count)
        sums[part * count + index] += total;
}

// Kicks, drifts, and clears the sums for the next step.
kernel void leapfrog(global Number4* bodies, global Number4* sums, ulong count, uint parts, global Number4* velocities,
                     Number timeStep) {
    const ulong index = get_global_id(0);
    if (index >= count)
        return;
    Number4 acceleration = 0;
    for (uint part = 0; part < parts; ++part) {
        acceleration += sums[part * count + index];
        sums[part * count + index] = 0;
    }
    velocities[index].xyz += acceleration.xyz * timeStep;
    bodies[index].xyz += velocities[index].xyz * timeStep;
}
