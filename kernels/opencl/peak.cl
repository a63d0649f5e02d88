// The work of kernels/peak.h, a work item to a lane.

kernel void arithmetic(global const Number* table, global Number* out, Number factor) {
    global const Number* start = table + get_global_id(0) % PERIOD;
    const Number addend = start[CHAINS * PERIOD];
    Number x[CHAINS];
#pragma unroll
    for (int c = 0; c < CHAINS; ++c)
        x[c] = start[c * PERIOD];
#pragma unroll 32
    for (int lap = 0; lap < ROUNDS; ++lap) {
#pragma unroll
        for (int c = 0; c < CHAINS; ++c)
            x[c] = x[c] * factor + (INTEGER ? x[(c + 1) % CHAINS] : addend);
    }
#pragma unroll
    for (int c = 1; c < CHAINS; ++c)
        x[0] += x[c];
    out[get_global_id(0)] = x[0];
}

// The stride comes at run time, so that the compiler cannot see which reads repeat.
kernel void sharedMemory(global const uint4* table, global uint* out, uint stride) {
    local uint4 vectors[VECTORS];
    for (uint at = get_local_id(0); at < VECTORS; at += GROUP)
        vectors[at] = table[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint lane = get_global_id(0) % PERIOD;
    uint sum = 0;
#pragma unroll 20
    for (uint lap = 0; lap < SHARED_ROUNDS; ++lap) {
        const uint4 v = vectors[(lane + lap * stride) % VECTORS];
        sum += v.x + v.y + v.z + v.w;
    }
    out[get_global_id(0)] = sum;
}
