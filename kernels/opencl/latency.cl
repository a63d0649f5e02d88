// One work item follows a chain in which each load gives the address of the next. Its group first reads the chain side
// by side, since a launch may start with its first cache empty.

kernel void chaseLinks(global const uint* restrict nodes, ulong warmNodes, global ulong* position) {
    uint seen = 0;
#pragma unroll 16
    for (ulong node = get_local_id(0); node < warmNodes; node += GROUP)
        seen = max(seen, nodes[node * NODE_WORDS]);
    // No link has that value, but without a use the loads would be dropped.
    if (seen == UINT_MAX)
        *position = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        uint node = *position;
        for (uint step = 0; step < STEPS; ++step)
            node = nodes[(ulong)node * NODE_WORDS];
        *position = node;
    }
}

kernel void increment(global ulong* counter) {
    if (get_global_id(0) == 0)
        ++*counter;
}

// Its start and end mark the two ends of a timing.
kernel void nothing() {}
